// What a game's drawer is given, and what the adapter makes of it for Recast's duDebugDraw.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "crowd/levels.hpp"
#include "throng/debug_utils/drawer.hpp"

namespace throng::test {
namespace {

using Kind = DebugKind;

struct Shape {
  std::vector<Vec3> points;
  Volume volume;
  DebugMeaning meaning;
};

class Notebook : public DebugDrawer {
 public:
  void point(Vec3 at, const DebugMeaning& meaning) override { note({{at}, {}, meaning}); }
  void line(Vec3 start, Vec3 end, const DebugMeaning& meaning) override {
    note({{start, end}, {}, meaning});
  }
  void polygon(std::span<const Vec3> corners, const DebugMeaning& meaning) override {
    note({{corners.begin(), corners.end()}, {}, meaning});
  }
  void volume(const Volume& body, const DebugMeaning& meaning) override {
    note({{}, body, meaning});
  }

  std::set<Kind> kinds() const {
    std::set<Kind> found;
    for (const auto& entry : shapes) found.insert(entry.first);
    return found;
  }

  std::map<Kind, std::vector<Shape>> shapes;

 private:
  void note(const Shape& shape) { shapes[shape.meaning.kind].push_back(shape); }
};

template <class Subject>
Notebook drawn(const Subject& subject, const DebugDrawOptions& options = {}) {
  Notebook notebook;
  EXPECT_TRUE(debug_draw(subject, notebook, options));
  return notebook;
}

const DebugDrawOptions everything{
    .paths = true, .surroundings = true, .avoidance = true, .danger_plans = true};
const DebugDrawOptions nothing{
    .mesh = false, .barriers = false, .influence = false, .bodies = false};

/// A walker who heads for the near door, with another in its way.
class DebugDraw : public testing::Test {
 protected:
  DebugDraw() {
    crowd.set_door_open(door, false);
    crowd.run(0.5F);
  }

