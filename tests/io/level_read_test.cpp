// Reading every format of level but OBJ, and telling them apart.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <nlohmann/json.hpp>

#include "io/level_support.hpp"

namespace throng::test {
namespace {

using io::Level;
using io::LevelFormat;
using io::read_level;
using Faces = std::vector<std::array<Vec3, 3>>;

std::string replaced(std::string text, std::string_view old_part, std::string_view new_part) {
  return text.replace(text.find(old_part), old_part.size(), new_part);
}

template <class Number>
std::string bytes_of(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

Faces faces_of(const Result<Level>& level) {
  EXPECT_TRUE(level.ok()) << level.error().message;
  if (!level) return {};
  Faces faces;
  for (const auto& [a, b, c] : level->triangles) {
    faces.push_back({level->vertices[a], level->vertices[b], level->vertices[c]});
  }
  return faces;
}

/// Four corners, 16 bytes apart, then four indices.
const std::string square_data = bytes_of<float>({0, 0, 0, 9, 0, 0, 1, 9, 1, 0, 0, 9, 1, 0, 1, 9}) +
                                bytes_of<std::uint16_t>({0, 1, 2, 3});
const std::string square_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
  "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 4}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"}],
  "bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16},
                  {"buffer": 0, "byteOffset": 64, "byteLength": 8}],
  "buffers": [{"uri": "my%20square.bin", "byteLength": 72}]})";
constexpr Vec3 p0{0, 0, 0};
constexpr Vec3 p1{0, 0, 1};
constexpr Vec3 p2{1, 0, 0};
constexpr Vec3 p3{1, 0, 1};

Result<Level> read_gltf(const std::string& text) {
  return read_among(text, {{"maps/my square.bin", square_data}});
}

Result<Level> changed_gltf(std::string_view old_part, std::string_view new_part) {
  return read_gltf(replaced(square_gltf, old_part, new_part));
}

std::string square_glb() {
  std::string json = replaced(square_gltf, R"("uri": "my%20square.bin", )", "");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t size) { return bytes_of({static_cast<std::uint32_t>(size)}); };
  return "glTF" + word(2) + word(28 + json.size() + 72) + word(json.size()) + "JSON" + json +
         word(72) + std::string("BIN\0", 4) + square_data;
}

const std::string yard_gset =
    "f Meshes/my yard.obj\n"
    "s 0.250000 0.100000 1.800000 0.500000 0.400000 50.000000 7.000000 19.000000 12.000000 "
    "1.500000 5.000000 4.000000 2.000000 1 -10.0 -1.0 -9.0 10.0 1.0 9.0 32.000000\n"
    "c 1.0 2.0 3.0  4.0 5.0 6.0  0.7 0 5 8\n"
    "v 3 1 -1.0 5.0\n0.0 0.0 0.0\n0.0 0.0 4.0\n4.0 0.0 0.0\n";
const std::string small_map = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const std::string small_scen =
    "version 1\n0\t/home/a b/small.map\t4\t2\t0\t0\t2\t0\t2.0\n"
    "0\t/home/a b/small.map\t4\t2\t3\t1\t3\t1\t0\n";
const LevelFiles neighbours{{"maps/my yard.obj", std::string(yard)}, {"small.map", small_map}};

TEST(LevelFormats, AreToldFromContent) {
  for (const auto& [content, format] : std::map<std::string, std::optional<LevelFormat>>{
           {std::string(yard), LevelFormat::obj},
           {"# a\n\ns off\nf 1/1 2/2 3/3\n", LevelFormat::obj},
           {"\xEF\xBB\xBF" + square_gltf, LevelFormat::gltf},
           {square_glb(), LevelFormat::glb},
           {yard_gset, LevelFormat::gset},
           {yard_gset.substr(yard_gset.find('\n')), LevelFormat::gset},
           {small_map, LevelFormat::grid},
           {small_scen, LevelFormat::grid_trips},
           {R"({"level": "asset", "layers": {"nodes": {}}})", std::nullopt},
           {"/* A scene:\nv 1 2 3\n*/ {}", std::nullopt},
           {"{ // \"asset\": 1\n}", std::nullopt},
           {std::string("TESM\1\0\0\0\nv 1 2 3", 16), std::nullopt},
           {"", std::nullopt}}) {
    EXPECT_EQ(io::level_format(content), format) << content;
  }
  EXPECT_STREQ(io::format_name(LevelFormat::obj), "Wavefront OBJ");
  EXPECT_TRUE(refused(read_level("Kaydara FBX Binary"), "this is FBX"));
  EXPECT_TRUE(refused(read_level("version https://git-lfs.example/spec/v1\n"), "Git LFS"));
  EXPECT_TRUE(refused(read_level(""), "empty"));
}

