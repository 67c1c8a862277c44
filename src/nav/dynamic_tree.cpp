#include "nav/dynamic_tree.hpp"

#include <bit>

namespace throng::nav {

namespace {

/// The middle of a range in 32nds of a unit, with a zero before each bit.
std::uint64_t spread_middle(float low, float high) {
  std::uint64_t bits = static_cast<std::uint32_t>(floor_to_int(16 * (low + high))) ^ 0x80000000U;
  bits = (bits | bits << 16) & 0x0000ffff0000ffffULL;
  bits = (bits | bits << 8) & 0x00ff00ff00ff00ffULL;
  bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fULL;
  bits = (bits | bits << 2) & 0x3333333333333333ULL;
  return (bits | bits << 1) & 0x5555555555555555ULL;
}

}  // namespace

struct DynamicTree::Key {
  Key(const Box& box, std::uint32_t item)
      : code(spread_middle(box.low.z, box.high.z) << 1 | spread_middle(box.low.x, box.high.x)),
        id(item) {}

  /// Bits count from the highest.
  std::size_t bit(std::uint32_t place) const {
    return (place < 64 ? code >> (63 - place) : id >> (key_bits - 1 - place)) & 1;
  }
  std::uint32_t first_difference(const Key& other) const {
    return static_cast<std::uint32_t>(code != other.code ? std::countl_zero(code ^ other.code)
                                                         : 64 + std::countl_zero(id ^ other.id));
  }

  std::uint64_t code;
  std::uint32_t id;
};

void DynamicTree::insert(const Box& box, std::uint32_t id) {
  const std::uint32_t leaf = add({.box = box, .id = id});
  if (empty()) {
    root_ = leaf;
    return;
  }
  const Key key(box, id);
  std::uint32_t nearest = root_;
  while (!nodes_[nearest].is_leaf())
    nearest = nodes_[nearest].children[key.bit(nodes_[nearest].bit)];
  const std::uint32_t bit = key.first_difference({nodes_[nearest].box, nodes_[nearest].id});
  THRONG_ASSERT(bit < key_bits);
  const std::uint32_t fork = add({.box = box, .bit = bit});
  std::uint32_t* link = &root_;
  while (nodes_[*link].bit < bit) {
    Node& above = nodes_[*link];
    above.box.include(box);
    link = &above.children[key.bit(above.bit)];
  }
  nodes_[fork].box.include(nodes_[*link].box);
  nodes_[fork].children[key.bit(bit)] = leaf;
  nodes_[fork].children[1 - key.bit(bit)] = std::exchange(*link, fork);
}

void DynamicTree::erase(const Box& box, std::uint32_t id) { root_ = without(root_, {box, id}); }

void DynamicTree::clear() {
  nodes_.clear();
  root_ = first_unused_ = none;
}

std::uint32_t DynamicTree::add(const Node& node) {
  if (first_unused_ == none) {
    nodes_.push_back(node);
    return count_of(nodes_) - 1;
  }
  const std::uint32_t at = std::exchange(first_unused_, nodes_[first_unused_].id);
  nodes_[at] = node;
  return at;
}

void DynamicTree::release(std::uint32_t at) { nodes_[at].id = std::exchange(first_unused_, at); }

std::uint32_t DynamicTree::without(std::uint32_t at, const Key& key) {
  Node& node = nodes_[at];
  if (node.is_leaf()) {
    THRONG_ASSERT(node.id == key.id);
    release(at);
    return none;
  }
  const std::size_t side = key.bit(node.bit);
  const std::uint32_t rest = without(node.children[side], key);
  const std::uint32_t sibling = node.children[1 - side];
  if (rest == none) {
    release(at);
    return sibling;
  }
  node.children[side] = rest;
  node.box = nodes_[sibling].box;
  node.box.include(nodes_[rest].box);
  return at;
}

}  // namespace throng::nav
