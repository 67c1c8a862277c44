// The queries of a navmesh, for a host that asks many of them.
#pragma once

#include <cstdint>

#include "throng/navmesh.hpp"

namespace throng {

/// Asks what `NavMesh` does, with options that were checked once, and from points whose polygon is
/// known, such as an agent's or the end of the last query. That saves the search for the floor.
///
/// A point's polygon is used if the filter admits it, and the point lies over it and within the
/// reach of its height. Otherwise the nearest floor is sought as usual, so a polygon that is 0,
/// stale or wrong is safe.
///
/// It keeps its mesh alive, and sees its changes. Any number of threads may use it at once.
class MeshQuery {
 public:
  static Result<MeshQuery> create(const NavMesh& mesh, const QueryOptions& options = {});

  Result<MeshPoint> nearest_point(const MeshPoint& point) const;
  Result<Path> find_path(const MeshPoint& from, const MeshPoint& to) const;
  Result<RayHit> raycast(const MeshPoint& from, Vec3 to) const;
  Result<MeshPoint> slide(const MeshPoint& from, Vec3 to) const;
  Result<MeshPoint> random_point(std::uint64_t seed) const;
  Result<MeshPoint> random_point_near(const MeshPoint& centre, float radius,
                                      std::uint64_t seed) const;

 private:
  MeshQuery(const NavMesh& mesh, const QueryOptions& options) : mesh_(mesh), options_(options) {}

  NavMesh mesh_;
  QueryOptions options_;
};

}  // namespace throng
