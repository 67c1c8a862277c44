#include "crowd/danger/route.hpp"

#include "crowd/danger/layer_weights.hpp"
#include "influence/probe.hpp"
#include "influence/route.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

using influence::Node;
using influence::Reading;
using influence::Window;

// A stamp snaps to cells and walkers jostle, so a cell next to danger has this share of its cost.
constexpr float fringe_share = 0.5F;
// Seconds between an agent's looks at the lasting danger on its way.
constexpr double review_period = 0.5;
// In cells: it looks for danger this far along its corridor, plans a route to a point this far
// along, and strays this far to any side. Together they bound one search at some 65,000 cells.
constexpr float lookout = 96;
constexpr float route_length = 128;
constexpr std::int32_t route_room = 64;
// In cells. A goal that has moved further needs a new route, and one that is nearer needs none.
constexpr float goal_slack = 3;
// In cells. A corner is passed this near, once the one after it is in sight.
constexpr float corner_slack = 1.5F;
// In cells. A ray that stops this near a corner, as on the wall that it lies on, has got there.
constexpr float ray_slack = 0.25F;

/// The part of a corridor that one route may replace.
struct Stretch {
  influence::Footing end;
  Window bounds;
  bool endangered = false;
};

/// Whether lasting danger lies on a line, within the lookout of an agent at `start`.
bool is_endangered(influence::Probe& probe, Vec3 from, Vec3 to, Vec2 start) {
  const auto samples = static_cast<std::uint32_t>(length(flat(to - from))) + 1;
  for (std::uint32_t sample = 1; sample <= samples; ++sample) {
    const Vec3 point =
        from + (to - from) * (static_cast<float>(sample) / static_cast<float>(samples));
    if (length_squared(flat(point) - start) > square(lookout)) return false;
    if (probe.at(flat(point), point.y, probe.moment(Reading::lasting)) > 0) return true;
  }
  return false;
}

nav::Place place_of(const nav::Corner& corner, nav::Corridor corridor) {
  if (corner.kind == nav::CornerKind::end) return {corner.at, corridor.front()};
  return {corner.at,
          corridor[corner.kind == nav::CornerKind::link ? corner.index + 1 : corner.index]};
}

/// Follows the corridor to its end, or to the edge of a route's range.
Stretch look_along_corridor(const Danger& danger, const HotAgent& agent, const Reading& reading) {
  const influence::Terrain& terrain = danger.terrain();
  const Route& own = danger.routing.route(agent);
  const nav::Corridor corridor = danger.routing.corridor(agent);
  const Vec2 start = danger.point_of(agent);
  Stretch stretch{terrain.footing(agent.place), Window::around(influence::coord_of(start), 0)};
  influence::Probe probe(reading);
  bool is_at_link = false;
  const auto add = [&](Vec2 from, const nav::Corner& corner) {
    const Vec3 last = stretch.end.point;
    const float room = (route_length - distance(start, flat(last))) * terrain.cell_size();
    const bool cut_short = distance(from, corner.at) > room;
    const bool is_link = std::exchange(is_at_link, corner.kind == nav::CornerKind::link);
    if (cut_short && is_link) return false;
    const Vec2 edge = from + limit_length(corner.at - from, room);
    stretch.end = terrain.footing(cut_short ? nav::raycast(danger.mesh, danger.space.rules(agent),
                                                           {from, stretch.end.poly}, edge)
                                                  .end
                                            : place_of(corner, corridor));
    stretch.bounds = stretch.bounds.including(influence::coord_of(flat(stretch.end.point)));
    stretch.endangered =
        stretch.endangered ||
        is_endangered(probe, is_link ? stretch.end.point : last, stretch.end.point, start);
    return !cut_short;
  };
  nav::each_stretch(danger.mesh, danger.space.filter_of(agent), corridor, agent.place.at,
                    own.end.at, add);
  return stretch;
}

