// The path queue.
//
// It has two lanes, so that a long or hopeless search never holds up a short one. A request with a
// near goal gets a small allowance of search nodes in the first, and moves to the second if that is
// not enough.
//
// In a lane, requests are dealt to workers, whose number follows the size of the crowd and never
// the number of threads. Each worker spends its share of the step's budget on its own requests.
#pragma once

#include "crowd/routing/path_worker.hpp"
#include "crowd/space/space.hpp"

namespace throng::sim {

class PathQueue {
 public:
  explicit PathQueue(const Allocator& memory)
      : incoming_(memory), lanes_{Lane(memory), Lane(memory)} {}

  /// Returns the request's ticket, which is never 0.
  std::uint32_t add(const HotAgent& agent, nav::Place goal, float width);
  /// Sets memory aside for this many requests in one step.
  void expect(std::size_t requests) { make_room(incoming_, requests); }

  /// Whether the last step left requests unserved.
  bool is_behind() const { return busy_time_ > 0; }

  /// Starts again those searches that have come to a changed part of the floor.
  void follow_changes(const Space& space);
  /// Lets the current searches end, but starts no request from them, since costs have changed.
  void outdate_searches();

  /// Spends the step's budget, and calls `take(answer, corridor)` for each request that is served.
  template <class Take>
  void serve(const Routing& routing, Store& store, Take take) {
    if (!search(routing, store)) return;
    for (const Lane& lane : lanes_) {
      for (const PathWorker& worker : lane) {
        for (const PathAnswer& answer : worker.answers()) {
          if (!answer.is_overdue()) take(answer, worker.corridor(answer));
        }
      }
    }
    end_step(store);
  }

  /// False if it cannot be served, as after a damaged snapshot.
  bool is_sound(const nav::Mesh& mesh, std::uint32_t handles) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(incoming_, lanes_[0], lanes_[1], last_ticket_, busy_time_);
  }

 private:
  using Lane = Array<PathWorker>;

  void push(const PathRequest& request);
  void deal(const Store& store);
  std::uint32_t step_budget(const Store& store) const;
  bool search(const Routing& routing, Store& store);
  void end_step(Store& store);

  Array<PathRequest> incoming_;
  std::array<Lane, 2> lanes_;  ///< For short searches, and for long ones.
  std::uint32_t last_ticket_ = 0;
  float busy_time_ = 0;  ///< Seconds since the queue was last empty.
};

}  // namespace throng::sim
