// What a crowd may do to its map: attach sources to agents, and move them.
#include <type_traits>

#include "influence/map.hpp"
#include "influence/one_layer.hpp"

namespace throng::test {
namespace {

static_assert(
    std::is_same_v<decltype(std::declval<influence::Map&>().state()), const influence::MapState&>);
static_assert(
    std::is_same_v<decltype(std::declval<influence::Map&>().terrain()), const influence::Terrain&>);

TEST(AgentSources, OneIsAttachedOnceAndThenTheHostCannotMoveIt) {
  OneLayer grid{InfluenceMap(GridDef{32, 32})};
  const SourceId source = grid.map.add_source(grid.layer, cell(9, 9), rings).value();
  influence::Map& map = influence::Map::of(grid.map);
  EXPECT_TRUE(map.attach_to_agent(source.index));
  EXPECT_FALSE(map.attach_to_agent(source.index));
  EXPECT_TRUE(
      refused(grid.map.move_source(source, {}), ErrorCode::invalid_argument, "follows an agent"));
  map.move_with_agent(source.index, cell(20, 9), {}, {}, false, false);
  EXPECT_EQ(grid.map.source(source)->position, cell(20, 9));
}

TEST(AgentSources, OneWhoseAgentIsSettingOffDoesNotCountAsStanding) {
  const auto stands = [](bool shown, bool plans, bool walks) {
    OneLayer grid{InfluenceMap(GridDef{32, 32})};
    const SourceId source = grid.map.add_source(grid.layer, cell(9, 9), rings).value();
    influence::Map& map = influence::Map::of(grid.map);
    map.attach_to_agent(source.index);
    if (shown) map.refresh();
    map.move_with_agent(source.index, cell(9, 9), {}, {}, plans, walks);
    map.refresh();
    return map.layer(grid.layer.index).standing_count == 1;
  };
  EXPECT_TRUE(stands(false, false, false));
  EXPECT_FALSE(stands(false, false, true));
  EXPECT_FALSE(stands(true, true, false));
  // Once a source shows, its velocity tells whether it moves.
  EXPECT_TRUE(stands(true, false, true));
}

}  // namespace
}  // namespace throng::test
