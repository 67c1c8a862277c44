// The square tiles that a bake divides a level into.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "level/setting_names.hpp"
#include "throng/types.hpp"

namespace throng::io {

/// Tiles are counted row by row.
struct TileGrid {
  static constexpr std::uint32_t max_tiles = 1U << 18;

  /// For each tile, the indices of the things that may reach it.
  using Contents = std::vector<std::vector<std::uint32_t>>;

  /// Fails beyond `max_tiles`.
  static Result<TileGrid> cover(const Bounds& bounds, float tile_width, const SettingNames& names);

  std::uint32_t count() const { return columns * rows; }
  /// A point outside gets the nearest.
  std::uint32_t column_at(double x) const;
  std::uint32_t row_at(double z) const;
  std::uint32_t tile_at(Vec3 point) const { return row_at(point.z) * columns + column_at(point.x); }
  /// As high as `bounds`. Neighbours have the very same border.
  Bounds box(std::uint32_t tile) const;

  /// Sorts `count` things by their boxes, each grown sideways by `margin`.
  Result<Contents> sort(std::size_t count, const std::function<Bounds(std::size_t)>& box_of,
                        float margin, const SettingNames& names) const;

  Bounds bounds;
  float tile_width = 0;
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
};

}  // namespace throng::io
