// The working memory of one public query.
#pragma once

#include "base/check.hpp"
#include "influence/dijkstra.hpp"
#include "nav/locate.hpp"

namespace throng::influence {

/// It uses the standard allocator, since the host's hook is never called from several threads.
struct QuerySpace {
  explicit QuerySpace(const Region::Setting& setting)
      : ground(setting.reading->map().terrain(), {}, setting.reading->map().current_ground()) {
    region.start(ground, setting);
    dijkstra.start(region);
  }
  QuerySpace(const QuerySpace&) = delete;
  QuerySpace& operator=(const QuerySpace&) = delete;

  /// The cell under a point of the host's, or an error that calls the point `name`.
  Result<Node> place(const char* name, Vec3 point) {
    Check check;
    if (check.point(name, point).failed()) return check.error();
    const Node node = region.node_near({ground.terrain().from_world(point)});
    if (node != none) return node;
    return fail(ErrorCode::off_mesh, "%s (%g, %g, %g) has no floor within a cell of it", name,
                point.x, point.y, point.z);
  }

  /// The floor at the point itself if it has any, or else at its cell.
  Footing footing(Vec3 point, Node node) const {
    const Terrain& terrain = ground.terrain();
    const Footing own = region.footing(node);
    const Vec3 exact = lift(flat(terrain.from_world(point)), own.point.y);
    if (terrain.mesh() == nullptr) {
      return coord_of(flat(exact)) == region.cell_of(node).at ? Footing{exact} : own;
    }
    const float cell = terrain.cell_size();
    const nav::Place found =
        nav::locate(*terrain.mesh(), terrain.rules(), lift(terrain.to_local(flat(exact)), exact.y),
                    {2 * cell, terrain.storey() + cell, 2 * cell});
    return found ? terrain.footing(found) : own;
  }

  Ground ground;
  Region region{Allocator{}};
  Dijkstra dijkstra{Allocator{}};
};

}  // namespace throng::influence
