#include "scene/spawn_zones.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "body_grid.hpp"
#include "scene/placement.hpp"

namespace throng::io {
namespace {

constexpr std::size_t most_zones = 4;
/// Zones are chosen among the more open half of this many random points.
constexpr int candidate_count = 64;
/// In agent heights. A point this far from the walls always counts as open.
constexpr float open_clearance = 1.5F;
/// A group at rest covers this share of the disc around its goal.
constexpr float resting_share = 0.55F;

/// One pass over the zones, with bodies kept this many times their size apart.
struct Packing {
  float room;
  int tries;  ///< Around each spot, before it counts as enclosed.
};

/// People stand loosely while they can. Any tighter than the last, and they cannot pass each other.
constexpr std::array<Packing, 2> packings{{{1.6F, 16}, {1.25F, 64}}};
/// How far from a spot the next is sought, in the gaps between two.
constexpr float search_reach = 2;

double area_of(const PolygonInfo& polygon) {
  const Vec3 first = polygon.edges.front().start;
  double twice = 0;
  for (std::size_t k = 2; k < polygon.edges.size(); ++k) {
    const Vec3 a = polygon.edges[k - 1].start;
    const Vec3 b = polygon.edges[k].start;
    twice += (a.x - first.x) * (b.z - first.z) - (a.z - first.z) * (b.x - first.x);
  }
  return std::fabs(twice) / 2;
}

std::vector<PolygonInfo> largest_part(const NavMesh& mesh) {
  std::vector<PolygonInfo> polygons = mesh.polygons();
  std::erase_if(polygons, [](const PolygonInfo& polygon) { return polygon.flags == 0; });
  std::map<std::uint32_t, double> areas;
  for (const PolygonInfo& polygon : polygons) areas[polygon.part] += area_of(polygon);
  const auto largest = std::max_element(
      areas.begin(), areas.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  std::erase_if(polygons,
                [&](const PolygonInfo& polygon) { return polygon.part != largest->first; });
  return polygons;
}

/// A weighted mean of the corners. Cubed weights spread it widely, yet never onto an edge.
Vec3 point_in(const PolygonInfo& polygon, std::mt19937_64& random) {
  Vec3 mean = polygon.edges.front().start;
  float total = 0;
  for (const PolygonEdge& edge : polygon.edges) {
    const float share = random_between(random, 0.1F, 1);
    const float weight = share * share * share;
    total += weight;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      mean.*axis += (edge.start.*axis - mean.*axis) * (weight / total);
    }
  }
  return mean;
}

/// Drops the points that have the least room, where a group that arrives would plug the way.
void keep_open_ground(const NavMesh& mesh, std::vector<Vec3>& points) {
  constexpr float slant = 0.707F;
  constexpr std::array<std::array<float, 2>, 4> axes{
      {{1, 0}, {0, 1}, {slant, slant}, {slant, -slant}}};
  const float reach = open_clearance * mesh.info().def.agent_height;
  const auto clearance = [&](Vec3 point) {
    float least = 1;
    for (const auto& [x, z] : axes) {
      for (const float length : {reach, -reach}) {
        const auto ray = mesh.raycast(point, {point.x + x * length, point.y, point.z + z * length});
        least = std::min(least, ray ? ray->fraction : 0);
      }
    }
    return least;
  };
  std::vector<float> clearances(points.size());
  std::ranges::transform(points, clearances.begin(), clearance);
  std::ranges::sort(clearances);
  const float median = clearances[clearances.size() / 2];
  std::erase_if(points, [&](Vec3 point) { return clearance(point) < median; });
}

/// They are spread by area.
std::vector<Vec3> find_candidates(const NavMesh& mesh, std::mt19937_64& random) {
  const std::vector<PolygonInfo> polygons = largest_part(mesh);
  if (polygons.empty()) return {};
  std::vector<double> totals;
  totals.reserve(polygons.size());
  for (const PolygonInfo& polygon : polygons) {
    totals.push_back(area_of(polygon) + (totals.empty() ? 0 : totals.back()));
  }
  std::vector<Vec3> points;
  for (int i = 0; i < candidate_count; ++i) {
    const double share = totals.back() * (i + 0.5) / candidate_count;
    const auto index = std::ranges::lower_bound(totals, share) - totals.begin();
    points.push_back(point_in(polygons[static_cast<std::size_t>(index)], random));
  }
  // A polygon's corners only roughly follow the ground.
  const NavMeshInfo info = mesh.info();
  const float rounding = info.def.agent_height / 100;
  const QueryOptions upright{
      .reach = {rounding, info.bounds.high.y - info.bounds.low.y + rounding, rounding}};
  for (Vec3& point : points) {
    if (const Result<MeshPoint> floor = mesh.nearest_point(point, upright)) point = floor->position;
  }
  keep_open_ground(mesh, points);
  return points;
}

Vec3 farthest_walk(const NavMesh& mesh, Vec3 from, std::span<const Vec3> points) {
  std::vector<float> walks(points.size());
  std::ranges::transform(points, walks.begin(),
                         [&](Vec3 point) { return walking_distance(mesh, from, point); });
  return points[static_cast<std::size_t>(std::ranges::max_element(walks) - walks.begin())];
}

/// In a straight line, even through walls.
float distance_to(const Path& way, Vec3 point) {
  const auto dot = [](Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; };
  const auto step = [](Vec3 a, Vec3 b) { return Vec3{b.x - a.x, b.y - a.y, b.z - a.z}; };
  Vec3 from = way.start;
  float least = dot(step(from, point), step(from, point));
  for (const PathCorner& corner : way.corners) {
    const Vec3 along = step(from, corner.position);
    const Vec3 offset = step(from, point);
    const float size = dot(along, along);
    const float share = size > 0 ? std::clamp(dot(offset, along) / size, 0.0F, 1.0F) : 0;
    const Vec3 gap = step({along.x * share, along.y * share, along.z * share}, offset);
    least = std::min(least, dot(gap, gap));
    from = corner.position;
  }
  return std::sqrt(least);
}

/// Gives each zone another's centre, and no two the same, so that the shortest walk is longest.
void share_out_goals(const NavMesh& mesh, std::span<SpawnZone> zones) {
  std::array<std::array<float, most_zones>, most_zones> walks{};
  for (std::size_t a = 0; a < zones.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      walks[a][b] = walks[b][a] = walking_distance(mesh, zones[a].centre, zones[b].centre);
    }
  }
  std::vector<std::size_t> goals(zones.size());
  std::iota(goals.begin(), goals.end(), 0);
  float best = -1;
  do {
    float shortest = std::numeric_limits<float>::max();
    for (std::size_t k = 0; k < zones.size(); ++k)
      shortest = std::min(shortest, walks[k][goals[k]]);
    if (shortest <= best) continue;
    best = shortest;
    for (std::size_t k = 0; k < zones.size(); ++k) zones[k].goal = zones[goals[k]].centre;
  } while (std::next_permutation(goals.begin(), goals.end()));
}

/// Grows each zone outward, a spot at a time and in turn, so that it follows the floor and never
/// crosses a wall, and its cost does not depend on the size of the level.
class ZoneFiller {
 public:
  ZoneFiller(const NavMesh& mesh, const AgentDef& body, Packing packing, std::uint32_t count,
             std::mt19937_64& random)
      : mesh_(mesh),
        body_{{}, body.radius * packing.room, body.height},
        tries_(packing.tries),
        count_(count),
        taken_(body_.radius, count),
        random_(random) {}

