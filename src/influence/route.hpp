// The cheapest path between two cells, and string pulling by tests of line of sight.
#pragma once

#include "influence/dijkstra.hpp"

namespace throng::influence {

/// Continues a search from a goal until it has settled `start`, or `most` nodes in all.
bool search_to(Region& region, Dijkstra& dijkstra, Node start, std::uint32_t most);

/// The nodes from `node` back to the search's seed.
void trace(const Dijkstra& dijkstra, Node node, Array<Node>& way);

/// Drops what follows the first link of a way, and returns that link as its walker meets it.
/// `inward` says that the search has run against the way.
std::optional<Jump> cut_at_link(Region& region, Array<Node>& way, bool inward);
/// Keeps the ends of a path with no link, and the corners that cannot be cut without a wall or a
/// higher cost.
void pull_tight(Region& region, Array<Node>& way);

}  // namespace throng::influence
