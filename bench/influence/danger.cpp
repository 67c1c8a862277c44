// What danger adds to a crowd's step.
#include <algorithm>
#include <cmath>
#include <random>

#include "contests.hpp"
#include "throng/crowd.hpp"

namespace throng::bench {
namespace {

/// Square metres for each enemy. Their stamps then cover a third of the field.
constexpr float room_for_an_enemy = 135;
constexpr int legs = 8;
constexpr float dt = 1.0F / 30;
constexpr int ticks = 600;
constexpr int rounds = 3;

NavMesh square_field(float side) {
  const Vec3 vertices[] = {{0, 0, 0}, {side, 0, 0}, {side, 0, side}, {0, 0, side}};
  const std::uint32_t indices[] = {0, 1, 2, 3};
  const PolygonDef polygon{.index_count = 4};
  const TileDef tile{{}, vertices, indices, {&polygon, 1}};
  return NavMesh::create({.agent_radius = 0.4F}, {&tile, 1}).value();
}

/// Everyone wanders from point to point, so that nobody comes to rest.
Crowd wanderers(std::uint32_t each, bool with_layer) {
  const float side = std::sqrt(room_for_an_enemy * static_cast<float>(each));
  Crowd crowd(square_field(side));
  const LayerId danger = with_layer ? crowd.influence().add_layer().value() : LayerId{};
  std::minstd_rand random(1);
  const auto anywhere = [&] {
    const auto along = [&] { return side * static_cast<float>(random() % 10'000) / 10'000; };
    return Vec3{along(), 0, along()};
  };
  for (std::uint32_t index = 0; index < 2 * each; ++index) {
    const bool enemy = index < each;
    const AgentId agent =
        crowd.add(anywhere(), {.radius = 0.4F, .max_speed = enemy ? 2 : 3.5F}).value();
    Vec3 route[legs];
    std::ranges::generate(route, anywhere);
    crowd.follow_route(agent, route).value();
    if (with_layer && enemy) crowd.emit(agent, danger, Stamp::square({10, 7, 4, 1})).value();
    if (with_layer && !enemy) crowd.avoid(agent, danger);
  }
  return crowd;
}

}  // namespace

Contest avoiding_enemies(std::uint32_t each) {
  Contest contest;
  for (int round = 0; round < 2 * rounds; ++round) {
    const bool with_layer = round % 2 == 1;
    Crowd crowd = wanderers(each, with_layer);
    const double total = milliseconds_of([&] {
      for (int tick = 0; tick < ticks; ++tick) contest.agreed &= crowd.step(dt).ok();
    });
    double& best = with_layer ? contest.throng : contest.plain;
    best = std::min(best, total / ticks);
    contest.agreed &= crowd.stats().awake == 2 * each;
  }
  return contest;
}

}  // namespace throng::bench
