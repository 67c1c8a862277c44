// The area of a mesh's floor, summed over ranges of polygons, to pick a polygon by its area. It is
// a radix tree over their indices. Each node sums each value of the flags apart, so that a filter
// which admits little floor costs no more than any other.
//
// A sum is always worked out afresh from those below it, so it does not depend on the history.
#pragma once

#include <array>

#include "nav/polygon.hpp"

namespace throng::nav {

class Mesh;
struct Touched;

/// A polygon counts with the area of its box, seen from above.
class AreaTree {
 public:
  explicit AreaTree(const Allocator& memory);

  /// Call it for polygons that have come, gone or got other flags.
  void update(const Mesh& mesh, std::span<const Touched> polys);

  /// Of the floor that a filter admits.
  double total(const Filter& filter) const;
  /// The polygon at which the sum of those areas, in the order of the indices, passes `area`. The
  /// total must be above 0.
  PolyIndex find(const Mesh& mesh, const Filter& filter, double area) const;

 private:
  static constexpr std::uint32_t child_bits = 5;
  static constexpr std::uint32_t child_count = 1U << child_bits;
  /// Enough for any index. A child of the lowest level is a group of `child_count` polygons.
  static constexpr std::uint32_t level_count = 6;

  struct Sum {
    std::uint32_t flags = 0;
    std::uint32_t child = 0;
    double area = 0;
  };
  /// Sorted by flags, then child. None is 0.
  using Node = Array<Sum>;

  void update_group(const Mesh& mesh, std::uint32_t group);
  void set_sum(std::uint32_t group, std::uint32_t flags, double area);

  Array<Array<Node>> levels_;
};

}  // namespace throng::nav
