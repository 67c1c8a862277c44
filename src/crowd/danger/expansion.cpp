#include "crowd/danger/expansion.hpp"

#include <bit>

#include "crowd/space/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/danger/expansion.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

/// Turns from the way ahead in radians, the least first.
constexpr std::array<float, Expansion::moves - 1> angles{0,      0.2F, -0.2F, 0.5F, -0.5F, 0.85F,
                                                         -0.85F, 1.3F, -1.3F, 2.1F, -2.1F};

using Turns = std::array<float, Expansion::moves + Expansion::spare>;

/// One part of the turn by this share of each angle. Standing still has `still`.
constexpr Turns turns(float Vec2::*part, float share, float still) {
  Turns column{};
  for (std::size_t move = 0; move < angles.size(); ++move)
    column[move] = turn_by(angles[move] * share).*part;
  column[angles.size()] = still;
  return column;
}

constexpr Turns move_x = turns(&Vec2::x, 1, 0);
constexpr Turns move_z = turns(&Vec2::z, 1, 0);
// The next step is expected to keep this share of the turn. With less, a line that is still on its
// way around danger seems to run into it.
constexpr float kept_turn = 0.8F;
constexpr Turns next_x = turns(&Vec2::x, kept_turn, 1);
constexpr Turns next_z = turns(&Vec2::z, kept_turn, 0);

// A point's x and z travel apart, because no struct can hold a vector of SVE.
HWY_INLINE Vector turned_x(Vec2 a, const float* cosines, const float* sines) {
  return hn::Sub(hn::Mul(all(a.x), load(cosines)), hn::Mul(all(a.z), load(sines)));
}
HWY_INLINE Vector turned_z(Vec2 a, const float* cosines, const float* sines) {
  return hn::Add(hn::Mul(all(a.z), load(cosines)), hn::Mul(all(a.x), load(sines)));
}

HWY_INLINE Vector squared_distance(Vector x, Vector z, Vec2 to) {
  return squared_length(hn::Sub(x, all(to.x)), hn::Sub(z, all(to.z)));
}

HWY_INLINE Vector crowding(Vector x, Vector z, const ExpansionRules& rules) {
  Vector sum = all(0);
  for (const Passer& passer : rules.passers) {
    const Vector share = hn::Mul(squared_distance(x, z, passer.at), all(passer.per_squared_room));
    sum = hn::Add(sum, not_negative(hn::Sub(all(1), share)));
  }
  return hn::Mul(sum, all(rules.crowding_cost));
}

void expand_all(const ExpansionStart& start, const ExpansionRules& rules, Expansion& expansion) {
  const Vector time = all(rules.time);
  const std::uint32_t first = expansion.count;
  expansion.count += Expansion::moves;
  for (std::uint32_t move = 0; move < Expansion::moves + Expansion::spare; move += lane_count()) {
    const auto put = [first, move](Vector values, Expansion::Column& column)
                         HWY_ATTR { hn::StoreU(values, Floats(), &column[first + move]); };
    const Vector velocity_x = turned_x(start.ahead, &move_x[move], &move_z[move]);
    const Vector velocity_z = turned_z(start.ahead, &move_x[move], &move_z[move]);
    const Vector change_x = hn::Sub(velocity_x, all(start.velocity.x));
    const Vector change_z = hn::Sub(velocity_z, all(start.velocity.z));
    const Vector size = hn::Sqrt(squared_length(change_x, change_z));
    // While it speeds up it falls behind by half of the change.
    const Vector needed = hn::Mul(size, all(rules.slowness));
    const Vector lag = hn::Mul(hn::IfThenElse(hn::Lt(needed, time), needed, time), all(0.5F));
    const Vector x =
        hn::Sub(hn::Add(all(start.at.x), hn::Mul(velocity_x, time)), hn::Mul(change_x, lag));
    const Vector z =
        hn::Sub(hn::Add(all(start.at.z), hn::Mul(velocity_z, time)), hn::Mul(change_z, lag));
    const Vector beyond =
        project(hn::Sub(x, all(start.corner.x)), hn::Sub(z, all(start.corner.z)), start.inbound);
    const Vector left = hn::IfThenElse(
        hn::Lt(beyond, all(0)),
        hn::Add(hn::Sqrt(squared_distance(x, z, start.corner)), all(start.rest)),
        hn::Add(hn::Sqrt(squared_distance(x, z, start.onward)), all(start.onward_rest)));
    const Vector cost =
        hn::Add(hn::Add(all(start.cost + rules.time), hn::Mul(size, all(rules.change_cost))),
                crowding(x, z, rules));
    const Vec2 stride = start.ahead * rules.time;
    put(x, expansion.x);
    put(z, expansion.z);
    put(velocity_x, expansion.velocity_x);
    put(velocity_z, expansion.velocity_z);
    put(hn::Add(x, turned_x(stride, &next_x[move], &next_z[move])), expansion.preview_x);
    put(hn::Add(z, turned_z(stride, &next_x[move], &next_z[move])), expansion.preview_z);
    put(cost, expansion.cost);
    put(hn::Add(cost, hn::Mul(not_negative(left), all(rules.pace))), expansion.rank);
    put(beyond, expansion.beyond);
  }
}

