// The public queries of a mesh: nearest points, paths, raycasts and random points.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

Status check_filter(const Filter& filter);
Status check_options(const QueryOptions& options);

/// Fills `corridor` with the best path, and returns its end: the goal, or as near as a path leads.
Place find_corridor(const Mesh& mesh, const Rules& rules, Place start, Place goal,
                    Array<PolyIndex>& corridor);

/// Takes and gives world coordinates, and checks every argument but the options.
class Queries {
 public:
  /// `options` have passed `check_options`, and must outlive it.
  Queries(const Mesh& mesh, const QueryOptions& options)
      : mesh_(mesh), options_(options), rules_{&options.filter} {}

  Result<MeshPoint> nearest_point(const MeshPoint& point) const;
  Result<Path> find_path(const MeshPoint& from, const MeshPoint& to) const;
  Result<RayHit> raycast(const MeshPoint& from, Vec3 to) const;
  Result<MeshPoint> slide(const MeshPoint& from, Vec3 to) const;
  Result<MeshPoint> random_point(std::uint64_t seed) const;
  Result<MeshPoint> random_point_near(const MeshPoint& centre, float radius,
                                      std::uint64_t seed) const;

 private:
  Result<Place> place(const char* name, const MeshPoint& point) const;
  MeshPoint describe(Place place) const;

  const Mesh& mesh_;
  const QueryOptions& options_;
  Rules rules_;
};

}  // namespace throng::nav
