// The navmesh.
#include "call.hpp"
#include "throng/navmesh_triangles.hpp"

using namespace throng;
using namespace throng::c;

namespace {

/// The host's tiles, as the core takes them.
class Tiles {
 public:
  explicit Tiles(const Items<throng_tile_def>& given) : tiles_(from_c<std::vector<Tile>>(given)) {
    for (Tile& tile : tiles_) {
      tile.polygons = tile.own_polygons;
      tile.links = tile.own_links;
    }
    defs_.assign(tiles_.begin(), tiles_.end());
  }

  std::span<const TileDef> defs() const { return defs_; }

 private:
  std::vector<Tile> tiles_;
  std::vector<TileDef> defs_;
};

/// `make` takes the C++ struct for `given`, with its allocator.
template <Growing C>
throng_result create_mesh(const C* given, throng_navmesh** mesh, const auto& make) {
  return create(mesh, [&] {
    auto def = from_c<typename StructMapping<C>::Cpp>(given);
    const std::shared_ptr<Backing> backing = back(def);
    const Result<NavMesh> made = make(def);
    insist(made);
    return new throng_navmesh{backing, *made};
  });
}

}  // namespace

throng_result throng_navmesh_create(const throng_navmesh_def* def, const throng_tile_def* tiles,
                                    uint32_t tile_count, throng_navmesh** mesh) {
  return create_mesh(def, mesh, [&](const NavMeshDef& own) {
    return NavMesh::create(own, Tiles({tiles, tile_count, "tiles"}).defs());
  });
}

throng_result throng_navmesh_from_triangles(const throng_vec3* vertices, uint32_t vertex_count,
                                            const uint32_t* indices, uint32_t index_count,
                                            const uint32_t* areas, uint32_t given_area_count,
                                            const throng_link_def* links, uint32_t link_count,
                                            const throng_navmesh_def* def, throng_navmesh** mesh) {
  return create_mesh(def, mesh, [&](const NavMeshDef& own) {
    return navmesh_from_triangles(
        {from_c<std::span<const Vec3>>(Items(vertices, vertex_count, "vertices")),
         from_c<std::span<const std::uint32_t>>(Items(indices, index_count, "indices")),
         from_c<std::span<const std::uint32_t>>(Items(areas, given_area_count, "areas")),
         from_c<std::vector<LinkDef>>(Items(links, link_count, "links"))},
        own);
  });
}

throng_result throng_navmesh_read(const void* bytes, uint64_t byte_count,
                                  const throng_navmesh_file_options* options,
                                  throng_navmesh** mesh) {
  return create_mesh(options, mesh, [&](const NavMeshFileOptions& own) {
    return read_navmesh(bytes_of(bytes, byte_count), own);
  });
}

throng_result throng_navmesh_load(const char* path, const throng_navmesh_file_options* options,
                                  throng_navmesh** mesh) {
  return create_mesh(options, mesh, [&](const NavMeshFileOptions& own) {
    return load_navmesh(&need(path, "the file's path"), own);
  });
}

void throng_navmesh_destroy(throng_navmesh* mesh) { delete mesh; }

throng_result throng_navmesh_change_tiles(throng_navmesh* mesh, const throng_tile_def* add,
                                          uint32_t add_count, const throng_tile_key* remove,
                                          uint32_t remove_count) {
  return run(mesh, NoOutput(), [&](NavMesh& core) {
    return core.change_tiles(
        Tiles({add, add_count, "add"}).defs(),
        from_c<std::span<const TileKey>>(Items(remove, remove_count, "remove")));
  });
}

throng_result throng_navmesh_set_flags(throng_navmesh* mesh, throng_polygon_ref polygon,
                                       uint32_t flags) {
  return call(mesh, &NavMesh::set_flags, NoOutput(), polygon, flags);
}

throng_result throng_navmesh_set_area(throng_navmesh* mesh, throng_polygon_ref polygon,
                                      uint32_t area) {
  return call(mesh, &NavMesh::set_area, NoOutput(), polygon, area);
}

throng_result throng_navmesh_set_occluders(throng_navmesh* mesh, const throng_vec3* corners,
                                           uint32_t triangle_count, uint32_t group) {
  return call(mesh, &NavMesh::set_occluders, NoOutput(), Items(corners, triangle_count, "corners"),
              group);
}

throng_result throng_navmesh_nearest_point(const throng_navmesh* mesh, throng_vec3 point,
                                           const throng_query_options* options,
                                           throng_mesh_point* nearest, uint32_t size) {
  return call(mesh, &NavMesh::nearest_point, Struct(nearest, size), point, options);
}

throng_result throng_navmesh_find_path(const throng_navmesh* mesh, throng_vec3 from, throng_vec3 to,
                                       const throng_query_options* options, throng_path* path) {
  return call(mesh, &NavMesh::find_path, PathOutput(path), from, to, options);
}

throng_result throng_navmesh_raycast(const throng_navmesh* mesh, throng_vec3 from, throng_vec3 to,
                                     const throng_query_options* options, throng_ray_hit* hit,
                                     uint32_t size) {
  return call(mesh, &NavMesh::raycast, Struct(hit, size), from, to, options);
}

throng_result throng_navmesh_slide(const throng_navmesh* mesh, throng_vec3 from, throng_vec3 to,
                                   const throng_query_options* options, throng_mesh_point* point,
                                   uint32_t size) {
  return call(mesh, &NavMesh::slide, Struct(point, size), from, to, options);
}

throng_result throng_navmesh_random_point(const throng_navmesh* mesh, uint64_t seed,
                                          const throng_query_options* options,
                                          throng_mesh_point* point, uint32_t size) {
  return call(mesh, &NavMesh::random_point, Struct(point, size), seed, options);
}

throng_result throng_navmesh_random_point_near(const throng_navmesh* mesh, throng_vec3 centre,
                                               float radius, uint64_t seed,
                                               const throng_query_options* options,
                                               throng_mesh_point* point, uint32_t size) {
  return call(mesh, &NavMesh::random_point_near, Struct(point, size), centre, radius, seed,
              options);
}

throng_result throng_navmesh_describe(const throng_navmesh* mesh, throng_navmesh_info* info,
                                      uint32_t size) {
  return call(mesh, &NavMesh::info, Struct(info, size));
}

throng_result throng_navmesh_polygon(const throng_navmesh* mesh, throng_polygon_ref polygon,
                                     throng_polygon_info* info, uint32_t size) {
  return call(mesh, &NavMesh::polygon, Struct(info, size), polygon);
}

throng_result throng_navmesh_polygon_edges(const throng_navmesh* mesh, throng_polygon_ref polygon,
                                           throng_polygon_edge* edges, uint32_t stride,
                                           uint32_t capacity, uint32_t* count) {
  return call(mesh, &NavMesh::polygon,
              Part(&PolygonInfo::edges, List(edges, stride, capacity, count)), polygon);
}

throng_result throng_navmesh_polygons(const throng_navmesh* mesh, throng_polygon_info* polygons,
                                      uint32_t stride, uint32_t capacity, uint32_t* count) {
  return call(mesh, &NavMesh::polygons, List(polygons, stride, capacity, count));
}

throng_result throng_navmesh_links(const throng_navmesh* mesh, throng_link_def* links,
                                   uint32_t stride, uint32_t capacity, uint32_t* count) {
  return call(mesh, &NavMesh::links, List(links, stride, capacity, count));
}
