// What the drop-in does beyond DetourCrowd's contract.
#include <DetourAlloc.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <thread>

#include "contract/game.hpp"
#include "throng/crowd.hpp"
#include "throng/thread_pool.hpp"

namespace throng::test {
namespace {

AgentDef def_of(dtCrowd& crowd, int index) {
  return *crowd.getThrongCrowd()->def(crowd.getThrongAgent(index));
}

std::vector<float> numbers(const AvoidanceDef& def) {
  return {static_cast<float>(def.directions),
          static_cast<float>(def.rings),
          static_cast<float>(def.depth),
          def.bias,
          def.horizon,
          def.wanted_weight,
          def.current_weight,
          def.side_weight,
          def.impact_weight};
}

TEST(DropIn, DetoursDefaultAndHighPresetsAreOurDefault) {
  Game game;
  const dtObstacleAvoidanceParams high{0.5F, 2, 0.75F, 0.75F, 2.5F, 2.5F, 33, 7, 3, 3};
  game.setObstacleAvoidanceParams(1, &high);
  *const_cast<dtObstacleAvoidanceParams*>(game.getObstacleAvoidanceParams(2)) = {
      0.75F, 4, 0, 1.5F, 5, 5, 33, 14, 4, 6};
  game.run(frame);
  const Crowd& crowd = *game.getThrongCrowd();
  EXPECT_EQ(numbers(*crowd.avoidance({0})), numbers({}));
  EXPECT_EQ(numbers(*crowd.avoidance({1})), numbers({}));
  EXPECT_EQ(numbers(*crowd.avoidance({2})), (std::vector<float>{32, 2, 2, 0.5F, 3, 2, 0, 0.1F, 2}));
}

TEST(DropIn, EachParameterAndFlagReachesItsSetting) {
  Game game;
  dtCrowdAgentParams params{0.5F, 1.5F, 9, 4, 6, 15, 3, 0, 5, 11};
  game.add({5, 0, 5}, params);
  const AgentDef def = def_of(game, 0);
  EXPECT_EQ((std::vector{def.radius, def.height, def.acceleration, def.max_speed,
                         def.neighbour_range, def.separation_weight}),
            (std::vector<float>{0.5F, 1.5F, 9, 4, 5, 3}));
  EXPECT_FLOAT_EQ(def.shortcut_range, 500);
  EXPECT_EQ(def.avoidance.index, 5U);
  EXPECT_EQ(def.filter.index, 11U);
  for (unsigned char flag = 1; flag <= DT_CROWD_OPTIMIZE_TOPO; flag *= 2) {
    params.updateFlags = flag;
    game.updateAgentParameters(0, &params);
    const AgentDef now = def_of(game, 0);
    EXPECT_EQ(now.anticipate_turns + 2 * now.avoid_others + 4 * now.separate +
                  8 * now.take_shortcuts + 16 * now.improve_topology,
              flag);
  }
}

TEST(DropIn, TheExtremesThatDetourAllowsStillWalk) {
  Game game;
  game.getEditableFilter(0)->setAreaCost(0, 0);
  game.getEditableFilter(0)->setAreaCost(7, FLT_MAX);
  game.add({15, 0, 5}, {});
  const dtCrowdAgent* dot = game.walker({2, 0, 5}, {28, 0, 5}, {0, 0, FLT_MAX, 3.5F});
  const dtCrowdAgent* far_sighted =
      game.walker({2, 0, 25}, {28, 0, 25}, {0.6F, 2, 8, FLT_MAX, FLT_MAX, FLT_MAX, 0, 31});
  game.run(9);
  EXPECT_LT(away(dot->npos, {28, 0, 5}), 0.05F);
  EXPECT_LT(away(far_sighted->npos, {28, 0, 25}), 0.05F);
  EXPECT_GT(far_sighted->boundary.getSegmentCount(), 0);
  EXPECT_STREQ(game.getLastError(), "");
}

TEST(DropIn, BadInputIsRefusedWithItsCauseAndChangesNothing) {
  Game game(3, 3, 1);
  dtCrowdAgent* agent = game.walker({2, 0, 5}, {28, 0, 5});
  const auto blames = [&](const char* cause) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, game.getLastError());
  };
  dtNavMesh blank;
  EXPECT_FALSE(game.init(0, 1, &game.mesh));
  blames("maxAgents is 0");
  EXPECT_FALSE(game.init(4, NAN, &game.mesh));
  blames("maxAgentRadius");
  EXPECT_FALSE(game.init(4, 1, nullptr));
  blames("nav is null");
  EXPECT_FALSE(game.init(4, 1, &blank));
  blames("dtNavMesh has not been initialised");
  EXPECT_FALSE(game.init(4, 1, dtCrowd()));
  blames("sibling");
  const CrowdDef hasty{.longest_step = 0};
  EXPECT_FALSE(game.init(4, 1, &game.mesh, &hasty));
  blames("longest_step");
  EXPECT_EQ(game.add({5, 0, 5}), -1);
  blames("larger maxAgents");
  EXPECT_EQ(game.add({5, 0, 5}, {.queryFilterType = 16}), -1);
  blames("queryFilterType is 16");
  EXPECT_FALSE(game.requestMoveVelocity(0, Point{NAN, 0, 0}.data()));
  blames("velocity");
  EXPECT_FALSE(game.requestMoveTarget(0, game.ref(0, 0), Point{NAN, 0, 0}.data()));
  blames("goal");
  game.update(-1, nullptr);
  blames("dt is -1");
  for (const auto& [field, cause] :
       {std::pair{&agent->params.maxSpeed, "maxSpeed"}, std::pair{agent->npos, "position"},
        std::pair{agent->vel, "velocity"}, std::pair{agent->targetPos, "goal"}}) {
    *field = NAN;
    game.run(frame);
    blames(cause);
    EXPECT_FALSE(std::isnan(*field));
  }
  game.getEditableFilter(4)->setAreaCost(3, NAN);
  game.run(10);
  blames("filter 4: an area cost");
  EXPECT_LT(away(agent->npos, {28, 0, 5}), 0.05F);

