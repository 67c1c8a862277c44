#include "crowd/save/saved_agent.hpp"

#include "crowd/changes.hpp"
#include "crowd/motion/kinematic.hpp"
#include "crowd/motion/knocks.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/traffic/links.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

// In seconds: the shortest that `knock_back` accepts.
constexpr float shortest_knock = 1e-6F;

bool turns_on_the_spot(const HotAgent& agent) {
  return !agent.walks() && !agent.has(flag::knocked);
}

AgentRecord record_of(const Store& store, const HotAgent& agent) {
  const AgentState state = store.state(agent);
  const bool has_ended_short =
      !store.has_order(agent) && (state == AgentState::nearest || state == AgentState::blocked ||
                                  state == AgentState::leash_spent);
  return {.id = store.id_of(agent),
          .position = tame(store.mesh.to_world(agent.position())),
          .velocity = tame(agent.velocity),
          .facing = agent.facing,
          .turning_to = turns_on_the_spot(agent) ? store.cold_of(agent).face : agent.facing,
          .state = state,
          .paused = agent.has(flag::paused),
          .cause = has_ended_short ? store.cause(agent) : Cause{}};
}

KnockRecord record_of(const Knock& knock) {
  return {tame(knock.direction * (knock.speed * knock.seconds_left)),
          std::max(knock.seconds_left, shortest_knock)};
}

CrossingRecord record_of(const nav::Mesh& mesh, const Crossing& crossing) {
  return {stored_polygon(mesh, crossing.link), tame(mesh.to_world(crossing.entry)),
          tame(mesh.to_world(crossing.exit)), crossing.stage == Crossing::entered ? 1U : 0U};
}

HomeRecord home_of(const World& world, const HotAgent& agent) {
  const nav::Mesh& mesh = world.store.mesh;
  const Route& route = world.routing.route(agent);
  // Until its way back is found, only the goal is known.
  const nav::Place end = route.has_corridor() ? route.end : route.goal;
  const float height = world.space.survives(end.poly) ? mesh.height(end) : agent.y;
  const Vec3 home = lift(route.has_slot() ? route.slot : end.at, height);
  return {tame(mesh.to_world(home)), tame(route.rest_distance)};
}

/// Writes what reads back as a list of one item or none.
template <class Make>
void write_if(Writer& writer, bool is_there, Make make) {
  writer.value(is_there ? 1U : 0U);
  if (is_there) writer.value(make());
}

void write_avoided(Writer& writer, const Danger& danger, const HotAgent& agent) {
  if (!agent.has(flag::heeds_danger)) return writer.value(0U);
  const auto avoided = danger.states[agent.handle].avoided();
  const auto exists = [&](const Avoided& one) { return danger.map.contains(one.layer); };
  writer.value(static_cast<std::uint32_t>(std::ranges::count_if(avoided, exists)));
  for (const Avoided& one : avoided) {
    if (exists(one)) writer.value(AvoidedRecord{one.layer, one.caution});
  }
}

void restore_crossing(World& world, HotAgent& agent, Vec3 position, const CrossingRecord& record) {
  const nav::Mesh& mesh = world.store.mesh;
  put_on_link(world.traffic, agent, mesh.to_local(position),
              {ref_of(world.store.shared, record.link), world.store.id_of(agent),
               mesh.to_local(record.entry), mesh.to_local(record.exit), none,
               record.entered != 0 ? Crossing::entered : Crossing::entering});
}

/// It rests where it is, and asks for the way by which it would go back after a push.
void restore_home(World& world, const HotAgent& agent, const HomeRecord& home) {
  const nav::Mesh& mesh = world.store.mesh;
  const nav::Place place =
      nav::locate_any(mesh, mesh.to_local(home.position), world.store.settings.placement_reach);
  if (!place) return;
  Route& route = world.routing.route(agent);
  route.corridor.size = 0;
  route.goal = place;
  route.rest_distance = home.distance;
  world.routing.request_path(agent);
}

/// What an agent that stands on the floor was in the middle of.
void restore_activity(World& world, HotAgent& agent, const SavedAgent& saved) {
  if (!saved.knock.empty()) {
    start_knock(world.motion, agent, saved.knock[0].displacement, saved.knock[0].seconds);
  }
  if (!saved.orders.empty() || agent.has(flag::kinematic)) return;
  world.store.cold_of(agent).state.restore_outcome(saved.record.state);
  const Cause& cause = saved.record.cause;
  if (cause.reason != Reason::none) world.store.set_cause(agent, cause, cause.seconds);
  if (!saved.home.empty()) restore_home(world, agent, saved.home[0]);
}

/// Ids rise from order to order. The legs of a route share one, and only the last of them stops. So
/// do those of a patrol.
Status check_orders(std::span<const Order> orders) {
  const Order* last = nullptr;
  bool goes_on = false;
  for (const Order& order : orders) {
    if (Status status = order.check(); !status) return status;
    const bool is_leg =
        last != nullptr && order.id == last->id && order.kind.index() == last->kind.index();
    const bool is_next = !goes_on && order.id > (last != nullptr ? last->id : 0);
    if (!is_next && !(is_leg && (goes_on || order.as<Patrol>() != nullptr))) {
      return fail(ErrorCode::bad_data, "an agent's orders are out of sequence");
    }
    last = &order;
    goes_on = std::holds_alternative<Move>(order.kind) && order.as<Move>()->pass_distance > 0;
  }
  return goes_on ? fail(ErrorCode::bad_data, "a route has no last leg") : Status{};
}

}  // namespace

