// A scene's floor: a baked navmesh, or a level and the settings to bake it with.
#include <algorithm>
#include <filesystem>

#include "files/base64.hpp"
#include "files/input_file.hpp"
#include "scene/readers.hpp"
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

/// A file that the scene holds itself, as a data URI.
Result<Floor> read_embedded(const Value& value, const FloorOptions& options) {
  constexpr std::string_view mark = ";base64,";
  const std::string& uri = value.text();
  const std::size_t start = uri.find(mark);
  if (start == std::string::npos) value.fail(R"(a "data:" URI needs ";base64," before its bytes)");
  return read_floor(from_base64(std::string_view(uri).substr(start + mark.size())), options);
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

}  // namespace

BakeSettings read_bake_settings(const Value& root) {
  BakeSettings settings;
  Keys keys;
  for (const BakeField& field : bake_fields()) {
    keys.on(field.name, [&](const Value& value) {
      std::visit([&](auto member) { read_setting(value, field, (settings.*member).emplace()); },
                 field.member);
    });
  }
  if (const std::optional<Value> object = root.find("bake")) keys.read(*object);
  return settings;
}

Result<std::vector<std::byte>> Scene::mesh_file() const {
  if (!mesh_bytes) return Error{ErrorCode::not_found, "the scene's mesh came from no file"};
  Result<std::vector<std::byte>> file = convert_navmesh(*mesh_bytes);
  if (!file) return at_place(path, file.error());
  return file;
}

Floor read_mesh(const Value& root, const std::string& scene_path, const FloorOptions& options) {
  const std::optional<Value> navmesh = root.find("navmesh");
  const std::optional<Value> level = root.find("level");
  if (navmesh.has_value() == level.has_value()) {
    root.fail(R"(a scene needs exactly one of the keys "navmesh" and "level")");
  }
  const Value& name = navmesh ? *navmesh : *level;
  if (name.text().starts_with("data:")) return name.take(read_embedded(name, options));
  return name.take(load_floor(find_beside(scene_path, name), options));
}

}  // namespace throng::io
