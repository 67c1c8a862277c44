#include "crowd/neighbours.hpp"

#include "crowd/phases.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// In radii. Walls are found this far out, and again after this much walking.
constexpr float wall_range = 10;
constexpr float wall_refresh = 5;
// In radii: how much nearer than their velocities suggest two may come between thoughts.
constexpr float surprise = 0.6F;
// An agent's range shrinks and grows so as to hold about this many.
constexpr float usual_neighbours = 8;
constexpr std::uint32_t listed_neighbours = 10;

/// A mesh that was baked for a radius keeps such bodies apart by itself, on the two sides of a
/// wall. If they touch all the same, there is no wall, only a corner or the edge of a ledge.
bool wall_between(const World& world, const Body& body, const Body& other) {
  if (body.place.poly == other.place.poly) return false;
  const float margins = 2 * world.mesh.def().agent_radius;
  if (length_squared(other.place.at - body.place.at) < margins * margins) return false;
  return !nav::joined_nearby(world.mesh, world.rules(body), body.place, other.place);
}

bool could_touch_through_walls(const World& world, const Body& body, const Body& other) {
  return body.radius + other.radius > 2 * world.mesh.def().agent_radius + world.mesh.tolerance();
}

/// The range whose disc has this share of the area of the present one.
float scaled_range(const Body& body, float range, float share) {
  return (range + 2 * body.radius) * std::sqrt(share) - 2 * body.radius;
}

}  // namespace

void update_walls(const World& world, const Body& body, Mind& mind) {
  if (length_squared(body.place.at - mind.walls_centre) < square(wall_refresh * body.radius))
    return;
  mind.walls_centre = body.place.at;
  nav::find_walls(world.mesh, world.rules(body), body.place, wall_range * body.radius, mind.walls);
}

void survey(const World& world, const Grid& grid, Body& body, Mind& mind, Glance& glance,
            Sight& sight) {
  glance.foresight = std::max(easy_think_period, world.dt) + world.dt / 2;
  glance.near_gap = surprise * body.radius;
  glance.near_gap_ahead = std::max(glance.near_gap, body.max_speed * headway);
  glance.range = std::min(mind.search_range, mind.neighbour_range);
  while (true) {
    look_around(grid, body, glance, mind.walls, sight);
    if (sight.in_range <= Discs::capacity || glance.range <= 0) break;
    glance.range = std::max(scaled_range(body, glance.range, 0.6F), 0.0F);
  }
  const float share = (usual_neighbours + 4) / static_cast<float>(sight.in_range + 4);
  mind.search_range = std::max(scaled_range(body, glance.range, share), 0.0F);

  // A range that others crowd is wide enough: whoever lies beyond must get past them first.
  const bool crowded_out = glance.range < mind.neighbour_range;
  const float needed = glance.near_gap + (crowded_out ? 0 : 2 * body.max_speed * glance.foresight);
  body.near_count = Body::unlisted;
  if (sight.near_count > Body::near_capacity || glance.range < needed) return;
  std::uint8_t count = 0;
  for (const std::uint32_t other_index : std::span(sight.near).first(sight.near_count)) {
    const Body& other = world.bodies[other_index];
    if (could_touch_through_walls(world, body, other) && wall_between(world, body, other)) continue;
    body.near[count++] = other_index;
  }
  body.near_count = count;
}

void find_unlisted(const World& world, std::uint32_t index, Found& found) {
  const Body& body = world.bodies[index];
  // Two may close at twice its speed. A faster other finds the pair from its own side.
  const float speed =
      std::max(length(body.velocity), body.walks() ? body.max_speed : body.max_speed / 2);
  const float range = std::max(2 * speed * world.dt + surprise * body.radius / 2,
                               body.walks() ? speed * headway : 0);
  find_near(world.grid, body, index, range, Chunk::most_contacts, found);
  std::uint32_t kept = 0;
  for (std::uint32_t k = 0; k < found.count; ++k) {
    const Body& other = world.bodies[found.bodies[k]];
    if (could_touch_through_walls(world, body, other) && wall_between(world, body, other)) continue;
    found.bodies[kept++] = found.bodies[k];
  }
  found.count = kept;
}

void find_neighbours(const World& world, const Grid& grid, std::uint32_t index, const Mind& mind,
                     Found& found) {
  const Body& body = world.bodies[index];
  find_near(grid, body, index, mind.neighbour_range, Found::capacity / 2, found);
  sort_by_gap(found, body.radius);
  std::uint32_t kept = 0;
  for (std::uint32_t k = 0; k < found.count && kept < listed_neighbours; ++k) {
    const Body& other = world.bodies[found.bodies[k]];
    if (!body.minds(other) || mind.walls.stand_between(body.place.at, other.place.at)) continue;
    found.bodies[kept] = found.bodies[k];
    found.gaps[kept++] = found.gaps[k];
  }
  found.count = kept;
}

}  // namespace throng::sim
