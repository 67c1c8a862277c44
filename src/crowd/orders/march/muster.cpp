#include "crowd/orders/march/muster.hpp"

#include "crowd/orders/march/marcher.hpp"
#include "crowd/orders/march/membership.hpp"
#include "crowd/traffic/blame.hpp"

namespace throng::sim {

namespace {

// Seconds for which a muster waits for the last members' paths.
constexpr double longest_muster = 2;
// They stand in formation if they are this many radii from their slots, as a root mean square.
constexpr float formed_radii = 3;
// For a turn with a cosine below this, they face about rather than wheel.
constexpr float about_turn = -0.5F;
// A march of fewer radii of the formation than this is made facing the way that it will end.
constexpr float short_march = 2;
// Vehicles wheel as if they were wider by this many turning radii, so that the inner file can
// follow.
constexpr float vehicle_room = 2;

bool has_path(const Orders& orders, const HotAgent& agent) {
  return agent.on_floor() && orders.routing.route(agent).has_corridor() &&
         orders.routing.route(agent).ticket == 0;
}

/// Where a formation is, if its slots are to lie nearest its members.
struct Fit {
  Vec2 centre_for(Vec2 with_front) const { return middle - rotate(with_front, mean_offset); }

  Vec2 middle;       ///< Of the members.
  Vec2 mean_offset;  ///< Of the slots.
  Vec2 front;
  float error = 0;  ///< The root mean square of the distances.
  Vec2 velocity;
};

Fit fit_to_members(const Orders& orders, const March& march, bool wheels) {
  const auto member = [&](const Seat& seat) -> const HotAgent& {
    return orders.store.agent(seat.handle);
  };
  const float share = 1 / static_cast<float>(march.seats.size());
  const Vec2 first = member(march.seats.front()).place.at;
  Fit fit;
  Vec2 facings;
  for (const Seat& seat : march.seats) {
    fit.middle += (member(seat).place.at - first) * share;
    fit.mean_offset += seat.offset * share;
    fit.velocity += member(seat).velocity * share;
    facings += member(seat).facing;
  }
  fit.middle += first;
  // The rotation of least squares, as in Procrustes analysis.
  Vec2 turn;
  for (const Seat& seat : march.seats) {
    turn += seen_from(seat.offset - fit.mean_offset, member(seat).place.at - fit.middle) * share;
  }
  fit.front = wheels ? unit_or(turn, unit_or(facings, {1, 0})) : Vec2{1, 0};
  for (const Seat& seat : march.seats) {
    fit.error += length_squared(fit.centre_for(fit.front) + rotate(fit.front, seat.offset) -
                                member(seat).place.at) *
                 share;
  }
  fit.error = std::sqrt(fit.error);
  return fit;
}

/// The member with a path that stands nearest the middle. Null if none has one.
const HotAgent* find_scout(const Orders& orders, const March& march, Vec2 middle) {
  const HotAgent* scout = nullptr;
  for (const Seat& seat : march.seats) {
    const HotAgent& agent = orders.store.agent(seat.handle);
    if (has_path(orders, agent) &&
        (scout == nullptr || distance(agent.place.at, middle) < distance(scout->place.at, middle)))
      scout = &agent;
  }
  return scout;
}

/// Lays the track of a formation that wheels. Those who stand in formation keep their slots.
void lay_wheeling(Orders& orders, March& march, const HotAgent& scout, const Fit& fit) {
  const Formation formation = formation_of(orders, march.seats.front());
  const Abilities& able = march.abilities;
  const float half_width =
      march.extent.reach({1, 0}, {0, 1}) + able.radius + vehicle_room * able.turn_radius;
  const float radius = march.extent.radius() + able.radius + able.turn_radius;
  Track& track = march.track;
  // Vehicles cannot turn at the goal, so they must come to it from behind.
  const Vec2 approach = formation.facing * (able.turn_radius > 0 ? half_width + radius : 0);
  track.lay(orders.routing, scout, fit.centre_for(fit.front), half_width, approach);
  const bool has_facing = formation.facing != Vec2{};
  const bool stays = track.end() < formed_radii * able.radius;
  const Vec2 last = has_facing ? formation.facing
                    : stays    ? fit.front
                               : track.samples().back().onward;
  const bool backward = dot(last, track.samples().back().onward) < about_turn;
  const Vec2 wanted = track.end() < short_march * radius
                          ? last
                          : track.samples().front().onward * (backward ? -1.0F : 1.0F);
  Vec2 front = fit.front;
  if (formation.reseating == Reseating::freely &&
      (fit.error > formed_radii * able.radius || dot(front, wanted) < about_turn)) {
    front = fit.error > formed_radii * able.radius ? wanted : -front;
    orders.slots.clear();
    for (const Seat& seat : march.seats)
      orders.slots.push_back({seat.offset, count_of(orders.slots)});
    reseat(orders, march, [&](const Seat& seat) {
      return seen_from(front, orders.store.agent(seat.handle).place.at - fit.middle);
    });
    track.lay(orders.routing, scout, fit.centre_for(front), half_width, approach);
  }
  track.wheel(front, last, backward, radius,
              square(march.extent.reach({1, 0}, {1, 0}) / (march.extent.radius() + able.radius)));
}

void lay_track(Orders& orders, March& march, const HotAgent& scout, const Fit& fit) {
  if (formation_of(orders, march.seats.front()).wheels) {
    lay_wheeling(orders, march, scout, fit);
  } else {
    const Vec2 way = unit_or(orders.routing.route(scout).end.at - fit.middle, {1, 0});
    march.track.lay(orders.routing, scout, fit.centre_for(fit.front),
                    march.extent.reach(fit.front, right_of(way)) + march.abilities.radius +
                        march.abilities.turn_radius);
  }
  const Route& route = orders.routing.route(scout);
  march.shortfall =
      route.is_whole() ? Cause{} : explain_short_path(orders.traffic, scout, route.end);
  const float speed = std::clamp(dot(fit.velocity, march.track.samples().front().onward), 0.0F,
                                 march.abilities.speed);
  march.guide = {.speed = speed};
  // One that is larger than the whole floor could wheel for ever, so it goes straight to its end.
  const nav::Box& floor = orders.mesh.bounds();
  if (march.extent.radius() > length(floor.high - floor.low))
    march.guide.station = march.track.end();
  march.mustered = count_of(march.seats);
}

/// Has all members ask for a path to the goal again. They walk on meanwhile.
void begin_again(Orders& orders, March& march) {
  march.track.clear();
  march.mustered = 0;
  march.began = orders.store.clock.time;
  for (const Seat& seat : march.seats) {
    HotAgent& agent = orders.store.agent(seat.handle);
    Marcher& marcher = orders.marchers[seat.handle];
    marcher = {.order = march.order,
               .handle = seat.handle,
               .speed = length(agent.velocity),
               .seat = marcher.seat};
    if (!agent.on_floor()) continue;
    orders.routing.route(agent).ticket = 0;
    formation_of(orders, seat).Move::begin(orders, agent, {});
  }
}

}  // namespace

void take_stock(Orders& orders, March& march) {
  Extent extent;
  Abilities able;
  for (const Seat& seat : march.seats) {
    if (!is_present(orders, march, seat)) continue;
    const HotAgent& agent = orders.store.agent(seat.handle);
    extent.include(seat.offset);
    // One who cannot move is a straggler, and is soon left behind.
    if (agent.max_speed > 0) able.speed = std::min(able.speed, agent.max_speed);
    able.acceleration = std::min({able.acceleration, agent.acceleration, agent.braking});
    able.radius = std::max(able.radius, agent.radius);
    if (agent.has(flag::vehicle))
      able.turn_radius =
          std::max(able.turn_radius, orders.store.cold_of(agent).settings.turn_radius);
  }
  if (able.radius == 0) return;
  if (able.speed == huge) able.speed = 0;
  march.extent = extent;
  march.abilities = able;
}

void muster(Orders& orders, March& march) {
  // Members of a queued order come one by one, and the first few say little about the whole.
  const bool has_grown = march.seats.size() > march.mustered + march.mustered / 2;
  if (march.mustered != 0 && (march.track.empty() || has_grown)) return begin_again(orders, march);
  if (!march.track.empty()) return;
  const auto plans = [&](const Seat& seat) {
    return orders.routing.routes[seat.handle].ticket != 0;
  };
  if (orders.store.clock.time < march.began + longest_muster &&
      std::ranges::any_of(march.seats, plans))
    return;
  Fit fit = fit_to_members(orders, march, formation_of(orders, march.seats.front()).wheels);
  const HotAgent* scout = find_scout(orders, march, fit.middle);
  if (scout == nullptr) return;
  take_stock(orders, march);
  // The middle of a scattered group may be nowhere near any of them.
  const float spread = march.extent.radius() + formed_radii * march.abilities.radius;
  if (distance(scout->place.at, fit.middle) > spread) fit.middle = scout->place.at;
  const float max_length = formation_of(orders, march.seats.front()).max_length;
  if (max_length == 0 || orders.routing.path_left(*scout) <= max_length)
    return lay_track(orders, march, *scout, fit);
  // To end an order may begin another march, which moves this one.
  for (const Seat& seat : march.seats) orders.numbers.push_back(seat.handle);
}

bool fall_in(Orders& orders, March& march, HotAgent& agent) {
  if (!has_path(orders, agent)) return false;
  march.extent.include(march.seats[orders.marchers[agent.handle].seat].offset);
  const Route& route = orders.routing.route(agent);
  const bool is_cut_off =
      route.is_whole() != (march.shortfall.reason == Reason::none) ||
      orders.mesh.part(route.end.poly) != orders.mesh.part(march.track.samples().back().floor.poly);
  if (is_cut_off) {
    // Its own path leads further than the track, or less far, so it keeps that.
    orders.marchers[agent.handle].stage = Marcher::alone;
    orders.marchers[agent.handle].goal_station = march.track.end();
    orders.marchers[agent.handle].last_slot = orders.mesh.point(route.goal);
    return false;
  }
  find_station(orders, march, agent);
  return true;
}

void check_tracks(Orders& orders) {
  const Space& space = orders.space;
  for (March& march : orders.marches) {
    // Any change may have opened the rest of the way.
    bool holds = march.shortfall.reason == Reason::none;
    nav::Box stretch;
    for (Track::Sample& sample : march.track.samples()) {
      sample.floor = space.find_again(sample.floor);
      holds = holds && sample.floor;
      if (!holds) break;
      const nav::Box here =
          nav::Box::around(space.mesh.point(sample.floor), Vec3{1, 1, 1} * march.abilities.radius);
      stretch.include(here);
      holds = !space.changes.meet(std::exchange(stretch, here));
    }
    if (!holds) march.track.clear();
  }
}

}  // namespace throng::sim
