// Pushing overlapping bodies apart, in Jacobi passes that respect walls.
#include "base/parallel.hpp"
#include "crowd/neighbours.hpp"
#include "crowd/passages.hpp"
#include "crowd/phases.hpp"
#include "crowd/solids.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Enough to carry a push through a pack in a door. Most bodies drop out after the first.
constexpr int contact_passes = 8;
// Each pass undoes this share of an overlap. All of it would overshoot in a pack.
constexpr float relaxation = 0.9F;
// A pair within this share of touching may be brought together by the passes.
constexpr float contact_margin = 0.1F;
// One who is outranked is this many times as easy to push.
constexpr float deference = 20;
// An overlap of this share of the two radii shows that one of the two is pinned.
constexpr float pinned_depth = 0.035F;
// At this share, a walker is pushed back even if it is not heading for the other.
constexpr float crushed_depth = 0.1F;
// One that is this share of the two radii clear of all others takes no part in later passes.
constexpr float settled_margin = 0.05F;
constexpr float least_push = 0.004F;  // Radii.
// One who stands about is this many times as easy to push.
constexpr float idle_ease = 3;
// One who is held up gains about its own mass in each of the first so many seconds, each at its
// own rate, which breaks an even shoving match.
constexpr float most_stubborn = 8;
// No push moves an agent faster than this times its top speed.
constexpr float fastest_push = 1.1F;
// A pass sees at most this many strides of an overlap. The rest would fall to the heavier body,
// once the lighter had reached its speed limit.
constexpr float deepest_per_pass = 0.75F;
constexpr std::uint32_t chunks_per_job = 4;

/// How easily a body is pushed: 0 for one that cannot be.
float ease_of(const Body& body) {
  if (body.has(trait::immovable)) return 0;
  if (!body.walks()) return (body.has(trait::packed | trait::halted) ? 1 : idle_ease) / body.mass;
  const float rate = 0.5F + static_cast<float>(body.slot * 0x9e3779b9U >> 24) / 256;
  return 1 / (body.mass * (1 + rate * std::min(body.held_up, most_stubborn)));
}

/// Size gives a right of way only to one who walks. Large ones who stand would wall small ones out.
bool prevails(const Body& body, const Body& other) {
  return body.outranks(other) && (body.walks() || body.priority != other.priority);
}

/// One who is pinned cannot give way, whatever its rank. Whoever walks into it must stop, and
/// whoever is driven deep into it pushes back as hard as it is driven.
float share_when_pinned(const Body& body, const Body& other, float share) {
  const Vec2 offset = other.place.at - body.place.at;
  const float radii = body.radius + other.radius;
  if (length_squared(offset) >= square((1 - pinned_depth) * radii)) return share;
  const float depth = 1 - length(offset) / radii;
  if (share >= 0.5F) return share + (1 - share) * saturate(depth / (2 * pinned_depth) - 1);
  const bool presses = dot(offset, body.wanted) > 0 ||
                       dot(offset, rotate(body.wanted, body.dodge)) > 0 || depth >= crushed_depth;
  if (!body.walks() || !presses) return share;
  return share + (0.5F - share) * saturate(depth / pinned_depth - 1);
}

/// How much of an overlap the first body takes.
float share_of(const Body& body, const Body& other, bool other_sleeps) {
  float ease = ease_of(body);
  float other_ease = other_sleeps ? 0 : ease_of(other);
  if (!body.minds(other) || ease == 0) return 0;
  if (!other.minds(body) || other_ease == 0) return 1;
  if (file_in(body, other)) (is_further_along(body, other) ? other_ease : ease) *= deference;
  if (prevails(body, other)) other_ease *= deference;
  if (prevails(other, body)) ease *= deference;
  return share_when_pinned(body, other, ease / (ease + other_ease));
}

/// Keeps, of those near each body, the ones that are about to push it.
void pick_contacts(World& world, Chunk& chunk) {
  chunk.pressed.shrink_to(0);
  for (const std::uint32_t index : chunk.accompanied) {
    Motion& motion = world.motions[index];
    const Ball& ball = world.balls[index];
    const std::span contacts = chunk.contacts_of(motion);
    std::uint32_t count = 0;
    for (const Contact contact : contacts) {
      const Ball& other = world.balls[contact.other];
      const float reach = (ball.radius + other.radius) * (1 + contact_margin);
      contacts[count] = contact;
      count += length_squared(other.at - ball.at) < reach * reach ? 1U : 0U;
    }
    motion.count = count;
    chunk.pressed.push_back_if(count != 0, index);
  }
  for (const std::uint32_t index : chunk.pressed) {
    for (Contact& contact : chunk.contacts_of(world.motions[index])) {
      const Body& other = world.bodies[contact.other];
      const float share = share_of(world.bodies[index], other, other.wakeful == 0);
      contact.share = static_cast<std::uint8_t>(255 * share + 0.499F);
    }
  }
}

