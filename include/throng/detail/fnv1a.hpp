// The 64-bit FNV-1a hash (Fowler, Noll and Vo).
//
// Throng's own libraries share the headers in this folder. They are not API, and may change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace throng::detail {

/// Saved runs store its values, so they must never change.
class Fnv1a {
 public:
  /// Adds the bytes of each value. The values must have no padding.
  template <class... Values>
  void add(const Values&... values) {
    (add_bytes(std::as_bytes(std::span(&values, 1))), ...);
  }
  std::uint64_t value() const { return hash_; }

 private:
  static constexpr std::uint64_t offset_basis = 0xcbf29ce484222325;
  static constexpr std::uint64_t prime = 0x100000001b3;

  void add_bytes(std::span<const std::byte> bytes) {
    for (const std::byte byte : bytes) hash_ = (hash_ ^ std::to_integer<unsigned>(byte)) * prime;
  }

  std::uint64_t hash_ = offset_basis;
};

}  // namespace throng::detail
