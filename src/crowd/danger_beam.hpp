// A short search in space and time. At each step a few lines of play are kept, and each tries every
// move. A line costs its time, the danger on it counted as time, and the rest of the guide.
#pragma once

#include "crowd/danger_guide.hpp"
#include "influence/probe.hpp"

namespace throng::sim {

struct Nerve {
  float caution = 1;   ///< The share of its caution that the agent has left.
  float accepted = 0;  ///< Danger up to this counts for nothing.
};

Dodge search_dodge(const World& world, const Body& body, const Guide& guide,
                   influence::Probe& probe, Nerve nerve);

}  // namespace throng::sim
