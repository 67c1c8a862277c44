// The mesh's invariants hold through any changes of tiles, and the validator sees each breach.
#include "nav/validate.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <string>

#include "nav/valid_mesh.hpp"

namespace throng::test {
namespace {

/// In metres.
constexpr float tile_side = 12;

std::uint32_t random_below(Random& random, std::uint32_t count) {
  return static_cast<std::uint32_t>(random.next() * static_cast<float>(count));
}

/// A grid of squares with holes, bumps and links. Neighbouring tiles have different grids, so their
/// borders are split. A tile's layers lie near enough in height to compete for one border.
struct RandomTile {
  RandomTile(TileKey tile_key, float shift, std::uint32_t most_cells, Random& random)
      : key(tile_key) {
    const std::uint32_t cells = 1 + random_below(random, most_cells);
    const float size = tile_side / static_cast<float>(cells);
    const Vec3 corner{static_cast<float>(key.x) * tile_side + shift,
                      static_cast<float>(key.layer) * 1.2F, static_cast<float>(key.z) * tile_side};
    for (std::uint32_t z = 0; z <= cells; ++z) {
      for (std::uint32_t x = 0; x <= cells; ++x) {
        const std::uint32_t at = count_of(vertices);
        const float bump = random.next() < 0.1F ? 0.3F : 0;
        vertices.push_back(corner +
                           Vec3{static_cast<float>(x) * size, bump, static_cast<float>(z) * size});
        if (x == cells || z == cells || random.next() < 0.2F) continue;
        polygons.push_back({.first_index = count_of(indices), .index_count = 4});
        indices.insert(indices.end(), {at, at + 1, at + cells + 2, at + cells + 1});
      }
    }
    const auto within = [&](float reach) {
      return corner + Vec3{reach * random.next(), 0, reach * random.next()};
    };
    for (std::uint32_t left = random_below(random, 3); left > 0; --left) {
      links.push_back({.start = within(tile_side),
                       .end = within(2 * tile_side),
                       .both_ways = random.next() < 0.5F});
    }
  }

  TileDef def() const {
    return {
        .key = key, .vertices = vertices, .indices = indices, .polygons = polygons, .links = links};
  }

  TileKey key;
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<PolygonDef> polygons;
  std::vector<LinkDef> links;
};

/// Adds, replaces and removes some of 3 x 3 x 2 tiles in one call.
void change_at_random(NavMesh& mesh, float shift, std::uint32_t most_cells, Random& random) {
  const auto present = nav::SharedMesh::of(mesh).tiles();
  std::deque<RandomTile> tiles;
  std::vector<TileDef> add;
  std::vector<TileKey> remove;
  for (std::int32_t k = 0; k < 18; ++k) {
    const TileKey key{k % 3, k / 3 % 3, k / 9};
    if (random.next() < 0.1F)
      add.push_back(tiles.emplace_back(key, shift, most_cells, random).def());
    const auto is_there = [&](const nav::Tile& tile) {
      return tile.is_present() && tile.key == key;
    };
    if (random.next() < 0.08F && std::ranges::any_of(present, is_there)) remove.push_back(key);
  }
  ASSERT_TRUE(mesh.change_tiles(add, remove));
  expect_valid(mesh);
}

TEST(Validate, RandomChangesOfTilesKeepEveryInvariant) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    NavMesh mesh = NavMesh::create({}, {}).value();
    expect_valid(mesh);
    for (int change = 0; change < 60 && !HasFailure(); ++change) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", change " << change);
      change_at_random(mesh, seed % 3 == 0 ? 20000 : 0, 7, random);
    }
  }
}

TEST(Validate, RandomChangesKeepTheLandmarksOfALargeMeshInStep) {
  Random random(1);
  NavMesh mesh = NavMesh::create({.agent_height = 0.5F}, {}).value();
  int with_landmarks = 0;
  for (int change = 0; change < 40 && !HasFailure(); ++change) {
    SCOPED_TRACE(change);
    change_at_random(mesh, 0, 30, random);
    with_landmarks += nav::SharedMesh::of(mesh).landmarks().pages.empty() ? 0 : 1;
  }
  EXPECT_GT(with_landmarks, 0);
}

