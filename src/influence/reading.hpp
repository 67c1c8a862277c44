// Reading a blend of layers.
#pragma once

#include <span>

#include "influence/map.hpp"

namespace throng::influence {

using PageValues = std::array<float, page_cells>;
using Terms = SmallList<Blend::Term, Blend::max_terms>;

constexpr bool takes_operand(BlendOp op) { return op <= BlendOp::maximum; }

/// What a layer's value adds to the price of a walk, for one with this caution.
inline float weight_of(float caution, const Layer& layer) {
  // At a caution of 1, a unit of length at the cap is worth this detour. So the faint outer ring of
  // a stamp, at a tenth of the cap, is still worth going around.
  constexpr float detour_at_cap = 40;
  return caution * detour_at_cap / layer.cap;
}

/// A view, which reads only. The layers and the ignored sources must exist.
class Reading {
 public:
  /// As a time ahead: read only what stands still or is decaying.
  static constexpr float lasting = -1;
  /// As a time ahead: read the highest value that each layer has now or is predicted to have.
  static constexpr float soon = -2;

  Reading(const Map& map, std::span<const Blend::Term> terms, std::span<const SourceId> ignored)
      : map_(&map), terms_(terms), ignored_(ignored) {}

  const Map& map() const { return *map_; }
  std::span<const Blend::Term> terms() const { return terms_; }
  std::span<const SourceId> ignored() const { return ignored_; }

  /// Whether any of the layers has a source that stands still, or remembers or has paint.
  bool has_lasting() const {
    return std::ranges::any_of(terms_, [&](const Blend::Term& term) {
      return term.layer && map_->layer(term.layer.index).has_lasting();
    });
  }

  /// `page` is the cell's page in the map's own ground, or `none`.
  float at(std::uint32_t page, Cell cell, float ahead) const;
  /// An empty cell reads as if every layer were 0.
  float at(Cell cell, float ahead) const {
    return at(cell ? map_->ground().page_of(cell) : none, cell, ahead);
  }
  float at(const Footing& where, float ahead) const {
    return at(map_->ground().cell_at(where), ahead);
  }

  /// The same for whole rows of a page, several times as fast.
  void read_rows(std::uint32_t page, Cell first, std::size_t rows, float ahead,
                 float* values) const;

  /// Starts loading what stands in those rows.
  void prefetch_rows(const Cell& first, std::size_t rows) const {
    const Planes planes =
        map_->layer(terms_.front().layer.index).planes_of(map_->ground().page_of(first));
    const std::uint32_t* sums = &map_->canvas().plane(planes.standing).sums[slot_of(first.at)];
    for (std::size_t row = 0; row < rows; ++row) prefetch(sums + row * page_side);
  }

 private:
  const Map* map_;
  std::span<const Blend::Term> terms_;
  std::span<const SourceId> ignored_;
};

/// Checks what the host asks to read, and makes a reading that refers to it and to `terms`. In
/// those, the weight of `BlendOp::normalise` is its divisor.
Result<Reading> open_reading(const Map& map, const Blend& blend, const ReadOptions& options,
                             Terms& terms);

}  // namespace throng::influence
