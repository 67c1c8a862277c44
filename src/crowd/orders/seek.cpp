#include "crowd/orders/seek.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/orders/seek.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// A turn begins up to this many margins before the corner.
constexpr float turn_lead = 4;
// The largest sine of the angle by which an agent aims beside a corner. An oversize agent has to
// keep its whole margin.
constexpr float widest_aim = 0.7F;
constexpr float widest_oversize_aim = 0.98F;
constexpr float widest_swing = 4;  // Radii.
constexpr float via_lead = 5;      // Radii.

struct Seeker {
  Activity activity;
  Body body;
  Turn turn;
  Limits limits;
  Vector2 offset;  ///< To its corner.
  Vector far;
};

HWY_INLINE Vector2 heading_for(const Seeker& seeker) {
  const auto& [activity, body, turn, limits, offset, far] = seeker;
  const Mask oversize = activity.has(flag::oversize);
  // Along the tangent to a small circle around the corner.
  const Vector widest = pick(oversize, all(widest_oversize_aim), all(widest_aim));
  const Vector sine = lesser(greater(turn.margin / far, hn::Neg(widest)), widest);
  const Vector2 tangent =
      rotate(offset * (all(1) / far), {hn::Sqrt(all(1) - sine * sine), hn::Neg(sine)});
  const Vector2 heading = pick(far > all(1e-4F) * body.radius, tangent,
                               pick(turn.margin == all(0), activity.heading, turn.onward));
  // Velocity lags behind the intent, so the intent turns early.
  const Vector lead = lesser(all(turn_lead) * hn::Abs(turn.margin),
                             length_squared(body.velocity) / (all(2) * limits.acceleration));
  const Mask early = (far < lead) & activity.has(flag::anticipates) & ~oversize;
  // It aims no nearer a via point than a few strides, or it would swerve at the last moment.
  const Mask via = activity.has(flag::has_via);
  const Vector2 beyond = offset + turn.onward * not_negative(all(via_lead) * body.radius - far);
  return pick(via | early,
              unit_or(pick(via, beyond, mix(turn.onward, heading, far / lead)),
                      pick(via, activity.heading, heading)),
              heading);
}

/// `stopping_speed` of motion.hpp.
HWY_INLINE Vector stoppable_speed(Vector braking, Vector room, float dt) {
  const Vector half_step = braking * all(dt) * all(0.5F);
  const Vector squared = all(2) * braking * room;
  return lesser(squared / greater(hn::Sqrt(square(half_step) + squared) + half_step, all(1e-30F)),
                room / all(dt));
}

/// An agent sheds its speed across a new heading before it gets to its corner, and before it has
/// swung far out. Otherwise a fast and heavy one would circle.
HWY_INLINE Vector turnable_speed(const Seeker& seeker, const Vector2& heading) {
  const Body& body = seeker.body;
  const Vector drift = greater(hn::Abs(cross(heading, body.velocity)), all(1e-6F) * body.radius);
  const Vector time = drift / seeker.limits.acceleration;
  return lesser((seeker.far + body.radius) / time,
                not_negative(dot(heading, body.velocity)) + all(widest_swing) * body.radius / time);
}

HWY_INLINE Vector safe_speed(const Seeker& seeker, const Vector2& heading, float dt) {
  const auto& [activity, body, turn, limits, offset, far] = seeker;
  // One that keeps its whole margin turns where it touches that circle.
  const Vector to_turn = pick(activity.has(flag::oversize),
                              hn::Sqrt(not_negative(square(far) - square(turn.margin))), far);
  const Vector room = not_negative(to_turn + turn.run_on);
  const Vector braking = limits.planned_braking();
  const Mask trails = activity.has(flag::trails_goal) & (turn.margin == all(0));
  return lesser(lesser(stoppable_speed(braking, room, dt), turnable_speed(seeker, heading)),
                pick(trails, room / all(trailing_time), all(huge)));
}

void seek(HotAgent* hot, const Chunk::Members& walkers, float dt, std::uint32_t wanted_flags,
          Chunk::Members& wanted) {
  for (std::uint32_t at = 0; at < walkers.size(); at += lanes) {
    const Block block(walkers, at);
    const AgentRows agents(hot, block.items);
    const Aim aim = agents.aim();
    const Vector2 offset = aim.corner - agents.position().at;
    const Seeker seeker{agents.activity(), agents.body(), agents.turn(),
                        agents.limits(),   offset,        length(offset)};
    const Activity& activity = seeker.activity;
    const Mask on_path = activity.is(Drive::path);
    const Vector2 heading = pick(on_path, heading_for(seeker), activity.heading);
    const Vector top = agents.steering().max_speed;
    const Vector speed =
        pick(activity.has(flag::has_via), top, lesser(top, safe_speed(seeker, heading, dt)));
    agents.put(offsetof(HotAgent, intent),
               Quad{heading.x, heading.z, pick(on_path, speed, aim.speed),
                    pick(on_path, seeker.far, aim.distance)});
    append(wanted, block.items, block.valid & (~on_path | activity.has(wanted_flags)));
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(seek);

Chunk::Members seek_corners(std::span<HotAgent> agents, const Chunk::Members& walkers, float dt,
                            std::uint32_t wanted_flags) {
  Chunk::Members wanted;
  HWY_DYNAMIC_DISPATCH(seek)(agents.data(), walkers, dt, wanted_flags, wanted);
  return wanted;
}

}  // namespace throng::sim
#endif
