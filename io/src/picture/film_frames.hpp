// What a film keeps of one run.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "throng/io/frame.hpp"

namespace throng::io {

struct FilmFrame {
  Frame frame;
  std::uint32_t travellers = 0;
  std::uint32_t arrived = 0;
  double mean_ms = 0;  ///< Of the steps so far.
};

struct FilmSide {
  std::string title;
  std::vector<FilmFrame> frames;
};

/// The GIF of sides that each have a frame. Frames of one number are shown together.
Result<std::string> encode_film(const Scene& scene, std::span<const FilmSide> sides);

}  // namespace throng::io
