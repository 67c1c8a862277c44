// The channels that say where agents, obstacles and doors are at one tick.
#pragma once

#include "replay/barrier_names.hpp"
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
/// Adds what only a crowd can tell: the agents' facings, orders and causes.
void add_purposes(Channels& frame, const RecordedAgents& recorded, const BarrierNames& names,
                  const Player& player, const OrderBook& orders);

/// Only a player tells of open doors, and of the names of obstacles. It may be null.
Channels barriers_frame(const Scale& scale, const Floor& floor, const BarrierNames& names,
                        const Frame& tick, const Player* player);

}  // namespace throng::io::replay
