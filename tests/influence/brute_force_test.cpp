// The maps against plain brute force, on random floors with random sources.
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "influence/one_layer.hpp"
#include "support/floors.hpp"

namespace throng::test {
namespace {

constexpr int side = 24;
constexpr float cap = 10;
using Rows = std::vector<std::string>;
using Field = std::vector<std::vector<double>>;

/// From `low` up to and including `high`, whatever RapidCheck's present size.
int pick(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

struct Square {
  int x = pick(0, side - 1);
  int z = pick(0, side - 1);
};

bool is_open(const Rows& rows, int x, int z) {
  return x >= 0 && z >= 0 && x < side && z < side && rows[std::size_t(z)][std::size_t(x)] != '#';
}

double& entry(Field& field, int x, int z) { return field[std::size_t(z)][std::size_t(x)]; }

Rows random_rows() {
  Rows rows(side, std::string(side, '.'));
  for (int walls = pick(0, 8); walls > 0; --walls) {
    const Square start;
    const int along_x = pick(0, 1);
    for (int step = pick(0, 9); step >= 0; --step) {
      rows[std::size_t((start.z + step * (1 - along_x)) % side)]
          [std::size_t((start.x + step * along_x) % side)] = '#';
    }
  }
  return rows;
}

Square open_square(const Rows& rows) {
  Square square;
  while (!is_open(rows, square.x, square.z))
    square = {(square.x + 1) % side, (square.z + square.x) % side};
  return square;
}

void each_square(const std::function<void(int, int)>& visit) {
  for (int index = 0; index < side * side; ++index) visit(index % side, index / side);
}

/// The cheapest walks from one square, by relaxing the moves from each square that gets cheaper.
Field walk_costs(const Rows& rows, Square from, int reach, double diagonal,
                 const std::function<double(int, int)>& price) {
  Field costs(side, std::vector<double>(side, INFINITY));
  Field prices = costs;
  each_square([&](int x, int z) {
    const bool near = std::max(std::abs(x - from.x), std::abs(z - from.z)) <= reach;
    if (near && is_open(rows, x, z)) entry(prices, x, z) = price(x, z);
  });
  entry(costs, from.x, from.z) = 0;
  std::vector<Square> cheaper{from};
  for (std::size_t next = 0; next < cheaper.size(); ++next) {
    const auto [x, z] = cheaper[next];
    for (int move = 0; move < 9; ++move) {
      const int nx = x + move % 3 - 1;
      const int nz = z + move / 3 - 1;
      if (!is_open(rows, nx, nz) || !is_open(rows, nx, z) || !is_open(rows, x, nz)) continue;
      const double cost =
          entry(costs, x, z) + entry(prices, nx, nz) * (nx != x && nz != z ? diagonal : 1);
      if (cost >= entry(costs, nx, nz)) continue;
      entry(costs, nx, nz) = cost;
      cheaper.push_back({nx, nz});
    }
  }
  return costs;
}

struct Placed {
  Square at;
  Stamp stamp;
  SourceId id;
};

Stamp random_stamp() {
  const auto strength = static_cast<float>(pick(-12, 12));
  if (pick(0, 2) == 0) return Stamp::square({strength, 7, -2, 1});
  return Stamp::disc(static_cast<float>(pick(1, 9)), strength, static_cast<Falloff>(pick(0, 1)));
}

void add_stamp(Field& sums, const Rows& rows, const Placed& source, Spread spread) {
  constexpr double diagonal = 17.0 / 12;
  const Stamp& stamp = source.stamp;
  const int reach = stamp.levels.empty() ? static_cast<int>(stamp.radius) : 3;
  Field walked = walk_costs(rows, source.at, reach, diagonal, [](int, int) { return 1; });
  each_square([&](int x, int z) {
    const double dx = std::abs(x - source.at.x);
    const double dz = std::abs(z - source.at.z);
    const double in_the_open = std::max(dx, dz) + (diagonal - 1) * std::min(dx, dz);
    const double detour = spread == Spread::walking ? entry(walked, x, z) - in_the_open : 0;
    if (stamp.levels.empty()) {
      const double t = std::min((std::hypot(dx, dz) + detour) / stamp.radius, 1.0);
      entry(sums, x, z) += stamp.strength * (1 - (stamp.falloff == Falloff::linear ? t : t * t));
    } else if (const double ring = std::max(dx, dz) + detour; ring < 3.501) {
      entry(sums, x, z) += stamp.levels[std::min<std::size_t>(std::size_t(ring + 0.501), 3)];
    }
  });
}

/// Adds, moves, restamps and removes sources, with steps in between.
std::vector<Placed> play(OneLayer& world, const Rows& rows) {
  std::vector<Placed> placed;
  for (int calls = pick(1, 25); calls > 0; --calls) {
    const int call = placed.empty() ? 0 : pick(0, 5);
    const Square at = open_square(rows);
    if (call <= 1) {
      const Stamp stamp = random_stamp();
      placed.push_back(
          {at, stamp, world.map.add_source(world.layer, cell(at.x, at.z), stamp).value()});
      continue;
    }
    const auto chosen = placed.begin() + pick(0, static_cast<int>(placed.size()) - 1);
    if (call == 2) {
      chosen->at = at;
      const Vec3 velocity{static_cast<float>(pick(-1, 1)), 0, static_cast<float>(pick(-3, 3))};
      RC_ASSERT(world.map.move_source(chosen->id, cell(at.x, at.z), {velocity}).ok());
    } else if (call == 3) {
      chosen->stamp = random_stamp();
      RC_ASSERT(world.map.set_stamp(chosen->id, chosen->stamp).ok());
    } else if (call == 4) {
      RC_ASSERT(world.map.remove_source(chosen->id).ok());
      placed.erase(chosen);
    }
    RC_ASSERT(world.map.step(0.1F).ok());
  }
  RC_ASSERT(world.map.step(0.25F).ok());
  return placed;
}

InfluenceMap random_kind_of_map(const Rows& rows) {
  return pick(0, 1) == 0 ? grid_of(rows) : InfluenceMap(from_rows(rows, 1));
}

TEST(Properties, EveryCellIsTheCappedSumOfItsStamps) {
  EXPECT_TRUE(rc::check([] {
    const Rows rows = random_rows();
    const Spread spread = pick(0, 2) == 0 ? Spread::straight : Spread::walking;
    OneLayer world{random_kind_of_map(rows), {.cap = cap, .spread = spread}};
    ReadOptions options;
    Field sums(side, std::vector<double>(side, 0));
    const std::vector<Placed> placed = play(world, rows);
    for (const Placed& source : placed) {
      if (pick(0, 4) == 0) {
        options.ignore.push_back(source.id);
      } else {
        add_stamp(sums, rows, source, spread);
      }
    }
    each_square([&](int x, int z) {
      const double expected =
          is_open(rows, x, z) ? std::clamp<double>(entry(sums, x, z), -cap, cap) : 0;
      const float read = world.map.value(world.layer, cell(x, z), options).value();
      RC_ASSERT(std::fabs(read - expected) <= grain * static_cast<double>(placed.size()));
    });
  }));
}

TEST(Properties, ContributionsAddUpAtEveryTimeAhead) {
  EXPECT_TRUE(rc::check([] {
    const Rows rows = random_rows();
    OneLayer world{random_kind_of_map(rows),
                   {.cap = cap, .spread = static_cast<Spread>(pick(0, 2))}};
    play(world, rows);
    const ReadOptions options{.ahead = static_cast<float>(pick(0, 7)) / 2};
    each_square([&](int x, int z) {
      float sum = 0;
      for (const auto& part : world.map.contributions(world.layer, cell(x, z), options).value())
        sum += part.value;
      RC_ASSERT(std::clamp(sum, -cap, cap) == world.at(cell(x, z), options.ahead));
    });
  }));
}

TEST(Properties, TheBestSpotIsTheLowestWithinTheWalk) {
  EXPECT_TRUE(rc::check([] {
    const Rows rows = random_rows();
    OneLayer world{random_kind_of_map(rows)};
    play(world, rows);
    const Square from = open_square(rows);
    const float walk = static_cast<float>(pick(0, 12)) + 0.01F;
    Field walked = walk_costs(rows, from, side, std::sqrt(2), [](int, int) { return 1; });
    float lowest = cap;
    each_square([&](int x, int z) {
      if (entry(walked, x, z) <= walk) lowest = std::min(lowest, world.at(cell(x, z)));
    });
    RC_ASSERT(world.map.best_spot(world.layer, cell(from.x, from.z), {walk})->value == lowest);
  }));
}

void scatter_sources(const Rows& rows, OneLayer& world) {
  for (int count = pick(0, 8); count > 0; --count) {
    const Square at = open_square(rows);
    world.put(cell(at.x, at.z));
  }
}

TEST(Properties, SpotsAreEveryCellWithinTheWalkBestFirst) {
  EXPECT_TRUE(rc::check([] {
    const Rows rows = random_rows();
    OneLayer world{random_kind_of_map(rows)};
    scatter_sources(rows, world);
    const Square from = open_square(rows);
    Field walks = walk_costs(rows, from, side, 99.0 / 70, [](int, int) { return 1; });
    const SpotOptions options{.walk_distance = static_cast<float>(pick(0, 40)) + 0.001F,
                              .distance_cost = 0.25F};
    const auto spots =
        world.map.best_spots(world.layer, cell(from.x, from.z), side * side, options).value();
    std::size_t within = 0;
    each_square(
        [&](int x, int z) { within += entry(walks, x, z) <= options.walk_distance ? 1 : 0; });
    RC_ASSERT(spots.size() == within);
    for (const Spot& spot : spots) {
      RC_ASSERT(std::fabs(spot.distance -
                          entry(walks, int(spot.position.x), int(spot.position.z))) < 1e-3);
      RC_ASSERT(spot.value == world.at(spot.position));
    }
    RC_ASSERT(std::ranges::is_sorted(
        spots, {}, [](const Spot& spot) { return spot.value + spot.distance * 0.25F; }));
  }));
}

TEST(Properties, TheSafestPathIsNoDearerThanTheBestWalkOverCells) {
  EXPECT_TRUE(rc::check([] {
    const Rows rows = random_rows();
    OneLayer world{random_kind_of_map(rows)};
    scatter_sources(rows, world);
    const Square from = open_square(rows);
    const Square to = open_square(rows);
    const auto price = [&](int x, int z) { return 1 + world.at(cell(x, z)); };
    Field costs = walk_costs(rows, from, side, std::sqrt(2), price);
    const auto path = world.map.safest_path(world.layer, cell(from.x, from.z), cell(to.x, to.z),
                                            {.caution = 0.25F});
    RC_ASSERT(path.ok() == std::isfinite(entry(costs, to.x, to.z)));
    if (!path) return;
    const float cost =
        path->length + world.map.exposure(world.layer, path->points, {.speed = 1}).value();
    // A walk over cells pays for whole cells, where a line pays for half of the one at each end.
    RC_ASSERT(cost <= 1.05 * entry(costs, to.x, to.z) + price(from.x, from.z));
  }));
}

}  // namespace
}  // namespace throng::test
