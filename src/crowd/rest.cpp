#include "crowd/rest.hpp"

#include "crowd/grid_scan.hpp"
#include "crowd/phases.hpp"

namespace throng::sim {

namespace {

// Seconds of little progress after which an agent thinks of resting.
constexpr float rest_delay = 0.4F;
// It rests when resting bodies cover this share of the disc between it and the goal. Touching one
// is not enough: then a queue would rest where it stands, and plug a door. Walls can make the share
// impossible, so it is halved once the agent has pressed against them for `giving_in_time` seconds,
// and goes on falling. It is doubled for one who cannot yet see the goal, and doubled again for one
// who would plug a narrow passage.
constexpr float full_share = 0.55F;
constexpr float giving_in_time = 5;
// One with a place of its own settles for a radius less for each second that it is held up, or in a
// formation for each so many.
constexpr float formation_patience = 5;
// In radii: a gap that counts as touching,
constexpr float touching_gap = 0.5F;
// and how much further from its goal than it rested it may be pushed before it goes back.
constexpr float displacement = 1;
// One who has a post or a place of its own keeps to it more closely.
constexpr float exact_displacement = 0.25F;

bool touches_one_who_rests_there(const World& world, std::uint32_t index, const Mind& mind) {
  const Body& body = world.bodies[index];
  Found near;
  find_near(world.grid, body, index, touching_gap * body.radius, Chunk::most_contacts, near);
  return std::any_of(
      near.bodies.begin(), near.bodies.begin() + near.count, [&](std::uint32_t other_index) {
        const Body& other = world.bodies[other_index];
        const float radii = body.radius + other.radius;
        if (other.drive != Drive::coast) return false;
        const Mind& other_mind = world.minds[other.slot];
        return other_mind.corridor.size != 0 && distance(other_mind.end.at, mind.end.at) < radii;
      });
}

float covered_share(const World& world, const Body& body, Vec2 centre, float radius, float hole) {
  float covered = square(body.radius) + square(hole);
  const Grid& grid = world.grid;
  grid.each_entry(centre, {radius, radius}, [&](std::uint32_t at) {
    const bool rests = grid.heading_x[at] == 0 && grid.heading_z[at] == 0;
    if (rests && length_squared(Vec2{grid.x[at], grid.z[at]} - centre) < square(radius) &&
        grid.low[at] < body.y + body.height && grid.high[at] > body.y) {
      covered += square(grid.radius[at]);
    }
  });
  return covered / square(radius);
}

}  // namespace

bool joins_resting_crowd(const World& world, std::uint32_t index, Mind& mind) {
  const Body& body = world.bodies[index];
  const float pressed_for = std::exchange(mind.pressed_for, 0.0F);
  if (body.held_up < rest_delay || mind.order.pass_distance > 0) return false;
  if (mind.has_stand()) {
    // Others are in its own place, or so tight round it that this is as good.
    const float patient = mind.order.placing == Placing::in_formation ? formation_patience : 1;
    return distance(body.place.at, mind.stand) <
           body.radius * std::min(body.held_up / patient, 3.0F);
  }
  const float far = distance(body.place.at, mind.end.at);
  const bool in_sight = mind.corner_kind == nav::CornerKind::end;
  // In a crush nobody gets to the very point, so whoever all but covers it is the first to rest.
  if (in_sight && far < mind.order.stop_distance + 1.25F * body.radius) return true;
  if (!touches_one_who_rests_there(world, index, mind)) return false;
  mind.pressed_for = pressed_for + think_period;
  const float share = covered_share(world, body, mind.end.at, far, mind.order.stop_distance);
  const float needed = body.has(trait::has_turn) ? 4.0F : in_sight ? 1.0F : 2.0F;
  return share * (1 + square(pressed_for / giving_in_time)) >= needed * full_share;
}

bool is_displaced(const Body& body, const Mind& mind) {
  const bool exact = mind.state == AgentState::idle || mind.has_stand();
  const float allowed =
      mind.rest_distance + (exact ? exact_displacement : displacement) * body.radius;
  return mind.corridor.size != 0 && body.drive == Drive::coast &&
         distance(body.place.at, mind.stop_point()) > allowed;
}

}  // namespace throng::sim
