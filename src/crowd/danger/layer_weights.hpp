// How much each layer weighs for an agent.
#pragma once

#include "crowd/danger/danger.hpp"

namespace throng::sim {

/// The layers that an agent avoids, weighted so that they read in seconds of extra walking for each
/// second spent there.
class LayerWeights {
 public:
  /// A layer that it flees counts at a caution of at least 1.
  LayerWeights(const Danger& danger, const DangerState& state, LayerId fled = {});

  /// It refers to this object.
  influence::Reading reading() const { return {*map_, {terms_.begin(), terms_.end()}, own_}; }
  /// Whether any of the layers has a source that stands still, or remembers anything.
  bool any_lasting() const;
  /// Differs after a change to lasting danger.
  std::uint32_t revision() const;
  /// Whether two agents read every cell alike.
  bool same_as(const LayerWeights& other) const;

 private:
  const influence::Map* map_;
  SmallList<Blend::Term, Crowd::max_avoided_layers + 1> terms_;
  std::span<const SourceId> own_;
};

}  // namespace throng::sim
