#include <gtest/gtest.h>

#include "crowd/save/edited_snapshots.hpp"
#include "support/dice.hpp"

namespace throng::test {
namespace {

TEST(EditedSnapshot, AnUneditedOneIsRestoredExactlyAtEveryMoment) {
  EditedSnapshots snapshots;
  for (std::size_t moment = 0; moment < snapshots.moment_count(); ++moment) {
    EXPECT_TRUE(snapshots.survive(moment, {}));
  }
  EXPECT_EQ(snapshots.exact_count(), snapshots.moment_count());
}

TEST(EditedSnapshot, AnyExactPartIsEitherLeftOutOrCanBeStepped) {
  EditedSnapshots snapshots;
  Dice dice(1);
  constexpr int tries = 400;
  for (int k = 0; k < tries; ++k) {
    std::array<std::uint8_t, 6> edit{};
    for (const std::size_t at : {0U, 1U, 2U}) edit[at] = static_cast<std::uint8_t>(dice.below(256));
    ASSERT_TRUE(snapshots.survive(dice.below(100), edit)) << k;
  }
  EXPECT_GT(snapshots.exact_count(), 0);
  EXPECT_LT(snapshots.exact_count(), tries);
}

TEST(OwnSnapshot, IsRestoredExactlyWithALayerAtEveryLimit) {
  Crowd crowd(TwoYards{}.mesh());
  constexpr float longest = InfluenceMap::max_seconds;
  ASSERT_TRUE(crowd.influence().add_layer({"most", max_coordinate, longest, longest, longest}));
  ASSERT_TRUE(crowd.influence().add_layer({"least", 1e-6F}));
  ASSERT_TRUE(crowd.step(0.1F));
  EXPECT_TRUE(crowd.restore(crowd.save())->exact);
}

TEST(CrowdsMap, AssigningToItOrMovingFromItCopiesWhatItHolds) {
  const NavMesh mesh = TwoYards{}.mesh();
  Crowd crowd(mesh);
  const LayerId old_layer = *crowd.influence().add_layer({.name = "old"});
  crowd.emit(*crowd.add({-9, 0, 0}), old_layer, Stamp::disc(3, 1)).value();
  InfluenceMap other(mesh);
  const LayerId fire = *other.add_layer({.name = "fire"});
  other.add_source(fire, {9, 0, 0}, Stamp::disc(3, 1)).value();

  crowd.influence() = std::move(other);
  ASSERT_TRUE(crowd.step(0.5F));
  EXPECT_FALSE(crowd.influence().find_layer("old"));
  EXPECT_GT(*crowd.influence().value(fire, {9, 0, 0}), 0.5F);

  const InfluenceMap taken = std::move(crowd.influence());
  crowd.influence() = InfluenceMap(GridDef{4, 4});
  ASSERT_TRUE(crowd.step(0.5F));
  EXPECT_GT(*taken.value(fire, {9, 0, 0}), 0.5F);
  EXPECT_GT(*crowd.influence().value(fire, {9, 0, 0}), 0.5F);
}

TEST(ImportedPresets, ThoseThatNobodyUsesMakeRoomInAFullTable) {
  const NavMesh mesh = TwoYards{}.mesh();
  Crowd home(mesh);
  Crowd zone(mesh);
  const AgentId traveller = *home.add({9, 0, 0});
  const auto import = [&](std::uint32_t number) {
    home.set_filter({}, {.exclude = number << 1});
    home.set_avoidance({}, {.horizon = 1 + static_cast<float>(number) / 100});
    return zone.import_agent(*home.export_agent(traveller)).value().agent;
  };
  const AgentId resident = import(1);
  for (std::uint32_t k = 2; k < Crowd::max_presets + 10; ++k) zone.remove(import(k));
  ASSERT_TRUE(zone.restore(zone.save({.exact = false})));
  EXPECT_TRUE(zone.add_filter({}));
  EXPECT_TRUE(zone.add_avoidance({}));
  EXPECT_EQ(zone.filter(zone.def(resident)->filter)->exclude, 2U);
}

}  // namespace
}  // namespace throng::test
