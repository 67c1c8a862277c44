// How the layers keep data of their own for agents, by handle.
#pragma once

#include "base/memory.hpp"

namespace throng::sim {

/// Arrays with an entry for every agent are most of a crowd's memory, so they grow in small steps.
template <class T>
void grow_to(Array<T>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(count + count / 32 + 3);
  if (count > items.size()) items.resize(count);
}

/// For data that every agent has: gives a handle a fresh entry.
template <class T>
void reset_entry(Array<T>& items, std::uint32_t handle) {
  grow_to(items, std::size_t{handle} + 1);
  items[handle] = {};
}

/// For data that few agents have: a sparse set of entries, each of which has a `handle`.
template <class T>
class AgentTable {
 public:
  explicit AgentTable(const Allocator& memory) : entries_(memory), place_of_(memory) {}

  std::span<T> all() { return entries_; }
  std::span<const T> all() const { return entries_; }
  bool empty() const { return entries_.empty(); }
  std::uint32_t size() const { return count_of(entries_); }

  bool has(std::uint32_t handle) const {
    return handle < place_of_.size() && place_of_[handle] != none;
  }
  T& operator[](std::uint32_t handle) { return entries_[place_of_[handle]]; }
  const T& operator[](std::uint32_t handle) const { return entries_[place_of_[handle]]; }

  /// Replaces the agent's entry, or else appends one.
  T& put(const T& entry) {
    if (has(entry.handle)) return (*this)[entry.handle] = entry;
    if (entry.handle >= place_of_.size()) place_of_.resize(entry.handle + 1, none);
    place_of_[entry.handle] = size();
    return entries_.emplace_back(entry);
  }

  /// Sets memory aside for some entries, among this many handles.
  void expect(std::size_t entries, std::size_t handles) {
    make_room(entries_, entries);
    make_room(place_of_, handles);
  }

  /// The last entry takes its place.
  void remove(std::uint32_t handle) {
    if (!has(handle)) return;
    const std::uint32_t place = place_of_[handle];
    entries_[place] = entries_.back();
    place_of_[entries_[place].handle] = place;
    place_of_[handle] = none;
    entries_.pop_back();
  }

  /// Keeps, in their order, the entries for which `keeps(entry)` is true. That must add none.
  template <class Keeps>
  void keep_if(Keeps keeps) {
    std::uint32_t kept = 0;
    for (T& entry : entries_) {
      if (!keeps(entry)) {
        place_of_[entry.handle] = none;
      } else if (T& place = entries_[kept++]; &place != &entry) {
        place_of_[entry.handle] = kept - 1;
        place = entry;
      }
    }
    entries_.resize(kept);
  }

  /// No two entries have the same key.
  template <class Key>
  void sort_by(Key key) {
    if (std::ranges::is_sorted(entries_, {}, key)) return;
    std::ranges::sort(entries_, {}, key);
    for (std::uint32_t place = 0; place < size(); ++place)
      place_of_[entries_[place].handle] = place;
  }

  /// Whether the entries and the index name each other.
  bool is_consistent() const {
    const auto named = [](std::uint32_t place) { return place != none; };
    const auto is_found = [&](const T& entry) {
      return has(entry.handle) && place_of_[entry.handle] < size() &&
             &(*this)[entry.handle] == &entry;
    };
    return std::ranges::count_if(place_of_, named) == std::ssize(entries_) &&
           std::ranges::all_of(entries_, is_found);
  }

  template <class Archive>
  void archive(Archive& archive) {
    archive(entries_, place_of_);
  }

 private:
  Array<T> entries_;
  Array<std::uint32_t> place_of_;  ///< In `entries_`, by handle.
};

/// Shares a job that each of `count` items needs once in `period` seconds out over the steps. Calls
/// `visit(index)` for those whose turn it is. The cursor counts the items served in this round.
template <class Visit>
void serve_over(float period, float dt, std::uint32_t count, double& cursor, Visit visit) {
  if (cursor >= count) cursor = 0;
  const auto first = static_cast<std::uint32_t>(cursor);
  cursor += std::min(dt / period, 1.0F) * static_cast<double>(count);
  for (std::uint32_t number = first; number < static_cast<std::uint32_t>(cursor); ++number) {
    visit(number % count);
  }
  if (cursor >= count) cursor -= count;
}

}  // namespace throng::sim
