// A crowd of agents on a navmesh, with pathfinding and local avoidance.
//
// Lengths are in the navmesh's unit, times are in seconds, and velocities are in units per second.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <vector>

#include "throng/agent.hpp"
#include "throng/influence.hpp"
#include "throng/navmesh.hpp"
#include "throng/snapshot.hpp"
#include "throng/strided_span.hpp"
#include "throng/types.hpp"

namespace throng {

namespace sim {
struct World;
}

struct CrowdDef {
  Tasks tasks;
  Allocator allocator;
  /// How far to look for floor around an agent or a goal, along each axis. All zero means one of
  /// the mesh's agent heights horizontally, and two vertically.
  Vec3 placement_reach;
  /// Search nodes that one step may spend on paths. 0 means 0.9 for each agent, and at least
  /// 5,000.
  std::uint32_t path_budget = 0;
  /// A longer `dt` is split into equal steps of at most this many seconds.
  float longest_step = 0.05F;
  float cell_size = 0;  ///< The side of an influence cell. 0 means half the mesh's agent height.
};

/// An upright cylinder or box. It is a box if either half size is above zero.
struct Volume {
  Vec3 base;  ///< The middle of its bottom.
  float height = 2;
  float radius = 0;
  float half_x = 0;
  float half_z = 0;
  float yaw = 0;  ///< Radians about y. A positive turn takes the box's x axis toward -z.
};

struct DoorInfo {
  std::vector<PolygonRef> polygons;
  bool open = true;
};

struct FindOptions {
  std::uint32_t collision_mask = 0xffffffff;
  bool needs_sight = false;  ///< Only agents whose eyes are seen from above the volume's base.
  float eye_height = 0;      ///< How far above. See `SightOptions`.
};

/// The size and filter of the agent that a path or raycast query is for.
struct WalkerOptions {
  float radius = 0;  ///< 0 means the radius that the mesh was made for.
  FilterId filter;
  float height = 0;  ///< 0 means the height that the mesh was made for.
};

/// Where a move would end.
struct SlideInfo {
  MeshPoint end;
  AgentId blocked_by;  ///< The first agent that was in its way, if any was.
};

/// A way between two points, such as from a spawn point to an exit.
struct WayDef {
  Vec3 from;
  Vec3 to;
  WalkerOptions walker;
};

/// The ways that `would_block` looks at.
struct BlockOptions {
  std::span<const WayDef> ways;
  /// Each from where it is, through the goals of its moves or to its target.
  std::span<const AgentId> agents;
};

/// One way, as it would be with the new obstacles.
struct WayInfo {
  bool is_open = true;
  bool is_cut_off = false;  ///< It is open without them, and would not be with them.
  float distance = 0;       ///< Its length, if it is open.
};

struct BlockInfo {
  bool blocks = false;        ///< Whether any way would be cut off.
  std::vector<WayInfo> ways;  ///< In the order in which they were given.
  std::vector<WayInfo> agents;
};

struct ImportOptions {
  std::optional<Vec3> position;  ///< By default, the exported position. A leash's post moves too.
  /// The new target: it replaces the first agent that the orders chase, follow or engage. Orders
  /// with a different target end with `target_lost`. If this is not set, all orders with a target
  /// do.
  AgentId quarry;
};

struct ImportInfo {
  AgentId agent;
  std::vector<OrderId> orders;    ///< The new ids of its orders, the current one first.
  std::vector<SourceId> sources;  ///< The new ids of its sources, in the order of the `emit` calls.
};

/// The host's arrays that a bulk read fills, with one item for each agent. The items are those of
/// `AgentInfo`. An empty array is left out, and costs nothing.
struct AgentArrays {
  StridedSpan<AgentId> ids;
  StridedSpan<Vec3> positions;
  StridedSpan<Vec3> velocities;
  StridedSpan<Vec3> facings;
  StridedSpan<AgentState> states;
  StridedSpan<OrderId> orders;
  StridedSpan<std::uint64_t> user_data;
  StridedSpan<SteeringInfo> steering;  ///< What `Crowd::steering` returns with no options.
};

struct PhaseTime {
  const char* name = "";
  double milliseconds = 0;
};

/// Statistics of the last call to `step`.
struct StepStats {
  std::span<const PhaseTime> phases;
  std::uint32_t awake = 0;     ///< Agents that were not at rest.
  std::uint32_t planning = 0;  ///< Path requests still queued. See `CrowdDef::path_budget`.
  std::uint32_t searches = 0;  ///< Searches started. Agents with the same goal share one.
  std::uint32_t search_nodes = 0;
};

/// One thread at a time may change a crowd. Any number may call its const functions in between.
class Crowd {
 public:
  static constexpr std::uint32_t max_agents = 1U << 24;
  static constexpr std::uint32_t max_presets = 4096;  ///< For filters, and for avoidance presets.
  static constexpr std::uint32_t max_route_points = 1U << 16;
  static constexpr std::uint32_t max_avoided_layers = 15;  ///< For one agent.
  /// The longest `dt` of a step, in seconds.
  static constexpr float max_dt = 60;

