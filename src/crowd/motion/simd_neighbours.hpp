// The neighbour query of an avoidance update: whom an agent avoids, and whom it watches.
#if defined(THRONG_CROWD_SIMD_NEIGHBOURS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_CROWD_SIMD_NEIGHBOURS_HPP
#undef THRONG_CROWD_SIMD_NEIGHBOURS_HPP
#else
#define THRONG_CROWD_SIMD_NEIGHBOURS_HPP
#endif

#include "crowd/motion/situation.hpp"
#include "crowd/space/neighbours.hpp"
#include "crowd/space/simd_scan.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// An agent's range shrinks and grows so as to hold about this many.
inline constexpr float usual_neighbours = 6;
// Agents count as this share of their size. A graze is cheaper to slide off than to steer around.
inline constexpr float comfort = 0.94F;
// How much of its own turn an agent expects an oncoming one to match.
inline constexpr float shared_dodge = 0.7F;
// One who goes the same way is expected to make up this share of what it lacks of its desired
// velocity, so that a queue follows its leader rather than spill around it.
inline constexpr float optimism = 0.5F;
// That share fades to nothing over this many seconds of stuck time.
inline constexpr float optimism_time = 1;
// An agent can get around one who has at most this share of its own top speed. From a faster one it
// would only run away.
inline constexpr float outpaced_share = 0.75F;

struct NeighbourQuery {
  std::uint32_t index = 0;       ///< The agent's own.
  std::uint32_t ignored = none;  ///< The index of one that it does not avoid.
  float widest = 0;              ///< The widest gap at which it avoids others.
  Vec2 usual;                    ///< The velocity that others expect of it.
  float foresight = 0;           ///< Seconds until its next query.
};

/// Some agents, by their index in `Store::hot`.
using Nearby = SmallList<std::uint32_t, Discs::most_agents + 2 * ProximityGrid::block>;

/// Finds the others within a gap. One who is larger takes longer to get around, so for it the gap
/// is as much larger, up to `widest`. It stops once they are more than `Discs::most_agents`.
HWY_INLINE void find_in_range(const ProximityGrid& grid, const HotAgent& agent, std::uint32_t index,
                              float range, float widest, Nearby& in_range) {
  const Circles circles(grid);
  const Vector2 eye = all(agent.place.at);
  const float per_radius = range / agent.radius;
  ProximityGrid::Runs runs;
  grid.find_runs_by_size(agent.place.at, runs, [&](float largest) {
    return Vec2{1, 1} * (agent.radius + std::min(std::max(largest * per_radius, range), widest));
  });
  std::uint32_t count = 0;
  scan(
      grid, agent, runs,
      [&](std::uint32_t at, Mask valid) HWY_ATTR {
        const Vector radius = load(circles.radius + at);
        const Vector gap = hn::Min(hn::Max(radius * all(per_radius), all(range)), all(widest));
        const Mask near = length_squared(load(circles.x + at, circles.z + at) - eye) <
                          square(radius + all(agent.radius) + gap);
        const Words others = load(circles.index + at);
        count += keep(others, valid & near & ~equal(others, index), in_range.begin() + count);
      },
      [&] { return count <= Discs::most_agents; });
  in_range.shrink_to(0);
  in_range.grow_by(count);
}

/// Whether others may come near the agent within some seconds.
HWY_INLINE Mask may_come_near(const HotAgent& agent, float foresight, const Vector2& offset,
                              const Body& body) {
  const Vec2 moving = agent.velocity * (1 / std::max(agent.max_speed, 1e-6F));
  const float near_gap = surprise * agent.radius;
  const Vector apart = length(offset);
  const Vector gap = apart - (body.radius + all(agent.radius));
  // One who swerves has others ahead of it in two directions.
  const Vector forward = greater(dot(offset, all(agent.intent.heading)), dot(offset, all(moving)));
  const Vector least = pick(forward > apart * all(0.3F),
                            all(std::max(near_gap, agent.max_speed * headway)), all(near_gap));
  // Both sides of this test are multiplied by the distance, which saves a division.
  const Vector closing = dot(offset, all(agent.velocity) - body.velocity);
  return (gap < least) | ((gap - least) * apart < closing * all(foresight));
}

