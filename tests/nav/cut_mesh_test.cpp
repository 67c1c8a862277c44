// Cutting obstacles out of random floors, against a slow raster of the true shapes.
#include "nav/cut_mesh.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <queue>

#include "nav/funnel.hpp"
#include "nav/locate.hpp"
#include "nav/queries.hpp"
#include "nav/valid_mesh.hpp"
#include "support/dice.hpp"

namespace throng::test {
namespace {

constexpr float floor_side = 24;
constexpr std::uint32_t floor_plots = 6;
constexpr float plot_side = floor_side / floor_plots;

/// One square, or plots with holes: as tiles, or as triangles and squares within one tile.
struct RandomFloor {
  RandomFloor(Dice& dice, float radius) {
    const NavMeshDef def{.agent_radius = radius};
    const std::uint32_t kind = dice.below(3);
    std::vector<Slab> plots;
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<PolygonDef> polygons;
    for (std::uint32_t z = 0; z <= floor_plots; ++z) {
      for (std::uint32_t x = 0; x <= floor_plots; ++x) {
        const Vec3 at{static_cast<float>(x) * plot_side, 0, static_cast<float>(z) * plot_side};
        const std::uint32_t a = count_of(vertices);
        vertices.push_back(at);
        if (x == floor_plots || z == floor_plots) continue;
        has_plot.push_back(kind == 0 || !dice.one_in(7));
        if (!has_plot.back()) continue;
        plots.push_back({at.x, at.z, at.x + plot_side, at.z + plot_side});
        const std::uint32_t c = a + floor_plots + 2;
        polygons.insert(polygons.end(), {{count_of(indices), 3}, {count_of(indices) + 3, 3}});
        indices.insert(indices.end(), {a, a + 1, c, a, c, c - 1});
      }
    }
    const TileDef tile{{}, vertices, indices, polygons};
    mesh = kind == 0   ? slabs({{0, 0, floor_side, floor_side}}, {}, def)
           : kind == 1 ? slabs(plots, {}, def)
                       : NavMesh::create(def, {&tile, 1}).value();
  }

  bool holds(Vec2 at) const {
    return has_plot[static_cast<std::size_t>(at.z / plot_side) * floor_plots +
                    static_cast<std::size_t>(at.x / plot_side)];
  }

  std::vector<bool> has_plot;
  NavMesh mesh = open_field();
};

/// Barrels, turned walls, and towers on a grid, which touch each other and the plots' borders.
nav::Solid random_solid(Dice& dice) {
  const Vec2 centre{dice.between(0, floor_side), dice.between(0, floor_side)};
  switch (dice.below(3)) {
    case 0:
      return {.centre = centre, .radius = dice.between(0.05F, 2), .high = 2};
    case 1:
      return {
          centre, turn_by(dice.between(0, 7)), {dice.between(0, 6), dice.between(0.1F, 0.6F)}, 0, 0,
          2};
    default:
      return {{2 * std::floor(centre.x / 2) + 1, 2 * std::floor(centre.z / 2) + 1},
              {1, 0},
              {1, 1},
              0,
              0,
              2};
  }
}

using Solids = std::map<std::uint32_t, nav::Solid>;

/// The cells whose middles are on the floor, and further than `margin` from every solid.
class Raster {
 public:
  static constexpr int side = 160;
  static constexpr float cell = floor_side / side;

  Raster(const RandomFloor& floor, const Solids& solids, float margin) {
    for (int index = 0; index < side * side; ++index) {
      const Vec2 at = middle_of(index);
      free_.push_back(floor.holds(at) && std::ranges::all_of(solids, [&](const auto& one) {
                        return one.second.clearance(at) > margin;
                      }));
    }
  }

  static Vec2 middle_of(int index) {
    const int row = index / side;
    return Vec2{static_cast<float>(index % side) + 0.5F, static_cast<float>(row) + 0.5F} * cell;
  }
  bool is_free(int index) const { return free_[static_cast<std::size_t>(index)]; }
  float area() const { return static_cast<float>(std::ranges::count(free_, true)) * square(cell); }

  /// By Dijkstra's algorithm with 16 moves, which makes a line up to 3 % longer.
  std::vector<float> distances_from(int start) const {
    std::vector<float> far(free_.size(), huge);
    std::priority_queue<std::pair<float, int>> open;
    for (open.emplace(0, start); !open.empty();) {
      const auto [walked, at] = open.top();
      open.pop();
      if (far[static_cast<std::size_t>(at)] != huge) continue;
      far[static_cast<std::size_t>(at)] = -walked;
      for (int move = 0; move < 25; ++move) {
        const int dx = move % 5 - 2;
        const int dz = move / 5 - 2;
        const auto is_open = [&, from = at](int x, int z) {
          x += from % side;
          z += from / side;
          return x >= 0 && x < side && z >= 0 && z < side && is_free(z * side + x);
        };
        if (std::gcd(dx, dz) == 1 && is_open(dx, dz) && is_open(dx, dz / 2) &&
            is_open(dx / 2, dz) && is_open(dx / 2, dz / 2) &&
            far[static_cast<std::size_t>(at + dz * side + dx)] == huge) {
          open.emplace(walked - cell * std::sqrt(static_cast<float>(dx * dx + dz * dz)),
                       at + dz * side + dx);
        }
      }
    }
    return far;
  }

