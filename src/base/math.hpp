// Vectors in the horizontal plane, and maths that gives the same bits on every platform.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "throng/types.hpp"

namespace throng {

inline constexpr float pi = 3.14159265358979F;
/// Stands for "no limit". Its square is still finite.
inline constexpr float huge = 1e18F;

/// A point or vector seen from above.
struct Vec2 {
  float x = 0;
  float z = 0;

  friend bool operator==(const Vec2&, const Vec2&) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.z}; }
constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.z * k}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }

constexpr Vec2 flat(Vec3 a) { return {a.x, a.z}; }
constexpr Vec3 lift(Vec2 a, float y = 0) { return {a.x, y, a.z}; }

constexpr float square(float a) { return a * a; }
constexpr float saturate(float a) { return std::min(std::max(a, 0.0F), 1.0F); }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }
/// Positive when `b` points to the right of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.z - a.z * b.x; }
/// A quarter turn to the right, in a right-handed world with y up.
constexpr Vec2 right_of(Vec2 a) { return {-a.z, a.x}; }
/// Turns `a` to the right by the angle whose cosine and sine are `turn`.
constexpr Vec2 rotate(Vec2 a, Vec2 turn) { return a * turn.x + right_of(a) * turn.z; }
constexpr Vec2 mix(Vec2 a, Vec2 b, float t) { return a + (b - a) * t; }
constexpr float length_squared(Vec2 a) { return dot(a, a); }
constexpr float length_squared(Vec3 a) { return a.x * a.x + a.y * a.y + a.z * a.z; }
inline float length(Vec2 a) { return std::sqrt(length_squared(a)); }
inline float length(Vec3 a) { return std::sqrt(length_squared(a)); }
inline float distance(Vec2 a, Vec2 b) { return length(b - a); }

inline Vec2 unit_or(Vec2 a, Vec2 fallback) {
  const float size = length(a);
  return size > 1e-18F ? a * (1 / size) : fallback;
}

inline Vec2 limit_length(Vec2 a, float most) {
  const float squared = length_squared(a);
  return squared > most * most ? a * (most / std::sqrt(squared)) : a;
}

/// Where on the segment from `a` to `b` the point nearest `p` lies, from 0 to 1.
inline float nearest_fraction(Vec2 p, Vec2 a, Vec2 b) {
  const float squared = length_squared(b - a);
  return squared > 0 ? saturate(dot(p - a, b - a) / squared) : 0;
}

inline Vec2 nearest_on_segment(Vec2 p, Vec2 a, Vec2 b) {
  return mix(a, b, nearest_fraction(p, a, b));
}

inline float segment_distance_squared(Vec2 p, Vec2 a, Vec2 b) {
  return length_squared(nearest_on_segment(p, a, b) - p);
}

constexpr bool segments_cross(Vec2 p, Vec2 q, Vec2 a, Vec2 b) {
  return (cross(q - p, a - p) < 0) != (cross(q - p, b - p) < 0) &&
         (cross(b - a, p - a) < 0) != (cross(b - a, q - a) < 0);
}

/// Rounds down. Values beyond a billion are clamped, so that the conversion is always defined.
constexpr std::int32_t floor_to_int(float a) {
  const float clamped = std::min(std::max(a, -1e9F), 1e9F);
  const auto whole = static_cast<std::int32_t>(clamped);
  return whole - static_cast<std::int32_t>(static_cast<float>(whole) > clamped);
}

/// The cosine and sine of an angle, to about 1e-6, by Taylor series. The C library's differ between
/// platforms.
constexpr Vec2 turn_by(float radians) {
  const std::int32_t quarters = floor_to_int(radians * (2 / pi) + 0.5F);
  const float a = radians - static_cast<float>(quarters) * (pi / 2);
  const float s = a * a;
  const Vec2 turn{1 - s / 2 * (1 - s / 12 * (1 - s / 30 * (1 - s / 56))),
                  a * (1 - s / 6 * (1 - s / 20 * (1 - s / 42)))};
  const Vec2 odd = (quarters & 1) != 0 ? right_of(turn) : turn;
  return (quarters & 2) != 0 ? -odd : odd;
}

/// The widest arc that the host may give, in radians: a whole turn, with room for its rounding.
inline constexpr float widest_arc = 2 * 3.1416F;

/// Whether a unit direction lies in an arc around another. An arc of 0 radians is the whole circle.
constexpr bool is_within_arc(Vec2 direction, Vec2 middle, float arc) {
  return arc == 0 || arc >= 2 * pi - 0.01F || dot(direction, middle) >= turn_by(arc / 2).x;
}

/// The angle in radians for which `turn_by` points along `a`, from -pi to pi, to about 1e-5.
inline float angle_of(Vec2 a) {
  const float size = length(a);
  if (size == 0) return 0;
  // Halving the angle twice brings the tangent below 0.42, where the series is short.
  const float half = std::fabs(a.z) / (size + std::fabs(a.x));
  const float t = half / (1 + std::sqrt(1 + half * half));
  const float s = t * t;
  const float acute =
      4 * t * (1 - s * (1.0F / 3 - s * (1.0F / 5 - s * (1.0F / 7 - s * (1.0F / 9 - s / 11)))));
  const float upper = a.x < 0 ? pi - acute : acute;
  return a.z < 0 ? -upper : upper;
}

/// Spreads every bit of `a` over the result (the finaliser of SplitMix64).
constexpr std::uint64_t scramble(std::uint64_t a) {
  a = (a ^ (a >> 30)) * 0xbf58476d1ce4e5b9ULL;
  a = (a ^ (a >> 27)) * 0x94d049bb133111ebULL;
  return a ^ (a >> 31);
}

/// A repeatable stream of numbers from 0 up to but not including 1 (SplitMix64).
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(scramble(seed)) {}

  constexpr float next() {
    state_ += 0x9e3779b97f4a7c15ULL;
    return static_cast<float>(scramble(state_) >> 40) / 16777216.0F;
  }

 private:
  std::uint64_t state_;
};

}  // namespace throng
