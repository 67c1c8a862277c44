// What the tests of levels share: files in memory, small levels, and a look through stock Detour.
#pragma once

#include <DetourNavMeshQuery.h>

#include <array>
#include <cmath>
#include <map>
#include <optional>

#include "io/scratch.hpp"
#include "throng/io/level.hpp"
#include "throng/navmesh_file.hpp"
#include "tools/stock/mesh_file.hpp"

namespace throng::test {

using LevelFiles = std::map<std::string, std::string>;

/// Reads `content` as if it were the file maps/level among `files`.
inline Result<io::Level> read_among(std::string_view content, const LevelFiles& files) {
  const auto read_file = [&files](const std::string& path) -> Result<std::string> {
    const auto found = files.find(std::filesystem::path(path).lexically_normal().generic_string());
    if (found == files.end()) return Error{ErrorCode::file, path + " is not there"};
    return found->second;
  };
  return io::read_level(content, {.path = "maps/level", .read_file = read_file});
}

/// A level rectangle that faces up, with vertices of its own.
inline void add_slab(io::Level& level, Vec3 low, float width, float depth) {
  const auto first = static_cast<std::uint32_t>(level.vertices.size());
  const auto [x, y, z] = low;
  level.vertices.insert(level.vertices.end(),
                        {low, {x, y, z + depth}, {x + width, y, z + depth}, {x + width, y, z}});
  level.triangles.push_back({first, first + 1, first + 2});
  level.triangles.push_back({first, first + 2, first + 3});
}

inline io::Level slab(Vec3 low, float width, float depth) {
  io::Level level;
  add_slab(level, low, width, depth);
  return level;
}

inline NavMesh baked(const io::Level& level, const io::BakeSettings& settings = {}) {
  return read_navmesh(io::bake(level, settings).value()).value();
}

/// Seen from above.
inline double floor_area(const NavMesh& mesh) {
  double twice = 0;
  for (const PolygonInfo& polygon : mesh.polygons()) {
    for (std::size_t i = 0; i < polygon.edges.size(); ++i) {
      const Vec3 a = polygon.edges[i].start;
      const Vec3 b = polygon.edges[(i + 1) % polygon.edges.size()].start;
      twice += double{a.z} * b.x - double{a.x} * b.z;
    }
  }
  return std::fabs(twice) / 2;
}

class StockWalker {
 public:
  explicit StockWalker(std::span<const std::byte> file) : mesh_(stock::load_in_detour(file)) {
    if (mesh_ == nullptr) throw std::runtime_error("stock Detour refused the file");
    query_.init(mesh_.get(), max_polygons);
  }

  /// Of the way that Detour pulls tight. Nothing unless there is floor at both ends and a whole
  /// way.
  std::optional<float> way_length(Vec3 from, Vec3 to) const {
    const dtPolyRef start = polygon_at(from);
    const dtPolyRef end = polygon_at(to);
    std::vector<dtPolyRef> corridor(max_polygons);
    int count = 0;
    if (query_.findPath(start, end, &from.x, &to.x, &filter_, corridor.data(), &count,
                        max_polygons) != DT_SUCCESS) {
      return std::nullopt;
    }
    std::vector<Vec3> corners(max_polygons);
    query_.findStraightPath(&from.x, &to.x, corridor.data(), count, &corners[0].x, nullptr, nullptr,
                            &count, max_polygons);
    float length = 0;
    for (std::size_t i = 1; i < static_cast<std::size_t>(count); ++i) {
      length += std::hypot(corners[i].x - corners[i - 1].x, corners[i].z - corners[i - 1].z);
    }
    return length;
  }

  dtPolyRef polygon_at(Vec3 point) const {
    const std::array<float, 3> reach{0.01F, 1, 0.01F};
    dtPolyRef ref = 0;
    query_.findNearestPoly(&point.x, reach.data(), &filter_, &ref, nullptr);
    return ref;
  }

 private:
  static constexpr int max_polygons = 8192;

  std::unique_ptr<dtNavMesh> mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
};

}  // namespace throng::test
