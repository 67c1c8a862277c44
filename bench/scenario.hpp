// The work that every engine is given. To add some, write a function and list it in `scenarios`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "throng/io/scene.hpp"

namespace throng::bench {

struct Workload {
  std::vector<std::byte> navmesh;  ///< The MSET file that the scene's mesh was read from.
  io::Scene scene;
};

struct Scenario {
  std::string_view name;
  Result<Workload> (*make)(std::uint32_t agent_count);
  std::uint32_t agent_count = 0;
  double seconds = 0;
};

/// Streets between houses, with one agent to 5 square metres and each goal 70 to 100 m away.
Result<Workload> make_town(std::uint32_t agent_count);

inline constexpr std::array<Scenario, 2> scenarios{{
    {"town1k", make_town, 1000, 20},
    {"town10k", make_town, 10'000, 10},
}};

}  // namespace throng::bench
