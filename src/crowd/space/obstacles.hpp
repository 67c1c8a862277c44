// A crowd's obstacles. One that stands is cut out of the floor, and one that moves fast is dodged.
// One that creeps is cut out again each time it has gone a little way.
#pragma once

#include "crowd/space/barrier_handles.hpp"
#include "crowd/space/floor_changes.hpp"
#include "crowd/store/store.hpp"

namespace throng::sim {

/// What the host's latest moves of an obstacle say of its velocity.
struct Travel {
  /// Several moves between two steps count as one.
  void note_move(Vec2 by, double time);
  /// False for a single jump, and once the next move is overdue.
  bool goes_on(double time) const;
  Vec2 velocity() const;

  double moved_at = 0;
  double moved_before_at = 0;
  Vec2 shift;  ///< Between those two times.
};

struct Obstacle {
  enum Pace : std::uint32_t { stands, creeps, runs };

  template <class Archive>
  void archive(Archive& archive) {
    archive(generation, present, volume, travel, pace, cut);
  }

  std::uint32_t generation = 0;
  std::uint32_t present = 0;
  Volume volume;
  Travel travel;
  Pace pace = stands;
  Volume cut;  ///< As it is cut out of the floor, unless it runs.
};

Status check_volume(const Volume& volume);
nav::Solid to_solid(const nav::Mesh& mesh, const Volume& volume);
/// An obstacle's base is usually on the real ground, which lies a little below the baked floor.
nav::Solid obstacle_solid(const nav::Mesh& mesh, const Volume& volume);

/// Volumes have passed `check_volume`. Each change of the floor is added to `changes`.
class Obstacles {
 public:
  explicit Obstacles(const Allocator& memory)
      : all_(memory), moving_(memory), free_(memory), stopped_(memory) {}

  std::span<const Obstacle> all() const { return all_; }
  Status check(ObstacleId id) const { return check_handle(all(), id, "obstacle"); }
  bool is_sound() const;

  Result<ObstacleId> add(Store& store, FloorChanges& changes, const Volume& volume);
  void move(Store& store, FloorChanges& changes, ObstacleId id, const Volume& volume);
  void remove(Store& store, FloorChanges& changes, ObstacleId id);
  /// Cuts out those that have stopped.
  void update(Store& store, FloorChanges& changes);

  void assign(Array<Obstacle> obstacles) { all_ = std::move(obstacles); }
  /// Call it once they have been assigned or read.
  void index_all(const nav::Mesh& mesh);
  /// The shapes that are to be cut out of the floor.
  Array<nav::Blocker> cuts(const Store& store) const;

  /// Those that do not stand, where they are now. Agents keep out of them by pushes.
  const nav::Blockers& moving() const { return moving_; }

  template <class Archive>
  void archive(Archive& archive) {
    archive(all_);
  }

 private:
  void set_pace(Store& store, FloorChanges& changes, std::uint32_t index, Obstacle::Pace pace);

  Array<Obstacle> all_;
  nav::Blockers moving_;
  FreeHandles free_;
  Array<std::uint32_t> stopped_;  ///< Scratch, with room for all.
};

}  // namespace throng::sim
