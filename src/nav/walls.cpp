#include "nav/walls.hpp"

#include "nav/flood.hpp"

namespace throng::nav {

float find_walls(const Mesh& mesh, const Rules& rules, Place centre, float range, Walls& walls) {
  std::array<float, Walls::capacity> distances{};
  walls.count = 0;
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
  return walls.count == 0 ? range : std::sqrt(distances.front());
}

}  // namespace throng::nav
