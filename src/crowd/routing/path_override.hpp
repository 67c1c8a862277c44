// The path override: a few corners that an agent walks instead of its corridor's.
//
// The corridor always leads to the goal, and is kept joined to the agent meanwhile. An agent has at
// most one override. Its flags say what for: to go around a blocker (routing/blockers.cpp) or let
// one by (traffic/meetings.cpp), or to keep out of danger (danger/route.cpp).
#pragma once

#include "crowd/store/store.hpp"

namespace throng::sim {

struct PathOverride {
  static constexpr std::uint32_t capacity = 12;

  Vec2 corner() const { return corners[next]; }
  std::span<const Vec2> rest() const { return std::span(corners).first(count).subspan(next); }
  bool on_last_leg() const { return next + 1 == count; }
  void add(Vec2 corner) { corners[count++] = corner; }

  std::uint32_t handle = 0;
  std::uint32_t count = 0;  ///< At least 1.
  std::uint32_t next = 0;
  std::uint32_t stops = 0;    ///< The agent brakes for the last corner.
  float seconds_left = huge;  ///< Until it lapses.
  /// If set, it ends in a passing place. The agent waits there until this one has passed
  /// `junction`.
  AgentId lets_by;
  Vec2 junction;
  std::uint32_t until_backed_past = 0;  ///< That one passes on its own way to a passing place.
  std::array<Vec2, capacity> corners;
};

class PathOverrides {
 public:
  explicit PathOverrides(const Allocator& memory) : table_(memory) {}

  /// Replaces any override that the agent has. `reason` is one of `flag::overridden`.
  void begin(HotAgent& agent, std::uint32_t reason, PathOverride path);
  /// Ends the agent's override if it is for one of these reasons. Any thread may end its own.
  static void end(HotAgent& agent, std::uint32_t reasons) { agent.set(reasons, false); }

  /// Null unless the agent has an override for one of these reasons.
  PathOverride* find(const HotAgent& agent, std::uint32_t reasons) {
    return agent.has(reasons) ? &table_[agent.handle] : nullptr;
  }
  const PathOverride* find(const HotAgent& agent, std::uint32_t reasons) const {
    return agent.has(reasons) ? &table_[agent.handle] : nullptr;
  }

  /// Null unless the agent's override leads to a passing place.
  const PathOverride* retreat_of(const HotAgent& agent) const {
    const PathOverride* path = find(agent, flag::around_blocker);
    return path != nullptr && path->lets_by ? path : nullptr;
  }

  /// Calls `visit(agent, path)` for each, oldest first, and drops those that have ended.
  template <class Visit>
  void update(Store& store, Visit visit) {
    table_.keep_if([&](PathOverride& path) {
      if (!store.is_used(path.handle)) return false;
      HotAgent& agent = store.agent(path.handle);
      if (agent.has(flag::overridden)) visit(agent, path);
      return agent.has(flag::overridden);
    });
  }

  /// It may hold entries that have ended.
  const AgentTable<PathOverride>& table() const { return table_; }

  template <class Archive>
  void archive(Archive& archive) {
    archive(table_);
  }

 private:
  AgentTable<PathOverride> table_;
};

/// Makes the override's next corner the agent's.
void aim_at_override(const PathOverride& path, HotAgent& agent);

}  // namespace throng::sim
