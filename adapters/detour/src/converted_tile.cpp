#include "converted_tile.hpp"

#include <cstddef>
#include <string>

#include "throng/detail/fnv1a.hpp"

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

/// A `dtPoly`, as `TileBuilder` reads it.
struct LivePolygon {
  static constexpr std::uint32_t room = DT_VERTS_PER_POLYGON;

  std::uint32_t corner_count() const { return polygon.vertCount; }
  std::uint32_t vertex(std::uint32_t corner) const { return polygon.verts[corner]; }
  std::uint32_t neighbour(std::uint32_t corner) const { return polygon.neis[corner]; }
  std::uint32_t flags() const { return polygon.flags; }
  std::uint32_t area() const { return polygon.getArea(); }

  const dtPoly& polygon;
};

}  // namespace

Result<ConvertedTile> ConvertedTile::of(const dtNavMesh& source, const dtMeshTile& tile,
                                        const Allocator& memory) {
  ConvertedTile converted(memory);
  converted.arrays_.key = key_of(*tile.header);
  for (int index = 0; index < tile.header->vertCount; ++index) {
    converted.arrays_.vertices.push_back(point(tile.verts, static_cast<std::size_t>(index)));
  }
  const PolygonRef first_ref = source.getPolyRefBase(&tile);
  for (int index = 0; index < tile.header->polyCount; ++index) {
    const PolygonRef ref = first_ref + static_cast<PolygonRef>(index);
    const Status status = tile.polys[index].getType() == DT_POLYTYPE_OFFMESH_CONNECTION
                              ? converted.add_link(tile, index, ref)
                              : converted.add_polygon(tile, index, ref);
    if (!status) return in_polygon(converted.arrays_.key, index, status.error());
  }
  return converted;
}

Status ConvertedTile::add_polygon(const dtMeshTile& tile, int index, PolygonRef ref) {
  if (const Status status = arrays_.add_polygon(LivePolygon{tile.polys[index]}, ref); !status) {
    return Error{ErrorCode::bad_data, "it " + status.error().message};
  }
  return index < tile.header->detailMeshCount ? add_detail(tile, index) : Status{};
}

Status ConvertedTile::add_detail(const dtMeshTile& tile, int index) {
  const dtPolyDetail& mesh = tile.detailMeshes[index];
  const auto detail_vertex = [&](std::size_t k) -> Result<Vec3> {
    const std::size_t vertex = mesh.vertBase + k;
    if (static_cast<std::int64_t>(vertex) >= tile.header->detailVertCount) {
      return out_of_range("detail vertex", vertex, tile.header->detailVertCount);
    }
    return point(tile.detailVerts, vertex);
  };
  Status status;
  for (std::size_t count = 0; status && count < mesh.triCount; ++count) {
    const std::size_t triangle = mesh.triBase + count;
    if (static_cast<std::int64_t>(triangle) >= tile.header->detailTriCount) {
      return out_of_range("detail triangle", triangle, tile.header->detailTriCount);
    }
    const unsigned char* corners = &tile.detailTris[4 * triangle];
    status = arrays_.add_detail_triangle({corners[0], corners[1], corners[2]}, detail_vertex);
  }
  return status;
}

Status ConvertedTile::add_link(const dtMeshTile& tile, int index, PolygonRef ref) {
  const int record = index - tile.header->offMeshBase;
  if (record < 0 || record >= tile.header->offMeshConCount) {
    return Error{ErrorCode::bad_data, "it is an off-mesh link with no record"};
  }
  // The record's ends stay as they were given. The polygon's move as neighbours come and go.
  const dtOffMeshConnection& link = tile.offMeshCons[record];
  arrays_.links.push_back({.start = point(link.pos, 0),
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
  detail::Fnv1a hash;
  for (const std::uint32_t index : arrays_.indices) hash.add(index, arrays_.vertices[index]);
  for (const PolygonDef& polygon : arrays_.polygons) {
    hash.add(polygon.ref, polygon.index_count, polygon.walls, polygon.detail_triangle_count);
  }
  for (const auto& triangle : arrays_.triangles) hash.add(triangle);
  for (const LinkDef& link : arrays_.links) {
    hash.add(link.ref, link.start, link.end, link.radius, link.both_ways, link.user_data);
  }
  return hash.value();
}

}  // namespace throng::detour
