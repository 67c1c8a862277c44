// The path queue.
//
// Requests are dealt to workers, whose number follows the size of the crowd and never the number of
// threads. Each worker spends its share of the step's budget of search nodes on its own requests.
#pragma once

#include "crowd/routing/path_worker.hpp"
#include "crowd/store/store.hpp"

namespace throng::sim {

class PathQueue {
 public:
  explicit PathQueue(const Allocator& memory) : incoming_(memory), workers_(memory) {}

  /// Returns the request's ticket, which is never 0.
  std::uint32_t add(std::uint32_t handle, nav::Place goal, float width);
  /// Sets memory aside for this many requests in one step.
  void expect(std::size_t requests) { make_room(incoming_, requests); }

  /// Drops all that the searches know of the mesh, and starts the current ones again.
  void forget_searches();
  /// Lets the current searches end, but starts no request from them, since costs have changed.
  void outdate_searches();

  /// Spends the step's budget, and calls `take(answer, corridor)` for each request that is served.
  template <class Take>
  void serve(const Routing& routing, Store& store, Take take) {
    if (!search(routing, store)) return;
    for (const PathWorker& worker : workers_) {
      for (const PathAnswer& answer : worker.answers()) take(answer, worker.corridor(answer));
    }
    end_step(store);
  }

  /// False if it cannot be served, as after a damaged snapshot.
  bool is_sound(const nav::Mesh& mesh, std::uint32_t handles) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(incoming_, workers_, last_ticket_, busy_time_);
  }

 private:
  std::uint32_t step_budget(const Store& store) const;
  void deal(const Store& store);
  bool search(const Routing& routing, Store& store);
  void end_step(Store& store);

  Array<PathRequest> incoming_;
  Array<PathWorker> workers_;
  std::uint32_t last_ticket_ = 0;
  float busy_time_ = 0;  ///< Seconds since the queue was last empty.
};

}  // namespace throng::sim
