#include "crowd/store/state.hpp"

#include "crowd/store/flags.hpp"

namespace throng::sim {

namespace {

AgentState next_state(AgentState state, Transition transition) {
  using enum AgentState;
  const bool on_floor = state != on_link && state != off_mesh;
  const auto to_if = [state](bool allowed, AgentState next) { return allowed ? next : state; };
  switch (transition) {
    case Transition::has_no_order:
      return to_if(on_floor, idle);
    case Transition::needs_path:
      return to_if(on_floor, planning);
    case Transition::set_off:
      return to_if(on_floor, moving);
    case Transition::fell_behind:
      return to_if(state == arrived, moving);
    case Transition::arrived:
      return to_if(on_floor, arrived);
    case Transition::came_nearest:
      return to_if(on_floor, nearest);
    case Transition::must_wait:
      return to_if(on_floor, waiting);
    case Transition::gave_up:
      return to_if(on_floor, blocked);
    case Transition::leash_ran_out:
      return to_if(on_floor, leash_spent);
    case Transition::waits_for_danger:
      return to_if(state == moving, waiting);
    case Transition::danger_passed:
      return to_if(state == waiting, moving);
    case Transition::entered_link:
      return on_link;
    case Transition::left_mesh:
      return off_mesh;
    case Transition::landed:
      return to_if(!on_floor, idle);
  }
  return state;
}

}  // namespace

void StateMachine::apply(Transition transition) { state_ = next_state(state_, transition); }

void StateMachine::restore_outcome(AgentState saved) {
  if (saved == AgentState::arrived) apply(Transition::arrived);
  if (saved == AgentState::nearest) apply(Transition::came_nearest);
  if (saved == AgentState::blocked) apply(Transition::gave_up);
  if (saved == AgentState::leash_spent) apply(Transition::leash_ran_out);
}

AgentState shown_state(AgentState state, std::uint32_t flags) {
  if (state == AgentState::off_mesh) return state;
  if ((flags & flag::knocked) != 0) return AgentState::knocked_back;
  if ((flags & flag::paused) != 0) return AgentState::paused;
  if (state == AgentState::arrived && (flags & flag::pursues) != 0) return state;
  return (flags & flag::waits) != 0 ? AgentState::waiting : state;
}

}  // namespace throng::sim
