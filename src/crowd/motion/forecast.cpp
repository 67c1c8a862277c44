#include "crowd/motion/forecast.hpp"

namespace throng::sim {

namespace {

// What a unit of length through the middle of a body costs: of one who does not give way, of one on
// foot who stands, and of one who walks.
constexpr float solid_weight = 40;
constexpr float standing_weight = 2;
constexpr float walking_weight = 0.5F;
// A plan keeps this share of the two radii to spare.
constexpr float spare_share = 0.3F;
// Seconds for which one who moves is counted on to keep its course.
constexpr float trusted_time = 3;
// An oncoming one counts as this share of the two radii further left, so that both keep right.
constexpr float keep_right_share = 0.25F;
// A pass at this share of the two radii or more is no collision.
constexpr float touching_share = 0.95F;
// The vehicle expects to drive at this share of its desired speed or more.
constexpr float least_pace = 0.7F;
// Vehicles go the same way if the cosine of the angle between their headings is above this.
constexpr float fellow_cosine = 0.3F;
// One that goes at less than this share of its desired speed is held up.
constexpr float held_up_share = 0.6F;
// After the first of these seconds of stuck time, a vehicle crawls up to another. After the second
// it stays behind nobody.
constexpr float standoff_time = 2;
constexpr float queueing_time = 4;

/// It stays behind one that is held up, or that it marches with. To pass would only fill the gap
/// that the other waits at, or break the ranks.
bool follows(const Store& store, const HotAgent& agent, const HotAgent& other, bool goes_first) {
  if (agent.stuck_time > queueing_time) return false;
  return (!goes_first && length(other.velocity) < held_up_share * other.intent.speed) ||
         (agent.has(flag::marches) && agent.stuck_time == 0 &&
          store.cold_of(agent).order == store.cold_of(other).order);
}

}  // namespace

Forecast::Forecast(const Motion& motion, const HotAgent& agent, float range)
    : speed_(std::max(
          {length(agent.velocity), least_pace * agent.intent.speed, 1e-3F * agent.radius})) {
  if (!agent.has(flag::avoids)) return;
  const Space& space = motion.space;
  const ProximityGrid& grid = space.grid;
  const WayAhead& way = motion.vehicles[agent.handle].way;
  const nav::Walls walls = space.known_walls(agent);
  const float turn_radius = motion.store.cold_of(agent).settings.turn_radius;
  const Vec2 focus = agent.place.at + agent.facing * (range / 6);
  const auto add = [&](std::uint32_t entry) {
    const HotAgent& other = motion.store.hot[grid.index[entry]];
    const bool yields = other.makes_way();
    Bodies& bodies = bodies_[yields ? 1 : 0];
    const float from_focus = distance(grid.centre_of(entry), focus) - grid.radius[entry];
    if ((bodies.full() && from_focus >= bodies.back().from_focus) ||
        !grid.is_solid_to(agent, entry))
      return;
    const Vec2 at = other.place.at;
    if (&other == &agent || motion.store.pursues(agent, other)) return;
    if (!yields && walls.stand_between(agent.place.at, at)) return;
    const float radii = agent.radius + other.radius;
    const float gap = distance(at, agent.place.at) - radii;
    const bool drives = other.has(flag::vehicle) && other.walks();
    const bool is_fellow =
        drives && dot(other.intent.heading, agent.intent.heading) > fellow_cosine;
    float weight = !yields ? solid_weight : other.walks() ? walking_weight : standing_weight;
    // Of two vehicles, the one that has the other more in front of it waits.
    const bool goes_first = drives && dot(at - agent.place.at, agent.facing + other.facing) <= 0;
    if (is_fellow && follows(motion.store, agent, other, goes_first)) weight = 0;
    const bool is_approached =
        yields || goes_first ||
        (drives && (agent.stuck_time > standoff_time || motion.vehicles[agent.handle].squeeze > 0));
    keep_nearest(bodies, {at, other.velocity, radii, weight, from_focus, is_approached});
    is_crowded_ |= gap < turn_radius;
  };
  grid.each_entry(agent.place.at + agent.facing * (range / 3), Vec2{1, 1} * (range * 2 / 3), add);
  each_running_disc(space, agent, range, [&](Vec2 offset, float radii, Vec2 velocity) {
    keep_nearest(bodies_[0], {agent.place.at + offset, velocity, radii, solid_weight,
                              distance(agent.place.at + offset, focus) - radii});
  });
  if (way.stops == 0) return;
  bool goal_is_taken = false;
  each_agent_at(space, agent, lift(way.all().back().at, agent.y), 0,
                [&](const HotAgent& other) { goal_is_taken |= !other.walks(); });
  if (!goal_is_taken) return;
  // It drives up to the pack around its goal. To steer around that would be to circle it.
  for (Bodies& bodies : bodies_) {
    for (Body& body : bodies) {
      if (body.velocity != Vec2{}) continue;
      body.weight = 0;
      body.is_approached = true;
    }
  }
}

void Forecast::keep_nearest(Bodies& bodies, const Body& body) {
  if (!bodies.full()) bodies.push_back(body);
  std::uint32_t at = bodies.size() - 1;
  if (body.from_focus > bodies[at].from_focus) return;
  for (; at > 0 && bodies[at - 1].from_focus > body.from_focus; --at) bodies[at] = bodies[at - 1];
  bodies[at] = body;
}

template <class Visit>
void Forecast::each_near_pass(Vec2 from, Vec2 to, float travelled, Visit visit) const {
  const float start = travelled / speed_;
  const float end = start + distance(from, to) / speed_;
  for (const Bodies& bodies : bodies_) {
    for (const Body& body : bodies) {
      const Vec2 first = body.at + body.velocity * std::min(start, trusted_time) - from;
      const Vec2 last = body.at + body.velocity * std::min(end, trusted_time) - to;
      // Most are ruled out by the circle around the line between the two.
      const float widest = (1 + spare_share + keep_right_share) * body.radii;
      if (dot(first, last) >
          square(widest) + widest * (std::fabs(last.x - first.x) + std::fabs(last.z - first.z)))
        continue;
      const float share = nearest_fraction({}, first, last);
      visit(body, mix(first, last, share), start + (end - start) * share);
    }
  }
}

float Forecast::cost(Vec2 from, Vec2 to, float travelled) const {
  const Vec2 way = unit_or(to - from, {});
  float sum = 0;
  each_near_pass(from, to, travelled, [&](const Body& body, Vec2 offset, float time) {
    if (body.weight == 0 || dot(offset, way) < -body.radii / 2) return;
    const float oncoming = saturate(-dot(body.velocity, way) / speed_);
    const float far = length(offset - right_of(way) * (oncoming * keep_right_share * body.radii));
    const float depth = saturate(1 - far / ((1 + spare_share) * body.radii));
    const float certainty = body.velocity == Vec2{} ? 1 : saturate(1 - time / trusted_time);
    sum += body.weight * certainty * depth * std::min(depth / spare_share, 1.0F);
  });
  return sum * distance(from, to);
}

float Forecast::speed_allowed(Vec2 from, Vec2 to, float travelled, float crawl) const {
  const Vec2 way = unit_or(to - from, {});
  float most = huge;
  each_near_pass(from, to, travelled, [&](const Body& body, Vec2 offset, float /*time*/) {
    const bool is_behind = dot(body.at - from, way) <= 0 && dot(body.velocity, way) >= 0;
    if (is_behind || length_squared(offset) >= square(touching_share * body.radii)) return;
    most = std::min(most, std::max(dot(body.velocity, way), body.is_approached ? crawl : 0));
  });
  return most;
}

}  // namespace throng::sim
