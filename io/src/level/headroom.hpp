// Measures the clear height over a tile's floor, and has Recast end polygons where it changes much.
#pragma once

#include <Recast.h>

#include <array>
#include <vector>

namespace throng::io {

class TileHeadroom {
 public:
  /// Gives cells under ceilings of different heights different labels. Call it before regions are
  /// built.
  void split_labels(const rcConfig& config, rcCompactHeightfield& open);
  unsigned char label_before(unsigned char label) const { return labels_before_[label]; }
  /// Each polygon's `PolygonDef::headroom`: the least in its region, but not below `least`.
  std::vector<float> of_polygons(const rcCompactHeightfield& open, const rcPolyMesh& mesh,
                                 float least) const;

 private:
  std::vector<unsigned char> clearances_;  ///< By span, in cells.
  std::array<unsigned char, 256> labels_before_{};
};

}  // namespace throng::io
