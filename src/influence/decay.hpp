// Exponential decay: a layer with a half-life keeps its past values, and lets them fade.
//
// Fading is worked out when a page is read, from the time at which it was written. So an update
// costs what its sources have changed, however much the layer remembers.
#pragma once

#include "base/record.hpp"
#include "influence/canvas.hpp"

namespace throng::influence {

/// Reads the values of a decay page, as they were at the layer's last update.
class Remembered {
 public:
  Remembered(const Layer& layer, const DecayPage& page);

  /// In whole units.
  float operator[](std::size_t slot) const {
    const float present = std::min(std::max(static_cast<float>(page_.present[slot]), -cap_), cap_);
    const float faded = page_.past[slot] * factor_;
    const float stronger = std::fabs(faded) > std::fabs(present) ? faded : present;
    return std::fabs(stronger) >= faintest ? stronger : 0;
  }

 private:
  /// In whole units, of which a cap has at least 2,048. Anything fainter is dropped.
  static constexpr float faintest = 4;

  const DecayPage& page_;
  float cap_;
  float factor_;
};

/// Takes in the sums of the layer's changed pages, moves its time on to `now`, and drops some of
/// the pages that have faded away.
void update_decay(Layer& layer, double now, const Ground& ground, const Canvas& canvas);

/// Points the layer's planes at its decay pages, and has the next update look at those. The first
/// is for a column that has new pages. The second is for all, and rasterises the ground under them.
void link_decay_pages(Layer& layer, const Ground& ground, Coord column);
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
