// The public queries of a mesh: nearest points, paths, raycasts and random points.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

Status check_filter(const Filter& filter);

/// Fills `corridor` with the best path, and returns its end: the goal, or as near as a path leads.
Place find_corridor(const Mesh& mesh, const Rules& rules, Place start, Place goal,
                    Array<PolyIndex>& corridor);

/// Takes and gives world coordinates, and checks every argument.
class Queries {
 public:
  /// `options` must outlive it.
  Queries(const Mesh& mesh, const QueryOptions& options)
      : mesh_(mesh), options_(options), rules_{&options.filter} {}

  Result<MeshPoint> nearest_point(Vec3 point) const;
  Result<Path> find_path(Vec3 from, Vec3 to) const;
  Result<RayHit> raycast(Vec3 from, Vec3 to) const;
  Result<MeshPoint> slide(Vec3 from, Vec3 to) const;
  Result<MeshPoint> random_point(std::uint64_t seed) const;
  Result<MeshPoint> random_point_near(Vec3 centre, float radius, std::uint64_t seed) const;

 private:
  Status check_options() const;
  Result<Place> place(const char* name, Vec3 point) const;
  MeshPoint describe(Place place) const;

  const Mesh& mesh_;
  const QueryOptions& options_;
  Rules rules_;
};

}  // namespace throng::nav
