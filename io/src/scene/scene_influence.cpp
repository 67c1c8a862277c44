#include "scene/scene_influence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "files/input_file.hpp"

namespace throng::io {

Result<SceneInfluence> SceneInfluence::create(const Scene& scene, Crowd& crowd) {
  SceneInfluence influence(scene, crowd);
  for (const SceneLayer& layer : scene.layers) {
    const Result<LayerId> id = crowd.influence().add_layer(layer.def);
    if (!id) return at_place(fmt::format("layers.{}", layer.def.name), id.error());
    influence.layers_.push_back(*id);
  }
  for (std::size_t i = 0; i < scene.sources.size(); ++i) {
    const Status status = influence.add_source(scene.sources[i]);
    if (!status) return at_place(fmt::format("sources[{}]", i), status.error());
  }
  // Sources that stand from the start are then known to the first routes, and to a picture of it.
  crowd.influence().refresh();
  return influence;
}

Status SceneInfluence::check(const Emission& emission) const {
  if (emission.layer < layers_.size() && emission.stamp < scene_->stamps.size()) return {};
  return Error{ErrorCode::invalid_argument, "its layer or stamp is not in the scene"};
}

Status SceneInfluence::add_source(const SceneSource& source) const {
  if (Status status = check(source.emission); !status) return status;
  // It may fly, or lie within a tower. One that has no floor within its stamp is a mistake.
  const Stamp& stamp = scene_->stamps[source.emission.stamp];
  const InfluenceMap& map = crowd_->influence();
  const float reach =
      std::max(stamp.radius, static_cast<float>(stamp.levels.size()) * map.cell_size()) +
      map.cell_size();
  const Result<MeshPoint> floor =
      scene_->mesh.nearest_point(source.position, {.reach = scene_->crowd.placement_reach});
  if (!floor &&
      !scene_->mesh.nearest_point(source.position, {.reach = {reach, max_coordinate, reach}}))
    return floor.error();
  Vec3 position = source.position;
  if (floor) position.y = std::max(position.y, floor->position.y);
  const Result<SourceId> id = crowd_->influence().add_source(layers_[source.emission.layer],
                                                             position, stamp, source.options);
  return id ? Status{} : id.error();
}

Status SceneInfluence::equip(AgentId id, const SceneAgent& agent) const {
  for (const Emission& emission : agent.emits) {
    if (Status status = check(emission); !status) return status;
    const Result<SourceId> source =
        crowd_->emit(id, layers_[emission.layer], scene_->stamps[emission.stamp]);
    if (!source) return source.error();
  }
  for (const Avoidance& avoidance : agent.avoids) {
    const LayerId layer = avoidance.layer < layers_.size() ? layers_[avoidance.layer] : LayerId{};
    if (Status status = crowd_->avoid(id, layer, avoidance.caution); !status) return status;
  }
  return {};
}

}  // namespace throng::io
