// A bounding volume hierarchy whose items come and go: a radix tree over the Morton codes of their
// middles (Karras, 2012). Its shape follows from its items alone, never from their history.
#pragma once

#include "nav/box_tree.hpp"

namespace throng::nav {

class DynamicTree {
 public:
  explicit DynamicTree(const Allocator& memory) : nodes_(memory) {}

  /// The id must not be in the tree.
  void insert(const Box& box, std::uint32_t id);
  /// Both are as they were inserted.
  void erase(const Box& box, std::uint32_t id);
  void clear();

  bool empty() const { return root_ == none; }
  Box bounds() const { return empty() ? Box{} : nodes_[root_].box; }

  /// Calls `visit(id)` for each item whose box, and whose ancestors' boxes, pass `wanted(box)`.
  template <class Wanted, class Visit>
  void search(Wanted wanted, Visit visit) const {
    std::array<std::uint32_t, key_bits> later;
    std::uint32_t count = 0;
    for (std::uint32_t at = root_; at != none;) {
      const Node& node = nodes_[at];
      const bool enter = wanted(node.box);
      if (enter && !node.is_leaf()) {
        later[count++] = node.children[1];
        at = node.children[0];
        continue;
      }
      if (enter) visit(node.id);
      at = count > 0 ? later[--count] : none;
    }
  }
  template <class Visit>
  void each_in(const Box& box, Visit visit) const {
    search([&](const Box& other) { return box.overlaps(other); }, visit);
  }

 private:
  /// A key is the Morton code, then the id.
  static constexpr std::uint32_t key_bits = 96;
  struct Key;

  struct Node {
    bool is_leaf() const { return bit == key_bits; }

    Box box;
    std::uint32_t bit = key_bits;  ///< The first in which the keys below it differ.
    std::uint32_t id = none;       ///< In an unused node, the next unused one.
    std::array<std::uint32_t, 2> children{};
  };

  std::uint32_t add(const Node& node);
  void release(std::uint32_t at);
  /// Returns what is left of the subtree.
  std::uint32_t without(std::uint32_t at, const Key& key);

  Array<Node> nodes_;
  std::uint32_t root_ = none;
  std::uint32_t first_unused_ = none;
};

}  // namespace throng::nav
