#include "scene/scene_influence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "files/input_file.hpp"
#include "scene/points.hpp"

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
  const Result<MeshPoint> floor = floor_in_stamp(*scene_, source);
  if (!floor) return floor.error();
  const Vec3 position{source.position.x, std::max(source.position.y, floor->position.y),
                      source.position.z};
  const Result<SourceId> id =
      crowd_->influence().add_source(layers_[source.emission.layer], position,
                                     scene_->stamps[source.emission.stamp], source.options);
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