void charge_all(const DangerPrice& price, Expansion& expansion) {
  const auto charge = [&](const float* danger, float weight) HWY_ATTR {
    return hn::Mul(not_negative(hn::Sub(load(danger), all(price.accepted))), all(weight));
  };
  for (std::uint32_t move = 0; move < expansion.count; move += lane_count()) {
    const Vector met = charge(&expansion.danger[move], price.weight);
    const Vector ahead = charge(&expansion.preview_danger[move], price.preview_weight);
    const Vector rank = hn::Add(hn::Add(load(&expansion.rank[move]), met), ahead);
    hn::StoreU(hn::Add(load(&expansion.cost[move]), met), Floats(), &expansion.cost[move]);
    hn::StoreU(hn::IfThenElse(hn::FirstN(Floats(), expansion.count - move), rank, all(huge)),
               Floats(), &expansion.rank[move]);
  }
}

std::uint32_t best_apart(Vec2 point, float room, Expansion& expansion) {
  // No rank is negative, so their bits are in the same order as they are.
  const hn::RebindToSigned<Floats> integers;
  auto best = hn::BitCast(integers, all(huge));
  auto best_move = hn::Zero(integers);
  for (std::uint32_t move = 0; move < expansion.count; move += lane_count()) {
    const Vector apart =
        squared_distance(load(&expansion.x[move]), load(&expansion.z[move]), point);
    const Mask near = hn::Lt(apart, all(square(room)));
    const Vector rank = hn::IfThenElse(near, all(huge), load(&expansion.rank[move]));
    hn::StoreU(rank, Floats(), &expansion.rank[move]);
    const auto bits = hn::BitCast(integers, rank);
    best_move = hn::IfThenElse(hn::Lt(bits, best),
                               hn::Set(integers, static_cast<std::int32_t>(move)), best_move);
    best = hn::Min(bits, best);
  }
  const auto least = hn::MinOfLanes(integers, best);
  if (hn::GetLane(least) == std::bit_cast<std::int32_t>(huge)) return none;
  const auto moves = hn::IfThenElse(hn::Eq(best, least), hn::Add(best_move, hn::Iota(integers, 0)),
                                    hn::Set(integers, static_cast<std::int32_t>(expansion.count)));
  return static_cast<std::uint32_t>(hn::GetLane(hn::MinOfLanes(integers, moves)));
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(expand_all);
HWY_EXPORT(charge_all);
HWY_EXPORT(best_apart);

void expand(const ExpansionStart& start, const ExpansionRules& rules, Expansion& expansion) {
  HWY_DYNAMIC_DISPATCH(expand_all)(start, rules, expansion);
}

void charge_danger(const DangerPrice& price, Expansion& expansion) {
  HWY_DYNAMIC_DISPATCH(charge_all)(price, expansion);
}

std::uint32_t best_move_apart(Vec2 point, float room, Expansion& expansion) {
  return HWY_DYNAMIC_DISPATCH(best_apart)(point, room, expansion);
}

}  // namespace throng::sim
#endif
