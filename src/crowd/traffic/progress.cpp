#include "crowd/traffic/progress.hpp"

#include "crowd/traffic/blame.hpp"

namespace throng::sim {

namespace {

// Progress is a new least distance left, by this many radii or by this many seconds at top speed.
constexpr float least_gain = 0.5F;
constexpr float least_gain_time = 0.25F;
// Seconds without progress, or of stuck time, after which an agent says why.
constexpr float hindered_time = 1.5F;
// It gives up after this many seconds if nothing that can move is in its way.
constexpr float patience = 15;
// Behind others who can move, it gives up only once none of the queue has got on for this long.
constexpr float queue_patience = 60;
// A queue in which it has not got on itself for this long is none.
constexpr float utmost_patience = 480;
// Agents with a gap of at most this many radii between them are in one queue.
constexpr float queue_gap = 10;
// Time in which it walks freely counts this much, on a path override, in a vehicle's turn or making
// up lost ground.
constexpr float excused_share = 0.1F;
// This many new paths in a row may each start from a longer way left.
constexpr std::uint32_t most_new_paths = 16;
// In radii. A new path that adds less to the way left is the old way, from where it was pushed to.
constexpr float least_detour = 10;

enum class Going { gains, excused, idle };

/// Both least distances only ever fall, so an agent that circles runs out of progress. The straight
/// line costs less, and is enough for most.
Going measure(const Traffic& traffic, const HotAgent& agent, Progress& progress) {
  const float gain = std::min(least_gain * agent.radius, least_gain_time * agent.max_speed);
  const auto lowers = [gain](float& least, float now) {
    return now < least - gain && std::exchange(least, now) != huge;
  };
  const bool is_first = progress.least_distance == huge;
  const Vec2 goal = traffic.routing.route(agent).stop_point();
  if (lowers(progress.least_distance, distance(agent.place.at, goal))) {
    progress.new_paths = 0;
    progress.last_path = huge;
    return Going::gains;
  }
  if (is_first) return Going::excused;
  const float left = traffic.routing.path_left(agent);
  if (lowers(progress.least_path, left)) return Going::gains;
  const bool catches_up = left < std::exchange(progress.last_path, left) - gain;
  const bool is_led = agent.has(flag::overridden | flag::dodges_danger | flag::vehicle);
  const bool walks_freely = agent.stuck_time == 0 && length_squared(agent.velocity) > 0;
  return (catches_up || is_led) && walks_freely ? Going::excused : Going::idle;
}

/// Hears from those around it when the queue last moved.
void listen_to_queue(Traffic& traffic, const HotAgent& agent, Progress& progress) {
  Found found;
  find_near(traffic.space.grid, agent, traffic.store.cold_of(agent).index, queue_gap * agent.radius,
            Found::capacity / 2, found);
  for (const std::uint32_t index : std::span(found.indices).first(found.count)) {
    const HotAgent& other = traffic.store.hot[index];
    if (other.on_floor()) progress.hear_of(traffic.progress[other.handle]);
  }
}

}  // namespace

void reset_progress(Traffic& traffic, const HotAgent& agent) {
  Progress& progress = traffic.progress[agent.handle];
  progress = {.queue_moved = progress.queue_moved};
}

void note_new_path(Traffic& traffic, const HotAgent& agent) {
  Progress& progress = traffic.progress[agent.handle];
  if (progress.new_paths == most_new_paths || progress.least_path == huge) return;
  const float left_before = progress.last_path != huge ? progress.last_path : progress.least_path;
  if (traffic.routing.path_left(agent) < left_before + least_detour * agent.radius) return;
  ++progress.new_paths;
  progress.least_path = huge;
}

bool check_progress(Traffic& traffic, HotAgent& agent) {
  Store& store = traffic.store;
  const bool tries = agent.drive == Drive::path || agent.drive == Drive::velocity;
  if (!tries || agent.has(flag::paused | flag::knocked) ||
      store.cold_of(agent).settings.max_speed == 0)
    return false;
  Progress& progress = traffic.progress[agent.handle];
  const auto now = static_cast<std::uint32_t>(store.clock.time);
  const bool lasting = agent.drive == Drive::velocity || agent.has(flag::pursues);
  const Going going = lasting ? Going::excused : measure(traffic, agent, progress);
  if (going == Going::gains) {
    progress.idle_time = progress.blocked_time = 0;
    // Those who make their rounds, or only go back to their places, may do so for ever.
    if (store.has_order(agent) && traffic.routing.terms(agent).repeats == 0)
      progress.queue_moved = now;
  } else if (!lasting) {
    progress.idle_time += progress_period * (going == Going::excused ? excused_share : 1);
  }

  const bool shows = store.state(agent) == AgentState::moving && !agent.has(flag::waits);
  if (agent.has(flag::waits) || agent.stuck_time > hindered_time ||
      (going == Going::idle && progress.idle_time > hindered_time)) {
    const Hindrance hindrance = find_hindrance(traffic, agent);
    if (shows) store.set_cause(agent, hindrance.cause, hindered_time);
    if (hindrance.can_move) listen_to_queue(traffic, agent, progress);
    progress.blocked_time =
        std::max(progress.blocked_time + (hindrance.can_move ? -1 : 1) * progress_period, 0.0F);
  } else if (shows) {
    store.clear_cause(agent);
  }
  const auto queue_idle_time = static_cast<float>(now - progress.queue_moved);
  return !lasting && (progress.blocked_time >= patience || progress.idle_time > utmost_patience ||
                      std::min(progress.idle_time, queue_idle_time) > queue_patience);
}

}  // namespace throng::sim
