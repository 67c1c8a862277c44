// A scene's floor: a baked navmesh, or a level and the settings to bake it with.
#include <algorithm>
#include <filesystem>

#include "files/input_file.hpp"
#include "scene/readers.hpp"
#include "throng/io/level.hpp"
#include "throng/navmesh_file.hpp"

namespace throng::io {
namespace {

constexpr std::uintmax_t max_kept_size = 1024 * mebibyte;

std::string find_beside(const std::string& scene_path, const Value& value) {
  // A scene that was written on Windows works everywhere.
  std::string name = value.text();
  std::replace(name.begin(), name.end(), '\\', '/');
  if (name.empty() || name.find('\0') != std::string::npos) value.fail("expected a file's name");
  return (std::filesystem::path(scene_path).parent_path() / name).string();
}

BakeSettings read_bake_settings(const Value& object) {
  BakeSettings settings;
  Keys keys;
  for (const BakeField& field : bake_fields()) {
    keys.on(field.name, [&](const Value& value) {
      value.number(field.low, field.high);
      std::visit([&](auto member) { value.read(settings.*member); }, field.member);
    });
  }
  keys.read(object);
  return settings;
}

Result<NavMesh> load_and_keep(const std::string& path, std::vector<std::byte>& bytes) {
  const Result<std::string> content = read_file(path, max_kept_size);
  if (!content) return content.error();
  const auto view = std::as_bytes(std::span(*content));
  bytes.assign(view.begin(), view.end());
  const Result<NavMesh> mesh = read_navmesh(bytes);
  return mesh ? mesh : at_place(path, mesh.error());
}

}  // namespace

NavMesh read_mesh(const Value& root, const std::string& scene_path, const Tasks& tasks,
                  std::vector<std::byte>& bytes) {
  const std::optional<Value> navmesh = root.find("navmesh");
  const std::optional<Value> level = root.find("level");
  const std::optional<Value> settings = root.find("bake");
  if (navmesh.has_value() == level.has_value()) {
    root.fail(R"(a scene needs exactly one of the keys "navmesh" and "level")");
  }
  if (navmesh) {
    if (settings) settings->fail(R"(these settings need a "level"; a "navmesh" is baked already)");
    const std::string path = find_beside(scene_path, *navmesh);
    return navmesh->take(root.find("script") ? load_and_keep(path, bytes) : load_navmesh(path));
  }
  const BakeSettings chosen = settings ? read_bake_settings(*settings) : BakeSettings{};
  const Level triangles = level->take(load_level(find_beside(scene_path, *level)));
  bytes = level->take(bake(triangles, chosen, tasks));
  return level->take(read_navmesh(bytes));
}

}  // namespace throng::io
