#include "crowd/danger/layer_weights.hpp"

namespace throng::sim {

LayerWeights::LayerWeights(const Danger& danger, const DangerState& state, LayerId fled,
                           AgentId spared)
    : map_(&danger.map) {
  const auto add = [&](LayerId layer, float caution) {
    if (!map_->contains(layer)) return;
    terms_.push_back({layer, influence::weight_of(caution, map_->layer(layer.index))});
  };
  float fled_caution = 1;
  for (const Avoided& one : state.avoided()) {
    if (one.layer == fled) {
      fled_caution = std::max(one.caution, fled_caution);
    } else {
      add(one.layer, one.caution);
    }
  }
  add(fled, fled_caution);
  // Most such sources are in layers that it does not avoid, and reading is quicker without them.
  const auto ignore_those_of = [&](std::uint32_t handle) {
    for (const SourceId source : danger.sources_of(handle)) {
      const auto is_its_layer = [&](const Blend::Term& term) {
        return term.layer.index == map_->state().sources[source.index].layer;
      };
      if (!ignored_.full() && std::ranges::any_of(terms_, is_its_layer)) ignored_.push_back(source);
    }
  };
  ignore_those_of(state.handle);
  if (spared) ignore_those_of(spared.index);
}

std::uint32_t LayerWeights::revision() const {
  std::uint32_t sum = 0;
  for (const Blend::Term& term : terms_) sum += map_->layer(term.layer.index).standing_revision;
  return sum;
}

bool LayerWeights::same_as(const LayerWeights& other) const {
  const auto same = [](const Blend::Term& a, const Blend::Term& b) {
    return a.layer == b.layer && a.weight == b.weight;
  };
  return ignored_.empty() && other.ignored_.empty() &&
         std::ranges::equal(terms_, other.terms_, same);
}

}  // namespace throng::sim
