// The phases of the step, in their order. One that takes a chunk runs on any thread: it writes only
// its own agents, and of others reads only what no agent writes in that phase.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

void step(World& world, float dt);

/// Checks agents and corridors against a changed mesh or filter. Any call that reads an agent's
/// polygon must come after it.
void follow_changes(World& world);
void review_routes(World& world);
void follow_quarries(World& world);
void improve_topology(World& world);
void weigh_jams(World& world);
void go_round_blockers(World& world);
void take_turns(World& world);
void follow_detours(World& world);

void steer(World& world, Chunk& chunk, std::uint32_t begin, std::uint32_t end);
void avoid(World& world, Chunk& chunk);
void accelerate(World& world, Chunk& chunk);
void solve_contacts(World& world);
void move(World& world, Chunk& chunk, std::uint32_t begin, std::uint32_t end);
void act_on_news(World& world);

/// Puts the bodies in the order of the grid, and drops those of removed agents.
void reorder_bodies(World& world);

/// Seconds between an agent's choices of heading. Agents take turns, so that steps cost alike.
inline constexpr float think_period = 0.1F;
/// One who walks freely has less to decide, and thinks only this often.
inline constexpr float easy_think_period = 0.134F;

}  // namespace throng::sim
