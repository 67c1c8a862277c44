#include "crowd/changes.hpp"

#include "crowd/motion/placement.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/march/muster.hpp"
#include "crowd/routing/mend.hpp"
#include "crowd/routing/review.hpp"
#include "crowd/routing/splice.hpp"
#include "crowd/space/neighbours.hpp"
#include "crowd/traffic/links.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

/// A rebuilt tile may put the same ground at another height.
Vec3 on_new_ground(const Space& space, Vec3 point) {
  const Vec3 reach = space.store.settings.placement_reach;
  if (nav::locate_any(space.mesh, point, reach)) return point;
  const nav::Place place = nav::locate_by_box(space.mesh, point, reach, space.seen_revision + 1);
  return place ? space.mesh.point(place) : point;
}

/// Whether a change lies among the walls that the agent knows, or on its way to a via point.
bool is_near_change(const Space& space, const HotAgent& agent) {
  const float reach = (wall_range + wall_refresh) * agent.radius +
                      (agent.has(flag::has_via) ? distance(agent.place.at, agent.corner.at) : 0);
  return space.changes.meet(nav::Box::around(agent.position(), {reach, huge, reach}));
}

/// The open floor at the very point where the agent stands, if a piece or a new tile has any.
nav::Place same_spot(const Space& space, const HotAgent& agent) {
  nav::Place place = space.find_again(agent.place);
  if (!place) {
    place = nav::locate_any(space.mesh, on_new_ground(space, agent.position()),
                            space.store.settings.placement_reach);
  }
  const bool is_open =
      place.at == agent.place.at && space.mesh.admits({&space.filter_of(agent)}, place.poly);
  return is_open ? place : nav::Place{};
}

void check_footing(World& world, HotAgent& agent) {
  Space& space = world.space;
  if (is_near_change(space, agent)) {
    forget_floor(space, agent);
    // A new wall may stand too near it.
    if (agent.has(flag::oversize) && agent.on_floor()) agent.awake_steps = waking_steps;
  }
  if (agent.drive == Drive::link) return;
  const nav::PolyIndex poly = agent.place.poly;
  if (space.survives(poly) && space.mesh.admits(space.rules(agent), poly)) return;
  if (const nav::Place place = agent.on_floor() ? same_spot(space, agent) : nav::Place{}) {
    agent.place = place;
    agent.edge_distance = 0;
    const float y = space.mesh.height(place);
    if (std::exchange(agent.y, y) != y) agent.changed_in = space.store.clock.frame;
    return;
  }
  put_on_floor(world.motion, agent, on_new_ground(space, agent.position()));
  Route& route = world.routing.route(agent);
  route.goal = {};
  route.corridor.size = 0;
  if (!world.orders.current(agent).needs_path()) replan(world.orders, agent);
}

/// Where the agent is now bound. Empty if its order has to work that out afresh.
nav::Place goal_again(const World& world, const HotAgent& agent) {
  const Route& route = world.routing.route(agent);
  if (!route.goal) return {};
  if (!world.store.has_order(agent)) {
    return route.has_corridor() ? world.space.find_again(route.end) : nav::Place{};
  }
  const Move* move = world.orders.current(agent).as<Move>();
  if (move != nullptr && world.space.tiles_changed() && !agent.has(flag::marches)) {
    return find_goal(world.orders, agent, world.space.mesh.to_local(move->goal));
  }
  return world.space.find_again(route.goal);
}

void check_route(World& world, Splicer& splicer, HotAgent& agent) {
  Route& route = world.routing.route(agent);
  if (!route.has_corridor() && route.ticket == 0 && !world.orders.current(agent).needs_path())
    return;
  const std::uint32_t count = polygons_that_hold(world.routing, agent);
  const bool goal_holds = world.space.survives(route.goal.poly) &&
                          !(world.space.tiles_changed() && goal_has_moved(world.orders, agent));
  if (count == route.corridor.size && goal_holds) return;
  // Its way may now be longer, however many new paths it has had.
  Progress& progress = world.traffic.progress[agent.handle];
  progress.new_paths = 0;
  progress.least_path = huge;
  const nav::Place goal = agent.on_floor() ? goal_again(world, agent) : nav::Place{};
  if (goal && route.has_corridor() && splicer.mend(agent, goal)) return;
  if (route.has_corridor() && route.is_whole())
    world.routing.setback(agent).shut_at = world.store.clock.time;
  if (goal && route.has_corridor()) {
    walk_on(world.routing, agent, count, goal);
  } else {
    replan(world.orders, agent);
  }
}

}  // namespace

void follow_changes(World& world) {
  if (!world.space.has_changed()) return;
  world.space.list_mesh_changes();
  notice_floor_change(world.routing);
  check_link_exits(world.traffic);
  world.traffic.explained.reset();
  check_tracks(world.orders);
  // Everyone stands somewhere real before any pursuer asks where its target is.
  world.store.each_agent([&](HotAgent& agent) { check_footing(world, agent); });
  Splicer splicer(world.routing);
  world.store.each_agent([&](HotAgent& agent) { check_route(world, splicer, agent); });
  world.space.mark_seen();
}

}  // namespace throng::sim
