// The crowd's public face: the host's questions. They change nothing.
#include "base/check.hpp"
#include "crowd/doors.hpp"
#include "crowd/solids.hpp"
#include "nav/locate.hpp"
#include "nav/queries.hpp"
#include "nav/walk.hpp"

namespace throng {

namespace {

using sim::World;

// A way that blockers shut is sought again this many times, each time by other polygons.
constexpr int most_tries = 8;

/// A crowd's floor as it is at this moment, even if the crowd has yet to step and follow a change.
class Floor {
 public:
  Floor(const World& world, const WalkerOptions& options)
      : world_(world), mesh_(world.mesh), options_(options) {
    const bool behind = world.rules_changed != 0 || world.seen_revision != mesh_.revision();
    if (behind) sim::count_closed_doors(world, shut_);
    const Array<std::uint16_t>& shut = behind ? shut_ : world.shut;
    const float radius = options.radius > 0 ? options.radius : mesh_.def().agent_radius;
    if (!check()) return;
    rules_ = {&world.filters[options.filter.index], shut.empty() ? nullptr : shut.data(),
              world.gap_needed(radius)};
    walker_ = {radius, mesh_.def().agent_height};
  }

  Result<nav::Place> place(const char* name, Vec3 point) const {
    if (const Status status = check(); !status) return status.error();
    return nav::place_point(mesh_, rules_, name, point, world_.settings.placement_reach);
  }

  Path find_path(nav::Place from, nav::Place goal);
  RayHit raycast(nav::Place from, Vec2 to) const;
  bool sees(nav::Place from, const sim::Body& body) const {
    const nav::Ray ray = nav::raycast(mesh_, rules_, from, body.place.at);
    return ray.reached() && std::fabs(point(ray.end).y - body.y) < body.height / 2 &&
           !world_.obstacle_index.stop({0, body.height / 2}, point(from), body.position());
  }

 private:
  Status check() const {
    return Check()
        .not_negative("radius", options_.radius)
        .within("filter", options_.filter.index, 0, count_of(world_.filters) - 1)
        .status();
  }
  Vec3 point(nav::Place place) const { return lift(place.at, mesh_.height(place)); }
  void append(Path& path, nav::Corridor corridor, nav::Place from, Vec2 end) const;
  float share_that_fits(nav::Place from, Vec2 to, Vec2& normal) const;

