#include "crowd/motion/scoring.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion/scoring.cpp"
#include <hwy/foreach_target.h>

#include "crowd/motion/simd_situation.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

/// Candidates are many and need no transposing, so they take the widest vectors that there are.
using WideFloats = hn::CappedTag<float, Candidates::block>;
using Wide = hn::Vec<WideFloats>;

HWY_INLINE Wide wide(float value) { return hn::Set(WideFloats(), value); }
HWY_INLINE Wide project(Wide x, Wide z, Vec2 onto) { return x * wide(onto.x) + z * wide(onto.z); }

/// The reciprocal of the time to the first disc, or 0.
HWY_INLINE Wide disc_urgency(const Discs& discs, Wide x, Wide z) {
  Wide urgency = wide(0);
  for (std::uint32_t left = discs.avoided; left != 0; left &= left - 1) {
    const auto k = static_cast<std::size_t>(std::countr_zero(left));
    const Wide rate = approach(wide(discs.x[k]), wide(discs.z[k]), wide(discs.clearance[k]),
                               x * wide(discs.gain[k]) - wide(discs.drift_x[k]),
                               z * wide(discs.gain[k]) - wide(discs.drift_z[k])) *
                      wide(1 / discs.clearance[k]);
    urgency = hn::IfThenElse(rate > urgency, rate, urgency);
  }
  return urgency;
}

HWY_INLINE Wide wall_urgency(const Situation& situation, Wide x, Wide z) {
  Wide urgency = wide(0);
  const WallColumns& walls = situation.walls;
  for (std::uint32_t left = situation.near_walls; left != 0; left &= left - 1) {
    const auto k = static_cast<std::size_t>(std::countr_zero(left));
    const Wide closing = x * wide(walls.along_z[k]) - z * wide(walls.along_x[k]);
    const Wide along = z * wide(walls.x[k]) - x * wide(walls.z[k]);
    const Wide rate = closing * wide(situation.per_depth[k]);
    const auto within = hn::And(along >= wide(0), along <= closing);
    urgency = hn::IfThenElse(hn::And(within, rate > urgency), rate, urgency);
  }
  return urgency;
}

std::uint32_t score_all(const Situation& situation, const AvoidanceDef& preset,
                        const Candidates& candidates, Scores& scores) {
  const WideFloats d;
  const auto width = static_cast<std::uint32_t>(hn::Lanes(d));
  // The three costs of direction are linear in the velocity, so they fold into one.
  const Vec2 favoured =
      (situation.desired * preset.wanted_weight + situation.current * preset.current_weight +
       right_of(situation.desired) * preset.side_weight) *
      (1 / situation.speed);
  const float base =
      preset.wanted_weight + preset.current_weight + preset.side_weight + preset.impact_weight;
  const Vec2 desired = situation.desired * situation.speed;
  Wide least = wide(huge);
  for (std::uint32_t at = 0; at < candidates.count; at += width) {
    const Wide turn_x = hn::LoadU(d, candidates.x + at);
    const Wide turn_z = hn::LoadU(d, candidates.z + at);
    const Wide x = project(turn_x, turn_z, {desired.x, -desired.z});
    const Wide z = project(turn_x, turn_z, {desired.z, desired.x});
    // From here on urgency counts in horizons: 1 is a hit at the horizon, or none.
    const Wide discs = disc_urgency(situation.discs, x, z);
    const Wide agents = hn::IfThenElse(discs * wide(situation.relevant_time) > wide(1),
                                       discs * wide(preset.horizon), wide(1));
    const Wide walls = wall_urgency(situation, x, z) * wide(situation.wall_horizon);
    const Wide share = wide(1) / hn::IfThenElse(walls > agents, walls, agents);
    const Wide cost =
        wide(base) - (project(x, z, favoured) + hn::Sqrt(share) * wide(preset.impact_weight));
    hn::StoreU(share * wide(preset.horizon), d, &scores.impact[at]);
    hn::StoreU(cost, d, &scores.cost[at]);
    least = hn::IfThenElse(cost < least, cost, least);
  }
  least = hn::MinOfLanes(d, least);
  for (std::uint32_t at = 0; at < candidates.count; at += width) {
    const auto lane = hn::FindFirstTrue(d, hn::LoadU(d, &scores.cost[at]) == least);
    if (lane >= 0) return at + static_cast<std::uint32_t>(lane);
  }
  return 0;
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(score_all);

std::uint32_t score(const Situation& situation, const AvoidanceDef& preset,
                    const Candidates& candidates, Scores& scores) {
  return HWY_DYNAMIC_DISPATCH(score_all)(situation, preset, candidates, scores);
}

VelocitySample explain(const Situation& situation, const AvoidanceDef& preset, Vec2 turn,
                       float impact, float cost) {
  const Vec2 velocity = rotate(situation.desired * situation.speed, turn);
  const auto away_from = [&](Vec2 direction) {
    return 1 - dot(velocity, direction) / situation.speed;
  };
  return {.velocity = lift(velocity),
          .time_to_impact = impact,
          .cost = cost,
          .wanted_cost = preset.wanted_weight * away_from(situation.desired),
          .current_cost = preset.current_weight * away_from(situation.current),
          .side_cost = preset.side_weight * away_from(right_of(situation.desired)),
          .impact_cost = preset.impact_weight * (1 - std::sqrt(impact / preset.horizon))};
}

}  // namespace throng::sim
#endif
