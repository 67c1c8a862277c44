// Between C's values and C++'s. Every conversion is an overload of `assign(to, from)`.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "failure.hpp"
#include "throng/throng.hpp"

namespace throng::c {

// Plain values, in both directions

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
concept Point = std::is_same_v<T, Vec3> || std::is_same_v<T, throng_vec3>;

template <class T>
concept Key = std::is_same_v<T, TileKey> || std::is_same_v<T, throng_tile_key>;

template <class T>
concept Preset = std::is_same_v<T, FilterId> || std::is_same_v<T, AvoidanceId>;

template <Number To>
void assign(To& to, Number auto from) {
  to = static_cast<To>(from);
}

void assign(Point auto& to, const Point auto& from) { to = {from.x, from.y, from.z}; }
void assign(Key auto& to, const Key auto& from) { to = {from.x, from.z, from.layer}; }
void assign(Preset auto& to, std::uint32_t from) { to.index = from; }
void assign(std::uint32_t& to, Preset auto from) { to = from.index; }

template <class Tag>
void assign(Handle<Tag>& to, std::uint64_t from) {
  to = {static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(from >> 32)};
}

template <class Tag>
void assign(std::uint64_t& to, Handle<Tag> from) {
  to = std::uint64_t{from.generation} << 32 | from.index;
}

inline void assign(std::array<float, area_count>& to, const float (&from)[THRONG_AREA_COUNT]) {
  std::ranges::copy(from, to.begin());
}

inline void assign(float (&to)[THRONG_AREA_COUNT], const std::array<float, area_count>& from) {
  std::ranges::copy(from, to);
}

template <std::size_t Size>
void assign(char (&to)[Size], const std::string& from) {
  copy_text(to, from);
}

inline void assign(const char*& to, const char* from) { to = from; }
inline void assign(std::uint64_t*& to, std::uint64_t* from) { to = from; }
inline void assign(throng_strided_span& to, const throng_strided_span& from) { to = from; }
inline void assign(throng_allocator& to, const throng_allocator& from) { to = from; }
inline void assign(throng_tasks& to, const Tasks& from) { to = {from.parallel_for, from.context}; }
inline void assign(Tasks& to, const throng_tasks& from) { to = {from.parallel_for, from.context}; }

// What the host passes in

/// Specialised in struct_mapping.hpp for each C struct that can grow.
template <class C>
struct StructMapping;

template <class C>
concept Growing = requires {
  typename StructMapping<C>::Cpp;
};

/// A struct for which null does not mean the defaults.
template <Growing C>
struct Needed {
  explicit Needed(const C* given) : pointer(given) {}
  const C* pointer;
};

/// A field, and whether the host means it.
template <class C>
struct Maybe {
  Maybe(bool is_given, C field) : given(is_given), value(field) {}
  bool given;
  C value;
};

/// An array of the host's.
template <class C>
struct Items {
  Items(const C* given, std::uint64_t length, const char* called)
      : first(given), count(length), name(called) {}

  std::size_t checked_count() const {
    if (count > std::uint64_t{std::numeric_limits<std::ptrdiff_t>::max()}) {
      throw Refusal{fail(THRONG_LIMIT, "%s has a count that no memory could hold", name)};
    }
    if (count > 0 && first == nullptr) {
      throw Refusal{fail(THRONG_INVALID_ARGUMENT, "%s is null, but its count is not 0", name)};
    }
    return static_cast<std::size_t>(count);
  }

  const C* first;
  std::uint64_t count;
  const char* name;
};

/// Refuses a size that no release's struct could have.
void check_size(std::uint32_t size, const char* name);

/// The leading field of a struct, which may lie at any address.
std::uint32_t size_of(const void* given);

/// Lays the host's struct, older or newer, over ours.
void overlay(void* ours, std::size_t our_size, const void* given, const char* name);

/// Fills the host's struct, older or newer, from ours.
inline void store(void* theirs, std::size_t their_size, const void* ours, std::size_t our_size) {
  std::memcpy(theirs, ours, std::min(their_size, our_size));
  if (their_size > our_size) {
    std::memset(static_cast<std::byte*>(theirs) + our_size, 0, their_size - our_size);
  }
}

inline void assign(Bounds& to, const std::pair<throng_vec3, throng_vec3>& from) {
  assign(to.low, from.first);
  assign(to.high, from.second);
}

template <class T, class C>
void assign(std::optional<T>& to, const Maybe<C>& from) {
  if (from.given) assign(to.emplace(), from.value);
}

/// For items that C and C++ lay out alike.
template <class T, class C>
void assign(std::span<const T>& to, const Items<C>& from) {
  to = {static_cast<const T*>(static_cast<const void*>(from.first)), from.checked_count()};
}

template <Growing C>
void assign(typename StructMapping<C>::Cpp& to, const C* from);

template <Growing C>
void assign(typename StructMapping<C>::Cpp& to, Needed<C> from) {
  need(from.pointer, StructMapping<C>::name);
  assign(to, from.pointer);
}

template <class T, class C>
void assign(std::vector<T>& to, const Items<C>& from) {
  to.resize(from.checked_count());
  for (std::size_t index = 0; index < to.size(); ++index) assign(to[index], from.first[index]);
}

/// The first item's size is the array's stride.
template <class T, Growing C>
void assign(std::vector<T>& to, const Items<C>& from) {
  to.resize(from.checked_count());
  const auto* at = reinterpret_cast<const std::byte*>(from.first);
  for (T& item : to) {
    if (size_of(at) != size_of(from.first)) {
      throw Refusal{fail(THRONG_INVALID_ARGUMENT, "the items of %s differ in size", from.name)};
    }
    assign(item, static_cast<const C*>(static_cast<const void*>(at)));
    at += size_of(at);
  }
}

// Structs that can grow. `StructMapping::pair` names each field once, for both directions.

struct FromC {
  void operator()(const auto& c, auto& cpp) const { assign(cpp, c); }
  void inward(const auto& c, auto& cpp) const { assign(cpp, c); }
};

struct ToC {
  void operator()(auto& c, const auto& cpp) const { assign(c, cpp); }
  /// For pointers, hooks and optional fields, which only come in, and are 0 by default.
  void inward(const auto& /*c*/, const auto& /*cpp*/) const {}
};

template <Growing C>
C to_c(const typename StructMapping<C>::Cpp& from) {
  C to{};
  if constexpr (requires { to.size; }) to.size = sizeof(C);
  StructMapping<C>::pair(ToC{}, to, from);
  return to;
}

template <Growing C>
void assign(typename StructMapping<C>::Cpp& to, const C* from) {
  if (from == nullptr) return;
  C whole = to_c<C>(to);
  overlay(&whole, sizeof(C), from, StructMapping<C>::name);
  StructMapping<C>::pair(FromC{}, whole, to);
}

template <class To>
To from_c(const auto& from) {
  To to{};
  assign(to, from);
  return to;
}

inline std::span<const std::byte> bytes_of(const void* bytes, std::uint64_t count) {
  return from_c<std::span<const std::byte>>(Items(bytes, count, "bytes"));
}

}  // namespace throng::c
