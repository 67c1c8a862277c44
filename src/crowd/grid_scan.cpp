#include "crowd/grid_scan.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/grid_scan.cpp"
#include <hwy/foreach_target.h>

#include "crowd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

/// Calls `visit(at, valid lanes)` over the entries near a point, and `after_block()` after each
/// block of them, until that returns false.
template <class Visit, class After>
HWY_INLINE void scan(const Grid& grid, const Body& body, Vec2 centre, Vec2 reach, Visit visit,
                     After after_block) {
  Grid::Runs runs;
  grid.find_runs(centre, reach, runs);
  const float* low = grid.low.data();
  const float* high = grid.high.data();
  const Vector top = all(body.y + body.height);
  const Vector feet = all(body.y);
  // One loop over all runs mispredicts once, where a loop in a loop would for every run.
  std::uint32_t at = runs.items[0].begin;
  for (std::uint32_t run = 0; run < runs.count;) {
    const std::uint32_t end = runs.items[run].end;
    for (std::uint32_t lane = 0; lane < Grid::block; lane += lane_count()) {
      const auto entries = hn::Iota(hn::RebindToSigned<Floats>(), static_cast<int>(at + lane));
      const auto last = hn::Set(hn::RebindToSigned<Floats>(), static_cast<int>(end));
      visit(at + lane,
            both(hn::RebindMask(Floats(), hn::Lt(entries, last)),
                 hn::Lt(load(low + at + lane), top), hn::Gt(load(high + at + lane), feet)));
    }
    if (!after_block()) return;
    at += Grid::block;
    const std::uint32_t done = at >= end ? 1 : 0;
    run += done;
    at ^= (at ^ runs.items[run].begin) & (0 - done);
  }
}

HWY_INLINE Mask is_not(hn::Vec<Indices> bodies, std::uint32_t index) {
  return hn::Not(hn::RebindMask(Floats(), hn::Eq(bodies, hn::Set(Indices(), index))));
}

HWY_INLINE Mask on_layers(const std::uint32_t* layers, std::uint32_t mask) {
  return is_not(hn::And(hn::LoadU(Indices(), layers), hn::Set(Indices(), mask)), 0);
}

/// A body keeps its line against those of lower priority, and among equals those of far less bulk.
HWY_INLINE Mask matters_to(const Grid& grid, std::uint32_t at, const Body& body) {
  const Vector rank = load(&grid.rank[at]);
  const Mask bulky = hn::Gt(load(&grid.bulk[at]), all(body.bulk() / square(giant_ratio)));
  return hn::And(
      on_layers(&grid.layers[at], body.mask),
      hn::Or(hn::Gt(rank, all(body.priority)), hn::And(hn::Eq(rank, all(body.priority)), bulky)));
}

/// For each mask of eight lanes, the lanes that are set, in order.
alignas(8) constexpr auto set_lanes = [] {
  std::array<std::array<std::uint8_t, Grid::block>, 256> table{};
  for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
    std::uint32_t count = 0;
    for (std::uint8_t lane = 0; lane < Grid::block; ++lane) {
      if ((mask >> lane & 1) != 0) table[mask][count++] = lane;
    }
  }
  return table;
}();

/// Stores the lanes of a mask next to each other, with anything after them, and returns how many.
/// Highway 1.0's own `CompressStore` copies a kilobyte of table on every call when g++ builds it.
template <class T, class Values>
HWY_INLINE std::uint32_t keep(Values values, Mask mask, T* to) {
  const hn::Rebind<T, Floats> d;
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(Floats(), mask, bits.data());
  const auto lanes =
      hn::PromoteTo(hn::RebindToSigned<Floats>(),
                    hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), set_lanes[bits[0]].data()));
  hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(d, lanes)), d, to);
  return static_cast<std::uint32_t>(std::popcount(bits[0]));
}

HWY_INLINE std::uint32_t count_true(Mask mask) {
  return static_cast<std::uint32_t>(hn::CountTrue(Floats(), mask));
}

