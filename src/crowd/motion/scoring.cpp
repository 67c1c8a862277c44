#include "crowd/motion/scoring.hpp"

#include "crowd/space/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion/scoring.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

/// The clearance over the time to impact, or 0 if there is none. This form needs no division.
HWY_INLINE Vector approach(Vector x, Vector z, Vector clearance, Vector relative_x,
                           Vector relative_z) {
  const Vector closing = hn::Add(hn::Mul(relative_x, x), hn::Mul(relative_z, z));
  const Vector root = hn::Sub(hn::Mul(closing, closing),
                              hn::Mul(squared_length(relative_x, relative_z), clearance));
  return hn::IfThenElseZero(hn::Gt(root, all(0)), hn::Add(closing, hn::Sqrt(hn::Abs(root))));
}

bool any_in_the_way(const Discs& discs, Vec2 velocity, float relevant_time) {
  Mask hit = hn::Lt(all(0), all(0));
  for (std::uint32_t at = 0; at < discs.count; at += lane_count()) {
    const Mask valid = hn::FirstN(Floats(), std::min(discs.count - at, ProximityGrid::block));
    const auto column = [&](const Discs::Column& of)
                            HWY_ATTR { return hn::IfThenElseZero(valid, load(&of[at])); };
    const Vector rate =
        approach(column(discs.x), column(discs.z), column(discs.clearance),
                 hn::Sub(hn::Mul(all(velocity.x), column(discs.gain)), column(discs.drift_x)),
                 hn::Sub(hn::Mul(all(velocity.z), column(discs.gain)), column(discs.drift_z)));
    hit = hn::Or(hit, hn::Gt(hn::Mul(rate, all(relevant_time)), column(discs.clearance)));
  }
  return !hn::AllFalse(Floats(), hit);
}

/// The reciprocal of the time to the first disc, or 0.
HWY_INLINE Vector disc_urgency(const Discs& discs, Vector x, Vector z) {
  Vector urgency = all(0);
  for (std::uint32_t k = 0; k < discs.count; ++k) {
    const Vector rate =
        hn::Mul(approach(all(discs.x[k]), all(discs.z[k]), all(discs.clearance[k]),
                         hn::Sub(hn::Mul(x, all(discs.gain[k])), all(discs.drift_x[k])),
                         hn::Sub(hn::Mul(z, all(discs.gain[k])), all(discs.drift_z[k]))),
                all(1 / discs.clearance[k]));
    urgency = hn::IfThenElse(hn::Gt(rate, urgency), rate, urgency);
  }
  return urgency;
}

HWY_INLINE Vector wall_urgency(const Situation& situation, Vector x, Vector z) {
  Vector urgency = all(0);
  for (const Situation::Wall& wall : situation.walls) {
    const Vector closing = project(x, z, {wall.along_z, -wall.along_x});
    const Vector along = project(x, z, {-wall.z, wall.x});
    const Vector rate = hn::Mul(closing, all(1 / wall.depth));
    const auto within = hn::And(hn::Ge(along, all(0)), hn::Le(along, closing));
    urgency = hn::IfThenElse(hn::And(within, hn::Gt(rate, urgency)), rate, urgency);
  }
  return urgency;
}

void score_all(const Situation& situation, const AvoidanceDef& preset, Candidates& candidates) {
  const Floats d;
  // The three costs of direction are linear in the velocity, so they fold into one.
  const Vec2 favoured =
      (situation.desired * preset.wanted_weight + situation.current * preset.current_weight +
       right_of(situation.desired) * preset.side_weight) *
      (1 / situation.speed);
  const float base =
      preset.wanted_weight + preset.current_weight + preset.side_weight + preset.impact_weight;
  for (std::size_t at = 0; at < candidates.count; at += hn::Lanes(d)) {
    const Vector x = hn::LoadU(d, &candidates.x[at]);
    const Vector z = hn::LoadU(d, &candidates.z[at]);
    // From here on urgency counts in horizons: 1 is a hit at the horizon, or none.
    const Vector discs = disc_urgency(*situation.discs, x, z);
    const Vector agents =
        hn::IfThenElse(hn::Gt(hn::Mul(discs, all(situation.relevant_time)), all(1)),
                       hn::Mul(discs, all(preset.horizon)), all(1));
    const Vector walls = hn::Mul(wall_urgency(situation, x, z), all(situation.wall_horizon));
    const Vector share = hn::Div(all(1), hn::IfThenElse(hn::Gt(walls, agents), walls, agents));
    const Vector credit =
        hn::Add(project(x, z, favoured), hn::Mul(hn::Sqrt(share), all(preset.impact_weight)));
    hn::StoreU(hn::Mul(share, all(preset.horizon)), d, &candidates.impact[at]);
    hn::StoreU(hn::Sub(all(base), credit), d, &candidates.cost[at]);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(any_in_the_way);
HWY_EXPORT(score_all);

bool is_in_the_way(const Discs& discs, Vec2 velocity, float relevant_time) {
  return HWY_DYNAMIC_DISPATCH(any_in_the_way)(discs, velocity, relevant_time);
}

void score(const Situation& situation, const AvoidanceDef& preset, Candidates& candidates) {
  HWY_DYNAMIC_DISPATCH(score_all)(situation, preset, candidates);
}

VelocitySample explain(const Situation& situation, const AvoidanceDef& preset,
                       const Candidates& candidates, std::uint32_t index) {
  const Vec2 velocity{candidates.x[index], candidates.z[index]};
  const auto away_from = [&](Vec2 direction) {
    return 1 - dot(velocity, direction) / situation.speed;
  };
  return {.velocity = lift(velocity),
          .time_to_impact = candidates.impact[index],
          .cost = candidates.cost[index],
          .wanted_cost = preset.wanted_weight * away_from(situation.desired),
          .current_cost = preset.current_weight * away_from(situation.current),
          .side_cost = preset.side_weight * away_from(right_of(situation.desired)),
          .impact_cost =
              preset.impact_weight * (1 - std::sqrt(candidates.impact[index] / preset.horizon))};
}

}  // namespace throng::sim
#endif