  const World& world_;
  const nav::Mesh& mesh_;
  WalkerOptions options_;
  Array<std::uint16_t> shut_{world_.memory};
  nav::Rules rules_;
  nav::Walker walker_;
};

void Floor::append(Path& path, nav::Corridor corridor, nav::Place from, Vec2 end) const {
  const Path part = nav::describe_path(mesh_, corridor, point(from), end);
  path.corners.insert(path.corners.end(), part.corners.begin(), part.corners.end());
  path.corridor.insert(path.corridor.end(), part.corridor.begin(), part.corridor.end());
  path.end = part.end;
}

Path Floor::find_path(nav::Place from, nav::Place goal) {
  Path path{.start = mesh_.to_world(from)};
  Array<nav::PolyIndex> corridor(world_.memory);
  Array<nav::CongestionCost> congestion(world_.memory);
  nav::WayRound way_round(world_.memory);
  const nav::Blockers& blockers = world_.obstacle_index;
  const nav::Place start = from;
  nav::Place end = nav::find_corridor(mesh_, rules_, from, goal, corridor);
  path.partial = end != goal;
  for (int tries = 0;;) {
    const nav::Blockage blockage =
        nav::find_blockage(mesh_, blockers, walker_, corridor, from.at, end.at, huge);
    if (!blockage.found) {
      append(path, corridor, from, end.at);
      break;
    }
    using Outcome = nav::WayRound::Outcome;
    // The way round starts at the last corner before the blockage.
    while (true) {
      const nav::Corner corner = nav::next_corner(mesh_, corridor, from.at, end.at);
      if (corner.kind != nav::CornerKind::turn || corner.index < blockage.index) break;
      append(path, nav::Corridor(corridor).subspan(corner.index + 1), from, corner.at);
      corridor.resize(corner.index + 1);
      from = {corner.at, corridor.back()};
    }
    const Outcome outcome =
        blockage.rejoin ? way_round.search(mesh_, rules_, blockers, walker_, from, blockage.rejoin)
                        : Outcome::sealed;
    if (outcome == Outcome::found) {
      for (const nav::Place& corner : way_round.corners()) {
        nav::Trail trail;
        nav::raycast(mesh_, rules_, from, corner.at, &trail);
        for (const nav::PolyIndex poly : trail) path.corridor.push_back(mesh_.detail(poly).ref);
        path.corners.push_back({mesh_.to_world(corner)});
        from = corner;
      }
      corridor.resize(blockage.rejoin_index + 1);
    } else if (blockage.rejoin && corridor.size() > 1 && ++tries < most_tries) {
      congestion.push_back(nav::congestion_cost_after(corridor, blockage.index, max_coordinate));
      std::sort(congestion.begin(), congestion.end(),
                [](const auto& a, const auto& b) { return a.key < b.key; });
      rules_.congestion = congestion;
      from = start;
      end = nav::find_corridor(mesh_, rules_, from, goal, corridor);
      path.corners.clear();
      path.corridor.clear();
    } else {
      append(path, nav::Corridor(corridor).subspan(blockage.index), from, blockage.before.at);
      path.partial = true;
      break;
    }
  }
  path.corridor.erase(std::unique(path.corridor.begin(), path.corridor.end()), path.corridor.end());
  nav::measure(path);
  return path;
}

/// How much of a free line a body larger than the mesh's own can walk before it touches a wall.
float Floor::share_that_fits(nav::Place from, Vec2 to, Vec2& normal) const {
  const float excess = world_.excess(walker_.radius);
  nav::Blockers walls(world_.memory);
  nav::Box box;
  box.include(point(from));
  box.include(point(nav::raycast(mesh_, rules_, from, to).end));
  mesh_.each_poly_in(box.grown({excess, walker_.height / 2, excess}), [&](nav::PolyIndex poly) {
    if (!mesh_.admits(rules_, poly)) return;
    for (const nav::Edge& side : mesh_.sides(poly)) {
      if (mesh_.admits(rules_, side.neighbour)) continue;
      walls.add({{mix(side.a, side.b, 0.5F),
                  right_of(side.inward),
                  {distance(side.a, side.b) / 2, 0},
                  0,
                  -huge,
                  huge}});
    }
  });
  walls.index();
  return walls.free_share({excess, 0}, lift(from.at), lift(to), normal);
}

RayHit Floor::raycast(nav::Place from, Vec2 to) const {
  nav::Ray ray = nav::raycast(mesh_, rules_, from, to);
  RayHit hit{
      !ray.reached(), ray.fraction, {}, ray.wall != nullptr ? lift(ray.wall->inward) : Vec3{}};
  const auto cut_short = [&](float share, Vec2 normal) {
    if (share >= 1) return;
    hit = {true, hit.fraction * share, {}, lift(normal)};
    ray = nav::raycast(mesh_, rules_, from, mix(from.at, ray.end.at, share));
  };
  Vec2 normal;
  float share = world_.obstacle_index.free_share(walker_, point(from), point(ray.end), normal);
  cut_short(share, normal);
  share = rules_.width > 0 ? share_that_fits(from, ray.end.at, normal) : 1;
  cut_short(share, normal);
  hit.end = {mesh_.to_world(ray.end), mesh_.detail(ray.end.poly).ref};
  return hit;
}

void sort_by_index(std::vector<AgentId>& agents) {
  std::sort(agents.begin(), agents.end(), [](AgentId a, AgentId b) { return a.index < b.index; });
}

}  // namespace

Status Crowd::find_agents(const Volume& volume, std::vector<AgentId>& found,
                          const FindOptions& options) const {
  const World& world = *world_;
  if (Status status = sim::check_volume(volume); !status) return status;
  const Floor floor(world, {});
  const Result<nav::Place> eye =
      options.needs_sight ? floor.place("base", volume.base) : nav::Place{};
  if (!eye) return eye.error();
  const nav::Solid solid = sim::to_solid(world.mesh, volume);
  found.clear();
  const auto consider = [&](const sim::Body& body) {
    if (body.slot == none || (body.layers & options.collision_mask) == 0) return;
    if (body.y > solid.high || body.y + body.height < solid.low) return;
    if (solid.clearance(body.place.at) > body.radius) return;
    if (!options.needs_sight || floor.sees(*eye, body)) found.push_back(world.id_of(body.slot));
  };
  if (world.grid_stale) {
    std::for_each(world.bodies.begin(), world.bodies.end(), consider);
  } else {
    const auto entry = [&](std::uint32_t at) { consider(world.bodies[world.grid.body[at]]); };
    world.grid.each_entry(solid.centre, flat(solid.box().high) - solid.centre, entry);
    for (std::uint32_t at = world.grid.first_off_floor(); at < world.bodies.size(); ++at) entry(at);
  }
  sort_by_index(found);
  return {};
}

void Crowd::find_changed(std::vector<AgentId>& found) const {
  const World& world = *world_;
  found.clear();
  for (const sim::Body& body : world.bodies) {
    // The frame has moved on since the last step.
    if (body.slot != none && world.frame - body.changed_in <= world.frame_steps)
      found.push_back(world.id_of(body.slot));
  }
  sort_by_index(found);
}

Result<Path> Crowd::find_path(Vec3 from, Vec3 to, const WalkerOptions& options) const {
  Floor floor(*world_, options);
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
  const Floor floor(*world_, options);
  const Result<nav::Place> start = floor.place("the start", from);
  if (!start) return start.error();
  if (Check check; check.point("the end", to).failed()) return check.error();
  return floor.raycast(*start, flat(world_->mesh.to_local(to)));
}

}  // namespace throng
