// Shares out among tiles the triangles of a level that is a navmesh already.
//
// They are joined first. Cutting them at a tile's border then moves both sides of an edge alike.
#include <algorithm>
#include <cmath>
#include <memory>

#include "level/floor_pieces.hpp"
#include "level/geometry.hpp"
#include "level/readers.hpp"

namespace throng::io {
namespace {

/// Borders are welded this much more coarsely, since Detour joins no tiles along under 2 cm.
constexpr float border_coarseness = 5;
/// Half of what Detour allows, which leaves room for those that are cut.
constexpr std::uint32_t most_tile_polygons = 16384;
/// All that 32-bit refs can name.
constexpr std::size_t max_ready_triangles = 1U << 22;

WeldReach weld_reach_of(const PlacedLevel& placed) {
  const auto& [low, high] = placed.bounds;
  return WeldReach::for_triangles(*placed.settings.agent_height, *placed.settings.agent_climb,
                                  std::max({-low.x, -low.z, high.x, high.z}));
}

/// Keeps what lies at `limit`, or on the side of it that `sign` points to.
void clip_piece(FloorPiece& piece, float Vec3::*axis, float limit, double sign) {
  const auto depth = [&](Vec3 corner) { return sign * (double{corner.*axis} - limit); };
  if (std::all_of(piece.begin(), piece.end(), [&](Vec3 corner) { return depth(corner) >= 0; })) {
    return;
  }
  FloorPiece kept;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    Vec3 from = piece[i];
    Vec3 to = piece[(i + 1) % piece.size()];
    if (depth(from) >= 0) kept.push_back(from);
    if (depth(from) * depth(to) >= 0) continue;
    // The polygon beyond the edge must get the very same point.
    if (depth(from) < 0) std::swap(from, to);
    kept.push_back(between(from, to, depth(from) / (depth(from) - depth(to))));
    kept.back().*axis = limit;
  }
  piece = std::move(kept);
}

void clip_piece(FloorPiece& piece, const Bounds& box) {
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    clip_piece(piece, axis, box.low.*axis, 1);
    clip_piece(piece, axis, box.high.*axis, -1);
  }
}

/// Of a run of corners on the border only the ends stay, as the others may now double back.
void snap_to_border(FloorPiece& piece, float Vec3::*axis, float border, float reach) {
  const auto is_near = [&](std::size_t i) {
    return std::fabs(piece[i % piece.size()].*axis - border) < reach;
  };
  FloorPiece snapped;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    if (is_near(i) && is_near(i + 1) && is_near(i + piece.size() - 1)) continue;
    snapped.push_back(piece[i]);
    if (is_near(i)) snapped.back().*axis = border;
  }
  piece = std::move(snapped);
}

FloorPiece piece_in_tile(FloorPiece piece, const Bounds& box, float snap) {
  clip_piece(piece, box);
  for (const auto axis : {&Vec3::x, &Vec3::z}) {
    snap_to_border(piece, axis, box.low.*axis, snap);
    snap_to_border(piece, axis, box.high.*axis, snap);
  }
  return piece;
}

std::vector<FloorPiece> joined_pieces(const PlacedLevel& placed, WeldReach reach) {
  std::vector<FloorPiece> pieces;
  for (std::size_t i = 0; i < placed.level.triangles.size(); ++i) {
    const auto [a, b, c] = corners_of(placed.level, i);
    clip_piece(pieces.emplace_back(detail::face_up(a, b, c)), placed.bounds);
  }
  const FloorMesh mesh = join_floor(pieces, {}, reach);
  pieces.clear();
  for (const FloorMesh::Ring& ring : mesh.polygons) {
    FloorPiece& piece = pieces.emplace_back();
    for (const std::uint32_t vertex : ring) piece.push_back(mesh.vertices[vertex]);
  }
  return pieces;
}

/// Detour keeps a link in the tile that it starts in, and it may start beside the floor.
Bounds with_room(const PlacedLevel& placed, float room) {
  float widest = 0;
  for (const LinkDef& link : placed.level.links) widest = std::max(widest, link.radius);
  room += widest;
  const auto& [low, high] = placed.bounds;
  return {{low.x - room, low.y, low.z - room}, {high.x + room, high.y, high.z + room}};
}

std::uint32_t fullest_tile(const std::vector<FloorPiece>& pieces, const TileGrid& grid) {
  std::vector<std::uint32_t> counts(grid.count());
  for (const FloorPiece& piece : pieces) ++counts[grid.tile_at(piece[0])];
  return *std::max_element(counts.begin(), counts.end());
}

/// Unless told otherwise, as few tiles as will hold the pieces.
Result<TileGrid> choose_tiles(const PlacedLevel& placed, const std::vector<FloorPiece>& pieces,
                              const Bounds& bounds) {
  const auto cover = [&](float tile_width) {
    return TileGrid::cover(bounds, tile_width, placed.names);
  };
  const std::optional<std::uint32_t> cells = placed.settings.tile_size;
  if (cells > 0U) return cover(static_cast<float>(*cells) * *placed.settings.cell_size);
  Result<TileGrid> grid = cover(std::max(size_of(bounds).x, size_of(bounds).z));
  while (!cells && grid && fullest_tile(pieces, *grid) > most_tile_polygons) {
    grid = cover(grid->tile_width / 2);
  }
  return grid;
}

}  // namespace

Result<FloorPlan> plan_triangle_floor(const PlacedLevel& placed) {
  const std::string things = "triangles that " + placed.names("as_navmesh") + " can keep";
  const Status status =
      check_count(placed.level.triangles.size(), max_ready_triangles, things.c_str());
  if (!status) return status.error();
  const WeldReach reach = weld_reach_of(placed);
  const float fine = reach.sideways;
  const float coarse = border_coarseness * fine;
  // No corner that is left inside can be welded to one on a border.
  const float snap = 1.1F * coarse;
  const auto all = std::make_shared<const std::vector<FloorPiece>>(joined_pieces(placed, reach));
  const Result<TileGrid> grid = choose_tiles(placed, *all, with_room(placed, 2 * snap));
  if (!grid) return grid.error();
  const auto box_of = [&](std::size_t i) { return box_around((*all)[i]); };
  Result<TileGrid::Contents> sorted = grid->sort(all->size(), box_of, 0, placed.names);
  if (!sorted) return sorted.error();

  const auto contents = std::make_shared<const TileGrid::Contents>(std::move(*sorted));
  const auto pieces_of = [=, tiles = *grid](std::uint32_t tile) {
    std::vector<FloorPiece> pieces;
    for (const std::uint32_t index : (*contents)[tile]) {
      FloorPiece piece = piece_in_tile((*all)[index], tiles.box(tile), snap);
      if (piece.size() >= 3) pieces.push_back(std::move(piece));
    }
    return pieces;
  };
  return FloorPlan{*grid, grid->count() > 1 ? coarse : fine, pieces_of};
}

}  // namespace throng::io
