// DetourTileCache trusts a layer, and leaves its arrays on one that Recast would not have made. So
// its steps are called one by one here, and what each relies on is checked before it.
#include "mesh/cache_layer.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

#include "mesh/fastlz.hpp"

namespace throng::io {
namespace {

constexpr std::uint8_t max_side = 255;
/// Detour has room for this many neighbours of a region, and does not check.
constexpr std::size_t max_neighbours = 16;
/// From here on, a region's number would be taken for a portal.
constexpr int max_regions = 0xf8;
constexpr std::uint8_t no_region = 0xff;
/// Merging a contour's triangles takes the cube of their number. Real ones have under a hundred.
constexpr int max_contour_corners = 512;
constexpr std::uint16_t walk_flag = 1;

/// In the order of a cell's four bits of connection.
constexpr std::array<std::array<int, 2>, 4> directions{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

Error bad_layer(std::string cause) { return {ErrorCode::bad_data, std::move(cause)}; }

/// Memory for Detour's steps that is freed all at once, and can run out on purpose.
class Arena : public dtTileCacheAlloc {
 public:
  explicit Arena(std::size_t max_blocks = SIZE_MAX) : max_blocks_(max_blocks) {}

  void* alloc(std::size_t size) override {
    // Detour reads one vertex past the end of a mesh when it removes one.
    constexpr std::size_t slack = 3 * sizeof(std::uint16_t);
    return blocks_.size() < max_blocks_ ? blocks_.emplace_back(size + slack).data() : nullptr;
  }
  void free(void* /*block*/) override {}

 private:
  std::size_t max_blocks_;
  std::vector<std::vector<std::byte>> blocks_;
};

class LayerBuilder {
 public:
  LayerBuilder(const CacheLayer& saved, const dtTileCacheParams& settings)
      : header_(saved.header),
        packed_(saved.packed),
        settings_(settings),
        climb_(static_cast<int>(std::min(settings.walkableClimb / settings.ch, 255.0F))),
        cell_count_(header_.width * header_.height) {}

  Result<BuiltLayer> build() {
    Status status = unpack();
    if (status) status = check_connections();
    if (status) status = check_neighbour_counts();
    if (status) status = build_contours();
    if (!status) return status.error();
    dtTileCachePolyMesh mesh{};
    if (dtStatusFailed(dtBuildTileCachePolyMesh(&arena_, contours_, mesh))) {
      return bad_layer("DetourTileCache cannot make polygons of it");
    }
    return mesh.npolys > 0 ? create_tile(mesh) : BuiltLayer{};
  }

 private:
  Status unpack() {
    if (cell_count_ == 0) return bad_layer("it has no cells");
    const auto count = static_cast<std::size_t>(cell_count_);
    std::vector<std::uint8_t> saved(3 * count);
    if (!unpack_fastlz(packed_, saved)) {
      return bad_layer("its cells are corrupt, or are packed with another method than FastLZ");
    }
    for (std::size_t k = 0; k < planes_.size(); ++k) {
      const bool is_saved = k * count < saved.size();
      planes_[k].assign(std::size_t{header_.width} * max_side, is_saved ? 0 : no_region);
      if (is_saved) std::copy_n(&saved[k * count], count, planes_[k].begin());
    }
    auto& [heights, areas, connections, regions] = planes_;
    layer_ = {&header_, 0, heights.data(), areas.data(), connections.data(), regions.data()};
    const std::uint8_t area = *std::max_element(layer_.areas, layer_.areas + cell_count_);
    if (area < DT_MAX_AREAS) return {};
    return bad_layer(fmt::format("a cell has area {}, but the last is {}", area, DT_MAX_AREAS - 1));
  }

  /// A contour follows the connections blindly. Recast makes one that has no way back only where
  /// two floors of a cell are within a step, and dropping it puts a wall there.
  Status check_connections() const {
    for (int cell = 0; cell < cell_count_; ++cell) {
      for (std::size_t side = 0; side < directions.size(); ++side) {
        const auto bit = static_cast<std::uint8_t>(1U << side);
        if ((layer_.cons[cell] & bit) == 0) continue;
        const int x = cell % header_.width + directions[side][0];
        const int z = cell / header_.width + directions[side][1];
        if (x < 0 || z < 0 || x >= header_.width || z >= header_.height) {
          return bad_layer(fmt::format("cell {} is joined to one outside the layer", cell));
        }
        const unsigned way_back = 1U << (side + 2) % directions.size();
        if ((layer_.cons[z * header_.width + x] & way_back) == 0) layer_.cons[cell] ^= bit;
      }
    }
    return {};
  }

  /// Detour labels the cells with its first block of memory, and lists the neighbours of each label
  /// in its second. Without the second it stops, and the lists can be measured here.
  Status check_neighbour_counts() {
    Arena one_block(1);
    const dtStatus stopped = dtBuildTileCacheRegions(&one_block, layer_, climb_);
    if (dtStatusDetail(stopped, DT_BUFFER_TOO_SMALL)) return too_intricate();
    std::vector<std::vector<std::uint8_t>> lists(no_region);
    const auto append = [&](std::uint8_t region, std::uint8_t neighbour) {
      std::vector<std::uint8_t>& list = lists[region];
      if (list.empty() || list.back() != neighbour) list.push_back(neighbour);
      return list.size() <= max_neighbours;
    };
    for (int cell = header_.width; cell < cell_count_; ++cell) {
      const int above = cell - header_.width;
      const std::uint8_t own = layer_.regs[cell];
      const std::uint8_t other = layer_.regs[above];
      const bool joined = own != no_region && layer_.areas[cell] == layer_.areas[above] &&
                          std::abs(layer_.heights[cell] - layer_.heights[above]) <= climb_;
      if (joined && own != other && !(append(own, other) && append(other, own))) {
        return too_intricate();
      }
    }
    return {};
  }

  Status build_contours() {
    if (dtStatusFailed(dtBuildTileCacheRegions(&arena_, layer_, climb_)) ||
        layer_.regCount > max_regions) {
      return too_intricate();
    }
    // Detour cuts a contour short, without a word, after as many steps as the layer has cells.
    // Empty rows give it the steps that a small layer lacks.
    header_.height = max_side;
    if (dtStatusFailed(dtBuildTileCacheContours(&arena_, layer_, climb_,
                                                settings_.maxSimplificationError, contours_))) {
      return too_intricate();
    }
    const std::span all(contours_.conts, static_cast<std::size_t>(contours_.nconts));
    const auto is_long = [](const dtTileCacheContour& contour) {
      return contour.nverts > max_contour_corners;
    };
    return std::any_of(all.begin(), all.end(), is_long) ? too_intricate() : Status{};
  }

  static Error too_intricate() {
    return {ErrorCode::limit, "its floor is too intricate for DetourTileCache: use smaller tiles"};
  }

  /// A cache has no flags, and games give their areas different meanings. As in RecastDemo, plain
  /// ground becomes area 0.
  Result<BuiltLayer> create_tile(const dtTileCachePolyMesh& mesh) const {
    std::fill_n(mesh.flags, mesh.npolys, walk_flag);
    std::replace(mesh.areas, mesh.areas + mesh.npolys, DT_TILECACHE_WALKABLE_AREA, std::uint8_t{0});
    dtNavMeshCreateParams params{.verts = mesh.verts,
                                 .vertCount = mesh.nverts,
                                 .polys = mesh.polys,
                                 .polyFlags = mesh.flags,
                                 .polyAreas = mesh.areas,
                                 .polyCount = mesh.npolys,
                                 .nvp = DT_VERTS_PER_POLYGON,
                                 .tileX = header_.tx,
                                 .tileY = header_.ty,
                                 .tileLayer = header_.tlayer,
                                 .bmin = {header_.bmin[0], header_.bmin[1], header_.bmin[2]},
                                 .bmax = {header_.bmax[0], header_.bmax[1], header_.bmax[2]},
                                 .walkableHeight = settings_.walkableHeight,
                                 .walkableRadius = settings_.walkableRadius,
                                 .walkableClimb = settings_.walkableClimb,
                                 .cs = settings_.cs,
                                 .ch = settings_.ch};
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return too_intricate();
    const std::unique_ptr<unsigned char, void (*)(void*)> owner(data, dtFree);
    const auto bytes = std::as_bytes(std::span(data, static_cast<std::size_t>(size)));
    return BuiltLayer{{bytes.begin(), bytes.end()}, static_cast<std::uint32_t>(mesh.npolys)};
  }

  dtTileCacheLayerHeader header_;
  std::span<const std::byte> packed_;
  const dtTileCacheParams& settings_;
  int climb_;  ///< In cell heights.
  int cell_count_;
  std::array<std::vector<std::uint8_t>, 4> planes_;  ///< Each with room for the most rows.
  dtTileCacheLayer layer_{};                         ///< It points into `planes_`.
  dtTileCacheContourSet contours_{};                 ///< It points into `arena_`.
  Arena arena_;
};

}  // namespace

Result<BuiltLayer> build_layer(const CacheLayer& saved, const dtTileCacheParams& settings) {
  return LayerBuilder(saved, settings).build();
}

}  // namespace throng::io