  dtCrowd unready;
  unready.update(frame, nullptr);
  EXPECT_EQ(unready.addAgent(agent->npos, &usual), -1);
  EXPECT_EQ(unready.getThrongCrowd(), nullptr);
  EXPECT_STREQ(unready.getLastError(), "the dtCrowd has not been initialised");
}

TEST(DropIn, SettingsMadeBeneathOutliveEditsOfOtherParameters) {
  Game game;
  dtCrowdAgent* agent = game.walker({2, 0, 5}, {28, 0, 5});
  AgentDef heavy = def_of(game, 0);
  heavy.mass = 50;
  heavy.max_speed = 2;
  ASSERT_TRUE(game.getThrongCrowd()->set_def(game.getThrongAgent(0), heavy));
  game.updateAgentParameters(0, &usual);
  agent->params.radius = 0.5F;
  game.requestMoveVelocity(0, Point{6, 0, 0}.data());
  game.run(0.2F);
  game.resetMoveTarget(0);
  EXPECT_EQ(def_of(game, 0).mass, 50);
  EXPECT_EQ(def_of(game, 0).max_speed, 2);
  EXPECT_EQ(def_of(game, 0).radius, 0.5F);
}

TEST(DropIn, OrdersGivenBeneathHoldUntilTheNextRequest) {
  Game game;
  const dtCrowdAgent* wolf = game.walker({2, 0, 2}, {4, 0, 2});
  const dtCrowdAgent* deer = game.walker({8, 0, 25}, {25, 0, 25});
  game.run(3);
  Crowd& crowd = *game.getThrongCrowd();
  const OrderId chase = *crowd.chase(game.getThrongAgent(0), game.getThrongAgent(1), {.reach = 2});
  game.run(2);
  EXPECT_EQ(wolf->targetState, DT_CROWDAGENT_TARGET_VALID);
  EXPECT_LT(dtVdist(wolf->targetPos, deer->npos), 3);
  EXPECT_GT(wolf->ncorners, 0);
  game.mesh.setPolyArea(game.ref(0, 0), 3);
  game.run(12);
  EXPECT_EQ(crowd.agent(game.getThrongAgent(0))->order, chase);
  EXPECT_LT(dtVdist(wolf->npos, deer->npos), 2.7F);

  game.send(0, {4, 0, 2});
  game.run(1);
  ASSERT_TRUE(crowd.stop(game.getThrongAgent(0)));
  ASSERT_TRUE(crowd.remove(game.getThrongAgent(1)));
  const AgentId stranger = *crowd.add({wolf->npos[0] + 3, 0, wolf->npos[2]});
  game.run(3);
  EXPECT_EQ(wolf->targetState, DT_CROWDAGENT_TARGET_NONE);
  EXPECT_EQ(dtVlen(wolf->vel), 0);
  EXPECT_EQ(wolf->nneis, 0);
  EXPECT_FALSE(deer->active);
  EXPECT_FALSE(game.getThrongAgent(1));
  EXPECT_TRUE(crowd.contains(stranger));
}

