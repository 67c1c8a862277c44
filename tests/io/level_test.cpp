// Reading OBJ levels, and baking with Recast.
#include <cmath>
#include <limits>
#include <numbers>
#include <thread>

#include "io/level_support.hpp"
#include "support/play.hpp"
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
           "V -10 0 -10\nV -10 0 10\nmtllib maps\\\nV 10 0 10\nV 10 0 -10\nF 1 2\nF 1 2\\\n3 4",
           "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\nAE 0 4 0 2\nAv 1 0 1\nrd_cs "
           "19",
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

TEST(Obj, CutsAFaceWithANotchOrAHoleWhereverItLiesAndWhicheverCornerIsFirst) {
  using Outline = std::vector<std::array<int, 2>>;
  const Outline notched{{0, 0}, {0, 20}, {6, 20}, {6, 6}, {14, 6}, {14, 20}, {20, 20}, {20, 0}};
  const Outline holed{{0, 0}, {0, 9}, {9, 9}, {9, 0}, {0, 0},
                      {3, 3}, {6, 3}, {6, 6}, {3, 6}, {3, 3}};
  for (const auto& [outline, area] : {std::pair{notched, 288.0F}, {holed, 72.0F}}) {
    for (std::size_t first = 0; first < outline.size(); ++first) {
      std::string text;
      std::string face = "f";
      for (std::size_t k = 0; k < outline.size(); ++k) {
        const auto [x, z] = outline[(first + k) % outline.size()];
        text += "v " + std::to_string(x + 7 * static_cast<int>(first) - 20) + " 0 " +
                std::to_string(z) + "\n";
        face += " " + std::to_string(k + 1);
      }
      const Level level = read_level(text + face).value();
      EXPECT_EQ(area_of(level), area) << first;
      EXPECT_TRUE(bake(level, {.winding = io::Winding::counter_clockwise}).ok()) << first;
    }
  }
}

TEST(Obj, NamesTheLineAndCauseOfAFault) {
  const auto after_yard = [](const std::string& line) {
    return read_level(std::string(yard) + line);
  };
  EXPECT_TRUE(refused(after_yard("v 1,5 0 0"), "line 6: \"1,5\" is not a number"));
  EXPECT_TRUE(refused(after_yard("v nan 0 0"), "line 6: \"nan\""));
  EXPECT_TRUE(refused(after_yard("v 1 2"), "line 6: a vertex needs three"));
  EXPECT_TRUE(refused(after_yard("v,1,2,3"), "line 6: \"v,1,2,3\" is not a statement"));
  EXPECT_TRUE(refused(after_yard("v1 2 3"), "line 6: \"v1\" is not a statement"));
  EXPECT_TRUE(refused(after_yard("f 0 1 2"), "line 6: \"0\" names no vertex"));
  EXPECT_TRUE(refused(after_yard("f 1 2 -5"), "line 6: \"-5\" names no vertex"));
  EXPECT_TRUE(refused(after_yard("\r\nf 1 2 5"), "line 7: the face names vertex 5"));
  EXPECT_TRUE(refused(read_level("v 0 0 0"), "no faces"));
  EXPECT_TRUE(refused(read_level("\xFF\xFEv"), "UTF-16"));
  EXPECT_TRUE(refused(read_level({"\1\2\0\0", 4}), "binary"));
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

  const StockWalker theirs(bytes);
  EXPECT_EQ(theirs.polygon_at({-8, 0, -7}), path.corridor.front());
  EXPECT_EQ(theirs.polygon_at({8, 0, 7}), path.corridor.back());
  EXPECT_TRUE(theirs.way_length({-8, 0, -7}, {8, 0, 7}));
}

