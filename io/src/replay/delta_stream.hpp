// Delta coding: frames of whole numbers, each written as its difference from the one before. Every
// part of a recording is coded this way. The viewer's delta_stream.js reads it.
#pragma once

#include <cstdint>
#include <vector>

#include "replay/bits.hpp"

namespace throng::io::replay {

/// A list of any length. It costs least when each value keeps its place from frame to frame.
using Channel = std::vector<std::int32_t>;
/// One frame.
using Channels = std::vector<Channel>;

class DeltaStream {
 public:
  /// All frames of a stream have the same number of channels.
  void add(const Channels& frame);

  const Channels& last() const { return last_; }
  BitWriter& bits() { return bits_; }
  const BitWriter& bits() const { return bits_; }

 private:
  BitWriter bits_;
  Channels last_;
  Channels before_;
};

}  // namespace throng::io::replay
