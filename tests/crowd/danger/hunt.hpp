// Hunters, their prey and a hall to hunt in, for tests.
#pragma once

#include "crowd/danger/arena.hpp"

namespace throng::test {

/// 46 m square, with a pillar of 2 m every 12.
inline NavMesh pillared_hall() {
  std::vector<std::string> rows(23, std::string(23, '.'));
  for (std::size_t z = 5; z < 23; z += 6) {
    for (std::size_t x = 5; x < 23; x += 6) rows[z][x] = '#';
  }
  return from_rows(rows, 2);
}

inline AgentId prey(Arena& arena, Vec3 at, const FleeOptions& options = {}) {
  const AgentId agent = arena.crowd.add(at, {.max_speed = 4.5F}).value();
  EXPECT_TRUE(arena.crowd.flee(agent, arena.danger, options));
  return agent;
}

inline AgentId hunter(Arena& arena, Vec3 at, AgentId target, float speed = 3) {
  const AgentId agent = arena.enemy(at, speed);
  EXPECT_TRUE(arena.crowd.chase(agent, target));
  return agent;
}

}  // namespace throng::test
