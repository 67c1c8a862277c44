// Which of the scene's orders each kept agent is carrying out, and how its last one ended. A crowd
// names orders only by number, so this follows the script and the events.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "replay/recorded_agents.hpp"
#include "throng/io/player.hpp"

namespace throng::io::replay {

class OrderBook {
 public:
  struct Entry {
    /// The current order, or else the last one. Null if it had none, or if nobody can tell.
    const SceneOrder* order = nullptr;
    std::optional<EventType> ending;
    std::vector<const SceneOrder*> queue;  ///< The next is at the back.
  };

  explicit OrderBook(const RecordedAgents& recorded)
      : recorded_(recorded), entries_(recorded.kept.size()) {}

  /// Call on every tick.
  void follow(const Player& player);

  /// For the agent at this place in `RecordedAgents::kept`.
  const Entry& entry(std::size_t place) const { return entries_[place]; }
  /// Empty for one that the host has added to the player's crowd.
  std::optional<std::uint32_t> index_in_scene(AgentId agent) const;

 private:
  struct Holder {
    AgentId agent;
    std::uint32_t index = 0;
  };

  Entry* find(std::uint32_t index);
  void start(const Player& player);
  void read_script(std::uint32_t tick);

  const RecordedAgents& recorded_;
  std::vector<Entry> entries_;
  std::vector<Holder> holders_;  ///< By the index of the agent's handle.
  std::size_t next_cue_ = 0;
  bool started_ = false;
};

}  // namespace throng::io::replay
