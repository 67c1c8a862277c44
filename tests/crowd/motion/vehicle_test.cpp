// Agents with a turning circle, and braking for waypoints.
#include <gtest/gtest.h>

#include "crowd/rocky_field.hpp"

namespace throng::test {
namespace {

constexpr AgentDef horse{.max_speed = 7, .turn_radius = 4};

/// What a vehicle has done, judged by its position and facing after each step.
class Odometer {
 public:
  Odometer(const Crowd& crowd, AgentId id) : crowd_(&crowd), last_(*crowd.agent(id)) {}

  void look() {
    const AgentInfo now = *crowd_->agent(last_.id);
    const Vec3 shift{now.position.x - last_.position.x, 0, now.position.z - last_.position.z};
    const float far = apart(shift, {});
    const float along = shift.x * now.facing.x + shift.z * now.facing.z;
    // Positions are rounded to about this.
    constexpr float rounding = 1e-4F;
    tightest =
        std::min(tightest, (far + rounding) / std::max(apart(now.facing, last_.facing), 1e-9F));
    if (far > 0.01F)
      skid = std::max(skid, std::fabs(shift.x * now.facing.z - shift.z * now.facing.x) / far);
    (along < 0 ? backward : forward) += far;
    last_ = now;
  }

  float tightest = 1e9F;  ///< Radius.
  float skid = 0;         ///< The sine of the widest angle between its facing and its move.
  float forward = 0;
  float backward = 0;

