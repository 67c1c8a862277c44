// The converted mesh of one or more dtCrowds, which may be updating on several threads at once.
#pragma once

#include <DetourNavMesh.h>

#include <memory>
#include <mutex>
#include <shared_mutex>
#include <span>

#include "throng/detour/live_mesh.hpp"

namespace throng::detour {

class SharedMesh {
 public:
  /// While one is held, the mesh does not change.
  using Reading = std::shared_lock<std::shared_mutex>;

  /// Detour never reads a tile's radius, so games leave it at 0. `largest_radius` then stands in.
  static Result<std::shared_ptr<SharedMesh>> follow(dtNavMesh& source, float largest_radius);
  SharedMesh(dtNavMesh& source, LiveMesh live, bool stand_in, float largest_radius);

  dtNavMesh& source() const { return source_; }

  /// Takes over changes of these polygons, and of the next `slice` tile slots and polygons in turn.
  /// The caller holds no `Reading`.
  Status refresh(std::span<const dtPolyRef> watched, std::uint32_t slice);
  Reading read() const { return Reading(mesh_lock_); }

  // These need a `Reading`.
  NavMesh mesh() const { return live_.mesh(); }
  /// Only a tile says what a mesh was baked for. Until the first, an empty mesh stands in.
  bool is_stand_in() const { return stand_in_; }
  /// Rises with every change.
  std::uint32_t revision() const { return revision_; }
  /// The slice that takes in all of the mesh.
  std::uint32_t whole_slice() const { return whole_slice_; }

 private:
  Status replace_stand_in();
  void note_change();

  dtNavMesh& source_;
  LiveMesh live_;
  bool stand_in_;
  float largest_radius_;
  std::uint32_t revision_ = 0;
  std::uint32_t whole_slice_ = 0;
  /// Looking for changes waits only for others who look, and making them waits for all who read.
  std::mutex look_lock_;
  mutable std::shared_mutex mesh_lock_;
};

}  // namespace throng::detour
