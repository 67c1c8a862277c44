// Noticing: agents that watch for others, and whom each has noticed.
#pragma once

#include "crowd/store/store.hpp"

namespace throng::influence {
class Terrain;
}

namespace throng::sim {

class Space;

struct WatchRecord {
  template <class Visit>
  void fields(Visit& visit) {
    visit(options.range, options.mask, options.view_angle, options.needs_sight, options.lose_range,
          options.memory);
  }

  WatchOptions options;
};

struct Noticed {
  template <class Visit>
  void fields(Visit& visit) {
    visit(agent, unseen_for);
  }

  AgentId agent;
  float unseen_for = 0;  ///< Seconds.
};

/// Snapshots store this as it is.
struct Watcher {
  explicit Watcher(const Allocator& memory) : noticed(memory) {}

  Status check() const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(handle, settings, noticed);
  }

  std::uint32_t handle = 0;
  WatchRecord settings;
  Array<Noticed> noticed;  ///< Sorted by index.
};

Status check_watch(const WatchOptions& options);

class Watchers {
 public:
  explicit Watchers(const Allocator& memory) : table_(memory) {}

  const AgentTable<Watcher>& table() const { return table_; }

  /// The options have been checked.
  Watcher& watch(const Store& store, const HotAgent& agent, const WatchOptions& options);
  /// Reports the loss of all whom it had noticed.
  void stop(Store& store, const HotAgent& agent);
  void forget(std::uint32_t handle) { table_.remove(handle); }
  /// Has those whose turn it is look around. The grid is current.
  void look(Space& space, const influence::Terrain& terrain);

  bool is_sound(const Store& store) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(table_, cursor_);
  }

 private:
  AgentTable<Watcher> table_;
  double cursor_ = 0;
};

}  // namespace throng::sim
