#include "nav/clearing.hpp"

#include "nav/flood.hpp"

namespace throng::nav {

void Clearing::survey(const Mesh& mesh, const Rules& rules, Place centre, float range) {
  x_ = z_ = along_x_ = along_z_ = depth_ = {};
  count_ = 0;
  range_ = range;
  is_whole_ = true;
  const Flooded polys =
      flood(mesh, rules, centre.poly, centre.at, range, [&](const Edge& side, float squared) {
        is_whole_ = is_whole_ && count_ < x_.size() && squared > square(4 * mesh.tolerance());
        if (!is_whole_ || side.depth(centre.at) <= 0) return;
        const Vec2 start = side.a - centre.at;
        const Vec2 along = side.b - side.a;
        x_[count_] = start.x;
        z_[count_] = start.z;
        along_x_[count_] = along.x;
        along_z_[count_] = along.z;
        depth_[count_++] = cross(start, along);
      });
  is_whole_ = is_whole_ && !polys.full();
  Box box;
  for (const PolyIndex poly : polys) box.include(mesh.detail(poly).box);
  is_one_storey_ = box.high.y - box.low.y < mesh.def().agent_height / 2;
}

std::optional<bool> Clearing::reaches(Vec2 offset) const {
  if (!is_whole_) return std::nullopt;
  // With a fixed count and no branches, compilers make vectors of this.
  std::uint32_t crossed = 0;
  for (std::size_t k = 0; k < x_.size(); ++k) {
    const float along = cross({x_[k], z_[k]}, offset);
    const float closing = cross(offset, {along_x_[k], along_z_[k]});
    const bool is_between = (along >= 0) & (along <= closing);
    crossed |= static_cast<std::uint32_t>(is_between & (closing > depth_[k]));
  }
  const bool crosses = crossed != 0;
  // The wall may stand on a floor above or below.
  if (crosses && !is_one_storey_) return std::nullopt;
  return !crosses;
}

}  // namespace throng::nav
