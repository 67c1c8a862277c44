// Memory from Detour's own hook, which a game may have replaced.
#pragma once

#include <DetourAlloc.h>

#include <memory>
#include <new>
#include <utility>

#include "../../detour/src/list.hpp"
#include "throng/types.hpp"

namespace throng::detour {

/// `dtAlloc` and `dtFree`, as Throng takes them.
Allocator detour_allocator();

/// Null if there is no memory.
template <class T, class... Arguments>
T* create(Arguments&&... arguments) {
  void* room = dtAlloc(sizeof(T), DT_ALLOC_PERM);
  return room != nullptr ? new (room) T(std::forward<Arguments>(arguments)...) : nullptr;
}

template <class T>
void destroy(T* object) {
  if (object == nullptr) return;
  std::destroy_at(object);
  dtFree(object);
}

/// Gives `items` room for `count` plain values in place of what it held, or returns false and
/// leaves it alone.
template <class T>
bool reallocate(T*& items, int count) {
  if (count < 0) return false;
  // An allocator may answer null to a request for no bytes.
  const auto room_for = static_cast<std::size_t>(count > 0 ? count : 1);
  void* room = dtAlloc(room_for * sizeof(T), DT_ALLOC_PERM);
  if (room == nullptr) return false;
  dtFree(std::exchange(items, static_cast<T*>(room)));
  return true;
}

/// Starts loading the memory from one field to another, which is about to be read.
inline void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] const void* last) {
#if defined(__GNUC__)
  constexpr std::size_t cache_line = 64;
  for (const char* at = static_cast<const char*>(first); at < last; at += cache_line) {
    __builtin_prefetch(at);
  }
  __builtin_prefetch(last);
  // GCC takes a function that only prefetches to have no effect, and drops the calls of it.
  __asm__ volatile("");
#endif
}

}  // namespace throng::detour
