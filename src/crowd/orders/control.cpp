#include "crowd/orders/control.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/kinematic.hpp"
#include "crowd/motion/knocks.hpp"
#include "crowd/motion/placement.hpp"
#include "crowd/orders/intent.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/routing/mend.hpp"
#include "crowd/traffic/links.hpp"
#include "crowd/traffic/progress.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

// A fed position that the floor leads to within this many radii has been reached. Physics often
// leaves an agent a little beyond the floor's edge.
constexpr float fed_slack = 1;

void jump(Orders& orders, HotAgent& agent, Vec3 point) {
  stop_knock(orders, agent);
  if (agent.drive == Drive::link) leave_link(orders.traffic, agent);
  put_on_floor(orders.motion, agent, point);
  reset_progress(orders.traffic, agent);
  // One whose order has ended is no longer where it arrived, and so is idle.
  begin_order(orders, agent);
}

}  // namespace

void feed_position(Orders& orders, HotAgent& agent, Vec3 point) {
  Store& store = orders.store;
  store.note_change(agent);
  agent.changed_in = store.clock.frame;
  if (agent.drive == Drive::link) {
    agent.place.at = flat(point);
    agent.y = point.y;
    return;
  }
  const Vec2 from = agent.place.at;
  nav::Trail trail;
  if (agent.on_floor()) slide_to(orders.space, agent, flat(point), trail);
  mend_start(orders.routing, agent, {trail.begin(), trail.end()});
  const bool lost = (std::exchange(agent.deferred, 0) & deferred::corridor_lost) != 0;
  if (!agent.on_floor() || distance(agent.place.at, flat(point)) > fed_slack * agent.radius ||
      std::fabs(agent.y - point.y) > agent.height) {
    jump(orders, agent, point);
    return;
  }
  if (lost) replan(orders, agent);
  make_corridor_room(orders.routing, agent);
  if (!agent.walks() || distance(from, agent.place.at) > agent.radius / 2) {
    store.wake(agent);
    look_for_obstacles(orders.motion, agent);
  }
}

void teleport(Orders& orders, HotAgent& agent, Vec3 point) {
  drop_given_velocity(orders.motion, agent);
  agent.velocity = {};
  jump(orders, agent, point);
}

void move_kinematic(Orders& orders) {
  for (Kinematic& body : orders.motion.kinematics.all()) {
    HotAgent& agent = orders.store.agent(body.handle);
    if (const nav::Place ahead = reckon(orders.motion, agent, body)) {
      feed_position(orders, agent, orders.mesh.point(ahead));
    }
    take_move(orders.motion, agent, body);
  }
}

void set_paused(Orders& orders, HotAgent& agent, bool paused) {
  if (agent.has(flag::paused) == paused) return;
  orders.store.set_halt(agent, flag::paused, paused);
  if (agent.walks()) show_held_velocity(orders, agent);
}

void stop_knock(Orders& orders, HotAgent& agent) {
  if (!agent.has(flag::knocked)) return;
  end_knock(orders.motion, agent);
  if (agent.walks()) show_held_velocity(orders, agent);
}

void land(Orders& orders, HotAgent& agent) {
  if (!finish_crossing(orders.traffic, agent)) replan(orders, agent);
}

void drop_off_link(Orders& orders, HotAgent& agent) {
  // Over a chasm, the nearest floor is one of the link's own ends.
  const Crossing& crossing = *crossing_of(orders.traffic, agent);
  Vec3 point = agent.position();
  if (!nav::locate(orders.mesh, orders.space.rules(agent), point,
                   orders.store.settings.placement_reach)) {
    point = length(crossing.entry - point) <= length(crossing.exit - point) ? crossing.entry
                                                                            : crossing.exit;
  }
  teleport(orders, agent, point);
}

}  // namespace throng::sim
