// What a map lies on: a navmesh or a plain grid.
//
// A "point" here has x and z in cells, and y as a height in the mesh's own coordinates.
#pragma once

#include <optional>

#include "influence/lattice.hpp"
#include "nav/shared_mesh.hpp"
#include "throng/influence.hpp"

namespace throng::influence {

/// A point on the floor, with its polygon if there is a mesh.
struct Footing {
  Vec3 point;
  nav::PolyIndex poly = none;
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
  void lay_on(const nav::Mesh* mesh) {
    mesh_ = mesh;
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
  /// The floor at a point, if an obstacle stands on it.
  nav::PolyIndex cover_at(Vec3 point) const;
  void set_sight_test(const SightTest& test) { sight_ = test; }
  bool has_own_sight() const { return sight_.sees != nullptr; }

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
                            : grid_changes_.has_value();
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
  /// The host's test if there is one, or else `joins`.
  bool sees(const Footing& from, Vec3 to) const;

 private:
  bool grid_joins(Vec2 from, Vec2 to) const;

  std::optional<NavMesh> handle_;
  const nav::Mesh* mesh_ = nullptr;
  SightTest sight_;
  Window grid_;
  Array<std::uint8_t> blocked_;  ///< Empty while no cell has been blocked.
  std::uint32_t seen_revision_ = 0;
  std::optional<Window> grid_changes_;
  float cell_size_ = 1;
  float cells_per_unit_ = 1;
  float storey_ = huge;
  float reach_ = huge;
  Vec3 origin_;
  Vec2 corner_;  ///< Of square (0, 0), relative to the origin.
};

}  // namespace throng::influence
