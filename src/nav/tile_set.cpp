#include "nav/tile_set.hpp"

#include <utility>

#include "base/check.hpp"
#include "throng/detail/mset_writer.hpp"

namespace throng {
namespace nav {
namespace {

using detail::first_wide_ref;
using detail::mset_magic;
using detail::narrow_ref_bits;
using detail::wide_refs_a_tile;

constexpr std::uint32_t bounded_set_magic = four_letters('M', 'S', 'A', 'T');
constexpr std::uint32_t no_magic = 0;
constexpr std::size_t set_header_size = 40;
/// As many as a mesh takes.
constexpr std::uint32_t max_corner_room = 32;
constexpr std::uint32_t version_with_corner_room = 0x8802;

/// A header, then each tile after a record of its ref, its size and perhaps padding.
struct SetForm {
  const char* name;
  std::uint32_t magic;
  std::uint32_t version;
  std::size_t header_size;
  std::size_t ref_size;
  std::size_t record_size;

  /// Where the header's fields start, from the version on.
  std::size_t start() const { return magic == no_magic ? 0 : 4; }
};

/// Forms with the same magic and version differ only in where the first tile starts.
constexpr std::array<SetForm, 9> set_forms{{
    {"MSET", mset_magic, 1, set_header_size, 4, 8},
    {"MSET", mset_magic, 1, set_header_size, 8, 16},
    {"MSET", mset_magic, 1, set_header_size, 8, 12},
    {"recast4j's MSET", mset_magic, 0x8801, set_header_size, 8, 12},
    {"recast4j's MSET", mset_magic, version_with_corner_room, set_header_size + 4, 8, 12},
    {"MSAT", bounded_set_magic, 1, set_header_size + 24, 4, 8},
    {"MSAT", bounded_set_magic, 1, set_header_size + 24, 8, 16},
    {"KBEngine's navmesh", no_magic, 1, set_header_size - 4, 4, 8},
    {"KBEngine's navmesh", no_magic, 1, set_header_size - 4, 8, 16},
}};

bool has_header_of(Fields file, const SetForm& form) {
  return (form.magic == no_magic || form.magic == file.u32(0)) &&
         form.version == file.u32(form.start());
}

bool has_form(Fields file, const SetForm& form) {
  return has_header_of(file, form) && file.u32(form.header_size + form.record_size) == tile_magic;
}

Result<SetForm> find_form(Fields file) {
  if (file.size() < set_header_size) {
    return fail(ErrorCode::bad_data, "byte %zu: the file ends inside its %zu-byte header",
                file.size(), set_header_size);
  }
  bool known_version = false;
  for (const SetForm& form : set_forms) {
    if (!has_header_of(file, form)) continue;
    if (const std::int32_t count = file.i32(form.start() + 4); count <= 0) {
      return fail(ErrorCode::bad_data, "byte %zu: the file claims %d tiles", form.start() + 4,
                  count);
    }
    if (has_form(file, form)) return form;
    known_version = true;
  }
  if (!known_version) {
    return fail(ErrorCode::bad_data,
                "byte 4: version %u is not supported, only version 1 and recast4j's", file.u32(4));
  }
  return fail(ErrorCode::bad_data,
              "byte %zu: no Detour tile follows the header: the file is cut short or corrupt, or "
              "comes from Unreal Engine, which is not supported (export the level, and bake that)",
              set_header_size);
}

class SetReader {
 public:
  SetReader(Fields file, const SetForm& form) : file_(file), form_(form), at_(form.header_size) {}

