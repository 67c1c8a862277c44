#include "influence/spot_ranking.hpp"

#include <algorithm>
#include <tuple>

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "influence/spot_ranking.cpp"
#include <hwy/foreach_target.h>  // It must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::influence::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 8>;

/// Above any score, however large the weights.
constexpr float worst_score = std::numeric_limits<float>::max();

void score_page(float value_weight, float length_weight, ScoredPage& page) {
  const Floats tag;
  const std::size_t count = page.count();
  auto least = hn::Set(tag, worst_score);
  for (std::size_t slot = 0; slot < count; slot += hn::Lanes(tag)) {
    const auto lengths = hn::LoadU(tag, &page.lengths[slot]);
    const auto sum =
        hn::Add(hn::Mul(hn::LoadU(tag, &page.values[slot]), hn::Set(tag, value_weight)),
                hn::Mul(lengths, hn::Set(tag, length_weight)));
    const auto score =
        hn::IfThenElse(hn::Lt(lengths, hn::Set(tag, huge)), sum, hn::Set(tag, worst_score));
    hn::StoreU(score, tag, &page.scores[slot]);
    least = hn::Min(least, score);
  }
  page.least = hn::GetLane(hn::MinOfLanes(tag, least));
}

/// Scores are only compared, so the sign of a zero, in which `Min` may differ, does not matter.
std::uint32_t find_best_slot(const ScoredPage& page) {
  const Floats tag;
  const std::size_t count = page.count();
  auto least = hn::Set(tag, worst_score);
  auto other = least;
  for (std::size_t slot = 0; slot < count / 2; slot += hn::Lanes(tag)) {
    least = hn::Min(least, hn::LoadU(tag, &page.scores[slot]));
    other = hn::Min(other, hn::LoadU(tag, &page.scores[slot + count / 2]));
  }
  least = hn::MinOfLanes(tag, hn::Min(least, other));
  if (hn::GetLane(least) == worst_score) return none;
  const auto tied_lengths = [&](std::size_t slot) HWY_ATTR {
    return hn::IfThenElse(hn::Eq(hn::LoadU(tag, &page.scores[slot]), least),
                          hn::LoadU(tag, &page.lengths[slot]), hn::Set(tag, huge));
  };
  auto shortest = hn::Set(tag, huge);
  for (std::size_t slot = 0; slot < count; slot += hn::Lanes(tag))
    shortest = hn::Min(shortest, tied_lengths(slot));
  shortest = hn::MinOfLanes(tag, shortest);
  for (std::size_t slot = 0;; slot += hn::Lanes(tag)) {
    const std::intptr_t lane = hn::FindFirstTrue(tag, hn::Eq(tied_lengths(slot), shortest));
    if (lane >= 0) return static_cast<std::uint32_t>(slot + static_cast<std::size_t>(lane));
  }
}

}  // namespace throng::influence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::influence {

HWY_EXPORT(score_page);
HWY_EXPORT(find_best_slot);

bool SpotRanking::Best::operator<(const Best& other) const {
  return std::tie(score, length, page) > std::tie(other.score, other.length, other.page);
}

void SpotRanking::start(float value_weight, float length_weight) {
  value_weight_ = value_weight;
  length_weight_ = length_weight;
  pages_.clear();
  heap_.clear();
  taken_from_ = none;
}

ScoredPage& SpotRanking::add_page(Cell first, std::size_t rows) {
  ScoredPage& page = pages_.emplace_back();
  page.first = first;
  page.rows = rows;
  return page;
}

void SpotRanking::score(ScoredPage& page) const {
  HWY_DYNAMIC_DISPATCH(score_page)(value_weight_, length_weight_, page);
}

void SpotRanking::prefer(Cell cell, float bonus) {
  for (ScoredPage& page : pages_) {
    const std::uint32_t slot = slot_of(cell.at) - slot_of(page.first.at);
    if (column_of(page.first.at) == column_of(cell.at) && page.first.sheet == cell.sheet &&
        slot < page.count() && page.lengths[slot] < huge) {
      page.scores[slot] =
          std::nextafter(page.scores[slot] - bonus, -std::numeric_limits<float>::max());
      page.least = std::min(page.least, page.scores[slot]);
    }
  }
}

void SpotRanking::offer(std::uint32_t page) {
  const std::uint32_t slot = HWY_DYNAMIC_DISPATCH(find_best_slot)(pages_[page]);
  if (slot == none) return;
  heap_.push_back({pages_[page].scores[slot], pages_[page].lengths[slot], page, slot});
  std::push_heap(heap_.begin(), heap_.end());
}

std::optional<SpotRanking::Entry> SpotRanking::take_best() {
  if (taken_from_ != none) {
    offer(taken_from_);
  } else {
    for (std::uint32_t page = 0; page < pages_.size(); ++page)
      heap_.push_back({pages_[page].least, -1, page});
    std::make_heap(heap_.begin(), heap_.end());
  }
  Best best;
  while (best.slot == none) {
    if (heap_.empty()) return {};
    std::pop_heap(heap_.begin(), heap_.end());
    best = heap_.back();
    heap_.pop_back();
    if (best.slot == none) offer(best.page);
  }
  taken_from_ = best.page;
  ScoredPage& page = pages_[best.page];
  page.scores[best.slot] = HWY_STATIC_DISPATCH(worst_score);
  return Entry{{page.first.at + coord_in({}, best.slot), page.first.sheet},
               page.values[best.slot],
               best.length};
}

}  // namespace throng::influence
#endif
