#include "crowd/danger/guide.hpp"

namespace throng::sim {

Guide::Guide(const Danger& danger, const HotAgent& agent, Vec2 own_heading)
    : start(danger.point_of(agent)), heading(own_heading) {
  bool ends = false;
  if (const PathOverride* route = danger.route_of(agent)) {
    const std::span<const Vec2> left = route->rest();
    for (const Vec2 corner : left.first(std::min<std::size_t>(left.size(), capacity))) {
      corners.push_back(danger.terrain().to_cells(corner));
    }
    ends = left.size() <= capacity && route->stops != 0;
  } else {
    danger.routing.each_stretch(agent, [&](Vec2, const nav::Corner& corner) {
      corners.push_back(danger.terrain().to_cells(corner.at));
      ends = corner.kind == nav::CornerKind::end;
      return corner.kind == nav::CornerKind::turn && !corners.full();
    });
  }
  float left = ends ? -danger.cells(danger.routing.terms(agent).stop_distance) : 0;
  for (std::uint32_t index = corners.size(); index-- > 0;) {
    rest[index] = left;
    if (index > 0) left += distance(corners[index - 1], corners[index]);
  }
}

Vec2 Guide::point_after(float length) const {
  Vec2 at = start;
  for (std::uint32_t index = 0; index < corners.size(); ++index) {
    const float far = distance(at, corners[index]);
    const float room = std::max(std::min(length, far + rest[index]), 0.0F);
    if (room < far) return mix(at, corners[index], room / far);
    length -= far;
    at = corners[index];
  }
  return at;
}

}  // namespace throng::sim
