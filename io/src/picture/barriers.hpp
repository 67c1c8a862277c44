// Obstacles and closed doors in a picture.
#pragma once

#include "picture/map_view.hpp"
#include "throng/io/player.hpp"

namespace throng::io {

void draw_barriers(Canvas& canvas, const MapView& view, const Player& player);

}  // namespace throng::io
