// The crowd's public face: giving orders.
#include "base/check.hpp"
#include "crowd/orders.hpp"
#include "crowd/phases.hpp"
#include "nav/locate.hpp"

namespace throng {

namespace {

using sim::Order;
using sim::OrderKind;
using sim::World;

constexpr float default_pass_distance = 2;  // Radii.

/// A goal may lie on floor that the agent's filter shuts out. It then gets as near as it can.
Result<nav::Place> place_goal(const World& world, const char* name, Vec3 point) {
  if (Check check; check.point(name, point).failed()) return check.error();
  const Vec3 reach = world.settings.placement_reach;
  const nav::Place place = nav::locate_any(world.mesh, world.mesh.to_local(point), reach);
  if (place) return place;
  return fail(ErrorCode::off_mesh,
              "%s (%g, %g, %g) has no floor within the placement_reach (%g, %g, %g)", name, point.x,
              point.y, point.z, reach.x, reach.y, reach.z);
}

Status check_agent(const World& world, AgentId agent) {
  if (!world.contains(agent)) return sim::stale_agent(agent);
  if (!world.body_of(agent.index).has(sim::trait::host_moved)) return {};
  return fail(ErrorCode::invalid_argument, "agent %u is host_moved, and takes no orders",
              agent.index);
}

Status check_pair(const World& world, AgentId agent, AgentId other) {
  if (Status status = check_agent(world, agent); !status) return status;
  if (!world.contains(other)) return sim::stale_agent(other);
  if (agent == other) return fail(ErrorCode::invalid_argument, "an agent cannot go after itself");
  return {};
}

Status check_group(const World& world, std::span<const AgentId> agents) {
  if (agents.empty()) return fail(ErrorCode::invalid_argument, "the group is empty");
  Array<std::uint32_t> slots(world.memory);
  for (const AgentId agent : agents) {
    if (Status status = check_agent(world, agent); !status) return status;
    slots.push_back(agent.index);
  }
  std::sort(slots.begin(), slots.end());
  const auto twice = std::adjacent_find(slots.begin(), slots.end());
  if (twice == slots.end()) return {};
  return fail(ErrorCode::invalid_argument, "agent %u is in the group twice", *twice);
}

Status check_lengths(float stop_distance, float max_length) {
  return Check()
      .not_negative("stop_distance", stop_distance)
      .not_negative("max_length", max_length)
      .status();
}

/// Returns where it was queued, or `none`.
std::uint32_t give(World& world, AgentId agent, const Order& order, nav::Place goal, bool queue) {
  sim::follow_changes(world);
  std::uint32_t tail = none;
  if (queue && world.minds[agent.index].order.id != 0) {
    sim::queue_order(world, agent.index, order, tail);
  } else {
    sim::replace_orders(world, agent.index, order, goal);
  }
  return tail;
}

}  // namespace

Result<OrderId> Crowd::move_to(AgentId agent, Vec3 goal, const MoveOptions& options) {
  World& world = *world_;
  if (const Status status = check_agent(world, agent); !status) return status.error();
  const Status lengths = check_lengths(options.stop_distance, options.max_length);
  if (!lengths) return lengths.error();
  const Result<nav::Place> place = place_goal(world, "the goal", goal);
  if (!place) return place.error();
  const Order order{.id = ++world.last_order,
                    .kind = OrderKind::move,
                    .point = world.mesh.to_local(goal),
                    .stop_distance = options.stop_distance,
                    .max_length = options.max_length,
                    .partial = options.partial};
  give(world, agent, order, *place, options.queue);
  return order.id;
}

Result<OrderId> Crowd::follow_route(AgentId agent, std::span<const Vec3> points,
                                    const RouteOptions& options) {
  World& world = *world_;
  if (const Status status = check_agent(world, agent); !status) return status.error();
  const Status lengths = check_lengths(options.stop_distance, options.max_length);
  if (!lengths) return lengths.error();
  Check check;
  check.not_negative("pass_distance", options.pass_distance)
      .within("the number of points", static_cast<double>(points.size()), 1, max_route_points);
  if (check.failed()) return check.error();
  nav::Place first;
  for (std::uint32_t k = 0; k < points.size(); ++k) {
    const Result<nav::Place> place = place_goal(world, "it", points[k]);
    if (!place) {
      return fail(place.error().code, "route point %u: %s", k, place.error().message.c_str());
    }
    if (k == 0) first = *place;
  }

  const float pass_distance = options.pass_distance > 0
                                  ? options.pass_distance
                                  : default_pass_distance * world.body_of(agent.index).radius;
  const OrderId id = ++world.last_order;
  std::uint32_t tail = none;
  for (std::size_t k = 0; k < points.size(); ++k) {
    const bool last = k + 1 == points.size();
    const Order leg{.id = id,
                    .kind = OrderKind::move,
                    .point = world.mesh.to_local(points[k]),
                    .stop_distance = last ? options.stop_distance : 0,
                    .pass_distance = last ? 0 : pass_distance,
                    .max_length = options.max_length,
                    .partial = options.partial};
    if (k == 0) {
      tail = give(world, agent, leg, first, options.queue);
    } else {
      sim::queue_order(world, agent.index, leg, tail);
    }
  }
  return id;
}

Result<OrderId> Crowd::move_group(std::span<const AgentId> agents, Vec3 goal,
                                  const GroupOptions& options) {
  World& world = *world_;
  if (const Status status = check_group(world, agents); !status) return status.error();
  if (const Status status = check_lengths(0, options.max_length); !status) return status.error();
  const Result<nav::Place> place = place_goal(world, "the goal", goal);
  if (!place) return place.error();
  Order order{.id = ++world.last_order,
              .kind = OrderKind::move,
              .point = world.mesh.to_local(goal),
              .max_length = options.max_length,
              .placing = options.keep_formation ? sim::Placing::in_formation : sim::Placing::on_it,
              .partial = options.partial};
  const Vec2 first = world.body_of(agents.front().index).place.at;
  Vec2 centre;
  for (const AgentId agent : agents) {
    const sim::Body& body = world.body_of(agent.index);
    centre += (body.place.at - first) * (1 / static_cast<float>(agents.size()));
    order.width = std::max(order.width, world.gap_needed(body.radius));
    if (options.match_pace || options.keep_formation) {
      order.pace = std::min(order.pace, world.minds[agent.index].given_max_speed);
    }
  }
  for (const AgentId agent : agents) {
    if (options.keep_formation) order.offset = world.body_of(agent.index).place.at - first - centre;
    give(world, agent, order, *place, options.queue);
  }
  return order.id;
}

Result<OrderId> Crowd::chase(AgentId agent, AgentId quarry, const ChaseOptions& options) {
  World& world = *world_;
  if (const Status status = check_pair(world, agent, quarry); !status) return status.error();
  Check check;
  check.not_negative("reach", options.reach)
      .not_negative("max_length", options.max_length)
      .within("arc", options.arc, 0, sim::widest_arc)
      .point("arc_direction", options.arc_direction)
      .not_negative("leash", options.leash);
  if (check.failed()) return check.error();
  const sim::Body& body = world.body_of(agent.index);
  Vec3 post = body.position();
  if (options.post) {
    const Result<nav::Place> place = place_goal(world, "the post", *options.post);
    if (!place) return place.error();
    post = world.mesh.to_local(*options.post);
  }
  const float touching = body.radius + world.body_of(quarry.index).radius;
  const Order order{.id = ++world.last_order,
                    .kind = OrderKind::chase,
                    .point = post,
                    .quarry = quarry,
                    .stop_distance = std::max(options.reach, touching),
                    .max_length = options.max_length,
                    .offset = unit_or(flat(options.arc_direction), {}),
                    .arc = options.arc,
                    .leash = options.leash,
                    .placing = options.surround ? sim::Placing::in_ring : sim::Placing::on_it,
                    .partial = options.partial,
                    .ends_on_arrival = options.end_on_arrival};
  give(world, agent, order, {}, options.queue);
  return order.id;
}

Result<OrderId> Crowd::follow(AgentId agent, AgentId leader, const FollowOptions& options) {
  World& world = *world_;
  if (const Status status = check_pair(world, agent, leader); !status) return status.error();
  if (Check check; check.within("behind", options.behind, -max_coordinate, max_coordinate)
                       .within("right", options.right, -max_coordinate, max_coordinate)
                       .failed()) {
    return check.error();
  }
  const Order order{.id = ++world.last_order,
                    .kind = OrderKind::chase,
                    .quarry = leader,
                    .offset = {-options.behind, options.right},
                    .placing = sim::Placing::behind,
                    .ends_on_arrival = 0};
  give(world, agent, order, {}, options.queue);
  return order.id;
}

Result<OrderId> Crowd::hold_velocity(AgentId agent, Vec3 velocity, const VelocityOptions& options) {
  World& world = *world_;
  if (const Status status = check_agent(world, agent); !status) return status.error();
  if (Check check; check.point("velocity", velocity).failed()) return check.error();
  const Order order{.id = ++world.last_order, .kind = OrderKind::velocity, .point = velocity};
  give(world, agent, order, {}, options.queue);
  return order.id;
}

Status Crowd::stop(AgentId agent) {
  if (!world_->contains(agent)) return sim::stale_agent(agent);
  give(*world_, agent, {}, {}, false);
  return {};
}

}  // namespace throng
