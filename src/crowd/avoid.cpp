#include "crowd/avoid.hpp"

#include "crowd/phases.hpp"
#include "crowd/rest.hpp"
#include "crowd/tune.hpp"

namespace throng::sim {

namespace {

// Keeping right from afar sorts two crowds into lanes before they meet, which no rule of near
// neighbours can do. The lookout is in radii.
TUNE(lookout_ahead, 32);
TUNE(lookout_left, 2.25F);
TUNE(lookout_right, 12);
TUNE(oncoming_dot, -0.5F);
// This many oncoming are left to the dodge, and this many more turn it by the full angle.
TUNE(oncoming_few, 1);
TUNE(oncoming_many, 4);
TUNE(keep_right_angle, 1.25F);
// It turns less when a wall on the right is within this many radii.
TUNE(keep_right_room, 1.25F);
constexpr std::uint32_t thoughts_between_lookouts = 2;

// Bodies count as this much wider, so that a pass is not a graze.
TUNE(comfort, 0.97F);
// How much of its own dodge an agent expects an oncoming one to match.
TUNE(shared_dodge, 0.5F);
// Walls can be slid along, so they count for fewer seconds ahead than bodies.
TUNE(wall_horizon, 0.7F);
TUNE(optimism, 0.6F);
TUNE(along_dot, 0.0F);
TUNE(gloom, 1);

float count_oncoming(const World& world, const Grid& grid, const Body& body, const Mind& mind) {
  const float ahead = std::min(lookout_ahead * body.radius,
                               std::max(body.to_corner + body.run_on, 0.0F) + 0 * body.radius);
  Found found;
  find_oncoming(grid, body,
                {body.margin != 0 ? lookout_ahead * body.radius : ahead, lookout_left * body.radius,
                 lookout_right * body.radius, oncoming_dot},
                found);
  float count = 0;
  for (std::uint32_t k = 0; k < found.count && count < oncoming_few + oncoming_many; ++k) {
    if (!mind.walls.stand_between(body.place.at, world.bodies[found.bodies[k]].place.at)) ++count;
  }
  return count;
}

/// How far the body can go in a direction before a cached wall, up to `most`.
float room_toward(const Body& body, const nav::Walls& walls, Vec2 direction, float most) {
  for (const nav::Segment& wall : walls.all()) {
    const Vec2 start = wall.a - body.place.at;
    const float closing = cross(direction, wall.b - wall.a);
    const float along = cross(start, direction);
    const float depth = cross(start, wall.b - wall.a);
    if (closing > 0 && along >= 0 && along <= closing && depth > -0.01F * body.radius * closing) {
      most = std::min(most, std::max(depth, 0.0F) / closing);
    }
  }
  return most;
}

Vec2 keep_right(const World& world, const Grid& grid, const Body& body, Mind& mind) {
  if (mind.thoughts % thoughts_between_lookouts == 0) {
    const float oncoming = count_oncoming(world, grid, body, mind);
    mind.keep_right = keep_right_angle * saturate((oncoming - oncoming_few) / oncoming_many);
  }
  if (mind.keep_right == 0) return {1, 0};
  const float wanted_room = keep_right_room * body.radius;
  const Vec2 aside = rotate(body.wanted, turn_by(mind.keep_right));
  return turn_by(mind.keep_right * room_toward(body, mind.walls, aside, wanted_room) / wanted_room);
}

Vec2 separation(const World& world, const Body& body, const Mind& mind, const Found& neighbours) {
  Vec2 push;
  for (std::uint32_t k = 0; k < neighbours.count; ++k) {
    const Vec2 away = body.place.at - world.bodies[neighbours.bodies[k]].place.at;
    push += unit_or(away, {}) * square(saturate(1 - neighbours.gaps[k] / mind.neighbour_range));
  }
  // At the usual weight of 2, one who touches it turns it by about 27 degrees.
  return limit_length(push * (mind.separation_weight / 4), 0.9F);
}

void add_discs(const World& world, const Body& body, const Mind& mind, const Found& neighbours,
               Situation& situation) {
  const Vec2 usual = situation.current * situation.speed;
  const std::uint32_t quarry = mind.order.kind == OrderKind::chase ? mind.order.quarry.index : none;
  for (std::uint32_t k = 0; k < neighbours.count; ++k) {
    const Body& other = world.bodies[neighbours.bodies[k]];
    if (other.slot == quarry) continue;
    const Vec2 offset = other.place.at - body.place.at;
    const float squared = length_squared(offset);
    const float radii = comfort * (body.radius + other.radius);
    const bool shares = other.walks() && other.has(trait::avoids) &&
                        dot(other.velocity, offset) < 0 &&
                        dot(other.velocity, situation.wanted) < 0;
    const float share = shares ? shared_dodge : 0;
    const bool along = other.walks() && dot(other.wanted, body.wanted) > along_dot;
    const Vec2 expected = mix(other.velocity, other.wanted * other.wanted_speed,
                              along ? optimism * saturate(1 - other.held_up * gloom) : 0);
    const Vec2 drift = expected + usual * share;
    situation.discs.push_back({offset.x, offset.z,
                               std::max(squared - radii * radii, 0.05F * radii * radii), 1 + share,
                               drift.x, drift.z});
  }
}

void add_barriers(const Body& body, const nav::Walls& walls, Situation& situation) {
  for (const nav::Segment& wall : walls.all()) {
    const Vec2 start = wall.a - body.place.at;
    const Vec2 along = wall.b - wall.a;
    // A little extra depth keeps a heading along the wall that it touches free.
    const float depth =
        cross(start, along) + 0.05F * body.radius * (std::fabs(along.x) + std::fabs(along.z));
    if (depth > 0) situation.barriers.push_back({start.x, start.z, along.x, along.z, depth});
  }
}

}  // namespace

Vec2 choose_dodge(const World& world, const Grid& grid, const Body& body, Mind& mind,
                  const Found& neighbours, std::vector<VelocitySample>* log) {
  if (body.wanted_speed <= 1e-3F * body.max_speed || body.wanted_speed == 0) return {1, 0};
  Vec2 turn = body.has(trait::avoids) ? keep_right(world, grid, body, mind) : Vec2{1, 0};
  if (body.has(trait::separates)) {
    // It gives way to its goal over the last few radii, or it could never stop beside another.
    const float fade = saturate((body.to_corner + body.run_on) / mind.neighbour_range);
    const Vec2 push = separation(world, body, mind, neighbours) * fade;
    turn = unit_or(turn + Vec2{dot(body.wanted, push), cross(body.wanted, push)}, turn);
  }
  if (neighbours.count == 0 || !body.has(trait::avoids)) return turn;

  const Sampler& sampler = world.samplers[mind.avoidance];
  Situation situation;
  situation.wanted = rotate(body.wanted, turn);
  situation.current = unit_or(rotate(body.wanted, body.dodge), body.wanted);
  situation.speed = body.wanted_speed;
  const float time_to_corner = body.to_corner / body.wanted_speed;
  const bool stops = body.drive == Drive::path && body.margin == 0 && body.run_on <= 0;
  situation.relevant_time = std::min(sampler.def().horizon, stops ? time_to_corner : huge);
  situation.wall_horizon = std::min(wall_horizon, time_to_corner);
  add_discs(world, body, mind, neighbours, situation);
  add_barriers(body, mind.walls, situation);
  return rotate(turn, sampler.choose(situation, log));
}

void avoid(World& world, Chunk& chunk) {
  Found neighbours;
  for (const std::uint32_t index : chunk.thinking) {
    Body& body = world.bodies[index];
    Mind& mind = world.minds[body.slot];
    update_walls(world, body, mind);
    find_neighbours(world, world.grid, index, mind, neighbours);
    body.dodge = choose_dodge(world, world.grid, body, mind, neighbours, nullptr);
    if (body.drive == Drive::path && joins_resting_crowd(world, index, mind)) {
      body.news |= news::at_goal;
    }
  }
}

}  // namespace throng::sim
