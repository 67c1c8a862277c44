#include "crowd/motion/driving.hpp"

#include "crowd/motion/clearance.hpp"
#include "crowd/motion/manoeuvre.hpp"

namespace throng::sim {

namespace {

// A plan reaches this many turning radii ahead, and this many seconds beyond the braking distance.
constexpr float planned_radii = 3;
constexpr float planned_time = 1.5F;
// Seconds for which the plan of a long search is kept.
constexpr float keeping_time = 1;
// It edges through agents on foot at this share of its top speed, and backs off at that too.
constexpr float crawl_share = 0.25F;
// It stops at this overlap, as a share of the two radii: with one who gives way, and with any
// other.
constexpr float yielding_depth = 0.1F;
constexpr float grazing_depth = 0.06F;
// Two vehicles can lock, side to side. After this many seconds of stuck time, the overlap that one
// allows itself grows by this much a second. It shrinks as fast once the vehicle moves.
constexpr float squeezing_time = 3;
constexpr float squeezing_rate = 0.05F;
// A wall may deflect it by this share of a shift. More than that stops it.
constexpr float most_skid = 0.1F;
constexpr float deepest_scrape = 0.3F;  // Radii.
// Below this share of a crawl it gathers stuck time.
constexpr float stuck_share = 0.2F;
// Others may force it where it cannot drive on. So after this many seconds of stuck time it may
// back off for so many, if anybody has been near it within so many.
constexpr float boxed_in_time = 2;
constexpr float backing_time = 3;
constexpr float crowding_time = 10;
// Each job needs memory for its searches.
constexpr std::uint32_t vehicles_per_job = 32;
constexpr std::uint32_t most_jobs = 16;

float crawl_speed(const HotAgent& agent) { return crawl_share * agent.max_speed; }

float reverse_speed(const Motion& motion, const HotAgent& agent) {
  const float own = std::min(motion.store.cold_of(agent).settings.reverse_speed, agent.max_speed);
  return own == 0 && motion.vehicles[agent.handle].backs_off_for > 0 ? crawl_speed(agent) : own;
}

/// Gives each arc the speed that its bend and the bodies on it allow.
void set_speeds(const HotAgent& agent, const Forecast& forecast, std::span<Arc> arcs) {
  Pose pose{agent.place.at, agent.facing};
  float travelled = 0;
  for (Arc& arc : arcs) {
    const Pose end = arc.from(pose);
    const float in_bend =
        std::sqrt(agent.acceleration / std::max(std::fabs(arc.curvature), 1 / huge));
    arc.most_speed =
        std::min(in_bend, forecast.speed_allowed(pose.at, end.at, travelled, crawl_speed(agent)));
    travelled += std::fabs(arc.length);
    pose = end;
  }
}

/// The signed speed from which it can brake for all that lies ahead in its present gear.
float planned_speed(const Motion& motion, const HotAgent& agent) {
  const std::span<const Arc> arcs = motion.vehicles[agent.handle].rest();
  if (arcs.empty() || !agent.walks()) return 0;
  const bool reverses = arcs.front().length < 0;
  const float braking = planned_braking(agent);
  const float dt = motion.store.clock.dt;
  float speed = std::min(agent.intent.speed, reverses ? reverse_speed(motion, agent) : huge);
  float ahead = 0;
  for (const Arc& arc : arcs) {
    if ((arc.length < 0) != reverses) break;
    speed = std::min(speed, std::sqrt(square(arc.most_speed) + 2 * braking * ahead));
    ahead += std::fabs(arc.length);
  }
  speed = std::min(speed, stopping_speed(braking, ahead, dt));
  return reverses ? -speed : speed;
}

/// Whether an agent is pressed deeper than this share of the two radii into any other.
bool is_crushed(const Motion& motion, std::uint32_t index, float depth) {
  const HotAgent& agent = motion.store.hot[index];
  Found found;
  return std::ranges::any_of(watched_by(motion.space, index, found), [&](std::uint32_t near) {
    const HotAgent& other = motion.store.hot[near];
    return agent.collides_with(other) &&
           distance(agent.place.at, other.place.at) < (1 - depth) * (agent.radius + other.radius);
  });
}

/// The highest speed in a unit direction at which it runs into nobody.
float safe_speed(const Motion& motion, const HotAgent& agent, Vec2 direction) {
  if (!agent.has(flag::avoids)) return huge;
  float most = huge;
  Found found;
  for (const std::uint32_t index :
       watched_by(motion.space, motion.store.cold_of(agent).index, found)) {
    const HotAgent& other = motion.store.hot[index];
    const Vec2 offset = other.place.at - agent.place.at;
    const Vec2 toward = unit_or(offset, {});
    const float closing = dot(direction, toward);
    if (closing <= 0 || !other.on_floor() || !agent.collides_with(other)) continue;
    const float radii = agent.radius + other.radius;
    const float squeeze = motion.vehicles[agent.handle].squeeze;
    const bool yields =
        !other.has(flag::immovable) &&
        (length(offset) > radii || !is_crushed(motion, index, yielding_depth + squeeze));
    const bool drives = other.has(flag::vehicle) && other.walks();
    const float depth = yields ? yielding_depth : grazing_depth + (drives ? squeeze : 0);
    const float least = radii * (1 - depth);
    if (!yields && std::fabs(cross(direction, offset)) >= least - grazing_depth * radii) continue;
    const float spare = std::max(length(offset) - least, 0.0F);
    const float own =
        yields ? std::max(spare / headway,
                          crawl_speed(agent) * saturate(spare / (yielding_depth * radii)))
               : spare / headway;
    most = std::min(most, (own + std::max(dot(other.velocity, toward), 0.0F)) / closing);
  }
  return most;
}

/// It makes room for another by rolling along its facing, forward or back.
float yielding_speed(const HotAgent& agent, Vec2 velocity) {
  return std::copysign(std::min(2 * length(velocity), crawl_speed(agent)),
                       dot(velocity, agent.facing));
}

float next_speed(const Motion& motion, const HotAgent& agent) {
  const float dt = motion.store.clock.dt;
  const float speed = std::copysign(length(agent.velocity), dot(agent.velocity, agent.facing)) *
                      saturate(2 * std::fabs(dot(unit_or(agent.velocity, {}), agent.facing)));
  const Ruling ruling = motion.ruling(motion.store.cold_of(agent).index);
  const float planned =
      ruling.yields ? yielding_speed(agent, ruling.velocity) : planned_speed(motion, agent);
  const float gear = std::copysign(1.0F, speed != 0 ? speed : planned);
  const float wanted =
      std::min(std::max(planned * gear, 0.0F), safe_speed(motion, agent, agent.facing * gear));
  const float now = speed * gear;
  return gear * std::clamp(wanted, now - agent.braking * dt, now + agent.acceleration * dt);
}

/// Its plan keeps an oversize vehicle out of walls. This stops one that has left its plan.
bool scrapes_wall(const Space& space, const HotAgent& agent, Vec2 shift) {
  const float least = std::max(space.excess(agent.radius) - deepest_scrape * agent.radius, 0.0F);
  const nav::Walls walls = space.known_walls(agent);
  return std::ranges::any_of(walls.all(), [&](const nav::Segment& wall) {
    return segment_distance_squared(agent.place.at + shift, wall.a, wall.b) <
           std::min(square(least), segment_distance_squared(agent.place.at, wall.a, wall.b));
  });
}

/// The one arc that it takes in this step. Braking may carry it past the end of its plan.
Arc arc_for(const Vehicle& vehicle, float travel) {
  float turned = 0;
  float left = std::fabs(travel);
  for (const Arc& arc : vehicle.rest()) {
    if ((arc.length < 0) != (travel < 0) || left <= 0) break;
    turned += arc.curvature * std::min(left, std::fabs(arc.length));
    left -= std::fabs(arc.length);
  }
  return {turned / std::fabs(travel), travel};
}

void use_up(Vehicle& vehicle, float travel) {
  for (Arc& arc : vehicle.rest()) {
    if ((arc.length < 0) != (travel < 0)) break;
    const float used = std::fabs(travel) < std::fabs(arc.length) ? travel : arc.length;
    arc.length -= used;
    travel -= used;
    if (arc.length != 0) return;
    ++vehicle.next;
  }
  // It has left its plan.
  if (travel != 0) vehicle.forget_plan();
}

/// Returns a value for `HotAgent::avoidance`.
Vec2 steer_vehicle(Motion& motion, HotAgent& agent, ManoeuvreScratch& scratch) {
  Vehicle& vehicle = motion.vehicles[agent.handle];
  agent.near_count = HotAgent::unlisted;
  const Forecast forecast(motion, agent, planning_range(motion, agent));
  if (forecast.is_crowded()) vehicle.crowded_for = crowding_time;
  if (agent.stuck_time > boxed_in_time && vehicle.crowded_for > 0)
    vehicle.backs_off_for = backing_time;
  if (vehicle.keep_for <= 0) {
    const bool was_long =
        find_manoeuvre(motion, agent, forecast, reverse_speed(motion, agent) > 0, vehicle, scratch);
    vehicle.keep_for = was_long ? keeping_time : 0;
  }
  set_speeds(agent, forecast, vehicle.rest());
  if (agent.intent.speed == 0) return {1, 0};
  const Vec2 turn{dot(agent.intent.heading, agent.facing),
                  cross(agent.intent.heading, agent.facing)};
  // One that is held up still shows which way it wants to go, so that it is given room.
  const float gear = !vehicle.rest().empty() && vehicle.rest().front().length < 0 ? -1 : 1;
  const float least = std::min(crawl_speed(agent), agent.intent.speed);
  return turn * (gear * std::max(gear * planned_speed(motion, agent), least) / agent.intent.speed);
}

}  // namespace

void follow_turn_radius(Motion& motion, const HotAgent& agent) {
  if (agent.has(flag::vehicle)) {
    motion.vehicles.put({.handle = agent.handle});
  } else {
    motion.vehicles.remove(agent.handle);
  }
}

void place_facing(Motion& motion, HotAgent& agent, Vec2 facing) {
  agent.facing = facing;
  agent.changed_in = motion.store.clock.frame;
  motion.vehicles[agent.handle].distrust_plan();
}

float planning_range(const Motion& motion, const HotAgent& agent) {
  const float turn_radius = motion.store.cold_of(agent).settings.turn_radius;
  return tame(planned_radii * std::max(turn_radius, agent.radius) + planned_time * agent.max_speed +
              square(agent.max_speed) / (2 * planned_braking(agent)));
}

// It cannot step sideways, so it aims some way along, and waits for a point that is behind it.
Intent drive_with(const Motion& motion, const HotAgent& agent, Vec2 gap, Vec2 ahead,
                  Vec2 velocity) {
  const float lead = 2 * agent.radius + motion.store.cold_of(agent).settings.turn_radius;
  // Those who turn about together must all take the same side.
  if (dot(agent.facing, ahead) < 0 && length(gap) < lead)
    return {ahead, std::min(length(velocity), agent.max_speed), huge};
  const Vec2 heading = unit_or(gap + ahead * (lead - std::min(dot(gap, ahead), 0.0F)), ahead);
  return {heading, std::clamp(dot(velocity, heading), 0.0F, agent.max_speed), huge};
}

void steer_vehicles(Motion& motion) {
  const std::span<const Vehicle> all = motion.vehicles.all();
  const std::uint32_t jobs =
      std::min((count_of(all) + vehicles_per_job - 1) / vehicles_per_job, most_jobs);
  if (motion.manoeuvres.size() < jobs) motion.manoeuvres.resize(jobs);
  run_ranges(motion.store.tasks, jobs, 1, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t job = begin; job < end; ++job) {
      for (std::size_t k = job; k < all.size(); k += jobs) {
        HotAgent& agent = motion.store.agent(all[k].handle);
        if (plans_now(motion, agent))
          agent.avoidance = steer_vehicle(motion, agent, motion.manoeuvres[job]);
      }
    }
  });
}

