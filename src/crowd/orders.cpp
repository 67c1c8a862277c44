#include "crowd/orders.hpp"

#include "crowd/chase.hpp"
#include "crowd/solids.hpp"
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
  mind.stand = {huge, huge};
  Body& body = world.body_of(slot);
  body.set(trait::detours | trait::aside | trait::waits | trait::has_turn, false);
  if (!body.on_floor()) return;
  mind.state = state;
  set_drive(world, body, Drive::coast);
}

void aim_at_velocity(Body& body, const Order& order) {
  body.wanted = unit_or(flat(order.point), body.wanted);
  body.wanted_speed = std::min(length(flat(order.point)), body.max_speed);
  body.to_corner = huge;
}

void hold_velocity(World& world, Body& body, Mind& mind) {
  set_drive(world, body, Drive::velocity);
  if (!body.has(trait::knocked)) aim_at_velocity(body, mind.order);
  body.margin = 0;
  body.run_on = 0;
  mind.state = AgentState::moving;
}

/// A large body stops where it fits, and one in a formation where its own place is.
void choose_stand(const World& world, const Body& body, Mind& mind) {
  if (mind.order.kind != OrderKind::move) return;
  const bool own_place = mind.order.placing == Placing::in_formation;
  mind.stand = {huge, huge};
  if (mind.order.stop_distance > 0 || (!own_place && !body.has(trait::oversize))) return;
  nav::Place place = mind.end;
  if (own_place) {
    const nav::Ray ray =
        nav::raycast(world.mesh, world.rules(body), place, place.at + mind.order.offset);
    place = ray.end;
  }
  const Vec2 stand = clear_of_walls(world, body, place);
  if (stand != mind.end.at) mind.stand = stand;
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
  body.set(trait::closes_in, kind == OrderKind::chase);
  body.max_speed = std::min(mind.given_max_speed, mind.order.pace);
  if (kind == OrderKind::chase)
    world.chasers.push_back({mind.order.id, slot, mind.order.quarry.index});
  if (!body.on_floor()) return;
  if (kind == OrderKind::nothing) {
    if (body.has(trait::holds_post)) take_post(world, slot);
    return;
  }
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
  choose_stand(world, body, mind);
  body.corners_stale = 1;
  return true;
}

}  // namespace

bool has_lost_goal(const World& world, const Mind& mind) {
  return mind.order.kind == OrderKind::move &&
         !nav::locate_any(world.mesh, mind.order.point, world.settings.placement_reach);
}

bool goal_has_moved(const World& world, const Mind& mind) {
  if (mind.order.kind != OrderKind::move) return false;
  const nav::Place goal =
      nav::locate_any(world.mesh, mind.order.point, world.settings.placement_reach);
  return goal && goal != mind.goal;
}

void set_drive(World& world, Body& body, Drive drive) {
  if (body.drive != drive) {
    world.grid_stale = true;
    world.blockers_stale |= body.has(trait::set_immovable);
    body.held_up = 0;
    if (drive == Drive::coast && !body.has(trait::knocked)) body.wanted = body.facing;
  }
  body.drive = drive;
  body.set(trait::packed, false);
  wake(world, body);
}

void wake(const World& world, Body& body) {
  body.near_count = Body::unlisted;
  body.wakeful = body.drive == Drive::absent ? 0 : waking_steps;
  body.corners_stale = 1;
  body.changed_in = world.frame;
}

void set_halt(World& world, Body& body, std::uint32_t reason, bool on) {
  if (body.has(reason) == on) return;
  body.set(reason, on);
  body.held_up = 0;
  world.grid_stale = true;
  world.blockers_stale |= body.has(trait::set_immovable);
  wake(world, body);
  // Turning to face something and being knocked back both use `wanted`.
  const Order& order = world.minds[body.slot].order;
  if (body.has(trait::knocked)) return;
  body.wanted = body.facing;
  if (body.walks() && order.kind == OrderKind::velocity) aim_at_velocity(body, order);
}

void take_post(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  const nav::Place place = world.body_of(slot).place;
  world.corridors.assign(mind.corridor, {&place.poly, 1});
  mind.goal = place;
  mind.end = place;
  mind.rest_distance = 0;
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
  const bool under_way = mind.order.kind == OrderKind::move && mind.order.pace == huge &&
                         mind.order.width == order.width && world.body_of(slot).on_floor();
  while (mind.order.id != 0) {
    report(world, slot, EventType::replaced);
    drop_order(world, mind);
  }

  mind.order = order;
  mind.dead_ends = 0;
  // A host that repeats an order toward a moving point keeps its path, or its place in the queue.
  if (under_way && order.kind == OrderKind::move && order.max_length == 0 && order.partial != 0 &&
      order.pace == huge &&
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
  mind.dead_ends = 0;
  world.body_of(slot).max_speed = mind.given_max_speed;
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
  if (std::exchange(mind.goal, goal) == goal && mind.corridor.size != 0) {
    choose_stand(world, world.body_of(slot), mind);
    return;
  }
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
  if (order.id != 0 && order.partial == 0 &&
      (answer.end != answer.goal || has_lost_goal(world, mind))) {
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
  choose_stand(world, body, mind);
  body.set(trait::way_unchecked, true);
  if (!body.has(trait::aside)) body.set(trait::detours, false);
  mind.strays = 0;
  mind.shortcut_tried_at = {huge, huge};
  body.corners_stale = 1;
  if (mind.state == AgentState::planning) {
    mind.state = AgentState::moving;
    set_drive(world, body, Drive::path);
    body.dodge = {1, 0};
  }
  // One who rests may have to go back along it.
  if (order.id == 0 && body.drive == Drive::coast) wake(world, body);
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
  const bool whole = mind.end == mind.goal && !has_lost_goal(world, mind);
  if (mind.order.id != 0) {
    mind.state = !whole ? AgentState::nearest : AgentState::arrived;
    if (whole && mind.order.kind == OrderKind::chase && !is_within_reach(world, slot)) {
      mind.state = AgentState::waiting;
    }
  }
  const bool keeps_up = mind.order.kind == OrderKind::chase && mind.order.ends_on_arrival == 0 &&
                        world.contains(mind.order.quarry) &&
                        is_running(world.body_of(mind.order.quarry.index));
  body.changed_in = world.frame;
  if (keeps_up) return;
  // One in a formation lets its fellows by, and then goes back to its place.
  const bool packed = body.held_up > 0 && mind.order.placing != Placing::in_formation;
  set_drive(world, body, Drive::coast);
  body.set(trait::packed, packed);
  mind.rest_distance = distance(body.place.at, mind.stop_point());
  if (mind.state == AgentState::idle && !body.has(trait::holds_post)) mind.corridor.size = 0;
  if (mind.order.id != 0 && mind.order.ends_on_arrival != 0 && mind.state != AgentState::waiting) {
    mind.ticket = 0;
    end_order(world, slot, whole ? EventType::arrived : EventType::nearest);
  }
}

}  // namespace throng::sim
