#include "influence/value_window.hpp"

#include <cstring>

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "influence/value_window.cpp"
#include <hwy/foreach_target.h>  // It must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::influence::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, points_in_a_block>;
using Integers = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;

/// Coordinates in which the centres of cells are whole numbers.
HWY_INLINE Vector load_shifted(const float* from) {
  return hn::Sub(hn::LoadU(Floats(), from), hn::Set(Floats(), 0.5F));
}

/// Highway's own `Floor` differs between instruction sets.
HWY_INLINE hn::Vec<Integers> floor_of(Vector a) {
  const auto whole = hn::ConvertTo(Integers(), a);
  const auto above = hn::RebindMask(Integers(), hn::Lt(a, hn::ConvertTo(Floats(), whole)));
  return hn::Add(whole, hn::VecFromMask(Integers(), above));
}

HWY_INLINE Vector between(Vector a, Vector b, Vector share) {
  return hn::Add(a, hn::Mul(hn::Sub(b, a), share));
}

HWY_INLINE void span_of(const float* from, std::size_t count, std::int32_t& low,
                        std::int32_t& high) {
  auto least = floor_of(load_shifted(from));
  auto most = least;
  for (std::size_t index = 0; index < count; index += hn::Lanes(Floats())) {
    const auto squares = floor_of(load_shifted(from + index));
    least = hn::Min(least, squares);
    most = hn::Max(most, squares);
  }
  low = hn::GetLane(hn::MinOfLanes(Integers(), least));
  high = hn::GetLane(hn::MaxOfLanes(Integers(), most)) + 1;
}

HWY_INLINE std::size_t in_whole_blocks(const Points& points) {
  return (points.count + points_in_a_block - 1) & ~(points_in_a_block - 1);
}

void bound_points(const Points& points, Window& squares) {
  span_of(points.x, in_whole_blocks(points), squares.low.x, squares.high.x);
  span_of(points.z, in_whole_blocks(points), squares.low.z, squares.high.z);
}

void copy_all(std::span<const ValueWindow::Part> parts, ValueWindow::Scale scale,
              ValueWindow& window) {
  const hn::RebindToUnsigned<Floats> sums;
  const Vector unit = hn::Set(Floats(), scale.unit);
  const Vector cap = hn::Set(Floats(), scale.cap);
  const Vector weight = hn::Set(Floats(), scale.weight);
  for (const ValueWindow::Part part : parts) {
    const std::uint32_t* standing = &part.standing->sums[part.first_slot];
    const std::uint32_t* slice = &part.slice->sums[part.first_slot];
    float* to = &window.values[part.first_value];
    for (std::size_t row = 0; row < part.rows; ++row) {
      for (std::size_t column = 0; column < page_side; column += hn::Lanes(sums)) {
        const std::size_t slot = row * page_side + column;
        const auto sum = hn::Add(hn::Load(sums, standing + slot), hn::Load(sums, slice + slot));
        const Vector value = hn::Mul(hn::ConvertTo(Floats(), hn::BitCast(Integers(), sum)), unit);
        // The cap is above zero, so `Min` and `Max` are the same everywhere.
        hn::Store(hn::Mul(weight, hn::Min(hn::Max(value, hn::Neg(cap)), cap)), Floats(),
                  to + row * ValueWindow::side + column);
      }
    }
  }
}

void read_all(const ValueWindow& window, const Points& points, float* values) {
  const std::size_t count = in_whole_blocks(points);
  std::array<std::int32_t, Points::capacity> places;
  std::array<float, Points::capacity> shares_x;
  std::array<float, Points::capacity> shares_z;
  for (std::size_t index = 0; index < count; index += hn::Lanes(Floats())) {
    const auto split = [&](const float* from, std::int32_t corner, float* shares) HWY_ATTR {
      const Vector at = load_shifted(from + index);
      const auto low = floor_of(at);
      hn::StoreU(hn::Sub(at, hn::ConvertTo(Floats(), low)), Floats(), shares + index);
      return hn::Sub(low, hn::Set(Integers(), corner));
    };
    const auto column = split(points.x, window.corner.x, shares_x.data());
    const auto row = split(points.z, window.corner.z, shares_z.data());
    hn::StoreU(hn::Add(hn::Mul(row, hn::Set(Integers(), ValueWindow::side)), column), Integers(),
               &places[index]);
  }
  // Copying pairs of cells is quicker than gathering single ones.
  std::array<float, 2 * Points::capacity> near;
  std::array<float, 2 * Points::capacity> far;
  for (std::size_t index = 0; index < count; ++index) {
    const float* from = window.values.data() + places[index];
    std::memcpy(&near[2 * index], from, 2 * sizeof(float));
    std::memcpy(&far[2 * index], from + ValueWindow::side, 2 * sizeof(float));
  }
  for (std::size_t index = 0; index < count; index += hn::Lanes(Floats())) {
    const auto along = [&](const float* pairs) HWY_ATTR {
      Vector left;
      Vector right;
      hn::LoadInterleaved2(Floats(), pairs + 2 * index, left, right);
      return between(left, right, hn::LoadU(Floats(), &shares_x[index]));
    };
    hn::StoreU(
        between(along(near.data()), along(far.data()), hn::LoadU(Floats(), &shares_z[index])),
        Floats(), values + index);
  }
}

}  // namespace throng::influence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::influence {

HWY_EXPORT(bound_points);
HWY_EXPORT(copy_all);
HWY_EXPORT(read_all);

Window squares_around(const Points& points) {
  Window squares;
  HWY_DYNAMIC_DISPATCH(bound_points)(points, squares);
  return squares;
}

void copy_parts(std::span<const ValueWindow::Part> parts, ValueWindow::Scale scale,
                ValueWindow& window) {
  HWY_DYNAMIC_DISPATCH(copy_all)(parts, scale, window);
}

void read_window(const ValueWindow& window, const Points& points, float* values) {
  HWY_DYNAMIC_DISPATCH(read_all)(window, points, values);
}

}  // namespace throng::influence
#endif
