#include <cmath>
#include <thread>

#include "influence/one_layer.hpp"
#include "support/floors.hpp"

namespace throng::test {
namespace {

TEST(Queries, TheSlopePointsUphillAndIgnoresWalls) {
  OneLayer grid{InfluenceMap(GridDef{20, 20}, {.cell_size = 2})};
  grid.put({7, 0, 21}, Stamp::disc(10, 10));
  EXPECT_NEAR(grid.map.slope(grid.layer, {11, 0, 21})->x, -1, grain);
  EXPECT_EQ(grid.map.slope(grid.layer, {11, 0, 21})->z, 0);
  EXPECT_NEAR(grid.map.slope(grid.layer, {1, 0, 21})->x, 1, grain);
  EXPECT_EQ(grid.map.slope(grid.layer, {35, 0, 35}).value(), Vec3{});
}

TEST(Queries, LayersBlendBySumsAndProducts) {
  OneLayer grid;
  const LayerId allies = grid.map.add_layer({.name = "allies"}).value();
  ASSERT_TRUE(grid.map.add_source(allies, cell(12, 10), rings));
  grid.put(cell(9, 10));
  const auto read = [&](const Blend& blend) { return grid.map.value(blend, cell(10, 10)).value(); };
  EXPECT_EQ(read(Blend(grid.layer, 2).plus(allies, -1)), 2 * 7 - 4);
  EXPECT_EQ(read(Blend(grid.layer).times(allies)), 7 * 4);
  EXPECT_EQ(read(Blend(grid.layer).times(allies, -0.125F, 1).plus(allies)), 7 * 0.5F + 4);
}

TEST(Queries, ContributionsNameTheSourcesStrongestFirst) {
  OneLayer grid;
  const SourceId weak = grid.put(cell(13, 10), rings, {.user_data = 1});
  const SourceId strong = grid.put(cell(10, 10), rings, {.user_data = 2});
  grid.put(cell(30, 10));
  const auto parts = grid.map.contributions(grid.layer, cell(10, 10)).value();
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(parts[0].source, strong);
  EXPECT_EQ(parts[0].value, 10);
  EXPECT_EQ(parts[1].source, weak);
  EXPECT_EQ(parts[1].value, 1);
  EXPECT_EQ(parts[1].user_data, 1);
}

TEST(Queries, OnesOwnStampDoesNotCount) {
  OneLayer grid;
  const SourceId own = grid.put(cell(20, 20), Stamp::disc(8, 40));
  grid.put(cell(18, 20));
  const SpotOptions options{.walk_distance = 4, .read = {.ignore = {own}}};
  const Spot spot = grid.map.best_spot(grid.layer, cell(20, 20), options).value();
  EXPECT_EQ(spot.position, cell(22, 20));
  EXPECT_EQ(spot.value, 0);
  EXPECT_EQ(spot.distance, 2);
  EXPECT_EQ(grid.map.best_spot(grid.layer, cell(20, 20), {.walk_distance = 4})->value, 10);
}

TEST(Queries, ASpotLiesWithinAWalkNotWithinARadius) {
  OneLayer rooms{grid_of({"...#...", "...#...", "...#...", "......."})};
  rooms.put(cell(4, 0), Stamp::square({9}));
  rooms.put(cell(0, 0), Stamp::square({2}));
  SpotOptions options{.walk_distance = 4, .highest = true};
  EXPECT_EQ(rooms.map.best_spot(rooms.layer, cell(2, 0), options)->position, cell(0, 0));
  options.walk_distance = 8;
  EXPECT_EQ(rooms.map.best_spot(rooms.layer, cell(2, 0), options)->position, cell(4, 0));
  options.distance_cost = 2;
  EXPECT_EQ(rooms.map.best_spot(rooms.layer, cell(2, 0), options)->position, cell(2, 0));
}

TEST(Queries, TheBestSpotsAreSpacedAndInOrder) {
  OneLayer grid;
  grid.put(cell(20, 20), Stamp::disc(12, 10));
  const auto spots =
      grid.map.best_spots(grid.layer, cell(22, 20), 5, {.highest = true, .spacing = 4}).value();
  ASSERT_EQ(spots.size(), 5);
  EXPECT_EQ(spots[0].position, cell(20, 20));
  for (std::size_t one = 1; one < spots.size(); ++one) {
    EXPECT_LE(spots[one].value, spots[one - 1].value);
    EXPECT_GT(spots[one].value, 6);
    for (std::size_t other = 0; other < one; ++other) {
      EXPECT_GE(apart(spots[one].position, spots[other].position), 4);
    }
  }
}

TEST(Queries, SpotsKeepToARangeAndToSightOrCover) {
  const std::vector<std::string> rows{"...........", "...........", ".....#.....", "...........",
                                      "..........."};
  for (const bool on_mesh : {true, false}) {
    OneLayer yard{on_mesh ? InfluenceMap(from_rows(rows, 1, {})) : grid_of(rows)};
    SpotOptions options{
        .target = cell(1, 2), .min_range = 6, .max_range = 7, .sight = SightRule::hidden};
    EXPECT_EQ(yard.map.best_spot(yard.layer, cell(7, 4), options)->position, cell(7, 2));
    options.sight = SightRule::visible;
    EXPECT_EQ(yard.map.best_spot(yard.layer, cell(7, 2), options)->distance, 1);
    options.min_range = options.max_range = 30;
    EXPECT_TRUE(refused(yard.map.best_spot(yard.layer, cell(7, 2), options), ErrorCode::not_found,
                        "no spot"));
  }
}

TEST(Queries, TheLastChoiceIsKeptUntilAnotherIsClearlyBetter) {
  OneLayer grid;
  grid.put(cell(20, 20));
  SpotOptions options{.last = cell(23, 20), .last_bonus = 1};
  EXPECT_EQ(grid.map.best_spot(grid.layer, cell(20, 20), options)->position, cell(23, 20));
  options.last = cell(22, 20);
  EXPECT_EQ(grid.map.best_spot(grid.layer, cell(20, 20), options)->value, 0);
}

TEST(Queries, ExposureSumsValueSecondsAndPredictsMovement) {
  OneLayer grid{InfluenceMap(GridDef{64, 64}), {.refresh = 0}};
  const SourceId enemy = grid.put(cell(20, 20));
  const Vec3 path[] = {cell(14, 20), cell(20, 20), cell(30, 20)};
  EXPECT_NEAR(grid.map.exposure(grid.layer, path, {.speed = 2}).value(), 34 / 2.0, 0.01);
  ASSERT_TRUE(grid.map.move_source(enemy, cell(20, 20), {.velocity = {0, 0, 5}}));
  grid.map.refresh();
  EXPECT_EQ(grid.map.exposure(grid.layer, path, {.speed = 2}).value(), 0);
  EXPECT_NEAR(grid.map.exposure(grid.layer, path, {.speed = 2, .predict = false}).value(), 17,
              0.01);
}

TEST(Queries, TheSafestPathSkirtsDangerAsFarAsCautionSays) {
  OneLayer field{InfluenceMap(open_field())};
  field.put({0, 0, 0}, Stamp::disc(6, 10));
  const Vec3 from{-20.2F, 0, 0.3F};
  const Vec3 to{20.1F, 0, 0.7F};
  const SafePath bold = field.map.safest_path(field.layer, from, to, {.caution = 0}).value();
  EXPECT_EQ(bold.points, (std::vector{from, to}));
  const SafePath safe = field.map.safest_path(field.layer, from, to).value();
  EXPECT_LT(field.map.exposure(field.layer, safe.points).value(), 0.1);
  EXPECT_LT(safe.length, 43);
  EXPECT_LE(safe.points.size(), 5);
}

TEST(Queries, TheSafestPathKeepsToTheFloor) {
  const NavMesh mesh = from_rows({".....", ".###.", ".#.#.", ".###.", "....."}, 3.3F);
  OneLayer yard{InfluenceMap(mesh)};
  yard.put({8, 0, 1.5F});
  const SafePath path = yard.map.safest_path(yard.layer, {1, 0, 2}, {15, 0, 2}).value();
  EXPECT_GT(path.length, 30);
  for (std::size_t corner = 1; corner < path.points.size(); ++corner) {
    EXPECT_FALSE(mesh.raycast(path.points[corner - 1], path.points[corner])->hit) << corner;
  }
  EXPECT_TRUE(refused(yard.map.safest_path(yard.layer, {1, 0, 2}, {8, 0, 8}), ErrorCode::not_found,
                      "no walk"));
  EXPECT_TRUE(refused(yard.map.safest_path(yard.layer, {1, 0, 2}, {80, 0, 8}), ErrorCode::off_mesh,
                      "the goal"));
}

TEST(Queries, TheMostOpenTeamMateIsFreeAndHasAFreeLine) {
  OneLayer pitch;
  const Vec3 mates[] = {cell(40, 10), cell(45, 30), cell(40, 50)};
  pitch.put(cell(41, 10));
  pitch.put(cell(33, 31));
  const auto ranked = pitch.map.most_open(pitch.layer, cell(20, 30), mates).value();
  ASSERT_EQ(ranked.size(), 3);
  EXPECT_EQ(ranked[0].index, 2);
  EXPECT_EQ(ranked[0].score, 0);
  EXPECT_EQ(ranked[1].index, 1);
  EXPECT_EQ(ranked[1].value, 0);
  EXPECT_EQ(ranked[1].line_value, 7);
  EXPECT_EQ(ranked[2].value, 7);
}

TEST(Queries, ALineIsJudgedAsItWillBeAndAWallRulesItOut) {
  OneLayer pitch;
  const Vec3 mates[] = {cell(20, 10), cell(50, 30), cell(20, 50)};
  ASSERT_TRUE(pitch.map.set_blocked(20, 20, true));
  pitch.put(cell(40, 38), rings, {.motion = {.velocity = {0, 0, -4}}});
  const auto ranked = pitch.map.most_open(pitch.layer, cell(20, 30), mates, {.speed = 10}).value();
  EXPECT_EQ(ranked[0].index, 2);
  EXPECT_GE(ranked[1].line_value, 7);
  EXPECT_TRUE(ranked[2].walled_off);
}

TEST(Queries, ManyThreadsReadAtOnceAndChangeNothing) {
  OneLayer field{InfluenceMap(open_field())};
  field.put(cell(0, 0));
  const std::uint64_t before = field.map.state_hash();
  const auto ask = [&] {
    return field.map.safest_path(field.layer, {-40, 0, 0}, {40, 0, 0})->length +
           field.map.best_spot(field.layer, {})->distance + field.at(cell(1, 1));
  };
  std::vector<float> answers(4);
  std::vector<std::thread> threads;
  threads.reserve(answers.size());
  for (float& answer : answers) threads.emplace_back([&] { answer = ask(); });
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(answers, std::vector<float>(4, ask()));
  EXPECT_EQ(field.map.state_hash(), before);
}

TEST(Queries, BadOnesAreRefusedByName) {
  OneLayer grid;
  const InfluenceMap& map = grid.map;
  const SourceId source = grid.put(cell(1, 1));
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  Blend endless = grid.layer;
  for (int term = 0; term < 16; ++term) endless = endless.plus(grid.layer);
  const Vec3 far[] = {{}, {1e8F, 0, 0}};
  EXPECT_TRUE(refused(map.value(endless, {}), ErrorCode::limit, "17 terms"));
  EXPECT_TRUE(refused(map.value(LayerId{}, {}), ErrorCode::stale_handle, "layer"));
  EXPECT_TRUE(refused(map.value({grid.layer, NAN}, {}), invalid, "weight"));
  EXPECT_TRUE(refused(map.value(grid.layer, {NAN, 0, 0}), invalid, "the point"));
  EXPECT_TRUE(refused(map.slope(grid.layer, {}, {.ahead = -1}), invalid, "ahead"));
  EXPECT_TRUE(refused(map.value(grid.layer, {}, {.ignore = {source, source}}), invalid, "twice"));
  EXPECT_TRUE(
      refused(map.best_spot(grid.layer, {}, {.walk_distance = 600}), invalid, "walk_distance"));
  EXPECT_TRUE(refused(map.best_spot(grid.layer, {}, {.min_range = 3, .max_range = 2}), invalid,
                      "max_range"));
  EXPECT_TRUE(refused(map.exposure(grid.layer, far), ErrorCode::limit, "cells long"));
  EXPECT_TRUE(refused(map.exposure(grid.layer, {}, {.speed = 0}), invalid, "speed"));
  EXPECT_TRUE(refused(map.safest_path(grid.layer, {}, {}, {.caution = -1}), invalid, "caution"));
}

}  // namespace
}  // namespace throng::test
