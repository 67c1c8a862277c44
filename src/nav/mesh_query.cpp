// The public queries whose options are checked once.
#include "throng/mesh_query.hpp"

#include "nav/queries.hpp"
#include "nav/shared_mesh.hpp"

namespace throng {

Result<MeshQuery> MeshQuery::create(const NavMesh& mesh, const QueryOptions& options) {
  if (const Status status = nav::check_options(options); !status) return status.error();
  return MeshQuery(mesh, options);
}

Result<MeshPoint> MeshQuery::nearest_point(const MeshPoint& point) const {
  return nav::Queries(nav::SharedMesh::of(mesh_), options_).nearest_point(point);
}

Result<Path> MeshQuery::find_path(const MeshPoint& from, const MeshPoint& to) const {
  return nav::Queries(nav::SharedMesh::of(mesh_), options_).find_path(from, to);
}

Result<RayHit> MeshQuery::raycast(const MeshPoint& from, Vec3 to) const {
  return nav::Queries(nav::SharedMesh::of(mesh_), options_).raycast(from, to);
}

Result<MeshPoint> MeshQuery::slide(const MeshPoint& from, Vec3 to) const {
  return nav::Queries(nav::SharedMesh::of(mesh_), options_).slide(from, to);
}

Result<MeshPoint> MeshQuery::random_point(std::uint64_t seed) const {
  return nav::Queries(nav::SharedMesh::of(mesh_), options_).random_point(seed);
}

Result<MeshPoint> MeshQuery::random_point_near(const MeshPoint& centre, float radius,
                                               std::uint64_t seed) const {
  return nav::Queries(nav::SharedMesh::of(mesh_), options_).random_point_near(centre, radius, seed);
}

}  // namespace throng
