// An agent's settings, orders, state and events.
//
// Lengths are in the navmesh's unit, and the defaults are for metres. Times are in seconds, and
// velocities are in units per second.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "throng/navmesh.hpp"
#include "throng/types.hpp"

namespace throng {

using AgentId = Handle<struct AgentTag>;
using ObstacleId = Handle<struct ObstacleTag>;
using DoorId = Handle<struct DoorTag>;

/// The id of an order, which its events carry. 0 means none. A crowd never reuses an id, except
/// that `restore` gives out again the ids created after the save.
using OrderId = std::uint64_t;

/// One of a crowd's filters. `FilterId{}` is the default filter, which always exists.
struct FilterId {
  std::uint32_t index = 0;
  friend bool operator==(const FilterId&, const FilterId&) = default;
};

/// One of a crowd's avoidance presets. `AvoidanceId{}` is the default one, which always exists.
struct AvoidanceId {
  std::uint32_t index = 0;
  friend bool operator==(const AvoidanceId&, const AvoidanceId&) = default;
};

struct AgentDef {
  float radius = 0.6F;     ///< The radius of the agent's cylinder, in units of length.
  float height = 2;        ///< It needs this headroom, and collides only with those at its height.
  float max_speed = 3.5F;  ///< Units per second.
  float acceleration = 8;  ///< Units per second squared.
  /// The largest deceleration, in units per second squared. 0 means three times `acceleration`.
  float braking = 0;
  float mass = 1;               ///< How hard the agent is to push. A normal agent has 1.
  float neighbour_range = 0;    ///< Agents beyond this gap are ignored. 0 means 10 radii.
  float shortcut_range = 0;     ///< How far ahead to look for a shortcut. 0 means 1,000 radii.
  float separation_weight = 2;  ///< The strength of `separate`.
  /// From -1000 to 1000. The higher priority keeps its course, and the lower gives way. With equal
  /// priorities, an agent keeps its course if it has four times the other's mass * radius^2.
  std::int32_t priority = 0;
  std::uint32_t collision_layers = 1;  ///< Bits that other agents test with their masks.
  /// The agent avoids, and is pushed by, only agents with one of these bits in their layers.
  std::uint32_t collision_mask = 0xffffffff;
  float turn_speed = 0;  ///< How fast the facing turns, in radians per second. 0 means no limit.
  FilterId filter;
  AvoidanceId avoidance;
  std::uint64_t user_data = 0;

  bool anticipate_turns = true;  ///< Take corners in a smooth curve.
  bool avoid_others = true;      ///< Local avoidance. Without it, agents still push each other.
  bool separate = false;         ///< Keep extra distance from neighbours while walking.
  bool take_shortcuts = true;    ///< Walk straight to a later corner once it is visible.
  bool improve_topology = true;  ///< Look for a better path after being pushed off the path.
  bool take_turns = true;        ///< Wait or step aside at bottlenecks.
  bool go_round = true;          ///< Look for a path around queues and resting packs.
  bool immovable = false;        ///< Cannot be pushed. While it stands, paths go around it.
  /// Kinematic, like a player: the host moves the agent with `set_position`. It cannot be pushed,
  /// and refuses orders.
  bool host_moved = false;
  bool holds_post = false;    ///< While idle, walk back to the same position after a push.
  bool manual_links = false;  ///< Stay `on_link` until `finish_link` or `abort_link`.

  /// Above 0, the agent is a vehicle, or a rider. It moves only along its facing, on curves of at
  /// least this radius, and cannot be pushed. Agents on foot give way to it.
  float turn_radius = 0;
  /// A vehicle's top speed backward. With 0 it plans no reversing, but in a jam it may still roll
  /// back at a quarter of its speed.
  float reverse_speed = 0;
};

enum class SamplePattern : std::uint32_t { rings, grid };

/// Settings for local avoidance. An agent samples candidate velocities, scores them by time to
/// collision and by direction, and takes the cheapest. As in RVO, it expects an oncoming agent to
/// do part of the avoiding. This is not ORCA.
struct AvoidanceDef {
  static constexpr std::uint32_t max_candidates = 256;  ///< In one sampling pass.

