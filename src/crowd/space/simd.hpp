// What the SIMD kernels share. Highway compiles it once for each instruction set.
//
// Every operation in a kernel works on each lane alone and rounds exactly, and no choice depends on
// the number of lanes. So every instruction set gives the same bits. A function with the name of
// one in base/math.hpp gives that one's result in each lane.
#if defined(THRONG_CROWD_SIMD_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_CROWD_SIMD_HPP
#undef THRONG_CROWD_SIMD_HPP
#else
#define THRONG_CROWD_SIMD_HPP
#endif

#include <hwy/highway.h>

#include <bit>

#include "crowd/space/grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using throng::saturate;
using throng::square;

using Floats = hn::CappedTag<float, ProximityGrid::block>;
using Indices = hn::RebindToUnsigned<Floats>;
using Integers = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
using Words = hn::Vec<Indices>;
using Mask = hn::Mask<Floats>;

inline constexpr auto lanes = static_cast<std::uint32_t>(hn::MaxLanes(Floats()));

HWY_INLINE Vector all(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE void store(Vector values, float* to) { hn::StoreU(values, Floats(), to); }
HWY_INLINE Words words(std::uint32_t value) { return hn::Set(Indices(), value); }
HWY_INLINE Words load(const std::uint32_t* from) { return hn::LoadU(Indices(), from); }
HWY_INLINE void store(Words values, std::uint32_t* to) { hn::StoreU(values, Indices(), to); }
HWY_INLINE Words as_words(Vector a) { return hn::BitCast(Indices(), a); }
HWY_INLINE Vector as_floats(Words a) { return hn::BitCast(Floats(), a); }

// Masks

HWY_INLINE Mask operator&(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask operator|(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE Mask operator~(Mask a) { return hn::Not(a); }
HWY_INLINE Mask no_lanes() { return hn::Lt(all(0), all(0)); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(Floats(), mask); }
HWY_INLINE std::uint32_t count_true(Mask mask) {
  return static_cast<std::uint32_t>(hn::CountTrue(Floats(), mask));
}
/// A bit for each lane, from the lowest on.
HWY_INLINE std::uint32_t bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(Floats(), mask, bits.data());
  return bits[0];
}
HWY_INLINE Mask equal(Words a, Words b) { return hn::RebindMask(Floats(), hn::Eq(a, b)); }
HWY_INLINE Mask equal(Words a, std::uint32_t b) { return equal(a, words(b)); }
/// Both are below 2 to the power of 31.
HWY_INLINE Mask below(Words a, Words b) {
  return hn::RebindMask(Floats(), hn::Lt(hn::BitCast(Integers(), a), hn::BitCast(Integers(), b)));
}
HWY_INLINE Mask any_bits(Words a, std::uint32_t bits) { return ~equal(a & words(bits), 0); }
/// The lanes that hold items from `at` up to `end`.
HWY_INLINE Mask lanes_before(std::uint32_t at, std::uint32_t end) {
  return below(hn::Iota(Indices(), 0) + words(at), words(end));
}

HWY_INLINE Vector pick(Mask mask, Vector yes, Vector no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Words pick(Mask mask, Words yes, Words no) {
  return hn::IfThenElse(hn::RebindMask(Indices(), mask), yes, no);
}
HWY_INLINE Vector only(Mask mask, Vector a) { return hn::IfThenElseZero(mask, a); }

// Highway's own `Min` and `Max` differ between processors in the sign of a zero.
HWY_INLINE Vector lesser(Vector a, Vector b) { return pick(b < a, b, a); }
HWY_INLINE Vector greater(Vector a, Vector b) { return pick(a < b, b, a); }
HWY_INLINE Vector not_negative(Vector a) { return greater(a, all(0)); }
HWY_INLINE Vector saturate(Vector a) { return lesser(not_negative(a), all(1)); }
HWY_INLINE Vector square(Vector a) { return a * a; }

/// A `Vec2` in each lane.
struct Vector2 {
  Vector x;
  Vector z;
};

HWY_INLINE Vector2 all(Vec2 a) { return {all(a.x), all(a.z)}; }
HWY_INLINE Vector2 load(const float* x, const float* z) { return {load(x), load(z)}; }
HWY_INLINE void store(const Vector2& a, float* x, float* z) {
  store(a.x, x);
  store(a.z, z);
}
HWY_INLINE Vector2 operator+(const Vector2& a, const Vector2& b) { return {a.x + b.x, a.z + b.z}; }
HWY_INLINE Vector2 operator-(const Vector2& a, const Vector2& b) { return {a.x - b.x, a.z - b.z}; }
HWY_INLINE Vector2 operator*(const Vector2& a, Vector k) { return {a.x * k, a.z * k}; }
HWY_INLINE Vector2 pick(Mask mask, const Vector2& yes, const Vector2& no) {
  return {pick(mask, yes.x, no.x), pick(mask, yes.z, no.z)};
}
HWY_INLINE Vector2 only(Mask mask, const Vector2& a) { return {only(mask, a.x), only(mask, a.z)}; }
HWY_INLINE Mask is_zero(const Vector2& a) { return (a.x == all(0)) & (a.z == all(0)); }
HWY_INLINE Vector dot(const Vector2& a, const Vector2& b) { return a.x * b.x + a.z * b.z; }
HWY_INLINE Vector cross(const Vector2& a, const Vector2& b) { return a.x * b.z - a.z * b.x; }
HWY_INLINE Vector length_squared(const Vector2& a) { return dot(a, a); }
HWY_INLINE Vector length(const Vector2& a) { return hn::Sqrt(length_squared(a)); }
HWY_INLINE Vector2 mix(const Vector2& a, const Vector2& b, Vector t) { return a + (b - a) * t; }
HWY_INLINE Vector2 rotate(const Vector2& a, const Vector2& turn) {
  return {a.x * turn.x - a.z * turn.z, a.z * turn.x + a.x * turn.z};
}
HWY_INLINE Vector2 unit_or(const Vector2& a, const Vector2& fallback) {
  const Vector size = length(a);
  return pick(size > all(1e-18F), a * (all(1) / size), fallback);
}
HWY_INLINE Vector2 limit_length(const Vector2& a, Vector most) {
  const Vector squared = length_squared(a);
  return pick(squared > most * most, a * (most / hn::Sqrt(squared)), a);
}

/// For each mask of eight lanes, the lanes that are set, in order.
alignas(8) inline constexpr auto set_lanes = [] {
  std::array<std::array<std::uint8_t, ProximityGrid::block>, 256> table{};
  for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
    std::uint32_t count = 0;
    for (std::uint8_t lane = 0; lane < ProximityGrid::block; ++lane) {
      if ((mask >> lane & 1) != 0) table[mask][count++] = lane;
    }
  }
  return table;
}();

/// Stores the lanes of a mask next to each other, with anything after them, and returns their
/// number.
template <class T, class Values>
HWY_INLINE std::uint32_t keep(Values values, Mask mask, T* to) {
  const hn::Rebind<T, Floats> d;
  const std::uint32_t bits = bits_of(mask);
#if HWY_ARCH_X86 && HWY_MAX_BYTES == 64
  hn::StoreU(hn::Compress(values, hn::RebindMask(d, mask)), d, to);
#else
  // Here Highway 1.0's `Compress` copies a kilobyte of table on every call when g++ builds it.
  const auto order = hn::PromoteTo(
      Integers(), hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), set_lanes[bits].data()));
  hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(d, order)), d, to);
#endif
  return static_cast<std::uint32_t>(std::popcount(bits));
}

/// The list has room for a whole vector more.
template <std::uint32_t Capacity>
HWY_INLINE void append(SmallList<std::uint32_t, Capacity>& list, Words values, Mask mask) {
  THRONG_ASSERT(list.size() + lanes <= Capacity);
  list.grow_by(keep(values, mask, list.end()));
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
