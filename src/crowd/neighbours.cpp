#include "crowd/neighbours.hpp"

#include <atomic>

#include "crowd/phases.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// In radii. Walls are found this far out, and again after this much walking.
constexpr float wall_range = 8;
constexpr float wall_refresh = 3;
// A body may be pushed this many radii in a step by the contact solver.
constexpr float push_margin = 0.4F;
// Somebody just round a corner still counts as a neighbour within this gap, in radii.
constexpr float round_corner_gap = 2;

/// A mesh that was baked for a radius keeps such bodies apart by itself, on the two sides of a
/// wall. If they touch all the same, there is no wall, only a corner or the edge of a ledge.
bool wall_between(const World& world, const Body& body, const Body& other, float gap) {
  if (body.place.poly == other.place.poly) return false;
  if (gap + body.radius + other.radius < 2 * world.mesh.def().agent_radius) return false;
  return !nav::joined_nearby(world.mesh, world.rules(body), body.place, other.place);
}

bool is_oversize(const World& world, const Body& body, const Body& other) {
  return body.radius + other.radius > 2 * world.mesh.def().agent_radius + world.mesh.tolerance();
}

void nudge(World& world, std::uint32_t index) {
  std::atomic_ref(world.nudged[index]).store(1, std::memory_order_relaxed);
}

}  // namespace

void find_contacts(World& world, Chunk& chunk, std::uint32_t begin, std::uint32_t end) {
  chunk.awake.shrink_to(0);
  std::uint32_t filled = begin * Chunk::most_contacts;
  Found found;
  for (std::uint32_t index = begin; index < end; ++index) {
    const Body& body = world.bodies[index];
    if (body.wakeful == 0) {
      world.balls[index] = world.next_balls[index] = {body.place.at, body.radius, 0};
      continue;
    }
    chunk.awake.push_back(index);
    world.motions[index] = {filled};
    if (!body.on_floor()) continue;

    // Two may close at twice the top speed. A faster other finds the pair from its side.
    const float speed = length(body.velocity);
    const float closing = 2 * std::max(body.max_speed, speed) * world.dt;
    const float range =
        std::max(closing + push_margin * body.radius, body.walks() ? body.max_speed * headway : 0);
    find_near(world.grid, body, index, range, Chunk::most_contacts, found);
    for (std::uint32_t k = 0; k < found.count; ++k) {
      const Body& other = world.bodies[found.bodies[k]];
      if (is_oversize(world, body, other) && wall_between(world, body, other, found.gaps[k])) {
        continue;
      }
      const float waking_gap =
          3 * speed * world.dt - 2 * contact_slack * (body.radius + other.radius);
      if (found.gaps[k] < waking_gap && other.drive == Drive::coast) nudge(world, found.bodies[k]);
      world.near[filled++] = found.bodies[k];
    }
    world.motions[index].near_count =
        static_cast<std::uint16_t>(filled - world.motions[index].first_near);
  }
}

void update_walls(const World& world, const Body& body, Mind& mind) {
  if (length_squared(body.place.at - mind.walls_centre) < square(wall_refresh * body.radius))
    return;
  mind.walls_centre = body.place.at;
  nav::find_walls(world.mesh, world.rules(body), body.place, wall_range * body.radius, mind.walls);
}

void find_neighbours(const World& world, const Grid& grid, std::uint32_t index, Mind& mind,
                     Found& found) {
  const Body& body = world.bodies[index];
  const auto is_hidden = [&](const Body& other, float gap) {
    if (other.place.poly == body.place.poly) return false;
    if (!mind.walls.stand_between(body.place.at, other.place.at)) return false;
    return gap > round_corner_gap * body.radius || wall_between(world, body, other, gap);
  };
  // In a pack a short range holds the nearest. Only when it holds too few is the whole searched.
  constexpr std::uint32_t most = Situation::most_neighbours;
  for (float range = std::min(mind.search_range, mind.neighbour_range);;
       range = mind.neighbour_range) {
    find_nearest(grid, body, index, range, Found::capacity / 2, found);
    std::uint32_t kept = 0;
    for (std::uint32_t k = 0; k < found.count && kept < most; ++k) {
      if (is_hidden(world.bodies[found.bodies[k]], found.gaps[k])) continue;
      found.bodies[kept] = found.bodies[k];
      found.gaps[kept++] = found.gaps[k];
    }
    found.count = kept;
    if (kept == most || range == mind.neighbour_range) break;
  }
  mind.search_range = found.count == most ? 1.15F * found.gaps[most - 1] + body.radius : huge;
}

}  // namespace throng::sim
