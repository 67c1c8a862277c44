// Cells that the host has painted. They are kept as points, so that they outlast any change of the
// floor, and are added to the sums of what stands still.
#pragma once

#include "influence/layer.hpp"

namespace throng::influence {

/// False for pages that no painting gives, as a damaged snapshot may hold.
bool is_sound(std::span<const PaintPage> pages);

}  // namespace throng::influence