// Most of a save's work is here, in many small calls. Inlined, they take half the time.
#if defined(__GNUC__)
[[gnu::flatten]]
#endif
void write_agent(Writer& writer, const World& world, const HotAgent& agent) {
  AgentRecord record = record_of(world.store, agent);
  if (agent.has(flag::kinematic) && world.motion.kinematics[agent.handle].has_velocity != 0) {
    record.velocity = world.motion.kinematics[agent.handle].given_velocity;
    record.keeps_velocity = true;
  }
  DefRecord settings{world.store.def(agent)};
  writer(record, settings);

  std::uint32_t orders = 0;
  world.orders.queues.each(agent.handle, [&](const Order&) { ++orders; });
  writer(orders);
  // One list of fields serves reading and writing, so it is not const.
  world.orders.queues.each(agent.handle,
                           [&](const Order& one) { writer(const_cast<Order&>(one)); });
  write_avoided(writer, world.danger, agent);

  const Route& route = world.routing.route(agent);
  write_if(writer, orders == 0 && agent.on_floor() && (route.has_corridor() || route.ticket != 0),
           [&] { return home_of(world, agent); });
  write_if(writer, agent.on_floor() && agent.has(flag::knocked),
           [&] { return record_of(world.motion.knocks[agent.handle]); });
  const Crossing* crossing = crossing_of(world.traffic, agent);
  write_if(writer, crossing != nullptr, [&] { return record_of(world.store.shared, *crossing); });
  const AgentTable<Watcher>& watchers = world.space.watchers.table();
  write_if(writer, watchers.has(agent.handle), [&] { return watchers[agent.handle]; });
}

void describe_agent(const World& world, const HotAgent& agent, SavedAgent& saved) {
  Writer counter(std::span<std::byte>{});
  write_agent(counter, world, agent);
  Array<std::byte> bytes(counter.size(), world.store.memory);
  Writer writer(bytes);
  write_agent(writer, world, agent);
  Reader reader(writer.finish());
  reader(saved);
}

Status check_saved_agent(const SavedAgent& saved) {
  Check check;
  check.point("an agent's position", saved.record.position)
      .point("an agent's velocity", lift(saved.record.velocity))
      .point("an agent's facing", lift(saved.record.facing))
      .point("what an agent turns to", lift(saved.record.turning_to))
      .within("the number of avoided layers", count_of(saved.avoided), 0, Crowd::max_avoided_layers)
      .within("the number of an agent's homes", count_of(saved.home), 0, 1)
      .within("the number of an agent's watches", count_of(saved.watch), 0, 1)
      .within("the number of an agent's knock-backs and links",
              count_of(saved.knock) + count_of(saved.crossing), 0, 1);
  for (const AvoidedRecord& one : saved.avoided) {
    check.within("a caution", one.caution, 0, highest_caution);
  }
  for (const HomeRecord& home : saved.home) {
    check.point("a home", home.position).not_negative("a resting distance", home.distance);
  }
  for (const KnockRecord& knock : saved.knock) {
    check.point("a knock-back", lift(knock.displacement)).positive("its seconds", knock.seconds);
  }
  for (const CrossingRecord& crossing : saved.crossing) {
    check.point("a link's entry", crossing.entry).point("a link's exit", crossing.exit);
  }
  if (saved.settings.def.host_moved) {
    check.within("the number of a host_moved agent's orders", count_of(saved.orders), 0, 0);
  }
  for (const Watcher& watcher : saved.watch) {
    if (Status status = watcher.check(); !status) return status;
  }
  if (Status status = check_cause(saved.record.cause); !status) return status;
  return check.failed() ? check.status() : check_orders(saved.orders);
}

HotAgent& add_saved_agent(World& world, std::uint32_t handle, const SavedAgent& saved) {
  Store& store = world.store;
  const AgentRecord& record = saved.record;
  follow_changes(world);
  const std::size_t events = store.pending_events.size();
  HotAgent& agent = add_agent(world, handle, record.position, saved.settings.def);
  if (!saved.crossing.empty()) restore_crossing(world, agent, record.position, saved.crossing[0]);
  // The host hears only of a difference from what it knew.
  const bool absent = agent.drive == Drive::absent;
  store.pending_events.resize(events);
  if (absent != (record.state == AgentState::off_mesh)) {
    store.report(agent, absent ? EventType::left_mesh : EventType::entered_mesh);
  }
  if (!absent) agent.velocity = record.velocity;
  if (record.keeps_velocity) give_velocity(world.motion, agent, record.velocity);
  for (const Watcher& one : saved.watch) {
    world.space.watchers.watch(store, agent, one.settings.options).noticed = one.noticed;
  }
  agent.facing = unit_or(record.facing, agent.facing);
  store.set_halt(agent, flag::paused, record.paused);
  store.cold_of(agent).face = unit_or(record.turning_to, agent.facing);
  if (agent.on_floor()) restore_activity(world, agent, saved);
  // A layer that is gone deters nobody, so a refusal is passed over.
  for (const AvoidedRecord& one : saved.avoided) world.danger.avoid(agent, one.layer, one.caution);
  return agent;
}

void resume_agent(World& world, HotAgent& agent) {
  if (!world.store.has_order(agent)) return;
  Vec2& face = world.store.cold_of(agent).face;
  const Vec2 saved_face = face;
  begin_order(world.orders, agent);
  if (turns_on_the_spot(agent)) face = saved_face;
}

}  // namespace throng::sim
