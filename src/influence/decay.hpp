// What layers remember.
#pragma once

#include "influence/canvas.hpp"

namespace throng::influence {

/// Fades what the layer remembers by `elapsed` seconds, and keeps each present value that is
/// stronger. Returns whether it remembered anything before or after.
bool remember(Layer& layer, float elapsed, const Ground& ground, const Canvas& canvas,
              const Tasks& tasks);

/// Points the layer's pages at its decay_pages, and cuts the ground under them.
void link_decay_pages(Layer& layer, Ground& ground);

/// What a layer remembers of one cell, in the world's terms.
struct Memory {
  Vec3 position;
  float value = 0;
};

void list_memories(const Layer& layer, const Ground& ground, Array<Memory>& memories);
/// For a layer that remembers nothing yet. Those that lie on no floor are forgotten.
void take_memories(Layer& layer, Ground& ground, std::span<const Memory> memories);

}  // namespace throng::influence
