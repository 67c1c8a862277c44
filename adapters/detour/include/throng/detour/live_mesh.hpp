// A navmesh that follows a game's own dtNavMesh.
#pragma once

#include <DetourNavMesh.h>

#include <cstdint>
#include <optional>

#include "throng/navmesh.hpp"
#include "throng/types.hpp"

namespace throng::detour {
// The size of a ref changes Detour's structs. With these names, a game and an adapter that disagree
// about it fail to link, rather than misread each other's memory.
#ifdef DT_POLYREF64
inline namespace refs64 {
#else
inline namespace refs32 {
#endif

struct LiveMeshDef {
  /// What the mesh was baked for. Those that are not given come from the first tile's header.
  std::optional<float> agent_radius;
  std::optional<float> agent_height;
  std::optional<float> agent_climb;
  Allocator allocator;
};

/// How much an update looks at besides what was noted. Each goes on where the last one stopped.
struct Scan {
  static constexpr std::uint32_t all = 0xffffffff;

  std::uint32_t tiles = all;     ///< Tile slots, for tiles that were added, removed or rebuilt.
  std::uint32_t polygons = all;  ///< Polygons and off-mesh links, for their flags and areas.
};

/// What an update took over.
struct Changes {
  std::uint32_t tiles = 0;     ///< Added, removed or rebuilt.
  std::uint32_t polygons = 0;  ///< With new flags or a new area, in the other tiles.

  friend bool operator==(const Changes&, const Changes&) = default;
};

/// Keeps a `NavMesh` equal to a `dtNavMesh`, which it only reads. A `PolygonRef` of that mesh is
/// the `dtPolyRef`, and a `TileKey` is the tile's x, y and layer.
class LiveMesh {
 public:
  /// Converts all of `source`, which must still be there at every later note and update.
  static Result<LiveMesh> follow(const dtNavMesh& source, const LiveMeshDef& def = {});

  ~LiveMesh();
  /// One that was moved from may only be destroyed or assigned to.
  LiveMesh(LiveMesh&& other) noexcept;
  LiveMesh& operator=(LiveMesh&& other) noexcept;
  LiveMesh(const LiveMesh&) = delete;
  LiveMesh& operator=(const LiveMesh&) = delete;

  /// For any number of crowds. It may outlive this object. Change it only through the source.
  NavMesh mesh() const;

  /// Has the next update compare every layer at this place of Detour's tile grid, in full.
  void note_tiles(int x, int y);
  /// Has the next update look at a polygon, and at whether its tile is still there.
  Status note_polygon(PolygonRef polygon);

  /// Scans as `update` does, and returns whether the next update has anything to take over. It
  /// leaves the mesh alone, so others may step and query that meanwhile.
  bool look(const Scan& scan = {});
  /// Takes over what was noted and what the scan finds, as one change of the mesh: call it only
  /// while nobody steps or queries that. After a refusal, the next update tries the same again.
  Result<Changes> update(const Scan& scan = {});

 private:
  class Follower;
  explicit LiveMesh(Follower* follower) : follower_(follower) {}

  Follower* follower_;
};

}  // namespace refs64 or refs32
}  // namespace throng::detour
