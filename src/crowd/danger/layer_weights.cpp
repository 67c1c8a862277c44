#include "crowd/danger/layer_weights.hpp"

namespace throng::sim {

namespace {

// Seconds of extra walking that a second at a layer's cap is worth, at a caution of 1. So the faint
// outer ring of a stamp, at a tenth of the cap, is still worth going around.
constexpr float seconds_at_cap = 40;

}  // namespace

LayerWeights::LayerWeights(const Danger& danger, const DangerState& state, LayerId fled)
    : map_(&danger.map) {
  const auto add = [&](LayerId layer, float caution) {
    if (!map_->contains(layer)) return;
    terms_.push_back({layer, caution * seconds_at_cap / map_->layer(layer.index).cap});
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
  // Most sources of its own are in layers that it does not avoid, and then reading is quicker.
  const std::span<const SourceId> own = danger.sources_of(state.handle);
  for (const SourceId source : own) {
    for (const Blend::Term& term : terms_) {
      if (term.layer.index == map_->state().sources[source.index].layer) own_ = own;
    }
  }
}

bool LayerWeights::any_lasting() const {
  return std::ranges::any_of(terms_, [&](const Blend::Term& term) {
    const influence::Layer& layer = map_->layer(term.layer.index);
    return layer.standing_count > 0 || !layer.decay_pages.empty();
  });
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
  return own_.empty() && other.own_.empty() && std::ranges::equal(terms_, other.terms_, same);
}

}  // namespace throng::sim
