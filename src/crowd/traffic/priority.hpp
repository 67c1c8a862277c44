// One inherited priority, with backing off: how agents get out of a crush.
//
// This is PIBT (Okumura, Machida, Défago and Tamura, 2019) in continuous space. Agents that are
// stuck are served in the order of their ranks. Each chooses a velocity, and asks those in its way
// for room. One that is asked inherits the asker's rank, and so can ask others in turn.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// Whether a walker is held up where priority does better than sampled avoidance: near a wall, or
/// by one who stands. It belongs to an avoidance update.
bool is_in_crush(const Traffic& traffic, std::uint32_t index);

/// Makes new `Motion::rulings` when they are due. It runs after avoidance, and before acceleration,
/// and uses the host's threads.
void settle_crushes(Traffic& traffic);

}  // namespace throng::sim
