// The migration from snapshot format 1, which had one flat record for an agent and one for every
// kind of order. Its other records differ from today's only in having no stored size, and in
// padding (`in_format_1`).
#pragma once

#include "base/archive.hpp"
#include "crowd/orders/order.hpp"
#include "crowd/save/records.hpp"

namespace throng::sim {

/// Reads an agent and its orders.
void read_format_1(Reader& reader, AgentRecord& record, AgentDef& def, Array<Order>& orders);

}  // namespace throng::sim
