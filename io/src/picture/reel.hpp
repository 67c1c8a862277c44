// What a film keeps of one run.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "throng/io/frame.hpp"

namespace throng::io {

struct Shot {
  Frame frame;
  std::uint32_t travellers = 0;
  std::uint32_t arrived = 0;
  double mean_ms = 0;  ///< Of the steps so far.
};

struct Reel {
  std::string title;
  std::vector<Shot> shots;
};

/// The GIF of reels that each have a shot. Shots of one number are shown together.
Result<std::string> screen(const Scene& scene, std::span<const Reel> reels);

}  // namespace throng::io
