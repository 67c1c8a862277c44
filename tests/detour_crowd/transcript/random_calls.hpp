// Random calls on a dtCrowd. It is built against stock DetourCrowd and against the drop-in.
#pragma once

#include <string>

#include "detour_crowd/contract/game.hpp"
#include "support/dice.hpp"

namespace throng::test {

/// Return values and states are whole numbers, so one tolerance serves for places too.
struct Observation {
  std::string name;
  float value = 0;
};

/// Its agents ignore each other, so each ends where it would alone.
class RandomCalls {
 public:
  static constexpr int capacity = 4;

  explicit RandomCalls(std::uint32_t seed) : dice_(seed) {
    game_.remove(1, 1);
    for (int round = 0; round < 25; ++round) {
      for (std::uint32_t calls = 1 + dice_.below(3); calls > 0; --calls) call();
      game_.run(20);
      for (int index = 0; index < capacity; ++index) look_at(index);
    }
  }

  std::vector<Observation> seen;

 private:
  void note(const char* name, float value) { seen.push_back({name, value}); }
  void note(const char* name, int value) { note(name, static_cast<float>(value)); }

  /// Clear of the hole in the middle.
  Point place() {
    const float along = dice_.between(2, 28);
    const float across = dice_.one_in(2) ? dice_.between(2, 8) : dice_.between(22, 28);
    return dice_.one_in(2) ? Point{along, 0, across} : Point{across, 0, along};
  }

  void call() {
    const int index = static_cast<int>(dice_.below(capacity + 1));
    dtCrowdAgent* agent = game_.getEditableAgent(index);
    const Point to = place();
    dtCrowdAgentParams params = usual;
    params.collisionQueryRange = 0;
    params.maxSpeed = dice_.between(3, 6);
    const std::uint32_t kind = dice_.below(10);
    if (kind < 2 || (agent != nullptr && !agent->active))
      return note("added", game_.add(to, params));
    if (kind < 5) return note("sent", game_.send(index, to) ? 1 : 0);
    if (kind == 5) return note("reset", game_.resetMoveTarget(index) ? 1 : 0);
    if (kind == 6)
      return dice_.one_in(2) ? game_.removeAgent(index)
                             : game_.updateAgentParameters(index, &params);
    if (agent == nullptr) return;
    if (kind == 7) {
      const bool walks = agent->state == DT_CROWDAGENT_STATE_WALKING;
      agent->state = walks ? DT_CROWDAGENT_STATE_INVALID : DT_CROWDAGENT_STATE_WALKING;
    } else if (agent->state == DT_CROWDAGENT_STATE_WALKING && kind == 8) {
      agent->corridor.reset(game_.under(to), to.data());
      dtVcopy(agent->npos, to.data());
    } else if (agent->state == DT_CROWDAGENT_STATE_WALKING) {
      agent->npos[0] += dice_.between(-8, 8);
    }
  }

  void look_at(int index) {
    const dtCrowdAgent& agent = *game_.getAgent(index);
    note("active", agent.active ? 1 : 0);
    if (!agent.active) return;
    note("state", agent.state);
    note("x", agent.npos[0]);
    note("z", agent.npos[2]);
    if (agent.state == DT_CROWDAGENT_STATE_WALKING) note("targetState", agent.targetState);
  }

  Dice dice_;
  Game game_{3, 3, capacity};
};

}  // namespace throng::test
