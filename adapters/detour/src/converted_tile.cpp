#include "converted_tile.hpp"

#include <bit>
#include <cstddef>
#include <string>

namespace throng::detour {
namespace {

Vec3 point(const float* points, std::size_t index) {
  return {points[3 * index], points[3 * index + 1], points[3 * index + 2]};
}

Error out_of_range(const char* what, std::size_t index, std::int64_t count) {
  return {ErrorCode::bad_data, std::string("it names ") + what + " " + std::to_string(index) +
                                   ", but there are " + std::to_string(count)};
}

Error in_polygon(const TileKey& key, int index, const Error& error) {
  return {error.code, "tile (" + std::to_string(key.x) + ", " + std::to_string(key.z) + ", " +
                          std::to_string(key.layer) + "), polygon " + std::to_string(index) + ": " +
                          error.message};
}

/// FNV-1a, a word at a time.
class Hash {
 public:
  void add(std::uint64_t word) { value_ = (value_ ^ word) * 0x100000001b3; }
  void add_length(float length) { add(std::bit_cast<std::uint32_t>(length)); }
  void add_point(Vec3 at) {
    for (const float coordinate : {at.x, at.y, at.z}) add_length(coordinate);
  }
  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace

Result<ConvertedTile> ConvertedTile::of(const dtNavMesh& source, const dtMeshTile& tile,
                                        const Allocator& memory) {
  ConvertedTile converted(memory);
  converted.key_ = key_of(*tile.header);
  for (int index = 0; index < tile.header->vertCount; ++index) {
    converted.vertices_.push_back(point(tile.verts, static_cast<std::size_t>(index)));
  }
  const PolygonRef first_ref = source.getPolyRefBase(&tile);
  for (int index = 0; index < tile.header->polyCount; ++index) {
    const PolygonRef ref = first_ref + static_cast<PolygonRef>(index);
    const Status status = tile.polys[index].getType() == DT_POLYTYPE_OFFMESH_CONNECTION
                              ? converted.add_link(tile, index, ref)
                              : converted.add_polygon(tile, index, ref);
    if (!status) return in_polygon(converted.key_, index, status.error());
  }
  return converted;
}

Status ConvertedTile::add_polygon(const dtMeshTile& tile, int index, PolygonRef ref) {
  const dtPoly& polygon = tile.polys[index];
  if (polygon.vertCount < 3 || polygon.vertCount > DT_VERTS_PER_POLYGON) {
    return Error{ErrorCode::bad_data, "it has " + std::to_string(polygon.vertCount) +
                                          " vertices, but must have from 3 to " +
                                          std::to_string(DT_VERTS_PER_POLYGON)};
  }
  PolygonDef def{.first_index = static_cast<std::uint32_t>(indices_.size()),
                 .index_count = polygon.vertCount,
                 .flags = polygon.flags,
                 .area = polygon.getArea(),
                 .first_detail_triangle = static_cast<std::uint32_t>(triangles_.size()),
                 .ref = ref};
  for (std::uint32_t corner = 0; corner < def.index_count; ++corner) {
    if (polygon.verts[corner] >= vertices_.size()) {
      return out_of_range("vertex", polygon.verts[corner], tile.header->vertCount);
    }
    indices_.push_back(polygon.verts[corner]);
    if (polygon.neis[corner] == 0) def.walls |= 1U << corner;
  }
  if (index < tile.header->detailMeshCount) {
    if (Status status = add_detail(tile, index); !status) return status;
  }
  def.detail_triangle_count =
      static_cast<std::uint32_t>(triangles_.size()) - def.first_detail_triangle;
  polygons_.push_back(def);
  return {};
}

Status ConvertedTile::add_detail(const dtMeshTile& tile, int index) {
  const dtPoly& polygon = tile.polys[index];
  const dtPolyDetail& detail = tile.detailMeshes[index];
  for (std::size_t count = 0; count < detail.triCount; ++count) {
    const std::size_t triangle = detail.triBase + count;
    if (static_cast<std::int64_t>(triangle) >= tile.header->detailTriCount) {
      return out_of_range("detail triangle", triangle, tile.header->detailTriCount);
    }
    std::array<Vec3, 3>& corners = triangles_.emplace_back();
    for (std::size_t k = 0; k < corners.size(); ++k) {
      // These indices run over the polygon's own corners, then over the detail's vertices.
      const std::size_t vertex = tile.detailTris[4 * triangle + k];
      if (vertex < polygon.vertCount) {
        corners[k] = vertices_[polygon.verts[vertex]];
        continue;
      }
      const std::size_t extra = detail.vertBase + vertex - polygon.vertCount;
      if (static_cast<std::int64_t>(extra) >= tile.header->detailVertCount) {
        return out_of_range("detail vertex", extra, tile.header->detailVertCount);
      }
      corners[k] = point(tile.detailVerts, extra);
    }
  }
  return {};
}

Status ConvertedTile::add_link(const dtMeshTile& tile, int index, PolygonRef ref) {
  const int record = index - tile.header->offMeshBase;
  if (record < 0 || record >= tile.header->offMeshConCount) {
    return Error{ErrorCode::bad_data, "it is an off-mesh link with no record"};
  }
  // The record's ends stay as they were given. The polygon's move as neighbours come and go.
  const dtOffMeshConnection& link = tile.offMeshCons[record];
  links_.push_back({.start = point(link.pos, 0),
                    .end = point(link.pos, 1),
                    .radius = link.rad,
                    .both_ways = (link.flags & DT_OFFMESH_CON_BIDIR) != 0,
                    .flags = tile.polys[index].flags,
                    .area = tile.polys[index].getArea(),
                    .user_data = link.userId,
                    .ref = ref});
  return {};
}

std::uint64_t ConvertedTile::shape() const {
  Hash hash;
  for (const std::uint32_t index : indices_) {
    hash.add(index);
    hash.add_point(vertices_[index]);
  }
  for (const PolygonDef& polygon : polygons_) {
    hash.add(polygon.ref);
    hash.add(polygon.index_count);
    hash.add(polygon.walls);
    hash.add(polygon.detail_triangle_count);
  }
  for (const auto& triangle : triangles_) {
    for (const Vec3 corner : triangle) hash.add_point(corner);
  }
  for (const LinkDef& link : links_) {
    hash.add(link.ref);
    hash.add_point(link.start);
    hash.add_point(link.end);
    hash.add_length(link.radius);
    hash.add(link.both_ways ? 1 : 0);
    hash.add(link.user_data);
  }
  return hash.value();
}

}  // namespace throng::detour