  class AgentRange;

  /// If `def` is not valid, `status`, `add` and `step` return the reason.
  explicit Crowd(const NavMesh& mesh, const CrowdDef& def = {});
  ~Crowd();
  /// A crowd that was moved from may only be destroyed or assigned to.
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;

  Status status() const;
  NavMesh mesh() const;

  // Agents

  /// Puts the agent on the nearest floor. With none in reach it is added as `off_mesh`.
  Result<AgentId> add(Vec3 position, const AgentDef& def = {});
  Status remove(AgentId agent);
  Status set_def(AgentId agent, const AgentDef& def);
  Result<AgentDef> def(AgentId agent) const;
  Result<AgentInfo> agent(AgentId agent) const;
  bool contains(AgentId agent) const;
  std::uint32_t agent_count() const;
  /// Every agent, in the order of the handles' indices.
  AgentRange agents() const;

  // Orders

  Result<OrderId> move_to(AgentId agent, Vec3 goal, const MoveOptions& options = {});
  /// Passes through each waypoint without stopping, and stops at the last.
  Result<OrderId> follow_route(AgentId agent, std::span<const Vec3> points,
                               const RouteOptions& options = {});
  /// Walks from waypoint to waypoint, of which there are at least two, until the order is replaced.
  Result<OrderId> patrol(AgentId agent, std::span<const Vec3> points,
                         const PatrolOptions& options = {});
  /// Strolls between random points around a centre until the order is replaced.
  Result<OrderId> wander(AgentId agent, Vec3 centre, const WanderOptions& options = {});
  /// Stays within reach of the target agent, and is `arrived` exactly while it is.
  Result<OrderId> chase(AgentId agent, AgentId target, const ChaseOptions& options = {});
  /// Stays in a slot behind a leader until the order is replaced.
  Result<OrderId> follow(AgentId agent, AgentId leader, const FollowOptions& options = {});
  /// Gives all the agents one order and one search, on a path that is wide enough for the largest.
  /// Each agent gets its own ending event.
  Result<OrderId> move_group(std::span<const AgentId> agents, Vec3 goal,
                             const GroupOptions& options = {});
  /// Walks at this velocity, up to the agent's `max_speed`, until the order is replaced.
  Result<OrderId> hold_velocity(AgentId agent, Vec3 velocity, const VelocityOptions& options = {});
  /// Ends all of the agent's orders. It brakes, and is idle.
  Status stop(AgentId agent);

  // Many agents at once. Each call gives the same results as a loop of single calls, in less time.
  // If one entry is at fault, the whole call is refused, and the message starts with "entry N: ".

  /// Reads every agent, in the order of the handles' indices, and returns `agent_count`. An array
  /// that is shorter than that gets what fits. Allocates nothing.
  Result<std::uint32_t> read_all(const AgentArrays& arrays) const;
  /// Reads these agents. Each array that is not empty needs room for them all. Allocates nothing.
  Status read_many(StridedSpan<const AgentId> agents, const AgentArrays& arrays) const;
  /// `add` for each position. `defs` holds one def for each, one for all, or none for the default.
  /// `added` gets the handles, unless it is empty.
  Status add_many(StridedSpan<const Vec3> positions, StridedSpan<const AgentDef> defs = {},
                  StridedSpan<AgentId> added = {});
  /// `move_to` for each agent, with the goal at the same index. `orders` gets the orders' ids,
  /// unless it is empty.
  Status move_many(StridedSpan<const AgentId> agents, StridedSpan<const Vec3> goals,
                   const MoveOptions& options = {}, StridedSpan<OrderId> orders = {});

  // External control. The agent keeps its orders through each of these calls.

