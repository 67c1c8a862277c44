#include "base/check.hpp"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace throng {

void detail::value_of_failed_result(const Error& error) {
  std::fprintf(stderr, "throng: took the value of a failed result: %s\n", error.message.c_str());
  std::abort();
}

Error fail(ErrorCode code, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int size = std::vsnprintf(nullptr, 0, format, arguments);
  va_end(arguments);
  Error error{code, std::string(size > 0 ? static_cast<std::size_t>(size) : 0, ' ')};
  va_start(arguments, format);
  std::vsnprintf(error.message.data(), error.message.size() + 1, format, arguments);
  va_end(arguments);
  return error;
}

Check& Check::point(const char* name, Vec3 value) {
  if (!failed() && !is_sane(value)) {
    status_ = fail(ErrorCode::invalid_argument,
                   "%s is (%g, %g, %g), but each coordinate must be finite and within %g", name,
                   value.x, value.y, value.z, max_coordinate);
  }
  return *this;
}

Check& Check::within(const char* name, double value, double low, double high) {
  if (!failed() && !(value >= low && value <= high)) {
    status_ = fail(ErrorCode::invalid_argument, "%s is %g, but must be from %g to %g", name, value,
                   low, high);
  }
  return *this;
}

Check& Check::positive(const char* name, float value) {
  constexpr float smallest = 1e-6F;
  return within(name, value, smallest, max_coordinate);
}

Check& Check::not_negative(const char* name, float value) {
  return within(name, value, 0, max_coordinate);
}

Check& Check::not_negative(const char* name, Vec3 value) {
  return not_negative(name, value.x).not_negative(name, value.y).not_negative(name, value.z);
}

Check& Check::allocator(const Allocator& hook) {
  if (!failed() && (hook.allocate == nullptr) != (hook.release == nullptr)) {
    status_ = fail(ErrorCode::invalid_argument, "an allocator needs both allocate and release");
  }
  return *this;
}

}  // namespace throng
