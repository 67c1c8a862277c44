#include "crowd/traffic/passages.hpp"

#include <bit>

#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// In radii. An agent claims a passage from this far away, and stops there if it has to wait.
constexpr float claim_distance = 9;
// One who comes upon a passage nearer than this joins the turn that is going on.
constexpr float clear_distance = 6;
// Bottlenecks this close together are one passage, since nobody could wait between them.
constexpr float joined_distance = 5;
// No passage is followed further than this.
constexpr float longest_passage = 300;
// Once somebody waits at the other end, a direction lets more agents in for this many seconds.
constexpr float turn_time = 10;
// A turn is lost after this many seconds of stuck time.
constexpr float forfeit_time = 40;
// A way that meets a bottleneck at a smaller angle than this only grazes it.
constexpr float grazing_sine = 0.1F;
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

void add_bottlenecks(const Traffic& traffic, nav::PolyIndex poly, Vec2 from, Vec2 to, float walked,
                     float width, BottlenecksAhead& found) {
  if (traffic.mesh.poly(poly).narrowest >= width) return;
  // The way usually bends at a bottleneck's very end, so the stretch is lengthened a little.
  const Vec2 extra = unit_or(to - from, {}) * (0.02F * width);
  for (const nav::Bottleneck& bottleneck : traffic.mesh.bottlenecks(poly)) {
    if (bottleneck.width >= width || !nav::Mesh::crosses(bottleneck, from - extra, to + extra))
      continue;
    // A way that runs along it, up to its end, does not tell which way it is crossed.
    if (std::fabs(cross(unit_or(bottleneck.b - bottleneck.a, {}), unit_or(to - from, {}))) <
        grazing_sine)
      continue;
    const std::uint32_t name = name_of(bottleneck, to - from);
    const bool known = std::any_of(found.begin(), found.end(), [&](const BottleneckAhead& other) {
      return other.name >> 1 == name >> 1;
    });
    if (known || found.full()) continue;
    const Vec2 middle = mix(bottleneck.a, bottleneck.b, 0.5F);
    const float along = nearest_fraction(middle, from, to) * distance(from, to);
    found.push_back({walked + along, name, {traffic.mesh.clamp(poly, middle), poly}});
  }
}

/// The narrow bottlenecks on the agent's way, nearest first.
BottlenecksAhead bottlenecks_ahead(const Traffic& traffic, const HotAgent& agent, float width,
                                   float reach) {
  BottlenecksAhead found;
  const nav::Corridor corridor = traffic.routing.corridor(agent);
  std::uint32_t high = count_of(corridor) - 1;
  float walked = 0;
  traffic.routing.each_stretch(agent, [&](Vec2 from, const nav::Corner& corner) {
    for (std::uint32_t index = high + 1; index-- > corner.index;) {
      add_bottlenecks(traffic, corridor[index], from, corner.at, walked, width, found);
    }
    high = corner.index;
    walked += distance(from, corner.at);
    return corner.kind == nav::CornerKind::turn && !found.full() &&
           walked < (found.empty() ? reach : longest_passage * agent.radius);
  });
  std::sort(found.begin(), found.end(), [](const BottleneckAhead& a, const BottleneckAhead& b) {
    return std::pair(a.distance, a.name) < std::pair(b.distance, b.name);
  });
  return found;
}

/// Whether there is nowhere to pass between two bottlenecks that follow each other.
bool one_passage(const Traffic& traffic, const HotAgent& agent, const BottleneckAhead& first,
                 const BottleneckAhead& second, float width) {
  if (second.distance - first.distance < joined_distance * agent.radius) return true;
  const Vec2 way = second.place.at - first.place.at;
  nav::Place place = first.place;
  for (const float share : {0.25F, 0.5F, 0.75F}) {
    place =
        nav::slide(traffic.mesh, traffic.space.rules(agent), place, first.place.at + way * share);
    if (!is_narrow(traffic.space, agent, place, unit_or(way, {1, 0}), 1.5F * width)) return false;
  }
  return true;
}

