// A folder with a level and a scene, in which tests run the throng command as a user would.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "io/scratch.hpp"

namespace throng::test {

using Names = std::set<std::string>;

class Command : public testing::Test {
 protected:
  Command() {
    folder.write("yard.obj", yard);
    write_scene(R"("level": "yard.obj", "duration": 5)");
  }

  void write_scene(const std::string& keys) const {
    folder.write("scene.json", "{" + keys + R"(, "agents": [
        {"position": [-4, 0, 0], "goal": [4, 0, 0]}, {"position": [4, 0, 0], "goal": [-4, 0, 0]}]})");
  }

  /// Runs a script in the folder, where `$throng` is the command. Returns its exit code.
  int shell(const std::string& script) {
    const std::string line = "cd '" + folder.path("") + "' && throng='" THRONG_COMMAND "' && (" +
                             script + ") >'" + streams.path("out") + "' 2>'" + streams.path("err") +
                             "'";
    const int status = std::system(line.c_str());
    out = streams.read("out");
    err = streams.read("err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  int throng(const std::string& arguments) { return shell("\"$throng\" " + arguments); }
  nlohmann::json json(const std::string& name) const {
    return nlohmann::json::parse(folder.read(name));
  }

  Scratch folder;
  Scratch streams;
  std::string out;
  std::string err;
};

}  // namespace throng::test
