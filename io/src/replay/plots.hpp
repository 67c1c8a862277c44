// The figures that the page plots. They count every agent, kept or not, as the metrics do.
#pragma once

#include <algorithm>
#include <span>

#include "record/arrivals.hpp"
#include "replay/track.hpp"

namespace throng::io::replay {

class Plots {
 public:
  explicit Plots(const TrackDef& def) : track_(def) {}

  bool due(std::uint32_t tick) const { return track_.due(tick); }
  /// A point shows the slowest step since the point before, so that thinning hides no spike.
  void note_step(double milliseconds) { slowest_ = std::max(slowest_, milliseconds); }
  void record(const Scene& scene, const Frame& frame, std::span<const float> overlaps);

  const Track& track() const { return track_; }

 private:
  Track track_;
  Arrivals arrivals_;
  double slowest_ = 0;
};

}  // namespace throng::io::replay
