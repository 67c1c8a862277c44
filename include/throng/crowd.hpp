// A crowd of agents on a navmesh.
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
#include "throng/types.hpp"

namespace throng {

namespace sim {
struct World;
}

struct CrowdDef {
  Tasks tasks;
  Allocator allocator;
  /// How far to look for floor round an agent or a goal, along each axis. All zero means one of
  /// the mesh's agent heights sideways and two up and down.
  Vec3 placement_reach;
  /// Search nodes that one step may spend on paths. 0 means an amount that grows with the crowd.
  std::uint32_t path_budget = 0;
  /// A longer `dt` is split into equal steps of at most this many seconds.
  float longest_step = 0.05F;
  float cell_size = 0;  ///< Of its influence map. 0 means half the mesh's agent height.
};

using ObstacleId = Handle<struct ObstacleTag>;
using DoorId = Handle<struct DoorTag>;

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
  bool needs_sight = false;  ///< Only those to whom a straight line leads from the volume's base.
};

/// Who asks a crowd about its floor.
struct WalkerOptions {
  float radius = 0;  ///< 0 means the radius that the mesh was made for.
  FilterId filter;
};

struct ImportOptions {
  std::optional<Vec3> position;  ///< By default, where it was. A leash's post moves with it.
  /// Stands for the first agent that its orders chase, follow or engage. Orders that name another,
  /// or all such orders if this is not given, end as `target_lost`.
  AgentId quarry;
};

struct ImportInfo {
  AgentId agent;
  std::vector<OrderId> orders;    ///< The new ids of its orders, the one in hand first.
  std::vector<SourceId> sources;  ///< Those of what it emits, in the order of the calls of `emit`.
};

struct PhaseTime {
  const char* name = "";
  double milliseconds = 0;
};

/// Figures of the last call of `step`.
struct StepStats {
  std::span<const PhaseTime> phases;
  std::uint32_t awake = 0;     ///< Agents that were not at rest.
  std::uint32_t planning = 0;  ///< Requests still queued. `CrowdDef::path_budget` serves more.
  std::uint32_t searches = 0;  ///< Searches begun. Agents with one goal share one.
  std::uint32_t search_nodes = 0;
};

/// One thread at a time may change a crowd. Any number may call its const functions in between.
class Crowd {
 public:
  static constexpr std::uint32_t max_agents = 1U << 24;
  static constexpr std::uint32_t max_presets = 4096;  ///< Filters, and avoidance presets.
  static constexpr std::uint32_t max_route_points = 1U << 16;
  static constexpr std::uint32_t max_avoided_layers = 15;  ///< For one agent.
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
  /// Passes each point in turn without stopping, and stops at the last.
  Result<OrderId> follow_route(AgentId agent, std::span<const Vec3> points,
                               const RouteOptions& options = {});
  Result<OrderId> chase(AgentId agent, AgentId quarry, const ChaseOptions& options = {});
  /// Keeps a place behind a leader until the order is replaced.
  Result<OrderId> follow(AgentId agent, AgentId leader, const FollowOptions& options = {});
  /// One order and one search for all, on a way that the largest fits. Each reports its own end.
  Result<OrderId> move_group(std::span<const AgentId> agents, Vec3 goal,
                             const GroupOptions& options = {});
  /// Walks at this velocity, within the agent's top speed, until the order is replaced.
  Result<OrderId> hold_velocity(AgentId agent, Vec3 velocity, const VelocityOptions& options = {});
  /// Ends all of the agent's orders. It brakes, and is idle.
  Status stop(AgentId agent);

  // The host's hand. An agent's orders survive each of these.

  /// Feeds back where physics or animation has put the agent, which gets there over the floor and
  /// keeps its path. A position that no short walk leads to is taken as a teleport.
  Status set_position(AgentId agent, Vec3 position);
  /// Puts it on the floor nearest `position`, at rest. It plans again from there.
  Status teleport(AgentId agent, Vec3 position);
  /// Replaces its level velocity, from which it speeds up or brakes as usual.
  Status set_velocity(AgentId agent, Vec3 velocity);
  /// Has an agent that is not walking turn this way, within its `turn_speed`.
  Status face(AgentId agent, Vec3 direction);
  /// It brakes and stands until `resume`. It can still be pushed.
  Status pause(AgentId agent);
  Status resume(AgentId agent);
  /// Carries it this far over the floor in this time, unless a wall stops it first.
  Status knock_back(AgentId agent, Vec3 displacement, float seconds);

