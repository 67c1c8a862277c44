// The picture of a run.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

#include "io/scene_fixture.hpp"
#include "throng/io/record.hpp"

namespace throng::test {
namespace {

using Drawing = OnTheYard;

/// A picture as it is decoded, read by places in the level.
class Print {
 public:
  Print(const io::Picture& picture, const io::Player& player)
      : bounds(player.scene().mesh.info().bounds) {
    const std::string png = picture.png(player).value();
    int height = 0;
    pixels_.reset(stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                                        static_cast<int>(png.size()), &width, &height, nullptr, 3));
  }

  int red_at(float x, float z) const {
    const float scale = 1520 / (bounds.high.x - bounds.low.x);
    const auto column = static_cast<std::ptrdiff_t>(40 + (x - bounds.low.x) * scale);
    const auto row = static_cast<std::ptrdiff_t>(40 + (z - bounds.low.z) * scale);
    return pixels_.get()[3 * (row * width + column)];
  }

  Bounds bounds;
  int width = 0;

 private:
  std::unique_ptr<stbi_uc, void (*)(void*)> pixels_{nullptr, stbi_image_free};
};

TEST_F(Drawing, ShowsTheFloorTheTrackAndTheAgent) {
  io::Player player = io::Player::create(agent_with(R"("goal": [6, 0, 0])").value()).value();
  io::Picture picture;
  while (!player.finished()) {
    ASSERT_TRUE(player.step());
    picture.record(player);
  }
  const Print print(picture, player);
  ASSERT_EQ(print.width, 1600);
  const int floor = print.red_at(-5, 5);
  EXPECT_GT(floor, print.red_at(print.bounds.low.x - 0.2F, 5));
  EXPECT_GT(print.red_at(3, 0), floor + 50);
  EXPECT_EQ(print.red_at(-3, 0), floor);
  EXPECT_GT(print.red_at(6, 0.4F), floor + 150);
}

TEST_F(Drawing, ShowsObstaclesAndClosedDoors) {
  Result<io::Scene> scene = scene_with(R"("bake": {"cell_size": 0.3, "tile_size": 16},
      "obstacles": {"rock": {"base": [-6, 0, 6], "radius": 1},
                    "beam": {"base": [-5, 0, -5], "half_x": 3, "half_z": 0.4, "yaw": 0.785}},
      "doors": {"shut": {"points": [[2, 0, 2]], "open": false}, "open": {"points": [[7, 0, 7]]}})");
  const Print print({}, io::Player::create(std::move(scene).value()).value());
  ASSERT_EQ(print.width, 1600);
  const int floor = print.red_at(7, -7);
  EXPECT_GT(print.red_at(-6, 6), floor + 50);
  EXPECT_GT(print.red_at(-3.5F, -6.5F), floor + 50);
  EXPECT_EQ(print.red_at(-3.5F, -3.5F), floor);
  EXPECT_GT(print.red_at(2, 2), floor + 50);
  EXPECT_EQ(print.red_at(7, 7), floor);
}

}  // namespace
}  // namespace throng::test
