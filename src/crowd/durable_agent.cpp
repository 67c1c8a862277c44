// One agent in the durable part.
#include "base/check.hpp"
#include "base/envelope.hpp"
#include "crowd/danger_data.hpp"
#include "crowd/durable.hpp"
#include "crowd/knocks.hpp"
#include "crowd/links.hpp"
#include "crowd/orders.hpp"
#include "crowd/placement.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

constexpr std::array stored_numbers{
    &AgentDef::radius,          &AgentDef::height,         &AgentDef::max_speed,
    &AgentDef::acceleration,    &AgentDef::braking,        &AgentDef::mass,
    &AgentDef::neighbour_range, &AgentDef::shortcut_range, &AgentDef::separation_weight,
    &AgentDef::turn_speed};
/// From the lowest bit up.
constexpr std::array stored_switches{
    &AgentDef::anticipate_turns, &AgentDef::avoid_others,     &AgentDef::separate,
    &AgentDef::take_shortcuts,   &AgentDef::improve_topology, &AgentDef::take_turns,
    &AgentDef::go_round,         &AgentDef::immovable,        &AgentDef::host_moved,
    &AgentDef::holds_post,       &AgentDef::manual_links};

/// The shortest that `knock_back` accepts.
constexpr float shortest_knock = 1e-6F;

/// Otherwise `Body::wanted` is the way that it goes.
bool turns_on_the_spot(const Body& body) { return !body.walks() && !body.has(trait::knocked); }

AgentRecord record_of_agent(const World& world, AgentId agent, const AgentDef& def) {
  const Body& body = world.body_of(agent.index);
  AgentRecord record{.user_data = def.user_data,
                     .id = agent,
                     .position = tame(world.mesh.to_world(body.position())),
                     .velocity = tame(body.velocity),
                     .facing = body.facing,
                     .turning_to = turns_on_the_spot(body) ? body.wanted : body.facing,
                     .priority = def.priority,
                     .collision_layers = def.collision_layers,
                     .collision_mask = def.collision_mask,
                     .filter = def.filter.index,
                     .avoidance = def.avoidance.index,
                     .state = world.minds[agent.index].state,
                     .paused = body.has(trait::paused) ? 1U : 0U};
  for (std::size_t k = 0; k < stored_numbers.size(); ++k)
    record.numbers[k] = def.*stored_numbers[k];
  for (std::size_t k = 0; k < stored_switches.size(); ++k) {
    record.switches |= def.*stored_switches[k] ? 1U << k : 0;
  }
  return record;
}

AgentDef def_of(const AgentRecord& record) {
  AgentDef def{.priority = record.priority,
               .collision_layers = record.collision_layers,
               .collision_mask = record.collision_mask,
               .filter = {record.filter},
               .avoidance = {record.avoidance},
               .user_data = record.user_data};
  for (std::size_t k = 0; k < stored_numbers.size(); ++k)
    def.*stored_numbers[k] = record.numbers[k];
  for (std::size_t k = 0; k < stored_switches.size(); ++k) {
    def.*stored_switches[k] = (record.switches >> k & 1) != 0;
  }
  return def;
}

void describe_avoided(const Danger& danger, AgentId agent, Array<AvoidedRecord>& avoided) {
  avoided.clear();
  const std::uint32_t index = danger.wary_index(agent);
  if (index == none) return;
  const Wary& wary = danger.wary[index];
  for (const Avoided& one : std::span(wary.avoided).first(wary.avoided_count)) {
    if (danger.map.contains(one.layer)) avoided.push_back({one.layer, one.caution});
  }
}

KnockRecord record_of_knock(const World& world, AgentId agent) {
  const Body& body = world.body_of(agent.index);
  const float seconds = std::ranges::find(world.knocks, agent, &Knock::agent)->seconds_left;
  return {tame(body.wanted * (body.wanted_speed * seconds)), std::max(seconds, shortest_knock)};
}

CrossingRecord record_of_crossing(const World& world, const Crossing& crossing) {
  return {record_of_polygon(world.mesh, crossing.link), tame(world.mesh.to_world(crossing.entry)),
          tame(world.mesh.to_world(crossing.exit)), crossing.stage == Crossing::entered ? 1U : 0U};
}

void put_on_link(World& world, AgentId agent, Vec3 position, const CrossingRecord& record) {
  const nav::Mesh& mesh = world.mesh;
  Body& body = world.body_of(agent.index);
  world.crossings.push_back({ref_of(mesh, record.link), agent, mesh.to_local(record.entry),
                             mesh.to_local(record.exit), none,
                             record.entered != 0 ? Crossing::entered : Crossing::entering});
  set_drive(world, body, Drive::link);
  body.place.at = flat(mesh.to_local(position));
  body.y = mesh.to_local(position).y;
  world.minds[agent.index].state = AgentState::on_link;
}

