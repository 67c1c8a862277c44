// Reading a blend of layers.
#pragma once

#include <span>

#include "influence/map.hpp"

namespace throng::influence {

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

  /// `page` is the cell's page in the map's own ground, or `none`.
  float at(std::uint32_t page, Cell cell, float ahead) const;
  /// An empty cell reads as if every layer were 0.
  float at(Cell cell, float ahead) const {
    return at(cell ? map_->ground().page_of(cell) : none, cell, ahead);
  }
  float at(const Footing& where, float ahead) const {
    return at(map_->ground().cell_at(where), ahead);
  }

  /// One layer's value, `ahead` seconds from now.
  float layer_at(std::uint32_t index, std::uint32_t page, Cell cell, float ahead) const;

 private:
  const Map* map_;
  std::span<const Blend::Term> terms_;
  std::span<const SourceId> ignored_;
};

/// Checks what the host asks to read, and makes a reading that refers to it.
Result<Reading> open_reading(const Map& map, const Blend& blend, const ReadOptions& options);

/// The gradient in value for each cell of distance, by central differences.
Vec2 slope_at(const Reading& reading, const Footing& where, float ahead);

std::vector<Contribution> contributions_at(const Reading& reading, const Footing& where,
                                           float ahead);

std::vector<CellValue> cells_with_value(const Reading& reading, float ahead);

}  // namespace throng::influence
