#include "nav/clearing.hpp"

#include "nav/flood.hpp"

namespace throng::nav {

void Clearing::survey(const Mesh& mesh, const Rules& rules, Place centre, float range) {
  walls_.shrink_to(0);
  range_ = range;
  is_whole_ = true;
  const Flooded polys =
      flood(mesh, rules, centre.poly, centre.at, range, [&](const Edge& side, float squared) {
        is_whole_ = is_whole_ && !walls_.full() && squared > square(4 * mesh.tolerance());
        if (is_whole_ && side.depth(centre.at) > 0)
          walls_.push_back({side.a - centre.at, side.b - centre.at});
      });
  is_whole_ = is_whole_ && !polys.full();
  Box box;
  for (const PolyIndex poly : polys) box.include(mesh.detail(poly).box);
  is_one_storey_ = box.high.y - box.low.y < mesh.def().agent_height / 2;
}

std::optional<bool> Clearing::reaches(Vec2 offset) const {
  if (!is_whole_) return std::nullopt;
  bool crosses = false;
  for (const auto& [a, b] : walls_) {
    const bool is_between = std::min(cross(a, offset), cross(offset, b)) >= 0;
    const bool is_beyond = cross(b - a, offset - a) < 0;
    crosses |= is_between & is_beyond;
  }
  // The wall may stand on a floor above or below.
  if (crosses && !is_one_storey_) return std::nullopt;
  return !crosses;
}

}  // namespace throng::nav
