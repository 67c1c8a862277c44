// Reading where an agent is heading, and why.
#include <gtest/gtest.h>

#include <array>

#include "support/play.hpp"

namespace throng::test {
namespace {

struct Lists {
  std::array<SteeringCorner, 8> corners;
  std::array<PolygonRef, 8> polygons{};
  std::array<Neighbour, 8> neighbours;
  std::array<Wall, 8> walls;

  SteeringOptions all() { return {corners, polygons, neighbours, walls}; }
};

/// Two floors with a bend in the first, and a link between them.
NavMesh bend_and_link() {
  return slabs({{0, 0, 10, 4}, {6, 4, 10, 14}, {6, 20, 10, 30, 2}},
               {{.start = {7, 0, 13}, .end = {7, 2, 21}, .ref = 99}});
}

TEST(SteeringInfo, ListsTheCornersAndPolygonsOfThePathAsFarAsThereIsRoom) {
  Play play(bend_and_link());
  const AgentId walker = play.send({1, 0, 2}, {8, 2, 28});
  Lists lists;
  EXPECT_EQ(play.steering(walker, lists.all())->status, PathStatus::planning);
  play.run(0.5F);
  const SteeringInfo info = *play.steering(walker, lists.all());
  const Path path = play.path(walker)->path;
  EXPECT_EQ(info.status, PathStatus::ready);
  EXPECT_FALSE(info.partial);
  EXPECT_EQ(info.aim, (Vec3{6, 0, 4}));
  EXPECT_EQ(info.end.position, path.end);
  EXPECT_EQ(info.end.polygon, 3U);
  EXPECT_EQ(info.wanted_velocity, play.inspect(walker)->wanted_velocity);
  EXPECT_EQ(std::vector(lists.polygons.begin(), lists.polygons.begin() + info.polygon_count),
            path.corridor);
  ASSERT_EQ(info.corner_count, 4U);
  for (std::uint32_t k = 0; k < 4; ++k) {
    EXPECT_EQ(lists.corners[k].position, path.corners[k].position);
    EXPECT_EQ(lists.corners[k].polygon, (std::array<PolygonRef, 4>{2, 99, 3, 0}[k]));
    EXPECT_EQ(lists.corners[k].link, k == 1);
  }
  const SteeringInfo few = *play.steering(
      walker, {std::span(lists.corners).first(1), std::span(lists.polygons).first(2)});
  EXPECT_EQ((std::array{few.corner_count, few.polygon_count, few.corridor_size, few.wall_count}),
            (std::array{1U, 2U, 4U, 0U}));

  while (play.state(walker) != AgentState::on_link && play.time < 10) play.run(tick);
  EXPECT_EQ(play.steering(walker, lists.all())->corner_count, 1U);
  EXPECT_EQ(lists.polygons[0], 3U);
}

TEST(SteeringInfo, ShowsThePathAroundAnObstacleAndTheAvoidanceVelocity) {
  Play play(open_field());
  ASSERT_TRUE(play.add_obstacle({.base = {10, 0, 0}, .radius = 3}));
  const AgentId walker = play.send({}, {20, 0, 0});
  const AgentId dodger = play.send({0, 0, 20}, {20, 0, 20});
  ASSERT_TRUE(play.add({4, 0, 20}));
  play.run(0.4F);
  Lists lists;
  ASSERT_GT(play.steering(walker, lists.all())->corner_count, 1U);
  EXPECT_EQ(lists.corners[0].position, play.path(walker)->path.corners[0].position);
  const SteeringInfo dodging = *play.steering(dodger);
  EXPECT_GT(apart(dodging.chosen_velocity, dodging.wanted_velocity), 0.3F);
}

TEST(SteeringInfo, FindsTheSameNeighboursBeforeAndAfterAStep) {
  Play play(open_field(20));
  const AgentId middle = *play.add({19, 0, 0.17F}, {.radius = 0.2F});
  for (const Vec3 at : block({9, 0, 0}, 14, 14, 1.3F)) ASSERT_TRUE(play.add(at));
  Lists before;
  Lists after;
  SteeringOptions options = before.all();
  options.range = 30;
  ASSERT_EQ(play.steering(middle, options)->neighbour_count, 8U);
  play.run(tick);
  options.neighbours = after.neighbours;
  ASSERT_EQ(play.steering(middle, options)->neighbour_count, 8U);
  for (std::size_t k = 0; k < 8; ++k) {
    EXPECT_EQ(before.neighbours[k].agent, after.neighbours[k].agent);
    EXPECT_NEAR(after.neighbours[k].gap,
                apart(play.at(middle), play.at(after.neighbours[k].agent)) - 0.8F, 1e-4F);
  }
  const SteeringInfo near = *play.steering(middle, after.all());
  EXPECT_EQ(near.neighbour_count, 4U);
  ASSERT_EQ(near.wall_count, 1U);
  EXPECT_EQ(after.walls[0].start.x, 20);
  EXPECT_EQ(near.end.position, play.at(middle));
}

TEST(SteeringInfo, ChangesNothingAndOutlivesTheFloor) {
  NavMesh mesh = bend_and_link();
  Play play(mesh);
  const AgentId walker = play.send({1, 0, 2}, {8, 0, 12});
  play.run(0.5F);
  const std::uint64_t hash = play.state_hash();
  Lists lists;
  EXPECT_GT(play.steering(walker, lists.all())->wall_count, 0U);
  EXPECT_EQ(play.state_hash(), hash);
  EXPECT_EQ(play.steering({}).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(play.steering(walker, {.range = -1}).error().code, ErrorCode::invalid_argument);
  ASSERT_TRUE(mesh.change_tiles({}, std::array{TileKey{}}));
  const SteeringInfo lost = *play.steering(walker, lists.all());
  EXPECT_EQ(lost.status, PathStatus::planning);
  EXPECT_EQ(lost.corner_count + lost.polygon_count + lost.wall_count + lost.end.polygon, 0U);
}

TEST(SteeringInfo, InspectionShowsWallsAndScoredSamples) {
  Play play(slabs({{0, 0, 30, 4}}));
  const AgentId walker = play.send({10, 0, 2}, {25, 0, 2});
  const AgentId stander = *play.add({14, 0, 2});
  play.run(2 * tick);
  const std::uint64_t before = play.state_hash();
  const AgentInspection seen = *play.inspect(walker);
  EXPECT_EQ(play.state_hash(), before);
  EXPECT_EQ(seen.walls.size(), 2U);
  EXPECT_EQ(seen.neighbours.at(0).agent, stander);
  EXPECT_NEAR(seen.samples.at(0).time_to_impact, 0.8F, 0.05F);
  EXPECT_GT(seen.chosen_velocity.z, 0);
  for (const VelocitySample& sample : seen.samples) {
    EXPECT_NEAR(sample.wanted_cost + sample.current_cost + sample.side_cost + sample.impact_cost,
                sample.cost, 1e-4F);
  }
}

}  // namespace
}  // namespace throng::test
