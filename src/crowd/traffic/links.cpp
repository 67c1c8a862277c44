#include "crowd/traffic/links.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/placement.hpp"

namespace throng::sim {

namespace {

// The next one starts when the last is this many times their two radii ahead.
constexpr float link_spacing = 1.5F;
// One who has been pushed this many radii from the entry walks back to it, and queues anew.
constexpr float entry_reach = 6;

nav::Corner corner_ahead(const Routing& routing, const HotAgent& agent) {
  const Route& route = routing.route(agent);
  if (!route.has_corridor()) return {};
  return nav::next_corner(routing.mesh, routing.corridor(agent), agent.place.at, route.end.at);
}

bool is_live(const Store& store, const Crossing& crossing) {
  if (!store.contains(crossing.agent)) return false;
  const HotAgent& agent = store.agent(crossing.agent.index);
  return crossing.stage == Crossing::queued ? agent.has(flag::waits_for_link)
                                            : agent.drive == Drive::link;
}

bool blocks(const Store& store, const Crossing& earlier, const Crossing& later) {
  if (earlier.link != later.link || !is_live(store, earlier)) return false;
  const HotAgent& first = store.agent(earlier.agent.index);
  const HotAgent& second = store.agent(later.agent.index);
  if (earlier.stage == Crossing::queued) return !first.has(flag::paused);
  if (((first.flags | second.flags) & flag::manual_links) != 0) return true;
  if (earlier.entry != later.entry || earlier.stage == Crossing::entering) return true;
  return length(first.position() - earlier.entry) < link_spacing * (first.radius + second.radius) ||
         second.max_speed > first.max_speed;
}

bool must_wait(const Traffic& traffic, const Crossing& crossing) {
  return std::ranges::any_of(traffic.crossings, [&](const Crossing& other) {
    // One who started from behind in the queue holds the link all the same.
    return (&other < &crossing || other.stage != Crossing::queued) &&
           blocks(traffic.store, other, crossing);
  });
}

void enter_link(Store& store, HotAgent& agent) {
  store.change_state(agent, Transition::entered_link);
  store.set_drive(agent, Drive::link);
}

void start_crossing(Traffic& traffic, HotAgent& agent, Crossing& crossing) {
  Store& store = traffic.store;
  store.set_halt(agent, flag::waits_for_link, false);
  const nav::Corner corner = corner_ahead(traffic.routing, agent);
  const float reach = entry_reach * agent.radius + agent.max_speed * store.clock.dt;
  if (corner.kind != nav::CornerKind::link || corner.at != flat(crossing.entry) ||
      distance(agent.place.at, corner.at) > reach) {
    return;
  }
  crossing.stage = Crossing::entering;
  traffic.routing.skip_to(agent, corner.index);
  agent.set(flag::has_turn, false);
  enter_link(store, agent);
  if (agent.has(flag::manual_links)) agent.velocity = {};
  store.report(agent, EventType::link_started, crossing.link);
}

/// Returns whether it has come to the end.
bool move_along(const Clock& clock, HotAgent& agent, Crossing& crossing) {
  Vec3 at = agent.position();
  float stride = agent.max_speed * clock.dt;
  bool ended = false;
  while (!ended) {
    const Vec3 target = crossing.stage == Crossing::entered ? crossing.exit : crossing.entry;
    const float far = length(target - at);
    if (far > stride) {
      at = at + (target - at) * (stride / far);
      break;
    }
    at = target;
    stride -= far;
    ended = std::exchange(crossing.stage, Crossing::entered) == Crossing::entered;
  }
  agent.velocity = (flat(at) - agent.place.at) * (1 / clock.dt);
  turn_to(agent, unit_or(flat(crossing.exit - crossing.entry), agent.facing), clock.dt);
  agent.place.at = flat(at);
  agent.y = at.y;
  agent.changed_in = clock.frame;
  return ended;
}

}  // namespace

void queue_at_link(Traffic& traffic, HotAgent& agent) {
  const nav::Mesh& mesh = traffic.mesh;
  const nav::Corner corner = corner_ahead(traffic.routing, agent);
  agent.corner_stale = 1;
  if (corner.kind != nav::CornerKind::link) return;
  const nav::Corridor corridor = traffic.routing.corridor(agent);
  const nav::PolyIndex link = corridor[corner.index];
  const nav::Place entry{corner.at, corridor[corner.index + 1]};
  const nav::PolyIndex beyond = corridor[corner.index - 1];
  const nav::Place exit{nav::find_portal(mesh, link, beyond)->a, beyond};
  std::erase_if(traffic.crossings,
                [&](const Crossing& one) { return one.agent.index == agent.handle; });
  traffic.crossings.push_back({mesh.detail(link).ref, traffic.store.id_of(agent),
                               lift(entry.at, mesh.height(entry)), lift(exit.at, mesh.height(exit)),
                               beyond});
  traffic.store.set_halt(agent, flag::waits_for_link, true);
}

bool advance_crossing(Traffic& traffic, Crossing& crossing) {
  if (!is_live(traffic.store, crossing)) return false;
  HotAgent& agent = traffic.store.agent(crossing.agent.index);
  if (agent.has(flag::paused | flag::knocked)) {
    if (agent.drive == Drive::link) agent.velocity = {};
    return false;
  }
  if (crossing.stage != Crossing::queued) {
    return !agent.has(flag::manual_links) && move_along(traffic.store.clock, agent, crossing);
  }
  if (!must_wait(traffic, crossing)) start_crossing(traffic, agent, crossing);
  return false;
}

void drop_ended_crossings(Traffic& traffic) {
  std::erase_if(traffic.crossings,
                [&](const Crossing& crossing) { return !is_live(traffic.store, crossing); });
}

void check_link_exits(Traffic& traffic) {
  for (Crossing& crossing : traffic.crossings) {
    if (!traffic.space.survives(crossing.exit_poly)) crossing.exit_poly = none;
  }
}

const Crossing* crossing_of(const Traffic& traffic, const HotAgent& agent) {
  if (agent.drive != Drive::link) return nullptr;
  const AgentId id = traffic.store.id_of(agent);
  const auto found = std::find_if(traffic.crossings.rbegin(), traffic.crossings.rend(),
                                  [&](const Crossing& one) { return one.agent == id; });
  return found == traffic.crossings.rend() ? nullptr : &*found;
}

void put_on_link(Traffic& traffic, HotAgent& agent, Vec3 point, const Crossing& crossing) {
  traffic.crossings.push_back(crossing);
  enter_link(traffic.store, agent);
  agent.place.at = flat(point);
  agent.y = point.y;
}

void leave_link(Traffic& traffic, const HotAgent& agent) {
  traffic.store.report(agent, EventType::link_ended, crossing_of(traffic, agent)->link);
}

bool finish_crossing(Traffic& traffic, HotAgent& agent) {
  Store& store = traffic.store;
  const Crossing crossing = *crossing_of(traffic, agent);
  agent.place = {flat(crossing.exit), crossing.exit_poly};
  agent.y = crossing.exit.y;
  leave_link(traffic, agent);
  if (!traffic.routing.route(agent).has_corridor() ||
      !traffic.mesh.admits(traffic.space.rules(agent), crossing.exit_poly)) {
    put_on_floor(traffic.motion, agent, crossing.exit);
    return false;
  }
  forget_floor(traffic.space, agent);
  look_for_obstacles(traffic.motion, agent);
  agent.set(flag::path_unchecked, true);
  store.change_state(agent, Transition::landed);
  if (store.has_order(agent)) store.change_state(agent, Transition::set_off);
  store.set_drive(agent, Drive::path);
  return true;
}

}  // namespace throng::sim