TEST(LevelFormats, NameNoFileWithoutAPath) {
  for (const std::string& content : {square_gltf, yard_gset, small_scen}) {
    EXPECT_TRUE(refused(read_level(content), "needs LevelOptions::path"));
  }
}

TEST(LevelFormats, EveryTruncationIsRefusedOrIsALesserLevel) {
  for (const std::string& whole : {square_gltf, square_glb(), small_map.substr(0, 42)}) {
    ASSERT_TRUE(read_gltf(whole).ok());
    for (std::size_t size = 0; size < whole.size(); ++size) {
      EXPECT_FALSE(read_gltf(whole.substr(0, size)).ok()) << whole.substr(0, size);
    }
  }
  // These formats have no end mark. A cut can lose the last things, but changes no other.
  const auto starts = [](const auto& all, const auto& first) {
    return first.size() <= all.size() && std::equal(first.begin(), first.end(), all.begin());
  };
  for (const std::string& whole : {std::string(yard), yard_gset, small_scen}) {
    const Level all = read_among(whole, neighbours).value();
    for (std::size_t size = 0; size < whole.size(); ++size) {
      const Result<Level> level = read_among(whole.substr(0, size), neighbours);
      if (!level) continue;
      EXPECT_TRUE(starts(all.vertices, level->vertices)) << size;
      EXPECT_EQ(level->grid.cells, all.grid.cells) << size;
      for (const io::VolumeDef& volume : level->volumes) EXPECT_EQ(volume.outline.size(), 3U);
      for (const LinkDef& link : level->links) EXPECT_EQ(link.flags, 8U);
      for (const io::Trip& trip : level->trips) EXPECT_GE(trip.goal.x, 2.5);
    }
  }
}

TEST(Gltf, ReadsBuffersBesideItWithinItAndInAGlb) {
  const Faces expected{{p0, p1, p2}};
  EXPECT_EQ(faces_of(read_gltf(square_gltf)), expected);
  EXPECT_EQ(read_gltf(square_gltf)->files, std::vector<std::string>{"maps/my square.bin"});
  EXPECT_EQ(faces_of(read_level(square_glb())), expected);
  EXPECT_EQ(faces_of(changed_gltf(R"("byteOffset": 64)", R"("byteOffset": 64.00)")), expected);
  const char* const uri =
      "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAQQQAAAAAAAAAAAACAPwAAEEEAAIA/"
      "AAAAAAAAAAAAABBBAACAPwAAAAAAAIA/AAAQQQAAAQACAAMA";
  EXPECT_EQ(faces_of(read_level(replaced(square_gltf, "my%20square.bin", uri))), expected);
  EXPECT_TRUE(refused(read_among(square_gltf, {}), "maps/my square.bin is not there"));
}

