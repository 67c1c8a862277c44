#include "nav/landmarks.hpp"

#include "nav/locate.hpp"
#include "nav/search.hpp"

namespace throng::nav {

namespace {

// On a smaller mesh, searches are short enough without landmarks.
constexpr std::uint32_t fewest_polygons = 2048;

/// A polygon of the connected part that has the most.
PolyIndex in_largest_part(const Mesh& mesh) {
  Array<std::uint32_t> sizes(mesh.part_count(), 0, mesh.def().allocator);
  PolyIndex best = none;
  std::uint32_t most = 0;
  for (PolyIndex index = 0; index < mesh.poly_count(); ++index) {
    if (mesh.poly(index).side_count == 0) continue;
    if (++sizes[mesh.detail(index).part] > most) {
      most = sizes[mesh.detail(index).part];
      best = index;
    }
  }
  return best;
}

}  // namespace

Array<LandmarkDistances> find_landmarks(const Mesh& mesh) {
  const Allocator& memory = mesh.def().allocator;

  PolyIndex landmark = mesh.poly_count() >= fewest_polygons ? in_largest_part(mesh) : none;
  if (landmark == none) return Array<LandmarkDistances>(memory);
  Array<LandmarkDistances> found(mesh.poly_count(), LandmarkDistances{}, memory);
  Array<float> nearest(mesh.poly_count(), huge, memory);
  Search search(memory);
  // Farthest-point selection: each landmark is the polygon furthest from those before. The first
  // search only finds a polygon at the edge of the mesh.
  for (std::size_t pass = 0; pass <= LandmarkDistances().size(); ++pass) {
    const Place root{mesh.sides(landmark).front().a, landmark};
    search.start(root, Search::Direction::either_way);
    search.aim(mesh, open_rules(), {});
    std::uint32_t budget = none;
    search.finish(mesh, open_rules(), budget);
    float farthest = 0;
    search.each_reached([&](PolyIndex poly, float walk) {
      if (pass > 0) found[poly][pass - 1] = walk;
      nearest[poly] = pass <= 1 ? walk : std::min(nearest[poly], walk);
      if (nearest[poly] > farthest && mesh.poly(poly).side_count > 0) {
        farthest = nearest[poly];
        landmark = poly;
      }
    });
  }
  return found;
}

}  // namespace throng::nav
