// Paths against the exact shortest ones, which a visibility graph gives.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/dice.hpp"
#include "support/floors.hpp"

namespace throng::test {
namespace {

constexpr float infinite = 1e9F;

/// A town of upright blocks, each in a plot of its own, so that no two touch.
class Town {
 public:
  Town(std::uint32_t seed, int plots) {
    Dice dice(seed);
    std::vector<Slab> floor;
    for (int k = 0; k < plots * plots; ++k) {
      const int row = k / plots;
      const float x = plot * static_cast<float>(k % plots);
      const float z = plot * static_cast<float>(row);
      const Slab block{x + dice.between(1, 9), z + dice.between(1, 9), x + dice.between(11, 19),
                       z + dice.between(11, 19)};
      if (dice.one_in(4)) {
        floor.push_back({x, z, x + plot, z + plot});
        continue;
      }
      blocks_.push_back(block);
      floor.insert(floor.end(), {{x, z, x + plot, block.z0},
                                 {x, block.z1, x + plot, z + plot},
                                 {x, block.z0, block.x0, block.z1},
                                 {block.x1, block.z0, x + plot, block.z1}});
      corners_.insert(corners_.end(), {{block.x0, 0, block.z0},
                                       {block.x0, 0, block.z1},
                                       {block.x1, 0, block.z0},
                                       {block.x1, 0, block.z1}});
    }
    mesh = slabs(floor);
    for (const Vec3 from : corners_) {
      for (const Vec3 to : corners_) sight_.push_back(sight(from, to));
    }
  }

  /// By Dijkstra's algorithm over the blocks' corners.
  float shortest(Vec3 from, Vec3 to) const {
    std::vector<float> open(corners_.size());
    std::ranges::transform(corners_, open.begin(), [&](Vec3 at) { return sight(from, at); });
    std::vector<bool> closed(open.size());
    float best = sight(from, to);
    while (true) {
      const auto next = static_cast<std::size_t>(std::ranges::min_element(open) - open.begin());
      const float so_far = std::exchange(open[next], infinite);
      if (so_far >= best) return best;
      closed[next] = true;
      best = std::min(best, so_far + sight(corners_[next], to));
      for (std::size_t k = 0; k < open.size(); ++k) {
        if (!closed[k]) open[k] = std::min(open[k], so_far + sight_[next * open.size() + k]);
      }
    }
  }

  NavMesh mesh = open_field();

 private:
  static constexpr float plot = 20;

  /// The line's length, if it cuts no block.
  float sight(Vec3 a, Vec3 b) const {
    for (const Slab& block : blocks_) {
      constexpr float graze = 1e-3F;
      const float x0 = (block.x0 + graze - a.x) / (b.x - a.x);
      const float x1 = (block.x1 - graze - a.x) / (b.x - a.x);
      const float z0 = (block.z0 + graze - a.z) / (b.z - a.z);
      const float z1 = (block.z1 - graze - a.z) / (b.z - a.z);
      if (std::max({std::min(x0, x1), std::min(z0, z1), 0.0F}) <
          std::min({std::max(x0, x1), std::max(z0, z1), 1.0F})) {
        return infinite;
      }
    }
    return apart(a, b);
  }

  std::vector<Slab> blocks_;
  std::vector<Vec3> corners_;
  std::vector<float> sight_;  ///< Between each two corners.
};

TEST(FindPath, PathsAreWithinOnePercentOfTheShortestOnAverageAndTenAtWorst) {
  constexpr std::uint64_t trips = 150;
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    const Town town(seed, 6);
    float sum = 0;
    for (std::uint64_t trip = 0; trip < trips; ++trip) {
      const Vec3 from = town.mesh.random_point(2 * trip)->position;
      const Vec3 to = town.mesh.random_point(2 * trip + 1)->position;
      const float ratio = town.mesh.find_path(from, to)->length / town.shortest(from, to);
      ASSERT_GT(ratio, 0.999F) << seed << ' ' << trip;
      ASSERT_LT(ratio, 1.1F) << seed << ' ' << trip;
      sum += ratio;
    }
    EXPECT_LT(sum / trips, 1.01F) << seed;
  }
}

TEST(FindPath, ACheapLinkIsTakenWithinOnePolygon) {
  const NavMesh hall =
      slabs({{0, 0, 80, 20}}, {{.start = {4, 0, 16}, .end = {76, 0, 16}, .area = 2}});
  QueryOptions options;
  EXPECT_EQ(hall.find_path({4, 0, 6}, {76, 0, 6}, options)->length, 72);
  options.filter.area_costs[2] = 0.01F;
  EXPECT_EQ(hall.find_path({4, 0, 6}, {76, 0, 6}, options)->length, 92);
}

TEST(FindPath, ARoadBesideOnePolygonIsJoinedAndLeftAtTheBestAngle) {
  const NavMesh hall = slabs({{0, 0, 80, 20, 0, 1}, {0, 20, 80, 24}});
  QueryOptions options;
  options.filter.area_costs[1] = 2;
  // The sine of the angle from the road's normal is the ratio of the costs.
  const float aside = 6 / std::sqrt(3.0F);
  const Path path = hall.find_path({5, 0, 14}, {75, 0, 14}, options).value();
  ASSERT_EQ(path.corners.size(), 3U);
  EXPECT_LT(apart(path.corners[0].position, {5 + aside, 0, 20}), 0.2F);
  EXPECT_LT(apart(path.corners[1].position, {75 - aside, 0, 20}), 0.2F);
  EXPECT_EQ(hall.find_path({5, 0, 4}, {25, 0, 4}, options)->length, 20);
}

TEST(FindPath, AThinStripOfCostlyGroundCausesNoLongDetour) {
  const NavMesh field = slabs({{0, 0, 40, 80}, {40, 0, 40.5F, 80, 0, 1}, {40.5F, 0, 80, 80}});
  QueryOptions options;
  options.filter.area_costs[1] = 4;
  EXPECT_NEAR(field.find_path({10, 0, 10}, {70, 0, 70}, options)->length, 84.9F, 0.3F);
}

TEST(FindPath, ATileThatOpensAShortCutIsUsedOnAMeshWithLandmarks) {
  std::vector<std::string> rows(60, std::string(60, '.'));
  for (std::size_t z = 0; z < 58; ++z) rows[z][30] = '#';
  NavMesh mesh = from_rows(rows, 1);
  EXPECT_GT(mesh.find_path({10, 0, 5}, {50, 0, 5})->length, 110);
  ASSERT_TRUE(put_slab(mesh, 9000, {30, 20, 31, 22}));
  EXPECT_NEAR(mesh.find_path({10, 0, 5}, {50, 0, 5})->length, 50.2F, 0.3F);
}

}  // namespace
}  // namespace throng::test
