#include "picture/map_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace throng::io {
namespace {

// In pixels.
constexpr float longest_side = 1520;
constexpr float margin = 40;
constexpr float caption_height = 32;
constexpr float narrowest_picture = 900;  ///< Leaves room for the caption.
constexpr float longest_scale_bar = 200;
constexpr float wall_thickness = 1.5F;

float across(const Bounds& bounds) { return std::max(bounds.high.x - bounds.low.x, 1e-6F); }
float down(const Bounds& bounds) { return std::max(bounds.high.z - bounds.low.z, 1e-6F); }

float mean_height(const PolygonInfo& polygon) {
  float sum = 0;
  for (const PolygonEdge& edge : polygon.edges) sum += edge.start.y;
  return sum / static_cast<float>(std::max<std::size_t>(polygon.edges.size(), 1));
}

/// The largest of 1, 2 and 5 times a power of ten that is at most `limit`.
float round_length(float limit) {
  const float power = std::pow(10.0F, std::floor(std::log10(limit)));
  for (const float factor : {5.0F, 2.0F}) {
    if (factor * power <= limit) return factor * power;
  }
  return power;
}

}  // namespace

MapView::MapView(const Bounds& bounds) : bounds_(bounds) {
  scale_ = longest_side / std::max(across(bounds), down(bounds));
  width_ = static_cast<int>(
      std::round(std::max(pixels(across(bounds)) + 2 * margin, narrowest_picture)));
  height_ = static_cast<int>(std::round(pixels(down(bounds)) + 2 * margin + caption_height));
  corner_ = {(static_cast<float>(width_) - pixels(across(bounds))) / 2, margin};
}

MapView::MapView(const Bounds& bounds, int width, int height)
    : bounds_(bounds), width_(width), height_(height) {
  const Pixel size{static_cast<float>(width), static_cast<float>(height)};
  scale_ = std::min(size.x / across(bounds), size.y / down(bounds));
  corner_ = {(size.x - pixels(across(bounds))) / 2, (size.y - pixels(down(bounds))) / 2};
}

Pixel MapView::pixel(Vec3 point) const {
  return {corner_.x + pixels(point.x - bounds_.low.x), corner_.y + pixels(point.z - bounds_.low.z)};
}

void MapView::draw_floor(Canvas& canvas, const NavMesh& mesh, const Overlay& overlay) const {
  std::vector<PolygonInfo> polygons = mesh.polygons();
  std::stable_sort(polygons.begin(), polygons.end(),
                   [](const auto& a, const auto& b) { return mean_height(a) < mean_height(b); });
  // Bumps in a level that is nearly flat should not look like storeys.
  const float rise = std::max(bounds_.high.y - bounds_.low.y, 2 * mesh.info().def.agent_height);
  std::vector<Pixel> corners;
  for (const PolygonInfo& polygon : polygons) {
    corners.clear();
    for (const PolygonEdge& edge : polygon.edges) corners.push_back(pixel(edge.start));
    const float share = std::clamp((mean_height(polygon) - bounds_.low.y) / rise, 0.0F, 1.0F);
    const Colour colour = mix(low_floor_colour, high_floor_colour, share);
    canvas.polygon(corners, colour);
    if (overlay) overlay(polygon, colour);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (polygon.edges[i].neighbour != 0) continue;
      canvas.line(corners[i], corners[(i + 1) % corners.size()], wall_thickness, wall_colour);
    }
  }
  for (const LinkDef& link : mesh.links()) {
    canvas.line(pixel(link.start), pixel(link.end), wall_thickness, link_colour);
    canvas.disc(pixel(link.end), 2 * wall_thickness, link_colour);
  }
}

void MapView::draw_caption(Canvas& canvas, const std::string& text) const {
  const float top = static_cast<float>(height_) - caption_height - margin / 4;
  canvas.text({margin, top}, text, caption_colour);

  const float length = round_length(longest_scale_bar / scale_);
  const float right = static_cast<float>(width_) - margin;
  const float left = right - pixels(length);
  canvas.rectangle({left, top + 6}, {right, top + 8}, caption_colour);
  for (const float x : {left, right - 2}) {
    canvas.rectangle({x, top}, {x + 2, top + 14}, caption_colour);
  }
  canvas.text_before({std::round(left) - 10, top}, fmt::format("{:g}", length), caption_colour);
}

}  // namespace throng::io