/// Each finds its place by counting those before it.
void rank_by_gap(Found& found, float radius) {
  const hn::RebindToSigned<Floats> d;
  const Found given = found;
  // A key is a gap's bits, made to sort as integers, with the position in its low byte for ties.
  std::array<std::int32_t, Found::capacity + 2 * Grid::block> keys;
  for (std::uint32_t k = 0; k < given.count; ++k) {
    const auto bits = std::bit_cast<std::int32_t>(given.gaps[k] + radius);
    keys[k] = ((bits < 0 ? bits ^ 0x7fffffff : bits) & ~0xff) | static_cast<std::int32_t>(k);
  }
  std::fill_n(&keys[given.count], Grid::block, 0);
  std::array<std::int32_t, Found::capacity + 2 * Grid::block> ranks;
  for (std::uint32_t at = 0; at < given.count; at += lane_count()) {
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
}

HWY_FLATTEN void scan_near(const Grid& grid, const Body& given, std::uint32_t index, float range,
                           std::uint32_t most, Found& found) {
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
        const auto others = hn::LoadU(Indices(), &grid.body[at]);
        const Mask near = both(valid, hn::Lt(gap, all(range)), is_not(others, index));
        keep(gap, near, &found.gaps[count]);
        count += keep(others, near, &found.bodies[count]);
      },
      [&] {
        if (count > Found::capacity) cut_down();
        return true;
      });
  if (count > most) cut_down();
  found.count = count;
}

HWY_FLATTEN std::uint32_t scan_oncoming(const Grid& grid, const Body& body, const Lookout& lookout,
                                        const nav::Walls& walls) {
  constexpr std::uint32_t enough = 24;
  const Vec2 half{lookout.ahead / 2, (lookout.left + lookout.right) / 2};
  const Vec2 forward = body.wanted;
  const Vec2 eye = body.place.at;
  const Vec2 middle{half.x, half.z - lookout.left};
  const Vec2 slant{std::fabs(forward.x), std::fabs(forward.z)};
  const Vec2 reach{dot(slant, half), dot(slant, {half.z, half.x})};
  std::array<float, enough + 2 * Grid::block> found_x{};
  std::array<float, enough + 2 * Grid::block> found_z{};
  std::uint32_t count = 0;
  scan(
      grid, body, eye + rotate(forward, middle), reach,
      [&](std::uint32_t at, Mask valid) HWY_ATTR {
        const Vector x = hn::Sub(load(&grid.x[at]), all(eye.x));
        const Vector z = hn::Sub(load(&grid.z[at]), all(eye.z));
        const Vector ahead = hn::Abs(hn::Sub(project(x, z, forward), all(middle.x)));
        const Vector aside = hn::Abs(hn::Sub(project(x, z, right_of(forward)), all(middle.z)));
        const Vector facing =
            project(load(&grid.heading_x[at]), load(&grid.heading_z[at]), forward);
        const Mask counts = matters_to(grid, at, body);
        const Mask inside = both(valid, hn::Lt(ahead, all(half.x)), hn::Lt(aside, all(half.z)));
        const Mask oncoming = both(inside, counts, hn::Lt(facing, all(lookout.opposed)));
        keep(x, oncoming, &found_x[count]);
        count += keep(z, oncoming, &found_z[count]);
      },
      [&] { return count < enough; });
  std::uint32_t seen = 0;
  for (std::uint32_t at = 0; at < count; at += lane_count()) {
    const Mask hidden = behind_walls(walls, eye, load(&found_x[at]), load(&found_z[at]));
    seen += count_true(hn::AndNot(hidden, hn::FirstN(Floats(), std::min(count - at, Grid::block))));
  }
  return seen;
}

/// Takes out the discs that a wall hides.
HWY_INLINE void drop_hidden(const nav::Walls& walls, Vec2 eye, Discs& discs) {
  std::uint32_t kept = 0;
  for (std::uint32_t at = 0; at < discs.count; at += lane_count()) {
    const Mask seen = hn::AndNot(behind_walls(walls, eye, load(&discs.x[at]), load(&discs.z[at])),
                                 hn::FirstN(Floats(), std::min(discs.count - at, Grid::block)));
    for (Discs::Lane* lane :
         {&discs.x, &discs.z, &discs.clearance, &discs.gain, &discs.drift_x, &discs.drift_z}) {
      keep(load(&(*lane)[at]), seen, &(*lane)[kept]);
    }
    kept += count_true(seen);
  }
  discs.count = kept;
}

