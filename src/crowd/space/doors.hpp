// A crowd's doors, which shut polygons of the mesh for this crowd alone.
#pragma once

#include "crowd/space/barrier_handles.hpp"
#include "crowd/store/store.hpp"
#include "nav/polygon_mark.hpp"

namespace throng::sim {

struct Door {
  std::uint32_t generation = 0;
  std::uint32_t present = 0;
  std::uint32_t open = 1;
};

struct DoorPolygon {
  template <class Archive>
  void archive(Archive& archive) {
    archive(mark, door);
    if constexpr (!Archive::hashes) archive(ref);
  }

  PolygonRef ref = 0;
  nav::PolygonMark mark;
  std::uint32_t door = 0;
  /// The polygon itself, or after its tile was replaced the one that lies in its place, or `none`.
  nav::PolyIndex poly = none;
};

class Doors {
 public:
  explicit Doors(const Allocator& memory) : doors_(memory), polygons_(memory) {}

  std::span<const Door> all() const { return doors_; }
  std::span<const DoorPolygon> polygons() const { return polygons_; }
  /// For a snapshot's reader, which gives them this mesh's refs.
  std::span<DoorPolygon> polygons() { return polygons_; }
  Status check(DoorId id) const { return check_handle(all(), id, "door"); }

  bool is_sound() const;

  /// Every ref names a polygon of the mesh.
  Result<DoorId> add(const nav::Mesh& shared, std::span<const PolygonRef> refs);
  /// Returns the box of the floor that it changes, if it changes the door.
  std::optional<nav::Box> set_open(Store& store, DoorId id, bool open);
  /// The door is open.
  void remove(DoorId id);
  void assign(Array<Door> doors, Array<DoorPolygon> polygons);
  /// Finds the polygons of the doors within a box again, and shuts those of the closed ones.
  void apply(Store& store, const nav::Box& box);

  /// A closed door that shuts a polygon of the shared mesh.
  DoorId closed_on(nav::PolyIndex poly) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(doors_, polygons_);
  }

 private:
  Array<Door> doors_;
  Array<DoorPolygon> polygons_;
  std::uint32_t first_free_ = 0;  ///< No handle before this is free.
};

}  // namespace throng::sim
