#include "nav/detour_tile.hpp"

#include <utility>

#include "base/check.hpp"

namespace throng::nav {
namespace {

constexpr std::uint32_t tile_version = 7;
constexpr std::size_t header_size = 100;
constexpr std::uint32_t max_corners = 6;
/// In a polygon's list of neighbours: the edge lies on the tile's border.
constexpr std::uint32_t border_bit = 0x8000;

/// A tile's sections, in the order in which they follow its header.
enum Section : std::uint8_t {
  vertices,
  polygons,
  portals,
  detail_meshes,
  detail_vertices,
  detail_triangles,
  tree_nodes,
  links,
  section_count
};

struct SectionForm {
  const char* name;
  std::size_t count_at;  ///< In the header.
  std::size_t element_size;
};

constexpr std::array<SectionForm, section_count> section_forms{{
    {"vertices", 28, 12},
    {"polygons", 24, 32},
    {"portals", 32, 12},
    {"detail meshes", 36, 12},
    {"detail vertices", 40, 12},
    {"detail triangles", 44, 4},
    {"tree nodes", 48, 16},
    {"off-mesh links", 52, 36},
}};

/// A `dtPoly`.
struct Polygon {
  Fields fields;

  std::uint32_t vertex(std::size_t corner) const { return fields.u16(4 + 2 * corner); }
  std::uint32_t neighbour(std::size_t corner) const { return fields.u16(16 + 2 * corner); }
  std::uint32_t flags() const { return fields.u16(28); }
  std::uint32_t corner_count() const { return fields.u8(30); }
  std::uint32_t area() const { return fields.u8(31) % area_count; }
  bool is_link() const { return fields.u8(31) >= area_count; }
};

class TileReader {
 public:
  TileReader(Fields bytes, PolygonRef first_ref, const Allocator& memory)
      : bytes_(bytes), first_ref_(first_ref), tile_(memory) {}

  Result<DetourTile> read() {
    Status status = read_header();
    if (status) status = find_sections();
    if (!status) return status.error();

    tile_.vertices.reserve(counts_[vertices]);
    tile_.polygons.reserve(floor_count());
    tile_.triangles.reserve(counts_[detail_triangles]);
    for (std::uint32_t i = 0; i < counts_[vertices]; ++i) {
      tile_.vertices.push_back(element(vertices, i).point(0));
    }
    for (std::uint32_t i = 0; status && i < floor_count(); ++i) status = read_polygon(i);
    for (std::uint32_t i = 0; status && i < counts_[links]; ++i) status = read_link(i);
    if (!status) return status.error();
    return std::move(tile_);
  }

 private:
  /// Each off-mesh link has a polygon too, and those come last.
  std::uint32_t floor_count() const { return counts_[polygons] - counts_[links]; }

  Fields element(Section section, std::size_t index) const {
    const std::size_t size = section_forms[section].element_size;
    return bytes_.part(starts_[section] + index * size, size);
  }

  Status read_header() {
    if (bytes_.size() < header_size || bytes_.u32(0) != tile_magic) {
      return fail(ErrorCode::bad_data, "it does not start with a Detour tile header");
    }
    if (bytes_.u32(4) != tile_version) {
      return fail(ErrorCode::bad_data, "its version is %u, but only version %u is supported",
                  bytes_.u32(4), tile_version);
    }
    tile_.key = {bytes_.i32(8), bytes_.i32(12), bytes_.i32(16)};
    tile_.baked_for.agent_height = bytes_.f32(60);
    tile_.baked_for.agent_radius = bytes_.f32(64);
    tile_.baked_for.agent_climb = bytes_.f32(68);
    return {};
  }

  /// Once the sections are known to fill the tile exactly, no count can ask for much more memory
  /// than the file itself takes.
  Status find_sections() {
    std::uint64_t end = header_size;
    for (std::size_t section = 0; section < section_count; ++section) {
      const SectionForm& form = section_forms[section];
      const std::int32_t count = bytes_.i32(form.count_at);
      if (count < 0) return fail(ErrorCode::bad_data, "it claims %d %s", count, form.name);
      counts_[section] = static_cast<std::uint32_t>(count);
      starts_[section] = static_cast<std::size_t>(end);
      end += std::uint64_t{counts_[section]} * form.element_size;
    }
    if (end != bytes_.size()) {
      return fail(ErrorCode::bad_data,
                  "its sections take %llu bytes but it has %zu: it is corrupt, or has another "
                  "engine's layout, such as Unreal's, which is not supported",
                  static_cast<unsigned long long>(end), bytes_.size());
    }
    if (counts_[links] > counts_[polygons]) {
      return fail(ErrorCode::bad_data, "it has %u off-mesh links but only %u polygons",
                  counts_[links], counts_[polygons]);
    }
    return {};
  }

