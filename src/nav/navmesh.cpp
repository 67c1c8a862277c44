// The public handle of a mesh.
#include "throng/navmesh.hpp"

#include "base/check.hpp"
#include "nav/queries.hpp"
#include "nav/shared_mesh.hpp"

namespace throng {

namespace {

Error unknown_polygon(PolygonRef ref) {
  return fail(ErrorCode::stale_handle, "the mesh has no polygon %llu",
              static_cast<unsigned long long>(ref));
}

PolygonInfo describe_polygon(const nav::Mesh& mesh, nav::PolyIndex index) {
  const nav::PolyDetail& detail = mesh.detail(index);
  PolygonInfo info{detail.ref, mesh.tiles()[detail.tile].key, mesh.poly(index).flags,
                   mesh.poly(index).area, mesh.part(index)};
  if (mesh.poly(index).headroom < huge) info.headroom = mesh.poly(index).headroom;
  for (const nav::Edge& side : mesh.sides(index)) {
    info.edges.push_back({mesh.to_world(nav::Place{side.a, index}),
                          side.neighbour == none ? 0 : mesh.detail(side.neighbour).ref});
  }
  return info;
}

}  // namespace

// A `shared_ptr` made without RTTI would fail a host's check of virtual tables, so the mesh counts
// its own handles.
NavMesh::NavMesh(nav::SharedMesh* mesh) : mesh_(mesh) { ++mesh_->handles; }

NavMesh::NavMesh(const NavMesh& other) : NavMesh(other.mesh_) {}

NavMesh& NavMesh::operator=(const NavMesh& other) {
  NavMesh copy(other);
  std::swap(mesh_, copy.mesh_);
  return *this;
}

NavMesh::~NavMesh() {
  if (--mesh_->handles == 0) destroy(mesh_->def().allocator, mesh_);
}

Result<NavMesh> NavMesh::create(const NavMeshDef& def, std::span<const TileDef> tiles) {
  Check check;
  check.not_negative("agent_radius", def.agent_radius)
      .positive("agent_height", def.agent_height)
      .not_negative("agent_climb", def.agent_climb)
      .allocator(def.allocator);
  if (check.failed()) return check.error();
  const NavMesh mesh(throng::create<nav::SharedMesh>(def.allocator, def));
  if (const Status status = mesh.mesh_->change_tiles(tiles, {}); !status) return status.error();
  return mesh;
}

Status NavMesh::change_tiles(std::span<const TileDef> add, std::span<const TileKey> remove) {
  return mesh_->change_tiles(add, remove);
}

Status NavMesh::set_flags(PolygonRef polygon, std::uint32_t flags) {
  const nav::PolyIndex index = mesh_->find(polygon);
  if (index == none) return unknown_polygon(polygon);
  mesh_->set_flags(index, flags);
  return {};
}

Status NavMesh::set_area(PolygonRef polygon, std::uint32_t area) {
  const nav::PolyIndex index = mesh_->find(polygon);
  if (index == none) return unknown_polygon(polygon);
  if (Check check; check.within("area", area, 0, area_count - 1).failed()) return check.error();
  mesh_->set_area(index, area);
  return {};
}

Status NavMesh::set_occluders(std::span<const std::array<Vec3, 3>> triangles, std::uint32_t group) {
  return mesh_->set_occluders(triangles, group);
}

Result<MeshPoint> NavMesh::nearest_point(Vec3 point, const QueryOptions& options) const {
  if (const Status status = nav::check_options(options); !status) return status.error();
  return nav::Queries(*mesh_, options).nearest_point({point});
}

Result<Path> NavMesh::find_path(Vec3 from, Vec3 to, const QueryOptions& options) const {
  if (const Status status = nav::check_options(options); !status) return status.error();
  return nav::Queries(*mesh_, options).find_path({from}, {to});
}

Result<RayHit> NavMesh::raycast(Vec3 from, Vec3 to, const QueryOptions& options) const {
  if (const Status status = nav::check_options(options); !status) return status.error();
  return nav::Queries(*mesh_, options).raycast({from}, to);
}

Result<MeshPoint> NavMesh::slide(Vec3 from, Vec3 to, const QueryOptions& options) const {
  if (const Status status = nav::check_options(options); !status) return status.error();
  return nav::Queries(*mesh_, options).slide({from}, to);
}

Result<MeshPoint> NavMesh::random_point(std::uint64_t seed, const QueryOptions& options) const {
  if (const Status status = nav::check_options(options); !status) return status.error();
  return nav::Queries(*mesh_, options).random_point(seed);
}

Result<MeshPoint> NavMesh::random_point_near(Vec3 centre, float radius, std::uint64_t seed,
                                             const QueryOptions& options) const {
  if (const Status status = nav::check_options(options); !status) return status.error();
  return nav::Queries(*mesh_, options).random_point_near({centre}, radius, seed);
}

NavMeshInfo NavMesh::info() const {
  NavMeshInfo info{.def = mesh_->def(),
                   .part_count = mesh_->part_count(),
                   .occluder_count = mesh_->occluders().triangle_count()};
  for (const nav::Tile& tile : mesh_->tiles()) {
    info.tile_count += tile.is_present() ? 1 : 0;
    info.polygon_count += count_of(tile.outlines);
    info.link_count += count_of(tile.links);
  }
  if (const nav::Box box = mesh_->bounds(); box.low.x <= box.high.x) {
    info.bounds = {mesh_->to_world(box.low), mesh_->to_world(box.high)};
  }
  return info;
}

Result<PolygonInfo> NavMesh::polygon(PolygonRef polygon) const {
  const nav::PolyIndex index = mesh_->find(polygon);
  if (index == none) return unknown_polygon(polygon);
  return describe_polygon(*mesh_, index);
}

std::vector<PolygonInfo> NavMesh::polygons() const {
  std::vector<PolygonInfo> all;
  mesh_->each_poly([&](nav::PolyIndex index) {
    if (mesh_->poly(index).side_count > 0) all.push_back(describe_polygon(*mesh_, index));
  });
  return all;
}

std::vector<LinkDef> NavMesh::links() const {
  std::vector<LinkDef> all;
  mesh_->each_poly([&](nav::PolyIndex index) {
    if (mesh_->poly(index).shape != nav::Shape::link) return;
    LinkDef link = mesh_->link(index).def;
    link.start = mesh_->to_world(link.start);
    link.end = mesh_->to_world(link.end);
    link.flags = mesh_->poly(index).flags;
    link.area = mesh_->poly(index).area;
    link.ref = mesh_->detail(index).ref;
    all.push_back(link);
  });
  return all;
}

}  // namespace throng
