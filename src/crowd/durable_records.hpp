// The records of a crowd's durable part, in world coordinates and lengths. They are a stored
// format, and so stand apart from the structs that the step works on: to change one, raise
// `snapshot_version`, and go on reading the old one. None has padding.
#pragma once

#include "base/math.hpp"
#include "base/memory.hpp"
#include "throng/crowd.hpp"

namespace throng::sim {

struct SettingsRecord {
  OrderId last_order = 0;
  Vec3 placement_reach;
  std::uint32_t path_budget = 0;
  float longest_step = 0;
  std::uint32_t spare = 0;
};
static_assert(sizeof(SettingsRecord) == 32);

struct FilterRecord {
  static FilterRecord of(const Filter& filter) {
    return {filter.include, filter.exclude, filter.area_costs};
  }
  Filter filter() const { return {include, exclude, area_costs}; }
  friend bool operator==(const FilterRecord&, const FilterRecord&) = default;

  std::uint32_t include = 0;
  std::uint32_t exclude = 0;
  std::array<float, 64> area_costs{};
};

struct AvoidanceRecord {
  static AvoidanceRecord of(const AvoidanceDef& def) {
    return {def.pattern,
            {def.directions, def.rings, def.depth, def.grid_size},
            {def.spread, def.bias, def.horizon},
            {def.wanted_weight, def.current_weight, def.side_weight, def.impact_weight}};
  }
  AvoidanceDef def() const {
    return {pattern,  counts[0], counts[1],  counts[2],  counts[3],  shape[0],
            shape[1], shape[2],  weights[0], weights[1], weights[2], weights[3]};
  }
  friend bool operator==(const AvoidanceRecord&, const AvoidanceRecord&) = default;

  SamplePattern pattern = SamplePattern::rings;
  std::array<std::uint32_t, 4> counts{};
  std::array<float, 3> shape{};
  std::array<float, 4> weights{};
};
static_assert(sizeof(AvoidanceRecord) == 48);

/// A polygon or a link, by where it lies.
struct PolygonRecord {
  enum Kind : std::uint32_t { nothing, floor, link };

  Vec3 at;
  Vec3 end;
  Kind kind = nothing;
};
static_assert(sizeof(PolygonRecord) == 28);

struct ObstacleRecord {
  std::uint32_t generation = 0;
  std::uint32_t present = 0;
  Vec3 base;
  float height = 0;
  float radius = 0;
  float half_x = 0;
  float half_z = 0;
  float yaw = 0;
};
static_assert(sizeof(ObstacleRecord) == 40);

struct DoorRecord {
  std::uint32_t generation = 0;
  std::uint32_t present = 0;
  std::uint32_t open = 0;
};

struct DoorPolygonRecord {
  std::uint32_t door = 0;
  PolygonRecord polygon;
};

struct EmitterRecord {
  AgentId agent;
  SourceId source;
};

/// One that the next step will deliver.
struct EventRecord {
  OrderId order = 0;
  std::uint64_t user_data = 0;
  AgentId agent;
  Vec3 position;
  EventType type = EventType::arrived;
  PolygonRecord link;
  std::uint32_t spare = 0;
};
static_assert(sizeof(EventRecord) == 72);

struct AgentRecord {
  std::uint64_t user_data = 0;
  AgentId id;
  Vec3 position;
  Vec2 velocity;
  Vec2 facing;
  Vec2 turning_to;  ///< What it is to face, if it stands.
  /// `AgentDef`'s numbers and switches, in the orders that durable_agent.cpp lists.
  std::array<float, 10> numbers{};
  std::uint32_t switches = 0;
  std::int32_t priority = 0;
  std::uint32_t collision_layers = 0;
  std::uint32_t collision_mask = 0;
  std::uint32_t filter = 0;
  std::uint32_t avoidance = 0;
  AgentState state = AgentState::idle;
  std::uint32_t paused = 0;
  std::uint32_t spare = 0;
};
static_assert(sizeof(AgentRecord) == 128);

/// An order, or one leg of a route.
struct OrderRecord {
  enum Kind : std::uint32_t { walk, formation, chase, surround, follow, engage, velocity, flee };
  enum Switch : std::uint32_t { partial = 1, ends_on_arrival = 2, paced = 4, needs_sight = 8 };

  OrderId id = 0;
  Kind kind = walk;
  std::uint32_t switches = 0;
  Vec3 point;  ///< The goal, the velocity, or a leash's post.
  AgentId quarry;
  LayerId layer;  ///< To flee.
  float stop_distance = 0;
  float pass_distance = 0;
  float max_length = 0;
  Vec2 offset;
  float arc = 0;
  float leash = 0;
  float pace = 0;
  float width = 0;
  float safe_distance = 0;
  float min_range = 0;
  float max_range = 0;
  std::uint32_t spare = 0;
};
static_assert(sizeof(OrderRecord) == 96);

struct AvoidedRecord {
  LayerId layer;
  float caution = 0;
};

/// Where an agent with no order goes back to after a push.
struct HomeRecord {
  Vec3 position;
  float distance = 0;  ///< At which it rests.
};

/// What is left of a knock-back.
struct KnockRecord {
  Vec2 displacement;
  float seconds = 0;
};

struct CrossingRecord {
  PolygonRecord link;
  Vec3 entry;
  Vec3 exit;
  std::uint32_t entered = 0;
};
static_assert(sizeof(CrossingRecord) == 56);

struct SavedAgent {
  explicit SavedAgent(const Allocator& memory)
      : orders(memory), avoided(memory), home(memory), knock(memory), crossing(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(record, orders, avoided, home, knock, crossing);
  }

  AgentRecord record;
  Array<OrderRecord> orders;  ///< The one in hand first.
  Array<AvoidedRecord> avoided;
  // One of each at most.
  Array<HomeRecord> home;
  Array<KnockRecord> knock;
  Array<CrossingRecord> crossing;
};

}  // namespace throng::sim
