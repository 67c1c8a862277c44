#include "crowd/motion/kinematic.hpp"

#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Seconds for which the host's facing holds. That bridges the time between a client's packets.
constexpr float facing_time = 1;
// Below this many radii a second, a move is a correction and does not turn it.
constexpr float turning_speed = 0.25F;

Kinematic* body_of(Motion& motion, const HotAgent& agent) {
  return agent.has(flag::kinematic) ? &motion.kinematics[agent.handle] : nullptr;
}

}  // namespace

void follow_host_moved(Motion& motion, const HotAgent& agent) {
  if (!agent.has(flag::kinematic)) {
    motion.kinematics.remove(agent.handle);
  } else if (!motion.kinematics.has(agent.handle)) {
    motion.kinematics.put({agent.handle, agent.place.at});
  }
}

void note_placed(Motion& motion, const HotAgent& agent) {
  if (Kinematic* body = body_of(motion, agent)) body->is_placed = 1;
}

void give_velocity(Motion& motion, const HotAgent& agent, Vec2 velocity) {
  if (Kinematic* body = body_of(motion, agent)) {
    body->given_velocity = velocity;
    body->has_velocity = 1;
  }
}

void drop_given_velocity(Motion& motion, const HotAgent& agent) {
  if (Kinematic* body = body_of(motion, agent)) {
    body->given_velocity = {};
    body->has_velocity = 0;
    body->is_placed = 1;
  }
}

void hold_facing(Motion& motion, const HotAgent& agent) {
  if (Kinematic* body = body_of(motion, agent)) body->facing_held = facing_time;
}

nav::Place reckon(const Motion& motion, const HotAgent& agent, const Kinematic& body) {
  if (body.is_placed != 0 || body.given_velocity == Vec2{} || !agent.on_floor() ||
      agent.has(flag::paused)) {
    return {};
  }
  return nav::slide(motion.mesh, motion.space.rules(agent), agent.place,
                    agent.place.at + tame(body.given_velocity * motion.store.clock.call_time));
}

void take_move(Motion& motion, HotAgent& agent, Kinematic& body) {
  Store& store = motion.store;
  const float seconds = store.clock.call_time;
  const Vec2 move = agent.place.at - std::exchange(body.last_position, agent.place.at);
  const bool is_placed = std::exchange(body.is_placed, 0) != 0;
  const bool is_held = body.facing_held > 0;
  body.facing_held = std::max(body.facing_held - seconds, 0.0F);
  if (!agent.on_floor()) return;

  // A move to a new position also makes up for what was reckoned wrongly.
  const Vec2 velocity =
      is_placed && body.has_velocity != 0 ? body.given_velocity : move * (1 / seconds);
  if (velocity == Vec2{} && agent.velocity == Vec2{}) return;
  agent.velocity = velocity;
  if (!is_held && length(velocity) > turning_speed * agent.radius) {
    store.cold_of(agent).face = unit_or(velocity, agent.facing);
  }
  store.note_change(agent);
  store.wake(agent);
}

}  // namespace throng::sim
