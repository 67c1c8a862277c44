// Beam search in space and time. At each step a few lines are kept, and each tries every move. A
// line costs its time, the danger on it counted as time, and the rest of the guide.
#pragma once

#include "crowd/danger/guide.hpp"
#include "influence/probe.hpp"

namespace throng::sim {

struct Caution {
  float share = 1;     ///< The share of its caution that the agent has left.
  float accepted = 0;  ///< Danger up to this counts for nothing.
};

Dodge search_dodge(const Danger& danger, const HotAgent& agent, const Guide& guide,
                   influence::Probe& probe, Caution caution);

}  // namespace throng::sim
