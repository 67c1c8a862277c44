// What the kernels that search the proximity grid share.
#if defined(THRONG_CROWD_SIMD_SCAN_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_CROWD_SIMD_SCAN_HPP
#undef THRONG_CROWD_SIMD_SCAN_HPP
#else
#define THRONG_CROWD_SIMD_SCAN_HPP
#endif

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

/// Calls `visit(at, valid lanes)` over the entries of some runs, and `after_block()` after each
/// block of them, until that returns false.
template <class Visit, class After>
HWY_INLINE void scan(const ProximityGrid& grid, const HotAgent& agent,
                     const ProximityGrid::Runs& runs, Visit visit, After after_block) {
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

/// How some others stand to an agent.
struct Standing {
  HWY_INLINE Standing(const HotAgent& agent, const Activity& activity, const Presence& presence,
                      Vector radius) {
    const Mask makes_way = activity.makes_way();
    const Precedence own(agent);
    const Precedence theirs(activity, presence, radius);
    avoided = any_bits(presence.layers, agent.mask) & ~(makes_way & own.keeps_line(theirs));
    peer = makes_way & (own.priority == theirs.priority) & ~theirs.keeps_line(own);
  }

  Mask avoided;  ///< The agent does not keep its line against them.
  Mask peer;     ///< They do not keep theirs against it either.
};

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
