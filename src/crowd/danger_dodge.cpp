#include "crowd/danger_dodge.hpp"

#include "crowd/danger_beam.hpp"

namespace throng::sim {

namespace {

using influence::Probe;
using influence::Reading;

// After this many seconds of getting nowhere, caution halves with each further second.
constexpr float patience = 8;
// Progress at this share of the top speed is just enough not to count as stalled.
constexpr float fair_progress = 0.33F;
// Danger below this, in seconds for a second, is not worth a search.
constexpr float negligible = 0.05F;

/// What the agent would meet if it kept to its guide.
struct Outlook {
  bool passing = false;  ///< Any danger that moves or is timed.
  float lasting = 0;     ///< The highest danger that lasts.
};

Outlook look_ahead(const Guide& guide, float speed, float y, const Fears& fears, Probe& probe) {
  Outlook outlook;
  const bool any_lasting = fears.any_lasting();
  for (std::uint32_t step = 1; step <= Dodge::steps; ++step) {
    const float time = static_cast<float>(step) * Dodge::step_time;
    const Vec2 at = guide.point_after(speed * time);
    const float lasting =
        any_lasting ? std::max(probe.at(at, y, probe.moment(Reading::lasting)), 0.0F) : 0;
    outlook.lasting = std::max(outlook.lasting, lasting);
    outlook.passing = outlook.passing || probe.at(at, y, probe.moment(time)) > lasting + negligible;
  }
  return outlook;
}

/// A dodge whose first half is still free of danger is kept for one more turn.
bool still_serves(const Dodge& dodge, float y, Probe& probe, float age) {
  for (std::uint32_t step = 0; step < Dodge::steps / 2; ++step) {
    const float time = static_cast<float>(step + 1) * Dodge::step_time - age;
    if (probe.at(dodge.way[step], y, probe.moment(time)) > negligible) return false;
  }
  return true;
}

/// Once caution has begun to give way, it stays low until the agent is through.
void count_stalling(const Body& body, const Guide& guide, Wary& wary, float elapsed) {
  const Vec2 ahead = unit_or(guide.corners[0] - guide.start, {});
  const float progress = dot(body.velocity, ahead) / (fair_progress * body.max_speed);
  const float stalled = std::max(wary.stalled + elapsed * (1 - progress), 0.0F);
  wary.stalled = wary.stalled > patience ? std::max(stalled, wary.stalled) : stalled;
}

float caution_left(float stalled) {
  constexpr float most_halvings = 24;
  const float halvings = std::clamp(stalled - patience, 0.0F, most_halvings);
  const std::int32_t whole = floor_to_int(halvings);
  return std::ldexp(1 - (halvings - static_cast<float>(whole)) / 2, -whole);
}

}  // namespace

bool plan_dodge(const World& world, const Body& body, Wary& wary, float elapsed) {
  const Dodge last = std::exchange(wary.dodge, {});
  if (wary.avoided_count == 0 || body.max_speed <= 0) return false;
  const Guide guide(world, body, wary.route);
  if (guide.corners.empty()) return false;
  const Fears fears(*world.danger, wary);
  const Reading reading = fears.reading();
  Probe probe(reading);
  const Outlook outlook =
      look_ahead(guide, world.danger->cells(body.max_speed), body.y, fears, probe);
  if (!outlook.passing) {
    wary.stalled = std::max(std::min(wary.stalled, patience) - elapsed, 0.0F);
    return false;
  }
  count_stalling(body, guide, wary, elapsed);
  if (last.fresh != 0 && still_serves(last, body.y, probe, elapsed)) {
    wary.dodge = last;
    wary.dodge.fresh = 0;
    return true;
  }
  // Lasting danger on the guide is the route's own choice, or the agent would wait before it.
  wary.dodge =
      search_dodge(world, body, guide, probe, {caution_left(wary.stalled), outlook.lasting});
  return true;
}

}  // namespace throng::sim
