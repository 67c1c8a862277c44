#include "crowd/solids.hpp"

#include "base/check.hpp"
#include "crowd/phases.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Each round satisfies every wall in turn. Three settle a body in a corner.
constexpr int rounds = 3;

/// Calls `visit(depth, outward)` for everything that the body would be too near at `at`, which the
/// call may move.
template <class Visit>
void each_intrusion(const World& world, const Body& body, const nav::Walls* walls, const Vec2& at,
                    Visit visit) {
  const float excess = world.excess(body.radius);
  for (std::uint32_t k = 0; walls != nullptr && k < walls->count; ++k) {
    const nav::Segment& wall = walls->segments[k];
    const Vec2 away = at - nearest_on_segment(at, wall.a, wall.b);
    if (length_squared(away) >= excess * excess) continue;
    const Vec2 inward = right_of(unit_or(wall.b - wall.a, {1, 0}));
    // The far face of a thin wall is none of its business.
    if (dot(body.place.at - wall.a, inward) < -0.01F * body.radius) continue;
    visit(excess - length(away), dot(away, inward) > 0 ? unit_or(away, inward) : inward);
  }
  if (!body.has(trait::near_solid)) return;
  world.obstacle_index.each_near({body.radius, body.height}, lift(at, body.y), lift(at, body.y),
                                 [&](const nav::Blocker& blocker) {
                                   Vec2 outward;
                                   const float clearance = blocker.solid.clearance(at, outward);
                                   if (clearance < body.radius)
                                     visit(body.radius - clearance, outward);
                                 });
}

Vec2 push_out(const World& world, const Body& body, const nav::Walls* walls, Vec2 at) {
  for (int round = 0; round < rounds; ++round) {
    const Vec2 before = at;
    each_intrusion(world, body, walls, at, [&](float depth, Vec2 outward) {
      // The last bit is left, so that a body that rests against something can sleep.
      if (depth > 0.004F * body.radius) at += outward * depth;
    });
    if (at == before) break;
  }
  return at;
}

float deepest_intrusion(const World& world, const Body& body, Vec2 at) {
  float deepest = 0;
  each_intrusion(world, body, nullptr, at,
                 [&](float depth, Vec2) { deepest = std::max(deepest, depth); });
  return deepest;
}

}  // namespace

void index_obstacles(World& world) {
  if (!world.obstacles.empty()) nav::Mesh::to_change(world.handle).hold_origin();
  world.obstacle_index.clear();
  for (const Obstacle& obstacle : world.obstacles) {
    if (obstacle.present != 0) world.obstacle_index.add({obstacle.solid});
  }
  world.obstacle_index.index();
  world.blockers_stale = true;
}

void collect_blockers(const World& world, nav::Blockers& blockers) {
  blockers.clear();
  for (const Obstacle& obstacle : world.obstacles) {
    if (obstacle.present != 0) blockers.add({obstacle.solid});
  }
  for (const Mind& mind : world.minds) {
    if (mind.body == none) continue;
    const Body& body = world.bodies[mind.body];
    if (!body.has(trait::set_immovable) || body.has(trait::host_moved)) continue;
    if (!body.on_floor() || body.walks()) continue;
    blockers.add({{.centre = body.place.at,
                   .radius = body.radius,
                   .low = body.y,
                   .high = body.y + body.height},
                  body.slot,
                  body.layers});
  }
  blockers.index();
}

void refresh_blockers(World& world) {
  if (std::exchange(world.blockers_stale, false)) collect_blockers(world, world.blockers);
}

nav::Solid to_solid(const nav::Mesh& mesh, const Volume& volume) {
  const Vec3 base = mesh.to_local(volume.base);
  const bool box = volume.half_x > 0 || volume.half_z > 0;
  return {
      flat(base), turn_by(-volume.yaw),  {volume.half_x, volume.half_z}, box ? 0 : volume.radius,
      base.y,     base.y + volume.height};
}

nav::Solid obstacle_solid(const nav::Mesh& mesh, const Volume& volume) {
  nav::Solid solid = to_solid(mesh, volume);
  solid.high = std::max(solid.high, solid.low + mesh.def().agent_climb);
  return solid;
}

Status check_volume(const Volume& volume) {
  return Check()
      .point("base", volume.base)
      .not_negative("height", volume.height)
      .not_negative("radius", volume.radius)
      .not_negative("half_x", volume.half_x)
      .not_negative("half_z", volume.half_z)
      .within("yaw", volume.yaw, -1000, 1000)
      .status();
}

bool is_near_solid(const World& world, const Body& body) {
  const float speed = std::max(body.max_speed, body.has(trait::knocked) ? body.wanted_speed : 0);
  const float reach =
      2 * body.radius + 1.2F * speed * (easy_think_period + world.settings.longest_step);
  return world.obstacle_index.cover({reach, body.height}, body.position());
}

Vec2 keep_clear(const World& world, const Body& body, Vec2 to) {
  const nav::Walls* walls = body.has(trait::oversize) ? &world.minds[body.slot].walls : nullptr;
  const Vec2 from = body.place.at;
  const Vec2 pushed = push_out(world, body, walls, to);
  if (pushed == to) return to;
  const float stride =
      std::max(std::max(body.max_speed, body.radius) * world.dt, distance(from, to));
  const Vec2 moved = nav::slide(world.mesh, world.rules(body), body.place,
                                from + limit_length(pushed - from, stride))
                         .at;
  // Between two obstacles, or one and a wall, the pushes can cancel. It must not squeeze through.
  const float allowed = std::max(deepest_intrusion(world, body, from), 0.05F * body.radius);
  return deepest_intrusion(world, body, moved) > allowed ? from : moved;
}

Vec2 clear_of_walls(const World& world, const Body& body, nav::Place place) {
  if (!body.has(trait::oversize)) return place.at;
  nav::Walls walls;
  nav::find_walls(world.mesh, world.rules(body), place, 3 * body.radius, walls);
  Body there = body;
  there.place = place;
  there.set(trait::near_solid, false);
  return nav::slide(world.mesh, world.rules(body), place, push_out(world, there, &walls, place.at))
      .at;
}

}  // namespace throng::sim
