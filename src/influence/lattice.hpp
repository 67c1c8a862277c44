// The grid of cells. Within this folder, lengths seen from above are in cells unless stated.
//
// A square is one place of the grid, seen from above. It has one cell for each separate piece of
// floor in it, and these are numbered by sheet, from the lowest up. A column is 16 x 16 squares at
// every height, and a page is one sheet of one column.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <tuple>

#include "base/assert.hpp"
#include "base/math.hpp"
#include "base/memory.hpp"

namespace throng::influence {

inline constexpr std::int32_t page_shift = 4;
inline constexpr std::int32_t page_side = 1 << page_shift;
inline constexpr std::uint32_t page_cells = page_side * page_side;

/// The coordinates of a square, or of a column.
struct Coord {
  std::int32_t x = 0;
  std::int32_t z = 0;

  friend bool operator==(const Coord&, const Coord&) = default;
  friend constexpr Coord operator+(Coord a, Coord b) { return {a.x + b.x, a.z + b.z}; }
  friend constexpr Coord operator-(Coord a, Coord b) { return {a.x - b.x, a.z - b.z}; }
  std::uint64_t hash() const {
    return std::uint64_t{static_cast<std::uint32_t>(x)} * 0xc13fa9a902a6328fULL +
           std::uint64_t{static_cast<std::uint32_t>(z)} * 0x91e10da5c79e7b1dULL;
  }
};

/// One piece of floor in a square.
struct Cell {
  Coord at;
  std::uint32_t sheet = none;

  explicit operator bool() const { return sheet != none; }
  friend bool operator==(const Cell&, const Cell&) = default;
  std::uint64_t hash() const { return at.hash() + sheet * 0x9e3779b97f4a7c15ULL; }
};

/// Orders cells, or pages, row by row.
constexpr auto rank_of(Cell cell) { return std::tuple(cell.at.z, cell.at.x, cell.sheet); }

constexpr Coord coord_of(Vec2 p) { return {floor_to_int(p.x), floor_to_int(p.z)}; }
constexpr Vec2 vector_of(Coord c) { return {static_cast<float>(c.x), static_cast<float>(c.z)}; }
constexpr Vec2 centre_of(Coord c) { return vector_of(c) + Vec2{0.5F, 0.5F}; }
constexpr Coord column_of(Coord c) { return {c.x >> page_shift, c.z >> page_shift}; }
constexpr Coord corner_of(Coord column) { return {column.x * page_side, column.z * page_side}; }
/// The place of a square within its page.
constexpr std::uint32_t slot_of(Coord c) {
  return static_cast<std::uint32_t>((c.z & (page_side - 1)) * page_side + (c.x & (page_side - 1)));
}
constexpr Coord coord_in(Coord column, std::uint32_t slot) {
  const auto index = static_cast<std::int32_t>(slot);
  return corner_of(column) + Coord{index % page_side, index / page_side};
}

/// The four straight moves, then the diagonals. Diagonal 4 + k is move k and move (k + 1) % 4.
inline constexpr std::array<Coord, 8> move_offsets{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
inline constexpr std::uint32_t straight_moves = 4;
inline constexpr std::uint8_t all_moves = 0xff;

inline constexpr float diagonal = 1.41421356F;

/// The length of a walk from square to square with no walls.
inline float octile(Coord offset) {
  const float x = std::fabs(static_cast<float>(offset.x));
  const float z = std::fabs(static_cast<float>(offset.z));
  return std::max(x, z) + (diagonal - 1) * std::min(x, z);
}

/// The squares from `low` to `high`, both included.
struct Window {
  Coord low;
  Coord high;

  static Window around(Coord centre, std::int32_t reach) {
    return {centre - Coord{reach, reach}, centre + Coord{reach, reach}};
  }
  static Window of_column(Coord column) {
    return {corner_of(column), corner_of(column) + Coord{page_side - 1, page_side - 1}};
  }
  Window grown(std::int32_t by = 1) const { return {low - Coord{by, by}, high + Coord{by, by}}; }
  Window including(Coord c) const {
    return {{std::min(low.x, c.x), std::min(low.z, c.z)},
            {std::max(high.x, c.x), std::max(high.z, c.z)}};
  }
  Window columns() const { return {column_of(low), column_of(high)}; }
  Window within(const Window& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.z, other.low.z)},
            {std::min(high.x, other.high.x), std::min(high.z, other.high.z)}};
  }
  bool holds(Coord c) const {
    return c.x >= low.x && c.x <= high.x && c.z >= low.z && c.z <= high.z;
  }
  bool meets(const Window& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.z <= other.high.z &&
           other.low.z <= high.z;
  }
  std::uint32_t width() const { return static_cast<std::uint32_t>(high.x - low.x + 1); }
  std::uint32_t depth() const { return static_cast<std::uint32_t>(high.z - low.z + 1); }
  std::uint32_t area() const { return width() * depth(); }
  std::uint32_t index_of(Coord c) const {
    THRONG_ASSERT(holds(c));
    return static_cast<std::uint32_t>(c.z - low.z) * width() +
           static_cast<std::uint32_t>(c.x - low.x);
  }

  template <class Visit>
  void each(Visit visit) const {
    for (std::int32_t z = low.z; z <= high.z; ++z) {
      for (std::int32_t x = low.x; x <= high.x; ++x) visit(Coord{x, z});
    }
  }
};

/// Follows a line from square to square, never diagonally (Amanatides and Woo, "A Fast Voxel
/// Traversal Algorithm for Ray Tracing", 1987).
class GridTraversal {
 public:
  /// The line starts in `start`, even if `from` lies a little outside it.
  GridTraversal(Coord start, Vec2 from, Vec2 to)
      : x_(start.x, from.x, to.x, 0), z_(start.z, from.z, to.z, 1) {}

  /// The fraction of the line that lies before the next move. 1 or more if the line ends in this
  /// square.
  float leaves_at() const { return std::min(x_.next, z_.next); }

  std::uint32_t take_move() {
    Axis& axis = x_.next <= z_.next ? x_ : z_;
    axis.next += axis.period;
    return axis.move;
  }

 private:
  struct Axis {
    Axis(std::int32_t square, float from, float to, std::uint32_t forward)
        : move(to > from ? forward : forward + 2) {
      const float span = std::fabs(to - from);
      if (span < 1e-6F) return;
      const float inside = saturate(from - static_cast<float>(square));
      period = 1 / span;
      next = (to > from ? 1 - inside : inside) * period;
    }

    std::uint32_t move;
    float period = huge;
    float next = huge;
  };

  Axis x_;
  Axis z_;
};

}  // namespace throng::influence
