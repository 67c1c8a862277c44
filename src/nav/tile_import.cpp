#include "nav/tile_import.hpp"

#include <algorithm>
#include <tuple>

#include "base/archive.hpp"
#include "base/check.hpp"

namespace throng::nav {

namespace {

constexpr std::uint32_t max_polygon_corners = 32;
// Recast's polygons can be dented by a cell or two. A dent deeper than this many agent heights is
// the host's mistake.
constexpr float deepest_dent = 0.2F;

using Ring = SmallList<Vec2, max_polygon_corners>;

Ring ring_of(const TileDef& def, const PolygonDef& polygon) {
  Ring ring;
  for (const std::uint32_t index : def.indices.subspan(polygon.first_index, polygon.index_count)) {
    ring.push_back(flat(def.vertices[index]));
  }
  return ring;
}

/// 1 if the inside lies to the right of the edges, otherwise -1, by the sign of the area.
float winding(const Ring& ring) {
  float area = 0;
  for (std::uint32_t k = 2; k < ring.size(); ++k) {
    area += cross(ring[k - 1] - ring[0], ring[k] - ring[0]);
  }
  return area >= 0 ? 1.0F : -1.0F;
}

bool is_convex(const Ring& ring, float slack) {
  const float sign = winding(ring);
  for (std::uint32_t k = 0; k < ring.size(); ++k) {
    const Vec2 before = ring[k];
    const Vec2 corner = ring[(k + 1) % ring.size()];
    const Vec2 after = ring[(k + 2) % ring.size()];
    if (sign * cross(corner - before, after - before) < -slack * distance(before, after)) {
      return false;
    }
  }
  return true;
}

Status check_polygon(const TileDef& def, const PolygonDef& polygon, const NavMeshDef& mesh) {
  Check check;
  check.within("index_count", polygon.index_count, 3, max_polygon_corners)
      .within("area", polygon.area, 0, area_count - 1)
      .not_negative("headroom", polygon.headroom)
      .within("the end of its indices", 1.0 * polygon.first_index + polygon.index_count, 0,
              count_of(def.indices))
      .within("the end of its detail triangles",
              1.0 * polygon.first_detail_triangle + polygon.detail_triangle_count, 0,
              count_of(def.detail_triangles));
  if (check.failed()) return check.error();
  for (const std::uint32_t index : def.indices.subspan(polygon.first_index, polygon.index_count)) {
    check.within("a vertex index", index, 0, count_of(def.vertices) - 1.0);
  }
  if (check.failed()) return check.error();
  if (!is_convex(ring_of(def, polygon), deepest_dent * mesh.agent_height)) {
    return fail(ErrorCode::invalid_argument, "it is not convex when seen from above");
  }
  return {};
}

Error in_tile(const TileDef& def, const char* kind, std::size_t index, const Error& error) {
  return fail(error.code, "tile (%d, %d, %d), %s %u: %s", def.key.x, def.key.z, def.key.layer, kind,
              static_cast<unsigned>(index), error.message.c_str());
}

/// An edge by its two vertex indices, for finding the polygons that share it.
struct SharedEdge {
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  std::uint32_t corner = 0;
  std::uint32_t outline = 0;
};

void add_corners(const TileDef& def, const PolygonDef& polygon, Vec3 origin, Tile& tile,
                 Array<SharedEdge>& shared) {
  const auto indices = def.indices.subspan(polygon.first_index, polygon.index_count);
  const std::uint32_t count = polygon.index_count;
  const bool reverse = winding(ring_of(def, polygon)) < 0;
  for (std::uint32_t step = 0; step < count; ++step) {
    const std::uint32_t k = reverse ? count - 1 - step : step;
    const std::uint32_t next = (reverse ? k + count - 1 : k + 1) % count;
    const bool wall = ((polygon.walls >> (reverse ? next : k)) & 1) != 0;
    if (!wall) {
      shared.push_back({std::min(indices[k], indices[next]), std::max(indices[k], indices[next]),
                        count_of(tile.corners), count_of(tile.outlines)});
    }
    tile.corners.push_back({def.vertices[indices[k]] - origin, wall ? none : Tile::Corner::open});
  }
}

/// A level polygon keeps no triangles.
void add_triangles(const TileDef& def, const PolygonDef& polygon, Vec3 origin, Tile& tile) {
  const std::size_t first = tile.triangles.size();
  const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
    if (cross(flat(b - a), flat(c - a)) < 0) std::swap(b, c);
    tile.triangles.push_back({a, b, c});
  };
  const auto corners = std::span(tile.corners).last(polygon.index_count);
  for (const auto& [a, b, c] :
       def.detail_triangles.subspan(polygon.first_detail_triangle, polygon.detail_triangle_count)) {
    add(a - origin, b - origin, c - origin);
  }
  for (std::size_t k = 2; polygon.detail_triangle_count == 0 && k < corners.size(); ++k) {
    add(corners[0].at, corners[k - 1].at, corners[k].at);
  }
  const float y = corners[0].at.y;
  const auto added = std::span(tile.triangles).subspan(first);
  if (std::all_of(added.begin(), added.end(),
                  [y](const auto& t) { return t[0].y == y && t[1].y == y && t[2].y == y; })) {
    tile.triangles.resize(first);
  }
}

void join_shared_edges(Array<SharedEdge>& shared, Tile& tile) {
  std::sort(shared.begin(), shared.end(), [](const SharedEdge& a, const SharedEdge& b) {
    return std::tie(a.low, a.high, a.corner) < std::tie(b.low, b.high, b.corner);
  });
  for (std::size_t k = 1; k < shared.size(); ++k) {
    const SharedEdge& a = shared[k - 1];
    const SharedEdge& b = shared[k];
    if (a.low != b.low || a.high != b.high || a.outline == b.outline) continue;
    tile.corners[a.corner].beyond = b.outline;
    tile.corners[b.corner].beyond = a.outline;
    ++k;
  }
}

void build_tree(Tile& tile, const Allocator& memory) {
  Array<BoxTree::Item> items(memory);
  for (std::uint32_t outline = 0; outline < tile.outlines.size(); ++outline) {
    const auto corners = tile.corners_of(outline);
    const bool is_point = std::all_of(corners.begin(), corners.end(), [&](const Tile::Corner& c) {
      return flat(c.at) == flat(corners[0].at);
    });
    if (!is_point) items.push_back({outline_box(tile, outline), outline});
  }
  tile.tree.build(items);
}

std::uint64_t hash_of(Vec3 point) {
  Hasher hasher;
  hasher.value(point + Vec3{});  // Adding zero turns -0 into +0.
  return hasher.hash();
}

/// Made of sums, so that no order matters.
std::uint64_t identity_of(const TileDef& def) {
  std::uint64_t sum = 0;
  for (const PolygonDef& polygon : def.polygons) {
    std::uint64_t corners = 0;
    for (const std::uint32_t index :
         def.indices.subspan(polygon.first_index, polygon.index_count)) {
      corners += hash_of(def.vertices[index]);
    }
    sum += scramble(corners);
  }
  for (const LinkDef& link : def.links)
    sum += scramble(scramble(hash_of(link.start)) + hash_of(link.end));
  return sum;
}

}  // namespace

