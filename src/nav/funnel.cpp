#include "nav/funnel.hpp"

#include <optional>

#include "base/assert.hpp"
#include "nav/crossing.hpp"

namespace throng::nav {

namespace {

// A bend is worked out together with those in the next few polygons, in this many sweeps.
constexpr std::uint32_t polygons_beyond_a_bend = 8;
constexpr int bend_sweeps = 3;
// In agent heights of the cheaper ground. A bend that saves less is left out.
constexpr float least_saving = 0.1F;

struct Portal {
  Vec2 left;
  Vec2 right;
};

/// The way from one polygon into the next. Two can share several edges in one line, which together
/// are one portal.
struct Passage {
  const Edge* edge = nullptr;  ///< The first, or null if there is none.
  Portal portal;
};

Passage join_edges(std::span<const Edge> edges, PolyIndex to) {
  Passage passage;
  for (const Edge& edge : edges) {
    if (edge.neighbour != to) continue;
    Portal& portal = passage.portal;
    if (passage.edge == nullptr) {
      if ((edge.ways & Edge::out) != 0) passage = {&edge, {edge.a, edge.b}};
    } else if (edge.inward != Vec2{}) {
      if (edge.a == portal.right) portal.right = edge.b;
      if (edge.b == portal.left) portal.left = edge.a;
    }
  }
  return passage;
}

inline Passage find_passage(const Poly& from, PolyIndex to) {
  const std::span<const Edge> edges(from.edges, from.edge_count);
  if (!edges.empty() && edges.size() <= usual_sides) {
    const std::uint32_t found =
        edge_bits(edges, [to](const Edge& edge) { return edge.neighbour == to; });
    if (found != 0 && (found & (found - 1)) == 0) {
      const Edge& edge = edges[static_cast<std::size_t>(std::countr_zero(found))];
      return {(edge.ways & Edge::out) != 0 ? &edge : nullptr, {edge.a, edge.b}};
    }
  }
  return join_edges(edges, to);
}

/// The wedge of directions from an apex that passes through every portal so far.
class Funnel {
 public:
  explicit Funnel(Vec2 apex) : apex_(apex) {
    // With both sides at the apex, any portal narrows it.
    sides_[0].at = sides_[1].at = apex;
  }

  /// Returns false, and has a `corner`, if the portal lies wholly to one side.
  bool narrow(Portal portal, std::uint32_t index) {
    const Vec2 to_left = portal.left - apex_;
    const Vec2 to_right = portal.right - apex_;
    const Vec2 left = sides_[0].at - apex_;
    const Vec2 right = sides_[1].at - apex_;
    const bool left_closes = cross(left, to_left) >= 0;
    const bool right_closes = cross(right, to_right) <= 0;
    turns_left_ = right_closes & (cross(left, to_right) < 0);
    if (turns_left_ | (left_closes & (cross(right, to_left) > 0))) return false;
    const float squared = length_squared(portal.right - portal.left);
    move_side(0, left_closes, {portal.left, index, squared});
    move_side(1, right_closes, {portal.right, index, squared});
    return true;
  }

  Corner corner() const {
    const Side& side = sides_[turns_left_ ? 0 : 1];
    const float room = std::sqrt(side.squared_room);
    return {side.at, CornerKind::turn, side.index, turns_left_ ? -room : room};
  }

 private:
  struct Side {
    Vec2 at;
    std::uint32_t index = 0;
    float squared_room = square(huge);
  };

  /// A corner that several portals share has the width of the narrowest. Whether a side moves is as
  /// good as random, so one that does not is written to a spare place, without a branch.
  void move_side(std::size_t side, bool moves, Side to) {
    static constexpr std::array<float, 2> unless_shared{square(huge), 0};
    const bool is_shared =
        std::bit_cast<std::uint64_t>(sides_[side].at) == std::bit_cast<std::uint64_t>(to.at);
    to.squared_room =
        std::min(to.squared_room, sides_[side].squared_room + unless_shared[is_shared]);
    sides_[side + 2 * static_cast<std::size_t>(!moves)] = to;
  }

  Vec2 apex_;
  std::array<Side, 4> sides_;  ///< The left, the right, and two spare.
  bool turns_left_ = false;
};

/// The portals that a funnel has passed, the nearest first.
struct PassedPortals {
  void add(const Portal& portal, bool changes_area) {
    is_plain = is_plain && !changes_area && !portals.full();
    if (is_plain) portals.push_back(portal);
  }

