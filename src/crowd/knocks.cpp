#include "crowd/knocks.hpp"

#include "crowd/orders.hpp"
#include "crowd/solids.hpp"

namespace throng::sim {

void start_knock(World& world, std::uint32_t slot, Vec2 displacement, float seconds) {
  Body& body = world.body_of(slot);
  std::erase_if(world.knocks, [slot](const Knock& knock) { return knock.agent.index == slot; });
  world.knocks.push_back({world.id_of(slot), seconds});
  set_halt(world, body, trait::knocked, true);
  body.wanted = unit_or(displacement, body.facing);
  body.wanted_speed = std::min(length(displacement) / seconds, max_coordinate);
  body.set(trait::near_solid, is_near_solid(world, body));
}

void end_knock(World& world, std::uint32_t slot, bool hit_wall) {
  Body& body = world.body_of(slot);
  if (!body.has(trait::knocked)) return;
  if (hit_wall) report(world, slot, EventType::hit_wall);
  body.velocity = {};
  body.wanted_speed = 0;
  set_halt(world, body, trait::knocked, false);
}

void advance_knocks(World& world) {
  for (Knock& knock : world.knocks) {
    if (!world.contains(knock.agent)) continue;
    knock.seconds_left -= world.dt;
    if (knock.seconds_left <= 1e-3F * world.dt) end_knock(world, knock.agent.index, false);
  }
  std::erase_if(world.knocks, [&](const Knock& knock) {
    return !world.contains(knock.agent) || !world.body_of(knock.agent.index).has(trait::knocked);
  });
}

void fit_knocks_to_step(World& world) {
  for (const Knock& knock : world.knocks) {
    if (!world.contains(knock.agent) || knock.seconds_left >= world.dt) continue;
    Body& body = world.body_of(knock.agent.index);
    if (body.has(trait::knocked)) body.wanted_speed *= knock.seconds_left / world.dt;
  }
}

}  // namespace throng::sim
