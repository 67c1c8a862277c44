// Exponential decay: a layer with a half-life keeps its past values, and lets them fade.
#pragma once

#include "base/record.hpp"
#include "influence/canvas.hpp"

namespace throng::influence {

/// Fades the layer's decaying values by `elapsed` seconds, and replaces each by the present value
/// if that is stronger. Returns whether it had any before or after.
bool apply_decay(Layer& layer, float elapsed, const Ground& ground, const Canvas& canvas,
                 const Tasks& tasks);

/// Points the layer's pages at its decay pages, and rasterises the ground under them.
void link_decay_pages(Layer& layer, Ground& ground);

/// One cell's decaying value, in world coordinates and the host's units. It is a stored record.
struct DecayValue {
  static constexpr RecordSize in_format_1{16};
  template <class Visit>
  void fields(Visit& visit) {
    visit(position, value);
  }

  Vec3 position;
  float value = 0;
};

void list_decay_values(const Layer& layer, const Ground& ground, Array<DecayValue>& decay_values);
/// For a layer that has no decaying values yet. Values that lie on no floor are dropped.
void set_decay_values(Layer& layer, Ground& ground, std::span<const DecayValue> decay_values);

}  // namespace throng::influence