TEST(Bake, RecordsTheHeadroomUnderCeilingsAndKeepsItInTheFile) {
  io::Level level = slab({}, 60, 20);
  add_slab(level, {10, 2.6F, 0}, 6, 10);
  add_slab(level, {24, 5, 0}, 6, 10);
  add_slab(level, {40, 9, 0}, 6, 10);
  std::vector<std::byte> file = io::bake(level).value();
  for (const std::vector<std::byte>& bytes : {file, convert_navmesh(file).value()}) {
    const NavMesh mesh = read_navmesh(bytes).value();
    const auto headroom = [&](float x, float z) {
      return mesh.polygon(mesh.nearest_point({x, 0, z})->polygon)->headroom;
    };
    EXPECT_NEAR(headroom(13, 5), 2.6F, 0.21F);
    EXPECT_NEAR(headroom(9.8F, 5), 2.6F, 0.21F);
    EXPECT_NEAR(headroom(27, 5), 5, 0.21F);
    EXPECT_EQ(headroom(43, 5), 0);
    EXPECT_EQ(headroom(13, 13), 0);
  }
  EXPECT_TRUE(StockWalker(file).way_length({2, 0, 5}, {58, 0, 5}));
  file.pop_back();
  EXPECT_TRUE(refused(read_navmesh(file), "occluders is cut short"));
  file = bake(level, {.occluders = false}).value();
  file.pop_back();
  EXPECT_NE(read_navmesh(file).error().message.find("headrooms is cut short"), std::string::npos);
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
  EXPECT_TRUE(refused(bake(level, {.up = io::UpAxis{3}}), "up is 3"));
  EXPECT_TRUE(refused(bake(level, {.tile_size = 1}), "0 or at least 8"));
  EXPECT_TRUE(refused(bake(level, {.scale = 0}), "scale is 0"));
  EXPECT_TRUE(refused(bake(level, {.bounds = Bounds{{1, 0, 0}, {0, 1, 1}}}), "lowest corner"));
  EXPECT_TRUE(refused(bake(level, {.tile_size = 0, .scale = 100}), "or give a tile_size"));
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

TEST(Bake, GivenSettingsWinOverTheLevelsWhichWinOverTheDefaults) {
  Level level = read_level(yard).value();
  level.settings = {.agent_radius = 0.25F, .agent_height = 1.5F, .tile_size = 0};
  const NavMeshInfo info = baked(level, {.agent_radius = 0.6F, .tile_size = 40}).info();
  EXPECT_EQ(info.def.agent_radius, 0.6F);
  EXPECT_EQ(info.def.agent_height, 1.5F);
  EXPECT_EQ(info.def.agent_climb, 0.9F);
  EXPECT_EQ(info.tile_count, 4U);
  const io::BakeSettings scaled = io::bake_settings(level, {.agent_height = 2, .scale = 4});
  EXPECT_EQ(scaled.agent_radius, 1.0F) << "the level's own lengths are in its unit";
  EXPECT_EQ(scaled.agent_height, 2.0F);
}

/// 30 by 30, with an upper storey, low roofs, a kerb that faces down, and a hill in one corner.
Level cluttered() {
  Level level = slab({0, 0, 0}, 30, 30);
  add_slab(level, {4, 6, 4}, 9, 9);
  for (const Vec3 corner : block({15, 1.5, 22}, 3, 2, 6)) add_slab(level, corner, 2, 1);
  add_slab(level, {3, 0.6F, 5}, -1, 6);
  add_slab(level, {18, 0, 4}, 8, 8);
  level.vertices.rbegin()[1].y = level.vertices.rbegin()[3].y = 0.7F;
  return level;
}

TEST(Bake, EverySettingOfRecastHasItsEffect) {
  using Settings = io::BakeSettings;
  const Level level = cluttered();
  const auto usual = bake(level).value();
  int row = 0;
  for (const Settings& settings : std::vector<Settings>{{.min_region_size = 30},
                                                        {.max_edge_length = 8},
                                                        {.max_edge_error = 9},
                                                        {.detail_distance = 0},
                                                        {.detail_error = 9},
                                                        {.polygon_vertices = 3},
                                                        {.partition = io::Partition::monotone},
                                                        {.partition = io::Partition::layers},
                                                        {.filter_low_obstacles = false},
                                                        {.filter_ledges = false}}) {
    const auto file = bake(level, settings).value();
    EXPECT_TRUE(file != usual) << row;
    EXPECT_TRUE(StockWalker(file).way_length({3, 0, 2}, {27, 0, 16})) << row;
    ++row;
  }
  EXPECT_TRUE(bake(level, {.merge_region_size = 0}).value() !=
              bake(level, {.merge_region_size = 999}).value());
  for (const PolygonInfo& polygon : baked(level, {.polygon_vertices = 3}).polygons()) {
    EXPECT_EQ(polygon.edges.size(), 3U);
  }
}

TEST(Bake, MakesASoloMeshOrOnlyWhatIsWithinBounds) {
  const Level level = slab({0, 0, 0}, 90, 20);
  EXPECT_EQ(baked(level).info().tile_count, 3U);
  const auto solo = bake(level, {.tile_size = 0}).value();
  EXPECT_EQ(read_navmesh(solo)->info().tile_count, 1U);
  EXPECT_TRUE(StockWalker(solo).way_length({2, 0, 2}, {88, 0, 18}));
  // A floor just outside bounds that were written with few digits is kept.
  const Bounds part = baked(level, {.bounds = Bounds{{10, 1e-5F, 5}, {30, 9, 99}}}).info().bounds;
  EXPECT_NEAR(part.low.x, 10, 0.31);
  EXPECT_NEAR(part.high.x, 30, 0.31);
  EXPECT_NEAR(part.low.z, 5, 0.31);
}

TEST(Bake, TurnsScalesAndFlipsALevel) {
  // In centimetres, 5 m up.
  const std::string z_up = "v 0 0 500\nv 2e3 0 500\nv 2e3 1e3 500\nv 0 1e3 500\n";
  const std::string x_up = "v 500 0 -1e3\nv 500 0 0\nv 500 -2e3 0\nv 500 -2e3 -1e3\n";
  using enum io::Winding;
  for (const auto& [text, up, winding] :
       {std::tuple{z_up + "f 1 2 3 4", io::UpAxis::z, counter_clockwise},
        {z_up + "f 4 3 2 1", io::UpAxis::z, clockwise},
        {z_up + "f 1 2 3\nf 4 3 1", io::UpAxis::z, either},
        {x_up + "f 1 2 3 4", io::UpAxis::x, counter_clockwise}}) {
    const Level level = read_level(text).value();
    const NavMesh mesh = baked(level, {.up = up, .scale = 0.01F, .winding = winding});
    EXPECT_NEAR(mesh.nearest_point({1.5, 5, -8.5}, {.reach = {0.01F, 1, 0.01F}})->position.y, 5,
                0.3);
    EXPECT_NEAR(floor_area(mesh), 18.2 * 8.2, 6) << text;
  }
}

TEST(Bake, ExplainsAnEmptyResultByMeasuringTheLevel) {
  const auto flat = [](const char* corners, const char* face) {
    return read_level(std::string(corners) + face).value();
  };
  const char* const wall = "v 0 0 0\nv 20 0 0\nv 20 20 0\nv 0 20 0\n";
  const char* const floor = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\n";
  const Level plain = flat(floor, "f 1 2 3 4");
  EXPECT_TRUE(
      refused(bake(flat(wall, "f 1 2 3 4")),
              "0% of its surface faces up, but 100% would with another up axis: set up to z"));
  EXPECT_TRUE(refused(bake(flat(wall, "f 4 3 2 1")), "set up to z and winding to clockwise"));
  EXPECT_TRUE(refused(bake(flat(floor, "f 4 3 2 1"), {.winding = io::Winding::counter_clockwise}),
                      "flipped: set winding to clockwise"));
  EXPECT_TRUE(refused(bake(plain, {.winding = io::Winding::clockwise}), "to counter_clockwise"));
  for (const io::UpAxis up : {io::UpAxis::x, io::UpAxis::z}) {
    EXPECT_TRUE(bake(plain, {.up = up}).error().message.ends_with("set up to y"));
  }
  EXPECT_TRUE(refused(bake(plain, {.scale = 0.01F}), "it is 0.2 by 0.2 and 0 high, for an agent"));
  EXPECT_TRUE(refused(bake(plain, {.agent_radius = 60, .agent_height = 200}), "set scale"));
  EXPECT_TRUE(refused(bake(plain, {.agent_radius = 11}), "400 square units of floor are nowhere"));
  EXPECT_TRUE(refused(bake(plain, {.min_region_size = 99}), "islands under 99 cells"));
  EXPECT_TRUE(refused(bake(plain, {.bounds = Bounds{{0, 5, 0}, {9, 9, 9}}}), "miss the level"));

  Level steep = plain;
  steep.vertices[1].y = steep.vertices[2].y = 15;
  EXPECT_TRUE(refused(bake(steep, {.max_slope = 20}), "raise max_slope"));
  Level roofed = plain;
  add_slab(roofed, {20, 1.5, 0}, -20, 20);
  EXPECT_TRUE(refused(bake(roofed), "less than 2 of headroom"));
  EXPECT_FALSE(refused(bake(roofed, {.filter_low_ceilings = false}), "headroom"));
  Level cut = plain;
  cut.volumes.push_back({.outline = plain.vertices, .low = -1, .high = 1, .flags = 0});
  EXPECT_TRUE(refused(bake(cut), "volumes or bounds cut all of it out"));
}

/// Bakes, and keeps the warnings.
struct Warned {
  explicit Warned(const Level& level, const io::BakeSettings& settings = {}) {
    const auto warn = [this](const std::string& message) { warnings += message + "\n"; };
    file = bake(level, settings, {}, {.warn = warn}).value();
  }

  std::string warnings;
  std::vector<std::byte> file;
};

TEST(Bake, WarnsOfALikelyMistakeThatStillGivesAFloor) {
  Level level = slab({0, 0, 0}, 8, 8);
  EXPECT_EQ(Warned(level).warnings, "");
  add_slab(level, {60, 0, 0}, -40, 40);
  EXPECT_TRUE(has(Warned(level, {.winding = io::Winding::counter_clockwise}).warnings,
                  "only 4% of its surface faces up"));
  Level huge = slab({0, 0, 0}, 8, 8);
  add_slab(huge, {3000, 0, 0}, 8, 8);
  EXPECT_TRUE(has(Warned(huge).warnings, "in centimetres, set scale to 0.01"));
}

/// A closed box from the origin, whose faces look outward.
Level block(Vec3 size) {
  Level level;
  for (const float z : {0.0F, size.z}) {
    for (const float y : {0.0F, size.y}) {
      for (const float x : {0.0F, size.x}) level.vertices.push_back({x, y, z});
    }
  }
  using Face = std::array<std::uint32_t, 4>;
  for (const auto& [a, b, c, d] : {Face{0, 1, 5, 4}, Face{2, 6, 7, 3}, Face{0, 2, 3, 1},
                                   Face{4, 5, 7, 6}, Face{0, 4, 6, 2}, Face{1, 3, 7, 5}}) {
    level.triangles.push_back({a, b, c});
    level.triangles.push_back({a, c, d});
  }
  return level;
}

TEST(Bake, WarnsOfASolidLevelOnItsEdgeButNotOfATower) {
  EXPECT_TRUE(has(Warned(block({30, 24, 8})).warnings, "another up axis: set up to z\n"));
  EXPECT_EQ(Warned(block({30, 24, 8}), {.up = io::UpAxis::z}).warnings, "");
  EXPECT_EQ(Warned(block({10, 60, 8})).warnings, "") << "a tower";
  EXPECT_EQ(Warned(block({60, 10, 8})).warnings, "") << "a street";
}

TEST(Bake, WarnsOfOpenGroundThatFacesDown) {
  Level level = block({8, 3, 8});
  add_slab(level, {20, -1, 0}, -20, 20);
  EXPECT_TRUE(has(Warned(level, {.winding = io::Winding::counter_clockwise}).warnings,
                  "faces flipped: set winding to clockwise"));
  EXPECT_TRUE(has(Warned(level).warnings, "joins the floor but faces down"));
  EXPECT_EQ(Warned(level, {.winding = io::Winding::clockwise}).warnings, "");
}

TEST(Bake, KeepsFloorThatFacesDownIfItLiesAloneAndNamesItIfNot) {
  Level street = slab({0, 0, 0}, 10, 10);
  add_slab(street, {20, 0, 0}, -10, 10);
  add_slab(street, {20, 0, 0}, 10, 10);
  const Warned open(street);
  EXPECT_EQ(open.warnings, "");
  EXPECT_EQ(read_navmesh(open.file)->info().part_count, 1U);
  EXPECT_EQ(baked(street, {.winding = io::Winding::counter_clockwise}).info().part_count, 2U);

  Level roofed = slab({0, 0, 0}, 30, 10);
  add_slab(roofed, {30, 4, 0}, -30, 10);
  EXPECT_EQ(Warned(roofed).warnings, "");
  EXPECT_LT(baked(roofed).info().bounds.high.y, 1) << "a ceiling is no floor";
  add_slab(street, {30, 4, 0}, -30, 10);
  EXPECT_TRUE(
      has(Warned(street).warnings, "the face at (20, 0, 0) joins the floor but faces down"));
}

TEST(Bake, WarnsWhenKeepingFromTheEdgesLosesMostOfTheFloor) {
  Level shrunk = slab({0, 0, 0}, 8, 8);
  for (int k = 0; k < 4; ++k) add_slab(shrunk, {8, 0, 2 * static_cast<float>(k)}, 30, 1);
  EXPECT_TRUE(has(Warned(shrunk).warnings, "if it is a navmesh already, set as_navmesh"));
  EXPECT_EQ(Warned(shrunk, {.as_navmesh = true}).warnings, "");
}

TEST(Bake, ASpiralRampComesOutInOnePiece) {
  for (const float outer : {6.0F, 8.0F, 11.0F}) {
    Level ramp;
    for (std::uint32_t k = 0; k <= 3 * 48; ++k) {
      const float angle = static_cast<float>(k) * std::numbers::pi_v<float> / 24;
      for (const float radius : {outer - 4, outer}) {
        ramp.vertices.push_back(
            {radius * std::cos(angle), angle * 0.6F, -radius * std::sin(angle)});
      }
      if (k > 0) ramp.triangles.push_back({2 * k - 2, 2 * k - 1, 2 * k + 1});
      if (k > 0) ramp.triangles.push_back({2 * k - 2, 2 * k + 1, 2 * k});
    }
    const NavMesh mesh = baked(ramp);
    EXPECT_EQ(mesh.info().part_count, 1U) << outer;
    EXPECT_GT(mesh.info().bounds.high.y - mesh.info().bounds.low.y, 10) << outer;
  }
}

TEST(Bake, WarnsOfBothTheAxisAndTheUnit) {
  const std::string warnings = Warned(block({3000, 100, 8}), {.cell_size = 1}).warnings;
  EXPECT_TRUE(has(warnings, "set up to z"));
  EXPECT_TRUE(has(warnings, "set scale to 0.01"));
}

TEST(Bake, WarnsOfSettingsThatDoNothingWithoutVoxels) {
  const Level grid{.grid = {2, 1, {1, 1}}};
  EXPECT_EQ(Warned(grid, {.agent_radius = 0.3F, .cell_size = 1, .up = io::UpAxis::z}).warnings,
            "the setting up has no use on a grid\nthe setting cell_size has no use on a grid\n");
  EXPECT_EQ(Warned(slab({}, 8, 8), {.max_slope = 9, .cell_size = 1, .as_navmesh = true}).warnings,
            "the setting max_slope has no use with as_navmesh\n");
}

TEST(Bake, StockDetourTakesLinksOfAnyLengthOrTheBakeWarns) {
  Level level = slab({0, 0, 0}, 10, 10);
  add_slab(level, {100, 4, 0}, 10, 10);
  level.links.push_back({{4.8F, 0, 4.8F}, {105, 4, 5}, 0.6F, false, 8, 5, 77});
  for (const std::optional<std::uint32_t> tile_size : {std::optional<std::uint32_t>(), {0}}) {
    const Warned result(level, {.tile_size = tile_size});
    EXPECT_EQ(result.warnings, "");
    EXPECT_TRUE(StockWalker(result.file).way_length({2, 0, 2}, {108, 4, 8}));
    EXPECT_FALSE(StockWalker(result.file).way_length({108, 4, 8}, {2, 0, 2}));
  }
  // The link starts on the very corner of four tiles.
  const Warned small(level, {.tile_size = 16});
  EXPECT_TRUE(has(small.warnings, "leads beyond the next tile"));
  const NavMesh mesh = read_navmesh(small.file).value();
  EXPECT_FALSE(mesh.find_path({2, 0, 2}, {108, 4, 8})->partial);
  ASSERT_EQ(mesh.links().size(), 1U);
  const LinkDef link = mesh.links()[0];
  EXPECT_EQ(std::tuple(link.flags, link.area, link.user_data), std::tuple(8U, 5U, 77U));

  level.links[0].end.x = 50;
  EXPECT_TRUE(has(Warned(level).warnings, "to (50, 4, 5) is not joined"));
  EXPECT_TRUE(has(Warned(level, {.tile_size = 16}).warnings, "to (50, 4, 5) is not joined"));
  level.links[0].flags = 1U << 16;
  EXPECT_TRUE(refused(bake(level), "link 0 has area 5 and flags 65536"));
}

TEST(Bake, ALinksEndNeedOnlyBeNearTheBoxOfASlopeAsInDetour) {
  for (const float y : {4.0F, 2.0F, 6.5F, -4.0F}) {
    Level level = slab({0, 0, 0}, 10, 10);
    add_slab(level, {14, 0, 0}, 10, 10);
    level.vertices[6].y = level.vertices[7].y = 8;
    level.links.push_back({{5, 0, 5}, {19, y, 5}, 0.6F});
    const Warned result(level);
    EXPECT_EQ(result.warnings.empty(), y > 0) << y;
    EXPECT_EQ(StockWalker(result.file).way_length({2, 0, 2}, {19, 4, 5}).has_value(), y > 0) << y;
    EXPECT_EQ(read_navmesh(result.file)->find_path({2, 0, 2}, {19, 4, 5})->partial, y < 0) << y;
  }
}

TEST(Bake, VolumesMarkTheFloorOrCutItOut) {
  Level level = slab({0, 0, 0}, 40, 40);
  level.volumes = {{slab({4, 0, 4}, 12, 12).vertices, -2, 2, 63, 6},
                   {slab({24, 0, 4}, 12, 12).vertices, -2, 2, 0, 0},
                   {slab({4, 0, 24}, 12, 12).vertices, 5, 9, 3, 5}};
  const NavMesh mesh = baked(level, {.tile_size = 16, .scale = 0.5F});
  const auto marks_at = [&](Vec3 point) {
    const Result<MeshPoint> found = mesh.nearest_point(point, {.reach = {0.1F, 1, 0.1F}});
    const PolygonInfo polygon = found ? mesh.polygon(found->polygon).value() : PolygonInfo{};
    return std::pair{polygon.area, polygon.flags};
  };
  EXPECT_EQ(marks_at({3, 0, 7}), std::pair(63U, 6U));
  EXPECT_EQ(marks_at({15, 0, 5}), std::pair(0U, 0U));
  EXPECT_EQ(marks_at({5, 0, 15}), std::pair(0U, 1U)) << "this volume is overhead";
}

TEST(Bake, EveryPartitionKeepsTheAreasOfVolumes) {
  Level level = slab({0, 0, 0}, 20, 20);
  level.volumes = {{slab({6, 0, 6}, 8, 8).vertices, -2, 2, 5, 1}};
  using enum io::Partition;
  for (const io::Partition partition : {watershed, monotone, layers}) {
    const NavMesh mesh = baked(level, {.partition = partition});
    const auto area_at = [&](Vec3 point) {
      return mesh.polygon(mesh.nearest_point(point).value().polygon).value().area;
    };
    EXPECT_EQ(area_at({10, 0, 10}), 5U);
    EXPECT_EQ(area_at({3, 0, 10}), 0U);
  }
}

TEST(Bake, TellsOfProgressOnTheCallersThreadAndStopsWhenTold) {
  const Level level = read_level(yard).value();
  ThreadPool pool(3);
  std::vector<std::uint32_t> seen;
  std::uint32_t stop_at = 99;
  const auto progress = [&, caller = std::this_thread::get_id()](auto done, auto total) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    EXPECT_EQ(total, 25U);
    seen.push_back(done);
    return done < stop_at;
  };
  EXPECT_TRUE(bake(level, {.tile_size = 16}, pool.tasks(), {progress}).ok());
  EXPECT_TRUE(std::is_sorted(seen.begin(), seen.end()));
  EXPECT_EQ(seen.back(), 25U);
  stop_at = 3;
  EXPECT_TRUE(refused(bake(level, {.tile_size = 16}, {}, {progress}), "interrupted"));
  EXPECT_EQ(seen.back(), 3U);
}

TEST(Bake, EveryPublicLevelGivesAFloorForThrongAndDetour) {
  if (!std::filesystem::exists(THRONG_SAMPLE_DIR)) GTEST_SKIP() << THRONG_SAMPLE_DIR " is absent";
  for (const char* folder : {THRONG_SAMPLE_DIR "/levels", THRONG_SAMPLE_DIR "/grids"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.is_directory()) continue;
      SCOPED_TRACE(entry.path().string());
      const Result<Level> level = io::load_level(entry.path().string());
      ASSERT_TRUE(level.ok()) << level.error().message;
      const Warned result(*level);
      // This one is a navmesh that was exported as triangles.
      if (entry.path().filename() == "nav-test.glb") {
        EXPECT_TRUE(has(result.warnings, "set as_navmesh"));
      } else {
        EXPECT_EQ(result.warnings, "");
      }
      const NavMesh mesh = read_navmesh(result.file).value();
      const Vec3 from = mesh.random_point(1)->position;
      const Vec3 to = mesh.random_point_near(from, 30, 2)->position;
      EXPECT_TRUE(StockWalker(result.file).way_length(from, to));
    }
  }
}

}  // namespace
}  // namespace throng::test
