// The proximity grid: bodies sorted by cell, in arrays that vector instructions scan.
//
// Cells wrap round a table whose size follows the number of agents, so neither the size of the
// world nor the spread of the crowd costs memory. Each row of a query is one run of entries. Giants
// have a coarser table of their own, so that they do not widen everybody's search. The grid is a
// pure function of the bodies.
#pragma once

#include <array>
#include <span>

#include "crowd/agent_data.hpp"

namespace throng::sim {

class Grid {
 public:
  /// A vector load may read this far past the last entry.
  static constexpr std::uint32_t padding = 8;
  /// A query with more rows than this reads a whole level as one run.
  static constexpr std::uint32_t most_rows = 62;
  static constexpr std::uint32_t most_runs = 2 * (most_rows + 1);

  explicit Grid(const Allocator& memory) : memory_(memory) {}

  /// Call it before `build` whenever agents or their radii have changed.
  void lay_out(std::span<const Body> bodies, const nav::Box& bounds);
  void build(std::span<const Body> bodies, const Tasks& tasks);
  /// Puts the bodies in the order of the entries.
  void reorder(Array<Body>& bodies, Array<Body>& spare, const Tasks& tasks);

  /// Calls `visit(begin, end)` for runs of entries that hold every body on the floor whose edge is
  /// within `reach` of `centre`, each once, and others besides.
  template <class Visit>
  void each_run(Vec2 centre, float reach, Visit visit) const {
    each_run_of(levels_[0], centre, reach, visit);
    if (levels_[1].cell_count != 0) each_run_of(levels_[1], centre, reach, visit);
  }

 private:
  Allocator memory_;

 public:
  // The entries.
  Array<float> x{memory_};
  Array<float> z{memory_};
  Array<float> radius{memory_};
  Array<float> low{memory_};
  Array<float> high{memory_};
  Array<float> heading_x{memory_};  ///< `Body::wanted`, or zero for one that does not walk.
  Array<float> heading_z{memory_};
  Array<std::uint32_t> body{memory_};

 private:
  struct Level {
    float per_cell = 0;  ///< Cells to a unit of length.
    float widest = 0;    ///< The largest radius in it.
    std::uint32_t row_length = 0;
    std::uint32_t first_cell = 0;
    std::uint32_t cell_count = 0;  ///< A power of two.

    std::uint32_t line(float coordinate) const {
      return static_cast<std::uint32_t>(floor_to_int(coordinate * per_cell));
    }
  };

  template <class Visit>
  void each_run_of(const Level& level, Vec2 centre, float reach, Visit& visit) const {
    reach += level.widest;
    const std::uint32_t column = level.line(centre.x - reach);
    const std::uint32_t columns = level.line(centre.x + reach) - column + 1;
    const std::uint32_t row = level.line(centre.z - reach);
    const std::uint32_t rows = level.line(centre.z + reach) - row + 1;
    const std::uint32_t* starts = starts_.data() + level.first_cell;
    if (columns > level.row_length || rows > most_rows ||
        rows * level.row_length > level.cell_count) {
      visit(starts[0], starts[level.cell_count]);
      return;
    }
    for (std::uint32_t k = 0; k < rows; ++k) {
      const std::uint32_t first = ((row + k) * level.row_length + column) & (level.cell_count - 1);
      const std::uint32_t last = first + columns;
      visit(starts[first], starts[std::min(last, level.cell_count)]);
      if (last > level.cell_count) [[unlikely]] {
        visit(starts[0], starts[last - level.cell_count]);
      }
    }
  }

  std::uint32_t cell_of(const Body& of) const;

  std::array<Level, 2> levels_;
  Array<std::uint32_t> cells_{memory_};  ///< Each body's.
  /// Each cell's first entry. One last cell, which no query reads, holds those not on the floor.
  Array<std::uint32_t> starts_{memory_};
};

}  // namespace throng::sim
