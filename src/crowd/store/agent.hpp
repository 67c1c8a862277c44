// What a crowd keeps for each agent: hot data, which every step reads, and cold data.
//
// An agent has two numbers. Its `handle` is the index in its `AgentId`. That never changes, and it
// indexes the cold data and the arrays of the higher layers. Its `index` is its place among the hot
// data, which is sorted again now and then. These structs are hashed as bytes, so none has padding.
#pragma once

#include <array>
#include <cstdint>

#include "crowd/store/agent_def.hpp"
#include "crowd/store/flags.hpp"
#include "crowd/store/state.hpp"
#include "nav/mesh.hpp"

namespace throng::sim {

/// What moves an agent.
enum class Drive : std::uint8_t {
  coast,     ///< Nothing: it brakes, and can be pushed.
  path,      ///< Its corridor.
  velocity,  ///< A velocity that its order chooses.
  link,      ///< An off-mesh link. It touches nobody meanwhile.
  absent,    ///< It is off the mesh.
};

/// How a walking agent would move if it were alone. orders/intent.cpp makes it.
struct Intent {
  Vec2 heading{0, 1};  ///< A unit direction.
  float speed = 0;
  float distance = 0;  ///< To the point that it aims at. `huge` if it aims at none.

  Vec2 desired_velocity() const { return heading * speed; }
};

/// The corner of its path that an agent walks to. routing/corners.cpp finds it.
struct NextCorner {
  Vec2 at;
  Vec2 onward;       ///< The unit direction after the corner. Zero if there is no turn.
  float margin = 0;  ///< How wide to pass the corner: positive if that is on the agent's right.
  float run_on = 0;  ///< How far past the corner the agent may go before it must have stopped.
};

/// An agent with this many times another's radius is a giant to it.
inline constexpr float giant_ratio = 2;

/// Steps for which an agent that wakes stays awake. That bridges the step that a nudge takes.
inline constexpr std::uint8_t waking_steps = 3;

/// A removed agent's hot data stays, `absent` and with no handle, until the next sorting.
struct alignas(64) HotAgent {
  static constexpr std::uint8_t near_capacity = 8;
  /// A `near_count` that means that there is no list, and the grid is searched on every step.
  static constexpr std::uint8_t unlisted = 255;

  // What neighbours read, up to the intent's heading, fits one cache line.
  nav::Place place;
  float y = 0;
  Vec2 velocity;
  float radius = 0;
  float height = 0;
  std::uint32_t layers = 1;
  std::uint32_t mask = 0;
  float mass = 1;
  float stuck_time = 0;  ///< Seconds for which it has made little progress.
  std::uint32_t flags = 0;
  std::int16_t priority = 0;
  Drive drive = Drive::coast;
  std::uint8_t awake_steps = 0;  ///< Until it may sleep. At 0 it sleeps, and costs no work.
  Intent intent;

  NextCorner corner;
  std::uint32_t handle = none;
  /// The avoidance velocity over the desired one: a rotation, scaled by the share of the speed.
  Vec2 avoidance{1, 0};
  float max_speed = 0;  ///< Its own, or its order's limit if that is lower.
  float acceleration = 0;
  float braking = 0;
  float edge_distance = 0;  ///< It can move this far without leaving its polygon.
  float update_in = 0;      ///< Seconds until its next avoidance update.

  Vec2 facing{0, 1};
  /// What its moves have lost to rounding so far. Far from the origin, a whole short step is.
  Vec2 remainder;
  float turn_speed = 0;  ///< Radians a second. 0 is no limit.
  std::uint16_t filter = 0;
  std::uint8_t update_count = 0;  ///< Of avoidance updates, some of which do more. It wraps.
  std::uint8_t marks = 0;
  std::uint8_t near_count = unlisted;
  std::uint8_t deferred = 0;
  std::uint8_t corner_stale = 0;
  std::uint8_t costliest_area = 0;  ///< Of the ground that its path crosses next.
  std::uint32_t changed_in = 0;  ///< The last `Clock::frame` in which the host could see it change.
  /// The indices of those that it may touch or follow before its next avoidance update.
  std::array<std::uint32_t, near_capacity> near{};

  bool has(std::uint32_t any_flag) const { return (flags & any_flag) != 0; }
  void set(std::uint32_t flag, bool on) { flags = on ? flags | flag : flags & ~flag; }
  bool updates_now() const { return (marks & mark::updates_now) != 0; }
  bool walks() const {
    return (drive == Drive::path || drive == Drive::velocity) && !has(flag::halted);
  }
  bool on_floor() const { return drive <= Drive::velocity; }
  /// Whether it steps aside for others at all.
  bool makes_way() const { return has(flag::avoids) && !has(flag::immovable); }
  bool collides_with(const HotAgent& other) const { return (mask & other.layers) != 0; }
  bool shares_floor(const HotAgent& other) const {
    return other.y < y + height && y < other.y + other.height;
  }
  /// Among equals in priority, an agent keeps its line against one with far less of this.
  float bulk() const { return radius * radius * mass; }
  /// Takes away any via point, and has its true corner found again.
  void drop_via() {
    if (!has(flag::has_via)) return;
    set(flag::has_via, false);
    corner_stale = 1;
  }
  Vec3 position() const { return lift(place.at, y); }
  Vec2 avoidance_velocity() const { return rotate(intent.desired_velocity(), avoidance); }
};
static_assert(sizeof(HotAgent) == 192);

/// Braking by more than this times its acceleration looks abrupt.
inline constexpr float gentle_braking = 1.4F;

/// The deceleration that an agent plans with. It keeps its hardest for surprises.
inline float planned_braking(const HotAgent& agent) {
  return std::min(agent.braking, gentle_braking * agent.acceleration);
}

struct ColdAgent {
  ColdSettings settings;
  OrderId order = 0;           ///< The current one.
  double order_time = 0;       ///< The time at which that began.
  AgentId target;              ///< Whom that order pursues.
  float speed_limit = huge;    ///< That order's.
  std::uint32_t index = none;  ///< `none` while the handle is free.
  std::uint32_t generation = 0;
  StateMachine state;
  Vec2 face{0, 1};  ///< The unit direction to which it turns while it does not walk.
};

}  // namespace throng::sim
