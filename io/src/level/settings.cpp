// The table of bake settings, their defaults, and whose win.
#include "level/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "level/geometry.hpp"

namespace throng::io {
namespace {

using Settings = BakeSettings;

constexpr std::array<std::string_view, 3> partitions{"watershed", "monotone", "layers"};
constexpr std::array<std::string_view, 3> axes{"x", "y", "z"};
constexpr std::array<std::string_view, 3> windings{"counter_clockwise", "clockwise", "either"};

constexpr std::array<BakeField, 24> fields{{
    {"agent_radius", "How far the floor stays from walls (0.6; on a grid 0.4)",
     &Settings::agent_radius, 0, 1e6},
    {"agent_height", "The lowest ceiling to walk under (2)", &Settings::agent_height, 1e-3, 1e6},
    {"agent_climb", "The highest step (0.9)", &Settings::agent_climb, 0, 1e6},
    {"max_slope", "The steepest floor, in degrees (45)", &Settings::max_slope, 1, 90},
    {"up", "The level's up axis (y)", &Settings::up, 0, 0, axes},
    {"scale", "Multiplies the level; 0.01 turns centimetres to metres (1)", &Settings::scale, 1e-6,
     1e6},
    {"winding", "How a floor's corners run, seen from above (counter_clockwise)",
     &Settings::winding, 0, 0, windings},
    {"as_navmesh", "The triangles are a navmesh already, as Unity exports: keep them",
     &Settings::as_navmesh},
    {"bounds", "The box to bake, as its lowest and its highest corner (all)", &Settings::bounds},
    {"cell_size", "A voxel's width (half the radius)", &Settings::cell_size, 0, 1e6},
    {"cell_height", "A voxel's height (a tenth of the agent's)", &Settings::cell_height, 0, 1e6},
    {"tile_size", "Cells along a tile's side; 0 makes a solo mesh (to suit the level)",
     &Settings::tile_size, 0, 4096},
    {"partition", "How the floor is divided into regions (watershed)", &Settings::partition, 0, 0,
     partitions},
    {"min_region_size", "Drop islands below this many cells square (8)", &Settings::min_region_size,
     0, 1024},
    {"merge_region_size", "Merge regions below this many cells square (20)",
     &Settings::merge_region_size, 0, 1024},
    {"max_edge_length", "The longest wall, in cells; 0 is no limit (40)",
     &Settings::max_edge_length, 0, 4096},
    {"max_edge_error", "How far a wall may stray, in cells (1.3)", &Settings::max_edge_error, 0.1,
     100},
    {"polygon_vertices", "The most vertices of a polygon (6)", &Settings::polygon_vertices, 3, 6},
    {"detail_distance", "Cells between samples of height; below 1 takes none (6)",
     &Settings::detail_distance, 0, 1024},
    {"detail_error", "How far a height may stray, in cell heights (1)", &Settings::detail_error, 0,
     1024},
    {"filter_low_obstacles", "Walk over kerbs that are within the climb",
     &Settings::filter_low_obstacles},
    {"filter_ledges", "Drop the cell at the edge of a fall", &Settings::filter_ledges},
    {"filter_low_ceilings", "Drop cells without headroom", &Settings::filter_low_ceilings},
    {"occluders", "Store the triangles too, for line of sight", &Settings::occluders},
}};

/// Those of Recast's demo.
constexpr Settings defaults{.agent_radius = 0.6F,
                            .agent_height = 2.0F,
                            .agent_climb = 0.9F,
                            .max_slope = 45.0F,
                            .cell_size = 0.0F,
                            .cell_height = 0.0F,
                            .min_region_size = 8U,
                            .merge_region_size = 20U,
                            .max_edge_length = 40U,
                            .max_edge_error = 1.3F,
                            .detail_distance = 6.0F,
                            .detail_error = 1.0F,
                            .polygon_vertices = 6U,
                            .partition = Partition::watershed,
                            .filter_low_obstacles = true,
                            .filter_ledges = true,
                            .filter_low_ceilings = true,
                            .up = UpAxis::y,
                            .scale = 1.0F,
                            .winding = Winding::counter_clockwise,
                            .as_navmesh = false,
                            .occluders = true};

/// In cells: an agent that fits one with room to spare.
constexpr Settings grid_agent{.agent_radius = 0.4F, .agent_height = 2.0F, .agent_climb = 0.9F};

/// Without voxels, only these settings do anything.
constexpr std::array<std::string_view, 6> polygon_settings{
    "agent_radius", "agent_height", "agent_climb", "scale", "bounds", "tile_size"};
/// With `as_navmesh`, these settings work as well as `polygon_settings`.
constexpr std::array<std::string_view, 3> triangle_settings{"as_navmesh", "up", "cell_size"};

Settings scaled(Settings settings, float scale) {
  for (const auto length : {&Settings::agent_radius, &Settings::agent_height,
                            &Settings::agent_climb, &Settings::cell_size, &Settings::cell_height}) {
    if (settings.*length) *(settings.*length) *= scale;
  }
  if (settings.bounds) {
    settings.bounds = {times(settings.bounds->low, scale), times(settings.bounds->high, scale)};
  }
  return settings;
}

Status check_value(const BakeField& field, const Bounds& box, const SettingNames& /*names*/) {
  const bool ordered = box.low.x < box.high.x && box.low.y <= box.high.y && box.low.z < box.high.z;
  if (ordered && is_sane(box.low) && is_sane(box.high)) return {};
  return Error{ErrorCode::invalid_argument,
               fmt::format("{} are from {} to {}, but must be a box's lowest corner and then its "
                           "highest",
                           field.name, point_text(box.low), point_text(box.high))};
}

Status check_value(const BakeField& /*field*/, bool /*on*/, const SettingNames& /*names*/) {
  return {};
}

template <class Value>
Status check_value(const BakeField& field, Value value, const SettingNames& names) {
  const auto number = static_cast<float>(value);
  const auto low = static_cast<float>(field.low);
  const float high = field.choices.empty() ? static_cast<float>(field.high)
                                           : static_cast<float>(field.choices.size() - 1);
  if (number >= low && number <= high) return {};
  return Error{ErrorCode::invalid_argument, fmt::format("{} is {:g}, but must be from {:g} to {:g}",
                                                        names(field.name), number, low, high)};
}

}  // namespace

std::span<const BakeField> bake_fields() { return fields; }

BakeSettings merge_settings(const BakeSettings& first, const BakeSettings& second) {
  Settings merged = first;
  const auto fill = [&](auto member) {
    if (!(merged.*member).has_value()) merged.*member = second.*member;
  };
  for (const BakeField& field : fields) std::visit(fill, field.member);
  return merged;
}

BakeSettings bake_settings(const Level& level, const BakeSettings& given) {
  const Settings own =
      level.grid.cells.empty() ? level.settings : merge_settings(level.settings, grid_agent);
  const float scale = given.scale.value_or(own.scale.value_or(*defaults.scale));
  Settings settings = merge_settings(merge_settings(given, scaled(own, scale)), defaults);
  // The floor of a twentieth of the height serves a radius of zero.
  if (*settings.cell_size == 0) {
    settings.cell_size = std::max(*settings.agent_radius / 2, *settings.agent_height / 20);
  }
  if (*settings.cell_height == 0) settings.cell_height = *settings.agent_height / 10;
  return settings;
}

std::vector<std::string> unused_settings(const Level& level, const BakeSettings& given,
                                         const SettingNames& names) {
  const bool is_grid = !level.grid.cells.empty();
  std::vector<std::string> warnings;
  if (!is_grid && !*bake_settings(level, given).as_navmesh) return warnings;
  for (const BakeField& field : fields) {
    const std::string_view name = field.name;
    const bool applies = std::ranges::count(polygon_settings, name) > 0 ||
                         (!is_grid && std::ranges::count(triangle_settings, name) > 0);
    const auto is_given = [&](auto member) { return (given.*member).has_value(); };
    if (applies || !std::visit(is_given, field.member)) continue;
    warnings.push_back(fmt::format("the setting {} has no use {}", names(name),
                                   is_grid ? "on a grid" : "with " + names("as_navmesh")));
  }
  return warnings;
}

Status check_settings(const BakeSettings& settings, const SettingNames& names) {
  for (const BakeField& field : fields) {
    const auto check = [&](auto member) {
      return (settings.*member).has_value() ? check_value(field, *(settings.*member), names)
                                            : Status{};
    };
    if (Status status = std::visit(check, field.member); !status) return status;
  }
  return {};
}

}  // namespace throng::io