 private:
  std::vector<bool> free_;
};

float free_area(const nav::Mesh& mesh, std::uint32_t heeds = nav::shut_by::obstacle) {
  double twice = 0;
  mesh.each_poly([&](nav::PolyIndex index) {
    if (mesh.poly(index).is_shut(heeds)) return;
    for (const nav::Edge& side : mesh.sides(index)) twice += cross(side.a, side.b);
  });
  return static_cast<float>(twice / 2);
}

/// `huge` if there is no way.
float walk(const nav::Mesh& mesh, const nav::Rules& rules, Vec2 from, Vec2 to) {
  const nav::Place start = nav::locate(mesh, rules, lift(from), {});
  const nav::Place goal = nav::locate(mesh, rules, lift(to), {});
  EXPECT_TRUE(start && goal);
  Array<nav::PolyIndex> corridor{Allocator{}};
  if (!start || !goal || nav::find_corridor(mesh, rules, start, goal, corridor) != goal)
    return huge;
  return nav::corridor_length(mesh, *rules.filter, corridor, from, to);
}

/// Adds obstacles, and takes some away again.
Solids change_at_random(nav::CutMesh& mesh, Dice& dice, std::uint32_t count) {
  Solids solids;
  for (std::uint32_t id = 0; id < count; ++id) {
    mesh.add_obstacle(id, solids[id] = random_solid(dice));
    if (const std::uint32_t old = dice.below(id + 1); dice.one_in(2) && solids.erase(old) != 0) {
      mesh.remove_obstacle(old);
    }
    if (dice.one_in(3)) mesh.settle();
  }
  const Status status = nav::validate(mesh);
  EXPECT_TRUE(status) << status.error().message;
  return solids;
}

// The footprints lie between the true shapes and those that are 0.1 m larger. So the mesh must lie
// between a raster with somewhat smaller obstacles and one with somewhat larger ones.
TEST(CutMesh, AreaReachAndDistanceAgreeWithARaster) {
  int open_ways = 0;
  int shut_ways = 0;
  float sum_of_ratios = 0;
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const float radius = dice.between(0.2F, 0.6F);
    const RandomFloor floor(dice, radius);
    nav::CutMesh mesh(nav::SharedMesh::of(floor.mesh), {});
    const Solids solids = change_at_random(mesh, dice, 30 + dice.below(40));
    const Raster roomy(floor, solids, radius - 0.12F);
    const Raster tight(floor, solids, radius + 0.2F);
    EXPECT_NEAR(free_area(mesh, 0), free_area(nav::SharedMesh::of(floor.mesh)), 0.01F);
    EXPECT_LT(free_area(mesh), Raster(floor, solids, radius).area() + 2);
    EXPECT_GT(free_area(mesh), Raster(floor, solids, radius + 0.05F).area() - 2);

    const auto any_free = [&] {
      while (true) {
        if (const auto at = static_cast<int>(dice.below(std::size_t{Raster::side} * Raster::side));
            tight.is_free(at))
          return at;
      }
    };
    const int start = any_free();
    const std::vector<float> least = roomy.distances_from(start);
    const std::vector<float> most = tight.distances_from(start);
    for (int trip = 0; trip < 60; ++trip) {
      const int goal = any_free();
      const float length =
          walk(mesh, nav::open_rules(), Raster::middle_of(start), Raster::middle_of(goal));
      const auto at = static_cast<std::size_t>(goal);
      EXPECT_GE(length, least[at] == huge ? huge : least[at] / 1.03F - 0.2F);
      EXPECT_LE(length, most[at] == huge ? huge : most[at] * 1.05F);
      ++(length == huge ? shut_ways : open_ways);
      if (length != huge) sum_of_ratios += length / std::max(least[at], 0.01F);
    }
  }
  EXPECT_GT(open_ways, 200);
  EXPECT_GT(shut_ways, 30);
  EXPECT_LT(sum_of_ratios / static_cast<float>(open_ways), 1.04F);
}

TEST(CutMesh, ALargeWalkerPassesJustTheGapsThatItFits) {
  int open_ways = 0;
  int shut_ways = 0;
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    RandomFloor floor(dice, 0);
    nav::CutMesh mesh(nav::SharedMesh::of(floor.mesh), {});
    Solids solids = change_at_random(mesh, dice, 25 + dice.below(25));
    // To the raster, the holes and the floor's edges are solids too.
    for (std::uint32_t k = 0; k < (floor_plots + 2) * (floor_plots + 2); ++k) {
      const std::uint32_t row = k / (floor_plots + 2);
      const Vec2 at =
          Vec2{static_cast<float>(k % (floor_plots + 2)) - 0.5F, static_cast<float>(row) - 0.5F} *
          plot_side;
      if (std::min(at.x, at.z) > 0 && std::max(at.x, at.z) < floor_side && floor.holds(at))
        continue;
      solids[1000 + k] = {.centre = at, .half = {plot_side / 2, plot_side / 2}};
    }
    nav::Rules rules = nav::open_rules();
    rules.width = dice.between(0.8F, 2);
    const Raster roomy(floor, solids, rules.width / 2 - 0.16F);
    const Raster tight(floor, solids, rules.width / 2 + 0.2F);
    std::vector<int> spots;
    while (spots.size() < 40) {
      const auto at = static_cast<int>(dice.below(std::size_t{Raster::side} * Raster::side));
      if (tight.is_free(at)) spots.push_back(at);
    }
    const std::vector<float> least = roomy.distances_from(spots[0]);
    const std::vector<float> most = tight.distances_from(spots[0]);
    for (const int goal : spots) {
      const bool is_open =
          walk(mesh, rules, Raster::middle_of(spots[0]), Raster::middle_of(goal)) != huge;
      EXPECT_TRUE(is_open ? least[static_cast<std::size_t>(goal)] != huge
                          : most[static_cast<std::size_t>(goal)] == huge)
          << is_open;
      ++(is_open ? open_ways : shut_ways);
    }
  }
  EXPECT_GT(open_ways, 100);
  EXPECT_GT(shut_ways, 30);
}

