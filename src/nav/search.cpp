#include "nav/search.hpp"

#include <algorithm>
#include <bit>

#include "base/assert.hpp"
#include "nav/bottlenecks.hpp"
#include "nav/crossing.hpp"
#include "nav/landmarks.hpp"

namespace throng::nav {

namespace {

constexpr std::size_t first_node_room = 64;
constexpr float cost_rounding = 1e-5F;

// Weighted A* (Pohl, 1970) for far goals: the heuristic grows by up to this fraction, which trades
// a path that is a few percent longer for a search that is many times shorter.
constexpr float most_extra_weight = 0.08F;
// In agent heights. The weight starts to rise at this distance, and is full at twice that.
constexpr float weighting_distance = 50;
// Each new target needs a new estimate for every open node. Once that has cost as much as expanding
// this part of the mesh, the tree grows on without a heuristic, and so suits all targets alike.
constexpr std::uint32_t flooding_part = 2;
constexpr std::uint32_t estimates_per_expansion = 4;
// A second way into a polygon is kept if it is cheaper by this share to some point of it.
constexpr float clear_lead = 0.01F;
// In agent heights. A path that only touches the corner of costlier ground pays for this much of
// it, as a walker would tread on it.
constexpr float least_stay = 0.25F;
// In agent heights. Two crossings of a portal that lie nearer than this count as one.
constexpr float least_bend = 0.5F;

}  // namespace

void Search::start(Place root, Direction direction) {
  THRONG_ASSERT(root.poly != none);
  // Last in, first out, so that no probe meets a hole that was not there when it was inserted.
  for (; !nodes_.empty(); nodes_.pop_back()) {
    table_[table_place(nodes_.back().poly)] = nodes_.back().rival;
  }
  open_.clear();
  root_ = root;
  target_ = {};
  direction_ = direction;
  heuristic_weight_ = 1;
  aiming_work_ = 0;
  to_beat_ = huge;
  best_ = none;
  highest_refused_ = -huge;
  lowest_admitted_ = huge;
}

std::uint32_t Search::aim(const Mesh& mesh, const Rules& rules, Place target) {
  target_ = target;
  if (nodes_.empty()) {
    const auto& costs = rules.filter->area_costs;
    cheapest_ = *std::min_element(costs.begin(), costs.end());
  }
  best_ = best_node(mesh, rules);
  to_beat_ = best_ == none ? huge : nodes_[best_].cost_to(target.at);
  if (best_ != none && nodes_[best_].closed()) {
    to_beat_ = 0;
    return 0;
  }
  if (heuristic_weight_ == 0) return 0;
  if (aiming_work_ > mesh.poly_count() / flooding_part) {
    heuristic_weight_ = 0;
  } else if (target) {
    const float heights = distance(root_.at, target.at) / mesh.def().agent_height;
    heuristic_weight_ = 1 + most_extra_weight * saturate(heights / weighting_distance - 1);
  }
  // Every open node is in the heap at least once, so this needs no more room.
  open_.clear();
  for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
    Node& node = nodes_[index];
    if (node.closed()) continue;
    node.estimate = estimate(mesh, node);
    open_.push(node.estimate, index);
  }
  const std::uint32_t work = (count_of(open_) + count_of(nodes_) / 16) / estimates_per_expansion;
  aiming_work_ += work;
  return work;
}

Search::Outcome Search::run(const Mesh& mesh, const Rules& rules, std::uint32_t& budget) {
  if (nodes_.empty()) {
    if (table_.empty() || open_.room() == 0) return Outcome::out_of_room;
    const Vec2 at = root_.at;
    offer(mesh, rules,
          {root_.poly, none, none, rules.cost(mesh.poly(root_.poly)), at, 0, at, at, at, at});
  }
  while (!open_.empty()) {
    const std::uint32_t index = open_.top();
    const Node& node = nodes_[index];
    if (node.closed()) {
      open_.pop();
      continue;
    }
    if (node.estimate * (1 + cost_rounding) >= to_beat_) return Outcome::found;
    if (budget == 0) return Outcome::out_of_budget;
    const std::size_t most = 2 * std::size_t{mesh.poly(node.poly).edge_count};
    if (nodes_.size() + most > table_.size() / 2 || open_.room() < most) {
      return Outcome::out_of_room;
    }
    --budget;
    open_.pop();
    expand(mesh, rules, index);
  }
  return to_beat_ < huge ? Outcome::found : Outcome::exhausted;
}

