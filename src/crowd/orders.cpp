#include "crowd/orders.hpp"

#include "nav/locate.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// A goal that moves further than this many radii at once is a new errand, and gets a new path.
constexpr float farthest_extension = 8;

Order pop_queued(World& world, std::uint32_t index) {
  if (index == none) return {};
  const Order order = world.queued_orders[index];
  world.queued_orders[index] = {.next = std::exchange(world.free_order, index)};
  return order;
}

/// Drops the order in hand with all its legs, and takes up the next.
void drop_order(World& world, Mind& mind) {
  for (const OrderId id = mind.order.id; id != 0 && mind.order.id == id;) {
    mind.order = pop_queued(world, mind.order.next);
  }
}

void drop_path(World& world, std::uint32_t slot, AgentState state) {
  Mind& mind = world.minds[slot];
  mind.corridor.size = 0;
  mind.ticket = 0;
  Body& body = world.body_of(slot);
  if (!body.on_floor()) return;
  mind.state = state;
  set_drive(world, body, Drive::coast);
}

void hold_velocity(World& world, Body& body, Mind& mind) {
  set_drive(world, body, Drive::velocity);
  body.wanted = unit_or(flat(mind.order.point), body.wanted);
  body.wanted_speed = std::min(length(flat(mind.order.point)), body.max_speed);
  body.to_corner = huge;
  mind.state = AgentState::moving;
}

/// Where the order in hand leads. A goal whose floor has gone is sought again, however far away.
nav::Place find_goal(World& world, const Body& body, const Order& order) {
  Vec3 point = order.point;
  if (order.kind == OrderKind::chase) {
    const Body& quarry = world.body_of(order.quarry.index);
    if (quarry.on_floor()) return quarry.place;
    point = quarry.position();
  }
  const nav::Place goal = nav::locate_any(world.mesh, point, world.settings.placement_reach);
  if (goal) return goal;
  const std::uint32_t part = world.mesh.detail(body.place.poly).part;
  return nav::nearest_in_part(world.mesh, world.rules(body), point, part);
}

void begin_order(World& world, std::uint32_t slot, nav::Place goal) {
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  while (mind.order.kind == OrderKind::chase && !world.contains(mind.order.quarry)) {
    report(world, slot, EventType::target_lost);
    drop_order(world, mind);
  }
  const OrderKind kind = mind.order.kind;
  drop_path(world, slot, kind == OrderKind::nothing ? AgentState::idle : AgentState::planning);
  body.traits &= static_cast<std::uint16_t>(~trait::closes_in);
  if (kind == OrderKind::chase) {
    world.chasers.push_back(slot);
    body.traits |= trait::closes_in;
  }
  if (kind == OrderKind::nothing || !body.on_floor()) return;
  if (kind == OrderKind::velocity) {
    hold_velocity(world, body, mind);
    return;
  }
  mind.goal = goal ? goal : find_goal(world, body, mind.order);
  request_path(world, slot);
}

/// Lengthens or shortens the corridor at its far end, if a short straight walk leads to the goal.
bool extend_corridor(World& world, std::uint32_t slot, nav::Place goal) {
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  if (distance(mind.end.at, goal.at) > farthest_extension * body.radius) return false;
  nav::Trail trail;
  if (nav::slide(world.mesh, world.rules(body), mind.end, goal.at, &trail).poly != goal.poly) {
    return false;
  }
  CorridorSpan& span = mind.corridor;
  world.corridors.reserve(span, span.size + trail.size());
  nav::PolyIndex* polys = world.corridors.data(span);
  for (const nav::PolyIndex poly : trail) {
    nav::PolyIndex* known = std::find(polys, polys + span.size, poly);
    if (known != polys + span.size) {
      span.size = static_cast<std::uint32_t>(std::copy(known, polys + span.size, polys) - polys);
    } else {
      std::copy_backward(polys, polys + span.size, polys + span.size + 1);
      polys[0] = poly;
      ++span.size;
      ++mind.strays;
    }
  }
  mind.end = goal;
  body.corners_stale = 1;
  return true;
}

}  // namespace

void set_drive(World& world, Body& body, Drive drive) {
  world.grid_stale |= body.drive != drive;
  if (body.drive != drive) body.held_up = 0;
  body.drive = drive;
  body.near_count = Body::unlisted;
  body.traits &= static_cast<std::uint16_t>(~trait::packed);
  body.wakeful = drive == Drive::absent ? 0 : waking_steps;
  body.corners_stale = 1;
}

