// Many quick reads near one place, with bilinear interpolation between cells so that a value has no
// steps.
#pragma once

#include <limits>

#include "influence/reading.hpp"
#include "influence/value_window.hpp"

namespace throng::influence {

/// For a reading whose terms are a plain weighted sum. It changes nothing in the map.
class Probe {
 public:
  /// A time ahead in seconds, with the first layer's slice for it worked out once.
  struct Moment {
    float ahead = 0;
    std::uint32_t slice = 0;
  };

  explicit Probe(const Reading& reading);

  Moment moment(float ahead) const;

  float at(Vec2 point, float y, Moment moment) {
    const Vec2 shifted = point - Vec2{0.5F, 0.5F};
    const Coord low = coord_of(shifted);
    const Vec2 t = shifted - vector_of(low);
    const Coord back{t.x >= 0.5F ? 1 : 0, t.z >= 0.5F ? 1 : 0};
    const Coord own = low + back;
    const View& view = view_of(column_of(own));
    const std::uint32_t move = diagonals[static_cast<std::uint32_t>(back.x + 2 * back.z)];
    Quad quad{};
    if (y >= view.lowest && y <= view.highest &&
        (view.open || (view.moves[slot_of(own)] >> move & 1) != 0) &&
        column_of(low) == column_of(low + Coord{1, 1})) [[likely]] {
      quad = read_quad(view, slot_of(low), moment);
    } else {
      quad = read_general({lift(point, y)}, own, low, move, moment);
    }
    const float near = quad[0] + (quad[1] - quad[0]) * t.x;
    const float far = quad[2] + (quad[3] - quad[2]) * t.x;
    return near + (far - near) * t.z;
  }

  /// As `at` for each of some points that lie close together, and several times as fast.
  void at_each(const Points& points, float y, Moment moment, float* values);

 private:
  /// The values of two rows of two cells.
  using Quad = std::array<float, 4>;

  /// The diagonal move from each cell of a quad to the opposite one.
  static constexpr std::array<std::uint32_t, 4> diagonals{4, 5, 7, 6};
  static constexpr std::array<Coord, 4> offsets{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

  /// A column whose sums can be read directly from these heights: it has one sheet, and the reading
  /// is of one layer with nothing decaying or ignored. For any other the range is empty.
  struct View {
    Coord column{std::numeric_limits<std::int32_t>::max(), 0};
    float lowest = huge;
    float highest = -huge;
    const std::uint8_t* moves = nullptr;
    const Plane* standing = nullptr;
    const Plane* slices = nullptr;
    bool open = false;  ///< Every move in it is free.
  };

  const View& view_of(Coord column) {
    View& view = views_[static_cast<std::uint32_t>((column.x & 1) + 2 * (column.z & 1))];
    if (view.column != column) [[unlikely]]
      view = look_up(column);
    return view;
  }

  const Plane& slice_of(const View& view, Moment moment) const {
    return moment.ahead == Reading::lasting ? *blank_ : view.slices[moment.slice];
  }
  float read_cell(const View& view, std::uint32_t slot, Moment moment) const {
    const Plane& slice = slice_of(view, moment);
    const auto sum = static_cast<std::int32_t>(view.standing->sums[slot] + slice.sums[slot]);
    return scale_.weight *
           std::min(std::max(static_cast<float>(sum) * scale_.unit, -scale_.cap), scale_.cap);
  }
  Quad read_quad(const View& view, std::uint32_t slot, Moment moment) const {
    return {read_cell(view, slot, moment), read_cell(view, slot + 1, moment),
            read_cell(view, slot + page_side, moment),
            read_cell(view, slot + page_side + 1, moment)};
  }

  bool is_by_wall(Vec2 point);
  View look_up(Coord at) const;
  Quad read_general(const Footing& where, Coord own, Coord low, std::uint32_t move, Moment moment);

  const Reading& reading_;
  const Layer* layer_ = nullptr;  ///< The only one, if its sums are all that counts.
  const Plane* blank_ = nullptr;
  ValueWindow::Scale scale_;
  std::array<View, 4> views_;
};

}  // namespace throng::influence
