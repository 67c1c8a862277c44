// The walkable floor, and the questions that can be asked of it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "throng/types.hpp"

namespace throng {

namespace nav {
class SharedMesh;
}

/// Names a polygon or an off-mesh link. For Detour data it is the `dtPolyRef`. 0 names nothing.
using PolygonRef = std::uint64_t;

inline constexpr std::uint32_t area_count = 64;

/// Which polygons may be walked, and what they cost.
struct Filter {
  std::uint32_t include = 0xffffffff;  ///< A polygon needs at least one of these flags.
  std::uint32_t exclude = 0;           ///< It must have none of these.
  /// The cost of a unit of length in each area, from 0.001 to 1,000,000.
  std::array<float, area_count> area_costs = [] {
    std::array<float, area_count> ones{};
    ones.fill(1);
    return ones;
  }();
};

/// A polygon that is convex when seen from above, in either winding.
struct PolygonDef {
  std::uint32_t first_index = 0;  ///< Into `TileDef::indices`.
  std::uint32_t index_count = 0;  ///< From 3 to 32.
  std::uint32_t flags = 1;
  std::uint32_t area = 0;
  /// Bit k makes the edge from vertex k a wall, whatever lies beyond it.
  std::uint32_t walls = 0;
  std::uint32_t first_detail_triangle = 0;  ///< Into `TileDef::detail_triangles`.
  std::uint32_t detail_triangle_count = 0;  ///< With none, heights come from the vertices.
  PolygonRef ref = 0;                       ///< With 0, the mesh chooses one.
  /// The clear height above it. No taller agent enters it. 0 means no limit.
  float headroom = 0;
};

/// An off-mesh link: a jump, ladder or teleporter. Its end may lie in any tile.
struct LinkDef {
  Vec3 start;
  Vec3 end;
  float radius = 0.6F;  ///< How far from each point to look for floor.
  bool both_ways = true;
  std::uint32_t flags = 1;
  std::uint32_t area = 0;
  std::uint64_t user_data = 0;
  PolygonRef ref = 0;  ///< With 0, the mesh chooses one.
};

struct TileKey {
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::int32_t layer = 0;

  friend bool operator==(const TileKey&, const TileKey&) = default;
};

/// Within a tile, polygons that share two vertex indices are joined. Between tiles, edges are
/// joined along whatever length they have in common. The arrays are copied.
struct TileDef {
  TileKey key;
  std::span<const Vec3> vertices;
  std::span<const std::uint32_t> indices;
  std::span<const PolygonDef> polygons;
  std::span<const std::array<Vec3, 3>> detail_triangles;
  std::span<const LinkDef> links;
};

/// The size of agent that a mesh was made for. Its tolerances follow from these.
struct NavMeshDef {
  float agent_radius = 0;    ///< How far the floor's edge already stands from the real walls.
  float agent_height = 2;    ///< Also sets the mesh's scale: 200 for a world in centimetres.
  float agent_climb = 0.9F;  ///< The step in height that still joins two tiles.
  Allocator allocator;
};

struct QueryOptions {
  Filter filter;
  /// How far to look for floor around each given point, along each axis. All zero means one agent
  /// height sideways and two up and down.
  Vec3 reach;
};

struct MeshPoint {
  Vec3 position;
  PolygonRef polygon = 0;
};

struct PathCorner {
  Vec3 position;
  PolygonRef link = 0;  ///< The off-mesh link that starts here, if any.
};

struct Path {
  std::vector<PathCorner> corners;  ///< After the start, up to and including the end.
  std::vector<PolygonRef> corridor;
  Vec3 start;
  Vec3 end;
  float length = 0;
  bool partial = false;  ///< The goal cannot be reached, and `end` is as near as the way leads.
};

struct RayHit {
  bool hit = false;
  float fraction = 1;  ///< How much of the way was free.
  MeshPoint end;
  Vec3 normal;  ///< Of the wall that was hit, pointing to the floor.
};

struct PolygonEdge {
  Vec3 start;                ///< It ends where the next edge starts.
  PolygonRef neighbour = 0;  ///< 0 for a wall.
};

struct PolygonInfo {
  PolygonRef ref = 0;
  TileKey tile;
  std::uint32_t flags = 0;
  std::uint32_t area = 0;
  std::uint32_t part = 0;  ///< No way leads between polygons of different parts.
  /// An edge that is joined for only some of its length comes in pieces.
  std::vector<PolygonEdge> edges;
  float headroom = 0;  ///< 0 means no limit.
};

struct NavMeshInfo {
  NavMeshDef def;
  Bounds bounds;
  std::uint32_t tile_count = 0;
  std::uint32_t polygon_count = 0;  ///< Without the links.
  std::uint32_t link_count = 0;
  std::uint32_t part_count = 0;
  std::uint32_t occluder_count = 0;
};

/// A shared handle: copies name the same mesh, and crowds and maps keep it alive. Any number of
/// threads may query it and step crowds on it at once. Change it only while none does.
class NavMesh {
 public:
  static constexpr std::uint32_t max_polygons = 1U << 24;
  static constexpr std::uint32_t max_tiles = 1U << 20;
  static constexpr std::uint32_t max_occluders = 1U << 26;  ///< In one group.

  static Result<NavMesh> create(const NavMeshDef& def, std::span<const TileDef> tiles);

  // Copying is as cheap as moving, and leaves no empty handle behind.
  NavMesh(const NavMesh& other);
  NavMesh& operator=(const NavMesh& other);
  ~NavMesh();

  /// Takes out the tiles in `remove`, then puts in those in `add`, each in the place of any tile
  /// with its key. Crowds follow on their next step.
  Status change_tiles(std::span<const TileDef> add, std::span<const TileKey> remove = {});
  Status set_flags(PolygonRef polygon, std::uint32_t flags);
  Status set_area(PolygonRef polygon, std::uint32_t area);
  /// Replaces one group of the triangles that block sight, such as those of a streamed part of the
  /// level. They are copied. While a mesh has any, the edges of its floor hide nothing. A baked
  /// level's own triangles are group 0.
  Status set_occluders(std::span<const std::array<Vec3, 3>> triangles, std::uint32_t group = 0);

  Result<MeshPoint> nearest_point(Vec3 point, const QueryOptions& options = {}) const;
  Result<Path> find_path(Vec3 from, Vec3 to, const QueryOptions& options = {}) const;
  /// Walks straight toward `to`, whose height is ignored, and stops at the first wall.
  Result<RayHit> raycast(Vec3 from, Vec3 to, const QueryOptions& options = {}) const;
  /// As `raycast`, but slides along the walls that it meets.
  Result<MeshPoint> slide(Vec3 from, Vec3 to, const QueryOptions& options = {}) const;
  /// Evenly spread over the floor. The same seed gives the same point.
  Result<MeshPoint> random_point(std::uint64_t seed, const QueryOptions& options = {}) const;
  /// Evenly spread over the floor within `radius` of `centre` that is joined to it there.
  Result<MeshPoint> random_point_near(Vec3 centre, float radius, std::uint64_t seed,
                                      const QueryOptions& options = {}) const;

  NavMeshInfo info() const;
  Result<PolygonInfo> polygon(PolygonRef polygon) const;
  std::vector<PolygonInfo> polygons() const;
  std::vector<LinkDef> links() const;

 private:
  friend class nav::SharedMesh;
  explicit NavMesh(nav::SharedMesh* mesh);

  nav::SharedMesh* mesh_;
};

}  // namespace throng
