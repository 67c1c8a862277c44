#include "crowd/orders/march/guide.hpp"

#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/march/marcher.hpp"
#include "crowd/orders/march/membership.hpp"
#include "crowd/orders/march/muster.hpp"
#include "crowd/orders/march/passing.hpp"

namespace throng::sim {

namespace {

// The fastest slot moves at this share of the members' speed, so that they can keep to it.
constexpr float cruising_share = 0.97F;
// In radii. It slows once a member lags by the first, and stands once that has grown by the second.
constexpr float tolerated_lag = 1;
constexpr float longest_lag = 10;
// It waits no longer than this many seconds for one who gets no further.
constexpr float straggler_patience = 10;
// In a gap it keeps at least this share of its speed, and more by the share who are at ease.
constexpr float gap_share = 0.7F;
// Seconds between looks at what the members can do.
constexpr double stock_period = 1;

/// How far the fastest slot goes for each unit of station.
float fastest_rate(const March& march) {
  const float step = march.abilities.radius + march.abilities.speed * march_period;
  float most = step / 2;
  for (const Vec2 corner : march.extent.corners()) {
    most = std::max(most, distance(march.lane(corner, march.guide.station).at,
                                   march.lane(corner, march.guide.station + step).at));
  }
  // More than this is a jump along a link.
  constexpr float highest_rate = 4;
  return std::min(most / step, highest_rate);
}

void set_pace(const Orders& orders, March& march) {
  MarchGuide& guide = march.guide;
  const Track::Sample pose = march.track.at(guide.station);
  // Behind a gap there must be room for the whole, and for the wings to spread.
  const float room = 2 * march.extent.reach(pose.front, pose.onward) +
                     march.extent.reach(pose.front, right_of(pose.onward)) / 2;
  float most = 0;
  float least = huge;
  float hindmost = huge;
  float at_ease = 0;
  guide.awaited = {};
  for (const Seat& seat : march.seats) {
    const Marcher& one = orders.marchers[seat.handle];
    if (one.stage != Marcher::in_step && one.stage != Marcher::at_ease) continue;
    hindmost = std::min(hindmost, one.station);
    if (one.stalled_for < straggler_patience || orders.store.agent(seat.handle).has(flag::paused))
      least = std::min(least, one.lag);
    if (one.stage == Marcher::at_ease) at_ease += 1 / static_cast<float>(march.seats.size());
    if (one.stage == Marcher::at_ease && one.stalled_for <= march_period && one.is_on_the_way != 0)
      guide.clear_at = std::max(guide.clear_at, one.goal_station + room);
    // One who goes around something may have to let the others by, and slowing would not help it.
    const float lag = one.stage == Marcher::at_ease ? one.lag - room / 2 : one.lag;
    if (one.stalled_for >= straggler_patience || lag <= most) continue;
    most = lag;
    guide.awaited = orders.store.id_of(orders.store.agent(seat.handle));
  }
  // All may be far ahead of it, as after a teleport.
  if (hindmost != huge && hindmost > guide.station + longest_lag * march.abilities.radius)
    guide.station = std::min(hindmost, march.track.end());
  const auto share_for = [&](float lag) {
    return saturate(1 - (lag / march.abilities.radius - tolerated_lag) / longest_lag);
  };
  const float least_share =
      guide.station < guide.clear_at ? std::min(gap_share + at_ease, 1.0F) : 0;
  // It never leaves them all behind.
  const float share =
      std::min(std::max(share_for(most), least_share), least == huge ? 1 : share_for(least));
  guide.wanted_speed = share * cruising_share * march.abilities.speed / fastest_rate(march);
}

void move_guide(March& march, float dt) {
  MarchGuide& guide = march.guide;
  const float effort = march.effort();
  const float end = march.track.end();

  guide.speed =
      std::clamp(guide.wanted_speed, guide.speed - effort * dt, guide.speed + effort * dt);
  guide.speed = std::min(guide.speed, stopping_speed(effort, march.room(), dt));
  // What rounding would never let it cover.
  const float next = guide.station + guide.speed * dt;
  const float station = end - next < march.abilities.radius / 100 + end * 1e-5F ? end : next;
  guide.shift = march.shift_at(station);
  guide.station = station;
  guide.stood_for = guide.speed < march.abilities.speed / 20 ? guide.stood_for + dt : 0;
}

void look_at(Orders& orders, March& march, std::uint32_t seat) {
  if (!is_present(orders, march, march.seats[seat])) return;
  HotAgent& agent = orders.store.agent(march.seats[seat].handle);
  if (orders.marchers[agent.handle].stage == Marcher::mustering && !fall_in(orders, march, agent))
    return;
  if (agent.drive == Drive::path) look_at_lane(orders, march, agent);
}

void lead(Orders& orders, March& march) {
  const Clock& clock = orders.store.clock;
  const bool had_track = !march.track.empty();
  const bool is_due = !had_track || clock.is_due(march_period, Random(march.order).next());
  if (is_due) {
    close_ranks(orders, march);
    if (!march.seats.empty()) muster(orders, march);
  }
  if (had_track && clock.is_due(stock_period, Random(march.order).next()))
    take_stock(orders, march);
  if (march.seats.empty() || march.track.empty()) return;
  const std::uint32_t count = count_of(march.seats);
  if (!had_track) {
    set_pace(orders, march);
    for (std::uint32_t seat = 0; seat < count; ++seat) look_at(orders, march, seat);
  }
  if (is_due) set_pace(orders, march);
  double ahead = march.cursor;
  serve_over(march_period, clock.dt, count, ahead, [&](std::uint32_t seat) {
    const std::uint32_t handle = march.seats[seat].handle;
    prefetch(&orders.store.cold[handle].order);
    prefetch(&orders.routing.routes[handle]);
    prefetch(&orders.routing.routes[handle].goal);
    prefetch(&orders.traffic.progress[handle]);
  });
  serve_over(march_period, clock.dt, count, march.cursor,
             [&](std::uint32_t seat) { look_at(orders, march, seat); });
  move_guide(march, clock.dt);
}

}  // namespace

void lead_marches(Orders& orders) {
  Array<March>& marches = orders.marches;
  if (marches.empty()) return;
  orders.space.immovables.update(orders.store);
  orders.numbers.clear();
  std::size_t kept = 0;
  for (March& march : marches) {
    lead(orders, march);
    if (!march.seats.empty()) std::swap(marches[kept++], march);
  }
  for (; marches.size() > kept; marches.pop_back())
    orders.spare_marches.push_back(std::move(marches.back()));
  for (const std::uint32_t handle : orders.numbers)
    end_order(orders, orders.store.agent(handle), EventType::too_far, {Reason::too_far});
  let_marches_pass(orders);
}

}  // namespace throng::sim
