// Rasterising the floor of one column into cells, and finding how they are joined.
//
// A cell is a connected piece of floor within one square, however small. So cells are joined
// exactly where the floor is: no wall is too thin to separate them, and no gap too narrow to join
// them.
#pragma once

#include <span>

#include "influence/terrain.hpp"

namespace throng::influence {

class Raster {
 public:
  /// The part of one polygon within one square.
  struct Piece {
    Footing footing;  ///< Its point nearest the square's centre.
    Coord at;
    std::uint32_t next = none;    ///< The next piece in the same square.
    std::uint32_t parent = none;  ///< Its parent in a union-find, whose root stands for the cell.
    std::uint32_t sheet = none;
    /// For a root: the sheets that each straight move leads to, one bit each.
    std::array<std::uint64_t, straight_moves> leads_to{};
  };

  explicit Raster(const Allocator& memory) : pieces_(memory), polys_(memory), seams_(memory) {}

  /// The squares that decide what a column looks like: its own, and a border of one.
  static Window window_of(Coord column);

  void rasterise(const Terrain& terrain, Coord column);

  std::span<const Piece> pieces() const { return pieces_; }
  std::span<const nav::PolyIndex> polys() const { return polys_; }
  /// Whether an obstacle stands in the window.
  bool has_cover() const { return has_cover_; }
  bool is_root(const Piece& piece) const { return &pieces_[piece.parent] == &piece; }
  /// The cell of a point of a polygon. It may be in the next square, if it is on their border.
  Cell cell_of(const Footing& where) const;
  bool is_alone(const Piece& piece) const;
  /// The sheets that a move leads to. A diagonal needs a path around each side of the corner.
  std::uint64_t leads_to(const Piece& root, std::uint32_t move) const;

 private:
  static constexpr std::size_t side = page_side + 2;

  /// Two pieces that meet on the border between their squares.
  struct Seam {
    std::uint32_t from = none;
    std::uint32_t to = none;
    std::uint32_t move = 0;
  };

  void add_piece(Coord at, const Footing& footing);
  void add_polygon(const Terrain& terrain, nav::PolyIndex poly);
  void add_portal(const Terrain& terrain, nav::PolyIndex poly, const nav::Edge& portal);
  void unite(std::uint32_t a, std::uint32_t b);
  void number_sheets(std::uint32_t first);
  void link(std::uint32_t from, std::uint32_t to, std::uint32_t move);
  std::uint32_t root_of(std::uint32_t piece) const;
  std::uint32_t first_in(Coord at) const;
  std::uint32_t find(Coord at, nav::PolyIndex poly) const;
  std::uint64_t after_two(const Piece& root, std::uint32_t first, std::uint32_t second) const;

  Window window_;
  bool has_cover_ = false;
  std::array<std::uint32_t, side * side> first_{};
  Array<Piece> pieces_;
  Array<nav::PolyIndex> polys_;
  Array<Seam> seams_;
};

}  // namespace throng::influence