/// Makes a route of `Danger::nodes`, which lead from the agent's cell onward.
void take_route(Danger& danger, HotAgent& agent, bool inward) {
  const influence::Terrain& terrain = danger.terrain();
  const std::optional<influence::Jump> jump = cut_at_link(danger.region, danger.nodes, inward);
  pull_tight(danger.region, danger.nodes);
  // The first corner is the agent's own cell. It stays in case the second is hidden from the agent.
  PathOverride route{.stops = danger.nodes.size() <= PathOverride::capacity ? 1U : 0U};
  for (const Node node : danger.nodes) {
    if (route.count == PathOverride::capacity) break;
    route.add(terrain.to_local(danger.region.point(node)));
  }
  std::optional<LinkEnds> link;
  if (jump && route.stops != 0) {
    const auto local = [&](Vec3 point) { return lift(terrain.to_local(flat(point)), point.y); };
    link = {local(jump->near_end), local(jump->far_end)};
    route.corners[route.count - 1] = flat(link->entry);
  }
  begin_route(danger, agent, route, link);
}

bool is_alike(const nav::Rules& a, const nav::Rules& b) {
  return a.filter == b.filter && a.height == b.height && a.width == b.width;
}

/// One search from a goal, which serves all who are bound there with the same layer weights.
class SharedSearch {
 public:
  explicit SharedSearch(Danger& danger) : danger_(danger) {}

  /// Returns false if the agent has to wait for credit.
  bool review(DangerState& state, HotAgent& agent) {
    const Route& own = danger_.routing.route(agent);
    const LayerWeights weights(danger_, state);
    const Vec2 goal = danger_.terrain().to_cells(own.end.at);
    const bool near_goal = distance(goal, danger_.point_of(agent)) < goal_slack;
    if (!weights.reading().has_lasting() ||
        (near_goal && own.corner_kind == nav::CornerKind::end)) {
      drop_route(agent);
      return true;
    }
    if (agent.has(flag::around_danger) && state.route_lost == 0 &&
        state.revision == weights.revision() && distance(goal, state.route_goal) < goal_slack) {
      return true;
    }
    const bool may_share =
        weights_ && own.end == goal_ && is_alike(danger_rules(danger_, agent), rules_) &&
        weights.same_as(*weights_) &&
        bounds_.grown(route_room / 2).holds(influence::coord_of(danger_.point_of(agent)));
    if (danger_.credit <= 0 && !may_share) return false;
    const Stretch stretch = look_along_corridor(danger_, agent, weights.reading());
    if (!stretch.endangered && !agent.has(flag::around_danger)) return true;
    if (!may_share) start_search(agent, weights, stretch);
    state.revision = weights.revision();
    state.route_goal = goal;
    finish_search(agent);
    return true;
  }

 private:
  void drop_route(HotAgent& agent) {
    if (agent.has(flag::around_danger)) danger_.routing.request_path(agent);
    PathOverrides::end(agent, flag::around_danger);
  }

  void start_search(const HotAgent& agent, const LayerWeights& weights, const Stretch& stretch) {
    reading_ = weights_.emplace(weights).reading();
    goal_ = danger_.routing.route(agent).end;
    rules_ = danger_rules(danger_, agent);
    bounds_ = stretch.bounds;
    start_region(danger_, agent, *reading_, Reading::lasting, influence::Links::inward,
                 bounds_.grown(route_room));
    const Node end = danger_.region.node_near(stretch.end);
    danger_.dijkstra.start(danger_.region);
    if (end != none) danger_.dijkstra.seed(end);
  }

  void finish_search(HotAgent& agent) {
    const Node start = danger_.region.node_near(danger_.footing_of(agent));
    const std::uint32_t before = danger_.dijkstra.settled_count();
    const bool found = start != none && search_to(danger_.region, danger_.dijkstra, start, none);
    danger_.credit -= danger_.dijkstra.settled_count() - before;
    if (!found) {
      drop_route(agent);
      return;
    }
    trace(danger_.dijkstra, start, danger_.nodes);
    take_route(danger_, agent, true);
  }

