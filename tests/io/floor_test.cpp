// Any file as a floor, tile caches above all, and a crowd on a floor that has no scene.
#include "throng/io/floor.hpp"

#include <cmath>

#include "io/saved_forms.hpp"
#include "io/scratch.hpp"
#include "io/src/mesh/fastlz.hpp"
#include "support/floors.hpp"
#include "throng/io/crowd_scene.hpp"
#include "throng/io/player.hpp"
#include "throng/navmesh_file.hpp"
#include "tools/stock/mesh_file.hpp"

namespace throng::test {
namespace {

using Rows = std::vector<std::string>;

Result<io::Floor> floor_of(const Bytes& bytes) { return io::read_floor(text_of(bytes)); }

/// Empty if the block is refused.
std::string unpacked(const std::vector<std::uint8_t>& block, std::size_t size) {
  std::vector<std::uint8_t> output(size);
  if (!io::unpack_fastlz(std::as_bytes(std::span(block)), output)) return {};
  return {output.begin(), output.end()};
}

TEST(FastLz, UnpacksLiteralsAndMatches) {
  EXPECT_EQ(unpacked({2, 'a', 'b', 'c', 0x40, 2, 0, 'd'}, 8), "abcabcad");
  EXPECT_EQ(unpacked({0, 'a', 0xe0, 255, 0}, 265), std::string(265, 'a'));
  // Level 2 continues a length for as long as its bytes are full, and a distance after 8,191.
  std::vector<std::uint8_t> far{0x23, 'x', 'y', 'z', '-', 0xe0};
  far.insert(far.end(), 33, 255);
  far.insert(far.end(), {20, 0, 0x3f, 255, 1, 0});
  EXPECT_EQ(unpacked(far, 8451), "xyz" + std::string(8445, '-') + "xyz");
}

TEST(FastLz, RefusesABlockThatLeavesItsBuffers) {
  EXPECT_EQ(unpacked({0, 'a', 0x20, 1}, 4), "") << "a match from before the start";
  EXPECT_EQ(unpacked({0, 'a', 0x20, 0}, 3), "") << "a match past the end";
  EXPECT_EQ(unpacked({1, 'a', 'b'}, 1), "") << "literals past the end";
  EXPECT_EQ(unpacked({0, 'a', 0x20}, 4), "") << "cut short";
  EXPECT_EQ(unpacked({0, 'a'}, 2), "") << "too little";
  EXPECT_EQ(unpacked({0x40, 'a'}, 1), "") << "level 3";
}

/// A wall with a gap at its south end, an empty layer, and before them a pool of area 2.
std::vector<CacheCells> three_layers() {
  Rows pool(8, "........");
  pool[3] = pool[4] = "..2222..";
  Rows wall(8, "...##...");
  wall[6] = wall[7] = "........";
  return {CacheCells(pool), CacheCells(wall), CacheCells(Rows(8, "########"))};
}

TEST(TileCache, IsBuiltFromEveryForm) {
  for (const auto& [form, format] : {std::pair{CacheForm{}, "TSET tile cache, little-endian"},
                                     {{"TSET", true, 2}, "TSET tile cache, big-endian"},
                                     {{"TSAT", false, 2}, "TSAT tile cache, little-endian"},
                                     {{"TSAT", true, 1}, "TSAT tile cache, big-endian"}}) {
    const io::Floor floor = floor_of(save_cache(three_layers(), form)).value();
    EXPECT_EQ(floor.format, format);
    EXPECT_EQ(floor.mesh.info().tile_count, 2U);
    EXPECT_EQ(floor.mesh.info().def.agent_radius, 0.3F);
    const Path path = floor.mesh.find_path({1, 0, 1}, {15, 0, 1}).value();
    EXPECT_NEAR(path.length, std::hypot(10, 5) + 2 + std::hypot(2, 5), 0.01);
    const PolygonInfo ground = floor.mesh.polygon(path.corridor.front()).value();
    EXPECT_EQ(std::pair(ground.area, ground.flags), std::pair(0U, 1U));
    const PolygonInfo pool = *floor.mesh.polygon(floor.mesh.nearest_point({4, 0, 4})->polygon);
    EXPECT_EQ(std::pair(pool.area, pool.flags), std::pair(2U, 1U));
  }
}

TEST(TileCache, GivesTheRefsOfAGamesOwnLoader) {
  const Bytes file = save_cache(three_layers());
  const auto second_tile = [](const Bytes& bytes) {
    return floor_of(bytes)->mesh.nearest_point({15, 0, 1})->polygon;
  };
  EXPECT_EQ(second_tile(file) >> 8, 8U + 1);
  EXPECT_EQ(second_tile(with(file, 32, 1 << 20)) >> 20, (1U << 28) + 1) << "64-bit refs";
  EXPECT_NE(stock::load_in_detour(*floor_of(file)->mesh_bytes), nullptr);
}

TEST(TileCache, RefusesEveryTruncation) {
  for (const CacheForm& form : {CacheForm{}, {"TSAT", true, 2}}) {
    const Bytes file = save_cache(three_layers(), form);
    for (auto end = file.begin(); end != file.end(); ++end) {
      ASSERT_FALSE(floor_of(Bytes(file.begin(), end)).ok()) << end - file.begin();
    }
  }
}

TEST(TileCache, NamesThePlaceAndCauseOfAFault) {
  const Bytes file = save_cache(three_layers());
  constexpr std::size_t layer_at = 100;
  EXPECT_TRUE(refused(floor_of(with(file, 4, 0x8801)), "version 34817 is not supported"));
  EXPECT_TRUE(refused(floor_of(with(file, 8, 0)), "byte 8: it claims 0 layers"));
  EXPECT_TRUE(refused(floor_of(with(file, 8, 2)), "more layers follow"));
  EXPECT_TRUE(refused(floor_of(with(file, 8, INT32_MAX)), "cut short in layer 4"));
  EXPECT_TRUE(refused(floor_of(with(file, 56, 0.0F)), "byte 40: its cell size"));
  EXPECT_TRUE(refused(floor_of(with(file, layer_at, 0)), "layer 1 of 3: byte 100: it has no"));
  EXPECT_TRUE(refused(floor_of(with(file, layer_at + 48, '\0')), "it has no cells"));
  EXPECT_TRUE(refused(floor_of(with(file, layer_at + 56, -1)), "another method than FastLZ"));
  EXPECT_TRUE(refused(floor_of(save_cache({three_layers()[2]})), "no layer of the tile cache"));
}

TEST(TileCache, RefusesTooManyCellsBeforeBuildingAny) {
  constexpr int count = 66'052;
  const Bytes one = with(with(save_cache(three_layers()), 96, 56), 148, std::uint16_t{0xffff});
  Bytes file = with(Bytes(one.begin(), one.begin() + 92), 8, count);
  for (int i = 0; i < count; ++i) file.insert(file.end(), one.begin() + 92, one.begin() + 156);
  EXPECT_TRUE(refused(floor_of(file), "may have 4294967296 cells"));
}

TEST(TileCache, RefusesLayersThatWouldTakeDetourOutOfItsArrays) {
  const auto with_cell = [](int plane, std::uint8_t value) {
    CacheCells layer = three_layers()[0];
    layer.at(plane, 0) = value;
    return floor_of(save_cache({layer}));
  };
  EXPECT_TRUE(refused(with_cell(2, 15), "cell 0 is joined to one outside"));
  EXPECT_TRUE(refused(with_cell(1, 64), "a cell has area 64"));
  EXPECT_TRUE(with_cell(2, 0).ok()) << "connections with no way back are dropped";

  const auto comb = [](int teeth) {
    std::string row;
    for (int i = 0; i < teeth; ++i) row += ".#";
    Rows rows(40, row.append(40 - row.size(), '#'));
    rows[0] = std::string(40, '.');
    return floor_of(save_cache({CacheCells(rows)}));
  };
  EXPECT_EQ(comb(16)->mesh.info().part_count, 1U);
  EXPECT_TRUE(refused(comb(17), "too intricate"));

  // Islands of one cell: Detour takes the numbers from 248 on for portals.
  const auto islands = [](std::size_t count) {
    Rows rows(34, std::string(34, '#'));
    for (std::size_t i = 0; i < count; ++i) rows[i / 17 * 2][i % 17 * 2] = '.';
    return floor_of(save_cache({CacheCells(rows)}));
  };
  EXPECT_EQ(islands(248)->mesh.info().part_count, 248U);
  EXPECT_TRUE(refused(islands(249), "too intricate"));
  EXPECT_TRUE(refused(islands(280), "too intricate"));
}

TEST(AnyFile, IsToldByItsContent) {
  const Scratch scratch;
  const auto kind = [&](std::string_view content) {
    return io::file_kind(scratch.write("level.obj", content));
  };
  EXPECT_EQ(*kind(yard), io::FileKind::level);
  EXPECT_EQ(*kind(text_of(save_cache(three_layers()))), io::FileKind::navmesh);
  EXPECT_EQ(*kind("\xEF\xBB\xBF // v 0 0 0\r\n{"), io::FileKind::scene);
  EXPECT_EQ(*kind(R"({"asset": {"version": "2.0"}})"), io::FileKind::level);
  EXPECT_TRUE(refused(kind(" \n"), "level.obj: the file is empty"));
  EXPECT_TRUE(refused(kind("\x89PNG"), "it starts with \".PNG\", so it is none of these"));
  EXPECT_TRUE(refused(io::file_kind(scratch.path("gone")), "gone: cannot read it"));
  EXPECT_TRUE(refused(io::read_floor("{}"), "it is a scene"));
}

TEST(AnyFile, TakesBakeSettingsOnlyIfItIsALevel) {
  const io::FloorOptions options{{.agent_radius = 0.25F}};
  const io::Floor floor = io::read_floor(yard, options).value();
  EXPECT_EQ(floor.mesh.info().def.agent_radius, 0.25F);
  EXPECT_EQ(floor.level->triangle_count, 2U);
  EXPECT_FALSE(floor_of(*floor.mesh_bytes)->level.has_value());
  EXPECT_TRUE(
      refused(io::read_floor(text_of(*floor.mesh_bytes), options, {"a.bin"}),
              "a.bin: it is a navmesh, which is baked already, so the setting agent_radius"));
}

/// The yard, and an island of a quarter its size that has more polygons.
io::Floor yard_and_island(float scale = 1) {
  const std::string level = std::string(yard) +
                            "v 20 0 -5\nv 20 0 5\nv 30 0 5\nv 30 0 -5\nv 25 0 0\n"
                            "f 5 6 9\nf 6 7 9\nf 7 8 9\nf 8 5 9\n";
  const io::BakeSettings settings{
      .agent_radius = 0.6F * scale, .agent_height = 2 * scale, .scale = scale, .as_navmesh = true};
  return io::read_floor(level, {settings}).value();
}

/// How many have arrived at the end, or as soon as all have. The rest must have walked too.
std::size_t arrivals(const io::Scene& scene) {
  io::Player player = io::Player::create(scene).value();
  std::size_t arrived = 0;
  while (!player.finished() && arrived < scene.agents.size()) {
    EXPECT_TRUE(player.step().ok());
    arrived = 0;
    for (const AgentInfo& agent : player.crowd().agents()) {
      arrived += agent.state == AgentState::arrived ? 1 : 0;
    }
  }
  for (std::size_t i = 0; i < scene.agents.size(); ++i) {
    const AgentInfo agent = player.crowd().agent(player.agents()[i]).value();
    EXPECT_TRUE(agent.state == AgentState::arrived ||
                apart(agent.position, scene.agents[i].position) > agent.radius)
        << scene.path << ", agent " << i;
  }
  return arrived;
}

TEST(CrowdScene, FourGroupsCrossTheLargestPartInAnyUnit) {
  for (const float scale : {1.0F, 100.0F}) {
    const io::Scene scene = *io::make_crowd_scene(yard_and_island(scale), {.agent_count = 30});
    ASSERT_EQ(scene.agents.size(), 30U);
    EXPECT_EQ(std::set(scene.group_names.begin(), scene.group_names.end()).size(), 4U);
    for (const io::SceneAgent& agent : scene.agents) {
      EXPECT_LE(agent.position.x, 10 * scale);
      EXPECT_GT(apart(agent.position, std::get<io::GoalOrder>(agent.orders.at(0)).goal), 6 * scale);
      EXPECT_LT(agent.group.value(), 4U);
    }
    EXPECT_EQ(arrivals(scene), 30U) << scale;
  }
}

TEST(CrowdScene, FindsRoomOnAHillThatItsPolygonsCutThrough) {
  constexpr int side = 9;
  std::string hill;
  for (int k = 0; k < side * side; ++k) {
    const int x = k / side;
    const int z = k % side;
    const int height = x * (side - 1 - x) * z * (side - 1 - z) / 16;
    hill += "v " + std::to_string(12 * x) + ' ' + std::to_string(height) + ' ' +
            std::to_string(12 * z) + '\n';
    if (x > 0 && z > 0) hill += "f -1 -2 -11 -10\n";
  }
  const io::Floor floor = io::read_floor(hill, {{.tile_size = 0, .max_edge_length = 0}}).value();
  ASSERT_LT(floor.mesh.info().polygon_count, 10U);
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    const Result<io::Scene> scene = io::make_crowd_scene(floor, {.agent_count = 20, .seed = seed});
    ASSERT_TRUE(scene) << scene.error().message;
    EXPECT_EQ(scene->agents.size(), 20U) << seed;
  }
}

TEST(CrowdScene, SendsNobodyIntoANarrowDeadEnd) {
  const std::string level =
      std::string(yard) + "v 10 0 0\nv 10 0 1.6\nv 90 0 1.6\nv 90 0 0\nf 5 6 7 8\n";
  const io::Floor floor =
      io::read_floor(level, {{.agent_radius = 0.2F, .cell_size = 0.2F}}).value();
  ASSERT_EQ(floor.mesh.info().part_count, 1U);
  ASSERT_GT(floor.mesh.info().bounds.high.x, 80);
  const io::Scene scene = io::make_crowd_scene(floor, {.agent_count = 4}).value();
  for (const io::SceneAgent& agent : scene.agents) {
    EXPECT_LT(std::get<io::GoalOrder>(agent.orders.at(0)).goal.x, 10);
  }
}

TEST(CrowdScene, GathersNoGroupOnTheOnlyWayOfAnother) {
  const io::Floor hall =
      io::read_floor("v 0 0 0\nv 0 0 8\nv 120 0 8\nv 120 0 0\nf 1 2 3 4\n").value();
  const io::Scene scene = io::make_crowd_scene(hall, {.agent_count = 200}).value();
  EXPECT_EQ(scene.group_names.size(), 2U);
  for (const io::SceneAgent& agent : scene.agents) {
    EXPECT_GT(std::fabs(std::get<io::GoalOrder>(agent.orders.at(0)).goal.x - 60), 45);
  }
}

TEST(CrowdScene, HasAsManyAsFitAndNoneOverlap) {
  const io::CrowdSceneOptions options{.agent_count = io::Scene::max_agents, .agent_radius = 1};
  const io::Scene scene = io::make_crowd_scene(yard_and_island(), options).value();
  EXPECT_GT(scene.agents.size(), 400U / 12) << "a quarter of the yard is covered";
  for (std::size_t i = 0; i < scene.agents.size(); ++i) {
    for (const io::SceneAgent& other : std::span(scene.agents).first(i)) {
      EXPECT_GT(apart(scene.agents[i].position, other.position), 2);
    }
  }
}

TEST(CrowdScene, FollowsItsSeed) {
  const io::Floor floor = yard_and_island();
  const auto last_place = [&](std::uint64_t seed) {
    return io::make_crowd_scene(floor, {.agent_count = 9, .seed = seed})->agents.at(8).position;
  };
  EXPECT_EQ(last_place(1), last_place(1));
  EXPECT_NE(last_place(1), last_place(2));
}

TEST(CrowdScene, TakesALevelsTripsButNoStartTwice) {
  io::Floor floor = yard_and_island();
  floor.level->trips = {{{1, 0, 1}, {5, 0, 5}},
                        {{1, 0, 1}, {6, 0, 6}},
                        {{90, 0, 0}, {7, 0, 7}},
                        {{3, 0, 1}, {8, 0, 8}},
                        {{5, 0, 1}, {9, 0, 9}}};
  const io::Scene scene = io::make_crowd_scene(floor, {.agent_count = 2}).value();
  ASSERT_EQ(scene.agents.size(), 2U);
  EXPECT_LT(apart(scene.agents[1].position, {3, 0, 1}), 1e-4);
  EXPECT_EQ(std::get<io::GoalOrder>(scene.agents[1].orders.at(0)).goal, (Vec3{8, 0, 8}));
}

TEST(CrowdScene, SaysWhyThereCanBeNone) {
  io::Floor floor = yard_and_island();
  EXPECT_TRUE(refused(io::make_crowd_scene(floor, {.agent_radius = -1}), "agent_radius is -1"));
  for (const PolygonInfo& polygon : floor.mesh.polygons()) floor.mesh.set_flags(polygon.ref, 0);
  EXPECT_TRUE(refused(io::make_crowd_scene(floor), "every polygon has the flags 0"));
}

class PublicSamples : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(THRONG_SAMPLE_DIR)) GTEST_SKIP() << THRONG_SAMPLE_DIR " is absent";
  }
};

