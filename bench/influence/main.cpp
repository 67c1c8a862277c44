// Prints the ratios of the influence benchmark. With --quick it plays a fiftieth of each.
#include <fmt/core.h>

#include <string_view>

#include "contests.hpp"

int main(int argc, char** argv) {
  using namespace throng::bench;
  const bool quick = argc == 2 && std::string_view(argv[1]) == "--quick";
  if (argc > 1 && !quick) {
    fmt::print(stderr, "usage: throng_bench_influence [--quick]\n");
    return 2;
  }
  const std::uint32_t sources = quick ? 200 : 10'000;
  const std::uint32_t agents = sources / 10;
  const Contest open = refresh_in_the_open(sources);
  fmt::print(
      "{} sources in the open: {:.3f} ms, a loop over cells {:.3f} ms: {:.1f} times as fast\n",
      sources, open.throng, open.plain, open.plain / open.throng);
  const Contest rooms = refresh_in_rooms(sources);
  fmt::print("{} sources in rooms: {:.3f} ms, fresh floods {:.3f} ms: {:.1f} times as fast\n",
             sources, rooms.throng, rooms.plain, rooms.plain / rooms.throng);
  const auto print_spots = [&](const char* where, const Contest& contest) {
    fmt::print(
        "spot queries {}: {:.0f} a second, a flood and a scan {:.0f}: {:.1f} times as many\n",
        where, 1000 * agents / contest.throng, 1000 * agents / contest.plain,
        contest.plain / contest.throng);
    return contest.agreed;
  };
  const bool open_spots_agreed = print_spots("in the open", spots_in_the_open(agents));
  const bool room_spots_agreed = print_spots("in rooms", spots_in_rooms(agents));
  const Contest danger = avoiding_enemies(agents);
  fmt::print(
      "{0} wary among {0} enemies: {1:.3f} ms a step, without layers {2:.3f} ms: {3:.2f} times the "
      "cost\n",
      agents, danger.throng, danger.plain, danger.throng / danger.plain);
  if (open.agreed && rooms.agreed && open_spots_agreed && room_spots_agreed && danger.agreed)
    return 0;
  fmt::print(stderr, "the two ways of a contest did not do the same work\n");
  return 1;
}
