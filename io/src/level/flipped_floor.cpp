#include "level/flipped_floor.hpp"

#include <algorithm>
#include <numbers>

#include "level/geometry.hpp"
#include "level/tile_grid.hpp"

namespace throng::io {
namespace {

using Triangle = std::array<Vec3, 3>;

/// Triangles are sorted into at most this many squares along the level's longer side.
constexpr double most_squares = 500;
/// A face that is steeper than this cosine is a wall, and lies over nothing.
constexpr double wall_cosine = 0.05;
/// In square agent heights. Less than this is a fold in a rock, and no floor that anybody misses.
constexpr double least_lost_area = 0.5;

/// How far the second reaches in past the first's edge that it is most outside of, seen from above.
double depth_past_edges(const Triangle& own, const Triangle& other) {
  const double inward = face_normal(own[0], own[1], own[2])[1] > 0 ? 1 : -1;
  double least = HUGE_VAL;
  for (std::size_t k = 0; k < 3; ++k) {
    const Vec3 a = own[k];
    const Vec3 b = own[(k + 1) % 3];
    double most = -HUGE_VAL;
    for (const Vec3 corner : other) most = std::max(most, inward * face_normal(a, b, corner)[1]);
    least = std::min(least, most / std::hypot(double{b.x} - a.x, double{b.z} - a.z));
  }
  return least;
}

/// The cosine of its slope, which is negative if it faces down.
double upness(const Triangle& triangle) {
  const auto [x, y, z] = face_normal(triangle[0], triangle[1], triangle[2]);
  return y == 0 ? 0 : y / std::hypot(x, y, z);
}

/// What lies around a face that faces down.
struct Company {
  bool covered = false;      ///< Something lies over or under it.
  bool backed = false;       ///< That is within a step: it is the underside of a thin floor.
  bool joins_floor = false;  ///< It shares an edge with a face that faces up.
};

class Survey {
 public:
  Survey(const PlacedLevel& placed, const TileGrid& grid, const TileGrid::Contents& contents)
      : level_(placed.level),
        grid_(grid),
        contents_(contents),
        slack_(*placed.settings.cell_size / 2),
        climb_(*placed.settings.agent_climb),
        least_cosine_(std::cos(*placed.settings.max_slope * std::numbers::pi / 180)) {}

  bool faces_down(std::size_t index) const {
    return upness(corners_of(level_, index)) < -least_cosine_;
  }

  Company around(std::size_t index) const {
    const Triangle own = corners_of(level_, index);
    const Bounds box = box_around(own);
    Company company;
    for (std::uint32_t row = grid_.row_at(box.low.z); row <= grid_.row_at(box.high.z); ++row) {
      for (auto column = grid_.column_at(box.low.x); column <= grid_.column_at(box.high.x);
           ++column) {
        for (const std::uint32_t other : contents_[row * grid_.columns + column]) {
          if (other != index) note(own, corners_of(level_, other), company);
          if (company.backed) return company;
        }
      }
    }
    return company;
  }

 private:
  void note(const Triangle& own, const Triangle& other, Company& company) const {
    const Bounds box = box_around(own);
    const Bounds theirs = box_around(other);
    if (theirs.low.x > box.high.x || theirs.high.x < box.low.x || theirs.low.z > box.high.z ||
        theirs.high.z < box.low.z) {
      return;
    }
    const double cosine = upness(other);
    if (std::fabs(cosine) < wall_cosine) return;
    // Small faces overlap by less than the slack even where one covers the other.
    const double least = std::min<double>(slack_, depth_past_edges(own, own) / 4);
    if (depth_past_edges(own, other) > least && depth_past_edges(other, own) > least) {
      company.covered = true;
      company.backed |=
          cosine > 0 && theirs.low.y <= box.high.y + climb_ && theirs.high.y >= box.low.y;
    } else if (cosine > least_cosine_) {
      const auto is_shared = [&](Vec3 corner) { return std::ranges::count(other, corner) > 0; };
      company.joins_floor |= std::ranges::count_if(own, is_shared) == 2;
    }
  }

  const Level& level_;
  const TileGrid& grid_;
  const TileGrid::Contents& contents_;
  float slack_;
  float climb_;
  double least_cosine_;
};

}  // namespace

Result<std::optional<std::string>> mend_flipped_floor(PlacedLevel& placed) {
  Level& level = placed.level;
  const Vec3 size = size_of(placed.bounds);
  const double squares =
      std::min(std::sqrt(static_cast<double>(level.triangles.size())) / 2 + 1, most_squares);
  const auto width =
      static_cast<float>(std::max({size.x, size.z, *placed.settings.cell_size}) / squares);
  const Result<TileGrid> grid = TileGrid::cover(placed.bounds, width, placed.names);
  if (!grid) return grid.error();
  const auto box_of = [&](std::size_t index) { return box_around(corners_of(level, index)); };
  const auto contents = grid->sort(level.triangles.size(), box_of, 0, placed.names);
  if (!contents) return contents.error();

  const Survey survey(placed, *grid, *contents);
  std::vector<std::size_t> covered;
  for (std::size_t index = 0; index < level.triangles.size(); ++index) {
    if (!survey.faces_down(index) || !boxes_touch(box_of(index), placed.bounds)) continue;
    const Company company = survey.around(index);
    if (!company.covered) std::swap(level.triangles[index][1], level.triangles[index][2]);
    if (company.covered && !company.backed) covered.push_back(index);
  }
  // Only now is all the floor there that these could join.
  std::erase_if(covered, [&](std::size_t index) { return !survey.around(index).joins_floor; });
  double area = 0;
  for (const std::size_t index : covered) {
    const auto [a, b, c] = corners_of(level, index);
    area -= face_normal(a, b, c)[1] / 2;
  }
  if (area <= least_lost_area * std::pow(*placed.settings.agent_height, 2))
    return std::optional<std::string>();
  return std::optional(fmt::format(
      "the face at {} joins the floor but faces down, so it is left out: flip it, or set {}",
      point_text(corners_of(level, covered[0])[0]), placed.names("winding", "either")));
}

}  // namespace throng::io
