// A crowd's durable part: what the host has told it, and where its agents are.
#pragma once

#include "base/archive.hpp"
#include "crowd/durable_records.hpp"
#include "crowd/world.hpp"

namespace throng::sim {

// The whole crowd (durable.cpp). Each `World` is the one behind the `Crowd` beside it.

void write_durable(Writer& writer, const Crowd& crowd, const World& world);
/// Fills a crowd that has just been made. After a failure it is fit only to be destroyed.
Status read_durable(Reader& reader, Crowd& crowd, World& world);

PolygonRecord record_of_polygon(const nav::Mesh& mesh, PolygonRef ref);
/// 0 if nothing lies there.
PolygonRef ref_of(const nav::Mesh& mesh, const PolygonRecord& record);

// One agent (durable_agent.cpp)

void describe_agent(const Crowd& crowd, const World& world, AgentId agent, SavedAgent& saved);
/// Checks all that `Crowd::add` does not.
Status check_agent(const SavedAgent& saved);
/// Adds a checked agent, without its orders. If that fails, nothing has changed.
Result<AgentId> add_agent(Crowd& crowd, World& world, const SavedAgent& saved);
/// Starts on its lodged orders, once every quarry exists.
void resume_agent(World& world, std::uint32_t slot);

// Its orders (durable_orders.cpp)

void describe_orders(const World& world, AgentId agent, Array<OrderRecord>& orders);
Status check_orders(std::span<const OrderRecord> orders);
/// Gives checked orders to an agent that has none. `resume_agent` then sets it going.
void lodge_orders(World& world, AgentId agent, std::span<const OrderRecord> orders);

}  // namespace throng::sim
