// Levels: reading them, and baking them to a navmesh.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "throng/navmesh.hpp"
#include "throng/types.hpp"

namespace throng::io {

enum class UpAxis : std::uint32_t { x, y, z };
/// How the corners of a floor run when it is seen from above.
enum class Winding : std::uint32_t { counter_clockwise, clockwise, either };
/// How Recast divides the floor into regions.
enum class Partition : std::uint32_t { watershed, monotone, layers };

/// A setting that is not given comes from `Level::settings`, or else is the default named here.
/// Lengths are in the navmesh's unit, that is, after `scale`.
struct BakeSettings {
  std::optional<float> agent_radius;  ///< 0.6, or 0.4 of a cell on a grid.
  std::optional<float> agent_height;  ///< 2.
  std::optional<float> agent_climb;   ///< 0.9.
  std::optional<float> max_slope;     ///< 45 degrees.
  std::optional<float> cell_size;     ///< Half the radius. 0 means the same.
  std::optional<float> cell_height;   ///< A tenth of the agent's height. 0 means the same.
  /// Cells along a tile's side; 0 makes one tile, a solo mesh. By default it suits the level.
  std::optional<std::uint32_t> tile_size;
  std::optional<std::uint32_t> min_region_size;    ///< 8. Smaller islands are dropped.
  std::optional<std::uint32_t> merge_region_size;  ///< 20. Both are the side of a square of cells.
  std::optional<std::uint32_t> max_edge_length;    ///< 40 cells. 0 means no limit.
  std::optional<float> max_edge_error;             ///< 1.3 cells.
  std::optional<float> detail_distance;  ///< 6 cells between samples of height. 0 takes none.
  std::optional<float> detail_error;     ///< 1 cell height.
  std::optional<std::uint32_t> polygon_vertices;  ///< At most 6 to a polygon.
  std::optional<Partition> partition;             ///< Watershed.
  std::optional<bool> filter_low_obstacles;       ///< On: kerbs and steps can be walked over.
  std::optional<bool> filter_ledges;              ///< On: the cell at a drop is no floor.
  std::optional<bool> filter_low_ceilings;        ///< On: nor is one without headroom.
  std::optional<Bounds> bounds;                   ///< The part to bake. By default, all.
  std::optional<UpAxis> up;                       ///< Y. It turns the triangles alone.
  std::optional<float> scale;                     ///< 1. It multiplies every length of the level.
  std::optional<Winding> winding;  ///< Counter-clockwise, but for floor that lies alone.
  std::optional<bool> as_navmesh;  ///< Off. On, the triangles are a navmesh already, and are kept.
  std::optional<bool> occluders;   ///< On: the triangles are stored too, and block sight.
};

/// Describes one setting, so that scenes, commands and editors offer the same ones.
struct BakeField {
  template <class Value>
  using Member = std::optional<Value> BakeSettings::*;

  const char* name = "";
  const char* meaning = "";
  std::variant<Member<float>, Member<std::uint32_t>, Member<bool>, Member<Bounds>, Member<UpAxis>,
               Member<Winding>, Member<Partition>>
      member;
  double low = 0;  ///< The range of a number.
  double high = 0;
  std::span<const std::string_view> choices;  ///< The names of an enum's values, in order.
};

std::span<const BakeField> bake_fields();

/// `first`, with each setting that it lacks taken from `second`.
BakeSettings merge_settings(const BakeSettings& first, const BakeSettings& second);

enum class LevelFormat : std::uint32_t {
  obj,
  gltf,
  glb,
  gset,        ///< RecastDemo's geometry set.
  grid,        ///< A Moving AI .map.
  grid_trips,  ///< A Moving AI .scen.
};

/// Told from a file's whole content. Nothing for a navmesh, a scene or anything else.
std::optional<LevelFormat> level_format(std::string_view content);
/// Such as "Wavefront OBJ".
const char* format_name(LevelFormat format);

/// An upright prism that gives the floor within it an area and flags.
struct VolumeDef {
  std::vector<Vec3> outline;  ///< Convex when seen from above. Its heights are not used.
  float low = 0;
  float high = 0;
  std::uint32_t area = 0;
  std::uint32_t flags = 1;  ///< With 0, the floor is cut out.
};

/// The cell in column i of row k is the square from (i, 0, k) to (i + 1, 0, k + 1).
struct Grid {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> cells;  ///< Row by row. 0 is blocked, and anything else is floor.
};

struct Trip {
  Vec3 start;
  Vec3 goal;
};

/// Triangles or a grid, and what goes with them. All is in the file's own unit: on the navmesh, a
/// trip's points are `scale` times as far from the origin.
struct Level {
  std::vector<Vec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  Grid grid;
  std::vector<LinkDef> links;  ///< Detour keeps 16 bits of flags and 32 of user data.
  std::vector<VolumeDef> volumes;
  std::vector<Trip> trips;
  BakeSettings settings;           ///< The level's own.
  std::vector<std::string> files;  ///< The other files that were read for it.
  std::vector<std::string>
      warnings;  ///< What was passed over in reading it. `bake` passes them on.
};

/// Where to find the files that a level names: a .gset's mesh, a .scen's map, a glTF's buffers.
/// With neither member set, a level that names a file is refused.
struct LevelOptions {
  std::string path;  ///< The level's own. Names are relative to its folder, and errors name it.
  /// Stands in for the disk. It gives `ErrorCode::file` for a file that is not there.
  std::function<Result<std::string>(const std::string& path)> read_file;
};

/// Reads a level of any `LevelFormat`, from memory or from disk.
Result<Level> read_level(std::string_view content, const LevelOptions& options = {});
Result<Level> load_level(const std::string& path);

/// What `bake` goes by: `given`, then the level's own settings, then the defaults. Only `bounds`
/// and `tile_size` may stay unset.
BakeSettings bake_settings(const Level& level, const BakeSettings& given = {});

/// Gives the words for a setting in an error or a warning. `name` is a `BakeField::name`. `value`
/// is empty unless the message advises one: for "up" and "z", a command might give "--up z".
using SettingSpeller = std::function<std::string(std::string_view name, std::string_view value)>;

/// How a bake reports to its host. None of the functions may throw. `progress` and `warn` are
/// called only on the thread that called `bake`.
struct BakeMonitor {
  /// Counts the jobs on tiles. Return false to stop the bake, which then fails.
  std::function<bool(std::uint32_t done, std::uint32_t total)> progress;
  /// Tells of what is probably a mistake, such as a link that reaches no floor.
  std::function<void(const std::string& message)> warn;
  /// Without it, messages say "cell_size" and "up to z". Several threads may call it at once.
  SettingSpeller spell_setting = nullptr;
};

/// The bytes of a little-endian MSET file with 32-bit refs, for `read_navmesh` or stock Detour.
/// Outside volumes, polygons have area 0 and flag 1. The bytes are the same for any number of
/// threads. A level that gives no floor is an error, whose message says why.
Result<std::vector<std::byte>> bake(const Level& level, const BakeSettings& settings = {},
                                    const Tasks& tasks = {}, const BakeMonitor& monitor = {});

}  // namespace throng::io
