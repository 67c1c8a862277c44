// Stand-ins for the people at the other end of the network.
#pragma once

#include <cmath>
#include <deque>
#include <throng/crowd.hpp>

namespace zone {

struct Client {
  const char* name;
  std::deque<throng::Vec3> trip;  ///< It starts at the first point.
  bool fights;                    ///< It stands while a monster is near enough to hit.

  /// Where it would like to be after some seconds.
  throng::Vec3 steer(const throng::Crowd& crowd, throng::Vec3 at, float seconds) {
    constexpr float speed = 4.2F;
    const auto away = [&](throng::Vec3 to) { return std::hypot(to.x - at.x, to.z - at.z); };
    while (!trip.empty() && away(trip.front()) < 1.5F) trip.pop_front();
    if (trip.empty()) return at;
    for (const throng::PathCorner& corner : crowd.find_path(at, trip.front()).value().corners) {
      if (away(corner.position) < 0.5F) continue;
      const float share = std::fmin(speed * seconds / away(corner.position), 1.0F);
      return {std::lerp(at.x, corner.position.x, share), at.y,
              std::lerp(at.z, corner.position.z, share)};
    }
    return at;
  }
};

inline const std::vector<Client> clients{
    {"knight",
     {{-45, 0, -12}, {-42, 0, 8}, {-26, 0, 12}, {-4, 0, 12}, {22, 0, 9}, {38, 0, 7}},
     true},
    {"paladin",
     {{-43, 0, -15}, {-25, 0, -11}, {-11, 0, -12}, {10, 0, -12}, {26, 0, -8}, {36, 0, -6}},
     true},
    {"thief",
     {{-45, 0, -6},
      {-44, 0, 12},
      {-40, 0, -16},
      {-25, 0, -11},
      {-10, 0, -3},
      {0, 0, 11},
      {22, 0, 14},
      {23, 0, -22},
      {4, 2, -22}},
     false},
};

}  // namespace zone
