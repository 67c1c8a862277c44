#include "scene_input.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>

#include "terminal.hpp"
#include "throng/io/crowd_scene.hpp"

namespace throng::cli {
namespace {

constexpr double shortest_duration = 1e-3;  ///< Seconds.

Error misused(const std::string& path, const std::string& cause) {
  return {ErrorCode::invalid_argument, path + ": " + cause};
}

Status set_duration(double seconds, io::Scene& scene) {
  const double ticks = std::round(seconds * scene.tick_rate);
  if (!(ticks <= io::Scene::max_ticks)) {
    return Error{ErrorCode::limit, fmt::format("--duration makes {:g} ticks, but the limit is {}",
                                               ticks, io::Scene::max_ticks)};
  }
  scene.tick_count = static_cast<std::uint32_t>(ticks);
  return {};
}

}  // namespace

void SceneInput::declare(Arguments& arguments) {
  arguments.file("file", path_, "A scene, or a level or navmesh to put a crowd on");
  arguments.require("file");
  arguments.number("--duration", &duration_,
                   "Seconds to play (the scene's own, or time to cross the level)",
                   shortest_duration, max_coordinate);
  arguments.heading("A crowd without a scene");
  arguments.number("--agents", &agent_count_,
                   fmt::format("How many agents ({})", io::CrowdSceneOptions().agent_count), 1,
                   io::Scene::max_agents);
  arguments.number("--seed", &seed_, "Another seed gives other places (0)", 0, UINT32_MAX);
  bake_.declare(arguments);
}

Result<io::Scene> SceneInput::load(const Tasks& tasks) const {
  const Result<io::FileKind> kind = io::file_kind(path_);
  if (!kind) return kind.error();
  Result<io::Scene> scene =
      *kind == io::FileKind::scene ? load_given_scene(tasks) : make_scene(*kind, tasks);
  if (!scene || !duration_) return scene;
  if (Status status = set_duration(*duration_, *scene); !status) return status.error();
  return scene;
}

Result<io::Scene> SceneInput::load_given_scene(const Tasks& tasks) const {
  if (!agent_count_ && !seed_) return load_scene(path_, bake_, tasks);
  return misused(path_, fmt::format("{} is for a level or a navmesh; a scene has its own agents",
                                    agent_count_ ? "--agents" : "--seed"));
}

Result<io::Scene> SceneInput::make_scene(io::FileKind kind, const Tasks& tasks) const {
  if (kind == io::FileKind::saved_run) {
    return misused(path_, "it is a saved run: run its scene, and give this file to --resume");
  }
  io::BakeSettings settings = bake_.settings();
  io::CrowdSceneOptions crowd{.agent_radius = settings.agent_radius.value_or(0),
                              .seed = seed_.value_or(0)};
  crowd.agent_count = agent_count_.value_or(crowd.agent_count);
  // On a navmesh, this one setting still says how large the agents are.
  if (kind == io::FileKind::navmesh) settings.agent_radius.reset();
  const Result<io::Floor> floor = load_floor_by_flags(path_, settings, tasks);
  if (!floor) return floor.error();
  const bool has_trips = floor->level && !floor->level->trips.empty();
  if (has_trips && seed_) return misused(path_, "--seed has no use, as it gives its own starts");

  Result<io::Scene> scene = io::make_crowd_scene(*floor, crowd);
  if (!scene) return scene;
  scene->crowd.tasks = tasks;
  if (scene->agents.size() < crowd.agent_count) {
    complain(fmt::format("{}: warning: it has {} for only {} of {} agents", path_,
                         has_trips ? "trips" : "room", scene->agents.size(), crowd.agent_count));
  }
  return scene;
}

Result<io::Scene> load_scene(const std::string& path, const BakeFlags& bake, const Tasks& tasks) {
  if (!bake.any_given()) return io::load_scene(path, tasks, bake_monitor(path));
  return misused(path, R"(the flags of a bake are for a level; a scene has its own under "bake")");
}

}  // namespace throng::cli
