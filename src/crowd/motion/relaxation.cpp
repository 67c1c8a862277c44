#include "crowd/motion/relaxation.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion/relaxation.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

// Each pass undoes this share of an overlap. All of it would overshoot in a pack.
constexpr float relaxation = 0.9F;
// One who squeezes out of a wedge is not pushed back until this depth.
constexpr float squeezing_slack = 0.07F;
// One that is this share of the two radii clear of all others takes no part in later passes.
constexpr float settled_margin = 0.05F;
// A slower push than this many radii a second is too small to see, and would only keep a resting
// pack awake.
constexpr float least_push = 0.12F;
// No push moves an agent faster than this times its top speed.
constexpr float fastest_push = 1.1F;
// A pass sees at most this many strides of an overlap. The rest would fall to the heavier agent,
// once the lighter had reached its speed limit.
constexpr float deepest_per_pass = 0.75F;

/// Two on one spot part along a line that depends on who they are.
HWY_NOINLINE Vector2 parting_directions(const HotAgent* hot, Words agents, Words others) {
  constexpr float golden_angle = 2.3999632F;
  std::array<std::uint32_t, lanes> own;
  std::array<std::uint32_t, lanes> theirs;
  store(agents, own.data());
  store(others, theirs.data());
  std::array<float, lanes> x;
  std::array<float, lanes> z;
  for (std::uint32_t lane = 0; lane < lanes; ++lane) {
    const std::uint32_t handle = hot[own[lane]].handle;
    const std::uint32_t other = hot[theirs[lane]].handle;
    const Vec2 apart = turn_by(golden_angle * static_cast<float>(handle % 4096)) -
                       turn_by(golden_angle * static_cast<float>(other % 4096));
    const Vec2 way = throng::unit_or(apart, {handle < other ? 1.0F : -1.0F, 0});
    x[lane] = way.x;
    z[lane] = way.z;
  }
  return load(x.data(), z.data());
}

/// The pushes on a vector of agents, as their contacts are added one after another.
struct Pushes {
  HWY_INLINE void add(const Motion& motion, Mask counts, Words contacts) {
    const Words others = pick(counts, contacts & words(contact::other_bits), agents);
    const Quad other = Rows(motion.particles.data(), others).quad();
    Vector2 away = at - other.first_pair();
    const Vector reach = (radius + other.c) * firmness;
    Vector apart = length(away);
    unsettled = unsettled | (counts & (reach * all(1 + settled_margin) - apart > all(0)));
    // Two who press it against one who cannot be pushed must not outweigh that.
    const Vector depth =
        lesser(not_negative(reach - apart),
               pick(any_bits(as_words(other.d), flag::immovable), all(huge), deepest));
    if (const Mask on_one_spot = counts & (apart <= all(1e-4F) * reach); any(on_one_spot)) {
      away = pick(on_one_spot, parting_directions(motion.store.hot.data(), agents, others), away);
      apart = pick(on_one_spot, all(1), apart);
    }
    const Vector share = hn::ConvertTo(
        Floats(), hn::BitCast(Integers(), hn::ShiftRight<contact::byte_shift>(contacts)));
    sum = sum + only(counts, away * (depth * share / apart));
  }

  Words agents;
  Vector2 at;
  Vector radius;
  Vector firmness;  ///< The share of the two radii from which an overlap counts.
  Vector deepest;
  Vector2 sum = all(Vec2{});
  Mask unsettled = no_lanes();
};

HWY_INLINE void add_contacts(const Motion& motion, const Chunk& chunk, Words first, Words count,
                             Pushes& pushes) {
  for (std::uint32_t done = 0;; done += 4) {
    const Words from = pick(below(words(done), count), first + words(done), first);
    const Quad quad = Rows(static_cast<const std::uint32_t*>(chunk.contacts.data()), from).quad();
    const std::array<Vector, 4> contacts{quad.a, quad.b, quad.c, quad.d};
    for (std::uint32_t k = 0; k < contacts.size(); ++k) {
      const Mask counts = below(words(done + k), count);
      if (!any(counts)) return;
      pushes.add(motion, counts, as_words(contacts[k]));
    }
  }
}

void push_apart(Motion& motion, Chunk& chunk, Chunk::Members& near_walls) {
  const HotAgent* hot = motion.store.hot.data();
  const Vector slowest = all(least_push * motion.store.clock.dt);
  std::uint32_t kept = 0;
  for (std::uint32_t at = 0; at < chunk.pressed.size(); at += lanes) {
    const Block block(chunk.pressed, at);
    const Quad particle = Rows(motion.particles.data(), block.items).quad();
    const Rows strides(motion.strides.data(), block.items);
    const Quad stride = strides.quad();
    const Words range = as_words(stride.d);
    const Words count = byte_at<offsetof(Stride, contact_count)>(range);
    const Mask firm = equal(byte_at<offsetof(Stride, squeezes)>(range), 0);
    Pushes pushes{block.items, particle.first_pair(), particle.c,
                  pick(firm, all(1 - contact_slack), all(1 - squeezing_slack)),
                  all(deepest_per_pass) * stride.c};
    add_contacts(motion, chunk, range & words(0xffff), count, pushes);

    const Vector2 push = pushes.sum * all(relaxation / 255);
    const Mask moves = length_squared(push) >= square(slowest * pushes.radius);
    const Vector2 shift =
        pick(moves, limit_length(stride.first_pair() + push, all(fastest_push) * stride.c),
             stride.first_pair());
    const AgentRows agents(hot, block.items);
    const Vector2 end = pick(moves, agents.position().at + shift, pushes.at);
    const Mask hindered = any_bits(as_words(particle.d), flag::oversize | flag::near_obstacle) |
                          (length_squared(shift) > square(agents.limits().edge_distance));
    strides.put(offsetof(Stride, shift), shift);
    Rows(motion.next_particles.data(), block.items).put(offsetof(Particle, at), end);
    append(near_walls, block.items, block.valid & moves & hindered);
    const Mask stays = moves | (pushes.unsettled & below(words(1), count));
    kept += keep(block.items, block.valid & stays, chunk.pressed.begin() + kept);
  }
  chunk.pressed.shrink_to(kept);
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(push_apart);

Chunk::Members relax(Motion& motion, Chunk& chunk) {
  Chunk::Members near_walls;
  HWY_DYNAMIC_DISPATCH(push_apart)(motion, chunk, near_walls);
  return near_walls;
}

}  // namespace throng::sim
#endif
