#include "rollback.hpp"

#include <array>

#include "stopwatch.hpp"

namespace throng::bench {

Status rollback(Trial& trial) {
  constexpr std::size_t depth = 8;  // Frames that are played again.
  constexpr auto dt = static_cast<float>(1 / tick_rate);
  constexpr auto starting_ticks = static_cast<int>(2 * tick_rate);
  const Result<Workload> town = make_town(trial.scaled(2000));
  if (!town) return town.error();
  Crowd crowd = start_walking(town->scenes.front());
  for (int tick = 0; tick < starting_ticks; ++tick) crowd.step(dt);

  std::array<std::vector<std::byte>, depth> ring;
  ring.fill(crowd.save());
  double restores = 0;
  double steps = 0;
  double saves = 0;
  for (std::uint32_t frame = 0; frame < trial.ticks(); ++frame) {
    bool is_exact = false;
    restores += milliseconds_of([&] { is_exact = crowd.restore(ring[0])->exact; });
    if (!is_exact) return Error{ErrorCode::bad_data, "a snapshot was not restored exactly"};
    for (std::vector<std::byte>& snapshot : ring) {
      steps += milliseconds_of([&] { crowd.step(dt); });
      saves += milliseconds_of([&] { snapshot = crowd.save(); });
    }
    steps += milliseconds_of([&] { crowd.step(dt); });
  }

  const double frames = trial.ticks();
  trial.figure("the saves' share of a frame", saves / (restores + steps + saves), at_most(0.333));
  trial.figure("ms a frame", (restores + steps + saves) / frames);
  trial.figure("microseconds a save", 1000 * saves / (frames * depth));
  trial.figure("microseconds a restore", 1000 * restores / frames);
  trial.figure("bytes of a snapshot for each agent",
               static_cast<double>(ring[0].size()) / crowd.agent_count());
  return {};
}

}  // namespace throng::bench