Vec2 drive(Motion& motion, const HotAgent& agent) {
  const Space& space = motion.space;
  const float travel = next_speed(motion, agent) * motion.store.clock.dt;
  const Vec2 shift =
      travel != 0 ? arc_for(motion.vehicles[agent.handle], travel).from({{}, agent.facing}).at
                  : Vec2{};
  // A moving obstacle does shove it.
  if (agent.has(flag::near_obstacle)) return keep_clear(space, agent, shift);
  if (agent.has(flag::oversize) && scrapes_wall(space, agent, shift)) return {};
  const Vec2 clear = length(shift) < agent.edge_distance ? shift : along_walls(space, agent, shift);
  return std::fabs(cross(unit_or(shift, {}), clear)) <= most_skid * length(clear) ? clear : Vec2{};
}

void finish_drive(Motion& motion, HotAgent& agent, Vec2 shift) {
  const float dt = motion.store.clock.dt;
  Vehicle& vehicle = motion.vehicles[agent.handle];
  agent.velocity = shift * (1 / dt);
  vehicle.keep_for = std::max(vehicle.keep_for - dt, 0.0F);
  vehicle.crowded_for = std::max(vehicle.crowded_for - dt, 0.0F);
  vehicle.backs_off_for = std::max(vehicle.backs_off_for - dt, 0.0F);
  if (agent.has(flag::knocked)) return vehicle.forget_plan();
  const float travel = std::copysign(length(shift), dot(shift, agent.facing));
  if (travel != 0) {
    agent.facing = unit_or(arc_for(vehicle, travel).from({{}, agent.facing}).facing, agent.facing);
    use_up(vehicle, travel);
  }
  if (!agent.walks()) {
    vehicle.keep_for = 0;
    if (travel == 0) vehicle.forget_plan();
    return;
  }
  const bool slow =
      std::fabs(travel) < stuck_share * std::min(agent.intent.speed, crawl_speed(agent)) * dt;
  agent.stuck_time = std::max(agent.stuck_time + (slow ? dt : -stuck_recovery * dt), 0.0F);
  vehicle.squeeze =
      saturate(vehicle.squeeze + dt * (agent.stuck_time > squeezing_time ? squeezing_rate
                                       : slow                            ? 0
                                                                         : -squeezing_rate));
}

}  // namespace throng::sim
