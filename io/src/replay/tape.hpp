// Frames of whole numbers, each written as its difference from the one before. Every part of a
// recording is coded this way. tools/viewer/src/tape.js reads it.
#pragma once

#include <cstdint>
#include <vector>

#include "replay/bits.hpp"

namespace throng::io::replay {

/// A list of any length. It costs least when each value keeps its place from frame to frame.
using Lane = std::vector<std::int32_t>;
/// One frame.
using Lanes = std::vector<Lane>;

class Tape {
 public:
  /// All frames of a tape have the same number of lanes.
  void add(const Lanes& frame);

  const Lanes& last() const { return last_; }
  BitWriter& bits() { return bits_; }
  const BitWriter& bits() const { return bits_; }

 private:
  BitWriter bits_;
  Lanes last_;
  Lanes before_;
};

}  // namespace throng::io::replay
