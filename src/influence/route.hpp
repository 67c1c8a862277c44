// The cheapest way between two cells, and pulling it tight into corners.
#pragma once

#include "influence/dijkstra.hpp"

namespace throng::influence {

/// Goes on with a dijkstra from a goal until it has settled `start`, or `most` nodes in all.
bool search_to(Region& region, Dijkstra& dijkstra, Node start, std::uint32_t most);

/// The nodes from `node` back to the dijkstra's seed.
void trace(const Dijkstra& dijkstra, Node node, Array<Node>& way);

/// Keeps the ends of a way, and the corners that cannot be cut without a wall or a higher cost.
void pull_tight(Region& region, Array<Node>& way);

}  // namespace throng::influence
