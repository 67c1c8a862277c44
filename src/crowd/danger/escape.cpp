#include "crowd/danger/escape.hpp"

#include <algorithm>

#include "crowd/danger/evasion.hpp"
#include "crowd/danger/route.hpp"

namespace throng::sim {
namespace {

using influence::Node;
using influence::Reading;

// In cells: how far around it the threats' walks are measured.
constexpr float gap_range = 32;
// One who rests gets up when the gap has shrunk to this share of the safe one.
constexpr float waking_share = 0.8F;
// Threats that are slower than this share of the agent's speed give no chase.
constexpr float least_pace = 0.05F;
// Where nowhere is safe, these say what an end is worth, in cells of distance from the threats.
constexpr float run_worth = -0.05F;     // For each cell of running to it.
constexpr float risk_worth = -0.2F;     // For each cell's worth of danger on the way.
constexpr float end_danger_worth = -3;  // For each unit of danger there.
// A cell costs this many more for each cell that it lies within a threat's reach.
constexpr float reach_cost = 4;
// For one who wants a line of fire, a cell without one costs this many more, within this many
// cells.
constexpr float hidden_cost = 10;
constexpr float sight_range = 6;

/// The cheapest safe cell, or else the best of those that were searched.
Node find_refuge(Danger& danger, const HotAgent& agent, const Threats& threats, const Gaps& gaps,
                 Node start) {
  influence::Region& region = danger.region;
  influence::Dijkstra& dijkstra = danger.dijkstra;
  dijkstra.start(region);
  dijkstra.seed(start);
  const auto price = [&](Node next, float length) {
    const bool is_hidden =
        length <= sight_range && loses_sight(danger, agent, threats, region.footing(next));
    return region.price(next) + reach_cost * std::max(-gaps.at(region.cell_of(next)), 0.0F) +
           (is_hidden ? hidden_cost : 0);
  };
  Node best = start;
  float best_worth = -huge;
  const float own_danger = danger_around(region, start);
  bool has_gained = own_danger == 0;
  for (Node node = dijkstra.settle(price); node != none; node = dijkstra.settle(price)) {
    const influence::Dijkstra::Visit visit = dijkstra[node];
    const float gap = std::min(gaps.at(region.cell_of(node)), threats.safe_gap);
    const float end_danger = danger_around(region, node);
    const float worth = gap + run_worth * visit.length + risk_worth * (visit.cost - visit.length) +
                        end_danger_worth * end_danger;
    const bool is_safe = gap == threats.safe_gap && end_danger == 0;
    // One who is out of danger does not go through any for a wider gap.
    if (worth > best_worth || (is_safe && own_danger > 0)) best = node;
    has_gained = has_gained || (best == node && end_danger < own_danger);
    if (is_safe || !looks_further(dijkstra, has_gained)) break;
    best_worth = std::max(best_worth, worth);
  }
  danger.credit -= dijkstra.settled_count();
  return best;
}

}  // namespace

bool plan_escape(Danger& danger, HotAgent& agent, const LayerWeights& weights,
                 const Threats& threats, bool was_safe) {
  DangerState& state = danger.states[agent.handle];
  const bool is_under_way = agent.has(flag::around_danger);
  const PathOverride last = is_under_way ? *danger.route_of(agent) : PathOverride{};
  const Reading reading = weights.reading();
  const influence::Footing footing = danger.footing_of(agent);
  const bool is_in_danger = reading.at(footing, Reading::soon) > 0;
  if (threats.nearest.empty() && !is_under_way && !is_in_danger) return true;
  // The way out of a wide fire is a long search, so it is kept while nothing changes.
  const auto revision = weights.revision();
  const bool is_same_danger = std::exchange(state.revision, revision) == revision;
  if (threats.nearest.empty() && is_under_way && is_same_danger && !is_held_up(agent, state) &&
      distance(agent.place.at, last.rest().back()) > gap_range * danger.terrain().cell_size() / 2) {
    return false;
  }
  PathOverrides::end(agent, flag::around_danger);
  start_region(danger, agent, reading, Reading::soon, influence::Links::outward);
  const Node start = danger.region.node_near(footing);
  if (start == none) return false;
  const Gaps gaps(danger, threats, flat(footing.point), gap_range);
  const float gap = gaps.at(danger.region.cell_of(start));
  // It stops only well clear of danger, so that a nudge does not set it going again.
  if (gap >= (was_safe ? waking_share : 1) * threats.safe_gap && !is_in_danger &&
      (!is_under_way || danger_around(danger.region, start) == 0)) {
    return true;
  }
  if (agent.max_speed <= 0) return false;
  if (gap < threats.safe_gap && threats.speed > least_pace * danger.cells(agent.max_speed)) {
    plan_evasion(danger, agent, reading, threats, gaps, last.rest());
  } else if (const Node end = find_refuge(danger, agent, threats, gaps, start); end != start) {
    take_route_to(danger, agent, end);
  } else {
    state.review_at = danger.store.clock.time + retry_period(danger.dijkstra);
  }
  return false;
}

}  // namespace throng::sim
