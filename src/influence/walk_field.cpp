#include "influence/walk_field.hpp"

#include <cstring>

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "influence/walk_field.cpp"
#include <hwy/foreach_target.h>  // It must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::influence::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Length = WalkField::Length;
using Lengths = hn::CappedTag<Length, page_side>;
using Vector = hn::Vec<Lengths>;

// The bits of `WalkField::Sheet::pending`.
constexpr std::uint8_t next_row = 1;
constexpr std::uint8_t row_before = 2;
constexpr std::uint8_t own_row = 4;

HWY_INLINE Vector load_moves(const std::uint8_t* from) {
  return hn::PromoteTo(Lengths(), hn::LoadU(hn::Rebind<std::uint8_t, Lengths>(), from));
}

/// The lengths by way of a neighbour, in the lanes that have the move to it and stay in the limit.
HWY_INLINE Vector by_move(const Length* neighbours, Vector moves, unsigned move) {
  const Lengths tag;
  const Vector step =
      hn::Set(tag, move < straight_moves ? WalkField::straight_step : WalkField::diagonal_step);
  const auto is_shut =
      hn::Eq(hn::And(moves, hn::Set(tag, static_cast<Length>(1U << move))), hn::Zero(tag));
  return hn::Or(hn::SaturatedAdd(hn::LoadU(tag, neighbours), step), hn::VecFromMask(tag, is_shut));
}

HWY_INLINE Vector within(Vector lengths, Length limit) {
  return hn::Or(lengths, hn::VecFromMask(Lengths(), hn::Gt(lengths, hn::Set(Lengths(), limit))));
}

/// Moves along a row are needed only behind walls, so they are tried in vectors and made singly.
/// Returns whether it has made any.
HWY_INLINE bool spread_along(const WalkField::Sheet& sheet, std::size_t row) {
  const Lengths tag;
  Length* lengths = sheet.lengths + row * sheet.stride;
  const std::uint8_t* moves = sheet.moves + row * sheet.stride;
  const auto run = [&](std::size_t x, unsigned move) {
    for (const std::size_t step = move == 0 ? ~std::size_t{0} : 1; (moves[x] >> move & 1) != 0;
         x += step) {
      const int length = lengths[x - step] + WalkField::straight_step;
      if (length >= lengths[x] || length > sheet.limit) return;
      lengths[x] = static_cast<Length>(length);
    }
  };
  bool changed = false;
  for (std::size_t x = page_side; x < sheet.stride; x += hn::Lanes(tag)) {
    const Vector open = load_moves(moves + x);
    while (true) {
      const Vector beside =
          hn::Min(by_move(lengths + x + 1, open, 0), by_move(lengths + x - 1, open, 2));
      const std::intptr_t lane =
          hn::FindFirstTrue(tag, hn::Lt(within(beside, sheet.limit), hn::LoadU(tag, lengths + x)));
      if (lane < 0) break;
      run(x + static_cast<std::size_t>(lane), 0);
      run(x + static_cast<std::size_t>(lane), 2);
      changed = true;
    }
  }
  return changed;
}

/// Makes the moves into a row from the one before it or after it. Returns whether any was shorter.
template <bool FromBefore>
HWY_INLINE bool spread_across(const WalkField::Sheet& sheet, std::size_t row) {
  const Lengths tag;
  Length* lengths = sheet.lengths + row * sheet.stride;
  const Length* other = FromBefore ? lengths - sheet.stride : lengths + sheet.stride;
  Vector changes = hn::Zero(tag);
  for (std::size_t x = page_side; x < sheet.stride; x += hn::Lanes(tag)) {
    const Vector open = load_moves(sheet.moves + row * sheet.stride + x);
    const Vector slanted = hn::Min(by_move(other + x - 1, open, FromBefore ? 6 : 5),
                                   by_move(other + x + 1, open, FromBefore ? 7 : 4));
    const Vector old = hn::LoadU(tag, lengths + x);
    const Vector least = hn::Min(
        old, within(hn::Min(slanted, by_move(other + x, open, FromBefore ? 3 : 1)), sheet.limit));
    hn::StoreU(least, tag, lengths + x);
    changes = hn::Or(changes, hn::Xor(least, old));
  }
  return !hn::AllTrue(tag, hn::Eq(changes, hn::Zero(tag)));
}

/// Returns whether it has changed anything.
template <bool Forward>
HWY_INLINE bool sweep_once(const WalkField::Sheet& sheet) {
  constexpr std::uint8_t onward = Forward ? next_row : row_before;
  bool changed = false;
  for (std::size_t count = 1; count + 1 < sheet.rows; ++count) {
    const std::size_t row = Forward ? count : sheet.rows - 1 - count;
    std::uint8_t& behind = sheet.pending[Forward ? row - 1 : row + 1];
    const bool has_news = (behind & onward) != 0;
    behind &= static_cast<std::uint8_t>(~onward);
    const bool is_seeded = (sheet.pending[row] & own_row) != 0;
    if ((has_news && spread_across<Forward>(sheet, row)) || is_seeded) {
      // No shortest walk turns straight back into the row that it has come from.
      const bool turns = spread_along(sheet, row) || is_seeded;
      sheet.pending[row] = turns ? next_row | row_before : sheet.pending[row] | onward;
      changed = true;
    }
  }
  return changed;
}

void sweep_sheet(const WalkField::Sheet& given) {
  const WalkField::Sheet sheet = given;  // No store can then change it.
  sweep_once<true>(sheet);
  while (sweep_once<false>(sheet) && sweep_once<true>(sheet)) {
  }
}

