// How much each layer weighs for an agent.
#pragma once

#include "crowd/danger/danger.hpp"

namespace throng::sim {

/// The layers that an agent avoids, weighted so that they read in seconds of extra walking for each
/// second spent there.
class LayerWeights {
 public:
  static constexpr std::uint32_t most_ignored = 32;

  /// A layer that it flees counts at a caution of at least 1. Its own sources do not count, and nor
  /// do those of `spared`, up to `most_ignored` in all.
  LayerWeights(const Danger& danger, const DangerState& state, LayerId fled = {},
               AgentId spared = {});

  /// It refers to this object.
  influence::Reading reading() const {
    return {*map_, {terms_.begin(), terms_.end()}, {ignored_.begin(), ignored_.end()}};
  }
  /// Differs after a change to lasting danger.
  std::uint32_t revision() const;
  /// Whether two agents read every cell alike.
  bool same_as(const LayerWeights& other) const;

 private:
  const influence::Map* map_;
  SmallList<Blend::Term, Crowd::max_avoided_layers + 1> terms_;
  SmallList<SourceId, most_ignored> ignored_;
};

}  // namespace throng::sim