  /// Returns whether all found room.
  bool fill(std::span<SpawnZone> zones) {
    for (SpawnZone& zone : zones) {
      zone.spots.clear();
      claim(zone.centre, zone);
    }
    std::vector<std::size_t> enclosed(zones.size());
    for (bool grew = true; grew && placed_ < count_;) {
      grew = false;
      for (std::size_t k = 0; k < zones.size(); ++k) grew |= grow(zones[k], enclosed[k]);
    }
    return placed_ == count_;
  }

 private:
  bool claim(Vec3 spot, SpawnZone& zone) {
    body_.position = spot;
    if (placed_ == count_ || taken_.deepest_overlap(body_) > 0) return false;
    taken_.add(body_);
    zone.spots.push_back(spot);
    ++placed_;
    return true;
  }

  bool grow(SpawnZone& zone, std::size_t& enclosed) {
    const float reach = search_reach * 2 * body_.radius;
    for (; placed_ < count_ && enclosed < zone.spots.size(); ++enclosed) {
      for (int i = 0; i < tries_; ++i) {
        const auto spot = mesh_.random_point_near(zone.spots[enclosed], reach, random_());
        if (spot && claim(spot->position, zone)) return true;
      }
    }
    return false;
  }

  const NavMesh& mesh_;
  Body body_;
  int tries_;
  std::uint32_t count_;
  std::uint32_t placed_ = 0;
  BodyGrid taken_;
  std::mt19937_64& random_;
};

}  // namespace

float walking_distance(const NavMesh& mesh, Vec3 from, Vec3 to) {
  const Result<Path> path = mesh.find_path(from, to);
  return path && !path->partial ? path->length : 0;
}

std::vector<SpawnZone> find_spawn_zones(const NavMesh& mesh, const AgentDef& body,
                                        std::uint32_t count, std::mt19937_64& random) {
  const std::vector<Vec3> candidates = find_candidates(mesh, random);
  if (candidates.empty()) return {};
  const Vec3 first = farthest_walk(mesh, candidates.front(), candidates);
  std::vector<SpawnZone> zones{{first}, {farthest_walk(mesh, first, candidates)}};
  // Each further zone lies as far as it can from the ways between the others, which a group that
  // rests there would plug.
  std::vector<float> clearances(candidates.size(), std::numeric_limits<float>::max());
  while (zones.size() < most_zones) {
    for (std::size_t k = 0; k + 1 < zones.size(); ++k) {
      const Result<Path> way = mesh.find_path(zones[k].centre, zones.back().centre);
      for (std::size_t i = 0; way && i < candidates.size(); ++i) {
        clearances[i] = std::min(clearances[i], distance_to(*way, candidates[i]));
      }
    }
    const auto clearest = std::ranges::max_element(clearances);
    const float group = static_cast<float>(count) / static_cast<float>(zones.size() + 1);
    if (*clearest < body.radius * std::sqrt(group / resting_share)) break;
    zones.push_back({candidates[static_cast<std::size_t>(clearest - clearances.begin())]});
  }
  share_out_goals(mesh, zones);
  return zones;
}

void fill_spawn_zones(const NavMesh& mesh, const AgentDef& body, std::uint32_t count,
                      std::span<SpawnZone> zones, std::mt19937_64& random) {
  for (const Packing packing : packings) {
    if (ZoneFiller(mesh, body, packing, count, random).fill(zones)) return;
  }
}

}  // namespace throng::io
