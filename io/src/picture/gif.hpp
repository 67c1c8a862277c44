// Canvases as the pictures of an animated GIF.
#pragma once

#include <cgif.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "picture/canvas.hpp"

namespace throng::io {

class Gif {
 public:
  /// Each pixel gets the nearest of the palette's colours, of which there are up to 255. The fewer
  /// they are, the smaller the file.
  Gif(int width, int height, std::vector<Colour> palette);
  // The encoder keeps the address of the bytes.
  Gif(const Gif&) = delete;
  Gif& operator=(const Gif&) = delete;

  /// The canvas is of the GIF's size.
  void add(const Canvas& canvas, double seconds);
  Result<std::string> finish();

 private:
  std::uint8_t index_of(Colour colour);

  std::vector<Colour> palette_;
  std::vector<std::uint8_t> nearest_;  ///< For each colour that has been seen, coarsely.
  std::string bytes_;
  std::unique_ptr<CGIF, int (*)(CGIF*)> encoder_;
};

}  // namespace throng::io
