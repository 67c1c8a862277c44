#include "crowd/routing/passing_place.hpp"

namespace throng::sim {

namespace {

// In radii: how far a way is followed, and the gap that one in a passing place leaves to it.
constexpr float longest_way = 300;
constexpr float passing_gap = 0.75F;
// The search looks at this many polygons.
constexpr std::uint32_t most_nodes = 128;

/// Dijkstra's search, from the middle of one portal to the next.
class PlaceSearch {
 public:
  PlaceSearch(const Routing& routing, const HotAgent& agent, const PassingPlaceQuery& query)
      : routing_(routing), agent_(agent), query_(query), rules_(routing.space.footing(agent)) {
    for (const Vec2 point : query.shut) shut_.push_back(point);
    for (const PathOverride& path : routing.overrides.table().all()) {
      if (path.handle == agent.handle || !routing.store.is_used(path.handle)) continue;
      const HotAgent& other = routing.store.agent(path.handle);
      if (other.has(flag::waits) && other.has(flag::around_blocker) && other.shares_floor(agent) &&
          !shut_.full() &&
          distance(other.place.at, agent.place.at) < longest_way / 4 * agent.radius) {
        shut_.push_back(other.place.at);
      }
    }
  }

  std::optional<PassingPlace> run() {
    nodes_.push_back({.entry = agent_.place, .junction = agent_.place.at});
    for (std::uint32_t next = 0; next != none; next = nearest_open()) {
      Node& node = nodes_[next];
      node.closed = true;
      if (query_.passer.is_blocked_by(agent_, node.entry.at)) node.junction = node.entry.at;
      if (const std::optional<Vec2> place = place_in(node)) return path_to(next, *place);
      for (const nav::Edge& side : routing_.mesh.sides(node.entry.poly)) open(next, side);
    }
    return std::nullopt;
  }

 private:
  struct Node {
    nav::Place entry;
    Vec2 junction;  ///< The last entry that lay in the passer's way.
    std::uint32_t parent = none;
    float walked = 0;
    bool closed = false;
  };

  std::uint32_t nearest_open() const {
    std::uint32_t best = none;
    for (std::uint32_t k = 0; k < nodes_.size(); ++k) {
      if (!nodes_[k].closed && (best == none || nodes_[k].walked < nodes_[best].walked)) best = k;
    }
    return best;
  }

  bool can_walk(Vec2 from, Vec2 to) const {
    return std::ranges::none_of(shut_, [&](Vec2 at) {
      return dot(at - from, to - from) > 0 &&
             segment_distance_squared(at, from, to) < square(agent_.radius);
    });
  }

  void open(std::uint32_t from, const nav::Edge& side) {
    const auto is_beyond = [&](const Node& node) { return node.entry.poly == side.neighbour; };
    // A goal may lie in the agent's own polygon, and be reached by coming in again.
    const std::uint32_t first_visit = query_.goal ? 1 : 0;
    if (nodes_.full() || !routing_.mesh.admits(rules_, side.neighbour) ||
        std::any_of(nodes_.begin() + first_visit, nodes_.end(), is_beyond)) {
      return;
    }
    const Node& node = nodes_[from];
    if (node.parent != none && nodes_[node.parent].entry.poly == side.neighbour) return;
    const Vec2 middle = mix(side.a, side.b, 0.5F);
    const float walked = node.walked + distance(node.entry.at, middle);
    if (walked < longest_way * agent_.radius && can_walk(node.entry.at, middle)) {
      nodes_.push_back({{middle, side.neighbour}, node.junction, from, walked});
    }
  }

  /// It tries the lines from the polygon's entry to the middle of each side.
  std::optional<Vec2> place_in(const Node& node) const {
    const float stride = agent_.radius / 2;
    const Vec2 from = node.entry.at;
    if (const nav::Place goal = query_.goal) {
      const bool is_there = node.entry.poly == goal.poly && can_walk(from, goal.at);
      return is_there ? std::optional(goal.at) : std::nullopt;
    }
    std::optional<Vec2> best;
    float least = longest_way * agent_.radius;
    for (const nav::Edge& side : routing_.mesh.sides(node.entry.poly)) {
      const Vec2 line = mix(side.a, side.b, 0.5F) - from;
      float along = std::max(query_.least_walk - node.walked, 0.0F);
      for (; along < std::min(length(line), least); along += stride) {
        const Vec2 at = from + limit_length(line, along + stride);
        if (query_.passer.is_blocked_by(agent_, at) || query_.other.is_blocked_by(agent_, at))
          continue;
        if (!can_walk(from, at + unit_or(line, {}) * agent_.radius)) break;
        best = at;
        least = along;
      }
    }
    return best;
  }

  /// One with too many corners ends short, and the agent searches again from there.
  std::optional<PassingPlace> path_to(std::uint32_t last, Vec2 place) const {
    SmallList<nav::PolyIndex, most_nodes> polys;
    for (std::uint32_t k = last; k != none; k = nodes_[k].parent) {
      polys.push_back(nodes_[k].entry.poly);
    }
    PathOverride path{.stops = 1, .junction = nodes_[last].junction};
    nav::each_stretch(routing_.mesh, routing_.space.filter_of(agent_), polys, agent_.place.at,
                      place, [&](Vec2, const nav::Corner& corner) {
                        path.add(corner.at);
                        return path.count < PathOverride::capacity;
                      });
    if (path.count == 0) return std::nullopt;
    const nav::Place entry = nodes_[last].entry;
    return PassingPlace{{place, entry.poly}, unit_or(place - entry.at, {1, 0}), path};
  }

  const Routing& routing_;
  const HotAgent& agent_;
  const PassingPlaceQuery& query_;
  nav::Rules rules_;
  SmallList<Vec2, 32> shut_;
  SmallList<Node, most_nodes> nodes_;
};

}  // namespace

Way::Way(const Routing& routing, const HotAgent& agent) : radius_(agent.radius) {
  points_.push_back(agent.place.at);
  if (!routing.has_usable_corridor(agent)) return;
  float walked = 0;
  routing.each_stretch(agent, [&](Vec2 from, const nav::Corner& corner) {
    points_.push_back(corner.at);
    walked += distance(from, corner.at);
    return !points_.full() && walked < longest_way * agent.radius;
  });
}

Way::Way(const PathOverride& path, const HotAgent& agent) : radius_(agent.radius) {
  points_.push_back(agent.place.at);
  for (const Vec2 corner : path.rest()) points_.push_back(corner);
}

bool Way::is_blocked_by(const HotAgent& other, Vec2 at) const {
  const float reach = radius_ + (1 + passing_gap) * other.radius;
  for (std::uint32_t k = 1; k < points_.size(); ++k) {
    if (segment_distance_squared(at, points_[k - 1], points_[k]) < square(reach)) return true;
  }
  return false;
}

std::optional<PassingPlace> find_passing_place(const Routing& routing, const HotAgent& agent,
                                               const PassingPlaceQuery& query) {
  return PlaceSearch(routing, agent, query).run();
}

}  // namespace throng::sim
