// What describes an agent: its settings, its orders, its state and its events.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "throng/navmesh.hpp"
#include "throng/types.hpp"

namespace throng {

using AgentId = Handle<struct AgentTag>;

/// Names an order, and is carried by its events. 0 names none. A crowd never uses one twice, except
/// that after `restore` it hands out again those given since the save.
using OrderId = std::uint64_t;

/// One of a crowd's filters. The default one is always there.
struct FilterId {
  std::uint32_t index = 0;
  friend bool operator==(const FilterId&, const FilterId&) = default;
};

/// One of a crowd's avoidance presets. The default one is always there.
struct AvoidanceId {
  std::uint32_t index = 0;
  friend bool operator==(const AvoidanceId&, const AvoidanceId&) = default;
};

struct AgentDef {
  float radius = 0.6F;
  float height = 2;
  float max_speed = 3.5F;
  float acceleration = 8;
  float braking = 0;            ///< The hardest stop. 0 means three times the acceleration.
  float mass = 1;               ///< How hard it is to push, against 1 for the usual agent.
  float neighbour_range = 0;    ///< The widest gap at which it minds others. 0 means 10 radii.
  float shortcut_range = 0;     ///< How far ahead it looks for a shortcut. 0 means 250 radii.
  float separation_weight = 2;  ///< Used when `separate` is on.
  /// From -1000 to 1000. The higher keeps its line and the lower makes way. Among equals, a body
  /// with four times another's mass times squared radius does the same.
  std::int32_t priority = 0;
  std::uint32_t collision_layers = 1;  ///< Bits that say what it is.
  /// It steers round, and is pushed by, only those that have one of these bits.
  std::uint32_t collision_mask = 0xffffffff;
  float turn_speed = 0;  ///< The fastest that its facing turns, in radians a second. 0 is no limit.
  FilterId filter;
  AvoidanceId avoidance;
  std::uint64_t user_data = 0;

  bool anticipate_turns = true;  ///< Round corners smoothly, rather than walk straight at them.
  bool avoid_others = true;      ///< Steer round other agents. Bodies push each other regardless.
  bool separate = false;         ///< Keep extra room from neighbours while walking.
  bool take_shortcuts = true;    ///< Head straight for a later corner that has come into sight.
  bool improve_topology = true;  ///< Look for a better way after being pushed off the route.
  bool take_turns = true;        ///< Wait, or step aside, where there is no room to pass.
  bool go_round = true;          ///< Weigh jams and standing agents, and give up when stuck.
  bool immovable = false;        ///< Nobody can push it. While it stands, routes go round it.
  /// The host moves it with `set_position`, as for a player. It is immovable, and takes no orders.
  bool host_moved = false;
  bool holds_post = false;    ///< While idle, it goes back to where it stood after a push.
  bool manual_links = false;  ///< It stays `on_link` until `finish_link` or `abort_link`.
};

enum class SamplePattern : std::uint32_t { rings, grid };

/// How an agent chooses a velocity among others. It scores candidates and takes the cheapest.
struct AvoidanceDef {
  static constexpr std::uint32_t max_candidates = 256;  ///< In one round.

