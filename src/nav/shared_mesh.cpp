#include "nav/shared_mesh.hpp"

#include "base/archive.hpp"
#include "base/check.hpp"
#include "nav/mesh_editor.hpp"

namespace throng::nav {

SharedMesh::Observer::Observer(const SharedMesh& mesh, Follow follow, void* context)
    : mesh_(mesh), follow_(follow), context_(context), link_(&mesh.first_observer_) {
  const std::scoped_lock lock(mesh.observers_lock_);
  next_ = std::exchange(*link_, this);
  if (next_ != nullptr) next_->link_ = &next_;
}

SharedMesh::Observer::~Observer() {
  const std::scoped_lock lock(mesh_.observers_lock_);
  *link_ = next_;
  if (next_ != nullptr) next_->link_ = link_;
}

Status SharedMesh::change_tiles(std::span<const TileDef> add, std::span<const TileKey> remove) {
  return MeshEditor(*this).change_tiles(add, remove);
}

void SharedMesh::set_flags(PolyIndex index, std::uint32_t flags) {
  THRONG_ASSERT(exists(index));
  if (std::exchange(table_.edit(index).flags, flags) != flags) announce_poly(index);
}

void SharedMesh::set_area(PolyIndex index, std::uint32_t area) {
  THRONG_ASSERT(exists(index) && area < area_count);
  if (std::exchange(table_.edit(index).area, static_cast<std::uint8_t>(area)) != area) {
    announce_poly(index);
  }
}

Status SharedMesh::set_occluders(std::span<const Triangle> triangles, std::uint32_t group) {
  if (triangles.size() > NavMesh::max_occluders) {
    return fail(ErrorCode::limit, "a group has %zu occluders, but may have %u", triangles.size(),
                NavMesh::max_occluders);
  }
  for (const Triangle& triangle : triangles) {
    for (const Vec3 corner : triangle) {
      if (!is_sane(corner)) return Check().point("a corner of an occluder", corner).status();
    }
  }
  if (!triangles.empty()) hold_origin();
  const bool had_none = occluders().empty();
  Box box = own_tiling_.occluders.set(group, triangles, origin_);
  if (box.low.x > box.high.x) return {};
  if (had_none || occluders().empty()) box = Box::everywhere();
  ++revision_;
  log_change(box);
  announce({{}, {&box, 1}});
  return {};
}

void SharedMesh::announce_poly(PolyIndex index) {
  const Touched touched{index, detail(index).box};
  ++revision_;
  log_change(touched.box);
  announce({{&touched, 1}, {}});
}

void SharedMesh::announce(const MeshChange& change) {
  fingerprint_ = 0;
  own_tiling_.areas.update(*this, change.polys);
  const std::scoped_lock lock(observers_lock_);
  for (const Observer* one = first_observer_; one != nullptr; one = one->next_) {
    one->follow_(one->context_, change);
  }
}

std::uint64_t SharedMesh::fingerprint() const {
  if (const std::uint64_t known = fingerprint_; known != 0) return known;
  Hasher hasher;
  hasher.value(origin_);
  hasher.value(Vec3{def_.agent_radius, def_.agent_height, def_.agent_climb});
  each_poly([&](PolyIndex index) {
    const Poly& own = poly(index);
    hasher.value(std::array{index, own.flags, std::uint32_t{own.area}});
    hasher.value(Vec2{own.y, own.headroom});
    hasher.items(edges(index));
    hasher.items(bottlenecks(index));
  });
  for (const Tile& tile : tiles()) {
    if (tile.is_present()) hasher.items<std::array<Vec3, 3>>(tile.triangles);
  }
  if (!landmarks().pages.empty()) hasher.items<std::uint64_t>(landmarks().shapes);
  if (!occluders().empty()) hasher.value(occluders().fingerprint(Box::everywhere()));
  fingerprint_ = hasher.hash();
  return hasher.hash();
}

}  // namespace throng::nav
