// Random points, uniformly distributed over the floor.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// On a mesh with no doors or obstacles. Empty if the filter of the rules admits no floor.
Place random_place(const Mesh& mesh, const Rules& rules, std::uint64_t seed);

/// On floor that can be walked to from `centre` without leaving the disc.
Place random_place_near(const Mesh& mesh, const Rules& rules, Place centre, float radius,
                        std::uint64_t seed);

}  // namespace throng::nav
