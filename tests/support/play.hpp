// Playing a crowd in tests, and watching what it does.
#pragma once

#include <functional>
#include <vector>

#include "support/floors.hpp"
#include "throng/crowd.hpp"

namespace throng::test {

inline constexpr float tick = 1.0F / 30;

/// A crowd that remembers its events and the time.
class Play : public Crowd {
 public:
  using Crowd::Crowd;

  /// Adds an agent and sends it off.
  AgentId send(Vec3 from, Vec3 to, const AgentDef& def = {});

  /// Calls `watch` after each step.
  void run(float seconds, const std::function<void()>& watch = {}, float dt = tick);
  /// Runs until no agent has an order or `seconds` have passed, and returns how long that took.
  float finish(float seconds, const std::function<void()>& watch = {}, float dt = tick);

  Vec3 at(AgentId id) const { return agent(id)->position; }
  AgentState state(AgentId id) const { return agent(id)->state; }
  float speed(AgentId id) const { return apart(agent(id)->velocity, {}); }
  /// The types of an agent's events so far.
  std::vector<EventType> told(AgentId id) const;
  /// The worst overlap now, as a share of the two radii.
  float deepest_overlap() const;

  std::vector<Event> history;
  float time = 0;

 private:
  void advance(float dt);
};

using Told = std::vector<EventType>;

/// Points on a grid round a centre.
std::vector<Vec3> block(Vec3 centre, int columns, int rows, float spacing);

}  // namespace throng::test
