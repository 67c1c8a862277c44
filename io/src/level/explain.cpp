#include "level/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "level/geometry.hpp"

namespace throng::io {
namespace {

/// Another direction is blamed for an empty result when it has this many times the floor.
constexpr double empty_lead = 2;
/// Another direction earns a warning when it has this many times the floor. A maze has several
/// times more wall than floor, and so does a tower, but neither has all of it facing one way.
constexpr double doubtful_lead = 10;
/// A direction earns a warning when this share of the surface faces it, beyond what faces the
/// opposite way.
constexpr double open_ground_share = 0.5;
/// A direction earns a warning when it has this many times the floor, and the level is this many
/// times as high and as long as it is thick that way.
constexpr double edge_lead = 1.5;
/// In agent heights. A smaller level is probably a scale model.
constexpr float tiny_level = 2;
/// In agent heights: 2 km for a person. A larger level is probably in centimetres.
constexpr float huge_level = 1000;

/// A direction in the placed level: an axis, and whether it is looked down or up.
struct Direction {
  std::size_t axis = 1;
  bool negative = false;
};

/// How much of the surface would be floor, were each direction up.
class Facing {
 public:
  explicit Facing(const PlacedLevel& placed) : settings_(placed.settings), names_(placed.names) {
    const double least_cosine = std::cos(*settings_.max_slope * std::numbers::pi / 180);
    const bool either = settings_.winding == Winding::either || *settings_.as_navmesh;
    for (std::size_t i = 0; i < placed.level.triangles.size(); ++i) {
      const auto corners = corners_of(placed.level, i);
      if (!boxes_touch(box_around(corners), placed.bounds)) continue;
      const std::array<double, 3> normal = face_normal(corners[0], corners[1], corners[2]);
      const double size = std::hypot(normal[0], normal[1], normal[2]);
      total_ += size / 2;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        if (std::fabs(normal[axis]) <= least_cosine * size) continue;
        areas_[axis][!either && normal[axis] < 0 ? 1 : 0] += size / 2;
      }
    }
  }

  double total() const { return total_; }
  double floor() const { return area({}); }

  /// The settings that would give `lead` times the floor, if any would.
  std::optional<std::string> better_way(double lead) const {
    return best_way([&](Direction way) { return area(way) > lead * floor(); });
  }

  /// The settings that were probably meant for a level of this size, if these were not.
  std::optional<std::string> likelier_way(Vec3 size) const {
    return best_way([&](Direction way) {
      return area(way) > doubtful_lead * floor() || is_open_ground(way) || is_on_edge(way, size);
    });
  }

 private:
  /// Walls face each other, and so do floors and ceilings. Only open ground faces nothing.
  bool is_open_ground(Direction way) const {
    const bool sides_are_known = settings_.winding != Winding::either && !*settings_.as_navmesh;
    return sides_are_known && area(way) - area(opposite(way)) > open_ground_share * total_;
  }

  /// Levels are wide and low. One that is thin in another direction, and has more floor that way,
  /// stands on its edge. A tower is as thin one way as the other.
  bool is_on_edge(Direction way, Vec3 size) const {
    if (way.axis == 1 || area(way) <= edge_lead * floor()) return false;
    const float thickness = way.axis == 0 ? size.x : size.z;
    const float length = way.axis == 0 ? size.z : size.x;
    return std::min(size.y, length) > edge_lead * thickness;
  }

  template <class Test>
  std::optional<std::string> best_way(Test is_candidate) const {
    // A closed shape faces both ways alike. Its file's own positive axis is then the likely one.
    constexpr double tie = 1.2;
    std::optional<Direction> best;
    for (const Direction way : likeliest_first()) {
      if (is_candidate(way) && (!best || area(way) > tie * area(*best))) best = way;
    }
    if (!best || (best->axis == 1 && !best->negative)) return std::nullopt;
    return fmt::format("{:.0f}% of its surface faces up, but {:.0f}% would with {}",
                       100 * floor() / total_, 100 * area(*best) / total_, advice(*best));
  }

  double area(Direction way) const { return areas_[way.axis][way.negative ? 1 : 0]; }

  /// Where an axis of the file points, now that the level has been turned.
  Direction direction_of(UpAxis axis) const {
    if (axis == settings_.up) return {};
    if (axis == UpAxis::y) return {settings_.up == UpAxis::z ? 2U : 0U, true};
    return {axis == UpAxis::z ? 2U : 0U, false};
  }

  static Direction opposite(Direction way) { return {way.axis, !way.negative}; }

  std::array<Direction, 6> likeliest_first() const {
    const Direction y = direction_of(UpAxis::y);
    const Direction z = direction_of(UpAxis::z);
    const Direction x = direction_of(UpAxis::x);
    return {y, opposite(y), z, opposite(z), x, opposite(x)};
  }

