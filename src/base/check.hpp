// Making errors, and checking what the host passes in.
#pragma once

#include <cmath>
#include <cstdint>

#include "base/math.hpp"
#include "throng/types.hpp"

namespace throng {

/// An error whose message is formatted as by `printf`.
#if defined(__GNUC__)
__attribute__((format(printf, 2, 3)))
#endif
Error fail(ErrorCode code, const char* format, ...);

/// False for NaN too.
inline bool is_sane(float a) { return std::fabs(a) <= max_coordinate; }
inline bool is_sane(Vec3 a) { return is_sane(a.x) && is_sane(a.y) && is_sane(a.z); }

/// A value that the simulation has worked out, brought within what the API accepts.
inline float tame(float a) { return std::clamp(a, -max_coordinate, max_coordinate); }
inline Vec2 tame(Vec2 a) { return {tame(a.x), tame(a.z)}; }
inline Vec3 tame(Vec3 a) { return {tame(a.x), tame(a.y), tame(a.z)}; }

/// Checks values in turn, and keeps the first fault.
class Check {
 public:
  Check& point(const char* name, Vec3 value);
  Check& within(const char* name, double value, double low, double high);
  /// A length, speed or time that can be divided by.
  Check& positive(const char* name, float value);
  Check& not_negative(const char* name, float value);
  Check& not_negative(const char* name, Vec3 value);
  Check& allocator(const Allocator& hook);

  bool failed() const { return !status_.ok(); }
  const Status& status() const { return status_; }
  const Error& error() const { return status_.error(); }

 private:
  Status status_;
};

}  // namespace throng
