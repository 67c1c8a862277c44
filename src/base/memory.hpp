// Containers whose memory comes from the host's allocator.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "throng/types.hpp"

namespace throng {

/// Marks the absence of an index.
inline constexpr std::uint32_t none = 0xffffffff;

/// A standard allocator over the hook. It has no default, so no container can bypass the hook.
template <class T>
class Hooked {
 public:
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  Hooked(const Allocator& hook) : hook_(hook) {}
  template <class Other>
  Hooked(const Hooked<Other>& other) : hook_(other.hook()) {}

  T* allocate(std::size_t count) {
    const std::size_t bytes = count * sizeof(T);
    return static_cast<T*>(hooked() ? hook_.allocate(hook_.context, bytes, alignof(T))
                                    : ::operator new (bytes, std::align_val_t{alignof(T)}));
  }

  void deallocate(T* block, std::size_t count) {
    if (hooked()) {
      hook_.release(hook_.context, block, count * sizeof(T), alignof(T));
    } else {
      ::operator delete (block, std::align_val_t{alignof(T)});
    }
  }

  const Allocator& hook() const { return hook_; }

  friend bool operator==(const Hooked& a, const Hooked& b) {
    return a.hook_.allocate == b.hook_.allocate && a.hook_.context == b.hook_.context;
  }

 private:
  bool hooked() const { return hook_.allocate != nullptr && hook_.release != nullptr; }

  Allocator hook_;
};

template <class T>
using Array = std::vector<T, Hooked<T>>;

/// Its order differs between platforms, so nothing may depend on that.
template <class Key, class Value>
using HashMap = std::unordered_map<Key, Value, std::hash<Key>, std::equal_to<>,
                                   Hooked<std::pair<const Key, Value>>>;

template <class T, class... Arguments>
T* create(const Allocator& hook, Arguments&&... arguments) {
  // The constructor may throw in a build with exceptions.
  const auto release = [&hook](T* block) { Hooked<T>(hook).deallocate(block, 1); };
  std::unique_ptr<T, decltype(release)> block(Hooked<T>(hook).allocate(1), release);
  new (block.get()) T(std::forward<Arguments>(arguments)...);
  return block.release();
}

/// The hook is taken by value, since it usually lives in the object.
template <class T>
void destroy(Allocator hook, T* object) {
  object->~T();
  Hooked<T>(hook).deallocate(object, 1);
}

template <class Container>
std::uint32_t count_of(const Container& items) {
  return static_cast<std::uint32_t>(items.size());
}

/// Makes room for `count` items, growing geometrically, which `reserve` alone does not.
template <class T>
void make_room(Array<T>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(std::max(count, items.capacity() * 5 / 4));
}

/// Sorts the items, and keeps one of each value.
template <class T>
void sort_and_merge(Array<T>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// The items whose field has this value. They are sorted by that field.
template <class T, class Field>
std::span<const T> equal_run(const Array<T>& items, Field T::*field, Field value) {
  return {std::ranges::lower_bound(items, value, {}, field),
          std::ranges::upper_bound(items, value, {}, field)};
}

inline constexpr std::size_t cache_line = 64;

/// Starts loading memory that is about to be read. The address need not be valid.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__wasm__)
  // WebAssembly has no such hint, but a processor runs on past a load whose value is not used.
  constexpr std::uintptr_t page = 65536;
  const std::uintptr_t last = __builtin_wasm_memory_size(0) * page - 1;
  const std::uintptr_t at = std::min(reinterpret_cast<std::uintptr_t>(address), last);
  [[maybe_unused]] const char byte = *reinterpret_cast<const volatile char*>(at);
#elif defined(__GNUC__)
  __builtin_prefetch(address);
  // GCC takes a function that only prefetches to have no effect, and drops the calls of it.
  __asm__ volatile("");
#endif
}

template <class T>
inline void prefetch_whole(const T& item) {
  const auto* bytes = reinterpret_cast<const char*>(&item);
  for (std::size_t at = 0; at < sizeof(T); at += cache_line) prefetch(bytes + at);
  if constexpr (alignof(T) < cache_line) prefetch(bytes + sizeof(T) - 1);
}

/// Starts loading all of the item some places after `index`, for a loop that is too slow or skips
/// too much for the processor to see it coming.
template <class T>
inline void prefetch_ahead(std::span<T> items, std::size_t index, std::size_t places = 8) {
  prefetch_whole(items[std::min(index + places, items.size() - 1)]);
}

template <class T>
void prefetch_all(const Array<T>& items) {
  const auto* bytes = reinterpret_cast<const char*>(items.data());
  for (std::size_t at = 0; at < items.size() * sizeof(T); at += cache_line) prefetch(bytes + at);
}

/// A vector of fixed capacity that never allocates.
template <class T, std::uint32_t Capacity>
class SmallList {
 public:
  static constexpr std::uint32_t capacity = Capacity;

  /// It leaves its memory as it is, even if the items have default values.
  SmallList() {}

  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }
  std::uint32_t size() const { return size_; }
  void push_back(const T& item) {
    THRONG_ASSERT(!full());
    items_[size_++] = item;
  }
  template <class... Arguments>
  T& emplace_back(Arguments&&... arguments) {
    THRONG_ASSERT(!full());
    return *new (begin() + size_++) T(std::forward<Arguments>(arguments)...);
  }
  /// Has no branch to mispredict. The list must not be full, even if the item is not wanted.
  void push_back_if(bool wanted, const T& item) {
    THRONG_ASSERT(!full());
    items_[size_] = item;
    size_ += wanted ? 1 : 0;
  }
  /// Takes in items that have been written from `end` on.
  void grow_by(std::uint32_t count) {
    THRONG_ASSERT(size_ + count <= Capacity);
    size_ += count;
  }
  void shrink_to(std::uint32_t size) {
    THRONG_ASSERT(size <= size_);
    size_ = size;
  }
  bool contains(const T& item) const { return std::find(begin(), end(), item) != end(); }

  T& operator[](std::uint32_t index) {
    THRONG_ASSERT(index < size_);
    return items_[index];
  }
  const T& operator[](std::uint32_t index) const {
    THRONG_ASSERT(index < size_);
    return items_[index];
  }
  const T& back() const {
    THRONG_ASSERT(!empty());
    return items_[size_ - 1];
  }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }

 private:
  std::uint32_t size_ = 0;  ///< It shares a cache line with the first items.
  union {
    std::array<T, Capacity> items_;
  };
};

}  // namespace throng