TEST(DropIn, NoTwoIndicesShareAnAgentAfterARestoreBeneath) {
  Game game;
  Crowd& crowd = *game.getThrongCrowd();
  game.add({5, 0, 5});
  const std::vector<std::byte> snapshot = crowd.save();
  const int undone = game.add({5, 0, 15});
  game.run(frame);
  ASSERT_TRUE(crowd.restore(snapshot));
  const int added = game.add({25, 0, 25});
  game.run(frame);
  EXPECT_FALSE(game.getAgent(undone)->active);
  EXPECT_FALSE(game.getThrongAgent(undone));
  game.removeAgent(undone);
  game.run(frame);
  EXPECT_TRUE(game.getAgent(added)->active);
  EXPECT_EQ(point(game.getAgent(added)->npos), (Point{25, 0, 25}));
  EXPECT_EQ(crowd.agent_count(), 2U);
}

TEST(DropIn, FiltersAndPresetsOutliveARestoreBeneath) {
  Game game;
  Crowd& crowd = *game.getThrongCrowd();
  for (const std::vector<std::byte>& snapshot : {crowd.save(), Crowd(crowd.mesh()).save()}) {
    game.getEditableFilter(9)->setExcludeFlags(2);
    const dtObstacleAvoidanceParams wary{0.4F, 2, 0.75F, 0.75F, 2.5F, 5, 33, 7, 2, 5};
    game.setObstacleAvoidanceParams(7, &wary);
    game.run(frame);
    ASSERT_TRUE(crowd.restore(snapshot));
    game.update(0, nullptr);
    EXPECT_EQ(crowd.filter({9}).value().exclude, 2U);
    EXPECT_EQ(crowd.avoidance({7}).value().horizon, 3);
  }
}

TEST(DropIn, AnAgentGoesToTheTargetThatItShowsAfterARestoreBeneath) {
  // It is saved on its way or at rest, and restored on its next way or at rest again.
  for (const auto& [before, after] :
       {std::pair{1.0F, 1.0F}, {1.0F, 9.0F}, {9.0F, 1.0F}, {9.0F, 9.0F}}) {
    Game game;
    Crowd& crowd = *game.getThrongCrowd();
    const dtCrowdAgent* agent = game.walker({2, 0, 5}, {15, 0, 5});
    game.run(before);
    const std::vector<std::byte> snapshot = crowd.save();
    game.send(0, {15, 0, 15});
    game.run(after);
    ASSERT_TRUE(crowd.restore(snapshot));
    game.run(9);
    EXPECT_EQ(agent->targetState, DT_CROWDAGENT_TARGET_VALID);
    EXPECT_LT(dtVdist(agent->npos, agent->targetPos), 0.05F) << before << ' ' << after;
  }
}

TEST(DropIn, ATargetOutlivesItsTile) {
  // The tile comes back while the agent is on its way, or once it rests at the edge.
  for (const float absence : {1.0F, 20.0F}) {
    for (const float x : {40.5F, 48.0F}) {
      Game game(5, 1);
      const dtCrowdAgent* agent = game.walker({2, 0, 5}, {x, 0, 5});
      game.run(0.3F);
      const dtPolyRef requested = agent->targetRef;
      game.remove(4, 0);
      game.run(absence);
      EXPECT_EQ(agent->targetRef, requested);
      EXPECT_TRUE(agent->partial) << absence << ' ' << x;
      game.add_tile({.x = 4});
      game.run(16);
      EXPECT_LT(away(agent->npos, {x, 0, 5}), 0.05F) << absence << ' ' << x;
      EXPECT_EQ(agent->targetRef, game.under({x, 0, 5}));
      EXPECT_FALSE(agent->partial);
    }
  }
}

