// Finds spawn zones: places far apart on a floor, with room around them for a group.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "throng/agent.hpp"
#include "throng/navmesh.hpp"

namespace throng::io {

struct SpawnZone {
  Vec3 centre;
  Vec3 goal;  ///< The centre of another, a long walk away.
  std::vector<Vec3> spots;
};

/// Two to four for `count` bodies, on the part with the most floor. Empty if the default filter
/// lets nobody walk anywhere.
std::vector<SpawnZone> find_spawn_zones(const NavMesh& mesh, const AgentDef& body,
                                        std::uint32_t count, std::mt19937_64& random);

/// Gives the zones `count` spots between them, or as many as there is room for.
void fill_spawn_zones(const NavMesh& mesh, const AgentDef& body, std::uint32_t count,
                      std::span<SpawnZone> zones, std::mt19937_64& random);

/// 0 if there is no whole way.
float walking_distance(const NavMesh& mesh, Vec3 from, Vec3 to);

}  // namespace throng::io
