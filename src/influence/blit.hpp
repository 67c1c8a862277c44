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

/// The sums of one page and of half a page all round it. A small patch at any cell of the page fits
/// in whole, so adding it takes no clipping and no branch that is hard to predict.
struct alignas(64) Apron {
  static constexpr std::int32_t rim = page_side / 2;
  static constexpr std::int32_t longest_reach = rim - 1;
  static constexpr std::size_t rows = page_side + 2 * rim;
  static constexpr std::size_t stride = rows + rim;

  std::array<std::uint32_t, rows * stride> sums{};
};

/// A whole patch on an apron.
struct Dab {
  const std::int16_t* values = nullptr;
  std::uint32_t next = none;  ///< On the same apron.
  std::uint16_t first_sum = 0;
  std::uint8_t side = 0;
  bool erases = false;
};

/// Applies the chain of dabs that starts at `first`.
void apply_dabs(const Dab* dabs, std::uint32_t first, Apron& apron);

/// Adds a part of an apron, whose width is a multiple of its rim, to a part of a plane.
void add_apron_part(const std::uint32_t* from, std::size_t width, std::size_t rows,
                    std::uint32_t* to);

/// Applies the blits whose plane leaves the remainder `share` when divided by `shares`, which is a
/// power of two. Whole rows of a page's width are read from the values.
void apply_blits(std::span<const Blit> blits, Plane* planes, std::uint32_t share,
                 std::uint32_t shares);

}  // namespace throng::influence
