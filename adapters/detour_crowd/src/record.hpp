// What the drop-in keeps beside each dtCrowdAgent.
#pragma once

#include <cmath>
#include <optional>

#include "DetourCrowd.h"
#include "throng/agent.hpp"

namespace throng::detour {

/// A corner that is this near has been reached, and is not listed. The figure is Detour's.
inline constexpr float corner_reach = 0.01F;
/// In radii. One that came to rest no further than this from the end of its path has got there.
inline constexpr float near_enough = 0.25F;

inline Vec3 to_vec(const float* point) { return {point[0], point[1], point[2]}; }

inline void write(Vec3 from, float* to) {
  to[0] = from.x;
  to[1] = from.y;
  to[2] = from.z;
}

/// Seen from above.
inline float level_distance(Vec3 a, Vec3 b = {}) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

inline float distance(Vec3 a, Vec3 b) {
  return level_distance({level_distance(a, b), 0, a.y - b.y});
}

/// The target fields of an agent.
struct Target {
  unsigned char state = DT_CROWDAGENT_TARGET_NONE;
  dtPolyRef ref = 0;
  Vec3 point;  ///< Or velocity.

  static Target of(const dtCrowdAgent& agent) {
    return {agent.targetState, agent.targetRef, to_vec(agent.targetPos)};
  }
  bool is_velocity() const { return state == DT_CROWDAGENT_TARGET_VELOCITY; }
  bool is_place() const { return state > DT_CROWDAGENT_TARGET_FAILED && !is_velocity(); }
  friend bool operator==(const Target&, const Target&) = default;
};

/// What an update reads of each agent of the crowd beneath.
struct Seen {
  Vec3 position;
  Vec3 velocity;
  AgentState state = AgentState::idle;
  OrderId order = 0;
  SteeringInfo steering;
};

/// While this stays the same, an agent's corners seldom change.
struct Course {
  float aim_x = 0;
  float aim_z = 0;
  Vec3 end;
  std::uint32_t corridor_size = 0;
  AgentState state = AgentState::idle;

  bool is_at_rest() const { return state == AgentState::arrived || state == AgentState::nearest; }
  friend bool operator==(const Course&, const Course&) = default;
};

struct Record {
  AgentId id;
  /// What serves the game's request, even once it has ended. 0 if there is no request, or if the
  /// game has since given orders to the crowd beneath.
  OrderId order = 0;

  // What the game was last shown. Any difference in the agent is an edit.
  Vec3 position;
  Vec3 velocity;
  unsigned char state = DT_CROWDAGENT_STATE_WALKING;
  dtCrowdAgentParams params{};
  Target target;

  Course course;
  Vec3 goal;                            ///< Where `order` leads.
  std::uint32_t ways_when_ordered = 0;  ///< `Bridge::ways_version_` at that time.
  /// Detour does not hold a requested velocity to `maxSpeed`, so the top speed is raised meanwhile.
  float raised_speed = 0;
  float usual_speed = 0;

  bool lost_floor = false;  ///< Since `order` was given. Finding floor again leaves it idle.
  float short_by = 0;       ///< How far it was from its path's end when its state last changed.

  bool is_held = false;        ///< By a `state` that the game has written.
  bool was_immovable = false;  ///< Before that.
  // Whether these have been filled since the agent was last shown.
  bool has_corridor = false;
  bool has_boundary = false;

  std::optional<Vec3> last_end;  ///< Where its path led when `order` ended.
};

}  // namespace throng::detour
