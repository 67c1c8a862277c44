// The next corners of the way that an agent would take if no danger moved.
#pragma once

#include "crowd/danger/danger.hpp"

namespace throng::sim {

struct Guide {
  static constexpr std::uint32_t capacity = 5;

  /// Along its route if it has one, and else along its corridor.
  Guide(const Danger& danger, const HotAgent& agent, Vec2 own_heading);

  /// The point this far along it, or its last.
  Vec2 point_after(float length) const;

  Vec2 start;
  Vec2 heading;  ///< The way on for a line that lies exactly on a corner.
  SmallList<Vec2, capacity> corners;
  std::array<float, capacity> rest{};  ///< How much is left to walk after each.
};

}  // namespace throng::sim
