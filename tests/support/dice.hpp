// Seeded random values for tests.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <vector>

#include "throng/navmesh.hpp"

namespace throng::test {

/// Draws from the engine alone, as the standard's distributions differ between libraries.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  float between(float low, float high) {
    return std::lerp(low, high, static_cast<float>(below(1001)) / 1000);
  }
  /// Now and then a value that is bad, or only just allowed.
  float number(float low, float high) {
    constexpr std::array odd{NAN, INFINITY, -1.0F, 0.0F, 1e-30F, 1e9F, -1e9F, 1e20F};
    return one_in(50) ? odd[below(odd.size())] : between(low, high);
  }
  float maybe(float low, float high) { return one_in(3) ? number(low, high) : 0; }
  Vec3 point() { return {number(-2, 32), maybe(-1, 2), number(-2, 32)}; }
  Vec3 vector() { return {number(-5, 5), 0, number(-5, 5)}; }
  /// Mostly a recent one, which may be stale.
  template <class Id>
  Id pick(const std::vector<Id>& ids) {
    if (ids.empty() || one_in(40)) return {below(50), below(3)};
    return ids[ids.size() - 1 - below(std::min<std::size_t>(ids.size(), 30))];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace throng::test
