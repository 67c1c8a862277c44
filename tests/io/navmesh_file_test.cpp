#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include "bench/stock_detour.hpp"
#include "io/scratch.hpp"
#include "throng/navmesh.hpp"
#include "throng/navmesh_file.hpp"

namespace throng::test {
namespace {

using Bytes = std::vector<std::byte>;

constexpr std::uint32_t first_ref = 5U << 22;
// Offsets in `small_file`.
constexpr std::size_t tile_at = 48;
constexpr std::size_t vertices_at = tile_at + 100;
constexpr std::size_t polygons_at = vertices_at + std::size_t{10} * 12;

template <class Value>
Bytes with(Bytes bytes, std::size_t at, Value value) {
  std::memcpy(&bytes.at(at), &value, sizeof value);
  return bytes;
}

/// Detour's own builder makes three 4 m squares in a row along x. The first has a bump in its
/// middle. A wall parts the last from the second, and a one-way link leads over it.
Bytes small_file() {
  constexpr std::uint16_t no = 0xffff;
  const std::array<std::uint16_t, 24> vertices{0, 0, 0, 0, 0, 4, 4,  0, 4, 4,  0, 0,
                                               8, 0, 4, 8, 0, 0, 12, 0, 4, 12, 0, 0};
  const std::array<std::uint16_t, 36> polygons{0, 1, 2, 3, no, no, no, no, 1,  no, no, no,
                                               3, 2, 4, 5, no, no, 0,  no, no, no, no, no,
                                               5, 4, 6, 7, no, no, no, no, no, no, no, no};
  const std::array<std::uint16_t, 3> flags{1, 2, 0x8004};
  const std::array<std::uint8_t, 3> areas{0, 7, 63};
  const std::array<unsigned, 12> details{0, 5, 0, 4, 5, 4, 4, 2, 9, 4, 6, 2};
  // The builder drops each polygon's own corners from this list, so only the bump is filled in.
  std::array<float, 39> detail_vertices{};
  std::copy_n(std::array{2.0F, 0.5F, 2.0F}.begin(), 3, &detail_vertices[12]);
  const std::array<std::uint8_t, 32> triangles{0, 1, 4, 1, 1, 2, 4, 1,  2, 3, 4, 1, 3, 0, 4, 1,
                                               0, 1, 2, 5, 0, 2, 3, 20, 0, 1, 2, 5, 0, 2, 3, 20};
  const std::array<float, 6> link{7, 0, 2, 9, 0, 2};
  const float link_radius = 0.25F;
  const std::uint16_t link_flags = 8;
  const std::uint8_t link_area = 5;
  const std::uint8_t one_way = 0;
  const unsigned link_id = 1234;
  dtNavMeshCreateParams params{.verts = vertices.data(),
                               .vertCount = 8,
                               .polys = polygons.data(),
                               .polyFlags = flags.data(),
                               .polyAreas = areas.data(),
                               .polyCount = 3,
                               .nvp = 6,
                               .detailMeshes = details.data(),
                               .detailVerts = detail_vertices.data(),
                               .detailVertsCount = 13,
                               .detailTris = triangles.data(),
                               .detailTriCount = 8,
                               .offMeshConVerts = link.data(),
                               .offMeshConRad = &link_radius,
                               .offMeshConFlags = &link_flags,
                               .offMeshConAreas = &link_area,
                               .offMeshConDir = &one_way,
                               .offMeshConUserID = &link_id,
                               .offMeshConCount = 1,
                               .bmax = {12, 1, 4},
                               .walkableHeight = 1.8F,
                               .walkableRadius = 0.3F,
                               .walkableClimb = 0.4F,
                               .cs = 1,
                               .ch = 1,
                               .buildBvTree = true};
  unsigned char* tile = nullptr;
  int size = 0;
  EXPECT_TRUE(dtCreateNavMeshData(&params, &tile, &size));
  Bytes file(tile_at + static_cast<std::size_t>(size));
  std::memcpy(&file[tile_at], tile, static_cast<std::size_t>(size));
  dtFree(tile);
  file = with(file, 0, std::array{0x4d534554, 1, 1});
  file = with(file, 12, dtNavMeshParams{{0, 0, 0}, 12, 4, 1, 1 << 22});
  return with(with(file, 40, first_ref), 44, size);
}

TEST(NavmeshFile, KeepsRefsAreasFlagsAndTheBakedBody) {
  const NavMesh mesh = read_navmesh(small_file()).value();
  EXPECT_EQ(mesh.info().polygon_count, 3U);
  EXPECT_EQ(mesh.info().def.agent_radius, 0.3F);
  EXPECT_EQ(mesh.info().def.agent_height, 1.8F);
  EXPECT_EQ(mesh.info().def.agent_climb, 0.4F);
  EXPECT_EQ(mesh.nearest_point({6, 0, 2})->polygon, first_ref + 1);
  EXPECT_EQ(mesh.polygon(first_ref + 2)->area, 63U);
  EXPECT_EQ(mesh.polygon(first_ref + 2)->flags, 0x8004U);
}

TEST(NavmeshFile, TakesHeightsFromTheDetail) {
  EXPECT_NEAR(read_navmesh(small_file())->nearest_point({2, 1, 2})->position.y, 0.5, 1e-4);
}

TEST(NavmeshFile, KeepsAWallBetweenPolygonsThatShareVertices) {
  const RayHit ray = read_navmesh(small_file())->raycast({1, 0, 1}, {11, 0, 1}).value();
  EXPECT_TRUE(ray.hit);
  EXPECT_NEAR(ray.end.position.x, 8, 1e-2);
}

TEST(NavmeshFile, KeepsOffMeshLinks) {
  const NavMesh mesh = read_navmesh(small_file()).value();
  ASSERT_EQ(mesh.links().size(), 1U);
  const LinkDef link = mesh.links()[0];
  EXPECT_EQ(link.ref, first_ref + 3);
  EXPECT_EQ(link.radius, 0.25F);
  EXPECT_EQ(link.user_data, 1234U);
  EXPECT_EQ(link.flags, 8U);
  EXPECT_EQ(link.area, 5U);
  EXPECT_FALSE(mesh.find_path({1, 0, 1}, {11, 0, 1})->partial);
  EXPECT_TRUE(mesh.find_path({11, 0, 1}, {1, 0, 1})->partial);
}

TEST(NavmeshFile, RefusesEveryTruncation) {
  const Bytes file = small_file();
  for (auto end = file.begin(); end != file.end(); ++end) {
    const Result<NavMesh> mesh = read_navmesh(Bytes(file.begin(), end));
    ASSERT_FALSE(mesh.ok()) << end - file.begin();
    EXPECT_EQ(mesh.error().code, ErrorCode::bad_data);
  }
}

TEST(NavmeshFile, NoCorruptByteLosesPolygonsWithoutAnError) {
  const Bytes file = small_file();
  for (std::size_t at = 0; at < file.size(); ++at) {
    for (const int value : {0x00, 0x01, 0x7f, 0x80, 0xff}) {
      const Result<NavMesh> mesh = read_navmesh(with(file, at, static_cast<std::uint8_t>(value)));
      EXPECT_TRUE(mesh ? mesh->info().polygon_count == 3 : !mesh.error().message.empty()) << at;
    }
  }
}

TEST(NavmeshFile, NamesThePlaceAndCauseOfCorruption) {
  const Bytes file = small_file();
  const auto patched = [&](std::size_t at, auto value) {
    return read_navmesh(with(file, at, value));
  };
  EXPECT_TRUE(refused(patched(8, 0), "byte 8: the file claims 0 tiles"));
  EXPECT_TRUE(refused(patched(8, 0x7fffffff), "cut short in tile 2"));
  EXPECT_TRUE(refused(patched(36, 2), "more than the 2 polygons"));
  EXPECT_TRUE(refused(patched(40, 0), "has no ref"));
  EXPECT_TRUE(refused(patched(tile_at + 4, 8), "byte 48: tile 1 of 1: its version is 8"));
  EXPECT_TRUE(refused(patched(tile_at + 24, -1), "-1 polygons"));
  EXPECT_TRUE(refused(patched(tile_at + 28, 0x7fffffff), "Unreal"));
  EXPECT_TRUE(refused(patched(polygons_at + 4, std::uint16_t{99}), "names vertex 99"));
  EXPECT_TRUE(refused(patched(polygons_at + 30, std::uint8_t{7}), "has 7 vertices"));
  EXPECT_FALSE(patched(vertices_at, std::numeric_limits<float>::quiet_NaN()).ok());
}

TEST(NavmeshFile, RefusesATileTwiceAndOneThatIsNotCounted) {
  const Bytes one = small_file();
  Bytes two = one;
  two.insert(two.end(), one.begin() + 40, one.end());
  EXPECT_TRUE(refused(read_navmesh(two), "more tiles follow"));
  EXPECT_TRUE(refused(read_navmesh(with(two, 8, 2)), "two tiles lie at (0, 0)"));
}

TEST(NavmeshFile, RefusesOtherFormsByName) {
  const Bytes file = small_file();
  const auto starting = [&](const char* magic) {
    return read_navmesh(with(file, 0, std::array{magic[0], magic[1], magic[2], magic[3]}));
  };
  EXPECT_TRUE(refused(starting("MSET"), "big-endian"));
  EXPECT_TRUE(refused(starting("TEST"), "tile cache"));
  EXPECT_TRUE(refused(starting("TASM"), "MSAT"));
  EXPECT_TRUE(refused(starting("VAND"), "bare Detour tile"));
  EXPECT_TRUE(refused(starting("v 0 "), "not a baked navmesh"));
  EXPECT_TRUE(refused(read_navmesh(with(file, 4, 0x8802)), "recast4j"));
  Bytes wide = file;
  wide.insert(wide.begin() + 44, 8, std::byte{0});
  EXPECT_TRUE(refused(read_navmesh(wide), "64-bit"));
}

TEST(NavmeshFile, NamesTheFileThatItCannotLoad) {
  const Scratch scratch;
  EXPECT_TRUE(refused(load_navmesh(scratch.path("gone.bin")), "gone.bin: cannot read it"));
  EXPECT_TRUE(refused(load_navmesh(scratch.path("")), "cannot read it"));
  EXPECT_TRUE(refused(load_navmesh(scratch.write("no.bin", "")), "no.bin: the file is empty"));
}

class PublicNavmeshes : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(path(""))) GTEST_SKIP() << path("") << " is absent";
  }
  static std::string path(const std::string& name) {
    return THRONG_SAMPLE_DIR "/navmeshes/" + name;
  }
};

