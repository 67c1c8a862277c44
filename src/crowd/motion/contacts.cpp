#include "crowd/motion/contacts.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/right_of_way.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Enough to carry a push through a pack in a door. Most agents drop out after the first.
constexpr int contact_passes = 8;
// Each pass undoes this share of an overlap. All of it would overshoot in a pack.
constexpr float relaxation = 0.9F;
// A pair within this share of touching may be brought together by the passes.
constexpr float contact_margin = 0.1F;
// One of a higher priority is this many times as hard to push, and so is a target for its pursuers.
constexpr float deference = 20;
// The same for a walker that keeps its line by its bulk.
constexpr float bulk_deference = 3;
// An overlap of this share of the two radii shows that one of the two is pinned.
constexpr float pinned_depth = 0.035F;
// At this share, a walker is pushed back even if it is not heading for the other.
constexpr float crushed_depth = 0.1F;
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
constexpr std::uint32_t chunks_per_job = 4;

/// One who is pinned cannot give way, whatever its rank. Whoever walks into it must stop, and
/// whoever is driven deep into it pushes back as hard as it is driven.
float share_when_pinned(const HotAgent& agent, const HotAgent& other, float share) {
  const Vec2 offset = other.place.at - agent.place.at;
  const float radii = agent.radius + other.radius;
  if (length_squared(offset) >= square((1 - pinned_depth) * radii)) return share;
  const float depth = 1 - length(offset) / radii;
  if (share >= 0.5F) return share + (1 - share) * saturate(depth / (2 * pinned_depth) - 1);
  const bool presses = dot(offset, agent.intent.heading) > 0 ||
                       dot(offset, rotate(agent.intent.heading, agent.avoidance)) > 0 ||
                       depth >= crushed_depth;
  if (!agent.walks() || !presses) return share;
  return share + (0.5F - share) * saturate(depth / pinned_depth - 1);
}

/// How much of an overlap the first agent takes.
float share_of(const Store& store, const HotAgent& agent, const HotAgent& other) {
  if (!agent.collides_with(other) || agent.has(flag::immovable)) return 0;
  if (!other.collides_with(agent) || other.has(flag::immovable) || other.awake_steps == 0) return 1;
  const auto weight = [&](const HotAgent& one, const HotAgent& against) {
    if (one.priority > against.priority || store.pursues(against, one)) return one.mass * deference;
    return one.walks() && keeps_line(one, against) ? one.mass * bulk_deference : one.mass;
  };
  const float other_weight = weight(other, agent);
  return share_when_pinned(agent, other, other_weight / (weight(agent, other) + other_weight));
}

/// Keeps, of those near each agent, the ones that are about to push it.
void pick_contacts(Motion& motion, Chunk& chunk) {
  chunk.pressed.shrink_to(0);
  for (const std::uint32_t index : chunk.accompanied) {
    ContactRange& range = motion.contact_ranges[index];
    const Particle& particle = motion.particles[index];
    const std::span contacts = chunk.contacts_of(range);
    std::uint32_t count = 0;
    for (const Contact contact : contacts) {
      const Particle& other = motion.particles[contact.other];
      const float reach = (particle.radius + other.radius) * (1 + contact_margin);
      contacts[count] = contact;
      count += length_squared(other.at - particle.at) < reach * reach ? 1U : 0U;
    }
    range.count = count & 0xffff;
    chunk.pressed.push_back_if(count != 0, index);
  }
  for (const std::uint32_t index : chunk.pressed) {
    for (Contact& contact : chunk.contacts_of(motion.contact_ranges[index])) {
      const HotAgent& other = motion.store.hot[contact.other];
      const float share = share_of(motion.store, motion.store.hot[index], other);
      contact.share = static_cast<std::uint8_t>(255 * share + 0.499F);
    }
  }
}