/// Two on one spot part along a line that depends on who they are.
Vec2 parting_direction(std::uint32_t slot, std::uint32_t other_slot) {
  constexpr float golden_angle = 2.3999632F;
  const auto own_way = [](std::uint32_t of) {
    return turn_by(golden_angle * static_cast<float>(of % 4096));
  };
  return unit_or(own_way(slot) - own_way(other_slot), {slot < other_slot ? 1.0F : -1.0F, 0});
}

/// The push on a body, and how far its nearest contact is within the settled margin.
std::pair<Vec2, float> push_on(const World& world, Chunk& chunk, std::uint32_t index,
                               float stride) {
  const Ball& ball = world.balls[index];
  Vec2 push;
  float deepest = -huge;
  for (const Contact contact : chunk.contacts_of(world.motions[index])) {
    const Ball& other = world.balls[contact.other];
    Vec2 away = ball.at - other.at;
    const float reach = (ball.radius + other.radius) * (1 - contact_slack);
    float apart = length(away);
    deepest = std::max(deepest, reach * (1 + settled_margin) - apart);
    const float depth = std::min(std::max(reach - apart, 0.0F), deepest_per_pass * stride);
    if (apart <= 1e-4F * reach) [[unlikely]] {
      away = parting_direction(world.bodies[index].slot, world.bodies[contact.other].slot);
      apart = 1;
    }
    push += away * (depth * static_cast<float>(contact.share) / apart);
  }
  return {push * (relaxation / 255), deepest};
}

float stride_of(const World& world, const Body& body) {
  const float carried = body.has(trait::knocked) ? body.wanted_speed : 0;
  return std::max({body.max_speed, body.radius, carried}) * world.dt;
}

/// One pass. A body that is clear of the others, or has only one and is done with it, drops out.
void relax(World& world, Chunk& chunk) {
  Chunk::Members pushed;
  std::uint32_t kept = 0;
  for (const std::uint32_t index : chunk.pressed) {
    const Ball& ball = world.balls[index];
    const auto [push, deepest] =
        push_on(world, chunk, index, stride_of(world, world.bodies[index]));
    // A push too small to see would only keep a resting pack awake.
    const bool moves = length_squared(push) >= square(least_push * ball.radius);
    world.next_balls[index].at = ball.at + push * static_cast<float>(moves);
    pushed.push_back_if(moves, index);
    chunk.pressed[kept] = index;
    kept += moves | ((deepest > 0) & (world.motions[index].count > 1)) ? 1U : 0U;
  }
  chunk.pressed.shrink_to(kept);
  for (const std::uint32_t index : pushed) {
    const Body& body = world.bodies[index];
    Vec2& to = world.next_balls[index].at;
    to = body.place.at + limit_length(to - body.place.at, fastest_push * stride_of(world, body));
    if (body.has(trait::oversize | trait::near_solid)) to = keep_clear(world, body, to);
    if (length_squared(to - body.place.at) > square(body.inside)) {
      to = nav::slide(world.mesh, world.rules(body), body.place, to).at;
    }
  }
}

}  // namespace

void solve_contacts(World& world) {
  const auto each_chunk = [&](auto work) {
    run_ranges(world.tasks, count_of(world.chunks), chunks_per_job,
               [&](std::uint32_t begin, std::uint32_t end) {
                 for (std::uint32_t at = begin; at < end; ++at) work(world, world.chunks[at]);
               });
  };
  each_chunk(pick_contacts);
  const auto any_pressed = [&] {
    return std::ranges::any_of(world.chunks,
                               [](const Chunk& chunk) { return !chunk.pressed.empty(); });
  };
  for (int pass = 0; pass < contact_passes && any_pressed(); ++pass) {
    each_chunk(relax);
    world.balls.swap(world.next_balls);
  }
}

}  // namespace throng::sim
