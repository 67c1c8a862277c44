// Writes our own small meshes in the forms in which other programs save theirs.
#pragma once

#include <DetourNavMesh.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace throng::test {

using Bytes = std::vector<std::byte>;

inline std::string_view text_of(const Bytes& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class Value>
Bytes with(Bytes bytes, std::size_t at, Value value) {
  std::memcpy(&bytes.at(at), &value, sizeof value);
  return bytes;
}

struct ByteWriter {
  template <class... Values>
  void put(const Values&... values) {
    (put_one(values), ...);
  }
  template <class Value>
  void put_one(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
      const auto own = std::as_bytes(std::span(&value, 1));
      for (const std::byte byte : own) bytes.push_back(byte);
      if (big_endian) std::reverse(bytes.end() - std::ssize(own), bytes.end());
    } else {
      for (const auto& item : value) put_one(item);
    }
  }
  void put_magic(std::string_view name) {
    put(name[0] << 24 | name[1] << 16 | name[2] << 8 | name[3]);
  }
  void pad(std::size_t count) { bytes.insert(bytes.end(), count, std::byte{0}); }
  void append(const Bytes& more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

  bool big_endian = false;
  Bytes bytes;
};

struct ByteReader {
  template <class Value>
  Value take() {
    Value value{};
    std::memcpy(&value, rest.data(), sizeof value);
    rest = rest.subspan(sizeof value);
    return value;
  }

  std::span<const std::byte> rest;
};

struct SavedForm {
  const char* format;  ///< How its description starts.
  const char* magic;   ///< DNAV saves the first tile alone.
  int version = 1;
  std::size_t record_size = 8;
  int tile_version = 7;
  std::size_t portal_size = 12;
  std::size_t corners = 6;

  bool is_bare() const { return std::string_view(magic) == "DNAV"; }
  bool is_wide() const { return portal_size != 12; }
};

inline constexpr std::array<SavedForm, 12> saved_forms{{
    {"MSET, 32-bit", "MSET"},
    {"MSET, 64-bit", "MSET", 1, 16, 7, 16},
    {"MSET, 64-bit", "MSET", 1, 12, 7, 16},
    {"recast4j's MSET", "MSET", 0x8801, 12, 0x8807, 0},
    {"recast4j's MSET", "MSET", 0x8802, 12, 0x8808, 0},
    {"recast4j's MSET", "MSET", 0x8802, 12, 0x8809, 0},
    {"recast4j's MSET", "MSET", 0x8802, 12, 0x8809, 0, 8},
    {"MSAT, 32-bit", "MSAT"},
    {"MSAT, 64-bit", "MSAT", 1, 16, 7, 16},
    {"bare Detour tile, 32-bit", "DNAV"},
    {"bare Detour tile, 64-bit", "DNAV", 1, 0, 7, 16},
    {"recast4j's bare tile", "DNAV", 1, 0, 0x8809, 0},
}};

inline Bytes resave_tile(ByteReader& in, const SavedForm& form, bool big_endian) {
  ByteWriter out{big_endian};
  const auto header = ByteReader(in).take<dtMeshHeader>();
  auto words = in.take<std::array<int, 25>>();
  words[1] = form.tile_version;
  out.put(words);
  for (int i = 0; i < 3 * header.vertCount; ++i) out.put(in.take<float>());
  for (int i = 0; i < header.polyCount; ++i) {
    const auto polygon = in.take<dtPoly>();
    if (form.tile_version < 0x8808) out.put(polygon.firstLink);
    for (const auto* list : {&polygon.verts, &polygon.neis}) {
      out.put(*list);
      out.pad(2 * (form.corners - 6));
    }
    out.put(polygon.flags, polygon.vertCount, polygon.areaAndtype);
  }
  for (int i = 0; i < header.maxLinkCount; ++i) {
    in.take<std::array<char, 12>>();
    out.pad(form.portal_size);
  }
  for (int i = 0; i < header.detailMeshCount; ++i) {
    const auto detail = in.take<dtPolyDetail>();
    out.put(detail.vertBase, detail.triBase, detail.vertCount, detail.triCount);
    if (form.tile_version == 7) out.pad(2);
  }
  for (int i = 0; i < 3 * header.detailVertCount; ++i) out.put(in.take<float>());
  for (int i = 0; i < 4 * header.detailTriCount; ++i) out.put(in.take<char>());
  for (int i = 0; i < header.bvNodeCount; ++i) {
    for (const std::uint16_t bound : in.take<std::array<std::uint16_t, 6>>()) {
      form.tile_version == 0x8809 ? out.put(int{bound}) : out.put(bound);
    }
    out.put(in.take<int>());
  }
  for (int i = 0; i < header.offMeshConCount; ++i) {
    const auto link = in.take<dtOffMeshConnection>();
    out.put(link.pos, link.rad, link.poly, link.flags, link.side, link.userId);
  }
  return out.bytes;
}

/// Of a tile in a form with 64-bit refs.
constexpr std::uint64_t wide_ref(std::uint64_t tile) { return std::uint64_t{7} << 48 | tile << 20; }

/// `stock` is a little-endian MSET file with 32-bit refs.
inline Bytes resave(const Bytes& stock, const SavedForm& form, bool big_endian) {
  ByteReader in{stock};
  ByteWriter out{big_endian};
  const auto header = in.take<std::array<int, 10>>();
  out.put_magic(form.magic);
  out.put(form.version, std::span(header).subspan(2));
  if (form.version == 0x8802) out.put(static_cast<int>(form.corners));
  if (std::string_view(form.magic) == "MSAT") out.pad(24);
  for (int i = 0; i < header[2]; ++i) {
    const std::uint32_t ref = in.take<std::array<std::uint32_t, 2>>()[0];
    Bytes tile = resave_tile(in, form, big_endian);
    if (form.is_bare()) return tile;
    form.is_wide() ? out.put(wide_ref(static_cast<std::uint64_t>(i))) : out.put(ref);
    out.put(static_cast<int>(tile.size()));
    if (form.record_size == 16) out.put(0x7fff);
    out.append(tile);
  }
  return out.bytes;
}

/// FastLZ in which each run of one byte is a literal and a match.
inline Bytes pack_runs(const std::vector<std::uint8_t>& plain, int level) {
  ByteWriter out;
  const auto put = [&out](std::size_t byte) { out.put(static_cast<std::uint8_t>(byte)); };
  const std::size_t longest = level == 1 ? 264 : plain.size();
  for (std::size_t at = 0; at < plain.size();) {
    put(at == 0 && level == 2 ? 32 : 0);
    put(plain[at++]);
    std::size_t run = 0;
    while (run < longest && at + run < plain.size() && plain[at + run] == plain[at - 1]) ++run;
    if (run < 3) continue;
    at += run;
    put(std::min<std::size_t>(run - 2, 7) << 5);
    if (run >= 9) {
      for (run -= 9; level == 2 && run >= 255; run -= 255) put(255);
      put(run);
    }
    put(0);
  }
  return out.bytes;
}

/// A square layer of a tile cache, in cells of 1 m.
struct CacheCells {
  /// A dot is ground, a digit is floor of that area, and anything else is solid.
  explicit CacheCells(const std::vector<std::string>& rows)
      : side(static_cast<int>(rows.size())), plain(3 * rows.size() * rows.size()) {
    const auto area = [&](int x, int z) {
      const char cell = rows[static_cast<std::size_t>(z)][static_cast<std::size_t>(x)];
      return cell == '.' ? 63 : cell >= '1' && cell <= '9' ? cell - '0' : 0;
    };
    for (int cell = 0; cell < side * side; ++cell) {
      at(1, cell) = static_cast<std::uint8_t>(area(cell % side, cell / side));
      for (int way = 0; way < 4 && at(1, cell) != 0; ++way) {
        const int x = cell % side + (way == 2) - (way == 0);
        const int z = cell / side + (way == 1) - (way == 3);
        const bool outside = std::min(x, z) < 0 || std::max(x, z) == side;
        at(2, cell) |= static_cast<std::uint8_t>((outside ? 16 : area(x, z) != 0) << way);
      }
    }
  }

  /// The planes are heights, areas and connections.
  std::uint8_t& at(int plane, int cell) {
    return plain.at(static_cast<std::size_t>(plane * side * side + cell));
  }

  int side;
  std::vector<std::uint8_t> plain;
};

struct CacheForm {
  const char* magic = "TSET";
  bool big_endian = false;
  int level = 1;
};

/// The layers lie in a row along x. The header allows 8 tiles of 256 polygons.
inline Bytes save_cache(const std::vector<CacheCells>& layers, const CacheForm& form = {}) {
  const int side = layers.front().side;
  const auto width = static_cast<float>(side);
  const auto last = static_cast<std::uint8_t>(side - 1);
  ByteWriter out{form.big_endian};
  out.put_magic(form.magic);
  out.put(1, static_cast<int>(layers.size()), 0.0F, 0.0F, 0.0F, width, width, 8, 256);
  out.put(0.0F, 0.0F, 0.0F, 1.0F, 0.2F, side, side, 2.0F, 0.3F, 0.9F, 0.1F, 8, 128);
  if (std::string_view(form.magic) == "TSAT") out.pad(24);
  int column = 0;
  for (const CacheCells& layer : layers) {
    const Bytes packed = pack_runs(layer.plain, form.level);
    const float left = static_cast<float>(column) * width;
    out.put(8 + column, static_cast<int>(sizeof(dtTileCacheLayerHeader) + packed.size()));
    out.put(DT_TILECACHE_MAGIC, 1, column++, 0, 0, left, 0.0F, 0.0F, left + width, 1.0F, width);
    out.put(std::uint16_t{0}, std::uint16_t{5});
    out.put(std::array<std::uint8_t, 8>{static_cast<std::uint8_t>(side),
                                        static_cast<std::uint8_t>(side), 0, last, 0, last});
    out.append(packed);
  }
  return out.bytes;
}

}  // namespace throng::test
