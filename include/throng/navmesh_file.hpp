// Reading baked navmeshes: Detour's tiles, in the forms in which Recast and its ports save them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "throng/navmesh.hpp"
#include "throng/types.hpp"

namespace throng {

struct NavMeshFileOptions {
  Allocator allocator;  ///< The mesh's.
};

/// Reads an MSET, MSAT or KBEngine file or a bare tile, from memory or from disk. The form, the
/// byte order and the width of refs are told from the content, and polygons keep the refs that
/// Detour would give them. A tile cache is refused: `io::load_floor` builds those.
Result<NavMesh> read_navmesh(std::span<const std::byte> bytes,
                             const NavMeshFileOptions& options = {});
Result<NavMesh> load_navmesh(const std::string& path, const NavMeshFileOptions& options = {});

/// Later releases may add kinds.
enum class NavMeshFileKind : std::uint32_t { unknown, tile_set, bare_tile, tile_cache };

/// A file's tiles as plain arrays, for a host that adds them one at a time or changes them first.
class NavMeshFile {
 public:
  static constexpr std::uint64_t max_size = std::uint64_t{1} << 31;

  /// Looks at the first 64 bytes only.
  static NavMeshFileKind kind_of(std::span<const std::byte> bytes);
  /// Takes what `read_navmesh` does. The bytes are not needed afterwards.
  static Result<NavMeshFile> read(std::span<const std::byte> bytes,
                                  const NavMeshFileOptions& options = {});

  /// A file that was moved from may only be destroyed or assigned to.
  NavMeshFile(NavMeshFile&& other) noexcept;
  NavMeshFile& operator=(NavMeshFile&& other) noexcept;
  ~NavMeshFile();

  /// For people to read, such as "MSET, 64-bit refs, big-endian".
  std::string format() const;
  NavMeshDef def() const;
  /// In the file's order. They last as long as this does.
  std::span<const TileDef> tiles() const;
  /// The triangles that block sight, which only a file from `throng bake` has.
  std::span<const std::array<Vec3, 3>> occluders() const;
  /// A new mesh of all the tiles and occluders.
  Result<NavMesh> create_mesh() const;

 private:
  struct Data;
  explicit NavMeshFile(Data* data) : data_(data) {}

  Data* data_;
};

/// Rewrites what `read_navmesh` reads in RecastDemo's own form, which stock Detour loads: a
/// little-endian MSET file with 32-bit refs. Refs that had 32 bits are kept.
Result<std::vector<std::byte>> convert_navmesh(std::span<const std::byte> bytes);

}  // namespace throng
