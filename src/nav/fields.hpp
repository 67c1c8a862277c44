// Numbers in the bytes of a Detour file, in either byte order.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "throng/types.hpp"

namespace throng::nav {

/// Detour's magics are four letters packed into an integer, the first in the highest byte.
constexpr std::uint32_t four_letters(char a, char b, char c, char d) {
  return static_cast<std::uint32_t>(a << 24 | b << 16 | c << 8 | d);
}

/// Reads fields by their offset. Callers check sizes first, so that they can name what is missing.
/// Bytes past the end read as zero.
class Fields {
 public:
  explicit Fields(std::span<const std::byte> bytes = {}, bool big_endian = false)
      : bytes_(bytes), big_endian_(big_endian) {}

  std::size_t size() const { return bytes_.size(); }
  bool big_endian() const { return big_endian_; }
  Fields part(std::size_t at, std::size_t size) const {
    return Fields(bytes_.subspan(at, size), big_endian_);
  }
  /// The same bytes in the order in which they start with `magic`, if they do in either.
  std::optional<Fields> starting_with(std::uint32_t magic) const {
    for (const Fields fields : {Fields(bytes_, false), Fields(bytes_, true)}) {
      if (fields.u32(0) == magic) return fields;
    }
    return std::nullopt;
  }

  std::uint64_t number(std::size_t at, std::size_t width) const {
    std::uint64_t value = 0;
    for (std::size_t k = 0; k < width; ++k) {
      value = value << 8 | u8(at + (big_endian_ ? k : width - 1 - k));
    }
    return value;
  }
  std::uint32_t u8(std::size_t at) const {
    return at < size() ? std::to_integer<std::uint32_t>(bytes_[at]) : 0;
  }
  std::uint32_t u16(std::size_t at) const { return static_cast<std::uint32_t>(number(at, 2)); }
  std::uint32_t u32(std::size_t at) const { return static_cast<std::uint32_t>(number(at, 4)); }
  std::int32_t i32(std::size_t at) const { return static_cast<std::int32_t>(u32(at)); }
  float f32(std::size_t at) const { return std::bit_cast<float>(u32(at)); }
  Vec3 point(std::size_t at) const { return {f32(at), f32(at + 4), f32(at + 8)}; }

 private:
  std::span<const std::byte> bytes_;
  bool big_endian_;
};

}  // namespace throng::nav
