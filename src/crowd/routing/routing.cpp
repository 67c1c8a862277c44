#include "crowd/routing/routing.hpp"

#include "crowd/motion/clearance.hpp"

namespace throng::sim {

void Routing::reset_agent(std::uint32_t handle) {
  if (handle < routes.size()) corridors.release(routes[handle].corridor);
  reset_entry(routes, handle);
  asked_terms.remove(handle);
  setbacks.remove(handle);
}

bool Routing::has_usable_corridor(const HotAgent& agent) const {
  if (!route(agent).has_corridor()) return false;
  const auto survives = [&](nav::PolyIndex poly) { return space.survives(poly); };
  return !space.has_changed() || std::ranges::all_of(corridor(agent), survives);
}

float Routing::narrowest_ahead(const HotAgent& agent) const {
  constexpr std::size_t polygons_watched = 8;
  const nav::Corridor own = corridor(agent);
  float narrowest = huge;
  for (const nav::PolyIndex poly : own.last(std::min(own.size(), polygons_watched))) {
    narrowest = std::min(narrowest, mesh.poly(poly).narrowest);
  }
  return narrowest;
}

void Routing::request_path(const HotAgent& agent) {
  Route& own = route(agent);
  if (own.ticket != 0) return;
  own.review_is_due = 0;
  own.squeeze = space.stoops(agent) ? Squeeze::height : Squeeze::no;
  if (is_wedged(space, agent)) own.squeeze = Squeeze::width;
  own.ticket = queue.add(agent, own, rules(agent).width);
}

void Routing::take_corridor(HotAgent& agent, nav::Corridor found, nav::Place end) {
  Route& own = route(agent);
  corridors.assign(own.corridor, found);
  own.end = end;
  own.strays = own.is_coarse = 0;
  own.shortcut_tried_at = nowhere;
  agent.set(flag::path_unchecked, true);
  agent.set(flag::path_cut_short | flag::has_via, false);
  agent.corner_stale = 1;
  if (overrides.retreat_of(agent) == nullptr) PathOverrides::end(agent, flag::around_blocker);
}

void Routing::clear_route(HotAgent& agent) {
  route(agent).corridor.size = 0;
  route(agent).ticket = route(agent).is_coarse = route(agent).only_waits = 0;
  set_slot(agent, nowhere);
  agent.drop_via();
  PathOverrides::end(agent, flag::around_blocker);
}

void Routing::set_slot(HotAgent& agent, Vec2 slot) {
  if (std::exchange(route(agent).slot, slot) == slot) return;
  agent.set(flag::has_slot, route(agent).has_slot());
  agent.drop_via();
  agent.corner_stale = 1;
}

void Routing::take_post(const HotAgent& agent) {
  Route& own = route(agent);
  corridors.assign(own.corridor, {&agent.place.poly, 1});
  own.goal = own.end = agent.place;
  own.rest_distance = 0;
}

bool Routing::search_nearby(const nav::Rules& search_rules, nav::Place from, nav::Place to,
                            std::uint32_t budget) {
  local_search_.start(from, nav::Search::Direction::from_root);
  return finish_search(search_rules, to, budget);
}

bool Routing::search_back(const nav::Rules& search_rules, nav::Place from, nav::Place to,
                          std::uint32_t budget) {
  local_search_.start(to, nav::Search::Direction::to_root);
  return finish_search(search_rules, from, budget);
}

bool Routing::finish_search(const nav::Rules& search_rules, nav::Place target,
                            std::uint32_t budget) {
  local_search_.aim(mesh, search_rules, target);
  std::uint32_t left = budget;
  const nav::Search::Outcome outcome = local_search_.finish(mesh, search_rules, left);
  store.stats.search_nodes += budget - left;
  if (outcome != nav::Search::Outcome::found) return false;
  constexpr std::uint32_t usual_polys = 64;
  make_room(polys, usual_polys);
  polys.resize(local_search_.corridor_size());
  local_search_.write_corridor(polys);
  return true;
}

}  // namespace throng::sim
