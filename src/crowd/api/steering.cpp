// The public call that reads where an agent is heading into the host's own arrays.
#include "crowd/api/steering.hpp"

#include "crowd/traffic/links.hpp"
#include "nav/walk.hpp"

namespace throng {

namespace {

using sim::Found;
using sim::HotAgent;
using sim::Store;
using sim::World;

constexpr std::uint32_t most_neighbours = Found::capacity / 2;

PathStatus path_status(const World& world, const HotAgent& agent) {
  if (agent.drive != sim::Drive::absent && world.routing.has_path(agent)) {
    return PathStatus::ready;
  }
  return world.orders.current(agent).needs_path() ? PathStatus::planning : PathStatus::no_path;
}

std::uint32_t read_override(const sim::Space& space, const HotAgent& agent,
                            const sim::PathOverride& around, std::span<SteeringCorner> corners) {
  const std::uint32_t count = std::min(count_of(around.rest()), count_of(corners));
  nav::Place place = agent.place;
  for (std::uint32_t k = 0; k < count; ++k) {
    place = nav::slide(space.mesh, space.rules(agent), place, around.rest()[k]);
    corners[k] = {space.mesh.to_world(place), space.mesh.detail(place.poly).ref};
  }
  return count;
}

/// On a way around an obstacle, the list stops where that way does.
std::uint32_t read_corners(const World& world, const HotAgent& agent, Vec3 end,
                           std::span<SteeringCorner> corners) {
  const sim::Routing& routing = world.routing;
  const sim::Crossing* crossing = crossing_of(world.traffic, agent);
  const sim::PathOverride* around = routing.overrides.find(agent, sim::flag::around_blocker);
  if (crossing == nullptr && around != nullptr) {
    return read_override(world.space, agent, *around, corners);
  }
  const nav::Mesh& mesh = routing.mesh;
  const nav::Corridor corridor = routing.corridor(agent);
  std::uint32_t count = 0;
  const auto add = [&](Vec2, const nav::Corner& corner) {
    const bool link = corner.kind == nav::CornerKind::link;
    const nav::Place place{corner.at, corridor[corner.index + (link ? 1 : 0)]};
    if (corner.kind == nav::CornerKind::end) {
      corners[count++] = {end};
    } else {
      corners[count++] = {mesh.to_world(place), mesh.detail(corridor[corner.index]).ref, link};
    }
    return count < corners.size();
  };
  const Vec2 from = crossing != nullptr ? flat(crossing->exit) : agent.place.at;
  nav::each_stretch(mesh, routing.space.filter_of(agent), corridor, from,
                    routing.route(agent).end.at, add);
  return count;
}

bool is_partial(const World& world, const HotAgent& agent) {
  const sim::Route& route = world.routing.route(agent);
  // While a goal that has moved is being sought, the old path ends elsewhere but may yet lead on.
  if (route.ticket != 0) return false;
  if (!route.is_whole()) return true;
  // A goal that lies right under its point needs no search for floor.
  const sim::Move* move = world.orders.current(agent).as<sim::Move>();
  return move != nullptr && route.goal.at != flat(world.store.mesh.to_local(move->goal)) &&
         has_lost_goal(world.orders, agent);
}

void read_path(const World& world, const HotAgent& agent, std::span<PolygonRef> polygons,
               SteeringInfo& info) {
  const nav::Mesh& mesh = world.store.mesh;
  const nav::Corridor corridor = world.routing.corridor(agent);
  info.aim = mesh.to_world(lift(agent.corner.at, agent.y));
  // The pieces of a polygon have its ref, and count as one.
  const bool has_pieces = !world.store.cut_mesh.obstacles().empty();
  PolygonRef last = 0;
  std::uint32_t merged = 0;
  for (std::size_t k = corridor.size();
       k-- > 0 && (has_pieces || info.polygon_count < polygons.size());) {
    const PolygonRef ref = mesh.detail(corridor[k]).ref;
    if (std::exchange(last, ref) == ref) {
      ++merged;
    } else if (info.polygon_count < polygons.size()) {
      polygons[info.polygon_count++] = ref;
    }
  }
  info.corridor_size = count_of(corridor) - merged;
}

/// What `find_near` does, for the time between a call that moves agents and the next step.
void find_near_without_grid(const Store& store, const HotAgent& agent, float range, Found& found) {
  for (std::uint32_t index = 0; index < store.hot.size(); ++index) {
    const HotAgent& other = store.hot[index];
    if (&other == &agent || !other.on_floor() || !agent.shares_floor(other)) continue;
    const float gap = distance(agent.place.at, other.place.at) - (agent.radius + other.radius);
    if (gap >= range) continue;
    if (found.count == Found::capacity) {
      sort_by_gap(found, agent.radius);
      found.count = most_neighbours;
    }
    found.indices[found.count] = index;
    found.gaps[found.count++] = gap;
  }
}

std::uint32_t read_neighbours(const sim::Space& space, const HotAgent& agent, float range,
                              std::span<Neighbour> neighbours) {
  const Store& store = space.store;
  Found found;
  if (space.grid.is_current(store)) {
    find_near(space.grid, agent, store.cold_of(agent).index, range, most_neighbours, found);
  } else {
    find_near_without_grid(store, agent, range, found);
  }
  sort_by_gap(found, agent.radius);
  const std::uint32_t count = std::min({found.count, most_neighbours, count_of(neighbours)});
  for (std::uint32_t k = 0; k < count; ++k) {
    neighbours[k] = {store.id_of(store.hot[found.indices[k]]), found.gaps[k]};
  }
  return count;
}

std::uint32_t read_walls(const sim::Space& space, const HotAgent& agent, float range,
                         std::span<Wall> walls) {
  nav::Walls found;
  nav::find_walls(space.mesh, space.rules(agent), agent.place, range, found);
  const std::uint32_t count = std::min(found.count, count_of(walls));
  for (std::uint32_t k = 0; k < count; ++k) {
    walls[k] = {space.mesh.to_world(lift(found.segments[k].a, agent.y)),
                space.mesh.to_world(lift(found.segments[k].b, agent.y))};
  }
  return count;
}

}  // namespace

SteeringInfo sim::steering_of(const World& world, const HotAgent& agent,
                              const SteeringOptions& options) {
  const Store& store = world.store;
  const nav::Mesh& mesh = store.mesh;
  SteeringInfo info{.status = path_status(world, agent)};
  if (agent.walks()) {
    info.wanted_velocity = lift(agent.intent.desired_velocity());
    info.chosen_velocity = lift(agent.avoidance_velocity());
  }
  if (info.status == PathStatus::ready) {
    read_path(world, agent, options.polygons, info);
    const Route& route = world.routing.route(agent);
    info.partial = is_partial(world, agent);
    info.end = {mesh.to_world(lift(route.stop_point(), mesh.height(route.end))),
                mesh.detail(route.end.poly).ref};
    if (!options.corners.empty())
      info.corner_count = read_corners(world, agent, info.end.position, options.corners);
  } else {
    info.aim = mesh.to_world(agent.position());
    info.end = {info.aim, world.space.has_footing(agent) ? mesh.detail(agent.place.poly).ref : 0};
  }
  if ((options.neighbours.empty() && options.walls.empty()) || !world.space.has_footing(agent)) {
    return info;
  }
  const float range = options.range > 0
                          ? options.range
                          : store.cold_of(agent).settings.neighbour_range_for(agent.radius);
  if (!options.neighbours.empty()) {
    info.neighbour_count = read_neighbours(world.space, agent, range, options.neighbours);
  }
  if (!options.walls.empty())
    info.wall_count = read_walls(world.space, agent, range, options.walls);
  return info;
}

Result<SteeringInfo> Crowd::steering(AgentId agent, const SteeringOptions& options) const {
  const Store& store = world_->store;
  if (!store.contains(agent)) return Store::stale(agent);
  if (options.range < 0 || !is_sane(options.range)) {
    return Check().not_negative("range", options.range).error();
  }
  return steering_of(*world_, store.agent(agent.index), options);
}

}  // namespace throng
