#include "engine.hpp"

namespace throng::bench {

Result<Outcome> play_throng(const Workload& workload) {
  Result<io::Player> player = io::Player::create(workload.scene);
  if (!player) return player.error();
  Outcome outcome;
  while (!player->finished()) {
    if (Status status = player->step(); !status) return status.error();
    outcome.tick_ms.push_back(player->tick_milliseconds());
  }
  for (const AgentId agent : player->agents()) {
    outcome.positions.push_back(player->crowd().agent(agent)->position);
  }
  return outcome;
}

}  // namespace throng::bench
