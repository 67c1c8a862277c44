// Each agent's current order, and those that wait behind it.
#pragma once

#include "crowd/orders/order.hpp"
#include "crowd/store/agent_table.hpp"

namespace throng::sim {

class OrderQueues {
 public:
  explicit OrderQueues(const Allocator& memory) : current_(memory), waiting_(memory) {}

  /// The agent has no order.
  void reset_agent(std::uint32_t handle) { reset_entry(current_, handle); }

  Order& current(std::uint32_t handle) { return current_[handle]; }
  const Order& current(std::uint32_t handle) const { return current_[handle]; }

  /// Null if nothing waits behind the current one.
  const Order* next(std::uint32_t handle) const {
    return current_[handle].next != none ? &waiting_[current_[handle].next] : nullptr;
  }

  /// Puts orders after the agent's others. The first becomes current if it has none.
  void append(std::uint32_t handle, std::span<const Order> orders);
  /// Drops the current order or leg, and makes the next one current.
  void pop(std::uint32_t handle);
  /// Puts the current leg behind the other legs of its order.
  void rotate(std::uint32_t handle);

  /// Calls `visit(order)` for each of the agent's, the current one first.
  template <class Visit>
  void each(std::uint32_t handle, Visit visit) const {
    for (const Entry* entry = &current_[handle]; entry->id != 0; entry = &waiting_[entry->next]) {
      visit(static_cast<const Order&>(*entry));
      if (entry->next == none) return;
    }
  }

  /// The same for those that wait behind the current one, until that returns false.
  template <class Visit>
  void each_waiting(std::uint32_t handle, Visit visit) const {
    std::uint32_t next = current_[handle].next;
    while (next != none && visit(static_cast<const Order&>(waiting_[next])))
      next = waiting_[next].next;
  }

  /// Whether every order is valid, and every waiting entry is in exactly one chain.
  bool is_sound(std::uint32_t handles, OrderId last_id) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(current_, waiting_, first_free_);
  }

 private:
  struct Entry : Order {
    template <class Archive>
    void archive(Archive& archive) {
      archive(static_cast<Order&>(*this), next);
    }

    std::uint32_t next = none;  ///< In `waiting_`.
  };

  std::uint32_t take_free_entry();

  Array<Entry> current_;  ///< By handle.
  Array<Entry> waiting_;
  std::uint32_t first_free_ = none;  ///< Free entries of `waiting_` are chained by `next`.
};

}  // namespace throng::sim