  /// Tells the crowd where physics or animation has put the agent. The agent slides there over the
  /// floor and keeps its path. If it cannot slide there, it is teleported.
  Status set_position(AgentId agent, Vec3 position);
  /// Puts the agent at rest on the floor nearest to `position`. It finds a new path from there.
  Status teleport(AgentId agent, Vec3 position);
  /// Replaces the agent's horizontal velocity. It then accelerates or brakes as usual. A
  /// `host_moved` agent keeps it until `teleport` or `stop`, and goes on at it in every step for
  /// which it gets no position.
  Status set_velocity(AgentId agent, Vec3 velocity);
  /// Turns a standing agent to this direction, at its `turn_speed`. A walking agent ignores it. A
  /// `host_moved` one faces the way that it moves, except for a second after this call. A
  /// vehicle takes the direction at once, even while it moves.
  Status face(AgentId agent, Vec3 direction);
  /// The agent brakes and stands until `resume`. It can still be pushed.
  Status pause(AgentId agent);
  Status resume(AgentId agent);
  /// Moves the agent by `displacement` in `seconds`, unless a wall or an obstacle stops it first.
  Status knock_back(AgentId agent, Vec3 displacement, float seconds);

  /// The link that an `on_link` agent is crossing. On a link, `set_position` can put it anywhere.
  Result<LinkCrossing> crossing(AgentId agent) const;
  /// Puts an `on_link` agent at the link's end. It walks on from there.
  Status finish_link(AgentId agent);
  /// Puts an `on_link` agent on the nearest floor. It finds a new path from there.
  Status abort_link(AgentId agent);

  // Obstacles and doors. They belong to this crowd, and do not change the mesh.

  /// An obstacle that stands is cut out of this crowd's floor. Agents under it are moved to a free
  /// side.
  Result<ObstacleId> add_obstacle(const Volume& volume);
  /// One that is moved fast, and at least twice a second, is dodged instead, until it stops.
  Status move_obstacle(ObstacleId obstacle, const Volume& volume);
  Status remove_obstacle(ObstacleId obstacle);
  Result<Volume> obstacle(ObstacleId obstacle) const;
  std::vector<ObstacleId> obstacles() const;
  /// A door starts open. If a tile under it is replaced, the door takes the new polygons at the
  /// same place.
  Result<DoorId> add_door(std::span<const PolygonRef> polygons);
  /// An agent that a door closes on is moved to the nearest open floor.
  Status set_door_open(DoorId door, bool open);
  Status remove_door(DoorId door);
  Result<DoorInfo> door(DoorId door) const;
  std::vector<DoorId> doors() const;

  // Noticing. It goes on under any order, and with none.

  /// Has the agent watch for others, with the events `noticed` and `lost_track`. One that watches
  /// already keeps those whom it has noticed.
  Status watch(AgentId agent, const WatchOptions& options = {});
  /// It loses all whom it had noticed.
  Status stop_watching(AgentId agent);
  /// Replaces the contents of `found` with those that the agent has noticed and not yet lost, in
  /// the order of the handles' indices.
  Status find_noticed(AgentId agent, std::vector<AgentId>& found) const;

  // Queries

  /// Replaces the contents of `found` with the agents that overlap the volume, in the order of the
  /// handles' indices.
  Status find_agents(const Volume& volume, std::vector<AgentId>& found,
                     const FindOptions& options = {}) const;
  /// Replaces the contents of `found` with the agents that were added, moved, turned or changed
  /// state in the last step or in the calls before it, in the order of the handles' indices.
  void find_changed(std::vector<AgentId>& found) const;
  /// Finds a path for the given radius, around the crowd's doors and obstacles. It ignores agents.
  Result<Path> find_path(Vec3 from, Vec3 to, const WalkerOptions& options = {}) const;
  /// The length of the path that `find_path` finds. Fails with `not_found` if it finds none.
  Result<float> walking_distance(Vec3 from, Vec3 to, const WalkerOptions& options = {}) const;
  /// Walks straight toward `to`, and stops at a wall, a closed door, an obstacle or a gap that is
  /// too narrow for the given radius.
  Result<RayHit> raycast(Vec3 from, Vec3 to, const WalkerOptions& options = {}) const;
  /// Where the agent would end if it moved straight toward `to`, sliding along walls, obstacles and
  /// the agents in its `collision_mask`. Give a player's wanted move to this before `set_position`.
  Result<SlideInfo> slide(AgentId agent, Vec3 to) const;
  /// Says whether these obstacles, if they were added, would cut any of the given ways, and how
  /// long each way would be. A build cursor can ask it on every frame.
  Result<BlockInfo> would_block(std::span<const Volume> obstacles,
                                const BlockOptions& options) const;

