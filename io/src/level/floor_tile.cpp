#include "level/floor_tile.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "level/geometry.hpp"

namespace throng::io {
namespace {

constexpr std::size_t polygon_corners = FloorMesh::most_corners;
static_assert(polygon_corners == DT_VERTS_PER_POLYGON);
/// In a polygon as Recast writes it: no vertex, or a wall.
constexpr unsigned short nothing = 0xffff;
/// The edge lies on the side of the tile that is added to this.
constexpr unsigned short on_border = 0x8000;
/// Detour's tree of boxes counts 16 bits of steps along a tile.
constexpr float steps_a_tile = 60000;

struct TileSide {
  bool has(Vec3 point, const Bounds& box) const { return point.*axis == (box.*corner).*axis; }

  Vec3 Bounds::*corner;
  float Vec3::*axis;
  int across = 0;
  int along = 0;
};

/// In Recast's order.
constexpr std::array<TileSide, 4> tile_sides{{{&Bounds::low, &Vec3::x, -1, 0},
                                              {&Bounds::high, &Vec3::z, 0, 1},
                                              {&Bounds::high, &Vec3::x, 1, 0},
                                              {&Bounds::low, &Vec3::z, 0, -1}}};

/// Detour gives an edge at most four neighbours in the next tile, so both tiles must split their
/// border alike: at these corners from both of its sides, taken in one order.
std::vector<Vec3> border_corners(const TileGrid& grid,
                                 std::span<const std::vector<FloorPiece>> pieces,
                                 std::uint32_t tile) {
  const Bounds box = grid.box(tile);
  std::vector<Vec3> corners;
  for (const TileSide& side : tile_sides) {
    const std::int64_t column = std::int64_t{tile % grid.columns} + side.across;
    const std::int64_t row = std::int64_t{tile / grid.columns} + side.along;
    if (column < 0 || column >= grid.columns || row < 0 || row >= grid.rows) continue;
    for (const std::int64_t owner : {std::int64_t{tile}, row * grid.columns + column}) {
      for (const FloorPiece& piece : pieces[static_cast<std::size_t>(owner)]) {
        std::copy_if(piece.begin(), piece.end(), std::back_inserter(corners),
                     [&](Vec3 corner) { return side.has(corner, box); });
      }
    }
  }
  std::sort(corners.begin(), corners.end(),
            [](Vec3 a, Vec3 b) { return std::tie(a.x, a.z, a.y) < std::tie(b.x, b.z, b.y); });
  return corners;
}

unsigned short border_or_wall(Vec3 from, Vec3 to, const Bounds& box) {
  for (std::size_t i = 0; i < tile_sides.size(); ++i) {
    if (tile_sides[i].has(from, box) && tile_sides[i].has(to, box)) {
      return static_cast<unsigned short>(on_border + i);
    }
  }
  return nothing;
}

/// For each polygon its vertices, and then what lies beyond each edge.
std::vector<unsigned short> polygon_table(const FloorMesh& mesh, const Bounds& box) {
  const EdgeOwners owners(mesh);
  std::vector<unsigned short> table(2 * polygon_corners * mesh.polygons.size(), nothing);
  for (std::uint32_t polygon = 0; polygon < mesh.polygons.size(); ++polygon) {
    const FloorMesh::Ring& ring = mesh.polygons[polygon];
    const auto entry = std::span(table).subspan(2 * polygon_corners * polygon);
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const std::uint32_t from = ring[i];
      const std::uint32_t to = ring[(i + 1) % ring.size()];
      const std::optional<std::uint32_t> neighbour = owners.find(to, from);
      // Where polygons overlap and share an edge, only the first is joined there.
      const bool joined = neighbour && owners.find(from, to) == polygon;
      entry[i] = static_cast<unsigned short>(from);
      entry[polygon_corners + i] =
          joined ? static_cast<unsigned short>(*neighbour)
                 : border_or_wall(mesh.vertices[from], mesh.vertices[to], box);
    }
  }
  return table;
}

Status add_floor(const FloorMesh& mesh, Bounds box, std::uint32_t tile, TileSet& tiles) {
  const Bounds floor = box_around(mesh.vertices);
  box.low.y = floor.low.y;
  box.high.y = floor.high.y;
  const Vec3 size = size_of(box);
  const float step = std::max({size.x, size.y, size.z}) / steps_a_tile;
  std::vector<unsigned short> steps;
  for (const Vec3 vertex : mesh.vertices) {
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      steps.push_back(
          static_cast<unsigned short>(std::lround((vertex.*axis - box.low.*axis) / step)));
    }
  }
  const std::vector<unsigned short> table = polygon_table(mesh, box);
  const Marks plain;
  const std::vector<unsigned short> flags(mesh.polygons.size(), plain.flags);
  const std::vector<unsigned char> areas(mesh.polygons.size(), plain.area);
  const dtNavMeshCreateParams params{.verts = steps.data(),
                                     .vertCount = static_cast<int>(mesh.vertices.size()),
                                     .polys = table.data(),
                                     .polyFlags = flags.data(),
                                     .polyAreas = areas.data(),
                                     .polyCount = static_cast<int>(mesh.polygons.size()),
                                     .nvp = polygon_corners,
                                     .bmin = {box.low.x, box.low.y, box.low.z},
                                     .bmax = {box.high.x, box.high.y, box.high.z},
                                     .cs = step,
                                     .ch = step};
  return tiles.add(tile, params, mesh.vertices);
}

}  // namespace

Status bake_floor_tile(const TileGrid& grid, std::span<const std::vector<FloorPiece>> pieces,
                       std::uint32_t tile, WeldReach reach, TileSet& tiles) {
  if (pieces[tile].empty()) return {};
  const FloorMesh mesh =
      detail::join_floor(pieces[tile], border_corners(grid, pieces, tile), reach);
  if (mesh.polygons.empty()) return {};
  return add_floor(mesh, grid.box(tile), tile, tiles);
}

}  // namespace throng::io
