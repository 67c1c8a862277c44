// Floors that are made without voxels: grids, and triangles that are a navmesh already.
#include <algorithm>
#include <random>

#include "io/level_support.hpp"
#include "support/play.hpp"
#include "throng/thread_pool.hpp"

namespace throng::test {
namespace {

using io::bake;
using io::Level;

Level grid_of(const std::vector<std::string>& rows) {
  std::string text = "type octile\nheight " + std::to_string(rows.size()) + "\nwidth " +
                     std::to_string(rows[0].size()) + "\nmap\n";
  for (const std::string& row : rows) text += row + "\n";
  return io::read_level(text).value();
}

Level scattered_grid(std::uint32_t side) {
  std::mt19937 random(side);
  Level level{.grid = {side, side, {}}};
  for (std::uint32_t i = 0; i < side * side; ++i) level.grid.cells.push_back(random() % 10 >= 3);
  return level;
}

/// For each cell, the first cell that a way along rows and columns leads to. Blocked ones get -1.
std::vector<int> parts_of(const io::Grid& grid) {
  const auto width = static_cast<int>(grid.width);
  const auto count = static_cast<int>(grid.cells.size());
  std::vector<int> parts(grid.cells.size(), -1);
  for (int first = 0; first < count; ++first) {
    for (std::vector<int> open{first}; !open.empty();) {
      const int cell = open.back();
      const auto index = static_cast<std::size_t>(cell);
      open.pop_back();
      if (cell < 0 || cell >= count || grid.cells[index] == 0 || parts[index] >= 0) continue;
      parts[index] = first;
      open.insert(open.end(), {cell - width, cell + width, cell % width > 0 ? cell - 1 : -1,
                               cell % width < width - 1 ? cell + 1 : -1});
    }
  }
  return parts;
}

/// Every open cell has floor, and two are joined exactly when the grid joins them.
void expect_same_ways(const io::Grid& grid, const std::vector<std::byte>& file) {
  const NavMesh mesh = read_navmesh(file).value();
  const StockWalker stock(file);
  const std::vector<int> parts = parts_of(grid);
  const auto centre = [&](std::size_t cell) {
    const std::size_t row = cell / grid.width;
    return Vec3{static_cast<float>(cell % grid.width) + 0.5F, 0, static_cast<float>(row) + 0.5F};
  };
  EXPECT_EQ(mesh.info().part_count, std::set(parts.begin(), parts.end()).size() - 1);
  for (std::size_t cell = 0; cell < parts.size(); ++cell) {
    const bool open = parts[cell] >= 0;
    ASSERT_EQ(mesh.nearest_point(centre(cell), {.reach = {0.001F, 1, 0.001F}}).ok(), open) << cell;
    for (const std::size_t next : {cell + 1, cell + grid.width}) {
      const bool beside = next < parts.size() && (next != cell + 1 || next % grid.width != 0);
      if (!open || !beside || parts[next] < 0) continue;
      ASSERT_TRUE(stock.way_length(centre(cell), centre(next))) << cell;
      ASSERT_FALSE(mesh.raycast(centre(cell), centre(next))->hit) << cell;
    }
  }
}

TEST(GridFloor, JoinsTheCellsThatTheGridDoesForAnyAgentThatFits) {
  const Level level = scattered_grid(20);
  for (const float radius : {0.0F, 0.25F, 0.4F, 0.5F}) {
    for (const std::uint32_t tile_size : {0U, 7U}) {
      SCOPED_TRACE(testing::Message() << radius << " in tiles of " << tile_size);
      expect_same_ways(level.grid,
                       bake(level, {.agent_radius = radius, .tile_size = tile_size}).value());
    }
  }
}

TEST(GridFloor, IsLargeRectanglesOneRadiusFromTheWalls) {
  const NavMesh hall = baked(grid_of(std::vector(40, std::string(50, '.'))));
  EXPECT_EQ(hall.info().polygon_count, 1U);
  EXPECT_FLOAT_EQ(hall.info().def.agent_radius, 0.4F);
  EXPECT_NEAR(floor_area(hall), 49.2 * 39.2, 1e-3);

  const Level pillar = grid_of({".....", ".....", "..@..", ".....", "....."});
  EXPECT_NEAR(floor_area(baked(pillar, {.agent_radius = 0.75F})), 3.5 * 3.5 - 2.5 * 2.5, 1e-4);
  EXPECT_NEAR(floor_area(baked(pillar, {.scale = 10.0F})), 42 * 42 - 18 * 18, 1e-2);
  EXPECT_NEAR(floor_area(baked(pillar, {.bounds = Bounds{{1, 0, -9}, {2.5, 0, 9}}})),
              1.5 * 4.2 - 0.9 * 1.8, 1e-4);
  EXPECT_TRUE(refused(bake(pillar, {.agent_radius = 1.2F}), "room for a radius of 1.2"));
  EXPECT_TRUE(refused(bake(grid_of({"@T"})), "every cell is blocked"));
}

TEST(GridFloor, AnAgentAsWideAsACellWalksItsCorridors) {
  const Level maze = grid_of({"......", "@@@@@.", "......", ".@@@@@", "......"});
  for (const float radius : {0.4F, 0.5F}) {
    Play crowd(baked(maze, {.agent_radius = radius}));
    const AgentId agent = crowd.send({0.5, 0, 0.5}, {5.5, 0, 4.5}, {.radius = radius});
    crowd.finish(20);
    EXPECT_EQ(crowd.state(agent), AgentState::arrived) << radius;
  }
  EXPECT_EQ(baked(grid_of({"..@..", "..@..", ".....", "..@.."}), {.agent_radius = 0.6F})
                .info()
                .part_count,
            2U)
      << "a wider agent is kept out of the gap";
}

TEST(GridFloor, TakesLinksAndGivesTheSameBytesOnThreads) {
  Level level = grid_of({"...@...", "...@..."});
  level.links.push_back({.start = {2, 0, 1}, .end = {5, 0, 1}});
  for (const std::uint32_t tile_size : {0U, 2U, 4U}) {
    const StockWalker stock(bake(level, {.tile_size = tile_size}).value());
    EXPECT_NEAR(stock.way_length({6, 0, 1}, {1, 0, 1}).value_or(0), 5, 0.01) << tile_size;
  }
  ThreadPool pool(3);
  EXPECT_EQ(bake(scattered_grid(40), {.tile_size = 8U}, pool.tasks()).value(),
            bake(scattered_grid(40), {.tile_size = 8U}).value());
}

/// A ramp of 12 by 12 that rises along X, in strips whose corners meet nowhere but at its rim. No
/// triangle shares a vertex, each is up to a millimetre out, and half face down.
Level loose_ramp(Vec3 offset = {}) {
  Level level;
  for (int strip = 0; strip < 6; ++strip) {
    const int count = strip % 2 == 0 ? 1 : 7 + 4 * strip;
    const float width = 12.0F / static_cast<float>(count);
    for (int i = 0; i < count; ++i) {
      add_slab(level, {static_cast<float>(i) * width, 0, 2.0F * static_cast<float>(strip)}, width,
               2);
    }
  }
  std::mt19937 random(1);
  const auto error = [&] { return static_cast<float>(random() % 11) * 1e-4F; };
  Level loose;
  for (auto triangle : level.triangles) {
    if (random() % 2 == 0) std::swap(triangle[0], triangle[1]);
    const auto first = static_cast<std::uint32_t>(loose.vertices.size());
    for (const std::uint32_t index : triangle) {
      const Vec3 at = level.vertices[index];
      loose.vertices.push_back({at.x + offset.x + error(), at.x / 4, at.z + offset.z + error()});
    }
    loose.triangles.push_back({first, first + 1, first + 2});
  }
  return loose;
}

/// Any two points see each other, and each has the ramp's own height.
void expect_open_ramp(const std::vector<std::byte>& file, Vec3 offset) {
  const NavMesh mesh = read_navmesh(file).value();
  const StockWalker stock(file);
  EXPECT_EQ(mesh.info().part_count, 1U);
  EXPECT_NEAR(floor_area(mesh), 144, 0.3);
  std::mt19937 random(2);
  const auto anywhere = [&] {
    const float x = 0.1F + static_cast<float>(random() % 1000) * 0.0118F;
    const float z = 0.1F + static_cast<float>(random() % 1000) * 0.0118F;
    return Vec3{x + offset.x, x / 4, z + offset.z};
  };
  for (int i = 0; i < 100; ++i) {
    const Vec3 from = anywhere();
    const Vec3 to = anywhere();
    ASSERT_NEAR(mesh.nearest_point(from)->position.y, from.y, 0.01);
    ASSERT_FALSE(mesh.raycast(from, to)->hit) << i;
    ASSERT_GE(stock.way_length(from, to).value_or(0),
              std::hypot(to.x - from.x, to.z - from.z) - 0.01);
  }
}

TEST(ReadyNavmesh, IsWeldedAndMendedInAnyTiles) {
  for (const Vec3 offset : {Vec3{}, Vec3{-5000, 0, 5000}}) {
    for (const std::uint32_t tile_size : {0U, 7U, 20U}) {
      SCOPED_TRACE(testing::Message() << offset.x << " in tiles of " << tile_size);
      const auto file = bake(loose_ramp(offset), {.tile_size = tile_size, .as_navmesh = true});
      expect_open_ramp(file.value(), offset);
    }
  }
}

TEST(ReadyNavmesh, LeavesNoHoleWhereCornersLieAlmostTogetherOrAlmostOnABorder) {
  std::mt19937 random(3);
  const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
  for (std::uint32_t trial = 0; trial < 60; ++trial) {
    Level level;
    for (int strip = 0; strip < 6; ++strip) {
      for (float x = 0; x < 6;) {
        const float next = x > 5.5F ? 6 : x + 0.1F + 0.4F * share();
        add_slab(level, {x, 0, static_cast<float>(strip)}, next - x, 1);
        x = next;
      }
    }
    const float slant = static_cast<float>(trial % 3) * 0.01F;
    for (Vec3& at : level.vertices) at = {at.x + share() / 1000, 0, at.z + at.x * slant};
    const NavMesh mesh = baked(level, {.tile_size = trial % 4 * 5, .as_navmesh = true});
    double walls = 0;
    for (const PolygonInfo& polygon : mesh.polygons()) {
      for (std::size_t i = 0; i < polygon.edges.size(); ++i) {
        const Vec3 end = polygon.edges[(i + 1) % polygon.edges.size()].start;
        if (polygon.edges[i].neighbour == 0) walls += apart(polygon.edges[i].start, end);
      }
    }
    EXPECT_NEAR(walls, 24, 0.1) << trial;
  }
}

TEST(ReadyNavmesh, KeepsItsTrianglesExactly) {
  Level level = slab({0.123F, 4.5F, -7.7F}, 0.3F, 9);
  level.triangles.push_back({2, 1, 0});
  level.triangles.push_back({0, 1, 1});
  const NavMesh mesh = baked(level, {.agent_radius = 0.5F, .as_navmesh = true});
  EXPECT_EQ(mesh.info().polygon_count, 2U) << "without the back of one, and one with no area";
  EXPECT_EQ(mesh.info().def.agent_radius, 0.5F);
  EXPECT_NEAR(floor_area(mesh), 2.7, 1e-5);
  EXPECT_TRUE(refused(bake(level), "set as_navmesh"));
  const Bounds part{{-9, 0, 0}, {9, 9, 9}};
  EXPECT_NEAR(floor_area(baked(level, {.bounds = part, .as_navmesh = true})), 0.39, 1e-5);
  EXPECT_TRUE(refused(bake(level, {.up = io::UpAxis::z, .as_navmesh = true}), "set up to y"));
}

TEST(ReadyNavmesh, JoinsStepsButNotStoreysOrGaps) {
  const auto parts_with = [](Vec3 low) {
    Level level = slab({0, 0, 0}, 4, 4);
    add_slab(level, low, 4, 2);
    return baked(level, {.as_navmesh = true}).info().part_count;
  };
  EXPECT_EQ(parts_with({4, 0.3F, 1}), 1U);
  EXPECT_EQ(parts_with({4, 3, 0}), 2U);
  EXPECT_EQ(parts_with({4.05F, 0, 1}), 2U);
  EXPECT_EQ(parts_with({4, 0, 4}), 2U) << "a corner is no way";
}

TEST(ReadyNavmesh, TakesLinksBesideItsFloorButNoVolumes) {
  Level level = slab({0, 0, 0}, 4, 4);
  add_slab(level, {50, 3, 0}, 4, 4);
  level.links.push_back({.start = {-0.2F, 0, 2}, .end = {52, 3, 2}, .both_ways = false});
  const StockWalker stock(bake(level, {.as_navmesh = true}).value());
  EXPECT_TRUE(stock.way_length({3, 0, 1}, {53, 3, 1}));
  EXPECT_FALSE(stock.way_length({53, 3, 1}, {3, 0, 1}));
  level.volumes.push_back({.outline = level.vertices});
  EXPECT_TRUE(refused(bake(level, {.as_navmesh = true}), "volumes mark voxels"));
}

TEST(ReadyNavmesh, IsTiledWhenOneTileCannotHoldIt) {
  Level level;
  for (const Vec3 corner : block({}, 130, 130, 1)) add_slab(level, corner, 1, 1);
  const auto file = bake(level, {.as_navmesh = true}).value();
  const NavMeshInfo info = read_navmesh(file)->info();
  EXPECT_EQ(info.tile_count, 4U);
  EXPECT_EQ(info.part_count, 1U);
  EXPECT_TRUE(StockWalker(file).way_length({-9, 0, -9}, {9, 0, 9}));
  EXPECT_TRUE(refused(bake(level, {.tile_size = 0U, .as_navmesh = true}), "small tile_size"));
}

}  // namespace
}  // namespace throng::test
