// The public queries about agents and the floor. They change nothing.
#include "crowd/space/floor.hpp"
#include "crowd/world.hpp"

namespace throng {

Status Crowd::find_agents(const Volume& volume, std::vector<AgentId>& found,
                          const FindOptions& options) const {
  const sim::Store& store = world_->store;
  if (Status status = sim::check_volume(volume); !status) return status;
  const sim::Floor floor(world_->space, {});
  const Result<nav::Place> eye =
      options.needs_sight ? floor.place("base", volume.base) : nav::Place{};
  if (!eye) return eye.error();
  const nav::Solid solid = sim::to_solid(store.mesh, volume);
  found.clear();
  const auto consider = [&](const sim::HotAgent& agent) {
    if (agent.handle == none || (agent.layers & options.collision_mask) == 0) return;
    if (agent.y > solid.high || agent.y + agent.height < solid.low) return;
    if (solid.clearance(agent.place.at) > agent.radius) return;
    if (!options.needs_sight || floor.sees(*eye, agent)) found.push_back(store.id_of(agent));
  };
  if (const sim::ProximityGrid& grid = world_->space.grid; grid.is_current(store)) {
    const auto entry = [&](std::uint32_t at) { consider(store.hot[grid.index[at]]); };
    grid.each_entry(solid.centre, flat(solid.box().high) - solid.centre, entry);
    for (std::uint32_t at = grid.first_off_floor(); at < store.hot.size(); ++at) entry(at);
  } else {
    std::ranges::for_each(store.hot, consider);
  }
  std::ranges::sort(found, {}, &AgentId::index);
  return {};
}

void Crowd::find_changed(std::vector<AgentId>& found) const {
  const sim::Store& store = world_->store;
  found.clear();
  for (const sim::HotAgent& agent : store.hot) {
    // The frame has moved on since the last step.
    if (agent.handle != none && store.clock.frame - agent.changed_in <= store.clock.call_steps) {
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

}  // namespace throng
