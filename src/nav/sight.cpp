#include "nav/sight.hpp"

#include <algorithm>

#include "nav/locate.hpp"
#include "nav/occluders.hpp"

namespace throng::nav {
namespace {

// In agent heights: how tall a closed door is, and how near two heights are on one floor.
constexpr float door_heights = 1.5F;
constexpr float same_floor_heights = 0.75F;

/// A line that needs more polygons than this, after it has first left the floor, counts as blocked.
using Passed = SmallList<PolyIndex, 256>;

bool come_within(Vec2 p, Vec2 q, Vec2 a, Vec2 b, float reach) {
  return segments_cross(p, q, a, b) ||
         std::min({segment_distance_squared(a, p, q), segment_distance_squared(b, p, q),
                   segment_distance_squared(p, a, b), segment_distance_squared(q, a, b)}) <
             square(reach);
}

/// Whether some walk between two places stays within `reach` of the line between them, once that
/// has been shifted.
bool has_walk_beside(const Mesh& mesh, const Rules& rules, Place from, Place to, Vec2 shift,
                     float reach) {
  Passed passed;
  passed.push_back(from.poly);
  for (std::uint32_t next = 0; next < passed.size(); ++next) {
    if (passed[next] == to.poly) return true;
    for (const Edge& side : mesh.sides(passed[next])) {
      if (!passed.full() && mesh.admits(rules, side.neighbour) &&
          come_within(from.at + shift, to.at + shift, side.a, side.b, reach) &&
          !passed.contains(side.neighbour)) {
        passed.push_back(side.neighbour);
      }
    }
  }
  return false;
}

/// The floor's edge stands a radius from the real wall. So a line misses the walls if some walk
/// stays within a radius of it, which no walk around a wall of no thickness does. With one on each
/// side, the line leads through the middle of a thin post.
bool only_grazes(const Mesh& mesh, const Rules& rules, Place from, Place to) {
  const float radius = mesh.def().agent_radius;
  if (!has_walk_beside(mesh, rules, from, to, {}, radius)) return false;
  const Vec2 aside = right_of(unit_or(to.at - from.at, {})) * (radius / 2);
  return from.poly == to.poly || !has_walk_beside(mesh, rules, from, to, aside, radius / 2) ||
         !has_walk_beside(mesh, rules, from, to, -aside, radius / 2);
}

bool enters(const Mesh& mesh, PolyIndex poly, Vec2 from, Vec2 to) {
  float first = 0;
  float last = 1;
  for (const Edge& side : mesh.sides(poly)) {
    const float before = side.depth(from) - 2 * mesh.tolerance();
    const float after = side.depth(to) - 2 * mesh.tolerance();
    if (before <= 0 && after <= 0) return false;
    if (before < 0) first = std::max(first, before / (before - after));
    if (after < 0) last = std::min(last, before / (before - after));
  }
  return first < last;
}

bool crosses_floor(const Mesh& mesh, const Rules& rules, Vec3 from, Vec2 to) {
  const Line line(from, lift(to, from.y));
  const Vec3 storey{0, same_floor_heights * mesh.def().agent_height, 0};
  bool crosses = false;
  mesh.search([&](const Box& box) { return !crosses && line.meets(box.grown(storey)); },
              [&](PolyIndex poly) {
                crosses = mesh.admits(rules, poly) && enters(mesh, poly, flat(from), to);
              });
  return crosses;
}

bool misses_edges(const Mesh& mesh, const Eye& a, const Eye& b) {
  const Rules rules = open_rules().ignoring(shut_by::obstacle);
  if (!a.place && b.place) return misses_edges(mesh, b, a);
  if (!a.place) return !crosses_floor(mesh, rules, lift(a.place.at, a.floor), b.place.at);
  const Ray ray = raycast(mesh, rules, a.place, b.place.at);
  if (!b.place) return ends_at_hole(mesh, rules, ray, b.place.at);
  if (!ray.reached()) return only_grazes(mesh, rules, ray.end, b.place);
  return std::fabs(mesh.height(ray.end) - b.floor) < same_floor_heights * mesh.def().agent_height;
}

/// A door's polygon ends a radius short of each doorpost, so its portals are made that much longer.
bool meets_closed_door(const Mesh& mesh, const Line& line) {
  const float radius = mesh.def().agent_radius;
  const float height = door_heights * mesh.def().agent_height;
  const auto is_near = [&](const Box& box) {
    return line.meets(
        Box{box.low - Vec3{radius, 0, radius}, box.high + Vec3{radius, height, radius}});
  };
  bool meets = false;
  mesh.search([&](const Box& box) { return !meets && is_near(box); },
              [&](PolyIndex poly) {
                if (!mesh.poly(poly).is_shut(shut_by::door)) return;
                meets = std::ranges::any_of(mesh.sides(poly), [&](const Edge& side) {
                  const Vec2 extra = unit_or(side.b - side.a, {}) * radius;
                  return side.neighbour != none && segments_cross(flat(line.from), flat(line.to),
                                                                  side.a - extra, side.b + extra);
                });
              });
  return meets;
}

Line line_between(const Eye& a, const Eye& b) {
  return {lift(a.place.at, a.y), lift(b.place.at, b.y)};
}

bool hides(const Solid& solid, const Line& line) {
  const Vec2 from = flat(line.from);
  const Vec2 to = flat(line.to);
  const auto holds = [&](Vec3 eye) { return eye.y >= solid.low && solid.clearance(flat(eye)) < 0; };
  if (holds(line.from) || holds(line.to)) return false;
  // Only the part of the line that is level with the solid can meet it.
  float first = 0;
  float last = 1;
  if (const float rise = line.to.y - line.from.y; std::fabs(rise) > 1 / huge) {
    first = saturate((solid.low - line.from.y) / rise);
    last = saturate((solid.high - line.from.y) / rise);
  }
  return first != last && solid.clearance_along(mix(from, to, first), mix(from, to, last)) < 0;
}

}  // namespace

bool is_in_view(const Mesh& mesh, const Eye& a, const Eye& b) {
  if (mesh.occluders().empty()) return misses_edges(mesh, a, b);
  const Line line = line_between(a, b);
  return !mesh.occluders().block(line) &&
         !(mesh.may_have_shut_doors() && meets_closed_door(mesh, line));
}

bool is_hidden_by(const Blockers& solids, const Eye& a, const Eye& b) {
  if (solids.empty()) return false;
  const Line line = line_between(a, b);
  bool hidden = false;
  solids.tree().search([&](const Box& box) { return !hidden && line.meets(box); },
                       [&](std::uint32_t id) { hidden = hides(solids[id].solid, line); });
  return hidden;
}

bool ends_at_hole(const Mesh& mesh, const Rules& rules, const Ray& ray, Vec2 point) {
  return ray.reached() || !crosses_floor(mesh, rules, mesh.point(ray.end), point);
}

}  // namespace throng::nav
