#include "throng/detail/floor_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <utility>

namespace throng::detail {
namespace {

using Ring = FloorMesh::Ring;

/// In agents' heights: 5 mm for a person.
constexpr float weld_tolerance = 0.0025F;
/// Of a coordinate, as exporters write six or seven digits.
constexpr float written_precision = 2e-6F;

double flat_distance(Vec3 a, Vec3 b) {
  const double x = double{b.x} - a.x;
  const double z = double{b.z} - a.z;
  return std::sqrt(x * x + z * z);
}

/// Seen from above, and negative if the corners run clockwise.
double twice_area(Vec3 a, Vec3 b, Vec3 c) {
  return (double{b.z} - a.z) * (double{c.x} - a.x) - (double{b.x} - a.x) * (double{c.z} - a.z);
}

class Welder {
 public:
  Welder(std::vector<Vec3>& vertices, WeldReach reach) : vertices_(vertices), reach_(reach) {}

  /// The vertex that stands for a point: that of the nearest earlier point, so that two copies of a
  /// corner stay together when a third corner is just within reach of one.
  std::uint32_t vertex_at(Vec3 point) {
    const std::int64_t column = std::llround(double{point.x} / reach_.sideways);
    const std::int64_t row = std::llround(double{point.z} / reach_.sideways);
    const auto fresh = static_cast<std::uint32_t>(vertices_.size());
    std::pair<double, std::uint32_t> nearest{reach_.sideways, fresh};
    for (const int across : {0, -1, 1}) {
      for (const int along : {0, -1, 1}) {
        const auto [first, last] = squares_.equal_range(key(column + across, row + along));
        for (auto entry = first; entry != last; ++entry) {
          const auto& [earlier, vertex] = entry->second;
          if (!may_stand_for(vertices_[vertex], point)) continue;
          nearest = std::min(nearest, {flat_distance(point, earlier), vertex});
        }
        if (nearest.first == 0) return nearest.second;
      }
    }
    if (nearest.second == fresh) vertices_.push_back(point);
    // However many points come, a square keeps few.
    if (nearest.first > reach_.sideways / 8) {
      squares_.emplace(key(column, row), std::pair{point, nearest.second});
    }
    return nearest.second;
  }

  Ring ring_of(const FloorPiece& piece) {
    Ring ring;
    for (const Vec3 corner : piece) {
      const std::uint32_t vertex = vertex_at(corner);
      if (std::find(ring.begin(), ring.end(), vertex) == ring.end()) ring.push_back(vertex);
    }
    return ring;
  }

 private:
  static std::uint64_t key(std::int64_t column, std::int64_t row) {
    return static_cast<std::uint64_t>(column) << 32 ^ static_cast<std::uint32_t>(row);
  }

  bool may_stand_for(Vec3 vertex, Vec3 point) const {
    return flat_distance(vertex, point) <= 2 * reach_.sideways &&
           std::fabs(vertex.y - point.y) <= reach_.up;
  }

  std::vector<Vec3>& vertices_;
  WeldReach reach_;
  std::unordered_multimap<std::uint64_t, std::pair<Vec3, std::uint32_t>> squares_;
};

/// Its area over half its outline: a sliver's width, or half of that if it tapers.
double thickness(const Ring& ring, const std::vector<Vec3>& vertices) {
  if (ring.size() < 3) return 0;
  double twice = 0;
  double outline = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 from = vertices[ring[i]];
    const Vec3 to = vertices[ring[(i + 1) % ring.size()]];
    twice += twice_area(vertices[ring[0]], from, to);
    outline += flat_distance(from, to);
  }
  return outline > 0 ? twice / outline : 0;
}

/// Finds the loose vertices that lie on an edge, by way of lists in order of X and of Z.
class Junctions {
 public:
  Junctions(const std::vector<Vec3>& vertices, const std::set<std::uint32_t>& loose,
            WeldReach reach)
      : vertices_(vertices), reach_(reach) {
    for (const std::uint32_t vertex : loose) {
      by_x_.emplace_back(vertices[vertex].x, vertex);
      by_z_.emplace_back(vertices[vertex].z, vertex);
    }
    std::sort(by_x_.begin(), by_x_.end());
    std::sort(by_z_.begin(), by_z_.end());
  }

