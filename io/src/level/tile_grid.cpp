#include "level/tile_grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "level/geometry.hpp"

namespace throng::io {
namespace {

/// Things, each counted once for every tile that it reaches.
constexpr std::uint64_t max_entries = 1U << 28;

/// Columns and rows, each from the first up to the one beyond.
struct Reach {
  std::uint32_t left = 0;
  std::uint32_t right = 0;
  std::uint32_t top = 0;
  std::uint32_t bottom = 0;
};

Reach reach_of(const TileGrid& grid, Bounds box, double margin) {
  const auto grow = static_cast<float>(margin);
  const Bounds grown{{box.low.x - grow, box.low.y, box.low.z - grow},
                     {box.high.x + grow, box.high.y, box.high.z + grow}};
  if (!boxes_touch(grown, grid.bounds)) return {};
  return {grid.column_at(box.low.x - margin), grid.column_at(box.high.x + margin) + 1,
          grid.row_at(box.low.z - margin), grid.row_at(box.high.z + margin) + 1};
}

}  // namespace

Result<TileGrid> TileGrid::cover(const Bounds& bounds, float tile_width,
                                 const SettingNames& names) {
  const Vec3 size = size_of(bounds);
  const double columns = std::max(1.0, std::ceil(double{size.x} / tile_width));
  const double rows = std::max(1.0, std::ceil(double{size.z} / tile_width));
  if (!(columns * rows <= max_tiles)) {
    return Error{
        ErrorCode::limit,
        fmt::format("the level is {:g} by {:g}, which is over the limit of {} tiles of "
                    "{:g}: check its unit and set {}, or raise {}",
                    size.x, size.z, max_tiles, tile_width, names("scale"), names("tile_size"))};
  }
  return TileGrid{bounds, tile_width, static_cast<std::uint32_t>(columns),
                  static_cast<std::uint32_t>(rows)};
}

std::uint32_t TileGrid::column_at(double x) const {
  return static_cast<std::uint32_t>(
      std::clamp((x - bounds.low.x) / tile_width, 0.0, columns - 1.0));
}

std::uint32_t TileGrid::row_at(double z) const {
  return static_cast<std::uint32_t>(std::clamp((z - bounds.low.z) / tile_width, 0.0, rows - 1.0));
}

Bounds TileGrid::box(std::uint32_t tile) const {
  const auto corner = [this](std::uint32_t column, float y, std::uint32_t row) {
    return Vec3{bounds.low.x + static_cast<float>(column) * tile_width, y,
                bounds.low.z + static_cast<float>(row) * tile_width};
  };
  const std::uint32_t column = tile % columns;
  const std::uint32_t row = tile / columns;
  return {corner(column, bounds.low.y, row), corner(column + 1, bounds.high.y, row + 1)};
}

Result<TileGrid::Contents> TileGrid::sort(std::size_t count,
                                          const std::function<Bounds(std::size_t)>& box_of,
                                          float margin, const SettingNames& names) const {
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Reach reach = reach_of(*this, box_of(i), margin);
    total += std::uint64_t{reach.right - reach.left} * (reach.bottom - reach.top);
  }
  if (total > max_entries) {
    return Error{ErrorCode::limit,
                 fmt::format("the tiles would hold {} shapes, but the limit is {}: raise {} or {}",
                             total, max_entries, names("tile_size"), names("cell_size"))};
  }
  Contents contents(this->count());
  for (std::uint32_t i = 0; i < count; ++i) {
    const Reach reach = reach_of(*this, box_of(i), margin);
    for (std::uint32_t row = reach.top; row < reach.bottom; ++row) {
      for (std::uint32_t column = reach.left; column < reach.right; ++column) {
        contents[row * columns + column].push_back(i);
      }
    }
  }
  return contents;
}

}  // namespace throng::io
