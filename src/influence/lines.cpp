// Values along paths and lines, and the path with the least of them.
#include <tuple>

#include "influence/queries.hpp"
#include "influence/query_space.hpp"
#include "influence/route.hpp"

namespace throng::influence {

namespace {

/// Calls `visit(value, length)` for each square on a line, whatever walls it crosses. The line is
/// walked from `ahead` seconds on, at `pace` seconds a cell.
template <class Visit>
void read_line(const Reading& reading, Vec3 from, Vec3 to, float ahead, float pace, Visit visit) {
  const Ground& ground = reading.map().ground();
  const float whole = distance(flat(from), flat(to));
  Coord at = coord_of(flat(from));
  GridTraversal line(at, flat(from), flat(to));
  for (float entered = 0; entered < 1; at = at + move_offsets[line.take_move()]) {
    const float leaves = std::min(line.leaves_at(), 1.0F);
    const float middle = (entered + leaves) / 2;
    if (leaves > entered) {
      const Cell cell = ground.cell_at({from + (to - from) * middle});
      visit(reading.at(cell, ahead + middle * whole * pace), (leaves - entered) * whole);
    }
    entered = leaves;
  }
}

/// Checks the points, and that the lines to them are not too long in all. Each line starts at
/// `hub`, or without one at the point before.
Status check_lines(const Terrain& terrain, const char* name, std::span<const Vec3> points,
                   const Vec3* hub) {
  Check check;
  double cells = 0;
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (check.point(name, points[index]).failed()) return check.status();
    const Vec3 from = hub != nullptr ? *hub : points[index > 0 ? index - 1 : 0];
    cells += length(flat(points[index] - from)) / terrain.cell_size();
  }
  if (cells <= InfluenceMap::max_search_cells) return {};
  return fail(ErrorCode::limit, "the lines are %g cells long, but one query may look at %u", cells,
              InfluenceMap::max_search_cells);
}

/// Connected parts rule out a path at once, where a search would cover all of one of them.
bool may_be_joined(const Region& region, Node a, Node b) {
  const nav::Mesh* mesh = region.terrain().mesh();
  if (mesh == nullptr) return true;
  const nav::PolyIndex one = region.footing(a).poly;
  const nav::PolyIndex other = region.footing(b).poly;
  return !mesh->holds(one) || !mesh->holds(other) || mesh->part(one) == mesh->part(other);
}

/// Appends the corners of a way with no link, between its exact ends. A cell's own point stays only
/// where an end needs it.
void describe(const Region& region, const Array<Node>& way, const Footing& start,
              const Footing& end, SafePath& path) {
  const auto add = [&](const Footing& corner) {
    const Vec3 position = region.terrain().to_world(corner.point);
    if (!path.points.empty()) path.length += length(flat(position - path.points.back()));
    if (path.points.empty() || position != path.points.back()) path.points.push_back(position);
  };
  Footing last = start;
  add(start);
  for (std::size_t index = 0; index < way.size(); ++index) {
    const Footing next = index + 1 < way.size() ? region.footing(way[index + 1]) : end;
    const bool is_end = index == 0 || index + 1 == way.size();
    if (is_end && region.joins(last, next.point)) continue;
    last = region.footing(way[index]);
    add(last);
  }
  add(end);
  path.links.resize(path.points.size());
}

Result<SafePath> find_safest(QuerySpace& space, Vec3 from, Vec3 to) {
  Region& region = space.region;
  const Result<Cell> first = space.place("the start", from);
  if (!first) return first.error();
  const Result<Cell> last = space.place("the goal", to);
  if (!last) return last.error();
  Footing start = space.footing(from, *first);
  const Footing goal = space.footing(to, *last);
  Node node = region.node_near(start, *first);
  const Node end = region.node_near(goal, *last);
  space.dijkstra.seed(end);
  if (!may_be_joined(region, node, end) ||
      !search_to(region, space.dijkstra, node, InfluenceMap::max_search_cells)) {
    if (space.dijkstra.settled_count() < InfluenceMap::max_search_cells) {
      return fail(ErrorCode::not_found, "no walk leads from the start to the goal");
    }
    return fail(ErrorCode::limit, "no walk was found within %u cells; use larger cells",
                InfluenceMap::max_search_cells);
  }
  SafePath path;
  for (Array<Node> way{Allocator{}};;) {
    trace(space.dijkstra, node, way);
    const std::optional<Jump> jump = cut_at_link(region, way, true);
    pull_tight(region, way);
    describe(region, way, start, jump ? Footing{jump->near_end} : goal, path);
    if (!jump) return path;
    path.links.back() = region.terrain().mesh()->detail(jump->link).ref;
    node = space.dijkstra[way.back()].parent;
    start = space.footing(region.terrain().to_world(jump->far_end), region.cell_of(node));
  }
}

}  // namespace

