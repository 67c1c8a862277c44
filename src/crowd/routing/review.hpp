// How routes react to changes of the mesh, the filters, the doors and the obstacles.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// Drops the searches that `Space::changes` meet, and notes for review what they may have opened.
void notice_floor_change(Routing& routing);

/// The agent has changed its height. It asks for a new path if that may matter.
void review_height(Routing& routing, const HotAgent& agent, float before);

/// Whether a polygon of an agent's corridor, which is still there, lets it through as before.
class StillOpen {
 public:
  StillOpen(const Routing& routing, const HotAgent& agent)
      : space_(routing.space), rules_(routing.rules(agent)) {}

  bool operator()(nav::PolyIndex index) const {
    const nav::Poly& poly = space_.mesh.poly(index);
    const float width = rules_.width;
    return rules_.admits(poly) &&
           (poly.narrowest >= width ||
            !space_.changes.meet(space_.mesh.detail(index).box.grown({width, 0, width})));
  }

 private:
  const Space& space_;
  nav::Rules rules_;
};

/// Whether one polygon of a corridor still leads to the next. Both are still there. An obstacle can
/// part them only by giving the end of a link to another piece.
inline bool is_still_joined(const Space& space, nav::PolyIndex from, nav::PolyIndex to) {
  const bool is_floor =
      space.mesh.poly(from).side_count != 0 && space.mesh.poly(to).side_count != 0;
  return (is_floor && !space.tiles_changed()) || nav::find_portal(space.mesh, from, to) != nullptr;
}

/// How many polygons of the agent's corridor, from its own on, are still there and open to it.
std::uint32_t polygons_that_hold(const Routing& routing, const HotAgent& agent);

/// Asks for a new path if one is due. While changes go on, an agent gets one every few seconds.
/// Call it at least once a second.
void review_if_due(Routing& routing, const HotAgent& agent);

/// Goes through a share of the agents, and asks for a new path for each that could gain by what has
/// opened. They walk on meanwhile.
void review_routes(Routing& routing);

}  // namespace throng::sim
