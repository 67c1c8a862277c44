#include "crowd/motion/schedule.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion/schedule.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// Above this share of its top speed an agent walks freely.
constexpr float free_pace = 0.7F;

void schedule(HotAgent* hot, float dt, Chunk& chunk, Chunk::Members& walkers) {
  chunk.updating.shrink_to(0);
  chunk.held_up.shrink_to(0);
  for (std::uint32_t at = 0; at < chunk.awake.size(); at += lanes) {
    const Block block(chunk.awake, at);
    const AgentRows agents(hot, block.items);
    agents.prefetch_ahead(4 * lanes);
    const Activity activity = agents.activity();
    const Mask walks = activity.walks();
    const Mask held_up =
        activity.has(flag::in_crush) | (agents.presence().stuck_time > all(long_crush_time));
    const Mask free = length_squared(agents.body().velocity) >
                      square(all(free_pace) * agents.steering().max_speed);
    const Vector update_in = agents.limits().update_in;
    const Mask due = walks & (update_in < all(update_lead * dt));
    const Vector period = pick(free, all(free_avoidance_period), all(avoidance_period));
    const Upkeep upkeep = agents.upkeep();
    const Words one_if_due = pick(due, words(1), words(0));
    static_assert(mark::updates_now == 1);
    static_assert(offsetof(HotAgent, marks) == offsetof(HotAgent, update_count) + 1);
    const Words count = (upkeep.update_count() + one_if_due) & words(0xff);
    const Words marks = hn::AndNot(words(mark::updates_now), upkeep.marks()) | one_if_due;

    agents.put(offsetof(HotAgent, update_in),
               pick(walks, not_negative(update_in - all(dt) + only(due, period)), update_in));
    agents.put(offsetof(HotAgent, update_count), count | hn::ShiftLeft<8>(marks), 2);
    append(walkers, block.items, block.valid & walks);
    append(chunk.held_up, block.items,
           block.valid & walks & held_up & activity.has(flag::takes_turns));
    append(chunk.updating, block.items, block.valid & due);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(schedule);

void stagger_updates(HotAgent& agent) {
  agent.update_count = static_cast<std::uint8_t>(agent.handle);
  agent.update_in = avoidance_period * Random(agent.handle).next();
}

Chunk::Members schedule_updates(Motion& motion, Chunk& chunk) {
  Chunk::Members walkers;
  HWY_DYNAMIC_DISPATCH(schedule)(motion.store.hot.data(), motion.store.clock.dt, chunk, walkers);
  return walkers;
}

}  // namespace throng::sim
#endif
