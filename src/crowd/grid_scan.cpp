#include "crowd/grid_scan.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/grid_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Every operation here works on each lane alone and rounds exactly, so the width cannot matter.
using Floats = hn::CappedTag<float, Grid::padding>;
using Indices = hn::RebindToUnsigned<Floats>;
using Keys = hn::RebindToSigned<Floats>;

struct Run {
  std::uint32_t begin;
  std::uint32_t end;
};

/// A query's runs, without the empty ones.
class Runs {
 public:
  HWY_INLINE Runs(const Grid& grid, Vec2 centre, float reach) {
    grid.each_run(centre, reach, [this](std::uint32_t begin, std::uint32_t end) {
      runs_[count_] = {begin, end};
      count_ += begin < end ? 1 : 0;
    });
  }

  const Run* begin() const { return runs_.data(); }
  const Run* end() const { return runs_.data() + count_; }

 private:
  std::array<Run, Grid::most_runs + 1> runs_;
  std::uint32_t count_ = 0;
};

HWY_INLINE auto on_same_floor(const Grid& grid, const Body& body, std::uint32_t at,
                              std::uint32_t end) {
  const Floats d;
  const auto below_top = hn::Lt(hn::LoadU(d, &grid.low[at]), hn::Set(d, body.y + body.height));
  const auto above_feet = hn::Gt(hn::LoadU(d, &grid.high[at]), hn::Set(d, body.y));
  return hn::And(hn::FirstN(d, std::min(end - at, Grid::padding)), hn::And(below_top, above_feet));
}

/// Sorts by gap, and keeps the first `most`. Each finds its place by counting those before it.
void keep_nearest(Found& found, float radius, std::uint32_t most) {
  const Keys d;
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(d));
  const Found given = found;
  // A key is a gap's bits, made to sort as integers, with the position in its low byte for ties.
  std::array<std::int32_t, Found::capacity + 2 * Grid::padding> keys;
  for (std::uint32_t k = 0; k < given.count; ++k) {
    const auto bits = std::bit_cast<std::int32_t>(given.gaps[k] + radius);
    keys[k] = ((bits < 0 ? bits ^ 0x7fffffff : bits) & ~0xff) | static_cast<std::int32_t>(k);
  }
  std::fill_n(&keys[given.count], Grid::padding, 0);
  std::array<std::int32_t, Found::capacity + 2 * Grid::padding> ranks;
  for (std::uint32_t at = 0; at < given.count; at += lanes) {
    const auto own = hn::LoadU(d, &keys[at]);
    auto rank = hn::Zero(d);
    for (std::uint32_t k = 0; k < given.count; ++k) {
      rank = hn::Sub(rank, hn::VecFromMask(d, hn::Lt(hn::Set(d, keys[k]), own)));
    }
    hn::StoreU(rank, d, &ranks[at]);
  }
  for (std::uint32_t k = 0; k < given.count; ++k) {
    found.bodies[static_cast<std::uint32_t>(ranks[k])] = given.bodies[k];
    found.gaps[static_cast<std::uint32_t>(ranks[k])] = given.gaps[k];
  }
  found.count = std::min(given.count, most);
}

