#include "influence/blit.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "influence/blit.cpp"
#include <hwy/foreach_target.h>  // It must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::influence::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Adds or subtracts one vector's width of each row, in the lanes that are `inside`.
template <bool Erases, class Wide>
HWY_INLINE void add_rows(Wide wide, hn::Mask<Wide> inside, const std::int16_t* from,
                         std::size_t from_stride, std::uint32_t* to, std::size_t to_stride,
                         std::size_t rows) {
  const hn::Rebind<std::int16_t, Wide> narrow;
  const hn::RebindToUnsigned<Wide> sums;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto values = hn::PromoteTo(wide, hn::LoadU(narrow, from + row * from_stride));
    const auto change = hn::BitCast(sums, hn::IfThenElseZero(inside, values));
    const auto sum = hn::LoadU(sums, to + row * to_stride);
    hn::StoreU(Erases ? hn::Sub(sum, change) : hn::Add(sum, change), sums, to + row * to_stride);
  }
}

template <bool Erases>
HWY_INLINE void apply_blit(const Blit& blit, Plane& plane) {
  const hn::CappedTag<std::int32_t, 8> wide;
  const std::size_t lanes = hn::Lanes(wide);
  const std::size_t stride = blit.stride;
  const std::size_t end_column = blit.end_column;
  const auto before = hn::Set(wide, blit.first_column - 1);
  const auto after = hn::Set(wide, blit.end_column);
  for (std::size_t column = blit.first_column / lanes * lanes; column < end_column;
       column += lanes) {
    const auto columns = hn::Iota(wide, static_cast<std::int32_t>(column));
    const auto inside = hn::And(hn::Gt(columns, before), hn::Lt(columns, after));
    const std::int16_t* from = blit.values + column;
    std::uint32_t* to = plane.sums.data() + std::size_t{blit.first_row} * page_side + column;
    add_rows<Erases>(wide, inside, from, stride, to, page_side, blit.rows);
  }
}

template <bool Erases>
HWY_INLINE void apply_padded_blit(const PaddedBlit& blit, PaddedPlane& padded) {
  const hn::CappedTag<std::int32_t, 8> wide;
  const std::size_t side = blit.side;
  for (std::size_t column = 0; column < side; column += hn::Lanes(wide)) {
    add_rows<Erases>(wide, hn::FirstN(wide, side - column), blit.values + column, side,
                     padded.sums.data() + blit.first_sum + column, PaddedPlane::stride, side);
  }
}

void apply_chain(const PaddedBlit* blits, std::uint32_t first, PaddedPlane& padded) {
  for (std::uint32_t index = first; index != none; index = blits[index].next) {
    if (blits[index].erases) {
      apply_padded_blit<true>(blits[index], padded);
    } else {
      apply_padded_blit<false>(blits[index], padded);
    }
  }
}

void add_part(const std::uint32_t* from, std::size_t width, std::size_t rows, std::uint32_t* to) {
  const hn::CappedTag<std::uint32_t, PaddedPlane::padding> sums;
  for (std::size_t column = 0; column < width; column += hn::Lanes(sums)) {
    for (std::size_t row = 0; row < rows; ++row) {
      std::uint32_t* sum = to + row * page_side + column;
      hn::Store(
          hn::Add(hn::Load(sums, sum), hn::Load(sums, from + row * PaddedPlane::stride + column)),
          sums, sum);
    }
  }
}

void apply_share(std::span<const Blit> blits, RunPool<Plane>& planes, std::uint32_t share,
                 std::uint32_t shares) {
  for (const Blit& blit : blits) {
    if ((blit.plane & (shares - 1)) != share) continue;
    if (blit.erases) {
      apply_blit<true>(blit, planes[blit.plane]);
    } else {
      apply_blit<false>(blit, planes[blit.plane]);
    }
  }
}

}  // namespace throng::influence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::influence {

HWY_EXPORT(apply_chain);
HWY_EXPORT(add_part);
HWY_EXPORT(apply_share);

void add_padded_part(const std::uint32_t* from, std::size_t width, std::size_t rows,
                     std::uint32_t* to) {
  HWY_DYNAMIC_DISPATCH(add_part)(from, width, rows, to);
}

void apply_padded_blits(const PaddedBlit* blits, std::uint32_t first, PaddedPlane& padded) {
  HWY_DYNAMIC_DISPATCH(apply_chain)(blits, first, padded);
}

void apply_blits(std::span<const Blit> blits, RunPool<Plane>& planes, std::uint32_t share,
                 std::uint32_t shares) {
  HWY_DYNAMIC_DISPATCH(apply_share)(blits, planes, share, shares);
}

}  // namespace throng::influence
#endif
