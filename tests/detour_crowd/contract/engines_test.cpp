// What real engines do with a dtCrowd, beyond its documented calls.
#include <cstring>

#include "detour_crowd/contract/game.hpp"

namespace throng::test {
namespace {

TEST(Engines, AResetCorridorTeleportsAndAnEditedPositionSlides) {
  for (const float height : {0.0F, -1.0F, 1.5F}) {
    Game game(3, 1);
    game.remove(1, 0);
    dtCrowdAgent* agent = game.getEditableAgent(game.add({2, 0, 5}));
    dtVset(agent->npos, 25, height, 5);
    game.run(0.2F);
    EXPECT_LT(away(agent->npos, {10, 0, 5}), 0.05F);
    dtVset(agent->npos, 25, height, 5);
    agent->corridor.reset(game.ref(2, 0, 1), agent->npos);
    game.run(0.2F);
    EXPECT_LT(away(agent->npos, {25, 0, 5}), 0.05F);
  }
}

TEST(Engines, AnInvalidStatePausesAnAgentWhichNobodyThenPushes) {
  Game game(3, 1);
  dtCrowdAgent* agent = game.walker({2, 0, 5}, {28, 0, 5});
  game.run(2);
  agent->state = DT_CROWDAGENT_STATE_INVALID;
  const Point paused_at = point(agent->npos);
  game.walker({2, 0, 5}, {20, 0, 5});
  game.run(7);
  EXPECT_EQ(point(agent->npos), paused_at);
  EXPECT_EQ(agent->state, DT_CROWDAGENT_STATE_INVALID);
  agent->state = DT_CROWDAGENT_STATE_WALKING;
  game.run(10);
  EXPECT_LT(away(agent->npos, {28, 0, 5}), 0.1F);
}

TEST(Engines, FieldsThatAreNotReadMayHoldAnything) {
  Game game(3, 1);
  dtCrowdAgentParams params = usual;
  params.updateFlags = 0;
  params.separationWeight = params.pathOptimizationRange = NAN;
  params.obstacleAvoidanceType = 0xCC;
  dtCrowdAgent* agent = game.walker({2, 0, 5}, {9, 0, 5}, params);
  dtCrowdAgentDebugInfo debug;
  std::memset(&debug, 0xCC, sizeof debug);
  for (int tick = 0; tick < 150; ++tick) {
    debug.idx = tick % 2 - 1;
    agent->nneis = agent->neis[0].idx = 1 << 20;
    game.update(frame, &debug);
  }
  EXPECT_LT(away(agent->npos, {9, 0, 5}), 0.1F);
}

TEST(Engines, ATargetThatMovesSlowlyIsFollowedEvenly) {
  for (const float speed : {0.2F, 0.6F, 1.5F}) {
    Game game(3, 1);
    Point target{2, 0, 5};
    const dtCrowdAgent* agent = game.walker(target, target);
    float time = 0;
    game.run(10, [&] {
      target[0] += speed * frame;
      game.send(0, target);
      time += frame;
      if (time < 5) return;
      EXPECT_NEAR(dtVlen(agent->vel), speed, 0.1F);
    });
  }
}

TEST(Engines, AnUpdateOfNoLengthPlansAndMovesNobody) {
  Game game;
  game.remove(1, 1);
  const dtCrowdAgent* agent = game.walker({5, 0, 15}, {25, 0, 15});
  game.update(0, nullptr);
  EXPECT_EQ(agent->targetState, DT_CROWDAGENT_TARGET_VALID);
  EXPECT_GT(agent->ncorners, 1);
  EXPECT_EQ(point(agent->npos), (Point{5, 0, 15}));
}

TEST(Engines, AMeshThatIsInitialisedAgainIsFollowed) {
  for (const int max_tiles : {4, 64}) {
    Game game(3, 1);
    const dtCrowdAgent* agent = game.getAgent(game.add({2, 0, 5}));
    game.run(1);
    dtNavMeshParams params = *game.mesh.getParams();
    params.maxTiles = max_tiles;
    std::destroy_at(&game.mesh);
    std::construct_at(&game.mesh)->init(&params);
    for (const int x : {3, 2, 1, 0}) game.add_tile({.x = x});
    game.run(1);
    ASSERT_TRUE(game.send(0, {38, 0, 5}));
    game.run(14);
    EXPECT_LT(away(agent->npos, {38, 0, 5}), 0.1F) << max_tiles;
  }
}

TEST(Engines, AnAgentWalksOnWhenItsTileComesBackWithAnotherHeight) {
  Game game(1, 1);
  const dtCrowdAgent* agent = game.getAgent(game.add({2.5F, 0, 5}));
  game.remove(0, 0);
  game.add_tile({.hump = 3});
  game.run(1);
  game.send(0, {8, 0, 5});
  game.run(5);
  EXPECT_LT(away(agent->npos, {8, 0, 5}), 0.1F);
}

}  // namespace
}  // namespace throng::test