void scan_near(const Grid& grid, const Body& body, std::uint32_t index, float range,
               std::uint32_t most, Found& found) {
  const Floats d;
  const Indices di;
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(d));
  std::uint32_t count = 0;
  for (const Run& run : Runs(grid, body.place.at, body.radius + range)) {
    for (std::uint32_t at = run.begin; at < run.end; at += lanes) {
      const auto x = hn::Sub(hn::LoadU(d, &grid.x[at]), hn::Set(d, body.place.at.x));
      const auto z = hn::Sub(hn::LoadU(d, &grid.z[at]), hn::Set(d, body.place.at.z));
      const auto radii = hn::Add(hn::LoadU(d, &grid.radius[at]), hn::Set(d, body.radius));
      const auto gap = hn::Sub(hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(z, z))), radii);
      const auto others = hn::LoadU(di, &grid.body[at]);
      const auto self = hn::RebindMask(d, hn::Eq(others, hn::Set(di, index)));
      const auto near = hn::AndNot(
          self, hn::And(hn::Lt(gap, hn::Set(d, range)), on_same_floor(grid, body, at, run.end)));
      hn::CompressStore(gap, near, d, &found.gaps[count]);
      count += static_cast<std::uint32_t>(
          hn::CompressStore(others, hn::RebindMask(di, near), di, &found.bodies[count]));
      if (count > Found::capacity) [[unlikely]] {
        // Sorting is stable, so when this happens cannot change who is kept in the end.
        found.count = count;
        keep_nearest(found, body.radius, most + 1);
        count = found.count;
      }
    }
  }
  found.count = count;
  if (count > most) keep_nearest(found, body.radius, most);
}

void scan_nearest(const Grid& grid, const Body& body, std::uint32_t index, float range,
                  std::uint32_t most, Found& found) {
  scan_near(grid, body, index, range, Found::capacity / 2, found);
  keep_nearest(found, body.radius, most);
}

void scan_oncoming(const Grid& grid, const Body& body, const Lookout& lookout, Found& found) {
  const Floats d;
  const Indices di;
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(d));
  const Vec2 half{lookout.ahead / 2, (lookout.left + lookout.right) / 2};
  const Vec2 centre = body.place.at + rotate(body.wanted, {half.x, half.z - lookout.left});
  const auto forward_x = hn::Set(d, body.wanted.x);
  const auto forward_z = hn::Set(d, body.wanted.z);
  std::uint32_t count = 0;
  for (const Run& run : Runs(grid, centre, length(half))) {
    for (std::uint32_t at = run.begin; at < run.end && count < Found::capacity; at += lanes) {
      const auto x = hn::Sub(hn::LoadU(d, &grid.x[at]), hn::Set(d, centre.x));
      const auto z = hn::Sub(hn::LoadU(d, &grid.z[at]), hn::Set(d, centre.z));
      const auto ahead = hn::Abs(hn::Add(hn::Mul(forward_x, x), hn::Mul(forward_z, z)));
      const auto aside = hn::Abs(hn::Sub(hn::Mul(forward_x, z), hn::Mul(forward_z, x)));
      const auto facing = hn::Add(hn::Mul(forward_x, hn::LoadU(d, &grid.heading_x[at])),
                                  hn::Mul(forward_z, hn::LoadU(d, &grid.heading_z[at])));
      const auto inside =
          hn::And(hn::Lt(ahead, hn::Set(d, half.x)), hn::Lt(aside, hn::Set(d, half.z)));
      const auto oncoming = hn::And(hn::And(inside, hn::Lt(facing, hn::Set(d, lookout.opposed))),
                                    on_same_floor(grid, body, at, run.end));
      count += static_cast<std::uint32_t>(hn::CompressStore(
          hn::LoadU(di, &grid.body[at]), hn::RebindMask(di, oncoming), di, &found.bodies[count]));
    }
  }
  found.count = std::min(count, Found::capacity);
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(scan_near);
HWY_EXPORT(scan_nearest);
HWY_EXPORT(scan_oncoming);

void find_near(const Grid& grid, const Body& body, std::uint32_t index, float range,
               std::uint32_t most, Found& found) {
  HWY_DYNAMIC_DISPATCH(scan_near)(grid, body, index, range, most, found);
}

void find_nearest(const Grid& grid, const Body& body, std::uint32_t index, float range,
                  std::uint32_t most, Found& found) {
  HWY_DYNAMIC_DISPATCH(scan_nearest)(grid, body, index, range, most, found);
}

void find_oncoming(const Grid& grid, const Body& body, const Lookout& lookout, Found& found) {
  HWY_DYNAMIC_DISPATCH(scan_oncoming)(grid, body, lookout, found);
}

}  // namespace throng::sim
#endif
