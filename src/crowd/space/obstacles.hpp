// A crowd's obstacles, and its blockers: the obstacles and immovable agents that stand.
#pragma once

#include "crowd/space/barrier_handles.hpp"
#include "crowd/store/store.hpp"
#include "nav/blockers.hpp"

namespace throng::sim {

/// What the host's latest moves of an obstacle say of its velocity.
struct Travel {
  /// Several moves between two steps count as one.
  void note_move(Vec2 by, double time);
  /// Zero once the next move is overdue.
  Vec2 velocity(double time) const;

  double moved_at = 0;
  double moved_before_at = 0;
  Vec2 shift;  ///< Between those two times.
};

struct Obstacle {
  template <class Archive>
  void archive(Archive& archive) {
    archive(generation, present, volume, travel);
  }

  std::uint32_t generation = 0;
  std::uint32_t present = 0;
  Volume volume;
  Travel travel;
  nav::Solid solid;  ///< The volume in the mesh's coordinates.
};

Status check_volume(const Volume& volume);
nav::Solid to_solid(const nav::Mesh& mesh, const Volume& volume);

/// An obstacle that agents dodge by its velocity, and do not plan around.
struct Mover {
  nav::Solid solid;
  Vec2 velocity;
};

/// Volumes have passed `check_volume`.
class Obstacles {
 public:
  explicit Obstacles(const Allocator& memory)
      : all_(memory), index_(memory), blockers_(memory), movers_(memory) {}

  std::span<const Obstacle> all() const { return all_; }
  Status check(ObstacleId id) const { return check_handle(all(), id, "obstacle"); }

  Result<ObstacleId> add(Store& store, const Volume& volume);
  void move(Store& store, ObstacleId id, const Volume& volume);
  void remove(Store& store, ObstacleId id);
  void restore(Store& store, Array<Obstacle> obstacles);
  /// Works out their solids. Call it after the obstacles have been read from an archive.
  void rebuild(Store& store);

  const nav::Blockers& index() const { return index_; }
  /// As of the last `update_blockers`, so that they hold still within a phase.
  const nav::Blockers& blockers() const { return blockers_; }
  std::span<const Mover> movers() const { return movers_; }
  void update_blockers(const Store& store);

  template <class Archive>
  void archive(Archive& archive) {
    archive(all_);
  }

 private:
  void reindex(Store& store);

  Array<Obstacle> all_;
  nav::Blockers index_;
  nav::Blockers blockers_;
  Array<Mover> movers_;
  std::uint32_t seen_immovables_ = 0;  ///< The revision that `blockers_` shows.
  bool obstacles_changed_ = true;      ///< Since then.
};

}  // namespace throng::sim
