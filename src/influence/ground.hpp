// The cells of the floor, rasterised column by column as they are needed. It is a pure cache.
#pragma once

#include <bit>
#include <span>

#include "base/assert.hpp"
#include "base/table.hpp"
#include "influence/raster.hpp"
#include "influence/run_pool.hpp"

namespace throng::influence {

/// One sheet of one column.
struct Page {
  static constexpr std::uint8_t present = 1;
  static constexpr std::uint8_t has_sheet_moves = 2;
  static constexpr std::uint8_t shared = 4;  ///< The square has other cells too.

  std::array<std::uint8_t, page_cells> moves{};  ///< The moves within this sheet, one bit each.
  std::array<std::uint8_t, page_cells> flags{};
  std::array<Footing, page_cells> footings{};
};

/// A move that changes sheet.
struct SheetMove {
  std::uint8_t slot = 0;
  std::uint8_t sheet = 0;
  std::uint8_t move = 0;
  std::uint8_t to_sheet = 0;
};

/// One end of an off-mesh link.
struct Jump {
  Cell from;
  Coord to;
  Vec3 near_end;
  Vec3 far_end;
  float length = 0;  ///< In cells. No walk between its two squares is shorter.
  nav::PolyIndex link = none;
  std::uint32_t ways = 0;  ///< `nav::Edge::out` if it can be entered here, and `in` if left.
};

/// Says which cell of a shared square a polygon belongs to.
struct Share {
  std::uint32_t slot = 0;
  std::uint32_t sheet = 0;
  nav::PolyIndex poly = none;
};

/// What is true of a column and of the eight around it.
enum class Neighbourhood : std::uint8_t { unknown, mixed, one_storey, open };

struct Column {
  Coord at;
  std::uint32_t first_page = 0;
  std::uint32_t sheets = 0;
  float lowest = huge;
  float highest = -huge;
  bool open = false;         ///< It is one sheet on which every move is free.
  bool has_cover = false;    ///< An obstacle stands in it or next to it.
  bool is_searched = false;  ///< A search has read it, and the next is likely to.
  Neighbourhood neighbourhood = Neighbourhood::unknown;
  std::uint32_t first_sheet_move = 0;
  std::uint32_t sheet_move_count = 0;
  std::uint32_t first_share = 0;
  std::uint32_t share_count = 0;
  std::uint32_t first_jump = 0;
  std::uint32_t jump_count = 0;
  std::uint32_t renewal = 0;      ///< How often the floor had changed when it was rasterised.
  std::uint64_t fingerprint = 0;  ///< Of the terrain that it was rasterised from.
};

/// What some columns are like.
struct ColumnSummary {
  std::uint32_t sheets = 0;   ///< The most in any column.
  std::uint32_t renewal = 0;  ///< The latest of any.
  bool open = true;
  bool one_storey = true;  ///< They have one sheet at most, and are about level.
};

class Ground {
 public:
  Ground(const Terrain& terrain, const Allocator& memory);

  /// Columns that `base` has are copied rather than rasterised again. It may be null.
  void set_base(const Ground* base) { base_ = base; }

  const Terrain& terrain() const { return *terrain_; }
  std::span<const Column> columns() const { return columns_; }
  std::uint32_t page_count() const { return pages_.taken(); }
  /// How many columns have ever been added.
  std::uint64_t additions() const { return additions_; }
  std::size_t bytes() const;
  const Page& page(std::uint32_t index) const { return pages_[index]; }

  /// Null if it has not been rasterised. Columns move when another is added or dropped.
  const Column* find(Coord column) const {
    const std::uint32_t index = index_.find(column);
    return index != none ? &columns_[index] : nullptr;
  }
  /// Rasterises the column if that has not been done.
  const Column& need(Coord column) {
    const Column* known = find(column);
    return known != nullptr ? *known : add(column);
  }
  const Column& need_for_search(Coord column) {
    auto& found = const_cast<Column&>(need(column));
    found.is_searched = true;
    return found;
  }
  /// As `need`, and it also works out the column's `neighbourhood`.
  const Column& need_with_neighbourhood(Coord column) {
    const Column* known = find(column);
    return known != nullptr && known->neighbourhood != Neighbourhood::unknown
               ? *known
               : add_neighbourhood(column);
  }
  ColumnSummary summarise(const Window& columns);
  /// `none` if the cell's column has not been rasterised.
  std::uint32_t page_of(Cell cell) const {
    const Column* column = find(column_of(cell.at));
    return column != nullptr && cell.sheet < column->sheets ? column->first_page + cell.sheet
                                                            : none;
  }
  const Footing& footing(Cell cell);

