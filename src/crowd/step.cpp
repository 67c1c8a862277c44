#include "crowd/step.hpp"

#include <chrono>

#include "crowd/changes.hpp"
#include "crowd/danger/route.hpp"
#include "crowd/danger/update.hpp"
#include "crowd/motion/accelerate.hpp"
#include "crowd/motion/avoid.hpp"
#include "crowd/motion/clearance.hpp"
#include "crowd/motion/contacts.hpp"
#include "crowd/motion/driving.hpp"
#include "crowd/motion/knocks.hpp"
#include "crowd/motion/schedule.hpp"
#include "crowd/motion/sleep.hpp"
#include "crowd/motion/strides.hpp"
#include "crowd/orders/control.hpp"
#include "crowd/orders/intent.hpp"
#include "crowd/orders/march/guide.hpp"
#include "crowd/orders/outcomes.hpp"
#include "crowd/orders/packs.hpp"
#include "crowd/orders/reach.hpp"
#include "crowd/orders/shelter.hpp"
#include "crowd/orders/tactics.hpp"
#include "crowd/routing/arrival.hpp"
#include "crowd/routing/corners.hpp"
#include "crowd/routing/mend.hpp"
#include "crowd/routing/review.hpp"
#include "crowd/routing/topology.hpp"
#include "crowd/traffic/passages.hpp"
#include "crowd/traffic/priority.hpp"
#include "crowd/traffic/queues.hpp"
#include "crowd/traffic/update.hpp"

