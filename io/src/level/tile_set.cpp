#include "level/tile_set.hpp"

#include <DetourAlloc.h>
#include <DetourNavMeshQuery.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>
#include <set>

#include "level/geometry.hpp"
#include "mesh/mset_params.hpp"

namespace throng::io {
namespace {

static_assert(std::endian::native == std::endian::little, "Tiles are written as Detour makes them");
static_assert(sizeof(dtPolyRef) == 4, "Files are written with 32-bit refs");

/// A polygon names its neighbours in 15 bits and its vertices in 16, and a link takes two of those.
constexpr std::size_t max_tile_polygons = 0x7fff;
constexpr std::size_t max_tile_vertices = 0xfffe;
constexpr std::size_t max_link_warnings = 20;
/// Finding floor needs no search, and this is the least that Detour's query can be made with.
constexpr int query_nodes = 4;

using Ends = std::array<float, 6>;

Ends ends_of(const LinkDef& link) {
  return {link.start.x, link.start.y, link.start.z, link.end.x, link.end.y, link.end.z};
}

/// On a border, rounding would let both tiles claim a point, or neither.
Vec3 clear_of_borders(Vec3 point, const TileGrid& grid) {
  const Bounds box = grid.box(grid.tile_at(point));
  for (const auto axis : {&Vec3::x, &Vec3::z}) {
    const float margin = std::max(1e-5F * grid.tile_width, 1e-6F * std::fabs(point.*axis));
    if (std::fabs(point.*axis - box.low.*axis) < margin) point.*axis = box.low.*axis + margin;
    if (std::fabs(point.*axis - box.high.*axis) < margin) point.*axis = box.high.*axis - margin;
  }
  return point;
}

/// Owns the arrays in which Detour takes links.
struct LinkArrays {
  void add(const LinkDef& link) {
    for (const float coordinate : ends_of(link)) ends.push_back(coordinate);
    radii.push_back(link.radius);
    flags.push_back(static_cast<unsigned short>(link.flags));
    areas.push_back(static_cast<unsigned char>(link.area));
    ways.push_back(link.both_ways ? DT_OFFMESH_CON_BIDIR : 0);
    ids.push_back(static_cast<unsigned>(link.user_data));
  }

  void attach_to(dtNavMeshCreateParams& params) const {
    params.offMeshConVerts = ends.data();
    params.offMeshConRad = radii.data();
    params.offMeshConFlags = flags.data();
    params.offMeshConAreas = areas.data();
    params.offMeshConDir = ways.data();
    params.offMeshConUserID = ids.data();
    params.offMeshConCount = static_cast<int>(ids.size());
  }

  std::vector<float> ends;
  std::vector<float> radii;
  std::vector<unsigned short> flags;
  std::vector<unsigned char> areas;
  std::vector<unsigned char> ways;
  std::vector<unsigned> ids;
};

/// The links that Detour has joined at both ends.
std::set<Ends> joined_links(const dtNavMesh& mesh) {
  std::set<Ends> joined;
  for (int i = 0; i < mesh.getMaxTiles(); ++i) {
    const dtMeshTile& tile = *mesh.getTile(i);
    for (int k = 0; tile.header != nullptr && k < tile.header->offMeshConCount; ++k) {
      const dtOffMeshConnection& link = tile.offMeshCons[k];
      const unsigned first = tile.polys[link.poly].firstLink;
      if (first != DT_NULL_LINK && tile.links[first].next != DT_NULL_LINK) {
        joined.insert(std::to_array(link.pos));
      }
    }
  }
  return joined;
}

bool has_floor_at(const dtNavMeshQuery& query, Vec3 end, float radius, float climb) {
  const std::array centre{end.x, end.y, end.z};
  const std::array reach{radius, std::max(radius, climb), radius};
  const dtQueryFilter filter;
  dtPolyRef polygon = 0;
  std::array<float, 3> nearest{};
  query.findNearestPoly(centre.data(), reach.data(), &filter, &polygon, nearest.data());
  return polygon != 0 && std::hypot(nearest[0] - end.x, nearest[2] - end.z) <= radius;
}

std::string link_fault(const LinkDef& link, const dtNavMeshQuery& query, const TileGrid& grid,
                       float climb, const SettingNames& names) {
  const auto apart = [](std::uint32_t a, std::uint32_t b) { return a > b + 1 || b > a + 1; };
  const bool is_long = apart(grid.column_at(link.start.x), grid.column_at(link.end.x)) ||
                       apart(grid.row_at(link.start.z), grid.row_at(link.end.z));
  if (is_long && has_floor_at(query, link.start, link.radius, climb) &&
      has_floor_at(query, link.end, link.radius, climb)) {
    return "leads beyond the next tile, so Throng takes it but stock Detour does not: raise " +
           names("tile_size");
  }
  return fmt::format("is not joined: each end needs floor within {:g} sideways and {:g} up or down",
                     link.radius, climb);
}

}  // namespace

TileSet::TileSet(const PlacedLevel& placed, const TileGrid& grid)
    : settings_(placed.settings),
      names_(placed.names),
      grid_(grid),
      links_(placed.level.links),
      tiles_(grid.count()) {
  for (std::uint32_t i = 0; i < links_.size(); ++i) {
    LinkDef& link = links_[i];
    link.start = clear_of_borders(link.start, grid);
    link.end = clear_of_borders(link.end, grid);
    const std::uint32_t first = grid.tile_at(link.start);
    const std::uint32_t last = grid.tile_at(link.end);
    tiles_[first].links.push_back(i);
    // Detour keeps room in a tile for the links that land there.
    if (last != first) tiles_[last].links.push_back(i);
  }
}

Status TileSet::add(std::uint32_t tile, dtNavMeshCreateParams params, std::span<const Vec3> exact) {
  if (params.polyCount == 0) return {};
  Tile& target = tiles_[tile];
  const std::size_t vertex_count =
      static_cast<std::size_t>(params.vertCount) + 2 * target.links.size();
  Status status = check_tile_size(static_cast<std::size_t>(params.polyCount), vertex_count, names_);
  if (!status) return status;
  LinkArrays links;
  for (const std::uint32_t index : target.links) links.add(links_[index]);
  links.attach_to(params);
  params.tileX = static_cast<int>(tile % grid_.columns);
  params.tileY = static_cast<int>(tile / grid_.columns);
  params.walkableHeight = *settings_.agent_height;
  params.walkableRadius = *settings_.agent_radius;
  params.walkableClimb = *settings_.agent_climb;
  params.buildBvTree = true;

  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size)) {
    return Error{ErrorCode::limit, "Detour has no memory for a tile"};
  }
  const std::unique_ptr<void, void (*)(void*)> owner(data, dtFree);
  dtMeshHeader header{};
  std::memcpy(&header, data, sizeof header);
  if (!exact.empty()) std::memcpy(data + sizeof header, exact.data(), exact.size_bytes());
  const auto bytes = std::as_bytes(std::span(data, static_cast<std::size_t>(size)));
  target.bytes.assign(bytes.begin(), bytes.end());
  target.headrooms.resize(static_cast<std::size_t>(params.polyCount));
  target.polygon_count = static_cast<std::uint32_t>(header.polyCount);
  return {};
}

