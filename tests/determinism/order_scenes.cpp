// One scene for each kind of order, all in the same two halls.
#include <array>

#include "determinism/scenes.hpp"
#include "support/floors.hpp"

namespace throng::test {
namespace {

/// Two halls, joined by a door at z = 0, a one-lane passage at z = 9 and a link at z = -9.
NavMesh halls() {
  return slabs({{-20, -12, -2, 12}, {-2, -1, 2, 1}, {-2, 8.9F, 2, 9.1F}, {2, -12, 20, 12}},
               {{.start = {-2, 0, -9}, .end = {2, 0, -9}}}, {.agent_radius = 0.4F});
}

constexpr Vec3 west{-11, 0, 0};
constexpr Vec3 east{11, 0, 0};

Vec3 mirrored(const Crowd& crowd, AgentId id) {
  const Vec3 at = crowd.agent(id)->position;
  return {-at.x, 0, at.z};
}

void move_to(Crowd& crowd, int tick) {
  if (tick != 0) return;
  crowd.add_obstacle({.base = {6, 0, 0}, .half_x = 0.5F, .half_z = 2}).value();
  crowd.add({-5, 0, 0.5F}, {.radius = 1, .immovable = true}).value();
  for (const Vec3 hall : {west, east}) {
    for (const AgentId id : add_group(crowd, 25, hall, 11)) {
      crowd.move_to(id, mirrored(crowd, id), {.stop_distance = id.index % 3 == 0 ? 1.0F : 0})
          .value();
    }
  }
}

void follow_route(Crowd& crowd, int tick) {
  if (tick != 0) return;
  const std::array<Vec3, 3> points{{{-6, 0, 6}, {6, 0, -3}, {15, 0, 8}}};
  for (const AgentId id : add_group(crowd, 20, west, 5)) {
    crowd.follow_route(id, points).value();
    if (id.index % 4 == 0) crowd.move_to(id, {5, 0, 10}, {.queue = true}).value();
  }
}

void move_group(Crowd& crowd, int tick) {
  if (tick != 0) return;
  crowd.move_group(add_group(crowd, 12, west, 3), east, {.keep_formation = true}).value();
  std::vector<AgentId> band = add_group(crowd, 8, {12, 0, 7}, 3);
  band.push_back(*crowd.add({16, 0, 2}, {.radius = 0.9F, .max_speed = 2.5F}));
  crowd.move_group(band, {-12, 0, 7}, {.match_pace = true}).value();
}

void armies(Crowd& crowd, int tick) {
  if (tick == 90) crowd.remove((*crowd.agents().begin()).id);
  if (tick != 0) return;
  crowd
      .move_group(add_group(crowd, 15, west, 3), east,
                  {.shape = FormationShape::wedge, .facing = {0, 0, 1}})
      .value();
  const AgentDef cart{.max_speed = 5, .turn_radius = 2, .reverse_speed = 1.5F};
  for (const AgentId id : add_group(crowd, 4, east, 5, cart))
    crowd.move_to(id, mirrored(crowd, id)).value();
}

/// The first agent walks to the east hall, and is removed in the end.
AgentId walk_east(Crowd& crowd, int tick) {
  if (tick == 0) crowd.move_to(*crowd.add(west, {.max_speed = 2.5F}), east).value();
  const AgentId walker{0, 1};
  if (tick == 420) must(crowd.remove(walker));
  return walker;
}

void chase(Crowd& crowd, int tick) {
  const AgentId target = walk_east(crowd, tick);
  if (tick != 0) return;
  const std::array<ChaseOptions, 5> ways{{{.reach = 1.5F},
                                          {.reach = 3, .arc = 2},
                                          {.leash = 12},
                                          {.surround = false},
                                          {.end_on_arrival = true}}};
  for (const AgentId id : add_group(crowd, 25, {-15, 0, 5}, 5)) {
    crowd.chase(id, target, ways[id.index % ways.size()]).value();
  }
}

void follow(Crowd& crowd, int tick) {
  const AgentId leader = walk_east(crowd, tick);
  if (tick != 0) return;
  for (const AgentId id : add_group(crowd, 8, {-15, 0, 0}, 3, {.radius = 0.4F, .turn_speed = 6})) {
    crowd.follow(id, leader, {.right = id.index == 1 ? 2.0F : 0}).value();
  }
}

void hold_velocity(Crowd& crowd, int tick) {
  if (tick == 0) {
    for (const AgentId id : add_group(crowd, 24, west, 8)) {
      crowd.hold_velocity(id, {id.index % 2 == 0 ? 2.0F : -1.0F, 0, 0.5F}).value();
    }
  }
  for (const AgentInfo& agent : crowd.agents()) {
    if (agent.id.index % 3 != 0) continue;
    if (tick == 60) must(crowd.pause(agent.id));
    if (tick == 70) must(crowd.face(agent.id, {0, 0, -1}));
    if (tick == 90) must(crowd.resume(agent.id));
    if (tick == 120) must(crowd.knock_back(agent.id, {-3, 0, -1}, 0.4F));
    if (tick == 300) must(crowd.stop(agent.id));
  }
}

void flee(Crowd& crowd, int tick) {
  const AgentId hunter = walk_east(crowd, tick);
  if (tick != 0) return;
  const LayerId danger = *crowd.influence().add_layer();
  crowd.emit(hunter, danger, Stamp::disc(3, 10)).value();
  crowd.influence().add_source(danger, {8, 0, 5}, Stamp::disc(2, 10)).value();
  for (const AgentId id : add_group(crowd, 8, {-7, 0, 0}, 4)) {
    crowd.flee(id, danger, {.safe_distance = id.index % 2 == 0 ? 0 : 8.0F}).value();
  }
  const AgentId scout = *crowd.add({5, 0, 9});
  must(crowd.avoid(scout, danger));
  crowd.move_to(scout, {11, 0, 1}).value();
}

void engage(Crowd& crowd, int tick) {
  const AgentId target = walk_east(crowd, tick);
  if (tick != 0) return;
  for (const AgentId id : add_group(crowd, 6, {-6, 0, 0}, 6)) {
    const EngageOptions band{.min_range = 3, .max_range = 6, .needs_sight = id.index % 2 == 0};
    crowd.engage(id, target, band).value();
  }
}

}  // namespace

std::vector<Scene> make_order_scenes() {
  using enum EventType;
  constexpr int ticks = 450;
  return {{"move_to", halls(), ticks, move_to, {arrived, link_ended}},
          {"follow_route", halls(), ticks, follow_route, {arrived}},
          {"move_group", halls(), ticks, move_group, {arrived}},
          {"armies", halls(), ticks, armies, {arrived}},
          {"chase", halls(), ticks, chase, {arrived, too_far, target_lost}},
          {"follow", halls(), ticks, follow, {target_lost}},
          {"hold_velocity", halls(), ticks, hold_velocity, {replaced}},
          {"flee", halls(), ticks, flee, {arrived}},
          {"engage", halls(), ticks, engage, {target_lost}}};
}

}  // namespace throng::test
