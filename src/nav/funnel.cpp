#include "nav/funnel.hpp"

#include "base/assert.hpp"

namespace throng::nav {

namespace {

struct Portal {
  Vec2 left;
  Vec2 right;
};

/// Two polygons can share several edges in one line, which together are one portal.
Portal whole_portal(const Mesh& mesh, PolyIndex from, const Edge& first) {
  Portal portal{first.a, first.b};
  const auto sides = mesh.sides(from);
  for (const Edge* other = &first + 1; other < sides.data() + sides.size(); ++other) {
    if (other->neighbour != first.neighbour) continue;
    if (other->a == portal.right) portal.right = other->b;
    if (other->b == portal.left) portal.left = other->a;
  }
  return portal;
}

/// The wedge of directions from an apex that passes through every portal so far.
class Funnel {
 public:
  explicit Funnel(Vec2 apex) : apex_(apex) {}

  bool started() const { return started_; }

  /// Returns the corner, if the portal lies wholly to one side.
  const Corner* narrow(Portal portal, std::uint32_t index) {
    const Vec2 to_left = portal.left - apex_;
    const Vec2 to_right = portal.right - apex_;
    const bool left_closes = !started_ || cross(left_.at - apex_, to_left) >= 0;
    const bool right_closes = !started_ || cross(right_.at - apex_, to_right) <= 0;
    if (started_ && right_closes && cross(left_.at - apex_, to_right) < 0) return &left_;
    if (started_ && left_closes && cross(right_.at - apex_, to_left) > 0) return &right_;
    // The width stays squared until it is known which corner the path turns at.
    const float squared = length_squared(portal.right - portal.left);
    if (left_closes) move_side(left_, portal.left, index, -squared);
    if (right_closes) move_side(right_, portal.right, index, squared);
    started_ = true;
    return nullptr;
  }

 private:
  /// A corner that several portals share has the width of the narrowest.
  void move_side(Corner& side, Vec2 to, std::uint32_t index, float room) const {
    const bool narrower = started_ && side.at == to && std::fabs(side.room) < std::fabs(room);
    side = {to, CornerKind::turn, index, narrower ? side.room : room};
  }

  Vec2 apex_;
  Corner left_;
  Corner right_;
  bool started_ = false;
};

Corner with_true_room(Corner corner) {
  corner.room = std::copysign(std::sqrt(std::fabs(corner.room)), corner.room);
  return corner;
}

/// Where a walker steps onto the link that is at this index of the corridor.
Vec2 link_entry(const Mesh& mesh, Corridor corridor, std::uint32_t index, Vec2 end) {
  const Edge* onward =
      index > 1 ? find_portal(mesh, corridor[index - 1], corridor[index - 2]) : nullptr;
  const Vec2 bound_for = onward != nullptr ? mix(onward->a, onward->b, 0.5F) : end;
  return find_jump(mesh, corridor[index + 1], corridor[index], bound_for)->a;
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
  for (const Edge& edge : mesh.edges(from)) {
    if (edge.neighbour == to && (edge.ways & Edge::out) != 0) return &edge;
  }
  return nullptr;
}

Corner next_corner(const Mesh& mesh, Corridor corridor, Vec2 from, Vec2 end) {
  THRONG_ASSERT(!corridor.empty());
  const float touching = 4 * mesh.tolerance();
  Funnel funnel(from);
  Corner last{end, CornerKind::end};
  for (std::uint32_t index = count_of(corridor) - 1; index-- > 0;) {
    const Edge* edge = find_portal(mesh, corridor[index + 1], corridor[index]);
    if (edge == nullptr) return {from, CornerKind::broken};
    if (edge->inward == Vec2{}) {
      last = {link_entry(mesh, corridor, index, end), CornerKind::link, index};
      break;
    }
    const Portal portal = whole_portal(mesh, corridor[index + 1], *edge);
    if (!funnel.started() && edge->depth(from) <= touching) {
      // From a portal's own line there is no wedge: the walker is in it, or goes to its near end.
      const Vec2 near = nearest_on_segment(from, portal.left, portal.right);
      if (std::fabs(cross(edge->inward, near - from)) <= touching) continue;
      const float width = distance(portal.left, portal.right);
      return {near, CornerKind::turn, index, near == portal.left ? -width : width};
    }
    if (const Corner* corner = funnel.narrow(portal, index)) return with_true_room(*corner);
  }
  const Corner* corner = funnel.started() ? funnel.narrow({last.at, last.at}, 0) : nullptr;
  return corner != nullptr && corner->at != last.at ? with_true_room(*corner) : last;
}

float corridor_length(const Mesh& mesh, Corridor corridor, Vec2 from, Vec2 end) {
  float total = 0;
  each_stretch(mesh, corridor, from, end, [&](Vec2 start, const Corner& corner) {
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

Path describe_path(const Mesh& mesh, Corridor corridor, Vec3 from, Vec2 end) {
  THRONG_ASSERT(!corridor.empty());
  Path path;
  path.start = mesh.to_world(from);
  path.end = mesh.to_world(Place{end, corridor.front()});
  for (auto at = corridor.rbegin(); at != corridor.rend(); ++at) {
    path.corridor.push_back(mesh.detail(*at).ref);
  }
  each_stretch(mesh, corridor, flat(from), end, [&](Vec2, const Corner& corner) {
    const bool link = corner.kind == CornerKind::link;
    const Place place{corner.at, corridor[corner.index + (link ? 1 : 0)]};
    const Vec3 at = lift(place.at, mesh.height(place));

    path.corners.push_back({mesh.to_world(at), link ? mesh.detail(corridor[corner.index]).ref : 0});
    return true;
  });
  measure(path);
  return path;
}

}  // namespace throng::nav
