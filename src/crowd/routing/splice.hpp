// Mending corridors in which obstacles have replaced some polygons by others.
//
// A short search joins the polygons before and after each break. Many corridors break at the same
// place, so each such joint is found once.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// It serves for one change of the floor.
class Splicer {
 public:
  explicit Splicer(Routing& routing) : routing_(routing) {}

  /// Returns false, and changes nothing, if the way is shut or has become much longer.
  bool mend(HotAgent& agent, nav::Place goal);

 private:
  struct Joint {
    nav::PolyIndex from = none;
    nav::PolyIndex to = none;
    std::array<float, 3> walker{};        ///< Its filter, width and height.
    SmallList<nav::PolyIndex, 24> polys;  ///< After `from`. Empty if there is no short way.
  };

  const Joint& joint(const HotAgent& agent, nav::PolyIndex from, nav::PolyIndex to);
  bool join_to(const HotAgent& agent, nav::PolyIndex poly);
  void append(nav::PolyIndex poly);

  Routing& routing_;
  Array<Joint> joints_{routing_.store.memory};  ///< By a hash of their ends. It is a pure cache.
  Array<nav::PolyIndex> mended_{routing_.store.memory};  ///< From the agent on.
};

}  // namespace throng::sim
