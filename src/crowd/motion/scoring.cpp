#include "crowd/motion/scoring.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion/scoring.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

/// Candidates are many and need no transposing, so they take the widest vectors that there are.
using WideFloats = hn::CappedTag<float, Candidates::block>;
using Wide = hn::Vec<WideFloats>;

HWY_INLINE Wide wide(float value) { return hn::Set(WideFloats(), value); }
HWY_INLINE Wide project(Wide x, Wide z, Vec2 onto) { return x * wide(onto.x) + z * wide(onto.z); }

/// The clearance over the time to impact, or 0 if there is none. This form needs no division.
template <class V>
HWY_INLINE V approach(V x, V z, V clearance, V relative_x, V relative_z) {
  const V closing = relative_x * x + relative_z * z;
  const V root =
      closing * closing - (relative_x * relative_x + relative_z * relative_z) * clearance;
  return hn::IfThenElseZero(root > hn::Zero(hn::DFromV<V>()), closing + hn::Sqrt(hn::Abs(root)));
}

bool any_in_the_way(const Discs& discs, Vec2 velocity, float relevant_time) {
  Mask hit = no_lanes();
  for (std::uint32_t at = 0; at < discs.count; at += lanes) {
    const Mask valid = lanes_before(at, discs.count);
    const auto column = [&](const Discs::Column& of)
                            HWY_ATTR { return only(valid, load(&of[at])); };
    const Vector rate = approach(column(discs.x), column(discs.z), column(discs.clearance),
                                 all(velocity.x) * column(discs.gain) - column(discs.drift_x),
                                 all(velocity.z) * column(discs.gain) - column(discs.drift_z));
    hit = hit | (rate * all(relevant_time) > column(discs.clearance));
  }
  return any(hit);
}

/// The reciprocal of the time to the first disc, or 0.
HWY_INLINE Wide disc_urgency(const Discs& discs, Wide x, Wide z) {
  Wide urgency = wide(0);
  for (std::uint32_t k = 0; k < discs.count; ++k) {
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
  for (const Situation::Wall& wall : situation.walls) {
    const Wide closing = project(x, z, {wall.along_z, -wall.along_x});
    const Wide along = project(x, z, {-wall.z, wall.x});
    const Wide rate = closing * wide(1 / wall.depth);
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
    const Wide discs = disc_urgency(*situation.discs, x, z);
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

HWY_EXPORT(any_in_the_way);
HWY_EXPORT(score_all);

bool is_in_the_way(const Discs& discs, Vec2 velocity, float relevant_time) {
  return HWY_DYNAMIC_DISPATCH(any_in_the_way)(discs, velocity, relevant_time);
}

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