  Play crowd{two_doors()};
  AgentId walker = crowd.send({-5, 0, 4}, {10, 0, 5}, {.height = 1.5F, .user_data = 7});
  AgentId bystander = *crowd.add({-2.5F, 0, 1.5F});
  DoorId door = *crowd.add_door(std::array{far_door});
  ObstacleId well = *crowd.add_obstacle({.base = {20, 0, -10}, .radius = 2});
  LayerId fire = *crowd.influence().add_layer({.cap = 8});
  SourceId flame = *crowd.influence().add_source(fire, {-20.5F, 0, 10.5F}, Stamp::square({4, 2}),
                                                 {.user_data = 9});
};

TEST(DebugDrawOfAMesh, GivesFloorsWallsAndLinks) {
  const LinkDef jump{.start = {1, 0, 1}, .end = {7, 0, 1}, .both_ways = false, .user_data = 5};
  Notebook seen = drawn(slabs({{0, 0, 4, 4}, {4, 0, 8, 2, 0, 3, 6}}, {jump}));
  ASSERT_EQ(seen.shapes[Kind::floor].size(), 2U);
  const DebugMeaning second = seen.shapes[Kind::floor][1].meaning;
  EXPECT_EQ(std::tuple(second.polygon, second.area, second.flags), std::tuple(2U, 3U, 6U));
  float wall_length = 0;
  for (const Shape& wall : seen.shapes[Kind::wall]) {
    wall_length += apart(wall.points[0], wall.points[1]);
  }
  EXPECT_FLOAT_EQ(wall_length, 24) << "the outline, without the edge that joins the two";
  ASSERT_EQ(seen.shapes[Kind::link].size(), 1U);
  const Shape link = seen.shapes[Kind::link][0];
  EXPECT_EQ(link.points, (std::vector{jump.start, jump.end}));
  EXPECT_FALSE(link.meaning.both_ways);
  EXPECT_EQ(link.meaning.user_data, 5U);
}

TEST(DebugDrawOfAMap, ShowsWhatIsForeseen) {
  InfluenceMap map(GridDef{.width = 8, .depth = 8});
  ASSERT_TRUE(map.add_source(*map.add_layer(), {2.5F, 0, 3.5F}, Stamp::square({-5}), {.delay = 1}));
  map.refresh();
  EXPECT_EQ(drawn(map).kinds(), std::set{Kind::source});
  const Shape cell = drawn(map, {.ahead = 2}).shapes.at(Kind::cell).at(0);
  EXPECT_EQ(cell.points, (std::vector<Vec3>{{2, 0, 3}, {2, 0, 4}, {3, 0, 4}, {3, 0, 3}}));
  EXPECT_EQ(cell.meaning.share, -0.5F);
}

TEST_F(DebugDraw, GivesBarriersCellsAndSources) {
  Notebook seen = drawn(crowd);
  const DebugMeaning shut = seen.shapes[Kind::door].at(0).meaning;
  EXPECT_EQ(std::tuple(shut.door, shut.polygon, shut.open), std::tuple(door, far_door, false));
  EXPECT_EQ(seen.shapes[Kind::obstacle].at(0).meaning.obstacle, well);
  EXPECT_EQ(seen.shapes[Kind::obstacle].at(0).volume.radius, 2);
  std::multiset<float> values;
  for (const Shape& cell : seen.shapes[Kind::cell]) {
    EXPECT_EQ(cell.meaning.layer, fire);
    EXPECT_EQ(cell.meaning.share, cell.meaning.value / 8);
    values.insert(cell.meaning.value);
  }
  EXPECT_EQ(values, (std::multiset<float>{2, 2, 2, 2, 2, 2, 2, 2, 4}));
  const DebugMeaning source = seen.shapes[Kind::source].at(0).meaning;
  EXPECT_EQ(std::tuple(source.source, source.user_data), std::tuple(flame, 9U));
}

TEST_F(DebugDraw, GivesAgentsWithTheirStateAndVelocity) {
  Notebook seen = drawn(crowd);
  ASSERT_EQ(seen.shapes[Kind::agent].size(), 2U);
  const Shape body = seen.shapes[Kind::agent][0];
  EXPECT_EQ(std::tuple(body.meaning.agent, body.meaning.state, body.meaning.user_data),
            std::tuple(walker, AgentState::moving, 7U));
  EXPECT_EQ(std::tuple(body.volume.base, body.volume.radius, body.volume.height),
            std::tuple(crowd.at(walker), 0.6F, 1.5F));
  EXPECT_EQ(seen.shapes[Kind::agent][1].meaning.state, AgentState::idle);
  const std::vector<Vec3> arrow = seen.shapes[Kind::velocity].at(0).points;
  EXPECT_NEAR(apart(arrow[0], arrow[1]), crowd.speed(walker), 1e-5);
}

TEST_F(DebugDraw, GivesWhatAChosenAgentSeesAndPlans) {
  DebugDrawOptions options = everything;
  options.agents = {walker};
  Notebook seen = drawn(crowd, options);
  EXPECT_EQ(seen.shapes[Kind::agent].size(), 1U);
  ASSERT_EQ(seen.shapes[Kind::corridor].size(), 3U);
  EXPECT_EQ(seen.shapes[Kind::corridor][1].meaning.polygon, near_door);
  EXPECT_EQ(seen.shapes[Kind::path].at(0).points[0], crowd.at(walker));
  EXPECT_EQ(seen.shapes[Kind::corner].size(), seen.shapes[Kind::path].size());
  EXPECT_EQ(seen.shapes[Kind::corner].back().points[0], (Vec3{10, 0, 5}));
  const Shape neighbour = seen.shapes[Kind::neighbour].at(0);
  EXPECT_EQ(neighbour.points[1], crowd.at(bystander));
  EXPECT_NEAR(neighbour.meaning.value, apart(crowd.at(walker), crowd.at(bystander)) - 1.2F, 1e-4);

  const std::vector<VelocitySample> samples = crowd.inspect(walker)->samples;
  ASSERT_EQ(seen.shapes[Kind::velocity_sample].size(), samples.size());
  std::set<float> shares;
  for (const Shape& sample : seen.shapes[Kind::velocity_sample]) {
    shares.insert(sample.meaning.share);
  }
  ASSERT_GT(shares.size(), 2U);
  EXPECT_EQ(std::pair(*shares.begin(), *shares.rbegin()), std::pair(0.0F, 1.0F));
  EXPECT_EQ(seen.shapes[Kind::velocity_sample][0].meaning.value, samples[0].cost);
}

TEST_F(DebugDraw, EachOptionGivesItsOwnKinds) {
  using Options = DebugDrawOptions;
  const std::vector<std::pair<bool Options::*, std::set<Kind>>> cases{
      {&Options::mesh, {Kind::floor, Kind::wall}},
      {&Options::barriers, {Kind::door, Kind::obstacle}},
      {&Options::influence, {Kind::cell, Kind::source}},
      {&Options::bodies, {Kind::agent, Kind::facing, Kind::velocity}},
      {&Options::paths, {Kind::corridor, Kind::path, Kind::corner}},
      {&Options::surroundings, {Kind::neighbour, Kind::near_wall}},
      {&Options::avoidance, {Kind::wanted_velocity, Kind::chosen_velocity, Kind::velocity_sample}}};
  for (const auto& [option, kinds] : cases) {
    Options options = nothing;
    options.*option = true;
    EXPECT_EQ(drawn(crowd, options).kinds(), kinds);
  }
}

TEST_F(DebugDraw, LeavesOutOtherAgentsLayersAndPlaces) {
  const Notebook unchosen = drawn(
      crowd,
      {.barriers = false, .agents = std::vector<AgentId>{}, .layers = std::vector<LayerId>{}});
  EXPECT_EQ(unchosen.kinds(), (std::set{Kind::floor, Kind::wall}));
  Notebook by_the_well = drawn(crowd, {.region = Bounds{{21, -1, -11}, {25, 1, -9}}});
  EXPECT_EQ(by_the_well.kinds(), (std::set{Kind::floor, Kind::obstacle}));
  EXPECT_EQ(by_the_well.shapes[Kind::floor].size(), 1U);
}

TEST_F(DebugDraw, RefusesBadOptionsBeforeItDraws) {
  ASSERT_TRUE(crowd.remove(bystander));
  const std::vector<DebugDrawOptions> bad{{.agents = std::vector{walker, bystander}},
                                          {.layers = std::vector{LayerId{}}},
                                          {.region = Bounds{{1, 0, 0}, {0, 0, 0}}},
                                          {.ahead = -1}};
  for (const DebugDrawOptions& options : bad) {
    Notebook notebook;
    EXPECT_FALSE(debug_draw(crowd, notebook, options));
    EXPECT_TRUE(notebook.shapes.empty());
  }
}

TEST_F(DebugDraw, SurvivesTheLossOfATileUnderADoorAndACorridor) {
  NavMesh mesh = crowd.mesh();
  ASSERT_TRUE(mesh.change_tiles({}, std::array{TileKey{1}, TileKey{2}}));
  const Notebook seen = drawn(crowd, everything);
  EXPECT_EQ(seen.shapes.at(Kind::floor).size(), 2U);
  EXPECT_FALSE(seen.shapes.contains(Kind::door));
}

TEST(DebugDrawOfDanger, GivesThePlansAndChangesNoResult) {
  std::set<Kind> kinds;
  const auto play = [&](bool draws) {
    Play crowd(open_field(20));
    const LayerId danger = *crowd.influence().add_layer();
    crowd.influence().add_source(danger, {5, 0, 0}, Stamp::disc(4, 10));
    crowd.avoid(crowd.send({-12, 0, 0}, {15, 0, 0}), danger);
    crowd.emit(crowd.send({0, 0, -2}, {-18, 0, -2}), danger, Stamp::disc(4, 10));
    crowd.run(3, [&] {
      if (draws) kinds.merge(drawn(crowd, everything).kinds());
    });
    return crowd.state_hash();
  };
  EXPECT_EQ(play(true), play(false));
  EXPECT_TRUE(kinds.contains(Kind::danger_route));
  EXPECT_TRUE(kinds.contains(Kind::danger_dodge));
}

/// A game's duDebugDraw, which checks that it is called in order.
class Renderer : public duDebugDraw {
 public:
  struct Vertex {
    Vec3 at;
    unsigned int colour = 0;
  };

