// Naming a polygon by where it lies, which outlasts its index and its ref.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

struct PolygonMark {
  Vec3 at;   ///< The middle of a polygon, or the start of a link.
  Vec3 end;  ///< The end of a link.
  std::uint32_t is_link = 0;

  PolygonMark moved(Vec3 by) const { return {at + by, end + by, is_link}; }
};

PolygonMark mark_of(const Mesh& mesh, PolyIndex index);
/// Whether this polygon lies at the mark.
bool bears_mark(const Mesh& mesh, PolyIndex index, const PolygonMark& mark);
/// `none` if nothing lies there.
PolyIndex find_marked(const Mesh& mesh, const PolygonMark& mark);

}  // namespace throng::nav
