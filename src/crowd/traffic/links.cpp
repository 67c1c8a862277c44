#include "crowd/traffic/links.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/placement.hpp"
#include "crowd/routing/arrival.hpp"
#include "crowd/traffic/blame.hpp"

namespace throng::sim {

namespace {

// The next one starts when the last is this many times their two radii ahead.
constexpr float link_spacing = 1.5F;
// One who has been pushed this many radii from the entry walks back to it, and queues anew.
constexpr float entry_reach = 6;
// One who lands may overlap another by this many of its radii.
constexpr float landing_overlap = 0.2F;
// After waiting this many seconds for room to land, it lands beside whoever stays there.
constexpr float landing_patience = 2;
// A shut link counts as this many radii longer, for this many seconds.
constexpr float shut_cost = 1e4F;
constexpr float shut_time = 5;

nav::Corner corner_ahead(const Routing& routing, const HotAgent& agent) {
  const Route& route = routing.route(agent);
  if (!route.has_corridor()) return {};
  return nav::next_corner(routing.mesh, routing.space.filter_of(agent), routing.corridor(agent),
                          agent.place.at, route.end.at);
}

/// The link that is next on the agent's path, as a crossing that has yet to begin.
std::optional<Crossing> link_ahead(const Traffic& traffic, const HotAgent& agent) {
  const nav::Mesh& mesh = traffic.mesh;
  const nav::Corner corner = corner_ahead(traffic.routing, agent);
  if (corner.kind != nav::CornerKind::link) return std::nullopt;
  const nav::Corridor corridor = traffic.routing.corridor(agent);
  const nav::PolyIndex link = corridor[corner.index];
  const nav::Place entry{corner.at, corridor[corner.index + 1]};
  const nav::PolyIndex beyond = corridor[corner.index - 1];
  const nav::Place exit{nav::find_jump(mesh, link, beyond, entry.at)->a, beyond};
  return Crossing{mesh.detail(link).ref, traffic.store.id_of(agent), mesh.point(entry),
                  mesh.point(exit), beyond};
}

Cause occupant_of(const Traffic& traffic, const HotAgent& agent, const Crossing& crossing) {
  const Cause at_entry = find_occupant(traffic, agent, crossing.entry);
  return at_entry.reason != Reason::none ? at_entry : find_occupant(traffic, agent, crossing.exit);
}

bool is_live(const Store& store, const Crossing& crossing) {
  if (!store.contains(crossing.agent)) return false;
  const HotAgent& agent = store.agent(crossing.agent.index);
  return crossing.stage == Crossing::queued ? agent.has(flag::waits_for_link)
                                            : agent.drive == Drive::link;
}

bool crosses_by_hand(const Store& store, const HotAgent& agent) {
  return store.cold_of(agent).settings.manual_links != 0;
}

bool blocks(const Store& store, const Crossing& earlier, const Crossing& later) {
  if (earlier.link != later.link || !is_live(store, earlier)) return false;
  const HotAgent& first = store.agent(earlier.agent.index);
  const HotAgent& second = store.agent(later.agent.index);
  if (earlier.stage == Crossing::queued) return !first.has(flag::paused);
  if (crosses_by_hand(store, first) || crosses_by_hand(store, second)) return true;
  if (earlier.entry != later.entry || earlier.stage == Crossing::entering || earlier.held_for > 0)
    return true;
  return length(first.position() - earlier.entry) < link_spacing * (first.radius + second.radius) ||
         second.max_speed > first.max_speed;
}

/// Null if the link is free for it.
const Crossing* goes_before(const Traffic& traffic, const Crossing& crossing) {
  const auto found = std::ranges::find_if(traffic.crossings, [&](const Crossing& other) {
    // One who started from behind in the queue holds the link all the same.
    return (&other < &crossing || other.stage != Crossing::queued) &&
           blocks(traffic.store, other, crossing);
  });
  return found != traffic.crossings.end() ? &*found : nullptr;
}

/// Returns whether the agent must stay short of the exit, since somebody stands there.
bool waits_to_land(const Traffic& traffic, const HotAgent& agent, Crossing& crossing) {
  const float dt = traffic.store.clock.dt;
  const float left = length(crossing.exit - agent.position());
  if (left > 2 * agent.radius + agent.max_speed * dt || agent.max_speed == 0) return false;
  const HotAgent* occupant = nullptr;
  each_agent_at(traffic.space, agent, crossing.exit, -landing_overlap * agent.radius,
                [&](const HotAgent& other) {
                  const Vec2 soon = other.place.at + other.velocity * (left / agent.max_speed);
                  if (distance(soon, flat(crossing.exit)) < agent.radius + other.radius)
                    occupant = &other;
                });
  if (occupant == nullptr) return false;
  crossing.held_for += dt;
  if (crossing.held_for < landing_patience) return true;
  if (crossing.held_for > 2 * landing_patience || crossing.exit_poly == none) return false;
  const Vec2 onward = unit_or(flat(crossing.exit - crossing.entry), agent.facing);
  const Vec2 away = unit_or(flat(crossing.exit) - occupant->place.at, onward);
  const Vec2 beside = occupant->place.at + away * (agent.radius + occupant->radius);
  const nav::Place place = nav::slide(traffic.mesh, traffic.space.rules(agent),
                                      {flat(crossing.exit), crossing.exit_poly}, beside);
  crossing.exit = traffic.mesh.point(place);
  crossing.exit_poly = place.poly;
  return true;
}

/// Whether it has caught up with one who is held up further along, or who has only just landed.
bool is_behind_another(const Traffic& traffic, const HotAgent& agent, const Crossing& crossing) {
  const Store& store = traffic.store;
  return std::any_of(traffic.crossings.data(), &crossing, [&](const Crossing& earlier) {
    if (earlier.link != crossing.link || earlier.stage != Crossing::entered) return false;
    if (!store.contains(earlier.agent)) return false;
    const HotAgent& other = store.agent(earlier.agent.index);
    const Vec3 offset = other.position() - agent.position();
    return agent.collides_with(other) &&
           length(crossing.exit - other.position()) <= length(crossing.exit - agent.position()) &&
           length(offset) < agent.radius + other.radius;
  });
}

void enter_link(Store& store, HotAgent& agent) {
  store.change_state(agent, Transition::entered_link);
  store.set_drive(agent, Drive::link);
}

void begin_crossing(Traffic& traffic, HotAgent& agent, Crossing& crossing) {
  crossing.stage = Crossing::entering;
  agent.set(flag::has_turn, false);
  enter_link(traffic.store, agent);
  if (crosses_by_hand(traffic.store, agent)) agent.velocity = {};
  traffic.store.report(agent, EventType::link_started, crossing.link);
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
  traffic.routing.skip_to(agent, corner.index);
  begin_crossing(traffic, agent, crossing);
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
  turn_to(agent, unit_or(flat(crossing.exit - crossing.entry), agent.facing), clock);
  agent.place.at = flat(at);
  agent.y = at.y;
  return ended;
}

void drop_crossings_of(Traffic& traffic, const HotAgent& agent) {
  std::erase_if(traffic.crossings,
                [&](const Crossing& one) { return one.agent.index == agent.handle; });
}

}  // namespace

void queue_at_link(Traffic& traffic, HotAgent& agent) {
  agent.corner_stale = 1;
  const std::optional<Crossing> crossing = link_ahead(traffic, agent);
  if (!crossing) return;
  drop_crossings_of(traffic, agent);
  traffic.crossings.push_back(*crossing);
  traffic.store.set_halt(agent, flag::waits_for_link, true);
  traffic.store.set_cause(agent, {Reason::turn});
}

LinkTry try_link(Traffic& traffic, HotAgent& agent, Vec3 entry, Vec3 exit) {
  const nav::Mesh& mesh = traffic.mesh;
  if (distance(agent.place.at, flat(entry)) > link_reach_of(traffic.routing, agent))
    return LinkTry::not_yet;
  const nav::Rules rules = traffic.space.rules(agent);
  const Vec3 slack{agent.radius / 8, agent.height / 4, agent.radius / 8};
  std::optional<Crossing> crossing;
  mesh.each_poly_in(nav::Box::around(entry, slack), [&](nav::PolyIndex poly) {
    for (const nav::Edge& jump : mesh.jumps(poly)) {
      const nav::Place end = mesh.far_end(poly, jump);
      if ((jump.ways & nav::Edge::out) == 0 || distance(jump.a, flat(entry)) > slack.x ||
          length(mesh.point(end) - exit) > slack.x || !mesh.admits(rules, jump.neighbour) ||
          !mesh.admits(rules, end.poly) ||
          (crossing && crossing->link < mesh.detail(jump.neighbour).ref)) {
        continue;
      }
      crossing = {mesh.detail(jump.neighbour).ref, traffic.store.id_of(agent),
                  mesh.point({jump.a, poly}), mesh.point(end), end.poly};
    }
  });
  if (!crossing) return LinkTry::gone;
  const auto holds_it = [&](const Crossing& other) {
    return blocks(traffic.store, other, *crossing);
  };
  if (std::ranges::any_of(traffic.crossings, holds_it) ||
      occupant_of(traffic, agent, *crossing).reason != Reason::none)
    return LinkTry::not_yet;
  drop_crossings_of(traffic, agent);
  traffic.routing.clear_route(agent);
  traffic.release(agent);
  begin_crossing(traffic, agent, traffic.crossings.emplace_back(*crossing));
  return LinkTry::taken;
}

Cause link_occupant(const Traffic& traffic, const HotAgent& agent) {
  if (agent.drive != Drive::path) return {};
  if (traffic.routing.route(agent).corner_kind != nav::CornerKind::link) return {};
  const std::optional<Crossing> crossing = link_ahead(traffic, agent);
  return crossing ? occupant_of(traffic, agent, *crossing) : Cause{};
}

bool shut_next_link(Traffic& traffic, HotAgent& agent, std::uint32_t from) {
  Routing& routing = traffic.routing;
  const nav::Corridor corridor = routing.corridor(agent);
  while (from > 0 && traffic.mesh.poly(corridor[from - 1]).shape != nav::Shape::link) --from;
  if (from == 0) return false;
  const nav::PolyIndex floor = corridor[from];
  const nav::PolyIndex link = corridor[from - 1];
  const float cost = shut_cost * agent.radius;
  if (!agent.has(flag::goes_around)) return true;
  routing.congestion.raise({nav::CongestionCost::key_of(floor, link), cost, shut_time});
  routing.queue.outdate_searches();
  routing.request_path(agent);
  return true;
}

void avoid_shut_link(Traffic& traffic, HotAgent& agent) {
  if (link_occupant(traffic, agent).reason == Reason::none) return;
  shut_next_link(traffic, agent, count_of(traffic.routing.corridor(agent)) - 1);
}

void check_link_wait(Traffic& traffic, HotAgent& agent) {
  if (!agent.has(flag::waits_for_link)) return;
  const std::optional<Crossing> next = link_ahead(traffic, agent);
  const auto queued =
      std::ranges::find(traffic.crossings, traffic.store.id_of(agent), &Crossing::agent);
  if (!next || next->link != queued->link)
    traffic.store.set_halt(agent, flag::waits_for_link, false);
}

bool advance_crossing(Traffic& traffic, Crossing& crossing) {
  if (!is_live(traffic.store, crossing)) return false;
  HotAgent& agent = traffic.store.agent(crossing.agent.index);
  if (agent.has(flag::paused | flag::knocked)) {
    if (agent.drive == Drive::link) agent.velocity = {};
    return false;
  }
  Progress& progress = traffic.progress[agent.handle];
  if (crossing.stage != Crossing::queued) {
    progress.queue_moved = static_cast<std::uint32_t>(traffic.store.clock.time);
    if (crosses_by_hand(traffic.store, agent)) return false;
    if (!is_behind_another(traffic, agent, crossing) && !waits_to_land(traffic, agent, crossing)) {
      return move_along(traffic.store.clock, agent, crossing);
    }
    agent.velocity = {};
    agent.changed_in = traffic.store.clock.frame;
  } else if (const Crossing* before = goes_before(traffic, crossing)) {
    progress.hear_of(traffic.progress[before->agent.index]);
    traffic.store.set_cause(agent, {.reason = Reason::turn, .agent = before->agent});
  } else if (const Cause cause = occupant_of(traffic, agent, crossing);
             cause.reason != Reason::none) {
    traffic.store.set_cause(agent, cause);
  } else {
    start_crossing(traffic, agent, crossing);
  }
  return false;
}

void drop_ended_crossings(Traffic& traffic) {
  std::erase_if(traffic.crossings,
                [&](const Crossing& crossing) { return !is_live(traffic.store, crossing); });
}

void check_link_exits(Traffic& traffic) {
  for (Crossing& crossing : traffic.crossings) {
    crossing.exit_poly = traffic.space.find_again({flat(crossing.exit), crossing.exit_poly}).poly;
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
  const nav::Corridor corridor = traffic.routing.corridor(agent);
  if (corridor.empty() || corridor.back() != crossing.exit_poly ||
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
