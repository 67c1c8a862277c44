// Finding the mesh's bottlenecks.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// In world units. No wider bottleneck is recorded, so a body is kept out of gaps up to this wide.
inline float widest_bottleneck(const Mesh& mesh) { return 3 * mesh.def().agent_height; }

/// Only this fraction of the radius of a bottleneck's circle must be free of walls, since baked
/// walls are never quite straight.
inline constexpr float clear_share = 0.97F;

struct BottleneckUse {
  PolyIndex poly = none;
  Bottleneck bottleneck;
};

/// Appends the bottlenecks that start at a wall's corner, once for each polygon that they touch.
void find_bottlenecks(const Mesh& mesh, Place start, Array<BottleneckUse>& uses);

/// Whether the bottleneck passes within `slack` of the polygon, seen from above.
bool touches(const Mesh& mesh, PolyIndex index, const Bottleneck& bottleneck, float slack);

/// Cuts an edge of the walker's polygon down to the part that it gets to without passing a
/// bottleneck that is too narrow. Returns false if there is none.
bool clip_to_bottlenecks(const Mesh& mesh, const Rules& rules, Place from, Edge& edge);

/// How far the walker gets toward a point of its polygon: to just before any such bottleneck.
Vec2 short_of_bottlenecks(const Mesh& mesh, const Rules& rules, Place from, Vec2 to);

/// Puts them in an order that does not depend on how they were found, and keeps one of each.
void sort_bottlenecks(Array<Bottleneck>& bottlenecks);

}  // namespace throng::nav
