// The layer that settles who goes when: turns at passages and links, jams, and coming to rest.
#pragma once

#include <optional>

#include "crowd/routing/routing.hpp"
#include "crowd/traffic/half_planes.hpp"

namespace throng::sim {

/// An agent at an off-mesh link. It goes to the entry, then to the exit.
struct Crossing {
  enum Stage : std::uint32_t { queued, entering, entered };

  template <class Archive>
  void archive(Archive& archive) {
    archive(agent, entry, exit, exit_poly, stage, held_for);
    if constexpr (!Archive::hashes) archive(link);
  }

  PolygonRef link = 0;
  AgentId agent;
  Vec3 entry;
  Vec3 exit;
  nav::PolyIndex exit_poly = none;
  Stage stage = queued;
  float held_for = 0;  ///< Seconds for which it has waited, near the exit, for room to land.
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

/// What is remembered of an agent while it is in a crush. Times are in seconds.
struct Crushed {
  std::uint32_t handle = 0;
  Vec2 anchor;  ///< It has stayed near this point for `still_for`.
  float still_for = 0;
  float pinned_for = 0;     ///< The part of that in which it tried to yield.
  float breakout_left = 0;  ///< Of its time with the top rank.
  Vec2 way_out;             ///< The heading of whom it last yielded to.
  float path_left = 0;
  Vec2 corner = nowhere;    ///< The one that it had when that was measured.
  float beyond_corner = 0;  ///< The part of the path that lies there.
  float measure_in = 0;     ///< Until that is measured again.
  float unneeded_for = 0;
};

/// The lower is served first.
struct Rank {
  static constexpr std::int32_t top_tier = -1'000'000;

  std::int32_t tier = 0;
  double key = 0;

  friend auto operator<=>(const Rank&, const Rank&) = default;
};

/// An agent in a crush, while that is being settled.
struct Party {
  static constexpr std::uint32_t capacity = 12;

  Party(std::uint32_t index, const Crushed& record, Rank own_rank)
      : ruling{.index = index}, crushed(record), rank(own_rank) {}

  Ruling ruling;
  Crushed crushed;
  Rank rank;                  ///< Its own, or one that it has inherited.
  bool opened = false;        ///< It has been served, or will be once those who go before it have.
  bool for_stranger = false;  ///< It yields for one who has another goal.
  Vec2 asker_heading;
  Vec2 wish;
  /// What those served before it have asked of it, among the district's `requests`.
  std::uint32_t last_request = none;
  std::uint32_t request_count = 0;
};

/// The scratch of one job that settles crushes. It has the agents in some stripes of the floor.
struct alignas(64) District {
  /// A party's place in the line.
  struct Ticket {
    Rank rank;
    std::uint32_t handle;
    std::uint32_t party;
  };

  struct Request {
    HalfPlane plane;
    std::uint32_t earlier;  ///< Of the same party.
  };
  /// A party who waits for those near it to be served first.
  struct Visit {
    explicit Visit(std::uint32_t own) : party(own) {}

    std::uint32_t party;
    std::uint32_t looked_at = 0;  ///< Of `near`.
    SmallList<std::uint32_t, Party::capacity> near;
  };

  explicit District(const Allocator& memory)
      : seeds(memory),
        parties(memory),
        requests(memory),
        tickets(memory),
        line(memory),
        stack(memory) {}

  /// Sets memory aside for this many parties. All but the seeds may be lost.
  void expect(std::size_t count) {
    make_room(seeds, count);
    if (count <= parties.capacity()) return;
    count = std::max(count, parties.capacity() * 5 / 4);
    // Freeing first keeps the peak low.
    const auto renew = []<class T>(Array<T>& items, std::size_t room) {
      items = Array<T>(items.get_allocator());
      items.reserve(room + 2 * Party::capacity);
    };
    renew(parties, count);
    renew(requests, 2 * count);
    renew(tickets, count);
    renew(line, count);
    renew(stack, count / 4);
  }

  Array<std::uint32_t> seeds;  ///< The indices of those who may be served without being asked.
  Array<Party> parties;
  Array<Request> requests;
  Array<Ticket> tickets;
  Array<std::uint32_t> line;  ///< Parties who have been asked.
  Array<Visit> stack;
  bool is_settled = false;
};

/// How an agent has been getting on under its present goal. Times are in seconds.
struct Progress {
  void hear_of(const Progress& other) { queue_moved = std::max(queue_moved, other.queue_moved); }

  float least_distance = huge;  ///< To its goal, in a straight line.
  float least_path = huge;      ///< To its goal, along its path.
  float last_path = huge;       ///< At the last check.
  float idle_time = 0;          ///< Since either least last fell.
  float blocked_time = 0;       ///< The part of that for which what is in its way cannot move.
  /// The last whole second of the clock in which it, or anybody in its queue, got on.
  std::uint32_t queue_moved = 0;
  std::uint16_t new_paths = 0;    ///< Since `least_distance` last fell.
  std::uint16_t sides_tried = 0;  ///< Of the pack around its goal.
  float calm_time = 0;            ///< Until a queue may make it look for another way again.
  float pressed_for = 0;          ///< On those who rest at its goal.
};

/// What the cause of a short path depends on.
struct Explained {
  nav::Place end;
  nav::Place goal;
  std::uint32_t filter = 0;
  float width = 0;
  float height = 0;

  friend bool operator==(const Explained&, const Explained&) = default;
};

struct TrafficData {
  explicit TrafficData(const Allocator& memory)
      : crossings(memory), claims(memory), crushed(memory), progress(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(crossings, claims, crushed, progress, progress_cursor, unsettled_for);
  }

  Array<Crossing> crossings;  ///< In the order in which they came to their links.
  Array<Claim> claims;        ///< Oldest first.
  AgentTable<Crushed> crushed;
  Array<Progress> progress;    ///< By handle.
  double progress_cursor = 0;  ///< Counts the handles whose progress has been checked.
  float unsettled_for = 0;     ///< Seconds since crushes were last settled.
};

class Traffic : public TrafficData {
 public:
  /// The number of districts follows the size of the crowd, and never the number of threads.
  static constexpr std::size_t agents_per_district = 4096;
  static constexpr std::size_t most_districts = 16;

  explicit Traffic(Routing& below)
      : TrafficData(below.store.memory),
        store(below.store),
        space(below.space),
        motion(below.motion),
        routing(below),
        mesh(below.mesh) {}

  void reset_agent(std::uint32_t handle) {
    reset_entry(progress, handle);
    crushed.remove(handle);
  }

  /// Sets memory aside for this many in crushes.
  void expect(std::size_t count) {
    crushed.expect(2 * count, progress.size());
    make_room(motion.rulings, 2 * count);
    const std::size_t wanted =
        std::clamp<std::size_t>(store.hot.size() / agents_per_district, 1, most_districts);
    while (districts.size() > wanted) districts.pop_back();
    while (districts.size() < wanted) districts.emplace_back(store.memory);
    for (District& district : districts) district.expect(2 * count / wanted);
  }

  /// Has crushes settled afresh in this step. Rulings name agents by their indices.
  void drop_rulings() {
    motion.clear_rulings();
    must_settle = true;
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
  Array<District> districts{store.memory};
  bool must_settle = false;
  Array<Lock> locks{store.memory};
  std::optional<std::pair<Explained, Cause>> explained;  ///< The last in this step.
};

}  // namespace throng::sim
