#include "crowd/orders/formation.hpp"

#include "crowd/orders/orders.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

Status Formation::check() const {
  if (Status status = Move::check(); !status) return status;
  return Check().point("an offset in a formation", lift(offset)).status();
}

OrderTerms Formation::terms() const {
  OrderTerms own = Move::terms();
  own.route.in_formation = 1;
  return own;
}

nav::Place Formation::slot_near(const Orders& orders, const HotAgent& agent, nav::Place end) const {
  return nav::raycast(orders.mesh, orders.space.rules(agent), end, end.at + offset).end;
}

}  // namespace throng::sim
