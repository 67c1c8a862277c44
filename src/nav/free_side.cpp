#include "nav/free_side.hpp"

#include "nav/locate.hpp"
#include "nav/search.hpp"
#include "nav/walk.hpp"

namespace throng::nav {

namespace {

// In agent heights. One whom an obstacle only brushes by this much stays on its own side.
constexpr float brush = 0.1F;
// In square agent heights: closed floor smaller than this is a nook.
constexpr float smallest_room = 4;
constexpr std::uint32_t polygons_in_a_nook = 32;
constexpr int most_tries = 12;

float area_of(const Mesh& mesh, PolyIndex index) {
  float twice = 0;
  const Vec2 first = mesh.sides(index).empty() ? Vec2{} : mesh.sides(index).front().a;
  for (const Edge& side : mesh.sides(index)) twice += cross(side.a - first, side.b - first);
  return twice / 2;
}

/// Whether a wall faces the walker so closely, as it steps out, that it does not fit in.
bool is_tight(const Mesh& mesh, const Rules& rules, Place under, Place edge) {
  const Vec2 onward = unit_or(edge.at - under.at, {}) * rules.width;
  return !raycast(mesh, rules, edge, edge.at + onward).reached();
}

}  // namespace

Place free_side(const Mesh& mesh, const Rules& rules, Place under, const Allocator& memory) {
  if (mesh.admits(rules, under.poly)) return under;
  Array<PolyIndex> ruled_out(memory);
  const auto next_nearest = [&] {
    return nearest_in_part(
        mesh, rules, mesh.point(under), mesh.part(under.poly),
        [&](PolyIndex poly) { return std::ranges::find(ruled_out, poly) != ruled_out.end(); });
  };
  Place best = next_nearest();
  const float height = mesh.def().agent_height;
  if (!best || !mesh.poly(under.poly).is_shut(shut_by::obstacle) ||
      distance(best.at, under.at) <= brush * height) {
    return best;
  }
  Search nook(memory);
  float most_area = 0;
  Place place = best;
  for (int tries = 0; place && tries < most_tries; ++tries, place = next_nearest()) {
    ruled_out.push_back(place.poly);
    const Ray way = raycast(mesh, rules.ignoring(shut_by::obstacle), under, place.at);
    if (distance(way.end.at, place.at) > 4 * mesh.tolerance() ||
        std::fabs(mesh.height(way.end) - mesh.height(place)) > height / 2 ||
        is_tight(mesh, rules, under, place)) {
      continue;
    }
    nook.start(place, Search::Direction::from_root);
    nook.aim(mesh, rules, {});
    std::uint32_t budget = polygons_in_a_nook;
    if (nook.finish(mesh, rules, budget) != Search::Outcome::exhausted) return place;
    float area = 0;
    nook.each_reached([&](PolyIndex poly, float) {
      area += area_of(mesh, poly);
      ruled_out.push_back(poly);
    });
    if (area >= smallest_room * square(height)) return place;
    if (area > std::exchange(most_area, std::max(most_area, area))) best = place;
  }
  return best;
}

}  // namespace throng::nav
