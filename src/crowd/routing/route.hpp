// An agent's route: its goal, the corridor that leads there, and where it stops.
#pragma once

#include "crowd/routing/corridor_pool.hpp"

namespace throng::sim {

/// Stands for no point at all.
inline constexpr Vec2 nowhere{huge, huge};

/// How far past a waypoint an agent may go before it must have stopped, so that it is slow enough
/// there to turn from one unit direction to another within about this distance.
inline float run_on_at_turn(float pass_distance, Vec2 inbound, Vec2 onward) {
  constexpr float least_sharpness = 1e-6F;
  constexpr float share = 0.5F;
  return share * pass_distance / std::max(1 - dot(inbound, onward), least_sharpness);
}

/// What the agent's order asks of its route. With no order, it asks nothing.
struct RouteTerms {
  /// Whether the agent walks on from the goal. A crowd then passes that abreast.
  bool leads_on() const { return next_goal != nowhere; }

  float stop_distance = 0;
  float pass_distance = 0;  ///< Above zero for a leg that ends without stopping.
  float width = 0;          ///< Of the narrowest gap that the agent's group fits through.
  /// Its order stops it, by the true distance. `stop_distance` then only tells how near will do.
  std::uint16_t order_stops = 0;
  std::uint16_t repeats = 0;  ///< The order has one goal after another, for ever.
  /// Past a goal that it only passes: how far it may go before it must have stopped, for the sake
  /// of the legs after the next.
  float run_on = huge;
  Vec2 next_goal = nowhere;  ///< Of the leg or the move that is queued next.

  friend bool operator==(const RouteTerms&, const RouteTerms&) = default;
};

struct AgentTerms {
  std::uint32_t handle = 0;
  RouteTerms terms;
};

/// What changes of the floor have done to an agent's route. It has no padding.
struct Setback {
  std::uint32_t handle = 0;
  std::uint32_t spare = 0;
  double shut_at = -huge;      ///< When one last broke a whole path of its.
  double reviews_paid_at = 0;  ///< Each search for a better way puts this time off.
};

/// What an agent's path ignores, as the agent was in too small a place when it asked for it.
enum class Squeeze : std::uint8_t { no, width, height };

/// An agent that has arrived keeps its route, by which it goes back after a push. It is hashed as
/// bytes, so it has no padding.
struct Route {
  bool has_corridor() const { return corridor.size != 0; }
  bool is_whole() const { return end == goal; }
  bool has_slot() const { return slot.x != huge; }
  Vec2 stop_point() const { return has_slot() ? slot : end.at; }

  CorridorSpan corridor;
  nav::Wedge sees_corner;  ///< While the agent is within this, it need not look for that again.
  /// The low bits of the corridor's size when it last looked for bottlenecks.
  std::uint16_t looked_over = 0;
  nav::CornerKind corner_kind = nav::CornerKind::end;  ///< Of `HotAgent::corner`.
  std::uint8_t spare = 0;
  nav::Place end;  ///< Where the corridor ends: the goal, or as near as the agent can get.
  /// The agent's own place near `end`, as in a ring. It makes for that once it sees it.
  Vec2 slot = nowhere;
  Vec2 shortcut_tried_at;  ///< The corner that it last tried to cut.

  std::uint16_t strays = 0;  ///< Polygons entered off the corridor since that was last improved.
  std::uint8_t may_cut_later = 0;  ///< The corner that it last tried may yet be cut from elsewhere.
  std::uint8_t is_coarse = 0;  ///< Its corridor only leads toward the goal. See coarse_route.hpp.
  std::uint32_t ticket = 0;    ///< Its request in the path queue, or 0.
  std::uint8_t dead_ends = 0;  ///< Paths in a row that blockers have shut.
  std::uint8_t only_waits =
      0;  ///< It is bound for a place out of reach, and so shoves nobody there.
  std::uint8_t review_is_due = 0;  ///< The floor has changed so that another way may be shorter.
  Squeeze squeeze = Squeeze::no;
  float rest_distance = 0;  ///< How far from `stop_point` it came to rest.
  nav::Place goal;          ///< Where it was sent.
};
static_assert(sizeof(Route) == 88);

}  // namespace throng::sim
