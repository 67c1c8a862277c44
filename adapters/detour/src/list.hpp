// A vector whose memory comes from the host's hook.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <vector>

#include "throng/types.hpp"

namespace throng::detour {

template <class T>
struct HostMemory {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;

  HostMemory(const Allocator& host) : hook(host) {}
  template <class Other>
  HostMemory(const HostMemory<Other>& other) : hook(other.hook) {}

  T* allocate(std::size_t count) const {
    if (hook.allocate == nullptr) return static_cast<T*>(::operator new(bytes(count)));
    return static_cast<T*>(hook.allocate(hook.context, bytes(count), alignof(T)));
  }
  void deallocate(T* block, std::size_t count) const {
    if (hook.release == nullptr) {
      ::operator delete(block);
    } else {
      hook.release(hook.context, block, bytes(count), alignof(T));
    }
  }
  friend bool operator==(const HostMemory& a, const HostMemory& b) {
    return a.hook.release == b.hook.release && a.hook.context == b.hook.context;
  }

  Allocator hook;

 private:
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some lists do hold pointers.
  static std::size_t bytes(std::size_t count) { return count * sizeof(T); }
};

template <class T>
using List = std::vector<T, HostMemory<T>>;

}  // namespace throng::detour
