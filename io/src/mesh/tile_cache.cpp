#include "mesh/tile_cache.hpp"

#include <DetourNavMesh.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "files/input_file.hpp"
#include "mesh/cache_layer.hpp"
#include "mesh/mset_params.hpp"
#include "throng/navmesh_file.hpp"

namespace throng::io {
namespace {

constexpr std::uint32_t plain_magic = 'T' << 24 | 'S' << 16 | 'E' << 8 | 'T';
/// A game-server fork's form, which has the level's bounds after the header.
constexpr std::uint32_t bounded_magic = 'T' << 24 | 'S' << 16 | 'A' << 8 | 'T';
/// An empty layer packs to a 250th of its size, so the file's size is a poor bound on the work.
/// This is 19 km square in cells of 0.3 m.
constexpr std::uint64_t max_cells = std::uint64_t{1} << 32;

struct SetHeader {
  std::uint32_t magic;
  std::uint32_t version;
  std::int32_t count;
  dtNavMeshParams mesh;
};

struct LayerRecord {
  std::uint32_t ref;
  std::uint32_t size;
};

Error fault_at(std::size_t at, const std::string& cause, ErrorCode code = ErrorCode::bad_data) {
  return {code, fmt::format("byte {}: {}", at, cause)};
}

class CacheReader {
 public:
  explicit CacheReader(std::span<const std::byte> file) : file_(file) {}

  Status read() {
    Status status = read_headers();
    while (status && std::ssize(layers) < header.count) status = read_layer();
    if (!status) return status;
    // Some exporters append data of their own, but a further layer means that the count is wrong.
    const std::size_t end = at_;
    LayerRecord record{};
    std::int32_t magic = 0;
    if (!take(record) || !take(magic) || magic != DT_TILECACHE_MAGIC) return {};
    return fault_at(end, fmt::format("more layers follow the {} that are counted", header.count));
  }

  std::string format() const {
    return fmt::format("{} tile cache, {}-endian", header.magic == plain_magic ? "TSET" : "TSAT",
                       big_endian_ ? "big" : "little");
  }

  Error about_layer(std::size_t index, const Error& error) const {
    return at_place(fmt::format("layer {} of {}", index + 1, header.count), error);
  }

  SetHeader header{};
  dtTileCacheParams settings{};
  std::vector<CacheLayer> layers;

 private:
  /// Takes a struct whose fields have four bytes each. False if the file ends first.
  template <class Words>
  bool take(Words& words) {
    if (sizeof words > file_.size() - at_) return false;
    std::memcpy(&words, &file_[at_], sizeof words);
    at_ += sizeof words;
    const auto bytes = std::as_writable_bytes(std::span(&words, 1));
    for (std::size_t at = 0; big_endian_ && at < bytes.size(); at += 4) {
      std::ranges::reverse(bytes.subspan(at, 4));
    }
    return true;
  }

  Status read_headers() {
    big_endian_ = file_[1] == std::byte{'S'};
    Bounds bounds;
    if (!take(header) || !take(settings) || (header.magic == bounded_magic && !take(bounds))) {
      return fault_at(file_.size(), "the tile cache is cut short inside its header");
    }
    if (header.version != 1) {
      return fault_at(4, fmt::format("tile cache version {} is not supported, only version 1 (in "
                                     "recast4j and DotRecast, save with cCompatibility)",
                                     header.version));
    }
    if (header.count <= 0) return fault_at(8, fmt::format("it claims {} layers", header.count));
    const auto is_length = [](float value) { return value >= 0 && value <= max_coordinate; };
    const std::array lengths{settings.cs, settings.ch, settings.walkableClimb,
                             settings.maxSimplificationError};
    if (std::ranges::all_of(lengths, is_length) && settings.cs > 0 && settings.ch > 0) return {};
    return fault_at(sizeof header, "its cell size, cell height, climb or edge error is no length");
  }

  Status read_layer() {
    CacheLayer layer;
    LayerRecord record{};
    const std::size_t start = at_;
    if (!take(record) || record.size > file_.size() - at_ || record.size < sizeof layer.header) {
      return fault_at(start, fmt::format("the file is cut short in layer {} of {}",
                                         layers.size() + 1, header.count));
    }
    std::memcpy(&layer.header, &file_[at_], sizeof layer.header);
    if (big_endian_) {
      dtTileCacheHeaderSwapEndian(reinterpret_cast<unsigned char*>(&layer.header),
                                  sizeof layer.header);
    }
    if (layer.header.magic != DT_TILECACHE_MAGIC || layer.header.version != DT_TILECACHE_VERSION) {
      return about_layer(layers.size(), fault_at(at_, "it has no layer header of version 1"));
    }
    cell_count_ += std::uint64_t{layer.header.width} * layer.header.height;
    if (cell_count_ > max_cells) {
      return fault_at(start, fmt::format("a tile cache may have {} cells in all", max_cells),
                      ErrorCode::limit);
    }
    layer.packed = file_.subspan(at_, record.size).subspan(sizeof layer.header);
    layers.push_back(layer);
    at_ += record.size;
    return {};
  }

  std::span<const std::byte> file_;
  std::size_t at_ = 0;
  bool big_endian_ = false;
  std::uint64_t cell_count_ = 0;
};

/// The tiles get the refs that a game's own loader gives them, which adds them in the same order.
/// Only a game with 64-bit refs can have a header that 32 bits do not serve.
std::vector<std::byte> join(const dtNavMeshParams& mesh, const std::vector<BuiltLayer>& tiles) {
  const detail::MsetParams params = mset_params(mesh);
  const auto fits = [&](const BuiltLayer& tile) {
    return tile.polygon_count <= params.polygon_room();
  };
  const bool narrow = params.fits_narrow_refs() && tiles.size() <= params.tile_room() &&
                      params.max_polygons > 0 && std::ranges::all_of(tiles, fits);
  detail::MsetWriter writer(params, tiles.size(),
                            narrow ? detail::RefWidth::narrow : detail::RefWidth::wide);
  for (const BuiltLayer& built : tiles) writer.add_tile(built.tile);
  return std::move(writer).finish();
}

}  // namespace

Result<BuiltCache> build_tile_cache(std::span<const std::byte> file) {
  CacheReader cache(file);
  if (Status status = cache.read(); !status) return status.error();
  std::vector<BuiltLayer> tiles;
  std::uint64_t size = 0;
  for (std::size_t i = 0; i < cache.layers.size(); ++i) {
    Result<BuiltLayer> built = build_layer(cache.layers[i], cache.settings);
    if (!built) return cache.about_layer(i, built.error());
    size += built->tile.size();
    if (Status status = check_size(size, NavMeshFile::max_size); !status) {
      return at_place("its navmesh", status.error());
    }
    if (built->polygon_count > 0) tiles.push_back(std::move(*built));
  }
  if (tiles.empty()) return Error{ErrorCode::bad_data, "no layer of the tile cache has any floor"};
  return BuiltCache{cache.format(), join(cache.header.mesh, tiles)};
}

}  // namespace throng::io
