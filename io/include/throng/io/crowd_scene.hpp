// A scene for a floor that has none.
#pragma once

#include <cstdint>

#include "throng/io/floor.hpp"
#include "throng/io/scene.hpp"

namespace throng::io {

struct CrowdSceneOptions {
  std::uint32_t agent_count = 100;
  float agent_radius = 0;  ///< 0 means the radius that the mesh was made for.
  std::uint64_t seed = 0;
};

/// Two to four groups gather far apart on the floor's largest part, and each crosses to where a
/// far one started. A level with trips gets an agent for each of its first trips instead. The
/// scene has fewer agents than were asked for if no more fit, and lasts about as long as the
/// crossing takes, up to ten minutes.
Result<Scene> make_crowd_scene(const Floor& floor, const CrowdSceneOptions& options = {});

}  // namespace throng::io
