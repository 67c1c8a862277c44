// Finding the least dangerous spot within a walk.
#include <algorithm>
#include <cmath>

#include "contests.hpp"
#include "field.hpp"

namespace throng::bench {
namespace {

constexpr int walk = 15;
constexpr float walk_cost = 0.125F;
constexpr std::uint32_t enemies = 1000;
constexpr int query_rounds = 12;

/// Walks out with a queue, in 70ths of a cell, and then scans the cells that it has come to.
float flood_and_scan(const Walls& walls, const Values& values, Square from) {
  constexpr int width = 2 * walk + 1;
  constexpr int unreached = 1 << 20;
  static std::vector<Square> queue;
  int walked[width][width];
  for (auto& row : walked) std::ranges::fill(row, unreached);
  walked[walk][walk] = 0;
  queue.assign(1, {});
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const auto [dx, dz] = queue[head];
    for (int move = 0; move < 9; ++move) {
      const Square next{dx + move % 3 - 1, dz + move / 3 - 1};
      const int length = walked[dz + walk][dx + walk] + (next.x != dx && next.z != dz ? 99 : 70);
      if (length > 70 * walk || length >= walked[next.z + walk][next.x + walk] ||
          !is_open(walls, from.x + next.x, from.z + next.z) ||
          !is_open(walls, from.x + dx, from.z + next.z) ||
          !is_open(walls, from.x + next.x, from.z + dz)) {
        continue;
      }
      walked[next.z + walk][next.x + walk] = length;
      queue.push_back(next);
    }
  }
  float best = INFINITY;
  for (const auto [dx, dz] : queue) {
    best = std::min(best, values[index_of(from.x + dx, from.z + dz)] +
                              walk_cost / 70 * static_cast<float>(walked[dz + walk][dx + walk]));
  }
  return best;
}

Contest compete_for_spots(const Walls& walls, std::uint32_t queries) {
  InfluenceMap map(GridDef{side, side, {}, walls});
  const LayerId layer = map.add_layer({.cap = 100}).value();
  for (const Square square : scatter(walls, enemies, 1))
    map.add_source(layer, centre_of(square), Stamp::disc(7, 10)).value();
  map.refresh();
  const Values values = map.sample(layer, {side, side}).value();
  const std::vector<Square> starts = scatter(walls, queries, 2);
  const SpotOptions options{.walk_distance = walk, .distance_cost = walk_cost};
  Values plain(queries);
  Values own(queries);
  Contest contest;
  for (int round = 0; round < query_rounds; ++round) {
    const double plain_time = milliseconds_of([&] {
      for (std::uint32_t k = 0; k < queries; ++k)
        plain[k] = flood_and_scan(walls, values, starts[k]);
    });
    const double own_time = milliseconds_of([&] {
      for (std::uint32_t k = 0; k < queries; ++k) {
        const Spot spot = map.best_spot(layer, centre_of(starts[k]), options).value();
        own[k] = spot.value + walk_cost * spot.distance;
      }
    });
    contest.plain = std::min(contest.plain, plain_time);
    contest.throng = std::min(contest.throng, own_time);
  }
  contest.agreed =
      std::ranges::equal(plain, own, [](float a, float b) { return std::fabs(a - b) < 1e-3F; });
  return contest;
}

}  // namespace

Contest spots_in_the_open(std::uint32_t queries) {
  return compete_for_spots(Walls(index_of(0, side)), queries);
}

Contest spots_in_rooms(std::uint32_t queries) { return compete_for_spots(rooms(), queries); }

}  // namespace throng::bench