/// The claim that the agent needs now. It has no bottlenecks if no passage is near.
Claim needed_claim(const Traffic& traffic, const HotAgent& agent) {
  Claim claim{.renewed = traffic.store.clock.time, .agent = traffic.store.id_of(agent)};
  const float width = traffic.space.passing_width(agent.radius, agent.radius);
  const bool inside =
      is_narrow(traffic.space, agent, agent.place, agent.intent.heading, 1.5F * width);
  const float reach = inside ? longest_passage * agent.radius
                             : claim_distance * agent.radius + agent.max_speed * avoidance_period +
                                   square(agent.max_speed) / (2 * agent.braking);
  const BottlenecksAhead bottlenecks = bottlenecks_ahead(traffic, agent, width, reach);
  if (bottlenecks.empty() || bottlenecks[0].distance > reach) return claim;
  if (inside && !one_passage(traffic, agent, {0, 0, agent.place}, bottlenecks[0], width))
    return claim;
  claim.distance = inside ? 0 : bottlenecks[0].distance;
  for (std::uint32_t k = 0; k < bottlenecks.size() && k < Claim::capacity; ++k) {
    if (k > 0 && !one_passage(traffic, agent, bottlenecks[k - 1], bottlenecks[k], width)) break;
    claim.bottlenecks[claim.count++] = bottlenecks[k].name;
  }
  return claim;
}

std::span<const std::uint32_t> bottlenecks_of(const Claim& claim) {
  return std::span(claim.bottlenecks).first(claim.count);
}

bool is_live(const Traffic& traffic, const Claim& claim) {
  if (!traffic.store.contains(claim.agent)) return false;
  const HotAgent& agent = traffic.store.agent(claim.agent.index);
  if (agent.drive != Drive::path || agent.has(flag::around_blocker)) return false;
  if (claim.stage == Claim::waiting) return agent.has(flag::waits_for_turn);
  if (claim.stage == Claim::fresh) return agent.walks();
  return agent.has(flag::has_turn) &&
         traffic.store.clock.time - claim.renewed < claim_life + traffic.store.clock.dt;
}

Lock& lock_of(Traffic& traffic, std::uint32_t bottleneck) {
  return *std::ranges::lower_bound(traffic.locks, bottleneck >> 1, {}, &Lock::bottleneck);
}

void mark(Traffic& traffic, std::uint32_t index) {
  const Claim& claim = traffic.claims[index];
  for (const std::uint32_t bottleneck : bottlenecks_of(claim)) {
    if (claim.stage == Claim::granted) lock_of(traffic, bottleneck).holder[bottleneck & 1] = index;
    if (claim.stage == Claim::waiting) lock_of(traffic, bottleneck).awaited[bottleneck & 1] = true;
  }
}

void build_locks(Traffic& traffic) {
  Array<Lock>& locks = traffic.locks;
  locks.clear();
  for (const Claim& claim : traffic.claims) {
    for (const std::uint32_t bottleneck : bottlenecks_of(claim)) locks.push_back({bottleneck >> 1});
  }
  std::ranges::sort(locks, {}, &Lock::bottleneck);
  const auto same = [](const Lock& a, const Lock& b) { return a.bottleneck == b.bottleneck; };
  locks.erase(std::unique(locks.begin(), locks.end(), same), locks.end());
  for (std::uint32_t index = 0; index < traffic.claims.size(); ++index) mark(traffic, index);
}

/// Sends those who cannot use their turn to the back, if others wait. Returns whether there are
/// any.
bool forfeit_turns(Traffic& traffic) {
  const auto is_awaited = [&](std::uint32_t bottleneck) {
    return lock_of(traffic, bottleneck).awaited[1 - (bottleneck & 1)];
  };
  bool any = false;
  for (auto claim = traffic.claims.end(); claim != traffic.claims.begin();) {
    HotAgent& agent = traffic.store.agent((--claim)->agent.index);
    if (claim->stage != Claim::granted || agent.stuck_time < forfeit_time ||
        std::ranges::none_of(bottlenecks_of(*claim), is_awaited)) {
      continue;
    }
    claim->stage = Claim::waiting;
    agent.set(flag::has_turn, false);
    std::rotate(claim, claim + 1, traffic.claims.end());
    any = true;
  }
  return any;
}