 private:
  const Crowd* crowd_;
  AgentInfo last_;
};

AgentId mount(Play& play, Vec3 at, Vec3 facing, const AgentDef& def = horse) {
  const AgentId id = *play.add(at, def);
  play.face(id, facing);
  return id;
}

TEST(Vehicles, ItReachesAGoalOnAnySideWithinOneCircleAndAlongItsFacing) {
  for (const float x : {-9.0F, -3.0F, 0.0F, 1.5F, 4.0F, 12.0F}) {
    for (const float z : {-7.0F, -2.0F, 0.5F, 4.0F}) {
      SCOPED_TRACE(testing::Message() << x << ", " << z);
      Play play(open_field());
      const AgentId id = mount(play, {}, {1, 0, 0});
      Odometer odometer(play, id);
      play.move_to(id, {x, 0, z}).value();
      play.finish(20, [&] { odometer.look(); });
      EXPECT_EQ(play.told(id), Told{EventType::arrived});
      EXPECT_LT(apart(play.at(id), {x, 0, z}), 0.3F);
      EXPECT_GT(odometer.tightest, 3.99F);
      EXPECT_LT(odometer.skid, 0.04F);
      EXPECT_EQ(odometer.backward, 0);
      EXPECT_LT(odometer.forward, std::hypot(x, z) + 2 * pi * 4 + 2);
    }
  }
}

TEST(Vehicles, ItBrakesForABend) {
  Play play(slabs({{-60, -4, 4, 4}, {-4, 4, 4, 60}}));
  const AgentId id =
      mount(play, {-55, 0, 0}, {1, 0, 0}, {.max_speed = 14, .acceleration = 5, .turn_radius = 3});
  play.move_to(id, {0, 0, 55}).value();
  float fastest = 0;
  Vec3 facing{1, 0, 0};
  play.finish(30, [&] {
    const AgentInfo now = *play.agent(id);
    fastest = std::max(fastest, play.speed(id));
    // Speed times the rate of turn is the sideways acceleration.
    ASSERT_LT(play.speed(id) * apart(now.facing, std::exchange(facing, now.facing)) / tick, 8);
  });
  EXPECT_GT(fastest, 13);
  EXPECT_EQ(play.told(id), Told{EventType::arrived});
}

TEST(Vehicles, ItBacksOutOfADeadEndOnlyIfItMay) {
  for (const float reverse_speed : {2.0F, 0.0F}) {
    Play play(slabs({{0, 0, 40, 40}, {40, 19, 70, 21.5F}}));
    const AgentId id = mount(play, {65, 0, 20}, {1, 0, 0},
                             {.max_speed = 6, .turn_radius = 4, .reverse_speed = reverse_speed});
    Odometer odometer(play, id);
    play.move_to(id, {5, 0, 5}).value();
    play.finish(60, [&] {
      odometer.look();
      ASSERT_GE(play.agent(id)->velocity.x * play.agent(id)->facing.x, -2.01F);
    });
    EXPECT_GT(odometer.tightest, 3.99F);
    if (reverse_speed > 0) {
      EXPECT_EQ(play.told(id), Told{EventType::arrived});
      EXPECT_GT(odometer.forward, 20);
    } else {
      EXPECT_EQ(play.told(id), Told{EventType::blocked});
      EXPECT_EQ(play.agent(id)->cause.reason, Reason::too_wide);
      EXPECT_EQ(odometer.backward, 0);
    }
  }
}

TEST(Vehicles, ItSwingsWideForHairpinsWhateverItsSize) {
  for (const float radius : {0.6F, 1.2F}) {
    Play play(from_rows(
        {"........", "######..", "........", ".#######", "........", "###.####", "........"}, 6));
    const AgentId id =
        mount(play, {3, 0, 3}, {1, 0, 0}, {.radius = radius, .max_speed = 6, .turn_radius = 4});
    Odometer odometer(play, id);
    play.move_to(id, {42, 0, 39}).value();
    EXPECT_LT(play.finish(60, [&] { odometer.look(); }), 35);
    EXPECT_EQ(play.told(id), Told{EventType::arrived});
    EXPECT_EQ(odometer.backward, 0);
  }
}

TEST(Vehicles, ALargeOneGetsToAGoalOnAVertexOfTheMesh) {
  for (int start = 0; start < 12; ++start) {
    Play play(from_rows(std::vector<std::string>(24, std::string(24, '.')), 2));
    const Vec3 from{40, 0, 10 + 2.3F * static_cast<float>(start)};
    const AgentId id =
        mount(play, from, {-1, 0, 0}, {.radius = 0.9F, .max_speed = 6, .turn_radius = 3});
    play.move_to(id, {10, 0, 22}).value();
    EXPECT_LT(play.finish(20), 10) << start;
  }
}

TEST(Vehicles, ThoseOnFootMakeRoomAndNeverPushIt) {
  Play play(open_field());
  const AgentId parked = mount(play, {0, 0, 20}, {0, 0, 1});
  const AgentId rider = mount(play, {-30, 0, 0}, {1, 0, 0});
  for (const float z : {0.0F, 20.0F}) {
    for (const Vec3 at : block({15, 0, z}, 4, 5, 1.8F)) play.send(at, {at.x - 35, 0, at.z});
  }
  Odometer odometer(play, rider);
  play.move_to(rider, {35, 0, 0}).value();
  play.finish(30, [&] {
    odometer.look();
    ASSERT_LT(play.deepest_overlap(), 0.15F);
  });
  EXPECT_EQ(count_told(play, EventType::arrived), 41U);
  EXPECT_EQ(play.at(parked), (Vec3{0, 0, 20}));
  EXPECT_LT(odometer.skid, 0.04F);
  EXPECT_LT(odometer.forward, 70);
}

TEST(Vehicles, TwoWhoMeetHeadOnPassWithoutTouchingOrStopping) {
  Play play(open_field());
  for (const float side : {-1.0F, 1.0F}) {
    play.move_to(mount(play, {30 * side, 0, 0}, {-side, 0, 0}), {-30 * side, 0, 0}).value();
  }
  EXPECT_LT(play.finish(30, [&] { ASSERT_EQ(play.deepest_overlap(), 0); }), 11);
}

TEST(Vehicles, ManySentToOnePointAllArriveAndGetAwayAgain) {
  Play play(open_field());
  std::vector<AgentId> ids;
  for (const Vec3 at : block({-35, 0, 0}, 3, 4, 3)) ids.push_back(mount(play, at, {1, 0, 0}));
  play.move_group(ids, {20, 0, 0}).value();
  EXPECT_LT(play.finish(60), 25);
  for (const AgentId id : ids) EXPECT_LT(apart(play.at(id), {20, 0, 0}), 12);
  play.move_group(ids, {-20, 0, 25}).value();
  EXPECT_LT(play.finish(60), 40);
  EXPECT_EQ(count_told(play, EventType::arrived), 24U);
}

TEST(Vehicles, ItsCircleHoldsUnderEveryKindOfOrder) {
  Play play(open_field());
  const AgentId target = play.send({20, 0, -20}, {-20, 0, -20}, {.max_speed = 2});
  std::vector<Odometer> odometers;
  std::vector<AgentId> ids;
  for (const Vec3 at : block({0, 0, 10}, 4, 1, 15)) {
    ids.push_back(mount(play, at, {0, 0, 1}));
    odometers.emplace_back(play, ids.back());
  }
  play.chase(ids[0], target, {.reach = 3}).value();
  play.follow(ids[1], target, {.behind = 6}).value();
  play.hold_velocity(ids[2], {0, 0, -0.8F}).value();
  play.patrol(ids[3], std::vector<Vec3>{{20, 0, 30}, {40, 0, 30}, {30, 0, 15}}).value();
  play.run(40, [&] {
    for (Odometer& odometer : odometers) odometer.look();
  });
  for (const Odometer& odometer : odometers) EXPECT_GT(odometer.tightest, 3.99F);
  EXPECT_EQ(play.state(ids[0]), AgentState::arrived);
  EXPECT_LT(apart(play.at(ids[1]), play.at(target)), 8);
  EXPECT_LT(apart(play.agent(ids[2])->velocity, {0, 0, -0.8F}), 0.1F);
  EXPECT_GT(odometers[3].forward, 150);
}

TEST(Vehicles, AKnockBackMovesItSidewaysAndLeavesItsFacing) {
  Play play(open_field());
  const AgentId id = mount(play, {}, {1, 0, 0});
  play.knock_back(id, {0, 0, 3}, 0.5F);
  play.run(0.6F);
  EXPECT_LT(apart(play.at(id), {0, 0, 3}), 0.05F);
  EXPECT_EQ(play.agent(id)->facing, (Vec3{1, 0, 0}));
}

TEST(Waypoints, AFastAndHeavyAgentBrakesForThemAndLoopsAroundNone) {
  const std::vector<Vec3> zigzag{{20, 0, -40}, {20, 0, -20}, {-20, 0, -20},
                                 {-10, 0, 0},  {30, 0, 10},  {0, 0, 30}};
  // Its bend lies many waypoints ahead when it has to brake.
  std::vector<Vec3> dense;
  for (int k = 1; k <= 30; ++k) dense.push_back({-40 + 2 * static_cast<float>(k), 0, -40});
  dense.push_back({20, 0, 0});
  for (const std::vector<Vec3>& points : {zigzag, dense}) {
    for (const float turn_radius : {0.0F, 3.0F}) {
      Play play(open_field(90));
      Vec3 last{-40, 0, -40};
      const AgentId id = mount(play, last, {1, 0, 0},
                               {.max_speed = 12, .acceleration = 2, .turn_radius = turn_radius});
      float length = 0;
      for (const Vec3 point : points) length += apart(std::exchange(last, point), point);
      Odometer odometer(play, id);
      play.follow_route(id, points).value();
      play.finish(90, [&] { odometer.look(); });
      EXPECT_EQ(play.told(id), Told{EventType::arrived});
      EXPECT_LT(odometer.forward + odometer.backward, 1.1F * length) << turn_radius;
      EXPECT_LT(play.time, length / 3.5F);
    }
  }
}

TEST(Waypoints, AVehiclePassesByThoseThatLieInsideItsCircle) {
  Play play(open_field(90));
  std::vector<Vec3> points;
  for (int k = 1; k <= 12; ++k)
    points.push_back({4 * static_cast<float>(k), 0, k % 2 == 0 ? 2.0F : -2.0F});
  points.push_back({75, 0, 0});
  const AgentId id = mount(play, {}, {1, 0, 0}, {.max_speed = 7, .turn_radius = 10});
  Odometer odometer(play, id);
  play.follow_route(id, points).value();
  play.finish(90, [&] { odometer.look(); });
  EXPECT_EQ(play.told(id), Told{EventType::arrived});
  EXPECT_LT(odometer.forward, 90);
}

TEST(Vehicles, OnRandomFieldsTwentyArriveAmongTwoHundredWalkersWithinTheirCircles) {
  int good = 0;
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    RockyField field(seed);
    Dice& dice = field.dice;
    Play play = field.play();
    std::vector<AgentId> ids;
    std::vector<Odometer> odometers;
    // Half of each kind go each way.
    const auto at = [](std::uint32_t k, float x, float z) {
      return Vec3{k % 2 == 0 ? x : 200 - x, 0, z};
    };
    const auto row = [](std::uint32_t number) { return 14 + 8 * static_cast<float>(number % 10); };
    for (std::uint32_t k = 0; k < 20; ++k) {
      const AgentDef def{.radius = dice.between(0.6F, 1.2F),
                         .max_speed = dice.between(4, 8),
                         .acceleration = dice.between(3, 8),
                         .turn_radius = dice.between(2, 5),
                         .reverse_speed = seed % 4 < 2 ? 2.0F : 0};
      ids.push_back(play.send(at(k, 20, row(k / 2)), at(k, 160, row(k / 2 * 3 + seed)), def));
      odometers.emplace_back(play, ids.back());
    }
    for (std::uint32_t k = 0; k < 200; ++k) {
      const std::array numbers{dice.between(25, 58), dice.between(3, 97), dice.between(142, 195),
                               dice.between(3, 97)};
      play.send(at(k, numbers[0], numbers[1]), at(k, numbers[2], numbers[3]));
    }
    RockyField::finish(play, 240, [&] {
      for (Odometer& odometer : odometers) odometer.look();
    });
    bool holds = true;
    for (std::size_t k = 0; k < ids.size(); ++k) {
      holds = holds && play.told(ids[k]) == Told{EventType::arrived} &&
              odometers[k].tightest > 0.99F * play.def(ids[k])->turn_radius &&
              odometers[k].skid < 0.2F;
    }
    good += holds ? 1 : 0;
  }
  EXPECT_GE(good, 19);
}

}  // namespace
}  // namespace throng::test
