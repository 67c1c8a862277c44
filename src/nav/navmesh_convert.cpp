// Writes any form of baked navmesh again as a little-endian MSET file with 32-bit refs.
#include <algorithm>
#include <initializer_list>

#include "base/check.hpp"
#include "nav/tile_set.hpp"
#include "throng/detail/mset_writer.hpp"
#include "throng/navmesh_file.hpp"

namespace throng {
namespace {

using nav::Fields;
using nav::Section;
using nav::TileLayout;

constexpr std::size_t portal_size = 12;
/// Far more than Detour sets aside.
constexpr std::uint64_t max_portals_a_polygon = 64;
constexpr std::size_t tree_node_size = 16;
constexpr std::uint64_t max_tree_bound = 0xffff;

class TileWriter {
 public:
  void put(std::uint64_t value, std::size_t width) {
    detail::put_little_endian(bytes, value, width);
  }
  void copy_words(Fields fields, std::size_t from, std::size_t to) {
    for (std::size_t at = from; at < to; at += 4) put(fields.u32(at), 4);
  }
  /// Copies a section whose elements have fields of these widths. Padding that the file lacks reads
  /// as zero.
  void copy(const TileLayout& tile, Section section, std::initializer_list<std::size_t> widths) {
    for (std::uint32_t i = 0; i < tile.count(section); ++i) {
      const Fields element = tile.element(section, i);
      std::size_t at = 0;
      for (const std::size_t width : widths) {
        put(element.number(at, width), width);
        at += width;
      }
    }
  }

  std::vector<std::byte> bytes;
};

Status write_polygon(const nav::SavedPolygon& polygon, TileWriter& out) {
  if (polygon.corner_count() > nav::stock_corners) {
    return fail(ErrorCode::limit, "a polygon has %u vertices, but stock Detour takes %u",
                polygon.corner_count(), nav::stock_corners);
  }
  out.put(0, 4);  // Detour makes the portals anew when it adds the tile.
  for (std::size_t k = 0; k < nav::stock_corners; ++k) {
    out.put(k < polygon.room ? polygon.vertex(k) : 0, 2);
  }
  for (std::size_t k = 0; k < nav::stock_corners; ++k) {
    out.put(k < polygon.room ? polygon.neighbour(k) : 0, 2);
  }
  out.put(polygon.flags(), 2);
  out.put(polygon.corner_count(), 1);
  out.put(polygon.area_and_type(), 1);
  return {};
}

/// The tree is the one part that reading has not checked, and Detour trusts it.
Status write_tree_node(const TileLayout& tile, std::uint32_t index, TileWriter& out) {
  const Fields node = tile.element(Section::tree_nodes, index);
  const std::size_t width = node.size() == tree_node_size ? 2 : 4;
  for (std::size_t k = 0; k < 6; ++k) {
    out.put(std::min(node.number(k * width, width), max_tree_bound), 2);
  }
  // A leaf names its polygon, and a branch the number of nodes to skip, negated.
  const std::int64_t target = node.i32(6 * width);
  if (target >= tile.count(Section::polygons) || index - target > tile.count(Section::tree_nodes)) {
    return fail(ErrorCode::bad_data, "node %u of its tree points outside the tile", index);
  }
  out.put(static_cast<std::uint64_t>(target), 4);
  return {};
}

Status write_tile(const TileLayout& tile, TileWriter& out) {
  // recast4j saves the count of portals without them, so the file's size does not bound it.
  const std::uint64_t portal_count = std::clamp<std::uint64_t>(
      tile.count(Section::portals), 1, 1 + max_portals_a_polygon * tile.count(Section::polygons));
  out.put(nav::tile_magic, 4);
  out.put(nav::stock_tile_version, 4);
  out.copy_words(tile.header(), 8, 32);
  out.put(portal_count, 4);
  out.copy_words(tile.header(), 36, nav::tile_header_size);

  out.copy(tile, Section::vertices, {4, 4, 4});
  for (std::uint32_t i = 0; i < tile.count(Section::polygons); ++i) {
    if (Status status = write_polygon(tile.polygon(i), out); !status) return status;
  }
  out.bytes.resize(out.bytes.size() + static_cast<std::size_t>(portal_count) * portal_size);
  out.copy(tile, Section::detail_meshes, {4, 4, 1, 1, 2});
  out.copy(tile, Section::detail_vertices, {4, 4, 4});
  out.copy(tile, Section::detail_triangles, {1, 1, 1, 1});
  for (std::uint32_t i = 0; i < tile.count(Section::tree_nodes); ++i) {
    if (Status status = write_tree_node(tile, i, out); !status) return status;
  }
  out.copy(tile, Section::links, {4, 4, 4, 4, 4, 4, 4, 2, 1, 1, 4});
  return {};
}

/// Sets the origin and the size of a tile.
void set_grid(const nav::TileSet& set, detail::MsetParams& params) {
  if (set.header.size() > 0) {
    params.origin = set.header.point(8);
    params.tile_width = set.header.f32(20);
    params.tile_depth = set.header.f32(24);
    return;
  }
  // Detour takes the bounds of a bare tile for the grid.
  const Fields tile = set.tiles.front().layout.header();
  params.origin = tile.point(72);
  params.tile_width = tile.f32(84) - tile.f32(72);
  params.tile_depth = tile.f32(92) - tile.f32(80);
}

/// Sets how the bits of a ref are shared between the tile and the polygon.
Status set_ref_space(const nav::TileSet& set, detail::MsetParams& params) {
  if (!set.wide_refs && set.header.size() > 0) {
    params.max_tiles = set.header.i32(28);
    params.max_polygons = set.header.i32(32);
    return {};
  }
  std::uint32_t fullest = 0;
  for (const nav::SavedTile& tile : set.tiles) {
    fullest = std::max(fullest, tile.layout.count(Section::polygons));
  }
  params.max_tiles = static_cast<std::int32_t>(std::bit_ceil(count_of(set.tiles)));
  params.max_polygons = static_cast<std::int32_t>(std::bit_ceil(fullest));
  if (params.fits_narrow_refs()) return {};
  return fail(ErrorCode::limit, "%zu tiles of up to %u polygons do not fit 32-bit refs",
              set.tiles.size(), fullest);
}

}  // namespace

Result<std::vector<std::byte>> convert_navmesh(std::span<const std::byte> bytes) {
  if (const Result<NavMeshFile> file = NavMeshFile::read(bytes); !file) return file.error();
  const nav::TileSet set = nav::find_tiles(bytes, {}).value();
  detail::MsetParams params;
  set_grid(set, params);
  if (const Status status = set_ref_space(set, params); !status) return status.error();
  detail::MsetWriter writer(params, set.tiles.size());
  for (std::size_t i = 0; i < set.tiles.size(); ++i) {
    const nav::SavedTile& tile = set.tiles[i];
    TileWriter out;
    const Status status = write_tile(tile.layout, out);
    if (!status) return nav::about_tile(tile.at, i, set.tiles.size(), status.error());
    writer.add_tile(out.bytes, set.wide_refs ? 0 : tile.first_ref);
  }
  std::vector<float> headrooms(set.headrooms.size() / 4);
  for (std::size_t k = 0; k < headrooms.size(); ++k) headrooms[k] = set.headrooms.f32(4 * k);
  writer.add_headrooms(headrooms);
  writer.add_occluders(nav::read_occluders(set, {}));
  return std::move(writer).finish();
}

}  // namespace throng
