#include "level/voxel_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "level/geometry.hpp"

namespace throng::io {
namespace {

/// 6.5 km square at cells of 0.2 m. A level in the wrong unit is refused, and not baked for days.
constexpr double max_cells = 1U << 30;
/// Recast counts the spans of one tile in 24 bits.
constexpr double max_solo_cells = 1U << 24;
/// Recast counts the cells along a tile's side in 16 bits.
constexpr float max_tile_side = 0xffff;
/// In a smaller tile, Recast simplifies the outline of the floor away.
constexpr int least_tile_size = 8;
constexpr float usual_tile_size = 128;
/// Tiles grow up to this for the sake of a long link.
constexpr float largest_chosen_tile_size = 1024;
/// Recast keeps a cell's clearance and its distance from a wall in one byte each.
constexpr double max_radius_cells = 120;
constexpr double max_height_cells = 250;
/// Recast needs this many cells around a tile, beyond the agent's radius.
constexpr int border_margin = 3;
/// Keeps 0.6 / 0.3 from rounding up to 3 cells.
constexpr double rounding_slack = 1e-4;
constexpr std::size_t label_count = 256;

Status set_cells(const PlacedLevel& placed, rcConfig& config) {
  const BakeSettings& settings = placed.settings;
  const SettingNames& names = placed.names;
  config.cs = *settings.cell_size;
  config.ch = *settings.cell_height;
  const double radius = std::ceil(double{*settings.agent_radius} / config.cs - rounding_slack);
  const double height = std::ceil(double{*settings.agent_height} / config.ch - rounding_slack);
  const double climb = std::floor(double{*settings.agent_climb} / config.ch + rounding_slack);
  if (radius > max_radius_cells) {
    return Error{ErrorCode::limit,
                 fmt::format("{} is {:g} cells, but the limit is {}: raise {}",
                             names("agent_radius"), radius, max_radius_cells, names("cell_size"))};
  }
  if (height < 3 || std::max(height, climb) > max_height_cells) {
    return Error{ErrorCode::limit, fmt::format("{} is {:g} cells and {} {:g}, but the height must "
                                               "be at least 3 and neither above {}: change {}",
                                               names("agent_height"), height, names("agent_climb"),
                                               climb, max_height_cells, names("cell_height"))};
  }
  config.walkableRadius = static_cast<int>(radius);
  config.walkableHeight = static_cast<int>(height);
  config.walkableClimb = static_cast<int>(climb);
  config.walkableSlopeAngle = *settings.max_slope;
  config.minRegionArea = static_cast<int>(rcSqr(*settings.min_region_size));
  config.mergeRegionArea = static_cast<int>(rcSqr(*settings.merge_region_size));
  config.maxEdgeLen = static_cast<int>(*settings.max_edge_length);
  config.maxSimplificationError = *settings.max_edge_error;
  config.maxVertsPerPoly = static_cast<int>(*settings.polygon_vertices);
  // Recast 1.5 never returns from a distance of 0. One that is wider than any tile samples nothing.
  config.detailSampleDist =
      config.cs * (*settings.detail_distance < 1 ? 4 * max_tile_side : *settings.detail_distance);
  config.detailSampleMaxError = *settings.detail_error * config.ch;
  return {};
}

int tile_size_for(const PlacedLevel& placed, float cell_size) {
  if (placed.settings.tile_size) return static_cast<int>(*placed.settings.tile_size);
  const float for_links = std::ceil(longest_link(placed.level) / cell_size) + 1;
  return static_cast<int>(std::clamp(for_links, usual_tile_size, largest_chosen_tile_size));
}

Status set_tiles(const PlacedLevel& placed, VoxelPlan& plan) {
  const SettingNames& names = placed.names;
  rcConfig& config = plan.config;
  const Vec3 size = size_of(placed.bounds);
  config.tileSize = tile_size_for(placed, config.cs);
  const bool solo = config.tileSize == 0;
  if (!solo && config.tileSize < least_tile_size) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{} is {}, but for voxels it must be 0 or at least {}",
                             names("tile_size"), config.tileSize, least_tile_size)};
  }
  const double across = std::floor(double{size.x} / config.cs) + 1;
  const double along = std::floor(double{size.z} / config.cs) + 1;
  const double limit = solo ? max_solo_cells : max_cells;
  if (across * along > limit || (solo && std::max(across, along) > max_tile_side)) {
    return Error{ErrorCode::limit,
                 fmt::format("the level is {:g} by {:g}, which at a {} of {:g} is over the "
                             "limit of {} cells: check its unit and set {}, or raise {}{}",
                             size.x, size.z, names("cell_size"), config.cs, limit, names("scale"),
                             names("cell_size"), solo ? ", or give a " + names("tile_size") : "")};
  }
  if (size.y / config.ch >= RC_SPAN_MAX_HEIGHT) {
    return Error{ErrorCode::limit,
                 fmt::format("the level is {:g} high, which at a {} of {:g} is over the "
                             "limit of {} cells: check its unit and its up axis, and set {} or "
                             "set {}, or raise {}",
                             size.y, names("cell_height"), config.ch, RC_SPAN_MAX_HEIGHT,
                             names("scale"), names("up"), names("cell_height"))};
  }
  config.borderSize = solo ? 0 : config.walkableRadius + border_margin;
  config.width = solo ? static_cast<int>(across) : config.tileSize + 2 * config.borderSize;
  config.height = solo ? static_cast<int>(along) : config.width;
  const int side = solo ? std::max(config.width, config.height) : config.tileSize;
  const Result<TileGrid> grid =
      TileGrid::cover(placed.bounds, static_cast<float>(side) * config.cs, names);
  if (!grid) return grid.error();
  plan.grid = *grid;
  return {};
}

