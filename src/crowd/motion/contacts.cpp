#include "crowd/motion/contacts.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/relaxation.hpp"
#include "crowd/motion/right_of_way.hpp"
#include "crowd/motion/sleep.hpp"

namespace throng::sim {

namespace {

// Enough to carry a push through a pack in a door. Most agents drop out after the first.
constexpr int contact_passes = 8;
// One of a higher priority is this many times as hard to push, and so is a target for its pursuers.
constexpr float deference = 20;
// The same for a walker that keeps its line by its bulk.
constexpr float bulk_deference = 3;
// An overlap of this share of the two radii shows that one of the two is pinned.
constexpr float pinned_depth = 0.035F;
// At this share, a walker is pushed back even if it is not heading for the other.
constexpr float crushed_depth = 0.1F;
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

/// An overlap that would wake neither of two sleepers does not move them once they are awake.
/// Pursuers wake to change places, and must give.
bool rest_against_each_other(const HotAgent& agent, const HotAgent& other) {
  const auto is_still = [](const HotAgent& one) {
    return one.drive == Drive::coast && one.velocity == Vec2{} &&
           (one.marks & mark::has_slept) != 0 && !one.has(flag::pursues);
  };
  return is_still(agent) && is_still(other) &&
         length_squared(other.place.at - agent.place.at) >=
             square((1 - resting_slack) * (agent.radius + other.radius));
}

/// How much of an overlap the first agent takes.
float share_of(const Store& store, const HotAgent& agent, const HotAgent& other) {
  if (!agent.collides_with(other) || agent.has(flag::immovable)) return 0;
  if (!other.collides_with(agent) || other.has(flag::immovable)) return 1;
  if (rest_against_each_other(agent, other)) return 0;
  if (other.awake_steps == 0) return 1;
  const bool are_alike = (agent.priority == other.priority) & (agent.mass == other.mass) &
                         (agent.radius == other.radius);
  if (are_alike && ((agent.flags | other.flags) & flag::pursues) == 0)
    return share_when_pinned(agent, other, 0.5F);
  const auto weight = [&](const HotAgent& one, const HotAgent& against) {
    if (one.priority > against.priority || store.pursues(against, one)) return one.mass * deference;
    return one.walks() && keeps_line(one, against) ? one.mass * bulk_deference : one.mass;
  };
  const float other_weight = weight(other, agent);
  return share_when_pinned(agent, other, other_weight / (weight(agent, other) + other_weight));
}

/// Keeps, of those near each agent, the ones that are about to push it, and shares out the pushes.
void pick_contacts(Motion& motion, Chunk& chunk) {
  const std::uint32_t lead = motion.space.grid.neighbour_lead();
  const std::uint32_t last_fetched = std::min(chunk.end + lead, count_of(motion.particles));
  for (std::uint32_t index = chunk.begin + lead; index < last_fetched; index += 4)
    prefetch(&motion.particles[index]);
  keep_touching(motion, chunk);
  const std::span<const HotAgent> agents = motion.store.hot;
  Chunk::Members& pressed = chunk.pressed;
  // Each agent's contacts follow each other. The last of them leaves the end of their range here.
  std::array<std::uint16_t, Chunk::size + 1> ends;
  ends[0] = 0;
  std::array<std::uint32_t, Chunk::size + 1> owners;
  std::uint32_t count = 0;
  for (std::uint32_t at = 0, last = none; at < chunk.contact_count; ++at) {
    const std::uint32_t soon = chunk.contacts[std::min(at + 12, chunk.contact_count - 1)];
    const HotAgent& next = agents[chunk.begin + (soon >> contact::byte_shift)];
    prefetch(&next);
    prefetch(&next.max_speed);
    prefetch(&agents[soon & contact::other_bits]);
    std::uint32_t& pair = chunk.contacts[at];
    const std::uint32_t index = chunk.begin + (pair >> contact::byte_shift);
    const std::uint32_t other = pair & contact::other_bits;
    const float share = share_of(motion.store, agents[index], agents[other]);
    pair = other | static_cast<std::uint32_t>(255 * share + 0.499F) << contact::byte_shift;
    count += std::exchange(last, index) != index ? 1 : 0;
    owners[count] = index;
    ends[count] = static_cast<std::uint16_t>(at + 1);
  }
  pressed.shrink_to(0);
  for (std::uint32_t k = 1; k <= count; ++k) {
    const HotAgent& agent = agents[owners[k]];
    Stride& stride = motion.strides[owners[k]];
    stride.length = std::max({agent.max_speed, agent.radius, motion.knock_speed(agent)}) *
                    motion.store.clock.dt;
    stride.first_contact = ends[k - 1];
    stride.contact_count = static_cast<std::uint8_t>(ends[k] - ends[k - 1]);
    stride.squeezes = motion.ruling(owners[k]).squeezes;
    pressed.push_back(owners[k]);
  }
}

void run_pass(Motion& motion, Chunk& chunk) {
  for (const std::uint32_t index : relax(motion, chunk)) {
    const HotAgent& agent = motion.store.hot[index];
    Vec2& shift = motion.strides[index].shift;
    if (agent.has(flag::oversize | flag::near_obstacle))
      shift = keep_clear(motion.space, agent, shift);
    shift = along_walls(motion.space, agent, shift);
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
    motion.each_chunk([&](Chunk& chunk) { run_pass(motion, chunk); }, chunks_per_job);
    motion.particles.swap(motion.next_particles);
  }
}

}  // namespace throng::sim
