// Levels and measures that the tests of a game's crowd share.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "support/play.hpp"

namespace throng::test {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float degree = pi / 180;

/// Two rooms, and a wall at x = 0 with doors at z = 0 and z = 10.
inline NavMesh two_doors(float walkable_width = 1) {
  const float half = walkable_width / 2;
  return slabs(
      {{-30, -15, -1, 20}, {-1, -half, 1, half}, {-1, 10 - half, 1, 10 + half}, {1, -15, 30, 20}});
}
inline constexpr PolygonRef near_door = 2;
inline constexpr PolygonRef far_door = 3;

/// The angle of `point` around `centre`, from x toward z.
inline float bearing(Vec3 point, Vec3 centre) {
  return std::atan2(point.z - centre.z, point.x - centre.x);
}

inline float angle_between(float a, float b) { return std::fabs(std::remainder(a - b, 2 * pi)); }

inline std::vector<AgentId> add_all(Play& play, const std::vector<Vec3>& places,
                                    const AgentDef& def = {}) {
  std::vector<AgentId> ids;
  ids.reserve(places.size());
  for (const Vec3 place : places) ids.push_back(*play.add(place, def));
  return ids;
}

inline DoorId door_on(Play& play, PolygonRef polygon) { return *play.add_door({&polygon, 1}); }

inline std::size_t count_told(const Play& play, EventType type) {
  return static_cast<std::size_t>(std::ranges::count(play.history, type, &Event::type));
}

/// Whether the path that an agent holds leads over a polygon.
inline bool heads_through(const Play& play, AgentId agent, PolygonRef polygon) {
  return std::ranges::count(play.path(agent)->path.corridor, polygon) > 0;
}

inline bool on_floor(const NavMesh& mesh, Vec3 point) {
  const Result<MeshPoint> floor = mesh.nearest_point(point);
  return floor && apart(floor->position, point) < 0.01F &&
         std::fabs(floor->position.y - point.y) < 0.01F;
}

}  // namespace throng::test