TEST(Gltf, NoTextureMatters) {
  EXPECT_EQ(faces_of(changed_gltf(R"("scenes")", R"("textures": [{"source": 9}],
      "images": [{"uri": "gone.png"}, {"bufferView": 99}, {"uri": "data:image/png;base64,AA"}],
      "extensionsRequired": ["KHR_texture_basisu"], "scenes")")),
            (Faces{{p0, p1, p2}}));
}

TEST(Gltf, AppliesTransformsFromChildToParent) {
  // The child doubles and lifts. The parent turns Z to X, and moves.
  const char* const nodes =
      R"({"children": [1], "rotation": [0, 1, 0, 1], "translation": [5, 0, 0]},
      {"mesh": 0, "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,3,0,1]}, {"mesh": 0})";
  const std::string text = replaced(square_gltf, R"({"mesh": 0})", nodes);
  EXPECT_EQ(faces_of(read_gltf(text)), (Faces{{{{5, 3, 0}, {7, 3, 0}, {5, 3, -2}}}}));
  EXPECT_EQ(faces_of(read_gltf(replaced(text, R"({"nodes": [0]})", ""))).size(), 2U) << "no scene";
}

TEST(Gltf, AMirroredNodeStillFacesUp) {
  const std::string mirrored = R"({"mesh": 0, "scale": [-1, 1, 1]})";
  EXPECT_EQ(faces_of(changed_gltf(R"({"mesh": 0})", mirrored)), (Faces{{p0, {-1, 0, 0}, p1}}));
  const std::string twice = R"({"children": [1], "scale": [-1, 1, 1]},)" + mirrored;
  EXPECT_EQ(faces_of(changed_gltf(R"({"mesh": 0})", twice)), (Faces{{p0, p1, p2}}));
}

TEST(Gltf, ADoubleSidedMaterialMakesEitherSideFloor) {
  const std::string unused =
      replaced(square_gltf, R"("scenes")", R"("materials": [{"doubleSided": true}], "scenes")");
  EXPECT_EQ(read_gltf(unused)->settings.winding, std::nullopt);
  EXPECT_EQ(read_gltf(replaced(unused, R"("mode": 4)", R"("material": 0)"))->settings.winding,
            io::Winding::either);
}

TEST(Gltf, ReadsStripsAndFansAndPassesOverLines) {
  const auto in_mode = [](const char* mode) {
    return changed_gltf(R"("indices": 1, "mode": 4)", mode);
  };
  EXPECT_EQ(faces_of(in_mode(R"("mode": 5)")), (Faces{{p0, p1, p2}, {p1, p3, p2}}));
  EXPECT_EQ(faces_of(in_mode(R"("mode": 6)")), (Faces{{p1, p2, p0}, {p2, p3, p0}}));
  EXPECT_TRUE(refused(in_mode(R"("mode": 1)"), "no faces"));
}

TEST(Gltf, ReadsSparseAndQuantisedAccessorsAndInstances) {
  // Vertex 1 takes the place of vertex 3.
  const std::string sparse =
      replaced(square_gltf, R"("type": "VEC3")", R"("type": "VEC3", "sparse": {
      "count": 1, "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5123},
      "values": {"bufferView": 0, "byteOffset": 48}})");
  EXPECT_EQ(faces_of(read_gltf(sparse)), (Faces{{p0, p3, p2}}));
  const std::string viewless = replaced(sparse, R"("bufferView": 0, )", "");
  EXPECT_EQ(faces_of(read_gltf(viewless)), (Faces{{p0, p3, p0}}));
  EXPECT_TRUE(refused(read_gltf(replaced(viewless, R"("count": 4)", R"("count": 90000000)")),
                      "more elements than"));
  EXPECT_TRUE(refused(read_gltf(replaced(sparse, R"("count": 4)", R"("count": 1)")), "must rise"));
  EXPECT_TRUE(refused(read_gltf(replaced(sparse, "48", "56")), "end past buffer view 0"));

  // The float 1 has the bytes 0, 0, -128 and 63.
  EXPECT_EQ(faces_of(changed_gltf("5126", R"(5120, "normalized": true)")),
            (Faces{{p0, p0, {0, 0, -1}}}));
  const Faces copies = faces_of(changed_gltf(R"("mesh": 0)", R"("mesh": 0, "extensions": {
      "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}})"));
  ASSERT_EQ(copies.size(), 4U);
  EXPECT_EQ(copies[3], (std::array<Vec3, 3>{p3, {1, 0, 2}, {2, 0, 1}}));
}

TEST(Gltf, ChecksEveryIndexAndOffset) {
  for (const auto& [old_part, new_part, message] : std::vector<std::array<const char*, 3>>{
           {R"("scenes")", R"("scene": 1, "scenes")", "names scene 1"},
           {"[0]", "[1]", "names node 1"},
           {R"("mesh": 0)", R"("mesh": 1)", "node 0: it names mesh 1"},
           {R"("mesh": 0)", R"("children": [0])", "its own ancestor"},
           {R"("mesh": 0)", R"("mesh": 0, "scale": [1])", "wrong count"},
           {R"("mesh": 0)", R"("mesh": 0, "scale": [1e300, 1, 1])", "must be finite"},
           {R"("POSITION": 0)", R"("POSITION": 2)", "mesh 0: it names accessor 2"},
           {R"("POSITION": 0)", R"("POSITION": 1)", "accessor 1: its type"},
           {R"("indices": 1)", R"("indices": -2)", "indices is -2, but must be a whole number"},
           {R"("mode": 4)", R"("mode": 7)", "7 is no mode"},
           {R"("bufferView": 0)", R"("bufferView": 2)", "names buffer view 2"},
           {R"("bufferView": 0)", R"("bufferView": 0, "byteOffset": 8)", "end past buffer view 0"},
           {R"("count": 4)", R"("count": 1152921504606846977)", "end past buffer view 0"},
           {R"("count": 4)", R"("count": 2)", "names vertex 2, but there are 2"},
           {"5123", "5122", "not unsigned"},
           {"5126", "5130", "no type of component"},
           {R"("buffer": 0)", R"("buffer": 1)", "names buffer 1"},
           {R"("byteOffset": 64)", R"("byteOffset": 4000000000000000000)", "past the 72 bytes"},
           {R"("byteStride": 16)", R"("byteStride": 8)", "only 8 apart"},
           {R"("byteOffset": 64)", R"("byteOffset": -4)", "byteOffset is -4"},
           {"2.0", "1.0", "glTF 1"}}) {
    EXPECT_TRUE(refused(changed_gltf(old_part, new_part), message));
  }
  std::string glb = square_glb();
  glb[glb.size() - 80] = 76;
  EXPECT_TRUE(refused(read_level(glb), "ends past the file's end"));
  EXPECT_TRUE(refused(read_level(replaced(square_glb(), ": 72", ":  0")),
                      "past the 0 bytes of its buffer"));
}

TEST(Gltf, ReadsAPlusInANameALongerBufferAndSparseIndicesWithNoView) {
  const Faces expected{{p0, p1, p2}};
  EXPECT_EQ(faces_of(read_among(replaced(square_gltf, "my%20square", "a+b%2Bc%"),
                                {{"maps/a+b+c%.bin", square_data + "padding"}})),
            expected);
  EXPECT_EQ(faces_of(changed_gltf(R"({"bufferView": 1, "componentType": 5123,)", R"({"sparse": {
      "count": 2, "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5123},
      "values": {"bufferView": 1, "byteOffset": 2}}, "componentType": 5123,)")),
            expected);
}

TEST(Gltf, ReadsMeshoptCompression) {
  std::string vertices(meshopt_encodeVertexBufferBound(4, 16), '\0');
  vertices.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(vertices.data()),
                                             vertices.size(), square_data.data(), 4, 16));
  const std::array<unsigned, 3> corners{0, 1, 2};
  std::string indices(meshopt_encodeIndexBufferBound(3, 4), '\0');
  indices.resize(meshopt_encodeIndexBuffer(reinterpret_cast<unsigned char*>(indices.data()),
                                           indices.size(), corners.data(), 3));
  nlohmann::json json = nlohmann::json::parse(square_gltf);
  json["extensionsRequired"] = {"EXT_meshopt_compression"};
  json["buffers"] = {
      {{"byteLength", 72}, {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}},
      {{"uri", "packed.bin"}, {"byteLength", vertices.size() + indices.size()}}};
  const auto packed = [&](int view) -> nlohmann::json& {
    return json["bufferViews"][view == 0 ? 0U : 1U]["extensions"]["EXT_meshopt_compression"];
  };
  packed(0) = {{"buffer", 1},
               {"byteLength", vertices.size()},
               {"byteStride", 16},
               {"count", 4},
               {"mode", "ATTRIBUTES"}};
  packed(1) = {{"buffer", 1},
               {"byteOffset", vertices.size()},
               {"byteLength", indices.size()},
               {"byteStride", 2},
               {"count", 3},
               {"mode", "TRIANGLES"}};
  const auto read = [&] {
    return read_among(json.dump(), {{"maps/packed.bin", vertices + indices}});
  };
  EXPECT_EQ(faces_of(read()), (Faces{{p0, p1, p2}}));
  packed(1)["count"] = 4;
  EXPECT_TRUE(refused(read(), "buffer view 1: its meshopt mode"));
  packed(0)["count"] = 4'000'000'000U;
  EXPECT_TRUE(refused(read(), "the limit is 1024 MiB"));
  packed(0)["count"] = 400;
  EXPECT_TRUE(refused(read(), "buffer view 0: its meshopt data is corrupt"));
}

