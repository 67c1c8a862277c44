#include "nav/pieces.hpp"

#include <bit>
#include <functional>

namespace throng::nav {

Pieces::Pieces(const Mesh& base, const Allocator& memory)
    : entries_(memory), shapes_(memory), unused_(memory), unsettled_(memory), retired_(memory) {
  while (base.holds(first_index_)) first_index_ += 2 * page_capacity;
}

PolyIndex Pieces::add(PolyIndex parent, const Carver::Piece& piece,
                      std::span<const PieceSide> outline) {
  std::uint64_t key =
      scramble(std::uint64_t{parent} << 32 | std::bit_cast<std::uint32_t>(piece.headroom));
  for (const PieceSide& side : outline) key = scramble(key + std::bit_cast<std::uint64_t>(side.a));
  PieceEntry made{key, parent, PieceEntry::fresh};
  std::uint32_t number = count_of(entries_);
  if (const auto known = retired_.find(made.key); known != retired_.end()) {
    number = known->second;
    made.state = PieceEntry::settled;
    retired_.erase(known);
  } else if (unused_.empty()) {
    shapes_.push_back({Array<PieceSide>(shapes_.get_allocator())});
    entries_.emplace_back();
    unsettled_.push_back(number);
  } else {
    std::ranges::pop_heap(unused_, std::greater{});
    number = unused_.back();
    unused_.pop_back();
    unsettled_.push_back(number);
  }
  entries_[number] = made;
  shapes_[number].sides.assign(outline.begin(), outline.end());
  shapes_[number].cell = piece.cell;
  shapes_[number].headroom = piece.headroom;
  return index_of(number);
}

bool Pieces::keep(PolyIndex index, const Carver::Piece& piece, std::span<const PieceSide> outline) {
  Outline& own = shapes_[number_of(index)];
  if (own.headroom != piece.headroom || !std::ranges::equal(own.sides, outline)) return false;
  own.cell = piece.cell;
  return true;
}

void Pieces::retire(PolyIndex index) {
  const std::uint32_t number = number_of(index);
  PieceEntry& own = entries_[number];
  if (own.state == PieceEntry::fresh) {
    release(number);
    return;
  }
  own.state = PieceEntry::retired;
  retired_.emplace(own.key, number);
  unsettled_.push_back(number);
}

void Pieces::release(std::uint32_t number) {
  entries_[number] = {};
  unused_.push_back(number);
  std::ranges::push_heap(unused_, std::greater{});
}

void Pieces::settle() {
  for (const std::uint32_t number : unsettled_) {
    PieceEntry& own = entries_[number];
    if (own.state == PieceEntry::fresh) own.state = PieceEntry::settled;
    if (own.state != PieceEntry::retired) continue;
    retired_.erase(own.key);
    release(number);
  }
  unsettled_.clear();
}

void Pieces::expect(std::span<const PieceEntry> saved) {
  entries_.assign(saved.begin(), saved.end());
  shapes_.resize(saved.size(), {Array<PieceSide>(shapes_.get_allocator())});
  for (std::uint32_t number = 0; number < saved.size(); ++number) {
    if (saved[number].state == PieceEntry::unused) {
      release(number);
      continue;
    }
    entries_[number].state = PieceEntry::retired;
    retired_.emplace(saved[number].key, number);
    unsettled_.push_back(number);
  }
}

bool Pieces::confirm(std::span<const PieceEntry> saved) {
  if (!std::ranges::equal(entries_, saved, {}, &PieceEntry::is_live, &PieceEntry::is_live)) {
    return false;
  }
  for (std::size_t number = 0; number < saved.size(); ++number) {
    if (saved[number].is_live()) entries_[number].state = saved[number].state;
  }
  return true;
}

}  // namespace throng::nav
