// Converting a dtNavMesh, and following its changes.
#include "throng/detour/live_mesh.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <map>
#include <random>
#include <set>

#include "detour/support/worlds.hpp"
#include "support/play.hpp"

namespace throng::test {
namespace {

using detour::Changes;
using detour::LiveMesh;

constexpr detour::Scan only_noted{.tiles = 0, .polygons = 0};

/// Flags, area and neighbours, by ref.
using Summary =
    std::map<PolygonRef, std::tuple<std::uint32_t, std::uint32_t, std::set<PolygonRef>>>;

Summary summary(const NavMesh& mesh) {
  Summary all;
  for (const PolygonInfo& polygon : mesh.polygons()) {
    std::set<PolygonRef> neighbours;
    for (const PolygonEdge& edge : polygon.edges) neighbours.insert(edge.neighbour);
    neighbours.erase(0);
    all[polygon.ref] = {polygon.flags, polygon.area, neighbours};
  }
  return all;
}

/// For a mesh without off-mesh links.
Summary summary(const dtNavMesh& mesh) {
  Summary all;
  for (int slot = 0; slot < mesh.getMaxTiles(); ++slot) {
    const dtMeshTile* tile = mesh.getTile(slot);
    for (int index = 0; tile->header != nullptr && index < tile->header->polyCount; ++index) {
      const dtPoly& polygon = tile->polys[index];
      std::set<PolygonRef> neighbours;
      for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
        neighbours.insert(tile->links[link].ref);
      }
      const PolygonRef ref = mesh.getPolyRefBase(tile) + static_cast<unsigned>(index);
      all[ref] = {polygon.flags, polygon.getArea(), neighbours};
    }
  }
  return all;
}

TEST(LiveMesh, KeepsRefsFlagsAreasNeighboursAndHeights) {
  TiledWorld world(3, 2);
  world.add({.x = 3, .hump = 1});
  world.add({.x = 1, .layer = 1});
  const NavMesh mesh = LiveMesh::follow(world.mesh, {.agent_climb = 0.5F})->mesh();
  EXPECT_EQ(summary(mesh), summary(world.mesh));
  EXPECT_EQ(mesh.info().polygon_count, 16U);
  EXPECT_EQ(mesh.info().def.agent_radius, 0.6F);
  EXPECT_EQ(mesh.info().def.agent_height, 1.8F);
  EXPECT_EQ(mesh.info().def.agent_climb, 0.5F);
  EXPECT_EQ(mesh.nearest_point({17, 0, 15})->polygon, world.ref(1, 1, 1));
  EXPECT_EQ(mesh.polygon(world.ref(2, 1))->tile, (TileKey{2, 1, 0}));
  EXPECT_NEAR(mesh.nearest_point({32.5F, 1, 5})->position.y, 1, 1e-4F);
  EXPECT_NEAR(mesh.nearest_point({32.5F, 0.5F, 2.5F})->position.y, 0.5F, 1e-4F);
}

TEST(LiveMesh, MakesUpForSizesThatAHeaderLeavesOut) {
  TiledWorld world(1, 1);
  dtMeshHeader& header = *world.mesh.getTileAt(0, 0, 0)->header;
  const auto sizes = [&] { return LiveMesh::follow(world.mesh).value().mesh().info().def; };
  header.walkableHeight = 0;
  header.walkableRadius = 30;
  EXPECT_EQ(sizes().agent_height, 90);
  header.walkableRadius = header.walkableClimb = -1;
  EXPECT_EQ(sizes().agent_height, 2);
  EXPECT_EQ(sizes().agent_radius, 0);
  EXPECT_EQ(sizes().agent_climb, 0);
  EXPECT_FALSE(LiveMesh::follow(world.mesh, {.agent_height = 0.0F}));
}

TEST(LiveMesh, KeepsAnOffMeshLinkAndFollowsItsFlags) {
  TiledWorld world(0, 0);
  const LinkDef jump{{9, 0, 5}, {11, 4, 5}, 0.5F, false, 8, 5, 77};
  world.add({.link = jump});
  world.add({.x = 1, .layer = 1});
  LiveMesh live = *LiveMesh::follow(world.mesh);
  const LinkDef link = live.mesh().links().at(0);
  EXPECT_EQ(world.mesh.getOffMeshConnectionByRef(static_cast<dtPolyRef>(link.ref))->userId, 77U);
  EXPECT_EQ(std::tie(link.start, link.end, link.radius, link.flags, link.area, link.user_data),
            std::tie(jump.start, jump.end, jump.radius, jump.flags, jump.area, jump.user_data));
  EXPECT_TRUE(live.mesh().find_path({18, 4, 5}, {2, 0, 5})->partial);

  Play play(live.mesh());
  const AgentId jumper = play.send({2, 0, 5}, {18, 4, 5});
  play.finish(10);
  EXPECT_EQ(play.told(jumper),
            (Told{EventType::link_started, EventType::link_ended, EventType::arrived}));

  world.mesh.setPolyFlags(static_cast<dtPolyRef>(link.ref), 0);
  EXPECT_EQ(*live.update(), (Changes{0, 1}));
  EXPECT_TRUE(live.mesh().find_path({2, 0, 5}, {18, 4, 5})->partial);
}

TEST(LiveMesh, AFullScanFindsEveryKindOfChange) {
  TiledWorld world(3, 3);
  LiveMesh live = *LiveMesh::follow(world.mesh);
  EXPECT_EQ(*live.update(), Changes{});
  world.remove(0, 0);
  world.remove(1, 1);
  world.add({3, 0});
  world.add({1, 1});
  world.mesh.setPolyFlags(world.ref(2, 2), 16);
  world.mesh.setPolyArea(world.ref(0, 2, 1), 9);
  EXPECT_EQ(*live.update(), (Changes{3, 2}));
  EXPECT_EQ(summary(live.mesh()), summary(world.mesh));
  EXPECT_EQ(*live.update(), Changes{});
}

TEST(LiveMesh, WithoutAScanOnlyWhatWasNotedChanges) {
  TiledWorld world(3, 1);
  LiveMesh live = *LiveMesh::follow(world.mesh);
  const dtPolyRef gone = world.ref(2, 0);
  world.remove(2, 0);
  for (int layer = 1; layer <= 9; ++layer) world.add({.x = 5, .layer = layer});
  world.mesh.setPolyFlags(world.ref(0, 0), 16);
  EXPECT_EQ(*live.update(only_noted), Changes{});

  ASSERT_TRUE(live.note_polygon(world.ref(0, 0)));
  live.note_tiles(40, 40);
  EXPECT_EQ(*live.update(only_noted), (Changes{0, 1}));
  // A new layer has taken the slot of the tile that is gone, so either note finds both.
  ASSERT_TRUE(live.note_polygon(gone));
  EXPECT_EQ(*live.update(only_noted), (Changes{10, 0}));
  EXPECT_EQ(summary(live.mesh()), summary(world.mesh));
}

TEST(LiveMesh, LookingFindsChangesAndLeavesThemToTheNextUpdate) {
  TiledWorld world(2, 2);
  LiveMesh live = *LiveMesh::follow(world.mesh);
  const Summary before = summary(live.mesh());
  ASSERT_TRUE(live.note_polygon(world.ref(1, 1)));
  EXPECT_FALSE(live.look());
  world.mesh.setPolyFlags(world.ref(1, 1), 16);
  world.remove(0, 0);
  EXPECT_FALSE(live.look(only_noted));
  EXPECT_TRUE(live.look());
  EXPECT_EQ(summary(live.mesh()), before);
  EXPECT_EQ(*live.update(only_noted), (Changes{1, 1}));
  EXPECT_FALSE(live.look());
}

TEST(LiveMesh, ASliceIsBoundedAndComesAroundToEveryPolygon) {
  TiledWorld world(3, 3);
  LiveMesh live = *LiveMesh::follow(world.mesh);
  for (const PolygonInfo& polygon : live.mesh().polygons()) {
    world.mesh.setPolyFlags(static_cast<dtPolyRef>(polygon.ref), 32);
  }
  for (int slice = 0; slice < 6; ++slice) {
    EXPECT_EQ(*live.update({.tiles = 0, .polygons = 3}), (Changes{0, 3}));
  }
  EXPECT_EQ(summary(live.mesh()), summary(world.mesh));
}

TEST(LiveMesh, ATileThatMovesToAnotherSlotNeverLeavesAHole) {
  TiledWorld world(3, 3);
  LiveMesh live = *LiveMesh::follow(world.mesh);
  world.remove(0, 0);
  world.remove(2, 2);
  world.add({0, 0});
  world.add({2, 2});
  for (int slice = 0; slice < world.mesh.getMaxTiles(); ++slice) {
    ASSERT_TRUE(live.update({.tiles = 1, .polygons = 0}));
    ASSERT_EQ(live.mesh().info().tile_count, 9U);
  }
  EXPECT_EQ(summary(live.mesh()), summary(world.mesh));
}

TEST(LiveMesh, ATileWithItsOldRefIsReplacedOnlyIfItsShapeIsNew) {
  TiledWorld world(2, 1);
  LiveMesh live = *LiveMesh::follow(world.mesh);
  const dtTileRef old_ref = world.mesh.getTileRefAt(1, 0, 0);
  for (const float hump : {0.0F, 1.0F}) {
    world.remove(1, 0);
    world.add({.x = 1, .hump = hump, .old_ref = old_ref});
    live.note_tiles(1, 0);
    EXPECT_EQ(live.update(only_noted)->tiles, hump == 0 ? 0U : 1U);
    EXPECT_NEAR(live.mesh().nearest_point({12.5F, hump, 5})->position.y, hump, 1e-4F);
  }
}

TEST(LiveMesh, SmallSlicesCatchUpWithRandomChanges) {
  TiledWorld world(0, 0);
  LiveMesh live = *LiveMesh::follow(world.mesh, {0.6F, 1.8F, 0.7F});
  std::mt19937 random(1);
  const auto below = [&](unsigned count) { return static_cast<unsigned char>(random() % count); };
  for (int round = 0; round < 40; ++round) {
    for (int change = 0; change < 12; ++change) {
      const int x = below(4);
      const int y = below(4);
      if (world.mesh.getTileAt(x, y, 0) == nullptr) {
        world.add({x, y});
      } else if (below(2) == 0) {
        world.remove(x, y);
      } else {
        world.mesh.setPolyArea(world.ref(x, y, below(2)), below(64));
      }
      ASSERT_TRUE(live.update({.tiles = below(3), .polygons = below(3)}));
    }
    for (int slice = 0; slice < 16; ++slice) ASSERT_TRUE(live.update({.tiles = 4, .polygons = 5}));
    ASSERT_EQ(summary(live.mesh()), summary(world.mesh)) << round;
  }
}

TEST(LiveMesh, AFaultyTileIsNamedAndChangesNothingUntilItIsGone) {
  TiledWorld world(2, 1);
  LiveMesh live = *LiveMesh::follow(world.mesh);
  const Summary before = summary(live.mesh());
  const dtMeshTile* tile = world.mesh.getTileByRef(world.add({2, 0}));
  world.add({0, 1});
  world.mesh.setPolyFlags(world.ref(0, 0), 16);
  tile->polys[1].verts[0] = 99;
  EXPECT_EQ(live.update().error().message,
            "tile (2, 0, 0), polygon 1: it names vertex 99, but there are 6");
  tile->polys[1].verts[0] = 1;
  tile->detailMeshes[0].vertBase = 50;
  EXPECT_EQ(live.update(only_noted).error().message,
            "tile (2, 0, 0), polygon 0: it names detail vertex 50, but there are 1");
  tile->detailMeshes[0].vertBase = 0;
  tile->verts[0] = NAN;
  EXPECT_TRUE(live.update().error().message.starts_with("tile (2, 0, 0), vertex 0"));
  EXPECT_FALSE(LiveMesh::follow(world.mesh));
  EXPECT_EQ(summary(live.mesh()), before);

  world.remove(2, 0);
  EXPECT_EQ(*live.update(only_noted), (Changes{1, 1}));
  EXPECT_EQ(summary(live.mesh()), summary(world.mesh));
}

TEST(LiveMesh, BadArgumentsAreRefused) {
  EXPECT_EQ(LiveMesh::follow(dtNavMesh()).error().message,
            "the dtNavMesh has not been initialised");
  TiledWorld world(0, 0);
  EXPECT_NE(LiveMesh::follow(world.mesh).error().message.find("give agent_radius"),
            std::string::npos);
  world.add({});
  EXPECT_FALSE(LiveMesh::follow(world.mesh, {.agent_height = -1}));
  LiveMesh live = *LiveMesh::follow(world.mesh);
  EXPECT_FALSE(live.note_polygon(0));
  EXPECT_FALSE(live.note_polygon(PolygonRef{1} << 40));
  EXPECT_TRUE(live.note_polygon(world.ref(0, 0, 200)));
  EXPECT_EQ(*live.update(), Changes{});
}

TEST(LiveMesh, UsesTheHostsMemoryAndNoneWhileNothingChanges) {
  struct Counts {
    int taken = 0;
    int returned = 0;
  } counts;
  const Allocator memory{[](void* context, std::size_t bytes, std::size_t alignment) {
                           ++static_cast<Counts*>(context)->taken;
                           return ::operator new (bytes, std::align_val_t{alignment});
                         },
                         [](void* context, void* block, std::size_t, std::size_t alignment) {
                           ++static_cast<Counts*>(context)->returned;
                           ::operator delete (block, std::align_val_t{alignment});
                         },
                         &counts};
  const TiledWorld world(2, 2);
  {
    LiveMesh live = *LiveMesh::follow(world.mesh, {.allocator = memory});
    const int taken = counts.taken;
    EXPECT_GT(taken, 0);
    EXPECT_TRUE(live.update());
    EXPECT_EQ(counts.taken, taken);
  }
  EXPECT_EQ(counts.returned, counts.taken);
}

TEST(LiveMesh, ACrowdWalksAroundWhatATileCacheCutsOut) {
  CachedWorld world;
  LiveMesh live = *LiveMesh::follow(world.mesh);
  EXPECT_EQ(summary(live.mesh()), summary(world.mesh));
  Play play(live.mesh());
  for (const Vec3 start : block({3, 0, 15}, 3, 4, 1.3F)) {
    play.send(start, {start.x + 24, 0, start.z}, {.radius = 0.5F});
  }
  const auto follow = [&] {
    ASSERT_EQ(world.cache.update(tick, &world.mesh), DT_SUCCESS);
    ASSERT_TRUE(live.update());
    ASSERT_EQ(summary(live.mesh()), summary(world.mesh));
  };
  play.run(0.5F, follow);

  const std::array<float, 3> middle{15, -1, 15};
  dtObstacleRef boulder = 0;
  ASSERT_EQ(world.cache.addObstacle(middle.data(), 6, 3, &boulder), DT_SUCCESS);
  play.run(0.5F, follow);
  play.finish(20, [&] {
    follow();
    for (const AgentInfo& agent : play.agents()) {
      // The cache's outlines cut corners by up to 1.3 cells.
      ASSERT_GT(apart(agent.position, {15, 0, 15}), 5);
      ASSERT_TRUE(world.mesh.isValidPolyRef(static_cast<dtPolyRef>(agent.polygon)));
    }
  });
  for (const AgentInfo& agent : play.agents()) {
    EXPECT_EQ(play.told(agent.id), Told{EventType::arrived});
  }

  EXPECT_TRUE(live.mesh().raycast({2, 0, 15}, {28, 0, 15})->hit);
  ASSERT_EQ(world.cache.removeObstacle(boulder), DT_SUCCESS);
  play.run(0.5F, follow);
  EXPECT_FALSE(live.mesh().raycast({2, 0, 15}, {28, 0, 15})->hit);
}

}  // namespace
}  // namespace throng::test
