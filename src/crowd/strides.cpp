#include "crowd/strides.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/strides.cpp"
#include <hwy/foreach_target.h>

#include "crowd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

void change_all(Strides& strides, std::uint32_t count, float dt) {
  for (std::uint32_t at = 0; at < count; at += lane_count()) {
    const Vector x = load(&strides.x[at]);
    const Vector z = load(&strides.z[at]);
    const Vector change_x = hn::Sub(load(&strides.target_x[at]), x);
    const Vector change_z = hn::Sub(load(&strides.target_z[at]), z);
    const Vector along = hn::Add(hn::Mul(change_x, x), hn::Mul(change_z, z));
    const Vector backward = hn::IfThenElseZero(
        hn::Lt(along, all(0)),
        hn::Div(hn::Mul(along, along), hn::Add(squared_length(x, z), all(1e-30F))));
    const Vector rest = hn::Abs(hn::Sub(squared_length(change_x, change_z), backward));
    const Vector braking = hn::Mul(load(&strides.braking[at]), all(dt));
    const Vector speeding = hn::Mul(load(&strides.acceleration[at]), all(dt));
    const Vector effort = hn::Add(hn::Div(backward, hn::Mul(braking, braking)),
                                  hn::Div(rest, hn::Mul(speeding, speeding)));
    const Mask limited = hn::Gt(effort, all(1));
    const Vector share = hn::Div(all(1), hn::Sqrt(hn::IfThenElse(limited, effort, all(1))));
    const Vector next_x =
        hn::IfThenElse(limited, hn::Add(x, hn::Mul(change_x, share)), load(&strides.target_x[at]));
    const Vector next_z =
        hn::IfThenElse(limited, hn::Add(z, hn::Mul(change_z, share)), load(&strides.target_z[at]));
    const Mask onward = hn::Ge(hn::Add(hn::Mul(next_x, x), hn::Mul(next_z, z)), all(0));
    hn::StoreU(hn::IfThenElseZero(onward, next_x), Floats(), &strides.x[at]);
    hn::StoreU(hn::IfThenElseZero(onward, next_z), Floats(), &strides.z[at]);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(change_all);

void change_velocities(Strides& strides, std::uint32_t count, float dt) {
  for (std::uint32_t at = count; at % Grid::block != 0; ++at) {
    strides.x[at] = strides.z[at] = strides.target_x[at] = strides.target_z[at] = 0;
    strides.acceleration[at] = strides.braking[at] = 1;
  }
  HWY_DYNAMIC_DISPATCH(change_all)(strides, count, dt);
}

}  // namespace throng::sim
#endif
