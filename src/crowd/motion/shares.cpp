#include "crowd/motion/shares.hpp"

#include "base/simd_targets.hpp"
#include "crowd/motion/sleep.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion/shares.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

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

HWY_INLINE void keep_touching(const Motion& motion, Chunk& chunk) {
  const Particle* particles = motion.particles.data();
  std::uint32_t* contacts = chunk.contacts.data();
  const std::uint32_t count = chunk.contact_count;
  std::uint32_t kept = 0;
  for (std::uint32_t at = 0; at < count; at += lanes) {
    const Block block(contacts, at, count);
    const Quad own =
        Rows(particles + chunk.begin, hn::ShiftRight<contact::byte_shift>(block.items)).quad();
    const Quad other = Rows(particles, block.items & words(contact::other_bits)).quad();
    const Vector reach = (own.c + other.c) * all(1 + contact_margin);
    const Mask touches = length_squared(other.first_pair() - own.first_pair()) < square(reach);
    kept += keep(block.items, block.valid & touches, contacts + kept);
  }
  chunk.contact_count = kept;
}

/// One side of a vector of contacts.
struct Toucher {
  HWY_INLINE Toucher(const Store& store, Words indices)
      : rows(store.hot.data(), indices),
        at(rows.position().at),
        body(rows.body()),
        presence(rows.presence()),
        activity(rows.activity()) {}

  HWY_INLINE Mask collides_with(const Toucher& other) const {
    return ~equal(presence.mask & other.presence.layers, 0);
  }
  HWY_INLINE Mask pursues(const Store& store, const Toucher& other) const {
    const Mask has_target = activity.has(flag::pursues);
    if (!any(has_target)) return has_target;
    const Quad cold =
        Rows(store.cold.data(), rows.steering().handle).quad(offsetof(ColdAgent, target));
    return has_target & equal(as_words(cold.a), other.rows.steering().handle);
  }
  /// How hard it is for the other to push.
  HWY_INLINE Vector weight(const Store& store, const Toucher& other) const {
    const Precedence own(activity, presence, body.radius);
    const Precedence theirs(other.activity, other.presence, other.body.radius);
    const Mask holds = activity.walks() & other.activity.makes_way() & own.keeps_line(theirs);
    return presence.mass * pick((own.priority > theirs.priority) | other.pursues(store, *this),
                                all(deference), pick(holds, all(bulk_deference), all(1)));
  }
  /// It has not moved since it slept. Pursuers wake to change places, and must give.
  HWY_INLINE Mask is_still() const {
    const Mask stands =
        activity.is(Drive::coast) & is_zero(body.velocity) & ~activity.has(flag::pursues);
    return any(stands) ? stands & any_bits(rows.upkeep().marks(), mark::has_slept) : stands;
  }

  AgentRows<const HotAgent> rows;
  Vector2 at;
  Body body;
  Presence presence;
  Activity activity;
};

/// One who is pinned cannot give way, whatever its rank. Whoever walks into it must stop, and
/// whoever is driven deep into it pushes back as hard as it is driven.
HWY_INLINE Vector share_when_pinned(const Toucher& agent, const Vector2& offset, Vector depth,
                                    Vector share) {
  const Vector2 heading = agent.activity.heading;
  const Mask presses = (dot(offset, heading) > all(0)) | (depth >= all(crushed_depth)) |
                       (dot(offset, rotate(heading, agent.rows.steering().avoidance)) > all(0));
  const Vector pinned = depth * all(1 / pinned_depth);
  const Vector of_weaker = (all(1) - share) * saturate(pinned * all(0.5F) - all(1));
  const Vector of_stronger = (all(0.5F) - share) * saturate(pinned - all(1));
  return share +
         pick(share >= all(0.5F), of_weaker, only(agent.activity.walks() & presses, of_stronger));
}

/// How much of an overlap the first agent takes.
HWY_INLINE Vector share_of(const Store& store, const Toucher& agent, const Toucher& other) {
  const Vector2 offset = other.at - agent.at;
  const Vector depth = all(1) - length(offset) / (agent.body.radius + other.body.radius);
  const Vector other_weight = other.weight(store, agent);
  Vector share = other_weight / (agent.weight(store, other) + other_weight);
  share = pick(equal(other.activity.awake_steps(), 0), all(1),
               share_when_pinned(agent, offset, depth, share));
  // An overlap that would wake neither of two sleepers does not move them once they are awake.
  share = only(~(agent.is_still() & other.is_still() & (depth <= all(resting_slack))), share);
  share = pick(other.collides_with(agent) & ~other.activity.has(flag::immovable), share, all(1));
  return only(agent.collides_with(other) & ~agent.activity.has(flag::immovable), share);
}

/// Each agent's contacts follow each other. This lists where they begin, as a place in the chunk
/// above a place among its contacts.
using Ranges = SmallList<std::uint32_t, Chunk::size + ProximityGrid::block>;

void share_out(const Motion& motion, Chunk& chunk, Ranges& ranges) {
  keep_touching(motion, chunk);
  std::uint32_t* contacts = chunk.contacts.data();
  const std::uint32_t count = chunk.contact_count;
  std::array<std::uint32_t, lanes + 1> owners{};
  owners.back() = none;
  for (std::uint32_t at = 0; at < count; at += lanes) {
    const Block block(contacts, at, count);
    const Words places = hn::ShiftRight<contact::byte_shift>(block.items);
    const Words others = block.items & words(contact::other_bits);
    const Vector share =
        share_of(motion.store, {motion.store, places + words(chunk.begin)}, {motion.store, others});
    const auto byte = hn::ConvertTo(Integers(), all(255) * share + all(0.499F));
    store(others | hn::ShiftLeft<contact::byte_shift>(hn::BitCast(Indices(), byte)), contacts + at);

    owners.front() = owners.back();
    store(places, &owners[1]);
    append(ranges,
           hn::ShiftLeft<contact::byte_shift>(places) | (hn::Iota(Indices(), 0) + words(at)),
           block.valid & ~equal(places, load(owners.data())));
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(share_out);

void pick_contacts(Motion& motion, Chunk& chunk) {
  const std::uint32_t lead = motion.space.grid.neighbour_lead();
  const std::uint32_t last_fetched = std::min(chunk.end + lead, count_of(motion.particles));
  for (std::uint32_t index = chunk.begin + lead; index < last_fetched; index += 4)
    prefetch(&motion.particles[index]);
  HWY_NAMESPACE::Ranges ranges;
  HWY_DYNAMIC_DISPATCH(share_out)(motion, chunk, ranges);
  ranges.push_back(chunk.contact_count);
  chunk.pressed.shrink_to(0);
  for (std::uint32_t k = 0; k + 1 < ranges.size(); ++k) {
    const std::uint32_t index = chunk.owner_of(ranges[k]);
    const HotAgent& agent = motion.store.hot[index];
    Stride& stride = motion.strides[index];
    stride.length = std::max({agent.max_speed, agent.radius, motion.knock_speed(agent)}) *
                    motion.store.clock.dt;
    stride.first_contact = static_cast<std::uint16_t>(ranges[k]);
    stride.contact_count = static_cast<std::uint8_t>(ranges[k + 1] - ranges[k]);
    stride.squeezes = motion.ruling(index).squeezes;
    chunk.pressed.push_back(index);
  }
}

}  // namespace throng::sim
#endif
