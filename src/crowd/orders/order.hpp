// An order. To add a kind, write it as order_kind.hpp says, append it to `OrderKind`, and give it a
// call in api/orders.cpp.
#pragma once

#include <variant>

#include "crowd/orders/chase.hpp"
#include "crowd/orders/engage.hpp"
#include "crowd/orders/flee.hpp"
#include "crowd/orders/follow.hpp"
#include "crowd/orders/formation.hpp"
#include "crowd/orders/hold_velocity.hpp"
#include "crowd/orders/move.hpp"
#include "crowd/orders/rounds.hpp"

namespace throng::sim {

/// Snapshots store the index, so a new kind goes last.
using OrderKind = std::variant<NoOrder, Move, Formation, Chase, Follow, HoldVelocity, Flee, Engage,
                               GoHome, Patrol, Wander>;

/// Leaves room for more orders than any crowd will ever give.
inline constexpr OrderId highest_order = OrderId{1} << 62;

/// An order, or one leg of a route. The legs of a route share an id, and so does a group.
struct Order {
  /// Null unless the order is of this kind, or of one that derives from it.
  template <class Kind>
  Kind* as() {
    return std::visit(
        []<class Own>(Own& own) -> Kind* {
          if constexpr (std::is_base_of_v<Kind, Own>) return &own;
          return nullptr;
        },
        kind);
  }
  template <class Kind>
  const Kind* as() const {
    return const_cast<Order*>(this)->as<Kind>();
  }

  Status check() const {
    if (Check check; pace != huge && check.not_negative("speed", pace).failed())
      return check.status();
    return std::visit([](const auto& own) { return own.check(); }, kind);
  }
  OrderTerms terms() const {
    return std::visit([](const auto& own) { return own.terms(); }, kind);
  }
  bool needs_path() const { return id != 0 && !terms().velocity; }
  /// Null if it names no layer.
  LayerId* layer() {
    return std::visit(
        [](auto& own) -> LayerId* {
          if constexpr (requires { own.layer; }) return &own.layer;
          return nullptr;
        },
        kind);
  }

  template <class Archive>
  void archive(Archive& archive) {
    auto index = static_cast<std::uint32_t>(kind.index());
    archive(id, index, pace);
    if constexpr (Archive::reads) {
      if (!become(index)) archive.refuse("an order is of a kind that this release does not know");
    }
    std::visit([&](auto& own) { archive(own); }, kind);
  }

  OrderId id = 0;
  OrderKind kind;
  float pace = huge;  ///< A limit on the agent's top speed.

 private:
  template <std::size_t Index = 0>
  bool become(std::uint32_t index) {
    if constexpr (Index == std::variant_size_v<OrderKind>) {
      return false;
    } else {
      if (index == Index) kind.emplace<Index>();
      return index == Index || become<Index + 1>(index);
    }
  }
};

}  // namespace throng::sim
