#include "crowd/orders/chase.hpp"

#include "crowd/orders/orders.hpp"
#include "crowd/space/sight.hpp"

namespace throng::sim {

namespace {

// A chaser stands this many radii inside its reach.
constexpr float inside_reach = 0.3F;

}  // namespace

Status Chase::check() const {
  Check check;
  check.not_negative("reach", reach)
      .not_negative("max_length", max_length)
      .within("arc", arc, 0, widest_arc);
  if (arc_direction != Vec2{}) {
    check.within("the length of arc_direction", length(arc_direction), 0.99, 1.01);
  }
  return check.failed() ? check.status() : leash.check();
}

Band Chase::band(const HotAgent& agent, const HotAgent& other) const {
  const float touching = touching_distance(agent, other);
  return {0, touching, std::max(reach - inside_reach * agent.radius, touching),
          std::max(reach, least_reach(agent, other))};
}

// Floor that either of the two may walk on, such as a swimmer's water, is no wall.
bool Chase::is_clear(Orders& orders, const HotAgent& agent, const HotAgent& other) const {
  return has_clear_line(orders.space, {other.filter}, other.place, agent) ||
         (agent.filter != other.filter &&
          has_clear_line(orders.space, {agent.filter}, other.place, agent));
}

}  // namespace throng::sim
