// Checking the numbers of a state that may have been damaged.
#pragma once

#include "base/math.hpp"

namespace throng {

/// False for NaN too.
inline bool is_within(double most, double value) { return std::fabs(value) <= most; }
inline bool is_within(double most, Vec2 a) { return is_within(most, a.x) && is_within(most, a.z); }
inline bool is_within(double most, Vec3 a) {
  return is_within(most, flat(a)) && is_within(most, a.y);
}

template <class... Values>
bool are_within(double most, const Values&... values) {
  return (is_within(most, values) && ...);
}

/// Whether each is at most what sums of the host's own coordinates, speeds and times can reach.
template <class... Values>
bool are_modest(const Values&... values) {
  return are_within(16.0 * max_coordinate, values...);
}

/// The same for those that may be `huge`, or a few times that.
template <class... Values>
bool are_finite(const Values&... values) {
  return are_within(16.0 * huge, values...);
}

}  // namespace throng
