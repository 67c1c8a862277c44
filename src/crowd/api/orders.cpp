// The public calls that give orders.
#include "crowd/api/bulk.hpp"
#include "crowd/changes.hpp"
#include "crowd/motion/kinematic.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/march/shapes.hpp"
#include "nav/locate.hpp"
#include "throng/detail/formation.hpp"

namespace throng {

namespace {

using sim::HotAgent;
using sim::Order;
using sim::Store;
using sim::World;

constexpr float default_pass_distance = 2;  // Radii.
constexpr float default_wander_range = 10;  // Radii.
// In radii: the width of a band of range for which `engage` is given none.
constexpr float default_band = 2;

/// A goal may lie on floor that the agent's filter shuts out. It then gets as near as it can.
Result<nav::Place> place_goal(const Store& store, const char* name, Vec3 point) {
  if (Check check; check.point(name, point).failed()) return check.error();
  const Vec3 reach = store.settings.placement_reach;
  const nav::Place place = nav::locate_any(store.mesh, store.mesh.to_local(point), reach);
  if (place) return place;
  return fail(ErrorCode::off_mesh,
              "%s (%g, %g, %g) has no floor within the placement_reach (%g, %g, %g)", name, point.x,
              point.y, point.z, reach.x, reach.y, reach.z);
}

Status check_takes_orders(const Store& store, AgentId agent) {
  if (!store.contains(agent)) return Store::stale(agent);
  if (!store.agent(agent.index).has(sim::flag::kinematic)) return {};
  return fail(ErrorCode::invalid_argument, "agent %u is host_moved, and takes no orders",
              agent.index);
}

Status check_pair(const Store& store, AgentId agent, AgentId target, const char* verb) {
  if (Status status = check_takes_orders(store, agent); !status) return status;
  if (!store.contains(target)) return Store::stale(target);
  if (agent == target) return fail(ErrorCode::invalid_argument, "an agent cannot %s itself", verb);
  return {};
}

Status check_group(const Store& store, std::span<const AgentId> agents) {
  if (agents.empty()) return fail(ErrorCode::invalid_argument, "the group is empty");
  Array<std::uint32_t> handles(store.memory);
  for (const AgentId agent : agents) {
    if (Status status = check_takes_orders(store, agent); !status) return status;
    handles.push_back(agent.index);
  }
  std::ranges::sort(handles);
  const auto twice = std::ranges::adjacent_find(handles);
  if (twice == handles.end()) return {};
  return fail(ErrorCode::invalid_argument, "agent %u is in the group twice", *twice);
}

void give_legs(World& world, AgentId agent, std::span<const Order> legs, bool queue,
               nav::Place goal) {
  follow_changes(world);
  give_order(world.orders, world.store.agent(agent.index), legs, queue, goal);
}

/// What the options of every order with a speed say.
struct Manner {
  template <class Options>
  Manner(const Options& options) : queue(options.queue), speed(options.speed) {}

  float pace() const { return speed == 0 ? huge : speed; }
  Status check() const { return Check().not_negative("speed", speed).status(); }

