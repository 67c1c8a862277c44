#include "scene/defaults.hpp"

namespace throng::io {
namespace {

/// A mesh that was made for a body of this height, from a cat's to a giant's, is in metres.
constexpr float shortest_in_metres = 0.25F;
constexpr float tallest_in_metres = 10;

}  // namespace

float default_scale(const Scene& scene) {
  const float height = scene.mesh.info().def.agent_height;
  const bool in_metres = height >= shortest_in_metres && height <= tallest_in_metres;
  return in_metres ? 1 : height / AgentDef().height;
}

AgentDef default_agent(const Scene& scene) {
  AgentDef def;
  const float scale = default_scale(scene);
  if (scale == 1) return def;
  const float baked_radius = scene.mesh.info().def.agent_radius;
  def.radius = baked_radius > 0 ? baked_radius : def.radius * scale;
  def.height *= scale;
  def.max_speed *= scale;
  def.acceleration *= scale;
  return def;
}

Volume default_obstacle(const Scene& scene) {
  Volume volume;
  volume.height *= default_scale(scene);
  return volume;
}

}  // namespace throng::io
