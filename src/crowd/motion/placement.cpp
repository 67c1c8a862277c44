#include "crowd/motion/placement.hpp"

#include "crowd/motion/clearance.hpp"
#include "nav/free_side.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

/// A door or an obstacle may be deeper than the reach, and whoever is under it must still get out.
nav::Place find_floor(const Space& space, const HotAgent& agent, Vec3 point) {
  const nav::Rules rules{.filter = &space.filter_of(agent),
                         .width = space.gap_needed(agent.radius)};
  const Vec3 reach = space.store.settings.placement_reach;
  const nav::Rules anywhere = rules.ignoring(nav::shut_by::obstacle);
  nav::Place under = nav::locate(space.mesh, anywhere, point, reach);
  if (!under) under = nav::locate(space.mesh, anywhere.ignoring(nav::shut_by::door), point, reach);
  if (!under) return {};
  const nav::Place beside = nav::free_side(space.mesh, rules, under, space.store.memory);
  const bool stays_inside = agent.has(flag::kinematic) && space.mesh.admits(anywhere, under.poly) &&
                            (!beside || distance(beside.at, under.at) > agent.radius);
  return stays_inside ? under : beside;
}

}  // namespace

void forget_floor(Space& space, HotAgent& agent) {
  agent.edge_distance = 0;
  agent.near_count = HotAgent::unlisted;
  agent.corner_stale = 1;
  agent.drop_via();
  space.surroundings[agent.handle].forget_walls();
}

void put_on_floor(Motion& motion, HotAgent& agent, Vec3 point) {
  Store& store = motion.store;
  const bool was_absent = agent.drive == Drive::absent;
  const nav::Place place = find_floor(motion.space, agent, point);
  agent.place = place ? place : nav::Place{flat(point)};
  agent.y = place ? motion.mesh.height(place) : point.y;
  agent.corner.at = agent.place.at;
  if (agent.has(flag::kinematic)) motion.kinematics[agent.handle].last_position = agent.place.at;
  if (agent.has(flag::vehicle)) motion.vehicles[agent.handle].forget_plan();
  forget_floor(motion.space, agent);
  look_for_obstacles(motion, agent);
  store.note_change(agent);
  store.set_drive(agent, place ? Drive::coast : Drive::absent);
  store.change_state(agent, place ? Transition::landed : Transition::left_mesh);
  if (place) {
    if (was_absent) store.report(agent, EventType::entered_mesh);
    return;
  }
  store.hold_origin();
  agent.velocity = {};
  if (!was_absent) store.report(agent, EventType::left_mesh);
}

}  // namespace throng::sim
