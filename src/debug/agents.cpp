#include "debug/agents.hpp"

#include <algorithm>

#include "debug/pen.hpp"

namespace throng::debug {
namespace {

/// Draws the parts of one agent.
class AgentDrawing {
 public:
  AgentDrawing(const Crowd& crowd, const AgentInfo& agent, Pen& pen)
      : crowd_(crowd), agent_(agent), pen_(pen) {}

  void body() {
    pen_.volume({agent_.position, crowd_.def(agent_.id)->height, agent_.radius},
                meaning(DebugKind::agent));
    pen_.line(agent_.position, beside(agent_.facing, agent_.radius), meaning(DebugKind::facing));
    arrow(agent_.velocity, DebugKind::velocity);
  }

  void path() {
    const Path path = crowd_.path(agent_.id)->path;
    pen_.polygons(crowd_.mesh(), path.corridor, meaning(DebugKind::corridor));
    Vec3 from = agent_.position;
    for (const PathCorner& corner : path.corners) {
      pen_.line(from, corner.position, meaning(DebugKind::path));
      from = corner.position;
    }
    DebugMeaning turn = meaning(DebugKind::corner);
    for (const PathCorner& corner : path.corners) {
      turn.polygon = corner.link;
      pen_.point(corner.position, turn);
    }
  }

  void surroundings(const AgentInspection& seen) {
    DebugMeaning neighbour = meaning(DebugKind::neighbour);
    for (const auto& [other, gap] : seen.neighbours) {
      neighbour.value = gap;
      pen_.line(agent_.position, crowd_.agent(other)->position, neighbour);
    }
    for (const Wall& wall : seen.walls) {
      pen_.line(wall.start, wall.end, meaning(DebugKind::near_wall));
    }
  }

  void avoidance(const AgentInspection& seen) {
    arrow(seen.wanted_velocity, DebugKind::wanted_velocity);
    arrow(seen.chosen_velocity, DebugKind::chosen_velocity);
    if (seen.samples.empty()) return;
    const auto [cheapest, costliest] = std::ranges::minmax(seen.samples, {}, &VelocitySample::cost);
    const float spread = costliest.cost - cheapest.cost;
    DebugMeaning scored = meaning(DebugKind::velocity_sample);
    for (const VelocitySample& sample : seen.samples) {
      scored.value = sample.cost;
      scored.share = spread > 0 ? (sample.cost - cheapest.cost) / spread : 0;
      pen_.point(beside(sample.velocity), scored);
    }
  }

  void danger_plan() {
    const DangerPlan plan = *crowd_.danger_plan(agent_.id);
    way_through(plan.route, DebugKind::danger_route);
    way_through(plan.dodge, DebugKind::danger_dodge);
  }

 private:
  DebugMeaning meaning(DebugKind kind) const {
    return {.kind = kind, .agent = agent_.id, .state = agent_.state, .user_data = agent_.user_data};
  }

  Vec3 beside(Vec3 offset, float scale = 1) const {
    const auto [x, y, z] = agent_.position;
    return {x + offset.x * scale, y + offset.y * scale, z + offset.z * scale};
  }

  void arrow(Vec3 velocity, DebugKind kind) {
    if (velocity != Vec3{}) pen_.line(agent_.position, beside(velocity), meaning(kind));
  }

  void way_through(std::span<const Vec3> points, DebugKind kind) {
    Vec3 from = agent_.position;
    for (const Vec3 point : points) pen_.line(std::exchange(from, point), point, meaning(kind));
  }

  const Crowd& crowd_;
  const AgentInfo& agent_;
  Pen& pen_;
};

void draw_agent(const Crowd& crowd, const AgentInfo& agent, const DebugDrawOptions& options,
                Pen& pen) {
  if (!reaches({&agent.position, 1}, options.region)) return;
  AgentDrawing drawing(crowd, agent, pen);
  if (options.paths) drawing.path();
  if (options.bodies) drawing.body();
  if (options.danger_plans) drawing.danger_plan();
  if (!options.surroundings && !options.avoidance) return;
  const AgentInspection seen = *crowd.inspect(agent.id);
  if (options.surroundings) drawing.surroundings(seen);
  if (options.avoidance) drawing.avoidance(seen);
}

}  // namespace

void draw_agents(const Crowd& crowd, const DebugDrawOptions& options, DebugDrawer& drawer) {
  Pen pen(drawer);
  if (options.agents) {
    for (const AgentId id : *options.agents) draw_agent(crowd, *crowd.agent(id), options, pen);
  } else {
    for (const AgentInfo& agent : crowd.agents()) draw_agent(crowd, agent, options, pen);
  }
}

}  // namespace throng::debug
