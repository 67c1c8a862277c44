// Keeping each agent's `neis`.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include "bridge.hpp"

namespace throng::detour {
namespace {

/// A sorting network for six, which has no branch to mispredict.
void sort_six(std::array<std::uint64_t, DT_CROWDAGENT_MAX_NEIGHBOURS>& keys) {
  static_assert(DT_CROWDAGENT_MAX_NEIGHBOURS == 6);
  const auto order = [](std::uint64_t& low, std::uint64_t& high) {
    const std::uint64_t least = low < high ? low : high;
    high ^= low ^ least;
    low = least;
  };
  auto& [a, b, c, d, e, f] = keys;
  const auto order_three = [&](std::uint64_t& x, std::uint64_t& y, std::uint64_t& z) {
    order(y, z);
    order(x, z);
    order(x, y);
  };
  order_three(a, b, c);
  order_three(d, e, f);
  order(a, d);
  order(b, e);
  order(c, f);
  order(c, e);
  order(b, d);
  order(c, d);
}

}  // namespace

void Bridge::find_neighbours(int index) {
  dtCrowdAgent& shown = agent(index);
  std::array<Neighbour, DT_CROWDAGENT_MAX_NEIGHBOURS> near;
  const float range = std::min(shown.params.collisionQueryRange, max_coordinate);
  const auto search = [&](float gap) {
    return crowd_.steering(record(index).id, {.neighbours = near, .range = gap})->neighbour_count;
  };
  // The nearest are seldom further off than the last of a full list, and in a dense crowd a search
  // of the whole range finds many times too many. If this one fills the list, it has missed nobody.
  const float enough =
      std::cmp_equal(shown.nneis, near.size()) ? std::sqrt(shown.neis[near.size() - 1].dist) : 0;
  std::uint32_t count = enough > 0 && enough < range ? search(enough) : 0;
  if (count < near.size()) count = search(range);
  shown.nneis = 0;
  for (const Neighbour& neighbour : std::span(near).first(count)) {
    const int other = index_of(neighbour.agent);
    if (other >= 0) shown.neis[shown.nneis++].idx = other;
  }
}

/// Keeps those that are in range, nearest first. As in Detour, they are measured before the step.
void Bridge::measure_neighbours(int index) {
  dtCrowdAgent& shown = agent(index);
  const std::span<const Spot> spots(spots_.begin(), spots_.end());
  const auto own = static_cast<std::uint32_t>(index);
  const float range = shown.params.collisionQueryRange;
  // The game may have written anything over the list.
  const int listed = shown.state == DT_CROWDAGENT_STATE_WALKING ? shown.nneis : 0;
  // Each has the bits of a squared distance, which sort as that does, above an index.
  std::array<std::uint64_t, DT_CROWDAGENT_MAX_NEIGHBOURS> keys;
  constexpr auto unlisted = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::max());
  int count = 0;
  for (int k = 0; k < DT_CROWDAGENT_MAX_NEIGHBOURS; ++k) {
    const auto given = static_cast<std::uint32_t>(shown.neis[k].idx);
    const std::uint32_t other = given < spots.size() ? given : own;
    const float x = spots[other].x - spots[own].x;
    const float z = spots[other].z - spots[own].z;
    const float squared = x * x + z * z;
    const int counts = static_cast<int>(k < listed) & static_cast<int>(other == given) &
                       static_cast<int>(squared < range * range);
    const auto bits = std::min(
        std::bit_cast<std::uint32_t>(squared) | static_cast<std::uint32_t>(counts - 1), unlisted);
    keys[static_cast<std::size_t>(k)] = std::uint64_t{bits} << 32 | other;
    count += counts;
  }
  sort_six(keys);
  static_assert(std::endian::native == std::endian::little && offsetof(dtCrowdNeighbour, idx) == 0);
  for (std::size_t k = 0; k < keys.size(); ++k)
    shown.neis[k] = std::bit_cast<dtCrowdNeighbour>(keys[k]);
  shown.nneis = count;
}

}  // namespace throng::detour
