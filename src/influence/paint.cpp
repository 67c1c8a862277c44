#include "influence/paint.hpp"

#include <algorithm>
#include <utility>

#include "base/bounded.hpp"
#include "base/check.hpp"
#include "influence/map.hpp"

namespace throng::influence {

bool is_sound(const PaintPage& page) {
  return are_within(2 * max_coordinate / page_side, page.page.at.x, page.page.at.z) &&
         std::ranges::all_of(page.heights, [](float y) { return are_modest(y); });
}

Status Map::paint(LayerId id, std::span<const CellValue> cells) {
  if (Status status = check(id); !status) return status;
  Layer& own = state_.layers[id.index];
  const double strongest = Stamp::max_caps * own.cap;
  Check values;
  for (const CellValue& cell : cells) {
    values.point("a painted point", cell.centre)
        .within("a painted value (at most 8 caps)", cell.value, -strongest, strongest);
    if (values.failed()) return values.status();
  }
  if (cells.empty()) return {};
  terrain_.hold_origin();
  follow_terrain();
  for (const CellValue& cell : cells) {
    paint_cell(own, terrain_.from_world(cell.centre), whole_units(cell.value / own.unit));
  }
  ++own.standing_revision;
  return {};
}

void Map::paint_cell(Layer& own, Vec3 point, std::int16_t units) {
  const Coord at = coord_of(flat(point));
  const std::uint32_t slot = slot_of(at);
  PageSet<PaintPage>& pages = own.paint_pages;
  // Points that lie on one floor are one cell, whatever their own heights.
  const std::uint32_t sheet =
      ground_.sheet_at(ground_.need(column_of(at)), at, {lift(centre_of(at), point.y)});
  const float y = sheet != none ? ground_.footing({at, sheet}).point.y : point.y;
  const auto find_page = [&](auto fits) {
    std::uint32_t index = pages.first_in(column_of(at));
    while (index != none && !fits(pages[index])) index = pages.after(index);
    return index;
  };
  std::uint32_t index = find_page([&](const PaintPage& one) {
    return one.units[slot] != 0 && std::fabs(one.heights[slot] - y) < terrain_.storey();
  });
  if (index == none && units == 0) return;
  if (index == none) index = find_page([&](const PaintPage& one) { return one.units[slot] == 0; });
  if (index == none) {
    Cell place{column_of(at), 0};
    while (pages.find(place) != none) ++place.sheet;
    index = pages.add(place);
  }
  PaintPage& found = pages[index];
  show_paint(own, at, found.heights[slot], -found.units[slot]);
  show_paint(own, at, y, units);
  found.heights[slot] = units != 0 ? y : 0;
  found.units[slot] = units;
  if (units == 0 && std::ranges::count(found.units, 0) == page_cells) pages.remove(index);
}

void Map::clear_paint(std::uint32_t index) {
  follow_terrain();
  Layer& own = state_.layers[index];
  show_paint(own, -1);
  own.standing_revision += own.paint_pages.empty() ? 0 : 1;
  own.paint_pages.clear();
}

void Map::list_paint(const Layer& own, Array<CellValue>& cells) const {
  // Rounding to whole units may have taken a value past the limit.
  const float strongest = Stamp::max_caps * own.cap;
  cells.clear();
  for (const std::uint32_t index : own.paint_pages.by_place()) {
    const PaintPage& page = own.paint_pages[index];
    for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
      if (page.units[slot] == 0) continue;
      cells.push_back(
          {tame(terrain_.to_world(
               lift(centre_of(coord_in(page.page.at, slot)), page.heights[slot]))),
           std::clamp(static_cast<float>(page.units[slot]) * own.unit, -strongest, strongest)});
    }
  }
}

/// A thin wall may part the square into several cells at that height.
void Map::show_paint(Layer& own, Coord at, float y, std::int32_t units) {
  if (units == 0) return;
  const Column column = ground_.need_with_neighbourhood(column_of(at));
  for (std::uint32_t sheet = 0; sheet < column.sheets; ++sheet) {
    const Page& floor = ground_.page(column.first_page + sheet);
    if ((floor.flags[slot_of(at)] & Page::present) != 0 &&
        std::fabs(floor.footings[slot_of(at)].point.y - y) < terrain_.storey()) {
      canvas_.standing_plane(own, column, sheet).sums[slot_of(at)] +=
          static_cast<std::uint32_t>(units);
    }
  }
}

void Map::show_paint(Layer& own, const PaintPage& page, std::int32_t sign) {
  for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
    show_paint(own, coord_in(page.page.at, slot), page.heights[slot], sign * page.units[slot]);
  }
}

void Map::show_paint(Layer& own, std::int32_t sign) {
  for (std::uint32_t index = 0; index < own.paint_pages.size(); ++index) {
    show_paint(own, own.paint_pages[index], sign);
  }
}

void Map::show_paint_in(std::span<const Coord> columns) {
  for (Layer& own : state_.layers) {
    for (const Coord column : columns) {
      for (std::uint32_t index = own.paint_pages.first_in(column); index != none;
           index = own.paint_pages.after(index)) {
        show_paint(own, own.paint_pages[index], 1);
      }
    }
  }
}

}  // namespace throng::influence
