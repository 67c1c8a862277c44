// Where the parts of a Detour tile lie in its bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "nav/fields.hpp"
#include "throng/navmesh.hpp"

namespace throng::nav {

inline constexpr std::uint32_t tile_magic = four_letters('D', 'N', 'A', 'V');
inline constexpr std::uint32_t stock_tile_version = 7;
inline constexpr std::size_t tile_header_size = 100;
/// A polygon's room for vertices. Only recast4j's files can say that they have another.
inline constexpr std::uint32_t stock_corners = 6;

/// A tile's sections, in the order in which they follow its header.
enum class Section : std::uint8_t {
  vertices,
  polygons,
  portals,
  detail_meshes,
  detail_vertices,
  detail_triangles,
  tree_nodes,
  links
};

/// A `dtPoly`, from its vertices on.
struct SavedPolygon {
  Fields fields;
  std::size_t room = stock_corners;

  std::uint32_t vertex(std::size_t corner) const { return fields.u16(2 * corner); }
  std::uint32_t neighbour(std::size_t corner) const { return fields.u16(2 * (room + corner)); }
  std::uint32_t flags() const { return fields.u16(4 * room); }
  std::uint32_t corner_count() const { return fields.u8(4 * room + 2); }
  std::uint32_t area_and_type() const { return fields.u8(4 * room + 3); }
  std::uint32_t area() const { return area_and_type() % area_count; }
  bool is_link() const { return area_and_type() >= area_count; }
};

/// A tile whose sections fill it exactly, so that no count can ask for much more memory than the
/// file itself takes.
class TileLayout {
 public:
  static constexpr std::size_t section_count = 8;
  using Sizes = std::array<std::size_t, section_count>;

  static Result<TileLayout> find(Fields bytes, std::uint32_t corner_room);

  Fields header() const { return bytes_.part(0, tile_header_size); }
  /// Whether the Detour that wrote it had 64-bit refs, as recast4j always has.
  bool has_wide_refs() const;
  bool is_recast4j() const { return bytes_.u32(4) != stock_tile_version; }

  std::uint32_t count(Section section) const;
  Fields element(Section section, std::size_t index) const;
  SavedPolygon polygon(std::size_t index) const;

 private:
  explicit TileLayout(Fields bytes, std::uint32_t corner_room)
      : bytes_(bytes), corner_room_(corner_room) {}

  /// Returns the size that the tile would have with elements of these sizes.
  std::uint64_t lay_out(const Sizes& element_sizes);

  Fields bytes_;
  std::uint32_t corner_room_;
  Sizes element_sizes_{};
  Sizes starts_{};
};

}  // namespace throng::nav
