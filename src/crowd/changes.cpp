#include "crowd/changes.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/placement.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/routing/mend.hpp"
#include "crowd/routing/review.hpp"
#include "crowd/space/neighbours.hpp"
#include "crowd/traffic/links.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

/// A rebuilt tile may put the same ground at another height.
Vec3 on_new_ground(const Space& space, Vec3 point) {
  const Vec3 reach = space.store.settings.placement_reach;
  if (nav::locate_any(space.mesh, point, reach)) return point;
  const nav::Place place = nav::locate_by_box(space.mesh, point, reach, space.seen_revision + 1);
  return place ? lift(place.at, space.mesh.height(place)) : point;
}

/// Whether a change lies among the walls that the agent knows, or on its way to a via point.
bool is_near_change(const Space& space, const HotAgent& agent) {
  const float reach = (wall_range + wall_refresh) * agent.radius +
                      (agent.has(flag::has_via) ? distance(agent.place.at, agent.corner.at) : 0);
  return space.changes.meet(nav::Box::around(agent.position(), {reach, huge, reach}));
}

/// Whether the agent can go on walking while it waits for a new path.
bool may_walk_on(const World& world, const HotAgent& agent) {
  return world.orders.current(agent).as<Move>() != nullptr && agent.drive == Drive::path &&
         world.store.state(agent) == AgentState::moving && !agent.has(flag::overridden);
}

/// Keeps a walker in its stride, if a rebuilt tile has put new floor under it.
bool step_onto_new_tile(World& world, HotAgent& agent, Vec3 ground) {
  Space& space = world.space;
  const nav::Place place =
      nav::locate(space.mesh, space.rules(agent), ground, world.store.settings.placement_reach);
  if (!place || place.at != agent.place.at || !may_walk_on(world, agent)) return false;
  agent.place = place;
  agent.y = space.mesh.height(place);
  forget_floor(space, agent);
  world.routing.corridors.assign(world.routing.route(agent).corridor, {&place.poly, 1});
  return true;
}

void check_footing(World& world, HotAgent& agent) {
  Space& space = world.space;
  if (is_near_change(space, agent)) forget_floor(space, agent);
  if (agent.drive == Drive::link) return;
  const nav::PolyIndex poly = agent.place.poly;
  if (space.survives(poly) && space.mesh.admits(space.rules(agent), poly)) return;
  const Vec3 ground = on_new_ground(space, agent.position());
  Route& route = world.routing.route(agent);
  route.goal = {};
  if (step_onto_new_tile(world, agent, ground)) return;
  put_on_floor(world.motion, agent, ground);
  route.corridor.size = 0;
  if (!world.store.has_order(agent)) replan(world.orders, agent);
}

/// Has an agent walk on along the first `count` polygons of its corridor, until it has a new path.
void walk_on(World& world, HotAgent& agent, std::uint32_t count) {
  const nav::Corridor corridor = world.routing.corridor(agent);
  const nav::Mesh& mesh = world.space.mesh;
  Route& route = world.routing.route(agent);
  std::uint32_t index = count_of(corridor) - count;
  if (mesh.poly(corridor[index]).shape == nav::Shape::link) ++index;
  cut_short(world.routing, agent, {mesh.clamp(corridor[index], route.end.at), corridor[index]},
            index);
  route.ticket = 0;
  world.orders.current(agent).as<Move>()->begin(world.orders, agent, {});
}

void check_route(World& world, HotAgent& agent) {
  // Its way may now be longer, however many new paths it has had.
  world.traffic.progress[agent.handle].new_paths = 0;
  const Route& route = world.routing.route(agent);
  if (!route.has_corridor() && route.ticket == 0 && !world.store.has_order(agent)) return;
  // One who has stepped onto a new tile has no goal, and only that polygon for a corridor.
  const std::uint32_t count =
      route.goal ? polygons_that_hold(world.routing, agent) : std::min(route.corridor.size, 1U);
  const bool holds = count == route.corridor.size && world.space.survives(route.goal.poly) &&
                     !(world.space.tiles_changed() && goal_has_moved(world.orders, agent));
  if (holds) return;
  if (count > 0 && may_walk_on(world, agent)) {
    walk_on(world, agent, count);
  } else {
    replan(world.orders, agent);
  }
}

}  // namespace

void follow_changes(World& world) {
  if (!world.space.has_changed()) return;
  world.space.list_mesh_changes();
  if (world.space.doors.update(world.store.mesh)) world.danger.share_doors();
  notice_floor_change(world.routing);
  check_link_exits(world.traffic);
  world.traffic.explained.reset();
  // Everyone stands somewhere real before any pursuer asks where its target is.
  world.store.each_agent([&](HotAgent& agent) { check_footing(world, agent); });
  world.store.each_agent([&](HotAgent& agent) { check_route(world, agent); });
  world.space.mark_seen();
}

void notice_obstacle(World& world, ObstacleId obstacle) {
  const nav::Box box = world.space.obstacles.all()[obstacle.index].solid.box();
  for (HotAgent& agent : world.store.hot) {
    if (!agent.on_floor()) continue;
    agent.set(flag::path_unchecked, true);
    // A few radii, and a second's walk.
    const float reach = 3 * agent.radius + agent.max_speed;
    if (box.distance_squared(agent.position()) > square(reach + agent.height)) continue;
    look_for_obstacles(world.motion, agent);
    agent.awake_steps = waking_steps;
  }
}

}  // namespace throng::sim
