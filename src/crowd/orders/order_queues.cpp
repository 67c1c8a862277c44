#include "crowd/orders/order_queues.hpp"

namespace throng::sim {

void OrderQueues::append(std::uint32_t handle, std::span<const Order> orders) {
  std::uint32_t last = none;
  const auto last_entry = [&]() -> Entry& {
    return last == none ? current_[handle] : waiting_[last];
  };
  while (last_entry().next != none) last = last_entry().next;
  for (const Order& order : orders) {
    if (last_entry().id != 0) {
      const std::uint32_t added = take_free_entry();
      last_entry().next = added;
      last = added;
    }
    last_entry() = {order};
  }
}

void OrderQueues::pop(std::uint32_t handle) {
  const std::uint32_t next = current_[handle].next;
  current_[handle] = next == none ? Entry{} : waiting_[next];
  if (next != none) waiting_[next] = {{}, std::exchange(first_free_, next)};
}

void OrderQueues::rotate(std::uint32_t handle) {
  Entry& first = current_[handle];
  const auto is_leg = [&](std::uint32_t entry) {
    return entry != none && waiting_[entry].id == first.id;
  };
  const std::uint32_t second = first.next;
  if (!is_leg(second)) return;
  std::uint32_t last = second;
  while (is_leg(waiting_[last].next)) last = waiting_[last].next;

  // The second entry now holds the leg that was current, and is chained in after the last.
  std::swap<Order>(first, waiting_[second]);
  if (last == second) return;
  first.next = waiting_[second].next;
  waiting_[second].next = std::exchange(waiting_[last].next, second);
}

bool OrderQueues::is_sound(std::uint32_t handles, OrderId last_id) const {
  const auto is_valid = [&](const Order& order) {
    return order.id != 0 && order.id <= last_id && order.check();
  };
  std::vector<bool> seen(waiting_.size());
  const auto is_chain = [&](std::uint32_t next, bool is_free) {
    for (; next != none; next = waiting_[next].next) {
      if (next >= seen.size() || seen[next] || !(is_free || is_valid(waiting_[next]))) return false;
      seen[next] = true;
    }
    return true;
  };
  const auto is_queue = [&](const Entry& first) {
    if (first.id == 0) return first.as<NoOrder>() != nullptr && first.next == none;
    return is_valid(first) && is_chain(first.next, false);
  };
  return current_.size() == handles && std::ranges::all_of(current_, is_queue) &&
         is_chain(first_free_, true);
}

std::uint32_t OrderQueues::take_free_entry() {
  if (first_free_ != none) return std::exchange(first_free_, waiting_[first_free_].next);
  waiting_.emplace_back();
  return count_of(waiting_) - 1;
}

}  // namespace throng::sim
