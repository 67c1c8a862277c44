#include "nav/search.hpp"

#include <algorithm>
#include <bit>

namespace throng::nav {

namespace {

constexpr std::size_t first_node_room = 64;

/// The point of a portal that makes the way from `from` to `to` through it shortest.
Vec2 best_crossing(const Edge& edge, Vec2 from, Vec2 to) {
  const float before = std::fabs(edge.depth(from));
  const float after = std::fabs(edge.depth(to));
  const Vec2 on_line = before + after > 0 ? mix(from, to, before / (before + after)) : from;
  return nearest_on_segment(on_line, edge.a, edge.b);
}

}  // namespace

void Search::start(Place root, Direction direction) {
  // Last in, first out, so that no probe meets a hole that was not there when it was inserted.
  for (; !nodes_.empty(); nodes_.pop_back()) table_[table_place(nodes_.back().poly)] = none;
  open_.clear();
  root_ = root;
  target_ = {};
  direction_ = direction;
}

void Search::aim(const Mesh& mesh, const Rules& rules, Place target) {
  target_ = target;
  if (nodes_.empty()) {
    const auto& costs = rules.filter->area_costs;
    cheapest_ = *std::min_element(costs.begin(), costs.end());
  }
  if (const std::uint32_t known = find(target.poly); known != none && nodes_[known].closed != 0) {
    return;
  }
  // Every open node is in the heap at least once, so this needs no more room.
  open_.clear();
  for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
    if (nodes_[index].closed == 0) open_.push(estimate(mesh, rules, nodes_[index]), index);
  }
}

Search::Outcome Search::run(const Mesh& mesh, const Rules& rules, std::uint32_t& budget) {
  if (nodes_.empty()) {
    if (table_.empty() || open_.room() == 0) return Outcome::out_of_room;
    nodes_.push_back({root_.poly, none, root_.at});
    table_[table_place(root_.poly)] = 0;
    open_.push(0, 0);
  }
  if (const std::uint32_t known = find(target_.poly); known != none && nodes_[known].closed != 0) {
    return Outcome::found;
  }
  while (!open_.empty()) {
    const std::uint32_t index = open_.top();
    const Node& node = nodes_[index];
    if (node.closed != 0) {
      open_.pop();
      continue;
    }
    if (node.poly == target_.poly) return Outcome::found;
    if (budget == 0) return Outcome::out_of_budget;
    const std::size_t most = mesh.poly(node.poly).edge_count;
    if (nodes_.size() + most > table_.size() / 2 || open_.room() < most) {
      return Outcome::out_of_room;
    }
    --budget;
    open_.pop();
    expand(mesh, rules, index);
  }
  return Outcome::exhausted;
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

Place Search::nearest_reached(const Mesh& mesh, Vec3 point) const {
  Place best = root_;
  float least = square(huge);
  for (const Node& node : nodes_) {
    if (mesh.poly(node.poly).side_count == 0) continue;
    if (mesh.detail(node.poly).box.distance_squared(point) >= least) continue;
    const Place place{mesh.clamp(node.poly, flat(point)), node.poly};
    if (const float squared = length_squared(lift(place.at, mesh.height(place)) - point);
        squared < least) {
      least = squared;
      best = place;
    }
  }
  return best;
}

std::uint32_t Search::corridor_size(PolyIndex poly) const {
  std::uint32_t size = 0;
  for (std::uint32_t index = find(poly); index != none; index = nodes_[index].parent) ++size;
  return size;
}

void Search::write_corridor(PolyIndex poly, std::span<PolyIndex> corridor) const {
  std::uint32_t index = find(poly);
  for (PolyIndex& entry : corridor) {
    entry = nodes_[index].poly;
    index = nodes_[index].parent;
  }
  if (direction_ == Direction::to_root) std::reverse(corridor.begin(), corridor.end());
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

float Search::estimate(const Mesh& mesh, const Rules& rules, const Node& node) const {
  const float rate = node.poly == target_.poly ? rules.cost(mesh.poly(node.poly)) : cheapest_;
  return node.cost + rate * distance(node.at, target_.at);
}

void Search::expand(const Mesh& mesh, const Rules& rules, std::uint32_t index) {
  nodes_[index].closed = 1;
  const Node node = nodes_[index];
  const Poly& poly = mesh.poly(node.poly);
  const float rate = rules.cost(poly);
  float rise = 0;
  if (poly.shape == Shape::link) {
    rise = mesh.link(node.poly).def.end.y - mesh.link(node.poly).def.start.y;
  }
  for (const Edge& edge : mesh.edges(node.poly)) {
    if ((edge.ways & static_cast<std::uint32_t>(direction_)) == 0) continue;
    std::uint32_t& entry = table_[table_place(edge.neighbour)];
    if (entry != none && nodes_[entry].closed != 0) continue;
    if (!mesh.admits(rules, edge.neighbour)) continue;
    const Vec2 at = best_crossing(edge, node.at, target_.at);
    const Node next{edge.neighbour, index, at, node.cost + rate * length(lift(at - node.at, rise))};
    const float total = estimate(mesh, rules, next);
    if (entry == none) {
      entry = count_of(nodes_);
      nodes_.push_back(next);
    } else if (total < estimate(mesh, rules, nodes_[entry])) {
      nodes_[entry] = next;
    } else {
      continue;
    }
    open_.push(total, entry);
  }
}

}  // namespace throng::nav
