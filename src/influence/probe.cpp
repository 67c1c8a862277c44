#include "influence/probe.hpp"

#include "base/assert.hpp"

namespace throng::influence {

Probe::Probe(const Reading& reading) : reading_(reading) {
  if (reading.terms().size() != 1 || !reading.ignored().empty()) return;
  layer_ = &reading.map().layer(reading.terms().front().layer.index);
  blank_ = &reading.map().canvas().plane(0);
  scale_ = {layer_->unit, layer_->cap, reading.terms().front().weight};
}

Probe::Moment Probe::moment(float ahead) const {
  return {ahead, layer_ != nullptr && ahead > 0 ? layer_->slice_at(ahead) : 0};
}

void Probe::at_each(const Points& points, float y, Moment moment, float* values) {
  THRONG_ASSERT(points.count <= Points::capacity);
  const Window squares = squares_around(points);
  const Window columns = squares.columns();
  ValueWindow window;
  window.corner = corner_of(columns.low);
  std::array<ValueWindow::Part, ValueWindow::columns * ValueWindow::columns> parts;
  std::size_t count = 0;
  bool direct = std::max(columns.width(), columns.depth()) <= ValueWindow::columns;
  bool open = true;
  const auto add_part = [&](Coord column) {
    const View& view = view_of(column);
    direct = direct && y >= view.lowest && y <= view.highest;
    if (!direct) return;
    open = open && view.open;
    const Window part = squares.within(Window::of_column(column));
    const Coord first{corner_of(column).x, part.low.z};
    const Coord offset = first - window.corner;
    parts[count++] = {
        view.standing, &slice_of(view, moment), slot_of(first),
        static_cast<std::uint32_t>(offset.z * std::int32_t{ValueWindow::side} + offset.x),
        part.depth()};
  };
  if (direct) columns.each(add_part);
  if (direct) {
    copy_parts({parts.data(), count}, scale_, window);
    read_window(window, points, values);
    if (open) return;
  }
  for (std::uint32_t index = 0; index < points.count; ++index) {
    const Vec2 point{points.x[index], points.z[index]};
    if (!direct || is_by_wall(point)) values[index] = at(point, y, moment);
  }
}

bool Probe::is_by_wall(Vec2 point) {
  const Coord own = coord_of(point);
  return view_of(column_of(own)).moves[slot_of(own)] != all_moves;
}

Probe::View Probe::look_up(Coord at) const {
  const Map& map = reading_.map();
  const Column* column = map.ground().find(at);
  if (layer_ == nullptr || column == nullptr || column->sheets != 1) return {at};
  const Planes planes = layer_->planes_of(column->first_page);
  if (planes.decay_page != none) return {at};
  return {at,
          column->highest - map.terrain().reach(),
          column->lowest + map.terrain().reach(),
          map.ground().page(column->first_page).moves.data(),
          &map.canvas().plane(planes.standing),
          &map.canvas().plane(planes.first_slice),
          column->open};
}

Probe::Quad Probe::read_general(const Footing& where, Coord own, Coord low, std::uint32_t move,
                                Moment moment) {
  const Ground& ground = reading_.map().ground();
  const Column* column = ground.find(column_of(own));
  const std::uint32_t sheet = column != nullptr ? ground.sheet_at(*column, own, where) : none;
  Quad quad{};
  if (sheet == none) return quad;
  const std::uint32_t page = column->first_page + sheet;
  // Cells beyond a wall do not count.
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