void decide(Traffic& traffic, std::uint32_t index) {
  Claim& claim = traffic.claims[index];
  HotAgent& agent = traffic.store.agent(claim.agent.index);
  std::uint32_t opponent = none;
  bool awaited = false;
  double turn_began = traffic.store.clock.time;
  for (const std::uint32_t bottleneck : bottlenecks_of(claim)) {
    const Lock& lock = lock_of(traffic, bottleneck);
    const std::uint32_t own = bottleneck & 1;
    if (lock.holder[1 - own] != none) opponent = lock.holder[1 - own];
    if (lock.holder[own] != none) {
      turn_began = std::min(turn_began, traffic.claims[lock.holder[own]].turn_began);
    }
    awaited |= lock.awaited[1 - own];
  }
  const bool near = claim.distance < clear_distance * agent.radius;
  // One who is all but inside already would only be in the way by stopping.
  const bool too_late = awaited && traffic.store.clock.time - turn_began > turn_time &&
                        !(near && claim.stage == Claim::fresh);
  if (opponent == none && !too_late) {
    claim.stage = Claim::granted;
    claim.turn_began = turn_began;
    claim.renewed = traffic.store.clock.time;
    traffic.store.set_halt(agent, flag::waits_for_turn, false);
    agent.set(flag::has_turn, true);
  } else {
    claim.stage = Claim::waiting;
    const AgentId holder = opponent != none ? traffic.claims[opponent].agent : AgentId{};
    if (holder) traffic.progress[agent.handle].hear_of(traffic.progress[holder.index]);
    traffic.store.set_halt(agent, flag::waits_for_turn, true);
    traffic.store.set_cause(agent, {.reason = Reason::turn, .agent = holder});
  }
  mark(traffic, index);
}

}  // namespace

bool is_narrow(const Space& space, const HotAgent& agent, nav::Place place, Vec2 direction,
               float width) {
  const Vec2 across = right_of(direction) * width;
  const nav::Rules rules = space.rules(agent);
  return nav::raycast(space.mesh, rules, place, place.at + across).fraction +
             nav::raycast(space.mesh, rules, place, place.at - across).fraction <
         1;
}

void renew_claim(Traffic& traffic, HotAgent& agent) {
  Claim needed = needed_claim(traffic, agent);
  if (needed.count == 0) return;
  if (agent.has(flag::has_turn)) {
    const auto held = std::ranges::find(traffic.claims, needed.agent, &Claim::agent);
    if (held != traffic.claims.end() &&
        std::ranges::find_first_of(bottlenecks_of(*held), bottlenecks_of(needed)) !=
            bottlenecks_of(*held).end()) {
      needed.stage = Claim::granted;
      needed.turn_began = held->turn_began;
      *held = needed;
      return;
    }
    if (held != traffic.claims.end()) traffic.claims.erase(held);
    agent.set(flag::has_turn, false);
  }
  traffic.claims.push_back(needed);
}

void take_turns(Traffic& traffic) {
  Array<Claim>& claims = traffic.claims;
  if (claims.empty()) return;
  const bool any_fresh = claims.back().stage == Claim::fresh;
  if (!any_fresh && !traffic.store.clock.is_due(avoidance_period)) return;
  std::erase_if(claims, [&](const Claim& claim) {
    if (is_live(traffic, claim)) return false;
    if (claim.stage == Claim::granted && traffic.store.contains(claim.agent)) {
      traffic.store.agent(claim.agent.index).set(flag::has_turn, false);
    }
    return true;
  });
  build_locks(traffic);
  if (forfeit_turns(traffic)) build_locks(traffic);
  for (std::uint32_t index = 0; index < claims.size(); ++index) {
    if (claims[index].stage != Claim::granted) decide(traffic, index);
  }
}

}  // namespace throng::sim
