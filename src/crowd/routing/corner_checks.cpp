#include "crowd/routing/corner_checks.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/routing/corner_checks.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// Avoidance can carry an agent out of sight of its corner. It looks again after this many avoidance
// updates.
constexpr std::uint32_t updates_between_corners = 4;
static_assert(std::has_single_bit(updates_between_corners));

void find_stale(const HotAgent* hot, const Chunk::Members& walkers, Chunk::Members& stale) {
  for (std::uint32_t at = 0; at < walkers.size(); at += lanes) {
    const Block block(walkers, at);
    const AgentRows agents(hot, block.items);
    const Activity activity = agents.activity();
    const Upkeep upkeep = agents.upkeep();
    const Turn turn = agents.turn();
    // No wall stops the centre of an oversize agent, to tell it that it has missed an opening.
    Mask doubts = activity.has(flag::oversize);
    if (any(doubts)) doubts = doubts & (agents.presence().stuck_time > all(0));
    const Mask due = any_bits(upkeep.marks(), mark::updates_now) &
                     (doubts | ~any_bits(upkeep.update_count(), updates_between_corners - 1));
    const Mask rounded =
        cross(turn.onward, agents.position().at - agents.aim().corner) * turn.margin < all(0);
    const Mask follows =
        activity.is(Drive::path) & ~activity.has(flag::around_blocker | flag::has_via);
    append(stale, block.items,
           block.valid & follows & (due | rounded | ~equal(upkeep.corner_stale(), 0)));
  }
}

void find_arriving(const HotAgent* hot, const Chunk::Members& awake, Chunk::Members& arriving) {
  for (std::uint32_t at = 0; at < awake.size(); at += lanes) {
    const Block block(awake, at);
    const AgentRows agents(hot, block.items);
    const Activity activity = agents.activity();
    const Turn turn = agents.turn();
    const Vector2 offset = agents.aim().corner - agents.position().at;
    const Vector reach = all(arrival_radius) * agents.body().radius - turn.run_on;
    const Mask arrives = (reach >= all(0)) & (length_squared(offset) <= square(reach));
    const Mask passes = activity.has(flag::has_via) & (dot(offset, turn.onward) <= all(0));
    const Mask runs_through = is_zero(turn.onward) & (turn.run_on > all(0));
    const Mask at_corner = activity.is(Drive::path) & (arrives | passes | runs_through);
    append(arriving, block.items,
           block.valid & (at_corner | equal(activity.awake_steps(), 0) |
                          ~equal(agents.upkeep().deferred(), 0)));
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(find_stale);
HWY_EXPORT(find_arriving);

Chunk::Members list_stale_corners(std::span<const HotAgent> agents, const Chunk::Members& walkers) {
  Chunk::Members stale;
  HWY_DYNAMIC_DISPATCH(find_stale)(agents.data(), walkers, stale);
  return stale;
}

Chunk::Members list_arriving(std::span<const HotAgent> agents, const Chunk::Members& awake) {
  Chunk::Members arriving;
  HWY_DYNAMIC_DISPATCH(find_arriving)(agents.data(), awake, arriving);
  return arriving;
}

}  // namespace throng::sim
#endif
