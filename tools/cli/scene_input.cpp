#include "scene_input.hpp"

namespace throng::cli {

void SceneInput::declare(Arguments& arguments) {
  arguments.file("scene", path_, "The scene, in JSON");
  arguments.require("scene");
}

Result<io::Scene> SceneInput::load(const Tasks& tasks) const {
  return io::load_scene(path_, tasks);
}

}  // namespace throng::cli
