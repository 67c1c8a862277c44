#include "crowd/motion/clearance.hpp"

#include "crowd/space/neighbours.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Each round satisfies every wall in turn. Three settle an agent in a corner.
constexpr int rounds = 3;
// No push moves an agent faster than this times its own speed.
constexpr float pushed_speed = 1.2F;
// A move is cut off where an agent of this share of its radius would touch a solid. Pushes undo the
// rest of the overlap, and always outward on the side that it came from.
constexpr float core_share = 0.5F;

/// Calls `visit(depth, outward)` for everything that the agent would be too near at `at`, which the
/// call may move.
template <class Visit>
void each_intrusion(const Space& space, const HotAgent& agent, std::span<const nav::Segment> walls,
                    const Vec2& at, Visit visit) {
  const float excess = space.excess(agent.radius);
  for (const nav::Segment& wall : walls) {
    const Vec2 away = at - nearest_on_segment(at, wall.a, wall.b);
    if (length_squared(away) >= excess * excess) continue;
    const Vec2 inward = right_of(unit_or(wall.b - wall.a, {1, 0}));
    // The far face of a thin wall is none of its business.
    if (dot(agent.place.at - wall.a, inward) < -0.01F * agent.radius) continue;
    visit(excess - length(away), dot(away, inward) > 0 ? unit_or(away, inward) : inward);
  }
  if (!agent.has(flag::near_obstacle)) return;
  space.obstacles.moving().each_near({agent.radius, agent.height}, lift(at, agent.y),
                                     lift(at, agent.y), [&](const nav::Blocker& blocker) {
                                       Vec2 outward;
                                       const float clearance = blocker.solid.clearance(at, outward);
                                       if (clearance < agent.radius)
                                         visit(agent.radius - clearance, outward);
                                     });
}

Vec2 push_out(const Space& space, const HotAgent& agent, std::span<const nav::Segment> walls,
              Vec2 at) {
  for (int round = 0; round < rounds; ++round) {
    const Vec2 before = at;
    each_intrusion(space, agent, walls, at, [&](float depth, Vec2 outward) {
      // The last bit is left, so that an agent that rests against something can sleep.
      if (depth > 0.004F * agent.radius) at += outward * depth;
    });
    if (at == before) break;
  }
  return at;
}

float deepest_intrusion(const Space& space, const HotAgent& agent, Vec2 at) {
  float deepest = 0;
  each_intrusion(space, agent, {}, at,
                 [&](float depth, Vec2) { deepest = std::max(deepest, depth); });
  return deepest;
}

/// The part of a long move that tunnels through no obstacle and no immovable agent.
Vec2 sweep(const Space& space, const HotAgent& agent, Vec2 shift) {
  const float core = core_share * agent.radius;
  if (length_squared(shift) <= square(core)) return shift;
  Vec2 normal;
  float share = space.obstacles.moving().free_share({core, agent.height}, agent.position(),
                                                    lift(agent.place.at + shift, agent.y), normal);
  const Vec3 middle = lift(agent.place.at + shift * 0.5F, agent.y);
  each_agent_at(space, agent, middle, length(shift) / 2, [&](const HotAgent& other) {
    const Vec2 offset = other.place.at - agent.place.at;
    const float ahead = dot(offset, shift);
    const float clearance = length_squared(offset) - square(other.radius + core);
    const float chord = square(ahead) - length_squared(shift) * clearance;
    if (!other.has(flag::immovable) || agent.has(flag::immovable) || ahead <= 0 || chord <= 0)
      return;
    share = std::clamp((ahead - std::sqrt(chord)) / length_squared(shift), 0.0F, share);
  });
  return shift * share;
}

}  // namespace

