// The little arithmetic on points and boxes that levels need.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

#include "throng/io/level.hpp"

namespace throng::io {

inline Vec3 times(Vec3 point, float factor) {
  return {point.x * factor, point.y * factor, point.z * factor};
}

inline Vec3 between(Vec3 from, Vec3 to, double share) {
  const auto mix = [share](double a, double b) { return static_cast<float>(a + (b - a) * share); };
  return {mix(from.x, to.x), mix(from.y, to.y), mix(from.z, to.z)};
}

inline bool is_sane(Vec3 point) {
  return std::fabs(point.x) <= max_coordinate && std::fabs(point.y) <= max_coordinate &&
         std::fabs(point.z) <= max_coordinate;
}

inline std::string point_text(Vec3 point) {
  return fmt::format("({:g}, {:g}, {:g})", point.x, point.y, point.z);
}

/// Twice the area long. It points to the side from which the corners run counter-clockwise.
inline std::array<double, 3> face_normal(Vec3 a, Vec3 b, Vec3 c) {
  const std::array<double, 3> u{double{b.x} - a.x, double{b.y} - a.y, double{b.z} - a.z};
  const std::array<double, 3> v{double{c.x} - a.x, double{c.y} - a.y, double{c.z} - a.z};
  return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
}

inline std::array<Vec3, 3> corners_of(const Level& level, std::size_t triangle) {
  const auto [a, b, c] = level.triangles[triangle];
  return {level.vertices[a], level.vertices[b], level.vertices[c]};
}

inline Vec3 lowest(Vec3 a, Vec3 b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

inline Vec3 highest(Vec3 a, Vec3 b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

inline Vec3 size_of(const Bounds& box) {
  return {box.high.x - box.low.x, box.high.y - box.low.y, box.high.z - box.low.z};
}

inline Bounds box_around(const Bounds& a, const Bounds& b) {
  return {lowest(a.low, b.low), highest(a.high, b.high)};
}

/// There must be a point.
inline Bounds box_around(std::span<const Vec3> points) {
  Bounds box{points[0], points[0]};
  for (const Vec3 point : points) box = box_around(box, {point, point});
  return box;
}

inline bool boxes_touch(const Bounds& a, const Bounds& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
         a.low.z <= b.high.z && b.low.z <= a.high.z;
}

}  // namespace throng::io
