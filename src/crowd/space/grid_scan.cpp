#include "crowd/space/grid_scan.hpp"

#include <bit>

#include "crowd/space/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/space/grid_scan.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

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
    for (std::uint32_t lane = 0; lane < ProximityGrid::block; lane += lane_count()) {
      const auto entries = hn::Iota(hn::RebindToSigned<Floats>(), static_cast<int>(at + lane));
      const auto last = hn::Set(hn::RebindToSigned<Floats>(), static_cast<int>(end));
      visit(at + lane,
            both(hn::RebindMask(Floats(), hn::Lt(entries, last)),
                 hn::Lt(load(low + at + lane), top), hn::Gt(load(high + at + lane), feet)));
    }
    if (!after_block()) return;
    at += ProximityGrid::block;
    const std::uint32_t done = at >= end ? 1 : 0;
    run += done;
    at ^= (at ^ runs.items[run].begin) & (0 - done);
  }
}

HWY_INLINE Mask is_not(hn::Vec<Indices> agents, std::uint32_t index) {
  return hn::Not(hn::RebindMask(Floats(), hn::Eq(agents, hn::Set(Indices(), index))));
}

HWY_INLINE Mask on_layers(const std::uint32_t* layers, std::uint32_t mask) {
  return is_not(hn::And(hn::LoadU(Indices(), layers), hn::Set(Indices(), mask)), 0);
}

/// An agent keeps its line against those of lower priority, and among equals those of far less
/// bulk.
HWY_INLINE Mask must_avoid(const ProximityGrid& grid, std::uint32_t at, const HotAgent& agent) {
  const Vector rank = load(&grid.rank[at]);
  const Mask bulky = hn::Gt(load(&grid.bulk[at]), all(agent.bulk() / square(giant_ratio)));
  return hn::And(
      on_layers(&grid.layers[at], agent.mask),
      hn::Or(hn::Gt(rank, all(agent.priority)), hn::And(hn::Eq(rank, all(agent.priority)), bulky)));
}

/// Each finds its place by counting those before it.
void rank_by_gap(Found& found, float radius) {
  const hn::RebindToSigned<Floats> d;
  const Found given = found;
  // A key is a gap's bits, made to sort as integers, with the position in its low byte for ties.
  std::array<std::int32_t, Found::capacity + 2 * ProximityGrid::block> keys;
  for (std::uint32_t k = 0; k < given.count; ++k) {
    const auto bits = std::bit_cast<std::int32_t>(given.gaps[k] + radius);
    keys[k] = ((bits < 0 ? bits ^ 0x7fffffff : bits) & ~0xff) | static_cast<std::int32_t>(k);
  }
  std::fill_n(&keys[given.count], ProximityGrid::block, 0);
  std::array<std::int32_t, Found::capacity + 2 * ProximityGrid::block> ranks;
  for (std::uint32_t at = 0; at < given.count; at += lane_count()) {
    const auto own = hn::LoadU(d, &keys[at]);
    auto rank = hn::Zero(d);
    for (std::uint32_t k = 0; k < given.count; ++k) {
      rank = hn::Sub(rank, hn::VecFromMask(d, hn::Lt(hn::Set(d, keys[k]), own)));
    }
    hn::StoreU(rank, d, &ranks[at]);
  }
  for (std::uint32_t k = 0; k < given.count; ++k) {
    found.indices[static_cast<std::uint32_t>(ranks[k])] = given.indices[k];
    found.gaps[static_cast<std::uint32_t>(ranks[k])] = given.gaps[k];
  }
}

HWY_FLATTEN void scan_near(const ProximityGrid& grid, const HotAgent& given, std::uint32_t index,
                           float range, std::uint32_t most, Found& found) {
  const Vec2 eye = given.place.at;
  const float radius = given.radius;
  std::uint32_t count = 0;
  const auto cut_down = [&] {
    found.count = count;
    rank_by_gap(found, radius);
    count = most;
  };
  scan(
      grid, given, eye, Vec2{1, 1} * (radius + range),
      [&](std::uint32_t at, Mask valid) HWY_ATTR {
        const Vector squared = squared_length(hn::Sub(load(&grid.x[at]), all(eye.x)),
                                              hn::Sub(load(&grid.z[at]), all(eye.z)));
        const Vector gap = hn::Sub(hn::Sqrt(squared), hn::Add(load(&grid.radius[at]), all(radius)));
        const auto others = hn::LoadU(Indices(), &grid.index[at]);
        const Mask near = both(valid, hn::Lt(gap, all(range)), is_not(others, index));
        keep(gap, near, &found.gaps[count]);
        count += keep(others, near, &found.indices[count]);
      },
      [&] {
        if (count > Found::capacity) cut_down();
        return true;
      });
  if (count > most) cut_down();
  found.count = count;
}

