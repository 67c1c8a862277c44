#include "level/bake_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace throng::io {
namespace {

using Settings = BakeSettings;

constexpr std::array<BakeField, 13> fields{{
    {"agent_radius", "How far the floor stays from walls", &Settings::agent_radius, 0, 1e6},
    {"agent_height", "The lowest ceiling to walk under", &Settings::agent_height, 1e-3, 1e6},
    {"agent_climb", "The highest step", &Settings::agent_climb, 0, 1e6},
    {"max_slope", "The steepest floor, in degrees", &Settings::max_slope, 1, 89},
    {"cell_size", "A voxel's width; 0 is half the radius", &Settings::cell_size, 0, 1e6},
    {"cell_height", "A voxel's height; 0 is a tenth of the agent's", &Settings::cell_height, 0,
     1e6},
    {"tile_size", "Cells along a tile's side", &Settings::tile_size, 16, 1024},
    {"min_region_size", "Drop islands below this many cells square", &Settings::min_region_size, 0,
     1024},
    {"merge_region_size", "Merge regions below this many cells square",
     &Settings::merge_region_size, 0, 1024},
    {"max_edge_length", "The longest wall, in cells; 0 is no limit", &Settings::max_edge_length, 0,
     4096},
    {"max_edge_error", "How far a wall may stray, in cells", &Settings::max_edge_error, 0.1, 100},
    {"detail_distance", "Cells between samples of height; below 1 takes none",
     &Settings::detail_distance, 0, 1024},
    {"detail_error", "How far a height may stray, in cell heights", &Settings::detail_error, 0,
     1024},
}};

/// 6.5 km square at cells of 0.2 m. A level in the wrong unit is refused, and not baked for days.
constexpr double max_cells = 1U << 30;
constexpr double max_tiles = 1U << 18;
/// Triangles, each counted once for every tile that it reaches.
constexpr std::uint64_t max_tile_triangles = 1U << 28;
/// Recast keeps a cell's clearance and its distance from a wall in one byte each.
constexpr double max_radius_cells = 120;
constexpr double max_height_cells = 250;
/// Recast needs this many cells round a tile, beyond the agent's radius.
constexpr int border_margin = 3;
/// Keeps 0.6 / 0.3 from rounding up to 3 cells.
constexpr double rounding_slack = 1e-4;

Status check_settings(const Settings& settings) {
  for (const BakeField& field : fields) {
    const double value =
        std::visit([&](auto member) -> double { return settings.*member; }, field.member);
    if (!(value >= field.low && value <= field.high)) {
      return Error{ErrorCode::invalid_argument,
                   fmt::format("{} is {:g}, but must be from {:g} to {:g}", field.name, value,
                               field.low, field.high)};
    }
  }
  return {};
}

Status set_cells(const Settings& settings, rcConfig& config) {
  // The floor of a twentieth of the height serves a radius of zero.
  config.cs = settings.cell_size > 0
                  ? settings.cell_size
                  : std::max(settings.agent_radius / 2, settings.agent_height / 20);
  config.ch = settings.cell_height > 0 ? settings.cell_height : settings.agent_height / 10;
  const double radius = std::ceil(double{settings.agent_radius} / config.cs - rounding_slack);
  const double height = std::ceil(double{settings.agent_height} / config.ch - rounding_slack);
  const double climb = std::floor(double{settings.agent_climb} / config.ch + rounding_slack);
  if (radius > max_radius_cells) {
    return Error{ErrorCode::limit,
                 fmt::format("agent_radius is {:g} cells, but the limit is {}: raise cell_size",
                             radius, max_radius_cells)};
  }
  if (height < 3 || std::max(height, climb) > max_height_cells) {
    return Error{ErrorCode::limit,
                 fmt::format("agent_height is {:g} cells and agent_climb {:g}, but the height must "
                             "be at least 3 and neither above {}: change cell_height",
                             height, climb, max_height_cells)};
  }
  config.walkableRadius = static_cast<int>(radius);
  config.walkableHeight = static_cast<int>(height);
  config.walkableClimb = static_cast<int>(climb);
  config.walkableSlopeAngle = settings.max_slope;
  config.tileSize = static_cast<int>(settings.tile_size);
  config.borderSize = config.walkableRadius + border_margin;
  config.width = config.tileSize + 2 * config.borderSize;
  config.height = config.width;
  config.minRegionArea = static_cast<int>(rcSqr(settings.min_region_size));
  config.mergeRegionArea = static_cast<int>(rcSqr(settings.merge_region_size));
  config.maxEdgeLen = static_cast<int>(settings.max_edge_length);
  config.maxSimplificationError = settings.max_edge_error;
  config.maxVertsPerPoly = 6;
  config.detailSampleDist = settings.detail_distance < 1 ? 0 : settings.detail_distance * config.cs;
  config.detailSampleMaxError = settings.detail_error * config.ch;
  return {};
}

/// Of the vertices that triangles use.
Status set_bounds(const Level& level, rcConfig& config) {
  if (level.triangles.empty()) return Error{ErrorCode::invalid_argument, "the level has no faces"};
  std::fill_n(config.bmin, 3, max_coordinate);
  std::fill_n(config.bmax, 3, -max_coordinate);
  const auto is_sane = [](float value) { return std::fabs(value) <= max_coordinate; };
  for (const auto& triangle : level.triangles) {
    for (const std::uint32_t index : triangle) {
      if (index >= level.vertices.size()) {
        return Error{ErrorCode::invalid_argument,
                     fmt::format("a triangle names vertex {}, but there are {}", index,
                                 level.vertices.size())};
      }
      const Vec3 vertex = level.vertices[index];
      const std::array<float, 3> point{vertex.x, vertex.y, vertex.z};
      if (!std::all_of(point.begin(), point.end(), is_sane)) {
        return Error{
            ErrorCode::invalid_argument,
            fmt::format("vertex {} must be finite and within {:g}", index, max_coordinate)};
      }
      rcVmin(config.bmin, point.data());
      rcVmax(config.bmax, point.data());
    }
  }
  return {};
}

Status set_grid(BakePlan& plan) {
  const rcConfig& config = plan.config;
  const double width = config.bmax[0] - config.bmin[0];
  const double height = config.bmax[1] - config.bmin[1];
  const double depth = config.bmax[2] - config.bmin[2];
  const double columns = std::max(1.0, std::ceil(width / plan.tile_width()));
  const double rows = std::max(1.0, std::ceil(depth / plan.tile_width()));
  if (columns * rows > max_tiles || columns * rows * rcSqr(config.tileSize) > max_cells) {
    return Error{ErrorCode::limit,
                 fmt::format("the level is {:g} by {:g}, which at a cell_size of {:g} is over the "
                             "limit of {} cells or {} tiles: check its unit, or raise cell_size",
                             width, depth, config.cs, max_cells, max_tiles)};
  }
  if (height / config.ch >= RC_SPAN_MAX_HEIGHT) {
    return Error{ErrorCode::limit,
                 fmt::format("the level is {:g} high, which at a cell_height of {:g} is over the "
                             "limit of {} cells: check its unit, or raise cell_height",
                             height, config.ch, RC_SPAN_MAX_HEIGHT)};
  }
  plan.columns = static_cast<int>(columns);
  plan.rows = static_cast<int>(rows);
  return {};
}

/// The first and last column, or row, that a triangle may reach.
std::pair<std::size_t, std::size_t> reach(const Level& level, const BakePlan& plan,
                                          std::size_t triangle, float Vec3::*axis) {
  const auto [a, b, c] = level.triangles[triangle];
  const auto [low, high] =
      std::minmax({level.vertices[a].*axis, level.vertices[b].*axis, level.vertices[c].*axis});
  const bool across = axis == &Vec3::x;
  const auto tile = [&](double at) {
    const double place = (at - plan.config.bmin[across ? 0 : 2]) / plan.tile_width();
    return static_cast<std::size_t>(
        std::clamp(place, 0.0, (across ? plan.columns : plan.rows) - 1.0));
  };
  return {tile(double{low} - plan.border_width()), tile(double{high} + plan.border_width())};
}

Status sort_into_tiles(const Level& level, BakePlan& plan) {
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < level.triangles.size(); ++i) {
    const auto [left, right] = reach(level, plan, i, &Vec3::x);
    const auto [top, bottom] = reach(level, plan, i, &Vec3::z);
    total += (right - left + 1) * (bottom - top + 1);
  }
  if (total > max_tile_triangles) {
    return Error{ErrorCode::limit,
                 fmt::format("the tiles would hold {} triangles, but the limit is {}: raise "
                             "tile_size or cell_size",
                             total, max_tile_triangles)};
  }
  const auto columns = static_cast<std::size_t>(plan.columns);
  plan.triangles.resize(columns * static_cast<std::size_t>(plan.rows));
  for (std::uint32_t i = 0; i < level.triangles.size(); ++i) {
    const auto [left, right] = reach(level, plan, i, &Vec3::x);
    const auto [top, bottom] = reach(level, plan, i, &Vec3::z);
    for (std::size_t z = top; z <= bottom; ++z) {
      for (std::size_t x = left; x <= right; ++x) plan.triangles[z * columns + x].push_back(i);
    }
  }
  return {};
}

}  // namespace

std::span<const BakeField> bake_fields() { return fields; }

Result<BakePlan> plan_bake(const Level& level, const BakeSettings& settings) {
  BakePlan plan{.settings = settings};
  Status status = check_settings(settings);
  if (status) status = set_cells(settings, plan.config);
  if (status) status = set_bounds(level, plan.config);
  if (status) status = set_grid(plan);
  if (status) status = sort_into_tiles(level, plan);
  if (!status) return status.error();
  return plan;
}

}  // namespace throng::io
