// The crowds that are compared. Each runs on one thread, and its first tick includes the orders.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "scenario.hpp"

namespace throng::bench {

struct Outcome {
  std::vector<double> tick_ms;
  std::vector<Vec3> positions;  ///< Of the scene's agents, at the end.
};

Result<Outcome> play_throng(const Workload& workload);
/// With the settings of Recast's demo.
Result<Outcome> play_detour_demo(const Workload& workload);
/// With the demo's lowest avoidance, and a third of its neighbour range.
Result<Outcome> play_detour_cheapest(const Workload& workload);

struct Engine {
  std::string_view name;
  Result<Outcome> (*play)(const Workload& workload);
};

/// Ratios are against the first.
inline constexpr std::array<Engine, 3> engines{{
    {"Throng", play_throng},
    {"DetourCrowd, demo", play_detour_demo},
    {"DetourCrowd, cheapest", play_detour_cheapest},
}};

}  // namespace throng::bench
