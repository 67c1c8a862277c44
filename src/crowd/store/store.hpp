// The lowest layer of a crowd: its agents, their handles and states, its events and its clock.
#pragma once

#include <atomic>

#include "base/assert.hpp"
#include "crowd/store/agent.hpp"
#include "crowd/store/agent_table.hpp"
#include "crowd/store/clock.hpp"
#include "nav/cut_mesh.hpp"
#include "nav/shared_mesh.hpp"
#include "throng/crowd.hpp"

namespace throng::sim {

/// The parts of `CrowdDef` that affect results.
struct Settings {
  Vec3 placement_reach;
  std::uint32_t path_budget = 0;
  float longest_step = 0;
};

Status check_settings(const Settings& settings);

Status check_cause(const Cause& cause);
Status check_event(const Event& event);

/// An event that the next step will deliver.
struct PendingEvent : Event {
  /// Refs differ between meshes that are otherwise the same, so no hash covers one.
  template <class Archive>
  void archive(Archive& archive) {
    archive(type, agent, order, user_data, position, cause, other);
    if constexpr (!Archive::hashes) archive(link);
  }
};

/// Why an agent does not get on.
struct Blamed {
  double since = 0;  ///< The time from which it has had any cause.
  std::uint32_t handle = 0;
  Cause cause;
  std::uint32_t spare = 0;
};
static_assert(sizeof(Blamed) == 16 + sizeof(Cause));

/// Each rises when something of its kind changes. The caches of space/ compare them with those that
/// they were built from, so nobody has to mark a cache as stale.
struct Revisions {
  std::uint32_t sizes = 1;       ///< The number of agents, or their radii.
  std::uint32_t poses = 1;       ///< Anything that the proximity grid shows.
  std::uint32_t immovables = 1;  ///< Where immovable agents stand.
};

/// What a snapshot holds of this layer. Each layer has such a struct.
struct StoreData {
  explicit StoreData(const Allocator& memory)
      : hot(memory), cold(memory), free_handles(memory), pending_events(memory), blamed(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(settings, clock, hot, cold, free_handles, agent_count, pending_events, blamed);
  }

  Settings settings;
  Clock clock;
  Array<HotAgent> hot;    ///< By index, roughly in the order of the grid's cells.
  Array<ColdAgent> cold;  ///< By handle.
  Array<std::uint32_t> free_handles;
  std::uint32_t agent_count = 0;
  Array<PendingEvent> pending_events;
  AgentTable<Blamed> blamed;
};

class Store : public StoreData {
 public:
  Store(const NavMesh& handle, const CrowdDef& def);

  // Handles

  bool contains(AgentId id) const {
    return id.index < cold.size() && cold[id.index].generation == id.generation &&
           is_used(id.index);
  }
  /// The error for an id that `contains` refuses.
  static Error stale(AgentId id);
  bool is_used(std::uint32_t handle) const { return cold[handle].index != none; }
  AgentId id_of(const HotAgent& agent) const { return {agent.handle, cold_of(agent).generation}; }
  HotAgent& agent(std::uint32_t handle) { return hot[cold[handle].index]; }
  const HotAgent& agent(std::uint32_t handle) const { return hot[cold[handle].index]; }
  ColdAgent& cold_of(const HotAgent& agent) { return cold[agent.handle]; }
  const ColdAgent& cold_of(const HotAgent& agent) const { return cold[agent.handle]; }

  /// Calls `visit(agent)` in the order of the handles.
  template <class Visit>
  void each_agent(Visit visit) {
    for (std::uint32_t handle = 0; handle < cold.size(); ++handle) {
      if (is_used(handle)) visit(agent(handle));
    }
  }

  /// A free handle, with its next generation.
  std::uint32_t take_handle();
  /// Gives a taken handle an agent, which has no settings or place yet.
  HotAgent& add(std::uint32_t handle);
  void remove(HotAgent& agent);
  /// Lists the unused handles as free, after a snapshot has supplied their generations.
  void collect_free_handles();
  /// Puts the agent with index `source[k]` at index k, and drops the removed ones. It uses up both
  /// arrays.
  void reorder(Array<std::uint32_t>& source, Array<std::uint32_t>& scratch);

