// A level seen from above, with x to the right and z downward, over a strip for its caption.
#pragma once

#include <functional>
#include <string>

#include "picture/canvas.hpp"
#include "throng/navmesh.hpp"

namespace throng::io {

inline constexpr Colour background_colour{17, 20, 27};
inline constexpr Colour low_floor_colour{40, 46, 58};
inline constexpr Colour high_floor_colour{72, 81, 99};
inline constexpr Colour wall_colour{132, 144, 166};
inline constexpr Colour link_colour{240, 220, 130};
inline constexpr Colour caption_colour{176, 186, 204};
inline constexpr Colour white{255, 255, 255};

/// Pixels, so that an agent shows on the largest level.
inline constexpr float smallest_disc = 0.8F;

class MapView {
 public:
  explicit MapView(const Bounds& bounds);
  /// Fills a canvas of this size, with no margin and no caption.
  MapView(const Bounds& bounds, int width, int height);

  Canvas blank_canvas() const { return {width_, height_, background_colour}; }
  Pixel pixel(Vec3 point) const;
  float pixels(float length) const { return length * scale_; }

  /// Higher floors are lighter, and hide those below. `overlay` paints on each polygon, whose
  /// colour it is given.
  using Overlay = std::function<void(const PolygonInfo& polygon, Colour colour)>;
  void draw_floor(Canvas& canvas, const NavMesh& mesh, const Overlay& overlay = {}) const;
  /// The text, and a bar that shows the scale.
  void draw_caption(Canvas& canvas, const std::string& text) const;

 private:
  Bounds bounds_;
  float scale_;
  int width_;
  int height_;
  Pixel corner_;  ///< Where the level's low corner falls.
};

}  // namespace throng::io
