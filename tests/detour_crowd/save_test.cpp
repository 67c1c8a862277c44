#include "detour_crowd/contract/game.hpp"
#include "throng/crowd.hpp"

namespace throng::test {
namespace {

std::vector<char> saved(dtCrowd& crowd) {
  std::vector<char> bytes(crowd.save(nullptr, 0));
  EXPECT_EQ(crowd.save(bytes.data(), bytes.size()), bytes.size());
  return bytes;
}

void populate(Game& game) {
  for (int k = 0; k < 8; ++k) game.walker({2, 0, 3 + 2 * static_cast<float>(k)}, {25, 0, 15});
  game.removeAgent(2);
  game.requestMoveVelocity(3, Point{0, 0, 5}.data());
  game.getEditableFilter(1)->setExcludeFlags(4);
  game.getEditableAgent(4)->state = DT_CROWDAGENT_STATE_INVALID;
  game.run(2);
}

TEST(SavedDtCrowd, GoesOnBitForBitInAnotherCrowd) {
  Game game;
  populate(game);
  Game copy;
  copy.walker({9, 0, 9}, {1, 0, 1});
  const std::vector<char> bytes = saved(game);
  ASSERT_TRUE(copy.restore(bytes.data(), bytes.size())) << copy.getLastError();
  EXPECT_EQ(saved(copy), bytes);
  EXPECT_EQ(copy.getFilter(1)->getExcludeFlags(), 4);
  for (Game* each : {&game, &copy}) {
    EXPECT_EQ(each->add({5, 0, 25}), 2);
    each->run(4);
    each->getEditableAgent(4)->state = DT_CROWDAGENT_STATE_WALKING;
    each->run(12);
  }
  EXPECT_EQ(copy.getThrongCrowd()->state_hash(), game.getThrongCrowd()->state_hash());
  EXPECT_LT(away(copy.getAgent(4)->npos, {25, 0, 15}), 4);
}

TEST(SavedDtCrowd, ARefusalSaysWhyAndChangesNothing) {
  Game game;
  populate(game);
  std::vector<char> bytes = saved(game);
  Game small(3, 3, 4);
  EXPECT_FALSE(small.restore(bytes.data(), bytes.size()));
  EXPECT_STREQ(small.getLastError(), "the saved dtCrowd needs a maxAgents of 8");
  Game other(2, 2);
  other.add({5, 0, 5});
  const std::vector<char> before = saved(other);
  EXPECT_FALSE(other.restore(bytes.data(), bytes.size()));
  EXPECT_STREQ(other.getLastError(), "the snapshot was saved on another mesh");
  EXPECT_EQ(saved(other), before);
  for (std::size_t at = 0; at < bytes.size(); at += 97) {
    EXPECT_FALSE(game.restore(bytes.data(), at)) << at;
    bytes[at] ^= 0x10;
    EXPECT_FALSE(game.restore(bytes.data(), bytes.size())) << at;
    bytes[at] ^= 0x10;
  }
  EXPECT_EQ(saved(game), bytes);
}

TEST(DropIn, OneWhoAwaitsItsPathHasACorner) {
  TiledWorld world(3, 3);
  world.remove(1, 1);
  Session game;
  const CrowdDef slow{.path_budget = 1};
  ASSERT_TRUE(game.init(1, usual.radius, &world.mesh, &slow));
  const dtCrowdAgent* agent = game.walker({5, 0, 15}, {25, 0, 15});
  game.run(frame);
  ASSERT_EQ(agent->targetState, DT_CROWDAGENT_TARGET_WAITING_FOR_PATH);
  ASSERT_EQ(agent->ncorners, 1);
  EXPECT_EQ(point(agent->cornerVerts), (Point{25, 0, 15}));
}

}  // namespace
}  // namespace throng::test