TEST(Gltf, ReadsDracoCompression) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int points = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  builder.SetAttributeValuesForFace(points, draco::FaceIndex(0), &p0, &p1, &p2);
  draco::Encoder encoder;
  encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
  draco::EncoderBuffer packed;
  ASSERT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
  nlohmann::json json = nlohmann::json::parse(square_gltf);
  json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
  for (nlohmann::json& accessor : json["accessors"]) accessor.erase("bufferView");
  json["buffers"][0]["byteLength"] = packed.size();
  json["bufferViews"] = {{{"buffer", 0}, {"byteLength", packed.size()}}};
  json["meshes"][0]["primitives"][0]["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", 0}, {"attributes", {{"POSITION", points}}}};
  const auto read = [&] {
    return read_among(json.dump(), {{"maps/my square.bin", {packed.data(), packed.size()}}});
  };
  EXPECT_EQ(faces_of(read()), (Faces{{p0, p1, p2}}));
  json["bufferViews"][0]["byteLength"] = 9;
  EXPECT_TRUE(refused(read(), "mesh 0: its Draco data is corrupt"));
}

TEST(Gltf, RefusesAnUnknownExtensionThatItNeedsByName) {
  EXPECT_TRUE(refused(changed_gltf("{", R"({"extensionsRequired": ["ACME_bent_space"], )"),
                      "ACME_bent_space"));
}

