// A crowd with one layer of danger, for tests.
#pragma once

#include <cmath>
#include <functional>

#include "influence/one_layer.hpp"
#include "support/floors.hpp"
#include "support/invariants.hpp"
#include "throng/crowd.hpp"

namespace throng::test {

struct Arena {
  static constexpr float dt = 1.0F / 30;

  explicit Arena(const NavMesh& mesh = open_field(), const LayerDef& layer = {},
                 const CrowdDef& def = {})
      : crowd(mesh, def), danger(crowd.influence().add_layer(layer).value()) {}

  AgentId wary(Vec3 from, Vec3 to, float caution = 1, const AgentDef& def = {}) {
    const AgentId agent = crowd.add(from, def).value();
    EXPECT_TRUE(crowd.avoid(agent, danger, caution));
    EXPECT_TRUE(crowd.move_to(agent, to));
    return agent;
  }
  AgentId enemy(Vec3 at, float speed = 2, const Stamp& stamp = rings) {
    const AgentId agent = crowd.add(at, {.max_speed = speed}).value();
    EXPECT_TRUE(crowd.emit(agent, danger, stamp));
    return agent;
  }
  SourceId hazard(Vec3 at, const Stamp& stamp, const SourceOptions& options = {}) {
    return crowd.influence().add_source(danger, at, stamp, options).value();
  }

  /// Calls `watch` after each step.
  void run(
      float seconds, const std::function<void()>& watch = [] {}) {
    for (int tick = 0; tick < static_cast<int>(std::lround(seconds / dt)); ++tick) {
      ASSERT_TRUE(steps_soundly(crowd, dt));
      watch();
    }
  }

  Vec3 at(AgentId agent) const { return crowd.agent(agent)->position; }
  AgentState state(AgentId agent) const { return crowd.agent(agent)->state; }
  float danger_at(AgentId agent) const {
    return crowd.influence().value(danger, at(agent)).value();
  }

  Crowd crowd;
  LayerId danger;
};

}  // namespace throng::test
