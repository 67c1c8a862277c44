// Neighbour queries: who and what is around an agent.
#pragma once

#include "crowd/space/grid_scan.hpp"
#include "crowd/space/space.hpp"

namespace throng::sim {

/// An agent keeps this many seconds of its speed between itself and the one in front.
inline constexpr float headway = 0.15F;

/// In radii: how much nearer than their velocities suggest two may come between queries.
inline constexpr float surprise = 0.6F;

/// The most agents that one can touch. Six of its own size fit around it, and 25 of a seventh.
inline constexpr std::uint32_t most_contacts = 32;

/// Finds the nearby walls again if the agent has moved on since they were found.
inline void update_walls(const Space& space, const HotAgent& agent, Surroundings& surroundings) {
  if (surroundings.has_stale_walls(agent))
    surroundings.find_walls(space.mesh, space.rules(agent), agent);
}

/// The walls within a short range of an agent: from those that it knows, if they cover that.
nav::Walls walls_within(const Space& space, const HotAgent& agent, float range);

/// Those that an agent may touch or follow in this step: its list, or else up to `most` of the
/// nearest, as a search puts them in `found`.
std::span<const std::uint32_t> watched_by(const Space& space, std::uint32_t index, Found& found,
                                          std::uint32_t most = most_contacts);

/// Those within a gap of an agent, nearest first, as a search puts them in `found`.
std::span<const std::uint32_t> nearest_to(const Space& space, const HotAgent& agent, float gap,
                                          Found& found);

inline bool could_touch_through_walls(const Space& space, float radii) {
  return radii > 2 * space.mesh.def().agent_radius + space.mesh.tolerance();
}
/// Whether a wall parts two who are near each other.
bool has_wall_between(const Space& space, const HotAgent& agent, const HotAgent& other);
/// The same, but false if they are too small to touch through one. The grid is current.
bool is_behind_wall(const Space& space, const HotAgent& agent, const HotAgent& other);

/// Calls `visit(other)` for those that the agent would come within `gap` of, if it stood at a
/// point. They are found by where the grid shows them.
template <class Visit>
void each_agent_at(const Space& space, const HotAgent& agent, Vec3 point, float gap, Visit visit) {
  const float reach = agent.radius + gap;
  space.grid.each_entry(flat(point), {reach, reach}, [&](std::uint32_t entry) {
    const HotAgent& other = space.store.hot[space.grid.index[entry]];
    if (&other == &agent || !other.on_floor() || !agent.collides_with(other)) return;
    if (other.y < point.y + agent.height && point.y < other.y + other.height &&
        distance(other.place.at, flat(point)) < reach + other.radius) {
      visit(other);
    }
  });
}

/// Calls `visit(offset, sum of radii, velocity)` for the obstacles that run within a range of the
/// agent. A box is a row of discs that cover it.
template <class Visit>
void each_running_disc(const Space& space, const HotAgent& agent, float range, Visit visit) {
  constexpr float most_discs = 4;
  const nav::Walker reach{range + agent.radius, agent.height};
  space.obstacles.moving().each_near(
      reach, agent.position(), agent.position(), [&](const nav::Blocker& one) {
        const Obstacle& obstacle = space.obstacles.all()[one.obstacle];
        if (obstacle.pace != Obstacle::runs) return;
        const nav::Solid& solid = one.solid;
        const float longer = std::max(solid.half.x, solid.half.z);
        const float shorter = std::min(solid.half.x, solid.half.z);
        const Vec2 along = solid.half.x >= solid.half.z ? solid.axis : right_of(solid.axis);
        const float count =
            std::clamp(std::ceil(longer / (shorter + agent.radius)), 1.0F, most_discs);
        const float radii = length(Vec2{shorter, longer / count}) + solid.radius + agent.radius;
        for (int k = 0; k < static_cast<int>(count); ++k) {
          const float offset = longer * (static_cast<float>(2 * k + 1) / count - 1);
          visit(solid.centre + along * offset - agent.place.at, radii, obstacle.travel.velocity());
        }
      });
}

/// The ten nearest others on its floor that none of the walls hides, nearest first.
void find_neighbours(const Space& space, const ProximityGrid& grid, std::uint32_t index,
                     const nav::Walls& walls, Found& found);

}  // namespace throng::sim