TEST_F(PublicNavmeshes, LoadWithAllTheirPolygons) {
  for (const auto& [name, count] :
       {std::pair{"dotrecast_dungeon_all_tiles_navmesh_32bit.bin", 143U},
        {"godetour_offmeshcons.bin", 121U},
        {"godetour_solo_dungeon.bin", 100U},
        {"rnjs_tiled.bin", 404U}}) {
    const Result<NavMesh> mesh = load_navmesh(path(name));
    ASSERT_TRUE(mesh.ok()) << mesh.error().message;
    EXPECT_EQ(mesh->info().polygon_count + mesh->info().link_count, count) << name;
  }
}

TEST_F(PublicNavmeshes, InOtherFormsAreRefusedByName) {
  EXPECT_TRUE(refused(load_navmesh(path("dotrecast_all_tiles_navmesh.bin")), "64-bit"));
  EXPECT_TRUE(refused(load_navmesh(path("dotrecast_all_tiles_tilecache.bin")), "tile cache"));
  EXPECT_TRUE(refused(load_navmesh(path("recast4j_set_ccompat_be.bin")), "big-endian"));
  EXPECT_TRUE(refused(load_navmesh(path("recast4j_set_native_le.bin")), "recast4j's"));
  EXPECT_TRUE(refused(load_navmesh(path("navmeshscene_nav_test.tile.bin")), "MSAT"));
  EXPECT_TRUE(refused(load_navmesh(path("single_tile_dungeon.bin")), "bare Detour tile"));
}

}  // namespace
}  // namespace throng::test
