// Cells that the host has painted. They are kept as points, so that they outlast any change of the
// floor, and are added to the sums of what stands still.
#pragma once

#include "influence/layer.hpp"

namespace throng::influence {

/// False for a page that no painting gives, as a damaged snapshot may hold.
bool is_sound(const PaintPage& page);

}  // namespace throng::influence
