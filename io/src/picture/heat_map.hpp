// An influence layer in a picture, and what agents plan to do about it.
#pragma once

#include "picture/map_view.hpp"
#include "throng/crowd.hpp"

namespace throng::io {

/// Draws the floor in the colours of the layer's values, and a legend above it.
Status draw_heat_map(Canvas& canvas, const MapView& view, const Crowd& crowd,
                     const std::string& name);

void draw_danger_plans(Canvas& canvas, const MapView& view, const Crowd& crowd);

}  // namespace throng::io
