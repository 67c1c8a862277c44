// Adding patches to planes with vector instructions.
#pragma once

#include <span>

#include "influence/lattice.hpp"

namespace throng::influence {

/// A sum for each cell of a page. Sums wrap round, so taking a stamp away is always exact.
struct alignas(64) Plane {
  std::array<std::uint32_t, page_cells> sums{};
};

/// The part of one patch that falls on one plane.
struct Blit {
  const std::int16_t* values = nullptr;  ///< What would lie at the left end of the first row.
  std::uint32_t plane = 0;
  std::uint16_t stride = 0;
  std::uint8_t first_row = 0;
  std::uint8_t rows = 0;
  std::uint8_t first_column = 0;
  std::uint8_t end_column = 0;
  bool erases = false;
};

/// Applies the blits whose plane leaves the remainder `share` when divided by `shares`, which is a
/// power of two. Whole rows of a page's width are read from the values.
void apply_blits(std::span<const Blit> blits, Plane* planes, std::uint32_t share,
                 std::uint32_t shares);

}  // namespace throng::influence
