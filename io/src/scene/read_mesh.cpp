// A scene's floor: a baked navmesh, or a level and the settings to bake it with.
#include <algorithm>
#include <filesystem>

#include "files/input_file.hpp"
#include "scene/readers.hpp"
#include "throng/io/level.hpp"
#include "throng/navmesh_file.hpp"

namespace throng::io {
namespace {

std::string find_beside(const std::string& scene_path, const Value& value) {
  // A scene that was written on Windows works everywhere.
  std::string name = value.text();
  std::replace(name.begin(), name.end(), '\\', '/');
  if (name.empty() || name.find('\0') != std::string::npos) value.fail("expected a file's name");
  return (std::filesystem::path(scene_path).parent_path() / name).string();
}

void read_setting(const Value& value, const BakeField& /*field*/, Bounds& box) {
  Keys().field("low", box.low).field("high", box.high).read(value);
  value.require("low");
  value.require("high");
}

template <class Setting>
void read_setting(const Value& value, const BakeField& field, Setting& setting) {
  if constexpr (std::is_enum_v<Setting>) {
    setting = static_cast<Setting>(value.choice({field.choices.begin(), field.choices.end()}));
  } else {
    if constexpr (!std::is_same_v<Setting, bool>) value.number(field.low, field.high);
    value.read(setting);
  }
}

BakeSettings read_bake_settings(const Value& object) {
  BakeSettings settings;
  Keys keys;
  for (const BakeField& field : bake_fields()) {
    keys.on(field.name, [&](const Value& value) {
      std::visit([&](auto member) { read_setting(value, field, (settings.*member).emplace()); },
                 field.member);
    });
  }
  keys.read(object);
  return settings;
}

Result<Scene> scene_on(std::vector<std::byte> bytes, const std::string& path) {
  const Result<NavMesh> mesh = read_navmesh(bytes);
  if (!mesh) return at_place(path, mesh.error());
  Scene scene(*mesh);
  scene.mesh_bytes = std::make_shared<const std::vector<std::byte>>(std::move(bytes));
  return scene;
}

}  // namespace

Result<std::vector<std::byte>> Scene::mesh_file() const {
  if (!mesh_bytes) return Error{ErrorCode::not_found, "the scene's mesh came from no file"};
  Result<std::vector<std::byte>> file = convert_navmesh(*mesh_bytes);
  if (!file) return at_place(path, file.error());
  return file;
}

Scene read_mesh(const Value& root, const std::string& scene_path, const Tasks& tasks) {
  const std::optional<Value> navmesh = root.find("navmesh");
  const std::optional<Value> level = root.find("level");
  const std::optional<Value> settings = root.find("bake");
  if (navmesh.has_value() == level.has_value()) {
    root.fail(R"(a scene needs exactly one of the keys "navmesh" and "level")");
  }
  if (navmesh) {
    if (settings) settings->fail(R"(these settings need a "level"; a "navmesh" is baked already)");
    const std::string path = find_beside(scene_path, *navmesh);
    const std::string content = navmesh->take(read_file(path, NavMeshFile::max_size));
    const auto bytes = std::as_bytes(std::span(content));
    return navmesh->take(scene_on({bytes.begin(), bytes.end()}, path));
  }
  const BakeSettings chosen = settings ? read_bake_settings(*settings) : BakeSettings{};
  const Level triangles = level->take(load_level(find_beside(scene_path, *level)));
  return level->take(scene_on(level->take(bake(triangles, chosen, tasks)), ""));
}

}  // namespace throng::io
