// The best places within a walk.
#include "influence/queries.hpp"
#include "influence/query_space.hpp"

namespace throng::influence {

namespace {

struct Candidate {
  float score = 0;
  Node node = none;
};

Status check_options(const SpotOptions& options, std::uint32_t count, float cell_size) {
  return Check()
      .within("the count of spots", count, 1, InfluenceMap::max_search_cells)
      .within("walk_distance", options.walk_distance, 0, InfluenceMap::max_walk_cells * cell_size)
      .not_negative("distance_cost", options.distance_cost)
      .not_negative("spacing", options.spacing)
      .point("the target", options.target)
      .not_negative("min_range", options.min_range)
      .within("max_range", options.max_range, options.max_range == 0 ? 0 : options.min_range,
              max_coordinate)
      .within("the sight rule", static_cast<double>(options.sight), 0,
              static_cast<double>(SightRule::hidden))
      .point("the last choice", options.last.value_or(Vec3{}))
      .not_negative("last_bonus", options.last_bonus)
      .status();
}

/// Every cell within the walk and the range, best first, and of equals the nearest first.
std::vector<Candidate> rank_cells(QuerySpace& space, Node start, const SpotOptions& options) {
  const Terrain& terrain = space.ground.terrain();
  const float cell = terrain.cell_size();
  const Vec2 target = flat(terrain.from_world(options.target));
  const Node last =
      options.last ? space.region.node_near({terrain.from_world(*options.last)}) : none;
  const auto within_walk = [&](Node, float length) {
    return length * cell <= options.walk_distance ? 1 : huge;
  };
  std::vector<Candidate> found;
  space.dijkstra.seed(start);
  while (space.dijkstra.settled_count() < InfluenceMap::max_search_cells) {
    const Node node = space.dijkstra.settle(within_walk);
    if (node == none) break;
    const float range = distance(space.region.point(node), target) * cell;
    if (range < options.min_range || (options.max_range > 0 && range > options.max_range)) continue;
    const float value = space.region.value(node);
    const Candidate candidate{(options.highest ? -value : value) +
                                  options.distance_cost * space.dijkstra[node].length * cell -
                                  (node == last ? options.last_bonus : 0),
                              node};
    found.insert(node == last ? found.begin() : found.end(), candidate);
  }
  std::ranges::stable_sort(found, {}, &Candidate::score);
  return found;
}

}  // namespace

Result<std::vector<Spot>> best_spots(const Reading& reading, Vec3 from, std::uint32_t count,
                                     const SpotOptions& options) {
  const Terrain& terrain = reading.map().terrain();
  if (const Status checked = check_options(options, count, terrain.cell_size()); !checked) {
    return checked.error();
  }
  QuerySpace space({&reading, options.read.ahead});
  const Result<Node> start = space.place("the start", from);
  if (!start) return start.error();
  Footing watcher{terrain.from_world(options.target)};
  if (options.sight != SightRule::any && !terrain.has_own_sight()) {
    const Result<Node> target = space.place("the target", options.target);
    if (!target) return target.error();
    watcher = space.footing(options.target, *target);
  }
  std::vector<Spot> spots;
  for (const Candidate& candidate : rank_cells(space, *start, options)) {
    const Vec3 point = space.region.footing(candidate.node).point;
    const Vec3 position = terrain.to_world(point);
    const auto crowds = [&](const Spot& spot) {
      return length(spot.position - position) < options.spacing;
    };
    if (options.spacing > 0 && std::ranges::any_of(spots, crowds)) continue;
    if (options.sight != SightRule::any &&
        terrain.sees(watcher, point) != (options.sight == SightRule::visible)) {
      continue;
    }
    spots.push_back({position, space.region.value(candidate.node),
                     space.dijkstra[candidate.node].length * terrain.cell_size()});
    if (spots.size() == count) break;
  }
  return spots;
}

}  // namespace throng::influence
