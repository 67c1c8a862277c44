// Draws with the duDebugDraw that a game has written for Recast.
#pragma once

#include <DebugDraw.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "throng/debug_draw.hpp"

namespace throng::debug_utils {

struct DrawerDef {
  /// How far shapes float over the floor, in the world's unit. Those that lie on others float up
  /// to four times as high.
  float lift = 0.05F;
};

/// Shapes of one primitive that follow each other share one `begin` and `end`.
class Drawer : public DebugDrawer {
 public:
  /// The target must outlive the drawer.
  explicit Drawer(duDebugDraw& target, const DrawerDef& def = {}) : target_(target), def_(def) {}

  /// As `duRGBA` makes it. Override it for other colours. A shape with no alpha is left out.
  virtual unsigned int colour(const DebugMeaning& meaning) const {
    switch (meaning.kind) {
      case DebugKind::floor:
        return duTransCol(target_.areaToCol(meaning.area), 64);
      case DebugKind::wall:
        return duRGBA(0, 48, 64, 220);
      case DebugKind::link:
        return duRGBA(240, 200, 40, 220);
      case DebugKind::door:
        return meaning.open ? duRGBA(60, 200, 90, 96) : duRGBA(220, 40, 40, 160);
      case DebugKind::obstacle:
        return duRGBA(170, 110, 50, 255);
      case DebugKind::cell:
        return meaning.share > 0 ? ramp(duRGBA(255, 200, 0, 40), red, meaning.share)
                                 : ramp(duRGBA(0, 220, 200, 40), blue, -meaning.share);
      case DebugKind::source:
        return duRGBA(255, 0, 160, 255);
      case DebugKind::agent:
      case DebugKind::facing:
        return colour_of(meaning.state);
      case DebugKind::wanted_velocity:
        return blue;
      case DebugKind::chosen_velocity:
        return green;
      case DebugKind::velocity_sample:
        return ramp(green, red, meaning.share);
      case DebugKind::corridor:
        return duRGBA(255, 255, 255, 48);
      case DebugKind::path:
      case DebugKind::corner:
        return duRGBA(150, 30, 60, 220);
      case DebugKind::neighbour:
        return meaning.value < 0 ? red : duRGBA(0, 160, 130, 160);
      case DebugKind::near_wall:
        return duRGBA(230, 100, 0, 255);
      case DebugKind::danger_route:
      case DebugKind::danger_dodge:
        return duRGBA(170, 60, 255, 255);
      default:
        return duRGBA(20, 20, 20, 200);
    }
  }

  void point(Vec3 position, const DebugMeaning& meaning) override {
    if (begin(DU_DRAW_POINTS, meaning)) vertex(position);
  }

  void line(Vec3 start, Vec3 end, const DebugMeaning& meaning) override {
    if (begin(DU_DRAW_LINES, meaning)) segment(start, end);
  }

  void polygon(std::span<const Vec3> corners, const DebugMeaning& meaning) override {
    if (!begin(DU_DRAW_TRIS, meaning)) return;
    for (std::size_t i = 2; i < corners.size(); ++i) {
      // Every face looks up, for a renderer that culls those that do not.
      const Vec3 a = corners[0];
      const Vec3 b = corners[i - 1];
      const Vec3 c = corners[i];
      const bool looks_up = (b.z - a.z) * (c.x - a.x) > (b.x - a.x) * (c.z - a.z);
      vertex(a);
      vertex(looks_up ? b : c);
      vertex(looks_up ? c : b);
    }
  }

  /// A wire frame: the two rims, and four posts.
  void volume(const Volume& volume, const DebugMeaning& meaning) override {
    if (!begin(DU_DRAW_LINES, meaning)) return;
    const int sides = is_box(volume) ? box_sides : cylinder_sides;
    const auto top = [&](Vec3 foot) { return Vec3{foot.x, foot.y + volume.height, foot.z}; };
    for (int side = 0; side < sides; ++side) {
      const Vec3 start = rim_point(volume, side);
      const Vec3 end = rim_point(volume, (side + 1) % sides);
      segment(start, end);
      segment(top(start), top(end));
      if (side % (sides / box_sides) == 0) segment(start, top(start));
    }
  }

  void finish() override {
    if (!primitive_) return;
    target_.end();
    target_.depthMask(true);
    primitive_.reset();
  }

 private:
  static constexpr int box_sides = 4;
  static constexpr int cylinder_sides = 16;
  static constexpr float point_size = 5;  ///< Pixels.
  static constexpr float line_width = 2;
  static inline const unsigned int red = duRGBA(230, 30, 30, 200);
  static inline const unsigned int green = duRGBA(30, 190, 60, 220);
  static inline const unsigned int blue = duRGBA(30, 100, 255, 200);

  static unsigned int ramp(unsigned int from, unsigned int to, float share) {
    return duLerpCol(from, to, static_cast<unsigned int>(255 * std::clamp(share, 0.0F, 1.0F)));
  }

  static unsigned int colour_of(AgentState state) {
    switch (state) {
      case AgentState::moving:
      case AgentState::on_link:
        return blue;
      case AgentState::arrived:
        return green;
      case AgentState::planning:
      case AgentState::waiting:
        return duRGBA(240, 170, 0, 220);
      case AgentState::nearest:
      case AgentState::blocked:
      case AgentState::leash_spent:
      case AgentState::off_mesh:
        return red;
      default:
        return duRGBA(128, 128, 128, 220);
    }
  }

  static bool is_box(const Volume& volume) { return volume.half_x > 0 || volume.half_z > 0; }

  static Vec3 rim_point(const Volume& volume, int side) {
    const auto [x, y, z] = volume.base;
    if (!is_box(volume)) {
      const float angle = 2 * DU_PI * static_cast<float>(side) / cylinder_sides;
      return {x + volume.radius * std::cos(angle), y, z + volume.radius * std::sin(angle)};
    }
    const float along = side < 2 ? volume.half_x : -volume.half_x;
    const float across = side == 1 || side == 2 ? volume.half_z : -volume.half_z;
    const float cosine = std::cos(volume.yaw);
    const float sine = std::sin(volume.yaw);
    return {x + along * cosine + across * sine, y, z + across * cosine - along * sine};
  }

  /// Floors are lowest, cells lie on them, other polygons on those, and lines and points on top.
  static float storey_of(duDebugDrawPrimitives primitive, DebugKind kind) {
    if (primitive != DU_DRAW_TRIS) return 4;
    if (kind == DebugKind::floor) return 1;
    return kind == DebugKind::cell ? 2 : 3;
  }

  /// False if the shape is not to be drawn.
  bool begin(duDebugDrawPrimitives primitive, const DebugMeaning& meaning) {
    colour_ = colour(meaning);
    if (colour_ == duTransCol(colour_, 0)) return false;
    lift_ = def_.lift * storey_of(primitive, meaning.kind);
    if (primitive_ == primitive) return true;
    finish();
    primitive_ = primitive;
    target_.depthMask(false);
    target_.begin(primitive, primitive == DU_DRAW_POINTS ? point_size : line_width);
    return true;
  }

  void vertex(Vec3 point) { target_.vertex(point.x, point.y + lift_, point.z, colour_); }

  void segment(Vec3 start, Vec3 end) {
    vertex(start);
    vertex(end);
  }

  duDebugDraw& target_;
  DrawerDef def_;
  std::optional<duDebugDrawPrimitives> primitive_;  ///< Of the batch that is open.
  unsigned int colour_ = 0;
  float lift_ = 0;
};

}  // namespace throng::debug_utils
