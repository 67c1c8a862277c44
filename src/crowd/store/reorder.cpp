// Permuting the hot data in place, by following the cycles of the permutation.
#include "crowd/store/store.hpp"

namespace throng::sim {

void Store::reorder(Array<std::uint32_t>& source, Array<std::uint32_t>& scratch) {
  const std::uint32_t count = count_of(hot);
  std::uint32_t kept = 0;
  for (std::uint32_t entry = 0; entry < count; ++entry) {
    if (hot[source[entry]].handle != none) std::swap(source[kept++], source[entry]);
  }
  Array<std::uint32_t>& destination = scratch;
  destination.resize(count);
  for (std::uint32_t entry = 0; entry < count; ++entry) destination[source[entry]] = entry;

  for (std::uint32_t start = 0; start < count; ++start) {
    if (source[start] == start) continue;
    const HotAgent first = hot[start];
    std::uint32_t at = start;
    for (; source[at] != start; at = std::exchange(source[at], at)) {
      prefetch(&hot[source[source[source[at]]]]);
      hot[at] = hot[source[at]];
    }
    hot[at] = first;
    source[at] = at;
  }

  if (kept != count) ++revisions_.sizes;
  note_unlisted_change();
  hot.resize(kept);
  for (std::uint32_t index = 0; index < kept; ++index) {
    HotAgent& agent = hot[index];
    cold_of(agent).index = index;
    if (agent.near_count == HotAgent::unlisted) continue;
    std::uint8_t near_count = 0;
    for (const std::uint32_t other : std::span(agent.near).first(agent.near_count)) {
      if (destination[other] < kept) agent.near[near_count++] = destination[other];
    }
    agent.near_count = near_count;
  }
}

}  // namespace throng::sim