TEST(DropIn, ACorridorNamesRealFloorAfterASiblingHasSeenItRebuilt) {
  Game game(3, 1);
  Session sibling;
  ASSERT_TRUE(sibling.init(1, 0.6F, game));
  const dtCrowdAgent* agent = game.walker({2, 0, 5}, {28, 0, 5});
  game.run(frame);
  game.remove(0, 0);
  game.add_tile({});
  sibling.run(frame);
  EXPECT_EQ(agent->corridor.getFirstPoly(), game.ref(0, 0));
}

TEST(DropIn, ARequestWeighsDangerThatWasSetUpBeneath) {
  Game game(5, 3);
  game.add({25, 0, 15});
  const dtCrowdAgent* scout = game.walker({2, 0, 15}, {48, 0, 15});
  Crowd& crowd = *game.getThrongCrowd();
  const LayerId danger = *crowd.influence().add_layer({.cap = 10});
  ASSERT_TRUE(crowd.emit(game.getThrongAgent(0), danger, Stamp::square({10, 10, 7, 7, 4, 1})));
  ASSERT_TRUE(crowd.avoid(game.getThrongAgent(1), danger));
  std::vector<std::uint64_t> arrivals;
  game.run(18, [&] {
    ASSERT_GT(away(scout->npos, {25, 0, 15}), 4);
    for (const Event& event : crowd.events()) {
      if (event.type == EventType::arrived) arrivals.push_back(event.user_data);
    }
  });
  EXPECT_EQ(arrivals, std::vector<std::uint64_t>{1});
}

TEST(DropIn, ARequestWaitsForADoorBeneathAndOutlivesAJump) {
  Game game(3, 1);
  Crowd& crowd = *game.getThrongCrowd();
  const PolygonRef threshold = game.ref(1, 0);
  const DoorId door = *crowd.add_door({&threshold, 1});
  ASSERT_TRUE(crowd.set_door_open(door, false));
  dtCrowdAgent* agent = game.walker({2, 0, 5}, {18, 0, 5});
  game.run(5);
  EXPECT_TRUE(agent->partial);
  ASSERT_TRUE(crowd.set_door_open(door, true));
  game.run(5);
  EXPECT_LT(away(agent->npos, {18, 0, 5}), 0.05F);

  game.add_tile({.x = 1, .layer = 1, .link = LinkDef{{19, 4, 5}, {19, 0, 5}}});
  dtVset(agent->npos, 12, 4, 5);
  agent->corridor.reset(game.under({12, 4, 5}), agent->npos);
  game.run(frame);
  EXPECT_EQ(agent->npos[1], 4);
  game.run(8);
  EXPECT_LT(away(agent->npos, {18, 0, 5}), 0.05F);
}

TEST(DropIn, ARequestOutlivesABarricadeAndAFaultyTile) {
  Game game(3, 1);
  Crowd& crowd = *game.getThrongCrowd();
  const ObstacleId barricade = *crowd.add_obstacle({.base = {15, 0, 5}, .half_x = 1, .half_z = 9});
  const dtCrowdAgent* agent = game.walker({2, 0, 5}, {28, 0, 5});
  game.run(8);
  EXPECT_GT(agent->npos[0], 13);
  EXPECT_LT(agent->npos[0], 14);
  game.mesh.getTileByRef(game.add_tile({.y = 1}))->polys[1].verts[0] = 99;
  ASSERT_TRUE(crowd.remove_obstacle(barricade));
  game.run(10);
  EXPECT_LT(away(agent->npos, {28, 0, 5}), 0.05F);
  EXPECT_STREQ(game.getLastError(),
               "tile (0, 1, 0), polygon 1: it names vertex 99, but there are 6");
}

