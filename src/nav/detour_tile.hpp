// Converts the bytes of one Detour tile to plain polygon arrays.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/memory.hpp"
#include "throng/navmesh.hpp"

namespace throng::nav {

/// Detour's magics are four letters packed into an integer, the first in the highest byte.
constexpr std::uint32_t four_letters(char a, char b, char c, char d) {
  return static_cast<std::uint32_t>(a << 24 | b << 16 | c << 8 | d);
}

inline constexpr std::uint32_t tile_magic = four_letters('D', 'N', 'A', 'V');

/// Reads little-endian fields by their offset. Callers check sizes first, so that they can name
/// what is missing. Bytes past the end read as zero.
class Fields {
 public:
  explicit Fields(std::span<const std::byte> bytes) : bytes_(bytes) {}

  std::size_t size() const { return bytes_.size(); }
  Fields part(std::size_t at, std::size_t size) const { return Fields(bytes_.subspan(at, size)); }

  std::uint32_t u8(std::size_t at) const {
    return at < size() ? std::to_integer<std::uint32_t>(bytes_[at]) : 0;
  }
  std::uint32_t u16(std::size_t at) const { return u8(at) | u8(at + 1) << 8; }
  std::uint32_t u32(std::size_t at) const { return u16(at) | u16(at + 2) << 16; }
  std::int32_t i32(std::size_t at) const { return static_cast<std::int32_t>(u32(at)); }
  float f32(std::size_t at) const { return std::bit_cast<float>(u32(at)); }
  Vec3 point(std::size_t at) const { return {f32(at), f32(at + 4), f32(at + 8)}; }

 private:
  std::span<const std::byte> bytes_;
};

/// Owns the arrays that a `TileDef` points to.
struct DetourTile {
  explicit DetourTile(const Allocator& memory)
      : vertices(memory), indices(memory), polygons(memory), triangles(memory), links(memory) {}

  TileDef def() const { return {key, vertices, indices, polygons, triangles, links}; }

  TileKey key;
  NavMeshDef baked_for;
  Array<Vec3> vertices;
  Array<std::uint32_t> indices;
  Array<PolygonDef> polygons;
  Array<std::array<Vec3, 3>> triangles;
  Array<LinkDef> links;
};

/// Reads a version 7 tile with 32-bit refs. Its polygon k gets the ref `first_ref + k`.
Result<DetourTile> read_detour_tile(Fields bytes, PolygonRef first_ref, const Allocator& memory);

}  // namespace throng::nav
