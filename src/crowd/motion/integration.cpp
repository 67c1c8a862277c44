#include "crowd/motion/integration.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion/integration.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// One who is hemmed in by this many loses the speed that pushes gave it within this many seconds.
constexpr std::uint32_t hemmed_in = 5;
constexpr float hemmed_time = 1.0F / 15;

/// Puts those whom the agent watches among the chunk's contacts, from `first` on. Returns how many
/// they are.
HWY_NOINLINE std::uint32_t search_contacts(const Motion& motion, Chunk& chunk, std::uint32_t index,
                                           std::uint32_t first) {
  Found found;
  const std::span<const std::uint32_t> near = watched_by(
      motion.space, index, found, std::min(most_contacts, chunk.room_after(first, index)));
  const std::uint32_t count = count_of(near);
  for (std::uint32_t k = 0; k < count; ++k)
    chunk.contacts[first + k] = near[k] | (index - chunk.begin) << contact::byte_shift;
  return count;
}

HWY_INLINE void list_contacts(const Motion& motion, Chunk& chunk, const Chunk::Members& accompanied,
                              Velocities& velocities) {
  const HotAgent* hot = motion.store.hot.data();
  std::uint32_t* contacts = chunk.contacts.data();
  const std::uint32_t begin = chunk.begin;
  const float kept = saturate(1 - motion.store.clock.dt / hemmed_time);
  std::uint32_t filled = 0;
  for (const std::uint32_t index : accompanied) {
    const HotAgent& agent = hot[index];
    // Copying all of the list has no branch to mispredict.
    static_assert(HotAgent::near_capacity <= Chunk::least_contacts);
    const Words owner = words((index - begin) << contact::byte_shift);
    for (std::uint32_t at = 0; at < HotAgent::near_capacity; at += lanes)
      store(load(&agent.near[at]) | owner, contacts + filled + at);
    std::uint32_t count = agent.near_count;
    if (count == HotAgent::unlisted) count = search_contacts(motion, chunk, index, filled);
    filled += count;
    if (agent.drive != Drive::coast || count < hemmed_in || motion.ruling(index).yields) continue;
    const std::uint32_t row = velocities.wishes[index - begin].row;
    velocities.x[row] *= kept;
    velocities.z[row] *= kept;
  }
  chunk.contact_count = filled;
}

void gather(const Motion& motion, Chunk& chunk, Velocities& velocities, Company& company) {
  constexpr std::uint32_t held_back =
      flag::knocked | flag::kinematic | flag::vehicle | flag::oversize | flag::near_obstacle;
  const std::uint32_t lead = motion.space.grid.neighbour_lead();
  const HotAgent* hot = motion.store.hot.data();
  const Vector dt = all(motion.store.clock.dt);
  for (std::uint32_t at = 0; at < chunk.awake.size(); at += lanes) {
    const Block block(chunk.awake, at);
    const AgentRows agents(hot, block.items);
    agents.prefetch_ahead(lead);
    const Activity activity = agents.activity();
    const Mask walks = activity.walks();
    const Steering steering = agents.steering();
    const Vector2 wish =
        rotate(activity.heading, steering.avoidance) * only(walks, agents.aim().speed);
    const Body body = agents.body();
    const Limits limits = agents.limits();
    const Mask on_floor = block.valid & activity.on_floor();
    const Mask alone = equal(agents.upkeep().near_count(), 0);
    const Mask could_tunnel = steering.max_speed * dt > body.radius;

    store(wish, &velocities.target_x[at], &velocities.target_z[at]);
    store(body.velocity, &velocities.x[at], &velocities.z[at]);
    store(limits.acceleration, &velocities.acceleration[at]);
    store(pick(walks, limits.planned_braking(), limits.braking), &velocities.braking[at]);
    const Words rows = pick(block.valid, hn::Iota(Indices(), 0) + words(at), words(at));
    Rows(velocities.wishes.data(), block.items - words(chunk.begin))
        .put(0, Quad{wish.x, wish.z, as_floats(activity.flags), as_floats(rows)});
    append(company.accompanied, block.items, on_floor & ~alone);
    append(company.special, block.items, on_floor & (could_tunnel | activity.has(held_back)));
  }
  list_contacts(motion, chunk, company.accompanied, velocities);
}

