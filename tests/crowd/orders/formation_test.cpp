// Groups that march in formation.
#include <gtest/gtest.h>

#include <map>

#include "crowd/rocky_field.hpp"

namespace throng::test {
namespace {

using enum FormationShape;
using Squad = std::vector<AgentId>;

constexpr Vec3 east{1, 0, 0};
constexpr Vec3 south{0, 0, 1};

/// Ranks across z, who face east.
Squad draw_up(Play& play, Vec3 centre, int ranks, int files, const AgentDef& def = {},
              float spacing = 2) {
  Squad squad = add_all(play, block(centre, ranks, files, spacing), def);
  for (const AgentId id : squad) play.face(id, east);
  return squad;
}

std::vector<Vec3> places_of(const Play& play, const Squad& squad) {
  std::vector<Vec3> places;
  for (const AgentId id : squad) places.push_back(play.at(id));
  return places;
}

Vec3 middle_of(const std::vector<Vec3>& points) {
  Vec3 sum;
  for (const Vec3 point : points) sum = {sum.x + point.x, 0, sum.z + point.z};
  const auto count = static_cast<float>(points.size());
  return {sum.x / count, 0, sum.z / count};
}

/// The largest change of the distance between two of them, among those who were this near.
float distortion(const std::vector<Vec3>& before, const std::vector<Vec3>& now,
                 float within = 1000) {
  float most = 0;
  for (std::size_t a = 0; a < now.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const float was = apart(before[a], before[b]);
      if (was < within) most = std::max(most, std::fabs(apart(now[a], now[b]) - was));
    }
  }
  return most;
}

/// The largest distance from one of the points to the nearest agent.
float emptiest(const Play& play, const std::vector<Vec3>& points) {
  float most = 0;
  for (const Vec3 point : points) {
    float nearest = 1000;
    for (const AgentInfo& agent : play.agents())
      nearest = std::min(nearest, apart(agent.position, point));
    most = std::max(most, nearest);
  }
  return most;
}

std::vector<Vec3> turned(const std::vector<FormationSlot>& slots, Vec3 goal, Vec3 front) {
  std::vector<Vec3> points;
  points.reserve(slots.size());
  for (const auto [ahead, right] : slots) {
    points.push_back({goal.x + ahead * front.x - right * front.z, 0,
                      goal.z + ahead * front.z + right * front.x});
  }
  return points;
}

TEST(Formations, EachShapeEndsAtItsGoalWithItsFacing) {
  const std::vector<FormationSlot> own{{5, 0},  {0, 4},   {0, -4}, {-2, 0},
                                       {-6, 1}, {-6, -3}, {99, 99}};
  const std::vector<std::pair<GroupOptions, std::vector<FormationSlot>>> cases{
      {{.shape = line}, {{0, -5}, {0, -3}, {0, -1}, {0, 1}, {0, 3}, {0, 5}}},
      {{.shape = column}, {{-5, 0}, {-3, 0}, {-1, 0}, {1, 0}, {3, 0}, {5, 0}}},
      {{.shape = box}, {{1, -2}, {1, 0}, {1, 2}, {-1, -2}, {-1, 0}, {-1, 2}}},
      {{.shape = line, .files = 4}, {{1, -3}, {1, -1}, {1, 1}, {1, 3}, {-1, -1}, {-1, 1}}},
      {{.shape = wedge}, {{2, 0}, {0, -1}, {0, 1}, {-2, -2}, {-2, 0}, {-2, 2}}},
      {{.slots = own}, {own.begin(), own.end() - 1}}};
  for (auto [options, slots] : cases) {
    for (const Vec3 facing : {east, south, Vec3{-1, 0, 0}}) {
      Play play(open_field());
      const Squad squad = draw_up(play, {-30, 0, 0}, 2, 3);
      options.spacing = 2;
      options.facing = facing;
      play.move_group(squad, {20, 0, 5}, options).value();
      EXPECT_LT(play.finish(40), 25);
      play.run(1);
      EXPECT_EQ(count_told(play, EventType::arrived), 6U);
      EXPECT_LT(emptiest(play, turned(slots, {20, 0, 5}, facing)), 0.2F);
      for (const AgentInfo& agent : play.agents()) EXPECT_LT(apart(agent.facing, facing), 0.01F);
    }
  }
}

TEST(Formations, SlotsAreSharedOutSoThatNoWaysCrossUnlessTheyAreFixed) {
  const std::vector<FormationSlot> slots{{0, 9}, {0, 3}, {0, -3}, {0, -9}};
  for (const bool fixed : {false, true}) {
    Play play(open_field());
    const Squad squad = draw_up(play, {-30, 0, 0}, 1, 4);
    play.move_group(squad, {20, 0, 0}, {.slots = slots, .facing = east, .fixed_slots = fixed})
        .value();
    play.finish(40);
    for (std::size_t k = 0; k < 4; ++k) {
      EXPECT_LT(apart(play.at(squad[k]), {20, 0, slots[fixed ? k : 3 - k].right}), 0.2F);
    }
  }
}

TEST(Formations, ThePresentShapeTurnsToAFacing) {
  Play play(open_field());
  const Squad squad = draw_up(play, {0, 0, 0}, 1, 5);
  play.move_group(squad, {0, 0, 0}, {.facing = south}).value();
  EXPECT_LT(play.finish(20), 8);
  // The one on the left, in the north, is now in the east.
  EXPECT_LT(apart(play.at(squad[0]), {4, 0, 0}), 0.2F);
  EXPECT_LT(apart(play.at(squad[4]), {-4, 0, 0}), 0.2F);
}

TEST(Formations, ALineWheelsAtABendAndAColumnFollowsItsHead) {
  for (const std::uint32_t files : {12U, 2U}) {
    Play play(slabs({{0, 0, 110, 40}, {70, 40, 110, 120}}));
    const Squad squad =
        draw_up(play, {20, 0, 20}, static_cast<int>(24 / files), static_cast<int>(files));
    const std::vector<Vec3> start = places_of(play, squad);
    play.move_group(squad, {90, 0, 100}, {.shape = line, .files = files, .spacing = 2}).value();
    float worst = 0;
    play.finish(80,
                [&] { worst = std::max(worst, distortion(start, places_of(play, squad), 2.1F)); });
    EXPECT_EQ(count_told(play, EventType::arrived), 24U);
    EXPECT_LT(worst, 1.3F) << files;
    EXPECT_LT(distortion(start, places_of(play, squad)), 0.3F);
    EXPECT_GT(play.agent(squad[0])->facing.z, 0.9F);
  }
}

TEST(Formations, FilesPartOnBothSidesOfARockOrAFireAndCloseUpBehindIt) {
  for (const bool is_fire : {false, true}) {
    Play play(open_field(70));
    const Squad squad = draw_up(play, {-45, 0, 1}, 3, 14);
    const LayerId fire = *play.influence().add_layer();
    if (is_fire) play.influence().add_source(fire, {}, Stamp::disc(3, 10)).value();
    if (!is_fire) play.add_obstacle({.radius = 3}).value();
    for (const AgentId id : squad) play.avoid(id, fire);
    const std::vector<Vec3> start = places_of(play, squad);
    play.move_group(squad, {50, 0, 1}, {.keep_formation = true}).value();
    std::map<bool, int> abreast;
    const float time = play.finish(60, [&] {
      const std::vector<Vec3> now = places_of(play, squad);
      for (const Vec3 at : now) {
        ASSERT_GT(apart(at, {}), is_fire ? 1.8F : 3.5F);
        abreast[at.z > 0] += std::fabs(at.x) < 0.5F ? 1 : 0;
      }
      if (std::fabs(middle_of(now).x) > 35) {
        ASSERT_LT(distortion(start, now), 0.5F);
      }
    });
    EXPECT_LT(time, 36);
    EXPECT_GT(3 * std::min(abreast[false], abreast[true]), std::max(abreast[false], abreast[true]));
  }
}

TEST(Formations, ItEndsWithAFireAmongItsSlots) {
  for (const float x : {14.0F, 17.0F, 20.0F}) {
    Play play(open_field());
    const LayerId fire = *play.influence().add_layer();
    play.influence().add_source(fire, {x, 0, 5}, Stamp::disc(2.5F, 10)).value();
    const Squad squad = draw_up(play, {-10, 0, 0}, 2, 9);
    for (const AgentId id : squad) play.avoid(id, fire);
    play.move_group(squad, {20, 0, 0}, {.keep_formation = true}).value();
    EXPECT_LT(play.finish(60), 25) << x;
    EXPECT_EQ(count_told(play, EventType::arrived), 18U);
  }
}

TEST(Formations, ItNarrowsForAStreetAndFormsUpBeforeItsGoal) {
  Play play(slabs({{0, 0, 40, 50}, {40, 23, 80, 27}, {80, 0, 160, 50}}));
  const Squad squad = draw_up(play, {15, 0, 25}, 4, 12);
  play.move_group(squad, {145, 0, 25}, {.shape = line, .files = 12, .spacing = 2}).value();
  while (play.time < 60 && middle_of(places_of(play, squad)).x < 130) play.run(tick);
  EXPECT_LT(emptiest(play, block(middle_of(places_of(play, squad)), 4, 12, 2)), 0.5F);
  play.finish(20);
  EXPECT_EQ(count_told(play, EventType::arrived), 48U);
}

TEST(Formations, ItWaitsForAStragglerAndSaysSoButNotForEver) {
  Play play(open_field());
  const Squad squad = draw_up(play, {-40, 0, 0}, 2, 4);
  play.move_group(squad, {40, 0, 0}, {.keep_formation = true}).value();
  play.run(2);
  play.pause(squad[0]);
  play.run(8);
  const AgentInfo waiting = *play.agent(squad[3]);
  EXPECT_EQ(waiting.state, AgentState::waiting);
  EXPECT_EQ(waiting.cause.reason, Reason::formation);
  EXPECT_EQ(waiting.cause.agent, squad[0]);
  EXPECT_LT(waiting.position.x - play.at(squad[0]).x, 8);
  play.run(40);
  EXPECT_EQ(count_told(play, EventType::arrived), 7U);
  play.resume(squad[0]);
  play.finish(40);
  EXPECT_LT(emptiest(play, block({40, 0, 0}, 2, 4, 2)), 0.3F);
}

TEST(Formations, TheRearRankStepsUpForThoseWhoFall) {
  for (const FormationShape shape : {present, line}) {
    Play play(open_field());
    const Squad squad = draw_up(play, {-30, 0, 0}, 3, 4);
    play.move_group(squad, {30, 0, 0},
                    {.keep_formation = true, .shape = shape, .files = 4, .spacing = 2})
        .value();
    play.run(3);
    for (const std::size_t fallen : {9U, 11U, 4U, 6U}) {
      play.remove(squad[fallen]);
      play.run(1);
    }
    play.finish(30);
    EXPECT_LT(emptiest(play, block({31, 0, 0}, 2, 4, 2)), 0.2F);
  }
}

TEST(Formations, TwoPassEachOtherWithoutMixing) {
  for (const Vec3 from : {Vec3{50, 0, 0.5F}, Vec3{0, 0, 50}, Vec3{36, 0, -36}}) {
    Play play(open_field(80));
    const Squad one = draw_up(play, {-50, 0, 0}, 4, 8);
    const Squad other = draw_up(play, from, 6, 6);
    const std::vector<Vec3> start = places_of(play, one);
    play.move_group(one, {50, 0, 0}, {.keep_formation = true}).value();
    play.move_group(other, {-from.x, 0, -from.z}, {.keep_formation = true}).value();
    float worst = 0;
    const float time =
        play.finish(80, [&] { worst = std::max(worst, distortion(start, places_of(play, one))); });
    EXPECT_LT(time, 45) << from.x;
    EXPECT_LT(worst, 1) << from.x;
  }
}

TEST(Formations, TwoThatHaltBeforeEachOtherDoNotStepAside) {
  Play play(open_field());
  const Squad one = draw_up(play, {-40, 0, 0}, 2, 8);
  play.move_group(one, {-3, 0, 0}, {.keep_formation = true}).value();
  play.move_group(draw_up(play, {40, 0, 0}, 2, 8), {3, 0, 0}, {.keep_formation = true}).value();
  play.finish(30, [&] { ASSERT_NEAR(play.at(one[0]).z, -7, 0.3F); });
}

TEST(Formations, ANewOrderOnTheMarchKeepsEverybodysNeighbours) {
  for (const FormationShape shape : {present, line, box}) {
    for (const float period : {4.0F, tick}) {
      Play play(open_field(90));
      const Squad squad = draw_up(play, {-50, 0, 0}, 4, 4);
      const std::vector<Vec3> start = places_of(play, squad);
      const GroupOptions options{.keep_formation = true, .shape = shape, .files = 4, .spacing = 2};
      while (play.time < 12) {
        const Vec3 goal = play.time < 4   ? Vec3{40, 0, 0}
                          : play.time < 8 ? Vec3{0, 0, 50}
                                          : Vec3{0, 0, -70};
        play.move_group(squad, goal, options).value();
        play.run(period, [&] { ASSERT_LT(distortion(start, places_of(play, squad)), 1.3F); });
      }
      EXPECT_GT(middle_of(places_of(play, squad)).x, -30) << period;
      play.finish(60);
      EXPECT_LT(distortion(start, places_of(play, squad)), 0.3F);
    }
  }
}

TEST(Formations, AnOrderGivenWhileItPassesARockKeepsItsShape) {
  Play play(open_field());
  play.add_obstacle({.radius = 3}).value();
  const Squad squad = draw_up(play, {-20, 0, 0}, 3, 10);
  const std::vector<Vec3> start = places_of(play, squad);
  play.move_group(squad, {30, 0, 0}, {.keep_formation = true}).value();
  play.run(7);
  ASSERT_GT(distortion(start, places_of(play, squad)), 3);
  play.move_group(squad, {30, 0, 10}, {.keep_formation = true}).value();
  play.finish(40);
  EXPECT_LT(distortion(start, places_of(play, squad)), 0.3F);
}

TEST(Formations, ItTakesAnotherDoorWhenItsOwnShutsAndEndsShortWhenBothDo) {
  for (const bool both : {false, true}) {
    Play play(two_doors(2));
    const Squad squad = draw_up(play, {-22, 0, 0}, 3, 3);
    const DoorId door = door_on(play, near_door);
    play.set_door_open(door_on(play, far_door), !both);
    play.move_group(squad, {20, 0, 0}, {.keep_formation = true}).value();
    play.run(2);
    play.set_door_open(door, false);
    EXPECT_LT(play.finish(60), 30);
    EXPECT_EQ(count_told(play, both ? EventType::nearest : EventType::arrived), 9U);
    for (const Event& event : play.history)
      EXPECT_EQ(event.cause.reason, both ? Reason::door : Reason::none);
  }
}

TEST(Formations, ItCrossesALinkAndFormsUpBeyond) {
  Play play(slabs({{-30, -15, -2, 15}, {2, -15, 40, 15}},
                  {{.start = {-2.5F, 0, 0}, .end = {2.5F, 0, 0}}}));
  const Squad squad = draw_up(play, {-20, 0, 0}, 2, 5);
  play.move_group(squad, {30, 0, 0}, {.keep_formation = true}).value();
  EXPECT_LT(play.finish(60), 35);
  play.run(2);
  EXPECT_LT(emptiest(play, block({30, 0, 0}, 2, 5, 2)), 0.3F);
}

TEST(Formations, ItTakesALadderThatDoublesBackOrATeleporterAboutAsFastAsALooseGroup) {
  for (const Vec3 beyond : {Vec3{0, 10, 0}, Vec3{1000, 0, 0}}) {
    std::vector<float> times;
    for (const bool formation : {false, true}) {
      const Vec3 exit{beyond.x + 19, beyond.y, 0};
      Play play(slabs({{-20, -15, 20, 15}, {beyond.x - 20, -15, beyond.x + 20, 15, beyond.y}},
                      {{.start = {19.5F, 0, 0}, .end = exit}}));
      const Squad squad = draw_up(play, {-10, 0, 0}, 3, 3, {.manual_links = true});
      play.move_group(squad, {beyond.x - 10, beyond.y, 0}, {.shape = formation ? box : present})
          .value();
      times.push_back(play.finish(200, [&] {
        for (const AgentId id : squad) play.finish_link(id);
      }));
      EXPECT_EQ(count_told(play, EventType::arrived), 9U);
    }
    EXPECT_LT(times[1], 1.7F * times[0]) << beyond.x;
  }
}

TEST(Formations, ItGoesAroundDangerThatIsFarWiderThanItself) {
  Play play(open_field(70));
  const LayerId fire = *play.influence().add_layer();
  play.influence()
      .add_source(fire, {}, {.falloff = Falloff::constant, .strength = 10, .radius = 25})
      .value();
  const Squad squad = draw_up(play, {-50, 0, 0}, 3, 3);
  for (const AgentId id : squad) play.avoid(id, fire);
  play.move_group(squad, {50, 0, 0}, {.keep_formation = true}).value();
  play.finish(80, [&] {
    for (const Vec3 at : places_of(play, squad)) ASSERT_GT(apart(at, {}), 23);
  });
  EXPECT_EQ(count_told(play, EventType::arrived), 9U);
}

TEST(Formations, AMemberWhoCannotMoveHoldsTheOthersOnlyForAWhile) {
  Play play(open_field());
  const Squad squad = draw_up(play, {-30, 0, 0}, 2, 3);
  play.set_def(squad[0], {.max_speed = 0});
  play.move_group(squad, {30, 0, 0}, {.keep_formation = true}).value();
  play.run(35);
  EXPECT_EQ(count_told(play, EventType::arrived), 5U);
}

TEST(Formations, TwoHalvesGatherAtAGoalBetweenThem) {
  Play play(open_field(60));
  Squad squad = draw_up(play, {-50, 0, 0}, 2, 4);
  for (const AgentId id : draw_up(play, {50, 0, 0}, 2, 4)) squad.push_back(id);
  play.move_group(squad, {}, {.shape = box}).value();
  EXPECT_LT(play.finish(90), 25);
}

TEST(Formations, ALimitOnLengthHoldsForAllOrForNone) {
  for (const float max_length : {55.0F, 62.0F}) {
    Play play(open_field());
    play.move_group(draw_up(play, {-30, 0, 0}, 7, 2), {30, 0, 0},
                    {.keep_formation = true, .max_length = max_length})
        .value();
    play.finish(30);
    EXPECT_EQ(count_told(play, max_length < 60 ? EventType::too_far : EventType::arrived), 14U);
  }
}

TEST(Formations, QueuedMarchesFollowEachOtherAndAPathLeadsAllTheWay) {
  Play play(open_field());
  const Squad squad = draw_up(play, {-40, 0, 0}, 3, 3);
  play.move_group(squad, {30, 0, 0}, {.keep_formation = true}).value();
  play.move_group(squad, {30, 0, 30},
                  {.queue = true, .shape = line, .files = 9, .spacing = 2, .facing = south})
      .value();
  play.run(1);
  EXPECT_LT(apart(play.path(squad[0])->path.end, {28, 0, -2}), 0.01F);
  EXPECT_NEAR(play.path(squad[0])->path.length, 28 - play.at(squad[0]).x, 0.1F);
  EXPECT_LT(play.finish(60), 40);
  EXPECT_EQ(count_told(play, EventType::arrived), 18U);
  EXPECT_LT(emptiest(play, block({30, 0, 30}, 9, 1, 2)), 0.5F);
}

TEST(Formations, ItGoesOnFromASnapshotWithOrWithoutTheExactPart) {
  const auto begin = [](Play& play) {
    play.add_obstacle({.radius = 2}).value();
    Squad squad = draw_up(play, {-20, 0, 0}, 3, 4);
    play.set_def(squad[0], {.turn_radius = 2, .reverse_speed = 1});
    play.move_group(squad, {25, 0, 0}, {.shape = box, .spacing = 3, .facing = east}).value();
    play.run(6);
  };
  for (const bool exact : {true, false}) {
    Play play(open_field());
    begin(play);
    Play copy(play.mesh());
    ASSERT_EQ(copy.restore(play.save({.exact = exact}))->exact, exact);
    play.run(20);
    copy.run(20);
    EXPECT_EQ(copy.state_hash() == play.state_hash(), exact);
    EXPECT_LT(emptiest(copy, block({25, 0, 0}, 3, 4, 3)), 0.5F);
    EXPECT_EQ(copy.def((*copy.agents().begin()).id)->reverse_speed, 1);
  }
}

TEST(Formations, RidersHoldTheirRanksThroughAWheelAndComeInFacingTheRightWay) {
  Play play(open_field(90));
  const Squad squad =
      draw_up(play, {-60, 0, -40}, 2, 5, {.radius = 0.8F, .max_speed = 8, .turn_radius = 3}, 3.2F);
  play.move_group(squad, {30, 0, 10}, {.shape = line, .files = 5, .facing = south}).value();
  EXPECT_LT(play.finish(60), 30);
  EXPECT_EQ(count_told(play, EventType::arrived), 10U);
  EXPECT_LT(emptiest(play, block({30, 0, 10}, 5, 2, 3.2F)), 1.5F);
  for (const AgentInfo& rider : play.agents()) EXPECT_GT(rider.facing.z, 0.85F);
}

TEST(Formations, BadOptionsAreRefusedAndChangeNothing) {
  Play play(open_field());
  const Squad squad = draw_up(play, {}, 1, 2);
  const FormationSlot slots[] = {{0, 0}, {0, 2}, {NAN, 0}};
  const std::span<const FormationSlot> all = slots;
  const std::uint64_t hash = play.state_hash();
  const std::pair<GroupOptions, const char*> cases[] = {
      {{.shape = FormationShape{9}}, "shape"},
      {{.shape = line, .spacing = -1}, "spacing"},
      {{.facing = {0, 1, 0}}, "facing"},
      {{.slots = all}, "a slot"},
      {{.slots = all.first(1)}, "2 agents, but only 1 slots"},
      {{.shape = box, .slots = all.first(2)}, "not both"}};
  for (const auto& [options, words] : cases) {
    const Result<OrderId> order = play.move_group(squad, {9, 0, 0}, options);
    ASSERT_FALSE(order);
    EXPECT_NE(order.error().message.find(words), std::string::npos) << order.error().message;
  }
  EXPECT_EQ(play.state_hash(), hash);
}

TEST(Formations, OnRandomFieldsAllEndWithinHalfAMetreOfTheirSlots) {
  int good = 0;
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    RockyField field(seed);
    Play play = field.play();
    const int files = seed == 1 ? 5 : seed == 2 ? 20 : 5 + static_cast<int>(field.dice.below(16));
    const int ranks = seed == 1 ? 2 : seed == 2 ? 10 : 2 + static_cast<int>(field.dice.below(9));
    const Squad squad = draw_up(play, {30, 0, field.dice.between(35, 65)}, ranks, files);
    const Vec3 goal{170, 0, field.dice.between(35, 65)};
    const bool wheels = seed % 4 < 2;
    GroupOptions options{.keep_formation = true};
    if (wheels)
      options = {
          .shape = line, .files = static_cast<std::uint32_t>(files), .spacing = 2, .facing = south};
    play.move_group(squad, goal, options).value();
    RockyField::finish(play, 200);
    play.run(3);
    const std::vector<Vec3> slots =
        wheels ? block(goal, files, ranks, 2) : block(goal, ranks, files, 2);
    good += count_told(play, EventType::arrived) == squad.size() && emptiest(play, slots) < 0.5F
                ? 1
                : 0;
  }
  EXPECT_GE(good, 19);
}

}  // namespace
}  // namespace throng::test