  Result<TileSet> read(const Allocator& memory) {
    if (Status status = read_header(); !status) return status.error();
    TileSet set{form_.name, has_wide_refs(), header(), Array<SavedTile>(memory)};
    const std::uint32_t tile_count = header().u32(4);
    for (std::uint32_t i = 0; i < tile_count; ++i) {
      const std::size_t left = file_.size() - at_;
      const std::size_t size = file_.u32(at_ + form_.ref_size);
      if (left < form_.record_size || size > left - form_.record_size) {
        return fail(ErrorCode::bad_data, "byte %zu: the file is cut short in tile %u of %u", at_,
                    i + 1, tile_count);
      }
      const Result<SavedTile> tile = read_tile(size);
      if (!tile) return about_tile(at_ + form_.record_size, i, tile_count, tile.error());
      set.tiles.push_back(*tile);
      at_ = tile->at + size;
    }
    // Some exporters append data of their own, but a further tile means that the count is wrong.
    if (file_.u32(at_ + form_.record_size) == tile_magic) {
      return fail(ErrorCode::bad_data, "byte %zu: more tiles follow the %u that the header counts",
                  at_, tile_count);
    }
    Status status = find_headrooms(set);
    if (status) status = find_occluders(set);
    if (!status) return status.error();
    return set;
  }

 private:
  Status find_headrooms(TileSet& set) {
    if (file_.u32(at_) != detail::headroom_magic) return {};
    std::uint64_t count = 0;
    for (const SavedTile& tile : set.tiles) {
      count += tile.layout.count(Section::polygons) - tile.layout.count(Section::links);
    }
    if (file_.u32(at_ + 4) != count || at_ + 8 + 4 * count > file_.size()) {
      return fail(ErrorCode::bad_data,
                  "byte %zu: the list of headrooms is cut short, or is not of these tiles", at_);
    }
    set.headrooms = file_.part(at_ + 8, 4 * static_cast<std::size_t>(count));
    at_ += 8 + set.headrooms.size();
    return {};
  }

  Status find_occluders(TileSet& set) const {
    if (file_.u32(at_) != detail::occluder_magic) return {};
    const std::uint64_t size = std::uint64_t{sizeof(Triangle)} * file_.u32(at_ + 4);
    if (at_ + 8 + size > file_.size()) {
      return fail(ErrorCode::bad_data, "byte %zu: the list of occluders is cut short", at_);
    }
    set.occluders = file_.part(at_ + 8, static_cast<std::size_t>(size));
    return {};
  }

  bool has_wide_refs() const { return form_.ref_size == sizeof(PolygonRef); }

  Fields header() const { return file_.part(form_.start(), set_header_size - 4); }

  Status read_header() {
    if (!has_wide_refs()) {
      const std::size_t at = form_.start() + 32;
      if (file_.u32(at) == 0 || file_.u32(at) > 1U << narrow_ref_bits) {
        return fail(ErrorCode::bad_data, "byte %zu: %d polygons a tile do not fit a 32-bit ref", at,
                    file_.i32(at));
      }
      refs_a_tile_ = std::bit_ceil(file_.u32(at));
    }
    if (form_.version == version_with_corner_room) corner_room_ = file_.u32(40);
    if (corner_room_ < 3 || corner_room_ > max_corner_room) {
      return fail(ErrorCode::bad_data, "byte 40: a polygon may have from 3 to %u vertices, not %u",
                  max_corner_room, corner_room_);
    }
    return {};
  }

  Result<SavedTile> read_tile(std::size_t size) {
    const PolygonRef first_ref = file_.number(at_, form_.ref_size) & ~(refs_a_tile_ - 1);
    if (first_ref == 0) return fail(ErrorCode::bad_data, "it has no ref");
    const std::size_t start = at_ + form_.record_size;
    const Result<TileLayout> layout = TileLayout::find(file_.part(start, size), corner_room_);
    if (!layout) return layout.error();
    if (layout->count(Section::polygons) > refs_a_tile_) {
      return fail(ErrorCode::bad_data, "it has more than the %u polygons that its refs allow",
                  static_cast<unsigned>(refs_a_tile_));
    }
    polygon_count_ += layout->count(Section::polygons);
    if (polygon_count_ > NavMesh::max_polygons) {
      return fail(ErrorCode::limit, "a mesh holds at most %u polygons", NavMesh::max_polygons);
    }
    return SavedTile{*layout, first_ref, start};
  }

