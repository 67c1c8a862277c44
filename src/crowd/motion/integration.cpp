#include "crowd/motion/integration.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion/integration.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

void change_all(IntegrationBatch& batch, std::uint32_t count, float dt) {
  for (std::uint32_t at = 0; at < count; at += lane_count()) {
    const Vector x = load(&batch.x[at]);
    const Vector z = load(&batch.z[at]);
    const Vector change_x = hn::Sub(load(&batch.target_x[at]), x);
    const Vector change_z = hn::Sub(load(&batch.target_z[at]), z);
    const Vector along = hn::Add(hn::Mul(change_x, x), hn::Mul(change_z, z));
    const Vector backward = hn::IfThenElseZero(
        hn::Lt(along, all(0)),
        hn::Div(hn::Mul(along, along), hn::Add(squared_length(x, z), all(1e-30F))));
    const Vector rest = hn::Abs(hn::Sub(squared_length(change_x, change_z), backward));
    const Vector braking = hn::Mul(load(&batch.braking[at]), all(dt));
    const Vector speeding = hn::Mul(load(&batch.acceleration[at]), all(dt));
    const Vector effort = hn::Add(hn::Div(backward, hn::Mul(braking, braking)),
                                  hn::Div(rest, hn::Mul(speeding, speeding)));
    const Mask limited = hn::Gt(effort, all(1));
    const Vector share = hn::Div(all(1), hn::Sqrt(hn::IfThenElse(limited, effort, all(1))));
    const Vector next_x =
        hn::IfThenElse(limited, hn::Add(x, hn::Mul(change_x, share)), load(&batch.target_x[at]));
    const Vector next_z =
        hn::IfThenElse(limited, hn::Add(z, hn::Mul(change_z, share)), load(&batch.target_z[at]));
    const Mask onward = hn::Ge(hn::Add(hn::Mul(next_x, x), hn::Mul(next_z, z)), all(0));
    hn::StoreU(hn::IfThenElseZero(onward, next_x), Floats(), &batch.x[at]);
    hn::StoreU(hn::IfThenElseZero(onward, next_z), Floats(), &batch.z[at]);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(change_all);

void integrate_velocities(IntegrationBatch& batch, std::uint32_t count, float dt) {
  for (std::uint32_t at = count; at % ProximityGrid::block != 0; ++at) {
    batch.x[at] = batch.z[at] = batch.target_x[at] = batch.target_z[at] = 0;
    batch.acceleration[at] = batch.braking[at] = 1;
  }
  HWY_DYNAMIC_DISPATCH(change_all)(batch, count, dt);
}

}  // namespace throng::sim
#endif
