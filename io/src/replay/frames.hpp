// The lanes that say where agents, obstacles and doors are at one tick.
#pragma once

#include "replay/floor.hpp"
#include "replay/orders.hpp"
#include "replay/plots.hpp"
#include "throng/io/replay.hpp"

namespace throng::io::replay {

std::vector<ReplayAgent> plain_agents(const Player& player);

/// Each lane has a value for every kept agent, but for those that `add_purposes` fills.
Frame motion_frame(const Cast& cast, const ReplayTick& tick, const Census& census);
/// Adds what only a crowd can tell: the agents' facings and orders.
void add_purposes(Frame& frame, const Cast& cast, const Player& player, const OrderBook& orders);

Frame barriers_frame(const Scale& scale, const Floor& floor, const ReplayTick& tick,
                     std::span<const PolygonRef> open_polygons);

}  // namespace throng::io::replay
