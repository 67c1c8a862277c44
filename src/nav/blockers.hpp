// The true shapes of obstacles and immovable agents, and lines and bodies against them.
#pragma once

#include "nav/dynamic_tree.hpp"

namespace throng::nav {

/// An upright rectangle with rounded corners: with no half sizes a cylinder, with no radius a box.
struct Solid {
  Vec2 centre;
  Vec2 axis{1, 0};  ///< The unit direction of its own x axis.
  Vec2 half;        ///< Half extents of the inner rectangle.
  float radius = 0;
  float low = 0;   ///< The height of its base.
  float high = 0;  ///< The height of its top.

  Box box() const;
  /// The signed distance to `p`, negative inside. `outward` receives its gradient.
  float clearance(Vec2 p, Vec2& outward) const;
  float clearance(Vec2 p) const;
  /// The least clearance along a segment. If the segment passes through the inner rectangle, it is
  /// very negative.
  float clearance_along(Vec2 p, Vec2 q) const;
};

struct Blocker {
  Solid solid;
  std::uint32_t owner = none;  ///< The agent whose body it is, if it is one.
  std::uint32_t layers = 0;
  std::uint32_t obstacle = none;  ///< Its index among the obstacles, if it is one.
};

/// The shape and collision mask of an agent that must keep out of blockers.
struct Walker {
  float radius = 0;
  float height = 0;
  std::uint32_t mask = none;     ///< The layers of the agents that block it.
  std::uint32_t ignored = none;  ///< An owner that does not block it.
};

class Blockers {
 public:
  explicit Blockers(const Allocator& memory) : all_(memory), tree_(memory) {}

  void clear() { tree_.clear(); }
  /// The id is not in use.
  void put(std::uint32_t id, const Blocker& blocker);
  void erase(std::uint32_t id) { tree_.erase(all_[id].solid.box(), id); }
  bool empty() const { return tree_.empty(); }
  const Blocker& operator[](std::uint32_t id) const { return all_[id]; }
  /// Of the ids, with their solids' boxes.
  const DynamicTree& tree() const { return tree_; }

  /// Calls `visit(blocker)` for those that block the walker and that it may touch between two
  /// points.
  template <class Visit>
  void each_near(const Walker& walker, Vec3 from, Vec3 to, Visit visit) const {
    Box box;
    box.include(from);
    box.include(to);
    box = box.grown({walker.radius, 0, walker.radius});
    box.high.y += walker.height;
    tree_.each_in(box, [&](std::uint32_t id) {
      const Blocker& blocker = all_[id];
      if (blocker.owner == none ||
          (blocker.owner != walker.ignored && (blocker.layers & walker.mask) != 0)) {
        visit(blocker);
      }
    });
  }

  /// Whether a walker at this point overlaps a blocker.
  bool cover(const Walker& walker, Vec3 at) const;
  /// Whether the line leads into a blocker. A walker that is in one already may move out of it.
  bool stop(const Walker& walker, Vec3 from, Vec3 to) const;
  /// The fraction of the line that is free, by bisection. `normal` receives that of what ends it.
  float free_share(const Walker& walker, Vec3 from, Vec3 to, Vec2& normal) const;

 private:
  Array<Blocker> all_;  ///< By id.
  DynamicTree tree_;
};

}  // namespace throng::nav
