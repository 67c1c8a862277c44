#include "influence/brush.hpp"

#include "base/archive.hpp"
#include "base/check.hpp"

namespace throng::influence {

namespace {

/// Directions are kept to 1/64 of a turn: half a cell at a radius of ten.
constexpr std::int32_t direction_count = 64;
/// A stretch adds at most this many radii, and this many cells, which bounds a patch's size.
constexpr float most_stretch_radii = 2;
constexpr float most_stretch_cells = 32;

std::uint8_t direction_of(Vec2 a) {
  const std::int32_t steps = floor_to_int(angle_of(a) * (direction_count / (2 * pi)) + 0.5F);
  return static_cast<std::uint8_t>(steps & (direction_count - 1));
}

Vec2 vector_along(std::uint8_t direction) {
  return turn_by(static_cast<float>(direction) * (2 * pi / direction_count));
}

/// Where an offset would lie in the stamp before it was stretched.
Vec2 unstretched(Vec2 offset, Form form, float radius) {
  const Vec2 heading = vector_along(form.heading);
  const float along = dot(offset, heading);
  const float gain = static_cast<float>(form.stretch) / radius;
  const float before = along > 0 ? along / (1 + gain) : along * (1 + std::min(gain, 1.0F));
  return offset + heading * (before - along);
}

}  // namespace

std::int16_t whole_units(float units) {
  const auto size = static_cast<std::int16_t>(std::min(std::fabs(units) + 0.5F, 32767.0F));
  return units < 0 ? static_cast<std::int16_t>(-size) : size;
}

Status check_stamp(const Stamp& stamp, float cap, float cell_size) {
  const double strongest = Stamp::max_caps * cap;
  Check check;
  check
      .within("the stamp's shape", static_cast<double>(stamp.shape), 0,
              static_cast<double>(StampShape::cone))
      .within("the stamp's falloff", static_cast<double>(stamp.falloff), 0,
              static_cast<double>(Falloff::constant))
      .within("the stamp's number of levels", static_cast<double>(stamp.levels.size()), 0,
              Stamp::max_cells)
      .within("the stamp's radius", stamp.radius, 0, Stamp::max_cells * cell_size)
      .within("the stamp's inner_radius", stamp.inner_radius, 0, Stamp::max_cells * cell_size)
      .within("the stamp's half_angle", stamp.half_angle, 0, pi)
      .within("the stamp's stretch", stamp.stretch, 0, InfluenceMap::max_seconds);
  if (check.failed()) return check.status();
  for (const float level : stamp.levels) {
    check.within("a level of the stamp (at most 8 caps)", level, -strongest, strongest);
  }
  if (stamp.levels.empty()) {
    check.positive("the radius of a stamp with no levels", stamp.radius)
        .within("the stamp's strength (at most 8 caps)", stamp.strength, -strongest, strongest);
  }
  if (!check.failed() && stamp.shape == StampShape::ring && stamp.radius > 0 &&
      stamp.inner_radius >= stamp.radius) {
    return fail(ErrorCode::invalid_argument,
                "the ring's inner_radius is %g, but must be below its radius of %g",
                stamp.inner_radius, stamp.radius);
  }
  return check.status();
}

namespace {

std::uint64_t key_of(Brush brush) {
  brush.key = 0;
  Hasher hasher;
  hasher(brush);
  return hasher.hash();
}

}  // namespace

Brush Brush::of(const Stamp& stamp, Spread spread, float eye_height, float unit, float cell_size) {
  Brush brush{.spread = spread,
              .shape = stamp.shape,
              .falloff = stamp.falloff,
              .strength = stamp.levels.empty() ? stamp.strength / unit : 0,
              .inner = stamp.shape == StampShape::ring ? stamp.inner_radius / cell_size : 0,
              .outer = stamp.radius / cell_size,
              .cone_cosine = turn_by(stamp.half_angle).x,
              .stretch = stamp.stretch,
              .level_count = count_of(stamp.levels),
              .given_radius = stamp.radius,
              .given_inner_radius = stamp.inner_radius,
              .given_half_angle = stamp.half_angle,
              .eye_height = eye_height};
  for (std::uint32_t index = 0; index < brush.level_count; ++index) {
    brush.levels[index] = whole_units(stamp.levels[index] / unit);
  }
  const auto level_count = static_cast<float>(brush.level_count);
  if (stamp.radius == 0) {
    brush.inner -= 0.5F;  // Each level is centred on a whole number of cells.
    brush.outer = brush.inner + level_count;
  } else if (brush.level_count > 0) {
    brush.level_width = std::max((brush.outer - brush.inner) / level_count, edge_slack);
  }
  brush.key = key_of(brush);
  return brush;
}

bool Brush::is_consistent() const {
  return outer >= 0 && outer <= 2 * Stamp::max_cells + 1 && inner >= -1 && inner <= outer &&
         level_count <= Stamp::max_cells && level_width > 0 && is_sane(strength) &&
         is_sane(stretch) && stretch >= 0 && spread <= Spread::sight && is_sane(cone_cosine) &&
         is_sane(eye_height) && key == key_of(*this);
}

Form Brush::form(Vec2 velocity, Vec2 facing) const {
  Form form;
  if (shape == StampShape::cone) form.facing = direction_of(facing);
  if (stretch > 0) {
    const float cells =
        std::min({length(velocity) * stretch, most_stretch_radii * outer, most_stretch_cells});
    form.stretch = static_cast<std::uint8_t>(floor_to_int(cells + 0.5F));
    if (form.stretch > 0) form.heading = direction_of(velocity);
  }
  return form;
}

std::int16_t Brush::value(Form form, Coord offset, float detour) const {
  Vec2 at = vector_of(offset);
  if (shape == StampShape::cone &&
      dot(at, vector_along(form.facing)) < cone_cosine * length(at) - edge_slack) {
    return 0;
  }
  if (form.stretch > 0) at = unstretched(at, form, outer);
  const float direct =
      shape == StampShape::square ? std::max(std::fabs(at.x), std::fabs(at.z)) : length(at);
  const float out = direct + detour;
  if (out < inner - edge_slack || out > outer + edge_slack) return 0;
  if (level_count > 0) {
    const auto level =
        static_cast<std::uint32_t>(floor_to_int(std::max(out - inner, 0.0F) / level_width));
    return levels[std::min(level, level_count - 1)];
  }
  const float across = saturate((out - inner) / std::max(outer - inner, edge_slack));
  const float t = shape == StampShape::ring ? std::fabs(2 * across - 1) : across;
  if (falloff == Falloff::constant) return whole_units(strength);
  return whole_units(strength * (1 - (falloff == Falloff::linear ? t : t * t)));
}

}  // namespace throng::influence
