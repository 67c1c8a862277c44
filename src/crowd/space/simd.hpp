// What the SIMD kernels share. Highway compiles it once for each instruction set.
//
// Every operation in a kernel works on each lane alone and rounds exactly, and no choice depends on
// the number of lanes. So every instruction set gives the same bits.
#if defined(THRONG_CROWD_SIMD_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_CROWD_SIMD_HPP
#undef THRONG_CROWD_SIMD_HPP
#else
#define THRONG_CROWD_SIMD_HPP
#endif

#include <hwy/highway.h>

#include "crowd/space/grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, ProximityGrid::block>;
using Indices = hn::RebindToUnsigned<Floats>;
using Vector = hn::Vec<Floats>;
using Mask = hn::Mask<Floats>;

HWY_INLINE std::uint32_t lane_count() { return static_cast<std::uint32_t>(hn::Lanes(Floats())); }
HWY_INLINE Vector all(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(Floats(), from); }

/// The dot product with one vector.
HWY_INLINE Vector project(Vector x, Vector z, Vec2 onto) {
  return hn::Add(hn::Mul(x, all(onto.x)), hn::Mul(z, all(onto.z)));
}

HWY_INLINE Vector squared_length(Vector x, Vector z) {
  return hn::Add(hn::Mul(x, x), hn::Mul(z, z));
}

HWY_INLINE Mask both(Mask a, Mask b, Mask c) { return hn::And(hn::And(a, b), c); }

/// Which of the points, given relative to `eye`, lie behind a wall.
HWY_INLINE Mask behind_walls(const nav::Walls& walls, Vec2 eye, Vector x, Vector z) {
  Mask hidden = hn::Lt(all(0), all(0));
  for (const nav::Segment& wall : walls.all()) {
    const Vec2 a = wall.a - eye;
    const Vec2 b = wall.b - eye;
    hidden = hn::Or(
        hidden,
        both(hn::Ge(project(x, z, right_of(a)), all(0)), hn::Le(project(x, z, right_of(b)), all(0)),
             hn::Gt(project(x, z, right_of(a - b)), all(cross(a, b) >= 0 ? cross(a, b) : huge))));
  }
  return hidden;
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
