#include "crowd/space/neighbours.hpp"

#include "nav/walk.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t listed_neighbours = 10;

}  // namespace

// A mesh that was baked for a radius keeps such agents apart by itself, on the two sides of a
// wall. If they touch all the same, there is no wall, only a corner or the edge of a ledge.
bool has_wall_between(const Space& space, const HotAgent& agent, const HotAgent& other) {
  if (agent.place.poly == other.place.poly) return false;
  const float margins = 2 * space.mesh.def().agent_radius;
  if (length_squared(other.place.at - agent.place.at) < margins * margins) return false;
  return !nav::joined_nearby(space.mesh, space.rules(agent), agent.place, other.place);
}

bool is_behind_wall(const Space& space, const HotAgent& agent, const HotAgent& other) {
  // The first test spares most crowds a look at the other.
  return could_touch_through_walls(space, agent.radius + space.grid.widest_radius()) &&
         could_touch_through_walls(space, agent.radius + other.radius) &&
         has_wall_between(space, agent, other);
}

nav::Walls walls_within(const Space& space, const HotAgent& agent, float range) {
  const Surroundings& known = space.surroundings[agent.handle];
  const auto squared_distance = [](Vec2 point, const nav::Segment& wall) {
    return segment_distance_squared(point, wall.a, wall.b);
  };
  const std::uint32_t last = nav::Walls::capacity - 1;
  const float covered = known.wall_count > last
                            ? squared_distance(known.walls_centre, known.wall(agent, last))
                            : square(wall_range * agent.radius);
  nav::Walls walls;
  if (square(distance(agent.place.at, known.walls_centre) + range) >= covered) {
    nav::find_walls(space.mesh, space.rules(agent), agent.place, range, walls);
    return walls;
  }
  for (std::uint32_t k = 0; k < known.wall_count; ++k) {
    const nav::Segment wall = known.wall(agent, k);
    walls.segments[walls.count] = wall;
    walls.count += squared_distance(agent.place.at, wall) <= square(range) ? 1U : 0U;
  }
  return walls;
}

std::span<const std::uint32_t> watched_by(const Space& space, std::uint32_t index, Found& found,
                                          std::uint32_t most) {
  const HotAgent& agent = space.store.hot[index];
  if (agent.near_count != HotAgent::unlisted) return std::span(agent.near).first(agent.near_count);
  // Two may close at twice its speed. A faster other finds the pair from its own side.
  const float speed =
      std::max(length(agent.velocity), agent.walks() ? agent.max_speed : agent.max_speed / 2);
  const float range = std::max(2 * speed * space.store.clock.dt + surprise * agent.radius / 2,
                               agent.walks() ? speed * headway : 0);
  find_near(space.grid, agent, index, range, most, found);
  std::uint32_t kept = 0;
  for (std::uint32_t k = 0; k < found.count; ++k) {
    const HotAgent& other = space.store.hot[found.indices[k]];
    if (is_behind_wall(space, agent, other)) continue;
    found.indices[kept++] = found.indices[k];
  }
  return std::span(found.indices).first(kept);
}

std::span<const std::uint32_t> nearest_to(const Space& space, const HotAgent& agent, float gap,
                                          Found& found) {
  find_near(space.grid, agent, space.store.cold_of(agent).index, gap, most_contacts, found);
  sort_by_gap(found, agent.radius);
  return std::span(found.indices).first(found.count);
}

void find_neighbours(const Space& space, const ProximityGrid& grid, std::uint32_t index,
                     const nav::Walls& walls, Found& found) {
  const HotAgent& agent = space.store.hot[index];
  const float range = space.store.cold_of(agent).settings.neighbour_range_for(agent.radius);
  find_near(grid, agent, index, range, Found::capacity / 2, found);
  sort_by_gap(found, agent.radius);
  std::uint32_t kept = 0;
  for (std::uint32_t k = 0; k < found.count && kept < listed_neighbours; ++k) {
    const HotAgent& other = space.store.hot[found.indices[k]];
    if (!agent.collides_with(other) || walls.stand_between(agent.place.at, other.place.at))
      continue;
    found.indices[kept] = found.indices[k];
    found.gaps[kept++] = found.gaps[k];
  }
  found.count = kept;
}

}  // namespace throng::sim
