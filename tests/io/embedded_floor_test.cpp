// A scene that holds its floor's file itself.
#include <gmock/gmock.h>

#include "io/scene_fixture.hpp"

namespace throng::test {
namespace {

Result<io::Scene> scene_holding(const std::string& uri) {
  return io::read_scene(R"({"duration": 1, "bake": {"as_navmesh": true}, "level": ")" + uri + "\"}",
                        "scene.json");
}

TEST(EmbeddedFloor, IsReadFromADataUriAndOpensNoFile) {
  // "v 0 0 0", "v 0 0 9", "v 7 0 0" and "f 1 2 3".
  const io::Scene scene =
      scene_holding("data:model/obj;base64,diAwIDAgMAp2IDAgMCA5CnYgNyAwIDAKZiAxIDIgMwo=").value();
  EXPECT_EQ(scene.mesh.info().bounds.high, (Vec3{7, 0, 9}));
  EXPECT_TRUE(scene.files.empty());
}

TEST(EmbeddedFloor, ThatIsFaultyIsRefusedWithItsKeyAndTheCause) {
  for (const auto& [uri, cause] : {std::pair("data:,v 0 0 0", "needs \";base64,\""),
                                   std::pair("data:;base64,", "the file is empty"),
                                   std::pair("data:;base64,aGVsbG8=", "starts with \"hello\"")}) {
    const std::string message = scene_holding(uri).error().message;
    EXPECT_THAT(message, testing::StartsWith("scene.json: level: "));
    EXPECT_THAT(message, testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace throng::test
