#include "support/play.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/invariants.hpp"

namespace throng::test {

AgentId Play::send(Vec3 from, Vec3 to, const AgentDef& def) {
  const AgentId id = add(from, def).value();
  move_to(id, to).value();
  return id;
}

void Play::advance(float dt) {
  ASSERT_TRUE(steps_soundly(*this, dt));
  time += dt;
  history.insert(history.end(), events().begin(), events().end());
}

void Play::run(float seconds, const std::function<void()>& watch, float dt) {
  for (long steps = std::lround(seconds / dt); steps > 0; --steps) {
    advance(dt);
    if (watch) watch();
  }
}

float Play::finish(float seconds, const std::function<void()>& watch, float dt) {
  const float start = time;
  const auto has_order = [](const AgentInfo& info) { return info.order != 0; };
  while (time - start < seconds && std::any_of(agents().begin(), agents().end(), has_order)) {
    run(dt, watch, dt);
  }
  return time - start;
}

std::vector<EventType> Play::told(AgentId id) const {
  std::vector<EventType> types;
  for (const Event& event : history) {
    if (event.agent == id) types.push_back(event.type);
  }
  return types;
}

float Play::deepest_overlap() const {
  const std::vector<AgentInfo> all(agents().begin(), agents().end());
  float deepest = 0;
  for (std::size_t a = 0; a < all.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (std::fabs(all[a].position.y - all[b].position.y) > 1.5F) continue;
      const float radii = all[a].radius + all[b].radius;
      deepest = std::max(deepest, 1 - apart(all[a].position, all[b].position) / radii);
    }
  }
  return deepest;
}

std::vector<Vec3> block(Vec3 centre, int columns, int rows, float spacing) {
  std::vector<Vec3> points;
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) {
      points.push_back({centre.x + static_cast<float>(2 * column - columns + 1) * spacing / 2,
                        centre.y, centre.z + static_cast<float>(2 * row - rows + 1) * spacing / 2});
    }
  }
  return points;
}

}  // namespace throng::test
