#include "throng/io/level.hpp"

#include <DetourNavMeshQuery.h>

#include <cmath>
#include <limits>

#include "bench/stock_detour.hpp"
#include "io/scratch.hpp"
#include "throng/navmesh.hpp"
#include "throng/navmesh_file.hpp"
#include "throng/thread_pool.hpp"

namespace throng::test {
namespace {

using io::bake;
using io::Level;
using io::read_level;

/// Seen from above. Triangles that face down count too, so a fold shows as too much.
float area_of(const Level& level) {
  float twice = 0;
  for (const auto& [i, j, k] : level.triangles) {
    const Vec3 a = level.vertices[i];
    const Vec3 b = level.vertices[j];
    const Vec3 c = level.vertices[k];
    twice += std::fabs((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z));
  }
  return twice / 2;
}

TEST(Obj, ReadsTheFormsThatExportersWrite) {
  const Level plain = read_level(yard).value();
  EXPECT_EQ(area_of(plain), 400);
  for (const char* text : {
           "\xEF\xBB\xBFv -10 0 -10\r\nv -10 0 10\r\nv 10 0 10\r\nv 10 0 -10\r\nf 1 2 3 4",
           "v -10 0 -10\rv -10 0 10\rv 10 0 10\rv 10 0 -10\rf -4 -3 -2 -1\r",
           "mtllib gone.mtl\no a\nv -1e1 0 -10 1\n v\t-10 0 +10 # b\nv 10. 0 10 .5 .5 .5\n"
           "v 10 0 -10\nvt 0 0\nvn 0 1 0\nusemtl c\nl 1 2\nf 1/1/1 2//1 \\\n 3/1 4 # d\n",
       }) {
    const Result<Level> level = read_level(text);
    ASSERT_TRUE(level.ok()) << level.error().message;
    EXPECT_EQ(level->vertices, plain.vertices);
    EXPECT_EQ(level->triangles, plain.triangles);
  }
}

TEST(Obj, CutsAConcaveFaceWithoutFillingItsNotch) {
  const std::string ell = "v 0 0 0\nv 0 0 4\nv 1 0 4\nv 1 0 1\nv 4 0 1\nv 4 0 0\n";
  EXPECT_EQ(area_of(read_level(ell + "f 1 2 3 4 5 6").value()), 7);
  EXPECT_EQ(area_of(read_level(ell + "f 3 4 5 6 1 2").value()), 7);
  EXPECT_EQ(area_of(read_level(ell + "f 4 5 6 1 2 3").value()), 7);
  const std::string dart = "v 0 0 0\nv 9 0 1\nv 8 0 0\nv 9 0 -1\n";
  EXPECT_EQ(area_of(read_level(dart + "f 1 2 3 4").value()), 8);
  EXPECT_EQ(area_of(read_level(dart + "f 2 3 4 1").value()), 8);
}

TEST(Obj, NamesTheLineAndCauseOfAFault) {
  const auto after_yard = [](const std::string& line) {
    return read_level(std::string(yard) + line);
  };
  EXPECT_TRUE(refused(after_yard("v 1,5 0 0"), "line 6: \"1,5\" is not a number"));
  EXPECT_TRUE(refused(after_yard("v nan 0 0"), "line 6: \"nan\""));
  EXPECT_TRUE(refused(after_yard("v 1 2"), "line 6: a vertex needs three"));
  EXPECT_TRUE(refused(after_yard("v,1,2,3"), "line 6: \"v,1,2,3\" is not a statement"));
  EXPECT_TRUE(refused(after_yard("f 1 2"), "line 6: the face has 2 corners"));
  EXPECT_TRUE(refused(after_yard("f 0 1 2"), "line 6: \"0\" names no vertex"));
  EXPECT_TRUE(refused(after_yard("f 1 2 -5"), "line 6: \"-5\" names no vertex"));
  EXPECT_TRUE(refused(after_yard("\r\nf 1 2 5"), "line 7: the face names vertex 5"));
  EXPECT_TRUE(refused(read_level("v 0 0 0"), "no faces"));
  EXPECT_TRUE(refused(read_level("\xFF\xFEv"), "UTF-16"));
  EXPECT_TRUE(refused(read_level({"glTF\0\0", 6}), "binary"));
}

TEST(Bake, KeepsTheFloorOneRadiusFromItsEdge) {
  const Level level = read_level(yard).value();
  const NavMeshInfo info = read_navmesh(bake(level, {.agent_radius = 1}).value())->info();
  EXPECT_EQ(info.def.agent_radius, 1);
  // Recast also drops one cell at a ledge.
  EXPECT_NEAR(info.bounds.high.x, 8.5, 0.01);
  EXPECT_NEAR(info.bounds.low.z, -8.5, 0.01);
}

TEST(Bake, StockDetourWalksTheTilesWithTheSameRefs) {
  const auto bytes = bake(read_level(yard).value(), {.tile_size = 16}).value();
  const NavMesh ours = read_navmesh(bytes).value();
  EXPECT_GE(ours.info().tile_count, 16U);
  EXPECT_EQ(ours.info().part_count, 1U);
  const Path path = ours.find_path({-8, 0, -7}, {8, 0, 7}).value();

  const std::unique_ptr<dtNavMesh> theirs = bench::load_in_detour(bytes);
  ASSERT_NE(theirs, nullptr);
  dtNavMeshQuery query;
  query.init(theirs.get(), 512);
  const dtQueryFilter filter;
  const std::array<float, 3> from{-8, 0, -7};
  const std::array<float, 3> to{8, 0, 7};
  const std::array<float, 3> reach{0.01F, 1, 0.01F};
  dtPolyRef start = 0;
  dtPolyRef end = 0;
  query.findNearestPoly(from.data(), reach.data(), &filter, &start, nullptr);
  query.findNearestPoly(to.data(), reach.data(), &filter, &end, nullptr);
  EXPECT_EQ(start, path.corridor.front());
  EXPECT_EQ(end, path.corridor.back());
  std::array<dtPolyRef, 64> corridor{};
  int length = 0;
  EXPECT_EQ(
      query.findPath(start, end, from.data(), to.data(), &filter, corridor.data(), &length, 64),
      DT_SUCCESS);
}

TEST(Bake, GivesTheSameBytesOnThreads) {
  const Level level = read_level(yard).value();
  ThreadPool pool(3);
  EXPECT_EQ(bake(level, {.tile_size = 16}, pool.tasks()).value(),
            bake(level, {.tile_size = 16}).value());
}

TEST(Bake, ItsDefaultsFollowAWorldInCentimetres) {
  const Level level = read_level("v 0 0 0\nv 0 0 2e3\nv 2e3 0 2e3\nv 2e3 0 0\nf 1 2 3 4").value();
  const auto bytes = bake(level, {.agent_radius = 60, .agent_height = 200, .agent_climb = 90});
  EXPECT_NEAR(read_navmesh(bytes.value())->info().bounds.low.x, 90, 1);
}

TEST(Bake, SaysWhyItCannot) {
  Level level = read_level(yard).value();
  EXPECT_TRUE(refused(bake(level, {.agent_radius = -1}), "agent_radius is -1"));
  EXPECT_TRUE(refused(bake(level, {.max_slope = std::nanf("")}), "max_slope"));
  EXPECT_TRUE(refused(bake(level, {.cell_size = 1e-4F}), "raise cell_size"));
  EXPECT_TRUE(refused(bake(level, {.cell_height = 5}), "change cell_height"));
  EXPECT_TRUE(refused(bake(level, {.agent_radius = 11}), "no floor"));
  EXPECT_TRUE(refused(bake({}), "no faces"));
  level.vertices[0] = {-1e6F, 0, -1e6F};
  EXPECT_TRUE(refused(bake(level), "check its unit"));
  level.vertices[0] = {0, 1e4F, 0};
  EXPECT_TRUE(refused(bake(level), "raise cell_height"));
  level.vertices[0].x = std::numeric_limits<float>::infinity();
  EXPECT_TRUE(refused(bake(level), "vertex 0 must be finite"));
  level.triangles[0][0] = 4;
  EXPECT_TRUE(refused(bake(level), "names vertex 4"));
}

TEST(Bake, PublicLevelsGiveAFloor) {
  const std::string folder = THRONG_SAMPLE_DIR "/levels/";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is absent";
  for (const char* name : {"dungeon.obj", "nav_test.obj", "undulating.obj", "hill.obj"}) {
    const Result<Level> level = io::load_level(folder + name);
    const auto bytes = level ? bake(*level) : level.error();
    const Result<NavMesh> mesh = bytes ? read_navmesh(*bytes) : bytes.error();
    ASSERT_TRUE(mesh.ok()) << name << ": " << mesh.error().message;
    EXPECT_GT(mesh->info().polygon_count, 0U) << name;
  }
}

}  // namespace
}  // namespace throng::test
