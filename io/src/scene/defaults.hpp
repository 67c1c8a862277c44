// What a scene gets where it gives no size, on a mesh in any unit.
#pragma once

#include "throng/io/scene.hpp"

namespace throng::io {

/// What the default lengths and speeds are multiplied by. It is 1 on a mesh in metres.
float default_scale(const Scene& scene);

AgentDef default_agent(const Scene& scene);
Volume default_obstacle(const Scene& scene);

}  // namespace throng::io
