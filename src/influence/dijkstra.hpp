// A search over cells, cheapest first: Dijkstra's algorithm (1959), or A* with the octile distance
// as its heuristic once it is aimed at a target.
#pragma once

#include <optional>

#include "base/assert.hpp"
#include "base/heap.hpp"
#include "influence/region.hpp"

namespace throng::influence {

class Dijkstra {
 public:
  struct Visit {
    float cost = huge;
    float length = 0;  ///< Of the cheapest path, in cells.
    Node parent = none;
    bool settled = false;
  };

  explicit Dijkstra(const Allocator& memory) : visits_(memory), open_(memory) {}

  void start(Region& region) {
    region_ = &region;
    visits_.clear();
    open_.clear();
    target_.reset();
    settled_count_ = 0;
  }
  void seed(Node node, float cost = 0) { offer(node, {cost, 0}); }
  /// What has been settled stays so, so one search can serve one target after another.
  void aim(Node target);

  Visit operator[](Node node) const { return node < visits_.size() ? visits_[node] : Visit{}; }
  std::uint32_t settled_count() const { return settled_count_; }

  /// Settles the cheapest open node and returns it, or `none`. `price(next, length)` is the cost
  /// for each cell of distance into `next`, reached after walking `length` cells, or `huge` to stay
  /// out.
  template <class Price>
  Node settle(Price price) {
    THRONG_ASSERT(region_ != nullptr);
    while (!open_.empty() && visits_[open_.top()].settled) open_.pop();
    if (open_.empty()) return none;
    const Node node = open_.top();
    open_.pop();
    visits_[node].settled = true;
    ++settled_count_;
    const Visit own = visits_[node];
    region_->each_way(node, [&](Node next, float step) {
      if (next < visits_.size() && visits_[next].settled) return;
      const float rate = price(next, own.length + step);
      if (rate < huge) offer(next, {own.cost + rate * step, own.length + step, node});
    });
    return node;
  }

 private:
  void offer(Node node, const Visit& visit) {
    if (node >= visits_.size()) visits_.resize(region_->node_count());
    if (visit.cost >= visits_[node].cost) return;
    visits_[node] = visit;
    open_.push(target_ ? visit.cost + estimate(node) : visit.cost, node);
  }
  float estimate(Node node) const;

  Region* region_ = nullptr;
  Array<Visit> visits_;
  Heap open_;
  std::optional<Coord> target_;
  std::uint32_t settled_count_ = 0;
};

}  // namespace throng::influence
