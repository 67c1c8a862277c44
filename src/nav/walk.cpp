#include "nav/walk.hpp"

#include "base/assert.hpp"
#include "nav/flood.hpp"

namespace throng::nav {

namespace {

// Each slide follows one wall. More than this many in one move is a dead end.
constexpr int max_slides = 4;

struct Exit {
  const Edge* edge = nullptr;
  float fraction = 1;
  bool open = false;
  float miss = huge;  ///< How far beyond the ends of the side the line crosses it.
};

/// The share of the line that lies before a side. Its end lies beyond that.
float fraction_at(const Edge& side, Vec2 from, Vec2 to) {
  const float start_depth = std::max(side.depth(from), 0.0F);
  return start_depth / (start_depth - side.depth(to));
}

bool is_open(const Mesh& mesh, const Rules& rules, const Edge& side, PolyIndex came_from) {
  return side.neighbour != came_from && mesh.admits(rules, side.neighbour);
}

/// Where the line leaves a polygon, if its end lies outside. Of the sides that the end lies beyond,
/// it is the one that the line misses least, which also tells sides in one straight line apart.
Exit least_missed(const Mesh& mesh, const Rules& rules, PolyIndex index, PolyIndex came_from,
                  Vec2 from, Vec2 to, float slack) {
  Exit exit;
  for (const Edge& side : mesh.sides(index)) {
    if (side.depth(to) >= -slack) continue;
    const float fraction = fraction_at(side, from, to);
    const Vec2 crossing = mix(from, to, fraction);
    const Vec2 along = -right_of(side.inward);
    const bool open = is_open(mesh, rules, side, came_from);
    // At a corner between a wall and a portal, the portal wins.
    const float miss =
        std::max({dot(side.a - crossing, along), dot(crossing - side.b, along), 0.0F}) +
        (open ? 0 : 2 * mesh.tolerance());
    if (miss < exit.miss) exit = {&side, fraction, open, miss};
  }
  return exit;
}

/// The side through which the endless line leaves a polygon, if it passes well clear of both its
/// ends. Most lines do.
const Edge* clear_exit(std::span<const Edge> sides, Vec2 from, Vec2 line, float tolerance) {
  if (sides.empty() || sides.size() > usual_sides) return nullptr;
  const float level = cross(line, from);
  const std::uint32_t on_left =
      edge_bits(sides, [&](const Edge& side) { return cross(line, side.a) < level; });
  const std::uint32_t next_on_left = on_left >> 1 | (on_left & 1) << (sides.size() - 1);
  if (on_left == next_on_left) return nullptr;
  const Edge& side = sides[static_cast<std::size_t>(std::countr_zero(on_left & ~next_on_left))];
  const float margin = 4 * tolerance * (std::fabs(line.x) + std::fabs(line.z));
  const float clear = std::min(cross(side.a - from, line), cross(line, side.b - from));
  return clear > margin ? &side : nullptr;
}

/// Of two sides in one line, rounding may put the end clearly beyond only the one that it is not
/// at. The walk would then jump there.
Exit find_exit(const Mesh& mesh, const Rules& rules, PolyIndex index, PolyIndex came_from,
               Vec2 from, Vec2 to) {
  if (const Edge* side = clear_exit(mesh.sides(index), from, to - from, mesh.tolerance())) {
    if (side->depth(to) >= -mesh.tolerance()) return {};
    return {side, fraction_at(*side, from, to), is_open(mesh, rules, *side, came_from)};
  }
  const Exit exit = least_missed(mesh, rules, index, came_from, from, to, mesh.tolerance());
  if (exit.edge == nullptr || exit.miss <= 4 * mesh.tolerance()) return exit;
  return least_missed(mesh, rules, index, came_from, from, to, 0);
}

}  // namespace

Ray raycast(const Mesh& mesh, const Rules& rules, Place from, Vec2 to, Trail* trail) {
  THRONG_ASSERT(from.poly != none);
  Ray ray{from, 0};
  PolyIndex came_from = none;
  float extra = 0;
  // A line enters no polygon twice, so only a damaged mesh can use up this count.
  for (std::uint32_t left = mesh.index_limit(); left > 0; --left) {
    const Exit exit = find_exit(mesh, rules, ray.end.poly, came_from, from.at, to);
    const float fraction = std::max(exit.fraction, ray.fraction);
    ray.cost += (fraction - ray.fraction) * rules.cost(mesh.poly(ray.end.poly));
    if (rules.width > 0 && mesh.is_too_narrow(rules, ray.end.poly, from.at, to)) extra = huge;
    ray.fraction = fraction;
    if (!exit.open) ray.wall = exit.edge;
    if (!exit.open || (trail != nullptr && trail->full())) break;
    came_from = ray.end.poly;
    ray.end.poly = exit.edge->neighbour;
    extra += rules.congestion_cost(came_from, ray.end.poly);
    if (trail != nullptr) trail->push_back(ray.end.poly);
  }
  ray.cost = ray.cost * distance(from.at, to) + extra;
  if (ray.wall != nullptr) ray.fraction = std::min(ray.fraction, 0.9999999F);
  ray.end.at = ray.reached() ? to : mesh.clamp(ray.end.poly, mix(from.at, to, ray.fraction));
  return ray;
}

Ray raycast_out_of_cover(const Mesh& mesh, const Rules& rules, Place from, Vec2 to) {
  const Rules inside = rules.ignoring(shut_by::obstacle);
  PolyIndex came_from = none;
  for (std::uint32_t left = mesh.index_limit();
       left > 0 && mesh.poly(from.poly).is_shut(shut_by::obstacle); --left) {
    const Exit exit = find_exit(mesh, inside, from.poly, came_from, from.at, to);
    if (!exit.open) break;
    came_from = std::exchange(from.poly, exit.edge->neighbour);
  }
  return raycast(mesh, rules, from, to);
}

Place slide(const Mesh& mesh, const Rules& rules, Place from, Vec2 to, Trail* trail) {
  const Vec2 wanted = to - from.at;
  for (int slides = 0; slides < max_slides; ++slides) {
    const Ray ray = raycast(mesh, rules, from, to, trail);
    from = ray.end;
    if (ray.wall == nullptr) break;
    const Vec2 along = right_of(ray.wall->inward);
    const Vec2 rest = along * dot(to - from.at, along);
    if (dot(rest, wanted) <= 0) break;
    to = from.at + rest;
  }
  // Far beyond the tip of a needle, a point still lies within the tolerance of both its sides.
  const Vec2 inside = mesh.clamp(from.poly, from.at);
  if (length_squared(inside - from.at) > square(4 * mesh.tolerance())) from.at = inside;
  return from;
}

bool joined_nearby(const Mesh& mesh, const Rules& rules, Place a, Place b) {
  if (a.poly == b.poly) return true;
  // The floor's edge stands back from a real corner, so the path around it can be that much wider.
  const float radius = 0.6F * distance(a.at, b.at) + mesh.def().agent_radius + mesh.tolerance();
  return flood(mesh, rules, a.poly, mix(a.at, b.at, 0.5F), radius, [](const Edge&, float) {})
      .contains(b.poly);
}

}  // namespace throng::nav
