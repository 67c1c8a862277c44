// The layer that settles who goes when: turns at passages and links, jams, and coming to rest.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// An agent at an off-mesh link. It goes to the entry, then to the exit.
struct Crossing {
  enum Stage : std::uint32_t { queued, entering, entered };

  template <class Archive>
  void archive(Archive& archive) {
    archive(agent, entry, exit, exit_poly, stage);
    if constexpr (!Archive::hashes) archive(link);
  }

  PolygonRef link = 0;
  AgentId agent;
  Vec3 entry;
  Vec3 exit;
  nav::PolyIndex exit_poly = none;
  Stage stage = queued;
};

/// An agent's wish to use a passage that is too narrow to pass in, or its right to.
struct Claim {
  static constexpr std::uint32_t capacity = 12;
  enum Stage : std::uint32_t { fresh, waiting, granted };

  double turn_began = 0;  ///< The time at which its direction got the passage.
  double renewed = 0;     ///< The time at which the agent last made it.
  AgentId agent;
  Stage stage = fresh;
  float distance = 0;  ///< To the passage, when it was last renewed.
  std::uint32_t count = 0;
  std::uint32_t spare = 0;
  /// Each names a bottleneck, with the direction in the lowest bit.
  std::array<std::uint32_t, capacity> bottlenecks{};
};

/// Who uses a bottleneck, and who waits to.
struct Lock {
  std::uint32_t bottleneck = 0;
  std::array<std::uint32_t, 2> holder{none, none};  ///< A claim for each direction.
  std::array<bool, 2> awaited{};
};

/// For whom an agent makes way. It holds while the agent has `flag::makes_way`.
struct Yielding {
  std::uint32_t handle = 0;
  AgentId winner;
  Vec2 passing_point;        ///< Where the winner will come by.
  std::uint32_t passed = 0;  ///< The winner has been there.
};

/// An agent with much stuck time.
struct StuckAgent {
  std::uint32_t handle = 0;
  Vec2 at;
  float seconds = 0;       ///< For which it has stayed there.
  float calm_seconds = 0;  ///< Until it may change its path again.
};

struct TrafficData {
  explicit TrafficData(const Allocator& memory)
      : crossings(memory), claims(memory), yielding(memory), stuck(memory), pressed_for(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(crossings, claims, yielding, stuck, pressed_for);
  }

  Array<Crossing> crossings;  ///< In the order in which they came to their links.
  Array<Claim> claims;        ///< Oldest first.
  AgentTable<Yielding> yielding;
  Array<StuckAgent> stuck;  ///< Sorted by handle.
  /// By handle: seconds for which the agent has pressed on those who rest at its goal.
  Array<float> pressed_for;
};

class Traffic : public TrafficData {
 public:
  explicit Traffic(Routing& below)
      : TrafficData(below.store.memory),
        store(below.store),
        space(below.space),
        motion(below.motion),
        routing(below),
        mesh(below.mesh) {}

  void reset_agent(std::uint32_t handle) {
    reset_entry(pressed_for, handle);
    yielding.remove(handle);
  }

  /// Takes away an agent's turn, and ends any wait of its, since its path has gone.
  void release(HotAgent& agent) {
    agent.set(flag::has_turn, false);
    store.set_halt(agent, flag::waits, false);
  }

  Store& store;
  Space& space;
  Motion& motion;
  Routing& routing;
  const nav::Mesh& mesh;

  // Scratch.
  Array<Lock> locks{store.memory};
  Array<StuckAgent> next_stuck{store.memory};
};

}  // namespace throng::sim