  /// In order from `from`, and without the ends.
  Ring on_edge(Vec3 from, Vec3 to) const {
    const Sorted near_x = within(by_x_, from.x, to.x);
    const Sorted near_z = within(by_z_, from.z, to.z);
    const double x = double{to.x} - from.x;
    const double z = double{to.z} - from.z;
    const double length = flat_distance(from, to);
    std::vector<std::pair<double, std::uint32_t>> found;
    for (const auto& [place, vertex] : near_x.size() < near_z.size() ? near_x : near_z) {
      const Vec3 point = vertices_[vertex];
      if (std::fabs(twice_area(from, to, point)) > reach_.sideways * length) continue;
      const double along = (x * (point.x - from.x) + z * (point.z - from.z)) / length;
      if (!(std::min(along, length - along) > reach_.sideways / 4)) continue;
      const auto y = static_cast<float>(from.y + (double{to.y} - from.y) * (along / length));
      if (std::fabs(y - point.y) > reach_.up) continue;
      found.emplace_back(along, vertex);
    }
    std::sort(found.begin(), found.end());
    Ring vertices;
    for (const auto& [along, vertex] : found) vertices.push_back(vertex);
    return vertices;
  }

 private:
  using Entry = std::pair<float, std::uint32_t>;
  using Sorted = std::span<const Entry>;

  Sorted within(Sorted all, float a, float b) const {
    return {std::lower_bound(all.begin(), all.end(), Entry{std::min(a, b) - reach_.sideways, 0}),
            std::upper_bound(all.begin(), all.end(), Entry{std::max(a, b) + reach_.sideways, ~0U})};
  }

  const std::vector<Vec3>& vertices_;
  WeldReach reach_;
  std::vector<Entry> by_x_;
  std::vector<Entry> by_z_;
};

/// Only an edge with no opposite edge can have a T-junction, and only the ends of such edges can
/// make one.
void split_edges(FloorMesh& mesh, std::set<std::uint32_t> loose, WeldReach reach) {
  const EdgeOwners owners(mesh);
  const auto has_opposite = [&](const Ring& ring, std::size_t i) {
    return owners.find(ring[(i + 1) % ring.size()], ring[i]).has_value();
  };
  for (const Ring& ring : mesh.polygons) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (!has_opposite(ring, i)) loose.insert({ring[i], ring[(i + 1) % ring.size()]});
    }
  }
  const Junctions junctions(mesh.vertices, loose, reach);
  // The polygon that last took each vertex. A thin one must not take it on both of its sides.
  std::vector<const Ring*> taker(mesh.vertices.size());
  for (Ring& ring : mesh.polygons) {
    for (const std::uint32_t vertex : ring) taker[vertex] = &ring;
    Ring split;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      split.push_back(ring[i]);
      if (has_opposite(ring, i)) continue;
      const Vec3 to = mesh.vertices[ring[(i + 1) % ring.size()]];
      for (const std::uint32_t vertex : junctions.on_edge(mesh.vertices[ring[i]], to)) {
        if (std::exchange(taker[vertex], &ring) != &ring) split.push_back(vertex);
      }
    }
    ring = std::move(split);
  }
}

void drop_unused_vertices(FloorMesh& mesh) {
  constexpr std::uint32_t unused = ~0U;
  std::vector<std::uint32_t> places(mesh.vertices.size(), unused);
  std::vector<Vec3> used;
  for (Ring& ring : mesh.polygons) {
    for (std::uint32_t& vertex : ring) {
      if (places[vertex] == unused) {
        places[vertex] = static_cast<std::uint32_t>(used.size());
        used.push_back(mesh.vertices[vertex]);
      }
      vertex = places[vertex];
    }
  }
  mesh.vertices = std::move(used);
}

