// A member's part of `move_group` in formation. march/march.hpp says how the members keep together.
#pragma once

#include "crowd/orders/move.hpp"

namespace throng::sim {

/// When the members of a formation may change slots.
enum class Reseating : std::uint32_t { to_close_ranks, never, freely };

struct Formation : Move {
  template <class Visit>
  void fields(Visit& visit) {
    visit(goal, max_length, width, partial, offset, facing, wheels, reseating);
  }
  Status check() const;
  void begin(Orders& orders, HotAgent& agent, nav::Place place) const;

  /// Its slot, from the formation's centre: x is toward the front, and z to the right.
  Vec2 offset;
  Vec2 facing;  ///< The unit direction of the front at the goal. Zero means the way that it came.
  bool wheels = false;  ///< If not, its front is the world's x axis throughout.
  Reseating reseating = Reseating::to_close_ranks;
};

}  // namespace throng::sim
