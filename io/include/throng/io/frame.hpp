// One tick of a scene, in a form that any engine can give.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "throng/io/player.hpp"

namespace throng::io {

struct Frame {
  std::uint32_t tick = 0;
  /// What the engine spent on the tick. It is 0 in a run's first frame, to which no step has led.
  double milliseconds = 0;
  /// One for each of the scene's agents. An agent that has been removed has none.
  std::vector<std::optional<Vec3>> positions;
  /// Only the replay page shows these two. An agent that has none stands, and is idle.
  std::vector<Vec3> velocities;
  std::vector<AgentState> states;
  std::vector<Volume> obstacles;
  std::vector<PolygonRef> closed_polygons;  ///< Of the scene's mesh.
};

Frame frame_of(const Player& player);

}  // namespace throng::io
