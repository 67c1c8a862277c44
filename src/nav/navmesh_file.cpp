// Tells the forms of baked navmesh apart by their content, and reads sets of Detour tiles.
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <tuple>

#include "base/check.hpp"
#include "base/memory.hpp"
#include "nav/detour_tile.hpp"
#include "throng/navmesh.hpp"
#include "throng/navmesh_file.hpp"

namespace throng {
namespace {

using nav::DetourTile;
using nav::Fields;
using nav::four_letters;

/// A 32-bit mesh holds at most 4 million polygons, at about 250 bytes each.
constexpr std::uintmax_t max_file_size = std::uintmax_t{1} << 31;
constexpr std::size_t set_header_size = 40;
constexpr std::size_t record_size = 8;
/// What a 32-bit ref has for the tile and the polygon together.
constexpr std::uint32_t max_ref_bits = 22;
constexpr std::uint32_t set_magic = four_letters('M', 'S', 'E', 'T');

using Tiles = Array<DetourTile>;

Status read_set_header(Fields file) {
  if (file.size() < set_header_size) {
    return fail(ErrorCode::bad_data, "byte %zu: the file ends inside its %zu-byte header",
                file.size(), set_header_size);
  }
  if (file.u32(4) != 1) {
    return fail(ErrorCode::bad_data, "byte 4: MSET version %u is not supported, only version 1",
                file.u32(4));
  }
  if (file.i32(8) <= 0) {
    return fail(ErrorCode::bad_data, "byte 8: the file claims %d tiles", file.i32(8));
  }
  if (file.u32(36) == 0 || file.u32(36) > 1U << max_ref_bits) {
    return fail(ErrorCode::bad_data, "byte 36: %d polygons a tile do not fit a 32-bit ref",
                file.i32(36));
  }
  return {};
}

/// RecastDemo's form: a header, then each tile after a record of its ref and its size.
Status read_set(Fields file, const Allocator& memory, Tiles& tiles) {
  if (Status status = read_set_header(file); !status) return status;
  const std::uint32_t tile_count = file.u32(8);
  const std::uint32_t refs_a_tile = std::bit_ceil(file.u32(36));
  std::size_t at = set_header_size;
  for (std::uint32_t i = 0; i < tile_count; ++i) {
    const std::size_t left = file.size() - at;
    const std::size_t size = file.u32(at + 4);
    if (left < record_size || size > left - record_size) {
      return fail(ErrorCode::bad_data, "byte %zu: the file is cut short in tile %u of %u", at,
                  i + 1, tile_count);
    }
    const PolygonRef first_ref = file.u32(at) & ~(refs_a_tile - 1);
    if (first_ref == 0) return fail(ErrorCode::bad_data, "byte %zu: tile %u has no ref", at, i + 1);
    at += record_size;
    Result<DetourTile> tile = nav::read_detour_tile(file.part(at, size), first_ref, memory);
    if (tile && tile->polygons.size() + tile->links.size() > refs_a_tile) {
      tile = fail(ErrorCode::bad_data, "it has more than the %u polygons that the header allows",
                  refs_a_tile);
    }
    if (!tile) {
      return fail(ErrorCode::bad_data, "byte %zu: tile %u of %u: %s", at, i + 1, tile_count,
                  tile.error().message.c_str());
    }
    tiles.push_back(std::move(*tile));
    at += size;
  }
  // Some exporters append data of their own, but a further tile means that the count is wrong.
  if (file.u32(at + record_size) == nav::tile_magic) {
    return fail(ErrorCode::bad_data, "byte %zu: more tiles follow the %u that the header counts",
                at, tile_count);
  }
  return {};
}

bool is_either_order(Fields file, char a, char b, char c, char d) {
  return file.u32(0) == four_letters(a, b, c, d) || file.u32(0) == four_letters(d, c, b, a);
}

struct Form {
  const char* name;
  bool (*matches)(Fields file);
  /// Null for a form that is known but not supported.
  Status (*read)(Fields file, const Allocator& memory, Tiles& tiles) = nullptr;
};

/// The first that matches counts. "MSET, version 1" is written with both widths of ref, which only
/// the place of the first tile tells apart.
constexpr std::array<Form, 7> forms{{
    {"a big-endian MSET file",
     [](Fields file) { return file.u32(0) == four_letters('T', 'E', 'S', 'M'); }},
    {"an MSET file in recast4j's own form",
     [](Fields file) { return file.u32(0) == set_magic && file.u32(4) >> 8 == 0x88; }},
    {"an MSET file with 64-bit refs, as DotRecast and Unreal write",
     [](Fields file) {
       return file.u32(0) == set_magic && file.u32(48) != nav::tile_magic &&
              (file.u32(52) == nav::tile_magic || file.u32(56) == nav::tile_magic);
     }},
    {"an MSET file", [](Fields file) { return file.u32(0) == set_magic; }, read_set},
    {"an MSAT file", [](Fields file) { return is_either_order(file, 'M', 'S', 'A', 'T'); }},
    {"a tile cache",
     [](Fields file) {
       return is_either_order(file, 'T', 'S', 'E', 'T') ||
              is_either_order(file, 'T', 'S', 'A', 'T');
     }},
    {"a bare Detour tile", [](Fields file) { return is_either_order(file, 'D', 'N', 'A', 'V'); }},
}};

Status read_tiles(Fields file, const Allocator& memory, Tiles& tiles) {
  for (const Form& form : forms) {
    if (!form.matches(file)) continue;
    if (form.read != nullptr) return form.read(file, memory, tiles);
    return fail(ErrorCode::bad_data,
                "this is %s, which is not supported: use a little-endian MSET file with 32-bit "
                "refs, as RecastDemo and `throng bake` write",
                form.name);
  }
  if (file.size() == 0) return fail(ErrorCode::bad_data, "the file is empty");
  return fail(ErrorCode::bad_data, "byte 0: this is not a baked navmesh, as it has no MSET header");
}

/// The mesh would let the later of two tiles take the place of the earlier.
Status check_keys_differ(const Tiles& tiles, const Allocator& memory) {
  Array<std::tuple<std::int32_t, std::int32_t, std::int32_t>> keys(memory);
  for (const DetourTile& tile : tiles) keys.emplace_back(tile.key.x, tile.key.z, tile.key.layer);
  std::sort(keys.begin(), keys.end());
  const auto twin = std::adjacent_find(keys.begin(), keys.end());
  if (twin == keys.end()) return {};
  const auto [x, z, layer] = *twin;
  return fail(ErrorCode::bad_data, "two tiles lie at (%d, %d) in layer %d", x, z, layer);
}

Result<NavMesh> assemble(const Tiles& tiles, const Allocator& memory) {
  Array<TileDef> defs(memory);
  std::size_t polygon_count = 0;
  for (const DetourTile& tile : tiles) {
    defs.push_back(tile.def());
    polygon_count += tile.polygons.size();
  }
  if (polygon_count == 0) return fail(ErrorCode::bad_data, "the navmesh has no polygons");
  NavMeshDef def = tiles.front().baked_for;
  def.allocator = memory;
  Result<NavMesh> mesh = NavMesh::create(def, defs);
  if (mesh || mesh.error().code != ErrorCode::invalid_argument) return mesh;
  return Error{ErrorCode::bad_data, mesh.error().message};
}

Status read_file(const std::string& path, Array<std::byte>& bytes) {
  std::error_code fault;
  const std::uintmax_t size = std::filesystem::file_size(path, fault);
  if (fault) return fail(ErrorCode::file, "cannot read it: %s", fault.message().c_str());
  if (size > max_file_size) {
    return fail(ErrorCode::limit, "it has %ju bytes, but the limit is %ju", size, max_file_size);
  }
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) {
    return fail(ErrorCode::file, "cannot read it: %s",
                std::generic_category().message(errno).c_str());
  }
  bytes.resize(static_cast<std::size_t>(size));
  const bool whole = size == 0 || std::fread(bytes.data(), 1, bytes.size(), file) == size;
  std::fclose(file);
  if (!whole) return fail(ErrorCode::file, "cannot read all of it");
  return {};
}

}  // namespace

Result<NavMesh> read_navmesh(std::span<const std::byte> bytes, const NavMeshFileOptions& options) {
  const Allocator& allocator = options.allocator;
  Status status = Check().allocator(allocator).status();
  Tiles tiles(allocator);
  if (status) status = read_tiles(Fields(bytes), allocator, tiles);
  if (status) status = check_keys_differ(tiles, allocator);
  if (!status) return status.error();
  return assemble(tiles, allocator);
}

Result<NavMesh> load_navmesh(const std::string& path, const NavMeshFileOptions& options) {
  Array<std::byte> bytes(options.allocator);
  const Status status = read_file(path, bytes);
  Result<NavMesh> mesh = status ? read_navmesh(bytes, options) : status.error();
  if (mesh) return mesh;
  return Error{mesh.error().code, path + ": " + mesh.error().message};
}

}  // namespace throng
