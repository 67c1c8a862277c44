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
  /// It faces the centre, and is relative to that.
  struct Wall {
    Vec2 a;
    Vec2 b;
  };

  SmallList<Wall, 24> walls_;
  float range_ = 0;
  bool is_whole_ = false;  ///< It has every wall, and none touches the centre.
  bool is_one_storey_ = false;
};

}  // namespace throng::nav
