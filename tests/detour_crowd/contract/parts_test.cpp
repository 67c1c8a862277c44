// What a game can count on when it uses DetourCrowd's other classes on their own.
#include <algorithm>

#include "game.hpp"

namespace throng::test {
namespace {

using Merge = int (*)(dtPolyRef*, int, int, const dtPolyRef*, int);

Refs merged(Merge merge, Refs path, const Refs& visited, int room = 16) {
  const int count = static_cast<int>(path.size());
  path.resize(static_cast<std::size_t>(room));
  const int kept =
      merge(path.data(), count, room, visited.data(), static_cast<int>(visited.size()));
  path.resize(static_cast<std::size_t>(kept));
  return path;
}

TEST(ContractOfParts, MergesJoinAMoveToAPath) {
  const Refs path{1, 2, 3, 4};
  EXPECT_EQ(merged(dtMergeCorridorStartMoved, path, {1, 2, 3}), (Refs{3, 4}));
  EXPECT_EQ(merged(dtMergeCorridorStartMoved, path, {1, 2, 8, 9}), (Refs{9, 8, 2, 3, 4}));
  EXPECT_EQ(merged(dtMergeCorridorStartMoved, path, {1, 8, 9}, 5), (Refs{9, 8, 1, 2, 3}));
  EXPECT_EQ(merged(dtMergeCorridorEndMoved, path, {4, 3, 8}), (Refs{1, 2, 3, 8}));
  EXPECT_EQ(merged(dtMergeCorridorEndMoved, path, {4, 8, 9}, 5), (Refs{1, 2, 3, 4, 8}));
  EXPECT_EQ(merged(dtMergeCorridorStartShortcut, path, {1, 8, 4, 9}), (Refs{1, 8, 4}));
  EXPECT_EQ(merged(dtMergeCorridorStartShortcut, path, {1, 8}), path);
  for (const Merge merge :
       {dtMergeCorridorStartMoved, dtMergeCorridorEndMoved, dtMergeCorridorStartShortcut}) {
    EXPECT_EQ(merged(merge, path, {8, 9}), path);
  }
}

/// Three by two tiles, with a link in the first, and a corridor that goes the long way around.
class ContractOfCorridor : public testing::Test, public TiledWorld {
 protected:
  ContractOfCorridor() : TiledWorld(3, 2) {
    remove(0, 0);
    add({.link = LinkDef{{2, 0, 2}, {8, 0, 2}}});
    query.init(&mesh, 256);
    corridor.init(32);
    long_way = {ref(0, 0), ref(0, 1), ref(0, 1, 1), ref(1, 1), ref(1, 0)};
    corridor.reset(ref(0, 0), start.data());
    corridor.setCorridor(goal.data(), long_way.data(), 5);
  }

