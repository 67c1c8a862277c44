// Keeping chasers' goals on their quarries.
#include "crowd/orders.hpp"
#include "crowd/phases.hpp"
#include "crowd/rest.hpp"

namespace throng::sim {

namespace {

// A corridor that only ever grows follows every loop that the quarry runs. This often, in seconds,
// all who chase one quarry ask for a new path together, and so share one search.
constexpr double replan_period = 1;

bool is_due(const World& world, double period, std::uint32_t quarry_slot) {
  const double time = world.time + period * Random(quarry_slot).next();
  return std::floor(time / period) != std::floor((time + world.dt) / period);
}

void follow_quarry(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  if (!world.contains(mind.order.quarry)) {
    end_order(world, slot, EventType::target_lost);
    return;
  }
  const std::uint32_t quarry_slot = mind.order.quarry.index;
  const Body& quarry = world.body_of(quarry_slot);
  Body& body = world.body_of(slot);
  if (!body.on_floor() || !quarry.on_floor() || !is_due(world, think_period, quarry_slot)) return;
  mind.order.stop_distance = std::max(mind.order.stop_distance, body.radius + quarry.radius);
  if (quarry.place != mind.goal) {
    if (mind.end == mind.goal) {
      retarget(world, slot, quarry.place);
    } else {
      mind.goal = quarry.place;
    }
  }
  const bool outdated = mind.strays != 0 || mind.end != mind.goal || mind.order.max_length > 0;
  if (outdated && is_due(world, replan_period, quarry_slot)) request_path(world, slot);
  if (body.drive == Drive::coast && is_displaced(body, mind)) {
    mind.state = AgentState::moving;
    set_drive(world, body, Drive::path);
  }
}

}  // namespace

void follow_quarries(World& world) {
  Array<std::uint32_t>& chasers = world.chasers;
  std::erase_if(chasers, [&](std::uint32_t slot) {
    return world.minds[slot].order.kind != OrderKind::chase;
  });
  if (!std::is_sorted(chasers.begin(), chasers.end())) std::sort(chasers.begin(), chasers.end());
  chasers.erase(std::unique(chasers.begin(), chasers.end()), chasers.end());
  // An order that ends may begin another chase, which joins the list.
  for (std::size_t k = 0, count = chasers.size(); k < count; ++k) follow_quarry(world, chasers[k]);
}

}  // namespace throng::sim
