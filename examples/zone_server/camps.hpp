// The zone's monsters, as a designer would list them for examples/market/market.obj.
#pragma once

#include <throng/crowd.hpp>
#include <vector>

namespace zone {

inline constexpr std::uint32_t monster_layer = 1;
inline constexpr std::uint32_t player_layer = 2;

struct Breed {
  float radius = 0.4F;
  float run_speed = 4;
  float reach = 1.5F;
  float min_range = 0;  ///< Above zero for one that shoots.
  int health = 2;       ///< In blows.
  int priority = 0;
};

inline constexpr Breed wolf{.run_speed = 5};
inline constexpr Breed bandit{.radius = 0.45F, .run_speed = 3.8F, .reach = 1.7F};
inline constexpr Breed archer{.run_speed = 3.5F, .reach = 9, .min_range = 5, .health = 1};
inline constexpr Breed imp{.radius = 0.35F, .run_speed = 4.5F, .reach = 1.2F, .health = 1};
inline constexpr Breed boss{
    .radius = 1.3F, .run_speed = 2.8F, .reach = 2.6F, .health = 14, .priority = 1};

/// Monsters that come to each other's help.
struct Camp {
  const char* name;
  std::vector<throng::Vec3> points;  ///< One to wander around, or more to patrol.
  float view_angle;                  ///< Radians. 0 is all around.
  std::vector<Breed> members;
};

inline const std::vector<Camp> camps{
    {"wolves", {{-33, 0, 14}}, 0, std::vector(9, wolf)},
    {"bandits", {{4, 0, 17}}, 0, {bandit, bandit, bandit, bandit, bandit, archer, archer, archer}},
    {"gate patrol", {{-15, 0, -16}, {-14, 0, 0}, {-15, 0, 15}}, 2.2F, {bandit, bandit, archer}},
    {"square patrol",
     {{-2, 0, -11}, {22, 0, -13}, {23, 0, 2}, {12, 0, -2}},
     2.2F,
     {bandit, bandit}},
    {"lair", {{40, 0, 3}}, 0, {boss, imp, imp, imp, imp, imp, imp, imp, imp, imp, imp, imp, imp}},
};

}  // namespace zone
