#include "crowd/orders/pacing.hpp"

#include "base/simd_targets.hpp"
#include "crowd/motion/driving.hpp"
#include "crowd/orders/seek.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/orders/pacing.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// One who moves with its target makes up its lag at this share of its acceleration, and looks out
// for others this many seconds ahead.
constexpr float catching_up_share = 0.7F;
constexpr float pacing_lookout = 0.5F;

/// A unit heading, turned to the tangent of a disc if that lies across the next `far` of the way.
HWY_INLINE Vector2 past_body(const Vector2& heading, Vector far, const Vector2& centre,
                             Vector radius) {
  const Vector along = dot(heading, centre);
  const Vector aside = cross(heading, centre);
  const Mask blocks = (along > all(0)) & (along < far) & (hn::Abs(aside) < radius);
  if (!any(blocks)) return heading;
  const Vector sine = lesser(radius / length(centre), all(1));
  const Vector2 turn{hn::Sqrt(all(1) - sine * sine), pick(aside > all(0), hn::Neg(sine), sine)};
  return pick(blocks, rotate(unit_or(centre, heading), turn), heading);
}

/// A vehicle does so only near its place, and in its own way.
HWY_NOINLINE void pace_vehicles(const Motion& motion, Mask vehicles, Words indices,
                                const Vector2& lag, const Vector2& drift, Vector closing) {
  std::array<std::uint32_t, lanes> index;
  std::array<std::array<float, lanes>, 5> columns;
  auto& [lag_x, lag_z, drift_x, drift_z, speed] = columns;
  store(indices, index.data());
  store(lag, lag_x.data(), lag_z.data());
  store(drift, drift_x.data(), drift_z.data());
  store(closing, speed.data());
  for (std::uint32_t left = bits_of(vehicles); left != 0; left &= left - 1) {
    const auto lane = static_cast<std::size_t>(std::countr_zero(left));
    HotAgent& agent = motion.store.hot[index[lane]];
    const Vec2 gap{lag_x[lane], lag_z[lane]};
    const Vec2 flow{drift_x[lane], drift_z[lane]};
    if (length(gap) > planning_range(motion, agent) / 2 || flow == Vec2{}) continue;
    agent.intent = drive_with(motion, agent, gap, unit_or(flow, agent.facing),
                              flow + unit_or(gap, Vec2{}) * speed[lane]);
  }
}

void pace(const Motion& motion, const Pacers& pacers) {
  HotAgent* hot = motion.store.hot.data();
  for (std::uint32_t at = 0; at < pacers.indices.size(); at += lanes) {
    const Block block(pacers.indices, at);
    const AgentRows agents(hot, block.items);
    const Rows leads(pacers.leads.begin(),
                     pick(block.valid, hn::Iota(Indices(), 0) + words(at), words(at)));
    const Quad target = leads.quad(offsetof(Pacers::Lead, start));
    const Quad terms = leads.quad(offsetof(Pacers::Lead, moved));
    const Quad body = leads.quad(offsetof(Pacers::Lead, radius));
    const Vector2 from = agents.position().at;
    const Activity activity = agents.activity();
    const Aim aim = agents.aim();
    const Limits limits = agents.limits();

    const Vector2 to_target = target.first_pair() - from;
    const Vector2 inward = unit_or(to_target, all(Vec2{}));
    const Vector coming = not_negative(hn::Neg(dot(target.second_pair(), inward)));
    const Vector2 drift = target.second_pair() + inward * only(terms.c > all(0), coming);
    const Vector2 lag = aim.corner + terms.first_pair() - from;
    const Vector far = length(lag);
    const Vector effort = all(catching_up_share) * lesser(limits.acceleration, limits.braking);
    const Vector closing = lesser(hn::Sqrt(all(2) * effort * far), far / terms.d);

    const Mask collides = ~equal(agents.presence().mask & as_words(body.b), 0);
    const Vector clearance = only(collides, agents.body().radius + body.a);
    const Vector2 velocity =
        drift + past_body(unit_or(lag, all(Vec2{})), far, to_target, clearance) * closing;
    const Mask drives = activity.has(flag::vehicle);
    const Vector2 heading = pick(drives, activity.heading, unit_or(velocity, activity.heading));
    const Vector speed = lesser(length(velocity), agents.steering().max_speed);
    agents.put(offsetof(HotAgent, intent),
               Quad{heading.x, heading.z, pick(drives, aim.speed, speed),
                    pick(drives, aim.distance, far + all(pacing_lookout) * length(drift))});
    if (any(drives)) pace_vehicles(motion, block.valid & drives, block.items, lag, drift, closing);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(pace);

// One whose slot is out of reach takes this many seconds over its lag, which keeps a pack calm.
constexpr float idling_time = 1.5F;

void keep_pace(const Orders& orders, const Chunk::Members& pursuers) {
  const Store& store = orders.store;
  for (const std::uint32_t index : pursuers)
    prefetch_whole(orders.pursuers[store.hot[index].handle]);
  const std::array<float, 2> times{std::max(trailing_time, store.clock.dt),
                                   std::max(idling_time, store.clock.dt)};
  Pacers pacers;
  for (const std::uint32_t index : pursuers) {
    const HotAgent& agent = store.hot[index];
    const Pursuer& pursuer = orders.pursuers[agent.handle];
    const HotAgent& target = store.agent(pursuer.target.index);
    const Vec2 start = orders.motion.start_of(target);
    const bool is_last =
        (agent.corner.margin == 0) & (agent.corner.run_on <= 0) & (pursuer.anchor.x != nowhere.x);
    const bool paces = is_last && !agent.has(flag::around_blocker | flag::has_via) &&
                       target.on_floor() && travels(target);
    pacers.indices.push_back_if(paces, index);
    pacers.leads.push_back_if(paces, {start, target.velocity, start - pursuer.anchor, pursuer.reach,
                                      times[pursuer.is_to_wait()], target.radius, target.layers});
  }
  HWY_DYNAMIC_DISPATCH(pace)(orders.motion, pacers);
}

}  // namespace throng::sim
#endif
