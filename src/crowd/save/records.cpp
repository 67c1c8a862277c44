#include "crowd/save/records.hpp"

#include "base/check.hpp"

namespace throng::sim {

StoredPolygon stored_polygon(const nav::Mesh& mesh, const nav::PolygonMark& mark) {
  const nav::PolygonMark placed = mark.moved(mesh.origin());
  return {tame(placed.at), tame(placed.end),
          mark.is_link != 0 ? StoredPolygon::link : StoredPolygon::floor};
}

StoredPolygon stored_polygon(const nav::Mesh& mesh, PolygonRef ref) {
  const nav::PolyIndex index = mesh.find(ref);
  return index != none ? stored_polygon(mesh, nav::mark_of(mesh, index)) : StoredPolygon{};
}

nav::PolygonMark mark_of(const nav::Mesh& mesh, const StoredPolygon& stored) {
  return {mesh.to_local(stored.at), mesh.to_local(stored.end),
          stored.kind == StoredPolygon::link ? 1U : 0U};
}

PolygonRef ref_of(const nav::Mesh& mesh, const StoredPolygon& stored) {
  if (stored.kind == StoredPolygon::nothing || !is_sane(stored.at)) return 0;
  const nav::PolyIndex index = nav::find_marked(mesh, mark_of(mesh, stored));
  return index != none ? mesh.detail(index).ref : 0;
}

}  // namespace throng::sim
