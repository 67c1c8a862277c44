// Obstacles and closed doors in a picture.
#pragma once

#include "picture/map_view.hpp"
#include "throng/io/frame.hpp"

namespace throng::io {

inline constexpr Colour door_colour{128, 52, 56};
inline constexpr Colour obstacle_colour{122, 100, 72};
inline constexpr Colour rim_colour{206, 184, 150};

void draw_barriers(Canvas& canvas, const MapView& view, const NavMesh& mesh, const Frame& frame);

}  // namespace throng::io
