#include "crowd/store/store.hpp"

#include "base/check.hpp"

namespace throng::sim {

Status check_settings(const Settings& settings) {
  return Check()
      .not_negative("placement_reach", settings.placement_reach)
      .within("longest_step", settings.longest_step, 0.001F, 1)
      .status();
}

Status check_cause(const Cause& cause) {
  return Check()
      .within("a reason", static_cast<double>(cause.reason), 0,
              static_cast<double>(Reason::formation))
      .not_negative("a cause's seconds", cause.seconds)
      .status();
}

Status check_event(const Event& event) {
  Check check;
  check.within("an event's type", static_cast<double>(event.type), 0,
               static_cast<double>(EventType::lost_track));
  return check.failed() ? check.status() : check_cause(event.cause);
}

Store::Store(const NavMesh& handle, const CrowdDef& def)
    : StoreData(def.allocator),
      memory(def.allocator),
      tasks(def.tasks),
      navmesh(handle),
      shared(nav::SharedMesh::of(handle)),
      cut_mesh(shared, memory) {
  settings = {mesh.reach_or_default(def.placement_reach), def.path_budget, def.longest_step};
}

Error Store::stale(AgentId id) {
  return fail(ErrorCode::stale_handle, "the crowd has no agent %u of generation %u", id.index,
              id.generation);
}

std::uint32_t Store::take_handle() {
  std::uint32_t handle = count_of(cold);
  if (free_handles.empty()) {
    grow_to(cold, cold.size() + 1);
  } else {
    handle = free_handles.back();
    free_handles.pop_back();
  }
  ++cold[handle].generation;
  return handle;
}

HotAgent& Store::add(std::uint32_t handle) {
  THRONG_ASSERT(!is_used(handle));
  cold[handle].index = count_of(hot);
  grow_to(hot, hot.size() + 1);
  hot.back().handle = handle;
  ++agent_count;
  ++revisions_.sizes;
  return hot.back();
}

void Store::remove(HotAgent& agent) {
  set_drive(agent, Drive::absent);
  clear_cause(agent);
  const std::uint32_t handle = std::exchange(agent.handle, none);
  const std::uint32_t generation = cold[handle].generation;
  cold[handle] = {.generation = generation};
  --agent_count;
  // A handle that has used up its generations is never used again.
  if (generation != none) free_handles.push_back(handle);
}

void Store::collect_free_handles() {
  for (std::uint32_t handle = count_of(cold); handle-- > 0;) {
    if (!is_used(handle) && cold[handle].generation != none) free_handles.push_back(handle);
  }
}

void Store::set_order(HotAgent& agent, OrderId order, AgentId target, float speed_limit) {
  ColdAgent& own = cold_of(agent);
  if (std::exchange(own.order, order) != order) own.order_time = clock.time;
  own.target = target;
  own.speed_limit = speed_limit;
  agent.set(flag::pursues, static_cast<bool>(target));
  agent.max_speed = std::min(own.settings.max_speed, speed_limit);
}

void Store::change_state(const HotAgent& agent, Transition transition) {
  const AgentState before = state(agent);
  cold_of(agent).state.apply(transition);
  const bool of_danger =
      transition == Transition::waits_for_danger || transition == Transition::danger_passed;
  if (state(agent) == before) return;
  this->agent(agent.handle).changed_in = clock.frame;
  if (!of_danger) clear_cause(agent);
}

void Store::set_cause(const HotAgent& agent, const Cause& cause, float lasted) {
  const double since = blamed.has(agent.handle) ? blamed[agent.handle].since : clock.time - lasted;
  blamed.put({since, agent.handle, cause});
}

Cause Store::cause(const HotAgent& agent) const {
  if (!blamed.has(agent.handle)) return {};
  Cause cause = blamed[agent.handle].cause;
  cause.seconds = static_cast<float>(clock.time - blamed[agent.handle].since);
  return cause;
}

// An agent that stops keeps its facing, and one that starts sets off the way that it was turning.
void Store::set_drive(HotAgent& agent, Drive drive) {
  if (agent.drive != drive) {
    const bool walked = agent.walks();
    agent.drive = drive;
    agent.stuck_time = 0;
    if (walked || drive == Drive::coast) cold_of(agent).face = agent.facing;
    if (!walked && agent.walks()) agent.intent.heading = cold_of(agent).face;
    note_change(agent);
  }
  wake(agent);
}

void Store::set_halt(HotAgent& agent, std::uint32_t reason, bool on) {
  THRONG_ASSERT((reason & ~flag::halted) == 0);
  if (agent.has(reason) == on) return;
  agent.set(reason, on);
  agent.stuck_time = 0;
  agent.intent.heading = cold_of(agent).face = agent.facing;
  if (!on && (reason & flag::waits) != 0) clear_cause(agent);
  if (reason == flag::knocked) agent.intent.speed = 0;
  note_change(agent);
  wake(agent);
}

void Store::wake(HotAgent& agent) const {
  agent.near_count = HotAgent::unlisted;
  agent.awake_steps = agent.drive == Drive::absent ? 0 : waking_steps;
  agent.corner_stale = 1;
  agent.changed_in = clock.frame;
}

void Store::report(const HotAgent& agent, EventType type, PolygonRef link, const Cause& cause) {
  const ColdAgent& own = cold_of(agent);
  pending_events.push_back({{type, id_of(agent), own.order, own.settings.user_data,
                             mesh.to_world(agent.position()), link, cause, own.target}});
}

void Store::report_of(const HotAgent& agent, EventType type, AgentId other) {
  report(agent, type);
  pending_events.back().other = other;
}

void Store::note_change(const HotAgent& agent) {
  if (changed_.size() == changed_.capacity()) {
    note_unlisted_change();
  } else {
    ++revisions_.poses;
    changed_.push_back(cold_of(agent).index);
  }
  if (agent.has(flag::blocks_paths)) ++revisions_.immovables;
}

void Store::note_all_changed() {
  ++revisions_.sizes;
  note_unlisted_change();
  ++revisions_.immovables;
}

std::optional<std::span<const std::uint32_t>> Store::changed_since(std::uint32_t poses) const {
  const std::uint32_t count = revisions_.poses - poses;
  if (count > changed_.size()) return std::nullopt;
  return std::span(changed_).last(count);
}

}  // namespace throng::sim
