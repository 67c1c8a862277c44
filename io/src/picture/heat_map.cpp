#include "picture/heat_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::io {
namespace {

using Outline = std::vector<Vec3>;
using Ramp = std::array<Colour, 3>;

constexpr Ramp repelling{{{104, 44, 78}, {190, 52, 60}, {240, 128, 56}}};
constexpr Ramp attracting{{{34, 74, 112}, {30, 122, 160}, {70, 190, 180}}};
constexpr Colour route_colour{240, 244, 255};
constexpr Colour dodge_colour{255, 240, 120};
/// Below this share of the cap a value fades into the floor.
constexpr float faint_share = 0.1F;
/// In pixels. Smaller cells are drawn several at a time.
constexpr float smallest_square = 2;

Colour heat(float share, Colour floor) {
  const Ramp& ramp = share > 0 ? repelling : attracting;
  const float size = std::min(std::fabs(share), 1.0F);
  if (size < faint_share) return mix(floor, ramp[0], size / faint_share);
  const float along = 2 * (size - faint_share) / (1 - faint_share);
  return along < 1 ? mix(ramp[0], ramp[1], along) : mix(ramp[1], ramp[2], along - 1);
}

/// The part of a convex outline on which `sign * (point.*axis - edge)` is not negative.
Outline clipped(const Outline& outline, float Vec3::*axis, float edge, float sign) {
  Outline kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 a = outline[i];
    const Vec3 b = outline[(i + 1) % outline.size()];
    const float depth_a = sign * (a.*axis - edge);
    const float depth_b = sign * (b.*axis - edge);
    if (depth_a >= 0) kept.push_back(a);
    if (depth_a * depth_b >= 0) continue;
    const float t = depth_a / (depth_a - depth_b);
    kept.push_back({std::lerp(a.x, b.x, t), std::lerp(a.y, b.y, t), std::lerp(a.z, b.z, t)});
  }
  return kept;
}

/// Calls `visit(strip)` for the outline's part in each strip of this width along an axis.
template <class Visit>
void each_strip(const Outline& outline, float Vec3::*axis, float width, Visit visit) {
  const auto [low, high] = std::ranges::minmax(outline, {}, axis);
  const auto last = static_cast<std::int64_t>(std::ceil(high.*axis / width));
  for (auto index = static_cast<std::int64_t>(std::floor(low.*axis / width)); index < last;
       ++index) {
    const Outline strip = clipped(clipped(outline, axis, static_cast<float>(index) * width, 1),
                                  axis, static_cast<float>(index + 1) * width, -1);
    if (strip.size() >= 3) visit(strip);
  }
}

Vec3 middle_of(const Outline& outline) {
  const float share = 1 / static_cast<float>(outline.size());
  Vec3 middle;
  for (const Vec3 point : outline) {
    middle = {middle.x + point.x * share, middle.y + point.y * share, middle.z + point.z * share};
  }
  return middle;
}

void draw_legend(Canvas& canvas, const LayerDef& layer, bool attracts) {
  constexpr float left = 40;
  constexpr float top = 13;
  constexpr float space = 10;
  constexpr int bar_width = 200;
  constexpr float bar_height = 14;
  constexpr std::size_t longest_name = 32;
  const float lowest = attracts ? -1 : 0;
  const std::string label =
      fmt::format("{}   {:g}", layer.name.substr(0, longest_name), lowest * layer.cap);
  canvas.text({left, top}, label, caption_colour);
  const float start = std::round(left + Canvas::text_width(label) + space);
  for (int column = 0; column < bar_width; ++column) {
    const auto x = static_cast<float>(column);
    canvas.rectangle({start + x, top}, {start + x + 1, top + bar_height},
                     heat(std::lerp(lowest, 1.0F, x / (bar_width - 1)), low_floor_colour));
  }
  canvas.text({start + bar_width + space, top}, fmt::format("{:g}", layer.cap), caption_colour);
}

}  // namespace

Status draw_heat_map(Canvas& canvas, const MapView& view, const Crowd& crowd,
                     const std::string& name) {
  const InfluenceMap& map = crowd.influence();
  const Result<LayerId> layer = map.find_layer(name);
  if (!layer) return layer.error();
  const LayerDef def = map.layer(*layer).value();
  const float width = map.cell_size() * std::ceil(smallest_square / view.pixels(map.cell_size()));
  bool attracts = false;
  std::vector<Pixel> corners;
  const auto draw_piece = [&](const Outline& piece, Colour floor) {
    const Result<float> value = map.value(*layer, middle_of(piece));
    if (!value || *value == 0) return;
    attracts |= *value < 0;
    corners.clear();
    for (const Vec3 point : piece) corners.push_back(view.pixel(point));
    canvas.polygon(corners, heat(*value / def.cap, floor));
  };
  view.draw_floor(canvas, crowd.mesh(), [&](const PolygonInfo& polygon, Colour floor) {
    Outline outline;
    for (const PolygonEdge& edge : polygon.edges) outline.push_back(edge.start);
    if (outline.empty()) return;
    each_strip(outline, &Vec3::z, width, [&](const Outline& row) {
      each_strip(row, &Vec3::x, width, [&](const Outline& piece) { draw_piece(piece, floor); });
    });
  });
  draw_legend(canvas, def, attracts);
  return {};
}

void draw_danger_plans(Canvas& canvas, const MapView& view, const Crowd& crowd) {
  constexpr float thickness = 1.5F;
  constexpr float opacity = 0.75F;
  constexpr float dot_radius = 2.2F;
  for (const AgentInfo& agent : crowd.agents()) {
    const auto draw = [&](const std::vector<Vec3>& points, Colour colour) {
      if (points.empty()) return;
      std::vector<Pixel> line{view.pixel(agent.position)};
      for (const Vec3 point : points) {
        line.push_back(view.pixel(point));
        canvas.disc(line.back(), dot_radius, colour);
      }
      canvas.polyline(line, thickness, colour, opacity);
    };
    const DangerPlan plan = crowd.danger_plan(agent.id).value();
    draw(plan.route, route_colour);
    draw(plan.dodge, dodge_colour);
  }
}

}  // namespace throng::io