/// Two on one spot part along a line that depends on who they are.
Vec2 parting_direction(std::uint32_t handle, std::uint32_t other_handle) {
  constexpr float golden_angle = 2.3999632F;
  const auto own_way = [](std::uint32_t of) {
    return turn_by(golden_angle * static_cast<float>(of % 4096));
  };
  return unit_or(own_way(handle) - own_way(other_handle),
                 {handle < other_handle ? 1.0F : -1.0F, 0});
}

/// The push on an agent, and how far its nearest contact is within the settled margin.
std::pair<Vec2, float> push_on(const Motion& motion, Chunk& chunk, std::uint32_t index,
                               float stride) {
  const Particle& particle = motion.particles[index];
  const float slack = motion.ruling(index).squeezes ? squeezing_slack : contact_slack;
  Vec2 push;
  float deepest = -huge;
  for (const Contact contact : chunk.contacts_of(motion.contact_ranges[index])) {
    const Particle& other = motion.particles[contact.other];
    Vec2 away = particle.at - other.at;
    const float reach = (particle.radius + other.radius) * (1 - slack);
    float apart = length(away);
    deepest = std::max(deepest, reach * (1 + settled_margin) - apart);
    float depth = std::max(reach - apart, 0.0F);
    // Two who press it against a vehicle must not outweigh that.
    if (depth > deepest_per_pass * stride && !motion.store.hot[contact.other].has(flag::vehicle))
      depth = deepest_per_pass * stride;
    if (apart <= 1e-4F * reach) [[unlikely]] {
      away =
          parting_direction(motion.store.hot[index].handle, motion.store.hot[contact.other].handle);
      apart = 1;
    }
    push += away * (depth * static_cast<float>(contact.share) / apart);
  }
  return {push * (relaxation / 255), deepest};
}

float stride_of(const Motion& motion, const HotAgent& agent) {
  return std::max({agent.max_speed, agent.radius, motion.knock_speed(agent)}) *
         motion.store.clock.dt;
}

/// One pass. An agent that is clear of the others, or has only one and is done with it, drops out.
void relax(Motion& motion, Chunk& chunk) {
  Chunk::Members pushed;
  std::uint32_t kept = 0;
  for (const std::uint32_t index : chunk.pressed) {
    const Particle& particle = motion.particles[index];
    const auto [push, deepest] =
        push_on(motion, chunk, index, stride_of(motion, motion.store.hot[index]));
    const bool moves =
        length_squared(push) >= square(least_push * motion.store.clock.dt * particle.radius);
    motion.next_particles[index].at = particle.at;
    motion.shifts[index] += push * static_cast<float>(moves);
    pushed.push_back_if(moves, index);
    chunk.pressed[kept] = index;
    kept += moves | ((deepest > 0) & (motion.contact_ranges[index].count > 1)) ? 1U : 0U;
  }
  chunk.pressed.shrink_to(kept);
  for (const std::uint32_t index : pushed) {
    const HotAgent& agent = motion.store.hot[index];
    Vec2& shift = motion.shifts[index];
    shift = limit_length(shift, fastest_push * stride_of(motion, agent));
    if (agent.has(flag::oversize | flag::near_obstacle))
      shift = keep_clear(motion.space, agent, shift);
    if (length_squared(shift) > square(agent.edge_distance)) {
      shift = along_walls(motion.space, agent, shift);
    }
    motion.next_particles[index].at = agent.place.at + shift;
  }
}

}  // namespace

void solve_contacts(Motion& motion) {
  motion.each_chunk([&](Chunk& chunk) { pick_contacts(motion, chunk); }, chunks_per_job);
  const auto any_pressed = [&] {
    return std::ranges::any_of(motion.chunks,
                               [](const Chunk& chunk) { return !chunk.pressed.empty(); });
  };
  for (int pass = 0; pass < contact_passes && any_pressed(); ++pass) {
    motion.each_chunk([&](Chunk& chunk) { relax(motion, chunk); }, chunks_per_job);
    motion.particles.swap(motion.next_particles);
  }
}

}  // namespace throng::sim
