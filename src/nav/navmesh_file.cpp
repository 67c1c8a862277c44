// Reads a baked navmesh into plain arrays, and makes a mesh of them.
#include "throng/navmesh_file.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>

#include "base/check.hpp"
#include "base/files.hpp"
#include "base/memory.hpp"
#include "nav/detour_tile.hpp"
#include "nav/tile_set.hpp"

namespace throng {

struct NavMeshFile::Data {
  explicit Data(const Allocator& memory)
      : def{.allocator = memory}, tiles(memory), defs(memory), occluders(memory) {}

  const char* form = "";
  bool wide_refs = false;
  bool big_endian = false;
  NavMeshDef def;
  Array<nav::DetourTile> tiles;
  Array<TileDef> defs;  ///< They point into `tiles`.
  Array<nav::Triangle> occluders;
};

namespace {

/// The mesh would let the later of two tiles take the place of the earlier.
Status check_keys_differ(std::span<const TileDef> tiles, const Allocator& memory) {
  Array<std::tuple<std::int32_t, std::int32_t, std::int32_t>> keys(memory);
  for (const TileDef& tile : tiles) keys.emplace_back(tile.key.x, tile.key.z, tile.key.layer);
  std::sort(keys.begin(), keys.end());
  const auto duplicate = std::adjacent_find(keys.begin(), keys.end());
  if (duplicate == keys.end()) return {};
  const auto [x, z, layer] = *duplicate;
  return fail(ErrorCode::bad_data, "two tiles lie at (%d, %d) in layer %d", x, z, layer);
}

Status read_file(const std::string& name, Array<std::byte>& bytes) {
  const std::filesystem::path path = native_path(name);
  std::error_code fault;
  const std::uintmax_t size = std::filesystem::file_size(path, fault);
  if (fault) return fail(ErrorCode::file, "cannot read it: %s", fault.message().c_str());
  if (Status status = nav::check_file_size(size); !status) return status;
  std::FILE* file = open_to_read(path);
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

Result<NavMeshFile> NavMeshFile::read(std::span<const std::byte> bytes,
                                      const NavMeshFileOptions& options) {
  const Allocator& memory = options.allocator;
  if (Check check; check.allocator(memory).failed()) return check.error();
  const Result<nav::TileSet> set = nav::find_tiles(bytes, memory);
  if (!set) return set.error();

  NavMeshFile file(create<Data>(memory, memory));
  Data& data = *file.data_;
  const nav::Fields first_header = set->tiles.front().layout.header();
  data.form = set->form;
  data.wide_refs = set->wide_refs;
  data.big_endian = first_header.big_endian();
  data.def.agent_height = first_header.f32(60);
  data.def.agent_radius = first_header.f32(64);
  data.def.agent_climb = first_header.f32(68);

  data.occluders = nav::read_occluders(*set, memory);
  data.tiles.reserve(set->tiles.size());
  data.defs.reserve(set->tiles.size());
  std::size_t polygon_count = 0;
  for (const auto& [layout, first_ref, at] : set->tiles) {
    Result<nav::DetourTile> tile = nav::read_detour_tile(layout, first_ref, memory);
    if (!tile) return nav::about_tile(at, data.tiles.size(), set->tiles.size(), tile.error());
    for (PolygonDef& polygon : tile->polygons)
      polygon.headroom = set->headrooms.f32(4 * polygon_count++);
    data.defs.push_back(data.tiles.emplace_back(std::move(*tile)).def());
  }
  if (polygon_count == 0) return fail(ErrorCode::bad_data, "the navmesh has no polygons");
  if (Status status = check_keys_differ(data.defs, memory); !status) return status.error();
  return file;
}

NavMeshFile::NavMeshFile(NavMeshFile&& other) noexcept
    : data_(std::exchange(other.data_, nullptr)) {}

NavMeshFile& NavMeshFile::operator=(NavMeshFile&& other) noexcept {
  std::swap(data_, other.data_);
  return *this;
}

NavMeshFile::~NavMeshFile() {
  if (data_ != nullptr) destroy(data_->def.allocator, data_);
}

std::string NavMeshFile::format() const {
  return std::string(data_->form) + (data_->wide_refs ? ", 64-bit refs" : ", 32-bit refs") +
         (data_->big_endian ? ", big-endian" : ", little-endian");
}

NavMeshDef NavMeshFile::def() const { return data_->def; }

std::span<const TileDef> NavMeshFile::tiles() const { return data_->defs; }

std::span<const std::array<Vec3, 3>> NavMeshFile::occluders() const { return data_->occluders; }

Result<NavMesh> NavMeshFile::create_mesh() const {
  Result<NavMesh> mesh = NavMesh::create(def(), tiles());
  if (const Status status = mesh ? mesh->set_occluders(occluders()) : Status{}; !status) {
    mesh = status.error();
  }
  if (mesh || mesh.error().code != ErrorCode::invalid_argument) return mesh;
  return Error{ErrorCode::bad_data, mesh.error().message};
}

Result<NavMesh> read_navmesh(std::span<const std::byte> bytes, const NavMeshFileOptions& options) {
  const Result<NavMeshFile> file = NavMeshFile::read(bytes, options);
  return file ? file->create_mesh() : file.error();
}

Result<NavMesh> load_navmesh(const std::string& path, const NavMeshFileOptions& options) {
  Array<std::byte> bytes(options.allocator);
  const Status status = read_file(path, bytes);
  Result<NavMesh> mesh = status ? read_navmesh(bytes, options) : status.error();
  if (mesh) return mesh;
  return Error{mesh.error().code, path + ": " + mesh.error().message};
}

}  // namespace throng
