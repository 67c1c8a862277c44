// Putting agents on the floor, and moving and turning them there.
#pragma once

#include "crowd/motion/motion.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

/// Moves the agent to the floor nearest `point`, or to `point` itself and off the mesh. The caller
/// then sees to its path.
void put_on_floor(Motion& motion, HotAgent& agent, Vec3 point);

/// Moves an agent over the floor, along any walls that it meets. The polygons that it enters go
/// into the empty `trail`. It writes only the agent's own data, and allocates nothing.
inline void slide_to(const Space& space, HotAgent& agent, Vec2 to, nav::Trail& trail) {
  if (const std::optional<nav::Slid> slid = nav::slide_within(space.mesh, agent.place.poly, to)) {
    agent.place.at = slid->at;
    agent.edge_distance = slid->depth;
  } else {
    agent.place = nav::slide(space.mesh, space.footing(agent), agent.place, to, &trail);
    agent.edge_distance = std::max(space.mesh.depth(agent.place.poly, agent.place.at), 0.0F);
  }
  agent.y = space.mesh.height(agent.place);
  const bool uneven = space.mesh.poly(agent.place.poly).shape == nav::Shape::uneven;
  agent.marks = (agent.marks & mark::updates_now) | (uneven ? mark::on_slope : 0);
}

/// Has an agent drop what it has cached of the floor around it, after a jump or a change of mesh.
void forget_floor(Space& space, HotAgent& agent);

/// Turns the facing toward a unit direction, within the agent's limit.
inline void turn_to(HotAgent& agent, Vec2 direction, const Clock& clock) {
  const float most = agent.turn_speed * clock.dt;
  if (most > 0 && most < pi) {
    // The cosine alone cannot tell small angles apart.
    const Vec2 limit = turn_by(most);
    const float sine = cross(agent.facing, direction);
    if (cross(limit, {dot(agent.facing, direction), std::fabs(sine)}) > 0) {
      direction =
          unit_or(rotate(agent.facing, {limit.x, sine < 0 ? -limit.z : limit.z}), direction);
    }
  }
  agent.changed_in = clock.frame;
  agent.facing = direction;
}

}  // namespace throng::sim