  SmallList<Portal, 64> portals;
  bool is_plain = true;  ///< The list is whole, and no cost changes on the way.
};

/// Where a walker steps onto the link that is at this index of the corridor.
Vec2 link_entry(const Mesh& mesh, Corridor corridor, std::uint32_t index, Vec2 end) {
  const Edge* onward =
      index > 1 ? find_portal(mesh, corridor[index - 1], corridor[index - 2]) : nullptr;
  const Vec2 bound_for = onward != nullptr ? mix(onward->a, onward->b, 0.5F) : end;
  return find_jump(mesh, corridor[index + 1], corridor[index], bound_for)->a;
}

Corner first_corner(const Mesh& mesh, const Filter* filter, Corridor corridor, Vec2 from, Vec2 end,
                    PassedPortals* passed = nullptr);

/// The bend at the corridor's first portal, if one pays. It starts from the shortest path, and
/// moves each crossing of a change of cost in turn to its best place. So it never makes a path
/// costlier.
std::optional<Corner> find_bend(const Mesh& mesh, const Filter& filter, Corridor corridor,
                                Vec2 from, Vec2 end) {
  struct Bend {
    Portal portal;
    Vec2 at;
    float rate = 0;  ///< Beyond it.
    std::uint32_t index = 0;
  };
  const auto rate_of = [&](std::uint32_t index) {
    return filter.area_costs[mesh.poly(corridor[index]).area];
  };
  const std::uint32_t own = count_of(corridor) - 1;
  if (rate_of(own) == rate_of(own - 1)) return std::nullopt;
  SmallList<Bend, polygons_beyond_a_bend> bends;
  for (std::uint32_t index = own; index-- > 0 && own - index <= polygons_beyond_a_bend;) {
    const auto [edge, portal] = find_passage(mesh.poly(corridor[index + 1]), corridor[index]);
    if (edge == nullptr || edge->inward == Vec2{}) break;
    if (rate_of(index) == rate_of(index + 1)) continue;
    bends.push_back({portal, {}, rate_of(index), index});
  }
  const Bend& last = bends.back();
  const Vec2 exit = shortest_crossing(last.portal.left, last.portal.right, from, end);
  const Vec2 target = first_corner(mesh, nullptr, corridor.first(last.index + 1), exit, end).at;
  const auto before = [&](std::uint32_t k) { return k > 0 ? bends[k - 1].at : from; };
  const auto after = [&](std::uint32_t k) {
    return k + 1 < bends.size() ? bends[k + 1].at : target;
  };
  const auto cost = [&] {
    float total = rate_of(own) * distance(from, bends[0].at);
    for (std::uint32_t k = 0; k < bends.size(); ++k)
      total += bends[k].rate * distance(bends[k].at, after(k));
    return total;
  };
  for (std::uint32_t k = 0; k < bends.size(); ++k) {
    bends[k].at = shortest_crossing(bends[k].portal.left, bends[k].portal.right, before(k), target);
  }
  const float straight = cost();
  for (int sweep = 0; sweep < bend_sweeps; ++sweep) {
    for (std::uint32_t k = 0; k < bends.size(); ++k) {
      const float ratio = bends[k].rate / (k > 0 ? bends[k - 1].rate : rate_of(own));
      bends[k].at = cheapest_crossing(bends[k].portal.left, bends[k].portal.right, before(k),
                                      after(k), ratio);
    }
  }
  const Bend& first = bends[0];
  const float worth = least_saving * mesh.def().agent_height * std::min(first.rate, rate_of(own));
  if (straight - cost() < worth || distance(from, first.at) <= 4 * mesh.tolerance()) {
    return std::nullopt;
  }
  const float width = distance(first.portal.left, first.portal.right);
  return Corner{first.at, CornerKind::turn, first.index,
                std::copysign(width, cross(first.at - from, after(0) - first.at))};
}

/// With no filter, it has no bends.
Corner first_corner(const Mesh& mesh, const Filter* filter, Corridor corridor, Vec2 from, Vec2 end,
                    PassedPortals* passed) {
  THRONG_ASSERT(!corridor.empty());
  const float touching = 4 * mesh.tolerance();
  Funnel funnel(from);
  bool started = false;
  Corner last{end, CornerKind::end};
  const Poly* next = &mesh.poly(corridor.back());
  for (std::uint32_t index = count_of(corridor) - 1; index-- > 0;) {
    const Poly& here = *std::exchange(next, &mesh.poly(corridor[index]));
    prefetch_edges(*next);
    const auto [edge, portal] = find_passage(here, corridor[index]);
    if (edge == nullptr) return {from, CornerKind::broken};
    if (edge->inward == Vec2{}) {
      last = {link_entry(mesh, corridor, index, end), CornerKind::link, index};
      break;
    }
    const bool changes_area = next->area != here.area;
    if (passed != nullptr) passed->add(portal, changes_area);
    if (filter != nullptr && changes_area && Funnel(funnel).narrow(portal, index)) {
      if (const auto bend = find_bend(mesh, *filter, corridor.first(index + 2), from, end)) {
        last = *bend;
        break;
      }
    }
    if (!started && edge->depth(from) <= touching) {
      if (passed != nullptr) passed->is_plain = false;
      // From a portal's own line there is no wedge: the walker is in it, or goes to its near end.
      const Vec2 near = nearest_on_segment(from, portal.left, portal.right);
      if (std::fabs(cross(edge->inward, near - from)) <= touching) continue;
      const float width = distance(portal.left, portal.right);
      return {near, CornerKind::turn, index, near == portal.left ? -width : width};
    }
    if (!funnel.narrow(portal, index)) return funnel.corner();
    started = true;
  }
  return funnel.narrow({last.at, last.at}, 0) || funnel.corner().at == last.at ? last
                                                                               : funnel.corner();
}

}  // namespace

const Edge* find_jump(const Mesh& mesh, PolyIndex from, PolyIndex to, Vec2 away_from) {
  const Edge* found = nullptr;
  for (const Edge& edge : mesh.edges(from)) {
    if (edge.neighbour != to || (edge.ways & Edge::out) == 0) continue;
    if (found == nullptr || distance(edge.a, away_from) > distance(found->a, away_from))
      found = &edge;
  }
  return found;
}

const Edge* find_portal(const Mesh& mesh, PolyIndex from, PolyIndex to) {
  return find_passage(mesh.poly(from), to).edge;
}

Corner next_corner(const Mesh& mesh, const Filter& filter, Corridor corridor, Vec2 from, Vec2 end) {
  return first_corner(mesh, &filter, corridor, from, end);
}

Corner next_corner(const Mesh& mesh, const Filter& filter, Corridor corridor, Vec2 from, Vec2 end,
                   Wedge& seen_from) {
  PassedPortals passed;
  const Corner corner = first_corner(mesh, &filter, corridor, from, end, &passed);
  seen_from = Wedge::closed();
  if (!passed.is_plain || corner.kind == CornerKind::broken) return corner;
  const std::uint32_t count = corner.kind == CornerKind::turn
                                  ? count_of(corridor) - 1 - corner.index
                                  : passed.portals.size();
  // It starts as the whole plane on the walker's side.
  const Vec2 side = right_of(from - corner.at);
  seen_from = {-side, side};
  for (std::uint32_t k = 0; k < count; ++k) {
    const std::array<Vec2, 2> rights{seen_from.right, passed.portals[k].left - corner.at};
    const std::array<Vec2, 2> lefts{seen_from.left, passed.portals[k].right - corner.at};
    seen_from = {lefts[cross(lefts[0], lefts[1]) > 0], rights[cross(rights[0], rights[1]) < 0]};
  }
  return corner;
}

float corridor_length(const Mesh& mesh, const Filter& filter, Corridor corridor, Vec2 from,
                      Vec2 end) {
  float total = 0;
  each_stretch(mesh, filter, corridor, from, end, [&](Vec2 start, const Corner& corner) {
    total += distance(start, corner.at);
    return true;
  });
  return total;
}

void measure(Path& path) {
  path.length = 0;
  Vec3 from = path.start;
  for (const PathCorner& corner : path.corners)
    path.length += length(corner.position - std::exchange(from, corner.position));
}

Path describe_path(const Mesh& mesh, const Filter& filter, Corridor corridor, Vec3 from, Vec2 end) {
  THRONG_ASSERT(!corridor.empty());
  Path path;
  path.start = mesh.to_world(from);
  path.end = mesh.to_world(Place{end, corridor.front()});
  for (auto at = corridor.rbegin(); at != corridor.rend(); ++at) {
    path.corridor.push_back(mesh.detail(*at).ref);
  }
  // The pieces of a polygon have its ref.
  path.corridor.erase(std::unique(path.corridor.begin(), path.corridor.end()), path.corridor.end());
  each_stretch(mesh, filter, corridor, flat(from), end, [&](Vec2, const Corner& corner) {
    const bool link = corner.kind == CornerKind::link;
    const Place place{corner.at, corridor[corner.index + (link ? 1 : 0)]};
    const Vec3 at = mesh.point(place);

    path.corners.push_back({mesh.to_world(at), link ? mesh.detail(corridor[corner.index]).ref : 0});
    return true;
  });
  measure(path);
  return path;
}

}  // namespace throng::nav
