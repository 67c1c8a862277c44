#include "crowd/space/grid_scan.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/space/grid_scan.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// One who goes the same way is expected to make up this share of what it lacks of its desired
// velocity, so that a queue follows its leader rather than spill around it.
constexpr float optimism = 0.5F;
// That share fades to nothing over this many seconds of stuck time.
constexpr float optimism_time = 1;

/// Calls `visit(at, valid lanes)` over the entries near a point, and `after_block()` after each
/// block of them, until that returns false.
template <class Visit, class After>
HWY_INLINE void scan(const ProximityGrid& grid, const HotAgent& agent, Vec2 centre, Vec2 reach,
                     Visit visit, After after_block) {
  ProximityGrid::Runs runs;
  grid.find_runs(centre, reach, runs);
  const float* low = grid.low.data();
  const float* high = grid.high.data();
  const Vector top = all(agent.y + agent.height);
  const Vector feet = all(agent.y);
  // One loop over all runs mispredicts once, where a loop in a loop would for every run.
  std::uint32_t at = runs.items[0].begin;
  for (std::uint32_t run = 0; run < runs.count;) {
    const std::uint32_t end = runs.items[run].end;
    for (std::uint32_t lane = 0; lane < ProximityGrid::block; lane += lanes) {
      visit(at + lane, lanes_before(at + lane, end) & (load(low + at + lane) < top) &
                           (load(high + at + lane) > feet));
    }
    if (!after_block()) return;
    at += ProximityGrid::block;
    const std::uint32_t done = at >= end ? 1 : 0;
    run += done;
    at ^= (at ^ runs.items[run].begin) & (0 - done);
  }
}

/// The columns that a search by distance reads. As copies, they stay in registers.
struct Circles {
  explicit Circles(const ProximityGrid& grid)
      : x(grid.x.data()), z(grid.z.data()), radius(grid.radius.data()), index(grid.index.data()) {}

  const float* x;
  const float* z;
  const float* radius;
  const std::uint32_t* index;
};

/// How some others stand to an agent. See `keeps_line` in motion/right_of_way.hpp.
struct Standing {
  HWY_INLINE Standing(const HotAgent& agent, const Activity& activity, const Presence& presence,
                      Vector radius) {
    const Mask makes_way =
        equal(activity.flags & words(flag::avoids | flag::immovable), flag::avoids);
    const Vector priority = activity.priority();
    const Vector bulk = square(radius) * presence.mass;
    const Mask is_equal = makes_way & (priority == all(agent.priority));
    const Mask bulky = bulk > all(agent.bulk() / square(giant_ratio));
    avoided = any_bits(presence.layers, agent.mask) &
              (~makes_way | (priority > all(agent.priority)) | (is_equal & bulky));
    peer = is_equal & (bulk < all(agent.bulk() * square(giant_ratio)));
  }

  Mask avoided;  ///< The agent does not keep its line against them.
  Mask peer;     ///< They do not keep theirs against it either.
};

/// Each finds its place by counting those before it.
void rank_by_gap(Found& found, float radius) {
  const Integers d;
  const Found given = found;
  // A key is a gap's bits, made to sort as integers, with the position in its low byte for ties.
  std::array<std::int32_t, Found::capacity + 2 * ProximityGrid::block> keys;
  for (std::uint32_t k = 0; k < given.count; ++k) {
    const auto bits = std::bit_cast<std::int32_t>(given.gaps[k] + radius);
    keys[k] = ((bits < 0 ? bits ^ 0x7fffffff : bits) & ~0xff) | static_cast<std::int32_t>(k);
  }
  std::fill_n(&keys[given.count], ProximityGrid::block, 0);
  std::array<std::int32_t, Found::capacity + 2 * ProximityGrid::block> ranks;
  for (std::uint32_t at = 0; at < given.count; at += lanes) {
    const auto own = hn::LoadU(d, &keys[at]);
    auto rank = hn::Zero(d);
    for (std::uint32_t k = 0; k < given.count; ++k) {
      rank = rank - hn::VecFromMask(d, hn::Set(d, keys[k]) < own);
    }
    hn::StoreU(rank, d, &ranks[at]);
  }
  for (std::uint32_t k = 0; k < given.count; ++k) {
    found.indices[static_cast<std::uint32_t>(ranks[k])] = given.indices[k];
    found.gaps[static_cast<std::uint32_t>(ranks[k])] = given.gaps[k];
  }
}

