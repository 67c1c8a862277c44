#include "crowd/scoring.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/scoring.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Every operation here works on each lane alone and rounds exactly, so the width cannot matter.
using Floats = hn::CappedTag<float, 8>;
using Vector = hn::Vec<Floats>;

HWY_INLINE Vector all(float value) { return hn::Set(Floats(), value); }

HWY_INLINE Vector project(Vector x, Vector z, float onto_x, float onto_z) {
  return hn::Add(hn::Mul(x, all(onto_x)), hn::Mul(z, all(onto_z)));
}

/// The reciprocal of the time to the first disc, or 0. The reciprocal needs no division.
HWY_INLINE Vector disc_urgency(const Situation& situation, Vector x, Vector z) {
  Vector urgency = all(0);
  for (const Situation::Disc& disc : situation.discs) {
    const Vector relative_x = hn::Sub(hn::Mul(x, all(disc.gain)), all(disc.drift_x));
    const Vector relative_z = hn::Sub(hn::Mul(z, all(disc.gain)), all(disc.drift_z));
    const Vector squared =
        hn::Add(hn::Mul(relative_x, relative_x), hn::Mul(relative_z, relative_z));
    const Vector closing = project(relative_x, relative_z, disc.x, disc.z);
    const Vector root = hn::Sub(hn::Mul(closing, closing), hn::Mul(squared, all(disc.clearance)));
    const Vector rate = hn::Mul(hn::Add(closing, hn::Sqrt(hn::Abs(root))), all(1 / disc.clearance));
    urgency = hn::IfThenElse(hn::And(hn::Gt(root, all(0)), hn::Gt(rate, urgency)), rate, urgency);
  }
  return urgency;
}

HWY_INLINE Vector wall_urgency(const Situation& situation, Vector x, Vector z) {
  Vector urgency = all(0);
  for (const Situation::Barrier& wall : situation.barriers) {
    const Vector closing = project(x, z, wall.along_z, -wall.along_x);
    const Vector along = project(x, z, -wall.z, wall.x);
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
      (situation.wanted * preset.wanted_weight + situation.current * preset.current_weight +
       right_of(situation.wanted) * preset.side_weight) *
      (1 / situation.speed);
  const float base =
      preset.wanted_weight + preset.current_weight + preset.side_weight + preset.impact_weight;
  for (std::size_t at = 0; at < candidates.count; at += hn::Lanes(d)) {
    const Vector x = hn::LoadU(d, &candidates.x[at]);
    const Vector z = hn::LoadU(d, &candidates.z[at]);
    // From here on urgency counts in horizons: 1 is a hit at the horizon, or none.
    const Vector discs = disc_urgency(situation, x, z);
    const Vector bodies =
        hn::IfThenElse(hn::Gt(hn::Mul(discs, all(situation.relevant_time)), all(1)),
                       hn::Mul(discs, all(preset.horizon)), all(1));
    const Vector walls = hn::Mul(wall_urgency(situation, x, z), all(situation.wall_horizon));
    const Vector share = hn::Div(all(1), hn::IfThenElse(hn::Gt(walls, bodies), walls, bodies));
    const Vector credit = hn::Add(project(x, z, favoured.x, favoured.z),
                                  hn::Mul(hn::Sqrt(share), all(preset.impact_weight)));
    hn::StoreU(hn::Mul(share, all(preset.horizon)), d, &candidates.impact[at]);
    hn::StoreU(hn::Sub(all(base), credit), d, &candidates.cost[at]);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(score_all);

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
          .wanted_cost = preset.wanted_weight * away_from(situation.wanted),
          .current_cost = preset.current_weight * away_from(situation.current),
          .side_cost = preset.side_weight * away_from(right_of(situation.wanted)),
          .impact_cost =
              preset.impact_weight * (1 - std::sqrt(candidates.impact[index] / preset.horizon))};
}

}  // namespace throng::sim
#endif
