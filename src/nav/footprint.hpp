// Footprints: the floor that obstacles take from an agent of the mesh's own size.
#pragma once

#include "nav/blockers.hpp"
#include "nav/mesh.hpp"

namespace throng::nav {

/// How exactly a mesh is cut. It changes only when the mesh's extent doubles or halves.
struct Grain {
  explicit Grain(const Mesh& mesh);

  float rounding;  ///< Shorter distances are rounding error.
  float snap;      ///< A vertex this near a cut lies on it, so no thinner piece is made.

  friend bool operator==(const Grain&, const Grain&) = default;
};

/// The headroom of floor that an obstacle stands on.
inline constexpr float no_headroom = -1;

/// A convex polygon around a solid that is grown by the mesh's radius.
struct Footprint {
  explicit Footprint(const Allocator& memory) : sides(memory) {}

  /// The headroom that it leaves over a polygon that it overlaps: `no_headroom` if it stands there,
  /// and `huge` if it is on another storey.
  float headroom_over(const Mesh& mesh, PolyIndex index) const;
  /// Orders them by their shapes and places alone, the larger first.
  bool comes_before(const Footprint& other) const;

  Solid solid;
  Box box;  ///< Around all floor that it can change.
  /// Their number is a power of two. Every quarter of them starts with a side of the solid's box.
  Array<Edge> sides;
};

class Footprints {
 public:
  explicit Footprints(const Allocator& memory) : all_(memory), solids_(memory) {}

  bool empty() const { return solids_.empty(); }
  const Footprint& operator[](std::uint32_t id) const { return all_[id]; }
  /// With their ids as `Blocker::obstacle`.
  const Blockers& solids() const { return solids_; }

  /// The id is not in use.
  void put(std::uint32_t id, const Solid& solid, const Mesh& mesh, const Grain& grain);
  /// Gives up the footprint.
  Footprint take(std::uint32_t id);

  /// Calls `visit(id)` for each whose box overlaps this one, until it returns false.
  template <class Visit>
  void each_in(const Box& box, Visit visit) const {
    const Box wide{box.low - margin_, box.high + margin_};
    bool goes_on = true;
    solids_.tree().search(
        [&](const Box& other) { return goes_on && wide.overlaps(other); },
        [&](std::uint32_t id) { goes_on = !all_[id].box.overlaps(box) || visit(id); });
  }

 private:
  Array<Footprint> all_;  ///< By id.
  Blockers solids_;
  Vec3 margin_;  ///< No footprint's box reaches further beyond its solid's.
};

}  // namespace throng::nav
