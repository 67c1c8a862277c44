// A set of filters or of avoidance presets, by index.
#pragma once

#include <array>

#include "base/memory.hpp"
#include "throng/crowd.hpp"

namespace throng::sim {

class PresetSet {
 public:
  bool has(std::uint32_t index) const { return (words_[index / 32] >> index % 32 & 1) != 0; }
  void set(std::uint32_t index, bool on) {
    words_[index / 32] ^= has(index) != on ? 1U << index % 32 : 0;
  }
  /// `none` if it is empty.
  std::uint32_t first() const {
    for (std::uint32_t index = 0; index < Crowd::max_presets; ++index) {
      if (has(index)) return index;
    }
    return none;
  }

 private:
  std::array<std::uint32_t, Crowd::max_presets / 32> words_{};
};

}  // namespace throng::sim