/// It rests where it is, and asks for the way by which it would go back after a push.
void go_home(World& world, std::uint32_t slot, const HomeRecord& home) {
  Mind& mind = world.minds[slot];
  const nav::Place place = nav::locate_any(world.mesh, world.mesh.to_local(home.position),
                                           world.settings.placement_reach);
  if (!place) return;
  mind.corridor.size = 0;
  mind.goal = place;
  mind.rest_distance = home.distance;
  request_path(world, slot);
}

bool outlasts_its_order(AgentState state) {
  return state == AgentState::arrived || state == AgentState::nearest ||
         state == AgentState::blocked;
}

/// What an agent that stands on the floor was in the middle of.
void take_up_doings(World& world, std::uint32_t slot, const SavedAgent& saved) {
  Body& body = world.body_of(slot);
  if (!saved.knock.empty()) {
    start_knock(world, slot, saved.knock[0].displacement, saved.knock[0].seconds);
  }
  if (!saved.orders.empty() || body.has(trait::host_moved)) return;
  if (outlasts_its_order(saved.record.state)) world.minds[slot].state = saved.record.state;
  if (!saved.home.empty()) go_home(world, slot, saved.home[0]);
}

}  // namespace

void describe_agent(const Crowd& crowd, const World& world, AgentId agent, SavedAgent& saved) {
  const Mind& mind = world.minds[agent.index];
  const Body& body = world.bodies[mind.body];
  saved.record = record_of_agent(world, agent, *crowd.def(agent));
  describe_orders(world, agent, saved.orders);
  describe_avoided(*world.danger, agent, saved.avoided);
  saved.home.clear();
  saved.knock.clear();
  saved.crossing.clear();
  if (body.drive == Drive::link) {
    saved.crossing.push_back(record_of_crossing(world, *crossing_of(world, agent.index)));
  }
  if (!body.on_floor()) return;
  if (body.has(trait::knocked)) saved.knock.push_back(record_of_knock(world, agent));
  if (mind.order.id != 0 || (mind.corridor.size == 0 && mind.ticket == 0)) return;
  // Until its way back is found, only the goal is known.
  const nav::Place end = mind.corridor.size != 0 ? mind.end : mind.goal;
  const float height = world.survives(end.poly) ? world.mesh.height(end) : body.y;
  const Vec3 home = lift(mind.has_stand() ? mind.stand : end.at, height);
  saved.home.push_back({tame(world.mesh.to_world(home)), tame(mind.rest_distance)});
}

Status check_agent(const SavedAgent& saved) {
  Check check;
  check.point("an agent's position", saved.record.position)
      .point("an agent's velocity", lift(saved.record.velocity))
      .point("an agent's facing", lift(saved.record.facing))
      .point("what an agent turns to", lift(saved.record.turning_to))
      .within("the number of avoided layers", count_of(saved.avoided), 0, Crowd::max_avoided_layers)
      .within("the number of an agent's homes", count_of(saved.home), 0, 1)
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
  if (def_of(saved.record).host_moved) {
    check.within("the number of a host_moved agent's orders", count_of(saved.orders), 0, 0);
  }
  return check.failed() ? check.status() : check_orders(saved.orders);
}

Result<AgentId> add_agent(Crowd& crowd, World& world, const SavedAgent& saved) {
  const AgentRecord& record = saved.record;
  const std::size_t events = world.happenings.size();
  Result<AgentId> agent = crowd.add(record.position, def_of(record));
  if (!agent) return agent;
  Body& body = world.body_of(agent->index);
  if (!saved.crossing.empty()) put_on_link(world, *agent, record.position, saved.crossing[0]);
  // The host hears only of a difference from what it knew.
  const bool absent = body.drive == Drive::absent;
  world.happenings.resize(events);
  if (absent != (record.state == AgentState::off_mesh)) {
    report(world, agent->index, absent ? EventType::left_mesh : EventType::entered_mesh);
  }
  if (!absent) body.velocity = record.velocity;
  body.facing = unit_or(record.facing, body.facing);
  set_halt(world, body, trait::paused, record.paused != 0);
  body.wanted = unit_or(record.turning_to, body.facing);
  if (body.on_floor()) take_up_doings(world, agent->index, saved);
  // A layer that is gone deters nobody, so a refusal is passed over.
  for (const AvoidedRecord& one : saved.avoided) crowd.avoid(*agent, one.layer, one.caution);
  return agent;
}

void resume_agent(World& world, std::uint32_t slot) {
  Body& body = world.body_of(slot);
  const Vec2 wanted = body.wanted;
  resume_order(world, slot);
  if (turns_on_the_spot(body)) body.wanted = wanted;
}

}  // namespace throng::sim
