// The values of single cells, and of all of them.
#include <tuple>

#include "influence/queries.hpp"
#include "influence/query_space.hpp"

namespace throng::influence {
namespace {

/// In cells, along each side. It bounds the ground that one grid can have rasterised.
constexpr float widest_sample = 4096;

Cell top_cell(const Ground& ground, const Column& column, Vec2 point) {
  const Coord at = coord_of(point);
  for (std::uint32_t sheet = column.sheets; sheet-- > 0;) {
    const Page& page = ground.page(column.first_page + sheet);
    if ((page.flags[slot_of(at)] & Page::present) == 0) continue;
    // A thin wall may part the square into two cells at one height.
    return {at, ground.sheet_at(column, at, {lift(point, page.footings[slot_of(at)].point.y)})};
  }
  return {};
}

}  // namespace

Vec2 slope_at(const Reading& reading, const Footing& where, float ahead) {
  const Ground& ground = reading.map().ground();
  const Cell cell = ground.cell_at(where);
  if (!cell) return {};
  // At a wall the difference is taken on the open side alone.
  const auto along = [&](std::uint32_t forward) {
    const Cell high = ground.after(cell, forward);
    const Cell low = ground.after(cell, forward + 2);
    const float rise = reading.at(high ? high : cell, ahead) - reading.at(low ? low : cell, ahead);
    return high && low ? rise / 2 : rise;
  };
  return {along(0), along(1)};
}

std::vector<Contribution> contributions_at(const Reading& reading, const Footing& where,
                                           float ahead) {
  const Map& map = reading.map();
  const std::uint32_t layer = reading.terms().front().layer.index;
  const Cell cell = map.ground().cell_at(where);
  const std::uint32_t slice = map.layer(layer).slice_at(ahead);
  std::vector<Contribution> found;
  if (!cell) return found;
  map.source_index().each_in({cell.at, cell.at}, [&](std::uint32_t index) {
    const Source& source = map.state().sources[index];
    if (source.layer != layer) return;
    const SourceId id{index, source.generation};
    const std::int32_t units = map.patches().value(map.marks_of(index).at_slice(slice), cell);
    if (units == 0 || std::ranges::count(reading.ignored(), id) > 0) return;
    found.push_back({id, static_cast<float>(units) * map.layer(layer).unit, source.user_data});
  });
  std::ranges::sort(found, {}, [](const Contribution& one) {
    return std::pair(-std::fabs(one.value), one.source.index);
  });
  return found;
}

std::vector<CellValue> cells_with_value(const Reading& reading, float ahead) {
  const Map& map = reading.map();
  const Layer& layer = map.layer(reading.terms().front().layer.index);
  std::vector<CellValue> found;
  for (const Column& column : map.ground().columns()) {
    for (std::uint32_t sheet = 0; sheet < column.sheets; ++sheet) {
      const std::uint32_t page = column.first_page + sheet;
      if (layer.planes_of(page) == Planes{}) continue;
      const Page& floor = map.ground().page(page);
      PageValues values;
      reading.read_rows(page, {corner_of(column.at), sheet}, page_side, ahead, values.data());
      for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
        const float value = values[slot];
        if (value == 0 || (floor.flags[slot] & Page::present) == 0) continue;
        const Vec3 centre =
            lift(centre_of(coord_in(column.at, slot)), floor.footings[slot].point.y);
        found.push_back({map.terrain().to_world(centre), value});
      }
    }
  }
  // The cache holds its columns in the order in which they were needed.
  std::ranges::stable_sort(
      found, {}, [](const CellValue& one) { return std::tie(one.centre.z, one.centre.x); });
  return found;
}

Result<std::vector<float>> sample(const Reading& reading, const SampleGrid& grid, float ahead) {
  const Terrain& terrain = reading.map().terrain();
  const float step = grid.spacing > 0 ? grid.spacing / terrain.cell_size() : 1;
  Check check;
  check.within("the grid's width", grid.width, 1, InfluenceMap::max_search_cells)
      .within("the grid's depth", grid.depth, 1, InfluenceMap::max_search_cells)
      .within("the grid's width times its depth", static_cast<double>(grid.width) * grid.depth, 1,
              InfluenceMap::max_search_cells)
      .point("the grid's origin", grid.origin)
      .not_negative("the grid's spacing", grid.spacing)
      .within("the grid's longer side, in cells,",
              static_cast<double>(step) * std::max(grid.width, grid.depth), 0, widest_sample);
  if (check.failed()) return check.error();
  return in_query_space({&reading}, [&](QuerySpace& space) {
    const Vec3 origin = terrain.from_world(grid.origin);
    std::vector<float> values;
    values.reserve(std::size_t{grid.width} * grid.depth);
    const Coord last{static_cast<std::int32_t>(grid.width) - 1,
                     static_cast<std::int32_t>(grid.depth) - 1};
    Window{{}, last}.each([&](Coord place) {
      const Vec2 point = flat(origin) + centre_of(place) * step;
      const Coord at = coord_of(point);
      const Column& column = space.ground.need(column_of(at));
      const Cell cell = grid.at_origin_height
                            ? Cell{at, space.ground.sheet_at(column, at, {lift(point, origin.y)})}
                            : top_cell(space.ground, column, point);
      values.push_back(cell ? reading.at(cell, ahead) : grid.no_floor);
    });
    return Result(std::move(values));
  });
}

}  // namespace throng::influence
