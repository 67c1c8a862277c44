#include "level/voxel_tile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <span>
#include <string>

#include "level/geometry.hpp"
#include "level/headroom.hpp"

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
  std::string last_error_ = "out of memory";
};

/// Calls `visit(column)` with the index of each column that is the tile's own, and not its border.
template <class Visit>
void each_own_column(const rcConfig& config, Visit visit) {
  for (int z = config.borderSize; z < config.height - config.borderSize; ++z) {
    for (int x = config.borderSize; x < config.width - config.borderSize; ++x) {
      visit(z * config.width + x);
    }
  }
}

std::uint64_t floor_cells(const rcConfig& config, const rcHeightfield& solid) {
  std::uint64_t count = 0;
  each_own_column(config, [&](int column) {
    for (const rcSpan* span = solid.spans[column]; span != nullptr; span = span->next) {
      count += span->area != RC_NULL_AREA ? 1 : 0;
    }
  });
  return count;
}

std::uint64_t floor_cells(const rcConfig& config, const rcCompactHeightfield& open) {
  std::uint64_t count = 0;
  each_own_column(config, [&](int column) {
    const rcCompactCell cell = open.cells[column];
    for (const unsigned char label : std::span(open.areas + cell.index, cell.count)) {
      count += label != RC_NULL_AREA ? 1 : 0;
    }
  });
  return count;
}

/// Whether a region lies over itself, as one on a spiral ramp can. It then has no usable outline.
bool has_overlapping_region(const rcConfig& config, const rcCompactHeightfield& open) {
  bool found = false;
  each_own_column(config, [&](int column) {
    const std::span spans(open.spans + open.cells[column].index, open.cells[column].count);
    for (const rcCompactSpan& span : spans) {
      found |= span.reg != 0 && std::ranges::count(spans, span.reg, &rcCompactSpan::reg) > 1;
    }
  });
  return found;
}

/// Whether a region has spans of two labels. Its polygons would all get one of them.
bool has_mixed_region(const rcCompactHeightfield& open) {
  std::vector<unsigned char> labels(open.maxRegions + std::size_t{1}, RC_NULL_AREA);
  for (int i = 0; i < open.spanCount; ++i) {
    const unsigned short region = open.spans[i].reg;
    if (region == 0 || (region & RC_BORDER_REG) != 0) continue;
    const unsigned char known = std::exchange(labels[region], open.areas[i]);
    if (known != RC_NULL_AREA && known != open.areas[i]) return true;
  }
  return false;
}

/// Recast's stages, each of which fills what the next one reads.
class TileBaker {
 public:
  TileBaker(const PlacedLevel& placed, const VoxelPlan& plan, std::uint32_t tile)
      : placed_(placed), plan_(plan), tile_(tile), config_(plan.config) {
    const Vec3 low = plan.grid.box(tile).low;
    const float border = plan.border_width();
    const float width = plan.grid.tile_width;
    // Leaves room for a floor at the very top.
    const float top = placed.bounds.high.y + config_.ch;
    rcVcopy(config_.bmin, std::array{low.x - border, low.y, low.z - border}.data());
    rcVcopy(config_.bmax, std::array{low.x + width + border, top, low.z + width + border}.data());
  }

  Result<TileReport> bake(TileRunner& runner, TileSet& tiles) {
    if (!(solid_ && open_ && contours_ && polygons_ && detail_)) return failure();
    for (const auto stage : {&TileBaker::rasterise, &TileBaker::filter, &TileBaker::mark,
                             &TileBaker::find_regions, &TileBaker::make_polygons}) {
      if (!(this->*stage)()) return failure();
      if (bare_ || !runner.may_go_on()) return report_;
    }
    if (Status status = add_to(tiles); !status) return status.error();
    return report_;
  }

 private:
  Error failure() const {
    return {ErrorCode::limit,
            fmt::format("Recast cannot bake the tile at x {:g}, z {:g} ({}): give a small {}",
                        config_.bmin[0], config_.bmin[2], log_.last_error(),
                        placed_.names("tile_size"))};
  }

  template <class Field>
  std::uint64_t note(FloorStage stage, const Field& field) {
    const std::uint64_t cells = floor_cells(config_, field);
    bare_ = cells == 0;
    if (!bare_) report_.lasted = stage;
    return cells;
  }

  bool rasterise() {
    std::vector<float> corners;
    for (const std::uint32_t triangle : plan_.triangles[tile_]) {
      for (const Vec3 corner : corners_of(placed_.level, triangle)) {
        corners.insert(corners.end(), {corner.x, corner.y, corner.z});
      }
    }
    std::vector<int> indices(corners.size() / 3);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(indices.size() / 3, RC_NULL_AREA);
    const auto count = static_cast<int>(areas.size());
    rcMarkWalkableTriangles(&log_, config_.walkableSlopeAngle, corners.data(), 3 * count,
                            indices.data(), count, areas.data());
    if (!rcCreateHeightfield(&log_, *solid_, config_.width, config_.height, config_.bmin,
                             config_.bmax, config_.cs, config_.ch) ||
        !rcRasterizeTriangles(&log_, corners.data(), areas.data(), count, *solid_,
                              config_.walkableClimb)) {
      return false;
    }
    note(FloorStage::rasterised, *solid_);
    return true;
  }

