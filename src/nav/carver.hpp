// Cutting a convex polygon along the sides of footprints, into convex pieces.
//
// A polygon with many footprints is first halved again and again, as in a k-d tree, so that no cut
// runs far and a change redoes only the cells around it. Each cell is then a binary space
// partition. The pieces depend on the polygon and the footprints alone.
#pragma once

#include "nav/footprint.hpp"

namespace throng::nav {

/// A side of a piece. It ends where the next one starts.
struct PieceSide {
  Vec2 a;
  Vec2 inward;
  PolyIndex beyond = none;  ///< The whole polygon on its other side, which may be the piece's own.
  std::uint32_t cut = 0;    ///< Within a polygon, both sides of one cut have the same number.

  friend bool operator==(const PieceSide&, const PieceSide&) = default;
};

class Carver {
 public:
  /// A 1, and then a bit for each halving.
  using CellPath = std::uint64_t;

  struct Cell {
    bool holds(CellPath other) const;

    CellPath path = 1;
    Box box;
  };
  struct Piece {
    std::uint32_t first_side = 0;
    std::uint32_t side_count = 0;
    float headroom = huge;
    CellPath cell = 1;
  };

  explicit Carver(const Allocator& memory)
      : cells_(memory), pieces_(memory), piece_sides_(memory), rings_(memory), cutters_(memory) {}

  /// With `changed`, the box of the one footprint that has come or gone since the last time, it
  /// leaves out cells that are as they were. A polygon that is not cut has one cell and no pieces.
  void carve(const Mesh& mesh, PolyIndex index, const Footprints& footprints, const Grain& grain,
             const Box* changed);

  /// The cells that it has carved, and their pieces.
  std::span<const Cell> cells() const { return cells_; }
  std::span<const Piece> pieces() const { return pieces_; }
  std::span<const PieceSide> sides(const Piece& piece) const {
    return std::span(piece_sides_).subspan(piece.first_side, piece.side_count);
  }

 private:
  struct Job;
  /// A convex polygon, as a range of `rings_`.
  struct Ring {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  struct Cutter {
    const Footprint* footprint = nullptr;
    float headroom = huge;
  };

  std::span<const PieceSide> sides(const Ring& ring) const {
    return std::span(rings_).subspan(ring.first, ring.count);
  }
  void carve_cell(const Job& job, const Ring& ring, CellPath path, const Box* changed);
  void find_cutters(const Job& job, const Ring& ring, const Box& box, std::size_t most);
  void partition(const Job& job, Ring ring, std::size_t first_cutter, Piece piece);
  /// Returns the half that lies outside the line, then the rest.
  std::array<Ring, 2> split(const Job& job, const Ring& ring, const Edge& line);

  Array<Cell> cells_;
  Array<Piece> pieces_;
  Array<PieceSide> piece_sides_;
  Array<PieceSide> rings_;  ///< A stack.
  Array<Cutter> cutters_;   ///< Of the cell that is being carved.
};

/// Around a piece of a polygon with this box.
Box box_of(std::span<const PieceSide> sides, const Box& whole);

}  // namespace throng::nav
