// A level seen from above, with x to the right and z downward, over a strip for its caption.
#pragma once

#include <functional>
#include <string>

#include "picture/canvas.hpp"
#include "throng/navmesh.hpp"

namespace throng::io {

inline constexpr Colour background_colour{17, 20, 27};

class MapView {
 public:
  explicit MapView(const Bounds& bounds);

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
