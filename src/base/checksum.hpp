// The checksum of a snapshot, which finds accidental damage.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace throng {

/// Part of the snapshot format, so it never changes. Damage to one aligned word always changes it.
class Checksum {
 public:
  /// Each lane takes one word of every block.
  using Lanes = std::array<std::uint64_t, 64>;

  /// Works ahead on bytes that are still in the cache. Each call's bytes start with the last's.
  void catch_up(std::span<const std::byte> so_far);
  /// The sum of all the bytes. Call it once.
  std::uint64_t finish(std::span<const std::byte> bytes, std::uint64_t seed);

 private:
  Lanes lanes_{};
  std::size_t done_ = 0;
};

}  // namespace throng
