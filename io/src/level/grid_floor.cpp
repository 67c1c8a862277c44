// Turns a grid's cells into rectangles.
//
// Lines one radius to each side of every cell's edge cut the plane into patches. A square of that
// radius touches the same cells wherever in a patch it stands, so each patch is floor or not.
#include <algorithm>
#include <cmath>
#include <memory>

#include "level/floor_pieces.hpp"

namespace throng::io {
namespace {

constexpr std::uint32_t usual_tile_cells = 64;
/// In cells. An agent that just fits a corridor gets a floor this wide, which Detour can still join
/// from tile to tile.
constexpr double narrowest_floor = 0.04;
constexpr double narrowest_patch = narrowest_floor / 4;
constexpr float grid_tolerance = 0.002F;

/// How far the floor stays from blocked cells, in cells.
double margin_for(double radius) {
  constexpr double rounding = 1e-4;
  const double corridor = std::max(1.0, std::ceil(2 * radius - rounding));
  return std::min(radius, (corridor - narrowest_floor) / 2);
}

/// Counts the blocked cells of any rectangle at once.
class BlockedCells {
 public:
  explicit BlockedCells(const Grid& grid)
      : stride_(std::size_t{grid.width} + 1), sums_(stride_ * (std::size_t{grid.height} + 1)) {
    for (std::size_t row = 0; row < grid.height; ++row) {
      std::uint32_t in_row = 0;
      for (std::size_t column = 0; column < grid.width; ++column) {
        in_row += grid.cells[row * grid.width + column] == 0 ? 1U : 0U;
        sums_[(row + 1) * stride_ + column + 1] = before(column + 1, row) + in_row;
      }
    }
  }

  /// The second of each pair is the first cell beyond.
  bool none_in(std::pair<std::size_t, std::size_t> columns,
               std::pair<std::size_t, std::size_t> rows) const {
    return before(columns.second, rows.second) + before(columns.first, rows.first) ==
           before(columns.first, rows.second) + before(columns.second, rows.first);
  }

 private:
  std::uint32_t before(std::size_t column, std::size_t row) const {
    return sums_[row * stride_ + column];
  }

  std::size_t stride_;
  std::vector<std::uint32_t> sums_;
};

/// The patches of a tile along one axis.
class Strips {
 public:
  /// `low` and `high` are in the navmesh's unit, and are kept exactly where the floor reaches them.
  Strips(float low, float high, std::uint32_t cell_count, double margin, double scale) {
    low = std::max(low, static_cast<float>(margin * scale));
    high = std::min(high, static_cast<float>((cell_count - margin) * scale));
    if (high - low < narrowest_patch * scale) return;
    const double part = margin - std::floor(margin);
    const double near = std::min(part, 1 - part);
    lines_.push_back(low);
    for (auto cell = static_cast<std::int64_t>(low / scale); cell <= std::llround(high / scale);
         ++cell) {
      for (const double offset : {near, 1 - near}) {
        const double line = (static_cast<double>(cell) + offset) * scale;
        if (std::min(line - lines_.back(), high - line) < narrowest_patch * scale) continue;
        lines_.push_back(static_cast<float>(line));
      }
    }
    lines_.push_back(high);
    for (std::size_t i = 0; i + 1 < lines_.size(); ++i) {
      const double middle = (double{lines_[i]} + lines_[i + 1]) / 2 / scale;
      const auto cell_at = [&](double at) {
        return static_cast<std::size_t>(std::clamp(at, 0.0, cell_count - 1.0));
      };
      cells_.emplace_back(cell_at(middle - margin), cell_at(middle + margin) + 1);
    }
  }

  std::size_t count() const { return cells_.size(); }
  float line(std::size_t i) const { return lines_[i]; }
  std::pair<std::size_t, std::size_t> cells(std::size_t strip) const { return cells_[strip]; }

 private:
  std::vector<float> lines_;
  std::vector<std::pair<std::size_t, std::size_t>> cells_;
};

/// From each patch that is left, takes the largest rectangle that starts there. A broad one counts
/// for more than a long one, since searches find shorter ways through it.
class PatchMerger {
 public:
  PatchMerger(const Strips& across, const Strips& along, const BlockedCells& blocked)
      : across_(across), along_(along) {
    for (std::size_t row = 0; row < along.count(); ++row) {
      for (std::size_t column = 0; column < across.count(); ++column) {
        left_.push_back(blocked.none_in(across.cells(column), along.cells(row)));
      }
    }
  }

  std::vector<FloorPiece> merge() && {
    std::vector<FloorPiece> pieces;
    for (std::size_t row = 0; row < along_.count(); ++row) {
      for (std::size_t column = 0; column < across_.count(); ++column) {
        if (is_left(column, row)) pieces.push_back(take_from(column, row));
      }
    }
    return pieces;
  }

 private:
  bool is_left(std::size_t column, std::size_t row) const {
    return left_[row * across_.count() + column];
  }

  FloorPiece take_from(std::size_t left, std::size_t top) {
    const float x = across_.line(left);
    const float z = along_.line(top);
    std::size_t right = left;
    std::size_t bottom = top;
    const auto worth = [&](std::size_t column, std::size_t row) {
      const double width = across_.line(column) - x;
      const double depth = along_.line(row) - z;
      return width * depth * std::min(width, depth);
    };
    std::size_t reach = across_.count();
    for (std::size_t row = top; row < along_.count() && is_left(left, row); ++row) {
      std::size_t column = left;
      while (column < reach && is_left(column, row)) ++column;
      reach = column;
      if (worth(reach, row + 1) >= worth(right, bottom)) {
        right = reach;
        bottom = row + 1;
      }
    }
    for (std::size_t row = top; row < bottom; ++row) {
      for (std::size_t column = left; column < right; ++column) {
        left_[row * across_.count() + column] = false;
      }
    }
    const float far_x = across_.line(right);
    const float far_z = along_.line(bottom);
    return {{x, 0, z}, {x, 0, far_z}, {far_x, 0, far_z}, {far_x, 0, z}};
  }

  const Strips& across_;
  const Strips& along_;
  std::vector<bool> left_;
};

}  // namespace

Result<FloorPlan> plan_grid_floor(const PlacedLevel& placed) {
  const Grid& cells = placed.level.grid;
  const float scale = *placed.settings.scale;
  std::uint32_t side = placed.settings.tile_size.value_or(usual_tile_cells);
  if (side == 0) side = std::max(cells.width, cells.height) + 1;
  const Result<TileGrid> grid =
      TileGrid::cover(placed.bounds, static_cast<float>(side) * scale, placed.names);
  if (!grid) return grid.error();

  const double margin = margin_for(double{*placed.settings.agent_radius} / scale);
  const auto blocked = std::make_shared<const BlockedCells>(cells);
  const auto pieces_of = [=, &cells, tiles = *grid](std::uint32_t tile) {
    const auto [low, high] = tiles.box(tile);
    const Vec3 end = tiles.bounds.high;
    const Strips across(low.x, std::min(high.x, end.x), cells.width, margin, scale);
    const Strips along(low.z, std::min(high.z, end.z), cells.height, margin, scale);
    return PatchMerger(across, along, *blocked).merge();
  };
  return FloorPlan{*grid, grid_tolerance * scale, pieces_of};
}

}  // namespace throng::io