  SamplePattern pattern = SamplePattern::rings;
  std::uint32_t directions = 16;  ///< Rings: headings on each.
  std::uint32_t rings = 1;        ///< Rings: how many speeds, up to the wanted one.
  std::uint32_t depth = 1;        ///< Rounds, up to 8. Each later one looks round the best so far.
  std::uint32_t grid_size = 9;    ///< Grid: candidates along each side, from 2 to 16.
  float spread = 1.6F;            ///< Rings: radians to each side of the wanted heading, up to pi.
  float bias = 0;                 ///< From 0 to 1: draws all candidates toward the wanted velocity.
  float horizon = 1.5F;           ///< Seconds ahead at which a collision starts to count.
  float wanted_weight = 1;        ///< The cost of leaving the wanted velocity,
  float current_weight = 0.3F;    ///< of leaving the current one,
  float side_weight = 0.05F;      ///< of dodging to the left rather than to the right,
  float impact_weight = 1;        ///< and of a collision that comes soon.
};

/// What an agent is doing, or why it is not moving. Later releases may add states.
enum class AgentState : std::uint32_t {
  idle,      ///< It has no order.
  planning,  ///< It waits for its path.
  moving,
  waiting,   ///< For its turn at a passage or a link, or for a place beside its quarry.
  on_link,   ///< It is crossing an off-mesh link.
  arrived,   ///< At its goal, in the crowd round a shared goal, or within reach of its quarry.
  nearest,   ///< As near as it can get to a goal that cannot be reached.
  blocked,   ///< It gave up: the way is shut or too long, or it has been stuck.
  off_mesh,  ///< There is no floor within reach. It is placed as soon as some appears.
  paused,
  knocked_back,
};

struct MoveOptions {
  float stop_distance = 0;  ///< Stop this far short of the goal, measured along the way.
  float max_length = 0;     ///< End with `too_far` if the path is longer. 0 means no limit.
  bool partial = true;      ///< If the goal cannot be reached, go near it rather than give up.
  bool queue = false;       ///< Start after the agent's other orders, rather than replace them.
};

struct RouteOptions {
  /// Each point but the last counts as passed this near. 0 means two radii.
  float pass_distance = 0;
  float stop_distance = 0;  ///< For the last point.
  float max_length = 0;     ///< For each leg.
  bool partial = true;
  bool queue = false;
};

struct ChaseOptions {
  float reach = 0;       ///< Stop within this of the quarry's centre. Never less than touching.
  float max_length = 0;  ///< End with `too_far` once the path is longer. 0 means no limit.
  /// Take a place of its own in a ring round the quarry, or wait behind the ring if that is full.
  bool surround = true;
  float arc = 0;       ///< Radians of the ring that it may use. 0 means all.
  Vec3 arc_direction;  ///< From the quarry to the arc's middle. Zero means the side it comes from.
  float leash = 0;     ///< End with `too_far` this long a walk from its post. 0 means no leash.
  std::optional<Vec3> post;     ///< By default, where it stands when it is given the order.
  bool end_on_arrival = false;  ///< End on first coming within reach, rather than keep up.
  bool partial = true;
  bool queue = false;
};

struct FollowOptions {
  /// Its place, seen from the leader. With both 0 it gets one of its own in rows behind.
  float behind = 0;
  float right = 0;
  bool queue = false;
};

struct GroupOptions {
  bool keep_formation = false;  ///< Each heads for its own offset from the group's centre.
  bool match_pace = false;      ///< All walk at the slowest one's speed. A formation does so too.
  float max_length = 0;
  bool partial = true;
  bool queue = false;
};

struct VelocityOptions {
  bool queue = false;
};

struct FleeOptions {
  /// It rests once every source is this long a walk away. 0 means six seconds away for those that
  /// move, and just clear of the stamps of the rest.
  float safe_distance = 0;
  bool queue = false;
};

struct EngageOptions {
  float min_range = 0;  ///< Between the two centres. It backs off from a target that comes nearer.
  float max_range = 0;  ///< 0 means two of its own radii beyond `min_range` or beyond touching.
  bool needs_sight = true;
  bool queue = false;
};

/// Every order ends in exactly one of the first six. Later releases may add types.
enum class EventType : std::uint32_t {
  arrived,
  nearest,      ///< The agent is as near as it can get.
  too_far,      ///< The path is longer than the order allows, or a leash has run out.
  blocked,      ///< There is no way and part of the way will not do, or it is shut in or stuck.
  target_lost,  ///< The quarry was removed.
  replaced,     ///< By another order, by `stop`, or by the agent's removal.
  link_started,
  link_ended,
  left_mesh,     ///< The agent was added where there is no floor, or its floor is gone.
  entered_mesh,  ///< An agent that was off the mesh has been placed.
  hit_wall,      ///< A wall or an obstacle has cut a knock-back short.
};

constexpr bool ends_order(EventType type) { return type <= EventType::replaced; }

struct Event {
  EventType type = EventType::arrived;
  AgentId agent;
  OrderId order = 0;
  std::uint64_t user_data = 0;  ///< The agent's.
  Vec3 position;                ///< Where the agent was.
  PolygonRef link = 0;          ///< For the events of links.
};

struct AgentInfo {
  AgentId id;
  std::uint64_t user_data = 0;
  Vec3 position;
  Vec3 velocity;
  Vec3 facing;  ///< A level unit vector.
  float radius = 0;
  AgentState state = AgentState::idle;
  OrderId order = 0;  ///< The order in hand.
  PolygonRef polygon = 0;
};

/// The off-mesh link that an agent is on, with its ends in the order in which it crosses.
struct LinkCrossing {
  PolygonRef link = 0;
  std::uint64_t user_data = 0;  ///< The link's.
  Vec3 start;
  Vec3 end;
};

enum class PathStatus : std::uint32_t { no_path, planning, ready };

struct AgentPath {
  PathStatus status = PathStatus::no_path;
  Path path;  ///< What is left to walk, when the status is `ready`.
};

/// Where danger leads an agent instead of along its path.
struct DangerPlan {
  std::vector<Vec3> route;  ///< The next corners of a detour or an escape. Heights are its own.
  std::vector<Vec3> dodge;  ///< Where it means to be after each half second, while it dodges.
};

struct Neighbour {
  AgentId agent;
  float gap = 0;  ///< Between the two bodies. Negative when they overlap.
};

struct Wall {
  Vec3 start;
  Vec3 end;
};

struct VelocitySample {
  Vec3 velocity;
  float time_to_impact = 0;  ///< The preset's horizon when nothing is hit.
  float cost = 0;            ///< The sum of the four weighted costs.
  float wanted_cost = 0;
  float current_cost = 0;
  float side_cost = 0;
  float impact_cost = 0;
};

/// What an agent sees where it stands, and the choice that it would make there.
struct AgentInspection {
  Vec3 wanted_velocity;
  Vec3 chosen_velocity;
  std::vector<Neighbour> neighbours;  ///< Nearest first.
  std::vector<Wall> walls;
  std::vector<VelocitySample> samples;  ///< Empty when nobody is in its way.
};

struct SteeringCorner {
  Vec3 position;
  PolygonRef polygon = 0;  ///< What the way enters here. 0 at its end.
  bool link = false;       ///< That is an off-mesh link, which starts here.
};

/// Room for the lists of `Crowd::steering`. Each is filled, nearest first, for as far as it goes,
/// and one with no room costs nothing.
struct SteeringOptions {
  std::span<SteeringCorner> corners;
  /// From the polygon that it stands on. On a link, from the one that it will land on.
  std::span<PolygonRef> polygons;
  /// Up to 60 on its floor, whatever their collision layers and even behind walls.
  std::span<Neighbour> neighbours;
  std::span<Wall> walls;  ///< Up to 6.
  float range = 0;        ///< For neighbours and walls. 0 means the agent's `neighbour_range`.
};

/// Where an agent is heading, as the last step and the calls since have left it.
struct SteeringInfo {
  Vec3 wanted_velocity;  ///< What it would take if it were alone.
  Vec3 chosen_velocity;  ///< What it takes to avoid others, before its acceleration limits that.
  /// An agent that has arrived keeps its path, by which it goes back after a push.
  PathStatus status = PathStatus::no_path;
  bool partial = false;  ///< Its path does not lead to its goal.
  Vec3 aim;              ///< The point that it steers for, at its own height.
  MeshPoint end;         ///< Where its path ends. With none, this and `aim` are where it stands.
  std::uint32_t corridor_size = 0;  ///< The room in which all of `polygons` would fit.

  // How much of each list was filled.
  std::uint32_t corner_count = 0;
  std::uint32_t polygon_count = 0;
  std::uint32_t neighbour_count = 0;
  std::uint32_t wall_count = 0;
};

}  // namespace throng
