#include "determinism/scenes.hpp"

#include <array>

#include "support/floors.hpp"
#include "throng/navmesh_file.hpp"

namespace throng::test {
namespace {

Vec3 anywhere(const Crowd& crowd, std::uint64_t seed) {
  return crowd.mesh().random_point(seed)->position;
}

void send_group(Crowd& crowd, int count, Vec3 centre, float spread, Vec3 goal) {
  for (const AgentId id : add_group(crowd, count, centre, spread)) crowd.move_to(id, goal).value();
}

AgentInfo first_agent(const Crowd& crowd) { return *crowd.agents().begin(); }

/// Enough agents for several jobs and two lanes of the path queue, on ground, ramps and a terrace.
void market(Crowd& crowd, int tick) {
  if (tick != 0) return;
  const std::array presets{AvoidanceId{},
                           *crowd.add_avoidance({.directions = 7, .rings = 2, .depth = 3}),
                           *crowd.add_avoidance({.pattern = SamplePattern::grid, .grid_size = 5})};
  for (std::uint64_t k = 0; k < 1100; ++k) {
    const AgentDef def{.radius = 0.4F, .avoidance = presets[k % 3], .separate = k % 5 == 0};
    // The first 40 start on one spot.
    const AgentId id = *crowd.add(anywhere(crowd, k < 40 ? 0 : k), def);
    const std::array route{anywhere(crowd, k % 16 + 2000), anywhere(crowd, k + 4000)};
    if (k % 4 == 0) crowd.move_to(id, {4, 2.4F, -22}).value();
    if (k % 4 == 1) crowd.follow_route(id, route).value();
    if (k % 8 == 2) crowd.hold_velocity(id, {1, 0, 2}).value();
    if (k % 8 == 3) crowd.move_to(id, route[1]).value();
  }
}

void raise_horde(Crowd& crowd) {
  const AgentId player = *crowd.add({-14, 0, -12}, {.radius = 0.5F, .host_moved = true});
  for (const AgentId id : add_group(crowd, 60, {-27, 0, -11}, 7)) {
    crowd.chase(id, player, {.reach = 1.5F}).value();
  }
  const AgentDef giant{.radius = 1.1F, .max_speed = 2.5F, .mass = 10, .priority = 1};
  for (const AgentId id : add_group(crowd, 3, {6, 0, -12}, 4, giant)) {
    crowd.chase(id, player, {.reach = 4}).value();
  }
  add_group(crowd, 20, {0, 0, -12}, 4, {.radius = 0.4F, .holds_post = true});
  const PolygonRef gate = crowd.mesh().nearest_point({-20.5F, 0, -11.5F})->polygon;
  crowd.add_door({&gate, 1}).value();
  crowd.add_obstacle({.base = {-15, 0, -9}, .radius = 1.2F}).value();
}

/// A horde with giants chases a player, while a gate shuts and opens and a cart rolls in.
void horde(Crowd& crowd, int tick) {
  if (tick == 0) raise_horde(crowd);
  const AgentInfo player = first_agent(crowd);
  const Vec3 ahead{player.position.x + 0.03F, player.position.y, player.position.z};
  must(crowd.set_position(player.id, ahead));
  if (tick == 50 || tick == 130) must(crowd.set_door_open(crowd.doors().front(), tick == 130));
  if (tick == 70) {
    const Volume cart{.base = {-17, 0, -12}, .half_x = 1.5F, .half_z = 0.6F, .yaw = 1.1F};
    must(crowd.move_obstacle(crowd.obstacles().front(), cart));
  }
  if (tick != 90) return;
  for (const AgentInfo& agent : crowd.agents()) {
    if (agent.id.index % 4 == 1) must(crowd.knock_back(agent.id, {-6, 0, 5}, 0.5F));
  }
}

/// Two yards with a lane between them that is too narrow to pass in, and a roof above a ladder.
NavMesh yards_mesh() {
  return slabs({{-16, -8, -3, 8}, {-3, -0.1F, 3, 0.1F}, {3, -8, 16, 8, 0.3F}, {-14, 2, -4, 12, 4}},
               {{.start = {-9, 0, -1}, .end = {-9, 4, 3}},
                {.start = {-5, 4, 6}, .end = {4, 0.3F, 6}, .both_ways = false}},
               {.agent_radius = 0.4F});
}

void yards(Crowd& crowd, int tick) {
  if (tick != 0) return;
  send_group(crowd, 12, {-6, 0, 0}, 3, {8, 0.3F, 0});
  send_group(crowd, 12, {6, 0.3F, 0}, 3, {-8, 0, -4});
  send_group(crowd, 12, {-11, 0, -3}, 3, {-10, 4, 8});
  send_group(crowd, 6, {-7, 4, 8}, 3, {10, 0.3F, 6});
  const std::vector<AgentId> squad = add_group(crowd, 9, {12, 0.3F, -5}, 2);
  crowd.move_group(squad, {12, 0.3F, 4}, {.keep_formation = true}).value();
  for (const AgentId id : add_group(crowd, 3, {8, 0.3F, -6}, 2)) crowd.follow(id, squad[0]).value();
}

/// Deer flee from wolves among ruined walls.
void hunt(Crowd& crowd, int tick) {
  if (tick != 0) return;
  const LayerId wolves = *crowd.influence().add_layer({.half_life = 2});
  const std::vector<AgentId> herd = add_group(crowd, 6, {-8, 0, 8}, 5, {.max_speed = 5});
  for (const AgentId deer : herd) crowd.flee(deer, wolves).value();
  for (const AgentId wolf : add_group(crowd, 3, {-16, 0, 0}, 4, {.max_speed = 3})) {
    crowd.emit(wolf, wolves, {.strength = 10, .radius = 4, .stretch = 1}).value();
    crowd.chase(wolf, herd[wolf.index % herd.size()]).value();
  }
}

/// Scouts cross a field of walking guards, and a blast that is announced before it comes.
void crossing(Crowd& crowd, int tick) {
  if (tick != 0) return;
  const LayerId danger = *crowd.influence().add_layer();
  for (const AgentId guard : add_group(crowd, 40, {0, 0, 0}, 18, {.max_speed = 2})) {
    crowd.emit(guard, danger, Stamp::square({10, 7, 4, 1})).value();
    crowd.move_to(guard, anywhere(crowd, guard.index)).value();
  }
  const SourceOptions later{.delay = 2, .duration = 2};
  crowd.influence().add_source(danger, {-8, 0, 2}, Stamp::disc(5, 10), later).value();
  for (const AgentId scout : add_group(crowd, 6, {-20, 0, 0}, 6)) {
    must(crowd.avoid(scout, danger, 0.5F + static_cast<float>(scout.index % 3)));
    crowd.move_to(scout, {30, 0, 0}).value();
  }
}

/// Archers keep their range from an ogre among pillars, and out of its sight.
void archers(Crowd& crowd, int tick) {
  if (tick != 0) return;
  const LayerId gaze = *crowd.influence().add_layer({.spread = Spread::sight});
  const AgentId ogre = *crowd.add({2, 0, 0}, {.radius = 0.9F, .max_speed = 2.4F, .turn_speed = 3});
  crowd.emit(ogre, gaze, Stamp::cone(8, 0.7F, 10)).value();
  const std::vector<AgentId> band = add_group(crowd, 4, {-8, 0, 0}, 6, {.max_speed = 4});
  for (const AgentId archer : band) {
    must(crowd.avoid(archer, gaze));
    crowd.engage(archer, ogre, {.min_range = 6, .max_range = 9}).value();
  }
  crowd.chase(ogre, band[0]).value();
}

/// Monsters wander and patrol, notice a player who runs by, attack it, and go home.
void camp(Crowd& crowd, int tick) {
  if (tick == 0) {
    const AgentId player = *crowd.add({-14, 0, 9}, {.collision_layers = 2, .host_moved = true});
    must(crowd.set_velocity(player, {4, 0, 0}));
    const std::array<Vec3, 2> beat{{{-8, 0, 14}, {-2, 0, 14}}};
    for (const AgentId id : add_group(crowd, 12, {-5, 0, 12}, 3)) {
      (id.index % 2 == 0 ? crowd.wander(id, beat[1], {.min_pause = 0, .max_pause = 1, .speed = 2})
                         : crowd.patrol(id, beat))
          .value();
      must(crowd.watch(id, {.range = 6, .mask = 2, .view_angle = 4}));
    }
  }
  // A restored crowd has no events, so this goes by whom they have noticed.
  std::vector<AgentId> noticed;
  for (const AgentInfo& agent : crowd.agents()) {
    if (!crowd.find_noticed(agent.id, noticed) || noticed.empty()) continue;
    (agent.id.index % 3 == 0
         ? crowd.engage(agent.id, noticed[0], {.min_range = 2, .max_range = 5, .leash = 6})
         : crowd.chase(agent.id, noticed[0], {.reach = 2, .leash = 6, .go_home = true}))
        .value();
    must(crowd.stop_watching(agent.id));
  }
}

}  // namespace

std::vector<AgentId> add_group(Crowd& crowd, int count, Vec3 centre, float spread,
                               const AgentDef& def) {
  std::vector<AgentId> group;
  for (int k = 0; k < count; ++k) {
    const MeshPoint start = *crowd.mesh().random_point_near(centre, spread, crowd.agent_count());
    group.push_back(*crowd.add(start.position, def));
  }
  return group;
}

std::vector<Scene> make_scenes() {
  const auto baked = [](const std::string& name) {
    return *load_navmesh(THRONG_LEVEL_DIR "/" + name + ".bin");
  };
  using enum EventType;
  return {{"market", baked("market"), 40, market, {arrived}},
          {"horde", baked("market"), 200, horde, {hit_wall}},
          {"yards", yards_mesh(), 300, yards, {link_started, link_ended, arrived}},
          {"hunt", baked("ruins"), 150, hunt},
          {"crossing", baked("field"), 150, crossing},
          {"archers", baked("hall"), 150, archers},
          {"camp", baked("market"), 200, camp, {noticed, entered_reach, turned_home}}};
}

}  // namespace throng::test
