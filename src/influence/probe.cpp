#include "influence/probe.hpp"

namespace throng::influence {

Probe::Probe(const Reading& reading) : reading_(reading) {
  if (reading.terms().size() != 1 || !reading.ignored().empty()) return;
  layer_ = &reading.map().layer(reading.terms().front().layer.index);
  blank_ = &reading.map().canvas().plane(0);
  weight_ = reading.terms().front().weight;
  unit_ = layer_->unit;
  cap_ = layer_->cap;
}

Probe::Moment Probe::moment(float ahead) const {
  return {ahead, layer_ != nullptr && ahead > 0 ? layer_->slice_at(ahead) : 0};
}

Probe::View Probe::look_up(Coord at) const {
  const Map& map = reading_.map();
  const Column* column = map.ground().find(at);
  if (layer_ == nullptr || column == nullptr || column->sheets != 1) return {at};
  const Planes planes = layer_->planes_of(column->first_page);
  if (planes.recollection != none) return {at};
  return {at,
          column->highest - map.terrain().reach(),
          column->lowest + map.terrain().reach(),
          map.ground().page(column->first_page).moves.data(),
          &map.canvas().plane(planes.standing),
          &map.canvas().plane(planes.first_slice)};
}

Probe::Quad Probe::read_with_care(const Footing& where, Coord own, Coord low, std::uint32_t move,
                                  Moment moment) {
  const Ground& ground = reading_.map().ground();
  const Column* column = ground.find(column_of(own));
  const std::uint32_t sheet = column != nullptr ? ground.sheet_at(*column, own, where) : none;
  Quad quad{};
  if (sheet == none) return quad;
  const std::uint32_t page = column->first_page + sheet;
  // Cells beyond a wall have no say.
  if ((ground.page(page).moves[slot_of(own)] >> move & 1) == 0) {
    quad.fill(reading_.at(page, {own, sheet}, moment.ahead));
    return quad;
  }
  for (std::uint32_t index = 0; index < quad.size(); ++index) {
    const Cell cell{low + offsets[index], sheet};
    if (const View& view = view_of(column_of(cell.at)); view.moves != nullptr && sheet == 0) {
      quad[index] = read_cell(view, slot_of(cell.at), moment);
    } else {
      const bool same_page = column_of(cell.at) == column->at;
      quad[index] = reading_.at(same_page ? page : ground.page_of(cell), cell, moment.ahead);
    }
  }
  return quad;
}

}  // namespace throng::influence
