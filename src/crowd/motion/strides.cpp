#include "crowd/motion/strides.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion/strides.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// A walker faces the way that it moves only above this share of its top speed, along its heading.
// For a pursuer, who matches any pace, it is in radii a second.
constexpr float turning_share = 0.1F;
// A push against its motion of less than this many radii a second only stops an agent. Turning back
// at once would look like trembling.
constexpr float slight_push = 1.2F;
// Pushes that cancel leave less than this many radii a second, which must not keep it awake.
constexpr float least_drift = 0.01F;

void stride_freely(Motion& motion, const Chunk& chunk, Chunk::Members& sliding) {
  HotAgent* hot = motion.store.hot.data();
  const float dt = motion.store.clock.dt;
  for (std::uint32_t at = 0; at < chunk.awake.size(); at += lanes) {
    const Block block(chunk.awake, at);
    const AgentRows agents(hot, block.items);
    agents.prefetch_ahead(4 * lanes);
    const Rows strides(motion.strides.data(), block.items);
    const Activity activity = agents.activity();
    const Body body = agents.body();
    const Vector2 given = strides.quad().first_pair();
    const Vector squared = length_squared(given);
    const Mask trembles = (dot(given, body.velocity) < all(0)) &
                          (squared < square(all(slight_push * dt) * body.radius));
    const Mask drifts = ~activity.walks() & (squared < square(all(least_drift * dt) * body.radius));
    const Mask stops = ((trembles | drifts) & ~activity.has(flag::knocked | flag::vehicle)) |
                       activity.has(flag::kinematic) | ~activity.on_floor() | is_zero(given);
    const Vector2 shift = only(~stops, given);

    const Vector2 from = agents.position().at;
    const Vector2 remainder = agents.stance().remainder;
    const Vector2 owed = shift + remainder;
    const Vector2 to = from + owed;
    const Vector far = length(to - from);
    const Vector room = agents.limits().edge_distance;
    const Mask free = ~stops & (far < room) & ~any_bits(agents.upkeep().marks(), mark::on_slope);

    strides.put(offsetof(Stride, shift), shift);
    agents.put(offsetof(HotAgent, place.at), pick(free, to, from));
    agents.put(offsetof(HotAgent, remainder), pick(free, owed - (to - from), remainder));
    // Rounded down, or thousands of short steps could add up to more than the room.
    agents.put(offsetof(HotAgent, edge_distance),
               pick(free, (room - far) * all(1 - 0x1p-22F), room));
    append(sliding, block.items, block.valid & ~stops & ~free);
  }
}

void end_all(Motion& motion, const Chunk& chunk, Chunk::Members& others) {
  HotAgent* hot = motion.store.hot.data();
  const Clock clock = motion.store.clock;
  for (std::uint32_t at = 0; at < chunk.awake.size(); at += lanes) {
    const Block block(chunk.awake, at);
    const AgentRows agents(hot, block.items);
    const Activity activity = agents.activity();
    const Body body = agents.body();
    const Upkeep upkeep = agents.upkeep();
    const Vector2 shift = Rows(motion.strides.data(), block.items).quad().first_pair();
    const Mask on_foot = activity.on_floor() & ~activity.has(flag::kinematic | flag::vehicle);
    const Mask walks = on_foot & activity.walks();
    const Vector2 velocity = pick(on_foot, shift * all(1 / clock.dt), body.velocity);

    const Vector progress = dot(velocity, activity.heading);
    const Mask slow = progress < all(slow_share) * agents.aim().speed;
    const Vector stuck_time = agents.presence().stuck_time;
    const Vector added = pick(slow, all(clock.dt), all(-stuck_recovery * clock.dt));
    const Vector pace = pick(activity.has(flag::pursues), body.radius, agents.steering().max_speed);
    const Mask turns = walks & (progress > all(turning_share) * pace);
    const Mask at_once = upkeep.turn_speed == all(0);
    const Vector2 facing = agents.stance().facing;

    agents.put(offsetof(HotAgent, velocity), velocity);
    agents.put(offsetof(HotAgent, stuck_time),
               pick(walks, not_negative(stuck_time + added), stuck_time));
    agents.put(offsetof(HotAgent, facing),
               pick(turns & at_once, unit_or(velocity, facing), facing));
    agents.put(offsetof(HotAgent, changed_in),
               pick(is_zero(shift), upkeep.changed_in, words(clock.frame)));
    append(others, block.items,
           block.valid & ((activity.on_floor() & ~walks) | (turns & ~at_once)));
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(stride_freely);
HWY_EXPORT(end_all);

Chunk::Members stride_in_the_open(Motion& motion, const Chunk& chunk) {
  Chunk::Members sliding;
  HWY_DYNAMIC_DISPATCH(stride_freely)(motion, chunk, sliding);
  return sliding;
}

Chunk::Members end_strides(Motion& motion, const Chunk& chunk) {
  Chunk::Members others;
  HWY_DYNAMIC_DISPATCH(end_all)(motion, chunk, others);
  return others;
}

}  // namespace throng::sim
#endif
