// Debug drawing: hands a drawer the shapes that reach into a region.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "throng/debug_draw.hpp"

namespace throng::debug {

inline DebugMeaning about(const PolygonInfo& polygon, DebugMeaning meaning) {
  meaning.polygon = polygon.ref;
  meaning.area = polygon.area;
  meaning.flags = polygon.flags;
  return meaning;
}

/// Whether the box around the points touches the region. With no region, everything does.
inline bool reaches(std::span<const Vec3> points, const std::optional<Bounds>& region) {
  if (!region) return true;
  const auto overlaps = [&](float Vec3::*axis) {
    const auto [low, high] = std::ranges::minmax(points, {}, axis);
    return low.*axis <= region->high.*axis && high.*axis >= region->low.*axis;
  };
  return overlaps(&Vec3::x) && overlaps(&Vec3::y) && overlaps(&Vec3::z);
}

class Pen {
 public:
  explicit Pen(DebugDrawer& drawer, const std::optional<Bounds>& region = {})
      : drawer_(drawer), region_(region) {}

  void point(Vec3 position, const DebugMeaning& meaning) {
    if (reaches({&position, 1}, region_)) drawer_.point(position, meaning);
  }

  void line(Vec3 start, Vec3 end, const DebugMeaning& meaning) {
    if (reaches(std::array{start, end}, region_)) drawer_.line(start, end, meaning);
  }

  void polygon(std::span<const Vec3> corners, const DebugMeaning& meaning) {
    if (reaches(corners, region_)) drawer_.polygon(corners, meaning);
  }

  void polygon(const PolygonInfo& info, const DebugMeaning& meaning) {
    corners_.clear();
    for (const PolygonEdge& edge : info.edges) corners_.push_back(edge.start);
    polygon(corners_, about(info, meaning));
  }

  /// Passes over links, and over polygons whose tile is gone.
  void polygons(const NavMesh& mesh, std::span<const PolygonRef> refs,
                const DebugMeaning& meaning) {
    for (const PolygonRef ref : refs) {
      const Result<PolygonInfo> info = mesh.polygon(ref);
      if (info && info->edges.size() >= 3) polygon(*info, meaning);
    }
  }

  void volume(const Volume& volume, const DebugMeaning& meaning) {
    const float reach = std::max(volume.radius, std::hypot(volume.half_x, volume.half_z));
    const auto [x, y, z] = volume.base;
    const std::array<Vec3, 2> box{
        {{x - reach, y, z - reach}, {x + reach, y + volume.height, z + reach}}};
    if (reaches(box, region_)) drawer_.volume(volume, meaning);
  }

 private:
  DebugDrawer& drawer_;
  std::optional<Bounds> region_;
  std::vector<Vec3> corners_;
};

}  // namespace throng::debug
