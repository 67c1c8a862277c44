// Assertions, for mistakes in Throng itself. Bad input from the host gets an error (check.hpp).
#pragma once

#include <cstdio>
#include <cstdlib>

namespace throng::detail {

[[noreturn]] inline void assertion_failed(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: throng: assertion failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace throng::detail

/// Aborts if the condition is false. With `NDEBUG` the condition is compiled but never evaluated.
#ifdef NDEBUG
#define THRONG_ASSERT(condition) static_cast<void>(false && (condition))
#else
#define THRONG_ASSERT(condition)      \
  ((condition) ? static_cast<void>(0) \
               : ::throng::detail::assertion_failed(#condition, __FILE__, __LINE__))
#endif
