#include "crowd/passages.hpp"

#include <bit>

#include "crowd/make_way.hpp"
#include "crowd/orders.hpp"
#include "crowd/phases.hpp"
#include "crowd/steer.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// In radii. An agent claims a passage from this far away, and stops there if it has to wait.
constexpr float claim_distance = 9;
// One who has to wait nearer than this gets out of the way of whoever comes out.
constexpr float clear_distance = 6;
// Bottlenecks this close together are one passage, since nobody could wait between them.
constexpr float joined_distance = 5;
// No passage is followed further than this.
constexpr float longest_passage = 300;
// Once somebody waits at the other end, a direction lets more agents in for this many seconds.
constexpr float turn_time = 3;
// A claim that its agent has not renewed for this many seconds has lapsed.
constexpr double claim_life = 0.35;

struct BottleneckAhead {
  float distance = 0;
  std::uint32_t name = 0;
  nav::Place place;
};

using BottlenecksAhead = SmallList<BottleneckAhead, 32>;

std::uint32_t name_of(const nav::Bottleneck& bottleneck, Vec2 direction) {
  // A bottleneck between two corners is found from both, and must have one name.
  const bool flip =
      std::pair(bottleneck.b.x, bottleneck.b.z) < std::pair(bottleneck.a.x, bottleneck.a.z);
  const Vec2 a = flip ? bottleneck.b : bottleneck.a;
  const Vec2 b = flip ? bottleneck.a : bottleneck.b;
  const std::uint64_t hash =
      scramble(scramble(std::bit_cast<std::uint64_t>(a)) + std::bit_cast<std::uint64_t>(b));
  return static_cast<std::uint32_t>(hash << 1) | (cross(b - a, direction) > 0 ? 1U : 0U);
}

void add_bottlenecks(const World& world, nav::PolyIndex poly, Vec2 from, Vec2 to, float walked,
                     float width, BottlenecksAhead& found) {
  if (world.mesh.poly(poly).narrowest >= width) return;
  // The way usually bends at a bottleneck's very end, so the stretch is lengthened a little.
  const Vec2 extra = unit_or(to - from, {}) * (0.02F * width);
  for (const nav::Bottleneck& bottleneck : world.mesh.bottlenecks(poly)) {
    if (bottleneck.width >= width || !nav::Mesh::crosses(bottleneck, from - extra, to + extra))
      continue;
    const std::uint32_t name = name_of(bottleneck, to - from);
    const bool known = std::any_of(found.begin(), found.end(), [&](const BottleneckAhead& other) {
      return other.name >> 1 == name >> 1;
    });
    if (known || found.full()) continue;
    const Vec2 middle = mix(bottleneck.a, bottleneck.b, 0.5F);
    const float along = nearest_fraction(middle, from, to) * distance(from, to);
    found.push_back({walked + along, name, {world.mesh.clamp(poly, middle), poly}});
  }
}

/// The narrow bottlenecks on the agent's way, nearest first.
BottlenecksAhead bottlenecks_ahead(const World& world, const Body& body, const Mind& mind,
                                   float width, float reach) {
  BottlenecksAhead found;
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  std::uint32_t high = count_of(corridor) - 1;
  float walked = 0;
  nav::each_stretch(
      world.mesh, corridor, body.place.at, mind.end.at, [&](Vec2 from, const nav::Corner& corner) {
        for (std::uint32_t index = high + 1; index-- > corner.index;) {
          add_bottlenecks(world, corridor[index], from, corner.at, walked, width, found);
        }
        high = corner.index;
        walked += distance(from, corner.at);
        return corner.kind == nav::CornerKind::turn && !found.full() &&
               walked < (found.empty() ? reach : longest_passage * body.radius);
      });
  std::sort(found.begin(), found.end(), [](const BottleneckAhead& a, const BottleneckAhead& b) {
    return std::pair(a.distance, a.name) < std::pair(b.distance, b.name);
  });
  return found;
}

/// Whether there is nowhere to pass between two bottlenecks that follow each other.
bool one_passage(const World& world, const Body& body, const BottleneckAhead& first,
                 const BottleneckAhead& second, float width) {
  if (second.distance - first.distance < joined_distance * body.radius) return true;
  const Vec2 way = second.place.at - first.place.at;
  nav::Place place = first.place;
  for (const float share : {0.25F, 0.5F, 0.75F}) {
    place = nav::slide(world.mesh, world.rules(body), place, first.place.at + way * share);
    if (!is_narrow(world, body, place, unit_or(way, {1, 0}), 1.5F * width)) return false;
  }
  return true;
}

/// The claim that the agent needs now. It has no bottlenecks if no passage is near.
Claim needed_claim(const World& world, const Body& body, const Mind& mind) {
  Claim claim{.order = mind.order.id, .renewed = world.time, .agent = world.id_of(body.slot)};
  const float width = passing_width(world, body.radius, body.radius);
  const bool inside = is_narrow(world, body, body.place, body.wanted, 1.5F * width);
  const float reach = inside ? longest_passage * body.radius
                             : claim_distance * body.radius + body.max_speed * think_period +
                                   square(body.max_speed) / (2 * body.braking);
  const BottlenecksAhead bottlenecks = bottlenecks_ahead(world, body, mind, width, reach);
  if (bottlenecks.empty() || bottlenecks[0].distance > reach) return claim;
  if (inside && !one_passage(world, body, {0, 0, body.place}, bottlenecks[0], width)) return claim;
  claim.distance = inside ? 0 : bottlenecks[0].distance;
  for (std::uint32_t k = 0; k < bottlenecks.size() && k < Claim::capacity; ++k) {
    if (k > 0 && !one_passage(world, body, bottlenecks[k - 1], bottlenecks[k], width)) break;
    claim.bottlenecks[claim.count++] = bottlenecks[k].name;
  }
  return claim;
}