void Search::grow() {
  const std::size_t node_room = table_.size() / 2;
  if (open_.room() > node_room - nodes_.size() || table_.empty()) {
    rebuild_table(2 * node_room);
  } else {
    open_.reserve(2 * (open_.size() + open_.room()) + first_node_room);
  }
}

Search::Outcome Search::finish(const Mesh& mesh, const Rules& rules, std::uint32_t& budget) {
  while (true) {
    const Outcome outcome = run(mesh, rules, budget);
    if (outcome != Outcome::out_of_room) return outcome;
    grow();
  }
}

Place Search::aim_at_nearest(const Mesh& mesh, const Rules& rules, Vec3 point) {
  target_ = root_;
  best_ = 0;
  to_beat_ = 0;
  float least = square(huge);
  for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    if (mesh.poly(node.poly).side_count == 0) continue;
    if (mesh.detail(node.poly).box.distance_squared(point) >= least) continue;
    const Place place{short_of_bottlenecks(mesh, rules, {node.entry(), node.poly},
                                           mesh.clamp(node.poly, flat(point))),
                      node.poly};
    if (const float squared = length_squared(mesh.point(place) - point); squared < least) {
      least = squared;
      target_ = place;
      best_ = index;
    }
  }
  return target_;
}

std::uint32_t Search::corridor_size() const {
  std::uint32_t size = 0;
  for (std::uint32_t index = best_; index != none; index = nodes_[index].parent) ++size;
  return size;
}

void Search::write_corridor(std::span<PolyIndex> corridor) const {
  THRONG_ASSERT(corridor.size() == corridor_size());
  std::uint32_t index = best_;
  for (PolyIndex& entry : corridor) {
    entry = nodes_[index].poly;
    index = nodes_[index].parent;
  }
  if (direction_ == Direction::to_root) std::reverse(corridor.begin(), corridor.end());
}

bool Search::is_sound(const Mesh& mesh) const {
  std::size_t open_count = 0;
  for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    open_count += node.closed() ? 0 : 1;
    const bool fits =
        mesh.holds(node.poly) && node.cost >= 0 && node.rate >= 0 &&
        (node.rival == none || (node.rival < index && nodes_[node.rival].poly == node.poly)) &&
        are_finite(node.cost, node.estimate) && are_modest(node.rate) &&
        are_modest(node.apex, node.left, node.right, node.portal_left, node.portal_right);
    if (!fits || (index == 0 ? node.parent != none : node.parent >= nodes_.size())) return false;
  }
  // Every chain of parents ends at the root. Each node is passed twice at most.
  std::vector<bool> rooted(nodes_.size());
  for (std::uint32_t first = 0; first < nodes_.size(); ++first) {
    std::size_t steps = 0;
    for (std::uint32_t at = first; at != none && !rooted[at]; at = nodes_[at].parent) {
      if (++steps > nodes_.size()) return false;
    }
    for (std::uint32_t at = first; steps-- > 0; at = nodes_[at].parent) rooted[at] = true;
  }
  return mesh.could_hold(root_) && mesh.could_hold(target_) &&
         (nodes_.empty() || nodes_[0].poly == root_.poly) && open_.has_ids_below(nodes_.size()) &&
         open_.size() >= open_count && cheapest_ >= 0 && heuristic_weight_ >= 0 &&
         (to_beat_ == huge ||
          (to_beat_ >= 0 && best_ < nodes_.size() && nodes_[best_].poly == target_.poly)) &&
         are_modest(cheapest_, heuristic_weight_);
}

