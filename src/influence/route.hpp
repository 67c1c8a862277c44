// The cheapest way between two cells, and pulling it tight into corners.
#pragma once

#include "influence/sweep.hpp"

namespace throng::influence {

/// Goes on with a sweep from a goal until it has settled `start`, or `most` nodes in all.
bool sweep_to(Region& region, Sweep& sweep, Node start, std::uint32_t most);

/// The nodes from `node` back to the sweep's seed.
void trace(const Sweep& sweep, Node node, Array<Node>& way);

/// Keeps the ends of a way, and the corners that cannot be cut without a wall or a higher cost.
void pull_tight(Region& region, Array<Node>& way);

}  // namespace throng::influence
