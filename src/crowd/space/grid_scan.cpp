#include "crowd/space/grid_scan.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/space/grid_scan.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_scan.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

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
  ProximityGrid::Runs runs;
  grid.find_runs(agent.place.at, Vec2{1, 1} * (radius + range), runs);
  scan(
      grid, agent, runs,
      [&](std::uint32_t at, Mask valid) HWY_ATTR {
        const Vector gap = length(load(circles.x + at, circles.z + at) - eye) -
                           (load(circles.radius + at) + all(radius));
        const Words others = load(circles.index + at);
        const Mask near = valid & (gap < all(range)) & ~equal(others, index);
        keep(gap, near, &found.gaps[count]);
        count += keep(others, near, &found.indices[count]);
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
        const Mask counts = block.valid & standing.avoided;
        keep(offset.x, counts, &oncoming.x[oncoming.count]);
        oncoming.count += keep(offset.z, counts, &oncoming.z[oncoming.count]);
      }
    }
    count = 0;
  };
  ProximityGrid::Runs runs;
  grid.find_runs(middle, reach, runs);
  scan(
      grid, agent, runs,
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

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(scan_near);
HWY_EXPORT(rank_by_gap);
HWY_EXPORT(scan_oncoming);

void find_near(const ProximityGrid& grid, const HotAgent& agent, std::uint32_t index, float range,
               std::uint32_t most, Found& found) {
  HWY_DYNAMIC_DISPATCH(scan_near)(grid, agent, index, range, most, found);
}

void sort_by_gap(Found& found, float radius) { HWY_DYNAMIC_DISPATCH(rank_by_gap)(found, radius); }

void find_oncoming(const ProximityGrid& grid, std::span<const HotAgent> agents,
                   const HotAgent& agent, const Lookout& lookout, Oncoming& oncoming) {
  HWY_DYNAMIC_DISPATCH(scan_oncoming)(grid, agents.data(), agent, lookout, oncoming);
}

}  // namespace throng::sim
#endif
