// Bakes every tile of a level, and joins them into an MSET file.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "level/bake_plan.hpp"
#include "level/bake_tile.hpp"
#include "throng/io/level.hpp"

namespace throng::io {
namespace {

static_assert(std::endian::native == std::endian::little, "Tiles are written as Detour makes them");

/// What a 32-bit ref has for the tile and the polygon together. Its salt lies above.
constexpr int ref_bits = 22;

struct SetHeader {
  std::uint32_t magic = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T';
  std::uint32_t version = 1;
  std::uint32_t tile_count = 0;
  Vec3 origin;
  float tile_width = 0;
  float tile_depth = 0;
  std::uint32_t max_tiles = 0;
  std::uint32_t max_polygons = 0;
};

struct TileRecord {
  std::uint32_t ref = 0;
  std::uint32_t size = 0;
};

template <class Plain>
void append(std::vector<std::byte>& file, const Plain& value) {
  for (const std::byte byte : std::as_bytes(std::span(&value, 1))) file.push_back(byte);
}

/// Those that have floor.
Result<std::vector<BakedTile>> bake_tiles(const Level& level, const BakePlan& plan,
                                          const Tasks& tasks) {
  const auto count = static_cast<std::uint32_t>(plan.triangles.size());
  std::vector<Result<BakedTile>> results(count, BakedTile{});
  auto job = [&](std::uint32_t index) { results[index] = bake_tile(level, plan, index); };
  if (tasks.parallel_for != nullptr) {
    const Tasks::Job call = [](void* data, std::uint32_t index) {
      (*static_cast<decltype(job)*>(data))(index);
    };
    tasks.parallel_for(tasks.context, count, call, &job);
  } else {
    for (std::uint32_t index = 0; index < count; ++index) job(index);
  }
  std::vector<BakedTile> tiles;
  for (Result<BakedTile>& result : results) {
    if (!result) return result.error();
    if (result->polygon_count > 0) tiles.push_back(std::move(*result));
  }
  return tiles;
}

Result<std::vector<std::byte>> join(const std::vector<BakedTile>& tiles, const BakePlan& plan) {
  const auto count = static_cast<std::uint32_t>(tiles.size());
  const std::uint32_t max_tiles = std::bit_ceil(count);
  const std::uint32_t max_polygons = (1U << ref_bits) / max_tiles;
  std::vector<std::byte> file;
  append(file, SetHeader{.tile_count = count,
                         .origin = {plan.config.bmin[0], plan.config.bmin[1], plan.config.bmin[2]},
                         .tile_width = plan.tile_width(),
                         .tile_depth = plan.tile_width(),
                         .max_tiles = max_tiles,
                         .max_polygons = max_polygons});
  std::uint32_t ref = 1U << ref_bits;
  for (const BakedTile& tile : tiles) {
    if (tile.polygon_count > max_polygons) {
      return Error{ErrorCode::limit,
                   fmt::format("with {} tiles, 32-bit refs allow {} polygons in each, but one has "
                               "{}: raise tile_size or cell_size",
                               count, max_polygons, tile.polygon_count)};
    }
    append(file, TileRecord{ref, static_cast<std::uint32_t>(tile.bytes.size())});
    file.insert(file.end(), tile.bytes.begin(), tile.bytes.end());
    ref += max_polygons;
  }
  return file;
}

}  // namespace

Result<std::vector<std::byte>> bake(const Level& level, const BakeSettings& settings,
                                    const Tasks& tasks) {
  const Result<BakePlan> plan = plan_bake(level, settings);
  if (!plan) return plan.error();
  const Result<std::vector<BakedTile>> tiles = bake_tiles(level, *plan, tasks);
  if (!tiles) return tiles.error();
  if (tiles->empty()) {
    return Error{ErrorCode::not_found,
                 fmt::format("the level has no floor for an agent of radius {:g} and height {:g}: "
                             "check its unit, that Y is up, and that its floors face up",
                             settings.agent_radius, settings.agent_height)};
  }
  return join(*tiles, *plan);
}

}  // namespace throng::io
