// The floor of any file that a user has: a baked navmesh, a tile cache or a level.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/io/level.hpp"
#include "throng/navmesh.hpp"
#include "throng/types.hpp"

namespace throng::io {

/// A tile cache counts as a navmesh. Later releases may add kinds.
enum class FileKind : std::uint32_t { navmesh, level, scene, saved_run };

/// Told from the file's content. It may yet turn out to be faulty.
Result<FileKind> file_kind(const std::string& path);

/// All of these serve the bake of a level.
struct FloorOptions {
  BakeSettings settings;  ///< Refused with a navmesh, which is baked already.
  Tasks tasks;
  BakeMonitor monitor;
};

/// What is known of the level that a floor was baked from.
struct LevelInfo {
  std::size_t triangle_count = 0;
  std::size_t volume_count = 0;
  BakeSettings settings;    ///< As the bake used them.
  std::vector<Trip> trips;  ///< In the navmesh's unit.
};

struct Floor {
  NavMesh mesh;
  /// What `read_navmesh` made the mesh from. Null for a mesh that the host made.
  std::shared_ptr<const std::vector<std::byte>> mesh_bytes;
  std::string format;  ///< The file's, for people to read.
  std::string path;    ///< Named in errors.
  std::optional<LevelInfo> level;
  /// The format for programs: the name of its `LevelFormat` or `NavMeshFileKind`, such as "obj".
  std::string format_id;
  std::vector<std::string> files;  ///< All that were read for it.
};

/// Reads a navmesh, builds a tile cache or bakes a level, whichever the content is. `source` gives
/// the path for errors, and says where to find the files that a level names.
Result<Floor> read_floor(std::string_view content, const FloorOptions& options = {},
                         const LevelOptions& source = {});
Result<Floor> load_floor(const std::string& path, const FloorOptions& options = {});

}  // namespace throng::io
