#include "influence/brushes.hpp"

namespace throng::influence {

std::uint32_t Brushes::share(const Brush& brush) {
  std::uint32_t index = in_use_.find({brush.key});
  if (index == none) {
    if (free_.empty()) {
      slots_.emplace_back();
      free_.reserve(slots_.capacity());
      free_.push(0, count_of(slots_) - 1);
    }
    index = free_.top();
    free_.pop();
    slots_[index].brush = brush;
    in_use_.insert({brush.key}, index);
  }
  add_user(index);
  return index;
}

void Brushes::release(std::uint32_t index) {
  if (index == none || --slots_[index].users > 0) return;
  in_use_.set({slots_[index].brush.key}, none);
  free_.push(0, index);
}

void Brushes::index_slots() {
  in_use_.clear();
  free_.clear();
  free_.reserve(slots_.capacity());
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    if (slots_[index].users > 0) {
      in_use_.set({slots_[index].brush.key}, index);
    } else {
      free_.push(0, index);
    }
  }
}

}  // namespace throng::influence
