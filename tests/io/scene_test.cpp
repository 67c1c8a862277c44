#include <cmath>

#include "io/saved_forms.hpp"
#include "io/scene_fixture.hpp"
#include "support/floors.hpp"
#include "tools/stock/mesh_file.hpp"

namespace throng::test {
namespace {

using SceneFile = OnTheYard;

TEST_F(SceneFile, SetsEveryFieldOfAnAgent) {
  const AgentDef def = agent_with(R"("radius": 1, "height": 3, "max_speed": 4, "acceleration": 5,
      "braking": 6, "mass": 7, "neighbour_range": 8, "shortcut_range": 9, "separation_weight": 10,
      "user_data": 18446744073709551615, "anticipate_turns": false, "avoid_others": false,
      "separate": true, "take_shortcuts": false, "improve_topology": false)")
                           ->agents.at(0)
                           .def;
  EXPECT_EQ((std::vector{def.radius, def.height, def.max_speed, def.acceleration, def.braking,
                         def.mass, def.neighbour_range, def.shortcut_range, def.separation_weight}),
            (std::vector<float>{1, 3, 4, 5, 6, 7, 8, 9, 10}));
  EXPECT_EQ(def.user_data, UINT64_MAX);
  EXPECT_TRUE(def.separate);
  EXPECT_FALSE(def.anticipate_turns || def.avoid_others || def.take_shortcuts ||
               def.improve_topology);
}

TEST_F(SceneFile, SetsEveryOptionOfAnOrder) {
  const std::vector<io::SceneOrder> orders = agent_with(R"(
      "goal": [1, 2, 3], "stop_distance": 4, "max_length": 5, "partial": false,
      "then": [{"route": [[1, 0, 1], [2, 0, 2]]},
               {"route": [[1, 0, 1]], "pass_distance": 6, "stop_distance": 7},
               {"chase": 3, "reach": 8, "end_on_arrival": true},
               {"velocity": [1, 0, 0]}])")
                                                 ->agents.at(0)
                                                 .orders;
  ASSERT_EQ(orders.size(), 5U);
  const auto& trip = std::get<io::GoalOrder>(orders[0]);
  EXPECT_EQ(trip.goal, (Vec3{1, 2, 3}));
  EXPECT_EQ(trip.options.stop_distance, 4);
  EXPECT_EQ(trip.options.max_length, 5);
  EXPECT_FALSE(trip.options.partial || trip.options.queue);
  EXPECT_EQ(std::get<io::RouteOrder>(orders[1]).points.size(), 2U);
  EXPECT_EQ(std::get<io::RouteOrder>(orders[1]).options.pass_distance, 1);
  EXPECT_EQ(std::get<io::RouteOrder>(orders[2]).options.pass_distance, 6);
  EXPECT_EQ(std::get<io::RouteOrder>(orders[2]).options.stop_distance, 7);
  const auto& chase = std::get<io::ChaseOrder>(orders[3]);
  EXPECT_EQ(chase.quarry, 3U);
  EXPECT_EQ(chase.options.reach, 8);
  EXPECT_TRUE(chase.options.end_on_arrival && chase.options.queue);
  EXPECT_EQ(std::get<io::VelocityOrder>(orders[4]).velocity.x, 1);
}

TEST_F(SceneFile, NamesFiltersAndAvoidancePresets) {
  const io::Scene scene = scene_with(R"(
      "agents": [{"position": [0, 0, 0], "filter": "dry", "avoidance": "fine"}],
      "filters": {"default": {"exclude": 2}, "dry": {"include": 5, "area_costs": {"63": 9}}},
      "avoidance": {"fine": {"pattern": "grid", "directions": 2, "rings": 3, "depth": 4,
          "grid_size": 5, "spread": 1, "bias": 0.5, "horizon": 6, "wanted_weight": 7,
          "current_weight": 8, "side_weight": 9, "impact_weight": 10}})")
                              .value();
  EXPECT_EQ(scene.filters.at(0).def.exclude, 2U);
  const Filter& dry = scene.filters.at(scene.agents[0].def.filter.index).def;
  EXPECT_EQ(dry.include, 5U);
  EXPECT_EQ(dry.area_costs[63], 9);
  const AvoidanceDef& fine = scene.avoidance.at(scene.agents[0].def.avoidance.index).def;
  EXPECT_EQ(fine.pattern, SamplePattern::grid);
  EXPECT_EQ((std::vector{fine.directions, fine.rings, fine.depth, fine.grid_size}),
            (std::vector<std::uint32_t>{2, 3, 4, 5}));
  EXPECT_EQ((std::vector{fine.spread, fine.bias, fine.horizon, fine.wanted_weight,
                         fine.current_weight, fine.side_weight, fine.impact_weight}),
            (std::vector<float>{1, 0.5, 6, 7, 8, 9, 10}));
}

TEST_F(SceneFile, SetsTheClockTheBakeAndTheCrowd) {
  const io::Scene scene = scene_with(R"("version": 1.0, "tick_rate": 12.5,
      "bake": {"agent_radius": 0.25, "tile_size": 64},
      "crowd": {"placement_reach": [1, 2, 3], "path_budget": 4, "longest_step": 5})")
                              .value();
  EXPECT_EQ(scene.tick_count, 125U);
  EXPECT_EQ(scene.mesh.info().def.agent_radius, 0.25F);
  EXPECT_EQ(scene.mesh.info().tile_count, 9U);
  EXPECT_EQ(scene.crowd.placement_reach, (Vec3{1, 2, 3}));
  EXPECT_EQ(scene.crowd.path_budget, 4U);
  EXPECT_EQ(scene.crowd.longest_step, 5);
}

TEST_F(SceneFile, MayComeFromAWindowsEditor) {
  const auto scene =
      read("\xEF\xBB\xBF{\r\n// A\r\n\"level\": \".\\\\yard.obj\", \"duration\": 2}");
  EXPECT_EQ(scene.value().tick_count, 60U);
}

TEST_F(SceneFile, NamesThePlaceAndCauseOfAFault) {
  for (const auto& [keys, message] : {
           std::pair{R"("radios": 1)", "scene.json: agents[0].radios: unknown key"},
           {R"("radius": "1")", "agents[0].radius: expected a number, but found \"1\""},
           {R"("mass": 1, "mass": 2)", "agents[0].mass: this key comes twice"},
           {R"("goal": [1, 2])", "agents[0].goal: expected a point"},
           {R"("route": [[0, 0, 0], [1, 1e30, 1]])", "agents[0].route[1][1]: expected a number"},
           {R"("route": [])", "agents[0].route: a route needs"},
           {R"("chase": -1)", "agents[0].chase: expected a whole number"},
           {R"("goal": [0, 0, 0], "chase": 0)", "agents[0].chase: \"goal\" is an order too"},
           {R"("goal": [0, 0, 0], "reach": 1)", R"(reach: this option goes only with "chase")"},
           {R"("then": [{"chase": 0, "stop_distance": 1}])", R"(only with "goal" or "route")"},
           {R"("then": [{}])", "agents[0].then[0]: expected an order"},
           {R"("filter": "wet")", "agents[0].filter: expected one of \"default\""},
       }) {
    EXPECT_TRUE(refused(agent_with(keys), message));
  }
  for (const auto& [keys, message] : {
           std::pair{R"("version": 2, "novelty": 1)", "version: the scene is version 2"},
           {R"("agents": [{}])", "agents[0]: the key \"position\" is missing"},
           {R"("tick_rate": 0)", "tick_rate: expected a number from 0.1"},
           {R"("navmesh": "a.bin")", "exactly one of"},
           {R"("bake": {"max_slope": 0})", "bake.max_slope: expected a number from 1"},
           {R"("filters": {"a": {"area_costs": {"64": 1}}})", "filters.a.area_costs.64: an area"},
           {"\n\n  oops", "scene.json: line 3, column 3: "},
       }) {
    EXPECT_TRUE(refused(scene_with(keys), message));
  }
  EXPECT_TRUE(refused(read(R"({"navmesh": "gone.bin", "duration": 1})"), "gone.bin: cannot read"));
  EXPECT_TRUE(refused(read(R"({"level": "yard.obj", "duration": 1e9})"), "the limit is"));
  EXPECT_TRUE(refused(read(R"({"levle": "yard.obj"})"), "levle: unknown key"));
  EXPECT_TRUE(refused(read("[]"), "expected an object"));
  EXPECT_TRUE(refused(read(std::string(100'000, '[')), "nested deeper"));
}

TEST_F(SceneFile, GivesTheLineOfAFaultAndSuggestsAMend) {
  for (const auto& [keys, message] : {
           std::pair{R"("radios": 1)", R"(radios: unknown key; did you mean "radius"? (line 4))"},
           {R"("maxSpeed": 1)", R"(did you mean "max_speed"? (line 4))"},
           {R"("speed": 1)", R"(did you mean "max_speed"?)"},
           {R"("pass_distance": 1, "ruote": [])", R"(ruote: unknown key; did you mean "route"?)"},
           {R"("colour": 1)", "colour: unknown key; the keys here are name, position, radius"},
           {R"("filter": "Default")", R"(found "Default"; did you mean "default"? (line 4))"},
           {R"("emits": {"layr": "a"})", R"(emits.layr: unknown key; did you mean "layer"?)"},
           {"\"route\": [[0, 0, 0],\r\n[0, 0,\r\n1e30\n]]", "found 1e+30 (line 6)"},
           {"\"mass\": 1,\n\"mass\": 2", "this key comes twice (line 5)"},
           {R"("name": "ogre")", "agents[1].name: an earlier one has this name (line 4)"},
           {R"("mass": 1, )", "line 4, column 12: JSON allows no comma after the last item"},
           {R"("mass": 1}], "script": [{"at": 1, "agent": [0])", R"(did you mean "agents"?)"},
       }) {
    const std::string first = R"({"name": "ogre", "position": [0, 0, 0]}, /* "radios": 1 */)";
    EXPECT_TRUE(refused(
        scene_with("\"agents\": [\r\n" + first + "\n{\"position\": [0, 0, 0],\n" + keys + "}]"),
        message));
  }
}

TEST_F(SceneFile, NamesAPointOffTheMeshWithItsAgent) {
  const io::Floor floor = io::read_floor(yard, {{.as_navmesh = true}}).value();
  const auto with = [&](const std::string& own, const std::string& group, const std::string& cue) {
    return io::read_scene_on(floor, R"({"duration": 9,
        "agents": [{"position": [0, 0, 0]}, {"name": "ogre", )" +
                                        own + R"(}],
        "groups": [{"name": "rats", "count": 1, "region": {"centre": [5, 0, 5], "radius": 2})" +
                                        group + R"(}],
        "script": [{"at": 8, )" + cue + "}]}");
  };
  const std::string stands = R"("position": [3, 0, 0])";
  const std::string stops = R"("group": 0, "do": "stop")";
  const io::Scene scene = with(stands, "", stops).value();
  EXPECT_EQ(scene.agents.at(1).name, "ogre");
  EXPECT_EQ(scene.group_names, std::vector<std::string>{"rats"});
  EXPECT_TRUE(refused(with(R"("position": [30, 0, 1])", "", stops),
                      "agents[1].position: (30, 0, 1) is off the mesh for agent 1 (\"ogre\"); the "
                      "nearest floor is at (10, 0, 1) (line 2)"));
  EXPECT_TRUE(refused(with(stands + R"(, "then": [{"route": [[0, 0, 0], [0, 9, 0]]}])", "", stops),
                      "then[0].route[1]: (0, 9, 0) is off the mesh for agent 1"));
  EXPECT_TRUE(refused(with(stands, R"(, "goal": [0, 0, 30])", stops), "for group 0 (\"rats\")"));
  EXPECT_TRUE(refused(with(stands, "", R"("agents": [1, 0], "teleport": [0, 0, 30])"),
                      "script[0].teleport: (0, 0, 30) is off the mesh for agent 1 (\"ogre\") and"));
}

TEST_F(SceneFile, TakesAFileOfAnyFormUnderEitherKeyAndGivesItToStockDetour) {
  const Bytes stock = *scene_with(R"("$schema": "scene.schema.json")")->mesh_file();
  scratch.write("wide.obj", text_of(resave(stock, saved_forms[5], true)));
  scratch.write("cache", text_of(save_cache({CacheCells({"....", "....", "....", "...."})})));
  for (const auto& [keys, width] : {std::pair{R"("level": "wide.obj")", 18.0},
                                    {R"("navmesh": "cache")", 4},
                                    {R"("navmesh": "yard.obj", "bake": {"scale": 2})", 38}}) {
    const io::Scene scene = read(std::string(R"({"duration": 1, )") + keys + "}").value();
    const Bounds bounds = scene.mesh.info().bounds;
    EXPECT_NEAR(bounds.high.x - bounds.low.x, width, 1) << keys;
    EXPECT_NE(stock::load_in_detour(scene.mesh_file().value()), nullptr) << keys;
  }
  EXPECT_TRUE(
      refused(read(R"({"duration": 1, "level": "cache", "bake": {"up": "z"}})"), "baked already"));
}

TEST_F(SceneFile, IsRefusedPastTheLimitWithoutBeingRead) {
  std::filesystem::resize_file(scratch.write("huge.json", "{"), (512 << 20) + 1);
  EXPECT_TRUE(refused(io::load_scene(scratch.path("huge.json")), "the limit is 512 MiB"));
}

TEST_F(SceneFile, RefusesEveryTruncation) {
  const std::string_view text = R"({"level": "yard.obj", "duration": 1, "agents": []})";
  ASSERT_TRUE(read(text).ok());
  for (std::size_t size = 0; size < text.size(); ++size) {
    EXPECT_TRUE(refused(read(text.substr(0, size)), "line 1, column"));
  }
}

TEST_F(SceneFile, DefaultsFollowAMeshInAnotherUnit) {
  const auto baked_with = [&](const std::string& bake) {
    return scene_with(R"("bake": {)" + bake + R"(},
        "agents": [{"position": [0, 0, 0], "route": [[5, 0, 0]]}],
        "groups": [{"count": 1, "max_speed": 7, "region": {"centre": [0, 0, 0], "radius": 500}}],
        "obstacles": {"well": {"base": [0, 0, 0], "radius": 1}})")
        .value();
  };
  const auto sizes = [](const io::SceneAgent& agent) {
    return std::vector{agent.def.radius, agent.def.height, agent.def.max_speed,
                       agent.def.acceleration};
  };
  const io::Scene centimetres =
      baked_with(R"("scale": 100, "agent_radius": 40, "agent_height": 200, "agent_climb": 90)");
  EXPECT_EQ(sizes(centimetres.agents[0]), (std::vector<float>{40, 200, 350, 800}));
  EXPECT_EQ(sizes(centimetres.agents[1]), (std::vector<float>{40, 200, 7, 800}));
  EXPECT_EQ(std::get<io::RouteOrder>(centimetres.agents[0].orders[0]).options.pass_distance, 100);
  EXPECT_EQ(centimetres.obstacles[0].def.height, 200);
  const io::Scene metres = baked_with(R"("agent_radius": 0.4, "agent_height": 1.8)");
  EXPECT_EQ(sizes(metres.agents[0]), (std::vector<float>{0.6F, 2, 3.5F, 8}));
}

TEST_F(SceneFile, RefusesAnObstacleThatIsNowhereNearTheFloor) {
  const auto rock = [&](const std::string& keys) {
    return scene_with(R"("obstacles": {"rock": {)" + keys + "}}");
  };
  EXPECT_TRUE(refused(rock(R"("base": [400, 0, 0], "radius": 1)"),
                      "rock.base: an obstacle at (400, 0, 0) is off the mesh; the nearest floor"));
  EXPECT_TRUE(rock(R"("base": [30, 0, 0], "half_x": 25, "half_z": 1)").ok());
  EXPECT_TRUE(rock(R"("base": [0, -20, 0], "radius": 1, "height": 30)").ok());
  EXPECT_TRUE(refused(
      scene_with(R"("script": [{"at": 1, "obstacle": "rock", "base": [0, 50, 0], "radius": 1}])"),
      "script[0].base: an obstacle at (0, 50, 0) is off the mesh"));
}

using Groups = OnTheYard;

TEST_F(Groups, StandOnTheFloorOfTheirRegionAndOverlapNobody) {
  const io::Scene scene = scene_with(R"("agents": [{"position": [5, 3, 5], "radius": 2}],
      "groups": [
        {"count": 60, "radius": 0.3, "region": {"low": [0, 0, 0], "high": [99, 0, 99]},
         "goal": [1, 0, 1]},
        {"count": 20, "region": {"centre": [0, 0, 0], "radius": 5}}])")
                              .value();
  ASSERT_EQ(scene.agents.size(), 81U);
  for (std::size_t i = 1; i < scene.agents.size(); ++i) {
    const io::SceneAgent& agent = scene.agents[i];
    const Vec3 at = agent.position;
    EXPECT_LT(apart(scene.mesh.nearest_point(at)->position, at), 1e-3);
    EXPECT_EQ(agent.group, i <= 60 ? 0U : 1U);
    EXPECT_EQ(agent.orders.size(), i <= 60 ? 1U : 0U);
    EXPECT_TRUE(i <= 60 ? at.x >= 0 && at.z >= 0 : apart(at, {}) <= 5) << i;
    for (const io::SceneAgent& other : std::span(scene.agents).first(i)) {
      EXPECT_GE(apart(at, other.position), agent.def.radius + other.def.radius - 1e-5);
    }
  }
}

TEST_F(Groups, KeepToTheirStorey) {
  scratch.write("yard.obj",
                std::string(yard) + "v -10 3 -10\nv -10 3 10\nv 10 3 10\nv 10 3 -10\nf 5 6 7 8\n");
  const io::Scene scene = scene_with(R"("groups": [
      {"count": 90, "region": {"centre": [0, 0, 0], "radius": 20}},
      {"count": 90, "region": {"centre": [0, 3, 0], "radius": 20}}])")
                              .value();
  ASSERT_EQ(scene.agents.size(), 180U);
  for (const io::SceneAgent& agent : scene.agents) {
    EXPECT_NEAR(agent.position.y, agent.group == 0U ? 0 : 3, 0.5);
  }
}

TEST_F(Groups, FollowTheirSeed) {
  const auto first_place = [&](const std::string& seed) {
    const std::string group = R"("count": 1, "region": {"centre": [0, 0, 0], "radius": 9})";
    return scene_with(R"("groups": [{"seed": )" + seed + ", " + group + "}]")->agents[0].position;
  };
  EXPECT_EQ(first_place("7"), first_place("7"));
  EXPECT_NE(first_place("7"), first_place("8"));
}

TEST_F(Groups, ThatDoNotFitAreRefused) {
  const auto group = [&](const std::string& keys, const std::string& centre = "[0, 0, 0]") {
    return scene_with(R"("groups": [{"region": {"radius": 3, "centre": )" + centre + "}, " + keys +
                      "}]");
  };
  EXPECT_TRUE(refused(group(R"("count": 2000000)"), "groups[0].region: found room for only"));
  EXPECT_TRUE(refused(group(R"("count": 2000001)"), "groups[0].count: expected"));
  EXPECT_TRUE(refused(group(R"("count": 1, "radius": 0)"), "groups[0].radius: expected"));
  EXPECT_TRUE(refused(group(R"("count": 1)", "[50, 0, 0]"),
                      "no free floor here; the nearest floor is at (9."));
  EXPECT_TRUE(refused(group(R"("count": 1)", "[0, 50, 0]"), "no free floor"));
}

}  // namespace
}  // namespace throng::test
