#include "throng/io/frame.hpp"

namespace throng::io {

Frame frame_of(const Player& player) {
  Frame frame{.tick = player.tick(),
              .milliseconds = player.tick_milliseconds(),
              .obstacles = player.obstacles(),
              .closed_polygons = player.closed_polygons()};
  frame.positions.reserve(player.agents().size());
  for (const AgentId id : player.agents()) {
    const Result<AgentInfo> agent = player.crowd().agent(id);
    frame.positions.push_back(agent ? std::optional(agent->position) : std::nullopt);
  }
  return frame;
}

}  // namespace throng::io
