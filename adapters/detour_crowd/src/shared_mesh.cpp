#include "shared_mesh.hpp"

#include <algorithm>

#include "memory.hpp"

namespace throng::detour {
namespace {

int count_polygons(const dtNavMesh& source) {
  int count = 0;
  for (int slot = 0; slot < source.getMaxTiles(); ++slot) {
    if (const dtMeshHeader* header = source.getTile(slot)->header) count += header->polyCount;
  }
  return count;
}

bool names_radius(const dtNavMesh& source) {
  for (int slot = 0; slot < source.getMaxTiles(); ++slot) {
    if (const dtMeshHeader* header = source.getTile(slot)->header)
      return header->walkableRadius > 0;
  }
  return false;
}

Result<LiveMesh> convert(const dtNavMesh& source, bool stand_in, float largest_radius) {
  LiveMeshDef def{.allocator = detour_allocator()};
  if (!names_radius(source)) def.agent_radius = largest_radius;
  if (stand_in) {
    const NavMeshDef any;
    def = {any.agent_radius, any.agent_height, any.agent_climb, def.allocator};
  }
  return LiveMesh::follow(source, def);
}

}  // namespace

Result<std::shared_ptr<SharedMesh>> SharedMesh::follow(dtNavMesh& source, float largest_radius) {
  const bool stand_in = count_polygons(source) == 0;
  Result<LiveMesh> live = convert(source, stand_in, largest_radius);
  if (!live) return live.error();
  return std::allocate_shared<SharedMesh>(HostMemory<SharedMesh>(detour_allocator()), source,
                                          std::move(*live), stand_in, largest_radius);
}

SharedMesh::SharedMesh(dtNavMesh& source, LiveMesh live, bool stand_in, float largest_radius)
    : source_(source),
      live_(std::move(live)),
      stand_in_(stand_in),
      largest_radius_(largest_radius) {
  note_change();
}

Status SharedMesh::refresh(std::span<const dtPolyRef> watched, std::uint32_t slice) {
  const std::lock_guard looking(look_lock_);
  if (stand_in_) return replace_stand_in();
  for (const dtPolyRef polygon : watched) {
    // One that cannot be of this mesh is refused, and cannot have changed either.
    if (polygon != 0) live_.note_polygon(polygon);
  }
  if (!live_.look({.tiles = slice, .polygons = slice})) return {};
  const std::lock_guard changing(mesh_lock_);
  const Result<Changes> changes = live_.update({.tiles = 0, .polygons = 0});
  if (!changes) return changes.error();
  if (*changes != Changes{}) note_change();
  return {};
}

Status SharedMesh::replace_stand_in() {
  if (count_polygons(source_) == 0) return {};
  Result<LiveMesh> live = convert(source_, false, largest_radius_);
  if (!live) return live.error();
  const std::lock_guard changing(mesh_lock_);
  live_ = std::move(*live);
  stand_in_ = false;
  note_change();
  return {};
}

void SharedMesh::note_change() {
  ++revision_;
  whole_slice_ =
      static_cast<std::uint32_t>(std::max(count_polygons(source_), source_.getMaxTiles()));
}

}  // namespace throng::detour
