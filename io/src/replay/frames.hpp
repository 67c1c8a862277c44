// The channels that say where agents, obstacles and doors are at one tick.
#pragma once

#include "replay/floor.hpp"
#include "replay/orders.hpp"
#include "throng/io/frame.hpp"
#include "throng/io/replay.hpp"

namespace throng::io::replay {

/// For the figures, which pass over an agent whose position is no point that a crowd could have.
Frame positions_of(const Frame& tick);

/// Each channel has a value for every kept agent, but for those that `add_purposes` fills.
Channels motion_frame(const RecordedAgents& recorded, const Frame& tick,
                      std::span<const float> overlaps);
/// Adds what only a crowd can tell: the agents' facings and orders.
void add_purposes(Channels& frame, const RecordedAgents& recorded, const Player& player,
                  const OrderBook& orders);

Channels barriers_frame(const Scale& scale, const Floor& floor, const Frame& tick,
                        std::span<const PolygonRef> open_polygons);

}  // namespace throng::io::replay