/// Of the lines that leave half of the vertices on each side, the start of the one whose thinner
/// side is deepest for the line's length. That cuts a corridor across, and never along an edge.
std::size_t best_cut(const Ring& ring, const std::vector<Vec3>& vertices) {
  const std::size_t half = ring.size() / 2;
  const auto at = [&](std::size_t i) { return vertices[ring[i % ring.size()]]; };
  std::size_t best = 0;
  double best_score = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 from = at(i);
    const Vec3 to = at(i + half);
    const double thinner = std::min(twice_area(from, at(i + half / 2), to),
                                    twice_area(to, at(i + half + (ring.size() - half) / 2), from));
    const double length = flat_distance(from, to);
    if (thinner > best_score * length * length && length > 0) {
      best = i;
      best_score = thinner / (length * length);
    }
  }
  return best;
}

void cut_floor(FloorMesh& mesh) {
  for (std::size_t i = 0; i < mesh.polygons.size(); ++i) {
    while (mesh.polygons[i].size() > FloorMesh::most_corners) {
      Ring& ring = mesh.polygons[i];
      const auto start = static_cast<std::ptrdiff_t>(best_cut(ring, mesh.vertices));
      std::rotate(ring.begin(), ring.begin() + start, ring.end());
      Ring rest(ring.begin() + std::ssize(ring) / 2, ring.end());
      rest.push_back(ring[0]);
      ring.resize(ring.size() / 2 + 1);
      mesh.polygons.push_back(std::move(rest));
      mesh.pieces.push_back(mesh.pieces[i]);
    }
  }
}

}  // namespace

FloorPiece face_up(Vec3 a, Vec3 b, Vec3 c) {
  return twice_area(a, b, c) < 0 ? FloorPiece{a, c, b} : FloorPiece{a, b, c};
}

WeldReach WeldReach::for_triangles(float agent_height, float agent_climb, float farthest) {
  const float tolerance = std::max(weld_tolerance * agent_height, written_precision * farthest);
  // Rounding may have turned a sliver over, and then it lies on its neighbour.
  return {tolerance, agent_climb, tolerance / 4};
}

EdgeOwners::EdgeOwners(const FloorMesh& mesh) {
  for (std::uint32_t polygon = 0; polygon < mesh.polygons.size(); ++polygon) {
    const Ring& ring = mesh.polygons[polygon];
    for (std::size_t i = 0; i < ring.size(); ++i) {
      edges_.push_back({ring[i], ring[(i + 1) % ring.size()], polygon});
    }
  }
  std::sort(edges_.begin(), edges_.end());
}

std::optional<std::uint32_t> EdgeOwners::find(std::uint32_t from, std::uint32_t to) const {
  const auto edge = std::lower_bound(edges_.begin(), edges_.end(), std::array{from, to, 0U});
  if (edge == edges_.end() || (*edge)[0] != from || (*edge)[1] != to) return std::nullopt;
  return (*edge)[2];
}

FloorMesh join_floor(std::span<const FloorPiece> pieces, std::span<const Vec3> fixed,
                     WeldReach reach) {
  FloorMesh mesh;
  reach.up += reach.sideways;
  Welder welder(mesh.vertices, reach);
  std::set<std::uint32_t> loose;
  for (const Vec3 point : fixed) loose.insert(welder.vertex_at(point));
  std::set<Ring> seen;
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    Ring ring = welder.ring_of(pieces[piece]);
    if (thickness(ring, mesh.vertices) <= reach.thinnest) continue;
    std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end()), ring.end());
    if (!seen.insert(ring).second) continue;
    mesh.polygons.push_back(std::move(ring));
    mesh.pieces.push_back(piece);
  }
  split_edges(mesh, std::move(loose), reach);
  cut_floor(mesh);
  drop_unused_vertices(mesh);
  return mesh;
}

}  // namespace throng::detail