void sift(const Motion& motion, Chunk& chunk, const Velocities& velocities,
          Encounters& encounters) {
  const HotAgent* hot = motion.store.hot.data();
  std::uint32_t* contacts = chunk.contacts.data();
  const std::uint32_t count = chunk.contact_count;
  std::uint32_t kept = 0;
  for (std::uint32_t at = 0; at < count; at += lanes) {
    const Block block(contacts, at, count);
    const Words places = hn::ShiftRight<contact::byte_shift>(block.items);
    const AgentRows agents(hot + chunk.begin, places);
    const AgentRows others(hot, block.items & words(contact::other_bits));
    const Position own = agents.position();
    const Position theirs = others.position();
    const Body body = agents.body();
    const Body their_body = others.body();
    const Activity activity = others.activity();
    const Mask met = block.valid & activity.on_floor() & (theirs.y < own.y + body.height) &
                     (own.y < theirs.y + their_body.height);

    const Quad wishes = Rows(velocities.wishes.data(), places).quad();
    const Vector2 wish = wishes.first_pair();
    const Vector squared_speed =
        only(any_bits(as_words(wishes.c), flag::avoids), length_squared(wish));
    const Vector2 offset = theirs.at - own.at;
    const Vector radii = body.radius + their_body.radius;
    const Mask in_line = square(cross(wish, offset)) < square(radii) * squared_speed;
    // Both sides of this test are multiplied by the distance, which saves a division.
    const Vector apart = length(offset);
    const Vector safe = not_negative(apart - radii) * apart * all(1 / headway) +
                        all(trust) * not_negative(dot(their_body.velocity, offset));
    const Mask too_near = dot(wish, offset) > safe;

    kept += keep(block.items, met, contacts + kept);
    append(encounters.with_standing, block.items, met & ~activity.walks());
    append(encounters.in_the_way, block.items, met & in_line & too_near);
  }
  chunk.contact_count = kept;
}

HWY_INLINE Vector2 next_velocity(const Velocities& velocities, std::uint32_t at, Vector dt) {
  const Vector2 velocity = load(&velocities.x[at], &velocities.z[at]);
  const Vector2 target = load(&velocities.target_x[at], &velocities.target_z[at]);
  const Vector2 change = target - velocity;
  const Vector along = dot(change, velocity);
  const Vector backward =
      only(along < all(0), square(along) / (length_squared(velocity) + all(1e-30F)));
  const Vector rest = hn::Abs(length_squared(change) - backward);
  const Vector effort = backward / square(load(&velocities.braking[at]) * dt) +
                        rest / square(load(&velocities.acceleration[at]) * dt);
  const Mask limited = effort > all(1);
  const Vector share = all(1) / hn::Sqrt(pick(limited, effort, all(1)));
  const Vector2 next = pick(limited, velocity + change * share, target);
  return only(dot(next, velocity) >= all(0), next);
}

void propose(Motion& motion, const Chunk& chunk, const Velocities& velocities,
             Chunk::Members& leaving) {
  const HotAgent* hot = motion.store.hot.data();
  const Vector dt = all(motion.store.clock.dt);
  for (std::uint32_t at = 0; at < chunk.awake.size(); at += lanes) {
    const Block block(chunk.awake, at);
    const AgentRows agents(hot, block.items);
    Vector2 shift = next_velocity(velocities, at, dt) * dt;
    shift = pick(block.valid, shift, all(Vec2{hn::GetLane(shift.x), hn::GetLane(shift.z)}));
    const Vector2 end = agents.position().at + shift;
    const Activity activity = agents.activity();
    const Quad particle{end.x, end.z, agents.body().radius, as_floats(activity.flags)};
    const Mask may_leave = length_squared(shift) > square(agents.limits().edge_distance);
    const Mask accompanied = activity.on_floor() & ~equal(agents.upkeep().near_count(), 0);

    Rows(motion.strides.data(), block.items).put(offsetof(Stride, shift), shift);
    Rows(motion.particles.data(), block.items).put(0, particle);
    Rows(motion.next_particles.data(), block.items).put(0, particle);
    append(leaving, block.items, block.valid & accompanied & may_leave);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(gather);
HWY_EXPORT(sift);
HWY_EXPORT(propose);

void gather_wishes(const Motion& motion, Chunk& chunk, Velocities& velocities, Company& company) {
  HWY_DYNAMIC_DISPATCH(gather)(motion, chunk, velocities, company);
}

void sift_contacts(const Motion& motion, Chunk& chunk, const Velocities& velocities,
                   Encounters& encounters) {
  HWY_DYNAMIC_DISPATCH(sift)(motion, chunk, velocities, encounters);
}

Chunk::Members integrate(Motion& motion, const Chunk& chunk, const Velocities& velocities) {
  Chunk::Members leaving;
  HWY_DYNAMIC_DISPATCH(propose)(motion, chunk, velocities, leaving);
  return leaving;
}

}  // namespace throng::sim
#endif
