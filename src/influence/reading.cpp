#include "influence/reading.hpp"

#include <tuple>

#include "base/check.hpp"

namespace throng::influence {

float Reading::layer_at(std::uint32_t index, std::uint32_t page, Cell cell, float ahead) const {
  const Layer& layer = map_->layer(index);
  if (page >= layer.pages.size()) return 0;
  if (ahead == soon) {
    float highest = -huge;
    const std::uint32_t slices = layer.pages[page].first_slice != 0 ? layer.slices() : 1;
    for (std::uint32_t slice = 0; slice < slices; ++slice) {
      const float time = static_cast<float>(slice) * layer.slice_period();
      highest = std::max(highest, layer_at(index, page, cell, time));
    }
    return highest;
  }
  const Planes& planes = layer.pages[page];
  const std::uint32_t slot = slot_of(cell.at);
  const std::uint32_t slice = ahead > 0 ? layer.slice_at(ahead) : 0;
  std::int64_t sum = ahead == lasting ? map_->canvas().standing_sum(planes, slot)
                                      : map_->canvas().sum(planes, slice, slot);
  for (const SourceId source : ignored_) {
    const SourceMarks& placed = map_->marks_of(source.index);
    if (map_->state().sources[source.index].layer != index) continue;
    if (ahead != lasting || placed.standing) {
      sum -= map_->patches().value(placed.at_slice(slice), cell);
    }
  }
  const float value = std::clamp(static_cast<float>(sum) * layer.unit, -layer.cap, layer.cap);
  if (planes.decay_page == none) return value;
  const float decayed = layer.decay_pages[planes.decay_page].values[slot] * layer.unit;
  return std::fabs(decayed) > std::fabs(value) ? decayed : value;
}

float Reading::at(std::uint32_t page, Cell cell, float ahead) const {
  float total = 0;
  for (const Blend::Term& term : terms_) {
    const float part = term.offset + term.weight * layer_at(term.layer.index, page, cell, ahead);
    // A long product could otherwise overflow.
    total = std::clamp(term.multiplies ? total * part : total + part, -huge, huge);
  }
  return total;
}

Result<Reading> open_reading(const Map& map, const Blend& blend, const ReadOptions& options) {
  const auto [first, count] = Map::terms_of(blend);
  if (count > Blend::max_terms) {
    return fail(ErrorCode::limit, "the blend has %u terms, but may have %u", count,
                Blend::max_terms);
  }
  const std::span<const Blend::Term> terms(first, count);
  for (const Blend::Term& term : terms) {
    if (!map.contains(term.layer)) return map.check(term.layer).error();
    if (is_sane(term.weight) && is_sane(term.offset)) continue;
    return fail(ErrorCode::invalid_argument,
                "a term of the blend has weight %g and offset %g, but both must be finite and "
                "within %g",
                term.weight, term.offset, max_coordinate);
  }
  for (auto source = options.ignore.begin(); source != options.ignore.end(); ++source) {
    if (!map.contains(*source)) return map.check(*source).error();
    if (std::find(options.ignore.begin(), source, *source) == source) continue;
    return fail(ErrorCode::invalid_argument, "source %u is listed twice in ignore", source->index);
  }
  Check check;
  check.within("the time ahead", options.ahead, 0, InfluenceMap::max_seconds);
  if (check.failed()) return check.error();
  return Reading(map, terms, options.ignore);
}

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
  for (std::uint32_t index = 0; cell && index < map.state().sources.size(); ++index) {
    const Source& source = map.state().sources[index];
    if (source.layer != layer) continue;
    const SourceId id{index, source.generation};
    const std::int32_t units = map.patches().value(map.marks_of(index).at_slice(slice), cell);
    if (units == 0 || std::ranges::count(reading.ignored(), id) > 0) continue;
    found.push_back({id, static_cast<float>(units) * map.layer(layer).unit, source.user_data});
  }
  std::ranges::stable_sort(found, std::greater(),
                           [](const Contribution& one) { return std::fabs(one.value); });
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
      for (std::uint32_t slot = 0; slot < page_cells; ++slot) {
        const Cell cell{coord_in(column.at, slot), sheet};
        const float value = reading.at(page, cell, ahead);
        if (value == 0 || (floor.flags[slot] & Page::present) == 0) continue;
        const Vec3 centre = lift(centre_of(cell.at), floor.footings[slot].point.y);
        found.push_back({map.terrain().to_world(centre), value});
      }
    }
  }
  // The cache holds its columns in the order in which they were needed.
  std::ranges::stable_sort(
      found, {}, [](const CellValue& one) { return std::tie(one.centre.z, one.centre.x); });
  return found;
}

}  // namespace throng::influence