bool TileSet::has_floor() const {
  return std::any_of(tiles_.begin(), tiles_.end(),
                     [](const Tile& tile) { return !tile.bytes.empty(); });
}

Result<std::vector<std::byte>> TileSet::write(const TileRunner& runner,
                                              std::span<const std::array<Vec3, 3>> occluders) {
  std::erase_if(tiles_, [](const Tile& tile) { return tile.bytes.empty(); });
  const auto count = static_cast<std::uint32_t>(tiles_.size());
  const std::uint32_t max_tiles = std::bit_ceil(count);
  const std::uint32_t max_polygons = (1U << detail::narrow_ref_bits) / max_tiles;
  const Vec3 origin = grid_.bounds.low;
  const dtNavMeshParams frame{.orig = {origin.x, origin.y, origin.z},
                              .tileWidth = grid_.tile_width,
                              .tileHeight = grid_.tile_width,
                              .maxTiles = static_cast<int>(max_tiles),
                              .maxPolys = static_cast<int>(max_polygons)};
  detail::MsetWriter writer(mset_params(frame), count);
  std::vector<float> headrooms;
  for (const Tile& tile : tiles_) {
    if (tile.polygon_count > max_polygons) {
      return Error{ErrorCode::limit,
                   fmt::format("with {} tiles, 32-bit refs allow {} polygons in each, but one has "
                               "{}: raise {} or {}, or bake a part with {}",
                               count, max_polygons, tile.polygon_count, names_("tile_size"),
                               names_("cell_size"), names_("bounds"))};
    }
    writer.add_tile(tile.bytes);
    headrooms.insert(headrooms.end(), tile.headrooms.begin(), tile.headrooms.end());
  }
  writer.add_headrooms(headrooms);
  writer.add_occluders(occluders);
  if (!links_.empty()) check_links(frame, runner);
  return std::move(writer).finish();
}

/// Detour writes in the tiles that it is given, so this comes last.
void TileSet::check_links(const dtNavMeshParams& frame, const TileRunner& runner) {
  dtNavMesh mesh;
  if (dtStatusFailed(mesh.init(&frame))) return;
  for (Tile& tile : tiles_) {
    mesh.addTile(reinterpret_cast<unsigned char*>(tile.bytes.data()),
                 static_cast<int>(tile.bytes.size()), 0, 0, nullptr);
  }
  dtNavMeshQuery query;
  if (dtStatusFailed(query.init(&mesh, query_nodes))) return;
  const std::set<Ends> joined = joined_links(mesh);
  std::size_t faults = 0;
  for (const LinkDef& link : links_) {
    if (joined.contains(ends_of(link)) || ++faults > max_link_warnings) continue;
    runner.warn(fmt::format("the link from {} to {} {}", point_text(link.start),
                            point_text(link.end),
                            link_fault(link, query, grid_, *settings_.agent_climb, names_)));
  }
  if (faults > max_link_warnings) runner.warn(fmt::format("in all, {} links have faults", faults));
}

Status check_tile_size(std::size_t polygon_count, std::size_t vertex_count,
                       const SettingNames& names) {
  if (polygon_count <= max_tile_polygons && vertex_count <= max_tile_vertices) return {};
  return Error{ErrorCode::limit,
               fmt::format("a tile is over Detour's limit of {} polygons or {} vertices: give a "
                           "small {}",
                           max_tile_polygons, max_tile_vertices, names("tile_size"))};
}

float longest_link(const Level& level) {
  float longest = 0;
  for (const LinkDef& link : level.links) {
    const Vec3 size = size_of(box_around(std::array{link.start, link.end}));
    longest = std::max({longest, size.x, size.z});
  }
  return longest;
}

}  // namespace throng::io
