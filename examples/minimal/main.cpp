// Two agents swap places on a square of floor.
#include <array>
#include <cstdio>
#include <throng/throng.hpp>

int main() {
  // A game would call throng::load_navmesh("level.bin") instead.
  const std::array<throng::Vec3, 4> corners{{{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}}};
  const std::array<std::uint32_t, 4> indices{0, 1, 2, 3};
  const throng::PolygonDef square{.index_count = 4};
  const throng::TileDef tile{.vertices = corners, .indices = indices, .polygons = {&square, 1}};
  throng::Crowd crowd(throng::NavMesh::create({}, {&tile, 1}).value());

  const throng::AgentId knight = crowd.add({-6, 0, 0}, {.user_data = 1}).value();
  const throng::AgentId ogre = crowd.add({6, 0, 0}, {.radius = 0.9F, .user_data = 2}).value();
  crowd.move_to(knight, {6, 0, 0});
  crowd.move_to(ogre, {-6, 0, 0});

  int arrivals = 0;
  for (int tick = 1; tick <= 300 && arrivals < 2; ++tick) {
    crowd.step(1.0F / 30);
    for (const throng::Event& event : crowd.events()) {
      if (event.type != throng::EventType::arrived) continue;
      std::printf("agent %d arrived at tick %d\n", static_cast<int>(event.user_data), tick);
      ++arrivals;
    }
  }
  return arrivals == 2 ? 0 : 1;
}
