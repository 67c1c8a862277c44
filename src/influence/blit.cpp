#include "influence/blit.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "influence/blit.cpp"
#include <hwy/foreach_target.h>  // It must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::influence::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <bool Erases>
HWY_INLINE void apply_blit(const Blit& blit, Plane& plane) {
  const hn::CappedTag<std::int32_t, 8> wide;
  const hn::Rebind<std::int16_t, decltype(wide)> narrow;
  const hn::RebindToUnsigned<decltype(wide)> sums;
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
    for (std::size_t row = 0, rows = blit.rows; row < rows; ++row) {
      const auto values = hn::PromoteTo(wide, hn::LoadU(narrow, from + row * stride));
      const auto change = hn::BitCast(sums, hn::IfThenElseZero(inside, values));
      const auto sum = hn::Load(sums, to + row * page_side);
      hn::Store(Erases ? hn::Sub(sum, change) : hn::Add(sum, change), sums, to + row * page_side);
    }
  }
}

void apply_share(std::span<const Blit> blits, Plane* planes, std::uint32_t share,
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

HWY_EXPORT(apply_share);

void apply_blits(std::span<const Blit> blits, Plane* planes, std::uint32_t share,
                 std::uint32_t shares) {
  HWY_DYNAMIC_DISPATCH(apply_share)(blits, planes, share, shares);
}

}  // namespace throng::influence
#endif
