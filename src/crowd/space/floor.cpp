#include "crowd/space/floor.hpp"

#include "nav/locate.hpp"
#include "nav/queries.hpp"
#include "nav/walk.hpp"
#include "nav/way_around.hpp"

namespace throng::sim {

namespace {

// A way that blockers shut is sought again this many times, each time by other polygons.
constexpr int most_tries = 8;

}  // namespace

Floor::Floor(const Space& space, const WalkerOptions& options)
    : space_(space), mesh_(space.mesh), shut_(space.store.memory) {
  const float radius = options.radius > 0 ? options.radius : mesh_.def().agent_radius;
  rules_ = {&space.filters[options.filter.index], space.doors.shut(), space.gap_needed(radius)};
  walker_ = {radius, mesh_.def().agent_height};
  if (!space.has_changed()) return;
  space.doors.find_shut(mesh_, shut_);
  rules_.shut = shut_.empty() ? nullptr : shut_.data();
}

Result<nav::Place> Floor::place(const char* name, Vec3 point) const {
  return nav::place_point(mesh_, rules_, name, point, space_.store.settings.placement_reach);
}

bool Floor::sees(nav::Place from, const HotAgent& agent) const {
  const nav::Ray ray = nav::raycast(mesh_, rules_, from, agent.place.at);
  return ray.reached() && std::fabs(point(ray.end).y - agent.y) < agent.height / 2 &&
         !space_.obstacles.index().stop({0, agent.height / 2}, point(from), agent.position());
}

void Floor::append(Path& path, nav::Corridor corridor, nav::Place from, Vec2 end) const {
  const Path part = nav::describe_path(mesh_, corridor, point(from), end);
  path.corners.insert(path.corners.end(), part.corners.begin(), part.corners.end());
  path.corridor.insert(path.corridor.end(), part.corridor.begin(), part.corridor.end());
  path.end = part.end;
}

Path Floor::find_path(nav::Place from, nav::Place goal) const {
  nav::Rules rules = rules_;
  Path path{.start = mesh_.to_world(from)};
  Array<nav::PolyIndex> corridor(space_.store.memory);
  Array<nav::CongestionCost> congestion(space_.store.memory);
  nav::WayAround way_around(space_.store.memory);
  const nav::Blockers& blockers = space_.obstacles.index();
  const nav::Place start = from;
  nav::Place end = nav::find_corridor(mesh_, rules, from, goal, corridor);
  path.partial = end != goal;
  for (int tries = 0;;) {
    const nav::Blockage blockage =
        nav::find_blockage(mesh_, blockers, walker_, corridor, from.at, end.at, huge);
    if (!blockage.found) {
      append(path, corridor, from, end.at);
      break;
    }
    using Outcome = nav::WayAround::Outcome;
    // The way around starts at the last corner before the blockage.
    while (true) {
      const nav::Corner corner = nav::next_corner(mesh_, corridor, from.at, end.at);
      if (corner.kind != nav::CornerKind::turn || corner.index < blockage.index) break;
      append(path, nav::Corridor(corridor).subspan(corner.index + 1), from, corner.at);
      corridor.resize(corner.index + 1);
      from = {corner.at, corridor.back()};
    }
    const Outcome outcome =
        blockage.rejoin ? way_around.search(mesh_, rules, blockers, walker_, from, blockage.rejoin)
                        : Outcome::sealed;
    if (outcome == Outcome::found) {
      for (const nav::Place& corner : way_around.corners()) {
        nav::Trail trail;
        nav::raycast(mesh_, rules, from, corner.at, &trail);
        for (const nav::PolyIndex poly : trail) path.corridor.push_back(mesh_.detail(poly).ref);
        path.corners.push_back({mesh_.to_world(corner)});
        from = corner;
      }
      corridor.resize(blockage.rejoin_index + 1);
    } else if (blockage.rejoin && corridor.size() > 1 && ++tries < most_tries) {
      congestion.push_back(nav::congestion_cost_after(corridor, blockage.index, max_coordinate));
      std::sort(congestion.begin(), congestion.end(),
                [](const auto& a, const auto& b) { return a.key < b.key; });
      rules.congestion = congestion;
      from = start;
      end = nav::find_corridor(mesh_, rules, from, goal, corridor);
      path.corners.clear();
      path.corridor.clear();
    } else {
      append(path, nav::Corridor(corridor).subspan(blockage.index), from, blockage.before.at);
      path.partial = true;
      break;
    }
  }
  path.corridor.erase(std::unique(path.corridor.begin(), path.corridor.end()), path.corridor.end());
  nav::measure(path);
  return path;
}

/// How much of a free line an agent larger than the mesh's own can walk before it touches a wall.
float Floor::share_that_fits(nav::Place from, Vec2 to, Vec2& normal) const {
  const float excess = space_.excess(walker_.radius);
  nav::Blockers walls(space_.store.memory);
  nav::Box box;
  box.include(point(from));
  box.include(point(nav::raycast(mesh_, rules_, from, to).end));
  mesh_.each_poly_in(box.grown({excess, walker_.height / 2, excess}), [&](nav::PolyIndex poly) {
    if (!mesh_.admits(rules_, poly)) return;
    for (const nav::Edge& side : mesh_.sides(poly)) {
      if (mesh_.admits(rules_, side.neighbour)) continue;
      walls.add({{mix(side.a, side.b, 0.5F),
                  right_of(side.inward),
                  {distance(side.a, side.b) / 2, 0},
                  0,
                  -huge,
                  huge}});
    }
  });
  walls.index();
  return walls.free_share({excess, 0}, lift(from.at), lift(to), normal);
}

RayHit Floor::raycast(nav::Place from, Vec2 to) const {
  nav::Ray ray = nav::raycast(mesh_, rules_, from, to);
  RayHit hit{
      !ray.reached(), ray.fraction, {}, ray.wall != nullptr ? lift(ray.wall->inward) : Vec3{}};
  const auto cut_short = [&](float share, Vec2 normal) {
    if (share >= 1) return;
    hit = {true, hit.fraction * share, {}, lift(normal)};
    ray = nav::raycast(mesh_, rules_, from, mix(from.at, ray.end.at, share));
  };
  Vec2 normal;
  float share = space_.obstacles.index().free_share(walker_, point(from), point(ray.end), normal);
  cut_short(share, normal);
  share = rules_.width > 0 ? share_that_fits(from, ray.end.at, normal) : 1;
  cut_short(share, normal);
  hit.end = {mesh_.to_world(ray.end), mesh_.detail(ray.end.poly).ref};
  return hit;
}

}  // namespace throng::sim