  SamplePattern pattern = SamplePattern::rings;
  std::uint32_t directions = 16;  ///< For rings: the number of directions.
  std::uint32_t rings = 1;        ///< For rings: the number of speeds, up to the desired speed.
  std::uint32_t depth = 1;        ///< Passes, up to 8. Later ones sample around the best so far.
  std::uint32_t grid_size = 9;    ///< For a grid: candidates along each side, from 2 to 16.
  float spread = 1.6F;            ///< For rings: radians to each side, up to pi.
  float bias = 0;                 ///< From 0 to 1: moves candidates toward the desired velocity.
  float horizon = 1.5F;           ///< Collisions more than this many seconds ahead are ignored.
  float wanted_weight = 1;        ///< The cost of differing from the desired velocity.
  float current_weight = 0.3F;    ///< The cost of differing from the current velocity.
  float side_weight = 0.05F;      ///< The cost of steering left rather than right.
  float impact_weight = 1;        ///< The cost of a short time to collision.
};

/// What an agent is doing. Its `Cause` says why it does not get on. Later releases may add states.
enum class AgentState : std::uint32_t {
  idle,      ///< It has no order.
  planning,  ///< It stands, and waits for its path.
  moving,    ///< It is walking, or trying to.
  waiting,   ///< It is waiting for its turn, for a slot or for danger to pass, or stepping aside.
  on_link,   ///< It is crossing an off-mesh link.
  arrived,   ///< It is at its goal, in the pack around the goal, or within reach of its target.
  nearest,   ///< It cannot reach its goal, and is as near as it can get.
  blocked,   ///< It gave up: the path is closed or too long, or it was stuck.
  off_mesh,  ///< There is no floor within reach. It is placed as soon as some appears.
  paused,
  knocked_back,
  leash_spent,  ///< Its last order ended because its leash ran out.
};

// The `speed` of an order limits the agent's speed while that order lasts. 0, or anything above the
// agent's `max_speed`, means its `max_speed`.

struct MoveOptions {
  float stop_distance = 0;  ///< Stop this far before the goal, measured along the path.
  float max_length = 0;     ///< End with `too_far` if the path is longer. 0 means no limit.
  bool partial = true;      ///< If the goal cannot be reached, go near it rather than give up.
  bool queue = false;       ///< Start after the agent's other orders, rather than replace them.
  float speed = 0;
};

struct RouteOptions {
  /// Every waypoint except the last counts as passed within this distance. 0 means two radii.
  /// A crowd passes side by side, and so wider.
  float pass_distance = 0;
  float stop_distance = 0;  ///< Stop this far before the last waypoint.
  float max_length = 0;     ///< End with `too_far` if a leg is longer. 0 means no limit.
  bool partial = true;
  bool queue = false;
  float speed = 0;
};

struct PatrolOptions {
  bool to_and_fro = false;    ///< Turn back at each end, rather than go from the last to the first.
  bool from_nearest = false;  ///< Start at the waypoint that is now nearest, rather than the first.
  float pause = 0;            ///< Seconds to stand at each waypoint. With 0 it does not stop.
  float pass_distance = 0;    ///< With no pause: as in `RouteOptions`.
  bool queue = false;
  float speed = 0;
};

struct WanderOptions {
  float range = 0;      ///< How far from the centre it may go. 0 means ten of its radii.
  float min_pause = 2;  ///< It stands between walks, for a random time from these seconds
  float max_pause = 6;  ///< to these.
  /// With the index of the agent's handle, this decides its goals and its pauses.
  std::uint64_t seed = 0;
  bool queue = false;
  float speed = 0;
};

struct ChaseOptions {
  /// It is within reach at this distance between the centres, on the same floor and with no wall
  /// between. Never less than touching.
  float reach = 0;
  float max_length = 0;  ///< End with `too_far` once the path is longer. 0 means no limit.
  /// Take a slot in a ring around the target. If the ring is full, wait in an outer ring.
  bool surround = true;
  float arc = 0;  ///< The part of the ring to use, in radians. 0 means all of it.
  /// From the target to the middle of the arc. Zero means the side that the agent comes from.
  Vec3 arc_direction;
  float leash = 0;  ///< End with `too_far` at this walking distance from `post`. 0 means no leash.
  std::optional<Vec3> post;     ///< By default, the agent's position when it gets the order.
  bool end_on_arrival = false;  ///< End the order when the agent first comes within reach.
  bool partial = true;
  bool queue = false;
  float speed = 0;
  bool go_home = false;  ///< When the leash runs out, walk back to `post` before the order ends.
};

/// The follower's slot, which turns with the leader's facing. If both offsets are 0, the follower
/// gets a slot in the rows behind the leader.
struct FollowOptions {
  float behind = 0;  ///< The distance behind the leader.
  float right = 0;   ///< The distance to the leader's right.
  bool queue = false;
  float speed = 0;
};

enum class FormationShape : std::uint32_t {
  present,  ///< As the agents stand now, or as `GroupOptions::slots` says.
  line,     ///< About six times as wide as deep.
  column,   ///< About five times as deep as wide.
  box,
  wedge,  ///< One in the first rank, two in the second, and so on.
};

/// A place in a formation, from the point of it that goes to the goal.
struct FormationSlot {
  float ahead = 0;
  float right = 0;
};

/// A group marches in formation if it has `keep_formation`, a `shape`, `slots` or a `facing`.
struct GroupOptions {
  /// Keep the present shape. Without a `facing` it does not turn, so each agent ends at its current
  /// offset from the group's centre. When a member leaves, the others close ranks from the rear,
  /// except with `fixed_slots`.
  bool keep_formation = false;
  bool match_pace = false;  ///< All walk at the slowest one's speed, as a formation does.
  float max_length = 0;
  bool partial = true;
  bool queue = false;
  float speed = 0;