  void depthMask(bool state) override { writes_depth = state; }
  void texture(bool /*state*/) override {}
  void begin(duDebugDrawPrimitives primitive, float /*size*/) override {
    EXPECT_EQ(std::exchange(open, &vertices[primitive]), nullptr);
    ++batches;
  }
  void vertex(float x, float y, float z, unsigned int colour) override {
    ASSERT_NE(open, nullptr);
    open->push_back({{x, y, z}, colour});
  }
  void vertex(const float* at, unsigned int colour) override {
    vertex(at[0], at[1], at[2], colour);
  }
  void vertex(const float* at, unsigned int colour, const float* /*uv*/) override {
    vertex(at, colour);
  }
  void vertex(float x, float y, float z, unsigned int colour, float /*u*/, float /*v*/) override {
    vertex(x, y, z, colour);
  }
  void end() override { EXPECT_NE(std::exchange(open, nullptr), nullptr); }

  std::map<duDebugDrawPrimitives, std::vector<Vertex>> vertices;
  std::vector<Vertex>* open = nullptr;
  int batches = 0;
  bool writes_depth = true;
};

TEST(DuDebugDraw, CoversTheFloorWithFacesThatLookUpInOneBatch) {
  Renderer renderer;
  debug_utils::Drawer drawer(renderer, {.lift = 0.25F});
  ASSERT_TRUE(debug_draw(slabs({{0, 0, 4, 4}, {4, 0, 8, 2}}), drawer));
  const std::vector<Renderer::Vertex>& faces = renderer.vertices[DU_DRAW_TRIS];
  float upward_area = 0;
  for (std::size_t i = 0; i < faces.size(); i += 3) {
    const Vec3 a = faces.at(i).at;
    const Vec3 b = faces.at(i + 1).at;
    const Vec3 c = faces.at(i + 2).at;
    upward_area += ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2;
    EXPECT_EQ(a.y, 0.25F);
  }
  EXPECT_FLOAT_EQ(upward_area, 24);
  EXPECT_EQ(renderer.batches, 2) << "floors, and then walls";
}

TEST(DuDebugDraw, TurnsABoxByItsYaw) {
  Renderer renderer;
  debug_utils::Drawer drawer(renderer, {.lift = 0});
  drawer.volume({.base = {10, 0, 0}, .height = 3, .half_x = 2, .yaw = pi / 6},
                {.kind = Kind::obstacle});
  const std::vector<Renderer::Vertex>& ends = renderer.vertices[DU_DRAW_LINES];
  ASSERT_EQ(ends.size(), 24U) << "twelve edges";
  EXPECT_LT(apart(ends[0].at, {10 + std::sqrt(3.0F), 0, -1}), 1e-5F);
  EXPECT_EQ(ends[2].at.y, 3);
}

TEST_F(DebugDraw, TheAdapterEndsEveryBatchAndTakesAGamesColours) {
  class Spotlight : public debug_utils::Drawer {
    using Drawer::Drawer;
    unsigned int colour(const DebugMeaning& meaning) const override {
      return meaning.kind == Kind::source ? duRGBA(1, 2, 3, 255) : 0;
    }
  };
  Renderer plain;
  debug_utils::Drawer drawer(plain);
  ASSERT_TRUE(debug_draw(crowd, drawer, everything));
  EXPECT_EQ(plain.vertices.size(), 3U);
  EXPECT_EQ(plain.open, nullptr);
  EXPECT_TRUE(plain.writes_depth);
  EXPECT_NE(drawer.colour({.kind = Kind::agent, .state = AgentState::blocked}),
            drawer.colour({.kind = Kind::agent, .state = AgentState::arrived}));

  Renderer lit;
  Spotlight spotlight(lit);
  ASSERT_TRUE(debug_draw(crowd, spotlight, everything));
  EXPECT_EQ(lit.vertices.size(), 1U);
  EXPECT_EQ(lit.vertices[DU_DRAW_POINTS].at(0).colour, duRGBA(1, 2, 3, 255));
}

}  // namespace
}  // namespace throng::test
