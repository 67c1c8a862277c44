// What a game can count on from dtCrowd, whether it is Detour's or ours.
#include <cmath>

#include "game.hpp"

namespace throng::test {
namespace {

TEST(Contract, ConstantsAndDefaultsHaveDetoursValues) {
  using Values = std::vector<int>;
  EXPECT_EQ((Values{DT_CROWDAGENT_MAX_NEIGHBOURS, DT_CROWDAGENT_MAX_CORNERS,
                    DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS, DT_CROWD_MAX_QUERY_FILTER_TYPE,
                    DT_MAX_PATTERN_DIVS, DT_MAX_PATTERN_RINGS, DT_PATHQ_INVALID}),
            (Values{6, 4, 8, 16, 32, 4, 0}));
  EXPECT_EQ(
      (Values{DT_CROWDAGENT_STATE_INVALID, DT_CROWDAGENT_STATE_WALKING, DT_CROWDAGENT_STATE_OFFMESH,
              DT_CROWDAGENT_TARGET_NONE, DT_CROWDAGENT_TARGET_FAILED, DT_CROWDAGENT_TARGET_VALID,
              DT_CROWDAGENT_TARGET_REQUESTING, DT_CROWDAGENT_TARGET_WAITING_FOR_QUEUE,
              DT_CROWDAGENT_TARGET_WAITING_FOR_PATH, DT_CROWDAGENT_TARGET_VELOCITY}),
      (Values{0, 1, 2, 0, 1, 2, 3, 4, 5, 6}));
  EXPECT_EQ((Values{DT_CROWD_ANTICIPATE_TURNS, DT_CROWD_OBSTACLE_AVOIDANCE, DT_CROWD_SEPARATION,
                    DT_CROWD_OPTIMIZE_VIS, DT_CROWD_OPTIMIZE_TOPO}),
            (Values{1, 2, 4, 8, 16}));
  const Game game;
  const dtObstacleAvoidanceParams& preset = *game.getObstacleAvoidanceParams(7);
  EXPECT_EQ((std::vector{preset.velBias, preset.weightDesVel, preset.weightCurVel,
                         preset.weightSide, preset.weightToi, preset.horizTime}),
            (std::vector{0.4F, 2.0F, 0.75F, 0.75F, 2.5F, 2.5F}));
  EXPECT_EQ(
      (Values{preset.gridSize, preset.adaptiveDivs, preset.adaptiveRings, preset.adaptiveDepth}),
      (Values{33, 7, 2, 5}));
  EXPECT_LT(away(game.getQueryHalfExtents(), {1.2F, 0.9F, 1.2F}), 1e-6F);
  EXPECT_EQ(game.getQueryExtents(), game.getQueryHalfExtents());
  EXPECT_EQ(game.getNavMeshQuery()->getAttachedNavMesh(), &game.mesh);
  EXPECT_EQ(game.getPathQueue()->getNavQuery()->getAttachedNavMesh(), &game.mesh);
}

TEST(Contract, IndicesAreReusedLowestFirstUntilNoneIsLeft) {
  Game game(3, 3, 3);
  for (int index = 0; index < 3; ++index) EXPECT_EQ(game.add({5, 0, 5}), index);
  EXPECT_EQ(game.add({5, 0, 5}), -1);
  game.send(0, {25, 0, 25});
  game.removeAgent(0);
  game.removeAgent(2);
  game.removeAgent(2);
  EXPECT_EQ(game.getAgentCount(), 3);
  std::array<dtCrowdAgent*, 3> active{};
  ASSERT_EQ(game.getActiveAgents(active.data(), 3), 1);
  EXPECT_EQ(active[0], game.getAgent(1));
  EXPECT_EQ(game.add({15, 0, 5}), 0);
  EXPECT_EQ(game.add({25, 0, 5}), 2);
  EXPECT_EQ(game.getActiveAgents(active.data(), 2), 2);
  game.run(1);
  EXPECT_EQ(game.getAgent(0)->targetState, DT_CROWDAGENT_TARGET_NONE);
  EXPECT_EQ(point(game.getAgent(0)->npos), (Point{15, 0, 5}));
}

TEST(Contract, AnIndexThatAnEditHasFreedIsReusedAtOnce) {
  for (const auto& [room, count] : {std::pair{8, 8}, {8, 6}, {600, 600}}) {
    Game game(3, 3, room);
    for (int index = 0; index < count; ++index) game.add({5, 0, 5});
    game.getEditableAgent(3)->active = false;
    EXPECT_EQ(game.add({25, 0, 25}), 3);
    EXPECT_EQ(point(game.getAgent(3)->npos), (Point{25, 0, 25}));
    EXPECT_EQ(game.add({25, 0, 5}), count < room ? count : -1);
  }
}

TEST(Contract, AMeshNeedNotSayWhatItWasBakedFor) {
  TiledWorld world(1, 1);
  dtMeshHeader& header = *world.mesh.getTileAt(0, 0, 0)->header;
  header.walkableHeight = header.walkableRadius = header.walkableClimb = 0;
  Session crowd;
  ASSERT_TRUE(crowd.init(1, 0.6F, &world.mesh));
  const dtCrowdAgent* agent = crowd.walker({2, 0, 5}, {8, 0, 5});
  crowd.run(5);
  EXPECT_LT(away(agent->npos, {8, 0, 5}), 0.05F);
}

TEST(Contract, IndicesOutOfRangeAreRefused) {
  Game game;
  const Point anywhere{5, 0, 5};
  for (const int index : {-1, 16}) {
    EXPECT_EQ(game.getAgent(index), nullptr);
    EXPECT_EQ(game.getEditableAgent(index), nullptr);
    EXPECT_EQ(game.getFilter(index), nullptr);
    EXPECT_EQ(game.getEditableFilter(index), nullptr);
    EXPECT_EQ(game.getObstacleAvoidanceParams(index), nullptr);
    EXPECT_FALSE(game.send(index, anywhere));
    EXPECT_FALSE(game.requestMoveVelocity(index, anywhere.data()));
    EXPECT_FALSE(game.resetMoveTarget(index));
    game.removeAgent(index);
    game.updateAgentParameters(index, &usual);
    game.setObstacleAvoidanceParams(index, game.getObstacleAvoidanceParams(0));
  }
  EXPECT_FALSE(game.requestMoveTarget(game.add(anywhere), 0, anywhere.data()));
  EXPECT_TRUE(game.send(9, anywhere));
  game.run(0.1F);
  EXPECT_FALSE(game.getAgent(9)->active);
}

TEST(Contract, InitialisingAgainDropsAgentsAndPresetsButKeepsFilters) {
  TiledWorld world(1, 1);
  dtCrowd* crowd = dtAllocCrowd();
  EXPECT_EQ(crowd->getAgentCount(), 0);
  ASSERT_TRUE(crowd->init(2, 0.6F, &world.mesh));
  crowd->addAgent(Point{5, 0, 5}.data(), &usual);
  crowd->getEditableFilter(1)->setExcludeFlags(2);
  const dtObstacleAvoidanceParams preset{.horizTime = 9};
  crowd->setObstacleAvoidanceParams(1, &preset);
  EXPECT_EQ(crowd->getObstacleAvoidanceParams(1)->horizTime, 9);

  ASSERT_TRUE(crowd->init(5, 1, &world.mesh));
  EXPECT_EQ(crowd->getAgentCount(), 5);
  EXPECT_FALSE(crowd->getAgent(0)->active);
  EXPECT_EQ(crowd->getObstacleAvoidanceParams(1)->horizTime, 2.5F);
  dtCrowdAgentParams picky = usual;
  picky.queryFilterType = 1;
  EXPECT_EQ(crowd->addAgent(Point{6, 0, 5}.data(), &picky), 0);
  EXPECT_NEAR(crowd->getAgent(0)->npos[0], 5, 0.01F);
  dtFreeCrowd(crowd);
  dtFreeCrowd(nullptr);
}

TEST(Contract, ANewAgentStandsOnTheNearestFloorOrIsInvalid) {
  Game game;
  dtCrowdAgentParams params = usual;
  params.userData = &game;
  const dtCrowdAgent* near = game.getAgent(game.add({-0.5F, 0.4F, 5}, params));
  EXPECT_TRUE(near->active);
  EXPECT_EQ(near->state, DT_CROWDAGENT_STATE_WALKING);
  EXPECT_LT(away(near->npos, {0, 0, 5}), 0.01F);
  EXPECT_EQ(refs(near->corridor), Refs{game.ref(0, 0)});
  const dtCrowdAgent* lost = game.getAgent(game.add({-9, 0, 5}));
  game.run(0.2F);
  EXPECT_EQ(near->params.userData, &game);
  EXPECT_TRUE(lost->active);
  EXPECT_EQ(lost->state, DT_CROWDAGENT_STATE_INVALID);
  EXPECT_EQ(point(lost->npos), (Point{-9, 0, 5}));
  EXPECT_EQ(lost->corridor.getFirstPoly(), 0U);
}

TEST(Contract, EveryFieldFollowsAWalkAroundACorner) {
  Game game(2, 2);
  game.remove(0, 1);
  const Point goal{12, 0, 18};
  const dtCrowdAgent* agent = game.walker({2, 0, 5}, goal);
  EXPECT_EQ(agent->targetState, DT_CROWDAGENT_TARGET_REQUESTING);
  game.run(frame);
  EXPECT_EQ(agent->targetState, DT_CROWDAGENT_TARGET_VALID);
  EXPECT_EQ(agent->targetRef, game.ref(1, 1));
  EXPECT_EQ(point(agent->targetPos), goal);
  EXPECT_FALSE(agent->partial);
  EXPECT_EQ(refs(agent->corridor),
            (Refs{game.ref(0, 0), game.ref(0, 0, 1), game.ref(1, 0), game.ref(1, 1)}));
  EXPECT_LT(away(agent->corridor.getTarget(), goal), 0.01F);
  ASSERT_EQ(agent->ncorners, 2);
  EXPECT_LT(away(agent->cornerVerts, {10, 0, 10}), 0.01F);
  EXPECT_LT(away(agent->cornerVerts + 3, goal), 0.01F);
  EXPECT_EQ(agent->cornerFlags[0], 0);
  EXPECT_EQ(agent->cornerFlags[1], DT_STRAIGHTPATH_END);
  EXPECT_EQ(Refs(agent->cornerPolys, agent->cornerPolys + 2), (Refs{game.ref(1, 1), 0}));
  EXPECT_EQ(agent->desiredSpeed, 3.5F);
  EXPECT_NEAR(dtVlen(agent->dvel), 3.5F, 0.01F);
  EXPECT_GT(dtVdot(agent->nvel, agent->dvel), 6);
  EXPECT_NEAR(dtVlen(agent->vel), 8 * frame, 0.01F);

  game.run(12, [&] {
    ASSERT_EQ(point(agent->corridor.getPos()), point(agent->npos));
    Point nearest{};
    game.getNavMeshQuery()->closestPointOnPoly(agent->corridor.getFirstPoly(), agent->npos,
                                               nearest.data(), nullptr);
    ASSERT_LT(away(agent->npos, nearest), 0.01F);
    ASSERT_EQ(agent->corridor.getLastPoly(), agent->targetRef);
    ASSERT_LE(agent->ncorners, agent->npos[2] > 11 ? 1 : 2);
  });
  EXPECT_LT(away(agent->npos, goal), 0.05F);
  EXPECT_EQ(agent->targetState, DT_CROWDAGENT_TARGET_VALID);
}

TEST(Contract, OneThatHasArrivedHasNoCorners) {
  for (const float x : {10.0F, 13.6F, 17.2F, 24.4F}) {
    Game game(3, 1);
    dtCrowdAgent* agent = game.walker({2, 0, 5}, {x, 0, x / 4});
    game.run(20, [&] {
      if (away(agent->npos, {x, 0, x / 4}) > 0.3F) {
        ASSERT_EQ(agent->ncorners, 1);
      }
    });
    EXPECT_EQ(agent->ncorners, 0) << x;
    agent->npos[0] -= 0.4F;
    game.run(10);
    EXPECT_EQ(agent->ncorners, 0) << x;
  }
}

TEST(Contract, AnUpdateOfNoLengthFollowsTheTileUnderAnAgent) {
  Game game(3, 1);
  const dtCrowdAgent* agent = game.walker({2, 0, 5}, {28, 0, 5});
  game.run(0.3F);
  game.remove(0, 0);
  game.add_tile({});
  game.update(0, nullptr);
  EXPECT_EQ(agent->state, DT_CROWDAGENT_STATE_WALKING);
  EXPECT_EQ(agent->corridor.getFirstPoly(), game.ref(0, 0));
  game.remove(0, 0);
  game.update(0, nullptr);
  EXPECT_EQ(agent->state, DT_CROWDAGENT_STATE_INVALID);
}

TEST(Contract, ATargetOutOfReachIsPartialUntilAWayOpens) {
  Game game(3, 1);
  game.mesh.setPolyFlags(game.ref(1, 0, 1), 0);
  const dtCrowdAgent* agent = game.walker({2, 0, 5}, {28, 0, 5});
  game.run(8);
  EXPECT_TRUE(agent->partial);
  EXPECT_LT(away(agent->npos, {15, 0, 5}), 0.7F);
  game.mesh.setPolyFlags(game.ref(1, 0, 1), 1);
  game.run(9);
  EXPECT_FALSE(agent->partial);
  EXPECT_LT(away(agent->npos, {28, 0, 5}), 0.1F);
}

TEST(Contract, ATargetWithNoFloorIsDropped) {
  Game game(3, 1);
  const dtPolyRef gone = game.ref(2, 0);
  game.remove(2, 0);
  EXPECT_TRUE(game.requestMoveTarget(game.add({2, 0, 5}), gone, Point{24, 0, 5}.data()));
  game.run(0.2F);
  EXPECT_EQ(game.getAgent(0)->targetState, DT_CROWDAGENT_TARGET_NONE);
}

TEST(Contract, AVelocityIsHeldEvenAboveTopSpeedUntilItIsReset) {
  Game game(9, 3);
  const dtCrowdAgent* agent = game.getAgent(game.add({2, 0, 15}));
  for (const float speed : {2.0F, 6.0F}) {
    ASSERT_TRUE(game.requestMoveVelocity(0, Point{speed, 0, 0}.data()));
    game.run(2);
    EXPECT_EQ(agent->targetState, DT_CROWDAGENT_TARGET_VELOCITY);
    EXPECT_EQ(point(agent->targetPos), (Point{speed, 0, 0}));
    EXPECT_EQ(agent->desiredSpeed, speed);
    EXPECT_LT(away(agent->vel, {speed, 0, 0}), 0.1F * speed);
  }
  game.send(0, {85, 0, 15});
  game.run(2);
  EXPECT_NEAR(dtVlen(agent->vel), 3.5F, 0.2F);
  ASSERT_TRUE(game.resetMoveTarget(0));
  EXPECT_EQ(agent->targetState, DT_CROWDAGENT_TARGET_NONE);
  EXPECT_EQ(agent->targetRef, 0U);
  game.run(2);
  EXPECT_LT(dtVlen(agent->vel), 0.01F);
}

TEST(Contract, ALinkIsACornerAndThenAState) {
  Game game(0, 0);
  game.add_tile({.link = LinkDef{{9, 0, 5}, {13, 4, 5}}});
  game.add_tile({.x = 1, .layer = 1});
  const dtPolyRef link = game.ref(0, 0, 2);
  const dtCrowdAgent* agent = game.walker({2, 0, 5}, {18, 4, 5});
  game.run(frame);
  ASSERT_EQ(agent->ncorners, 1);
  EXPECT_EQ(agent->cornerFlags[0], DT_STRAIGHTPATH_OFFMESH_CONNECTION);
  EXPECT_EQ(agent->cornerPolys[0], link);
  EXPECT_LT(away(agent->cornerVerts, {9, 0, 5}), 0.01F);
  EXPECT_EQ(agent->corridor.getPath()[2], link);
  int in_the_air = 0;
  game.run(10, [&] {
    if (agent->npos[1] < 0.5F || agent->npos[1] > 3.5F) return;
    ++in_the_air;
    ASSERT_EQ(agent->state, DT_CROWDAGENT_STATE_OFFMESH);
    ASSERT_EQ(agent->ncorners, 0);
    ASSERT_EQ(agent->corridor.getFirstPoly(), game.under({13, 4, 5}));
  });
  EXPECT_GT(in_the_air, 5);
  EXPECT_EQ(agent->state, DT_CROWDAGENT_STATE_WALKING);
  EXPECT_LT(away(agent->npos, {18, 4, 5}), 0.1F);
}

TEST(Contract, NeighboursAreTheSixNearestInRangeWithSquaredDistances) {
  Game game;
  const dtCrowdAgent* middle = game.getAgent(game.add({15, 0, 15}));
  const dtCrowdAgent* alone = game.getAgent(game.add({1, 0, 1}));
  const auto distance_of = [](int index) { return 6 - 0.5F * static_cast<float>(index); };
  for (int index = 2; index < 10; ++index) {
    const auto angle = static_cast<float>(index);
    game.add({15 + distance_of(index) * std::cos(2 * angle), 0,
              15 + distance_of(index) * std::sin(2 * angle)});
  }
  game.run(frame);
  EXPECT_EQ(alone->nneis, 0);
  ASSERT_EQ(middle->nneis, 6);
  for (int k = 0; k < 6; ++k) {
    EXPECT_EQ(middle->neis[k].idx, 9 - k);
    EXPECT_NEAR(middle->neis[k].dist, dtSqr(distance_of(9 - k)), 0.01F);
  }
}

TEST(Contract, TheBoundaryAndTheGridShowWhatIsAroundAnAgent) {
  Game game;
  game.add({25, 0, 25});
  const dtLocalBoundary& boundary = game.getAgent(game.add({12.5F, 0, 1}))->boundary;
  const dtProximityGrid& grid = *game.getGrid();
  game.run(frame);
  EXPECT_EQ(point(boundary.getCenter()), (Point{12.5F, 0, 1}));
  ASSERT_EQ(boundary.getSegmentCount(), 3);
  EXPECT_EQ(point(boundary.getSegment(0)), (Point{15, 0, 0}));
  EXPECT_EQ(point(boundary.getSegment(0) + 3), (Point{10, 0, 0}));
  EXPECT_TRUE(game.getEditableAgent(1)->boundary.isValid(
      const_cast<dtNavMeshQuery*>(game.getNavMeshQuery()), game.getFilter(0)));

  EXPECT_FLOAT_EQ(grid.getCellSize(), 1.8F);
  EXPECT_EQ(std::vector(grid.getBounds(), grid.getBounds() + 4), (std::vector{6, 0, 14, 14}));
  EXPECT_EQ(grid.getItemCountAt(6, 0), 1);
  std::array<unsigned short, 4> ids{};
  ASSERT_EQ(grid.queryItems(10, 0, 15, 5, ids.data(), 4), 1);
  EXPECT_EQ(ids[0], 1);
  game.removeAgent(0);
  game.run(frame);
  ASSERT_EQ(grid.queryItems(0, 0, 30, 30, ids.data(), 4), 1);
  EXPECT_EQ(ids[0], 0);
}

TEST(Contract, DebugInfoShowsTheShortcutAndTheSamples) {
  Game game;
  const dtCrowdAgent* agent = game.walker({10, 0, 15}, {28, 0, 15});
  game.walker({17, 0, 15}, {2, 0, 15});
  dtObstacleAvoidanceDebugData samples;
  ASSERT_TRUE(samples.init(512));
  dtCrowdAgentDebugInfo debug{.idx = 0, .vod = &samples};
  game.run(0.3F);
  game.update(frame, &debug);
  EXPECT_LT(dtVdist(debug.optStart, agent->npos), 0.2F);
  EXPECT_LT(away(debug.optEnd, {28, 0, 15}), 0.01F);
  ASSERT_GT(samples.getSampleCount(), 5);
  EXPECT_GT(game.getVelocitySampleCount(), samples.getSampleCount());
  for (int k = 0; k < samples.getSampleCount(); ++k) {
    EXPECT_LT(dtVlen(samples.getSampleVelocity(k)), 3.51F);
    EXPECT_GT(samples.getSampleSize(k), 0);
    EXPECT_NEAR(
        samples.getSamplePenalty(k),
        samples.getSampleDesiredVelocityPenalty(k) + samples.getSampleCurrentVelocityPenalty(k) +
            samples.getSamplePreferredSidePenalty(k) + samples.getSampleCollisionTimePenalty(k),
        1e-4F);
  }
}

TEST(Contract, EditsOfPositionVelocityAndParametersCount) {
  Game game(9, 3);
  dtCrowdAgent* agent = game.walker({2, 0, 15}, {85, 0, 15});
  game.run(1);
  agent->npos[2] += 2;
  game.run(frame);
  EXPECT_NEAR(agent->npos[2], 17, 0.2F);
  dtVset(agent->vel, 0, 0, -3);
  game.run(frame);
  EXPECT_LT(agent->vel[2], -2);
  agent->params.maxSpeed = 1;
  game.run(2);
  EXPECT_NEAR(dtVlen(agent->vel), 1, 0.1F);
  game.updateAgentParameters(0, &usual);
  game.run(2);
  EXPECT_NEAR(dtVlen(agent->vel), 3.5F, 0.2F);
  agent->npos[2] = -5;
  game.run(frame);
  EXPECT_EQ(agent->state, DT_CROWDAGENT_STATE_WALKING);
  EXPECT_NEAR(agent->npos[2], 0, 0.2F);
}

TEST(Contract, AnEditedHeightDoesNotHoldAnAgentUp) {
  for (const auto& [height, lift] :
       {std::pair{2.0F, 2.5F}, {2.0F, -5.0F}, {1.0F, 1.2F}, {0.0F, 0.05F}}) {
    for (const float drift : {0.0F, 0.001F}) {
      Game game(3, 1);
      dtCrowdAgentParams params = usual;
      params.height = height;
      dtCrowdAgent* agent = game.walker({2, 0, 5}, {28, 0, 5}, params);
      game.run(5, [&, up = lift] {
        agent->npos[1] += up;
        agent->npos[2] += drift;
      });
      EXPECT_NEAR(agent->npos[0], 18.8F, 0.3F) << height << ' ' << lift << ' ' << drift;
      agent->active = false;
      game.run(frame);
      agent->active = true;
      game.run(6);
      EXPECT_LT(away(agent->npos, {28, 0, 5}), 0.1F);
    }
  }
}

TEST(Contract, EditsOfTheTargetAndOfActiveCount) {
  Game game;
  dtCrowdAgent* agent = game.walker({2, 0, 5}, {28, 0, 5});
  game.run(1);
  agent->active = false;
  const Point left = point(agent->npos);
  game.run(1);
  EXPECT_EQ(point(agent->npos), left);
  agent->active = true;
  game.run(1);
  EXPECT_GT(agent->npos[0], left[0] + 2);

  // How games teleport an agent.
  const Point landing{5, 0, 25};
  dtVcopy(agent->npos, landing.data());
  for (float* velocity : {agent->vel, agent->dvel, agent->nvel}) dtVset(velocity, 0, 0, 0);
  agent->corridor.reset(game.under(landing), landing.data());
  agent->boundary.reset();
  agent->targetState = DT_CROWDAGENT_TARGET_NONE;
  game.run(1);
  EXPECT_LT(away(agent->npos, landing), 0.01F);

  // And how they nudge its goal.
  game.send(0, {22, 0, 25});
  game.run(1);
  agent->corridor.moveTargetPosition(Point{23, 0, 27}.data(),
                                     const_cast<dtNavMeshQuery*>(game.getNavMeshQuery()),
                                     game.getFilter(0));
  game.run(9);
  EXPECT_LT(away(agent->npos, {23, 0, 27}), 0.1F);
}

TEST(Contract, AFilterEditedInPlaceHoldsForItsTypeAlone) {
  Game game(2, 3);
  dtCrowdAgentParams picky = usual;
  picky.queryFilterType = 3;
  const dtCrowdAgent* kept_out = game.walker({1, 0, 5}, {12, 0, 5}, picky);
  const dtCrowdAgent* let_in = game.walker({1, 0, 25}, {12, 0, 25});
  game.run(0.2F);
  game.getEditableFilter(3)->setExcludeFlags(2);
  game.run(6);
  EXPECT_LE(kept_out->npos[0], 5.001F);
  EXPECT_TRUE(kept_out->partial);
  EXPECT_LT(away(let_in->npos, {12, 0, 25}), 0.1F);
}

TEST(Contract, ARouteAvoidsAnAreaThatWasMadeDear) {
  Game game;
  game.getEditableFilter(0)->setAreaCost(9, 100);
  for (const unsigned half : {0U, 1U}) game.mesh.setPolyArea(game.ref(1, 1, half), 9);
  dtCrowdAgentParams params = usual;
  params.updateFlags = DT_CROWD_ANTICIPATE_TURNS;
  const dtCrowdAgent* agent = game.walker({2, 0, 15}, {28, 0, 15}, params);
  float widest = 0;
  game.run(14, [&] { widest = std::max(widest, std::fabs(agent->npos[2] - 15)); });
  EXPECT_GT(widest, 4.9F);
  EXPECT_LT(away(agent->npos, {28, 0, 15}), 0.1F);
}

TEST(Contract, AgentsGoAroundWhatATileCacheCutsOut) {
  CachedWorld world;
  Session crowd;
  ASSERT_TRUE(crowd.init(4, 0.6F, &world.mesh));
  const Point goal{19, 0, 19};
  const dtCrowdAgent* agent = crowd.walker({2, 0, 2}, goal);
  crowd.run(0.5F);
  const dtPolyRef old_target = agent->targetRef;
  ASSERT_EQ(world.cache.addObstacle(Point{13, -1, 13}.data(), 3, 3, nullptr), DT_SUCCESS);
  crowd.run(14, [&] {
    world.cache.update(frame, &world.mesh);
    ASSERT_GT(away(agent->npos, {13, 0, 13}), 2);
  });
  EXPECT_LT(away(agent->npos, goal), 0.1F);
  EXPECT_NE(agent->targetRef, old_target);
  EXPECT_EQ(agent->targetRef, crowd.under(goal));
}

/// How far from its line an agent swerves before it gets within 2 of one who stands on that line.
float early_swerve(unsigned char flags) {
  Game game;
  dtCrowdAgentParams params = usual;
  params.updateFlags = flags;
  const dtCrowdAgent* agent = game.walker({2, 0, 15}, {28, 0, 15}, params);
  game.add({15, 0, 15.3F});
  float widest = 0;
  game.run(5, [&] {
    if (agent->npos[0] < 13) widest = std::max(widest, std::fabs(agent->npos[2] - 15));
  });
  return widest;
}

TEST(Contract, FlagsSwitchAvoidanceAndSeparation) {
  EXPECT_LT(early_swerve(0), 0.001F);
  EXPECT_GT(early_swerve(DT_CROWD_OBSTACLE_AVOIDANCE), 0.1F);
  EXPECT_GT(early_swerve(DT_CROWD_SEPARATION), 0.005F);
}

TEST(Contract, RepeatedRequestsDoNotSlowAnAgent) {
  for (const float drift : {0.0F, 0.05F, 5.0F}) {
    Game game(9, 3);
    const dtCrowdAgent* agent = game.walker({2, 0, 15}, {80, 0, 15});
    game.run(1);
    float shift = drift;
    game.run(5, [&] {
      ASSERT_GT(agent->vel[0], 3.2F) << drift;
      ASSERT_EQ(agent->targetState, DT_CROWDAGENT_TARGET_VALID);
      shift = -shift;
      game.send(0, {80 + shift, 0, 15});
    });
  }
}

TEST(Contract, ThoseWhoWaitAtATargetMoveUpWhenItIsFree) {
  Game game;
  const Point counter{15, 0, 15};
  for (const float x : {12.0F, 9.0F, 6.0F, 3.0F}) game.walker({x, 0, 15}, counter);
  game.run(10);
  std::array<dtCrowdAgent*, 4> left{};
  for (const int index : {0, 1, 2}) game.removeAgent(index);
  game.run(5);
  ASSERT_EQ(game.getActiveAgents(left.data(), 4), 1);
  EXPECT_LT(away(left[0]->npos, counter), 0.1F);
}

}  // namespace
}  // namespace throng::test
