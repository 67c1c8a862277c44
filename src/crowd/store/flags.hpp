// The bits of `HotAgent::flags`, `HotAgent::marks` and `HotAgent::deferred`.
#pragma once

#include <cstdint>

namespace throng::sim {

namespace flag {
// The switches of `AgentDef`.
inline constexpr std::uint32_t anticipates = 1U << 0;
inline constexpr std::uint32_t avoids = 1U << 1;
inline constexpr std::uint32_t separates = 1U << 2;
inline constexpr std::uint32_t takes_shortcuts = 1U << 3;
inline constexpr std::uint32_t takes_turns = 1U << 5;
inline constexpr std::uint32_t goes_around = 1U << 6;
inline constexpr std::uint32_t set_immovable = 1U << 7;
inline constexpr std::uint32_t kinematic = 1U << 8;
inline constexpr std::uint32_t holds_post = 1U << 9;

// What follows from its settings and its order.
inline constexpr std::uint32_t oversize = 1U << 11;  ///< Larger than the mesh was made for.
inline constexpr std::uint32_t pursues = 1U << 12;   ///< Its order has a target.
inline constexpr std::uint32_t vehicle = 1U << 4;    ///< It drives, by motion/vehicle.hpp.
inline constexpr std::uint32_t blocks_paths = set_immovable | vehicle;  ///< While it stands.
inline constexpr std::uint32_t immovable = blocks_paths | kinematic;

// Halts, which stop an agent for a while, whatever drives it. Only `Store::set_halt` sets them.
inline constexpr std::uint32_t paused = 1U << 14;
inline constexpr std::uint32_t knocked = 1U << 15;
inline constexpr std::uint32_t waits_for_turn = 1U << 16;  ///< At a bottleneck.
inline constexpr std::uint32_t waits_for_link = 1U << 17;
inline constexpr std::uint32_t waits = waits_for_turn | waits_for_link;
inline constexpr std::uint32_t halted = paused | knocked | waits;

// Of motion/.
inline constexpr std::uint32_t near_obstacle = 1U << 19;  ///< It may touch one.

// Of routing/.
// Its corner is a via point (traffic/streams.hpp), which it passes in the direction `onward`. To
// pass the second kind is to reach the goal.
inline constexpr std::uint32_t via_on_way = 1U << 18;
inline constexpr std::uint32_t via_at_goal = 1U << 29;
inline constexpr std::uint32_t has_via = via_on_way | via_at_goal;
inline constexpr std::uint32_t has_slot = 1U << 20;
inline constexpr std::uint32_t bottleneck_ahead = 1U << 21;  ///< Too narrow to pass another in.
inline constexpr std::uint32_t path_unchecked = 1U << 22;    ///< For blockers.
inline constexpr std::uint32_t path_cut_short = 1U << 24;    ///< By a blocker.

// Why it has a path override. At most one is set, in routing/path_override.hpp.
inline constexpr std::uint32_t around_blocker = 1U << 23;
inline constexpr std::uint32_t around_danger = 1U << 25;
inline constexpr std::uint32_t overridden = around_blocker | around_danger;

// Of traffic/.
inline constexpr std::uint32_t in_crush = 1U << 13;  ///< Priority settles its way.
inline constexpr std::uint32_t has_turn = 1U << 26;  ///< It may use the passage ahead.

// Of orders/.
inline constexpr std::uint32_t marches = 1U << 10;  ///< It has a seat in the `March` of its order.
/// It rested at its goal when it got its order, for which it has no path yet.
inline constexpr std::uint32_t had_arrived = 1U << 30;
/// Its order has only moved its last goal a little, as when the host leads it along.
inline constexpr std::uint32_t trails_goal = 1U << 31;

// Of danger/.
inline constexpr std::uint32_t heeds_danger = 1U << 27;   ///< It has a `DangerState`.
inline constexpr std::uint32_t dodges_danger = 1U << 28;  ///< Danger decides its side for now.
}  // namespace flag

/// What motion/ notes of an agent.
namespace mark {
inline constexpr std::uint8_t updates_now = 1;  ///< This step holds an avoidance update.
inline constexpr std::uint8_t on_slope = 2;     ///< Valid while `edge_distance` is above zero.
inline constexpr std::uint8_t has_slept = 4;    ///< It has not moved since, unless it walks.
}  // namespace mark

/// What the parallel phases found. orders/outcomes.cpp acts on it at the end of the step.
namespace deferred {
inline constexpr std::uint8_t at_goal = 1;
inline constexpr std::uint8_t at_link = 2;
inline constexpr std::uint8_t at_bottleneck = 4;
inline constexpr std::uint8_t corridor_full = 8;
inline constexpr std::uint8_t corridor_lost = 16;
inline constexpr std::uint8_t displaced = 32;  ///< It has come to rest too far from its goal.
inline constexpr std::uint8_t hit_wall = 64;
}  // namespace deferred

}  // namespace throng::sim