HWY_FLATTEN void scan_near(const ProximityGrid& grid, const HotAgent& agent, std::uint32_t index,
                           float range, std::uint32_t most, Found& found) {
  const Circles circles(grid);
  const Vector2 eye = all(agent.place.at);
  const float radius = agent.radius;
  std::uint32_t count = 0;
  const auto cut_down = [&] {
    found.count = count;
    rank_by_gap(found, radius);
    count = most;
  };
  scan(
      grid, agent, agent.place.at, Vec2{1, 1} * (radius + range),
      [&](std::uint32_t at, Mask valid) HWY_ATTR {
        const Vector gap = length(load(circles.x + at, circles.z + at) - eye) -
                           (load(circles.radius + at) + all(radius));
        const Words others = load(circles.index + at);
        const Keeper near(valid & (gap < all(range)) & ~equal(others, index));
        near.keep(gap, &found.gaps[count]);
        near.keep(others, &found.indices[count]);
        count += near.count();
      },
      [&] {
        if (count <= Found::capacity) return true;
        cut_down();
        // In a pile any will do, and finding the very nearest would cost as much as it is deep.
        return found.gaps[most - 1] > -radius;
      });
  if (count > most) cut_down();
  found.count = count;
}

HWY_FLATTEN void scan_oncoming(const ProximityGrid& grid, const HotAgent* hot,
                               const HotAgent& agent, const Lookout& lookout, Oncoming& oncoming) {
  const Vec2 half{lookout.ahead / 2, (lookout.left + lookout.right) / 2};
  const Vec2 forward = agent.intent.heading;
  const Vec2 middle = agent.place.at + rotate(forward, Vec2{half.x, half.z - lookout.left});
  const Vec2 slant{std::fabs(forward.x), std::fabs(forward.z)};
  const Vec2 reach{dot(slant, half), dot(slant, Vec2{half.z, half.x})};
  const Circles circles(grid);
  const float* heading_x = grid.heading_x.data();
  const float* heading_z = grid.heading_z.data();
  const Vector opposed = all(lookout.opposed);
  std::array<std::uint32_t, Oncoming::enough + 2 * ProximityGrid::block> found;
  std::uint32_t count = 0;
  oncoming.count = 0;
  const auto sift = [&]() HWY_ATTR {
    for (std::uint32_t first = 0; first < count && oncoming.count < Oncoming::enough;
         first += ProximityGrid::block) {
      for (std::uint32_t at = first; at < std::min(first + ProximityGrid::block, count);
           at += lanes) {
        const Block block(found.data(), at, count);
        const AgentRows others(hot, block.items);
        const Standing standing(agent, others.activity(), others.presence(), others.body().radius);
        const Vector2 offset = others.position().at - all(agent.place.at);
        const Keeper counts(block.valid & standing.avoided);
        counts.keep(offset.x, &oncoming.x[oncoming.count]);
        counts.keep(offset.z, &oncoming.z[oncoming.count]);
        oncoming.count += counts.count();
      }
    }
    count = 0;
  };
  scan(
      grid, agent, middle, reach,
      [&](std::uint32_t at, Mask valid) HWY_ATTR {
        const Vector2 offset = load(circles.x + at, circles.z + at) - all(middle);
        const Mask inside = (hn::Abs(dot(offset, all(forward))) < all(half.x)) &
                            (hn::Abs(cross(offset, all(forward))) < all(half.z));
        const Mask opposes = dot(load(heading_x + at, heading_z + at), all(forward)) < opposed;
        count += keep(load(circles.index + at), valid & inside & opposes, &found[count]);
      },
      [&]() HWY_ATTR {
        if (count < Oncoming::enough) return true;
        sift();
        return oncoming.count < Oncoming::enough;
      });
  sift();
}

std::uint32_t count_unhidden(const Oncoming& oncoming, Vec2 eye, const nav::Walls& walls) {
  std::uint32_t seen = 0;
  for (std::uint32_t at = 0; at < oncoming.count; at += lanes) {
    const Mask valid = lanes_before(at, oncoming.count);
    const Vector2 offset = only(valid, load(&oncoming.x[at], &oncoming.z[at]));
    seen += count_true(valid & ~behind_walls(walls, eye, offset));
  }
  return seen;
}

HWY_FLATTEN void scan_range(const ProximityGrid& grid, const HotAgent& agent,
                            const NeighbourQuery& query, Nearby& in_range) {
  const Circles circles(grid);
  const Vector2 eye = all(agent.place.at);
  const float reach = agent.radius + query.range;
  const Words own = words(query.index);
  std::uint32_t count = 0;
  scan(
      grid, agent, agent.place.at, {reach, reach},
      [&](std::uint32_t at, Mask valid) HWY_ATTR {
        const Mask near = length_squared(load(circles.x + at, circles.z + at) - eye) <
                          square(load(circles.radius + at) + all(reach));
        const Words others = load(circles.index + at);
        count += keep(others, valid & near & ~equal(others, own), &in_range.indices[count]);
      },
      [&] { return count <= Discs::capacity; });
  in_range.count = count;
}

