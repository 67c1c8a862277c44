// Moving bodies back into the order of their cells, in place.
#include "crowd/phases.hpp"

namespace throng::sim {

void reorder_bodies(World& world) {
  Array<Body>& bodies = world.bodies;
  Array<std::uint32_t>& source = world.grid.body;
  const std::uint32_t count = count_of(bodies);
  // Removed bodies lie in the grid's last cell, so this keeps the others in order.
  std::uint32_t kept = 0;
  for (std::uint32_t entry = 0; entry < count; ++entry) {
    if (bodies[source[entry]].slot != none) std::swap(source[kept++], source[entry]);
  }
  Array<std::uint32_t>& destination = world.slot_list;
  destination.resize(count);
  for (std::uint32_t entry = 0; entry < count; ++entry) destination[source[entry]] = entry;

  for (std::uint32_t start = 0; start < count; ++start) {
    if (source[start] == start) continue;
    const Body first = bodies[start];
    std::uint32_t at = start;
    for (; source[at] != start; at = std::exchange(source[at], at)) {
      prefetch(&bodies[source[source[source[at]]]]);
      bodies[at] = bodies[source[at]];
    }
    bodies[at] = first;
    source[at] = at;
  }

  world.layout_stale |= kept != count;
  bodies.resize(kept);
  for (std::uint32_t index = 0; index < kept; ++index) {
    Body& body = bodies[index];
    world.minds[body.slot].body = index;
    if (body.near_count == Body::unlisted) continue;
    std::uint8_t near_count = 0;
    for (const std::uint32_t other : std::span(body.near).first(body.near_count)) {
      if (destination[other] < kept) body.near[near_count++] = destination[other];
    }
    body.near_count = near_count;
  }
}

}  // namespace throng::sim
