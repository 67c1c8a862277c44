// One agent in a snapshot's durable part, or on its way to another crowd.
#pragma once

#include "base/archive.hpp"
#include "crowd/save/format_1.hpp"
#include "crowd/world.hpp"

namespace throng::sim {

struct SavedAgent {
  explicit SavedAgent(const Allocator& memory)
      : orders(memory),
        avoided(memory),
        home(memory),
        knock(memory),
        crossing(memory),
        watch(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    if constexpr (Archive::reads) {
      if (archive.format() == 1) {
        read_format_1(archive, record, settings.def, orders);
        return archive(avoided, home, knock, crossing);
      }
    }
    archive(record, settings, orders, avoided, home, knock, crossing, watch);
  }

  AgentRecord record;
  DefRecord settings;
  Array<Order> orders;  ///< The current one first.
  Array<AvoidedRecord> avoided;
  // One of each at most.
  Array<HomeRecord> home;
  Array<KnockRecord> knock;
  Array<CrossingRecord> crossing;
  Array<Watcher> watch;
};

/// Writes what reads back as a `SavedAgent`.
void write_agent(Writer& writer, const World& world, const HotAgent& agent);
void describe_agent(const World& world, const HotAgent& agent, SavedAgent& saved);

/// Checks all that `check_new_agent` does not.
Status check_saved_agent(const SavedAgent& saved);

/// Adds a checked agent under a taken handle, without its orders.
HotAgent& add_saved_agent(World& world, std::uint32_t handle, const SavedAgent& saved);

/// Starts an agent on the orders that have been lodged for it, once every target exists.
void resume_agent(World& world, HotAgent& agent);

}  // namespace throng::sim