/// Whether others may come near the agent before its next query.
HWY_INLINE Mask may_come_near(const HotAgent& agent, const NeighbourQuery& query,
                              const Vector2& offset, const Body& body) {
  const Vec2 moving = agent.velocity * (1 / std::max(agent.max_speed, 1e-6F));
  const Vector apart = length(offset);
  const Vector gap = apart - (body.radius + all(agent.radius));
  // One who swerves has others ahead of it in two directions.
  const Vector forward = greater(dot(offset, all(agent.intent.heading)), dot(offset, all(moving)));
  const Vector least =
      pick(forward > apart * all(0.3F), all(query.near_gap_ahead), all(query.near_gap));
  // Both sides of this test are multiplied by the distance, which saves a division.
  const Vector closing = dot(offset, all(agent.velocity) - body.velocity);
  return (gap < least) | ((gap - least) * apart < closing * all(query.foresight));
}

HWY_FLATTEN void weigh_all(const HotAgent* hot, const HotAgent& agent, const NeighbourQuery& query,
                           const nav::Walls& walls, const Nearby& in_range, Discs& discs,
                           Nearby& watched) {
  std::uint32_t watched_count = 0;
  std::uint32_t count = 0;
  for (std::uint32_t at = 0; at < in_range.count; at += lanes) {
    const Block block(in_range.indices.data(), at, in_range.count);
    const AgentRows others(hot, block.items);
    const Vector2 offset = others.position().at - all(agent.place.at);
    const Body body = others.body();
    const Mask near = block.valid & may_come_near(agent, query, offset, body);
    const Activity activity = others.activity();
    const Presence presence = others.presence();
    const Standing standing(agent, activity, presence, body.radius);

    const Vector facing = only(activity.walks(), dot(activity.heading, all(agent.intent.heading)));
    const Vector hope =
        all(optimism) * not_negative(all(1) - presence.stuck_time * all(1 / optimism_time));
    const Vector2 expected =
        mix(body.velocity, activity.heading * others.aim().speed, only(facing > all(0), hope));
    const Vector share = only(standing.peer & (facing < all(0)), all(query.shared_dodge));
    const Vector2 drift = expected + all(query.usual) * share;
    const Vector squared_radii = square((body.radius + all(agent.radius)) * all(query.comfort));
    const Vector clearance = greater(length_squared(offset) - squared_radii,
                                     squared_radii * all(Discs::least_clearance));
    const Keeper avoided(block.valid & standing.avoided & ~equal(block.items, query.ignored) &
                         ~behind_walls(walls, agent.place.at, offset));

    watched_count += keep(block.items, near, &watched.indices[watched_count]);
    avoided.keep(offset.x, &discs.x[count]);
    avoided.keep(offset.z, &discs.z[count]);
    avoided.keep(clearance, &discs.clearance[count]);
    avoided.keep(share + all(1), &discs.gain[count]);
    avoided.keep(drift.x, &discs.drift_x[count]);
    avoided.keep(drift.z, &discs.drift_z[count]);
    count += avoided.count();
  }
  discs.count = count;
  watched.count = watched_count;
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(scan_near);
HWY_EXPORT(rank_by_gap);
HWY_EXPORT(scan_oncoming);
HWY_EXPORT(count_unhidden);
HWY_EXPORT(scan_range);
HWY_EXPORT(weigh_all);

void find_near(const ProximityGrid& grid, const HotAgent& agent, std::uint32_t index, float range,
               std::uint32_t most, Found& found) {
  HWY_DYNAMIC_DISPATCH(scan_near)(grid, agent, index, range, most, found);
}

void sort_by_gap(Found& found, float radius) { HWY_DYNAMIC_DISPATCH(rank_by_gap)(found, radius); }

void find_oncoming(const ProximityGrid& grid, std::span<const HotAgent> agents,
                   const HotAgent& agent, const Lookout& lookout, Oncoming& oncoming) {
  HWY_DYNAMIC_DISPATCH(scan_oncoming)(grid, agents.data(), agent, lookout, oncoming);
}

std::uint32_t count_in_sight(const Oncoming& oncoming, Vec2 eye, const nav::Walls& walls) {
  return HWY_DYNAMIC_DISPATCH(count_unhidden)(oncoming, eye, walls);
}

void find_in_range(const ProximityGrid& grid, const HotAgent& agent, const NeighbourQuery& query,
                   Nearby& in_range) {
  HWY_DYNAMIC_DISPATCH(scan_range)(grid, agent, query, in_range);
}

void weigh_neighbours(std::span<const HotAgent> agents, const HotAgent& agent,
                      const NeighbourQuery& query, const nav::Walls& walls, const Nearby& in_range,
                      Discs& discs, Nearby& watched) {
  HWY_DYNAMIC_DISPATCH(weigh_all)(agents.data(), agent, query, walls, in_range, discs, watched);
}

}  // namespace throng::sim
#endif