TEST(DropIn, APackThatIsSentAgainAndAgainComesToRest) {
  constexpr int count = 24;
  Game game(3, 3, count);
  for (int k = 0; k < count; ++k) {
    game.add({2.5F * static_cast<float>(k % 12) + 1, 0, k < 12 ? 2.0F : 28.0F});
  }
  float tremble = 0.01F;
  const auto send_all = [&] {
    tremble = -tremble;
    for (int index = 0; index < count; ++index) game.send(index, {15 + tremble, 0, 15});
  };
  game.run(20, send_all);
  float fastest = 0;
  float farthest = 0;
  game.run(2, [&] {
    send_all();
    for (int index = 0; index < count; ++index) {
      fastest = std::max(fastest, dtVlen(game.getAgent(index)->vel));
      farthest = std::max(farthest, away(game.getAgent(index)->npos, {15, 0, 15}));
    }
  });
  EXPECT_EQ(fastest, 0);
  EXPECT_LT(farthest, 5);
}

TEST(DropIn, InALargeMeshTheWayAheadIsSeenAtOnceAndTheRestInTurn) {
  Game game(50, 50, 1);
  game.walker({2, 0, 5}, {47, 0, 5});
  game.run(frame);
  const NavMesh seen = game.getThrongCrowd()->mesh();
  int late = 0;
  for (unsigned short flags = 5; flags < 25; flags += 2) {
    const std::array watched{game.ref(0, 1), game.ref(3, 0), game.ref(4, 0, 1)};
    for (const dtPolyRef polygon : watched) game.mesh.setPolyFlags(polygon, flags);
    game.mesh.setPolyFlags(game.ref(40, 40), flags);
    game.run(frame);
    for (const dtPolyRef polygon : watched) EXPECT_EQ(seen.polygon(polygon)->flags, flags);
    late += seen.polygon(game.ref(40, 40))->flags != flags ? 1 : 0;
  }
  EXPECT_GT(late, 0);
  game.run(frame);
  EXPECT_EQ(seen.polygon(game.ref(40, 40))->flags, 23U);
}

TEST(DropIn, AgentsWaitForFloorThatIsStreamedInLater) {
  Game game(0, 0);
  const dtCrowdAgent* early = game.getAgent(game.add({2, 0, 5}));
  game.run(frame);
  EXPECT_EQ(early->state, DT_CROWDAGENT_STATE_INVALID);
  EXPECT_EQ(game.getThrongCrowd(), nullptr);
  game.add_tile({});
  game.add_tile({.x = 2});
  EXPECT_TRUE(game.send(0, {28, 0, 5}));
  game.run(4);
  EXPECT_EQ(game.getThrongCrowd()->mesh().info().def.agent_height, 1.8F);
  EXPECT_TRUE(early->partial);
  game.remove(0, 0);
  game.run(frame);
  EXPECT_EQ(early->state, DT_CROWDAGENT_STATE_INVALID);
  game.add_tile({});
  game.add_tile({.x = 1});
  game.run(8);
  EXPECT_LT(away(early->npos, {28, 0, 5}), 0.05F);
}

TEST(DropIn, ALongCorridorIsWhole) {
  Game game(150, 1);
  const dtCrowdAgent* agent = game.walker({2, 0, 5}, {1498, 0, 5});
  game.run(0.2F);
  EXPECT_EQ(agent->corridor.getPathCount(), 300);
  EXPECT_EQ(agent->corridor.getLastPoly(), agent->targetRef);
  EXPECT_FALSE(agent->partial);
}