Status check_tile(const TileDef& def, const NavMeshDef& mesh) {
  for (std::size_t k = 0; k < def.vertices.size(); ++k) {
    if (Check check; check.point("it", def.vertices[k]).failed()) {
      return in_tile(def, "vertex", k, check.error());
    }
  }
  for (std::size_t k = 0; k < def.detail_triangles.size(); ++k) {
    Check check;
    for (const Vec3 corner : def.detail_triangles[k]) check.point("a corner", corner);
    if (check.failed()) return in_tile(def, "detail triangle", k, check.error());
  }
  for (std::size_t k = 0; k < def.polygons.size(); ++k) {
    const Status status = check_polygon(def, def.polygons[k], mesh);
    if (!status) return in_tile(def, "polygon", k, status.error());
  }
  for (std::size_t k = 0; k < def.links.size(); ++k) {
    const LinkDef& link = def.links[k];
    Check check;
    check.point("start", link.start)
        .point("end", link.end)
        .not_negative("radius", link.radius)
        .within("area", link.area, 0, area_count - 1);
    if (check.failed()) return in_tile(def, "link", k, check.error());
  }
  return {};
}

Tile import_tile(const TileDef& def, Vec3 origin, const Allocator& memory) {
  Tile tile(memory);
  tile.key = def.key;
  tile.identity = identity_of(def);
  Array<SharedEdge> shared(memory);
  for (const PolygonDef& polygon : def.polygons) {
    Tile::Outline outline{count_of(tile.corners), polygon.index_count, count_of(tile.triangles)};
    add_corners(def, polygon, origin, tile, shared);
    add_triangles(def, polygon, origin, tile);
    outline.triangle_count = count_of(tile.triangles) - outline.first_triangle;
    tile.outlines.push_back(outline);
  }
  join_shared_edges(shared, tile);
  for (LinkDef link : def.links) {
    link.start = link.start - origin;
    link.end = link.end - origin;
    tile.links.push_back({link, {}, {}});
  }
  build_tree(tile, memory);
  return tile;
}

Box outline_box(const Tile& tile, std::uint32_t outline) {
  Box box;
  for (const Tile::Corner& corner : tile.corners_of(outline)) box.include(corner.at);
  const Tile::Outline& range = tile.outlines[outline];
  for (const auto& triangle :
       std::span(tile.triangles).subspan(range.first_triangle, range.triangle_count)) {
    for (const Vec3 corner : triangle) box.include(corner);
  }
  return box;
}

}  // namespace throng::nav
