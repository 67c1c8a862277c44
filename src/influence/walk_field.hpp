// Walking distances to every cell of a window, by sweeps over whole rows with vector instructions
// (a chamfer distance transform: Borgefors, 1986). It is many times as fast as Dijkstra's search,
// but knows no prices.
#pragma once

#include "influence/ground.hpp"

namespace throng::influence {

class WalkField {
 public:
  using Length = std::uint16_t;
  /// The lengths of moves. Their ratio is within 0.01 % of the root of 2.
  static constexpr Length straight_step = 70;
  static constexpr Length diagonal_step = 99;
  static constexpr Length unreached = 0xffff;
  static constexpr float longest_walk = 900;  ///< In cells.

  /// One sheet of the window, with a border that is never reached.
  struct Sheet {
    Length* lengths;
    const std::uint8_t* moves;
    std::uint8_t*
        pending;  ///< For each row: which of the two beside it have yet to hear of a change.
    std::size_t stride;
    std::size_t rows;
    Length limit;
  };

  explicit WalkField(const Allocator& memory)
      : lengths_(memory), moves_(memory), pending_(memory), links_(memory) {}

  /// Forgets all lengths. Walks keep to these squares, or up to 15 further along x.
  /// It takes three bytes for each cell of the window on each of `sheets`.
  void start(Ground& ground, const Window& squares, std::uint32_t sheets, float longest);
  /// Lengths are in cells.
  void seed(Cell cell, float length);
  void spread();

  /// `huge` if no walk leads there.
  float length_at(Cell cell) const {
    const Length length = holds(cell) ? lengths_[index_of(cell)] : unreached;
    return length != unreached ? static_cast<float>(length) * (1.0F / straight_step) : huge;
  }
  /// These two are of some rows of a page that overlaps the squares.
  /// The first gives a bit for each row in which a walk has come to any cell.
  std::uint32_t reached_rows(const Cell& first, std::size_t rows) const;
  void read(const Cell& first, std::size_t rows, float* lengths) const;

 private:
  /// A move that the sweeps do not make: to another sheet, or over an off-mesh link.
  struct Link {
    std::size_t from = 0;
    std::size_t to = 0;
    float length = 0;
  };

  bool holds(Cell cell) const { return cell.sheet < sheets_ && window_.holds(cell.at); }
  std::size_t index_of(Cell cell) const {
    const Coord offset = cell.at - window_.low;
    return (cell.sheet * rows_ + static_cast<std::size_t>(offset.z) + 1) * stride_ +
           static_cast<std::size_t>(offset.x + page_side);
  }
  void add_column(Ground& ground, Coord at);
  bool lower(std::size_t index, float length);

  Window window_;
  std::uint32_t sheets_ = 0;
  std::size_t stride_ = 0;
  std::size_t rows_ = 0;
  Length limit_ = 0;
  Array<Length> lengths_;
  Array<std::uint8_t> moves_;
  Array<std::uint8_t> pending_;
  Array<Link> links_;
};

}  // namespace throng::influence