  const Point start{2, 0, 5};
  const Point goal{12, 0, 5};
  dtNavMeshQuery query;
  dtQueryFilter filter;
  dtPathCorridor corridor;
  Refs long_way;
  std::array<float, 12> corners{};
  std::array<unsigned char, 4> flags{};
  Refs entered = Refs(4);
};

TEST_F(ContractOfCorridor, FindsCornersAndMovesBothEnds) {
  ASSERT_EQ(corridor.findCorners(corners.data(), flags.data(), entered.data(), 4, &query, &filter),
            3);
  EXPECT_EQ(point(corners.data()), (Point{5, 0, 10}));
  EXPECT_EQ(point(&corners[6]), goal);
  EXPECT_EQ(flags[2], DT_STRAIGHTPATH_END);
  ASSERT_TRUE(corridor.movePosition(Point{-1, 3, 12}.data(), &query, &filter));
  EXPECT_LT(away(corridor.getPos(), {0, 0, 12}), 1e-4F);
  ASSERT_TRUE(corridor.moveTargetPosition(Point{17, 0, 5}.data(), &query, &filter));
  EXPECT_EQ(point(corridor.getTarget()), (Point{17, 0, 5}));
  EXPECT_EQ(refs(corridor), (Refs{ref(0, 1), ref(0, 1, 1), ref(1, 1), ref(1, 0), ref(1, 0, 1)}));
}

TEST_F(ContractOfCorridor, TakesShortcutsBySightAndBySearch) {
  filter.setExcludeFlags(2);
  corridor.optimizePathVisibility(goal.data(), 18, &query, &filter);
  EXPECT_EQ(refs(corridor), long_way);
  filter.setExcludeFlags(0);
  corridor.optimizePathVisibility(goal.data(), 18, &query, &filter);
  const Refs straight{ref(0, 0), ref(0, 0, 1), ref(1, 0)};
  EXPECT_EQ(refs(corridor), straight);
  corridor.setCorridor(goal.data(), long_way.data(), 5);
  EXPECT_TRUE(corridor.optimizePathTopology(&query, &filter));
  EXPECT_EQ(refs(corridor), straight);
}

TEST_F(ContractOfCorridor, StopsAtALinkAndCrossesIt) {
  const Refs by_link{ref(0, 0), ref(0, 0, 2), ref(0, 0, 1), ref(1, 0)};
  corridor.setCorridor(goal.data(), by_link.data(), 4);
  ASSERT_EQ(corridor.findCorners(corners.data(), flags.data(), entered.data(), 4, &query, &filter),
            1);
  EXPECT_EQ(flags[0], DT_STRAIGHTPATH_OFFMESH_CONNECTION);
  Refs crossed(2);
  Point from{};
  Point to{};
  ASSERT_TRUE(corridor.moveOverOffmeshConnection(entered[0], crossed.data(), from.data(), to.data(),
                                                 &query));
  EXPECT_EQ(crossed, (Refs{by_link[0], by_link[1]}));
  EXPECT_EQ(from, (Point{2, 0, 2}));
  EXPECT_EQ(to, (Point{8, 0, 2}));
  EXPECT_EQ(point(corridor.getPos()), to);
  EXPECT_EQ(refs(corridor), (Refs{by_link[2], by_link[3]}));
  EXPECT_FALSE(corridor.moveOverOffmeshConnection(entered[0], crossed.data(), from.data(),
                                                  to.data(), &query));
}

TEST_F(ContractOfCorridor, IsMendedAfterTheMeshHasChanged) {
  remove(1, 1);
  EXPECT_TRUE(corridor.isValid(3, &query, &filter));
  EXPECT_FALSE(corridor.isValid(10, &query, &filter));
  EXPECT_TRUE(corridor.trimInvalidPath(ref(0, 0), start.data(), &query, &filter));
  EXPECT_EQ(refs(corridor), Refs(long_way.begin(), long_way.begin() + 3));
  EXPECT_EQ(point(corridor.getTarget()), (Point{10, 0, 10}));
  const Point safe{22, 0, 5};
  EXPECT_TRUE(corridor.fixPathStart(ref(2, 0), safe.data()));
  EXPECT_EQ(refs(corridor), (Refs{ref(2, 0), 0, long_way[2]}));
  EXPECT_EQ(point(corridor.getPos()), safe);
  remove(2, 0);
  EXPECT_TRUE(corridor.trimInvalidPath(ref(0, 0), start.data(), &query, &filter));
  EXPECT_EQ(refs(corridor), Refs{ref(0, 0)});
  EXPECT_TRUE(corridor.fixPathStart(ref(0, 1), start.data()));
  EXPECT_EQ(refs(corridor), (Refs{ref(0, 1), 0, ref(0, 0)}));
}

TEST_F(ContractOfCorridor, ABoundaryHoldsTheWallsInRangeNearestFirst) {
  dtLocalBoundary boundary;
  EXPECT_FALSE(boundary.isValid(&query, &filter));
  boundary.update(ref(2, 1, 1), Point{29, 0, 17}.data(), 4, &query, &filter);
  ASSERT_EQ(boundary.getSegmentCount(), 2);
  EXPECT_EQ(point(boundary.getSegment(0)), (Point{30, 0, 20}));
  EXPECT_EQ(point(boundary.getSegment(1)), (Point{25, 0, 20}));
  EXPECT_TRUE(boundary.isValid(&query, &filter));
  remove(2, 1);
  EXPECT_FALSE(boundary.isValid(&query, &filter));
  boundary.reset();
  EXPECT_EQ(boundary.getSegmentCount(), 0);
  EXPECT_GT(boundary.getCenter()[0], 1e30F);
}

TEST_F(ContractOfCorridor, AQueueSpreadsEightSearchesOverUpdates) {
  dtPathQueue queue;
  ASSERT_TRUE(queue.init(32, 128, &mesh));
  const auto ask = [&] {
    return queue.request(ref(1, 0), ref(2, 0, 1), goal.data(), Point{28, 0, 5}.data(), &filter);
  };
  std::array<dtPathQueueRef, 8> asked{};
  std::ranges::generate(asked, ask);
  EXPECT_EQ(std::ranges::count(asked, DT_PATHQ_INVALID), 0);
  EXPECT_EQ(ask(), DT_PATHQ_INVALID);
  queue.update(1);
  EXPECT_TRUE(dtStatusInProgress(queue.getRequestStatus(asked[0])));
  EXPECT_EQ(queue.getRequestStatus(asked[1]), 0U);
  queue.update(1000);
  EXPECT_EQ(queue.getRequestStatus(asked[7]), DT_SUCCESS);
  Refs path(4);
  int count = 0;
  EXPECT_EQ(queue.getPathResult(asked[3], path.data(), &count, 4), DT_SUCCESS);
  EXPECT_EQ(count, 4);
  EXPECT_EQ(path, (Refs{ref(1, 0), ref(1, 0, 1), ref(2, 0), ref(2, 0, 1)}));
  EXPECT_EQ(queue.getPathResult(asked[3], path.data(), &count, 4), DT_FAILURE);
  EXPECT_NE(ask(), DT_PATHQ_INVALID);
  for (int update = 0; update < 3; ++update) {
    EXPECT_EQ(queue.getRequestStatus(asked[0]), DT_SUCCESS);
    queue.update(1000);
  }
  EXPECT_EQ(queue.getRequestStatus(asked[0]), DT_FAILURE);
}

TEST(ContractOfParts, AGridFindsEachItemOnceUntilItsPoolIsFull) {
  dtProximityGrid* grid = dtAllocProximityGrid();
  ASSERT_TRUE(grid->init(6, 2));
  grid->addItem(7, -1, -1, 1, 1);
  grid->addItem(8, 1, 1, 3, 1);
  EXPECT_EQ(std::vector(grid->getBounds(), grid->getBounds() + 4), (std::vector{-1, -1, 1, 0}));
  grid->addItem(9, 1, 1, 1, 1);
  EXPECT_EQ(grid->getItemCountAt(0, 0), 2);
  EXPECT_EQ(grid->getItemCountAt(5, 0), 0);
  std::array<unsigned short, 4> ids{};
  for (const float reach : {1.0F, 50.0F}) {
    ASSERT_EQ(grid->queryItems(-reach, -reach, reach, reach, ids.data(), 4), 2);
    EXPECT_EQ(ids[0] * ids[1], 7 * 8);
    EXPECT_EQ(grid->queryItems(-reach, -reach, reach, reach, ids.data(), 1), 1);
  }
  EXPECT_EQ(grid->queryItems(2.5F, 0, 3, 1, ids.data(), 4), 1);
  grid->clear();
  EXPECT_EQ(grid->queryItems(-1, -1, 1, 1, ids.data(), 4), 0);
  dtFreeProximityGrid(grid);
}

TEST(ContractOfParts, SamplingSteersAroundDiscsAndWalls) {
  const dtObstacleAvoidanceParams params{0.4F, 2, 0.75F, 0.75F, 2.5F, 2.5F, 33, 7, 2, 5};
  const Point here{};
  const Point ahead{3, 0, 0};
  dtObstacleAvoidanceQuery* query = dtAllocObstacleAvoidanceQuery();
  dtObstacleAvoidanceDebugData* log = dtAllocObstacleAvoidanceDebugData();
  ASSERT_TRUE(query->init(1, 1) && log->init(2000));
  for (const auto sample : {&dtObstacleAvoidanceQuery::sampleVelocityGrid,
                            &dtObstacleAvoidanceQuery::sampleVelocityAdaptive}) {
    Point chosen{};
    const auto choose = [&] {
      return (query->*sample)(here.data(), 0.5F, 3, ahead.data(), ahead.data(), chosen.data(),
                              &params, log);
    };
    query->reset();
    EXPECT_GT(choose(), 30);
    EXPECT_LT(away(chosen.data(), ahead), 0.15F);

    query->addCircle(Point{3, 0, 0}.data(), 0.5F, here.data(), here.data());
    query->addCircle(here.data(), 9, here.data(), here.data());
    ASSERT_EQ(query->getObstacleCircleCount(), 1);
    choose();
    EXPECT_EQ(point(query->getObstacleCircle(0)->dp), (Point{1, 0, 0}));
    EXPECT_EQ(point(query->getObstacleCircle(0)->np), (Point{0, 0, 1}));
    EXPECT_GT(chosen[0], 1.5F);
    EXPECT_LT(chosen[2], -0.3F);

    query->reset();
    query->addSegment(Point{2, 0, 9}.data(), Point{2, 0, -9}.data());
    choose();
    EXPECT_FALSE(query->getObstacleSegment(query->getObstacleSegmentCount() - 1)->touch);
    EXPECT_NEAR(chosen[0], 1.9F, 0.15F);
  }
  log->normalizeSamples();
  std::vector<float> costs;
  for (int k = 0; k < log->getSampleCount(); ++k) costs.push_back(log->getSamplePenalty(k));
  EXPECT_EQ(std::ranges::min(costs), 0);
  EXPECT_FLOAT_EQ(std::ranges::max(costs), 1);
  dtFreeObstacleAvoidanceDebugData(log);
  dtFreeObstacleAvoidanceQuery(query);
}

}  // namespace
}  // namespace throng::test
