// The rank of an agent in a crush: who is served first.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// The record of an agent that has been in a crush for the last `dt` seconds, or a new one.
Crushed note_crushed(const Traffic& traffic, const HotAgent& agent, float dt);
/// Drops the records of those who have left their crush.
void forget_uncrushed(Traffic& traffic, float dt);

/// Whether it has hardly moved for a while.
bool is_stalled(const Crushed& crushed);
/// Whether it has the top rank for now, after being pinned.
inline bool breaks_out(const Crushed& crushed) { return crushed.breakout_left > 0; }
/// Whether it breaks out, and has often tried that in vain.
bool is_wedged(const Crushed& crushed);

Rank rank_of(const Traffic& traffic, const HotAgent& agent, const Crushed& crushed);

}  // namespace throng::sim
