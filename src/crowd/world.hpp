// Everything that a crowd holds. The phases of the step are functions on it.
#pragma once

#include <array>

#include "crowd/agent_data.hpp"
#include "crowd/danger.hpp"
#include "crowd/grid.hpp"
#include "crowd/planner.hpp"
#include "crowd/records.hpp"
#include "crowd/sampling.hpp"
#include "nav/way_round.hpp"
#include "throng/crowd.hpp"

namespace throng::sim {

/// The parts of `CrowdDef` that affect results.
struct Settings {
  Vec3 placement_reach;
  std::uint32_t path_budget = 0;
  float longest_step = 0;
};

Status check_settings(const Settings& settings);

/// An `Event` without padding.
struct Happening {
  OrderId order = 0;
  std::uint64_t user_data = 0;
  PolygonRef link = 0;
  AgentId agent;
  Vec3 position;
  EventType type = EventType::arrived;
};

/// What a snapshot holds.
struct State {
  explicit State(const Allocator& hook) : memory(hook) {}

  Allocator memory;
  Settings settings;
  Array<Body> bodies{memory};
  std::uint32_t agent_count = 0;
  Array<Mind> minds{memory};
  Array<std::uint32_t> free_slots{memory};
  Array<Order> queued_orders{memory};
  std::uint32_t free_order = none;  ///< Free ones are chained by `next`.
  OrderId last_order = 0;
  Array<Chaser> chasers{memory};
  Array<Crossing> crossings{memory};  ///< In the order in which they came to their links.
  Array<Detour> detours{memory};
  Array<Claim> claims{memory};  ///< Oldest first.
  Array<Stall> stalls{memory};  ///< Sorted by slot.
  Array<nav::CongestionCost> congestion{memory};
  Array<Knock> knocks{memory};
  Array<Obstacle> obstacles{memory};
  Array<Door> doors{memory};
  Array<DoorPolygon> door_polygons{memory};
  CorridorPool corridors{memory};
  Planner planner{memory};
  Array<Filter> filters{memory};
  Array<Sampler> samplers{memory};
  Array<Happening> happenings{memory};  ///< The events of the next step, so far.
  double time = 0;
  std::uint32_t steps = 0;
  std::uint32_t frame = 1;         ///< Counts the steps that have ended.
  std::int32_t detour_credit = 0;  ///< Search nodes left for ways round blockers.
  std::uint32_t improvement_cursor = 0;
  std::uint32_t rules_changed = 0;  ///< A filter or a door was changed since the last step.
  float review_in = huge;           ///< Seconds until every route is planned again.

  template <class Archive>
  void archive(Archive& archive) {
    archive(settings, bodies, agent_count, minds, free_slots, queued_orders, free_order, last_order,
            chasers, corridors, planner, filters, samplers, happenings, time, steps,
            improvement_cursor, rules_changed, review_in);
    archive(crossings, detours, claims, stalls, congestion, knocks, obstacles, doors, door_polygons,
            frame, detour_credit);
  }
};

/// One whom a body is near, and the share of any overlap that the body takes, in 255ths.
struct Contact {
  std::uint32_t other : 24;
  std::uint32_t share : 8;
};

/// A body's stretch of its chunk's contacts.
struct Motion {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// A run of bodies that one job works on, with lists that the phases of a step hand on.
struct Chunk {
  static constexpr std::uint32_t size = 256;
  /// The most bodies that one can touch. Six of its own size fit round it, and 25 of a seventh.
  static constexpr std::uint32_t most_contacts = 32;
  /// Its list has this many for each body, and keeps this many for each whatever the others take.
  static constexpr std::uint32_t usual_contacts = 14;
  static constexpr std::uint32_t least_contacts = 10;
  using Members = SmallList<std::uint32_t, size>;

  Members awake;
  Members thinking;     ///< Those whose turn it is to choose a dodge.
  Members accompanied;  ///< Those with somebody near.
  Members pressed;      ///< Those who are about to touch someone.
  Members with_news;
  std::span<Contact> contacts;  ///< Its part of `World::contacts`, which its bodies fill in turn.
  std::uint32_t end = 0;        ///< Of its bodies.

