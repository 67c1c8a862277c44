// The level's own triangles, which block sight.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "nav/box_tree.hpp"

namespace throng::nav {

using Triangle = std::array<Vec3, 3>;

/// A straight line between two points, made ready for tests against many boxes.
class Line {
 public:
  Line(Vec3 start, Vec3 end);

  /// By the slab method (Kay and Kajiya, "Ray Tracing Complex Scenes", 1986).
  bool meets(const Box& box) const {
    float enters = 0;
    float leaves = 1;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      const float low = (box.low.*axis - from.*axis) * inverse_.*axis;
      const float high = (box.high.*axis - from.*axis) * inverse_.*axis;
      enters = std::max(enters, std::min(low, high));
      leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves;
  }
  /// From either side. No line slips between two triangles that share an edge.
  bool meets(const Triangle& triangle) const;

  Vec3 from;
  Vec3 to;

 private:
  Vec3 inverse_;
};

class Occluders {
 public:
  explicit Occluders(const Allocator& memory) : groups_(memory) {}

  bool empty() const { return groups_.empty(); }
  /// Replaces a group by triangles in world coordinates. Returns the box around the old and the
  /// new.
  Box set(std::uint32_t id, std::span<const Triangle> triangles, Vec3 origin);

  bool block(const Line& line) const;
  /// Differs after a change to those that reach into a box.
  std::uint64_t fingerprint(const Box& box) const;
  std::uint32_t triangle_count() const;

 private:
  struct Group {
    explicit Group(const Allocator& memory) : triangles(memory), tree(memory) {}

    std::uint32_t id = 0;
    std::uint64_t hash = 0;
    Array<Triangle> triangles;
    BoxTree tree;
  };

  Array<Group> groups_;  ///< None is empty.
};

}  // namespace throng::nav