TEST(Gltf, RefusesWhatIsPastItsLimitsBeforeMakingRoom) {
  const std::string deep = R"("extras": )" + std::string(9999, '[') + std::string(9999, ']');
  EXPECT_TRUE(refused(changed_gltf(R"("mesh": 0)", deep), "no faces"));
  // 6,000 nodes each show 6,000 primitives.
  std::string nodes = R"({"mesh": 0})";
  std::string primitives = R"("primitives": [)";
  for (int i = 0; i < 6000; ++i) {
    nodes += R"(, {"mesh": 0})";
    primitives += R"({"attributes": {"POSITION": 0}}, )";
  }
  const std::string text =
      replaced(replaced(square_gltf, R"({"nodes": [0]})", ""), R"({"mesh": 0})", nodes);
  EXPECT_TRUE(refused(read_gltf(replaced(text, R"("primitives": [)", primitives)),
                      "limit of 33554432 triangles"));
}

TEST(Gset, HasTheMeshTheSettingsTheLinksAndTheVolumes) {
  const Level level = read_among(yard_gset, neighbours).value();
  EXPECT_EQ(level.triangles.size(), 2U);
  EXPECT_EQ(level.files, std::vector<std::string>{"maps/my yard.obj"});
  const io::BakeSettings& own = level.settings;
  EXPECT_EQ((std::array{*own.cell_size, *own.cell_height, *own.agent_height, *own.agent_radius,
                        *own.agent_climb, *own.max_slope, *own.max_edge_error, *own.detail_distance,
                        *own.detail_error}),
            (std::array<float, 9>{0.25F, 0.1F, 1.8F, 0.5F, 0.4F, 50, 1.5F, 4, 2}));
  EXPECT_EQ((std::array{*own.min_region_size, *own.merge_region_size, *own.max_edge_length,
                        *own.polygon_vertices, *own.tile_size}),
            (std::array{7U, 19U, 48U, 5U, 32U}));
  EXPECT_EQ(own.partition, io::Partition::monotone);
  EXPECT_EQ(own.bounds->low, (Vec3{-10, -1, -9}));
  EXPECT_EQ(own.bounds->high, (Vec3{10, 1, 9}));

  const LinkDef link = level.links.at(0);
  EXPECT_EQ((std::array{link.start, link.end}), (std::array<Vec3, 2>{{{1, 2, 3}, {4, 5, 6}}}));
  EXPECT_EQ(std::tuple(link.radius, link.both_ways, link.area, link.flags, link.user_data),
            std::tuple(0.7F, false, 5U, 8U, 1000U));
  const io::VolumeDef volume = level.volumes.at(0);
  EXPECT_EQ(volume.outline, (std::vector<Vec3>{{0, 0, 0}, {0, 0, 4}, {4, 0, 0}}));
  EXPECT_EQ(std::tuple(volume.low, volume.high, volume.area, volume.flags),
            std::tuple(-1.0F, 5.0F, 1U, 2U));
}

TEST(Gset, FindsItsMeshFromTheDemosFolderOrItsOwn) {
  for (const char* place : {"maps/Meshes/a.obj", "maps/a.obj", "Meshes/a.obj"}) {
    EXPECT_TRUE(read_among("f Meshes\\a.obj \r\n", {{place, std::string(yard)}}).ok()) << place;
  }
  EXPECT_TRUE(refused(read_among("f Meshes/a.obj", {}), "put a.obj in this file's folder"));
  EXPECT_TRUE(refused(read_among("f level", {{"maps/level", "f level"}}), "is needed"));
  EXPECT_TRUE(refused(read_among("f a", {{"maps/a", "v 1 2"}}), "maps/level: maps/a: line 1"));
}