  bool queue;
  float speed;
};

/// The agent has been checked.
Result<OrderId> give(World& world, AgentId agent, const sim::OrderKind& kind, const Manner& manner,
                     nav::Place goal = {}) {
  const Order order{world.orders.last_id + 1, kind, manner.pace()};
  if (const Status status = manner.check(); !status) return status.error();
  if (const Status status = order.check(); !status) return status.error();
  world.orders.last_id = order.id;
  give_legs(world, agent, {&order, 1}, manner.queue, goal);
  return order.id;
}

Status check_points(const Store& store, std::span<const Vec3> points, std::uint32_t fewest) {
  Check check;
  check.within("the number of points", static_cast<double>(points.size()), fewest,
               Crowd::max_route_points);
  for (std::uint32_t k = 0; k < points.size() && !check.failed(); ++k) {
    if (const Result<nav::Place> place = place_goal(store, "it", points[k]); !place) {
      return fail(place.error().code, "route point %u: %s", k, place.error().message.c_str());
    }
  }
  return check.status();
}

/// Gives one order whose legs are `leg_at(k)`.
template <class LegAt>
Result<OrderId> give_route(World& world, AgentId agent, std::size_t count, const Manner& manner,
                           LegAt leg_at) {
  if (const Status status = manner.check(); !status) return status.error();
  const OrderId id = ++world.orders.last_id;
  Array<Order> legs(world.store.memory);
  legs.reserve(count);
  for (std::size_t k = 0; k < count; ++k) legs.push_back({id, leg_at(k), manner.pace()});
  give_legs(world, agent, legs, manner.queue,
            *place_goal(world.store, "", legs[0].as<sim::Move>()->goal));
  return id;
}

sim::Move move_for(Vec3 goal, const MoveOptions& options) {
  return {.goal = goal,
          .stop_distance = options.stop_distance,
          .max_length = options.max_length,
          .partial = options.partial};
}

/// Checks the entries of `move_many`, and finds the floor for each goal.
Result<Array<nav::Place>> place_goals(const Store& store, StridedSpan<const AgentId> agents,
                                      StridedSpan<const Vec3> goals) {
  if (goals.size() != agents.size()) {
    return fail(ErrorCode::invalid_argument, "there are %zu goals for %zu agents", goals.size(),
                agents.size());
  }
  const auto fault_of_goal = [&](std::size_t k) {
    return sim::at_entry(k, place_goal(store, "the goal", goals.get(k)).error());
  };
  Array<Vec3> points(store.memory);
  points.reserve(goals.size());
  for (std::size_t k = 0; k < agents.size(); ++k) {
    if (const Status status = check_takes_orders(store, agents.get(k)); !status) {
      return sim::at_entry(k, status.error());
    }
    if (!is_sane(goals.get(k))) return fault_of_goal(k);
    points.push_back(store.mesh.to_local(goals.get(k)));
  }
  Array<nav::Place> places = nav::locate_each(store.mesh, points, store.settings.placement_reach);
  for (std::size_t k = 0; k < places.size(); ++k) {
    if (!places[k]) return fault_of_goal(k);
  }
  return places;
}

float pass_distance_for(const HotAgent& agent, float given) {
  return given > 0 ? given : tame(default_pass_distance * agent.radius);
}

template <class Options>
Result<sim::Leash> leash_of(const Store& store, const HotAgent& agent, const Options& options) {
  if (options.post) {
    if (const auto place = place_goal(store, "the post", *options.post); !place)
      return place.error();
  }
  return sim::Leash{options.leash,
                    options.post.value_or(tame(store.mesh.to_world(agent.position()))),
                    options.go_home};
}

}  // namespace

Result<OrderId> Crowd::move_to(AgentId agent, Vec3 goal, const MoveOptions& options) {
  const Store& store = world_->store;
  if (const Status status = check_takes_orders(store, agent); !status) return status.error();
  const sim::Move move = move_for(goal, options);
  if (const Status status = move.check(); !status) return status.error();
  const Result<nav::Place> place = place_goal(store, "the goal", goal);
  if (!place) return place.error();
  return give(*world_, agent, move, options, *place);
}

Status Crowd::move_many(StridedSpan<const AgentId> agents, StridedSpan<const Vec3> goals,
                        const MoveOptions& options, StridedSpan<OrderId> orders) {
  Store& store = world_->store;
  sim::ArrayCheck arrays;
  arrays.stride("agents", agents).stride("goals", goals).room("orders", orders, agents.size());
  if (!arrays.status()) return arrays.status();
  if (Status status = move_for({}, options).check(); !status) return status;
  const Manner manner(options);
  if (Status status = manner.check(); !status) return status;
  const Result<Array<nav::Place>> places = place_goals(store, agents, goals);
  if (!places) return places.error();

  if (!agents.empty()) follow_changes(*world_);
  for (std::size_t k = 0; k < agents.size(); ++k) {
    constexpr std::size_t lead = 4;  // Agents, whose data loads while this one gets its order.
    const auto later = [&](std::size_t ahead) -> const HotAgent& {
      return store.agent(agents.get(std::min(k + ahead, agents.size() - 1)).index);
    };
    prefetch_whole(later(2 * lead));
    if (const nav::Place place = later(lead).place; place && store.mesh.holds(place.poly))
      prefetch(&store.mesh.poly(place.poly));
    const Order order{++world_->orders.last_id, move_for(goals.get(k), options), manner.pace()};
    give_order(world_->orders, store.agent(agents.get(k).index), {&order, 1}, manner.queue,
               (*places)[k]);
    if (!orders.empty()) orders.set(k, order.id);
  }
  return {};
}

Result<OrderId> Crowd::follow_route(AgentId agent, std::span<const Vec3> points,
                                    const RouteOptions& options) {
  const Store& store = world_->store;
  if (const Status status = check_takes_orders(store, agent); !status) return status.error();
  sim::Move move{.stop_distance = options.stop_distance,
                 .pass_distance = options.pass_distance,
                 .max_length = options.max_length,
                 .partial = options.partial};
  if (const Status status = move.check(); !status) return status.error();
  if (const Status status = check_points(store, points, 1); !status) return status.error();

  const float pass_distance = pass_distance_for(store.agent(agent.index), options.pass_distance);
  return give_route(*world_, agent, points.size(), options, [&](std::size_t k) {
    const bool last = k + 1 == points.size();
    move.goal = points[k];
    move.stop_distance = last ? options.stop_distance : 0;
    move.pass_distance = last ? 0 : pass_distance;
    return move;
  });
}

Result<OrderId> Crowd::patrol(AgentId agent, std::span<const Vec3> points,
                              const PatrolOptions& options) {
  const Store& store = world_->store;
  if (const Status status = check_takes_orders(store, agent); !status) return status.error();
  sim::Patrol leg{{{.pass_distance = options.pass_distance}, options.pause}};
  if (const Status status = leg.check(); !status) return status.error();
  if (const Status status = check_points(store, points, 2); !status) return status.error();

  const HotAgent& guard = store.agent(agent.index);
  const float pass_distance = pass_distance_for(guard, options.pass_distance);
  const auto nearest = std::ranges::min_element(points, {}, [&](Vec3 point) {
    return length_squared(store.mesh.to_local(point) - guard.position());
  });
  const auto first = static_cast<std::size_t>(options.from_nearest ? nearest - points.begin() : 0);
  const std::size_t count = options.to_and_fro ? 2 * points.size() - 2 : points.size();
  const auto point = [&](std::size_t k) {
    const std::size_t number = (first + k) % count;
    return points[number < points.size() ? number : count - number];
  };
  return give_route(*world_, agent, count, options, [&](std::size_t k) {
    leg.goal = point(k);
    // It has to walk some of even a short leg.
    const float length = distance(flat(leg.goal), flat(point(k + count - 1)));
    leg.pass_distance = options.pause > 0 ? 0 : std::min(pass_distance, length / 4);
    return leg;
  });
}

Result<OrderId> Crowd::wander(AgentId agent, Vec3 centre, const WanderOptions& options) {
  const Store& store = world_->store;
  if (const Status status = check_takes_orders(store, agent); !status) return status.error();
  const HotAgent& walker = store.agent(agent.index);
  sim::Wander wander{
      .centre = centre,
      .range = options.range == 0 ? tame(default_wander_range * walker.radius) : options.range,
      .min_pause = options.min_pause,
      .max_pause = options.max_pause,
      .seed = std::bit_cast<sim::Wander::Seed>(scramble(scramble(options.seed) + agent.index))};
  if (const Status status = wander.check(); !status) return status.error();
  if (const Status status = Manner(options).check(); !status) return status.error();
  const Result<nav::Place> place = place_goal(store, "the centre", centre);
  if (!place) return place.error();
  follow_changes(*world_);
  const nav::Place goal = wander.draw(world_->orders, walker, *place);
  return give(*world_, agent, wander, options, goal);
}

Result<OrderId> Crowd::move_group(std::span<const AgentId> agents, Vec3 goal,
                                  const GroupOptions& options) {
  const Store& store = world_->store;
  if (const Status status = check_group(store, agents); !status) return status.error();
  sim::Move move{.goal = goal, .max_length = options.max_length, .partial = options.partial};
  if (const Status status = move.check(); !status) return status.error();
  if (const Status status = Manner(options).check(); !status) return status.error();
  if (const Status status = sim::check_formation(options, agents.size()); !status)
    return status.error();
  const Result<nav::Place> place = place_goal(store, "the goal", goal);
  if (!place) return place.error();

  float pace = Manner(options).pace();
  const bool in_formation = detail::is_formation(options);
  for (const AgentId id : agents) {
    const HotAgent& member = store.agent(id.index);
    move.width = std::max(move.width, tame(world_->space.gap_needed(member.radius)));
    // One who cannot move at all would hold the others for ever.
    const float speed = store.cold_of(member).settings.max_speed;
    if ((options.match_pace || in_formation) && speed > 0) pace = std::min(pace, speed);
  }
  Order order{++world_->orders.last_id, move, pace};
  follow_changes(*world_);
  const Array<Vec2> offsets =
      in_formation ? lay_out_slots(world_->orders, agents, options) : Array<Vec2>(store.memory);
  if (in_formation) order.kind = formation_for(move, options);
  for (std::size_t k = 0; k < agents.size(); ++k) {
    if (in_formation) order.as<sim::Formation>()->offset = offsets[k];
    give_legs(*world_, agents[k], {&order, 1}, options.queue, *place);
  }
  return order.id;
}

Result<OrderId> Crowd::chase(AgentId agent, AgentId target, const ChaseOptions& options) {
  const Store& store = world_->store;
  if (const Status status = check_pair(store, agent, target, "go after"); !status) {
    return status.error();
  }
  if (Check check; check.point("arc_direction", options.arc_direction).failed()) {
    return check.error();
  }
  const HotAgent& chaser = store.agent(agent.index);
  const Result<sim::Leash> leash = leash_of(store, chaser, options);
  if (!leash) return leash.error();
  sim::Chase chase{{{target}, *leash},
                   options.reach,
                   options.max_length,
                   options.arc,
                   unit_or(flat(options.arc_direction), {}),
                   options.surround,
                   options.partial,
                   options.end_on_arrival};
  if (const Status status = chase.check(); !status) return status.error();
  chase.reach = std::max(chase.reach, touching_distance(chaser, store.agent(target.index)));
  return give(*world_, agent, chase, options);
}

Result<OrderId> Crowd::follow(AgentId agent, AgentId leader, const FollowOptions& options) {
  if (const Status status = check_pair(world_->store, agent, leader, "go after"); !status) {
    return status.error();
  }
  return give(*world_, agent, sim::Follow{{leader}, options.behind, options.right}, options);
}

Result<OrderId> Crowd::hold_velocity(AgentId agent, Vec3 velocity, const VelocityOptions& options) {
  if (const Status status = check_takes_orders(world_->store, agent); !status)
    return status.error();
  return give(*world_, agent, sim::HoldVelocity{velocity}, MoveOptions{.queue = options.queue});
}

Result<OrderId> Crowd::flee(AgentId agent, LayerId layer, const FleeOptions& options) {
  const sim::Danger& danger = world_->danger;
  if (const Status status = danger.map.check(layer); !status) return status.error();
  const float farthest = tame(Stamp::max_cells * danger.terrain().cell_size());
  if (Check check; check.within("safe_distance", options.safe_distance, 0, farthest).failed()) {
    return check.error();
  }
  if (const Status status = check_takes_orders(world_->store, agent); !status)
    return status.error();
  return give(*world_, agent, sim::Flee{layer, options.safe_distance}, options);
}

Result<OrderId> Crowd::engage(AgentId agent, AgentId target, const EngageOptions& options) {
  const Store& store = world_->store;
  if (const Status status = check_pair(store, agent, target, "engage"); !status) {
    return status.error();
  }
  Check check;
  check.not_negative("min_range", options.min_range).not_negative("max_range", options.max_range);
  if (check.failed()) return check.error();
  const HotAgent& fighter = store.agent(agent.index);
  const float touching = touching_distance(fighter, store.agent(target.index));
  const float nearest = std::max(options.min_range, touching);
  const float farthest =
      options.max_range == 0 ? nearest + default_band * fighter.radius : options.max_range;
  if (farthest <= nearest) {
    return fail(ErrorCode::invalid_argument,
                "max_range is %g, but must be above min_range and the two radii, so above %g",
                farthest, nearest);
  }
  const Result<sim::Leash> leash = leash_of(store, fighter, options);
  if (!leash) return leash.error();
  const sim::Engage engage{
      {{target}, *leash}, options.min_range, tame(farthest), options.needs_sight};
  return give(*world_, agent, engage, options);
}

Status Crowd::stop(AgentId agent) {
  if (!contains(agent)) return Store::stale(agent);
  drop_given_velocity(world_->motion, world_->store.agent(agent.index));
  give_legs(*world_, agent, {}, false, {});
  return {};
}

}  // namespace throng
