// What the C API must agree with: the constants of the C++ API, and its hash of a scenario.
#include <array>
#include <vector>

#include "throng/throng.h"
#include "throng/throng.hpp"

namespace throng {

namespace {

/// Whether the C constants, in order, number a C++ enum up to its enumerator `last`.
template <class Enum, class... Constants>
constexpr bool number(Enum first, Enum last, Constants... constants) {
  auto next = static_cast<std::uint32_t>(first);
  return ((static_cast<std::uint32_t>(constants) == next++) && ...) &&
         next - 1 == static_cast<std::uint32_t>(last);
}

static_assert(number(ErrorCode::invalid_argument, ErrorCode::limit, THRONG_INVALID_ARGUMENT,
                     THRONG_STALE_HANDLE, THRONG_OFF_MESH, THRONG_NOT_FOUND, THRONG_BAD_DATA,
                     THRONG_FILE, THRONG_LIMIT));
static_assert(number(AgentState::idle, AgentState::leash_spent, THRONG_STATE_IDLE,
                     THRONG_STATE_PLANNING, THRONG_STATE_MOVING, THRONG_STATE_WAITING,
                     THRONG_STATE_ON_LINK, THRONG_STATE_ARRIVED, THRONG_STATE_NEAREST,
                     THRONG_STATE_BLOCKED, THRONG_STATE_OFF_MESH, THRONG_STATE_PAUSED,
                     THRONG_STATE_KNOCKED_BACK, THRONG_STATE_LEASH_SPENT));
static_assert(number(EventType::arrived, EventType::lost_track, THRONG_EVENT_ARRIVED,
                     THRONG_EVENT_NEAREST, THRONG_EVENT_TOO_FAR, THRONG_EVENT_BLOCKED,
                     THRONG_EVENT_TARGET_LOST, THRONG_EVENT_REPLACED, THRONG_EVENT_LINK_STARTED,
                     THRONG_EVENT_LINK_ENDED, THRONG_EVENT_LEFT_MESH, THRONG_EVENT_ENTERED_MESH,
                     THRONG_EVENT_HIT_WALL, THRONG_EVENT_ENTERED_REACH, THRONG_EVENT_LEFT_REACH,
                     THRONG_EVENT_TURNED_HOME, THRONG_EVENT_NOTICED, THRONG_EVENT_LOST_TRACK));
static_assert(number(Reason::none, Reason::formation, THRONG_REASON_NONE, THRONG_REASON_DOOR,
                     THRONG_REASON_OBSTACLE, THRONG_REASON_AGENT, THRONG_REASON_CROWD,
                     THRONG_REASON_TURN, THRONG_REASON_TOO_WIDE, THRONG_REASON_NO_WAY,
                     THRONG_REASON_TOO_FAR, THRONG_REASON_LEASH, THRONG_REASON_DANGER,
                     THRONG_REASON_TOO_TALL, THRONG_REASON_FORMATION));
static_assert(number(FormationShape::present, FormationShape::wedge, THRONG_FORMATION_PRESENT,
                     THRONG_FORMATION_LINE, THRONG_FORMATION_COLUMN, THRONG_FORMATION_BOX,
                     THRONG_FORMATION_WEDGE));
static_assert(number(PathStatus::no_path, PathStatus::ready, THRONG_PATH_NO_PATH,
                     THRONG_PATH_PLANNING, THRONG_PATH_READY));
static_assert(number(SamplePattern::rings, SamplePattern::grid, THRONG_PATTERN_RINGS,
                     THRONG_PATTERN_GRID));
static_assert(number(StampShape::disc, StampShape::cone, THRONG_SHAPE_DISC, THRONG_SHAPE_SQUARE,
                     THRONG_SHAPE_RING, THRONG_SHAPE_CONE));
static_assert(number(Falloff::linear, Falloff::constant, THRONG_FALLOFF_LINEAR,
                     THRONG_FALLOFF_QUADRATIC, THRONG_FALLOFF_CONSTANT));
static_assert(number(Spread::walking, Spread::sight, THRONG_SPREAD_WALKING, THRONG_SPREAD_STRAIGHT,
                     THRONG_SPREAD_SIGHT));
static_assert(number(SightRule::any, SightRule::hidden, THRONG_SIGHT_ANY, THRONG_SIGHT_VISIBLE,
                     THRONG_SIGHT_HIDDEN));
static_assert(number(DebugKind::floor, DebugKind::danger_dodge, THRONG_DEBUG_FLOOR,
                     THRONG_DEBUG_WALL, THRONG_DEBUG_LINK, THRONG_DEBUG_DOOR, THRONG_DEBUG_OBSTACLE,
                     THRONG_DEBUG_CELL, THRONG_DEBUG_SOURCE, THRONG_DEBUG_AGENT,
                     THRONG_DEBUG_FACING, THRONG_DEBUG_VELOCITY, THRONG_DEBUG_WANTED_VELOCITY,
                     THRONG_DEBUG_CHOSEN_VELOCITY, THRONG_DEBUG_VELOCITY_SAMPLE,
                     THRONG_DEBUG_CORRIDOR, THRONG_DEBUG_PATH, THRONG_DEBUG_CORNER,
                     THRONG_DEBUG_NEIGHBOUR, THRONG_DEBUG_NEAR_WALL, THRONG_DEBUG_DANGER_ROUTE,
                     THRONG_DEBUG_DANGER_DODGE));

NavMesh level() {
  std::vector<Vec3> vertices;
  for (const float x : {-10.0F, 0.0F, 2.0F, 12.0F, 16.0F, 26.0F}) {
    vertices.push_back({x, 0, -10});
    vertices.push_back({x, 0, 10});
  }
  const std::array<std::uint32_t, 16> indices{0, 1, 3, 2, 2, 3, 5, 4, 4, 5, 7, 6, 8, 9, 11, 10};
  std::vector<PolygonDef> polygons;
  for (std::uint32_t i = 0; i < 4; ++i) {
    polygons.push_back({.first_index = 4 * i, .index_count = 4, .ref = i + 1});
  }
  const LinkDef link{.start = {11, 0, 0}, .end = {17, 0, 0}, .user_data = 77, .ref = 5};
  const TileDef tile{{}, vertices, indices, polygons, {}, {&link, 1}};
  return *NavMesh::create({.agent_radius = 0.6F}, {&tile, 1});
}

void give_orders(Crowd& crowd, std::span<const AgentId> agents, LayerId layer) {
  crowd.move_to(agents[0], {20, 0, 3},
                {.stop_distance = 0.5F, .max_length = 90, .partial = false, .queue = true});
  crowd.follow_route(agents[0], std::array<Vec3, 2>{{{-3, 0, -8}, {8, 0, 8}}},
                     {0.7F, 0.3F, 80, false, true});
  crowd.chase(agents[1], agents[99], {2, 70, true, 3, {1, 0, 0}, 40, Vec3{-4, 0, 1}, true, false});
  crowd.follow(agents[2], agents[0], {.behind = 1.5F, .right = -1});
  crowd.move_group(agents.subspan(20, 40), {6, 0, 0},
                   {.keep_formation = true, .max_length = 60, .partial = false});
  crowd.move_group(
      agents.subspan(60, 9), {0, 0, 5},
      {.shape = FormationShape::wedge, .files = 3, .spacing = 0.8F, .facing = {0, 0, 1}});
  const FormationSlot slots[] = {{1, 0}, {0, -1}, {0, 2}};
  crowd.set_def(agents[70], {.radius = 0.3F, .turn_radius = 2, .reverse_speed = 1});
  crowd.move_group(agents.subspan(70, 3), {0, 0, -7}, {.slots = slots, .fixed_slots = true});
  crowd.hold_velocity(agents[20], {1, 0, 2}, {.queue = true});
  crowd.flee(agents[3], layer, {.safe_distance = 9});
  crowd.engage(agents[4], agents[200], {.min_range = 2, .max_range = 4, .needs_sight = false});
}

void lend_a_hand(Crowd& crowd, std::span<const AgentId> agents) {
  crowd.set_position(agents[5], {-6, 0, -9.5F});
  crowd.teleport(agents[6], {22, 0, 5});
  crowd.set_velocity(agents[7], {0, 0, 3});
  crowd.face(agents[8], {-1, 0, 0});
  crowd.knock_back(agents[9], {1, 0, 1}, 0.3F);
  crowd.pause(agents[21]);
  crowd.pause(agents[22]);
  crowd.resume(agents[22]);
  crowd.stop(agents[23]);
}

void play(Crowd& crowd, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) crowd.step(1.0F / 30);
}

}  // namespace