Status sort_into_tiles(const PlacedLevel& placed, VoxelPlan& plan) {
  const Level& level = placed.level;
  const auto triangle_box = [&](std::size_t i) { return box_around(corners_of(level, i)); };
  // A volume marks the top of a voxel, which may lie above every triangle.
  const auto volume_box = [&](std::size_t i) {
    Bounds box = box_around(level.volumes[i].outline);
    box.low.y = level.volumes[i].low - plan.config.ch;
    box.high.y = level.volumes[i].high;
    return box;
  };
  auto triangles =
      plan.grid.sort(level.triangles.size(), triangle_box, plan.border_width(), placed.names);
  if (!triangles) return triangles.error();
  auto volumes =
      plan.grid.sort(level.volumes.size(), volume_box, plan.border_width(), placed.names);
  if (!volumes) return volumes.error();
  plan.triangles = std::move(*triangles);
  plan.volumes = std::move(*volumes);
  return {};
}

Status label_volumes(const Level& level, VoxelPlan& plan) {
  plan.marks.resize(RC_WALKABLE_AREA + 1);
  for (const VolumeDef& volume : level.volumes) {
    const Marks marks{static_cast<unsigned char>(volume.area),
                      static_cast<unsigned short>(volume.flags)};
    const auto label = static_cast<std::size_t>(
        std::find(plan.marks.begin() + RC_WALKABLE_AREA, plan.marks.end(), marks) -
        plan.marks.begin());
    if (label == label_count) {
      return Error{ErrorCode::limit,
                   fmt::format("the volumes have over {} different pairs of area and flags",
                               label_count - RC_WALKABLE_AREA - 1)};
    }
    if (label == plan.marks.size()) plan.marks.push_back(marks);
    plan.volume_labels.push_back(volume.flags == 0 ? RC_NULL_AREA
                                                   : static_cast<unsigned char>(label));
  }
  return {};
}

}  // namespace

Result<VoxelPlan> plan_voxels(const PlacedLevel& placed) {
  VoxelPlan plan;
  Status status = set_cells(placed, plan.config);
  if (status) status = set_tiles(placed, plan);
  if (status) status = label_volumes(placed.level, plan);
  if (status) status = sort_into_tiles(placed, plan);
  if (!status) return status.error();
  return plan;
}

}  // namespace throng::io
