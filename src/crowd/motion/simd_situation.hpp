// What an avoidance update asks of its discs and its walls, each in one vector.
#if defined(THRONG_CROWD_SIMD_SITUATION_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_CROWD_SIMD_SITUATION_HPP
#undef THRONG_CROWD_SIMD_SITUATION_HPP
#else
#define THRONG_CROWD_SIMD_SITUATION_HPP
#endif

#include "crowd/motion/situation.hpp"
#include "crowd/space/simd.hpp"
#include "crowd/space/surroundings.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

/// The clearance over the time to impact, or 0 if there is none. This form needs no division.
template <class V>
HWY_INLINE V approach(V x, V z, V clearance, V relative_x, V relative_z) {
  const V closing = relative_x * x + relative_z * z;
  const V root =
      closing * closing - (relative_x * relative_x + relative_z * relative_z) * clearance;
  return hn::IfThenElseZero(root > hn::Zero(hn::DFromV<V>()), closing + hn::Sqrt(hn::Abs(root)));
}

/// A bit for each avoided disc that the velocity meets within the time.
HWY_INLINE std::uint32_t discs_in_the_way(const Discs& discs, Vec2 velocity, float time) {
  std::uint32_t hit = 0;
  for (std::uint32_t at = 0; at < discs.count; at += lanes) {
    const Vector clearance = load(&discs.clearance[at]);
    const Vector2 relative =
        all(velocity) * load(&discs.gain[at]) - load(&discs.drift_x[at], &discs.drift_z[at]);
    const Vector rate =
        approach(load(&discs.x[at]), load(&discs.z[at]), clearance, relative.x, relative.z);
    hit |= bits_of(rate * all(time) > clearance) << at;
  }
  return hit & discs.avoided;
}

HWY_INLINE void unpack_walls(const Surroundings& known, const HotAgent& agent, WallColumns& walls) {
  const Vector2 centre = all(known.walls_centre - agent.place.at);
  const Vector unit = all(Surroundings::unit(agent));
  for (std::uint32_t at = 0; at < nav::Walls::capacity; at += lanes) {
    const Mask valid = lanes_before(at, known.wall_count);
    // A vector reaches past its column, but not past the struct.
    const auto column = [&](std::size_t offset) HWY_ATTR {
      const auto* words = reinterpret_cast<const std::int16_t*>(&known) + offset / 2 + at;
      const hn::Rebind<std::int16_t, Floats> d;
      return hn::ConvertTo(Floats(), hn::PromoteTo(Integers(), hn::LoadU(d, words))) * unit;
    };
    const Vector2 a{column(offsetof(Surroundings, a_x)), column(offsetof(Surroundings, a_z))};
    const Vector2 b{column(offsetof(Surroundings, b_x)), column(offsetof(Surroundings, b_z))};
    const Vector2 start = only(valid, centre + a);
    const Vector2 along = only(valid, b - a);
    store(start, &walls.x[at], &walls.z[at]);
    store(along, &walls.along_x[at], &walls.along_z[at]);
    store(cross(start, along), &walls.depth[at]);
  }
}

/// A bit for each of at most 64 points that lies behind a wall.
HWY_INLINE std::uint64_t behind_walls(const WallColumns& walls, const float* x, const float* z,
                                      std::uint32_t count) {
  std::uint64_t bits = 0;
  for (std::uint32_t at = 0; at < count; at += lanes) {
    const Vector2 points = load(x + at, z + at);
    Mask hidden = no_lanes();
    HWY_UNROLL(8)
    for (std::uint32_t k = 0; k < nav::Walls::capacity; ++k) {
      const Vector along = cross(all({walls.x[k], walls.z[k]}), points);
      const Vector closing = cross(points, all({walls.along_x[k], walls.along_z[k]}));
      const Vector depth = all(walls.depth[k]);
      hidden =
          hidden | ((hn::Min(along, depth) >= all(0)) & (along <= closing) & (closing > depth));
    }
    bits |= std::uint64_t{bits_of(hidden & lanes_before(at, count))} << at;
  }
  return bits;
}

/// How far an agent can go in a direction before a wall, up to `most`.
HWY_INLINE float room_toward(const WallColumns& walls, float radius, Vec2 direction, float most) {
  Vector room = all(most);
  for (std::uint32_t at = 0; at < nav::Walls::capacity; at += lanes) {
    const Vector closing = cross(all(direction), load(&walls.along_x[at], &walls.along_z[at]));
    const Vector along = cross(load(&walls.x[at], &walls.z[at]), all(direction));
    const Vector depth = load(&walls.depth[at]);
    const Mask meets =
        (along >= all(0)) & (along < closing) & (depth > all(-0.01F * radius) * closing);
    room = lesser(room, pick(meets, only(depth > all(0), depth) / closing, room));
  }
  return hn::GetLane(hn::MinOfLanes(Floats(), room));
}

HWY_INLINE void mark_near_walls(float radius, Situation& situation) {
  const WallColumns& walls = situation.walls;
  for (std::uint32_t at = 0; at < nav::Walls::capacity; at += lanes) {
    const Vector size = hn::Abs(load(&walls.along_x[at])) + hn::Abs(load(&walls.along_z[at]));
    // A little extra depth keeps a heading along the wall that it touches free.
    const Vector depth = load(&walls.depth[at]) + all(0.05F * radius) * size;
    const Vector reach = all(situation.speed * situation.wall_horizon) * size;
    situation.near_walls |= bits_of((depth > all(0)) & (depth < reach)) << at;
    store(all(1) / depth, &situation.per_depth[at]);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
