#include "crowd/orders/follow.hpp"

#include "base/check.hpp"

namespace throng::sim {

namespace {

// Followers without offsets of their own walk in rows of this many, this many radii apart.
constexpr std::uint32_t row_length = 3;
constexpr float row_spacing = 2.8F;

}  // namespace

Status Follow::check() const {
  return Check()
      .within("behind", behind, -max_coordinate, max_coordinate)
      .within("right", right, -max_coordinate, max_coordinate)
      .status();
}

Vec2 Follow::offset_behind(const HotAgent& agent, const HotAgent& leader,
                           std::uint32_t& in_rows) const {
  if (behind != 0 || right != 0) return {-behind, right};
  const std::uint32_t row = in_rows / row_length;
  const std::uint32_t column = in_rows++ % row_length;
  const float side = column == 0 ? 0 : column == 1 ? 1 : -1;
  return {-leader.radius - agent.radius * (row_spacing * static_cast<float>(row + 1) - 1),
          side * row_spacing * agent.radius};
}

}  // namespace throng::sim
