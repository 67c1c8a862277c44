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
  if (!world.contains(agent)) return sim::stale_agent(agent);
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
  if (!world.contains(agent)) return sim::stale_agent(agent);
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

Result<OrderId> Crowd::chase(AgentId agent, AgentId quarry, const ChaseOptions& options) {
  World& world = *world_;
  if (!world.contains(agent)) return sim::stale_agent(agent);
  if (!world.contains(quarry)) return sim::stale_agent(quarry);
  if (agent == quarry) return fail(ErrorCode::invalid_argument, "an agent cannot chase itself");
  Check check;
  check.not_negative("reach", options.reach).not_negative("max_length", options.max_length);
  if (check.failed()) return check.error();
  const float touching = world.body_of(agent.index).radius + world.body_of(quarry.index).radius;
  const Order order{.id = ++world.last_order,
                    .kind = OrderKind::chase,
                    .quarry = quarry,
                    .stop_distance = std::max(options.reach, touching),
                    .max_length = options.max_length,
                    .partial = options.partial,
                    .ends_on_arrival = options.end_on_arrival};
  give(world, agent, order, {}, options.queue);
  return order.id;
}

Result<OrderId> Crowd::hold_velocity(AgentId agent, Vec3 velocity, const VelocityOptions& options) {
  World& world = *world_;
  if (!world.contains(agent)) return sim::stale_agent(agent);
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
