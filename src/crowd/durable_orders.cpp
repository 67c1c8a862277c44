// An agent's orders in the durable part.
#include "base/check.hpp"
#include "base/envelope.hpp"
#include "crowd/danger_data.hpp"
#include "crowd/durable.hpp"
#include "crowd/orders.hpp"

namespace throng::sim {

namespace {

struct OrderForm {
  OrderKind kind = OrderKind::nothing;
  Placing placing = Placing::on_it;
  bool has_tactic = false;

  friend bool operator==(const OrderForm&, const OrderForm&) = default;
};

/// For each `OrderRecord::Kind`.
constexpr std::array<OrderForm, 8> order_forms{{
    {OrderKind::move},
    {OrderKind::move, Placing::in_formation},
    {OrderKind::chase},
    {OrderKind::chase, Placing::in_ring},
    {OrderKind::chase, Placing::behind},
    {OrderKind::chase, Placing::on_it, true},
    {OrderKind::velocity},
    {OrderKind::velocity, Placing::on_it, true},
}};

const Tactic* tactic_of(const Danger& danger, OrderId order) {
  const auto found = std::ranges::lower_bound(danger.tactics, order, {}, &Tactic::order);
  return found != danger.tactics.end() && found->order == order ? &*found : nullptr;
}

OrderRecord record_of_order(const World& world, const Order& order) {
  const Tactic* tactic = tactic_of(*world.danger, order.id);
  const auto* form =
      std::ranges::find(order_forms, OrderForm{order.kind, order.placing, tactic != nullptr});
  const auto bit = [](bool on, OrderRecord::Switch which) { return on ? which : 0U; };
  const bool is_place = order.kind != OrderKind::velocity;
  OrderRecord record{
      .id = order.id,
      .kind = static_cast<OrderRecord::Kind>(form - order_forms.begin()),
      .switches = bit(order.partial != 0, OrderRecord::partial) |
                  bit(order.ends_on_arrival != 0, OrderRecord::ends_on_arrival) |
                  bit(order.pace != huge, OrderRecord::paced) |
                  bit(tactic != nullptr && tactic->needs_sight != 0, OrderRecord::needs_sight),
      .point = tame(is_place ? world.mesh.to_world(order.point) : order.point),
      .quarry = order.quarry,
      .stop_distance = tame(order.stop_distance),
      .pass_distance = tame(order.pass_distance),
      .max_length = order.max_length,
      .offset = tame(order.offset),
      .arc = order.arc,
      .leash = order.leash,
      .pace = order.pace != huge ? order.pace : 0,
      .width = tame(order.width)};
  if (tactic == nullptr) return record;
  const float cell_size = world.danger->terrain().cell_size();
  record.layer = tactic->layer;
  record.safe_distance = tame(tactic->safe_distance * cell_size);
  record.min_range = tame(tactic->min_range * cell_size);
  record.max_range = tame(tactic->max_range * cell_size);
  return record;
}

Order order_of(const World& world, const OrderRecord& record) {
  const OrderForm form = order_forms[record.kind];
  const auto has = [&](OrderRecord::Switch which) { return (record.switches & which) != 0; };
  const bool is_place = form.kind != OrderKind::velocity;
  return {.id = record.id,
          .kind = form.kind,
          .point = is_place ? world.mesh.to_local(record.point) : record.point,
          .quarry = record.quarry,
          .stop_distance = record.stop_distance,
          .pass_distance = record.pass_distance,
          .max_length = record.max_length,
          .offset = form.placing == Placing::in_ring ? unit_or(record.offset, {}) : record.offset,
          .arc = record.arc,
          .leash = record.leash,
          .pace = has(OrderRecord::paced) ? record.pace : huge,
          .width = record.width,
          .placing = form.placing,
          .partial = has(OrderRecord::partial),
          .ends_on_arrival = has(OrderRecord::ends_on_arrival)};
}

Tactic tactic_from(const Danger& danger, AgentId agent, const OrderRecord& record) {
  return {.order = record.id,
          .agent = agent,
          .layer = record.kind == OrderRecord::flee ? record.layer : LayerId{},
          .safe_distance = std::min(danger.cells(record.safe_distance), float{Stamp::max_cells}),
          .min_range = danger.cells(record.min_range),
          .max_range = danger.cells(record.max_range),
          .needs_sight = (record.switches & OrderRecord::needs_sight) != 0 ? 1U : 0U};
}

Status check_order(const OrderRecord& order) {
  Check check;
  check.within("an order's kind", order.kind, 0, order_forms.size() - 1)
      .point("an order's point", order.point)
      .point("an order's offset", lift(order.offset))
      .within("an order's arc", order.arc, 0, widest_arc);
  for (const float length :
       {order.stop_distance, order.pass_distance, order.max_length, order.leash, order.pace,
        order.width, order.safe_distance, order.min_range, order.max_range}) {
    check.not_negative("a length of an order", length);
  }
  if (order.kind == OrderRecord::flee) {
    check.within("the generation of a layer to flee", order.layer.generation, 1, none);
  }
  if (order.kind == OrderRecord::engage) {
    check.within("an order's max_range", order.max_range, order.min_range, max_coordinate);
  }
  return check.status();
}

}  // namespace

void describe_orders(const World& world, AgentId agent, Array<OrderRecord>& orders) {
  orders.clear();
  for (const Order* order = &world.minds[agent.index].order; order->id != 0;
       order = &world.queued_orders[order->next]) {
    orders.push_back(record_of_order(world, *order));
    if (order->next == none) break;
  }
}

Status check_orders(std::span<const OrderRecord> orders) {
  OrderId last = 0;
  bool goes_on = false;
  for (const OrderRecord& order : orders) {
    if (Status status = check_order(order); !status) return status;
    const bool is_leg = goes_on || order.pass_distance > 0;
    if ((goes_on ? order.id != last : order.id <= last) ||
        (is_leg && order.kind != OrderRecord::walk)) {
      return fail(ErrorCode::bad_data, "an agent's orders are out of sequence");
    }
    last = order.id;
    goes_on = order.pass_distance > 0;
  }
  return goes_on ? fail(ErrorCode::bad_data, "a route has no last leg") : Status{};
}

void lodge_orders(World& world, AgentId agent, std::span<const OrderRecord> orders) {
  std::uint32_t tail = none;
  for (const OrderRecord& record : orders) {
    if (&record == orders.data()) {
      world.minds[agent.index].order = order_of(world, record);
    } else {
      queue_order(world, agent.index, order_of(world, record), tail);
    }
    if (order_forms[record.kind].has_tactic) {
      world.danger->add_tactic(tactic_from(*world.danger, agent, record));
    }
  }
}

}  // namespace throng::sim
