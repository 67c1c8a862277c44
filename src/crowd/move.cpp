// Moving bodies over the mesh to where the contact solver left them.
#include <atomic>

#include "crowd/phases.hpp"
#include "crowd/placement.hpp"
#include "crowd/rest.hpp"
#include "crowd/solids.hpp"

namespace throng::sim {

namespace {

// Less than this share of the wanted speed, toward the corner, is being held up.
constexpr float slow_share = 0.3F;
// The time that it has been held up runs down this many times as fast as it ran up.
constexpr float recovery = 2;
// Within this many radii it is at its goal.
constexpr float arrival_radius = 0.05F;
constexpr float slight_push = 0.04F;  // Radii.
// A link is taken from this many radii away, and from further when others press round it.
constexpr float link_reach = 1;

void check_progress(const World& world, Body& body) {
  const bool slow = dot(body.velocity, body.wanted) < slow_share * body.wanted_speed;
  body.held_up = std::max(body.held_up + (slow ? world.dt : -recovery * world.dt), 0.0F);
  if (body.drive != Drive::path || body.has(trait::detours)) return;
  const float far = distance(body.place.at, body.corner);
  if (far + body.run_on <= arrival_radius * body.radius) body.news |= news::at_goal;
  if (body.margin != 0 || body.run_on < huge) return;
  // It does not brake for this corner, which is a link or a point that it only passes.
  const Mind& mind = world.minds[body.slot];
  const float stride = body.max_speed * world.dt;
  if (mind.corner_kind == nav::CornerKind::link) {
    if (far <= std::max(link_reach * body.radius * std::min(1 + 2 * body.held_up, 3.0F) +
                            world.excess(body.radius),
                        stride))
      body.news |= news::at_link;
  } else if (far <= std::max(mind.order.pass_distance, stride)) {
    body.news |= news::at_goal;
  }
}

/// The end of the step of one that does not walk.
void stand(World& world, Body& body, bool moved) {
  if (body.has(trait::host_moved)) {
    body.velocity = (body.place.at - body.corner) * (1 / world.frame_time);
    moved = body.place.at != body.corner;
    if (world.ends_frame) body.corner = body.place.at;
  }
  if (moved && body.has(trait::set_immovable)) {
    std::atomic_ref(world.blockers_stale).store(true, std::memory_order_relaxed);
  }
  const bool turns = !body.has(trait::knocked) && body.facing != body.wanted;
  if (turns) turn_to(body, body.wanted, world.dt);
  if (moved || turns || body.has(trait::knocked)) {
    body.wakeful = waking_steps;
    body.changed_in = world.frame;
    if (!world.obstacle_index.empty()) body.set(trait::near_solid, is_near_solid(world, body));
  } else if (--body.wakeful == 0 && is_displaced(body, world.minds[body.slot])) {
    body.news |= news::displaced;
  }
}

void move_on_floor(World& world, Body& body, Vec2 to) {
  const Vec2 from = body.place.at;
  // A slight push against its motion first stops it. Turning back at once would look like
  // trembling.
  const bool backward = dot(to - from, body.velocity) < 0;
  const bool slight = length_squared(to - from) < square(slight_push * body.radius);
  const bool recoils = backward & slight;
  if (to != from && (!recoils || body.has(trait::knocked))) slide_to(world, body, to);
  body.velocity = (body.place.at - from) * (1 / world.dt);
  if (body.walks()) {
    check_progress(world, body);
    const bool advances = dot(body.velocity, body.wanted) > 0.1F * body.max_speed;
    if (advances) turn_to(body, unit_or(body.velocity, body.facing), world.dt);
    if (body.place.at != from) body.changed_in = world.frame;
  } else {
    stand(world, body, body.place.at != from);
  }
}

}  // namespace

void move(World& world, Chunk& chunk, std::uint32_t begin, std::uint32_t end) {
  chunk.with_news.shrink_to(0);
  for (const std::uint32_t index : chunk.awake) {
    Body& body = world.bodies[index];
    if (body.on_floor()) move_on_floor(world, body, world.balls[index].at);
    if (body.news != 0) chunk.with_news.push_back(index);
  }
  for (std::uint32_t index = begin; index < end; ++index) {
    if (world.nudged[index] == 0) continue;
    world.nudged[index] = 0;
    // One short of a full waking, so that it nudges others only if it moves.
    std::uint8_t& wakeful = world.bodies[index].wakeful;
    wakeful = std::max<std::uint8_t>(wakeful, waking_steps - 1);
  }
}

}  // namespace throng::sim
