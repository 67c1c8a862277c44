// A crowd's doors, as counts on the mesh's polygons.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// The polygon itself, or after its tile was replaced the one that lies in its place, or `none`.
nav::PolyIndex resolve(const nav::Mesh& mesh, const DoorPolygon& polygon);

/// Fills `shut` for the mesh as it is now. It is left empty if no door is closed.
void count_closed_doors(const World& world, Array<std::uint16_t>& shut);

/// Tells the crowd's influence map of `World::shut`.
void share_doors(World& world);

/// Follows a change of the doors or of the mesh.
void update_doors(World& world);

}  // namespace throng::sim
