#include "crowd/danger_route.hpp"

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
// In cells: it minds danger this far along its corridor, plans a detour to a point this far along,
// and strays this far to any side. Together they bound one search at some 65,000 cells.
constexpr float lookout = 96;
constexpr float detour_length = 128;
constexpr std::int32_t detour_room = 64;
// In cells. A goal that has moved further needs a new detour, and one that is nearer needs none.
constexpr float goal_slack = 3;
// In cells. A corner is passed this near, once the one after it is in sight.
constexpr float corner_slack = 1.5F;
// In cells. A ray that stops this near a corner, as on the wall that it lies on, has got there.
constexpr float ray_slack = 0.25F;

/// The part of a corridor that one detour may replace.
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

/// Follows the corridor to its end, to a link, or to the edge of a detour's range.
Stretch survey_corridor(const World& world, const Body& body, const Reading& reading) {
  const influence::Terrain& terrain = world.danger->terrain();
  const Mind& mind = world.minds[body.slot];
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  const Vec2 start = world.danger->point_of(body);
  Stretch stretch{terrain.footing(body.place), Window::around(influence::coord_of(start), 0)};
  influence::Probe probe(reading);
  const auto add = [&](Vec2 from, const nav::Corner& corner) {
    const Vec3 last = stretch.end.point;
    const float room = (detour_length - distance(start, flat(last))) * terrain.cell_size();
    const bool cut_short = distance(from, corner.at) > room;
    const Vec2 edge = from + limit_length(corner.at - from, room);
    stretch.end = terrain.footing(
        cut_short ? nav::raycast(world.mesh, world.rules(body), {from, stretch.end.poly}, edge).end
                  : place_of(corner, corridor));
    stretch.bounds = stretch.bounds.including(influence::coord_of(flat(stretch.end.point)));
    stretch.endangered = stretch.endangered || is_endangered(probe, last, stretch.end.point, start);
    return !cut_short && corner.kind == nav::CornerKind::turn;
  };
  nav::each_stretch(world.mesh, corridor, body.place.at, mind.end.at, add);
  return stretch;
}

/// Makes a route of `Danger::nodes`, which lead from the agent's cell onward.
void take_route(Danger& danger, Route& route) {
  pull_tight(danger.region, danger.nodes);
  // The first corner is the agent's own cell. It stays in case the second is hidden from the agent.
  route = {.count = std::min(count_of(danger.nodes), Route::capacity),
           .whole = danger.nodes.size() <= Route::capacity ? 1U : 0U};
  for (std::uint32_t index = 0; index < route.count; ++index) {
    route.corners[index] = danger.region.point(danger.nodes[index]);
  }
}

/// One search from a goal, which serves all who are bound there with the same fears.
class Detours {
 public:
  explicit Detours(World& world) : world_(world), danger_(*world.danger) {}

  /// Returns false if the agent has to wait for credit.
  bool review(Wary& wary, const Body& body) {
    const Mind& mind = world_.minds[body.slot];
    const Fears fears(danger_, wary);
    const Vec2 goal = danger_.terrain().to_cells(mind.end.at);
    const bool near_goal = distance(goal, danger_.point_of(body)) < goal_slack;
    if (!fears.any_lasting() || (near_goal && mind.corner_kind == nav::CornerKind::end)) {
      drop_route(wary);
      return true;
    }
    if (wary.route.active() && wary.route.lost == 0 && wary.revision == fears.revision() &&
        distance(goal, wary.route_goal) < goal_slack) {
      return true;
    }
    const bool may_share =
        fears_ && mind.end == goal_ && body.filter == filter_ && fears.same_as(*fears_) &&
        bounds_.grown(detour_room / 2).holds(influence::coord_of(danger_.point_of(body)));
    if (danger_.credit <= 0 && !may_share) return false;
    const Stretch stretch = survey_corridor(world_, body, fears.reading());
    if (!stretch.endangered && !wary.route.active()) return true;
    if (!may_share) start_search(body, fears, stretch);
    wary.revision = fears.revision();
    wary.route_goal = goal;
    finish_search(wary, body);
    return true;
  }

