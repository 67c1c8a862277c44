#include "level/bake_tile.hpp"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <string>

namespace throng::io {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Keeps Recast's own account of what went wrong.
class Log : public rcContext {
 public:
  const std::string& last_error() const { return last_error_; }

 protected:
  void doLog(rcLogCategory category, const char* message, int /*length*/) override {
    if (category == RC_LOG_ERROR) last_error_ = message;
  }

 private:
  std::string last_error_ = "it has too many vertices";
};

/// Recast's stages, each of which fills what the next one reads.
class TileBaker {
 public:
  TileBaker(const BakePlan& plan, std::uint32_t index)
      : plan_(plan),
        index_(index),
        column_(static_cast<int>(index) % plan.columns),
        row_(static_cast<int>(index) / plan.columns),
        config_(plan.config) {
    for (const auto& [axis, tile] : {std::pair{0, column_}, std::pair{2, row_}}) {
      const float start = plan.config.bmin[axis] + static_cast<float>(tile) * plan.tile_width();
      config_.bmin[axis] = start - plan.border_width();
      config_.bmax[axis] = start + plan.tile_width() + plan.border_width();
    }
    // Leaves room for a floor at the very top.
    config_.bmax[1] += config_.ch;
  }

  Result<BakedTile> bake(const Level& level) {
    BakedTile tile;
    const bool allocated = solid_ && open_ && contours_ && polygons_ && detail_;
    if (allocated && rasterise(level) && find_regions() && make_polygons() && pack(tile)) {
      return tile;
    }
    return Error{ErrorCode::limit,
                 fmt::format("Recast cannot bake the tile at x {:g}, z {:g} ({}): lower tile_size",
                             config_.bmin[0], config_.bmin[2],
                             allocated ? log_.last_error() : "out of memory")};
  }

 private:
  bool rasterise(const Level& level) {
    std::vector<float> corners;
    for (const std::uint32_t triangle : plan_.triangles[index_]) {
      for (const std::uint32_t corner : level.triangles[triangle]) {
        const Vec3 vertex = level.vertices[corner];
        corners.insert(corners.end(), {vertex.x, vertex.y, vertex.z});
      }
    }
    std::vector<int> indices(corners.size() / 3);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(indices.size() / 3, RC_NULL_AREA);
    const auto count = static_cast<int>(areas.size());
    rcMarkWalkableTriangles(&log_, config_.walkableSlopeAngle, corners.data(), 3 * count,
                            indices.data(), count, areas.data());
    return rcCreateHeightfield(&log_, *solid_, config_.width, config_.height, config_.bmin,
                               config_.bmax, config_.cs, config_.ch) &&
           rcRasterizeTriangles(&log_, corners.data(), areas.data(), count, *solid_,
                                config_.walkableClimb);
  }

  bool find_regions() {
    rcFilterLowHangingWalkableObstacles(&log_, config_.walkableClimb, *solid_);
    rcFilterLedgeSpans(&log_, config_.walkableHeight, config_.walkableClimb, *solid_);
    rcFilterWalkableLowHeightSpans(&log_, config_.walkableHeight, *solid_);
    return rcBuildCompactHeightfield(&log_, config_.walkableHeight, config_.walkableClimb, *solid_,
                                     *open_) &&
           rcErodeWalkableArea(&log_, config_.walkableRadius, *open_) &&
           rcBuildDistanceField(&log_, *open_) &&
           rcBuildRegions(&log_, *open_, config_.borderSize, config_.minRegionArea,
                          config_.mergeRegionArea);
  }

  bool make_polygons() {
    if (!rcBuildContours(&log_, *open_, config_.maxSimplificationError, config_.maxEdgeLen,
                         *contours_)) {
      return false;
    }
    if (contours_->nconts == 0) return true;
    return rcBuildPolyMesh(&log_, *contours_, config_.maxVertsPerPoly, *polygons_) &&
           rcBuildPolyMeshDetail(&log_, *polygons_, *open_, config_.detailSampleDist,
                                 config_.detailSampleMaxError, *detail_);
  }

  bool pack(BakedTile& tile) {
    rcPolyMesh& mesh = *polygons_;
    if (mesh.npolys == 0) return true;
    std::fill_n(mesh.areas, mesh.npolys, 0);
    std::fill_n(mesh.flags, mesh.npolys, 1);
    dtNavMeshCreateParams params{.verts = mesh.verts,
                                 .vertCount = mesh.nverts,
                                 .polys = mesh.polys,
                                 .polyFlags = mesh.flags,
                                 .polyAreas = mesh.areas,
                                 .polyCount = mesh.npolys,
                                 .nvp = mesh.nvp,
                                 .detailMeshes = detail_->meshes,
                                 .detailVerts = detail_->verts,
                                 .detailVertsCount = detail_->nverts,
                                 .detailTris = detail_->tris,
                                 .detailTriCount = detail_->ntris,
                                 .tileX = column_,
                                 .tileY = row_,
                                 .walkableHeight = plan_.settings.agent_height,
                                 .walkableRadius = plan_.settings.agent_radius,
                                 .walkableClimb = plan_.settings.agent_climb,
                                 .cs = config_.cs,
                                 .ch = config_.ch,
                                 .buildBvTree = true};
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return false;
    const Owned<void> owner(data, dtFree);
    const auto bytes = std::as_bytes(std::span(data, static_cast<std::size_t>(size)));
    tile = {{bytes.begin(), bytes.end()}, static_cast<std::uint32_t>(mesh.npolys)};
    return true;
  }

  const BakePlan& plan_;
  std::uint32_t index_;
  int column_;
  int row_;
  rcConfig config_;
  Log log_;
  Owned<rcHeightfield> solid_{rcAllocHeightfield(), rcFreeHeightField};
  Owned<rcCompactHeightfield> open_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  Owned<rcContourSet> contours_{rcAllocContourSet(), rcFreeContourSet};
  Owned<rcPolyMesh> polygons_{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> detail_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

}  // namespace

Result<BakedTile> bake_tile(const Level& level, const BakePlan& plan, std::uint32_t index) {
  if (plan.triangles[index].empty()) return BakedTile{};
  return TileBaker(plan, index).bake(level);
}

}  // namespace throng::io
