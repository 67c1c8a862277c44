#include "crowd/danger_guide.hpp"

namespace throng::sim {

Guide::Guide(const World& world, const Body& body, const Route& route)
    : start(world.danger->point_of(body)) {
  const Mind& mind = world.minds[body.slot];
  bool ends = false;
  if (route.active()) {
    std::uint32_t index = route.next;
    while (index < route.count && !corners.full()) corners.push_back(route.corners[index++]);
    ends = index == route.count && route.whole != 0;
  } else {
    nav::each_stretch(world.mesh, world.corridors.view(mind.corridor), body.place.at, mind.end.at,
                      [&](Vec2, const nav::Corner& corner) {
                        corners.push_back(world.danger->terrain().to_cells(corner.at));
                        ends = corner.kind == nav::CornerKind::end;
                        return corner.kind == nav::CornerKind::turn && !corners.full();
                      });
  }
  float left = ends ? -world.danger->cells(mind.order.stop_distance) : 0;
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