TEST(DropIn, CornersAndNeighboursKeepUpWhileALargeCrowdTakesTurns) {
  // The turns follow from the indices in use, so few of the agents need to stay.
  constexpr int count = 4096;
  constexpr int staying = 24;
  Game game(6, 2, count);
  for (int x = 1; x < 5; x += 2) game.remove(x, x / 2);
  for (int k = 0; k < count; ++k) {
    const Point place{1 + 1.5F * static_cast<float>(k % 5), 0, 0.7F * static_cast<float>(k % 24)};
    game.walker(place, {58, 0, place[2]});
  }
  for (int index = staying; index < count; ++index) game.removeAgent(index);
  game.run(0.5F);
  int looks = 0;
  int wrong_corners = 0;
  int wrong_neighbours = 0;
  std::array<Point, staying> before{};
  for (; looks < 400; ++looks) {
    for (int k = 0; k < staying; ++k)
      before.at(static_cast<std::size_t>(k)) = point(game.getAgent(k)->npos);
    game.run(frame);
    const int index = looks % staying;
    const dtCrowdAgent& agent = *game.getAgent(index);
    const Vec3 next =
        game.getThrongCrowd()->path(game.getThrongAgent(index))->path.corners.at(0).position;
    wrong_corners += away(agent.cornerVerts, {next.x, next.y, next.z}) > 0.01F ? 1 : 0;
    std::vector<float> squares;
    for (const Point& other : before) {
      squares.push_back(
          dtVdist2DSqr(other.data(), before.at(static_cast<std::size_t>(index)).data()));
    }
    std::ranges::sort(squares);
    wrong_neighbours += agent.nneis == 0 || std::fabs(agent.neis[0].dist - squares[1]) > 1e-3F;
  }
  EXPECT_LE(wrong_corners, looks / 50);
  EXPECT_LE(wrong_neighbours, looks / 100);
}

TEST(DropIn, SiblingsShareOneMeshAcrossThreadsAndOutliveEachOther) {
  TiledWorld world(3, 1);
  std::array<Session, 3> crowds;
  ThreadPool pool(2);
  {
    dtCrowd first;
    ASSERT_TRUE(first.init(1, 0.6F, &world.mesh));
    for (Session& crowd : crowds) ASSERT_TRUE(crowd.init(2, 0.6F, first));
  }
  const CrowdDef threaded{.tasks = pool.tasks()};
  ASSERT_TRUE(crowds[0].init(2, 0.6F, crowds[0], &threaded));
  world.mesh.setPolyArea(world.ref(0, 0), 5);
  crowds[0].run(frame);
  EXPECT_EQ(crowds[2].getThrongCrowd()->mesh().polygon(world.ref(0, 0))->area, 5U);

  for (Session& crowd : crowds) crowd.walker({2, 0, 5}, {28, 0, 5});
  for (int round = 0; round < 6; ++round) {
    world.remove(1, 0);
    world.add({.x = 1});
    std::array<std::jthread, 3> threads;
    for (std::size_t k = 0; k < crowds.size(); ++k) {
      threads[k] = std::jthread([&crowds, k] { crowds[k].run(2); });
    }
  }
  for (Session& crowd : crowds) EXPECT_LT(away(crowd.getAgent(0)->npos, {28, 0, 5}), 0.05F);
}

struct Ledger {
  static constexpr std::size_t largest_block = 1 << 20;
  static inline int calls = 0;
  static inline int blocks = 0;

  Ledger() {
    dtAllocSetCustom(
        [](std::size_t size, dtAllocHint) {
          void* block = size < largest_block ? std::malloc(size) : nullptr;
          ++calls;
          blocks += block != nullptr ? 1 : 0;
          return block;
        },
        [](void* block) {
          --blocks;
          std::free(block);
        });
  }
  ~Ledger() { dtAllocSetCustom(nullptr, nullptr); }
};

TEST(DropIn, MemoryComesFromDetoursHookAndNoneIsTakenOnceWarm) {
  TiledWorld world(9, 3);
  const Ledger ledger;
  {
    Session crowd;
    ASSERT_TRUE(crowd.init(8, 0.6F, &world.mesh));
    const dtCrowdAgent* agent = crowd.walker({2, 0, 15}, {88, 0, 15});
    EXPECT_FALSE(crowd.init(10000, 0.6F, &world.mesh));
    EXPECT_STREQ(crowd.getLastError(), "dtAlloc has no room for 10000 agents");
    const auto look = [&] { EXPECT_GT(agent->corridor.getPathCount(), 1); };
    crowd.run(2, look);
    const int calls = Ledger::calls;
    EXPECT_GT(Ledger::blocks, 30);
    crowd.run(2, look);
    EXPECT_EQ(Ledger::calls, calls);
  }
  EXPECT_EQ(Ledger::blocks, 0);
}

}  // namespace
}  // namespace throng::test