 private:
  void drop_route(Wary& wary) {
    if (wary.route.active()) request_path(world_, wary.agent.index);
    wary.route = {};
  }

  void start_search(const Body& body, const Fears& fears, const Stretch& stretch) {
    reading_ = fears_.emplace(fears).reading();
    goal_ = world_.minds[body.slot].end;
    filter_ = body.filter;
    bounds_ = stretch.bounds;
    start_region(world_, body, *reading_, Reading::lasting, bounds_.grown(detour_room));
    const Node end = danger_.region.node_near(stretch.end);
    danger_.dijkstra.start(danger_.region);
    if (end != none) danger_.dijkstra.seed(end);
  }

  void finish_search(Wary& wary, const Body& body) {
    const Node start = danger_.region.node_near(danger_.footing_of(body));
    const std::uint32_t before = danger_.dijkstra.settled_count();
    const bool found = start != none && search_to(danger_.region, danger_.dijkstra, start, none);
    danger_.credit -= danger_.dijkstra.settled_count() - before;
    if (!found) {
      drop_route(wary);
      return;
    }
    trace(danger_.dijkstra, start, danger_.nodes);
    take_route(danger_, wary.route);
  }

  World& world_;
  Danger& danger_;
  std::optional<Fears> fears_;
  std::optional<Reading> reading_;
  nav::Place goal_;
  std::uint32_t filter_ = 0;
  Window bounds_;
};

}  // namespace

void start_region(World& world, const Body& body, const Reading& reading, float ahead,
                  std::optional<Window> bounds) {
  world.danger->region.start(world.danger->map.ground(),
                             {&reading, ahead, 1, fringe_share, world.rules(body), bounds});
}

void take_route_to(Danger& danger, Node end, Route& route) {
  trace(danger.dijkstra, end, danger.nodes);
  std::ranges::reverse(danger.nodes);
  take_route(danger, route);
}

bool can_walk_to(const World& world, const Body& body, Vec2 point) {
  const influence::Terrain& terrain = world.danger->terrain();
  const nav::Ray ray =
      nav::raycast(world.mesh, world.rules(body), body.place, terrain.to_local(point));
  return ray.reached() || distance(terrain.to_cells(ray.end.at), point) < ray_slack;
}

void advance_route(const World& world, const Body& body, Route& route) {
  const Vec2 at = world.danger->point_of(body);
  const float stride = world.danger->cells(body.max_speed * world.dt);
  while (route.next + 1 < route.count) {
    const Vec2 corner = route.corners[route.next];
    const Vec2 onward = route.corners[route.next + 1];
    const Vec2 inbound = route.next > 0 ? corner - route.corners[route.next - 1] : Vec2{};
    const float far = distance(at, corner);
    const bool beyond = dot(at - corner, inbound) >= 0;
    if (far > std::max(stride, ray_slack) &&
        !((far < corner_slack || beyond) && can_walk_to(world, body, onward))) {
      return;
    }
    ++route.next;
  }
}

void plan_detours(World& world) {
  Danger& danger = *world.danger;
  Detours detours(world);
  const std::uint32_t count = count_of(danger.wary);
  std::uint32_t first_waiting = none;
  for (std::uint32_t turn = 0, index = danger.route_cursor; turn < count; ++turn, ++index) {
    if (index >= count) index = 0;
    Wary& wary = danger.wary[index];
    if (wary.review_at > world.time || wary.led != 0 || wary.order == 0) continue;
    const Body& body = world.body_of(wary.agent.index);
    const Mind& mind = world.minds[body.slot];
    // A corridor that is being replaced may lead the wrong way.
    if (body.drive != Drive::path || mind.corridor.size == 0 ||
        (mind.ticket != 0 && !wary.route.active()))
      continue;
    if (detours.review(wary, body)) {
      wary.review_at = world.time + review_period * (0.5 + Random(body.slot + world.steps).next());
    } else if (first_waiting == none) {
      first_waiting = index;
    }
  }
  if (first_waiting != none) danger.route_cursor = first_waiting;
}

}  // namespace throng::sim
