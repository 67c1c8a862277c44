// The scenes that every build must play to the same bits.
#pragma once

#include <string>
#include <vector>

#include "throng/crowd.hpp"

namespace throng::test {

struct Scene {
  std::string name;
  NavMesh mesh;
  int ticks = 0;
  /// Gives the calls that come before a tick. It keeps no state, so it serves a restored crowd too.
  void (*direct)(Crowd& crowd, int tick) = nullptr;
  std::vector<EventType> events;  ///< Each must happen, or the scene has lost its point.
};

/// Aborts with the error, as `Result::value` does.
inline void must(const Status& status) {
  if (!status) Result<bool>(status.error()).value();
}

/// `folder` holds the baked levels of the examples: market.bin, ruins.bin, field.bin and hall.bin.
std::vector<Scene> make_scenes(const std::string& folder);

}  // namespace throng::test
