// The queries of a navmesh whose options are checked once.
#include "call.hpp"

using namespace throng;
using namespace throng::c;

namespace {

MeshPoint point_on(throng_vec3 position, throng_polygon_ref polygon) {
  return {from_c<Vec3>(position), polygon};
}

}  // namespace

throng_result throng_mesh_query_create(const throng_navmesh* mesh,
                                       const throng_query_options* options,
                                       throng_mesh_query** query) {
  return create(query, [&] {
    const Result<MeshQuery> made = MeshQuery::create(core_of(mesh), from_c<QueryOptions>(options));
    insist(made);
    return new throng_mesh_query{mesh->backing, *made};
  });
}

void throng_mesh_query_destroy(throng_mesh_query* query) { delete query; }

throng_result throng_mesh_query_nearest_point(const throng_mesh_query* query, throng_vec3 point,
                                              throng_polygon_ref polygon,
                                              throng_mesh_point* nearest, uint32_t size) {
  return run(query, Struct(nearest, size),
             [&](const MeshQuery& core) { return core.nearest_point(point_on(point, polygon)); });
}

throng_result throng_mesh_query_find_path(const throng_mesh_query* query, throng_vec3 from,
                                          throng_polygon_ref from_polygon, throng_vec3 to,
                                          throng_polygon_ref to_polygon, throng_path* path) {
  return run(query, PathOutput(path), [&](const MeshQuery& core) {
    return core.find_path(point_on(from, from_polygon), point_on(to, to_polygon));
  });
}

throng_result throng_mesh_query_raycast(const throng_mesh_query* query, throng_vec3 from,
                                        throng_polygon_ref from_polygon, throng_vec3 to,
                                        throng_ray_hit* hit, uint32_t size) {
  return run(query, Struct(hit, size), [&](const MeshQuery& core) {
    return core.raycast(point_on(from, from_polygon), from_c<Vec3>(to));
  });
}

throng_result throng_mesh_query_slide(const throng_mesh_query* query, throng_vec3 from,
                                      throng_polygon_ref from_polygon, throng_vec3 to,
                                      throng_mesh_point* point, uint32_t size) {
  return run(query, Struct(point, size), [&](const MeshQuery& core) {
    return core.slide(point_on(from, from_polygon), from_c<Vec3>(to));
  });
}

throng_result throng_mesh_query_random_point(const throng_mesh_query* query, uint64_t seed,
                                             throng_mesh_point* point, uint32_t size) {
  return run(query, Struct(point, size),
             [&](const MeshQuery& core) { return core.random_point(seed); });
}

throng_result throng_mesh_query_random_point_near(const throng_mesh_query* query,
                                                  throng_vec3 centre,
                                                  throng_polygon_ref centre_polygon, float radius,
                                                  uint64_t seed, throng_mesh_point* point,
                                                  uint32_t size) {
  return run(query, Struct(point, size), [&](const MeshQuery& core) {
    return core.random_point_near(point_on(centre, centre_polygon), radius, seed);
  });
}
