// What the rest of the crowd knows of danger: its map, and its three parts of the step.
#pragma once

#include <memory>

#include "throng/crowd.hpp"

namespace throng::sim {

struct Danger;
struct World;

struct DangerDeleter {
  void operator()(Danger* danger) const;
};
using OwnedDanger = std::unique_ptr<Danger, DangerDeleter>;

OwnedDanger create_danger(const NavMesh& mesh, const CrowdDef& def);

/// Searches, within a budget, for detours round lasting danger and for ways of escape.
void plan_for_danger(World& world);
/// Turns wary agents from the way that `steer` chose: along their detours, and out of the way of
/// danger that moves.
void steer_round_danger(World& world);
/// Moves the agents' sources, and steps the map.
void update_influence(World& world);

}  // namespace throng::sim
