#include "crowd/orders/march/membership.hpp"

#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/march/lane.hpp"
#include "crowd/orders/march/marcher.hpp"

namespace throng::sim {

namespace {

// Room for this many samples of track is set aside with a march, so that its muster seldom
// allocates.
constexpr std::size_t usual_samples = 128;

March& open_march(Orders& orders, OrderId order) {
  if (March* march = find_march(orders, order)) return *march;
  if (orders.spare_marches.empty())
    orders.spare_marches.emplace_back(orders.store.memory).track.expect(usual_samples);
  March& march =
      *orders.marches.insert(std::ranges::upper_bound(orders.marches, order, {}, &March::order),
                             std::move(orders.spare_marches.back()));
  orders.spare_marches.pop_back();
  make_room(orders.spare_marches, orders.marches.size());
  march.reset(order, orders.store.clock.time);
  return march;
}

}  // namespace

const March* find_march(const Orders& orders, OrderId order) {
  const auto found = std::ranges::lower_bound(orders.marches, order, {}, &March::order);
  return found != orders.marches.end() && found->order == order ? &*found : nullptr;
}

bool is_present(const Orders& orders, const March& march, const Seat& seat) {
  return orders.store.cold[seat.handle].order == march.order && orders.store.is_used(seat.handle) &&
         orders.store.agent(seat.handle).has(flag::marches);
}

Formation& formation_of(Orders& orders, const Seat& seat) {
  return *orders.queues.current(seat.handle).as<Formation>();
}

bool join_march(Orders& orders, HotAgent& agent, const Formation& formation) {
  March& march = open_march(orders, orders.current(agent).id);
  if (!agent.has(flag::marches)) {
    orders.marchers.put(
        {.order = march.order, .handle = agent.handle, .seat = count_of(march.seats)});
    march.seats.push_back({agent.handle, formation.offset});
    make_room(orders.places, march.seats.size());
    make_room(orders.slots, march.seats.size());
    agent.set(flag::marches, true);
  }
  Marcher& marcher = orders.marchers[agent.handle];
  marcher.speed = length(agent.velocity);
  if (march.track.empty()) {
    marcher.stage = Marcher::mustering;
    marcher.is_on_the_way = 0;
  }
  if (marcher.stage == Marcher::mustering) return false;
  if (marcher.stage != Marcher::alone) find_station(orders, march, agent);
  ask_for_lane(orders, march, agent);
  return true;
}

bool fall_out(Orders& orders, HotAgent& agent) {
  if (!is_on_the_way(orders, agent)) return false;
  orders.marchers[agent.handle].stage = Marcher::alone;
  replan(orders, agent);
  return true;
}

bool passes_lane_point(Orders& orders, HotAgent& agent) {
  if (!agent.has(flag::marches)) return false;
  Marcher& marcher = orders.marchers[agent.handle];
  if (marcher.stage == Marcher::mustering || marcher.goal_station == -huge) return true;
  if (marcher.is_on_the_way == 0) return false;
  marcher.station = marcher.goal_station;
  marcher.goal_station = -huge;
  return true;
}

void stand_in_slot(Orders& orders, HotAgent& agent) {
  if (!orders.marchers.has(agent.handle)) return;
  Marcher& marcher = orders.marchers[agent.handle];
  if (agent.has(flag::marches)) {
    const March& march = *find_march(orders, marcher.order);
    const bool has_front = orders.current(agent).as<Formation>()->wheels && !march.track.empty();
    marcher.stage = Marcher::arrived;
    marcher.onward = has_front ? march.track.samples().back().front : Vec2{};
    marcher.anchor = orders.routing.route(agent).end.at;
  }
  if (marcher.stage == Marcher::arrived && marcher.anchor == orders.routing.route(agent).end.at) {
    Vec2& face = orders.store.cold_of(agent).face;
    face = unit_or(marcher.onward, face);
  }
}

Cause shortfall_of(const Orders& orders, const HotAgent& agent) {
  if (!agent.has(flag::marches)) return {};
  const Marcher& marcher = orders.marchers[agent.handle];
  const bool has_own_path = orders.routing.route(agent).goal.at ==
                            flat(orders.mesh.to_local(orders.current(agent).as<Move>()->goal));
  return marcher.stage == Marcher::alone && has_own_path
             ? Cause{}
             : find_march(orders, marcher.order)->shortfall;
}

void take_seat(Orders& orders, March& march, std::uint32_t seat, std::uint32_t handle) {
  march.seats[seat].handle = handle;
  Marcher& marcher = orders.marchers[handle];
  marcher.seat = seat;
  const Vec2 offset = march.seats[seat].offset;
  const Vec2 before = std::exchange(formation_of(orders, march.seats[seat]).offset, offset);
  if (before == offset || marcher.stage == Marcher::mustering || march.track.empty()) return;
  const Track::Sample pose = march.track.at(marcher.station);
  marcher.station += dot(rotate(pose.front, before - offset), pose.onward);
  marcher.furthest = -huge;
  Lane(orders, march, orders.store.agent(handle)).find_last_slot();
}

void close_ranks(Orders& orders, March& march) {
  const auto has_gone = [&](const Seat& seat) { return !is_present(orders, march, seat); };
  if (std::ranges::none_of(march.seats, has_gone)) return;
  const auto has_arrived = [&](const Seat& seat) {
    return orders.marchers.has(seat.handle) && orders.marchers[seat.handle].order == march.order &&
           orders.marchers[seat.handle].stage == Marcher::arrived;
  };
  std::erase_if(march.seats, has_arrived);
  Array<Numbered>& slots = orders.slots;
  slots.clear();
  for (const Seat& seat : march.seats) slots.push_back({seat.offset, count_of(slots)});
  std::erase_if(march.seats, has_gone);
  for (std::uint32_t k = 0; k < march.seats.size(); ++k)
    orders.marchers[march.seats[k].handle].seat = k;
  if (march.seats.empty() || slots.size() == march.seats.size() || march.track.empty()) return;
  const Formation& formation = formation_of(orders, march.seats.front());
  if (formation.reseating == Reseating::never) return;

  // The rear rank goes first, from its ends inward.
  const Vec2 ahead = formation.wheels ? Vec2{1, 0} : march.track.at(march.guide.station).onward;
  const float side_weight =
      march.abilities.radius / (march.abilities.radius + march.extent.radius());
  std::ranges::sort(slots, {}, [&](const Numbered& slot) {
    return std::pair(side_weight * std::fabs(cross(ahead, slot.at)) - dot(ahead, slot.at),
                     slot.number);
  });
  slots.resize(march.seats.size());
  reseat(orders, march, [](const Seat& seat) { return seat.offset; });
}

}  // namespace throng::sim
