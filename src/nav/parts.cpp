#include "nav/parts.hpp"

namespace throng::nav {

void find_regions(PolyTable& table, Tile& tile) {
  Array<PolyIndex> open(tile.parts.get_allocator());
  std::uint32_t count = 0;
  for (std::uint32_t number = 0; number < tile.outlines.size(); ++number) {
    const PolyIndex seed = tile.poly(number);
    if (table.poly(seed).side_count == 0 || table.detail(seed).region != none) continue;
    table.edit_detail(seed).region = count;
    for (open.push_back(seed); !open.empty();) {
      const PolyIndex index = open.back();
      open.pop_back();
      for (const Edge& side : table.edges(index).first(table.poly(index).side_count)) {
        if (side.neighbour == none) continue;
        PolyDetail& beyond = table.edit_detail(side.neighbour);
        if (beyond.tile != table.detail(seed).tile || beyond.region != none) continue;
        beyond.region = count;
        open.push_back(side.neighbour);
      }
    }
    ++count;
  }
  tile.floor_regions = count;
  for (std::uint32_t number = count_of(tile.outlines); number < tile.poly_count(); ++number) {
    table.edit_detail(tile.poly(number)).region = count++;
  }
  tile.parts.resize(count);
}

bool find_joins(const PolyTable& table, Tile& tile) {
  Array<Tile::Join> joins(tile.joins.get_allocator());
  for (std::uint32_t number = 0; number < tile.poly_count(); ++number) {
    const PolyDetail& own = table.detail(tile.poly(number));
    for (const Edge& edge : table.edges(tile.poly(number))) {
      if (edge.neighbour == none) continue;
      const PolyDetail& other = table.detail(edge.neighbour);
      const Tile::Join join{own.region, other.tile, other.region};
      const bool leaves = other.tile != own.tile || other.region != own.region;
      if (leaves && (joins.empty() || joins.back() != join)) joins.push_back(join);
    }
  }
  sort_and_merge(joins);
  if (joins == tile.joins) return false;
  tile.joins.assign(joins.begin(), joins.end());
  return true;
}

void label_parts(Tiling& tiling) {
  for (Tile& tile : tiling.tiles) std::ranges::fill(tile.parts, none);
  tiling.part_count = 0;
  Array<std::pair<std::uint32_t, std::uint32_t>> open(tiling.tiles.get_allocator());
  const auto label = [&](std::uint32_t slot, std::uint32_t region) {
    std::uint32_t& part = tiling.tiles[slot].parts[region];
    if (part != none) return;
    part = tiling.part_count;
    open.emplace_back(slot, region);
  };
  for (std::uint32_t slot = 0; slot < tiling.tiles.size(); ++slot) {
    for (std::uint32_t seed = 0; seed < tiling.tiles[slot].floor_regions; ++seed) {
      label(slot, seed);
      if (open.empty()) continue;
      while (!open.empty()) {
        const auto [tile, region] = open.back();
        open.pop_back();
        for (const Tile::Join& join :
             equal_run(tiling.tiles[tile].joins, &Tile::Join::region, region)) {
          label(join.other_tile, join.other_region);
        }
      }
      ++tiling.part_count;
    }
  }
}

}  // namespace throng::nav
