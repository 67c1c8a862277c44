// A mesh that lies over another, with doors shut and obstacles cut into it. It owns only what
// differs, and reads the rest from below.
//
// A polygon that an obstacle overlaps gives way to pieces, which fill it exactly. Those under the
// obstacle are shut, as by a door, or have less headroom. So whatever reads a mesh sees obstacles,
// with no code of its own.
#pragma once

#include "nav/gaps.hpp"
#include "nav/pieces.hpp"

namespace throng::nav {

class CutMesh : public Mesh {
 public:
  /// After each change of `base`, call `follow` before anything else.
  CutMesh(const Mesh& base, const Allocator& memory);

  /// Both return the box of the floor that the obstacle takes. Ids are the caller's, and are small.
  Box add_obstacle(std::uint32_t id, const Solid& solid);
  Box remove_obstacle(std::uint32_t id);
  const Blockers& obstacles() const { return footprints_.solids(); }
  /// For a polygon or a link of the base, with all its pieces.
  void set_door_shut(PolyIndex index, bool shut);
  /// The polygons that have changed are then open, whatever doors had shut them.
  void follow(const MeshChange& change);

  /// The polygon of the base that a piece is, or was until lately, cut from. Any other is its own.
  PolyIndex parent_of(PolyIndex index) const {
    return pieces_.owns(index) ? pieces_.entry(index).parent : index;
  }
  /// A polygon of the base, or if that is cut its piece at a point.
  PolyIndex piece_at(PolyIndex parent, Vec2 at) const;
  Place on_piece(Place place) const { return {place.at, piece_at(place.poly, place.at)}; }
  /// Lets new pieces have the indices of those that have gone. Call it once nobody holds those.
  void settle() { pieces_.settle(); }

  /// Says which index each piece has.
  std::span<const PieceEntry> numbering() const { return pieces_.entries(); }
  /// Adds obstacles to a mesh that has never had one. Returns whether their pieces have the indices
  /// of a saved numbering.
  bool restore(std::span<const Blocker> solids, std::span<const PieceEntry> saved);
  /// Has a mesh that has never had an obstacle show another, which it must not outlive.
  void mirror(const CutMesh& other);
  /// Becomes what another over the same base is, unless that mirrors it. That is then fit only to
  /// be destroyed.
  void take(CutMesh& other);

 private:
  /// A side of a piece nearby.
  struct BackSide {
    std::uint64_t seam = 0;
    PolyIndex poly = none;
    std::uint32_t number = 0;
  };
  struct Portal {
    float from = 0;
    Vec2 end;
    PolyIndex neighbour = none;
  };

  Gaps::Scene scene() const { return {*base_, footprints_, grain_}; }
  bool is_cut(PolyIndex parent) const { return poly(parent).is_shut(shut_by::pieces); }
  /// Calls `visit(index)` for the pieces of a polygon that overlap a box.
  template <class Visit>
  void each_piece(PolyIndex parent, const Box& box, Visit visit) const {
    piece_tree_.each_in(box, [&](PolyIndex index) {
      if (pieces_.entry(index).parent == parent) visit(index);
    });
  }

  // Cutting (cut_mesh.cpp)

  void cut_around(const Box& changed);
  void cut(PolyIndex parent, const Box* changed);
  /// Appends them to `near_`.
  void find_pieces(PolyIndex parent, const Carver::Cell& cell);
  void retire_near();
  void mark_link_ends(PolyIndex parent, const Box& box);
  void add_piece(PolyIndex parent, const Carver::Piece& piece);
  void mark_neighbours(std::span<const Edge> edges);
  void change_grain();
  void finish();
  void find_bottlenecks(PolyIndex index);

  // Joining (cut_mesh_edges.cpp)

  void join_all();
  /// `near_` holds every piece that may be its neighbour.
  void join(PolyIndex index);
  void join_side(PolyIndex index, const Edge& side, std::uint32_t cut);

  Grain grain_;
  Footprints footprints_;
  Pieces pieces_;
  Gaps gaps_;

  // Scratch.
  Carver carver_{def_.allocator};
  Array<PolyIndex> made_{def_.allocator};      ///< They need edges and bottlenecks.
  Array<PolyIndex> unjoined_{def_.allocator};  ///< They need edges.
  Array<std::pair<PolyIndex, PolyIndex>> meetings_{
      def_.allocator};  ///< An old polygon, then a new neighbour.
  Array<PolyIndex> parents_{def_.allocator};
  Array<PolyIndex> near_{def_.allocator};
  Array<Carver::Piece> new_pieces_{def_.allocator};
  Array<BackSide> back_sides_{def_.allocator};
  Array<Portal> portals_{def_.allocator};
  Array<Edge> new_edges_{def_.allocator};
  Array<Bottleneck> new_bottlenecks_{def_.allocator};
};

}  // namespace throng::nav
