// The arguments that say what to play: a scene, or a level or navmesh and a crowd to put on it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "arguments.hpp"
#include "bake_flags.hpp"
#include "throng/io/floor.hpp"
#include "throng/io/scene.hpp"

namespace throng::cli {

class SceneInput {
 public:
  /// Call it after the subcommand's other arguments, as it gives the help its headings.
  void declare(Arguments& arguments);

  const std::string& path() const { return path_; }
  Result<io::Scene> load(const Tasks& tasks) const;

 private:
  Result<io::Scene> load_given_scene(const Tasks& tasks) const;
  Result<io::Scene> make_scene(io::FileKind kind, const Tasks& tasks) const;

  std::string path_;
  std::optional<double> duration_;
  std::optional<std::uint32_t> agent_count_;
  std::optional<std::uint32_t> seed_;
  BakeFlags bake_;
};

/// Shows the progress and the warnings of the scene's bake, and refuses any flag for it.
Result<io::Scene> load_scene(const std::string& path, const BakeFlags& bake, const Tasks& tasks);

}  // namespace throng::cli
