// The state machine: the one place that changes an agent's `AgentState`.
#pragma once

#include "throng/agent.hpp"

namespace throng::sim {

/// What has happened to an agent.
enum class Transition {
  // Orders. These leave an agent that is on a link or off the mesh as it is.
  has_no_order,
  needs_path,
  set_off,
  fell_behind,  ///< Its target has got away from where it arrived.
  arrived,
  came_nearest,
  must_wait,  ///< It stands short of its target or its waypoint, with its order.
  gave_up,
  leash_ran_out,
  waits_for_danger,
  danger_passed,

  // The floor.
  entered_link,
  left_mesh,
  landed,  ///< It is back on the floor, from a link or from off the mesh.
};

/// Halts are not states here, since the state must outlast them. `shown_state` adds them.
class StateMachine {
 public:
  AgentState get() const { return state_; }
  void apply(Transition transition);
  /// Takes on how a saved agent's last order ended. Any other state is left to be worked out.
  void restore_outcome(AgentState saved);

 private:
  AgentState state_ = AgentState::idle;
};

/// Whether a `StateMachine` can hold this state.
inline bool is_lasting(AgentState state) {
  return state <= AgentState::off_mesh || state == AgentState::leash_spent;
}

/// The state that the host reads, given `HotAgent::flags`.
AgentState shown_state(AgentState state, std::uint32_t flags);

}  // namespace throng::sim
