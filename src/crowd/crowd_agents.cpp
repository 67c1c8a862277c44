// The crowd's public face: adding, changing, removing and reading agents.
#include "base/check.hpp"
#include "crowd/links.hpp"
#include "crowd/orders.hpp"
#include "crowd/phases.hpp"
#include "crowd/placement.hpp"

namespace throng {

namespace {

using sim::Body;
using sim::Mind;
using sim::World;

constexpr float default_braking = 3;           // Times the acceleration.
constexpr float default_neighbour_range = 10;  // Radii.
constexpr float default_shortcut_range = 250;  // Radii.

constexpr int most_priority = 1000;

constexpr std::array<std::pair<bool AgentDef::*, std::uint32_t>, 11> switches{{
    {&AgentDef::anticipate_turns, sim::trait::anticipates},
    {&AgentDef::avoid_others, sim::trait::avoids},
    {&AgentDef::separate, sim::trait::separates},
    {&AgentDef::take_shortcuts, sim::trait::takes_shortcuts},
    {&AgentDef::improve_topology, sim::trait::improves_topology},
    {&AgentDef::take_turns, sim::trait::takes_turns},
    {&AgentDef::go_round, sim::trait::goes_round},
    {&AgentDef::immovable, sim::trait::set_immovable},
    {&AgentDef::host_moved, sim::trait::host_moved},
    {&AgentDef::holds_post, sim::trait::holds_post},
    {&AgentDef::manual_links, sim::trait::manual_links},
}};

Status check_def(const World& world, const AgentDef& def) {
  Check check;
  check.positive("radius", def.radius)
      .positive("height", def.height)
      .not_negative("max_speed", def.max_speed)
      .positive("acceleration", def.acceleration)
      .positive("mass", def.mass)
      .not_negative("neighbour_range", def.neighbour_range)
      .not_negative("shortcut_range", def.shortcut_range)
      .not_negative("separation_weight", def.separation_weight)
      .within("priority", def.priority, -most_priority, most_priority)
      .not_negative("turn_speed", def.turn_speed)
      .within("filter", def.filter.index, 0, count_of(world.filters) - 1)
      .within("avoidance", def.avoidance.index, 0, count_of(world.samplers) - 1);
  if (def.braking != 0) check.positive("braking", def.braking);
  return check.status();
}

float given_or(float given, float derived) { return given > 0 ? given : derived; }

void apply_def(World& world, const AgentDef& def, Body& body, Mind& mind) {
  body.radius = def.radius;
  body.height = def.height;
  body.max_speed = std::min(def.max_speed, mind.order.pace);
  mind.given_max_speed = def.max_speed;
  body.acceleration = def.acceleration;
  body.braking = given_or(def.braking, default_braking * def.acceleration);
  body.mass = def.mass;
  body.priority = static_cast<std::int16_t>(def.priority);
  body.layers = def.collision_layers;
  body.mask = def.collision_mask;
  body.turn_speed = def.turn_speed;
  world.blockers_stale |= def.immovable || body.has(sim::trait::set_immovable);
  body.set(sim::trait::oversize, world.excess(def.radius) > 0);
  body.filter = static_cast<std::uint16_t>(def.filter.index);

  for (const auto& [field, trait] : switches) body.set(trait, def.*field);
  mind.avoidance = def.avoidance.index;
  mind.neighbour_range = given_or(def.neighbour_range, default_neighbour_range * def.radius);
  mind.shortcut_range = given_or(def.shortcut_range, default_shortcut_range * def.radius);
  mind.separation_weight = def.separation_weight;
  mind.user_data = def.user_data;
  mind.given_braking = def.braking;
  mind.given_neighbour_range = def.neighbour_range;
  mind.given_shortcut_range = def.shortcut_range;
}

AgentState shown_state(const Body& body, const Mind& mind) {
  if (body.drive == sim::Drive::absent) return mind.state;
  if (body.has(sim::trait::knocked)) return AgentState::knocked_back;
  if (body.has(sim::trait::paused)) return AgentState::paused;
  return body.has(sim::trait::waits | sim::trait::aside) ? AgentState::waiting : mind.state;
}

/// These two arrays are most of a crowd's memory, so they grow in small steps.
template <class T>
void make_tight_room(Array<T>& items) {
  if (items.size() == items.capacity()) items.reserve(items.size() + items.size() / 32 + 4);
}

std::uint32_t take_slot(World& world) {
  if (world.free_slots.empty()) {
    make_tight_room(world.minds);
    world.minds.emplace_back();
    return count_of(world.minds) - 1;
  }
  const std::uint32_t slot = world.free_slots.back();
  world.free_slots.pop_back();
  return slot;
}

}  // namespace

Result<AgentId> Crowd::add(Vec3 position, const AgentDef& def) {
  World& world = *world_;
  if (!world.status) return world.status.error();
  if (Check check; check.point("position", position).failed()) return check.error();
  if (const Status status = check_def(world, def); !status) return status.error();
  if (std::max(world.bodies.size(), world.minds.size()) == max_agents) {
    return fail(ErrorCode::limit, "a crowd holds at most %u agents", max_agents);
  }
  sim::follow_changes(world);
  const std::uint32_t slot = take_slot(world);
  Mind& mind = world.minds[slot];
  mind.body = count_of(world.bodies);
  ++mind.generation;
  make_tight_room(world.bodies);
  Body& body = world.bodies.emplace_back();
  body.slot = slot;
  ++world.agent_count;
  body.thoughts = static_cast<std::uint8_t>(slot);
  body.think_in = sim::think_period * Random(slot).next();
  apply_def(world, def, body, mind);
  sim::put_on_floor(world, slot, world.mesh.to_local(position));
  if (def.holds_post && body.on_floor()) sim::take_post(world, slot);
  world.layout_stale = true;
  return world.id_of(slot);
}

Status Crowd::remove(AgentId agent) {
  World& world = *world_;
  if (!world.contains(agent)) return sim::stale_agent(agent);
  sim::replace_orders(world, agent.index, {}, {});
  Mind& mind = world.minds[agent.index];
  world.corridors.release(mind.corridor);
  Body& body = world.bodies[mind.body];
  sim::set_drive(world, body, sim::Drive::absent);
  body.slot = none;
  --world.agent_count;
  mind = {.generation = mind.generation};
  // A slot that has used up its generations is never used again.
  if (mind.generation != none) world.free_slots.push_back(agent.index);
  return {};
}

Status Crowd::set_def(AgentId agent, const AgentDef& def) {
  World& world = *world_;
  if (!world.contains(agent)) return sim::stale_agent(agent);
  if (Status status = check_def(world, def); !status) return status;
  sim::follow_changes(world);
  Mind& mind = world.minds[agent.index];
  Body& body = world.bodies[mind.body];
  const Body before = body;
  apply_def(world, def, body, mind);
  if (body.radius != before.radius || body.height != before.height) {
    mind.walls_centre = {huge, huge};
    world.layout_stale = true;
    world.grid_stale = true;
  }
  sim::wake(world, body);
  world.grid_stale = true;
  if (def.host_moved && !before.has(sim::trait::host_moved)) {
    sim::replace_orders(world, agent.index, {}, {});
    body.corner = body.place.at;
  }
  if (body.filter != before.filter && body.drive != sim::Drive::link) {
    sim::put_on_floor(world, agent.index, body.position());
  }
  const bool other_ways =
      body.filter != before.filter || world.excess(body.radius) != world.excess(before.radius);
  const bool other_post =
      mind.state == AgentState::idle && def.holds_post != before.has(sim::trait::holds_post);
  if (other_ways || other_post || mind.order.kind == sim::OrderKind::velocity)
    sim::replan(world, agent.index);
  return {};
}

Result<AgentDef> Crowd::def(AgentId agent) const {
  if (!world_->contains(agent)) return sim::stale_agent(agent);
  const Mind& mind = world_->minds[agent.index];
  const Body& body = world_->bodies[mind.body];
  AgentDef def{.radius = body.radius,
               .height = body.height,
               .max_speed = mind.given_max_speed,
               .acceleration = body.acceleration,
               .braking = mind.given_braking,
               .mass = body.mass,
               .neighbour_range = mind.given_neighbour_range,
               .shortcut_range = mind.given_shortcut_range,
               .separation_weight = mind.separation_weight,
               .priority = body.priority,
               .collision_layers = body.layers,
               .collision_mask = body.mask,
               .turn_speed = body.turn_speed,
               .filter = {body.filter},
               .avoidance = {mind.avoidance},
               .user_data = mind.user_data};
  for (const auto& [field, trait] : switches) def.*field = body.has(trait);
  return def;
}

Result<AgentInfo> Crowd::agent(AgentId agent) const {
  if (!world_->contains(agent)) return sim::stale_agent(agent);
  return agent_at(agent.index);
}

bool Crowd::contains(AgentId agent) const { return world_->contains(agent); }

std::uint32_t Crowd::agent_count() const { return world_->agent_count; }

Crowd::AgentRange Crowd::agents() const { return AgentRange(this); }

std::uint32_t Crowd::next_agent_index(std::uint32_t from) const {
  for (; from < world_->minds.size(); ++from) {
    if (world_->minds[from].body != none) return from;
  }
  return max_agents;
}

AgentInfo Crowd::agent_at(std::uint32_t index) const {
  const World& world = *world_;
  const Mind& mind = world.minds[index];
  const Body& body = world.bodies[mind.body];
  const sim::Crossing* crossing =
      body.drive == sim::Drive::link ? sim::crossing_of(world, index) : nullptr;
  PolygonRef polygon = crossing != nullptr ? crossing->link : 0;
  if (body.on_floor() && world.survives(body.place.poly)) {
    polygon = world.mesh.detail(body.place.poly).ref;
  }
  return {.id = world.id_of(index),
          .user_data = mind.user_data,
          .position = world.mesh.to_world(body.position()),
          .velocity = lift(body.velocity),
          .facing = lift(body.facing),
          .radius = body.radius,
          .state = shown_state(body, mind),
          .order = mind.order.id,
          .polygon = polygon};
}

}  // namespace throng
