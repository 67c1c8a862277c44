// Moving bodies over the mesh to where the contact solver left them.
#include "crowd/links.hpp"
#include "crowd/phases.hpp"
#include "crowd/rest.hpp"
#include "crowd/tune.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Less than this share of the wanted speed, toward the corner, is being held up.
TUNE(slow_share, 0.3F);
// The time that it has been held up runs down this many times as fast as it ran up.
TUNE(recovery, 2);
// Within this many radii it is at its goal.
constexpr float arrival_radius = 0.05F;
TUNE(slight_push, 0.04F);  // Radii.
// A polygon that an agent enters is looked for this far along its corridor.
constexpr std::uint32_t corridor_lookahead = 8;

void follow_trail(World& world, Body& body, const nav::Trail& trail) {
  Mind& mind = world.minds[body.slot];
  CorridorSpan& span = mind.corridor;
  if (span.size == 0) return;
  nav::PolyIndex* polys = world.corridors.data(span);
  for (const nav::PolyIndex poly : trail) {
    const nav::PolyIndex* known = std::find(
        polys + span.size - std::min(span.size, corridor_lookahead), polys + span.size, poly);
    if (known != polys + span.size) {
      body.corners_stale |= static_cast<std::uint8_t>(known + 2 != polys + span.size);
      span.size = static_cast<std::uint32_t>(known - polys) + 1;
    } else if (span.size < span.capacity) {
      polys[span.size++] = poly;
      ++mind.strays;
      mind.shortcut_tried_at = {huge, huge};
      body.corners_stale = 1;
    } else {
      body.news |= news::corridor_lost;
      return;
    }
  }
  if (span.size + CorridorPool::slack > span.capacity) body.news |= news::corridor_full;
}

void slide_to(World& world, Body& body, Vec2 to) {
  const float far = distance(body.place.at, to);
  if (far < body.inside) {
    body.inside -= far;
    body.place.at = to;
  } else {
    nav::Trail trail;
    body.place = nav::slide(world.mesh, world.rules(body), body.place, to, &trail);
    body.inside = std::max(world.mesh.depth(body.place.poly, body.place.at), 0.0F);
    if (!trail.empty()) follow_trail(world, body, trail);
  }
  body.y = world.mesh.height(body.place);
}

void check_progress(const World& world, Body& body) {
  const bool slow = dot(body.velocity, body.wanted) < slow_share * body.wanted_speed;
  body.held_up = std::max(body.held_up + (slow ? world.dt : -recovery * world.dt), 0.0F);
  if (body.drive != Drive::path) return;
  const float far = distance(body.place.at, body.corner);
  if (far + body.run_on <= arrival_radius * body.radius) body.news |= news::at_goal;
  if (body.margin != 0 || body.run_on < huge) return;
  // It does not brake for this corner, which is a link or a point that it only passes.
  const Mind& mind = world.minds[body.slot];
  const float stride = body.max_speed * world.dt;
  if (mind.corner_kind == nav::CornerKind::link) {
    if (far <= std::max(body.radius, stride)) body.news |= news::at_link;
  } else if (far <= std::max(mind.order.pass_distance, stride)) {
    body.news |= news::at_goal;
  }
}

void move_on_floor(World& world, Body& body, Vec2 to) {
  const Vec2 from = body.place.at;
  // A slight push against its motion first stops it. Turning back at once would look like
  // trembling.
  const bool recoils = (dot(to - from, body.velocity) < 0) &
                       (length_squared(to - from) < square(slight_push * body.radius));
  if (to != from && !recoils) slide_to(world, body, to);
  body.velocity = (body.place.at - from) * (1 / world.dt);
  if (body.walks()) {
    check_progress(world, body);
    if (dot(body.velocity, body.wanted) > 0.1F * body.max_speed) {
      body.facing = unit_or(body.velocity, body.facing);
    }
  } else if (body.place.at != from) {
    body.wakeful = waking_steps;
  } else if (--body.wakeful == 0 && is_displaced(body, world.minds[body.slot])) {
    body.news |= news::displaced;
  }
}

}  // namespace

void move(World& world, Chunk& chunk, std::uint32_t begin, std::uint32_t end) {
  chunk.with_news.shrink_to(0);
  for (const std::uint32_t index : chunk.awake) {
    Body& body = world.bodies[index];
    if (body.drive == Drive::link) {
      move_along_link(body, world.minds[body.slot].crossing, world.dt);
    } else {
      move_on_floor(world, body, world.balls[index].at);
    }
    if (body.news != 0) chunk.with_news.push_back(index);
  }
  for (std::uint32_t index = begin; index < end; ++index) {
    if (world.nudged[index] == 0) continue;
    world.nudged[index] = 0;
    world.bodies[index].wakeful = waking_steps;
  }
}

}  // namespace throng::sim
