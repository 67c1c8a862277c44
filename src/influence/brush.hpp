// A stamp in the form in which a layer uses it: in cells, and in the layer's whole units.
//
// Sums are fixed-point numbers: a value is a count of whole units times `Layer::unit`.
#pragma once

#include "influence/lattice.hpp"
#include "throng/influence.hpp"

namespace throng::influence {

inline constexpr float rise_step = 0.25F;  ///< In cells.
/// In cells. Keeps a square that lies exactly on an edge inside it, whatever the rounding.
inline constexpr float edge_slack = 1e-4F;

/// How a source's facing, motion and height shape its stamp, coarse enough for sources to share
/// patches.
struct Form {
  std::uint8_t facing = 0;   ///< In 64ths of a turn.
  std::uint8_t heading = 0;  ///< The direction of motion, in 64ths of a turn.
  std::uint8_t stretch = 0;  ///< Cells of extra reach along the heading.
  /// For `Spread::sight`: how far the source is above the eyes of one who stands, in `rise_step`s.
  std::uint8_t rise = 0;

  friend bool operator==(const Form&, const Form&) = default;
};

struct Brush {
  /// The stamp must have passed `check_stamp`. `unit` is the value of one whole unit.
  static Brush of(const Stamp& stamp, Spread spread, float eye_height, float unit, float cell_size);

  /// Whether facing or motion matter.
  bool is_directed() const { return shape == StampShape::cone || stretch > 0; }
  bool repels() const {
    return strength > 0 ||
           std::ranges::any_of(levels, [](std::int16_t level) { return level > 0; });
  }
  /// The velocity is in cells a second.
  Form form(Vec2 velocity, Vec2 facing) const;
  /// The farthest square along either axis that can have a value.
  std::int32_t reach(Form form) const {
    // A square's corner lies this many times as far out as its side.
    constexpr float corner_reach = 1.42F;
    const bool sheared = shape == StampShape::square && form.stretch > 0;
    return floor_to_int((outer + static_cast<float>(form.stretch)) * (sheared ? corner_reach : 1) +
                        edge_slack);
  }
  /// The value in whole units at an offset from the source. `detour` is how many cells longer the
  /// walk there is than in the open.
  std::int16_t value(Form form, Coord offset, float detour) const;
  /// False for a brush that no stamp gives, as a damaged snapshot may hold.
  bool is_consistent() const;

  std::uint64_t key = 0;  ///< A hash of all below.
  Spread spread = Spread::walking;
  StampShape shape = StampShape::disc;
  Falloff falloff = Falloff::linear;
  float strength = 0;  ///< In whole units.
  float inner = 0;     ///< The inner radius, in cells.
  float outer = 0;     ///< The outer radius, in cells.
  float cone_cosine = 0;
  float stretch = 0;  ///< Seconds of motion by which it reaches further ahead.
  std::uint32_t level_count = 0;
  float level_width = 1;  ///< In cells.
  // The stamp's own values, in world units and radians, which a snapshot gives back.
  float given_radius = 0;
  float given_inner_radius = 0;
  float given_half_angle = 0;
  float eye_height = 0;  ///< The layer's, in world units.
  std::array<std::int16_t, Stamp::max_cells> levels{};
};

/// Rounds to the nearest.
std::int16_t whole_units(float units);

Status check_stamp(const Stamp& stamp, float cap, float cell_size);

}  // namespace throng::influence
