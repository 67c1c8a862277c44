// Line of sight over a mesh: past its occluders if it has any, and else past the walls that its
// edges imply.
#pragma once

#include "nav/blockers.hpp"
#include "nav/walk.hpp"

namespace throng::nav {

/// Eyes are at this share of a body's height.
inline constexpr float eye_share = 0.85F;

/// One end of a line of sight.
struct Eye {
  /// Its polygon is the nearest one. It has none over a hole in the floor, as within a tower.
  Place place;
  float floor = 0;  ///< The height of the floor under or around it.
  float y = 0;
};

/// Whether neither the level nor a closed door lies between two eyes.
bool is_in_view(const Mesh& mesh, const Eye& a, const Eye& b);

/// Whether an obstacle does. One that either eye is within or above, as in a tower, does not count.
bool is_hidden_by(const Blockers& solids, const Eye& a, const Eye& b);

/// Whether a ray toward a point has got there, or to the very hole that the point is in.
bool ends_at_hole(const Mesh& mesh, const Rules& rules, const Ray& ray, Vec2 point);

}  // namespace throng::nav
