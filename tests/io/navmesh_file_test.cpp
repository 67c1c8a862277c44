#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include "io/level_support.hpp"
#include "io/saved_forms.hpp"
#include "io/scratch.hpp"
#include "throng/navmesh.hpp"
#include "throng/navmesh_file.hpp"
#include "tools/stock/mesh_file.hpp"

namespace throng::test {
namespace {

constexpr std::uint32_t first_ref = 5U << 22;
// Offsets in `small_file`.
constexpr std::size_t tile_at = 48;
constexpr std::size_t vertices_at = tile_at + 100;
constexpr std::size_t polygons_at = vertices_at + std::size_t{10} * 12;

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

/// The small file's tile, and a copy of it 12 m further along x.
Bytes two_tiles() {
  Bytes copy = with(with(small_file(), 40, first_ref + 8), tile_at + 8, 1);
  const std::size_t link_at = copy.size() - sizeof(dtOffMeshConnection);
  std::vector<std::size_t> places{tile_at + 72, tile_at + 84, link_at, link_at + 12};
  for (std::size_t at = vertices_at; at < polygons_at; at += 12) places.push_back(at);
  for (const std::size_t at : places) {
    copy = with(copy, at, ByteReader{std::span(copy).subspan(at)}.take<float>() + 12);
  }
  Bytes file = with(with(small_file(), 8, 2), 32, std::array{2, 8});
  file.insert(file.end(), copy.begin() + 40, copy.end());
  return file;
}

template <class Test>
void in_every_form(const Bytes& stock, Test test) {
  for (const SavedForm& form : saved_forms) {
    for (const bool big_endian : {false, true}) {
      SCOPED_TRACE(testing::Message() << "form " << &form - saved_forms.data() << ", "
                                      << form.format << (big_endian ? ", big-endian" : ""));
      test(resave(stock, form, big_endian), form, big_endian);
    }
  }
}

TEST(NavmeshFile, EveryFormIsNamedAndKeepsItsRefs) {
  in_every_form(two_tiles(), [](const Bytes& bytes, const SavedForm& form, bool big_endian) {
    const Result<NavMeshFile> file = NavMeshFile::read(bytes);
    ASSERT_TRUE(file.ok()) << file.error().message;
    EXPECT_TRUE(file->format().starts_with(form.format)) << file->format();
    EXPECT_TRUE(file->format().ends_with(big_endian ? "big-endian" : "little-endian"));
    ASSERT_EQ(file->tiles().size(), form.is_bare() ? 1U : 2U);
    const PolygonRef in_set = form.is_wide() ? wide_ref(1) : first_ref + 8;
    const PolygonRef alone = form.is_wide() ? PolygonRef{1} << 48 : 4;
    EXPECT_EQ(file->tiles().back().polygons[2].ref, 2 + (form.is_bare() ? alone : in_set));
  });
}

TEST(NavmeshFile, KbEnginesFormIsMsetWithoutItsFirstFourBytes) {
  const std::vector<std::byte> mset = io::bake(slab({0, 0, 0}, 90, 20)).value();
  const auto kbengine = std::span(mset).subspan(4);
  EXPECT_EQ(NavMeshFile::kind_of(kbengine), NavMeshFileKind::tile_set);
  EXPECT_TRUE(has(NavMeshFile::read(kbengine)->format(), "KBEngine"));
  EXPECT_EQ(convert_navmesh(kbengine).value(), mset);
  EXPECT_TRUE(refused(read_navmesh(kbengine.first(kbengine.size() - 9)), "cut short"));
}

TEST(NavmeshFile, EveryFormGivesTheSameMesh) {
  in_every_form(small_file(), [](const Bytes& bytes, const SavedForm& /*form*/, bool /*order*/) {
    const NavMesh mesh = read_navmesh(bytes).value();
    EXPECT_EQ(mesh.info().def.agent_radius, 0.3F);
    EXPECT_NEAR(mesh.nearest_point({2, 1, 2})->position.y, 0.5, 1e-4);
    const PolygonInfo last = mesh.polygon(mesh.nearest_point({10, 0, 2})->polygon).value();
    EXPECT_EQ(std::pair(last.area, last.flags), std::pair(63U, 0x8004U));
    EXPECT_EQ(mesh.links().at(0).user_data, 1234U);
    EXPECT_FALSE(mesh.find_path({1, 0, 1}, {11, 0, 1})->partial);
    EXPECT_TRUE(mesh.find_path({11, 0, 1}, {1, 0, 1})->partial);
  });
}

TEST(NavmeshFile, EveryFormConvertsToWhatStockDetourLoads) {
  const Bytes stock = two_tiles();
  EXPECT_EQ(convert_navmesh(stock).value(), stock);
  in_every_form(stock, [&](const Bytes& bytes, const SavedForm& form, bool /*order*/) {
    const Bytes converted = convert_navmesh(bytes).value();
    const auto first_tile_end = std::ssize(small_file());
    EXPECT_TRUE(std::equal(stock.begin() + tile_at, stock.begin() + first_tile_end,
                           converted.begin() + tile_at));
    const auto detour = stock::load_in_detour(converted);
    ASSERT_NE(detour, nullptr);
    const dtPolyRef ref = detour->getPolyRefBase(detour->getTileAt(form.is_bare() ? 0 : 1, 0, 0));
    const Vec3 point{form.is_bare() ? 1.0F : 13.0F, 0, 2};
    EXPECT_EQ(ref, read_navmesh(form.is_wide() ? converted : bytes)->nearest_point(point)->polygon);
  });
}

TEST(NavmeshFile, ConvertsNothingThatStockDetourWouldMisread) {
  const Bytes file = small_file();
  const std::size_t last_node_at = file.size() - sizeof(dtOffMeshConnection) - 4;
  EXPECT_TRUE(refused(convert_navmesh(with(file, last_node_at, 4)), "node 5 of its tree"));
  EXPECT_TRUE(refused(convert_navmesh(with(file, last_node_at, -2)), "node 5 of its tree"));
  const Bytes roomy = resave(file, saved_forms[6], false);
  const std::size_t corner_count_at = polygons_at + 8 + 34;
  EXPECT_TRUE(refused(convert_navmesh(with(roomy, corner_count_at, std::uint8_t{7})),
                      "has 7 vertices, but stock Detour takes 6"));
}

TEST(NavmeshFile, RefusesEveryTruncationOfEveryForm) {
  in_every_form(two_tiles(), [](const Bytes& file, const SavedForm& /*form*/, bool /*order*/) {
    for (auto end = file.begin(); end != file.end(); ++end) {
      const Result<NavMesh> mesh = read_navmesh(Bytes(file.begin(), end));
      ASSERT_FALSE(mesh.ok()) << end - file.begin();
      EXPECT_EQ(mesh.error().code, ErrorCode::bad_data);
    }
  });
}

TEST(NavmeshFile, NoCorruptByteLosesPolygonsWithoutAnError) {
  for (const Bytes& file : {small_file(), resave(small_file(), saved_forms[5], true)}) {
    for (std::size_t at = 0; at < file.size(); ++at) {
      for (const int value : {0x00, 0x01, 0x7f, 0x80, 0xff}) {
        const auto mesh = read_navmesh(with(file, at, static_cast<std::uint8_t>(value)));
        EXPECT_TRUE(mesh ? mesh->info().polygon_count == 3 : !mesh.error().message.empty()) << at;
      }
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

TEST(NavmeshFile, RefusesWhatItCannotReadByName) {
  const Bytes file = small_file();
  EXPECT_TRUE(refused(read_navmesh(with(file, 0, 0x20302076)), "not a baked navmesh"));
  EXPECT_TRUE(refused(read_navmesh(with(file, 4, 2)), "version 2 is not supported"));
  const Bytes cache = save_cache({CacheCells({"....", "....", "....", "...."})});
  EXPECT_TRUE(refused(read_navmesh(cache), "tile cache"));
  EXPECT_TRUE(refused(read_navmesh(cache), "io::load_floor"));

  // Unreal's tile header is longer, and so is its set header where that holds doubles.
  Bytes unreal = resave(file, saved_forms[1], false);
  unreal.insert(unreal.begin() + 56 + 60, 16, std::byte{0});
  unreal = with(unreal, 48, static_cast<int>(unreal.size() - 56));
  EXPECT_TRUE(refused(read_navmesh(unreal), "Unreal Engine"));
  EXPECT_TRUE(refused(read_navmesh(std::span(unreal).subspan(56)), "Unreal Engine"));
  unreal.insert(unreal.begin() + 32, 24, std::byte{0});
  EXPECT_TRUE(refused(read_navmesh(unreal), "Unreal Engine"));
}

TEST(NavmeshFile, RefusesAFilePastTheLimitWithoutReadingIt) {
  const Scratch scratch;
  std::filesystem::resize_file(scratch.write("huge.bin", "TESM"), NavMeshFile::max_size + 1);
  EXPECT_TRUE(refused(load_navmesh(scratch.path("huge.bin")), "the limit is 2048 MiB"));
}

TEST(NavmeshFile, NamesTheFileThatItCannotLoad) {
  const Scratch scratch;
  EXPECT_TRUE(refused(load_navmesh(scratch.path("gone.bin")), "gone.bin: cannot read it"));
  EXPECT_TRUE(refused(load_navmesh(scratch.path("")), "cannot read it"));
  EXPECT_TRUE(refused(load_navmesh(scratch.write("no.bin", "")), "no.bin: the file is empty"));
}

}  // namespace
}  // namespace throng::test