namespace throng::sim {

namespace {

// Agents drift out of cell order slowly, so their hot data is sorted only every so many steps.
constexpr std::uint32_t steps_between_reorders = 32;
constexpr std::uint32_t small_crowd = 64;
// In fewer seconds than this nothing could move, and a velocity could not be told from a move.
constexpr float shortest_step = 1e-6F;

/// Sets memory aside, so that a step need not allocate.
void make_room_for_agents(World& world) {
  const std::uint32_t count = count_of(world.store.hot);
  world.motion.fit_scratch();
  world.routing.corridors.expect(count);
  make_room(world.orders.numbers, count);
  // It is rare for more than this share of a crowd to have an event or a request in one step.
  const std::size_t busy = count / 16 + std::min<std::size_t>(count, 64);
  make_room(world.store.pending_events, busy);
  make_room(world.events, busy);
  world.routing.queue.expect(busy);
  world.store.blamed.expect(busy, world.store.cold.size());
  world.traffic.expect(busy);
  world.store.expect_changes(4 * busy);
}

void update_grid(World& world) {
  if (world.space.grid.update(world.store, world.store.tasks)) make_room_for_agents(world);
}

/// A server steps hundreds of small crowds in turn, so none is still in the cache. Their loops are
/// too short to fetch ahead.
void prefetch_if_small(const World& world) {
  if (world.store.hot.size() > small_crowd) return;
  prefetch_whole(world);
  prefetch_all(world.store.hot);
  world.space.grid.prefetch_entries(0, small_crowd);
  prefetch_all(world.store.cold);
  prefetch_all(world.space.surroundings);
  prefetch_all(world.routing.routes);
  prefetch_all(world.motion.samplers);
  prefetch_all(world.motion.ruling_of);
  prefetch_all(world.motion.strides);
  prefetch_all(world.motion.particles);
  prefetch_all(world.motion.next_particles);
}

/// The grid shows agents as they were before this step's orders, however it came to be built.
void prepare(World& world) {
  world.space.obstacles.update(world.store, world.space.changes);
  follow_changes(world);
  if (world.store.clock.steps_left == world.store.clock.call_steps) move_kinematic(world.orders);
  update_grid(world);
  wake_near_obstacles(world.motion);
  if (world.store.clock.steps++ % steps_between_reorders != 0) return;
  world.traffic.drop_rulings();
  world.store.reorder(world.space.grid.index, world.orders.numbers);
  update_grid(world);
}

void plan(World& world) {
  world.routing.corridors.tidy(world.routing.routes);
  review_routes(world.routing);
  follow_targets(world.orders);
  end_pauses(world.orders);
  fit_knocks_to_step(world.motion);
  act_on_progress(world.orders);
  weigh_queues(world.traffic);
  take_turns(world.traffic);
  act_on_overrides(world.orders);
  act_on_paths(world.orders);
  lead_marches(world.orders);
  improve_topology(world.routing);
  act_on_blockers(world.orders);
}

void plan_for_danger(World& world) {
  if (!begin_danger_plans(world.danger, count_of(world.orders.tactics))) return;
  // The two kinds of search share one credit. They take turns to go first, so neither starves.
  const bool tactics_first = world.store.clock.steps % 2 == 0;
  if (!tactics_first) plan_danger_routes(world.danger);
  shelter_from_danger(world.orders);
  lead_tactics(world.orders);
  if (tactics_first) plan_danger_routes(world.danger);
}

void steer(World& world) {
  world.motion.each_chunk([&](Chunk& chunk) {
    list_awake(world.motion, chunk);
    const Chunk::Members walkers = schedule_updates(world.motion, chunk);
    update_corners(world.routing, walkers);
    make_intents(world.orders, walkers);
  });
}

void steer_in_danger(World& world) { make_intents_in_danger(world.orders); }

void avoid_others(World& world) {
  world.motion.each_chunk([&](Chunk& chunk) {
    avoid(world.motion, chunk);
    look_at_traffic(world.traffic, chunk);
  });
  steer_vehicles(world.motion);
}

void settle_traffic(World& world) { settle_crushes(world.traffic); }

void accelerate_and_collide(World& world) {
  world.motion.each_chunk([&](Chunk& chunk) { accelerate(world.motion, chunk); });
  solve_contacts(world.motion);
}

void move_over_mesh(World& world) {
  world.motion.each_chunk([&](Chunk& chunk) {
    const Chunk::Members sliding = stride_in_the_open(world.motion, chunk);
    for (std::uint32_t next = 0; next < sliding.size();) {
      CrossedPolygons crossed;
      next = slide_agents(world.motion, sliding, next, crossed);
      mend_starts(world.routing, crossed);
    }
    end_moves(world.motion, chunk);
    check_arrivals(world.routing, chunk);
    wake_nudged(world.motion, chunk);
  });
  world.store.note_step();
}

void conclude(World& world) {
  act_on_moves(world.orders);
  check_reach(world.orders, world.store.clock.dt);
  world.store.clock.time += world.store.clock.dt;
}

void stamp_influence(World& world) { update_influence(world.danger); }

void notice(World& world) { world.space.watchers.look(world.space, world.danger.terrain()); }

struct Stage {
  void (*run)(World& world);
  Phase timed_as;
};

/// One step, from top to bottom.
constexpr std::array<Stage, 13> stages{{
    {prepare, Phase::sort},
    {plan, Phase::orders},
    {plan_for_danger, Phase::danger},
    {steer, Phase::steer},
    {steer_in_danger, Phase::danger},
    {avoid_others, Phase::avoid},
    {settle_traffic, Phase::avoid},
    {accelerate_and_collide, Phase::contacts},
    {move_over_mesh, Phase::move},
    {conclude, Phase::events},
    {stamp_influence, Phase::danger},
    {update_grid, Phase::sort},
    {notice, Phase::events},
}};

void step(World& world) {
  auto last = std::chrono::steady_clock::now();
  for (const Stage& stage : stages) {
    stage.run(world);
    const auto now = std::chrono::steady_clock::now();
    world.phase_times[static_cast<std::size_t>(stage.timed_as)].milliseconds +=
        std::chrono::duration<double, std::milli>(now - std::exchange(last, now)).count();
  }
  ++world.store.clock.frame;
}

/// What a step of no length does. Nobody moves.
void plan_only(World& world) {
  follow_changes(world);
  update_grid(world);
  world.routing.corridors.tidy(world.routing.routes);
  act_on_paths(world.orders);
  check_reach(world.orders, 0);
}

}  // namespace

void advance(World& world, float seconds) {
  Store& store = world.store;
  prefetch_if_small(world);
  store.stats = {.awake = store.stats.awake, .planning = store.stats.planning};
  for (PhaseTime& phase : world.phase_times) phase.milliseconds = 0;
  if (seconds >= shortest_step) {
    // The allowance keeps a time that equals the limit but for rounding in one piece.
    const float pieces = std::max(std::ceil(seconds / store.settings.longest_step - 1e-3F), 1.0F);
    Clock& clock = store.clock;
    clock.dt = seconds / pieces;
    clock.call_time = seconds;
    clock.call_steps = static_cast<std::uint32_t>(pieces);
    for (std::uint32_t left = clock.call_steps; left > 0; --left) {
      clock.steps_left = left;
      step(world);
    }
  } else {
    plan_only(world);
  }
  make_room(world.events, store.pending_events.size());
  world.events.assign(store.pending_events.begin(), store.pending_events.end());
  store.pending_events.clear();
}

}  // namespace throng::sim
