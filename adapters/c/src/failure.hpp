// How a call fails. Faults in its arguments are thrown, and caught before they reach the host.
#pragma once

#include <cstddef>
#include <exception>
#include <span>
#include <string_view>

#include "throng/throng.h"
#include "throng/types.hpp"

namespace throng::c {

/// Thrown once its message has been left for `throng_last_error`.
struct Refusal {
  throng_result code = THRONG_INVALID_ARGUMENT;
};

/// Leaves a message for `throng_last_error`, formatted as by `printf`, and returns the code.
#if defined(__GNUC__)
__attribute__((format(printf, 2, 3)))
#endif
throng_result
fail(throng_result code, const char* format, ...);

throng_result fail(const Error& error);

/// Copies as many whole UTF-8 characters as fit before a closing 0.
void copy_text(std::span<char> to, std::string_view from);

template <class T>
T& need(T* pointer, const char* name) {
  if (pointer == nullptr) throw Refusal{fail(THRONG_INVALID_ARGUMENT, "%s is null", name)};
  return *pointer;
}

/// A failed allocation unwinds through this library's copy of the core, which frees what it held.
template <class Work>
throng_result guarded(const Work& work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    return refusal.code;
  } catch (const std::exception&) {
    return fail(THRONG_OUT_OF_MEMORY, "memory ran out");
  }
}

}  // namespace throng::c
