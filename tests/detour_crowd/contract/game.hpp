// What a game does with a dtCrowd, in few words. It uses nothing that Detour's own lacks.
#pragma once

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <vector>

#include "detour/support/worlds.hpp"

namespace throng::test {

using Point = std::array<float, 3>;
using Refs = std::vector<dtPolyRef>;

inline constexpr float frame = 1.0F / 30;

/// Those of Recast's demo.
inline constexpr dtCrowdAgentParams usual{
    .radius = 0.6F,
    .height = 2,
    .maxAcceleration = 8,
    .maxSpeed = 3.5F,
    .collisionQueryRange = 7.2F,
    .pathOptimizationRange = 18,
    .separationWeight = 2,
    .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                   DT_CROWD_OPTIMIZE_TOPO};

inline Point point(const float* at) { return {at[0], at[1], at[2]}; }
inline float away(const float* at, Point from) { return dtVdist(at, from.data()); }

inline Refs refs(const dtPathCorridor& corridor) {
  return {corridor.getPath(), corridor.getPath() + corridor.getPathCount()};
}

/// A crowd on a mesh of the caller's.
class Session : public dtCrowd {
 public:
  int add(Point at, const dtCrowdAgentParams& params = usual) {
    return addAgent(at.data(), &params);
  }
  dtPolyRef under(Point at) const {
    dtPolyRef found = 0;
    getNavMeshQuery()->findNearestPoly(at.data(), getQueryHalfExtents(), getFilter(15), &found,
                                       nullptr);
    return found;
  }
  bool send(int index, Point to) { return requestMoveTarget(index, under(to), to.data()); }
  /// Adds an agent and sends it off. Tests keep the pointer across updates, as games do.
  dtCrowdAgent* walker(Point from, Point to, const dtCrowdAgentParams& params = usual) {
    const int index = add(from, params);
    EXPECT_TRUE(send(index, to));
    return getEditableAgent(index);
  }
  template <class Watch>
  void run(float seconds, Watch watch) {
    for (long left = std::lround(seconds / frame); left > 0; --left) {
      update(frame, nullptr);
      watch();
    }
  }
  void run(float seconds) {
    run(seconds, [] {});
  }
};

/// A crowd with a mesh of its own: square tiles 10 wide, each cut in two at its middle x.
class Game : public TiledWorld, public Session {
 public:
  explicit Game(int columns = 3, int rows = 3, int max_agents = 16) : TiledWorld(columns, rows) {
    EXPECT_TRUE(init(max_agents, usual.radius, &mesh));
  }

  using Session::add;
  dtTileRef add_tile(const TilePlan& plan) { return TiledWorld::add(plan); }
};

}  // namespace throng::test
