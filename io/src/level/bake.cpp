// Bakes every tile of a level, by Recast's voxels or straight from polygons.
#include <algorithm>

#include "level/explain.hpp"
#include "level/voxel_tile.hpp"
#include "throng/io/level.hpp"

namespace throng::io {
namespace {

using Bytes = std::vector<std::byte>;

Result<Bytes> bake_voxels(const PlacedLevel& placed, TileRunner& runner) {
  const Result<VoxelPlan> plan = plan_voxels(placed);
  if (!plan) return plan.error();
  TileSet tiles(placed, plan->grid);
  std::vector<FloorStage> stages(plan->grid.count());
  const Status status = runner.run(plan->grid.count(), [&](std::uint32_t tile) -> Status {
    const Result<FloorStage> lasted = bake_voxel_tile(placed, *plan, tile, runner, tiles);
    if (!lasted) return lasted.error();
    stages[tile] = *lasted;
    return {};
  });
  if (!status) return status.error();
  if (tiles.has_floor()) return tiles.write(runner);
  return explain_voxels(placed, *std::max_element(stages.begin(), stages.end()));
}

}  // namespace

Result<Bytes> bake(const Level& level, const BakeSettings& settings, const Tasks& tasks,
                   const BakeMonitor& monitor) {
  const Result<PlacedLevel> placed = place_level(level, settings);
  if (!placed) return placed.error();
  TileRunner runner(tasks, monitor);
  if (const auto doubt = doubt_about(*placed)) runner.warn(*doubt);
  return bake_voxels(*placed, runner);
}

}  // namespace throng::io
