#include "scene/saved_tile.hpp"

#include <DetourNavMesh.h>

#include <algorithm>
#include <bit>

namespace throng::io {
namespace {

struct FileHeader {
  std::uint32_t magic;
  std::uint32_t version;
  std::uint32_t tile_count;
  dtNavMeshParams params;
};

/// A `dtLink` with a 32-bit ref, whatever size refs have in this build.
using Portal = std::array<std::uint32_t, 3>;

struct TileEntry {
  std::uint32_t ref;
  std::uint32_t size;
};

/// Takes arrays off the front of some bytes. What lies past their end reads as zero.
class Cursor {
 public:
  explicit Cursor(std::span<const std::byte> bytes) : rest_(bytes) {}

  std::span<const std::byte> skip(std::size_t size) {
    const auto taken = rest_.first(std::min(size, rest_.size()));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }
  template <class T>
  std::vector<T> take(int count) {
    std::vector<T> items(static_cast<std::size_t>(count));
    const auto bytes = skip(items.size() * sizeof(T));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(items)).begin());
    return items;
  }

 private:
  std::span<const std::byte> rest_;
};

SceneTile convert(const dtMeshHeader& header, Cursor cursor, PolygonRef first_ref) {
  SceneTile tile{{header.x, header.y, header.layer}, cursor.take<Vec3>(header.vertCount)};
  const auto polygons = cursor.take<dtPoly>(header.polyCount);
  cursor.take<Portal>(header.maxLinkCount);
  const auto details = cursor.take<dtPolyDetail>(header.detailMeshCount);
  const auto extra_vertices = cursor.take<Vec3>(header.detailVertCount);
  const auto triangles = cursor.take<std::array<std::uint8_t, 4>>(header.detailTriCount);
  cursor.take<dtBVNode>(header.bvNodeCount);
  const auto links = cursor.take<dtOffMeshConnection>(header.offMeshConCount);

  for (std::size_t index = 0; index < polygons.size() - links.size(); ++index) {
    const dtPoly& polygon = polygons[index];
    const dtPolyDetail detail = index < details.size() ? details[index] : dtPolyDetail{};
    PolygonDef def{
        .first_index = static_cast<std::uint32_t>(tile.indices.size()),
        .index_count = polygon.vertCount,
        .flags = polygon.flags,
        .area = polygon.getArea(),
        .first_detail_triangle = static_cast<std::uint32_t>(tile.detail_triangles.size()),
        .detail_triangle_count = detail.triCount,
        .ref = first_ref + index};
    for (std::uint32_t corner = 0; corner < polygon.vertCount; ++corner) {
      tile.indices.push_back(polygon.verts[corner]);
      if (polygon.neis[corner] == 0) def.walls |= 1U << corner;
    }
    const auto vertex = [&](std::uint32_t k) {
      return k < polygon.vertCount ? tile.vertices[polygon.verts[k]]
                                   : extra_vertices[detail.vertBase + k - polygon.vertCount];
    };
    for (std::size_t k = 0; k < detail.triCount; ++k) {
      const auto& corners = triangles[detail.triBase + k];
      tile.detail_triangles.push_back({vertex(corners[0]), vertex(corners[1]), vertex(corners[2])});
    }
    tile.polygons.push_back(def);
  }
  for (const dtOffMeshConnection& link : links) {
    tile.links.push_back({.start = {link.pos[0], link.pos[1], link.pos[2]},
                          .end = {link.pos[3], link.pos[4], link.pos[5]},
                          .radius = link.rad,
                          .both_ways = (link.flags & DT_OFFMESH_CON_BIDIR) != 0,
                          .flags = polygons[link.poly].flags,
                          .area = polygons[link.poly].getArea(),
                          .user_data = link.userId,
                          .ref = first_ref + link.poly});
  }
  return tile;
}

}  // namespace

Result<SceneTile> saved_tile(std::span<const std::byte> file, const TileKey& key) {
  Cursor cursor(file);
  const dtNavMeshParams params = cursor.take<FileHeader>(1).front().params;
  const std::uint32_t polygon_bits = std::bit_ceil(static_cast<std::uint32_t>(params.maxPolys)) - 1;
  for (;;) {
    const TileEntry entry = cursor.take<TileEntry>(1).front();
    if (entry.size == 0) return Error{ErrorCode::not_found, "the navmesh's file lacks this tile"};
    Cursor tile(cursor.skip(entry.size));
    const dtMeshHeader header = tile.take<dtMeshHeader>(1).front();
    if (key == TileKey{header.x, header.y, header.layer}) {
      return convert(header, tile, entry.ref & ~polygon_bits);
    }
  }
}

}  // namespace throng::io
