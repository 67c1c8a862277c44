#include "nav/box_tree.hpp"

#include <algorithm>

namespace throng::nav {

void BoxTree::build(std::span<Item> items) {
  nodes_.clear();
  nodes_.reserve(2 * items.size());
  if (!items.empty()) add_subtree(items);
}

void BoxTree::add_subtree(std::span<Item> items) {
  Box box;
  for (const Item& item : items) box.include(item.box);
  const std::uint32_t at = count_of(nodes_);
  nodes_.push_back({box, items.size() == 1 ? items.front().id : none, 0});
  if (items.size() > 1) {
    const auto axis = box.high.x - box.low.x > box.high.z - box.low.z ? &Vec3::x : &Vec3::z;
    const auto key = [axis](const Item& item) {
      return std::pair(item.box.low.*axis + item.box.high.*axis, item.id);
    };
    const std::size_t half = items.size() / 2;
    std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                     [&](const Item& a, const Item& b) { return key(a) < key(b); });
    add_subtree(items.first(half));
    add_subtree(items.subspan(half));
  }
  nodes_[at].after = count_of(nodes_);
}

}  // namespace throng::nav
