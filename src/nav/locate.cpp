#include "nav/locate.hpp"

#include <numeric>

#include "base/check.hpp"

namespace throng::nav {

namespace {

constexpr Filter open_filter{};

template <class Admits>
Place nearest_floor(const Mesh& mesh, Vec3 point, Vec3 reach, Admits admits) {
  const Box box = Box::around(point, reach).grown(Vec3{1, 1, 1} * mesh.tolerance());
  const Vec3 step{0, mesh.def().agent_climb, 0};
  Place best;
  // The squared distance, then the difference in height, which decides between floors that both lie
  // within a step of the point.
  std::pair least(square(huge), 0.0F);
  const auto consider = [&](PolyIndex index) {
    if (!admits(index)) return;
    const Place place{mesh.clamp(index, flat(point)), index};
    const Vec3 near = mesh.point(place);
    if (!box.overlaps({near, near})) return;
    const float aside = length_squared(place.at - flat(point));
    const float rise = std::fabs(near.y - point.y);
    const bool over = aside <= square(mesh.tolerance());
    const std::pair score(over ? square(std::max(rise - step.y, 0.0F)) : aside + square(rise),
                          rise);
    if (score < least || (score == least && index < best.poly)) {
      least = score;
      best = place;
    }
  };
  // Most points lie on the floor, which a far narrower search finds.
  const Box close = Box::around(point, step).grown(Vec3{2, 2, 2} * mesh.tolerance());
  mesh.each_poly_in(close, [&](PolyIndex index) {
    if (mesh.depth(index, flat(point)) >= -2 * mesh.tolerance()) consider(index);
  });
  if (least.first == 0) return best;
  mesh.search(
      [&](const Box& other) {
        return box.overlaps(other) && other.grown(step).distance_squared(point) <= least.first;
      },
      consider);
  return best;
}

/// The points' indices, sorted by the cells of a grid that has a few points to each.
Array<std::uint32_t> in_grid_order(std::span<const Vec3> points, const Allocator& memory) {
  constexpr float points_in_a_cell = 4;
  Box box;
  for (const Vec3 point : points) box.include(point);
  const float side =
      std::floor(std::sqrt(static_cast<float>(points.size()) / points_in_a_cell)) + 1;
  const auto cell_along = [&](float value, float low, float high) {
    const float share = high > low ? (value - low) / (high - low) : 0;
    return static_cast<std::size_t>(std::min(share * side, side - 1));
  };
  const auto columns = static_cast<std::size_t>(side);
  const auto cell_of = [&](Vec3 point) {
    return cell_along(point.z, box.low.z, box.high.z) * columns +
           cell_along(point.x, box.low.x, box.high.x);
  };
  Array<std::uint32_t> starts(columns * columns + 1, 0, memory);
  for (const Vec3 point : points) ++starts[cell_of(point) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Array<std::uint32_t> order(points.size(), 0, memory);
  for (std::uint32_t k = 0; k < points.size(); ++k) order[starts[cell_of(points[k])]++] = k;
  return order;
}

}  // namespace

Rules open_rules() { return {&open_filter}; }

Place locate(const Mesh& mesh, const Rules& rules, Vec3 point, Vec3 reach) {
  return nearest_floor(mesh, point, reach,
                       [&](PolyIndex index) { return mesh.admits(rules, index); });
}

Place locate_on(const Mesh& mesh, const Rules& rules, PolyIndex index, Vec3 point, Vec3 reach) {
  if (!mesh.admits(rules, index) || mesh.poly(index).shape == Shape::link) return {};
  const Place place{mesh.clamp(index, flat(point)), index};
  const bool is_over = length_squared(place.at - flat(point)) <= square(mesh.tolerance());
  const bool is_near = std::fabs(mesh.height(place) - point.y) <= reach.y + mesh.tolerance();
  return is_over && is_near ? place : Place{};
}

Place locate_any(const Mesh& mesh, Vec3 point, Vec3 reach) {
  return nearest_floor(mesh, point, reach, [](PolyIndex) { return true; });
}

// Points that lie together take the same way down the mesh's trees, which the processor then has in
// its cache and can predict.
Array<Place> locate_each(const Mesh& mesh, std::span<const Vec3> points, Vec3 reach) {
  Array<Place> places(points.size(), {}, mesh.def().allocator);
  std::uint32_t last = none;
  for (const std::uint32_t k : in_grid_order(points, mesh.def().allocator)) {
    const bool is_repeated = last != none && points[k] == points[last];
    places[k] = is_repeated ? places[last] : locate_any(mesh, points[k], reach);
    last = k;
  }
  return places;
}

Place locate_by_box(const Mesh& mesh, Vec3 point, Vec3 reach, std::uint32_t born_from) {
  const Box box = Box::around(point, reach);
  return nearest_floor(mesh, point, {reach.x, max_coordinate, reach.z}, [&](PolyIndex index) {
    return mesh.detail(index).born >= born_from && box.overlaps(mesh.detail(index).box);
  });
}

Place locate_link_end(const Mesh& mesh, Vec3 point, float radius) {
  const float climb = std::max(radius, mesh.def().agent_climb);
  if (const Place place = locate_any(mesh, point, {radius, climb, radius})) return place;
  // Detour rounds its boxes outward by up to two cells, each of which is about half a radius.
  const float rounding = 1.5F * mesh.def().agent_radius;
  return locate_by_box(mesh, point, {radius, climb + rounding, radius}, 0);
}

Place nearest_in_part(const Mesh& mesh, const Rules& rules, Vec3 point, std::uint32_t part,
                      const std::function<bool(PolyIndex)>& is_left_out) {
  const auto admits = [&](PolyIndex index) {
    return mesh.part(index) == part && mesh.admits(rules, index) &&
           !(is_left_out && is_left_out(index));
  };
  // The box grows until it holds some floor. Nearer floor may lie just outside it, but not outside
  // one that is twice as wide.
  for (float reach = mesh.def().agent_height; reach < 16 * max_coordinate; reach *= 4) {
    if (nearest_floor(mesh, point, Vec3{1, 1, 1} * reach, admits)) {
      return nearest_floor(mesh, point, Vec3{2, 2, 2} * reach, admits);
    }
  }
  return {};
}

Place stand_in_for(const Mesh& mesh, const Rules& rules, Place goal, Place walker) {
  // In agent heights. There are only eight directions, so that walkers can share a search.
  constexpr float lean = 0.05F;
  Vec3 point = mesh.point(goal);
  if (mesh.part(goal.poly) == mesh.part(walker.poly)) {
    const auto eighths =
        static_cast<float>(floor_to_int(angle_of(walker.at - goal.at) * (4 / pi) + 0.5F) & 7);
    point = point + lift(turn_by(eighths * (pi / 4)) * (lean * mesh.def().agent_height));
  }
  return nearest_in_part(mesh, rules, point, mesh.part(walker.poly));
}

Result<Place> place_point(const Mesh& mesh, const Rules& rules, const char* name, Vec3 point,
                          Vec3 reach) {
  if (Check check; check.point(name, point).failed()) return check.error();
  const Place place = locate(mesh, rules, mesh.to_local(point), reach);
  if (place) return place;
  return fail(ErrorCode::off_mesh,
              "%s (%g, %g, %g) has no floor that the filter admits within (%g, %g, %g) of it", name,
              point.x, point.y, point.z, reach.x, reach.y, reach.z);
}

}  // namespace throng::nav