  // Danger

  /// The crowd's own map, which it steps, saves and restores.
  InfluenceMap& influence();
  const InfluenceMap& influence() const;
  /// Adds a source that follows the agent until either is removed. An agent ignores its own
  /// sources.
  Result<SourceId> emit(AgentId agent, LayerId layer, const Stamp& stamp);
  /// Makes the agent avoid a layer's danger on its way to any goal. At a caution of 1, it walks 40
  /// seconds further to avoid one second at the layer's cap. 0.05 is reckless, 5 is very careful,
  /// and 0 turns this off.
  Status avoid(AgentId agent, LayerId layer, float caution = 1);
  /// Keeps away from a layer's sources until the order is replaced, and is `arrived` while safe.
  Result<OrderId> flee(AgentId agent, LayerId layer, const FleeOptions& options = {});
  /// Keeps within a range of the target until the order is replaced, and is `arrived` while there.
  Result<OrderId> engage(AgentId agent, AgentId target, const EngageOptions& options = {});

  // Filters and avoidance presets

  Result<FilterId> add_filter(const Filter& filter);
  Status set_filter(FilterId id, const Filter& filter);
  Result<Filter> filter(FilterId id) const;
  Result<AvoidanceId> add_avoidance(const AvoidanceDef& def);
  Status set_avoidance(AvoidanceId id, const AvoidanceDef& def);
  Result<AvoidanceDef> avoidance(AvoidanceId id) const;

  // Stepping

  /// Advances by `dt` seconds, from 0 to `max_dt`. With 0 nobody moves: it follows changes of the
  /// navmesh, plans paths and delivers pending events.
  Status step(float dt);
  /// What happened in the last step and in the calls before it. Valid until the next step, so
  /// orders may be given while reading it.
  std::span<const Event> events() const;
  StepStats stats() const;

  // Inspection. These calls never change the simulation.

  Result<AgentPath> path(AgentId agent) const;
  Result<DangerPlan> danger_plan(AgentId agent) const;
  Result<AgentInspection> inspect(AgentId agent) const;
  /// Allocates nothing, and is fast enough to call for every agent right after every step.
  Result<SteeringInfo> steering(AgentId agent, const SteeringOptions& options = {}) const;

  // State

  /// Equal for the same calls on the same mesh, whatever the threads and the instruction set.
  std::uint64_t state_hash() const;
  /// The whole state, with the map's, to be restored on a mesh of the same content.
  std::vector<std::byte> save(const SaveOptions& options = {}) const;
  /// Writes the same bytes into the host's own buffer, and returns their number. If that is more
  /// than the buffer's size, the buffer holds no snapshot: call again with a larger one.
  std::size_t save_into(std::span<std::byte> buffer, const SaveOptions& options = {}) const;
  /// Restores a saved state with all its handles, and keeps this crowd's own threads and allocator.
  Result<RestoreInfo> restore(std::span<const std::byte> snapshot,
                              const RestoreOptions& options = {});
  /// Saves one agent with its settings and orders, for a crowd on any mesh. It is not removed.
  Result<std::vector<std::byte>> export_agent(AgentId agent) const;
  /// Adds an exported agent. Its layers are found by their names.
  Result<ImportInfo> import_agent(std::span<const std::byte> exported,
                                  const ImportOptions& options = {});

 private:
  friend struct sim::World;

  std::uint32_t next_agent_index(std::uint32_t from) const;
  AgentInfo agent_at(std::uint32_t index) const;

  sim::World* world_;
};

class Crowd::AgentRange {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = AgentInfo;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = AgentInfo;

    Iterator() = default;
    AgentInfo operator*() const { return crowd_->agent_at(index_); }
    Iterator& operator++() {
      index_ = crowd_->next_agent_index(index_ + 1);
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    friend bool operator==(const Iterator&, const Iterator&) = default;

   private:
    friend class AgentRange;
    Iterator(const Crowd* crowd, std::uint32_t index) : crowd_(crowd), index_(index) {}

    const Crowd* crowd_ = nullptr;
    std::uint32_t index_ = 0;
  };

  Iterator begin() const { return {crowd_, crowd_->next_agent_index(0)}; }
  Iterator end() const { return {crowd_, max_agents}; }
  std::size_t size() const { return crowd_->agent_count(); }

 private:
  friend class Crowd;
  explicit AgentRange(const Crowd* crowd) : crowd_(crowd) {}

  const Crowd* crowd_;
};

}  // namespace throng
