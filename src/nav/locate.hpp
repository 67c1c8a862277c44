// Finding the floor near a point.
#pragma once

#include <functional>

#include "nav/mesh.hpp"

namespace throng::nav {

/// Rules that admit every polygon that has a flag.
Rules open_rules();

/// The nearest floor within `reach` of `point` along each axis, or an empty place. Floor straight
/// below or above, within a step's height, wins over floor that lies nearer but to the side.
Place locate(const Mesh& mesh, const Rules& rules, Vec3 point, Vec3 reach);

/// The point on this one polygon, which may be `none`. Empty unless the rules admit that, and the
/// point lies over it and within the reach of its height.
Place locate_on(const Mesh& mesh, const Rules& rules, PolyIndex index, Vec3 point, Vec3 reach);

/// As `locate`, but on any polygon whatever its flags.
Place locate_any(const Mesh& mesh, Vec3 point, Vec3 reach);
/// `locate_any` for each of many points, in less time. The coordinates are finite.
Array<Place> locate_each(const Mesh& mesh, std::span<const Vec3> points, Vec3 reach);
/// As in Detour, the point need only be near a polygon's box: on a hillside, one without height
/// detail can lie far from the true ground. Polygons from before a revision of the mesh are left
/// out.
Place locate_by_box(const Mesh& mesh, Vec3 point, Vec3 reach, std::uint32_t born_from);
/// Where an end of an off-mesh link is joined.
Place locate_link_end(const Mesh& mesh, Vec3 point, float radius);

/// The floor of one connected part that lies nearest `point`, however far away.
Place nearest_in_part(const Mesh& mesh, const Rules& rules, Vec3 point, std::uint32_t part,
                      const std::function<bool(PolyIndex)>& is_left_out = {});

/// Where a walker goes instead of a goal that is shut to it, or in another part. Of the sides of a
/// building that are equally near, it is the one that faces the walker.
Place stand_in_for(const Mesh& mesh, const Rules& rules, Place goal, Place walker);

/// `locate` for a point of the host's, in world coordinates, with an error that calls it `name`.
Result<Place> place_point(const Mesh& mesh, const Rules& rules, const char* name, Vec3 point,
                          Vec3 reach);

}  // namespace throng::nav
