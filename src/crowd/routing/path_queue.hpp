// The path queue.
//
// It has two lanes, so that a long or hopeless search never holds up a short one. A request with a
// near goal gets a small allowance of search nodes in the first, and moves to the second if that is
// not enough.
//
// In a lane, requests are dealt to workers, whose number follows the size of the crowd and never
// the number of threads. Each worker spends its share of the step's budget on its own requests.
//
// The budget is the same in every step. Those whose requests it does not cover are started along a
// coarse route, which the budget also pays for.
#pragma once

#include "crowd/routing/path_worker.hpp"
#include "crowd/routing/route.hpp"
#include "crowd/space/space.hpp"

namespace throng::sim {

class PathQueue {
 public:
  explicit PathQueue(const Allocator& memory)
      : incoming_(memory), unstarted_(memory), lanes_{Lane(memory), Lane(memory)} {}

  /// Returns the request's ticket, which is never 0.
  std::uint32_t add(const HotAgent& agent, const Route& route, float width);
  /// Sets memory aside for this many requests in one step.
  void expect(std::size_t requests) {
    make_room(incoming_, requests);
    make_room(unstarted_, requests);
  }

  /// Whether the last step left requests unserved.
  bool is_behind() const { return is_behind_ != 0; }

  /// Starts again those searches that have come to a changed part of the floor.
  void follow_changes(const Space& space);
  /// Lets the current searches end, but starts no request from them, since costs have changed.
  void outdate_searches();

  /// Spends the step's budget. Calls `take(answer, corridor)` for each request that is served, and
  /// `start(agent)`, which returns a number of polygons, once for each that has to wait.
  template <class Take, class Start>
  void serve(const Routing& routing, Store& store, Take take, Start start) {
    const Budget budget = step_budget(store);
    if (!search(routing, store, budget.searches)) return;
    for (const Lane& lane : lanes_) {
      for (const PathWorker& worker : lane) {
        for (const PathAnswer& answer : worker.answers()) {
          if (!answer.is_overdue()) take(answer, worker.corridor(answer));
        }
      }
    }
    for (std::uint32_t spent = 0; spent < budget.starts;) {
      HotAgent* agent = next_unstarted(routing, store);
      if (agent == nullptr) break;
      if (const std::uint32_t polygons = start(*agent); polygons != 0)
        spent += polygons + start_charge;
    }
    end_step(store);
  }

  /// False if it cannot be served, as after a damaged snapshot.
  bool is_sound(const nav::Mesh& mesh, std::uint32_t handles) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(incoming_, unstarted_, lanes_[0], lanes_[1], last_ticket_, is_behind_);
  }

 private:
  using Lane = Array<PathWorker>;
  /// In search nodes.
  struct Budget {
    std::uint32_t searches = 0;
    std::uint32_t starts = 0;
  };

  /// What it costs to set off, in search nodes, besides the polygons of the route.
  static constexpr std::uint32_t start_charge = 1;

  void push(const PathRequest& request);
  void deal(const Store& store);
  Budget step_budget(const Store& store) const;
  bool search(const Routing& routing, Store& store, std::uint32_t budget);
  HotAgent* next_unstarted(const Routing& routing, Store& store);
  void end_step(Store& store);

  Array<PathRequest> incoming_;
  Array<std::uint32_t> unstarted_;  ///< The handles of those who have asked, and have no corridor.
  std::array<Lane, 2> lanes_;       ///< For short searches, and for long ones.
  std::uint32_t last_ticket_ = 0;
  std::uint32_t is_behind_ = 0;
};

}  // namespace throng::sim