  Danger& danger_;
  std::optional<LayerWeights> weights_;
  std::optional<Reading> reading_;
  nav::Place goal_;
  nav::Rules rules_;
  Window bounds_;
};

}  // namespace

void start_region(Danger& danger, const HotAgent& agent, const Reading& reading, float ahead,
                  influence::Links links, std::optional<Window> bounds) {
  danger.region.start(danger.map.ground(),
                      {&reading, ahead, 1, fringe_share, danger_rules(danger, agent), bounds, links,
                       &danger.space.immovables.blockers(), body_of(agent)});
}

float danger_around(influence::Region& region, Node node) {
  float highest = std::max(region.value(node), 0.0F);
  region.each_neighbour(node,
                        [&](Node next, float) { highest = std::max(highest, region.value(next)); });
  return highest;
}

void begin_route(Danger& danger, HotAgent& agent, const PathOverride& route,
                 const std::optional<LinkEnds>& link) {
  if (danger.routing.overrides.retreat_of(agent) != nullptr) return;
  danger.routing.overrides.begin(agent, flag::around_danger, route);
  DangerState& state = danger.states[agent.handle];
  state.route_lost = 0;
  state.ends_at_link = link ? 1 : 0;
  state.link = link.value_or(LinkEnds{});
}

void take_route_to(Danger& danger, HotAgent& agent, Node end) {
  trace(danger.dijkstra, end, danger.nodes);
  std::ranges::reverse(danger.nodes);
  take_route(danger, agent, false);
}

bool can_walk_to(const Danger& danger, const HotAgent& agent, Vec2 point) {
  const nav::Ray ray = nav::raycast(danger.mesh, danger_rules(danger, agent), agent.place, point);
  return ray.cost < huge &&
         (ray.reached() || danger.cells(distance(ray.end.at, point)) < ray_slack);
}

bool has_lasting_danger(const Danger& danger, const HotAgent& agent, nav::Place from,
                        nav::Place to) {
  const LayerWeights weights(danger, danger.states[agent.handle]);
  const Reading reading = weights.reading();
  if (!reading.has_lasting()) return false;
  influence::Probe probe(reading);
  const Vec3 start = danger.terrain().footing(from).point;
  return is_endangered(probe, start, danger.terrain().footing(to).point, flat(start));
}

void advance_route(const Danger& danger, const HotAgent& agent, PathOverride& route) {
  const float stride = danger.cells(agent.max_speed * danger.store.clock.dt);
  // A large body cannot get to a corner that lies by a wall.
  const float excess = danger.cells(danger.space.excess(agent.radius));
  for (; !route.on_last_leg(); ++route.next) {
    const Vec2 inbound = route.next > 0 ? route.corner() - route.corners[route.next - 1] : Vec2{};
    const float far = danger.distance_to(route, agent);
    if (far <= std::max(stride, ray_slack)) continue;
    const bool near =
        far < corner_slack + 2 * excess || dot(agent.place.at - route.corner(), inbound) >= 0;
    if (!near || !can_walk_to(danger, agent, route.corners[route.next + 1])) return;
  }
}

void plan_danger_routes(Danger& danger) {
  const Clock& clock = danger.store.clock;
  SharedSearch search(danger);
  serve_in_turn(danger.states.size(), danger.route_cursor, [&](std::uint32_t index) {
    DangerState& state = danger.states.all()[index];
    if (state.review_at > clock.time || state.led != Lead::nothing || state.order == 0) return true;
    HotAgent& agent = danger.store.agent(state.handle);
    const Route& own = danger.routing.route(agent);
    if (agent.drive != Drive::path || !own.has_corridor()) return true;
    // A corridor that is being replaced may lead the wrong way.
    if (own.ticket != 0 && !agent.has(flag::around_danger)) return true;
    if (!search.review(state, agent)) return false;
    state.review_at =
        clock.time + review_period * (0.5 + Random(agent.handle + clock.steps).next());
    return true;
  });
}

}  // namespace throng::sim
