// Refreshing a map whose sources have all moved.
#include <algorithm>
#include <cmath>
#include <vector>

#include "contests.hpp"
#include "field.hpp"

namespace throng::bench {
namespace {

constexpr int radius = 7;
/// The sources go to and fro between two sets of cells, as those of a game tread the same floor.
constexpr int rounds = 24;
constexpr float cap = 1000;
/// A map keeps each stamp to a 2,048th of the cap, and some forty overlap.
constexpr float strength = 20;
constexpr float tolerance = 6;

float falloff(int dx, int dz, float detour) {
  return strength * (1 - (std::sqrt(static_cast<float>(dx * dx + dz * dz)) + detour) / radius);
}

void loop_over_cells(const Walls& /*walls*/, Square source, Values& values) {
  for (int z = std::max(source.z - radius, 0); z <= std::min(source.z + radius, side - 1); ++z) {
    for (int x = std::max(source.x - radius, 0); x <= std::min(source.x + radius, side - 1); ++x) {
      values[index_of(x, z)] += std::max(falloff(x - source.x, z - source.z, 0), 0.0F);
    }
  }
}

/// Walks out with a queue, in twelfths of a cell, and stops where nothing is left of the stamp.
void flood(const Walls& walls, Square source, Values& values) {
  constexpr int width = 2 * radius + 1;
  constexpr int unreached = 1 << 20;
  static std::vector<Square> queue;
  int walked[width][width];
  for (auto& row : walked) std::ranges::fill(row, unreached);
  const auto value_at = [&](int dx, int dz) {
    const int direct =
        12 * std::max(std::abs(dx), std::abs(dz)) + 5 * std::min(std::abs(dx), std::abs(dz));
    return falloff(dx, dz, static_cast<float>(walked[dz + radius][dx + radius] - direct) / 12);
  };
  walked[radius][radius] = 0;
  queue.assign(1, {});
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const auto [dx, dz] = queue[head];
    if (value_at(dx, dz) <= 0) continue;
    for (int move = 0; move < 9; ++move) {
      const Square next{dx + move % 3 - 1, dz + move / 3 - 1};
      const int length =
          walked[dz + radius][dx + radius] + (next.x != dx && next.z != dz ? 17 : 12);
      int& known = walked[next.z + radius][next.x + radius];
      if (length >= known || !is_open(walls, source.x + next.x, source.z + next.z) ||
          !is_open(walls, source.x + dx, source.z + next.z) ||
          !is_open(walls, source.x + next.x, source.z + dz)) {
        continue;
      }
      known = length;
      queue.push_back(next);
    }
  }
  for (int dz = -radius; dz <= radius; ++dz) {
    for (int dx = -radius; dx <= radius; ++dx) {
      if (walked[dz + radius][dx + radius] == unreached) continue;
      values[index_of(source.x + dx, source.z + dz)] += std::max(value_at(dx, dz), 0.0F);
    }
  }
}

template <class Plain>
Contest compete(const Walls& walls, Spread spread, std::uint32_t count, Plain plain) {
  const std::vector<Square> places[] = {scatter(walls, count, 1), scatter(walls, count, 2)};
  InfluenceMap map(GridDef{side, side, {}, walls});
  const LayerId layer = map.add_layer({.cap = cap, .predict = 0, .spread = spread}).value();
  std::vector<SourceId> sources(count);
  for (SourceId& source : sources)
    source = map.add_source(layer, {}, Stamp::disc(radius, strength)).value();
  Values values(walls.size());
  Contest contest;
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Square>& squares = places[round % 2];
    contest.plain = std::min(contest.plain, milliseconds_of([&] {
                               std::ranges::fill(values, 0.0F);
                               for (const Square square : squares) plain(walls, square, values);
                             }));
    for (std::uint32_t i = 0; i < count; ++i) map.move_source(sources[i], centre_of(squares[i]));
    contest.throng = std::min(contest.throng, milliseconds_of([&] { map.refresh(); }));
  }
  for (const Square square : scatter(walls, side * side, 3)) {
    const float read = map.value(layer, centre_of(square)).value();
    contest.agreed &= std::fabs(read - values[index_of(square.x, square.z)]) <= tolerance;
  }
  return contest;
}

}  // namespace

Contest refresh_in_the_open(std::uint32_t sources) {
  return compete(Walls(index_of(0, side)), Spread::straight, sources, loop_over_cells);
}

Contest refresh_in_rooms(std::uint32_t sources) {
  return compete(rooms(), Spread::walking, sources, flood);
}

}  // namespace throng::bench