HWY_FLATTEN std::uint32_t scan_oncoming(const ProximityGrid& grid, const HotAgent& agent,
                                        const Lookout& lookout, const nav::Walls& walls) {
  constexpr std::uint32_t enough = 24;
  const Vec2 half{lookout.ahead / 2, (lookout.left + lookout.right) / 2};
  const Vec2 forward = agent.intent.heading;
  const Vec2 eye = agent.place.at;
  const Vec2 middle{half.x, half.z - lookout.left};
  const Vec2 slant{std::fabs(forward.x), std::fabs(forward.z)};
  const Vec2 reach{dot(slant, half), dot(slant, {half.z, half.x})};
  std::array<float, enough + 2 * ProximityGrid::block> found_x{};
  std::array<float, enough + 2 * ProximityGrid::block> found_z{};
  std::uint32_t count = 0;
  scan(
      grid, agent, eye + rotate(forward, middle), reach,
      [&](std::uint32_t at, Mask valid) HWY_ATTR {
        const Vector x = hn::Sub(load(&grid.x[at]), all(eye.x));
        const Vector z = hn::Sub(load(&grid.z[at]), all(eye.z));
        const Vector ahead = hn::Abs(hn::Sub(project(x, z, forward), all(middle.x)));
        const Vector aside = hn::Abs(hn::Sub(project(x, z, right_of(forward)), all(middle.z)));
        const Vector facing =
            project(load(&grid.heading_x[at]), load(&grid.heading_z[at]), forward);
        const Mask counts = must_avoid(grid, at, agent);
        const Mask inside = both(valid, hn::Lt(ahead, all(half.x)), hn::Lt(aside, all(half.z)));
        const Mask oncoming = both(inside, counts, hn::Lt(facing, all(lookout.opposed)));
        keep(x, oncoming, &found_x[count]);
        count += keep(z, oncoming, &found_z[count]);
      },
      [&] { return count < enough; });
  std::uint32_t seen = 0;
  for (std::uint32_t at = 0; at < count; at += lane_count()) {
    const Mask hidden = behind_walls(walls, eye, load(&found_x[at], &found_z[at]));
    seen += count_true(
        hn::AndNot(hidden, hn::FirstN(Floats(), std::min(count - at, ProximityGrid::block))));
  }
  return seen;
}

/// Takes out the discs that a wall hides.
HWY_INLINE void drop_hidden(const nav::Walls& walls, Vec2 eye, Discs& discs) {
  std::uint32_t kept = 0;
  for (std::uint32_t at = 0; at < discs.count; at += lane_count()) {
    const Mask seen =
        hn::AndNot(behind_walls(walls, eye, load(&discs.x[at], &discs.z[at])),
                   hn::FirstN(Floats(), std::min(discs.count - at, ProximityGrid::block)));
    for (Discs::Column* column :
         {&discs.x, &discs.z, &discs.clearance, &discs.gain, &discs.drift_x, &discs.drift_z}) {
      keep(load(&(*column)[at]), seen, &(*column)[kept]);
    }
    kept += count_true(seen);
  }
  discs.count = kept;
}

