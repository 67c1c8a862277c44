#include "throng/io/floor.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <span>

#include "files/input_file.hpp"
#include "level/geometry.hpp"
#include "level/readers.hpp"
#include "level/setting_names.hpp"
#include "mesh/tile_cache.hpp"
#include "scene/run_mark.hpp"
#include "throng/navmesh_file.hpp"

namespace throng::io {
namespace {

using Bytes = std::vector<std::byte>;

/// How much of a file of no known kind is shown.
constexpr std::size_t quoted_size = 20;

NavMeshFileKind navmesh_kind(std::string_view content) {
  return NavMeshFile::kind_of(std::as_bytes(std::span(content)));
}

/// The kinds that their first bytes tell.
std::optional<FileKind> marked_kind(std::string_view start) {
  if (navmesh_kind(start) != NavMeshFileKind::unknown) return FileKind::navmesh;
  if (start.starts_with({run_mark.data(), run_mark.size()})) return FileKind::saved_run;
  return std::nullopt;
}

const char* id_of(LevelFormat format) {
  constexpr std::array ids{"obj", "gltf", "glb", "gset", "grid", "grid_trips"};
  return ids.at(static_cast<std::size_t>(format));
}

const char* id_of(NavMeshFileKind kind) {
  constexpr std::array ids{"unknown", "tile_set", "bare_tile", "tile_cache"};
  return ids.at(static_cast<std::size_t>(kind));
}

Result<FileKind> kind_of(std::string_view content) {
  if (const std::optional<FileKind> kind = marked_kind(content)) return *kind;
  if (level_format(content)) return FileKind::level;
  const Result<std::string_view> text = plain_text(content);
  if (!text) return text.error();
  const std::size_t first = text->find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return Error{ErrorCode::bad_data, "the file is empty"};
  // Whatever starts like JSON or a comment gets the scene reader's more exact errors.
  if (std::string_view("{[/").find((*text)[first]) != std::string_view::npos) {
    return FileKind::scene;
  }
  std::string start(text->substr(first, quoted_size));
  std::ranges::replace_if(
      start, [](char c) { return c < ' ' || c > '~'; }, '.');
  return Error{ErrorCode::bad_data, "it starts with \"" + start +
                                        "\", so it is none of these: a scene (JSON), a level "
                                        "(OBJ, glTF, GLB, .gset, .map, .scen), a navmesh (MSET, "
                                        "MSAT, TSET, TSAT, KBEngine's, a Detour tile)"};
}

/// With no `format`, the bytes are the file's own.
Result<Floor> floor_of(Bytes bytes, const std::string& format) {
  const Result<NavMeshFile> file = NavMeshFile::read(bytes);
  const Result<NavMesh> mesh = file ? file->create_mesh() : file.error();
  if (!mesh) return mesh.error();
  return Floor{*mesh, std::make_shared<const Bytes>(std::move(bytes)),
               format.empty() ? file->format() : format};
}

Status check_no_settings(const BakeSettings& settings, const SettingNames& names) {
  for (const BakeField& field : bake_fields()) {
    if (std::visit([&](auto member) { return (settings.*member).has_value(); }, field.member)) {
      return Error{ErrorCode::invalid_argument,
                   "it is a navmesh, which is baked already, so the setting " + names(field.name) +
                       " has no use"};
    }
  }
  return {};
}

Result<Floor> read_baked(std::string_view content, const FloorOptions& options) {
  Status status = check_size(content.size(), NavMeshFile::max_size);
  if (status)
    status = check_no_settings(options.settings, SettingNames(options.monitor.spell_setting));
  if (!status) return status.error();
  const auto bytes = std::as_bytes(std::span(content));
  if (navmesh_kind(content) != NavMeshFileKind::tile_cache) {
    return floor_of({bytes.begin(), bytes.end()}, "");
  }
  Result<BuiltCache> cache = build_tile_cache(bytes);
  return cache ? floor_of(std::move(cache->bytes), cache->format) : cache.error();
}

Result<Floor> bake_floor(const Level& level, LevelFormat format, const FloorOptions& options) {
  Result<Bytes> bytes = bake(level, options.settings, options.tasks, options.monitor);
  Result<Floor> floor = bytes ? floor_of(std::move(*bytes), format_name(format)) : bytes.error();
  if (!floor) return floor;
  floor->files = level.files;
  LevelInfo& info = floor->level.emplace();
  info = {level.triangles.size(), level.volumes.size(), bake_settings(level, options.settings)};
  const float scale = *info.settings.scale;
  for (const Trip& trip : level.trips) {
    info.trips.push_back({times(trip.start, scale), times(trip.goal, scale)});
  }
  return floor;
}

Result<Floor> from_file(const std::string& path, const char* format_id, Result<Floor> floor) {
  if (!floor) return at_place(path, floor.error());
  floor->path = path;
  floor->format_id = format_id;
  return floor;
}

std::optional<FileKind> marked_kind_at(const std::string& path) {
  std::array<char, 64> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  return marked_kind({start.data(), start.size()});
}

/// Refuses a file that is too large for any reader that might take it, before reading it.
Result<std::string> read_any(const std::string& path) {
  return read_file(path, marked_kind_at(path) ? NavMeshFile::max_size : max_level_size);
}

}  // namespace

Result<FileKind> file_kind(const std::string& path) {
  if (const std::optional<FileKind> kind = marked_kind_at(path)) return *kind;
  const Result<std::string> content = read_any(path);
  if (!content) return content.error();
  const Result<FileKind> kind = kind_of(*content);
  return kind ? kind : at_place(path, kind.error());
}

Result<Floor> read_floor(std::string_view content, const FloorOptions& options,
                         const LevelOptions& source) {
  const Result<FileKind> kind = kind_of(content);
  if (!kind) return at_place(source.path, kind.error());
  if (*kind == FileKind::navmesh) {
    return from_file(source.path, id_of(navmesh_kind(content)), read_baked(content, options));
  }
  if (*kind == FileKind::saved_run) {
    return at_place(source.path,
                    {ErrorCode::bad_data, "it is a saved run, which is resumed with its scene"});
  }
  if (*kind == FileKind::scene) {
    return at_place(source.path, {ErrorCode::bad_data, "it is a scene, not a level or a navmesh"});
  }
  const Result<Level> level = read_level(content, source);
  if (!level) return level.error();
  const LevelFormat format = *level_format(content);
  return from_file(source.path, id_of(format), bake_floor(*level, format, options));
}

Result<Floor> load_floor(const std::string& path, const FloorOptions& options) {
  const Result<std::string> content = read_any(path);
  if (!content) return content.error();
  Result<Floor> floor = read_floor(*content, options, {.path = path});
  if (floor) floor->files.insert(floor->files.begin(), path);
  return floor;
}

}  // namespace throng::io