/// Makes a disc of each, and keeps in the list those whom the agent watches until its next query.
/// Returns whether any of them moves fast enough to have come from beyond the range by then.
HWY_INLINE bool weigh_neighbours(const HotAgent* hot, const HotAgent& agent,
                                 const NeighbourQuery& query, float range, Nearby& nearby,
                                 Discs& discs) {
  const Vector safe_speed = all(range / query.foresight);
  Mask too_fast = no_lanes();
  discs.count = std::min(nearby.size(), Discs::most_agents);
  std::uint32_t watched = 0;
  for (std::uint32_t at = 0; at < discs.count; at += lanes) {
    const Block block(nearby.begin(), at, discs.count);
    const AgentRows others(hot, block.items);
    const Vector2 offset = others.position().at - all(agent.place.at);
    const Body body = others.body();
    const Mask near = block.valid & may_come_near(agent, query.foresight, offset, body);
    const Activity activity = others.activity();
    const Presence presence = others.presence();
    const Standing standing(agent, activity, presence, body.radius);

    const Vector facing = only(activity.walks(), dot(activity.heading, all(agent.intent.heading)));
    const Vector hope =
        all(optimism) * not_negative(all(1) - presence.stuck_time * all(1 / optimism_time));
    const Vector2 expected =
        mix(body.velocity, activity.heading * others.aim().speed, only(facing > all(0), hope));
    const Vector share = only(standing.peer & (facing < all(0)), all(shared_dodge));
    const Vector squared_radii = square((body.radius + all(agent.radius)) * all(comfort));

    store(offset, &discs.x[at], &discs.z[at]);
    store(greater(length_squared(offset) - squared_radii,
                  squared_radii * all(Discs::least_clearance)),
          &discs.clearance[at]);
    store(share + all(1), &discs.gain[at]);
    store(expected + all(query.usual) * share, &discs.drift_x[at], &discs.drift_z[at]);
    discs.avoided |= bits_of(block.valid & standing.avoided & ~equal(block.items, query.ignored))
                     << at;
    const Mask slow = length_squared(body.velocity) < all(square(outpaced_share * agent.max_speed));
    discs.lumbering |= bits_of(slow & ~standing.peer) << at;
    watched += keep(block.items, near, nearby.begin() + watched);
    too_fast =
        too_fast | (length_squared(body.velocity - all(agent.velocity)) > square(safe_speed));
  }
  nearby.shrink_to(watched);
  return any(too_fast);
}

/// Finds about the six nearest, and adapts `search_range` for the next time. Returns the gap that
/// it has searched.
HWY_INLINE float find_nearby(const ProximityGrid& grid, const HotAgent& agent,
                             const NeighbourQuery& query, float& search_range, Nearby& nearby) {
  float range = std::min(search_range, query.widest);
  // The range whose disc has this share of the area of the present one.
  const auto scaled_range = [&](float share) {
    return std::max((range + 2 * agent.radius) * std::sqrt(share) - 2 * agent.radius, 0.0F);
  };
  while (true) {
    find_in_range(grid, agent, query.index, range, query.widest, nearby);
    if (nearby.size() <= Discs::most_agents || range <= 0) break;
    range = scaled_range(0.6F);
  }
  search_range = scaled_range((usual_neighbours + 4) / static_cast<float>(nearby.size() + 4));
  return range;
}

/// Lists in `HotAgent::near` those that the agent must watch on every step, if a search of this
/// range has shown them all.
HWY_INLINE void watch(const Space& space, const ProximityGrid& grid, HotAgent& agent,
                      const NeighbourQuery& query, float range, bool too_fast, Nearby& watched) {
  // A range that others crowd is wide enough, if those beyond it move like those within.
  const float closing = range < query.widest ? 0 : 2 * agent.max_speed * query.foresight;
  if (too_fast || watched.size() > HotAgent::near_capacity ||
      range < surprise * agent.radius + closing) {
    agent.near_count = HotAgent::unlisted;
    return;
  }
  if (could_touch_through_walls(space, agent.radius + grid.widest_radius())) {
    const auto is_hidden = [&](std::uint32_t other) {
      return is_behind_wall(space, agent, space.store.hot[other]);
    };
    const std::uint32_t* last = std::remove_if(watched.begin(), watched.end(), is_hidden);
    watched.shrink_to(static_cast<std::uint32_t>(last - watched.begin()));
  }
  agent.near_count = static_cast<std::uint8_t>(watched.size());
  // What lies past the count differs between instruction sets, and must not be kept.
  for (std::uint32_t at = 0; at < HotAgent::near_capacity; at += lanes) {
    store(pick(lanes_before(at, watched.size()), load(watched.begin() + at), words(0)),
          &agent.near[at]);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
