// The public handle of a follower.
#include "throng/detour/live_mesh.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "follower.hpp"

namespace throng::detour {
namespace {

// The height sets a mesh's scale, and a person is about this many radii tall.
constexpr float radii_of_height = 3;

const dtMeshHeader* first_header(const dtNavMesh& source) {
  for (int slot = 0; slot < source.getMaxTiles(); ++slot) {
    if (const dtMeshHeader* header = source.getTile(slot)->header) return header;
  }
  return nullptr;
}

/// Detour needs none of a header's sizes to be set, so tiles made by hand often leave them out.
NavMeshDef baked_for(const dtMeshHeader& header, const LiveMeshDef& def) {
  const auto or_else = [](float size, float other) {
    return size > 0 ? std::min(size, max_coordinate) : other;
  };
  const float radius = def.agent_radius.value_or(or_else(header.walkableRadius, 0));
  const float likely_height = or_else(radii_of_height * radius, NavMeshDef{}.agent_height);
  return {.agent_radius = radius,
          .agent_height = def.agent_height.value_or(or_else(header.walkableHeight, likely_height)),
          .agent_climb = def.agent_climb.value_or(or_else(header.walkableClimb, 0)),
          .allocator = def.allocator};
}

Result<NavMesh> empty_mesh_for(const dtNavMesh& source, const LiveMeshDef& def) {
  if (source.getMaxTiles() <= 0) {
    return Error{ErrorCode::invalid_argument, "the dtNavMesh has not been initialised"};
  }
  const dtMeshHeader* header = first_header(source);
  if (header == nullptr && !(def.agent_radius && def.agent_height && def.agent_climb)) {
    return Error{ErrorCode::invalid_argument,
                 "the dtNavMesh has no tile to say what it was baked for: give agent_radius, "
                 "agent_height and agent_climb"};
  }
  return NavMesh::create(baked_for(header != nullptr ? *header : dtMeshHeader{}, def), {});
}

}  // namespace

Result<LiveMesh> LiveMesh::follow(const dtNavMesh& source, const LiveMeshDef& def) {
  const Result<NavMesh> mesh = empty_mesh_for(source, def);
  if (!mesh) return mesh.error();
  Follower* room = HostMemory<Follower>(def.allocator).allocate(1);
  LiveMesh live(std::construct_at(room, source, *mesh, def.allocator));
  if (const Result<Changes> changes = live.update(); !changes) return changes.error();
  return live;
}

LiveMesh::~LiveMesh() {
  if (follower_ == nullptr) return;
  const HostMemory<Follower> memory(follower_->memory());
  std::destroy_at(follower_);
  memory.deallocate(follower_, 1);
}

LiveMesh::LiveMesh(LiveMesh&& other) noexcept
    : follower_(std::exchange(other.follower_, nullptr)) {}

LiveMesh& LiveMesh::operator=(LiveMesh&& other) noexcept {
  std::swap(follower_, other.follower_);
  return *this;
}

NavMesh LiveMesh::mesh() const { return follower_->mesh(); }

void LiveMesh::note_tiles(int x, int y) { follower_->note_tiles(x, y); }

Status LiveMesh::note_polygon(PolygonRef polygon) { return follower_->note_polygon(polygon); }

bool LiveMesh::look(const Scan& scan) { return follower_->look(scan); }

Result<Changes> LiveMesh::update(const Scan& scan) { return follower_->update(scan); }

}  // namespace throng::detour
