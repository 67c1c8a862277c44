#include "crowd/danger/expansion.hpp"

#include <bit>

#include "base/simd_targets.hpp"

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

HWY_INLINE Vector crowding(const Vector2& at, const ExpansionRules& rules) {
  Vector sum = all(0);
  for (const Passer& passer : rules.passers) {
    const Vector share = length_squared(at - all(passer.at)) * all(passer.per_squared_room);
    sum = sum + not_negative(all(1) - share);
  }
  return sum * all(rules.crowding_cost);
}

void expand_all(const ExpansionStart& start, const ExpansionRules& rules, Expansion& expansion) {
  const Vector time = all(rules.time);
  const std::uint32_t first = expansion.count;
  expansion.count += Expansion::moves;
  for (std::uint32_t move = 0; move < Expansion::moves + Expansion::spare; move += lanes) {
    const Vector2 velocity = rotate(all(start.ahead), load(&move_x[move], &move_z[move]));
    const Vector2 change = velocity - all(start.velocity);
    const Vector size = length(change);
    // While it speeds up it falls behind by half of the change.
    const Vector lag = lesser(time, size * all(rules.slowness)) * all(0.5F);
    const Vector2 at = all(start.at) + velocity * time - change * lag;
    const Vector beyond = dot(at - all(start.corner), all(start.inbound));
    const Vector left = pick(beyond < all(0), length(at - all(start.corner)) + all(start.rest),
                             length(at - all(start.onward)) + all(start.onward_rest));
    const Vector cost =
        all(start.cost + rules.time) + size * all(rules.change_cost) + crowding(at, rules);
    const Vector2 preview =
        at + rotate(all(start.ahead * rules.time), load(&next_x[move], &next_z[move]));
    const std::uint32_t row = first + move;
    store(at, &expansion.x[row], &expansion.z[row]);
    store(velocity, &expansion.velocity_x[row], &expansion.velocity_z[row]);
    store(preview, &expansion.preview_x[row], &expansion.preview_z[row]);
    store(cost, &expansion.cost[row]);
    store(cost + not_negative(left) * all(rules.pace), &expansion.rank[row]);
    store(beyond, &expansion.beyond[row]);
  }
}

void charge_all(const DangerPrice& price, Expansion& expansion) {
  const auto charge = [&](const float* danger, float weight) HWY_ATTR {
    return not_negative(load(danger) - all(price.accepted)) * all(weight);
  };
  for (std::uint32_t move = 0; move < expansion.count; move += lanes) {
    const Vector met = charge(&expansion.danger[move], price.weight);
    const Vector ahead = charge(&expansion.preview_danger[move], price.preview_weight);
    const Vector rank = load(&expansion.rank[move]) + met + ahead;
    store(load(&expansion.cost[move]) + met, &expansion.cost[move]);
    store(pick(lanes_before(move, expansion.count), rank, all(huge)), &expansion.rank[move]);
  }
}

std::uint32_t best_apart(Vec2 point, float room, Expansion& expansion) {
  // No rank is negative, so their bits are in the same order as they are.
  const hn::RebindToSigned<Floats> integers;
  auto best = hn::BitCast(integers, all(huge));
  auto best_move = hn::Zero(integers);
  for (std::uint32_t move = 0; move < expansion.count; move += lanes) {
    const Vector apart = length_squared(load(&expansion.x[move], &expansion.z[move]) - all(point));
    const Vector rank = pick(apart < all(square(room)), all(huge), load(&expansion.rank[move]));
    store(rank, &expansion.rank[move]);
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
