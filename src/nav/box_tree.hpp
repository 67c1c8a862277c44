// A bounding volume hierarchy of axis-aligned boxes, split at the median. It is used over the tiles
// of a mesh and over the polygons of each tile.
#pragma once

#include <cstdint>
#include <span>

#include "base/math.hpp"
#include "base/memory.hpp"

namespace throng::nav {

struct Box {
  Vec3 low{huge, huge, huge};
  Vec3 high{-huge, -huge, -huge};

  static Box around(Vec3 centre, Vec3 reach) { return {centre - reach, centre + reach}; }
  static Box everywhere() { return around({}, {huge, huge, huge}); }

  bool is_everywhere() const { return high.x >= huge; }

  void include(Vec3 p) { include(Box{p, p}); }
  void include(const Box& b) {
    low = {std::min(low.x, b.low.x), std::min(low.y, b.low.y), std::min(low.z, b.low.z)};
    high = {std::max(high.x, b.high.x), std::max(high.y, b.high.y), std::max(high.z, b.high.z)};
  }
  Box grown(Vec3 by) const { return {low - by, high + by}; }
  Box at_any_height() const { return {{low.x, -huge, low.z}, {high.x, huge, high.z}}; }
  bool overlaps(const Box& b) const {
    // One branch is mispredicted less often than six.
    return std::max({low.x - b.high.x, b.low.x - high.x, low.z - b.high.z, b.low.z - high.z,
                     low.y - b.high.y, b.low.y - high.y}) <= 0;
  }
  float distance_squared(Vec3 p) const {
    return length_squared(Vec3{std::max({low.x - p.x, p.x - high.x, 0.0F}),
                               std::max({low.y - p.y, p.y - high.y, 0.0F}),
                               std::max({low.z - p.z, p.z - high.z, 0.0F})});
  }
};

class BoxTree {
 public:
  struct Item {
    Box box;
    std::uint32_t id = 0;
  };

  explicit BoxTree(const Allocator& memory) : nodes_(memory) {}

  /// Reorders `items`.
  void build(std::span<Item> items);

  bool empty() const { return nodes_.empty(); }
  Box bounds() const { return nodes_.empty() ? Box{} : nodes_.front().box; }

  /// Calls `visit(id)` for each item whose box, and whose ancestors' boxes, pass `wanted(box)`.
  template <class Wanted, class Visit>
  void search(Wanted wanted, Visit visit) const {
    for (std::uint32_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      const bool enter = wanted(node.box);
      if (enter && node.id != none) visit(node.id);
      at = enter ? at + 1 : node.after;
    }
  }

 private:
  /// Nodes lie in depth-first order, so a search needs no stack.
  struct Node {
    Box box;
    std::uint32_t id = none;  ///< Set in leaves.
    std::uint32_t after = 0;  ///< The first node outside this subtree.
  };

  void add_subtree(std::span<Item> items);

  Array<Node> nodes_;
};

}  // namespace throng::nav
