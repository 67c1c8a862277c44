// Checking the host's tiles, and copying them into the mesh's own form.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

Status check_tile(const TileDef& def, const NavMeshDef& mesh);

/// `def` has passed `check_tile`. Coordinates become relative to `origin`.
Tile import_tile(const TileDef& def, Vec3 origin, const Allocator& memory);

Box outline_box(const Tile& tile, std::uint32_t outline);

}  // namespace throng::nav
