// The vector kernels of a probe: a few rows of neighbouring pages side by side, and reads of them.
#pragma once

#include "influence/blit.hpp"

namespace throng::influence {

/// Kernels work on whole blocks of this many points, so the last block must be filled up.
inline constexpr std::uint32_t points_in_a_block = 8;

struct Points {
  static constexpr std::uint32_t capacity = 128;

  const float* x = nullptr;
  const float* z = nullptr;
  std::uint32_t count = 0;
};

/// The values of some cells, in one array with no borders between pages.
struct alignas(64) ValueWindow {
  static constexpr std::uint32_t columns = 3;
  static constexpr std::uint32_t side = columns * page_side;

  /// What one column adds: its two planes, summed.
  struct Part {
    const Plane* standing;
    const Plane* slice;
    std::uint32_t first_slot;
    std::uint32_t first_value;
    std::uint32_t rows;
  };
  /// Turns a sum into a value.
  struct Scale {
    float unit = 0;
    float cap = 0;
    float weight = 0;
  };

  std::array<float, side * side> values;
  Coord corner;  ///< The square of the first value.
};

/// The squares whose values are interpolated at the points.
Window squares_around(const Points& points);

void copy_parts(std::span<const ValueWindow::Part> parts, ValueWindow::Scale scale,
                ValueWindow& window);

/// Bilinear interpolation of the four cells around each point.
void read_window(const ValueWindow& window, const Points& points, float* values);

}  // namespace throng::influence