  Status read_polygon(std::uint32_t index) {
    const Polygon polygon{element(polygons, index)};
    if (polygon.is_link()) {
      return fail(ErrorCode::bad_data, "polygon %u is an off-mesh link with no record", index);
    }
    if (polygon.corner_count() < 3 || polygon.corner_count() > max_corners) {
      return fail(ErrorCode::bad_data, "polygon %u has %u vertices, but must have from 3 to %u",
                  index, polygon.corner_count(), max_corners);
    }
    PolygonDef def{.first_index = count_of(tile_.indices),
                   .index_count = polygon.corner_count(),
                   .flags = polygon.flags(),
                   .area = polygon.area(),
                   .first_detail_triangle = count_of(tile_.triangles),
                   .ref = first_ref_ + index};
    for (std::uint32_t corner = 0; corner < def.index_count; ++corner) {
      if (polygon.vertex(corner) >= counts_[vertices]) {
        return fail(ErrorCode::bad_data, "polygon %u names vertex %u, but there are %u", index,
                    polygon.vertex(corner), counts_[vertices]);
      }
      // Neighbours count from 1, and 0 is a wall.
      const std::uint32_t neighbour = polygon.neighbour(corner);
      if ((neighbour & border_bit) == 0 && neighbour > floor_count()) {
        return fail(ErrorCode::bad_data, "polygon %u names neighbour %u, but there are %u", index,
                    neighbour - 1, floor_count());
      }
      if (neighbour == 0) def.walls |= 1U << corner;
      tile_.indices.push_back(polygon.vertex(corner));
    }
    if (index < counts_[detail_meshes]) {
      if (Status status = read_detail(index, polygon); !status) return status;
    }
    def.detail_triangle_count = count_of(tile_.triangles) - def.first_detail_triangle;
    tile_.polygons.push_back(def);
    return {};
  }

  Status read_detail(std::uint32_t index, const Polygon& polygon) {
    const Fields mesh = element(detail_meshes, index);
    const std::size_t first_vertex = mesh.u32(0);
    const std::size_t first_triangle = mesh.u32(4);
    const std::uint32_t vertex_count = mesh.u8(8);
    const std::uint32_t triangle_count = mesh.u8(9);
    if (std::uint64_t{first_vertex} + vertex_count > counts_[detail_vertices] ||
        std::uint64_t{first_triangle} + triangle_count > counts_[detail_triangles] ||
        tile_.triangles.size() + triangle_count > counts_[detail_triangles]) {
      return fail(ErrorCode::bad_data, "the detail of polygon %u lies outside its section", index);
    }
    // A triangle's indices run over the polygon's own corners, then over the detail's vertices.
    const std::uint32_t corners = polygon.corner_count();
    for (std::uint32_t i = 0; i < triangle_count; ++i) {
      std::array<Vec3, 3>& triangle = tile_.triangles.emplace_back();
      for (std::size_t k = 0; k < triangle.size(); ++k) {
        const std::uint32_t vertex = element(detail_triangles, first_triangle + i).u8(k);
        if (vertex >= corners + vertex_count) {
          return fail(ErrorCode::bad_data,
                      "the detail of polygon %u names vertex %u, but there are %u", index, vertex,
                      corners + vertex_count);
        }
        triangle[k] = vertex < corners
                          ? tile_.vertices[polygon.vertex(vertex)]
                          : element(detail_vertices, first_vertex + vertex - corners).point(0);
      }
    }
    return {};
  }

  Status read_link(std::uint32_t index) {
    const Fields link = element(links, index);
    const std::uint32_t owner = link.u16(28);
    if (owner < floor_count() || owner >= counts_[polygons]) {
      return fail(ErrorCode::bad_data, "off-mesh link %u names polygon %u, which is not a link",
                  index, owner);
    }
    const Polygon polygon{element(polygons, owner)};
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

  Fields bytes_;
  PolygonRef first_ref_;
  DetourTile tile_;
  std::array<std::uint32_t, section_count> counts_{};
  std::array<std::size_t, section_count> starts_{};
};

}  // namespace

Result<DetourTile> read_detour_tile(Fields bytes, PolygonRef first_ref, const Allocator& memory) {
  return TileReader(bytes, first_ref, memory).read();
}

}  // namespace throng::nav