TEST_F(PublicSamples, NavmeshesHaveAllTheirPolygonsAndConvertForStockDetour) {
  for (const auto& [name, count] : {std::pair{"dotrecast_all_tiles_navmesh.bin", 271U},
                                    {"navmeshscene_nav_test.tile.bin", 271U},
                                    {"dotrecast_dungeon_all_tiles_navmesh.bin", 143U},
                                    {"dotrecast_dungeon_all_tiles_navmesh_32bit.bin", 143U},
                                    {"dotrecast_all_tiles_tilecache.bin", 244U},
                                    {"godetour_offmeshcons.bin", 121U},
                                    {"recast4j_set_ccompat_be.bin", 121U},
                                    {"recast4j_set_native_le.bin", 121U},
                                    {"godetour_solo_dungeon.bin", 100U},
                                    {"single_tile_dungeon.bin", 100U},
                                    {"recast4j_tile_ccompat_le.bin", 100U},
                                    {"rnjs_tiled.bin", 404U}}) {
    const auto floor = io::load_floor(THRONG_SAMPLE_DIR "/navmeshes/" + std::string(name));
    ASSERT_TRUE(floor.ok()) << floor.error().message;
    const NavMeshInfo info = floor->mesh.info();
    EXPECT_EQ(info.polygon_count + info.link_count, count) << name;
    const Bytes stock = convert_navmesh(*floor->mesh_bytes).value();
    EXPECT_NE(stock::load_in_detour(stock), nullptr) << name;
    EXPECT_EQ(read_navmesh(stock)->info().part_count, info.part_count) << name;
  }
}

TEST_F(PublicSamples, ThirtyAgentsWalkOnEach) {
  int file_count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(THRONG_SAMPLE_DIR)) {
    if (!entry.is_regular_file() || entry.path().extension() == ".md") continue;
    const Result<io::Floor> floor = io::load_floor(entry.path().string());
    ASSERT_TRUE(floor.ok()) << floor.error().message;
    io::Scene scene = io::make_crowd_scene(*floor, {.agent_count = 30}).value();
    // The scene's own time is a guess, which leaves out backing into side branches.
    scene.tick_count += scene.tick_count / 2;
    const auto [low, high] = floor->mesh.info().bounds;
    const bool is_cramped = (high.x - low.x) * (high.z - low.z) < 100;
    EXPECT_GE(scene.agents.size(), is_cramped ? 6U : 30U) << entry;
    ++file_count;
    // Where there is little room around a goal, the last few stand in line short of it.
    EXPECT_GE(arrivals(scene) + 2, scene.agents.size()) << entry;
  }
  EXPECT_GE(file_count, 25);
}

}  // namespace
}  // namespace throng::test