Result<float> exposure(const Reading& reading, std::span<const Vec3> path,
                       const ExposureOptions& options) {
  const Terrain& terrain = reading.map().terrain();
  Check check;
  if (check.positive("the speed", options.speed).failed()) return check.error();
  if (const Status fits = check_lines(terrain, "a point of the path", path, nullptr); !fits) {
    return fits.error();
  }
  const float pace = terrain.cell_size() / options.speed;
  const float reading_pace = options.predict ? pace : 0;
  double total = 0;
  float ahead = options.read.ahead;
  for (std::size_t index = 1; index < path.size(); ++index) {
    const Vec3 from = terrain.from_world(path[index - 1]);
    const Vec3 to = terrain.from_world(path[index]);
    read_line(reading, from, to, ahead, reading_pace,
              [&](float value, float cells) { total += double{value} * cells * pace; });
    ahead += distance(flat(from), flat(to)) * reading_pace;
  }
  return static_cast<float>(std::clamp<double>(total, -huge, huge));
}

Result<std::vector<Openness>> most_open(const Reading& reading, Vec3 from,
                                        std::span<const Vec3> candidates,
                                        const OpennessOptions& options) {
  const Terrain& terrain = reading.map().terrain();
  Check check;
  check.not_negative("line_weight", options.line_weight).not_negative("the speed", options.speed);
  if (check.failed()) return check.error();
  const Result<Footing> start =
      in_query_space({&reading}, [&](QuerySpace& space) -> Result<Footing> {
        const Result<Cell> cell = space.place("the start", from);
        if (!cell) return cell.error();
        return space.footing(from, *cell);
      });
  if (!start) return start.error();
  if (const Status fits = check_lines(terrain, "a candidate", candidates, &from); !fits) {
    return fits.error();
  }
  const Footing passer = *start;
  const float pace = options.speed > 0 ? std::min(terrain.cell_size() / options.speed, huge) : 0;
  std::vector<Openness> ranked;
  for (const Vec3 candidate : candidates) {
    const Vec3 to = terrain.from_world(candidate);
    const float arrival = options.read.ahead + distance(flat(passer.point), flat(to)) * pace;
    Openness one{count_of(ranked), reading.at(Footing{to}, arrival)};
    one.line_value = one.value;
    read_line(reading, passer.point, to, options.read.ahead, pace,
              [&](float value, float) { one.line_value = std::max(one.line_value, value); });
    one.score = one.value + options.line_weight * one.line_value;
    const Eye eye = terrain.eye_at(to, 0);
    const bool is_in_wall = !eye.place && !terrain.sees_over_edges();
    one.walled_off = is_in_wall || !terrain.sees(terrain.eye_on(passer, 0), eye);
    ranked.push_back(one);
  }
  std::ranges::stable_sort(
      ranked, {}, [](const Openness& one) { return std::tuple(one.walled_off, one.score); });
  return ranked;
}

Result<SafePath> safest_path(const Reading& reading, Vec3 from, Vec3 to,
                             const SafePathOptions& options) {
  Check check;
  check.not_negative("the caution", options.caution)
      .not_negative("the radius", options.radius)
      .not_negative("the height", options.height);
  if (check.failed()) return check.error();
  const Map& map = reading.map();
  const Region::Setting setting{
      .reading = &reading,
      .ahead = options.read.ahead,
      .weight = weight_of(options.caution, map.layer(reading.terms().front().layer.index)),
      .rules = rules_for_body(map.terrain(), options.radius, options.height),
      .links = options.uses_links ? Links::inward : Links::unused};
  return in_query_space(setting, [&](QuerySpace& space) { return find_safest(space, from, to); });
}

}  // namespace throng::influence
