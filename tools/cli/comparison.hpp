// What `throng compare` has found, as a table and as JSON.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "throng/io/record.hpp"
#include "throng/io/replay.hpp"

namespace throng::cli {

struct Comparison {
  double seconds = 0;
  std::uint32_t threads = 1;  ///< Throng's. DetourCrowd can use only one.
  io::Metrics throng;
  io::Metrics detour_crowd;
  std::vector<std::string> notes;  ///< On how DetourCrowd played the scene.
};

/// What the table and the replay page both show.
io::ReplayTotals to_totals(const Comparison& comparison);
std::string to_table(const Comparison& comparison);
std::string to_json(const Comparison& comparison);

}  // namespace throng::cli