  /// The sheet of the floor under a point within its own square, or `none`.
  std::uint32_t sheet_at(const Column& column, Coord at, const Footing& where) const {
    if (column.sheets == 0) return none;
    const float reach = terrain_->reach();
    const bool all_near =
        column.highest - reach <= where.point.y && where.point.y <= column.lowest + reach;
    if (column.open && all_near) return 0;
    const Page& lowest = pages_[column.first_page];
    const std::uint32_t slot = slot_of(at);
    if ((lowest.flags[slot] & Page::shared) != 0) return shared_sheet(column, slot, where);
    const bool near = all_near || std::fabs(lowest.footings[slot].point.y - where.point.y) <= reach;
    return (lowest.flags[slot] & Page::present) != 0 && near ? 0 : none;
  }
  /// The cell under a point or on whose border it lies, among the columns that have been
  /// rasterised.
  Cell cell_at(const Footing& where) const;
  /// The cell under a point, or else the nearest in the eight squares around it.
  Cell cell_near(const Footing& where) {
    const Coord own = coord_of(flat(where.point));
    const std::uint32_t sheet = sheet_at(need(column_of(own)), own, where);
    return sheet != none ? Cell{own, sheet} : cell_beside(own, where);
  }

  /// Calls `visit(move, sheet)` for each move out of a cell.
  template <class Visit>
  void each_move(const Column& column, std::uint32_t sheet, std::uint32_t slot, Visit visit) const {
    THRONG_ASSERT(sheet < column.sheets);
    const Page& own = pages_[column.first_page + sheet];
    const bool has_sheet_moves = (own.flags[slot] & Page::has_sheet_moves) != 0;
    const auto others = has_sheet_moves ? sheet_moves(column) : std::span<const SheetMove>();
    // The visit may add columns, so `column` is not read again.
    for (std::uint32_t moves = own.moves[slot]; moves != 0; moves &= moves - 1) {
      visit(static_cast<std::uint32_t>(std::countr_zero(moves)), sheet);
    }
    for (const SheetMove sheet_move : others) {
      if (sheet_move.slot == slot && sheet_move.sheet == sheet)
        visit(sheet_move.move, sheet_move.to_sheet);
    }
  }
  std::span<const SheetMove> sheet_moves(const Column& column) const {
    return sheet_moves_.run(column.first_sheet_move, column.sheet_move_count);
  }
  std::span<const Jump> jumps(const Column& column) const {
    return jumps_.run(column.first_jump, column.jump_count);
  }
  /// Empty if its far end is shut, or has not been rasterised.
  Cell landing_of(const Jump& jump) const { return cell_at({jump.far_end}); }
  /// Rasterises it first.
  Cell find_landing(Jump jump) {
    Window::around(jump.to, 1).columns().each([&](Coord at) { need(at); });
    return landing_of(jump);
  }
  /// Where one move leads. An empty cell at a wall, or if the column has not been rasterised.
  Cell after(Cell cell, std::uint32_t move) const;

  /// Call it on each change of the floor, before any column is rasterised again.
  void note_change() { ++renewals_; }
  /// Forgets a known column. The last of `columns` takes its place, and its pages are reused.
  void drop(Coord at);

 private:
  const Column& add(Coord at);
  const Column& add_neighbourhood(Coord at);
  Column rasterise(Coord at);
  Column copy(const Ground& from, Column column);
  void add_jumps(Column& column);
  void add_cell(Column& column, const Raster::Piece& root);
  std::uint32_t shared_sheet(const Column& column, std::uint32_t slot, const Footing& where) const;
  Cell cell_beside(Coord own, const Footing& where);
  Cell cell_in(Coord at, const Footing& where) const;

  const Terrain* terrain_;
  const Ground* base_ = nullptr;
  Table<Coord> index_;
  Array<Column> columns_;
  RunPool<Page> pages_;
  RunPool<SheetMove> sheet_moves_;
  RunPool<Share> shares_;  ///< Sorted by slot within each column.
  RunPool<Jump> jumps_;
  std::uint32_t renewals_ = 0;
  std::uint64_t additions_ = 0;

  // Scratch for the column that is being rasterised.
  Raster raster_;
  Array<SheetMove> new_sheet_moves_;
  Array<Share> new_shares_;
  Array<Jump> new_jumps_;
};

}  // namespace throng::influence
