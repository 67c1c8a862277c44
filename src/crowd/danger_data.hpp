// What a crowd keeps for danger. Points and speeds are in the map's cells.
//
// An agent's corridor always leads to its goal. Danger only changes the direction that it wants:
// along a detour that a search over cells has found, or by a dodge of the next few seconds.
#pragma once

#include "crowd/world.hpp"
#include "influence/dijkstra.hpp"

namespace throng::sim {

/// Seconds of detour that a second at a layer's cap is worth, at a caution of 1. So the faint outer
/// ring of a stamp, at a tenth of the cap, is still worth going round.
inline constexpr float seconds_at_cap = 40;
/// Far beyond timid, and small enough for every cost to stay finite.
inline constexpr float highest_caution = 1000;

/// The next corners of a way over the map.
struct Route {
  static constexpr std::uint32_t capacity = 12;

  bool active() const { return next < count; }
  bool on_last_leg() const { return next + 1 == count; }

  std::array<Vec2, capacity> corners;
  std::uint32_t count = 0;
  std::uint32_t next = 0;
  std::uint32_t whole = 0;  ///< The last corner is the way's end.
  std::uint32_t lost = 0;   ///< The agent has been pushed out of sight of the next corner.
};

/// The outcome of a short search in space and time.
struct Dodge {
  static constexpr std::uint32_t steps = 6;
  static constexpr float step_time = 0.5F;
  /// The forecast for these first steps is sure enough to judge a dodge by.
  static constexpr std::uint32_t sure_steps = 4;

  /// The one that the agent is taking.
  std::uint32_t step() const { return static_cast<std::uint32_t>(age / step_time); }
  /// Whether that step leaves the guide.
  bool active() const { return (swerves >> step() & 1) != 0; }
  Vec2 velocity() const { return velocities[step()]; }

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

/// An agent that avoids a layer, or has had an order to flee or engage. It has no padding.
struct Wary {
  AgentId agent;
  OrderId order = 0;     ///< That the plans below are for.
  double think_at = 0;   ///< When it next looks for a dodge,
  double review_at = 0;  ///< and for a route.
  Dodge dodge;
  float stalled = 0;           ///< Seconds for which dodging has got it nowhere.
  float pace = 1;              ///< The share of its top speed that it takes along its route.
  std::uint32_t led = 0;       ///< A tactic leads it, rather than its corridor.
  std::uint32_t revision = 0;  ///< Of the lasting danger that its route was made for.
  Vec2 route_goal;             ///< Where its corridor ended then.
  std::uint32_t avoided_count = 0;
  Route route;
  std::array<Avoided, Crowd::max_avoided_layers> avoided;
};
static_assert(sizeof(Wary) == 4 * sizeof(double) + sizeof(Dodge) + 7 * sizeof(float) +
                                  sizeof(Route) + Crowd::max_avoided_layers * sizeof(Avoided));

/// What an order to flee adds to a held velocity, or one to engage to a chase.
struct Tactic {
  OrderId order = 0;
  AgentId agent;
  LayerId layer;  ///< To flee. Empty for engaging.
  float safe_distance = 0;
  float min_range = 0;
  float max_range = 0;
  std::uint32_t needs_sight = 0;
  float threat_speed = 0;  ///< The fastest that those it keeps away from have lately been.
  std::uint32_t stance = 0;
};

struct DangerState {
  explicit DangerState(const Allocator& memory)
      : emitters(memory), emitted(memory), wary(memory), wary_of(memory), tactics(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(emitters, emitted, wary, wary_of, tactics, credit, route_cursor, tactic_cursor);
  }

  Array<AgentId> emitters;  ///< Sorted by index,
  Array<SourceId> emitted;  ///< each with its source.
  Array<Wary> wary;
  Array<std::uint32_t> wary_of;  ///< For each slot, or `none`.
  Array<Tactic> tactics;         ///< Sorted by order.
  std::int64_t credit = 0;  ///< Cells that searches may still settle. A long one leaves a debt.
  std::uint32_t route_cursor = 0;  ///< Who is served first in the next step.
  std::uint32_t tactic_cursor = 0;
};

struct Danger : DangerState {
  Danger(const NavMesh& mesh, const CrowdDef& def)
      : DangerState(def.allocator),
        memory(def.allocator),
        face(mesh, {def.cell_size, def.tasks, def.allocator}),
        map(influence::Map::of(face)) {
    map.give_to_crowd();
  }

  const influence::Terrain& terrain() const { return map.terrain(); }
  float cells(float length) const { return length / terrain().cell_size(); }
  Vec2 point_of(const Body& body) const { return terrain().to_cells(body.place.at); }
  influence::Footing footing_of(const Body& body) const {
    return {lift(point_of(body), body.y), body.place.poly};
  }
  std::span<const SourceId> sources_of(std::uint32_t slot) const {
    const auto first = std::ranges::lower_bound(emitters, slot, {}, &AgentId::index);
    const auto last =
        std::find_if(first, emitters.end(), [&](AgentId id) { return id.index != slot; });
    return {emitted.begin() + (first - emitters.begin()), static_cast<std::size_t>(last - first)};
  }
  /// `none` if the agent has never been wary.
  std::uint32_t wary_index(AgentId agent) const {
    const std::uint32_t index = agent.index < wary_of.size() ? wary_of[agent.index] : none;
    return index != none && wary[index].agent == agent ? index : none;
  }
  Wary& make_wary(AgentId agent);
  void add_tactic(const Tactic& tactic);

  Allocator memory;
  InfluenceMap face;
  influence::Map& map;

  // Scratch for searches.
  influence::Region region{memory};
  influence::Dijkstra dijkstra{memory};
  influence::Dijkstra threat_dijkstra{memory};
  Array<influence::Node> nodes{memory};
  Array<std::uint8_t> leads_on{memory};
};

/// The layers that an agent minds, weighted so that they read in seconds of detour for a second.
class Fears {
 public:
  /// A layer that it flees counts at a caution of at least 1.
  Fears(const Danger& danger, const Wary& wary, LayerId fled = {});

  /// It refers to this object.
  influence::Reading reading() const { return {*map_, {terms_.begin(), terms_.end()}, own_}; }
  /// Whether any of the layers has a source that stands still, or remembers anything.
  bool any_lasting() const;
  /// Differs after a change to lasting danger.
  std::uint32_t revision() const;
  /// Whether two agents read every cell alike.
  bool same_as(const Fears& other) const;

 private:
  const influence::Map* map_;
  SmallList<Blend::Term, Crowd::max_avoided_layers + 1> terms_;
  std::span<const SourceId> own_;
};

}  // namespace throng::sim
