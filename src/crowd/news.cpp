// Acting on what the parallel phases found, one agent at a time in the order of their handles.
#include "crowd/knocks.hpp"
#include "crowd/links.hpp"
#include "crowd/orders.hpp"
#include "crowd/passages.hpp"
#include "crowd/phases.hpp"
#include "crowd/placement.hpp"

namespace throng::sim {

namespace {

void act(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  const std::uint8_t found = std::exchange(body.news, 0);
  const auto has = [found](std::uint8_t item) { return (found & item) != 0; };
  if (has(news::corridor_full)) world.corridors.reserve(mind.corridor, mind.corridor.size);
  if (has(news::hit_wall)) end_knock(world, slot, true);
  if (has(news::corridor_lost)) {
    replan(world, slot);

  } else if (has(news::at_link)) {
    queue_at_link(world, slot);
  } else if (has(news::at_goal)) {
    reach_goal(world, slot);
  } else if (has(news::displaced)) {
    set_drive(world, body, Drive::path);
  } else if (has(news::in_narrows)) {
    mind_narrows(world, slot);
  }
}

}  // namespace

void act_on_news(World& world) {
  Array<std::uint32_t>& slots = world.slot_list;
  slots.clear();
  world.stats.awake = 0;
  for (const Chunk& chunk : world.chunks) {
    world.stats.awake += chunk.awake.size();
    for (const std::uint32_t index : chunk.with_news) slots.push_back(world.bodies[index].slot);
  }
  std::sort(slots.begin(), slots.end());
  for (const std::uint32_t slot : slots) act(world, slot);
  advance_knocks(world);
  advance_crossings(world);
}

}  // namespace throng::sim