TEST(Validate, PuttingTilesBackGivesTheSameMeshInAnyOrder) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    std::deque<RandomTile> tiles;
    std::vector<TileDef> defs;
    for (std::int32_t k = 0; k < 18; ++k) {
      defs.push_back(tiles.emplace_back(TileKey{k % 3, k / 3 % 3, k / 9}, 0, 7, random).def());
    }
    NavMesh mesh = NavMesh::create({}, defs).value();
    const std::uint64_t before = nav::SharedMesh::of(mesh).fingerprint();
    for (int change = 0; change < 5; ++change) change_at_random(mesh, 0, 7, random);
    ASSERT_NE(nav::SharedMesh::of(mesh).fingerprint(), before);
    for (std::size_t k = 0; k < defs.size(); ++k) {
      ASSERT_TRUE(mesh.change_tiles({&defs[(7 * k + seed) % defs.size()], 1}));
    }
    EXPECT_EQ(nav::SharedMesh::of(mesh).fingerprint(), before) << seed;
  }
}

/// Write access to a mesh: rooms 0 and 3, the door 2 between them, the link 1, and the island 4.
/// Those are their places among all its polygons.
struct Damage {
  nav::PolyIndex index(std::uint32_t place) const {
    std::vector<nav::PolyIndex> all;
    mesh.each_poly([&](nav::PolyIndex one) { all.push_back(one); });
    return place == none ? none : all[place];
  }
  nav::Poly& poly(std::uint32_t at) const { return const_cast<nav::Poly&>(mesh.poly(index(at))); }
  nav::PolyDetail& detail(std::uint32_t at) const {
    return const_cast<nav::PolyDetail&>(mesh.detail(index(at)));
  }
  nav::Tile& tile(std::size_t slot) const { return const_cast<nav::Tile&>(mesh.tiles()[slot]); }
  nav::Edge& edge(std::uint32_t from, std::uint32_t to) const {
    return const_cast<nav::Edge&>(
        *std::ranges::find(mesh.edges(index(from)), index(to), &nav::Edge::neighbour));
  }

  const nav::Mesh& mesh;
};

TEST(Validate, ItNamesEachBrokenInvariant) {
  const auto expect_fault = [](const std::string& words, void (*harm)(Damage)) {
    const NavMesh mesh =
        validated(slabs({{0, 0, 10, 10}, {10, 4, 12, 5}, {12, 0, 22, 10}, {30, 0, 40, 10}},
                        {{.start = {9, 0, 9}, .end = {13, 0, 9}, .ref = 99}}));
    harm({nav::SharedMesh::of(mesh)});
    const Status status = nav::validate(nav::SharedMesh::of(mesh));
    ASSERT_FALSE(status.ok()) << words;
    EXPECT_EQ(status.error().code, ErrorCode::bad_data);
    EXPECT_NE(status.error().message.find(words), std::string::npos) << status.error().message;
  };
  expect_fault("more sides than edges", [](Damage d) { d.poly(4).side_count = 1000; });
  expect_fault("tile slot 3: its pages", [](Damage d) { d.tile(3).pages.front() = 4; });
  expect_fault("nor a piece of one", [](Damage d) { d.detail(2).source = d.index(3); });
  expect_fault("names another tile", [](Damage d) { d.detail(2).tile = 0; });
  expect_fault("wrong shape", [](Damage d) { d.poly(4).shape = nav::Shape::uneven; });
  expect_fault("same key", [](Damage d) { d.tile(1).key = d.tile(0).key; });
  expect_fault("corners or triangles", [](Damage d) { ++d.tile(0).outlines[0].corner_count; });
  expect_fault("closed ring", [](Damage d) { d.edge(4, none).b.x += 1; });
  expect_fault("unit length", [](Damage d) { d.edge(4, none).inward = {}; });
  expect_fault("points outward",
               [](Damage d) { d.edge(4, none).inward = -d.edge(4, none).inward; });
  expect_fault("right angles", [](Damage d) {
    d.edge(4, none).inward = rotate(d.edge(4, none).inward, turn_by(0.1F));
  });
  expect_fault("two-way portal", [](Damage d) { d.edge(0, 2).ways = nav::Edge::out; });
  expect_fault("not another polygon", [](Damage d) { d.edge(0, 2).neighbour = 77; });
  expect_fault("polygon 0: a neighbour does not point back",
               [](Damage d) { d.edge(0, 2).neighbour = d.index(4); });
  expect_fault("does not point back", [](Damage d) { d.edge(1, 3).ways = nav::Edge::out; });
  expect_fault("the ref index", [](Damage d) { d.detail(3).ref = 1; });
  expect_fault("in another part", [](Damage d) { d.tile(1).parts[0] = d.tile(3).parts[0]; });
  expect_fault("not connected", [](Damage d) { d.tile(3).parts[0] = d.tile(0).parts[0]; });
  expect_fault("`narrowest`", [](Damage d) { d.poly(2).narrowest = huge; });
  expect_fault("outside its box", [](Damage d) { d.detail(4).box.high.x -= 1; });
  expect_fault("box trees", [](Damage d) { d.tile(3).tree.build({}); });
}

}  // namespace
}  // namespace throng::test
