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

/// Adds agents at repeatable random points within `spread` of a centre.
std::vector<AgentId> add_group(Crowd& crowd, int count, Vec3 centre, float spread,
                               const AgentDef& def = {.radius = 0.4F});

/// Mixed crowds. levels/ holds the examples' levels, baked once for a radius of 0.4, so that a
/// change to the baker moves nobody here.
std::vector<Scene> make_scenes();

/// One scene for each kind of order.
std::vector<Scene> make_order_scenes();

}  // namespace throng::test
