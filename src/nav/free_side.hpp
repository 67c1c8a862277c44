// Getting out from under an obstacle or a door.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// The place itself if the rules admit it, or else the nearest floor that they do. From under an
/// obstacle it is, if there is any, the nearest that no wall hides and that is no mere nook.
Place free_side(const Mesh& mesh, const Rules& rules, Place under, const Allocator& memory);

}  // namespace throng::nav