  // Settings

  /// `def` has passed `check_def`.
  void set_def(HotAgent& agent, const AgentDef& def);
  AgentDef def(const HotAgent& agent) const;
  /// Whether what `set_def` works out is as it would leave it.
  bool follows_from_def(const HotAgent& agent) const;
  /// What every layer may know of an agent's current order.
  void set_order(HotAgent& agent, OrderId order, AgentId target, float speed_limit);
  bool has_order(const HotAgent& agent) const { return cold_of(agent).order != 0; }
  bool pursues(const HotAgent& agent, const HotAgent& other) const {
    return agent.has(flag::pursues) && cold_of(agent).target.index == other.handle;
  }

  // States

  AgentState state(const HotAgent& agent) const { return cold_of(agent).state.get(); }
  /// A change of state ends the agent's cause. The transitions of danger may run on any thread, and
  /// leave that to their caller.
  void change_state(const HotAgent& agent, Transition transition);
  /// `lasted` is for how many seconds it has already held, if the agent had none.
  void set_cause(const HotAgent& agent, const Cause& cause, float lasted = 0);
  void clear_cause(const HotAgent& agent) { blamed.remove(agent.handle); }
  Cause cause(const HotAgent& agent) const;
  /// Changes what moves an agent, and wakes it.
  void set_drive(HotAgent& agent, Drive drive);
  /// Sets or clears flags of `flag::halted`. Every halt starts and ends here.
  void set_halt(HotAgent& agent, std::uint32_t reason, bool on);
  /// Has an agent trust nothing that it has cached, and look around afresh in the next step.
  void wake(HotAgent& agent) const;
  void report(const HotAgent& agent, EventType type, PolygonRef link = 0, const Cause& cause = {});
  /// For an event that concerns another agent than its order's target.
  void report_of(const HotAgent& agent, EventType type, AgentId other);

  // Revisions

  const Revisions& revisions() const { return revisions_; }
  /// Call it after changing an agent's position or velocity outside the step's motion phases.
  void note_change(const HotAgent& agent);
  /// The same for an immovable agent within those phases, on any thread.
  void note_immovable_moved() {
    std::atomic_ref(revisions_.immovables).fetch_add(1, std::memory_order_relaxed);
  }
  /// Call it after a step has moved the agents.
  void note_step() { note_unlisted_change(); }
  /// Call it when the mesh's bounds may have changed, or the agents have been replaced.
  void note_all_changed();

  /// The indices of all agents whose pose has changed since a revision, some perhaps twice. Empty
  /// if that is not known.
  std::optional<std::span<const std::uint32_t>> changed_since(std::uint32_t poses) const;
  /// Sets memory aside for that list.
  void expect_changes(std::size_t count) { make_room(changed_, count); }
  /// The first tiles choose a mesh's origin. That must not happen under a point that the crowd
  /// already keeps in the mesh's coordinates, so this fixes the origin where it is.
  void hold_origin() { nav::SharedMesh::to_change(navmesh).hold_origin(); }

  Allocator memory;
  Tasks tasks;
  NavMesh navmesh;
  const nav::SharedMesh& shared;
  nav::CutMesh cut_mesh;  ///< The same with this crowd's doors and obstacles. space/ changes it.
  const nav::Mesh& mesh = cut_mesh;
  StepStats stats;
  /// The `Clock::frame` in which a snapshot replaced every agent, as far as the host knows.
  std::optional<std::uint32_t> restored_in;

 private:
  void note_unlisted_change() {
    ++revisions_.poses;
    changed_.clear();
  }

  Revisions revisions_;
  Array<std::uint32_t> changed_{memory};  ///< An index for each of the last revisions of poses.
};

}  // namespace throng::sim
