#include "crowd/routing/corners.hpp"

#include "crowd/routing/corner_checks.hpp"
#include "nav/shortcut.hpp"

namespace throng::sim {

namespace {

// Corners are passed this many radii wide, where there is room, so that a turn can begin early.
constexpr float corner_margin = 1.2F;
// An agent slows for a corner so as to swing out by about this many radii at most, or less in a
// narrow opening.
constexpr float corner_swing = 3.5F;
// A sharp corner is passed wider by this share of its turning circle.
constexpr float swing_margin = 0.2F;
// One who does not anticipate turns still misses the very corner, by this many radii.
constexpr float least_margin = 0.05F;
// After this many avoidance updates it tries again to cut a corner that it could not cut before.
constexpr std::uint32_t updates_between_shortcuts = 16;
// It cuts at most this many corners at once, which keeps a step's cost even.
constexpr int most_cuts = 4;

nav::Corner corner_after(const Routing& routing, const HotAgent& agent, const Route& route,
                         const nav::Corner& first) {
  if (first.kind != nav::CornerKind::turn) return first;
  return nav::next_corner(routing.mesh, routing.space.filter_of(agent),
                          routing.corridors.view(route.corridor).first(first.index + 1), first.at,
                          route.end.at);
}

bool take_shortcut(Routing& routing, HotAgent& agent, Route& route, const nav::Corner& first,
                   const nav::Corner& second) {
  if (first.kind != nav::CornerKind::turn || second.kind == nav::CornerKind::broken) return false;
  if (!agent.has(flag::takes_shortcuts) || route.shortcut_tried_at == first.at) return false;
  route.shortcut_tried_at = first.at;
  nav::Shortcut shortcut;
  const bool found = nav::find_shortcut(
      routing.mesh, routing.rules(agent), routing.corridors.view(route.corridor), agent.place.at,
      first, second, routing.store.cold_of(agent).settings.shortcut_range_for(agent.radius),
      shortcut);
  route.may_cut_later = shortcut.is_walled ? 0 : 1;
  if (!found) return false;
  if (shortcut.size() + CorridorPool::slack > route.corridor.capacity) {
    agent.deferred |= deferred::corridor_full;
    if (shortcut.size() > route.corridor.capacity) return false;
  }
  shortcut.apply(routing.corridors.data(route.corridor));
  route.corridor.size = shortcut.size();
  return true;
}

/// Caches the corner `first` in the agent, with what follows from the one after it.
void aim_at(const Routing& routing, const nav::Corner& first, const nav::Corner& second,
            HotAgent& agent) {
  const Route& route = routing.route(agent);
  const RouteTerms& terms = routing.terms(agent);
  const float excess = routing.space.excess(agent.radius);
  const bool stops = terms.pass_distance == 0;
  agent.corner.at = first.at;
  agent.corner.onward = {};
  agent.corner.margin = 0;
  agent.corner.run_on =
      first.kind == nav::CornerKind::link || !stops ? huge : -routing.stop_distance(agent);
  const Vec2 inbound = unit_or(first.at - agent.place.at, agent.intent.heading);
  if (!stops && terms.leads_on() && first.kind != nav::CornerKind::link) {
    const Vec2 last =
        first.kind == nav::CornerKind::end ? inbound : unit_or(route.end.at - first.at, inbound);
    const Vec2 onward = unit_or(terms.next_goal - route.end.at, last);
    agent.corner.run_on = std::min(terms.run_on, run_on_at_turn(terms.pass_distance, last, onward));
  }
  if (first.kind != nav::CornerKind::turn) return;

  agent.corner.onward = unit_or(second.at - first.at, inbound);
  agent.corner.run_on += distance(first.at, second.at) + distance(second.at, route.end.at);
  float margin = least_margin * agent.radius;
  if (agent.has(flag::anticipates)) {
    const float sharpness = std::max(1 - dot(inbound, agent.corner.onward), 1e-6F);
    // The far side of an opening catches one of the mesh's own size, but deflects a larger one.
    const float room = std::fabs(first.room);
    const float opening =
        excess == 0 ? 2 * room : std::max(room / 2 - excess, least_margin * agent.radius);
    const float swing = std::min(corner_swing * agent.radius, opening);
    const float squared_speed = agent.acceleration * swing / sharpness;
    agent.corner.run_on =
        std::min(agent.corner.run_on, squared_speed / (2 * planned_braking(agent)));
    const float turning_radius =
        std::min(square(agent.max_speed), squared_speed) / agent.acceleration;
    margin =
        corner_margin * agent.radius + swing_margin * turning_radius * std::min(sharpness, 1.0F);
  }
  agent.corner.margin =
      std::copysign(std::min(margin + excess, std::fabs(first.room) / 2), first.room);
}

/// Notes whether there is a bottleneck ahead in which two of its size cannot pass.
void look_for_bottleneck(Routing& routing, HotAgent& agent, Route& route) {
  const float width = routing.space.passing_width(agent.radius, agent.radius);
  route.looked_over = static_cast<std::uint16_t>(route.corridor.size);
  agent.set(flag::bottleneck_ahead, routing.mesh.may_be_narrower(width) &&
                                        agent.has(flag::takes_turns) &&
                                        routing.narrowest_ahead(agent) < width);
}

/// Whether a place lies on the same floor as another nearby, and not under or over that.
bool is_on_floor_of(const Routing& routing, const HotAgent& agent, nav::Place place,
                    nav::Place other) {
  if (place.poly == other.poly) return true;
  const nav::Mesh& mesh = routing.mesh;
  const auto is_level = [&](nav::Place one) {
    return std::fabs(mesh.height(one) - mesh.height(place)) < mesh.def().agent_height / 4;
  };
  return is_level(other) ||
         is_level(nav::raycast(mesh, routing.space.rules(agent), other, place.at).end);
}

/// Whether the agent can walk straight to its slot.
bool sees_slot(const Routing& routing, const HotAgent& agent, const Route& route,
               const nav::Corner& first) {
  if (!route.has_slot()) return false;
  const float lead = first.kind == nav::CornerKind::end ? huge : distance(route.slot, route.end.at);
  if (distance(agent.place.at, route.slot) > 2 * lead + agent.radius) return false;
  const nav::Rules rules = routing.rules(agent);
  const nav::Ray ray = nav::raycast(routing.mesh, rules, agent.place, route.slot);
  const float rate = rules.cost(routing.mesh.poly(route.end.poly));
  const float own_rate = rules.cost(routing.mesh.poly(agent.place.poly));
  return distance(ray.end.at, route.slot) < 0.01F * agent.radius &&
         ray.cost <= 1.001F * std::max(rate, own_rate) * distance(agent.place.at, route.slot) &&
         is_on_floor_of(routing, agent, ray.end, route.end);
}

/// Of the corridor's polygons up to a corner.
std::uint8_t costliest_area(const Routing& routing, const HotAgent& agent,
                            const nav::Corner& last) {
  const auto& costs = routing.space.filter_of(agent).area_costs;
  std::uint8_t area = routing.mesh.poly(agent.place.poly).area;
  for (const nav::PolyIndex poly : routing.corridor(agent).subspan(last.index)) {
    if (const std::uint8_t other = routing.mesh.poly(poly).area; costs[other] > costs[area])
      area = other;
  }
  return area;
}

/// Whether the corner after the cached one has come into sight.
bool has_rounded_corner(const HotAgent& agent) {
  return cross(agent.corner.onward, agent.place.at - agent.corner.at) * agent.corner.margin < 0;
}

void update_corner(Routing& routing, HotAgent& agent) {
  Route& route = routing.route(agent);
  const auto look = [&] {
    return nav::next_corner(routing.mesh, routing.space.filter_of(agent),
                            routing.corridors.view(route.corridor), agent.place.at, route.end.at,
                            route.sees_corner);
  };
  const bool retries = agent.update_count % updates_between_shortcuts == 0 &&
                       route.corner_kind == nav::CornerKind::turn && route.may_cut_later != 0;
  const bool is_routine =
      agent.corner_stale == 0 && !retries && !route.has_slot() && !has_rounded_corner(agent);
  // Mostly it still has the corner that it had, and all that follows from that still holds.
  nav::Corner first{agent.corner.at, route.corner_kind};
  if (!is_routine || !route.sees_corner.holds(agent.place.at - agent.corner.at)) first = look();
  if (is_routine && first.at == agent.corner.at && first.kind == route.corner_kind) {
    if (route.looked_over != static_cast<std::uint16_t>(route.corridor.size))
      look_for_bottleneck(routing, agent, route);
    return;
  }
  if (retries) route.shortcut_tried_at = nowhere;
  nav::Corner second = corner_after(routing, agent, route, first);
  for (int cuts = 0; cuts < most_cuts && take_shortcut(routing, agent, route, first, second);
       ++cuts) {
    first = look();
    second = corner_after(routing, agent, route, first);
  }
  if (second.kind == nav::CornerKind::broken) agent.deferred |= deferred::corridor_lost;
  // A goal on a vertex is no corner to keep clear of.
  if (second.kind == nav::CornerKind::end &&
      distance(first.at, second.at) <= routing.mesh.tolerance())
    first = second;
  if (sees_slot(routing, agent, route, first)) {
    first = {route.slot};
    route.sees_corner = nav::Wedge::closed();
  }
  route.corner_kind = first.kind;
  agent.costliest_area = costliest_area(routing, agent, second);
  agent.corner_stale = 0;
  look_for_bottleneck(routing, agent, route);
  aim_at(routing, first, second, agent);
}

}  // namespace

void update_corners(Routing& routing, const Chunk::Members& walkers) {
  const std::span<HotAgent> agents = routing.store.hot;
  const Chunk::Members looking = list_stale_corners(agents, walkers);
  for (const std::uint32_t index : looking) {
    prefetch_whole(routing.route(agents[index]));
    prefetch(&routing.mesh.poly(agents[index].place.poly));
  }
  for (const std::uint32_t index : looking) {
    prefetch(&routing.corridor(agents[index]).back());
    routing.mesh.prefetch_sides(agents[index].place.poly);
  }
  for (const std::uint32_t index : looking) update_corner(routing, agents[index]);
}

}  // namespace throng::sim
