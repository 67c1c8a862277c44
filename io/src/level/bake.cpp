// Bakes every tile of a level, by Recast's voxels or straight from polygons.
#include <algorithm>

#include "level/explain.hpp"
#include "level/flipped_floor.hpp"
#include "level/floor_tile.hpp"
#include "level/geometry.hpp"
#include "level/settings.hpp"
#include "level/voxel_tile.hpp"
#include "throng/io/level.hpp"

namespace throng::io {
namespace {

using Bytes = std::vector<std::byte>;

/// No line between two points of the floor leaves the bounds sideways, but eyes may be above them.
std::vector<std::array<Vec3, 3>> occluders_of(const PlacedLevel& placed) {
  std::vector<std::array<Vec3, 3>> occluders;
  if (!*placed.settings.occluders) return occluders;
  Bounds bounds = placed.bounds;
  bounds.high.y = max_coordinate;
  for (std::size_t index = 0; index < placed.level.triangles.size(); ++index) {
    const std::array<Vec3, 3> corners = corners_of(placed.level, index);
    if (boxes_touch(box_around(corners), bounds)) occluders.push_back(corners);
  }
  return occluders;
}

Result<Bytes> bake_voxels(const PlacedLevel& placed, TileRunner& runner) {
  const Result<VoxelPlan> plan = plan_voxels(placed);
  if (!plan) return plan.error();
  TileSet tiles(placed, plan->grid);
  std::vector<TileReport> reports(plan->grid.count());
  runner.expect(plan->grid.count());
  const Status status = runner.run(plan->grid.count(), [&](std::uint32_t tile) -> Status {
    const Result<TileReport> report = bake_voxel_tile(placed, *plan, tile, runner, tiles);
    if (!report) return report.error();
    reports[tile] = *report;
    return {};
  });
  if (!status) return status.error();
  TileReport whole;
  for (const TileReport& report : reports) {
    whole = {std::max(whole.lasted, report.lasted), whole.open_cells + report.open_cells,
             whole.eroded_cells + report.eroded_cells};
  }
  if (!tiles.has_floor()) return explain_voxels(placed, whole.lasted);
  if (const auto doubt = doubt_about_shrinking(placed, whole)) runner.warn(*doubt);
  return tiles.write(runner, occluders_of(placed));
}

Result<Bytes> bake_polygons(const PlacedLevel& placed, const Result<FloorPlan>& plan,
                            TileRunner& runner) {
  if (!plan) return plan.error();
  const TileGrid& grid = plan->grid;
  std::vector<std::vector<FloorPiece>> pieces(grid.count());
  const auto divide = [&](std::uint32_t tile) {
    pieces[tile] = plan->pieces_of(tile);
    return check_tile_size(pieces[tile].size(), 0, placed.names);
  };
  TileSet tiles(placed, grid);
  const WeldReach reach{plan->tolerance, *placed.settings.agent_climb};
  const auto join = [&](std::uint32_t tile) {
    return bake_floor_tile(grid, pieces, tile, reach, tiles);
  };
  runner.expect(2 * grid.count());
  Status status = runner.run(grid.count(), divide);
  if (status) status = runner.run(grid.count(), join);
  if (!status) return status.error();
  return tiles.has_floor() ? tiles.write(runner) : explain_polygons(placed);
}

}  // namespace

Result<Bytes> bake(const Level& level, const BakeSettings& settings, const Tasks& tasks,
                   const BakeMonitor& monitor) {
  const SettingNames names(monitor.spell_setting);
  Result<PlacedLevel> placed = place_level(level, settings, names);
  if (!placed) return placed.error();
  TileRunner runner(tasks, monitor);
  for (const std::string& warning : level.warnings) runner.warn(warning);
  for (const std::string& unused : unused_settings(level, settings, names)) {
    runner.warn(unused);
  }
  if (!level.grid.cells.empty()) return bake_polygons(*placed, plan_grid_floor(*placed), runner);
  if (!settings.winding && !level.settings.winding && !*placed->settings.as_navmesh) {
    const Result<std::optional<std::string>> warning = mend_flipped_floor(*placed);
    if (!warning) return warning.error();
    if (*warning) runner.warn(**warning);
  }
  for (const std::string& doubt : doubts_about(*placed)) runner.warn(doubt);
  if (*placed->settings.as_navmesh) {
    return bake_polygons(*placed, plan_triangle_floor(*placed), runner);
  }
  return bake_voxels(*placed, runner);
}

}  // namespace throng::io
