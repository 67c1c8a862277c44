#include "crowd/validate_layers.hpp"

#include "base/bounded.hpp"
#include "crowd/orders/march/membership.hpp"
#include "crowd/space/barrier_handles.hpp"
#include "nav/queries.hpp"

namespace throng::sim {

namespace {

using std::ranges::all_of;

/// Whole seconds of the clock are kept in 32 bits, which last for 136 years.
constexpr double latest_time = 4e9;

template <class Entry, class Test>
bool holds_for(const Store& store, const AgentTable<Entry>& table, Test test) {
  return table.is_consistent() && all_of(table.all(), [&](const Entry& entry) {
           return entry.handle < store.cold.size() && test(entry);
         });
}

bool is_sound(const Store& store) {
  const auto is_event = [](const Event& event) {
    return are_modest(event.position) && check_event(event);
  };
  const auto is_blame = [&](const Blamed& one) {
    return are_modest(one.since) && one.since <= store.clock.time + store.clock.dt &&
           check_cause(one.cause);
  };
  return check_settings(store.settings) && store.clock.time >= 0 &&
         store.clock.time < latest_time && store.clock.dt >= 0 && are_modest(store.clock.dt) &&
         all_of(store.pending_events, is_event) && holds_for(store, store.blamed, is_blame);
}

bool is_sound(const Space& space) {
  const auto is_filter = [](const Filter& filter) { return nav::check_filter(filter).ok(); };
  const auto is_remembered = [](const Surroundings& one) {
    const bool has_centre = one.wall_count == 0 || are_modest(one.walls_centre);
    return one.search_range >= 0 && are_finite(one.search_range, one.walls_centre) &&
           one.wall_count <= nav::Walls::capacity && has_centre;
  };
  return !space.filters.empty() && space.filters.size() <= Crowd::max_presets &&
         all_of(space.filters, is_filter) && space.doors.is_sound() && space.obstacles.is_sound() &&
         space.changes.is_sound() && space.surroundings.size() == space.store.cold.size() &&
         all_of(space.surroundings, is_remembered) && space.watchers.is_sound(space.store);
}

bool is_sound(const Motion& motion) {
  const Store& store = motion.store;
  const auto is_knock = [&](const Knock& knock) {
    return store.is_used(knock.handle) && are_within(2, knock.direction) && knock.speed >= 0 &&
           are_modest(knock.speed, knock.seconds_left);
  };
  const auto is_kinematic = [&](const Kinematic& one) {
    return store.is_used(one.handle) &&
           are_modest(one.last_position, one.given_velocity, one.facing_held);
  };
  const auto is_ruling = [&](const Ruling& one) {
    return one.index < store.hot.size() && are_modest(one.velocity);
  };
  const auto is_vehicle = [&](const Vehicle& one) {
    return store.is_used(one.handle) && one.is_sound();
  };
  return holds_for(store, motion.vehicles, is_vehicle) &&
         holds_for(store, motion.kinematics, is_kinematic) && !motion.samplers.empty() &&
         motion.samplers.size() <= Crowd::max_presets &&
         all_of(motion.samplers,
                [](const Sampler& one) { return check_avoidance(one.def()).ok(); }) &&

         holds_for(store, motion.knocks, is_knock) && all_of(motion.rulings, is_ruling);
}

bool is_sound(const Routing& routing) {
  const Store& store = routing.store;
  const auto is_route = [&](const Route& route) {
    const bool has_place = route.has_corridor() || route.ticket != 0;
    return route.corner_kind <= nav::CornerKind::broken && routing.mesh.could_hold(route.end) &&
           routing.mesh.could_hold(route.goal) &&
           (route.slot == nowhere || are_modest(route.slot)) && are_modest(route.rest_distance) &&
           (!has_place ||
            store.is_used(static_cast<std::uint32_t>(&route - routing.routes.data())));
  };
  const auto is_override = [](const PathOverride& path) {
    return path.next < path.count && path.count <= PathOverride::capacity &&
           are_finite(path.seconds_left, path.junction) &&
           all_of(path.corners, [](Vec2 corner) { return are_modest(corner); });
  };
  const auto is_cost = [](const nav::CongestionCost& one) {
    return one.cost >= 0 && are_finite(one.cost, one.seconds_left);
  };
  const auto is_setback = [](const Setback& one) {
    return are_finite(one.shut_at, one.reviews_paid_at);
  };
  if (routing.routes.size() != store.cold.size() || !all_of(routing.routes, is_route)) return false;
  return routing.corridors.is_shared_out(routing.routes) &&
         holds_for(store, routing.setbacks, is_setback) &&
         holds_for(store, routing.asked_terms, [](const AgentTerms&) { return true; }) &&
         holds_for(store, routing.overrides.table(), is_override) &&
         routing.queue.is_sound(routing.mesh, count_of(store.cold)) &&
         all_of(routing.congestion.costs(), is_cost) &&
         std::ranges::is_sorted(routing.congestion.costs(), {}, &nav::CongestionCost::key) &&
         are_within(max_coordinate, routing.lattice_credit) && routing.review.next.is_sound() &&
         routing.review.current.is_sound() && routing.review.cursor >= 0 &&
         routing.review.cursor <= count_of(store.cold);
}

bool is_sound(const Traffic& traffic) {
  const Store& store = traffic.store;
  const auto is_crossing = [&](const Crossing& one) {
    return one.stage <= Crossing::entered && are_modest(one.entry, one.exit, one.held_for) &&
           traffic.mesh.could_hold({flat(one.exit), one.exit_poly});
  };
  const auto is_claim = [](const Claim& one) {
    return one.stage <= Claim::granted && one.count <= Claim::capacity &&
           are_modest(one.turn_began, one.renewed, one.distance);
  };
  const auto is_crushed = [](const Crushed& one) {
    return are_modest(one.anchor, one.still_for, one.pinned_for, one.breakout_left, one.measure_in,
                      one.unneeded_for) &&
           are_within(2, one.way_out) && are_finite(one.path_left, one.corner, one.beyond_corner);
  };
  const auto is_progress = [](const Progress& one) {
    return are_finite(one.least_distance, one.least_path, one.last_path) &&
           are_modest(one.idle_time, one.blocked_time, one.calm_time, one.pressed_for);
  };
  return all_of(traffic.crossings, is_crossing) && all_of(traffic.claims, is_claim) &&
         holds_for(store, traffic.crushed, is_crushed) &&
         traffic.progress.size() == store.cold.size() && all_of(traffic.progress, is_progress) &&
         traffic.progress_cursor >= 0 && traffic.unsettled_for >= 0 &&
         are_modest(traffic.unsettled_for) &&
         traffic.progress_cursor <= static_cast<double>(store.cold.size());
}

bool is_sound(const Danger& danger) {
  const auto is_dodge = [](const Dodge& dodge) {
    const auto is_modest = [](Vec2 one) { return are_modest(one); };
    return dodge.age >= 0 && dodge.age < Dodge::steps * Dodge::step_time &&
           dodge.swerves < 1U << Dodge::steps && are_finite(dodge.danger, dodge.start) &&
           all_of(dodge.way, is_modest) && all_of(dodge.velocities, is_modest);
  };
  const auto is_state = [&](const DangerState& state) {
    const auto is_avoided = [](const Avoided& one) {
      return one.caution >= 0 && one.caution <= highest_caution;
    };
    return is_dodge(state.dodge) && state.led <= Lead::shelter &&
           are_finite(state.dodge_at, state.review_at, state.route_goal, state.stalled) &&
           are_modest(state.link.entry, state.link.exit) && state.pace >= 0 && state.pace <= 1 &&
           state.layer_count <= Crowd::max_avoided_layers && all_of(state.avoided(), is_avoided);
  };
  return holds_for(danger.store, danger.states, is_state) &&
         std::ranges::is_sorted(danger.emitters, {}, &AgentId::index) &&
         danger.emitters.size() == danger.emitted.size() &&
         are_finite(static_cast<double>(danger.credit));
}

bool is_sound(const Orders& orders) {
  const std::uint32_t handles = count_of(orders.store.cold);
  const auto is_pursuer = [&](const Pursuer& one) {
    const Order& order = orders.queues.current(one.handle);
    const Pursuit* pursuit = order.as<Pursuit>();
    const bool fits_order =
        order.id == one.order && pursuit != nullptr && pursuit->target == one.target &&
        one.target.index < handles && one.target.index != one.handle &&
        (order.as<Attack>() != nullptr ? one.attacks()
                                       : one.reach == 0 && one.slack == huge && one.in_reach == 0);
    return are_finite(one.anchor, one.trail, one.out_for, one.slack) && are_within(2, one.turn) &&
           are_modest(one.offset, one.reach, one.slack_from, one.vantage_in) &&
           (one.order == 0 || fits_order);
  };
  const auto is_pause = [](const Pause& one) { return are_finite(one.until); };
  const auto is_tactic = [&](const Tactic& one) {
    const Store& store = orders.store;
    const bool is_current =
        store.contains(one.agent) && orders.queues.current(one.agent.index).id == one.order;
    return (!is_current || store.agent(one.agent.index).has(flag::heeds_danger)) &&
           one.order != 0 && one.threat_speed >= 0 && are_finite(one.threat_speed);
  };
  return orders.last_id <= highest_order && orders.queues.is_sound(handles, orders.last_id) &&
         holds_for(orders.store, orders.pursuers, is_pursuer) &&
         holds_for(orders.store, orders.pauses, is_pause) && all_of(orders.tactics, is_tactic) &&
         std::ranges::is_sorted(orders.tactics, {}, &Tactic::order);
}

bool are_marches_sound(const Orders& orders) {
  const Store& store = orders.store;
  const auto is_march = [&](const March& march) {
    const MarchGuide& guide = march.guide;
    const Abilities& able = march.abilities;
    const auto is_seat = [&](const Seat& seat) {
      if (seat.handle >= store.cold.size() || !are_modest(seat.offset)) return false;
      return !is_present(orders, march, seat) ||
             (orders.marchers.has(seat.handle) &&
              orders.marchers[seat.handle].seat == &seat - march.seats.data());
    };
    const auto is_floor = [&](const Track::Sample& one) {
      return !orders.space.survives(one.floor.poly)
                 ? orders.space.has_changed()
                 : orders.mesh.poly(one.floor.poly).side_count != 0;
    };
    return march.track.is_sound(orders.mesh) && all_of(march.track.samples(), is_floor) &&
           all_of(march.seats, is_seat) && check_cause(march.shortfall) && march.cursor >= 0 &&
           are_modest(march.began, march.cursor, march.extent.low, march.extent.high, able.radius,
                      able.turn_radius) &&
           are_finite(guide.station, guide.speed, guide.wanted_speed, guide.stood_for,
                      guide.clear_at, guide.halt_at, guide.shift, guide.wanted_shift, able.speed,
                      able.acceleration) &&
           able.speed >= 0 && able.acceleration > 0 && guide.speed >= 0 &&
           guide.wanted_speed >= 0 && (march.track.empty() || able.radius > 0);
  };
  const auto is_marcher = [&](const Marcher& one) {
    return one.stage <= Marcher::arrived && one.speed >= 0 && are_within(2, one.onward) &&
           are_finite(one.anchored_at, one.anchor, one.drift, one.speed, one.station,
                      one.goal_station, one.lag, one.stalled_for, one.furthest) &&
           are_modest(one.last_slot);
  };
  const auto is_seated = [&](const HotAgent& agent) {
    if (agent.handle == none || !agent.has(flag::marches)) return true;
    const Order& order = orders.current(agent);
    const March* march = find_march(orders, order.id);
    if (march == nullptr || order.as<Formation>() == nullptr || !orders.marchers.has(agent.handle))
      return false;
    const Marcher& own = orders.marchers[agent.handle];
    return own.order == order.id && own.stage != Marcher::arrived &&
           own.seat < march->seats.size() && march->seats[own.seat].handle == agent.handle;
  };
  const auto is_out_of_order = [](const March& one, const March& next) {
    return one.order >= next.order;
  };
  return holds_for(store, orders.marchers, is_marcher) && all_of(orders.marches, is_march) &&
         std::ranges::adjacent_find(orders.marches, is_out_of_order) == orders.marches.end() &&
         all_of(store.hot, is_seated);
}

}  // namespace

const char* broken_layer_invariant(const World& world) {
  if (!is_sound(world.store)) return "the settings, the clock, the events and the causes are sound";
  if (!is_sound(world.space)) return "the filters, doors, obstacles, walls and watchers are sound";
  if (!is_sound(world.motion))
    return "the avoidance presets, knock-backs, vehicles and kinematic agents are sound";
  if (!is_sound(world.routing)) return "the routes and the path queue are sound";
  if (!is_sound(world.traffic)) return "the turns, crushes and measures of progress are sound";
  if (!is_sound(world.danger)) return "the danger states and emitters are sound";
  if (!is_sound(world.orders)) return "the queues of orders are sound";
  return are_marches_sound(world.orders) ? nullptr : "the formations are sound";
}

}  // namespace throng::sim
