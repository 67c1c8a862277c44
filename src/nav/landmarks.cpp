#include "nav/landmarks.hpp"

#include "base/archive.hpp"
#include "nav/locate.hpp"
#include "nav/search.hpp"

namespace throng::nav {

namespace {

// On a smaller mesh, searches are short enough without landmarks.
constexpr std::uint32_t fewest_polygons = 2048;

/// Null for a polygon that they do not know.
template <class Known>
auto* distances_of(Known& landmarks, PolyIndex index) {
  const std::uint32_t page = index / page_capacity / 2;
  const std::uint32_t place = index % page_capacity;
  const bool known = page < landmarks.pages.size() && place < landmarks.pages[page].size();
  return known ? &landmarks.pages[page][place] : nullptr;
}

std::uint64_t shape_of(const Tile& tile) {
  if (!tile.is_present()) return 0;
  Hasher hasher;
  hasher.items<std::uint32_t>(tile.pages);
  hasher.items<Tile::Corner>(tile.corners);
  for (const Tile::Outline& outline : tile.outlines) hasher.value(outline.corner_count);
  for (const Tile::Link& link : tile.links) {
    hasher.value(std::array{link.def.start, link.def.end, Vec3{link.def.radius}});
  }
  return hasher.hash();
}

/// A polygon of the connected part that has the most.
PolyIndex in_largest_part(const Mesh& mesh) {
  Array<std::uint32_t> sizes(mesh.part_count(), 0, mesh.def().allocator);
  PolyIndex best = none;
  std::uint32_t most = 0;
  mesh.each_poly([&](PolyIndex index) {
    if (mesh.poly(index).side_count == 0 || ++sizes[mesh.part(index)] <= most) return;
    most = sizes[mesh.part(index)];
    best = index;
  });
  return best;
}

// Farthest-point selection: each landmark is the polygon furthest from those before. The first
// search only finds a polygon at the edge of the mesh.
void measure_from_landmarks(const Mesh& mesh, PolyIndex landmark, Landmarks& landmarks) {
  Search search(mesh.def().allocator);
  for (std::size_t pass = 0; pass <= LandmarkDistances().from.size(); ++pass) {
    search.start({mesh.sides(landmark).front().a, landmark}, Search::Direction::either_way);
    search.aim(mesh, open_rules(), {});
    std::uint32_t budget = none;
    search.finish(mesh, open_rules(), budget);
    float farthest = 0;
    search.each_reached([&](PolyIndex poly, float walk) {
      const std::span known = std::span(distances_of(landmarks, poly)->from).first(pass);
      if (pass > 0) known.back() = walk;
      const float nearest = pass > 0 ? std::ranges::min(known) : walk;
      if (nearest > farthest && mesh.poly(poly).side_count > 0) {
        farthest = nearest;
        landmark = poly;
      }
    });
  }
}

void find_landmarks(const Mesh& mesh, PolyTable& table, Landmarks& landmarks) {
  const Allocator& memory = mesh.def().allocator;
  const PolyIndex first = in_largest_part(mesh);
  if (first == none) return;
  for (std::uint32_t page = 0; page < table.page_count(); page += 2) {
    landmarks.pages.emplace_back(table.page_size(page), LandmarkDistances{}, memory);
  }
  Array<PolyIndex> flagless(memory);
  mesh.each_poly([&](PolyIndex index) {
    const Box& box = mesh.detail(index).box;
    distances_of(landmarks, index)->size = distance(flat(box.low), flat(box.high));
    if (mesh.poly(index).flags == 0) flagless.push_back(index);
  });
  for (const PolyIndex index : flagless) table.edit(index).flags = 1;
  measure_from_landmarks(mesh, first, landmarks);
  for (const PolyIndex index : flagless) table.edit(index).flags = 0;
  for (const Tile& tile : mesh.tiles()) landmarks.shapes.push_back(shape_of(tile));
}

}  // namespace

void update_landmarks(const Mesh& mesh, PolyTable& table, Landmarks& landmarks,
                      std::span<const std::uint32_t> slots) {
  Array<std::uint32_t>& new_tiles = landmarks.new_tiles;
  std::erase_if(new_tiles,
                [&](std::uint32_t slot) { return std::ranges::binary_search(slots, slot); });
  for (const std::uint32_t slot : slots) {
    const Tile& tile = mesh.tiles()[slot];
    const bool is_known =
        slot < landmarks.shapes.size() && landmarks.shapes[slot] == shape_of(tile);
    if (tile.is_present() && !is_known) new_tiles.push_back(slot);
  }
  landmarks.new_floor = {};
  std::uint32_t new_polygons = 0;
  for (const std::uint32_t slot : new_tiles) {
    const Tile& tile = mesh.tiles()[slot];
    new_polygons += tile.poly_count();
    landmarks.new_floor.include(tile.tree.bounds());
    for (std::uint32_t number = count_of(tile.outlines); number < tile.poly_count(); ++number) {
      landmarks.new_floor.include(mesh.detail(tile.poly(number)).box);
    }
  }
  if (mesh.poly_count() < fewest_polygons || new_polygons < mesh.poly_count() / 4) return;
  landmarks = Landmarks(mesh.def().allocator);
  find_landmarks(mesh, table, landmarks);
}

float least_length(const Mesh& mesh, Place from, Place to) {
  const float straight = distance(from.at, to.at);
  const Landmarks& landmarks = mesh.landmarks();
  if (landmarks.pages.empty()) return straight;
  const auto source_of = [&](PolyIndex index) {
    return distances_of(landmarks, is_piece(index) ? mesh.detail(index).source : index);
  };
  const LandmarkDistances* start = source_of(from.poly);
  const LandmarkDistances* end = source_of(to.poly);
  if (start == nullptr || end == nullptr) return straight;
  // A landmark's distance is to the near side of a polygon, and a path may pass its far side.
  float least = 0;
  for (std::size_t k = 0; k < start->from.size(); ++k) {
    const float further = end->from[k] - start->from[k];
    least = std::max({least, further - start->size, -further - end->size});
  }
  if (!landmarks.new_tiles.empty()) {
    const Box passed = landmarks.new_floor.at_any_height();
    least = std::min(least, std::sqrt(passed.distance_squared(lift(from.at))) +
                                std::sqrt(passed.distance_squared(lift(to.at))));
  }
  return std::max(least, straight);
}

}  // namespace throng::nav
