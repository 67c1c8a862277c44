// Small maps for tests.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "throng/influence.hpp"

namespace throng::test {

inline const Stamp rings = Stamp::square({10, 7, 4, 1});
/// How closely a layer with a cap of 10 keeps a value.
inline constexpr float grain = 0.005F;

/// The middle of a cell of size 1.
inline Vec3 cell(int x, int z, float y = 0) {
  return {static_cast<float>(x) + 0.5F, y, static_cast<float>(z) + 0.5F};
}

/// A grid with a wall at each '#'. Row 0 is at z = 0.
inline InfluenceMap grid_of(const std::vector<std::string>& rows, const InfluenceMapDef& def = {}) {
  std::vector<std::uint8_t> blocked;
  for (const std::string& row : rows) {
    for (const char letter : row) blocked.push_back(letter == '#' ? 1 : 0);
  }
  return InfluenceMap(GridDef{static_cast<std::uint32_t>(rows.front().size()),
                              static_cast<std::uint32_t>(rows.size()),
                              {},
                              blocked},
                      def);
}

/// A map with one layer, whose sources show at once.
struct OneLayer {
  explicit OneLayer(InfluenceMap given = InfluenceMap(GridDef{64, 64}), const LayerDef& def = {})
      : map(std::move(given)), layer(map.add_layer(def).value()) {}

  SourceId put(Vec3 position, const Stamp& stamp = rings, const SourceOptions& options = {}) {
    const SourceId source = map.add_source(layer, position, stamp, options).value();
    map.refresh();
    return source;
  }
  float at(Vec3 point, float ahead = 0) const { return map.value(layer, point, {ahead}).value(); }
  void run(float seconds) {
    constexpr float dt = 1.0F / 32;
    for (int step = 0; step < static_cast<int>(seconds / dt); ++step) ASSERT_TRUE(map.step(dt));
  }

  InfluenceMap map;
  LayerId layer;
};

/// Whether a call was refused with this code and a message that holds these words.
template <class Outcome>
testing::AssertionResult refused(const Outcome& outcome, ErrorCode code, const std::string& words) {
  if (outcome.ok()) return testing::AssertionFailure() << "the call was accepted";
  const Error& error = outcome.error();
  if (error.code == code && error.message.find(words) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the error was: " << error.message;
}

}  // namespace throng::test