HWY_FLATTEN void scan_around(const Grid& grid, const Body& body, const Glance& glance,
                             const nav::Walls& walls, Sight& sight) {
  Discs& discs = sight.discs;
  std::uint32_t in_range = 0;
  std::uint32_t near_count = 0;
  std::uint32_t disc_count = 0;
  const auto look = [&](std::uint32_t at, Mask valid) HWY_ATTR {
    const Vector x = hn::Sub(load(&grid.x[at]), all(body.place.at.x));
    const Vector z = hn::Sub(load(&grid.z[at]), all(body.place.at.z));
    const Vector squared = squared_length(x, z);
    const Vector apart = hn::Sqrt(squared);
    const Vector radius = load(&grid.radius[at]);
    const Vector radii = hn::Add(radius, all(body.radius));
    const Vector gap = hn::Sub(apart, radii);
    const auto others = hn::LoadU(Indices(), &grid.body[at]);
    const Mask found = both(valid, hn::Lt(gap, all(glance.range)), is_not(others, glance.index));
    in_range += count_true(found);

    // Both sides of this test are multiplied by the distance, which saves a division.
    const Vector velocity_x = load(&grid.velocity_x[at]);
    const Vector velocity_z = load(&grid.velocity_z[at]);
    const Vector forward = project(x, z, body.wanted);
    const Vector closing = hn::Add(hn::Mul(x, hn::Sub(all(body.velocity.x), velocity_x)),
                                   hn::Mul(z, hn::Sub(all(body.velocity.z), velocity_z)));
    const Vector least = hn::IfThenElse(hn::Gt(forward, hn::Mul(apart, all(0.3F))),
                                        all(glance.near_gap_ahead), all(glance.near_gap));
    const Mask near = hn::Or(hn::Lt(gap, least), hn::Lt(hn::Mul(hn::Sub(gap, least), apart),
                                                        hn::Mul(closing, all(glance.foresight))));
    near_count += keep(others, hn::And(found, near), &sight.near[near_count]);

    const Mask minded = both(found, matters_to(grid, at, body), is_not(others, glance.ignored));
    const Vector facing =
        project(load(&grid.heading_x[at]), load(&grid.heading_z[at]), body.wanted);
    const Mask along = hn::Gt(facing, all(0));
    const Mask peer = hn::And(hn::Eq(load(&grid.rank[at]), all(body.priority)),
                              hn::Lt(load(&grid.bulk[at]), all(body.bulk() * square(giant_ratio))));
    const Vector share =
        hn::IfThenElseZero(hn::And(peer, hn::Lt(facing, all(0))), all(glance.shared_dodge));
    const auto drift = [&](Vector real, const Array<float>& hoped, float usual) HWY_ATTR {
      return hn::Add(hn::IfThenElse(along, load(&hoped[at]), real), hn::Mul(share, all(usual)));
    };
    const Vector body_area = hn::Mul(hn::Mul(radii, radii), all(square(glance.comfort)));
    const Vector clearance = hn::Max(hn::Sub(squared, body_area), hn::Mul(body_area, all(0.05F)));
    keep(x, minded, &discs.x[disc_count]);
    keep(z, minded, &discs.z[disc_count]);
    keep(clearance, minded, &discs.clearance[disc_count]);
    keep(hn::Add(share, all(1)), minded, &discs.gain[disc_count]);
    keep(drift(velocity_x, grid.hope_x, glance.usual.x), minded, &discs.drift_x[disc_count]);
    disc_count +=
        keep(drift(velocity_z, grid.hope_z, glance.usual.z), minded, &discs.drift_z[disc_count]);
  };
  scan(grid, body, body.place.at, Vec2{1, 1} * (body.radius + glance.range), look,
       [&] { return in_range <= Discs::capacity; });
  sight.in_range = in_range;
  sight.near_count = near_count;
  discs.count = disc_count;
  if (walls.count != 0) drop_hidden(walls, body.place.at, discs);
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(scan_near);
HWY_EXPORT(rank_by_gap);
HWY_EXPORT(scan_oncoming);
HWY_EXPORT(scan_around);

void find_near(const Grid& grid, const Body& body, std::uint32_t index, float range,
               std::uint32_t most, Found& found) {
  HWY_DYNAMIC_DISPATCH(scan_near)(grid, body, index, range, most, found);
}

void sort_by_gap(Found& found, float radius) { HWY_DYNAMIC_DISPATCH(rank_by_gap)(found, radius); }

std::uint32_t count_oncoming(const Grid& grid, const Body& body, const Lookout& lookout,
                             const nav::Walls& walls) {
  return HWY_DYNAMIC_DISPATCH(scan_oncoming)(grid, body, lookout, walls);
}

void look_around(const Grid& grid, const Body& body, const Glance& glance, const nav::Walls& walls,
                 Sight& sight) {
  HWY_DYNAMIC_DISPATCH(scan_around)(grid, body, glance, walls, sight);
}

}  // namespace throng::sim
#endif