  std::span<Contact> contacts_of(const Motion& motion) const {
    return contacts.subspan(motion.first, motion.count);
  }
  /// What a body may take of the list, leaving the least share for each of those after it.
  std::uint32_t room_after(std::uint32_t filled, std::uint32_t index) const {
    return count_of(contacts) - filled - least_contacts * (end - index - 1);
  }
};

/// A body as the contact solver sees it.
struct Ball {
  Vec2 at;  ///< Where it will be at the end of the step.
  float radius = 0;
};

/// Who uses a bottleneck, and who waits to.
struct Lock {
  std::uint32_t bottleneck = 0;
  std::array<std::uint32_t, 2> holder{none, none};  ///< A claim for each direction.
  std::array<bool, 2> awaited{};
};

struct RingPlace {
  std::uint32_t name = 0;
  Vec2 offset;
  bool taken = false;
};

enum class Phase : std::uint32_t { orders, steer, avoid, contacts, move, events, sort, danger };

struct World : State {
  World(const NavMesh& navmesh, const CrowdDef& def);

  NavMesh handle;
  const nav::Mesh& mesh;
  Tasks tasks;
  Status status;
  OwnedDanger danger;
  std::uint32_t seen_revision = 0;  ///< The mesh's, when corridors were last checked against it.

  Grid grid{memory};
  bool grid_stale = true;             ///< Bodies have come, gone or jumped since it was built.
  bool layout_stale = true;           ///< Their number or their radii have changed.
  Array<std::uint16_t> shut{memory};  ///< For each polygon, the closed doors on it. Or empty.
  nav::Blockers obstacle_index{memory};
  nav::Blockers blockers{memory};  ///< The obstacles, and immovable bodies that stand.
  bool blockers_stale = false;
  Array<Event> events{memory};
  std::array<PhaseTime, 8> phase_times;
  StepStats stats;
  std::uint32_t frame_steps = 1;  ///< How many steps the last `Crowd::step` was split into.

  // Scratch, which one step fills and uses.
  float dt = 0;
  float frame_time = 0;    ///< The whole of the time that the host asked for,
  bool ends_frame = true;  ///< of which this step is the last piece.
  Array<Chunk> chunks{memory};
  Array<Motion> motions{memory};
  Array<Contact> contacts{memory};
  Array<Ball> balls{memory};
  Array<Ball> next_balls{memory};
  Array<std::uint8_t> nudged{memory};  ///< Set by any job for a sleeper that must wake.

  Array<std::uint32_t> slot_list{memory};
  Array<nav::PolyIndex> poly_list{memory};
  nav::Search local_search{memory};
  nav::WayRound way_round{memory};
  Array<Lock> locks{memory};
  Array<RingPlace> ring_places{memory};
  Array<Stall> next_stalls{memory};

  /// Where a body can stand.
  nav::Rules rules(const Body& body) const {
    return {&filters[body.filter], shut.empty() ? nullptr : shut.data()};
  }
  /// False between a change that adds polygons and the step that follows it.
  bool doors_cover_mesh() const { return shut.empty() || shut.size() >= mesh.poly_count(); }
  /// Which ways it should take.
  nav::Rules route_rules(const Body& body, const Mind& mind) const {
    nav::Rules own = rules(body);
    own.width = std::max(gap_needed(body.radius), mind.order.width);
    if (body.has(trait::goes_round)) own.congestion = congestion;
    return own;
  }
  /// How far a body's centre must stay from the floor's edge.
  float excess(float radius) const {
    const float beyond = radius - mesh.def().agent_radius;
    return beyond > 0.02F * radius ? beyond : 0;
  }
  /// It may brush the sides of a gap.
  float gap_needed(float radius) const { return 1.95F * excess(radius); }
  /// Whether this step holds a multiple of `period`, shifted by a share of it.
  bool is_due(double period, float shift = 0) const {
    return std::floor(time / period + shift) != std::floor((time + dt) / period + shift);
  }
  Body& body_of(std::uint32_t slot) { return bodies[minds[slot].body]; }
  const Body& body_of(std::uint32_t slot) const { return bodies[minds[slot].body]; }
  AgentId id_of(std::uint32_t slot) const { return {slot, minds[slot].generation}; }
  bool contains(AgentId id) const {
    return id.index < minds.size() && minds[id.index].generation == id.generation &&
           minds[id.index].body != none;
  }
  /// Whether a polygon that the crowd knows is still the same one in the mesh.
  bool survives(nav::PolyIndex poly) const {
    return poly != none && mesh.poly(poly).shape != nav::Shape::unused &&
           mesh.detail(poly).born <= seen_revision;
  }
};

Error stale_agent(AgentId id);

/// A body that wakes stays awake this many steps, which bridges the step that a nudge takes.
inline constexpr std::uint8_t waking_steps = 3;

}  // namespace throng::sim
