// The crowds that are compared. A tick's time holds all that the host asks of them: the orders in
// the first tick, and the moves of players and the new goals of their chasers in every tick.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "workload.hpp"

namespace throng::bench {

struct Setup {
  std::uint32_t ticks = 0;
  /// The host spreads several crowds over these. A single crowd of Throng's is given them.
  std::uint32_t threads = 1;
  std::uint32_t untimed_ticks = 0;  ///< The first of `ticks`, which the phase times leave out.
};

struct Outcome {
  std::vector<double> tick_ms;
  std::vector<Vec3> positions;  ///< At the end, scene after scene.

  // The rest is Throng's alone, and only for a workload of one crowd.
  std::vector<PhaseTime> phases;  ///< Summed over the ticks.
  std::uint64_t state_hash = 0;
  std::size_t peak_bytes = 0;
  std::uint32_t awake = 0;                ///< At the end.
  std::optional<double> planned_seconds;  ///< When first no agent was `planning`.
};

Result<Outcome> play_throng(const Workload& workload, const Setup& setup);
/// With the settings of Recast's demo.
Result<Outcome> play_detour_demo(const Workload& workload, const Setup& setup);
/// With the demo's lowest avoidance, and a third of its neighbour range.
Result<Outcome> play_detour_cheapest(const Workload& workload, const Setup& setup);

struct Engine {
  std::string_view name;
  Result<Outcome> (*play)(const Workload& workload, const Setup& setup);
};

inline constexpr Engine throng_engine{"Throng", play_throng};
inline constexpr Engine detour_demo{"DetourCrowd demo", play_detour_demo};
inline constexpr Engine detour_cheapest{"DetourCrowd cheapest", play_detour_cheapest};

}  // namespace throng::bench
