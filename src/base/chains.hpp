// Items grouped by a key, in doubly linked lists. An item is a small number. Adding or removing one
// costs the same however many there are. Nothing may depend on the order within a list.
#pragma once

#include "base/table.hpp"

namespace throng {

/// A key is as for `Table`.
template <class Key>
class Chains {
 public:
  explicit Chains(const Allocator& memory) : first_(memory), links_(memory) {}

  /// These two go through the items of a key, and end at `none`.
  std::uint32_t first(const Key& key) const { return first_.find(key); }
  std::uint32_t after(std::uint32_t item) const { return links_[item].next; }
  template <class Visit>
  void each(const Key& key, Visit visit) const {
    for (std::uint32_t item = first(key); item != none; item = after(item)) visit(item);
  }
  /// Null if the item is not listed.
  const Key* key_of(std::uint32_t item) const {
    return item < links_.size() && links_[item].previous != unlisted ? &links_[item].key : nullptr;
  }

  /// It then allocates nothing for the items below this.
  void reserve(std::size_t count) {
    first_.reserve(count);
    if (count > links_.size()) links_.resize(count);
  }
  /// Lists an item, or gives it another key.
  void put(std::uint32_t item, const Key& key) {
    remove(item);
    if (item >= links_.size()) links_.resize(std::size_t{item} + 1);
    const std::uint32_t next = first_.set(key, item);
    links_[item] = {key, next, none};
    if (next != none) links_[next].previous = item;
  }
  /// It need not be listed.
  void remove(std::uint32_t item) {
    if (key_of(item) == nullptr) return;
    const Link link = std::exchange(links_[item], {});
    if (link.next != none) links_[link.next].previous = link.previous;
    if (link.previous != none) {
      links_[link.previous].next = link.next;
    } else {
      first_.set(link.key, link.next);
    }
  }
  void clear() {
    first_.clear();
    links_.clear();
  }

 private:
  static constexpr std::uint32_t unlisted = none - 1;

  struct Link {
    Key key{};
    std::uint32_t next = none;
    std::uint32_t previous = unlisted;
  };

  Table<Key> first_;
  Array<Link> links_;
};

}  // namespace throng