  Fields file_;
  SetForm form_;
  std::size_t at_;
  PolygonRef refs_a_tile_ = wide_refs_a_tile;
  std::uint32_t corner_room_ = stock_corners;
  std::uint32_t polygon_count_ = 0;
};

/// Its refs are those of a `dtNavMesh` that is made of this one tile.
Result<TileSet> read_bare_tile(Fields file, const Allocator& memory) {
  const Result<TileLayout> layout = TileLayout::find(file, stock_corners);
  if (!layout) return about_tile(0, 0, 1, layout.error());
  const std::uint32_t polygon_count = layout->count(Section::polygons);
  if (polygon_count > wide_refs_a_tile) {
    return fail(ErrorCode::limit, "the tile has %u polygons, but the limit is %u", polygon_count,
                static_cast<unsigned>(wide_refs_a_tile));
  }
  TileSet set{layout->is_recast4j() ? "recast4j's bare tile" : "bare Detour tile",
              layout->has_wide_refs(), Fields(), Array<SavedTile>(memory)};
  set.tiles.push_back({*layout, set.wide_refs ? first_wide_ref : std::bit_ceil(polygon_count)});
  return set;
}

/// The kind of a file, and the file in its own byte order.
std::pair<NavMeshFileKind, Fields> recognise(std::span<const std::byte> bytes) {
  using Kind = NavMeshFileKind;
  for (const auto& [magic, kind] : {std::pair{mset_magic, Kind::tile_set},
                                    {bounded_set_magic, Kind::tile_set},
                                    {tile_magic, Kind::bare_tile},
                                    {four_letters('T', 'S', 'E', 'T'), Kind::tile_cache},
                                    {four_letters('T', 'S', 'A', 'T'), Kind::tile_cache}}) {
    if (const std::optional<Fields> file = Fields(bytes).starting_with(magic)) return {kind, *file};
  }
  // A form with no magic shows only by its first tile.
  const auto is_its_form = [&](const SetForm& form) { return has_form(Fields(bytes), form); };
  return {std::ranges::any_of(set_forms, is_its_form) ? Kind::tile_set : Kind::unknown,
          Fields(bytes)};
}

}  // namespace

Result<TileSet> find_tiles(std::span<const std::byte> bytes, const Allocator& memory) {
  if (Status status = check_file_size(bytes.size()); !status) return status.error();
  if (bytes.empty()) return fail(ErrorCode::bad_data, "the file is empty");
  const auto [kind, file] = recognise(bytes);
  if (kind == NavMeshFileKind::unknown) {
    return fail(ErrorCode::bad_data,
                "byte 0: this is not a baked navmesh, as it has no MSET, MSAT or DNAV header");
  }
  if (kind == NavMeshFileKind::tile_cache) {
    return fail(ErrorCode::bad_data,
                "this is a tile cache, whose polygons have yet to be built: `throng::io::"
                "load_floor` and the `throng` command read it");
  }
  if (kind == NavMeshFileKind::bare_tile) return read_bare_tile(file, memory);
  const Result<SetForm> form = find_form(file);
  if (!form) return form.error();
  return SetReader(file, *form).read(memory);
}

Status check_file_size(std::uint64_t size) {
  if (size <= NavMeshFile::max_size) return {};
  return fail(ErrorCode::limit, "it has %llu bytes, but the limit is %u MiB",
              static_cast<unsigned long long>(size),
              static_cast<unsigned>(NavMeshFile::max_size >> 20));
}

Array<Triangle> read_occluders(const TileSet& set, const Allocator& memory) {
  Array<Triangle> triangles(set.occluders.size() / sizeof(Triangle), memory);
  for (std::size_t corner = 0; corner < 3 * triangles.size(); ++corner) {
    triangles[corner / 3][corner % 3] = set.occluders.point(corner * sizeof(Vec3));
  }
  return triangles;
}

Error about_tile(std::size_t at, std::size_t index, std::size_t count, const Error& error) {
  return fail(error.code, "byte %zu: tile %zu of %zu: %s", at, index + 1, count,
              error.message.c_str());
}

}  // namespace nav

NavMeshFileKind NavMeshFile::kind_of(std::span<const std::byte> bytes) {
  return nav::recognise(bytes).first;
}

}  // namespace throng
