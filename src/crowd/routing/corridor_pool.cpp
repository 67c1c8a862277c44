#include "crowd/routing/corridor_pool.hpp"

#include <algorithm>
#include <bit>

namespace throng::sim {

namespace {

constexpr std::uint32_t smallest_block = 16;

// What agents on errands in a town take on average. Growing the pool briefly doubles its memory.
constexpr std::uint32_t usual_block = 40;

std::size_t size_class(std::uint32_t capacity) {
  return static_cast<std::size_t>(std::countr_zero(capacity));
}

}  // namespace

bool CorridorPool::is_shared_out(std::vector<CorridorSpan> spans) const {
  std::erase_if(spans, [](const CorridorSpan& span) { return span.capacity == 0; });
  for (std::size_t size = 0; size < free_.size(); ++size) {
    for (std::uint32_t first = free_[size]; first != none; first = polys_[first]) {
      spans.push_back({first, 0, 1U << size});
      if (!holds(spans.back()) || spans.size() > polys_.size() / smallest_block) return false;
    }
  }
  std::ranges::sort(spans, {}, &CorridorSpan::first);
  std::size_t end = 0;
  for (const CorridorSpan& span : spans) {
    if (span.first != end || !std::has_single_bit(span.capacity)) return false;
    end += span.capacity;
  }
  return end == polys_.size();
}

void CorridorPool::reserve(CorridorSpan& span, std::uint32_t size) {
  if (size + slack <= span.capacity) return;
  CorridorSpan grown{0, span.size, std::bit_ceil(std::max(size + slack, smallest_block))};
  std::uint32_t& first_free = free_[size_class(grown.capacity)];
  if (first_free == none) {
    grown.first = count_of(polys_);
    make_room(polys_, polys_.size() + grown.capacity);
    polys_.resize(polys_.size() + grown.capacity);
  } else {
    grown.first = first_free;
    first_free = polys_[first_free];
  }
  std::copy_n(data(span), span.size, data(grown));
  release(span);
  span = grown;
}

void CorridorPool::assign(CorridorSpan& span, nav::Corridor polys) {
  span.size = 0;
  reserve(span, count_of(polys));
  span.size = count_of(polys);
  std::copy(polys.begin(), polys.end(), data(span));
}

void CorridorPool::release(CorridorSpan& span) {
  if (span.capacity != 0) {
    polys_[span.first] = std::exchange(free_[size_class(span.capacity)], span.first);
  }
  span = {};
}

void CorridorPool::expect(std::uint32_t agents) {
  make_room(polys_, std::size_t{agents} * usual_block);
}

}  // namespace throng::sim
