// Putting agents on the floor.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// Moves the body to the floor nearest `point`, or to `point` itself and off the mesh. The caller
/// then sees to its route, with `replan`.
void put_on_floor(World& world, std::uint32_t slot, Vec3 point);

/// Moves a body over the floor, along any walls that it meets, and keeps its corridor joined to it.
/// It writes only the agent's own state, and allocates nothing.
void slide_to(World& world, Body& body, Vec2 to);

/// Turns the facing toward a unit direction, within the body's limit.
inline void turn_to(Body& body, Vec2 direction, float dt) {
  const float most = body.turn_speed * dt;
  if (most > 0 && most < pi && dot(body.facing, direction) < turn_by(most).x) {
    const Vec2 turn = turn_by(cross(body.facing, direction) < 0 ? -most : most);
    direction = unit_or(rotate(body.facing, turn), direction);
  }
  body.facing = direction;
}

/// Throws the agent's route away, and has it carry on with its order from where it stands. One
/// whose order has ended keeps its state.
void replan(World& world, std::uint32_t slot);

}  // namespace throng::sim
