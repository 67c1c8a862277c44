#include "nav/detour_tile.hpp"

#include <utility>

#include "base/check.hpp"

namespace throng::nav {
namespace {

/// In a polygon's list of neighbours: the edge lies on the tile's border.
constexpr std::uint32_t border_bit = 0x8000;

class TileReader {
 public:
  TileReader(const TileLayout& layout, PolygonRef first_ref, const Allocator& memory)
      : layout_(layout), first_ref_(first_ref), tile_(memory) {}

  Result<DetourTile> read() {
    if (count(Section::links) > count(Section::polygons)) {
      return fail(ErrorCode::bad_data, "it has %u off-mesh links but only %u polygons",
                  count(Section::links), count(Section::polygons));
    }
    const Fields header = layout_.header();
    tile_.key = {header.i32(8), header.i32(12), header.i32(16)};
    tile_.vertices.reserve(count(Section::vertices));
    tile_.polygons.reserve(floor_count());
    tile_.triangles.reserve(count(Section::detail_triangles));
    for (std::uint32_t i = 0; i < count(Section::vertices); ++i) {
      tile_.vertices.push_back(element(Section::vertices, i).point(0));
    }
    Status status;
    for (std::uint32_t i = 0; status && i < floor_count(); ++i) status = read_polygon(i);
    for (std::uint32_t i = 0; status && i < count(Section::links); ++i) status = read_link(i);
    if (!status) return status.error();
    // This also exposes a tile with 64-bit refs that is cut to just the size of one with 32.
    if (tile_.triangles.size() != count(Section::detail_triangles)) {
      return fail(ErrorCode::bad_data, "its polygons use %zu of its %u detail triangles",
                  tile_.triangles.size(), count(Section::detail_triangles));
    }
    return std::move(tile_);
  }

 private:
  /// Each off-mesh link has a polygon too, and those come last.
  std::uint32_t floor_count() const { return count(Section::polygons) - count(Section::links); }

  std::uint32_t count(Section section) const { return layout_.count(section); }
  Fields element(Section section, std::size_t index) const {
    return layout_.element(section, index);
  }

  Status read_polygon(std::uint32_t index) {
    const SavedPolygon polygon = layout_.polygon(index);
    if (polygon.is_link()) {
      return fail(ErrorCode::bad_data, "polygon %u is an off-mesh link with no record", index);
    }
    if (const Status status = tile_.add_polygon(polygon, first_ref_ + index); !status) {
      return fail(ErrorCode::bad_data, "polygon %u %s", index, status.error().message.c_str());
    }
    for (std::uint32_t corner = 0; corner < polygon.corner_count(); ++corner) {
      // Neighbours count from 1.
      const std::uint32_t neighbour = polygon.neighbour(corner);
      if ((neighbour & border_bit) == 0 && neighbour > floor_count()) {
        return fail(ErrorCode::bad_data, "polygon %u names neighbour %u, but there are %u", index,
                    neighbour - 1, floor_count());
      }
    }
    return index < count(Section::detail_meshes) ? read_detail(index, polygon) : Status{};
  }

  Status read_detail(std::uint32_t index, const SavedPolygon& polygon) {
    const Fields mesh = element(Section::detail_meshes, index);
    const std::size_t first_vertex = mesh.u32(0);
    const std::size_t first_triangle = mesh.u32(4);
    const std::uint32_t vertex_count = mesh.u8(8);
    const std::uint32_t triangle_count = mesh.u8(9);
    if (std::uint64_t{first_vertex} + vertex_count > count(Section::detail_vertices) ||
        std::uint64_t{first_triangle} + triangle_count > count(Section::detail_triangles) ||
        tile_.triangles.size() + triangle_count > count(Section::detail_triangles)) {
      return fail(ErrorCode::bad_data, "the detail of polygon %u lies outside its section", index);
    }
    const auto detail_vertex = [&](std::uint32_t k) -> Result<Vec3> {
      if (k < vertex_count) return element(Section::detail_vertices, first_vertex + k).point(0);
      return fail(ErrorCode::bad_data, "the detail of polygon %u names vertex %u, but there are %u",
                  index, polygon.corner_count() + k, polygon.corner_count() + vertex_count);
    };
    Status status;
    for (std::uint32_t i = 0; status && i < triangle_count; ++i) {
      const Fields corners = element(Section::detail_triangles, first_triangle + i);
      status =
          tile_.add_detail_triangle({corners.u8(0), corners.u8(1), corners.u8(2)}, detail_vertex);
    }
    return status;
  }

  Status read_link(std::uint32_t index) {
    const Fields link = element(Section::links, index);
    const std::uint32_t owner = link.u16(28);
    if (owner < floor_count() || owner >= count(Section::polygons)) {
      return fail(ErrorCode::bad_data, "off-mesh link %u names polygon %u, which is not a link",
                  index, owner);
    }
    const SavedPolygon polygon = layout_.polygon(owner);
    tile_.links.push_back({.start = link.point(0),
                           .end = link.point(12),
                           .radius = link.f32(24),
                           .both_ways = (link.u8(30) & 1) != 0,
                           .flags = polygon.flags(),
                           .area = polygon.area(),
                           .user_data = link.u32(32),
                           .ref = first_ref_ + owner});
    return {};
  }

  const TileLayout& layout_;
  PolygonRef first_ref_;
  DetourTile tile_;
};

}  // namespace

Result<DetourTile> read_detour_tile(const TileLayout& layout, PolygonRef first_ref,
                                    const Allocator& memory) {
  return TileReader(layout, first_ref, memory).read();
}

}  // namespace throng::nav
