// Adding patches to planes with vector instructions.
#pragma once

#include <span>

#include "influence/lattice.hpp"
#include "influence/run_pool.hpp"

namespace throng::influence {

/// A sum for each cell of a page. Sums wrap around, so taking a stamp away is always exact.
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

/// The sums of one page and of half a page all around it. A small patch at any cell of the page
/// fits in whole, so adding it takes no clipping and no branch that is hard to predict.
struct alignas(64) PaddedPlane {
  static constexpr std::int32_t padding = page_side / 2;
  static constexpr std::int32_t longest_reach = padding - 1;
  static constexpr std::size_t rows = page_side + 2 * padding;
  static constexpr std::size_t stride = rows + padding;

  std::array<std::uint32_t, rows * stride> sums{};
};

/// A whole patch on a padded plane.
struct PaddedBlit {
  const std::int16_t* values = nullptr;
  std::uint32_t next = none;  ///< The next in the list for the same padded plane.
  std::uint16_t first_sum = 0;
  std::uint8_t side = 0;
  bool erases = false;
};

/// Applies the linked list of blits that starts at `first`.
void apply_padded_blits(const PaddedBlit* blits, std::uint32_t first, PaddedPlane& padded);

/// Adds a part of a padded plane, whose width is a multiple of the padding, to a part of a plane.
void add_padded_part(const std::uint32_t* from, std::size_t width, std::size_t rows,
                     std::uint32_t* to);

/// Applies the blits whose plane leaves the remainder `share` when divided by `shares`, which is a
/// power of two. Whole rows of a page's width are read from the values.
void apply_blits(std::span<const Blit> blits, RunPool<Plane>& planes, std::uint32_t share,
                 std::uint32_t shares);

}  // namespace throng::influence
