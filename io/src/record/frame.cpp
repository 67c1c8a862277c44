#include "throng/io/frame.hpp"

namespace throng::io {

Frame frame_of(const Player& player) {
  Frame frame{.tick = player.tick(),
              .milliseconds = player.tick_milliseconds(),
              .obstacles = player.obstacles(),
              .closed_polygons = player.closed_polygons()};
  for (const AgentId id : player.agents()) {
    const Result<AgentInfo> agent = player.crowd().agent(id);
    frame.positions.push_back(agent ? std::optional(agent->position) : std::nullopt);
    frame.velocities.push_back(agent ? agent->velocity : Vec3{});
    frame.states.push_back(agent ? agent->state : AgentState::idle);
  }
  return frame;
}

}  // namespace throng::io
