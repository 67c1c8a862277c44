// Scenes on the yard.
#pragma once

#include "io/scratch.hpp"
#include "throng/io/player.hpp"

namespace throng::test {

class OnTheYard : public testing::Test {
 protected:
  OnTheYard() { scratch.write("yard.obj", yard); }

  Result<io::Scene> read(std::string_view text) const {
    return io::read_scene(text, scratch.path("scene.json"));
  }
  /// Ten seconds long, with these further keys.
  Result<io::Scene> scene_with(const std::string& keys) const {
    return read(R"({"level": "yard.obj", "duration": 10, )" + keys + "}");
  }
  /// One agent at the origin, with these further keys.
  Result<io::Scene> agent_with(const std::string& keys) const {
    return scene_with(R"("agents": [{"position": [0, 0, 0], )" + keys + "}]");
  }

  Scratch scratch;
};

}  // namespace throng::test