  std::string advice(Direction way) const {
    const char* other = settings_.winding == Winding::clockwise ? "counter_clockwise" : "clockwise";
    if (way.axis == 1) return "its faces flipped: set " + names_("winding", other);
    UpAxis up = UpAxis::x;
    for (const UpAxis axis : {UpAxis::y, UpAxis::z}) {
      if (direction_of(axis).axis == way.axis) up = axis;
    }
    const std::string letter(1, "xyz"[static_cast<std::size_t>(up)]);
    const bool flips = way.negative != direction_of(up).negative &&
                       settings_.winding != Winding::either && !*settings_.as_navmesh;
    return fmt::format("another up axis: set {}{}", names_("up", letter),
                       flips ? " and " + names_("winding", other) : "");
  }

  const BakeSettings& settings_;
  const SettingNames& names_;
  std::array<std::array<double, 2>, 3> areas_{};
  double total_ = 0;
};

Error no_floor(const std::string& cause) {
  return {ErrorCode::not_found, "the level gives no floor: " + cause};
}

float longest_side(const PlacedLevel& placed) {
  const Vec3 size = size_of(placed.bounds);
  return std::max({size.x, size.y, size.z});
}

std::string sizes(const PlacedLevel& placed) {
  const Vec3 size = size_of(placed.bounds);
  return fmt::format("it is {:g} by {:g} and {:g} high, for an agent {:g} wide and {:g} high",
                     size.x, size.z, size.y, 2 * *placed.settings.agent_radius,
                     *placed.settings.agent_height);
}

std::string cause_at(FloorStage lasted, const PlacedLevel& placed, const Facing& facing) {
  const BakeSettings& settings = placed.settings;
  const SettingNames& names = placed.names;
  switch (lasted) {
    case FloorStage::none:
      return fmt::format(
          "no face that is in the open slopes by less than {:g} degrees: raise {}, or check {} and "
          "{}",
          *settings.max_slope, names("max_slope"), names("up"), names("winding"));
    case FloorStage::rasterised:
      return fmt::format("all of its floor has less than {:g} of headroom: lower {}",
                         *settings.agent_height, names("agent_height"));
    case FloorStage::headroom:
      return fmt::format(
          "its {:g} square units of floor are nowhere wide enough; {}: lower {}, set {}, or set {} "
          "if it is one already",
          facing.floor(), sizes(placed), names("agent_radius"), names("scale"),
          names("as_navmesh"));
    case FloorStage::eroded:
      return "its volumes or bounds cut all of it out";
    case FloorStage::marked:
      break;
  }
  return fmt::format("all that is wide enough is islands under {} cells square: lower {} or {}",
                     *settings.min_region_size, names("min_region_size"), names("cell_size"));
}

}  // namespace

Error explain_voxels(const PlacedLevel& placed, FloorStage lasted) {
  const Facing facing(placed);
  if (facing.total() == 0) return no_floor("no face with any area lies within its bounds");
  std::optional<std::string> cause = facing.better_way(empty_lead);
  if (longest_side(placed) < tiny_level * *placed.settings.agent_height &&
      lasted < FloorStage::eroded) {
    cause = sizes(placed) + ": if its unit is not the agent's, set " + placed.names("scale") +
            ", such as to 100" + (cause ? "; also, " + *cause : "");
  }
  return no_floor(cause ? *cause : cause_at(lasted, placed, facing));
}

Error explain_polygons(const PlacedLevel& placed) {
  const std::vector<std::uint8_t>& cells = placed.level.grid.cells;
  if (cells.empty()) {
    return no_floor(
        Facing(placed)
            .better_way(empty_lead)
            .value_or("no triangle within its bounds has an area when seen from above; " +
                      sizes(placed)));
  }
  if (std::count(cells.begin(), cells.end(), 0) == std::ssize(cells)) {
    return no_floor("every cell is blocked");
  }
  return no_floor(
      fmt::format("its cells are {:g} wide, and none within its bounds has room for a "
                  "radius of {:g}: lower {}, or raise {}",
                  *placed.settings.scale, *placed.settings.agent_radius,
                  placed.names("agent_radius"), placed.names("scale")));
}

std::vector<std::string> doubts_about(const PlacedLevel& placed) {
  std::vector<std::string> doubts;
  // A part that was cut out may have any shape.
  const Vec3 size = placed.settings.bounds ? Vec3{} : size_of(placed.bounds);
  if (const auto way = Facing(placed).likelier_way(size)) doubts.push_back("only " + *way);
  if (longest_side(placed) > huge_level * *placed.settings.agent_height) {
    doubts.push_back(sizes(placed) + ": if it is in centimetres, set " +
                     placed.names("scale", "0.01"));
  }
  return doubts;
}

std::optional<std::string> doubt_about_shrinking(const PlacedLevel& placed,
                                                 const TileReport& whole) {
  if (2 * whole.eroded_cells >= whole.open_cells) return std::nullopt;
  return fmt::format(
      "only {}% of its floor is left after keeping {:g} from the edges: if it is a navmesh "
      "already, set {}, and otherwise check {}",
      100 * whole.eroded_cells / whole.open_cells, *placed.settings.agent_radius,
      placed.names("as_navmesh"), placed.names("agent_radius"));
}

}  // namespace throng::io
