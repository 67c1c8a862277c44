// Pages of a layer's own values, found by their place. Adding or removing one costs the same
// however many there are.
#pragma once

#include <numeric>

#include "base/table.hpp"
#include "influence/lattice.hpp"
#include "influence/stable_array.hpp"

namespace throng::influence {

/// A `Values` has a `Cell page`, whose `at` is a column. No two have the same.
template <class Values>
class PageSet {
 public:
  explicit PageSet(const Allocator& memory) : pages_(memory), first_(memory), next_(memory) {}

  bool empty() const { return size() == 0; }
  std::uint32_t size() const { return pages_.size(); }
  const Values& operator[](std::uint32_t index) const { return pages_[index]; }
  Values& operator[](std::uint32_t index) { return pages_[index]; }

  /// These two go through the pages of a column, in the order of their sheets, and end at `none`.
  std::uint32_t first_in(Coord column) const { return first_.find(column); }
  std::uint32_t after(std::uint32_t index) const { return next_[index]; }
  std::uint32_t find(Cell page) const {
    std::uint32_t index = first_in(page.at);
    while (index != none && pages_[index].page != page) index = after(index);
    return index;
  }
  /// All indices, in an order that does not depend on when the pages were added.
  Array<std::uint32_t> by_place() const {
    Array<std::uint32_t> order(size(), 0, next_.get_allocator());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t index) { return rank_of(pages_[index].page); });
    return order;
  }
  template <class Test>
  bool all_pass(Test test) const {
    std::uint32_t index = 0;
    while (index < size() && test(pages_[index])) ++index;
    return index == size();
  }

  std::uint32_t add(Cell page) {
    THRONG_ASSERT(find(page) == none);
    const std::uint32_t index = pages_.append();
    pages_[index].page = page;
    next_.push_back(none);
    link(index);
    return index;
  }
  /// The last page takes its index.
  void remove(std::uint32_t index) {
    unlink(index);
    if (const std::uint32_t last = size() - 1; index != last) {
      unlink(last);
      pages_[index] = pages_[last];
      link(index);
    }
    pages_.pop_back();
    next_.pop_back();
  }
  void clear() {
    while (!empty()) remove(size() - 1);
  }

  template <class Archive>
  void archive(Archive& archive) {
    std::uint32_t count = size();
    archive(count);
    if constexpr (Archive::reads) {
      clear();
      while (size() < count && archive.ok()) {
        Values read;
        archive(read);
        if (find(read.page) != none) archive.refuse("a layer has two pages in one place");
        if (archive.ok()) pages_[add(read.page)] = read;
      }
    } else {
      for (std::uint32_t index = 0; index < count; ++index) archive(pages_[index]);
    }
  }

 private:
  void link(std::uint32_t index) {
    const Cell page = pages_[index].page;
    std::uint32_t first = first_in(page.at);
    std::uint32_t* from = &first;
    while (*from != none && pages_[*from].page.sheet < page.sheet) from = &next_[*from];
    next_[index] = std::exchange(*from, index);
    first_.set(page.at, first);
  }
  void unlink(std::uint32_t index) {
    const Coord column = pages_[index].page.at;
    std::uint32_t first = first_in(column);
    std::uint32_t* from = &first;
    while (*from != index) from = &next_[*from];
    *from = next_[index];
    first_.set(column, first);
  }

  StableArray<Values> pages_;
  Table<Coord> first_;
  Array<std::uint32_t> next_;
};

}  // namespace throng::influence
