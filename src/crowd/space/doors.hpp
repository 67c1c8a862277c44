// A crowd's doors, which shut polygons of the mesh for this crowd alone.
#pragma once

#include "crowd/space/barrier_handles.hpp"
#include "nav/polygon_mark.hpp"
#include "throng/crowd.hpp"

namespace throng::sim {

struct Door {
  std::uint32_t generation = 0;
  std::uint32_t present = 0;
  std::uint32_t open = 1;
};

struct DoorPolygon {
  /// The polygon itself, or after its tile was replaced the one that lies in its place, or `none`.
  nav::PolyIndex resolve(const nav::Mesh& mesh) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(mark, door);
    if constexpr (!Archive::hashes) archive(ref);
  }

  PolygonRef ref = 0;
  nav::PolygonMark mark;
  std::uint32_t door = 0;
};

class Doors {
 public:
  explicit Doors(const Allocator& memory) : doors_(memory), polygons_(memory), shut_(memory) {}

  std::span<const Door> all() const { return doors_; }
  std::span<const DoorPolygon> polygons() const { return polygons_; }
  /// For a snapshot's reader, which gives them this mesh's refs.
  std::span<DoorPolygon> polygons() { return polygons_; }
  Status check(DoorId id) const { return check_handle(all(), id, "door"); }

  /// Every ref names a polygon of the mesh.
  Result<DoorId> add(const nav::Mesh& mesh, std::span<const PolygonRef> refs);
  /// Returns whether that is a change.
  bool set_open(DoorId id, bool open);
  /// The door is open.
  void remove(DoorId id);
  void restore(Array<Door> doors, Array<DoorPolygon> polygons);

  /// For `nav::Rules::shut`, as of the last `update`. Null while no door is closed.
  const std::uint16_t* shut() const { return shut_.empty() ? nullptr : shut_.data(); }
  nav::Box bounds(const nav::Mesh& mesh, DoorId id) const;
  /// A closed door that shuts the polygon.
  DoorId closed_on(const nav::Mesh& mesh, nav::PolyIndex poly) const;
  /// False between a change that adds polygons to the mesh and the next `update`.
  bool cover(const nav::Mesh& mesh) const {
    return shut_.empty() || shut_.size() >= mesh.poly_count();
  }
  /// Follows changes of the doors and of the mesh. Returns whether `shut` may have changed.
  bool update(const nav::Mesh& mesh);
  /// What `shut` would hold after an update.
  void find_shut(const nav::Mesh& mesh, Array<std::uint16_t>& shut) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(doors_, polygons_);
  }

 private:
  Array<Door> doors_;
  Array<DoorPolygon> polygons_;
  Array<std::uint16_t> shut_;  ///< By polygon, or empty.
};

}  // namespace throng::sim
