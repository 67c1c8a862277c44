// Pixels, and the few smooth shapes that a picture is made of.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "throng/types.hpp"

namespace throng::io {

/// Each channel from 0 to 255.
struct Colour {
  float red = 0;
  float green = 0;
  float blue = 0;
};

Colour mix(Colour from, Colour to, float share);
/// Red, green and blue for each.
std::vector<std::uint8_t> to_bytes(std::span<const Colour> colours);

/// In pixels from the top left corner.
struct Pixel {
  float x = 0;
  float y = 0;
};

/// Whatever falls outside is cut off.
class Canvas {
 public:
  Canvas(int width, int height, Colour background);

  int width() const { return width_; }
  int height() const { return height_; }
  /// Row by row, from the top.
  std::span<const Colour> pixels() const { return pixels_; }

  /// Convex, in either winding. Its edges are hard, so that neighbours meet without a seam.
  void polygon(std::span<const Pixel> corners, Colour colour);
  void rectangle(Pixel low, Pixel high, Colour colour);
  /// With round ends.
  void line(Pixel from, Pixel to, float thickness, Colour colour, float opacity = 1);
  /// Joined lines, whose joints are no more opaque than the rest.
  void polyline(std::span<const Pixel> points, float thickness, Colour colour, float opacity);
  void disc(Pixel centre, float radius, Colour colour);
  /// The other canvas must fit.
  void paste(const Canvas& other, int left, int top);
  /// Letters 14 pixels high. What is not printable ASCII comes as a question mark.
  void text(Pixel top_left, const std::string& text, Colour colour);
  void text_before(Pixel top_right, const std::string& text, Colour colour);
  static float text_width(const std::string& text);

  Result<std::string> png() const;

 private:
  template <class Visit>
  void cover(Pixel from, Pixel to, float thickness, Visit visit) const;
  std::size_t index(int x, int y) const;

  int width_;
  int height_;
  std::vector<Colour> pixels_;
  std::vector<float> coverage_;  ///< Of the polyline being drawn. Zero in between.
};

}  // namespace throng::io
