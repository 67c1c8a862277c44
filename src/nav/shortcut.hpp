// Straightening a corridor by raycasts, like Detour's `optimizePathVisibility`. A search picks
// polygons, and the shortest path may cut across others.
#pragma once

#include "nav/funnel.hpp"
#include "nav/walk.hpp"

namespace throng::nav {

/// A better end for a corridor: keep its first `keep` polygons and put `trail` after them,
/// reversed.
struct Shortcut {
  std::uint32_t keep = 0;
  Trail trail;  ///< From the walker's polygon on.
  /// If there is none: the corner is the end of a wall, so none will open as the walker comes near.
  bool is_walled = false;

  std::uint32_t size() const { return keep + trail.size(); }
  void apply(PolyIndex* corridor) const {
    std::reverse_copy(trail.begin(), trail.end(), corridor + keep);
  }
};

/// Looks for a straight line past the corner `first` to the one after it, up to `range` ahead, that
/// costs no more than the corridor does.
bool find_shortcut(const Mesh& mesh, const Rules& rules, Corridor corridor, Vec2 from,
                   const Corner& first, const Corner& second, float range, Shortcut& shortcut);

/// Takes shortcuts along the whole corridor.
void straighten(const Mesh& mesh, const Rules& rules, Array<PolyIndex>& corridor, Vec2 from,
                Vec2 end);

}  // namespace throng::nav
