#include "crowd/orders/march/matching.hpp"

#include <tuple>

namespace throng::sim {

namespace {

// One pass of swaps tests about this many pairs at most, which is all of them for 360 members.
constexpr std::size_t pairs_per_pass = 1 << 17;
constexpr std::size_t least_window = 16;
constexpr int most_passes = 12;

/// Halves both sets across the slots' longer side, again and again, as in a k-d tree.
void bisect(std::span<Numbered> places, std::span<Numbered> slots) {
  if (slots.size() < 2) return;
  const auto span_of = [&](float Vec2::*axis) {
    const auto [low, high] =
        std::ranges::minmax(slots, {}, [&](const Numbered& one) { return one.at.*axis; });
    return high.at.*axis - low.at.*axis;
  };
  const bool by_x = span_of(&Vec2::x) > span_of(&Vec2::z);
  const auto key = [by_x](const Numbered& one) {
    return by_x ? std::tuple(one.at.x, one.at.z, one.number)
                : std::tuple(one.at.z, one.at.x, one.number);
  };
  const std::size_t half = slots.size() / 2;
  for (const std::span<Numbered> set : {places, slots}) {
    std::ranges::nth_element(set, set.begin() + static_cast<std::ptrdiff_t>(half), {}, key);
  }
  bisect(places.first(half), slots.first(half));
  bisect(places.subspan(half), slots.subspan(half));
}

}  // namespace

void match_slots(std::span<Numbered> places, std::span<Numbered> slots) {
  bisect(places, slots);
  const std::size_t count = slots.size();
  const std::size_t window =
      std::max(pairs_per_pass / std::max<std::size_t>(count, 1), least_window);
  bool swapped = true;
  for (int pass = 0; pass < most_passes && std::exchange(swapped, false); ++pass) {
    for (std::size_t one = 0; one < count; ++one) {
      for (std::size_t other = one + 1; other < std::min(one + window, count); ++other) {
        if (!should_swap(places[one].at, slots[one].at, places[other].at, slots[other].at, 0))
          continue;
        std::swap(places[one], places[other]);
        swapped = true;
      }
    }
  }
}

}  // namespace throng::sim
