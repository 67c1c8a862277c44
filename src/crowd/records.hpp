// State that only some agents have, kept in lists beside the bodies and minds. None has padding.
#pragma once

#include "crowd/agent_data.hpp"
#include "nav/blockers.hpp"
#include "nav/polygon_mark.hpp"
#include "throng/crowd.hpp"

namespace throng::sim {

/// An agent at an off-mesh link. It goes to the entry, then to the exit.
struct Crossing {
  enum Stage : std::uint32_t { queued, entering, entered };

  PolygonRef link = 0;
  AgentId agent;
  Vec3 entry;
  Vec3 exit;
  nav::PolyIndex exit_poly = none;
  Stage stage = queued;
};

/// An agent that chases or follows another.
struct Chaser {
  OrderId order = 0;
  std::uint32_t slot = 0;
  std::uint32_t quarry = 0;    ///< A slot.
  std::uint32_t place = none;  ///< Names its place in the rings.
  Vec2 offset;                 ///< Of that place from the quarry, before the pack's turn.
  Vec2 turn;                   ///< Its pack's: the direction of each ring's first place.
  float slack = 0;             ///< How far it can walk before its leash must be measured again,
  Vec2 slack_from;             ///< counted from here.
};

/// Corners that an agent walks instead of its corridor's.
struct Detour {
  static constexpr std::uint32_t capacity = 10;

  std::uint32_t slot = 0;
  std::uint32_t count = 0;
  std::uint32_t next = 0;
  std::array<Vec2, capacity> corners;
  /// If set, it is stepping aside for this agent, and waits at the last corner.
  AgentId winner;
  Vec2 passing_point;  ///< Where the winner will come by.
  std::uint32_t passed = 0;
  float seconds_left = 0;
};

/// An agent's wish to use a passage that is too narrow to pass in, or its right to.
struct Claim {
  static constexpr std::uint32_t capacity = 12;
  enum Stage : std::uint32_t { fresh, waiting, granted };

  OrderId order = 0;
  double turn_began = 0;  ///< When its direction got the passage.
  double renewed = 0;
  AgentId agent;
  Stage stage = fresh;
  float distance = 0;  ///< To the passage, when it was last renewed.
  std::uint32_t count = 0;
  std::uint32_t spare = 0;
  /// Each names a bottleneck, with the direction in the lowest bit.
  std::array<std::uint32_t, capacity> bottlenecks{};
};

/// An agent that has been held up for long.
struct Stall {
  std::uint32_t slot = 0;
  Vec2 at;
  float seconds = 0;       ///< For which it has stayed there.
  float calm_seconds = 0;  ///< Until it may change its route again.
};

struct Knock {
  AgentId agent;
  float seconds_left = 0;
};

/// Of obstacles, and of doors.
inline constexpr std::uint32_t most_barriers = 1U << 20;

struct Obstacle {
  std::uint32_t generation = 0;
  std::uint32_t present = 0;
  Volume volume;
  nav::Solid solid;
};

struct Door {
  std::uint32_t generation = 0;
  std::uint32_t present = 0;
  std::uint32_t open = 1;
};

struct DoorPolygon {
  PolygonRef ref = 0;
  nav::PolygonMark mark;
  std::uint32_t door = 0;
};

}  // namespace throng::sim
