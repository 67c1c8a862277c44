// The slots of a new order in formation.
#pragma once

#include "crowd/orders/orders.hpp"

namespace throng::sim {

Status check_formation(const GroupOptions& options, std::size_t members);

/// What all members' orders share. The options have been checked.
Formation formation_for(const Move& move, const GroupOptions& options);

/// `Formation::offset` for each of the agents, in their order.
Array<Vec2> lay_out_slots(const Orders& orders, std::span<const AgentId> agents,
                          const GroupOptions& options);

}  // namespace throng::sim
