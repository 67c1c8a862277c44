// The step.
#include <chrono>

#include "base/parallel.hpp"
#include "crowd/knocks.hpp"
#include "crowd/phases.hpp"

namespace throng::sim {

namespace {

// Bodies drift out of cell order slowly, so they are moved back only every so many steps.
constexpr std::uint32_t steps_between_reorders = 32;

class PhaseTimer {
 public:
  explicit PhaseTimer(World& world) : world_(world) {}

  void ended(Phase phase) {
    const Clock::time_point now = Clock::now();
    world_.phase_times[static_cast<std::size_t>(phase)].milliseconds +=
        std::chrono::duration<double, std::milli>(now - last_).count();
    last_ = now;
  }

 private:
  using Clock = std::chrono::steady_clock;

  World& world_;
  Clock::time_point last_ = Clock::now();
};

template <class Work>
void each_chunk(World& world, Work work) {
  run_ranges(world.tasks, count_of(world.bodies), Chunk::size,
             [&](std::uint32_t begin, std::uint32_t end) {
               Chunk& chunk = world.chunks[begin / Chunk::size];
               if constexpr (std::is_invocable_v<Work, World&, Chunk&>) {
                 work(world, chunk);
               } else {
                 work(world, chunk, begin, end);
               }
             });
}

void size_scratch(World& world) {
  const std::size_t count = world.bodies.size();
  world.chunks.resize((count + Chunk::size - 1) / Chunk::size);
  world.motions.resize(count);
  // The extra lets even a chunk of one body hold a giant's contacts.
  const auto first_contact = [](std::size_t body) {
    return body * Chunk::usual_contacts +
           (body + Chunk::size - 1) / Chunk::size * Chunk::most_contacts;
  };
  world.contacts.resize(first_contact(count));
  for (std::size_t begin = 0; begin < count; begin += Chunk::size) {
    Chunk& chunk = world.chunks[begin / Chunk::size];
    chunk.end = static_cast<std::uint32_t>(std::min(begin + Chunk::size, count));
    chunk.contacts =
        std::span(world.contacts)
            .subspan(first_contact(begin), first_contact(chunk.end) - first_contact(begin));
  }
  world.balls.resize(count);
  world.next_balls.resize(count);
  world.nudged.resize(count);

  make_room(world.slot_list, count);
  // It is rare for more than this share of a crowd to have an event or a request in one step.
  const std::size_t busy = count / 16 + std::min<std::size_t>(count, 64);
  make_room(world.happenings, busy);
  make_room(world.events, busy);
  make_room(world.planner.incoming, busy);
  world.corridors.expect(count_of(world.bodies));
}

void sort_into_cells(World& world) {
  if (world.layout_stale) {
    world.grid.lay_out(world.bodies, world.mesh.bounds());
    size_scratch(world);
  }
  world.grid.build(world.bodies, world.tasks);
  world.layout_stale = false;
  world.grid_stale = false;
}

}  // namespace

void step(World& world, float dt) {
  PhaseTimer timer(world);
  world.dt = dt;
  follow_changes(world);
  // The grid shows agents as they were before this step's orders, however it came to be built.
  if (world.grid_stale) sort_into_cells(world);
  if (world.steps++ % steps_between_reorders == 0) {
    reorder_bodies(world);
    sort_into_cells(world);
  }
  timer.ended(Phase::sort);

  review_routes(world);
  follow_quarries(world);
  fit_knocks_to_step(world);
  weigh_jams(world);
  take_turns(world);
  follow_detours(world);
  serve_paths(world);
  improve_topology(world);
  go_round_blockers(world);
  timer.ended(Phase::orders);
  plan_for_danger(world);
  timer.ended(Phase::danger);

  each_chunk(world, steer);
  timer.ended(Phase::steer);
  steer_round_danger(world);
  timer.ended(Phase::danger);

  each_chunk(world, avoid);
  timer.ended(Phase::avoid);

  each_chunk(world, accelerate);
  solve_contacts(world);
  timer.ended(Phase::contacts);

  each_chunk(world, move);
  timer.ended(Phase::move);

  act_on_news(world);
  world.time += dt;
  timer.ended(Phase::events);
  update_influence(world);
  timer.ended(Phase::danger);

  sort_into_cells(world);
  timer.ended(Phase::sort);
}

}  // namespace throng::sim