TEST(Gset, NamesTheLineAndCauseOfAFault) {
  for (const auto& [old_part, new_part, message] : std::vector<std::array<const char*, 3>>{
           {"0.250000", "0,25", "line 2: \"0,25\" is not a number"},
           {"0.250000 ", "", "line 2: a line of settings needs 21 numbers, but has 20"},
           {"0.250000", "0", "line 2: the cell size"},
           {" 5.000000", " 12.000000", "line 2: polygon_vertices is 12"},
           {" 1 -10", " 3 -10", "line 2: partition is 3"},
           {"0 5 8", "0 64 8", "line 3: the link's area is 64"},
           {"v 3", "v 99999999", "line 4: the volume's count of corners"},
           {"v 3", "v 4", "ends after 3 of the volume's 4 corners"},
           {"c 1.0", "x 1.0", "line 3: \"x\" is not a statement"},
           {"c 1.0", "f 1.0", "line 3: a .gset names one mesh"},
           {"f Meshes/my yard.obj", "", "no line \"f FILE\""}}) {
    EXPECT_TRUE(refused(read_among(replaced(yard_gset, old_part, new_part), neighbours), message));
  }
}

TEST(MovingAi, ReadsCellsAndTrips) {
  const std::vector<std::uint8_t> cells{1, 1, 1, 0, 0, 0, 0, 1};
  const char* const windows =
      "\xEF\xBB\xBFtype octile\r\nwidth 4\r\nheight 2\r\nmap \r\n.GS@ \r\nOTW.\r\n\r\n";
  EXPECT_EQ(read_level(windows)->grid.cells, cells);
  const Level level = read_among(small_scen, neighbours).value();
  EXPECT_EQ(level.grid.width, 4U);
  EXPECT_EQ(level.grid.cells, cells);
  ASSERT_EQ(level.trips.size(), 2U);
  EXPECT_EQ(level.trips[0].goal, (Vec3{2.5, 0, 0.5}));
  EXPECT_EQ(level.trips[1].start, (Vec3{3.5, 0, 1.5}));
  EXPECT_TRUE(read_among("version 1.0\n7 small.map 4 2 0 0 1 0 1.00", neighbours).ok());
  const char* const table = "\"version 1\"\t\"\"\n7\t\"small.map\"\t4.0\t2\t\"0\"\t0\t1.0\t0\t1,5";
  EXPECT_EQ(read_among(table, neighbours)->trips.at(0).goal, (Vec3{1.5, 0, 0.5}));
}

TEST(MovingAi, ATripInABlockedCellIsLeftOutWithAWarning) {
  const std::string text = replaced(small_scen, "\t2\t0\t2.0", "\t3\t0\t2.0");
  const Level level = read_among(text, neighbours).value();
  ASSERT_EQ(level.trips.size(), 1U);
  EXPECT_EQ(level.trips[0].start, (Vec3{3.5, 0, 1.5}));
  EXPECT_TRUE(has(level.warnings.at(0), "left out: 1, from line 2"));
  EXPECT_TRUE(
      refused(read_among(replaced(text, "\t3\t1\t3", "\t2\t1\t3"), neighbours), "every trip"));
}

TEST(MovingAi, NamesTheLineAndCauseOfAFault) {
  for (const auto& [whole, old_part, new_part, message] : std::vector<std::array<std::string, 4>>{
           {small_map, "height 2", "height 4294967298", "line 2: the level is over the limit"},
           {small_map, "height 2", "height -2", "line 2: \"-2\" is not a number"},
           {small_map, "height 2", "height 1", "line 6: the grid has more rows"},
           {small_map, "height 2", "height 3", "ends after 2 of the grid's 3 rows"},
           {small_map, "height 2\n", "", "needs a height"},
           {small_map, "OTW.", "OTW", "line 6: the row has 3 cells"},
           {small_map, "OTW.", "O?W.", "line 6: \"?\" in column 2"},
           {small_scen, "version 1", "version 2", "line 1: \"version 2\""},
           {small_scen, "\t3\t1\t3", "\t3\t2\t3", "line 3: the start (3, 2) is outside"},
           {small_scen, "4\t2\t3", "8\t4\t3", "line 3: the trip is for a map 8 wide"},
           {small_scen, "small.map\t4\t2\t3", "big.map\t4\t2\t3", "a second map"},
           {small_scen, "small.map", "big.map", "put big.map in"}}) {
    EXPECT_TRUE(refused(read_among(replaced(whole, old_part, new_part), neighbours), message));
  }
}

}  // namespace
}  // namespace throng::test
