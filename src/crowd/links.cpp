#include "crowd/links.hpp"

#include "crowd/orders.hpp"
#include "crowd/placement.hpp"
#include "crowd/solids.hpp"

namespace throng::sim {

namespace {

// The next one starts when the last is this many times their two radii ahead.
constexpr float link_spacing = 1.5F;
// One who has been pushed this many radii from the entry walks back to it, and queues anew.
constexpr float entry_reach = 6;

nav::Corner next_corner(const World& world, std::uint32_t slot) {
  const Mind& mind = world.minds[slot];
  if (mind.corridor.size == 0) return {};
  return nav::next_corner(world.mesh, world.corridors.view(mind.corridor),
                          world.body_of(slot).place.at, mind.end.at);
}

bool stands(const World& world, const Crossing& crossing) {
  if (!world.contains(crossing.agent)) return false;
  const Body& body = world.body_of(crossing.agent.index);
  return crossing.stage == Crossing::queued ? body.has(trait::waits) && !body.has(trait::aside)
                                            : body.drive == Drive::link;
}

bool holds_up(const World& world, const Crossing& earlier, const Crossing& later) {
  if (earlier.link != later.link || !stands(world, earlier)) return false;
  const Body& first = world.body_of(earlier.agent.index);
  const Body& second = world.body_of(later.agent.index);
  if (earlier.stage == Crossing::queued) return !first.has(trait::paused);
  if (((first.traits | second.traits) & trait::manual_links) != 0) return true;
  if (earlier.entry != later.entry || earlier.stage == Crossing::entering) return true;
  return length(first.position() - earlier.entry) < link_spacing * (first.radius + second.radius) ||
         second.max_speed > first.max_speed;
}

void start(World& world, Crossing& crossing) {
  const std::uint32_t slot = crossing.agent.index;
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  set_halt(world, body, trait::waits, false);
  const nav::Corner corner = next_corner(world, slot);
  if (corner.kind != nav::CornerKind::link || corner.at != flat(crossing.entry) ||
      distance(body.place.at, corner.at) > entry_reach * body.radius + body.max_speed * world.dt) {
    return;
  }
  crossing.stage = Crossing::entering;
  mind.corridor.size = corner.index;
  mind.ticket = 0;
  mind.state = AgentState::on_link;
  body.set(trait::has_turn, false);
  set_drive(world, body, Drive::link);
  if (body.has(trait::manual_links)) body.velocity = {};
  report(world, slot, EventType::link_started, crossing.link);
}

/// Returns whether it has come to the end.
bool move_along(World& world, Body& body, Crossing& crossing) {
  Vec3 at = body.position();
  float stride = body.max_speed * world.dt;
  bool ended = false;
  while (!ended) {
    const Vec3 target = crossing.stage == Crossing::entered ? crossing.exit : crossing.entry;
    const float far = length(target - at);
    if (far > stride) {
      at = at + (target - at) * (stride / far);
      break;
    }
    at = target;
    stride -= far;
    ended = std::exchange(crossing.stage, Crossing::entered) == Crossing::entered;
  }
  body.velocity = (flat(at) - body.place.at) * (1 / world.dt);
  turn_to(body, unit_or(flat(crossing.exit - crossing.entry), body.facing), world.dt);
  body.place.at = flat(at);
  body.y = at.y;
  body.changed_in = world.frame;
  return ended;
}

}  // namespace

const Crossing* crossing_of(const World& world, std::uint32_t slot) {
  const auto found =
      std::find_if(world.crossings.rbegin(), world.crossings.rend(),
                   [&](const Crossing& one) { return one.agent == world.id_of(slot); });
  return found == world.crossings.rend() ? nullptr : &*found;
}

void queue_at_link(World& world, std::uint32_t slot) {
  Body& body = world.body_of(slot);
  const nav::Mesh& mesh = world.mesh;
  const nav::Corner corner = next_corner(world, slot);
  body.corners_stale = 1;
  if (corner.kind != nav::CornerKind::link) return;
  const nav::Corridor corridor = world.corridors.view(world.minds[slot].corridor);
  const nav::PolyIndex link = corridor[corner.index];
  const nav::Place entry{corner.at, corridor[corner.index + 1]};
  const nav::PolyIndex beyond = corridor[corner.index - 1];
  const nav::Place exit{nav::find_portal(mesh, link, beyond)->a, beyond};
  std::erase_if(world.crossings, [slot](const Crossing& one) { return one.agent.index == slot; });
  world.crossings.push_back({mesh.detail(link).ref, world.id_of(slot),
                             lift(entry.at, mesh.height(entry)), lift(exit.at, mesh.height(exit)),
                             beyond});
  set_halt(world, body, trait::waits, true);
}

void advance_crossings(World& world) {
  Array<Crossing>& all = world.crossings;
  for (auto crossing = all.begin(); crossing != all.end(); ++crossing) {
    if (!stands(world, *crossing)) continue;
    Body& body = world.body_of(crossing->agent.index);
    if (body.has(trait::paused | trait::knocked)) {
      if (body.drive == Drive::link) body.velocity = {};
    } else if (crossing->stage != Crossing::queued) {
      if (!body.has(trait::manual_links) && move_along(world, body, *crossing)) {
        finish_crossing(world, body.slot);
      }
    } else if (std::none_of(all.begin(), all.end(), [&](const Crossing& other) {
                 // One who started from behind in the queue holds the link all the same.
                 return (&other < &*crossing || other.stage != Crossing::queued) &&
                        holds_up(world, other, *crossing);
               })) {
      start(world, *crossing);
    }
  }
  std::erase_if(all, [&](const Crossing& crossing) { return !stands(world, crossing); });
}

void leave_link(World& world, std::uint32_t slot) {
  report(world, slot, EventType::link_ended, crossing_of(world, slot)->link);
}

void finish_crossing(World& world, std::uint32_t slot) {
  Mind& mind = world.minds[slot];
  Body& body = world.body_of(slot);
  const Crossing crossing = *crossing_of(world, slot);
  body.place = {flat(crossing.exit), crossing.exit_poly};
  body.y = crossing.exit.y;
  leave_link(world, slot);
  if (mind.corridor.size == 0 || !world.mesh.admits(world.rules(body), crossing.exit_poly)) {
    put_on_floor(world, slot, crossing.exit);
    replan(world, slot);
    return;
  }
  body.inside = 0;
  body.set(trait::way_unchecked, true);
  body.set(trait::near_solid, is_near_solid(world, body));
  mind.walls_centre = {huge, huge};
  mind.state = mind.order.id != 0 ? AgentState::moving : AgentState::idle;
  set_drive(world, body, Drive::path);
}

}  // namespace throng::sim
