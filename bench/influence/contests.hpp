// The contests of the influence benchmark. Each times Throng beside a plain way, on one thread.
#pragma once

#include <cstdint>

#include "../stopwatch.hpp"

namespace throng::bench {

/// Milliseconds for one round, the best of several.
struct Contest {
  double plain = 1e30;
  double throng = 1e30;
  bool agreed = true;  ///< Both ways did the same work.
};

/// Sources of radius 7 that all move to another cell, against a loop over each one's cells.
Contest refresh_in_the_open(std::uint32_t sources);
/// The same with walking spread among rooms, against a fresh flood for each.
Contest refresh_in_rooms(std::uint32_t sources);
/// This many queries for the best spot within a walk of 15, against a flood and a scan for each.
Contest spots_in_the_open(std::uint32_t queries);
Contest spots_in_rooms(std::uint32_t queries);
/// The mean step of agents that avoid as many enemies, against the same crowd with no layer.
Contest avoiding_enemies(std::uint32_t each);

}  // namespace throng::bench
