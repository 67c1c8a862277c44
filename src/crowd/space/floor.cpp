#include "crowd/space/floor.hpp"

#include "nav/free_side.hpp"
#include "nav/locate.hpp"
#include "nav/queries.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

Status check_walker(const Space& space, const WalkerOptions& options) {
  return Check()
      .not_negative("radius", options.radius)
      .not_negative("height", options.height)
      .within("filter", options.filter.index, 0, count_of(space.filters) - 1)
      .status();
}

Floor::Floor(const Space& space, const WalkerOptions& options)
    : space_(space),
      mesh_(space.mesh),
      walker_{options.radius > 0 ? options.radius : mesh_.def().agent_radius,
              options.height > 0 ? options.height : mesh_.def().agent_height} {
  rules_ = {&space.filters[options.filter.index], walker_.height, space.gap_needed(walker_.radius)};
  ray_rules_ = rules_.ignoring(nav::shut_by::obstacle);
}

Result<nav::Place> Floor::place(const char* name, Vec3 point) const {
  return nav::place_point(mesh_, nav::Rules{rules_.filter}.ignoring(nav::shut_by::obstacle), name,
                          point, space_.store.settings.placement_reach);
}

Path Floor::path_on(const nav::Mesh& mesh, nav::Place from, nav::Place goal) const {
  Array<nav::PolyIndex> corridor(space_.store.memory);
  const nav::Place start = nav::free_side(mesh, rules_, from, space_.store.memory);
  if (!start) return {.start = mesh.to_world(from), .end = mesh.to_world(from), .partial = true};
  const nav::Place end = nav::find_corridor(mesh, rules_, start, goal, corridor);
  Path path = nav::describe_path(mesh, *rules_.filter, corridor, mesh.point(start), end.at);
  path.partial = end != goal;
  if (start != from) {
    path.corners.insert(path.corners.begin(), {std::exchange(path.start, mesh.to_world(from))});
    nav::measure(path);
  }
  return path;
}

/// Obstacles that run are not in the floor. Those that the path meets are cut out for this query.
Path Floor::find_path(nav::Place from, nav::Place goal) const {
  Path path = path_on(mesh_, from, goal);
  const nav::Blockers& moving = space_.obstacles.moving();
  if (moving.empty()) return path;
  nav::CutMesh cut(mesh_, space_.store.memory);
  Array<std::uint32_t> met(space_.store.memory);
  for (std::size_t known = none; known != met.size();) {
    known = met.size();
    Vec3 start = mesh_.to_local(path.start);
    for (const PathCorner& corner : path.corners) {
      const Vec3 end = mesh_.to_local(corner.position);
      moving.each_near(walker_, start, end, [&](const nav::Blocker& one) {
        if (one.solid.clearance_along(flat(start), flat(end)) >= walker_.radius ||
            std::ranges::find(met, one.obstacle) != met.end()) {
          return;
        }
        cut.add_obstacle(count_of(met), one.solid);
        met.push_back(one.obstacle);
      });
      start = end;
    }
    if (known != met.size()) path = path_on(cut, cut.on_piece(from), cut.on_piece(goal));
  }
  return path;
}

/// How much of a free line an agent larger than the mesh's own can walk before it touches a wall.
float Floor::share_that_fits(nav::Place from, Vec2 to, Vec2& normal) const {
  const float excess = space_.excess(walker_.radius);
  nav::Blockers walls(space_.store.memory);
  nav::Box box;
  box.include(mesh_.point(from));
  box.include(mesh_.point(nav::raycast(mesh_, ray_rules_, from, to).end));
  std::uint32_t count = 0;
  mesh_.each_poly_in(box.grown({excess, walker_.height / 2, excess}), [&](nav::PolyIndex poly) {
    if (!mesh_.admits(ray_rules_, poly)) return;
    for (const nav::Edge& side : mesh_.sides(poly)) {
      if (mesh_.admits(ray_rules_, side.neighbour)) continue;
      const Vec2 half{distance(side.a, side.b) / 2, 0};
      walls.put(count++,
                {{mix(side.a, side.b, 0.5F), right_of(side.inward), half, 0, -huge, huge}});
    }
  });
  return walls.free_share({excess, 0}, lift(from.at), lift(to), normal);
}

RayHit Floor::raycast(nav::Place from, Vec2 to) const {
  nav::Ray ray = nav::raycast(mesh_, ray_rules_, from, to);
  RayHit hit{
      !ray.reached(), ray.fraction, {}, ray.wall != nullptr ? lift(ray.wall->inward) : Vec3{}};
  const auto cut_short = [&](float share, Vec2 normal) {
    if (share >= 1) return;
    hit = {true, hit.fraction * share, {}, lift(normal)};
    ray = nav::raycast(mesh_, ray_rules_, from, mix(from.at, ray.end.at, share));
  };
  Vec2 normal;
  for (const nav::Blockers* solids : space_.solids()) {
    const float share =
        solids->free_share(walker_, mesh_.point(from), mesh_.point(ray.end), normal);
    cut_short(share, normal);
  }
  const float share = rules_.width > 0 ? share_that_fits(from, ray.end.at, normal) : 1;
  cut_short(share, normal);
  hit.end = {mesh_.to_world(ray.end), mesh_.detail(ray.end.poly).ref};
  return hit;
}

}  // namespace throng::sim