std::size_t Search::table_place(PolyIndex poly) const {
  const std::size_t mask = table_.size() - 1;
  std::size_t place = (poly * 0x9e3779b97f4a7c15ULL >> 32) & mask;
  while (table_[place] != none && nodes_[table_[place]].poly != poly) place = (place + 1) & mask;
  return place;
}

std::uint32_t Search::find(PolyIndex poly) const {
  return table_.empty() ? none : table_[table_place(poly)];
}

void Search::rebuild_table(std::size_t node_room) {
  node_room = std::bit_ceil(std::max(node_room, first_node_room));
  nodes_.reserve(node_room);
  table_.assign(2 * node_room, none);
  for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
    table_[table_place(nodes_[index].poly)] = index;
  }
}

std::uint32_t Search::best_node(const Mesh& mesh, const Rules& rules) const {
  std::uint32_t best = none;
  for (std::uint32_t index = find(target_.poly); index != none; index = nodes_[index].rival) {
    const Node& node = nodes_[index];
    if (mesh.is_too_narrow(rules, node.poly, node.entry(), target_.at)) continue;
    if (best == none || node.cost_to(target_.at) <= nodes_[best].cost_to(target_.at)) best = index;
  }
  return best;
}

float Search::Node::length_to(Vec2 point) const {
  const Vec2 offset = point - apex;
  const Vec2 via = cross(left - apex, offset) < 0    ? left
                   : cross(right - apex, offset) > 0 ? right
                                                     : apex;
  return distance(apex, via) + distance(via, point);
}

/// Every path by this node passes its portal, so it is of use only if it leads there more cheaply.
bool Search::Node::beats(const Node& other) const {
  const auto leads_to = [&](Vec2 end) {
    return cost_to(end) * (1 + clear_lead) < other.cost_to(end);
  };
  return leads_to(portal_left) || leads_to(portal_right);
}

float Search::estimate(const Mesh& mesh, const Node& node) const {
  const bool is_aimed = target_ && heuristic_weight_ != 0;
  const Vec2 crossing = shortest_crossing(node.portal_left, node.portal_right, node.apex,
                                          is_aimed ? target_.at : node.apex);
  const float so_far = node.cost_to(crossing);
  if (!is_aimed) return so_far;
  if (node.poly == target_.poly) return so_far + cheapest_ * distance(crossing, target_.at);
  return so_far +
         cheapest_ * heuristic_weight_ * least_length(mesh, {crossing, node.poly}, target_);
}

/// One step of the funnel algorithm, for a funnel that remembers one corner on each side.
Search::Node Search::pass_portal(const Node& node, const Edge& edge) {
  Node next = node;
  next.portal_left = edge.a;
  next.portal_right = edge.b;
  const Vec2 left = node.left - node.apex;
  const Vec2 right = node.right - node.apex;
  const Vec2 a = edge.a - node.apex;
  const Vec2 b = edge.b - node.apex;
  const bool around_left = cross(left, a) < 0 && cross(left, b) < 0;
  const bool around_right = cross(right, a) > 0 && cross(right, b) > 0;
  if (around_left || around_right) {
    next.apex = around_left ? node.left : node.right;
    next.cost += node.rate * distance(node.apex, next.apex);
  }
  if (edge.depth(next.apex) < 0) {
    // The path doubles back, around corners that the funnel has forgotten. The last of them is an
    // end of the portal that it came in by.
    const auto by = [&](Vec2 end) {
      return node.length_to(end) + distance(end, nearest_on_segment(end, edge.a, edge.b));
    };
    next.apex =
        by(node.portal_left) <= by(node.portal_right) ? node.portal_left : node.portal_right;
    next.cost = node.cost_to(next.apex);
    next.left = edge.a;
    next.right = edge.b;
    return next;
  }
  if (around_left || around_right || cross(left, a) >= 0) next.left = edge.a;
  if (around_left || around_right || cross(right, b) <= 0) next.right = edge.b;
  return next;
}

