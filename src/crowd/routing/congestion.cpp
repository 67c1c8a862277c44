#include "crowd/routing/congestion.hpp"

#include <tuple>

namespace throng::sim {

using nav::CongestionCost;

void Congestion::raise(const CongestionCost& cost) {
  const auto at = std::ranges::lower_bound(costs_, cost.key, {}, &CongestionCost::key);
  if (at == costs_.end() || at->key != cost.key) {
    costs_.insert(at, cost);
  } else {
    *at = {cost.key, std::max(at->cost, cost.cost), std::max(at->seconds_left, cost.seconds_left)};
  }
}

void Congestion::fade(float seconds, float share) {
  for (CongestionCost& one : costs_) {
    if (one.seconds_left == 0) one.cost *= 1 - share;
    if (one.seconds_left > 0 && one.seconds_left <= seconds) one.cost = 0;
    one.seconds_left = std::max(one.seconds_left - seconds, 0.0F);
  }
}

void Congestion::merge(float least) {
  std::ranges::sort(costs_, {}, [](const CongestionCost& one) {
    return std::tuple(one.key, one.cost, one.seconds_left);
  });
  std::size_t kept = 0;
  for (const CongestionCost one : costs_) {
    if (kept != 0 && costs_[kept - 1].key == one.key) {
      costs_[kept - 1].cost += one.cost;
      costs_[kept - 1].seconds_left = std::max(costs_[kept - 1].seconds_left, one.seconds_left);
    } else {
      costs_[kept++] = one;
    }
  }
  costs_.resize(kept);
  std::erase_if(costs_, [least](const CongestionCost& one) { return one.cost < least; });
}

}  // namespace throng::sim
