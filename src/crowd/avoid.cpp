#include "crowd/avoid.hpp"

#include "crowd/phases.hpp"
#include "crowd/rest.hpp"
#include "crowd/solids.hpp"

namespace throng::sim {

namespace {

// One who dodges danger has planned round the others, and keeps a heading only this many seconds.
constexpr float dodging_horizon = 0.45F;
// Keeping right from afar sorts two crowds into lanes before they meet, which no rule of near
// neighbours can do. The lookout is in radii.
constexpr float lookout_ahead = 34;
constexpr float lookout_left = 3.5F;
constexpr float lookout_right = 11;
constexpr float oncoming_dot = -0.5F;
// This many oncoming are left to the dodge, and this many more turn it by the full angle.
constexpr float oncoming_few = 1;
constexpr float oncoming_many = 4.5F;
constexpr float keep_right_angle = 1.05F;
// It turns less when a wall lies that way within this many radii.
constexpr float keep_right_room = 2.5F;
constexpr std::uint32_t thoughts_between_lookouts = 4;

// Bodies count as this share of their size. A graze is cheaper to slide off than to steer round.
constexpr float comfort = 0.94F;
// How much of its own dodge an agent expects an oncoming one to match.
constexpr float shared_dodge = 0.7F;
// Walls can be slid along, so they count for fewer seconds ahead than bodies.
constexpr float wall_horizon = 0.7F;

/// How far the body can go in a direction before a cached wall, up to `most`.
float room_toward(const Body& body, const nav::Walls& walls, Vec2 direction, float most) {
  for (const nav::Segment& wall : walls.all()) {
    const Vec2 start = wall.a - body.place.at;
    const float closing = cross(direction, wall.b - wall.a);
    const float along = cross(start, direction);
    const float depth = cross(start, wall.b - wall.a);
    const bool meets = (along >= 0) & (along < closing) & (depth > -0.01F * body.radius * closing);
    if (meets & (depth < most * closing)) most = std::max(depth, 0.0F) / closing;
  }
  return most;
}

Vec2 keep_right(const Grid& grid, const Body& body, Mind& mind) {
  if (body.thoughts % thoughts_between_lookouts == 0) {
    // Nobody beyond its goal is in its way.
    const float to_goal = body.margin == 0 ? std::max(body.to_corner + body.run_on, 0.0F) : huge;
    const Lookout lookout{std::min(lookout_ahead * body.radius, to_goal),
                          lookout_left * body.radius, lookout_right * body.radius, oncoming_dot};
    const auto oncoming = static_cast<float>(count_oncoming(grid, body, lookout, mind.walls));
    const float angle = keep_right_angle * saturate((oncoming - oncoming_few) / oncoming_many);
    mind.keep_right = turn_by(angle);
  }
  if (mind.keep_right.z == 0) return {1, 0};
  const float wanted_room = keep_right_room * body.radius;
  const float room =
      room_toward(body, mind.walls, rotate(body.wanted, mind.keep_right), wanted_room);
  if (room == wanted_room) return mind.keep_right;
  return unit_or(mix({1, 0}, mind.keep_right, room / wanted_room), {1, 0});
}

/// A turn away from the neighbours, to be added to the one that it has.
Vec2 separation(const World& world, const Grid& grid, std::uint32_t index, const Mind& mind) {
  const Body& body = world.bodies[index];
  Found neighbours;
  find_neighbours(world, grid, index, mind, neighbours);
  Vec2 push;
  for (std::uint32_t k = 0; k < neighbours.count; ++k) {
    const Vec2 away = body.place.at - world.bodies[neighbours.bodies[k]].place.at;
    push += unit_or(away, {}) * square(saturate(1 - neighbours.gaps[k] / mind.neighbour_range));
  }
  // At the usual weight of 2, one who touches it turns it by about 27 degrees. That fades near its
  // goal, or it could never stop beside another.
  push = limit_length(push * (mind.separation_weight / 4), 0.9F) *
         saturate((body.to_corner + body.run_on) / mind.neighbour_range);
  return {dot(body.wanted, push), cross(body.wanted, push)};
}

void add_barriers(const Body& body, const nav::Walls& walls, Situation& situation) {
  const float reach = situation.speed * situation.wall_horizon;
  for (const nav::Segment& wall : walls.all()) {
    const Vec2 start = wall.a - body.place.at;
    const Vec2 along = wall.b - wall.a;
    const float size = std::fabs(along.x) + std::fabs(along.z);
    // A little extra depth keeps a heading along the wall that it touches free.
    const float depth = cross(start, along) + 0.05F * body.radius * size;
    situation.barriers.push_back_if((depth > 0) & (depth < reach * size),
                                    {start.x, start.z, along.x, along.z, depth});
  }
}

}  // namespace

Vec2 think(const World& world, const Grid& grid, std::uint32_t index, Body& body, Mind& mind,
           std::vector<VelocitySample>* log) {
  const Vec2 current = unit_or(rotate(body.wanted, body.dodge), body.wanted);
  Glance glance{.index = index,
                .usual = current * body.wanted_speed,
                .shared_dodge = shared_dodge,
                .comfort = comfort};
  if (body.has(trait::closes_in) && !mind.has_stand() && world.contains(mind.order.quarry)) {
    glance.ignored = world.minds[mind.order.quarry.index].body;
  }
  Sight sight;
  survey(world, grid, body, mind, glance, sight);
  if (body.wanted_speed <= 1e-3F * body.max_speed || body.wanted_speed == 0) return {1, 0};

  const bool dodges = body.has(trait::dodges_danger);
  // In a passage that fits one there is no side to keep to.
  Vec2 turn = body.has(trait::avoids) && !dodges && !body.has(trait::has_turn | trait::aside)
                  ? keep_right(grid, body, mind)
                  : Vec2{1, 0};
  if (body.has(trait::separates)) turn = unit_or(turn + separation(world, grid, index, mind), turn);
  if (!body.has(trait::avoids)) return turn;

  const Sampler& sampler = world.samplers[mind.avoidance];
  const Vec2 wanted = rotate(body.wanted, turn);
  const float time_to_corner = body.to_corner / body.wanted_speed;
  const bool stops = body.drive == Drive::path && body.margin == 0 && body.run_on <= 0;
  const float relevant_time = std::min(
      {sampler.def().horizon, stops ? time_to_corner : huge, dodges ? dodging_horizon : huge});
  if (!is_in_the_way(sight.discs, wanted * body.wanted_speed, relevant_time)) return turn;

  Situation situation;
  situation.discs = &sight.discs;
  situation.wanted = wanted;
  situation.current = current;
  situation.speed = body.wanted_speed;
  situation.relevant_time = relevant_time;
  situation.wall_horizon = std::min(wall_horizon, time_to_corner);
  add_barriers(body, mind.walls, situation);
  return rotate(turn, sampler.choose(situation, log));
}

void avoid(World& world, Chunk& chunk) {
  for (const std::uint32_t index : chunk.thinking) {
    const Mind& mind = world.minds[world.bodies[index].slot];
    prefetch(&mind.avoidance);
    prefetch(&mind.walls.segments[1]);
  }
  for (const std::uint32_t index : chunk.thinking) {
    update_walls(world, world.bodies[index], world.minds[world.bodies[index].slot]);
  }
  for (const std::uint32_t index : chunk.thinking) {
    Body& body = world.bodies[index];
    Mind& mind = world.minds[body.slot];
    body.dodge = think(world, world.grid, index, body, mind, nullptr);
    if (!world.obstacle_index.empty()) body.set(trait::near_solid, is_near_solid(world, body));
    if (body.drive != Drive::path) continue;
    if (body.has(trait::narrow_ahead | trait::aside)) body.news |= news::in_narrows;
    if (!body.has(trait::detours) && joins_resting_crowd(world, index, mind))
      body.news |= news::at_goal;
  }
}

}  // namespace throng::sim
