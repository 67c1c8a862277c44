// The layer that keeps agents out of danger, by the crowd's influence map. Within this folder,
// points and speeds are in the map's cells unless stated.
//
// An agent's corridor always leads to its goal. Danger only changes its intent: by a path override
// that a search over cells has found, or by a dodge of the next few seconds.
#pragma once

#include "crowd/traffic/traffic.hpp"
#include "influence/dijkstra.hpp"
#include "influence/walk_field.hpp"

namespace throng::sim {

/// Far beyond timid, and small enough for every cost to stay finite.
inline constexpr float highest_caution = 1000;

/// The outcome of a short search in space and time.
struct Dodge {
  static constexpr std::uint32_t steps = 6;
  static constexpr float step_time = 0.5F;  ///< Seconds.
  /// The forecast for these first steps is sure enough to judge a dodge by.
  static constexpr std::uint32_t sure_steps = 4;

  /// The one that the agent is taking.
  std::uint32_t step() const { return static_cast<std::uint32_t>(age / step_time); }
  /// Whether that step leaves the guide.
  bool active() const { return (swerves >> step() & 1) != 0; }
  Vec2 velocity() const { return velocities[step()]; }
  bool waits() const { return active() && velocity() == Vec2{}; }

  std::uint32_t found = 0;
  std::uint32_t swerves = 0;  ///< A bit for each step that leaves the guide.
  float age = 0;              ///< Seconds since the search.
  float danger = 0;           ///< Summed over the ends of the sure steps, as the search saw it.
  Vec2 start;
  std::array<Vec2, steps> way;
  std::array<Vec2, steps> velocities;
};

struct Avoided {
  LayerId layer;
  float caution = 0;
};

/// An off-mesh link, in the mesh's coordinates.
struct LinkEnds {
  Vec3 entry;
  Vec3 exit;
};

/// What moves an agent by searches over cells, in place of its corridor.
enum class Lead : std::uint32_t { nothing, order, shelter };

/// Of an agent that avoids a layer, or has had an order to flee or engage. It has no padding.
struct DangerState {
  std::span<const Avoided> avoided() const { return std::span(layers).first(layer_count); }

  std::uint32_t handle = 0;
  Lead led = Lead::nothing;
  OrderId order = 0;     ///< That the plans below are for.
  double dodge_at = 0;   ///< The time at which it next looks for a dodge.
  double review_at = 0;  ///< The time at which it next looks for a route.
  Dodge dodge;
  float stalled = 0;               ///< Seconds for which dodging has got it nowhere.
  float pace = 1;                  ///< The share of its top speed that it takes along its route.
  std::uint32_t route_lost = 0;    ///< It has been pushed out of sight of its route's next corner.
  std::uint32_t revision = 0;      ///< Of the lasting danger that its route was made for.
  Vec2 route_goal;                 ///< Where its corridor ended then.
  std::uint32_t ends_at_link = 0;  ///< Its route leads to `link`, which it then takes.
  LinkEnds link;
  std::uint32_t spare = 0;
  std::uint32_t layer_count = 0;
  std::array<Avoided, Crowd::max_avoided_layers> layers;
};
static_assert(sizeof(DangerState) == 4 * sizeof(double) + sizeof(Dodge) + 15 * sizeof(float) +
                                         Crowd::max_avoided_layers * sizeof(Avoided));

/// Calls `serve(index)` for each index below `count`, starting at the cursor. That returns false
/// for one who has to wait for credit, and the first such goes first the next time.
template <class Serve>
void serve_in_turn(std::uint32_t count, std::uint32_t& cursor, Serve serve) {
  std::uint32_t first_waiting = none;
  for (std::uint32_t turn = 0, index = cursor; turn < count; ++turn, ++index) {
    if (index >= count) index = 0;
    if (!serve(index) && first_waiting == none) first_waiting = index;
  }
  if (first_waiting != none) cursor = first_waiting;
}

struct DangerData {
  explicit DangerData(const Allocator& memory)
      : emitters(memory), emitted(memory), states(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(emitters, emitted, states, credit, route_cursor);
  }

  Array<AgentId> emitters;  ///< Sorted by index.
  Array<SourceId> emitted;  ///< The source of each emitter.
  /// An entry counts only while its agent has `flag::heeds_danger`.
  AgentTable<DangerState> states;
  std::int64_t credit = 0;  ///< Cells that searches may still settle. A long one leaves a debt.
  std::uint32_t route_cursor = 0;  ///< Who is served first in the next step.
};

class Danger : public DangerData {
 public:
  Danger(Traffic& below, const CrowdDef& def);

  const influence::Terrain& terrain() const { return map.terrain(); }
  /// Converts a length or a speed of the mesh's.
  float cells(float length) const { return length / terrain().cell_size(); }
  Vec2 point_of(const HotAgent& agent) const { return terrain().to_cells(agent.place.at); }
  influence::Footing footing_of(const HotAgent& agent) const {
    return {lift(point_of(agent), agent.y), agent.place.poly};
  }
  /// Null unless the agent has an override for danger. Its corners are in the mesh's coordinates.
  PathOverride* route_of(const HotAgent& agent) const {
    return routing.overrides.find(agent, flag::around_danger);
  }
  /// How far the agent is from its route's next corner.
  float distance_to(const PathOverride& route, const HotAgent& agent) const {
    return distance(point_of(agent), terrain().to_cells(route.corner()));
  }

  /// The agent's state, which is made if it has none.
  DangerState& heed(HotAgent& agent);
  /// Has the agent weigh a layer, or with a caution of 0 no longer.
  Status avoid(HotAgent& agent, LayerId layer, float caution);

  Result<SourceId> emit(const HotAgent& agent, LayerId layer, const Stamp& stamp);
  /// Has a source follow an agent. Returns false if it already follows one.
  bool attach(AgentId agent, SourceId source);
  /// It may hold those of a removed agent that had the same handle, until the next step.
  std::span<const SourceId> sources_of(std::uint32_t handle) const;

  Store& store;
  Space& space;
  Routing& routing;
  Traffic& traffic;
  const nav::Mesh& mesh;
  InfluenceMap public_map;
  influence::Map& map;

  // Scratch for searches.
  influence::Region region{store.memory};
  influence::Dijkstra dijkstra{store.memory};
  influence::WalkField walks{store.memory};
  Array<influence::Node> nodes{store.memory};
};

}  // namespace throng::sim
