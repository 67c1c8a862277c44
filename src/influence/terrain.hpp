// What a map lies on: a navmesh or a plain grid.
//
// A "point" here has x and z in cells, and y as a height in the mesh's own coordinates.
#pragma once

#include <optional>

#include "base/table.hpp"
#include "influence/lattice.hpp"
#include "nav/shared_mesh.hpp"
#include "nav/sight.hpp"
#include "throng/influence.hpp"

namespace throng::influence {

/// A point on the floor, with its polygon if there is a mesh.
struct Footing {
  Vec3 point;
  nav::PolyIndex poly = none;
};

/// The floor that a point belongs to, although it may lie above that, or within a wall.
struct Perch {
  explicit operator bool() const { return footing.poly != none; }

  Footing footing;       ///< The nearest. On a grid its polygon is 0.
  bool is_open = false;  ///< The point is over that floor or its margin, and no obstacle is there.
};

/// One end of a line of sight.
struct Eye : nav::Eye {
  float feet = 0;  ///< The height that the host's own test is given.
};

/// A crowd's obstacles. Either may be null.
struct Solids {
  const nav::Blockers* standing = nullptr;
  const nav::Blockers* moving = nullptr;
};

/// The unit and the origin of points, both in world units.
struct Frame {
  float cell_size = 0;
  Vec3 origin;

  friend bool operator==(const Frame&, const Frame&) = default;
};

class Terrain {
 public:
  Terrain(const NavMesh& mesh, const InfluenceMapDef& def);
  Terrain(const GridDef& grid, const InfluenceMapDef& def);

  /// Null for a grid.
  const nav::Mesh* mesh() const { return mesh_; }
  /// The same without a crowd's doors and obstacles.
  const nav::SharedMesh* shared_mesh() const {
    return handle_ ? &nav::SharedMesh::of(*handle_) : nullptr;
  }
  /// Has it lie on the shared mesh, or on one that is cut from that and outlives it.
  void lay_on(const nav::Mesh* mesh, Solids solids = {}) {
    mesh_ = mesh;
    solids_ = solids;
    seen_revision_ = mesh->revision();
  }
  float cell_size() const { return cell_size_; }
  /// In world units. Floors closer than this in height count as one storey.
  float storey() const { return storey_; }
  /// How far above or below a point its floor may lie, in world units.
  float reach() const { return reach_; }

  Vec2 to_cells(Vec2 local) const { return (local - corner_) * cells_per_unit_; }
  Vec2 to_local(Vec2 cells) const { return cells * cell_size_ + corner_; }
  Vec3 from_world(Vec3 world) const {
    const Vec3 local = world - origin_;
    return lift(to_cells(flat(local)), local.y);
  }
  Vec3 to_world(Vec3 point) const { return lift(to_local(flat(point)), point.y) + origin_; }
  Footing footing(nav::Place place) const {
    return {lift(to_cells(place.at), mesh_->height(place)), place.poly};
  }
  nav::Place place(const Footing& footing) const {
    return {to_local(flat(footing.point)), footing.poly};
  }

  /// Admits every polygon that has a flag and is not shut.
  nav::Rules rules() const;
  /// Looks this many cells to each side, and any way down.
  Perch find_perch(Vec3 point, float range) const;
  /// The footing of a source with no cell, in a square. It has no polygon in a hole.
  Footing footing_on(nav::PolyIndex perch, Coord at) const;

  const Window& grid() const { return grid_; }
  bool grid_is_open(Coord c) const;
  void set_blocked(Coord c, bool blocked);
  /// Empty, or one byte for each cell of the grid.
  std::span<const std::uint8_t> blocked() const { return blocked_; }
  bool fits(std::span<const std::uint8_t> blocked) const {
    return blocked.empty() || (mesh_ == nullptr && blocked.size() == grid_.area());
  }
  void set_blocked(std::span<const std::uint8_t> blocked);

  /// Whether the floor has changed since `take_changes`.
  bool has_changed() const {
    return mesh_ != nullptr ? seen_revision_ != mesh_->revision() || lags_origin()
                            : !grid_changes_.empty();
  }
  /// Differs after any change to the floor or the frame.
  std::uint64_t version() const {
    return std::uint64_t{edits_} << 32 | (mesh_ != nullptr ? mesh_->revision() : 0);
  }
  /// Keeps the origin where it is, even if the mesh has yet to get a tile.
  void hold_origin() {
    if (handle_) nav::SharedMesh::to_change(*handle_).hold_origin();
  }
  /// Appends the squares in which it may have.
  void take_changes(Array<Window>& changes);
  /// Takes on the mesh's origin, which is settled only once the mesh has a tile. Returns what
  /// that adds to every point.
  Vec2 follow_origin();
  bool lags_origin() const { return mesh_ != nullptr && origin_ != mesh_->origin(); }
  Frame frame() const { return {cell_size_, origin_}; }
  /// A grid keeps its own frame, as its cells are its floor.
  void set_frame(const Frame& frame);
  /// The mesh's own box around these squares, at every height.
  nav::Box box_of(const Window& squares) const;
  /// Differs after a change to the floor in these squares.
  std::uint64_t fingerprint(const Window& squares) const;
  /// Equal for floors whose snapshots fit each other. Snapshots store it, so it never changes.
  std::uint64_t identity() const;

  /// Whether a straight walk leads from one to the other. It may start under an obstacle.
  bool joins(const nav::Rules& rules, const Footing& from, Vec3 to) const;
  /// The same from a source with no cell.
  bool opens_onto(const Footing& source, const Footing& to) const;

  // Sight (sight.cpp). Heights and radii are in world units, and 0 means the mesh's own agent's.

  void set_sight_test(const SightTest& test) { sight_ = test; }
  /// Whether a line may be clear where no straight walk leads.
  bool sees_over_edges() const {
    return sight_.sees != nullptr || (mesh_ != nullptr && !mesh_->occluders().empty());
  }
  float eye_height(float given) const;
  Eye eye_on(const Footing& where, float height) const;
  /// For a point of the host's, which may be anywhere.
  Eye eye_at(Vec3 point, float height) const;
  /// The one test of sight.
  bool sees(const Eye& from, const Eye& to) const;
  /// The same but for obstacles that move, which a stamp cannot keep up with.
  bool sees_for_stamp(const Eye& from, const Eye& to) const;
  bool sees_body(const Eye& from, const Footing& where, float radius, float height) const;

 private:
  /// It may start within a wall.
  bool grid_joins(Vec2 from, Vec2 to) const;
  Eye beside(const Eye& eye, Vec2 offset) const;

  std::optional<NavMesh> handle_;
  const nav::Mesh* mesh_ = nullptr;
  Solids solids_;
  SightTest sight_;
  Window grid_;
  Array<std::uint8_t> blocked_;  ///< Empty while no cell has been blocked.
  std::uint32_t seen_revision_ = 0;
  std::uint32_t edits_ = 0;
  Array<Window> grid_changes_;
  Table<Coord> change_in_column_;  ///< Its index among those, which keeps them few and small.
  float cell_size_ = 1;
  float cells_per_unit_ = 1;
  float storey_ = huge;
  float reach_ = huge;
  Vec3 origin_;
  Vec2 corner_;  ///< Of square (0, 0), relative to the origin.
};

}  // namespace throng::influence