  /// The last two filters do not affect each other. In this order, each can be blamed alone.
  bool filter() {
    const BakeSettings& settings = placed_.settings;
    if (*settings.filter_low_obstacles) {
      rcFilterLowHangingWalkableObstacles(&log_, config_.walkableClimb, *solid_);
    }
    if (*settings.filter_low_ceilings) {
      rcFilterWalkableLowHeightSpans(&log_, config_.walkableHeight, *solid_);
    }
    report_.open_cells = note(FloorStage::headroom, *solid_);
    if (*settings.filter_ledges) {
      rcFilterLedgeSpans(&log_, config_.walkableHeight, config_.walkableClimb, *solid_);
    }
    if (!rcBuildCompactHeightfield(&log_, config_.walkableHeight, config_.walkableClimb, *solid_,
                                   *open_) ||
        !rcErodeWalkableArea(&log_, config_.walkableRadius, *open_)) {
      return false;
    }
    report_.eroded_cells = note(FloorStage::eroded, *open_);
    return true;
  }

  bool mark() {
    for (const std::uint32_t index : plan_.volumes[tile_]) {
      const VolumeDef& volume = placed_.level.volumes[index];
      std::vector<float> outline;
      for (const Vec3 corner : volume.outline) {
        outline.insert(outline.end(), {corner.x, corner.y, corner.z});
      }
      rcMarkConvexPolyArea(&log_, outline.data(), static_cast<int>(volume.outline.size()),
                           std::max(volume.low, config_.bmin[1]),
                           std::min(volume.high, config_.bmax[1] + config_.ch),
                           plan_.volume_labels[index], *open_);
    }
    if (placed_.settings.bounds) {
      cut_beyond(0, placed_.bounds.high.x);
      cut_beyond(2, placed_.bounds.high.z);
    }
    note(FloorStage::marked, *open_);
    headroom_.split_labels(config_, *open_);
    return true;
  }

  /// The last tiles reach past the bounds.
  void cut_beyond(std::size_t axis, float limit) {
    std::array<float, 3> low = std::to_array(open_->bmin);
    low[axis] = limit;
    rcMarkBoxArea(&log_, low.data(), open_->bmax, RC_NULL_AREA, *open_);
  }

  bool find_regions() {
    const int border = config_.borderSize;
    const int least = config_.minRegionArea;
    const int merged = config_.mergeRegionArea;
    if (placed_.settings.partition == Partition::watershed) {
      if (!rcBuildDistanceField(&log_, *open_) ||
          !rcBuildRegions(&log_, *open_, border, least, merged)) {
        return false;
      }
      if (!has_overlapping_region(config_, *open_)) return true;
    }
    if (placed_.settings.partition != Partition::monotone) {
      if (!rcBuildLayerRegions(&log_, *open_, border, least)) return false;
      if (!has_mixed_region(*open_)) return true;
    }
    return rcBuildRegionsMonotone(&log_, *open_, border, least, merged);
  }

  bool make_polygons() {
    if (!rcBuildContours(&log_, *open_, config_.maxSimplificationError, config_.maxEdgeLen,
                         *contours_)) {
      return false;
    }
    bare_ = contours_->nconts == 0;
    return bare_ || (rcBuildPolyMesh(&log_, *contours_, config_.maxVertsPerPoly, *polygons_) &&
                     rcBuildPolyMeshDetail(&log_, *polygons_, *open_, config_.detailSampleDist,
                                           config_.detailSampleMaxError, *detail_));
  }

  Status add_to(TileSet& tiles) {
    rcPolyMesh& mesh = *polygons_;
    std::vector<float> headrooms =
        headroom_.of_polygons(*open_, mesh, *placed_.settings.agent_height);
    for (int i = 0; i < mesh.npolys; ++i) {
      const Marks marks = plan_.marks[headroom_.label_before(mesh.areas[i])];
      mesh.areas[i] = marks.area;
      mesh.flags[i] = marks.flags;
    }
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
                                 .cs = config_.cs,
                                 .ch = config_.ch};
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    Status status = tiles.add(tile_, params);
    tiles.set_headrooms(tile_, std::move(headrooms));
    return status;
  }

  const PlacedLevel& placed_;
  const VoxelPlan& plan_;
  std::uint32_t tile_;
  rcConfig config_;
  Log log_;
  TileHeadroom headroom_;
  TileReport report_;
  bool bare_ = false;
  Owned<rcHeightfield> solid_{rcAllocHeightfield(), rcFreeHeightField};
  Owned<rcCompactHeightfield> open_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  Owned<rcContourSet> contours_{rcAllocContourSet(), rcFreeContourSet};
  Owned<rcPolyMesh> polygons_{rcAllocPolyMesh(), rcFreePolyMesh};
  Owned<rcPolyMeshDetail> detail_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

}  // namespace

Result<TileReport> bake_voxel_tile(const PlacedLevel& placed, const VoxelPlan& plan,
                                   std::uint32_t tile, TileRunner& runner, TileSet& tiles) {
  if (plan.triangles[tile].empty()) return TileReport{};
  return TileBaker(placed, plan, tile).bake(runner, tiles);
}

}  // namespace throng::io
