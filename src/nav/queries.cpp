#include "nav/queries.hpp"

#include "base/check.hpp"
#include "nav/locate.hpp"
#include "nav/random_point.hpp"
#include "nav/search.hpp"
#include "nav/shortcut.hpp"

namespace throng::nav {

Status check_filter(const Filter& filter) {
  constexpr float lowest_cost = 0.001F;
  constexpr float highest_cost = 1e6F;
  // With no branch in it, this loop becomes a few vector instructions.
  std::uint32_t valid = 0;
  for (const float cost : filter.area_costs) {
    valid += (cost >= lowest_cost ? 1U : 0U) & (cost <= highest_cost ? 1U : 0U);
  }
  if (valid == area_count) return {};
  Check check;
  for (const float cost : filter.area_costs) {
    check.within("an area cost", cost, lowest_cost, highest_cost);
  }
  return check.status();
}

Status check_options(const QueryOptions& options) {
  if (Check check; check.not_negative("reach", options.reach).failed()) return check.error();
  return check_filter(options.filter);
}

Place find_corridor(const Mesh& mesh, const Rules& rules, Place start, Place goal,
                    Array<PolyIndex>& corridor) {
  const Vec3 wanted = mesh.point(goal);
  const std::uint32_t part = mesh.part(start.poly);
  Place end = goal;
  if (mesh.part(end.poly) != part || !mesh.admits(rules, end.poly)) {
    end = stand_in_for(mesh, rules, goal, start);
  }
  Search search(corridor.get_allocator().hook());
  search.start(start, Search::Direction::from_root);
  search.aim(mesh, rules, end);
  std::uint32_t budget = none;
  if (search.finish(mesh, rules, budget) != Search::Outcome::found) {
    end = search.aim_at_nearest(mesh, rules, wanted);
  }
  corridor.resize(search.corridor_size());
  search.write_corridor(corridor);
  straighten(mesh, rules, corridor, start.at, end.at);
  return end;
}

Result<Place> Queries::place(const char* name, const MeshPoint& point) const {
  const Vec3 reach = mesh_.reach_or_default(options_.reach);
  if (point.polygon != 0 && is_sane(point.position)) {
    const Place known =
        locate_on(mesh_, rules_, mesh_.find(point.polygon), mesh_.to_local(point.position), reach);
    if (known) return known;
  }
  return place_point(mesh_, rules_, name, point.position, reach);
}

MeshPoint Queries::describe(Place place) const {
  return {mesh_.to_world(place), mesh_.detail(place.poly).ref};
}

Result<MeshPoint> Queries::nearest_point(const MeshPoint& point) const {
  const Result<Place> found = place("the point", point);
  if (!found) return found.error();
  return describe(*found);
}

Result<Path> Queries::find_path(const MeshPoint& from, const MeshPoint& to) const {
  const Result<Place> start = place("the start", from);
  if (!start) return start.error();
  const Result<Place> goal = place("the goal", to);
  if (!goal) return goal.error();

  Array<PolyIndex> corridor(mesh_.def().allocator);
  const Place end = find_corridor(mesh_, rules_, *start, *goal, corridor);
  Path path = describe_path(mesh_, options_.filter, corridor, lift(start->at, mesh_.height(*start)),
                            end.at);
  path.partial = end != *goal;
  return path;
}

Result<RayHit> Queries::raycast(const MeshPoint& from, Vec3 to) const {
  const Result<Place> start = place("the start", from);
  if (!start) return start.error();
  if (Check check; check.point("the end", to).failed()) return check.error();
  const Ray ray = nav::raycast(mesh_, rules_, *start, flat(mesh_.to_local(to)));
  return RayHit{!ray.reached(), ray.fraction, describe(ray.end),
                ray.wall != nullptr ? lift(ray.wall->inward) : Vec3{}};
}

Result<MeshPoint> Queries::slide(const MeshPoint& from, Vec3 to) const {
  const Result<Place> start = place("the start", from);
  if (!start) return start.error();
  if (Check check; check.point("the end", to).failed()) return check.error();
  return describe(nav::slide(mesh_, rules_, *start, flat(mesh_.to_local(to))));
}

Result<MeshPoint> Queries::random_point(std::uint64_t seed) const {
  const Place found = random_place(mesh_, rules_, seed);
  if (!found) return fail(ErrorCode::not_found, "the filter admits no floor");
  return describe(found);
}

Result<MeshPoint> Queries::random_point_near(const MeshPoint& centre, float radius,
                                             std::uint64_t seed) const {
  if (Check check; check.not_negative("radius", radius).failed()) return check.error();
  const Result<Place> middle = place("the centre", centre);
  if (!middle) return middle.error();
  return describe(random_place_near(mesh_, rules_, *middle, radius, seed));
}

}  // namespace throng::nav
