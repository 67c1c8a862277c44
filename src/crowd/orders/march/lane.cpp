#include "crowd/orders/march/lane.hpp"

#include "crowd/danger/route.hpp"
#include "crowd/motion/clearance.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

// A member's goal lies this many radii or seconds ahead, and further by this share of its distance
// from the track, so that the wings close in early for a gap.
constexpr float lookahead_radii = 14;
constexpr float lookahead_time = 2.5F;
constexpr float wing_share = 0.5F;
// Where the lane is out of reach, this many points of it are tried, over twice the lookahead.
constexpr int lane_tries = 9;
constexpr int most_lane_points = 64;
// A slot at the goal may lie behind a rock, if the walk there is at most this times the line, and
// so many radii more.
constexpr float longest_way_round = 1.4F;
constexpr float way_round_radii = 6;
constexpr std::uint32_t way_round_nodes = 256;

}  // namespace

nav::Ray Lane::walk(nav::Place from, Vec2 to, nav::Trail* trail) const {
  nav::Rules rules = orders_.space.rules(agent_);
  rules.width = orders_.space.gap_needed(agent_.radius);
  rules.most_cost = costly_ratio * rules.cost(mesh_.poly(from.poly));
  return nav::raycast(mesh_, rules, from, to, trail);
}

bool Lane::is_dangerous(nav::Place from, nav::Place to) const {
  return agent_.has(flag::heeds_danger) && has_lasting_danger(orders_.danger, agent_, from, to);
}

nav::Place Lane::last_slot() const {
  const nav::Place place = nav::locate(mesh_, orders_.space.rules(agent_), own_.last_slot,
                                       orders_.store.settings.placement_reach);
  return place ? place : march_.track.samples().back().floor;
}

float Lane::lookahead(float aside) const {
  const Abilities& able = march_.abilities;
  return std::max(lookahead_radii * able.radius, lookahead_time * able.speed) +
         2 * able.turn_radius + square(able.speed) / (2 * able.acceleration) +
         wing_share * std::fabs(aside);
}

nav::Place Lane::choose_goal() {
  const float ahead = lookahead(at(own_.station).aside);
  const float first = std::max(own_.station + ahead, 0.0F);
  own_.is_squeezed = own_.is_on_the_way = 0;
  own_.goal_station = march_.track.end();
  if (own_.stage == Marcher::alone) return last_slot();
  // Danger is passed by a route of its own, however long, so it uses up no try.
  for (int k = 0, tries = 0; tries < lane_tries; ++k) {
    const float station = first + ahead * static_cast<float>(k) / 4;
    if (station >= march_.track.end() || k == most_lane_points) return last_slot();
    const LanePoint point = at(station);
    const nav::Ray ray = walk(point.floor, point.at);
    const bool is_safe = !is_dangerous(ray.end, ray.end);
    tries += is_safe ? 1 : 0;
    if (!is_safe || !is_clear(ray) ||
        orders_.space.immovables.blockers().cover(body_of(agent_), mesh_.point(ray.end)))
      continue;
    own_.is_on_the_way = 1;
    own_.goal_station = station;
    return ray.end;
  }
  own_.is_squeezed = own_.is_on_the_way = 1;
  own_.goal_station = first;
  return squeezed(at(first));
}

// The files keep their order across what room there is.
nav::Place Lane::squeezed(const LanePoint& point) const {
  const Vec2 right = right_of(point.onward);
  const Track::Sample pose = march_.track.at(own_.goal_station);
  const float half = march_.extent.reach(pose.front, right_of(pose.onward)) + agent_.radius;
  const float wanted = dot(point.at - point.floor.at, right);
  const float range = std::fabs(wanted - point.aside) + 2 * half;
  const float low = -range * walk(point.floor, point.floor.at - right * range).fraction;
  const float high = range * walk(point.floor, point.floor.at + right * range).fraction;
  // One that passes another formation keeps to its own side.
  const float room = std::min(half, (high - low) / (march_.guide.wanted_shift != 0 ? 4.0F : 2.0F));
  const float middle = std::max(std::min(wanted - point.aside, high - room), low + room);
  return walk(point.floor, point.floor.at + right * (middle + point.aside * room / half)).end;
}

void Lane::find_last_slot() {
  const nav::Place end = march_.track.samples().back().floor;
  const Vec2 wanted = at(march_.track.end()).at;
  nav::Place place = walk(end, wanted).end;
  if (place.at != wanted) {
    nav::Rules rules = orders_.routing.rules(agent_);
    rules.congestion = {};
    const Vec3 reach{agent_.radius, orders_.store.settings.placement_reach.y, agent_.radius};
    const nav::Place beyond = nav::locate(mesh_, rules, lift(wanted, mesh_.height(place)), reach);
    if (beyond && orders_.routing.search_nearby(rules, end, beyond, way_round_nodes) &&
        nav::corridor_length(mesh_, *rules.filter, orders_.routing.polys, end.at, beyond.at) <=
            longest_way_round * distance(end.at, wanted) + way_round_radii * agent_.radius) {
      place = beyond;
    }
  }
  own_.last_slot = lift(clear_of_walls(orders_.space, agent_, place), mesh_.height(place));
  own_.goal_station = -huge;
}

}  // namespace throng::sim
