#include "crowd/danger/dodge.hpp"

#include "crowd/danger/beam.hpp"
#include "crowd/danger/layer_weights.hpp"

namespace throng::sim {

namespace {

using influence::Probe;
using influence::Reading;

// After this many seconds of getting nowhere, caution halves with each further second.
constexpr float stall_patience = 8;
// Progress at this share of the top speed is just enough not to count as stalled.
constexpr float fair_progress = 0.33F;
// Danger below this, in seconds for a second, is not worth a search.
constexpr float negligible = 0.05F;
// Seconds for which a dodge may be followed without a new search. An older one misses better ways.
constexpr float longest_kept = 0.25F;
// It is dropped sooner if the danger on it, in seconds for a second, grows by this much. Stamps
// snap to cells, so it wavers by about half of a faint ring even when everyone keeps their course.
constexpr float tolerated = 1.3F;
// It is also dropped if the agent is this share of a stride away from where it should be.
constexpr float drift = 0.6F;

/// What the agent would meet if it kept to its guide.
struct Outlook {
  bool passing = false;  ///< Any danger that moves or is timed.
  float lasting = 0;     ///< The highest danger that lasts.
};

Outlook look_ahead(const Guide& guide, float speed, float y, const LayerWeights& weights,
                   Probe& probe) {
  Outlook outlook;
  const bool any_lasting = weights.reading().has_lasting();
  for (std::uint32_t step = 1; step <= Dodge::steps; ++step) {
    if (outlook.passing && !any_lasting) break;
    const float time = static_cast<float>(step) * Dodge::step_time;
    const Vec2 at = guide.point_after(speed * time);
    const float lasting =
        any_lasting ? std::max(probe.at(at, y, probe.moment(Reading::lasting)), 0.0F) : 0;
    outlook.lasting = std::max(outlook.lasting, lasting);
    outlook.passing = outlook.passing || probe.at(at, y, probe.moment(time)) > lasting + negligible;
  }
  return outlook;
}

/// Where a dodge leads after some seconds.
Vec2 point_on(const Dodge& dodge, float time) {
  const float steps = time / Dodge::step_time;
  const std::uint32_t step = std::min(static_cast<std::uint32_t>(steps), Dodge::steps - 1);
  return mix(step > 0 ? dodge.way[step - 1] : dodge.start, dodge.way[step],
             steps - static_cast<float>(step));
}

/// Whether the rest of a dodge, from where the agent really is, is about as safe as it was.
bool still_serves(const Dodge& dodge, Vec2 at, float speed, float y, Probe& probe) {
  if (dodge.found == 0 || dodge.age > longest_kept) return false;
  const Vec2 astray = at - point_on(dodge, dodge.age);
  if (length_squared(astray) > square(drift * speed * Dodge::step_time)) return false;
  float danger = 0;
  for (std::uint32_t step = 1; step <= Dodge::sure_steps; ++step) {
    const float time = static_cast<float>(step) * Dodge::step_time;
    danger +=
        std::max(probe.at(point_on(dodge, dodge.age + time) + astray, y, probe.moment(time)), 0.0F);
  }
  return danger <= dodge.danger + tolerated;
}

/// Once caution has begun to give way, it stays low until the agent is through.
void count_stalling(const HotAgent& agent, const Guide& guide, DangerState& state, float elapsed) {
  const Vec2 ahead = unit_or(guide.corners[0] - guide.start, {});
  const float progress = dot(agent.velocity, ahead) / (fair_progress * agent.max_speed);
  const float stalled = std::max(state.stalled + elapsed * (1 - progress), 0.0F);
  state.stalled = state.stalled > stall_patience ? std::max(stalled, state.stalled) : stalled;
}

float caution_left(float stalled) {
  constexpr float most_halvings = 24;
  const float halvings = std::clamp(stalled - stall_patience, 0.0F, most_halvings);
  const std::int32_t whole = floor_to_int(halvings);
  return std::ldexp(1 - (halvings - static_cast<float>(whole)) / 2, -whole);
}

}  // namespace

bool plan_dodge(const Danger& danger, const HotAgent& agent, DangerState& state, Vec2 heading,
                float elapsed) {
  Dodge last = std::exchange(state.dodge, {});
  last.age += elapsed;
  if (state.layer_count == 0 || agent.max_speed <= 0) return false;
  const Guide guide(danger, agent, heading);
  if (guide.corners.empty()) return false;
  const LayerWeights weights(danger, state);
  const Reading reading = weights.reading();
  Probe probe(reading);
  const float speed = danger.cells(agent.max_speed);
  const Outlook outlook = look_ahead(guide, speed, agent.y, weights, probe);
  if (!outlook.passing) {
    state.stalled = std::max(std::min(state.stalled, stall_patience) - elapsed, 0.0F);
    return false;
  }
  count_stalling(agent, guide, state, elapsed);
  if (still_serves(last, guide.start, speed, agent.y, probe)) {
    state.dodge = last;
    return true;
  }
  // Lasting danger on the guide is the route's own choice, or the agent would wait before it.
  state.dodge =
      search_dodge(danger, agent, guide, probe, {caution_left(state.stalled), outlook.lasting});
  return true;
}

}  // namespace throng::sim