  FormationShape shape = FormationShape::present;
  /// For a `shape`: the most who stand abreast. 0 leaves it to the shape.
  std::uint32_t files = 0;
  /// For a `shape`: between centres. 0 means three radii of the largest, or four of a vehicle.
  float spacing = 0;
  /// The host's own shape, with at least one slot for each agent. Any more, at the end, stay empty.
  std::span<const FormationSlot> slots;
  /// Where the front faces at the goal. Zero means the way that it came. The front of the present
  /// shape is where its agents face now, on average.
  Vec3 facing;
  /// The first agent takes the first slot, and so on. Nobody changes slots, even to close ranks.
  bool fixed_slots = false;
};

struct VelocityOptions {
  bool queue = false;
};

struct FleeOptions {
  /// The agent rests once every source is this walking distance away. With 0, it rests once moving
  /// sources are six seconds away and it is outside the stamps of the others.
  float safe_distance = 0;
  bool queue = false;
  float speed = 0;
};

struct EngageOptions {
  float min_range = 0;  ///< The agent backs away if the distance between centres is less than this.
  float max_range = 0;  ///< 0 means two of its own radii beyond `min_range` or beyond touching.
  bool needs_sight = true;
  bool queue = false;
  float speed = 0;
  float leash = 0;  ///< These three are as in `ChaseOptions`.
  std::optional<Vec3> post;
  bool go_home = false;
};

/// Whom an agent notices. It looks five times a second.
struct WatchOptions {
  float range = 10;                 ///< Between the two agents' positions.
  std::uint32_t mask = 0xffffffff;  ///< Only agents with one of these in their `collision_layers`.
  /// The whole angle of its view cone, around its facing, in radians. 0 means all around.
  float view_angle = 0;
  bool needs_sight = true;  ///< By the crowd's one test of sight: see `InfluenceMap::sees`.
  float lose_range = 0;     ///< It loses one who is further away. 0 means 1.2 times `range`.
  float memory = 1;  ///< It loses one who has been out of its cone or its sight for these seconds.
};

/// An order that ends sends exactly one of the first six. Later releases may add types.
enum class EventType : std::uint32_t {
  arrived,
  nearest,      ///< The agent is as near as it can get.
  too_far,      ///< The path is longer than the order allows, or a leash has run out.
  blocked,      ///< No path exists and `partial` is off, or the agent is shut in or stuck.
  target_lost,  ///< The target, the leader or the layer to flee was removed.
  replaced,     ///< Another order, `stop` or `remove` cancelled the order.
  link_started,
  link_ended,
  left_mesh,      ///< The agent was added where there is no floor, or its floor is gone.
  entered_mesh,   ///< An agent that was off the mesh has been placed.
  hit_wall,       ///< A wall or an obstacle stopped a knock-back.
  entered_reach,  ///< Under `chase` or `engage`, its target has come within reach.
  left_reach,     ///< Its target is half a radius out of reach, or has been out for half a second.
  turned_home,    ///< Its leash has run out, and with `go_home` it walks back to its post.
  noticed,        ///< It watches, and has noticed another agent.
  lost_track,     ///< It has lost one that it had noticed.
};

constexpr bool ends_order(EventType type) { return type <= EventType::replaced; }

/// Why an agent does not get on, or has ended short of its goal. Later releases may add reasons.
enum class Reason : std::uint32_t {
  none,
  door,       ///< A closed door cuts its path.
  obstacle,   ///< An obstacle is in its way, or covers its goal.
  agent,      ///< One other agent is in its way, or stands on its goal or its link.
  crowd,      ///< Several others are in its way, or the ring around its target is full.
  turn,       ///< It waits for its turn at a narrow passage or a link.
  too_wide,   ///< A smaller agent would get through.
  no_way,     ///< No floor that its filter admits leads there.
  too_far,    ///< The path is longer than the order's `max_length`.
  leash,      ///< Its leash has run out.
  danger,     ///< It waits for danger to pass.
  too_tall,   ///< A shorter agent would get through.
  formation,  ///< It waits in its slot, for a straggler or for another formation to pass.
};

/// A reason, with who or what is to blame. At most one of the handles is set, and what it names may
/// since have been removed.
struct Cause {
  Reason reason = Reason::none;
  AgentId agent;  ///< For `agent`. For `crowd`, `turn` and `formation`, the one that it waits for,
                  ///< if known.
  DoorId door;
  ObstacleId obstacle;
  float seconds = 0;  ///< For which the agent has had any reason.
};

struct Event {
  EventType type = EventType::arrived;
  AgentId agent;
  OrderId order = 0;
  std::uint64_t user_data = 0;  ///< The agent's user data.
  Vec3 position;                ///< Where the agent was.
  PolygonRef link = 0;          ///< The link, for `link_started` and `link_ended`.
  Cause cause;                  ///< For `nearest`, `too_far` and `blocked`.
  /// The one that was noticed or lost, or else the target of the agent's order, if that has one.
  AgentId other;
};

struct AgentInfo {
  AgentId id;
  std::uint64_t user_data = 0;
  Vec3 position;
  Vec3 velocity;
  Vec3 facing;  ///< A horizontal unit vector.
  float radius = 0;
  AgentState state = AgentState::idle;
  OrderId order = 0;  ///< The current order, or 0.
  PolygonRef polygon = 0;
  /// Why it is `waiting`, `nearest`, `blocked` or `leash_spent`, or is `moving` but does not get
  /// on.
  Cause cause;
};

/// The off-mesh link that an agent is on, with `start` and `end` in the agent's direction of
/// travel.
struct LinkCrossing {
  PolygonRef link = 0;
  std::uint64_t user_data = 0;  ///< The link's user data.
  Vec3 start;
  Vec3 end;
};

/// A path is `planning` until its search ends, even if the agent has set off.
enum class PathStatus : std::uint32_t { no_path, planning, ready };

struct AgentPath {
  PathStatus status = PathStatus::no_path;
  Path path;  ///< The rest of the path, when the status is `ready`.
};

/// Where an agent goes, instead of along its path, to avoid danger.
struct DangerPlan {
  std::vector<Vec3> route;  ///< The next corners of its route, all at the agent's height.
  std::vector<Vec3> dodge;  ///< While it dodges, its planned position after each half second.
};

struct Neighbour {
  AgentId agent;
  float gap = 0;  ///< The distance between the two cylinders. Negative when they overlap.
};

struct Wall {
  Vec3 start;
  Vec3 end;
};

/// A candidate velocity of local avoidance, with its costs.
struct VelocitySample {
  Vec3 velocity;
  float time_to_impact = 0;  ///< Seconds to collision, or the preset's `horizon` if there is none.
  float cost = 0;            ///< The sum of the four weighted costs.
  float wanted_cost = 0;
  float current_cost = 0;
  float side_cost = 0;
  float impact_cost = 0;
};

/// An agent's neighbours and walls, and what local avoidance would choose at its position.
struct AgentInspection {
  Vec3 wanted_velocity;               ///< The desired velocity.
  Vec3 chosen_velocity;               ///< The avoidance velocity.
  std::vector<Neighbour> neighbours;  ///< Nearest first.
  std::vector<Wall> walls;
  std::vector<VelocitySample> samples;  ///< Empty when nobody is in its way.
};

struct SteeringCorner {
  Vec3 position;
  PolygonRef polygon = 0;  ///< The polygon that the path enters here. 0 at the path's end.
  bool link = false;       ///< Whether `polygon` is an off-mesh link that starts here.
};

/// Buffers for the lists of `Crowd::steering`. Each is filled, nearest first, up to its size. An
/// empty buffer costs nothing.
struct SteeringOptions {
  std::span<SteeringCorner> corners;
  /// The corridor, starting at the polygon under the agent. On a link, it starts where the agent
  /// will land.
  std::span<PolygonRef> polygons;
  /// Up to 60 agents on the same floor, whatever their collision layers and even behind walls.
  std::span<Neighbour> neighbours;
  std::span<Wall> walls;  ///< Up to 6 walls.
  /// How far to look for neighbours and walls. 0 means the agent's `neighbour_range`.
  float range = 0;
};

/// Where an agent is heading, after the last step and any calls since then.
struct SteeringInfo {
  Vec3 wanted_velocity;  ///< The desired velocity: what the agent would take if it were alone.
  Vec3 chosen_velocity;  ///< The avoidance velocity, before the limit on acceleration.
  /// An agent that has arrived keeps its path, and uses it to walk back after a push.
  PathStatus status = PathStatus::no_path;
  bool partial = false;  ///< Its path does not lead to its goal.
  Vec3 aim;              ///< The point that it steers for, at its own height.
  MeshPoint end;         ///< Where its path ends. With no path, this and `aim` are its position.
  std::uint32_t corridor_size = 0;  ///< The size that `polygons` needs to hold the whole corridor.

  // The number of items written to each buffer.
  std::uint32_t corner_count = 0;
  std::uint32_t polygon_count = 0;
  std::uint32_t neighbour_count = 0;
  std::uint32_t wall_count = 0;
};

}  // namespace throng
