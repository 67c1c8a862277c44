// Layers, sources and tactics in scene files.
#include <array>
#include <cmath>

#include "io/scene_fixture.hpp"
#include "throng/io/record.hpp"

namespace throng::test {
namespace {

const std::string layers = R"("layers": {
    "fire": {"cell_size": 0.5, "cap": 5, "half_life": 2, "spread": "sight",
             "stamp": {"radius": 2, "strength": 4, "falloff": "constant"}},
    "plain": {}}, )";

class InfluenceScene : public OnTheYard {
 protected:
  Result<io::Player> play(const std::string& keys) const {
    Result<io::Scene> scene = scene_with(keys);
    if (!scene) return scene.error();
    Result<io::Player> player = io::Player::create(std::move(*scene));
    while (player && !player->finished()) {
      if (const Status status = player->step(); !status) return status.error();
    }
    return player;
  }
};

TEST_F(InfluenceScene, ASourceMayFlyAndALayerHasAnEyeHeight) {
  const Result<io::Player> player =
      play(R"("layers": {"view": {"spread": "sight", "eye_height": 1.25}},
      "sources": [{"layer": "view", "position": [0.5, 30, 0.5], "stamp": {"radius": 4, "strength": 8}}])");
  ASSERT_TRUE(player) << player.error().message;
  const InfluenceMap& map = player->crowd().influence();
  const LayerId view = map.find_layer("view").value();
  EXPECT_EQ(map.layer(view)->eye_height, 1.25F);
  EXPECT_EQ(map.value(view, {2.5F, 0, 0.5F}).value(), 4);
}

TEST_F(InfluenceScene, EveryKeyReachesTheCrowd) {
  const Result<io::Player> player = play(layers + R"(
      "sources": [{"layer": "fire", "position": [0, 0, 0], "user_data": 9},
                  {"layer": "fire", "position": [6, 0, 6], "delay": 1, "duration": 7}],
      "agents": [
        {"position": [0.5, 0, 0], "flees": "fire", "safe_distance": 5},
        {"position": [-6, 0, -6], "emits": [{"layer": "plain", "stamp": {"shape": "square", "levels": [3]}}]},
        {"position": [6, 0, -6], "avoids": ["plain", {"layer": "fire", "caution": 2}],
         "engage": 1, "min_range": 3, "max_range": 5}])");
  ASSERT_TRUE(player) << player.error().message;
  const InfluenceMap& map = player->crowd().influence();
  const auto at = [&](std::size_t index) {
    return player->crowd().agent(player->agents()[index])->position;
  };
  const LayerId fire = map.find_layer("fire").value();
  EXPECT_EQ(map.cell_size(), 0.5F);
  EXPECT_EQ(map.layer(fire)->spread, Spread::sight);
  EXPECT_EQ(map.contributions(fire, {1, 0, 0})->at(0).user_data, 9);
  EXPECT_NEAR(map.value(fire, {6, 0, 6}).value(), 2, 0.2);
  EXPECT_EQ(map.value(map.find_layer("plain").value(), at(1)).value(), 3);
  EXPECT_GT(std::hypot(at(0).x, at(0).z), 4);
  EXPECT_NEAR(std::hypot(at(2).x - at(1).x, at(2).z - at(1).z), 4, 1);
  EXPECT_EQ(player->scene().agents[2].avoids.at(1).caution, 2);

  const io::Picture picture;
  EXPECT_NE(picture.png(*player, "fire").value(), picture.png(*player, "plain").value());
  EXPECT_EQ(picture.png(*player, "smoke").error().code, ErrorCode::not_found);
}

TEST_F(InfluenceScene, FaultsNameTheirPlaceAndCause) {
  const auto agent = [](const std::string& keys) {
    return layers + R"("agents": [{"position": [0, 0, 0], )" + keys + "}]";
  };
  const std::array<std::string, 3> cases[] = {
      {agent(R"("avoids": "fier")"), "agents[0].avoids", "fire"},
      {agent(R"("avoids": {"layer": "fire", "caution": -1})"), "agents[0]", "caution"},
      {agent(R"("emits": "plain")"), "agents[0].emits", "stamp"},
      {agent(R"("emits": {"layer": "fire", "stamp": {"radius": 900}})"), "agents[0]", "radius"},
      {agent(R"("flees": "smoke")"), "agents[0]", "smoke"},
      {agent(R"("engage": 4)"), "agents[0]", "engages agent 4"},
      {layers + R"("sources": [{"layer": "fire", "position": [90, 0, 0]}])", "sources[0]", "floor"},
      {R"("layers": {"a": {"cap": 0}})", "layers.a", "cap"},
      {R"("layers": {"a": {"cell_size": 1}, "b": {"cell_size": 2}})", "layers.b.cell_size",
       "share"}};
  for (const auto& [keys, place, cause] : cases) {
    const Result<io::Player> player = play(keys);
    ASSERT_FALSE(player) << keys;
    EXPECT_TRUE(has(player.error().message, place));
    EXPECT_TRUE(has(player.error().message, cause));
  }
}

}  // namespace
}  // namespace throng::test