/// The path bends where the area cost changes, and at each end of a link.
Search::Node Search::pass_bend(const Mesh& mesh, const Node& node, Vec2 at) {
  float rise = 0;
  if (mesh.poly(node.poly).shape == Shape::link) {
    rise = mesh.link(node.poly).def.end.y - mesh.link(node.poly).def.start.y;
  }
  const float cost = node.cost + node.rate * length(Vec2{node.length_to(at), rise});
  return {none, none, none, 0, at, cost, at, at, at, at};
}

/// Opens the node unless a rival is about as good. It takes the place of an open one that it
/// makes needless.
void Search::offer(const Mesh& mesh, const Rules& rules, Node node) {
  std::uint32_t& latest = table_[table_place(node.poly)];
  std::uint32_t index = none;
  for (std::uint32_t other = latest; other != none; other = nodes_[other].rival) {
    const Node& rival = nodes_[other];
    if (mesh.is_too_narrow(rules, node.poly, node.entry(), rival.entry())) continue;
    const bool can_go = !rival.closed() && !rival.beats(node);
    if (!node.beats(rival) && !(can_go && estimate(mesh, node) < rival.estimate)) return;
    if (can_go) index = other;
  }
  node.estimate = estimate(mesh, node);
  if (index == none) {
    index = count_of(nodes_);
    node.rival = std::exchange(latest, index);
    nodes_.push_back(node);
  } else {
    node.rival = nodes_[index].rival;
    nodes_[index] = node;
  }
  open_.push(node.estimate, index);
  if (node.poly != target_.poly) return;
  best_ = best_node(mesh, rules);
  to_beat_ = best_ == none ? huge : std::min(to_beat_, nodes_[best_].cost_to(target_.at));
}

void Search::expand(const Mesh& mesh, const Rules& rules, std::uint32_t index) {
  nodes_[index].estimate = -1;
  const Node node = nodes_[index];
  // A link, or cheaper ground beside a polygon, may lead from one end of that to its other.
  const bool may_return = node.parent == none || mesh.poly(node.poly).shape == Shape::link ||
                          node.rate < nodes_[node.parent].rate;
  const PolyIndex behind = may_return ? none : nodes_[node.parent].poly;
  const bool is_narrow = mesh.poly(node.poly).narrowest < rules.width;
  for (Edge edge : mesh.edges(node.poly)) {
    if ((edge.ways & static_cast<std::uint32_t>(direction_)) == 0) continue;
    if (edge.neighbour == behind) continue;
    const Poly& beyond = mesh.poly(edge.neighbour);
    if (beyond.headroom < rules.height)
      highest_refused_ = std::max(highest_refused_, beyond.headroom);
    if (!rules.admits(beyond)) continue;
    lowest_admitted_ = std::min(lowest_admitted_, beyond.headroom);
    if (is_narrow && !clip_to_bottlenecks(mesh, rules, {node.entry(), node.poly}, edge)) continue;
    const float rate = rules.cost(beyond);
    const auto enter = [&](Node next) {
      next.poly = edge.neighbour;
      next.parent = index;
      next.rate = rate;
      next.cost += rules.congestion_cost(node.poly, edge.neighbour);
      if (edge.a != edge.b)
        next.cost += std::max(rate - node.rate, 0.0F) * least_stay * mesh.def().agent_height;
      offer(mesh, rules, next);
    };
    if (rate == node.rate && edge.a != edge.b) {
      enter(pass_portal(node, edge));
      continue;
    }
    // The straight way is the better one over a narrow strip, and the bent one along a road.
    const Vec2 straight = shortest_crossing(edge.a, edge.b, node.apex, target_.at);
    enter(pass_bend(mesh, node, straight));
    if (edge.a == edge.b || !target_) continue;
    const Vec2 bent = cheapest_crossing(edge.a, edge.b, node.apex, target_.at, rate / node.rate);
    if (distance(bent, straight) > least_bend * mesh.def().agent_height)
      enter(pass_bend(mesh, node, bent));
  }
}

}  // namespace throng::nav
