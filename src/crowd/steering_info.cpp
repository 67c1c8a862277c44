// The crowd's public face: reading where an agent is heading into the host's own arrays.
#include "base/check.hpp"
#include "crowd/grid_scan.hpp"
#include "crowd/links.hpp"
#include "crowd/orders.hpp"
#include "nav/walk.hpp"

namespace throng {

namespace {

using sim::Body;
using sim::Found;
using sim::Mind;
using sim::World;

constexpr std::uint32_t most_neighbours = Found::capacity / 2;
constexpr std::uint32_t prefetch_lead = 4;  // Agents.

/// False between a change of the mesh that takes its floor and the step that follows it.
bool has_footing(const World& world, const Body& body) {
  return body.on_floor() && world.survives(body.place.poly) && world.doors_cover_mesh();
}

PathStatus path_status(const World& world, const Body& body, const Mind& mind) {
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  const auto survives = [&](nav::PolyIndex poly) { return world.survives(poly); };
  const bool holds = world.seen_revision == world.mesh.revision() ||
                     (world.doors_cover_mesh() && std::ranges::all_of(corridor, survives));
  if (!corridor.empty() && body.drive != sim::Drive::absent && holds) return PathStatus::ready;
  const sim::OrderKind kind = mind.order.kind;
  const bool wants_one = kind == sim::OrderKind::move || kind == sim::OrderKind::chase;
  return wants_one ? PathStatus::planning : PathStatus::no_path;
}

std::uint32_t read_detour(const World& world, const Body& body, const sim::Detour& detour,
                          std::span<SteeringCorner> corners) {
  std::uint32_t count = 0;
  nav::Place place = body.place;
  for (std::uint32_t k = detour.next; k < detour.count && count < corners.size(); ++k) {
    place = nav::slide(world.mesh, world.rules(body), place, detour.corners[k]);
    corners[count++] = {world.mesh.to_world(place), world.mesh.detail(place.poly).ref};
  }
  return count;
}

/// On a way round an obstacle, the list stops where that way does.
std::uint32_t read_corners(const World& world, const Body& body, const Mind& mind, Vec3 end,
                           std::span<SteeringCorner> corners) {
  const bool on_link = body.drive == sim::Drive::link;
  if (!on_link && body.has(sim::trait::detours) && !body.has(sim::trait::aside)) {
    return read_detour(world, body, world.detours[mind.detour], corners);
  }
  const nav::Mesh& mesh = world.mesh;
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  const Vec2 from = on_link ? flat(sim::crossing_of(world, body.slot)->exit) : body.place.at;
  std::uint32_t count = 0;
  nav::each_stretch(mesh, corridor, from, mind.end.at, [&](Vec2, const nav::Corner& corner) {
    const bool link = corner.kind == nav::CornerKind::link;
    const nav::Place place{corner.at, corridor[corner.index + (link ? 1 : 0)]};
    if (corner.kind == nav::CornerKind::end) {
      corners[count++] = {end};
    } else {
      corners[count++] = {mesh.to_world(place), mesh.detail(corridor[corner.index]).ref, link};
    }
    return count < corners.size();
  });
  return count;
}

void read_path(const World& world, const Body& body, const Mind& mind,
               const SteeringOptions& options, SteeringInfo& info) {
  const nav::Mesh& mesh = world.mesh;
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  // While a goal that has moved is being sought, the old path ends elsewhere but may yet lead on.
  const bool off_its_point = mind.goal.at != flat(mind.order.point);
  info.partial =
      mind.ticket == 0 && (mind.end != mind.goal || (off_its_point && has_lost_goal(world, mind)));
  info.aim = mesh.to_world(lift(body.corner, body.y));
  info.end = {mesh.to_world(lift(mind.stop_point(), mesh.height(mind.end))),
              mesh.detail(mind.end.poly).ref};
  info.corridor_size = count_of(corridor);
  info.polygon_count = std::min(count_of(corridor), count_of(options.polygons));
  for (std::uint32_t k = 0; k < info.polygon_count; ++k) {
    options.polygons[k] = mesh.detail(corridor[corridor.size() - 1 - k]).ref;
  }
  if (options.corners.empty()) return;
  info.corner_count = read_corners(world, body, mind, info.end.position, options.corners);
}

/// What `find_near` does, for the time between a call that moves bodies and the next step.
void find_near_without_grid(const World& world, const Body& body, float range, Found& found) {
  for (std::uint32_t index = 0; index < world.bodies.size(); ++index) {
    const Body& other = world.bodies[index];
    if (&other == &body || !other.on_floor() || !body.shares_floor(other)) continue;
    const float gap = distance(body.place.at, other.place.at) - (body.radius + other.radius);
    if (gap >= range) continue;
    if (found.count == Found::capacity) {
      sim::sort_by_gap(found, body.radius);
      found.count = most_neighbours;
    }
    found.bodies[found.count] = index;
    found.gaps[found.count++] = gap;
  }
}

std::uint32_t read_neighbours(const World& world, const Mind& mind, float range,
                              std::span<Neighbour> neighbours) {
  const Body& body = world.bodies[mind.body];
  Found found;
  if (world.grid_stale) {
    find_near_without_grid(world, body, range, found);
  } else {
    sim::find_near(world.grid, body, mind.body, range, most_neighbours, found);
  }
  sim::sort_by_gap(found, body.radius);
  const std::uint32_t count = std::min({found.count, most_neighbours, count_of(neighbours)});
  for (std::uint32_t k = 0; k < count; ++k) {
    neighbours[k] = {world.id_of(world.bodies[found.bodies[k]].slot), found.gaps[k]};
  }
  return count;
}

std::uint32_t read_walls(const World& world, const Body& body, float range, std::span<Wall> walls) {
  nav::Walls found;
  nav::find_walls(world.mesh, world.rules(body), body.place, range, found);
  const std::uint32_t count = std::min(found.count, count_of(walls));
  for (std::uint32_t k = 0; k < count; ++k) {
    walls[k] = {world.mesh.to_world(lift(found.segments[k].a, body.y)),
                world.mesh.to_world(lift(found.segments[k].b, body.y))};
  }
  return count;
}

}  // namespace

Result<SteeringInfo> Crowd::steering(AgentId agent, const SteeringOptions& options) const {
  const World& world = *world_;
  if (!world.contains(agent)) return sim::stale_agent(agent);
  if (options.range < 0 || !is_sane(options.range)) {
    return Check().not_negative("range", options.range).error();
  }
  const Mind& mind = world.minds[agent.index];
  const Body& body = world.bodies[mind.body];
  // Hosts ask about all agents in the order of their handles, which is not that of the bodies.
  const std::uint32_t later = agent.index + prefetch_lead;
  if (later < world.minds.size() && world.minds[later].body != none) {
    const Body& wanted_soon = world.bodies[world.minds[later].body];
    prefetch(&wanted_soon.place);
    prefetch(&wanted_soon.corner);
    prefetch(&wanted_soon.facing);
  }
  SteeringInfo info{.status = path_status(world, body, mind)};
  if (body.walks()) {
    const Vec2 wanted = body.wanted * body.wanted_speed;
    info.wanted_velocity = lift(wanted);
    info.chosen_velocity = lift(rotate(wanted, body.dodge));
  }
  const bool stands = has_footing(world, body);
  if (info.status == PathStatus::ready) {
    read_path(world, body, mind, options, info);
  } else {
    info.aim = world.mesh.to_world(body.position());
    info.end = {info.aim, stands ? world.mesh.detail(body.place.poly).ref : 0};
  }
  if (!stands) return info;
  const float range = options.range > 0 ? options.range : mind.neighbour_range;
  if (!options.neighbours.empty()) {
    info.neighbour_count = read_neighbours(world, mind, range, options.neighbours);
  }
  if (!options.walls.empty()) info.wall_count = read_walls(world, body, range, options.walls);
  return info;
}

}  // namespace throng
