// Writes Detour tiles as a little-endian MSET file, the format of RecastDemo's Sample::saveAll.
//
// Throng's own libraries share the headers in this folder. They are not API, and may change.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "throng/navmesh.hpp"

namespace throng::detail {

inline constexpr std::uint32_t mset_magic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
/// Throng's own addition after the last tile, which other readers ignore: this, a count, and for
/// each floor polygon of each tile its `PolygonDef::headroom`.
inline constexpr std::uint32_t headroom_magic = 'H' << 24 | 'R' << 16 | 'O' << 8 | 'M';
/// After that: this, a count, and nine floats for each triangle that blocks sight.
inline constexpr std::uint32_t occluder_magic = 'O' << 24 | 'C' << 16 | 'C' << 8 | 'L';
/// The bits that a 32-bit ref has for the tile and the polygon together. Its salt lies above.
inline constexpr std::uint32_t narrow_ref_bits = 22;
/// A 64-bit ref has 16 bits of salt, 28 for the tile and 20 for the polygon.
inline constexpr PolygonRef wide_refs_a_tile = PolygonRef{1} << 20;
inline constexpr PolygonRef first_wide_ref = PolygonRef{1} << 48;

/// Appends the lowest `width` bytes of `value`.
inline void put_little_endian(std::vector<std::byte>& bytes, std::uint64_t value,
                              std::size_t width) {
  for (std::size_t k = 0; k < width; ++k) bytes.push_back(static_cast<std::byte>(value >> 8 * k));
}

/// The fields of a `dtNavMeshParams`.
struct MsetParams {
  /// How many tiles a 32-bit ref can name. Detour rounds up to a power of two.
  std::uint64_t tile_room() const { return room_for(max_tiles); }
  /// How many polygons of one tile a 32-bit ref can name.
  std::uint64_t polygon_room() const { return room_for(max_polygons); }
  bool fits_narrow_refs() const { return tile_room() * polygon_room() <= 1U << narrow_ref_bits; }

  Vec3 origin;
  float tile_width = 0;  ///< Along X.
  float tile_depth = 0;  ///< Along Z.
  std::int32_t max_tiles = 0;
  std::int32_t max_polygons = 0;  ///< In one tile.

 private:
  static std::uint64_t room_for(std::int32_t count) {
    return std::bit_ceil(static_cast<std::uint64_t>(std::max(count, 1)));
  }
};

enum class RefWidth : std::uint8_t { narrow, wide };  ///< 32 or 64 bits.

class MsetWriter {
 public:
  /// Exactly `tile_count` tiles must follow.
  MsetWriter(const MsetParams& params, std::size_t tile_count, RefWidth width = RefWidth::narrow)
      : params_(params), wide_(width == RefWidth::wide) {
    constexpr std::uint32_t version = 1;
    put_word(mset_magic);
    put_word(version);
    put_word(tile_count);
    for (const float length : {params.origin.x, params.origin.y, params.origin.z, params.tile_width,
                               params.tile_depth}) {
      put_word(std::bit_cast<std::uint32_t>(length));
    }
    put_word(static_cast<std::uint32_t>(params.max_tiles));
    put_word(static_cast<std::uint32_t>(params.max_polygons));
  }

  /// With a `ref` of 0, the tile gets the ref that it would get in a new `dtNavMesh`.
  void add_tile(std::span<const std::byte> tile, PolygonRef ref = 0) {
    put_little_endian(bytes_, ref != 0 ? ref : next_ref(), wide_ ? 8 : 4);
    put_word(tile.size());
    bytes_.insert(bytes_.end(), tile.begin(), tile.end());
    ++added_;
  }

  /// After the last tile. It writes nothing if no polygon has a limit.
  void add_headrooms(std::span<const float> headrooms) {
    if (std::ranges::all_of(headrooms, [](float one) { return one == 0; })) return;
    put_word(headroom_magic);
    put_word(headrooms.size());
    for (const float one : headrooms) put_word(std::bit_cast<std::uint32_t>(one));
  }

  /// After the headrooms.
  void add_occluders(std::span<const std::array<Vec3, 3>> triangles) {
    if (triangles.empty()) return;
    put_word(occluder_magic);
    put_word(triangles.size());
    for (const auto& triangle : triangles) {
      for (const auto [x, y, z] : triangle) {
        for (const float one : {x, y, z}) put_word(std::bit_cast<std::uint32_t>(one));
      }
    }
  }

  std::vector<std::byte> finish() && { return std::move(bytes_); }

 private:
  void put_word(std::uint64_t value) { put_little_endian(bytes_, value, 4); }

  /// A new ref has the salt 1, which lies just above the tile's index.
  PolygonRef next_ref() const {
    if (wide_) return first_wide_ref + added_ * wide_refs_a_tile;
    return (params_.tile_room() + added_) * params_.polygon_room();
  }

  MsetParams params_;
  bool wide_;
  std::uint64_t added_ = 0;
  std::vector<std::byte> bytes_;
};

}  // namespace throng::detail
