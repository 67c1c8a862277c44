// The pieces of a cut mesh, and the indices that they have.
//
// A piece's shape follows from the floor and the obstacles, but its index from the order of the
// changes, so that a change leaves other pieces alone. A piece that goes keeps its index until
// `settle`, and has it again if it comes back before that.
#pragma once

#include "nav/carver.hpp"

namespace throng::nav {

/// What a snapshot holds of one index.
struct PieceEntry {
  enum State : std::uint32_t { unused, fresh, settled, retired };

  bool is_live() const { return state == fresh || state == settled; }

  std::uint64_t key = 0;    ///< A hash of the piece.
  PolyIndex parent = none;  ///< The polygon that it was cut from.
  State state = unused;
};

class Pieces {
 public:
  /// Its pages come after those of the base's pieces.
  Pieces(const Mesh& base, const Allocator& memory);

  /// Whether the index is one of its own, in use or not.
  bool owns(PolyIndex index) const { return is_piece(index) && index >= first_index_; }
  const PieceEntry& entry(PolyIndex index) const { return entries_[number_of(index)]; }
  std::span<const PieceEntry> entries() const { return entries_; }
  PolyIndex index_of(std::uint32_t number) const {
    return first_index_ + number / page_capacity * 2 * page_capacity + number % page_capacity;
  }
  std::span<const PieceSide> sides(PolyIndex index) const {
    return shapes_[number_of(index)].sides;
  }
  Carver::CellPath cell(PolyIndex index) const { return shapes_[number_of(index)].cell; }

  PolyIndex add(PolyIndex parent, const Carver::Piece& piece, std::span<const PieceSide> outline);
  /// Whether one of its pieces is this one already. It then lies in this one's cell.
  bool keep(PolyIndex index, const Carver::Piece& piece, std::span<const PieceSide> outline);
  void retire(PolyIndex index);
  /// Frees the indices of the pieces that have gone.
  void settle();

  /// With no pieces yet. Those that are added next get the indices that they have here.
  void expect(std::span<const PieceEntry> saved);
  /// Returns whether just the expected ones were added.
  bool confirm(std::span<const PieceEntry> saved);

 private:
  struct Outline {
    Array<PieceSide> sides;
    Carver::CellPath cell = 0;
    float headroom = huge;
  };

  std::uint32_t number_of(PolyIndex index) const {
    return (index - first_index_) / (2 * page_capacity) * page_capacity + index % page_capacity;
  }
  void release(std::uint32_t number);

  PolyIndex first_index_ = page_capacity;
  Array<PieceEntry> entries_;
  Array<Outline> shapes_;
  Array<std::uint32_t> unused_;     ///< A heap, with the lowest on top.
  Array<std::uint32_t> unsettled_;  ///< All that are fresh or retired, and some others.
  HashMap<std::uint64_t, std::uint32_t> retired_;
};

}  // namespace throng::nav
