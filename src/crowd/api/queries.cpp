// The public queries about agents and the floor. They change nothing.
#include "base/check.hpp"
#include "crowd/space/floor.hpp"
#include "crowd/space/sight.hpp"
#include "crowd/space/slide.hpp"
#include "crowd/world.hpp"

namespace throng {

Status Crowd::find_agents(const Volume& volume, std::vector<AgentId>& found,
                          const FindOptions& options) const {
  const sim::Store& store = world_->store;
  if (Status status = sim::check_volume(volume); !status) return status;
  if (Check check; check.not_negative("eye_height", options.eye_height).failed())
    return check.status();
  const influence::Terrain& terrain = world_->danger.terrain();
  const influence::Eye eye =
      options.needs_sight ? terrain.eye_at(terrain.from_world(volume.base), options.eye_height)
                          : influence::Eye{};
  const nav::Solid solid = sim::to_solid(store.mesh, volume);
  found.clear();
  const auto consider = [&](const sim::HotAgent& agent) {
    if ((agent.layers & options.collision_mask) == 0) return;
    if (agent.y > solid.high || agent.y + agent.height < solid.low) return;
    if (solid.clearance(agent.place.at) > agent.radius) return;
    if (options.needs_sight && !terrain.sees(eye, sim::eye_of(terrain, agent))) return;
    found.push_back(store.id_of(agent));
  };
  world_->space.grid.each_agent_in(store, solid.centre, flat(solid.box().high) - solid.centre,
                                   consider);
  std::ranges::sort(found, {}, &AgentId::index);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return {};
}

void Crowd::find_changed(std::vector<AgentId>& found) const {
  const sim::Store& store = world_->store;
  found.clear();
  // The frame has moved on since the last step.
  const auto is_recent = [&](std::uint32_t frame) {
    return store.clock.frame - frame <= store.clock.call_steps;
  };
  const bool all = store.restored_in && is_recent(*store.restored_in);
  for (const sim::HotAgent& agent : store.hot) {
    if (agent.handle != none && (all || is_recent(agent.changed_in))) {
      found.push_back(store.id_of(agent));
    }
  }
  std::ranges::sort(found, {}, &AgentId::index);
}

Result<Path> Crowd::find_path(Vec3 from, Vec3 to, const WalkerOptions& options) const {
  if (const Status status = check_walker(world_->space, options); !status) return status.error();
  const sim::Floor floor(world_->space, options);
  const Result<nav::Place> start = floor.place("the start", from);
  if (!start) return start.error();
  const Result<nav::Place> goal = floor.place("the goal", to);
  if (!goal) return goal.error();
  return floor.find_path(*start, *goal);
}

Result<float> Crowd::walking_distance(Vec3 from, Vec3 to, const WalkerOptions& options) const {
  const Result<Path> path = find_path(from, to, options);
  if (!path) return path.error();
  if (path->partial) return fail(ErrorCode::not_found, "no way leads from the start to the goal");
  return path->length;
}

Result<RayHit> Crowd::raycast(Vec3 from, Vec3 to, const WalkerOptions& options) const {
  if (const Status status = check_walker(world_->space, options); !status) return status.error();
  const sim::Floor floor(world_->space, options);
  const Result<nav::Place> start = floor.place("the start", from);
  if (!start) return start.error();
  if (Check check; check.point("the end", to).failed()) return check.error();
  return floor.raycast(*start, flat(world_->store.mesh.to_local(to)));
}

Result<SlideInfo> Crowd::slide(AgentId agent, Vec3 to) const {
  const sim::Store& store = world_->store;
  if (!contains(agent)) return sim::Store::stale(agent);
  if (Check check; check.point("the end", to).failed()) return check.error();
  const sim::HotAgent& own = store.agent(agent.index);
  if (!own.on_floor()) {
    return fail(ErrorCode::off_mesh, "agent %u is not on the floor, so it cannot slide",
                agent.index);
  }
  const Result<nav::Place> start =
      world_->space.has_footing(own) ? own.place
                                     : sim::Floor(world_->space, {.filter = {own.filter}})
                                           .place("the agent", store.mesh.to_world(own.position()));
  if (!start) return start.error();
  return slide_among_agents(world_->space, own, *start, flat(store.mesh.to_local(to)));
}

}  // namespace throng
