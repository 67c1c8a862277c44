#include "nav/tile_layout.hpp"

#include "base/check.hpp"

namespace throng::nav {
namespace {

struct SectionForm {
  const char* name;
  std::size_t count_at;  ///< In the header.
};

constexpr std::array<SectionForm, TileLayout::section_count> section_forms{{
    {"vertices", 28},
    {"polygons", 24},
    {"portals", 32},
    {"detail meshes", 36},
    {"detail vertices", 40},
    {"detail triangles", 44},
    {"tree nodes", 48},
    {"off-mesh links", 52},
}};

constexpr std::size_t narrow_portal_size = 12;

struct TileForm {
  std::uint32_t version;
  TileLayout::Sizes element_sizes;  ///< With the stock room for a polygon's vertices.
};

/// Version 7 is written with both widths of ref, which only the size of a portal tells apart. The
/// rest are recast4j's own: it saves no portals, then no polygon's first, then a wider tree.
constexpr std::array<TileForm, 5> tile_forms{{
    {stock_tile_version, {12, 32, narrow_portal_size, 12, 12, 4, 16, 36}},
    {stock_tile_version, {12, 32, 16, 12, 12, 4, 16, 36}},
    {0x8807, {12, 32, 0, 10, 12, 4, 16, 36}},
    {0x8808, {12, 28, 0, 10, 12, 4, 16, 36}},
    {0x8809, {12, 28, 0, 10, 12, 4, 28, 36}},
}};

constexpr std::size_t index_of(Section section) { return static_cast<std::size_t>(section); }

/// The bytes of a polygon from its vertices on.
constexpr std::size_t polygon_size(std::size_t corner_room) { return 4 * corner_room + 4; }

Status check_header(Fields bytes) {
  if (bytes.size() < tile_header_size) {
    return fail(ErrorCode::bad_data, "it is cut short inside its %zu-byte header",
                tile_header_size);
  }
  if (bytes.u32(0) != tile_magic) {
    return fail(ErrorCode::bad_data, "it does not start with a Detour tile header");
  }
  for (const SectionForm& section : section_forms) {
    const std::int32_t count = bytes.i32(section.count_at);
    if (count < 0) return fail(ErrorCode::bad_data, "it claims %d %s", count, section.name);
  }
  return {};
}

}  // namespace

Result<TileLayout> TileLayout::find(Fields bytes, std::uint32_t corner_room) {
  if (Status status = check_header(bytes); !status) return status.error();
  TileLayout layout(bytes, corner_room);
  std::uint64_t expected = 0;
  for (TileForm form : tile_forms) {
    if (form.version != bytes.u32(4)) continue;
    form.element_sizes[index_of(Section::polygons)] +=
        polygon_size(corner_room) - polygon_size(stock_corners);
    const std::uint64_t size = layout.lay_out(form.element_sizes);
    if (size == bytes.size()) return layout;
    if (expected == 0) expected = size;
  }
  if (expected == 0) {
    return fail(ErrorCode::bad_data,
                "its version is %u, but only Detour's version %u and recast4j's are supported",
                bytes.u32(4), stock_tile_version);
  }
  return fail(ErrorCode::bad_data,
              "its sections take %llu bytes but it has %zu: it is cut short or corrupt, or has the "
              "layout of Unreal Engine, which is not supported (export the level, and bake that)",
              static_cast<unsigned long long>(expected), bytes.size());
}

std::uint64_t TileLayout::lay_out(const Sizes& element_sizes) {
  element_sizes_ = element_sizes;
  std::uint64_t end = tile_header_size;
  for (std::size_t section = 0; section < section_count; ++section) {
    starts_[section] = static_cast<std::size_t>(end);
    end += std::uint64_t{count(static_cast<Section>(section))} * element_sizes[section];
  }
  return end;
}

bool TileLayout::has_wide_refs() const {
  return element_sizes_[index_of(Section::portals)] != narrow_portal_size;
}

std::uint32_t TileLayout::count(Section section) const {
  return bytes_.u32(section_forms[index_of(section)].count_at);
}

Fields TileLayout::element(Section section, std::size_t index) const {
  const std::size_t size = element_sizes_[index_of(section)];
  return bytes_.part(starts_[index_of(section)] + index * size, size);
}

SavedPolygon TileLayout::polygon(std::size_t index) const {
  const Fields whole = element(Section::polygons, index);
  const std::size_t size = polygon_size(corner_room_);
  return {whole.part(whole.size() - size, size), corner_room_};
}

}  // namespace throng::nav