HWY_FLATTEN void scan_around(const ProximityGrid& grid, const HotAgent& agent,
                             const NeighbourQuery& query, const nav::Walls& walls,
                             Neighbourhood& around) {
  Discs& discs = around.discs;
  std::uint32_t in_range = 0;
  std::uint32_t near_count = 0;
  std::uint32_t disc_count = 0;
  const Vec2 moving = agent.velocity * (1 / std::max(agent.max_speed, 1e-6F));
  const auto look = [&](std::uint32_t at, Mask valid) HWY_ATTR {
    const Vector x = hn::Sub(load(&grid.x[at]), all(agent.place.at.x));
    const Vector z = hn::Sub(load(&grid.z[at]), all(agent.place.at.z));
    const Vector squared = squared_length(x, z);
    const Vector apart = hn::Sqrt(squared);
    const Vector radius = load(&grid.radius[at]);
    const Vector radii = hn::Add(radius, all(agent.radius));
    const Vector gap = hn::Sub(apart, radii);
    const auto others = hn::LoadU(Indices(), &grid.index[at]);
    const Mask found = both(valid, hn::Lt(gap, all(query.range)), is_not(others, query.index));
    in_range += count_true(found);

    // Both sides of this test are multiplied by the distance, which saves a division.
    const Vector velocity_x = load(&grid.velocity_x[at]);
    const Vector velocity_z = load(&grid.velocity_z[at]);
    // One who swerves has others ahead of it in two directions.
    const Vector forward = hn::Max(project(x, z, agent.intent.heading), project(x, z, moving));
    const Vector closing = hn::Add(hn::Mul(x, hn::Sub(all(agent.velocity.x), velocity_x)),
                                   hn::Mul(z, hn::Sub(all(agent.velocity.z), velocity_z)));
    const Vector least = hn::IfThenElse(hn::Gt(forward, hn::Mul(apart, all(0.3F))),
                                        all(query.near_gap_ahead), all(query.near_gap));
    const Mask near = hn::Or(hn::Lt(gap, least), hn::Lt(hn::Mul(hn::Sub(gap, least), apart),
                                                        hn::Mul(closing, all(query.foresight))));
    near_count += keep(others, hn::And(found, near), &around.near[near_count]);

    const Mask avoided = both(found, must_avoid(grid, at, agent), is_not(others, query.ignored));
    const Vector facing =
        project(load(&grid.heading_x[at]), load(&grid.heading_z[at]), agent.intent.heading);
    const Mask along = hn::Gt(facing, all(0));
    const Mask peer =
        hn::And(hn::Eq(load(&grid.rank[at]), all(agent.priority)),
                hn::Lt(load(&grid.bulk[at]), all(agent.bulk() * square(giant_ratio))));
    const Vector share =
        hn::IfThenElseZero(hn::And(peer, hn::Lt(facing, all(0))), all(query.shared_dodge));
    const auto drift = [&](Vector real, const Array<float>& expected, float usual) HWY_ATTR {
      return hn::Add(hn::IfThenElse(along, load(&expected[at]), real), hn::Mul(share, all(usual)));
    };
    const Vector squared_radii = hn::Mul(hn::Mul(radii, radii), all(square(query.comfort)));
    const Vector clearance = hn::Max(hn::Sub(squared, squared_radii),
                                     hn::Mul(squared_radii, all(Discs::least_clearance)));
    keep(x, avoided, &discs.x[disc_count]);
    keep(z, avoided, &discs.z[disc_count]);
    keep(clearance, avoided, &discs.clearance[disc_count]);
    keep(hn::Add(share, all(1)), avoided, &discs.gain[disc_count]);
    keep(drift(velocity_x, grid.expected_x, query.usual.x), avoided, &discs.drift_x[disc_count]);
    disc_count += keep(drift(velocity_z, grid.expected_z, query.usual.z), avoided,
                       &discs.drift_z[disc_count]);
  };
  scan(grid, agent, agent.place.at, Vec2{1, 1} * (agent.radius + query.range), look,
       [&] { return in_range <= Discs::capacity; });
  around.in_range = in_range;
  around.near_count = near_count;
  discs.count = disc_count;
  if (walls.count != 0) drop_hidden(walls, agent.place.at, discs);
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(scan_near);
HWY_EXPORT(rank_by_gap);
HWY_EXPORT(scan_oncoming);
HWY_EXPORT(scan_around);

void find_near(const ProximityGrid& grid, const HotAgent& agent, std::uint32_t index, float range,
               std::uint32_t most, Found& found) {
  HWY_DYNAMIC_DISPATCH(scan_near)(grid, agent, index, range, most, found);
}

void sort_by_gap(Found& found, float radius) { HWY_DYNAMIC_DISPATCH(rank_by_gap)(found, radius); }

std::uint32_t count_oncoming(const ProximityGrid& grid, const HotAgent& agent,
                             const Lookout& lookout, const nav::Walls& walls) {
  return HWY_DYNAMIC_DISPATCH(scan_oncoming)(grid, agent, lookout, walls);
}

void look_around(const ProximityGrid& grid, const HotAgent& agent, const NeighbourQuery& query,
                 const nav::Walls& walls, Neighbourhood& around) {
  HWY_DYNAMIC_DISPATCH(scan_around)(grid, agent, query, walls, around);
}

}  // namespace throng::sim
#endif
