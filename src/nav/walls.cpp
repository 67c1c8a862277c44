#include "nav/walls.hpp"

#include "nav/flood.hpp"

namespace throng::nav {

namespace {

/// Returns how far the nearest is, and whether the flood has covered all of the range.
std::pair<float, bool> flood_for_walls(const Mesh& mesh, const Rules& rules, Place centre,
                                       float range, Walls& walls) {
  std::array<float, Walls::capacity> distances{};
  walls.count = 0;
  const Flooded polys =
      flood(mesh, rules, centre.poly, centre.at, range, [&](const Edge& side, float squared) {
        if (walls.count == Walls::capacity && squared >= distances.back()) return;
        walls.count = std::min(walls.count + 1, Walls::capacity);
        std::uint32_t at = walls.count - 1;
        for (; at > 0 && distances[at - 1] > squared; --at) {
          distances[at] = distances[at - 1];
          walls.segments[at] = walls.segments[at - 1];
        }
        distances[at] = squared;
        walls.segments[at] = {side.a, side.b};
      });
  return {walls.count == 0 ? range : std::sqrt(distances.front()), !polys.full()};
}

}  // namespace

float find_walls(const Mesh& mesh, const Rules& rules, Place centre, float range, Walls& walls) {
  return flood_for_walls(mesh, rules, centre, range, walls).first;
}

bool find_all_walls(const Mesh& mesh, const Rules& rules, Place centre, float range, Walls& walls) {
  const auto [nearest, is_covered] = flood_for_walls(mesh, rules, centre, range, walls);
  return is_covered && walls.count < Walls::capacity && nearest > 4 * mesh.tolerance();
}

}  // namespace throng::nav