void expect_same(const nav::Mesh& mesh, const nav::Mesh& other) {
  other.each_poly([&](nav::PolyIndex index) { ASSERT_TRUE(mesh.exists(index)); });
  mesh.each_poly([&](nav::PolyIndex index) {
    ASSERT_TRUE(other.exists(index));
    EXPECT_TRUE(std::ranges::equal(mesh.edges(index), other.edges(index))) << index;
    EXPECT_TRUE(std::ranges::equal(mesh.bottlenecks(index), other.bottlenecks(index))) << index;
  });
}

TEST(CutMesh, ItDependsOnTheFloorAndTheObstaclesAndNotOnTheirHistory) {
  for (std::uint32_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    RandomFloor floor(dice, seed % 2 == 0 ? 0 : 0.4F);
    const nav::SharedMesh& shared = nav::SharedMesh::of(floor.mesh);
    nav::CutMesh mesh(shared, {});
    const nav::SharedMesh::Observer observer(
        shared,
        [](void* own, const nav::MeshChange& change) {
          static_cast<nav::CutMesh*>(own)->follow(change);
        },
        &mesh);
    const Solids solids = change_at_random(mesh, dice, 1 + dice.below(60));
    const std::array<Vec3, 4> corners{{{24, 0, 3}, {24, 0, 17}, {30, 0, 17}, {30, 0, 3}}};
    const std::array<std::uint32_t, 4> indices{0, 1, 2, 3};
    const PolygonDef polygon{0, 4};
    const LinkDef link{.start = {26, 0, 9}, .end = {dice.between(0, 24), 0, dice.between(0, 24)}};
    const TileDef annex{{-1}, corners, indices, {&polygon, 1}, {}, {&link, 1}};
    ASSERT_TRUE(floor.mesh.change_tiles({&annex, 1}));
    const TileKey gone{static_cast<std::int32_t>(dice.below(20))};
    floor.mesh.change_tiles({}, {&gone, 1});
    const Status status = nav::validate(mesh);
    ASSERT_TRUE(status) << status.error().message;

    std::vector<nav::Blocker> backward;
    for (const auto& [id, solid] : solids)
      backward.insert(backward.begin(), {.solid = solid, .obstacle = 100 - id});
    nav::CutMesh afresh(shared, {});
    ASSERT_TRUE(afresh.restore(backward, mesh.numbering()));
    expect_same(mesh, afresh);

    for (const auto& [id, solid] : solids) mesh.remove_obstacle(id);
    expect_same(mesh, shared);
  }
}

TEST(CutMesh, AnObstacleChangesOnlyThePiecesAroundIt) {
  const NavMesh field = open_field(500);
  nav::CutMesh mesh(nav::SharedMesh::of(field), {});
  Dice dice(1);
  std::size_t most_changed = 0;
  for (std::uint32_t id = 0; id < 2000; ++id) {
    mesh.add_obstacle(
        id,
        {.centre = {dice.between(-500, 500), dice.between(-500, 500)}, .radius = 0.5F, .high = 2});
    if (id >= 1900) {
      most_changed = std::max<std::size_t>(
          most_changed, static_cast<std::size_t>(std::ranges::count(
                            mesh.numbering(), nav::PieceEntry::fresh, &nav::PieceEntry::state)));
    }
    mesh.settle();
  }
  EXPECT_GT(mesh.numbering().size(), 16000U);
  EXPECT_LT(most_changed, 120U);
}

}  // namespace
}  // namespace throng::test
