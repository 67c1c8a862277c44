// The figures that the page plots. They count every agent, kept or not.
#pragma once

#include <vector>

#include "replay/track.hpp"
#include "throng/io/replay.hpp"

namespace throng::io::replay {

struct Census {
  std::uint32_t present = 0;
  std::uint32_t travellers = 0;
  std::uint32_t arrived = 0;
  std::uint32_t overlapping = 0;
  float deepest = 0;           ///< Of two radii.
  std::vector<bool> overlaps;  ///< For each of the scene's agents.
};

Census take_census(const Scene& scene, const ReplayTick& tick);

class Plots {
 public:
  explicit Plots(const TrackDef& def) : track_(def) {}

  bool due(std::uint32_t tick) const { return track_.due(tick); }
  /// A point shows the slowest step since the point before, so that thinning hides no spike.
  void note_step(double milliseconds) { slowest_ = std::max(slowest_, milliseconds); }
  void record(std::uint32_t tick, const Census& census);

  const Track& track() const { return track_; }

 private:
  Track track_;
  double slowest_ = 0;
};

}  // namespace throng::io::replay
