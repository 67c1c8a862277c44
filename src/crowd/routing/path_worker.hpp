// One worker of the path queue.
//
// It runs A* from the goal toward the agent, so that the next agent with that goal carries on with
// the same tree. If the tree runs out, it holds the pocket in which the goal is shut, and the agent
// is sent to the nearest floor outside that. Only if it cannot get there either is all the floor
// that it can reach flooded. A search that takes long first tries a small flood, since the agent
// may be the one that is shut in.
#pragma once

#include "nav/search.hpp"

namespace throng::sim {

class Routing;
class Space;

struct PathRequest {
  static constexpr std::uint32_t size_bits = 0x7ff;
  static constexpr std::uint32_t long_bit = 1U << 31;

  std::uint32_t agent() const { return handle & ~long_bit; }
  bool is_long() const { return (handle & long_bit) != 0; }
  bool is_sound(std::uint32_t handles) const { return agent() < handles && ticket != 0; }

  /// Sorting by it keeps equal goals together, and by its `size_bits` equal sizes among those.
  std::uint64_t group = 0;
  std::uint32_t handle = 0;  ///< With `long_bit` if its search is likely to be long.
  std::uint32_t ticket = 0;  ///< It lapses when the agent's route no longer holds this.
};

/// A served request.
struct PathAnswer {
  /// It has used up its allowance, and has no corridor. `first` is then its place in the queue.
  bool is_overdue() const { return size == 0; }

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
  void follow_changes(const Space& space);
  /// Has it start no new request from what it knows, since costs have changed.
  void outdate() { outdated_ = 1; }

  /// Both are in search nodes: for this step, and for one request. The budget doubles each time
  /// that a change starts the current search again, so that it does end.
  void begin_step(std::uint32_t budget, std::uint32_t allowance);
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
  const PathRequest& request(const PathAnswer& overdue) const { return queue_[overdue.first]; }
  std::uint32_t spent() const { return step_budget_ - budget_; }
  std::uint32_t searches() const { return searches_; }

  bool is_sound(const nav::Mesh& mesh, std::uint32_t handles) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(queue_, next_, stage_, goal_, kind_, outdated_, has_tree_, region_kind_, used_,
            restarts_, stand_in_, tree_, region_);
  }

 private:
  enum class Stage : std::uint32_t { fresh, to_goal, to_outside, probing, flooding, to_flooded };
  enum class RegionKind : std::uint32_t { unknown, pocket, flood };
  struct Job;
  /// Agents that are alike in this can share a search.
  struct SearchKind {
    std::uint32_t filter = 0;
    std::uint32_t pays_congestion = 0;
    float width = 0;

    friend bool operator==(const SearchKind&, const SearchKind&) = default;
  };

  void charge(std::uint32_t nodes) { budget_ -= std::min(budget_, nodes); }
  void forget();
  bool floods() const { return stage_ == Stage::probing || stage_ == Stage::flooding; }
  void go_to_next();
  bool advance(const Job& job);
  void widen(const Job& job);
  void flood(const Job& job, Stage stage);
  bool try_straight(const Job& job);
  void begin(const Job& job);
  void search_from(const Job& job, nav::Place end, Stage stage);
  nav::Search::Outcome run(const Job& job);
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
  RegionKind region_kind_ = RegionKind::unknown;
  std::uint32_t used_ = 0;      ///< Search nodes, by the current request.
  std::uint32_t restarts_ = 0;  ///< Of the current request.
  nav::Place stand_in_;  ///< The point nearest the goal: outside the pocket, or in the flood.
  nav::Search tree_{memory_};
  nav::Search region_{memory_};

  // Within one step.
  std::uint32_t step_budget_ = 0;
  std::uint32_t budget_ = 0;
  std::uint32_t extra_budget_ = 0;  ///< The part of it that is only for the current request.
  std::uint32_t allowance_ = none;
  std::uint32_t searches_ = 0;
  bool wants_room_ = false;
  std::uint32_t polys_wanted_ = 0;
  Array<PathAnswer> answers_{memory_};
  Array<nav::PolyIndex> polys_{memory_};
};

}  // namespace throng::sim
