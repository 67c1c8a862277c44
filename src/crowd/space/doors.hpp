// A crowd's doors, which shut polygons of the mesh for this crowd alone.
#pragma once

#include "base/chains.hpp"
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
    archive(mark, door, number);
    if constexpr (!Archive::hashes) archive(ref);
  }

  PolygonRef ref = 0;
  nav::PolygonMark mark;
  std::uint32_t door = 0;
  /// The polygon itself, or after its tile was replaced the one that lies in its place, or `none`.
  nav::PolyIndex poly = none;
  std::uint32_t number = 0;  ///< Among those of its door, in the order in which they were given.
};

class Doors {
 public:
  explicit Doors(const Allocator& memory)
      : doors_(memory),
        polygons_(memory),
        free_(memory),
        by_door_(memory),
        by_square_(memory),
        closed_by_poly_(memory) {}

  std::span<const Door> all() const { return doors_; }
  /// In no order that means anything.
  std::span<const DoorPolygon> polygons() const { return polygons_; }
  /// Door by door, each as they were given.
  Array<DoorPolygon> polygons_in_order() const;
  /// Those of one door that the mesh has now, as they were given.
  std::vector<PolygonRef> refs_of(const nav::Mesh& shared, DoorId id) const;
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
  /// The polygons of each door are in their order, and need no numbers.
  void assign(Array<Door> doors, Array<DoorPolygon> polygons);
  /// Call it once they have been assigned or read, and are sound. It applies them all.
  void restore(Store& store);
  /// Finds the polygons of the doors within a box again, and shuts those of the closed ones.
  /// Returns how many polygons it looked at.
  std::size_t apply(Store& store, const nav::Box& box);

  /// Of the closed doors that shut a polygon of the shared mesh, the one with the lowest index.
  DoorId closed_on(nav::PolyIndex poly) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(doors_, polygons_);
  }

 private:
  /// These three are for the polygon at this place of `polygons_`.
  void list(std::uint32_t place, NumberKey square);
  void unlist(std::uint32_t place);
  /// Call it when its `poly` has changed, or its door has opened or closed.
  void list_if_closed(std::uint32_t place);
  bool is_shut(nav::PolyIndex poly) const { return closed_by_poly_.first({poly}) != none; }
  void find_again(Store& store, std::uint32_t place);

  Array<Door> doors_;
  Array<DoorPolygon> polygons_;

  // These follow from the above. Their items are places of `polygons_`.
  FreeHandles free_;
  Chains<NumberKey> by_door_;
  Chains<NumberKey> by_square_;  ///< Of a coarse grid, in which its mark lies.
  Chains<NumberKey> closed_by_poly_;
};

}  // namespace throng::sim
