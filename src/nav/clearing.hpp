// The floor around a place, for many straight walks from there.
#pragma once

#include <optional>

#include "nav/mesh.hpp"

namespace throng::nav {

class Clearing {
 public:
  /// Finds the walls within a range. One flood costs about as much as three raycasts.
  void survey(const Mesh& mesh, const Rules& rules, Place centre, float range);
  float range() const { return range_; }

  /// Whether a raycast from the centre would get this far, which is within the range. Empty if the
  /// walls alone cannot tell.
  std::optional<bool> reaches(Vec2 offset) const;

 private:
  using Column = std::array<float, 24>;

  /// The walls that face the centre, relative to that. The rest of each column is zero.
  Column x_;
  Column z_;
  Column along_x_;
  Column along_z_;
  Column depth_;  ///< The centre's distance from the wall's line, times its length.
  std::size_t count_ = 0;
  float range_ = 0;
  bool is_whole_ = false;  ///< It has every wall, and none touches the centre.
  bool is_one_storey_ = false;
};

}  // namespace throng::nav
