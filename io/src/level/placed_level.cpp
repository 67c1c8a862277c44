#include "level/placed_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "level/geometry.hpp"
#include "level/settings.hpp"

namespace throng::io {
namespace {

Error invalid(const std::string& message) { return {ErrorCode::invalid_argument, message}; }

Error too_far(const char* kind, std::size_t index) {
  return invalid(fmt::format("{} {} must be finite and within {:g}", kind, index, max_coordinate));
}

/// A rotation, so that faces keep their winding.
Vec3 turned(Vec3 point, UpAxis up) {
  if (up == UpAxis::x) return {-point.y, point.x, point.z};
  return up == UpAxis::z ? Vec3{point.x, point.z, -point.y} : point;
}

Status place_triangles(Level& level, const BakeSettings& settings) {
  for (Vec3& vertex : level.vertices) vertex = times(turned(vertex, *settings.up), *settings.scale);
  for (std::size_t i = 0; i < level.triangles.size(); ++i) {
    auto& triangle = level.triangles[i];
    for (const std::uint32_t index : triangle) {
      if (index >= level.vertices.size()) {
        return invalid(fmt::format("a triangle names vertex {}, but there are {}", index,
                                   level.vertices.size()));
      }
      if (!is_sane(level.vertices[index])) return too_far("vertex", index);
    }
    const auto [a, b, c] = corners_of(level, i);
    const bool flips = settings.winding == Winding::either ? face_normal(a, b, c)[1] < 0
                                                           : settings.winding == Winding::clockwise;
    if (flips) std::swap(triangle[1], triangle[2]);
  }
  return {};
}

Status check_marks(const char* kind, std::size_t index, std::uint32_t area, std::uint32_t flags) {
  if (area < area_count && flags <= max_detour_flags) return {};
  return invalid(fmt::format("{} {} has area {} and flags {}, but the most are {} and {}", kind,
                             index, area, flags, area_count - 1, max_detour_flags));
}

Status place_link(LinkDef& link, std::size_t index, float scale) {
  link.start = times(link.start, scale);
  link.end = times(link.end, scale);
  link.radius *= scale;
  if (!is_sane(link.start) || !is_sane(link.end) || !is_sane({link.radius})) {
    return too_far("link", index);
  }
  if (link.radius < 0 || link.user_data > std::numeric_limits<std::uint32_t>::max()) {
    return invalid(
        fmt::format("link {} needs a radius of 0 or more, and user data of 32 bits", index));
  }
  return check_marks("link", index, link.area, link.flags);
}

Status place_volume(VolumeDef& volume, std::size_t index, float scale) {
  for (Vec3& corner : volume.outline) corner = times(corner, scale);
  volume.low *= scale;
  volume.high *= scale;
  if (!std::all_of(volume.outline.begin(), volume.outline.end(), is_sane) ||
      !is_sane({volume.low, volume.high})) {
    return too_far("volume", index);
  }
  if (volume.outline.size() < 3 || volume.low > volume.high) {
    return invalid(fmt::format("volume {} needs 3 corners or more, and low under high", index));
  }
  return check_marks("volume", index, volume.area, volume.flags);
}

Status check_kind(const PlacedLevel& placed) {
  const Level& level = placed.level;
  const Grid& grid = level.grid;
  if (grid.cells.size() != std::uint64_t{grid.width} * grid.height) {
    return invalid(fmt::format("the grid is {} by {}, but has {} cells", grid.width, grid.height,
                               grid.cells.size()));
  }
  if (grid.cells.empty() == level.triangles.empty()) {
    return invalid(grid.cells.empty() ? "the level has no faces"
                                      : "a level has triangles or a grid, but this has both");
  }
  if (!level.volumes.empty() && (*placed.settings.as_navmesh || !grid.cells.empty())) {
    return invalid("volumes mark voxels, so they go with neither a grid nor " +
                   placed.names("as_navmesh"));
  }
  return {};
}

Bounds extent_of(const Level& level, float scale) {
  if (level.triangles.empty()) {
    const Vec3 cells{static_cast<float>(level.grid.width), 0,
                     static_cast<float>(level.grid.height)};
    return {{}, times(cells, scale)};
  }
  Bounds box = box_around(corners_of(level, 0));
  for (std::size_t i = 1; i < level.triangles.size(); ++i) {
    box = box_around(box, box_around(corners_of(level, i)));
  }
  return box;
}

Status set_bounds(PlacedLevel& placed) {
  const Bounds whole = extent_of(placed.level, *placed.settings.scale);
  if (!is_sane(whole.high)) return invalid("the grid is too large: lower " + placed.names("scale"));
  const Bounds asked = placed.settings.bounds.value_or(whole);
  // Bounds are written with few digits, which must not cut off the top or the bottom floor.
  const float slack = *placed.settings.cell_height / 2;
  const Bounds roomy{{asked.low.x, asked.low.y - slack, asked.low.z},
                     {asked.high.x, asked.high.y + slack, asked.high.z}};
  if (!boxes_touch(whole, roomy)) {
    return Error{ErrorCode::not_found,
                 fmt::format("the bounds from {} to {} miss the level, which lies from {} to {}",
                             point_text(asked.low), point_text(asked.high), point_text(whole.low),
                             point_text(whole.high))};
  }
  placed.bounds = {highest(whole.low, roomy.low), lowest(whole.high, roomy.high)};
  return {};
}

}  // namespace

Result<PlacedLevel> place_level(const Level& level, const BakeSettings& given,
                                const SettingNames& names) {
  PlacedLevel placed{level, bake_settings(level, given), {}, names};
  const float scale = *placed.settings.scale;
  // A bad scale comes first, as it spoils the settings that follow from it.
  Status status = check_settings(given, names);
  if (status) status = check_settings(placed.settings, names);
  if (status) status = check_kind(placed);
  if (status) status = place_triangles(placed.level, placed.settings);
  for (std::size_t i = 0; status && i < level.links.size(); ++i) {
    status = place_link(placed.level.links[i], i, scale);
  }
  for (std::size_t i = 0; status && i < level.volumes.size(); ++i) {
    status = place_volume(placed.level.volumes[i], i, scale);
  }
  if (status) status = set_bounds(placed);
  if (!status) return status.error();
  return placed;
}

}  // namespace throng::io