extern "C" int versions_agree() {
  return throng_simulation_version() == simulation_version &&
         throng_snapshot_version() == snapshot_version;
}

extern "C" std::uint64_t hash_through_cpp() {
  Crowd crowd(
      level(),
      {.placement_reach = {1, 2, 3}, .path_budget = 500, .longest_step = 0.02F, .cell_size = 0.5F});
  std::vector<AgentId> agents;
  for (float z = -8; z <= 6; ++z) {
    for (float x = -9; x <= 10; ++x) agents.push_back(*crowd.add({x, 0, z}, {.radius = 0.3F}));
  }

  const LayerId layer = *crowd.influence().add_layer({.name = "danger"});
  Stamp cone = Stamp::cone(5, 0.9F, 7, Falloff::quadratic);
  cone.stretch = 0.4F;
  crowd.emit(agents[0], layer, cone);
  crowd.influence().add_source(
      layer, {-4, 0, -5}, Stamp::ring(1, 3, 6),
      {.motion = {{1, 0, 0}, {0, 0, 1}}, .delay = 0.2F, .duration = 5, .user_data = 11});
  crowd.avoid(agents[1], layer, 2);

  give_orders(crowd, agents, layer);
  play(crowd, 10);
  lend_a_hand(crowd, agents);
  play(crowd, 10);
  return crowd.state_hash();
}

}  // namespace throng
