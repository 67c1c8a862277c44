// Following changes of the mesh and of filters.
#include "crowd/doors.hpp"
#include "crowd/orders.hpp"
#include "crowd/phases.hpp"
#include "crowd/placement.hpp"

namespace throng::sim {

namespace {

// Any change may have opened a better way. Routes are planned again this many seconds after one,
// which gathers a burst of changes into one review.
constexpr float review_delay = 0.25F;

bool corridor_holds(const World& world, const Mind& mind, const nav::Rules& rules) {
  const nav::Corridor corridor = world.corridors.view(mind.corridor);
  for (std::size_t k = 0; k < corridor.size(); ++k) {
    if (!world.survives(corridor[k]) || !world.mesh.admits(rules, corridor[k])) return false;
    if (k > 0 && nav::find_portal(world.mesh, corridor[k], corridor[k - 1]) == nullptr)
      return false;
  }
  return true;
}

void check_footing(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  body.inside = 0;
  body.near_count = Body::unlisted;
  body.corners_stale = 1;
  mind.walls_centre = {huge, huge};
  if (body.drive == Drive::link) return;
  if (!world.survives(body.place.poly) || !world.mesh.admits(world.rules(body), body.place.poly)) {
    put_on_floor(world, slot, body.position());
    mind.corridor.size = 0;
    mind.goal = {};
    if (mind.order.id == 0) replan(world, slot);
  }
}

void check_route(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  const bool has_route = mind.corridor.size != 0 || mind.ticket != 0 || mind.order.id != 0;
  if (!has_route) return;
  const bool tiles_changed = world.mesh.tile_revision() > world.seen_revision;
  if (world.survives(mind.goal.poly) && !(tiles_changed && goal_has_moved(world, mind)) &&
      corridor_holds(world, mind, world.rules(world.body_of(slot)))) {
    return;
  }
  replan(world, slot);
}

}  // namespace

void follow_changes(World& world) {
  if (world.seen_revision == world.mesh.revision() && world.rules_changed == 0) return;
  for (Lane& lane : world.planner.lanes) lane.forget();
  update_doors(world);
  for (Crossing& crossing : world.crossings) {
    if (!world.survives(crossing.exit_poly)) crossing.exit_poly = none;
  }
  if (world.mesh.tile_revision() > world.seen_revision) world.congestion.clear();
  // Everyone stands somewhere real before any chaser asks where its quarry is.
  for (const auto check : {check_footing, check_route}) {
    for (std::uint32_t slot = 0; slot < world.minds.size(); ++slot) {
      if (world.minds[slot].body != none) check(world, slot);
    }
  }
  world.seen_revision = world.mesh.revision();
  world.rules_changed = 0;
  world.review_in = std::min(world.review_in, review_delay);
  world.layout_stale = true;
  world.grid_stale = true;
}

void review_routes(World& world) {
  world.review_in -= world.dt;
  if (world.review_in > 0) return;
  world.review_in = huge;
  for (const Body& body : world.bodies) {
    if (body.drive == Drive::path && !body.has(trait::aside)) request_path(world, body.slot);
  }
}

}  // namespace throng::sim
