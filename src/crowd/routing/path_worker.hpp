// One worker of the path queue.
//
// It runs A* from the goal toward the agent, so that the next agent with that goal carries on with
// the same tree.
#pragma once

#include "nav/search.hpp"

namespace throng::sim {

class Routing;

struct PathRequest {
  bool is_sound(std::uint32_t handles) const {
    return handle < handles && ticket != 0 && are_modest(goal.at, width);
  }

  std::uint32_t handle = 0;
  std::uint32_t ticket = 0;  ///< It lapses when the agent's route no longer holds this.
  nav::Place goal;           ///< As it was when asked for, to keep equal goals together.
  float width = 0;           ///< Keeps equal sizes together among those.
};

/// A served request.
struct PathAnswer {
  std::uint32_t handle = 0;
  nav::Place goal;
  nav::Place end;
  std::uint32_t first = 0;  ///< Of its polygons, in the worker's.
  std::uint32_t size = 0;
};

/// Empties a list, and shrinks it to the usual size for this many agents.
template <class T>
void give_back_burst(Array<T>& items, std::size_t agents) {
  items.clear();
  const std::size_t usual = agents / 8 + 64;
  if (items.capacity() <= 2 * usual) return;
  Array<T> smaller(items.get_allocator());
  smaller.reserve(usual);
  items.swap(smaller);
}

class PathWorker {
 public:
  explicit PathWorker(const Allocator& memory) : memory_(memory) {}

  void push(const PathRequest& request);
  std::uint32_t waiting() const { return count_of(queue_) - next_; }
  /// Drops what it knows of the mesh, and starts its current request again.
  void forget();
  /// Has it start no new request from what it knows, since costs have changed.
  void outdate() { outdated_ = 1; }

  void begin_step(std::uint32_t budget);
  void end_step(std::uint32_t agents);
  /// Changes only itself, and allocates nothing. While `wants_room`, call `grow` and then this
  /// again.
  void serve(const Routing& routing);
  bool wants_room() const { return wants_room_; }
  void grow();

  std::span<const PathAnswer> answers() const { return answers_; }
  std::span<const nav::PolyIndex> corridor(const PathAnswer& answer) const {
    return std::span(polys_).subspan(answer.first, answer.size);
  }
  std::uint32_t budget_left() const { return budget_; }
  std::uint32_t searches() const { return searches_; }

  bool is_sound(const nav::Mesh& mesh, std::uint32_t handles) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(queue_, next_, stage_, goal_, kind_, outdated_, has_tree_, has_flood_, stand_in_, tree_,
            flood_);
  }

 private:
  enum class Stage : std::uint32_t { fresh, to_goal, flooding, to_stand_in };
  struct Job;
  /// Agents that are alike in this can share a search.
  struct SearchKind {
    std::uint32_t filter = 0;
    std::uint32_t pays_congestion = 0;
    float width = 0;

    friend bool operator==(const SearchKind&, const SearchKind&) = default;
  };

  bool advance(const Job& job);
  bool try_straight(const Job& job);
  void begin(const Job& job);
  void search_from(const Job& job, nav::Place end, Stage stage);
  bool run(const Job& job, nav::Search& search, nav::Search::Outcome& outcome);
  bool has_room(std::uint32_t polys);
  std::span<nav::PolyIndex> answer(const Job& job, nav::Place end, std::uint32_t size);

  Allocator memory_;
  Array<PathRequest> queue_{memory_};
  std::uint32_t next_ = 0;
  Stage stage_ = Stage::fresh;
  nav::Place goal_;  ///< The goal and the kind of agent that the two searches are for.
  SearchKind kind_;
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
  Array<PathAnswer> answers_{memory_};
  Array<nav::PolyIndex> polys_{memory_};
};

}  // namespace throng::sim
