// Putting a scene's layers and sources on a crowd's map.
#pragma once

#include <vector>

#include "throng/io/scene.hpp"

namespace throng::io {

/// It refers to the scene and the crowd.
class SceneInfluence {
 public:
  /// Adds the layers, and the sources that have no agent.
  static Result<SceneInfluence> create(const Scene& scene, Crowd& crowd);

  /// Has one of the scene's agents emit and avoid what the scene says.
  Status equip(AgentId id, const SceneAgent& agent) const;

 private:
  SceneInfluence(const Scene& scene, Crowd& crowd) : scene_(&scene), crowd_(&crowd) {}

  Status add_source(const SceneSource& source) const;
  Status check(const Emission& emission) const;

  const Scene* scene_;
  Crowd* crowd_;
  std::vector<LayerId> layers_;
};

}  // namespace throng::io
