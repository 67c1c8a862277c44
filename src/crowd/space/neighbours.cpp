#include "crowd/space/neighbours.hpp"

#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Only its list of walls keeps an oversize agent out of them, and that holds only the nearest few.
constexpr float oversize_wall_refresh = 0.5F;
// In radii: how much nearer than their velocities suggest two may come between queries.
constexpr float surprise = 0.6F;
// An agent's range shrinks and grows so as to hold about this many.
constexpr float usual_neighbours = 6;
constexpr std::uint32_t listed_neighbours = 10;

bool could_touch_through_walls(const Space& space, float radii) {
  return radii > 2 * space.mesh.def().agent_radius + space.mesh.tolerance();
}

/// The range whose disc has this share of the area of the present one.
float scaled_range(const HotAgent& agent, float range, float share) {
  return (range + 2 * agent.radius) * std::sqrt(share) - 2 * agent.radius;
}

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

void update_walls(const Space& space, const HotAgent& agent, Surroundings& surroundings) {
  const float radii = agent.has(flag::oversize) ? oversize_wall_refresh : wall_refresh;
  if (length_squared(agent.place.at - surroundings.walls_centre) < square(radii * agent.radius)) {
    return;
  }
  surroundings.walls_centre = agent.place.at;
  nav::find_walls(space.mesh, space.rules(agent), agent.place, wall_range * agent.radius,
                  surroundings.walls);
}

nav::Walls walls_within(const Space& space, const HotAgent& agent, float range) {
  const Surroundings& known = space.surroundings[agent.handle];
  const auto squared_distance = [](Vec2 point, const nav::Segment& wall) {
    return segment_distance_squared(point, wall.a, wall.b);
  };
  const float covered = known.walls.count == nav::Walls::capacity
                            ? squared_distance(known.walls_centre, known.walls.segments.back())
                            : square(wall_range * agent.radius);
  nav::Walls walls;
  if (square(distance(agent.place.at, known.walls_centre) + range) >= covered) {
    nav::find_walls(space.mesh, space.rules(agent), agent.place, range, walls);
    return walls;
  }
  for (const nav::Segment& wall : known.walls.all()) {
    walls.segments[walls.count] = wall;
    walls.count += squared_distance(agent.place.at, wall) <= square(range) ? 1U : 0U;
  }
  return walls;
}

void query_neighbours(const Space& space, const ProximityGrid& grid, HotAgent& agent,
                      Surroundings& surroundings, NeighbourQuery& query, Discs& discs) {
  const float widest = space.store.cold_of(agent).settings.neighbour_range_for(agent.radius);
  query.near_gap = surprise * agent.radius;
  query.near_gap_ahead = std::max(query.near_gap, agent.max_speed * headway);
  query.range = std::min(surroundings.search_range, widest);
  Nearby in_range;
  while (true) {
    find_in_range(grid, agent, query, in_range);
    if (in_range.count <= Discs::capacity || query.range <= 0) break;
    query.range = std::max(scaled_range(agent, query.range, 0.6F), 0.0F);
  }
  const float share = (usual_neighbours + 4) / static_cast<float>(in_range.count + 4);
  surroundings.search_range = std::max(scaled_range(agent, query.range, share), 0.0F);
  Nearby watched;
  if (in_range.count != 0) {
    in_range.count = std::min(in_range.count, Discs::capacity);
    update_walls(space, agent, surroundings);
    weigh_neighbours(space.store.hot, agent, query, surroundings.walls, in_range, discs, watched);
  }

  // A range that others crowd is wide enough: whoever lies beyond must get past them first.
  const bool crowded_out = query.range < widest;
  const float needed = query.near_gap + (crowded_out ? 0 : 2 * agent.max_speed * query.foresight);
  agent.near_count = HotAgent::unlisted;
  if (watched.count > HotAgent::near_capacity || query.range < needed) return;
  if (could_touch_through_walls(space, agent.radius + grid.widest_radius())) {
    const auto is_hidden = [&](std::uint32_t other) {
      return is_behind_wall(space, agent, space.store.hot[other]);
    };
    std::uint32_t* first = watched.indices.data();
    watched.count =
        static_cast<std::uint32_t>(std::remove_if(first, first + watched.count, is_hidden) - first);
  }
  agent.near_count = static_cast<std::uint8_t>(watched.count);
  // What lies past the count differs between instruction sets, and must not be kept.
  for (std::uint32_t k = 0; k < HotAgent::near_capacity; ++k)
    agent.near[k] = watched.indices[k] & (k < watched.count ? none : 0);
}

std::span<const std::uint32_t> watched_by(const Space& space, std::uint32_t index, Found& found) {
  const HotAgent& agent = space.store.hot[index];
  if (agent.near_count != HotAgent::unlisted) return std::span(agent.near).first(agent.near_count);
  // Two may close at twice its speed. A faster other finds the pair from its own side.
  const float speed =
      std::max(length(agent.velocity), agent.walks() ? agent.max_speed : agent.max_speed / 2);
  const float range = std::max(2 * speed * space.store.clock.dt + surprise * agent.radius / 2,
                               agent.walks() ? speed * headway : 0);
  find_near(space.grid, agent, index, range, most_contacts, found);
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