void wake_near_obstacles(Motion& motion) {
  const Space& space = motion.space;
  space.obstacles.moving().tree().each_in(nav::Box::everywhere(), [&](std::uint32_t index) {
    const Obstacle& obstacle = space.obstacles.all()[index];
    const nav::Box box = obstacle_solid(space.mesh, obstacle.volume).box();
    const float reach = space.mesh.def().agent_height + 2 * space.grid.widest_radius();
    space.grid.each_entry(mix(flat(box.low), flat(box.high), 0.5F),
                          flat(box.high - box.low) * 0.5F + Vec2{reach, reach},
                          [&](std::uint32_t entry) {
                            HotAgent& agent = motion.store.hot[space.grid.index[entry]];
                            if (box.distance_squared(agent.position()) > square(reach)) return;
                            look_for_obstacles(motion, agent);
                            agent.awake_steps = waking_steps;
                          });
  });
}

void look_for_obstacles(const Motion& motion, HotAgent& agent) {
  const float speed = std::max(agent.max_speed, motion.knock_speed(agent));
  const float seconds = free_avoidance_period + motion.store.settings.longest_step;
  const float reach = 2 * agent.radius + pushed_speed * speed * seconds;
  agent.set(flag::near_obstacle,
            motion.space.obstacles.moving().cover({reach, agent.height}, agent.position()));
}

Vec2 along_walls(const Space& space, const HotAgent& agent, Vec2 shift) {
  const Vec2 to = agent.place.at + shift;
  if (const std::optional<nav::Slid> slid = nav::slide_within(space.mesh, agent.place.poly, to))
    return slid->at == to ? shift : less_blocked(shift, to - slid->at);
  return less_blocked(shift, to - nav::slide(space.mesh, space.footing(agent), agent.place, to).at);
}

Vec2 keep_clear(const Space& space, const HotAgent& agent, Vec2 shift) {
  const nav::Walls walls = agent.has(flag::oversize) ? space.known_walls(agent) : nav::Walls{};
  shift = sweep(space, agent, shift);
  const Vec2 from = agent.place.at;
  const Vec2 to = from + shift;
  const Vec2 pushed = push_out(space, agent, walls.all(), to);
  if (pushed == to) return shift;
  const float stride =
      std::max(std::max(agent.max_speed, agent.radius) * space.store.clock.dt, length(shift));
  const Vec2 cleared = along_walls(space, agent, limit_length(shift + (pushed - to), stride));
  // Between two obstacles, or one and a wall, the pushes can cancel. It must not squeeze through.
  const float allowed = std::max(deepest_intrusion(space, agent, from), 0.05F * agent.radius);
  return deepest_intrusion(space, agent, from + cleared) > allowed ? Vec2{} : cleared;
}

Vec2 clear_of_walls(const Space& space, const HotAgent& agent, nav::Place place) {
  if (!agent.has(flag::oversize)) return place.at;
  nav::Walls walls;
  nav::find_walls(space.mesh, space.rules(agent), place, 3 * agent.radius, walls);
  HotAgent there = agent;
  there.place = place;
  there.set(flag::near_obstacle, false);
  return nav::slide(space.mesh, space.rules(agent), place,
                    push_out(space, there, walls.all(), place.at))
      .at;
}

bool is_wedged(const Space& space, const HotAgent& agent) {
  // The cosine of the angle from which two walls face each other.
  constexpr float facing = -0.7F;
  const float width = space.gap_needed(agent.radius);
  if (!agent.has(flag::oversize) || !agent.on_floor()) return false;
  nav::Walls walls;
  nav::find_walls(space.mesh, space.rules(agent), agent.place, width, walls);
  const auto offset = [&](const nav::Segment& wall) {
    return agent.place.at - nearest_on_segment(agent.place.at, wall.a, wall.b);
  };
  const auto away = [&](const nav::Segment& wall) {
    return unit_or(offset(wall), right_of(unit_or(wall.b - wall.a, {})));
  };
  return std::ranges::any_of(walls.all(), [&](const nav::Segment& other) {
    const nav::Segment& nearest = walls.segments.front();
    return dot(away(nearest), away(other)) < facing &&
           length(offset(nearest)) + length(offset(other)) < 0.9F * width;
  });
}

}  // namespace throng::sim
