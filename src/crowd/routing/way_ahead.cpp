#include "crowd/routing/way_ahead.hpp"

#include "crowd/motion/driving.hpp"
#include "crowd/routing/arrival.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// A vehicle that stops within this many radii of its goal does not come round again. That is less
// than `near_enough` in traffic/rest.cpp, which then ends its order.
constexpr float stopping_reach = 0.45F;
// It aims to pass a corner this many radii wide, where there is room.
constexpr float corner_berth = 1.5F;
// It aims for this share of the distance at which a waypoint or a link counts as reached.
constexpr float reach_share = 0.8F;
// It swings out for no waypoint that it would pass within this share of its turning radius.
constexpr float waypoint_share = 0.4F;

class WayMaker {
 public:
  WayMaker(const Routing& routing, const HotAgent& agent, WayAhead& way)
      : routing_(routing),
        agent_(agent),
        route_(routing.route(agent)),
        terms_(routing.terms(agent)),
        way_(way),
        last_(agent.place.at),
        left_(planning_range(routing.motion, agent)) {
    way = {};
  }

  /// Returns whether the way goes on after the point.
  bool add(Vec2 point, float reach = 0) {
    const float far = distance(last_, point);
    const bool is_cut = far > left_;
    way_.add(is_cut ? last_ + limit_length(point - last_, left_) : point, is_cut ? 0 : reach);
    left_ -= far;
    last_ = point;
    return !is_cut && way_.count < WayAhead::capacity;
  }

  void add_end(Vec2 point) {
    if (terms_.pass_distance == 0) {
      const bool is_in_range = distance(last_, point) <= left_;
      add(point, stopping_reach * agent_.radius + routing_.stop_distance(agent_));
      way_.stops = is_in_range ? 1 : 0;
      return;
    }
    const float turn_radius = routing_.store.cold_of(agent_).settings.turn_radius;
    if (add(point, std::max(reach_share * terms_.pass_distance, waypoint_share * turn_radius)) &&
        terms_.leads_on()) {
      add_in_sight(route_.end, terms_.next_goal);
    }
  }

  /// As much of a straight line as leaves it room before a wall.
  void add_in_sight(nav::Place from, Vec2 toward) {
    const Vec2 to = from.at + limit_length(toward - from.at, left_);
    const nav::Ray ray = nav::raycast(routing_.mesh, routing_.space.footing(agent_), from, to);
    add(ray.reached() ? to : mix(from.at, ray.end.at, reach_share));
  }

  void add_corridor() {
    nav::Corner turn{.kind = nav::CornerKind::end};
    Vec2 inbound;
    routing_.each_stretch(agent_, [&](Vec2 from, const nav::Corner& corner) {
      const Vec2 onward = unit_or(corner.at - from, inbound);
      if (turn.kind == nav::CornerKind::turn && !add(beside(turn, inbound, onward))) return false;
      turn = corner;
      inbound = onward;
      if (corner.kind == nav::CornerKind::end) add_end(route_.stop_point());
      if (corner.kind == nav::CornerKind::link)
        add(corner.at, reach_share * link_reach_of(routing_, agent_));
      return corner.kind == nav::CornerKind::turn;
    });
  }

 private:
  Vec2 beside(const nav::Corner& turn, Vec2 inbound, Vec2 onward) const {
    const float berth =
        std::min(corner_berth * agent_.radius + routing_.space.excess(agent_.radius),
                 std::fabs(turn.room) / 2);
    return turn.at - right_of(unit_or(inbound + onward, inbound)) * std::copysign(berth, turn.room);
  }

  const Routing& routing_;
  const HotAgent& agent_;
  const Route& route_;
  const RouteTerms& terms_;
  WayAhead& way_;
  Vec2 last_;
  float left_;  ///< Of the planning range.
};

}  // namespace

void show_way_ahead(const Routing& routing, const HotAgent& agent) {
  WayMaker maker(routing, agent, routing.motion.vehicles[agent.handle].way);
  const Intent& intent = agent.intent;
  const bool heads_for_corner = agent.drive == Drive::path && !agent.has(flag::dodges_danger) &&
                                intent.distance == distance(agent.place.at, agent.corner.at);
  if (const PathOverride* path = routing.overrides.find(agent, flag::overridden);
      path != nullptr && !agent.has(flag::dodges_danger)) {
    for (const Vec2 corner : path->rest()) {
      if (!maker.add(corner)) break;
    }
  } else if (!heads_for_corner) {
    maker.add_in_sight(agent.place,
                       agent.place.at + intent.heading * planning_range(routing.motion, agent));
  } else if (agent.corner.at == routing.route(agent).stop_point()) {
    maker.add_end(agent.corner.at);
  } else {
    maker.add_corridor();
  }
}

}  // namespace throng::sim
