#include "influence/dijkstra.hpp"

namespace throng::influence {

namespace {

/// In the open a great many paths are equally long. This factor on the heuristic breaks the ties,
/// so that the search follows just one.
constexpr float tie_breaker = 1.002F;

}  // namespace

void Dijkstra::aim(Node target) {
  target_ = region_->cell_of(target).at;
  open_.clear();
  for (Node node = 0; node < visits_.size(); ++node) {
    const Visit& visit = visits_[node];
    if (!visit.settled && visit.cost < huge) open_.push(visit.cost + estimate(node), node);
  }
}

float Dijkstra::estimate(Node node) const {
  return octile(region_->cell_of(node).at - target_.value_or(Coord{})) * tie_breaker;
}

}  // namespace throng::influence
