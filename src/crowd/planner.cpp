#include "crowd/planner.hpp"

#include <tuple>

#include "base/parallel.hpp"
#include "crowd/orders.hpp"
#include "crowd/world.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t agents_per_lane = 1024;
constexpr std::uint32_t most_lanes = 16;
// A node costs about a third of an agent's step. So a burst of orders makes a few steps up to three
// times as long, and a small crowd still gets a long path at once.
constexpr std::uint32_t base_budget = 2000;
constexpr float budget_per_agent = 4;
// If the queue has not run dry after this many seconds, the goals are far and agents would stand
// about for long. The budget then rises by this many times itself a second, up to a limit.
constexpr float tolerated_wait = 0.6F;
constexpr float budget_growth = 40;
constexpr float most_growth = 10;

std::uint32_t step_budget(World& world) {
  if (world.settings.path_budget != 0) return world.settings.path_budget;
  const float late = std::max(world.planner.busy_time - tolerated_wait, 0.0F);
  // The step that takes in a burst of orders has their own cost to bear too.
  const float growth =
      world.planner.busy_time == 0 ? 0.4F : std::min(1 + budget_growth * late, most_growth);
  return base_budget + static_cast<std::uint32_t>(budget_per_agent * growth *
                                                  static_cast<float>(world.agent_count));
}

/// Equal goals go to one lane, next to each other.
void deal(World& world) {
  Planner& planner = world.planner;
  const std::uint32_t wanted = std::min(count_of(world.bodies) / agents_per_lane + 1, most_lanes);
  while (planner.lanes.size() < wanted) planner.lanes.emplace_back(world.memory);
  const auto key = [](const Request& request) {
    return std::tuple(request.goal.poly, request.goal.at.x, request.goal.at.z, request.width,
                      request.ticket);
  };
  std::sort(planner.incoming.begin(), planner.incoming.end(),
            [&](const Request& a, const Request& b) { return key(a) < key(b); });
  Lane* lane = nullptr;
  nav::Place goal;
  for (const Request& request : planner.incoming) {
    if (lane == nullptr || request.goal != goal) {
      lane = &*std::min_element(
          planner.lanes.begin(), planner.lanes.end(),
          [](const Lane& a, const Lane& b) { return a.waiting() < b.waiting(); });
    }
    goal = request.goal;
    lane->push(request);
  }
  give_back_burst(planner.incoming, world.agent_count);
}

}  // namespace

void request_path(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  if (mind.ticket != 0) return;
  Planner& planner = world.planner;
  planner.last_ticket = std::max(planner.last_ticket + 1, 1U);
  mind.ticket = planner.last_ticket;
  make_room(planner.incoming, planner.incoming.size() + 1);
  planner.incoming.push_back(
      {slot, mind.ticket, mind.goal, world.route_rules(world.body_of(slot), mind).width});
}

void serve_paths(World& world) {
  Array<Lane>& lanes = world.planner.lanes;
  if (!world.planner.incoming.empty()) deal(world);
  const auto busy = static_cast<std::uint32_t>(std::count_if(
      lanes.begin(), lanes.end(), [](const Lane& lane) { return lane.waiting() > 0; }));
  world.stats.planning = 0;

  if (busy == 0) return;

  const std::uint32_t share = std::max(step_budget(world) / busy, 1U);
  for (Lane& lane : lanes) lane.begin_step(share);
  for (bool again = true; again;) {
    run_jobs(world.tasks, count_of(lanes), [&](std::uint32_t index) { lanes[index].serve(world); });
    again = false;
    for (Lane& lane : lanes) {
      if (!lane.wants_room()) continue;
      lane.grow();
      again = true;
    }
  }
  for (Lane& lane : lanes) {
    for (const Answer& answer : lane.answers()) take_path(world, answer, lane.corridor(answer));
    lane.end_step(world.agent_count / count_of(lanes));
    world.stats.planning += lane.waiting();
    world.stats.searches += lane.searches();
    world.stats.search_nodes += share - lane.budget_left();
  }
  world.planner.busy_time = world.stats.planning == 0 ? 0 : world.planner.busy_time + world.dt;
}

}  // namespace throng::sim
