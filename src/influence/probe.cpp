#include "influence/probe.hpp"

namespace throng::influence {

namespace {

constexpr std::array<Coord, 4> quad_offsets{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
/// The diagonal move from each cell of a quad to the opposite one.
constexpr std::array<std::uint32_t, 4> quad_diagonals{4, 5, 7, 6};

}  // namespace

inline Probe::Quad Probe::within_page(std::uint32_t page, Cell low, float ahead) const {
  const Map& map = reading_.map();
  const std::uint32_t slot = slot_of(low.at);
  Quad quad{};
  for (const Blend::Term& term : reading_.terms()) {
    const Layer& layer = map.layer(term.layer.index);
    const Planes planes = layer.planes_of(page);
    if (planes.recollection != none || !reading_.ignored().empty()) {
      for (std::uint32_t k = 0; k < quad.size(); ++k) {
        const Cell cell{low.at + quad_offsets[k], low.sheet};
        quad[k] += term.weight * reading_.layer_at(term.layer.index, page, cell, ahead);
      }
      continue;
    }
    const Planes read{planes.standing, ahead == Reading::lasting ? 0 : planes.first_slice};
    const std::uint32_t slice = layer.slice_at(std::max(ahead, 0.0F));
    for (std::uint32_t k = 0; k < quad.size(); ++k) {
      const auto sum =
          static_cast<float>(map.canvas().sum(read, slice, slot + slot_of(quad_offsets[k])));
      quad[k] += term.weight * std::min(std::max(sum * layer.unit, -layer.cap), layer.cap);
    }
  }
  return quad;
}

Probe::Quad Probe::across_pages(Cell own, Coord low, float ahead) const {
  Quad quad{};
  for (std::uint32_t k = 0; k < quad.size(); ++k) {
    quad[k] = reading_.at(Cell{low + quad_offsets[k], own.sheet}, ahead);
  }
  return quad;
}

float Probe::at(Vec2 point, float y, float ahead) {
  const Coord at = coord_of(point);
  if (column_ == nullptr || column_->at != column_of(at)) column_ = ground_.find(column_of(at));
  if (column_ == nullptr) return 0;
  const Cell own{at, ground_.sheet_at(*column_, at, {lift(point, y)})};
  if (!own) return 0;
  const std::uint32_t page = column_->first_page + own.sheet;
  const Vec2 inside = point - centre_of(at);
  const Coord back{inside.x < 0 ? 1 : 0, inside.z < 0 ? 1 : 0};
  // Cells beyond a wall have no say.
  const std::uint32_t diagonal_move =
      quad_diagonals[static_cast<std::uint32_t>(back.x + 2 * back.z)];
  if (!column_->open && (ground_.page(page).moves[slot_of(at)] >> diagonal_move & 1) == 0) {
    return reading_.at(page, own, ahead);
  }
  const Coord low = at - back;
  const Quad quad = column_of(low) == column_of(low + Coord{1, 1})
                        ? within_page(page, {low, own.sheet}, ahead)
                        : across_pages(own, low, ahead);
  const Vec2 t = inside + vector_of(back);
  const float near = quad[0] + (quad[1] - quad[0]) * t.x;
  const float far = quad[2] + (quad[3] - quad[2]) * t.x;
  return near + (far - near) * t.z;
}

}  // namespace throng::influence
