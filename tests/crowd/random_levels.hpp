// Seeded levels of slabs, for tests that try many.
#pragma once

#include "support/dice.hpp"
#include "support/floors.hpp"

namespace throng::test {

/// Rooms, lanes and holes on a grid that is 30 wide.
inline std::vector<Slab> random_slabs(Dice& dice) {
  constexpr int level_width = 5;  // In slabs.
  constexpr float slab_width = 6;
  std::vector<Slab> all;
  for (int row = 0; row < level_width; ++row) {
    for (int column = 0; column < level_width; ++column) {
      const float x = static_cast<float>(column) * slab_width;
      const float z = static_cast<float>(row) * slab_width;
      const std::uint32_t kind = dice.below(8);
      if (kind == 0 && !all.empty()) continue;
      const float inset_x = kind == 1 ? dice.between(2, 2.9F) : 0;
      const float inset_z = kind == 2 ? dice.between(2, 2.9F) : 0;
      all.push_back({x + inset_x, z + inset_z, x + slab_width - inset_x, z + slab_width - inset_z,
                     dice.one_in(4) ? 0.3F : 0});
    }
  }
  return all;
}

}  // namespace throng::test
