// What the orders with a target share. packs.cpp keeps their goals on that target.
#pragma once

#include "crowd/orders/order_kind.hpp"

namespace throng::sim {

struct Pursuit {
  void begin(Orders& orders, HotAgent& agent, nav::Place goal) const;

  AgentId target;
};

/// What is remembered of an agent whose current order is a `Pursuit`. It has no padding.
struct Pursuer {
  /// Slots with a lower name lie within reach.
  static constexpr std::uint32_t first_waiting_slot = 1U << 24;

  bool attacks() const { return reach > 0; }
  bool is_in_rings() const { return turn != Vec2{}; }
  /// It has a slot beyond its reach, or there is none for it.
  bool is_to_wait() const { return is_in_rings() && slot >= first_waiting_slot; }

  OrderId order = 0;  ///< 0 once that has ended.
  std::uint32_t handle = 0;
  AgentId target;

  std::uint32_t slot = none;  ///< Names its slot in the rings.
  Vec2 offset;                ///< Of that slot from the target.
  Vec2 turn;              ///< The direction of each ring's first slot. Zero if it takes no part.
  Vec2 anchor = nowhere;  ///< Where the target was when its route was last aimed at that.
  Vec2 trail = nowhere;   ///< A point that the target drags behind it, as on a rope.

  float reach = 0;       ///< The far edge of its band. 0 for a follower.
  float out_for = huge;  ///< Seconds out of reach, while the host has yet to hear of that.
  float slack = huge;    ///< How far it can walk before its leash must be measured again.
  Vec2 slack_from;       ///< Where it stood when `slack` was last reduced.
  float vantage_in = 0;  ///< Seconds until it may look for a vantage point again.
  std::uint32_t spare = 0;

  std::uint8_t in_reach = 0;
  std::uint8_t spreads = 0;      ///< It has been held up, and so takes a slot in the rings.
  std::uint8_t makes_room = 0;   ///< It has left its ground for its slot.
  std::uint8_t has_vantage = 0;  ///< Its goal is that, and not the target.
};
static_assert(sizeof(Pursuer) == 88);

/// Seconds of stuck time after which an attacker whose slot is within reach settles for less.
inline constexpr float slot_patience = 3;

/// Lists an agent whose order has become a pursuit. One that had the same target keeps its slot.
void enlist(Orders& orders, const HotAgent& agent, const Pursuit& pursuit);

/// Whether a target is on its way somewhere, and is not merely being jostled.
inline bool travels(const HotAgent& target) {
  constexpr float least_speed = 0.05F;  // Radii a second.
  return (target.walks() || target.has(flag::kinematic)) &&
         length_squared(target.velocity) > square(least_speed * target.radius);
}

/// Starts loading the hot data of the one at this place among the pursuers, if there is any.
void prefetch_pursuer(const Orders& orders, std::uint32_t place);

/// The pursuer has got to the end of its path or to its slot, or as near as the others let it.
void reach_slot(Orders& orders, HotAgent& agent);
/// Has a pursuer stand where it is.
void stand_still(Orders& orders, HotAgent& agent, const HotAgent& target);
/// Turns one that stands to its target, or the way that its leader faces.
void face_target(Orders& orders, HotAgent& agent, const HotAgent& target);

}  // namespace throng::sim
