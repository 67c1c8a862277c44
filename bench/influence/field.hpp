// The grid that the contests of maps are played on: open, or walled into rooms.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <random>
#include <vector>

#include "throng/influence.hpp"

namespace throng::bench {

inline constexpr int side = 256;
inline constexpr int room_side = 13;
inline constexpr int door_width = 3;

struct Square {
  int x = 0;
  int z = 0;
};

using Walls = std::vector<std::uint8_t>;
using Values = std::vector<float>;

inline std::size_t index_of(int x, int z) {
  return static_cast<std::size_t>(z) * side + static_cast<std::size_t>(x);
}

inline Vec3 centre_of(Square square) {
  return {static_cast<float>(square.x) + 0.5F, 0, static_cast<float>(square.z) + 0.5F};
}

inline bool is_open(const Walls& walls, int x, int z) {
  return x >= 0 && z >= 0 && x < side && z < side && walls[index_of(x, z)] == 0;
}

inline Walls rooms() {
  const auto is_door = [](int along) {
    return std::abs(along % room_side - room_side / 2) <= door_width / 2;
  };
  Walls walls(index_of(0, side));
  for (int z = 0; z < side; ++z) {
    for (int x = 0; x < side; ++x) {
      walls[index_of(x, z)] =
          (x % room_side == 0 && !is_door(z)) || (z % room_side == 0 && !is_door(x)) ? 1 : 0;
    }
  }
  return walls;
}

inline std::vector<Square> scatter(const Walls& walls, std::uint32_t count, std::uint32_t seed) {
  std::minstd_rand random(seed);
  std::vector<Square> squares;
  while (squares.size() < count) {
    const Square square{static_cast<int>(random() % side), static_cast<int>(random() % side)};
    if (is_open(walls, square.x, square.z)) squares.push_back(square);
  }
  return squares;
}

}  // namespace throng::bench