std::uint32_t find_reached(const Length* first, std::size_t stride, std::size_t rows) {
  const Lengths tag;
  std::uint32_t reached = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t x = 0; x < page_side; x += hn::Lanes(tag)) {
      const auto is_far =
          hn::Eq(hn::LoadU(tag, first + row * stride + x), hn::Set(tag, WalkField::unreached));
      reached |= (hn::AllTrue(tag, is_far) ? 0U : 1U) << row;
    }
  }
  return reached;
}

void read_lengths(const Length* first, std::size_t stride, std::size_t rows, float* to) {
  const hn::CappedTag<float, 8> floats;
  const hn::RebindToSigned<decltype(floats)> wide;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t x = 0; x < page_side; x += hn::Lanes(floats)) {
      const auto lengths =
          hn::ConvertTo(floats, hn::PromoteTo(wide, hn::LoadU(hn::Rebind<Length, decltype(wide)>(),
                                                              first + row * stride + x)));
      hn::StoreU(hn::IfThenElse(hn::Eq(lengths, hn::Set(floats, WalkField::unreached)),
                                hn::Set(floats, huge),
                                hn::Mul(lengths, hn::Set(floats, 1.0F / WalkField::straight_step))),
                 floats, to + row * page_side + x);
    }
  }
}

}  // namespace throng::influence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::influence {

HWY_EXPORT(sweep_sheet);
HWY_EXPORT(find_reached);
HWY_EXPORT(read_lengths);

void WalkField::start(Ground& ground, const Window& squares, std::uint32_t sheets, float longest) {
  THRONG_ASSERT(longest <= longest_walk);
  const auto spare = static_cast<std::int32_t>(-squares.width() % page_side);
  window_ = {squares.low, squares.high + Coord{spare, 0}};
  sheets_ = sheets;
  // The border before each row is also that after the last.
  stride_ = std::size_t{window_.width()} + page_side;
  rows_ = std::size_t{window_.depth()} + 2;
  limit_ = static_cast<Length>(longest * straight_step);
  lengths_.resize(sheets * rows_ * stride_ + 1);
  std::memset(lengths_.data(), 0xff, lengths_.size() * sizeof(Length));
  moves_.assign(lengths_.size(), 0);
  pending_.assign(sheets * rows_, 0);
  links_.clear();
  squares.columns().each([&](Coord at) { add_column(ground, at); });
  // Whole rows of pages were copied, which may reach into the border.
  std::uint8_t* moves = moves_.data();
  for (std::size_t first = 0, end = moves_.size() - 1, stride = stride_; first < end;
       first += stride)
    std::memset(moves + first, 0, page_side);
}

void WalkField::add_column(Ground& ground, Coord at) {
  const Column column = ground.need(at);
  Window part = Window::of_column(at).within(window_);
  part.low.x = corner_of(at).x;
  for (std::uint32_t sheet = 0; sheet < std::min(column.sheets, sheets_); ++sheet) {
    const std::uint8_t* from = &ground.page(column.first_page + sheet).moves[slot_of(part.low)];
    std::uint8_t* to = &moves_[index_of({part.low, sheet})];
    for (std::size_t row = 0, rows = part.depth(), stride = stride_; row < rows; ++row) {
      std::memcpy(to + row * stride, from + row * page_side, page_side);
    }
  }
  const auto link = [&](Cell from, Cell to, float length) {
    if (holds(from) && holds(to)) links_.push_back({index_of(from), index_of(to), length});
  };
  for (const SheetMove move : ground.sheet_moves(column)) {
    const Coord square = coord_in(at, move.slot);
    link({square, move.sheet}, {square + move_offsets[move.move], move.to_sheet},
         move.move < straight_moves ? straight_step : diagonal_step);
  }
  for (std::uint32_t index = 0; index < column.jump_count; ++index) {
    const Jump jump = ground.jumps(column)[index];
    if ((jump.ways & nav::Edge::out) != 0 && window_.holds(jump.to))
      link(jump.from, ground.find_landing(jump), jump.length * straight_step);
  }
}

bool WalkField::lower(std::size_t index, float length) {
  if (length > limit_ || static_cast<Length>(length) >= lengths_[index]) return false;
  lengths_[index] = static_cast<Length>(length);
  pending_[index / stride_] = HWY_STATIC_DISPATCH(own_row);
  return true;
}

void WalkField::seed(Cell cell, float length) {
  if (holds(cell)) lower(index_of(cell), length * straight_step);
}

void WalkField::spread() {
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t sheet = 0; sheet < sheets_; ++sheet) {
      const std::size_t first = sheet * rows_ * stride_;
      HWY_DYNAMIC_DISPATCH(sweep_sheet)
      ({&lengths_[first], &moves_[first], &pending_[sheet * rows_], stride_, rows_, limit_});
    }
    for (const Link& link : links_)
      changed |= lower(link.to, static_cast<float>(lengths_[link.from]) + link.length);
  }
}

std::uint32_t WalkField::reached_rows(const Cell& first, std::size_t rows) const {
  return HWY_DYNAMIC_DISPATCH(find_reached)(&lengths_[index_of(first)], stride_, rows);
}

void WalkField::read(const Cell& first, std::size_t rows, float* lengths) const {
  HWY_DYNAMIC_DISPATCH(read_lengths)(&lengths_[index_of(first)], stride_, rows, lengths);
}

}  // namespace throng::influence
#endif
