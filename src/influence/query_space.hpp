// The working memory of one public query.
#pragma once

#include "base/check.hpp"
#include "influence/dijkstra.hpp"
#include "influence/spot_ranking.hpp"
#include "influence/walk_field.hpp"
#include "nav/locate.hpp"

namespace throng::influence {

/// It uses the standard allocator, since the host's hook is never called from several threads.
struct QuerySpace {
  explicit QuerySpace(const Terrain& terrain) : version(terrain.version()), ground(terrain, {}) {}
  QuerySpace(const QuerySpace&) = delete;
  QuerySpace& operator=(const QuerySpace&) = delete;

  /// The cell under a point of the host's, or an error that calls the point `name`.
  Result<Cell> place(const char* name, Vec3 point) {
    if (!is_sane(point)) return Check().point(name, point).error();
    const Footing where{ground.terrain().from_world(point)};
    if (const Cell cell = ground.cell_near(where)) return cell;
    return fail(ErrorCode::off_mesh, "%s (%g, %g, %g) has no floor within a cell of it", name,
                point.x, point.y, point.z);
  }

  /// The floor at the point itself if it has any, or else at its cell.
  Footing footing(Vec3 point, Cell near) {
    const Terrain& terrain = ground.terrain();
    const Footing own = ground.footing(near);
    const Vec3 exact = lift(flat(terrain.from_world(point)), own.point.y);
    if (terrain.mesh() == nullptr) {
      return coord_of(flat(exact)) == near.at ? Footing{exact} : own;
    }
    const float cell = terrain.cell_size();
    const nav::Place found =
        nav::locate(*terrain.mesh(), terrain.rules(), lift(terrain.to_local(flat(exact)), exact.y),
                    {2 * cell, terrain.storey() + cell, 2 * cell});
    return found ? terrain.footing(found) : own;
  }

  std::uint64_t version;  ///< Of the terrain that its ground was rasterised from.
  Ground ground;
  Region region{Allocator{}};
  Dijkstra dijkstra{Allocator{}};
  WalkField walks{Allocator{}};
  SpotRanking ranking;
};

/// Calls `query(space)`, with the region and the search ready to start.
template <class Query>
auto in_query_space(const Region::Setting& setting, Query query) {
  const Map& map = setting.reading->map();
  std::unique_ptr<QuerySpace> space = map.query_pool().take(map.terrain());
  space->ground.set_base(map.current_ground());
  space->region.start(space->ground, setting);
  space->dijkstra.start(space->region);
  auto answer = query(*space);
  map.query_pool().give_back(std::move(space));
  return answer;
}

/// The rules for a body, in world units. They have no filter if it fits wherever there are cells.
inline nav::Rules rules_for_body(const Terrain& terrain, float radius, float height) {
  const nav::Mesh* mesh = terrain.mesh();
  if (mesh == nullptr) return {};
  const nav::Rules rules{terrain.rules().filter, std::max(height, mesh->def().agent_height),
                         nav::gap_needed(*mesh, radius)};
  return rules.width > 0 || height > mesh->def().agent_height ? rules : nav::Rules{};
}

}  // namespace throng::influence
