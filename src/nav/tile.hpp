// Tiles as they were given, and what is known of them as a whole.
#pragma once

#include <array>

#include "nav/area_tree.hpp"
#include "nav/dynamic_tree.hpp"
#include "nav/occluders.hpp"
#include "nav/polygon.hpp"

namespace throng::nav {

/// Its edges are made again from this when a neighbour changes.
struct Tile {
  struct Corner {
    static constexpr std::uint32_t open = none - 1;

    Vec3 at;
    /// Across the edge that starts here: a polygon of this tile, `none` for a wall, or `open` if
    /// another tile may lie there.
    std::uint32_t beyond = none;
  };
  struct Outline {
    std::uint32_t first_corner = 0;
    std::uint32_t corner_count = 0;
    std::uint32_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
  };
  struct Link {
    bool is_joined() const { return start && end; }

    LinkDef def;  ///< In the mesh's coordinates.
    Place start;
    Place end;
  };
  /// An edge of the graph of regions (parts.hpp).
  struct Join {
    std::uint32_t region = 0;
    std::uint32_t other_tile = 0;
    std::uint32_t other_region = 0;

    friend auto operator<=>(const Join&, const Join&) = default;
  };

  explicit Tile(const Allocator& memory)
      : parts(memory),
        joins(memory),
        pages(memory),
        outlines(memory),
        corners(memory),
        triangles(memory),
        links(memory),
        tree(memory) {}

  bool is_present() const { return !pages.empty(); }
  std::uint32_t poly_count() const { return count_of(outlines) + count_of(links); }
  /// Its outlines are numbered first, then its links.
  PolyIndex poly(std::uint32_t number) const {
    return pages[number / page_capacity] * page_capacity + number % page_capacity;
  }
  std::span<const Corner> corners_of(std::uint32_t outline) const {
    return std::span(corners).subspan(outlines[outline].first_corner,
                                      outlines[outline].corner_count);
  }

  Array<std::uint32_t> parts;       ///< By region.
  Array<Join> joins;                ///< Sorted.
  std::uint32_t floor_regions = 0;  ///< Each link is a region too, after these.
  TileKey key;                      ///< An empty slot keeps that of its last tile.
  std::uint64_t identity = 0;       ///< Its part of `SharedMesh::identity`.
  Array<std::uint32_t> pages;       ///< The first is twice its slot.
  Array<Outline> outlines;
  Array<Corner> corners;
  Array<std::array<Vec3, 3>> triangles;
  Array<Link> links;
  BoxTree tree;
};

/// A polygon's walking distance from each landmark (landmarks.hpp). All 0 if no path leads there.
struct LandmarkDistances {
  std::array<float, 8> from{};
  float size = 0;  ///< The diagonal of its box.
};

/// Landmarks as they were found. They hold for every path that keeps to the tiles of that time.
struct Landmarks {
  explicit Landmarks(const Allocator& memory) : pages(memory), shapes(memory), new_tiles(memory) {}

  Array<Array<LandmarkDistances>> pages;  ///< By half the page's number. Empty for a small mesh.
  Array<std::uint64_t> shapes;            ///< By slot: a hash of the tile that was there.
  Array<std::uint32_t> new_tiles;         ///< The slots that now hold another.
  Box new_floor;                          ///< Around those tiles and their links.
};

/// What a shared mesh and all the meshes that are cut from it have in common.
struct Tiling {
  explicit Tiling(const Allocator& memory)
      : tiles(memory),
        tree(memory),
        refs(memory),
        areas(memory),
        landmarks(memory),
        occluders(memory) {}

  Array<Tile> tiles;  ///< By slot.
  DynamicTree tree;   ///< Of the slots with any floor.
  HashMap<PolygonRef, PolyIndex> refs;
  AreaTree areas;
  Landmarks landmarks;
  Occluders occluders;
  std::uint32_t part_count = 0;
};

}  // namespace throng::nav
