#include "crowd/routing/corridor_pool.hpp"

#include <algorithm>
#include <cstring>

#include "crowd/routing/route.hpp"

namespace throng::sim {

namespace {

// What agents on errands in a town take on average. Growing the pool briefly doubles its memory.
constexpr std::uint32_t usual_block = 34;
// The gaps may be this part of what is in use, and this many polygons more.
constexpr std::uint32_t wasted_part = 8;
constexpr std::uint32_t least_waste = 64;
// While corridors are being moved, each starts with this bit and the number of its route.
constexpr std::uint32_t owner_bit = 1U << 31;

/// An agent may stray into a few polygons before its corridor needs a larger block.
std::uint32_t capacity_for(std::uint32_t size) { return size + CorridorPool::slack + 1; }

}  // namespace

bool CorridorPool::is_shared_out(std::span<const Route> routes) const {
  std::vector<CorridorSpan> spans;
  for (const Route& route : routes) {
    const CorridorSpan& span = route.corridor;
    if (span.size > span.capacity || std::size_t{span.first} + span.capacity > polys_.size())
      return false;
    if (span.capacity != 0) spans.push_back(span);
  }
  std::ranges::sort(spans, {}, &CorridorSpan::first);
  std::size_t end = 0;
  std::size_t sum = 0;
  for (const CorridorSpan& span : spans) {
    if (span.first < end) return false;
    end = std::size_t{span.first} + span.capacity;
    sum += span.capacity;
  }
  return sum == in_use_ &&
         std::ranges::none_of(polys_, [](nav::PolyIndex poly) { return poly >= owner_bit; });
}

void CorridorPool::reserve(CorridorSpan& span, std::uint32_t size) {
  if (size + slack <= span.capacity) return;
  const CorridorSpan grown{count_of(polys_), span.size, capacity_for(size)};
  make_room(polys_, polys_.size() + grown.capacity);
  polys_.resize(polys_.size() + grown.capacity);
  std::copy_n(data(span), span.size, data(grown));
  in_use_ += grown.capacity - span.capacity;
  span = grown;
}

void CorridorPool::assign(CorridorSpan& span, nav::Corridor polys) {
  span.size = 0;
  reserve(span, count_of(polys));
  span.size = count_of(polys);
  std::copy(polys.begin(), polys.end(), data(span));
}

void CorridorPool::release(CorridorSpan& span) { in_use_ -= std::exchange(span, {}).capacity; }

// This is threaded compaction (Jonkers, 1979), which needs no memory of its own.
void CorridorPool::tidy(std::span<Route> routes) {
  if (polys_.size() - in_use_ <= in_use_ / wasted_part + routes.size() / 2 + least_waste) return;
  for (std::uint32_t owner = 0; owner < routes.size(); ++owner) {
    CorridorSpan& span = routes[owner].corridor;
    if (span.capacity != 0) span.first = std::exchange(polys_[span.first], owner_bit | owner);
  }
  in_use_ = 0;
  for (std::uint32_t at = 0; at < polys_.size();) {
    if (polys_[at] < owner_bit) {
      ++at;
      continue;
    }
    CorridorSpan& span = routes[polys_[at] - owner_bit].corridor;
    polys_[at] = std::exchange(span.first, in_use_);
    const std::uint32_t from = std::exchange(at, at + span.capacity);
    span.capacity = std::min(span.capacity, capacity_for(span.size));
    std::memmove(data(span), &polys_[from], span.capacity * sizeof(nav::PolyIndex));
    in_use_ += span.capacity;
  }
  polys_.resize(in_use_);
}

void CorridorPool::expect(std::uint32_t agents) {
  make_room(polys_, std::size_t{agents} * usual_block + 2 * least_waste);
}

}  // namespace throng::sim
