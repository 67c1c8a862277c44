// The top level of a scene file.
#include <fmt/core.h>

#include <cmath>

#include "files/input_file.hpp"
#include "scene/defaults.hpp"
#include "scene/points.hpp"
#include "scene/readers.hpp"

namespace throng::io {
namespace {

constexpr std::uintmax_t max_scene_size = 512 * mebibyte;
// In ticks a second.
constexpr double min_tick_rate = 0.1;
constexpr double max_tick_rate = 10'000;

void check_version(const Value& value) {
  const std::uint64_t version = value.whole(1, UINT32_MAX);
  if (version > scene_version) {
    value.fail(fmt::format("the scene is version {}, but this release reads up to version {}",
                           version, scene_version));
  }
}

std::uint32_t read_tick_count(const Value& duration, double tick_rate) {
  const double ticks = std::round(duration.number(0) * tick_rate);
  if (ticks > Scene::max_ticks) {
    duration.fail(fmt::format("that is {} ticks, but the limit is {}", ticks, Scene::max_ticks),
                  ErrorCode::limit);
  }
  return static_cast<std::uint32_t>(ticks);
}

struct Reading {
  std::string path;
  Tasks tasks;
  BakeMonitor monitor;
  const Floor* floor = nullptr;  ///< In place of the one that the scene names.
};

Scene read_root(const Value& root, const Reading& reading) {
  // A newer scene has keys that are unknown here, and its version is the better explanation.
  if (const auto version = root.find("version")) check_version(*version);

  std::optional<Scene> scene;
  const Roster roster(root);
  OrderContext context{roster};
  // Keys are read in this order, so each may use those above it.
  Keys keys;
  keys.allow("$schema")
      .allow("version")
      .allow("navmesh")
      .allow("level")
      .allow("bake")
      .on("tick_rate",
          [&](const Value& value) {
            scene->tick_rate = value.number(min_tick_rate, max_tick_rate);
          })
      .on("duration",
          [&](const Value& value) { scene->tick_count = read_tick_count(value, scene->tick_rate); })
      .on("crowd", [&](const Value& value) { read_crowd(value, scene->crowd); })
      .on("filters", [&](const Value& value) { read_filters(value, *scene); })
      .on("avoidance", [&](const Value& value) { read_avoidance(value, *scene); })
      .on("layers", [&](const Value& value) { read_layers(value, *scene); })
      .on("sources", [&](const Value& value) { read_sources(value, *scene); })
      .on("agents", [&](const Value& value) { read_agents(value, context, *scene); })
      .on("groups", [&](const Value& value) { read_groups(value, context, *scene); })
      .on("obstacles", [&](const Value& value) { read_obstacles(value, *scene); })
      .on("doors", [&](const Value& value) { read_doors(value, *scene); })
      .on("script", [&](const Value& value) { read_script(value, context, *scene); });

  // A misspelt key is reported before a long bake, and before the key that it leaves missing.
  keys.check(root);
  root.require("duration");
  const FloorOptions options{read_bake_settings(root), reading.tasks, reading.monitor};
  scene.emplace(reading.floor != nullptr ? *reading.floor : read_mesh(root, reading.path, options));
  scene->path = reading.path;
  scene->crowd.tasks = reading.tasks;
  context.scale = default_scale(*scene);
  keys.read(root);
  check_points(root, roster, *scene);
  return std::move(*scene);
}

Result<Scene> read_content(std::string_view content, const Reading& reading) {
  const Status size = check_size(content.size(), max_scene_size);
  const Result<std::string_view> text = size ? plain_text(content) : size.error();
  if (!text) return at_place(reading.path, text.error());
  std::optional<Document> document;
  try {
    return read_root(document.emplace(*text).root(), reading);
  } catch (const Fault& fault) {
    return at_place(reading.path, document ? document->with_line(fault) : fault.error);
  }
}

}  // namespace

Result<Scene> read_scene(std::string_view content, const std::string& path, const Tasks& tasks,
                         const BakeMonitor& monitor) {
  return read_content(content, {path, tasks, monitor});
}

Result<Scene> load_scene(const std::string& path, const Tasks& tasks, const BakeMonitor& monitor) {
  const Result<std::string> content = read_file(path, max_scene_size);
  if (!content) return content.error();
  return read_scene(*content, path, tasks, monitor);
}

Result<Scene> read_scene_on(const Floor& floor, std::string_view content) {
  return read_content(content, {.floor = &floor});
}

}  // namespace throng::io
