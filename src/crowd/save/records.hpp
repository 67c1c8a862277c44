// The stored records of a crowd's durable part, in world coordinates. base/record.hpp says how one
// may grow. An order is its own record (orders/order.hpp).
#pragma once

#include "base/record.hpp"
#include "crowd/store/store.hpp"
#include "nav/polygon_mark.hpp"

namespace throng::sim {

struct SettingsRecord {
  static constexpr RecordSize in_format_1{28, 4};
  template <class Visit>
  void fields(Visit& visit) {
    visit(last_order, settings.placement_reach, settings.path_budget, settings.longest_step);
  }

  OrderId last_order = 0;
  Settings settings;
};

struct FilterRecord {
  static constexpr RecordSize in_format_1{264};
  template <class Visit>
  void fields(Visit& visit) {
    visit(filter.include, filter.exclude, filter.area_costs, on_loan);
  }

  Filter filter;
  std::uint32_t on_loan = 0;  ///< It came with an imported agent.
};

struct AvoidanceRecord {
  static constexpr RecordSize in_format_1{48};
  template <class Visit>
  void fields(Visit& visit) {
    visit(def.pattern, def.directions, def.rings, def.depth, def.grid_size, def.spread, def.bias,
          def.horizon, def.wanted_weight, def.current_weight, def.side_weight, def.impact_weight,
          on_loan);
  }

  AvoidanceDef def;
  std::uint32_t on_loan = 0;
};

/// A polygon or a link, by where it lies. It is one field of a record, and so cannot grow.
struct StoredPolygon {
  enum Kind : std::uint32_t { nothing, floor, link };

  Vec3 at;
  Vec3 end;
  Kind kind = nothing;
};
static_assert(sizeof(StoredPolygon) == 28);

StoredPolygon stored_polygon(const nav::Mesh& mesh, const nav::PolygonMark& mark);
StoredPolygon stored_polygon(const nav::Mesh& mesh, PolygonRef ref);
nav::PolygonMark mark_of(const nav::Mesh& mesh, const StoredPolygon& stored);
/// 0 if nothing lies there.
PolygonRef ref_of(const nav::Mesh& mesh, const StoredPolygon& stored);

struct ObstacleRecord {
  static constexpr RecordSize in_format_1{40};
  template <class Visit>
  void fields(Visit& visit) {
    visit(generation, present, volume.base, volume.height, volume.radius, volume.half_x,
          volume.half_z, volume.yaw);
  }

  std::uint32_t generation = 0;
  std::uint32_t present = 0;
  Volume volume;
};

struct DoorRecord {
  static constexpr RecordSize in_format_1{12};
  template <class Visit>
  void fields(Visit& visit) {
    visit(generation, present, open);
  }

  std::uint32_t generation = 0;
  std::uint32_t present = 0;
  std::uint32_t open = 0;
};

struct DoorPolygonRecord {
  static constexpr RecordSize in_format_1{32};
  template <class Visit>
  void fields(Visit& visit) {
    visit(door, polygon);
  }

  std::uint32_t door = 0;
  StoredPolygon polygon;
};

struct EmitterRecord {
  static constexpr RecordSize in_format_1{16};
  template <class Visit>
  void fields(Visit& visit) {
    visit(agent, source);
  }

  AgentId agent;
  SourceId source;
};

template <class Visit>
void cause_fields(Visit& visit, Cause& cause) {
  visit(cause.reason, cause.agent, cause.door, cause.obstacle, cause.seconds);
}
/// An event that the next step will deliver.
struct EventRecord {
  static constexpr RecordSize in_format_1{68, 4};
  template <class Visit>
  void fields(Visit& visit) {
    visit(event.order, event.user_data, event.agent, event.position, event.type, link);
    cause_fields(visit, event.cause);
    visit(event.other);
  }

  Event event;
  StoredPolygon link;
};

struct AgentRecord {
  template <class Visit>
  void fields(Visit& visit) {
    visit(id, position, velocity, facing, turning_to, state, paused);
    cause_fields(visit, cause);
    visit(keeps_velocity);
  }

  AgentId id;
  Vec3 position;
  Vec2 velocity;
  Vec2 facing;
  Vec2 turning_to;  ///< What it is to face, if it stands.
  AgentState state = AgentState::idle;
  bool paused = false;
  Cause cause;                  ///< Of an order that has ended short. Any other is found again.
  bool keeps_velocity = false;  ///< It is `host_moved`, and the host has given it its velocity.
};

struct DefRecord {
  template <class Visit>
  void fields(Visit& visit) {
    each_def_field<HotAgent>(def, [&](const char*, auto& field, Accepts, auto) { visit(field); });
  }

  AgentDef def;
};

struct AvoidedRecord {
  static constexpr RecordSize in_format_1{12};
  template <class Visit>
  void fields(Visit& visit) {
    visit(layer, caution);
  }

  LayerId layer;
  float caution = 0;
};

/// Where an agent with no order goes back to after a push.
struct HomeRecord {
  static constexpr RecordSize in_format_1{16};
  template <class Visit>
  void fields(Visit& visit) {
    visit(position, distance);
  }

  Vec3 position;
  float distance = 0;  ///< At which it rests.
};

/// What is left of a knock-back.
struct KnockRecord {
  static constexpr RecordSize in_format_1{12};
  template <class Visit>
  void fields(Visit& visit) {
    visit(displacement, seconds);
  }

  Vec2 displacement;
  float seconds = 0;
};

struct CrossingRecord {
  static constexpr RecordSize in_format_1{56};
  template <class Visit>
  void fields(Visit& visit) {
    visit(link, entry, exit, entered);
  }

  StoredPolygon link;
  Vec3 entry;
  Vec3 exit;
  std::uint32_t entered = 0;
};

}  // namespace throng::sim
