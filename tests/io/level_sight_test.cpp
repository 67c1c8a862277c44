// Sight on baked levels, against a plain test of every triangle.
#include <algorithm>

#include "io/level_support.hpp"
#include "throng/influence.hpp"

namespace throng::test {
namespace {

using Point = std::array<double, 3>;

Point minus(Vec3 a, Vec3 b) { return {double{a.x} - b.x, double{a.y} - b.y, double{a.z} - b.z}; }

double determinant(const Point& a, const Point& b, const Point& c) {
  return a[0] * (b[1] * c[2] - b[2] * c[1]) - b[0] * (a[1] * c[2] - a[2] * c[1]) +
         c[0] * (a[1] * b[2] - a[2] * b[1]);
}

/// By Cramer's rule.
bool is_blocked(const io::Level& level, Vec3 from, Vec3 to) {
  const Point back = minus(from, to);
  return std::ranges::any_of(level.triangles, [&](const std::array<std::uint32_t, 3>& corners) {
    const Vec3 a = level.vertices[corners[0]];
    const Point u = minus(level.vertices[corners[1]], a);
    const Point v = minus(level.vertices[corners[2]], a);
    const Point start = minus(from, a);
    const double whole = determinant(u, v, back);
    const double s = determinant(start, v, back) / whole;
    if (!(s >= 0 && s <= 1)) return false;
    const double t = determinant(u, start, back) / whole;
    const double along = determinant(u, v, start) / whole;
    return t >= 0 && s + t <= 1 && along > 0 && along < 1;
  });
}

Vec3 above(Vec3 point, float height) { return {point.x, point.y + height, point.z}; }

/// The share of some 100 spots that are as the rule says. A hidden body is tried at other points
/// than those that the map tries.
double true_share(const io::Level& level, const NavMesh& mesh, SightRule rule) {
  InfluenceMap map(mesh);
  const LayerId nothing = map.add_layer().value();
  int count = 0;
  int right = 0;
  for (std::uint64_t seed = 0; count < 100; ++seed) {
    const Vec3 watcher = mesh.random_point(2 * seed)->position;
    const Vec3 from = mesh.random_point(2 * seed + 1)->position;
    if (std::hypot(from.x - watcher.x, from.z - watcher.z) > 30) continue;
    const Result<Spot> spot =
        map.best_spot(nothing, from, {.walk_distance = 15, .target = watcher, .sight = rule});
    // Only a spot that had to be sought lies at the edge of a shadow.
    if (!spot || spot->distance == 0) continue;
    const auto shows = [&](float x, float y, float z) {
      return !is_blocked(level, above(watcher, 1.7F),
                         above({spot->position.x + x, spot->position.y, spot->position.z + z}, y));
    };
    ++count;
    const bool is_hidden = rule == SightRule::hidden && !shows(0, 1.7F, 0) &&
                           !shows(0.4F, 1.4F, 0) && !shows(-0.4F, 0.7F, 0) &&
                           !shows(0, 1.9F, 0.4F) && !shows(0, 1, -0.4F);
    right += (rule == SightRule::visible ? shows(0, 1.7F, 0) : is_hidden) ? 1 : 0;
  }
  return right / 100.0;
}

TEST(LevelSight, HiddenSpotsAreHiddenAndVisibleOnesVisibleOnThePublicLevels) {
  if (!std::filesystem::exists(THRONG_SAMPLE_DIR)) GTEST_SKIP() << THRONG_SAMPLE_DIR " is absent";
  for (const std::string name : {"nav_test.obj", "dungeon.obj"}) {
    const io::Level level = io::load_level(THRONG_SAMPLE_DIR "/levels/" + name).value();
    const NavMesh mesh = baked(level);
    EXPECT_GE(true_share(level, mesh, SightRule::hidden), 0.98) << name;
    EXPECT_GE(true_share(level, mesh, SightRule::visible), 0.98) << name;
  }
}

TEST(LevelSight, ABakedFileKeepsItsTrianglesInTheNavmeshsFrame) {
  io::Level level = slab({}, 1000, 1000);
  add_slab(level, {1500, 0, 0}, 1000, 1000);
  add_slab(level, {0, 400, 0}, 1000, 1000);
  const std::vector<std::byte> file = io::bake(level, {.scale = 0.01F}).value();
  const InfluenceMap map(read_navmesh(convert_navmesh(file).value()).value());
  EXPECT_TRUE(*map.sees({5, 0, 5}, {20, 0, 5})) << "across the pit";
  EXPECT_TRUE(*map.sees({9, 4, 5}, {20, 0, 5})) << "down from the roof";
  EXPECT_FALSE(*map.sees({5, 0, 5}, {6, 4, 5})) << "through the roof";
  const InfluenceMap bare(baked(level, {.scale = 0.01F, .occluders = false}));
  EXPECT_FALSE(*bare.sees({5, 0, 5}, {20, 0, 5}));
}

}  // namespace
}  // namespace throng::test
