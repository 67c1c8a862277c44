// What layers remember.
#pragma once

#include "influence/canvas.hpp"

namespace throng::influence {

/// Fades what the layer remembers by `elapsed` seconds, and keeps each present value that is
/// stronger. Returns whether it remembered anything before or after.
bool remember(Layer& layer, float elapsed, const Ground& ground, const Canvas& canvas,
              const Tasks& tasks);

/// Points the layer's pages at its recollections, and cuts the ground under them.
void link_recollections(Layer& layer, Ground& ground);

}  // namespace throng::influence