std::span<const std::uint32_t> bottlenecks_of(const Claim& claim) {
  return std::span(claim.bottlenecks).first(claim.count);
}

void renew_claim(World& world, Body& body, const Mind& mind) {
  Claim needed = needed_claim(world, body, mind);
  if (needed.count == 0) return;
  if (body.has(trait::has_turn)) {
    const auto held = std::ranges::find(world.claims, needed.agent, &Claim::agent);
    if (held != world.claims.end() &&
        std::ranges::find_first_of(bottlenecks_of(*held), bottlenecks_of(needed)) !=
            bottlenecks_of(*held).end()) {
      needed.stage = Claim::granted;
      needed.turn_began = held->turn_began;
      *held = needed;
      return;
    }
    if (held != world.claims.end()) world.claims.erase(held);
    body.set(trait::has_turn, false);
  }
  world.claims.push_back(needed);
}

bool stands(const World& world, const Claim& claim) {
  if (!world.contains(claim.agent)) return false;
  const Body& body = world.body_of(claim.agent.index);
  if (body.drive != Drive::path || body.has(trait::detours)) return false;
  if (claim.stage == Claim::waiting) return body.has(trait::waits);
  if (claim.stage == Claim::fresh) return body.walks();
  return body.has(trait::has_turn) && world.time - claim.renewed < claim_life + world.dt;
}

Lock& lock_of(World& world, std::uint32_t bottleneck) {
  return *std::ranges::lower_bound(world.locks, bottleneck >> 1, {}, &Lock::bottleneck);
}

void mark(World& world, std::uint32_t index) {
  const Claim& claim = world.claims[index];
  for (const std::uint32_t bottleneck : bottlenecks_of(claim)) {
    if (claim.stage == Claim::granted) lock_of(world, bottleneck).holder[bottleneck & 1] = index;
    if (claim.stage == Claim::waiting) lock_of(world, bottleneck).awaited[bottleneck & 1] = true;
  }
}

void build_locks(World& world) {
  Array<Lock>& locks = world.locks;
  locks.clear();
  for (const Claim& claim : world.claims) {
    for (const std::uint32_t bottleneck : bottlenecks_of(claim)) locks.push_back({bottleneck >> 1});
  }
  std::ranges::sort(locks, {}, &Lock::bottleneck);
  const auto same = [](const Lock& a, const Lock& b) { return a.bottleneck == b.bottleneck; };
  locks.erase(std::unique(locks.begin(), locks.end(), same), locks.end());
  for (std::uint32_t index = 0; index < world.claims.size(); ++index) mark(world, index);
}

void decide(World& world, std::uint32_t index) {
  Claim& claim = world.claims[index];
  Body& body = world.body_of(claim.agent.index);
  std::uint32_t opponent = none;
  bool awaited = false;
  double turn_began = world.time;
  for (const std::uint32_t bottleneck : bottlenecks_of(claim)) {
    const Lock& lock = lock_of(world, bottleneck);
    const std::uint32_t own = bottleneck & 1;
    if (lock.holder[1 - own] != none) opponent = lock.holder[1 - own];
    if (lock.holder[own] != none) {
      turn_began = std::min(turn_began, world.claims[lock.holder[own]].turn_began);
    }
    awaited |= lock.awaited[1 - own];
  }
  const bool near = claim.distance < clear_distance * body.radius;
  // One who is all but inside already would only be in the way by stopping.
  const bool too_late =
      awaited && world.time - turn_began > turn_time && !(near && claim.stage == Claim::fresh);
  if (opponent == none && !too_late) {
    claim.stage = Claim::granted;
    claim.turn_began = turn_began;
    claim.renewed = world.time;
    set_halt(world, body, trait::waits, false);
    body.set(trait::has_turn, true);
  } else if (claim.stage == Claim::fresh) {
    claim.stage = Claim::waiting;
    if (!near || !make_way(world, body.slot, world.claims[opponent].agent.index)) {
      set_halt(world, body, trait::waits, true);
    }
  }
  mark(world, index);
}

}  // namespace

bool is_narrow(const World& world, const Body& body, nav::Place place, Vec2 direction,
               float width) {
  const Vec2 across = right_of(direction) * width;
  const nav::Rules rules = world.rules(body);
  return nav::raycast(world.mesh, rules, place, place.at + across).fraction +
             nav::raycast(world.mesh, rules, place, place.at - across).fraction <
         1;
}

void mind_narrows(World& world, std::uint32_t slot) {
  Body& body = world.body_of(slot);
  if (body.drive != Drive::path || !body.walks()) return;
  settle_meetings(world, slot);
  if (!body.has(trait::detours)) renew_claim(world, body, world.minds[slot]);
}

void take_turns(World& world) {
  Array<Claim>& claims = world.claims;
  if (claims.empty()) return;
  const bool any_fresh = claims.back().stage == Claim::fresh;
  if (!any_fresh && !world.is_due(think_period)) return;
  std::erase_if(claims, [&](const Claim& claim) {
    if (stands(world, claim)) return false;
    if (claim.stage == Claim::granted && world.contains(claim.agent)) {
      world.body_of(claim.agent.index).set(trait::has_turn, false);
    }
    return true;
  });
  build_locks(world);
  for (std::uint32_t index = 0; index < claims.size(); ++index) {
    if (claims[index].stage != Claim::granted) decide(world, index);
  }
}

}  // namespace throng::sim
