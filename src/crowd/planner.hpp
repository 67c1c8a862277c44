// The path queue.
//
// Requests are dealt to lanes, whose number follows the size of the crowd and never the number of
// threads. Each lane spends its share of the step's budget on its own queue. It searches from the
// goal toward the agent, so that the next agent with that goal carries on with the same tree.
#pragma once

#include "nav/search.hpp"

namespace throng::sim {

struct World;

struct Request {
  std::uint32_t slot = 0;
  std::uint32_t ticket = 0;  ///< It lapses when the agent's mind no longer holds this.
  nav::Place goal;           ///< As it was when asked for, to keep equal goals together,
  float width = 0;           ///< and among them equal sizes.
};

/// A served request.
struct Answer {
  std::uint32_t slot = 0;
  nav::Place goal;
  nav::Place end;
  std::uint32_t first = 0;  ///< Of its polygons, in the lane's.
  std::uint32_t size = 0;
};

/// Empties a list, and frees what only a burst of orders to all of so many agents needs.
template <class T>
void give_back_burst(Array<T>& items, std::size_t agents) {
  items.clear();
  const std::size_t usual = agents / 8 + 64;
  if (items.capacity() <= 2 * usual) return;
  Array<T> smaller(items.get_allocator());
  smaller.reserve(usual);
  items.swap(smaller);
}

class Lane {
 public:
  explicit Lane(const Allocator& memory) : memory_(memory) {}

  void push(const Request& request);
  std::uint32_t waiting() const { return count_of(queue_) - next_; }
  /// Drops what it knows of the mesh, and starts its current request again.
  void forget();
  /// Has it start no new request from what it knows, since costs have changed.
  void outdate() { outdated_ = 1; }

  void begin_step(std::uint32_t budget);
  void end_step(std::uint32_t agents);
  /// Reads the world, and allocates nothing. While `wants_room`, call `grow` and then this again.
  void serve(const World& world);
  bool wants_room() const { return wants_room_; }
  void grow();

  std::span<const Answer> answers() const { return answers_; }
  std::span<const nav::PolyIndex> corridor(const Answer& answer) const {
    return std::span(polys_).subspan(answer.first, answer.size);
  }
  std::uint32_t budget_left() const { return budget_; }
  std::uint32_t searches() const { return searches_; }

  template <class Archive>
  void archive(Archive& archive) {
    archive(queue_, next_, stage_, goal_, traveller_, outdated_, has_tree_, has_flood_, stand_in_,
            tree_, flood_);
  }

 private:
  enum class Stage : std::uint32_t { fresh, to_goal, flooding, to_stand_in };
  struct Job;
  /// Agents that are alike in this can share a search.
  struct Traveller {
    std::uint32_t filter = 0;
    std::uint32_t pays_tolls = 0;
    float width = 0;

    friend bool operator==(const Traveller&, const Traveller&) = default;
  };

  bool advance(const Job& job);
  bool try_straight(const Job& job);
  void begin(const Job& job);
  void search_from(const Job& job, nav::Place end, Stage stage);
  bool run(const Job& job, nav::Search& search, nav::Search::Outcome& outcome);
  bool has_room(std::uint32_t polys);
  std::span<nav::PolyIndex> answer(const Job& job, nav::Place end, std::uint32_t size);

  Allocator memory_;
  Array<Request> queue_{memory_};
  std::uint32_t next_ = 0;
  Stage stage_ = Stage::fresh;
  nav::Place goal_;  ///< The goal and the kind of agent that the two searches are for.
  Traveller traveller_;
  std::uint32_t outdated_ = 0;
  std::uint32_t has_tree_ = 0;
  std::uint32_t has_flood_ = 0;
  nav::Place stand_in_;  ///< The point nearest the goal on the flooded floor.
  nav::Search tree_{memory_};
  nav::Search flood_{memory_};  ///< From an agent whom the tree could not reach.

  // Within one step.
  std::uint32_t budget_ = 0;
  std::uint32_t searches_ = 0;
  bool wants_room_ = false;
  std::uint32_t polys_wanted_ = 0;
  Array<Answer> answers_{memory_};
  Array<nav::PolyIndex> polys_{memory_};
};

struct Planner {
  explicit Planner(const Allocator& memory) : incoming(memory), lanes(memory) {}

  Array<Request> incoming;
  Array<Lane> lanes;
  std::uint32_t last_ticket = 0;
  float busy_time = 0;  ///< Seconds since the queue was last empty.

  template <class Archive>
  void archive(Archive& archive) {
    archive(incoming, lanes, last_ticket, busy_time);
  }
};

/// Queues a search to the agent's goal, unless one is queued. It keeps any corridor meanwhile.
void request_path(World& world, std::uint32_t slot);

void serve_paths(World& world);

}  // namespace throng::sim
