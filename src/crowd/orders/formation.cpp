#include "crowd/orders/formation.hpp"

#include "crowd/orders/march/membership.hpp"

namespace throng::sim {

Status Formation::check() const {
  if (Status status = Move::check(); !status) return status;
  Check check;
  check.point("an offset in a formation", lift(offset))
      .within("the reseating of a formation", static_cast<std::uint32_t>(reseating), 0, 2);
  if (facing != Vec2{})
    check.within("the length of a formation's facing", length(facing), 0.99, 1.01);
  return check.status();
}

void Formation::begin(Orders& orders, HotAgent& agent, nav::Place place) const {
  if (!join_march(orders, agent, *this)) Move::begin(orders, agent, place);
}

}  // namespace throng::sim