  /// These three are for an agent that is `on_link`. Meanwhile `set_position` puts it anywhere.
  Result<LinkCrossing> crossing(AgentId agent) const;
  /// Puts it at the link's end, from where it walks on.
  Status finish_link(AgentId agent);
  /// Drops it on the floor nearest to where it is, from where it plans again.
  Status abort_link(AgentId agent);

  // This crowd's own obstacles and doors, which leave the mesh as it is

  Result<ObstacleId> add_obstacle(const Volume& volume);
  Status move_obstacle(ObstacleId obstacle, const Volume& volume);
  Status remove_obstacle(ObstacleId obstacle);
  Result<Volume> obstacle(ObstacleId obstacle) const;
  std::vector<ObstacleId> obstacles() const;
  /// A door starts open. If a tile under it is replaced, it takes the polygons that lie where its
  /// own did.
  Result<DoorId> add_door(std::span<const PolygonRef> polygons);
  /// An agent that a door closes on is moved to the nearer side.
  Status set_door_open(DoorId door, bool open);
  Status remove_door(DoorId door);
  Result<DoorInfo> door(DoorId door) const;
  std::vector<DoorId> doors() const;

  // The host's questions

  /// Replaces the contents of `found` by the agents whose bodies reach into the volume, in the
  /// order of the handles' indices.
  Status find_agents(const Volume& volume, std::vector<AgentId>& found,
                     const FindOptions& options = {}) const;
  /// Replaces the contents of `found` by the agents that were added, moved, turned or changed state
  /// in the last step or in the calls before it, in the order of the handles' indices.
  void find_changed(std::vector<AgentId>& found) const;
  /// These three honour the crowd's doors and obstacles, and the walker's size.
  Result<Path> find_path(Vec3 from, Vec3 to, const WalkerOptions& options = {}) const;
  /// `not_found` if no way leads there.
  Result<float> walking_distance(Vec3 from, Vec3 to, const WalkerOptions& options = {}) const;
  Result<RayHit> raycast(Vec3 from, Vec3 to, const WalkerOptions& options = {}) const;

  // Danger

  /// The crowd's own map, which it steps, saves and restores.
  InfluenceMap& influence();
  const InfluenceMap& influence() const;
  /// Adds a source that follows the agent until either is removed. Its own never deter it.
  Result<SourceId> emit(AgentId agent, LayerId layer, const Stamp& stamp);
  /// Has the agent weigh a layer on its way to any goal. At a caution of 1, a second spent at the
  /// layer's cap is worth a detour of 40 seconds. 0.05 is reckless, 5 is timid, and 0 stops it.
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

  /// Advances by `dt` seconds, from 0 to `max_dt`. With 0 it only delivers waiting events.
  Status step(float dt);
  /// What happened in the last step and in the calls before it. Valid until the next step, so
  /// orders may be given while reading it.
  std::span<const Event> events() const;
  StepStats stats() const;

  // Inspection, which never affects a result

  Result<AgentPath> path(AgentId agent) const;
  Result<DangerPlan> danger_plan(AgentId agent) const;
  Result<AgentInspection> inspect(AgentId agent) const;
  /// Allocates nothing, and is quick enough to ask of every agent straight after every step.
  Result<SteeringInfo> steering(AgentId agent, const SteeringOptions& options = {}) const;

  // State

  /// Equal for the same calls on the same mesh, whatever the threads and the instruction set.
  std::uint64_t state_hash() const;
  /// The whole state, with the map's, to be restored on a mesh of the same content.
  std::vector<std::byte> save(const SaveOptions& options = {}) const;
  /// Takes on a saved state with all its handles, and keeps this crowd's own threads and allocator.
  Result<RestoreInfo> restore(std::span<const std::byte> snapshot,
                              const RestoreOptions& options = {});
  /// One agent with its settings and orders, for a crowd on any mesh. It stays here until removed.
  Result<std::vector<std::byte>> export_agent(AgentId agent) const;
  /// Adds an exported agent. Its layers are found by their names.
  Result<ImportInfo> import_agent(std::span<const std::byte> exported,
                                  const ImportOptions& options = {});

 private:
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