void report(World& world, std::uint32_t slot, EventType type, PolygonRef link) {
  const Mind& mind = world.minds[slot];
  world.happenings.push_back({mind.order.id, mind.user_data, link, world.id_of(slot),
                              world.mesh.to_world(world.body_of(slot).position()), type});
}

void queue_order(World& world, std::uint32_t slot, const Order& order, std::uint32_t& tail) {
  std::uint32_t index = world.free_order;
  if (index == none) {
    index = count_of(world.queued_orders);
    world.queued_orders.emplace_back();
  } else {
    world.free_order = world.queued_orders[index].next;
  }
  world.queued_orders[index] = order;
  Order* last = tail == none ? &world.minds[slot].order : &world.queued_orders[tail];
  while (last->next != none) last = &world.queued_orders[last->next];
  last->next = index;
  tail = index;
}

void replace_orders(World& world, std::uint32_t slot, const Order& order, nav::Place goal) {
  Mind& mind = world.minds[slot];
  const bool under_way = mind.order.kind == OrderKind::move && world.body_of(slot).on_floor();
  while (mind.order.id != 0) {
    report(world, slot, EventType::replaced);
    drop_order(world, mind);
  }
  mind.order = order;
  // A host that repeats an order toward a moving point keeps its path, or its place in the queue.
  if (under_way && order.kind == OrderKind::move && order.max_length == 0 && order.partial != 0 &&
      distance(mind.goal.at, goal.at) <= farthest_extension * world.body_of(slot).radius) {
    retarget(world, slot, goal);
  } else {
    begin_order(world, slot, goal);
  }
}

void end_order(World& world, std::uint32_t slot, EventType how) {
  Mind& mind = world.minds[slot];
  report(world, slot, how);
  drop_order(world, mind);
  if (mind.order.id != 0 || how == EventType::target_lost) {
    begin_order(world, slot, {});
  } else if (how != EventType::arrived && how != EventType::nearest) {
    drop_path(world, slot, AgentState::blocked);
  }
}

void resume_order(World& world, std::uint32_t slot) { begin_order(world, slot, {}); }

void retarget(World& world, std::uint32_t slot, nav::Place goal) {
  Mind& mind = world.minds[slot];
  const bool whole = mind.end == mind.goal;
  world.body_of(slot).corners_stale = 1;
  if (std::exchange(mind.goal, goal) == goal && mind.corridor.size != 0) return;
  if (mind.corridor.size == 0 || !whole || !extend_corridor(world, slot, goal)) {
    request_path(world, slot);
  }
}

void take_path(World& world, const Answer& answer, nav::Corridor corridor) {
  const std::uint32_t slot = answer.slot;
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  mind.ticket = 0;
  const Order& order = mind.order;
  if (order.id != 0 && answer.end != answer.goal && order.partial == 0) {
    end_order(world, slot, EventType::blocked);
    return;
  }
  if (order.max_length > 0 &&
      nav::corridor_length(world.mesh, corridor, body.place.at, answer.end.at) > order.max_length) {
    end_order(world, slot, EventType::too_far);
    return;
  }
  world.corridors.assign(mind.corridor, corridor);
  mind.end = answer.end;
  mind.strays = 0;
  mind.shortcut_tried_at = {huge, huge};
  body.corners_stale = 1;
  if (mind.state == AgentState::planning) {
    mind.state = AgentState::moving;
    set_drive(world, body, Drive::path);
    body.dodge = {1, 0};
  }
  retarget(world, slot, std::exchange(mind.goal, answer.goal));
}

void reach_goal(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  // The goal has moved on, and the way there is still being sought.
  if (mind.ticket != 0 && mind.order.kind == OrderKind::move && mind.end != mind.goal) return;
  if (mind.order.pass_distance > 0) {
    mind.order = pop_queued(world, mind.order.next);
    begin_order(world, slot, {});
    return;
  }
  const bool whole = mind.end == mind.goal;
  const bool packed = body.held_up > 0;
  set_drive(world, body, Drive::coast);
  if (packed) body.traits |= trait::packed;
  mind.rest_distance = distance(body.place.at, mind.end.at);
  mind.state = whole ? AgentState::arrived : AgentState::nearest;
  if (mind.order.id != 0 && mind.order.ends_on_arrival != 0) {
    mind.ticket = 0;
    end_order(world, slot, whole ? EventType::arrived : EventType::nearest);
  }
}

}  // namespace throng::sim
