#include "picture/barriers.hpp"

#include <algorithm>
#include <cmath>

namespace throng::io {
namespace {

constexpr float rim_thickness = 1.5F;  ///< Pixels.

void draw_with_rim(Canvas& canvas, std::vector<Pixel> corners, Colour colour) {
  canvas.polygon(corners, colour);
  corners.push_back(corners.front());
  canvas.polyline(corners, rim_thickness, rim_colour, 1);
}

void draw_obstacle(Canvas& canvas, const MapView& view, const Volume& volume) {
  if (volume.half_x <= 0 && volume.half_z <= 0) {
    const float radius = view.pixels(volume.radius);
    canvas.disc(view.pixel(volume.base), radius + rim_thickness / 2, rim_colour);
    canvas.disc(view.pixel(volume.base), std::max(radius - rim_thickness / 2, 0.0F),
                obstacle_colour);
    return;
  }
  const float cosine = std::cos(volume.yaw);
  const float sine = std::sin(volume.yaw);
  const auto corner = [&](float x, float z) {
    return view.pixel(
        {volume.base.x + x * cosine + z * sine, 0, volume.base.z + z * cosine - x * sine});
  };
  const float x = volume.half_x;
  const float z = volume.half_z;
  draw_with_rim(canvas, {corner(-x, -z), corner(x, -z), corner(x, z), corner(-x, z)},
                obstacle_colour);
}

}  // namespace

void draw_barriers(Canvas& canvas, const MapView& view, const NavMesh& mesh, const Frame& frame) {
  for (const PolygonRef ref : frame.closed_polygons) {
    // Its tile may be gone for now.
    const Result<PolygonInfo> polygon = mesh.polygon(ref);
    if (!polygon || polygon->edges.empty()) continue;
    std::vector<Pixel> corners;
    for (const PolygonEdge& edge : polygon->edges) corners.push_back(view.pixel(edge.start));
    draw_with_rim(canvas, corners, door_colour);
  }
  for (const Volume& volume : frame.obstacles) draw_obstacle(canvas, view, volume);
}

}  // namespace throng::io
