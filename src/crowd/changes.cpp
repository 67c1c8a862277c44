#include "crowd/changes.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/placement.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/routing/review.hpp"
#include "crowd/traffic/links.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

/// A rebuilt tile may put the same ground at another height.
Vec3 on_new_ground(const Space& space, Vec3 point) {
  const Vec3 reach = space.store.settings.placement_reach;
  if (nav::locate_any(space.mesh, point, reach)) return point;
  const nav::Place place = nav::locate_by_box(space.mesh, point, reach, space.seen_revision + 1);
  return place ? lift(place.at, space.mesh.height(place)) : point;
}

void check_footing(World& world, HotAgent& agent) {
  Space& space = world.space;
  forget_floor(space, agent);
  if (agent.drive == Drive::link) return;
  const nav::PolyIndex poly = agent.place.poly;
  if (space.survives(poly) && space.mesh.admits(space.rules(agent), poly)) return;
  put_on_floor(world.motion, agent, on_new_ground(space, agent.position()));
  Route& route = world.routing.route(agent);
  route.corridor.size = 0;
  route.goal = {};
  if (!world.store.has_order(agent)) replan(world.orders, agent);
}

void check_route(World& world, HotAgent& agent) {
  // Its way may now be longer, however many new paths it has had.
  world.traffic.progress[agent.handle].new_paths = 0;
  const Route& route = world.routing.route(agent);
  if (!route.has_corridor() && route.ticket == 0 && !world.store.has_order(agent)) return;
  if (!route_holds(world.routing, agent) ||
      (world.space.tiles_changed() && goal_has_moved(world.orders, agent))) {
    replan(world.orders, agent);
  }
}

}  // namespace

void follow_changes(World& world) {
  if (!world.space.has_changed()) return;
  if (world.space.doors.update(world.store.mesh)) world.danger.share_doors();
  notice_floor_change(world.routing);
  check_link_exits(world.traffic);
  world.traffic.explained.reset();
  // Everyone stands somewhere real before any pursuer asks where its target is.
  world.store.each_agent([&](HotAgent& agent) { check_footing(world, agent); });
  world.store.each_agent([&](HotAgent& agent) { check_route(world, agent); });
  world.space.mark_seen();
}

void notice_obstacle(World& world, ObstacleId obstacle) {
  const nav::Box box = world.space.obstacles.all()[obstacle.index].solid.box();
  for (HotAgent& agent : world.store.hot) {
    if (!agent.on_floor()) continue;
    agent.set(flag::path_unchecked, true);
    // A few radii, and a second's walk.
    const float reach = 3 * agent.radius + agent.max_speed;
    if (box.distance_squared(agent.position()) > square(reach + agent.height)) continue;
    look_for_obstacles(world.motion, agent);
    agent.awake_steps = waking_steps;
  }
}

}  // namespace throng::sim
