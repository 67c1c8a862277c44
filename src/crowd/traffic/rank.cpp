#include "crowd/traffic/rank.hpp"

#include <bit>

namespace throng::sim {

namespace {

// An agent that has not moved this many radii in this many seconds is stalled.
constexpr float stall_distance = 0.5F;
constexpr float stall_time = 1;
// One that has yielded for this many seconds without moving is pinned. It then has the top rank for
// as long again.
constexpr float pinned_time = 3;
// A row of bodies can lock between two corners, like an arch. That shows after this many seconds.
constexpr float wedged_time = 15;
// Seconds between measurements of the path left. A record that is not needed for this long goes.
constexpr float measuring_period = 0.5F;
// In seconds of waiting: what a radius of path left is worth, and what twice the bulk is.
constexpr float seconds_per_radius = 0.4F;
constexpr float seconds_per_doubling = 70;

enum Errand { walks_to_goal, pursues_or_waits, goes_back, rests, errand_count };

Errand errand_of(const Store& store, const HotAgent& agent) {
  if (agent.drive == Drive::coast) return rests;
  if (!store.has_order(agent)) return goes_back;
  const bool lasting = agent.has(flag::pursues) || agent.drive == Drive::velocity;
  return lasting || agent.has(flag::waits) ? pursues_or_waits : walks_to_goal;
}

/// The base 2 logarithm, to within 0.09, plus a constant. It has the same bits everywhere.
float doublings(float value) {
  return static_cast<float>(std::bit_cast<std::int32_t>(value)) / (1 << 23);
}

}  // namespace

Crushed note_crushed(const Traffic& traffic, const HotAgent& agent, float dt) {
  Crushed own = traffic.crushed.has(agent.handle)
                    ? traffic.crushed[agent.handle]
                    : Crushed{.handle = agent.handle, .anchor = agent.place.at};
  own.unneeded_for = 0;
  own.still_for += dt;
  own.breakout_left = std::max(own.breakout_left - dt, 0.0F);
  if (distance(own.anchor, agent.place.at) > stall_distance * agent.radius) {
    own.anchor = agent.place.at;
    own.still_for = own.pinned_for = 0;
  } else if (own.pinned_for > pinned_time) {
    own.pinned_for = 0;
    own.breakout_left = pinned_time;
  }
  own.measure_in -= dt;
  if (own.measure_in <= 0) {
    own.measure_in = measuring_period;
    own.path_left = 0;
    if (agent.drive != Drive::path) return own;
    const float to_corner = distance(agent.place.at, agent.corner.at);
    if (std::exchange(own.corner, agent.corner.at) != agent.corner.at) {
      own.beyond_corner = traffic.routing.path_left(agent) - to_corner;
    }
    own.path_left = to_corner + own.beyond_corner;
  }
  return own;
}

void forget_uncrushed(Traffic& traffic, float dt) {
  traffic.crushed.keep_if([&](Crushed& one) {
    one.unneeded_for += dt;
    return one.unneeded_for < measuring_period;
  });
}

bool is_stalled(const Crushed& crushed) { return crushed.still_for > stall_time; }

bool is_wedged(const Crushed& crushed) {
  return breaks_out(crushed) && crushed.still_for > wedged_time;
}

// The path left is a stable order: the winner's shrinks while the loser's grows. The time since the
// order keeps anybody from being starved.
Rank rank_of(const Traffic& traffic, const HotAgent& agent, const Crushed& crushed) {
  if (breaks_out(crushed)) return {Rank::top_tier, crushed.breakout_left};
  const Store& store = traffic.store;
  const double path = crushed.path_left * seconds_per_radius / traffic.mesh.def().agent_radius;
  const double size = seconds_per_doubling * doublings(agent.bulk());
  return {errand_of(store, agent) - errand_count * agent.priority,
          store.cold_of(agent).order_time + path - size};
}

}  // namespace throng::sim
