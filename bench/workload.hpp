// The work that every engine is given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "throng/io/scene.hpp"

namespace throng::bench {

inline constexpr double tick_rate = 30;

/// A player's endless walk around a square. The host moves players, so every engine sees the same.
struct Lap {
  Vec3 corner;
  float side = 0;
  float speed = 0;

  Vec3 position(std::uint32_t tick) const;
};

struct Workload {
  std::vector<std::byte> navmesh;  ///< The MSET file that the scenes' one mesh was read from.
  std::vector<io::Scene> scenes;   ///< One for each crowd.
  std::vector<Lap> laps;           ///< Of each scene's first agents.

  std::size_t agent_count() const { return scenes.size() * scenes.front().agents.size(); }
};

/// Streets between houses, with one agent to 5 square metres and each goal 70 to 100 m away.
Result<Workload> make_town(std::uint32_t agent_count);
/// The same town, where each agent's goal is the spot that it stands on.
Result<Workload> make_resting_town(std::uint32_t agent_count);
/// The resting town, where each agent watches 15 m around it for players, of whom there are none.
Result<Workload> make_watching_town(std::uint32_t agent_count);
/// Players who each walk around a block, with 100 faster monsters after each.
Result<Workload> make_horde(std::uint32_t player_count);
/// A square kilometre of huts and alleys, with each goal 300 to 600 m away.
Result<Workload> make_city(std::uint32_t agent_count);
/// Blocks of 100 on a plain with a rock to each, who march 80 m. Either each block is a formation,
/// or each agent is sent to the same place on its own.
Result<Workload> make_armies(std::uint32_t block_count, bool in_formation);
/// The same blocks, of which each agent is a vehicle and is sent on its own.
Result<Workload> make_riders(std::uint32_t block_count);
/// Crowds of 30 on one mesh. Each starts as a pack, and each agent has a goal 70 to 100 m away.
Result<Workload> make_instances(std::uint32_t crowd_count);

/// A crowd with the agents of a town, each sent to its goal.
Crowd start_walking(const io::Scene& town);

}  // namespace throng::bench
