// The arguments that say what to play.
#pragma once

#include <string>

#include "arguments.hpp"
#include "throng/io/scene.hpp"

namespace throng::cli {

class SceneInput {
 public:
  void declare(Arguments& arguments);

  const std::string& path() const { return path_; }
  Result<io::Scene> load(const Tasks& tasks) const;

 private:
  std::string path_;
};

}  // namespace throng::cli
