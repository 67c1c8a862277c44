// The layer that finds each agent's way: pathfinding, corridors and their corners.
#pragma once

#include "crowd/motion/motion.hpp"
#include "crowd/routing/congestion.hpp"
#include "crowd/routing/path_override.hpp"
#include "crowd/routing/path_queue.hpp"
#include "crowd/routing/route.hpp"
#include "nav/way_around.hpp"

namespace throng::sim {

/// Regions where a shorter way may have opened, which each agent's path is yet to be held against.
struct Review {
  explicit Review(const Allocator& memory) : current(memory), next(memory) {}

  FloorChanges current;
  FloorChanges next;  ///< They have come since the cursor started.
  double cursor = 0;  ///< Over the handles.
};

struct RoutingData {
  explicit RoutingData(const Allocator& memory)
      : routes(memory),
        asked_terms(memory),
        setbacks(memory),
        corridors(memory),
        queue(memory),
        overrides(memory),
        congestion(memory),
        review(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(routes, asked_terms, setbacks, corridors, queue, overrides, congestion, lattice_credit,
            topology_cursor, review.current, review.next, review.cursor);
  }

  Array<Route> routes;                 ///< By handle.
  AgentTable<AgentTerms> asked_terms;  ///< Of those whose orders have ever asked anything.
  AgentTable<Setback> setbacks;
  CorridorPool corridors;
  PathQueue queue;
  PathOverrides overrides;
  Congestion congestion;
  Review review;
  std::int32_t lattice_credit = 0;    ///< Search nodes left for ways around blockers.
  std::uint32_t topology_cursor = 0;  ///< The handle whose corridor was last looked at.
};

class Routing : public RoutingData {
 public:
  explicit Routing(Motion& below)
      : RoutingData(below.store.memory),
        store(below.store),
        space(below.space),
        motion(below),
        mesh(below.mesh) {}

  void reset_agent(std::uint32_t handle);

  Route& route(const HotAgent& agent) { return routes[agent.handle]; }
  const Route& route(const HotAgent& agent) const { return routes[agent.handle]; }
  const RouteTerms& terms(const HotAgent& agent) const {
    static constexpr RouteTerms nothing;
    return asked_terms.has(agent.handle) ? asked_terms[agent.handle].terms : nothing;
  }
  void set_terms(const HotAgent& agent, const RouteTerms& wanted) {
    if (wanted != terms(agent)) asked_terms.put({agent.handle, wanted});
  }
  /// From its route's `end`. The gap to a goal that it cannot reach counts toward the order's
  /// distance.
  float stop_distance(const HotAgent& agent) const {
    const RouteTerms& asked = terms(agent);
    const Route& own = route(agent);
    if (asked.stop_distance == 0 || asked.order_stops != 0 || own.has_slot()) return 0;
    return std::max(asked.stop_distance - distance(own.end.at, own.goal.at), 0.0F);
  }
  /// Adds one if the agent has none.
  Setback& setback(const HotAgent& agent) {
    return setbacks.has(agent.handle) ? setbacks[agent.handle] : setbacks.put({agent.handle});
  }
  nav::Corridor corridor(const HotAgent& agent) const {
    return corridors.view(route(agent).corridor);
  }
  bool share_goal(const HotAgent& agent, const HotAgent& other) const {
    return route(agent).has_corridor() && route(other).has_corridor() &&
           distance(route(agent).end.at, route(other).end.at) < agent.radius + other.radius;
  }
  /// The same, or for pursuers the same target. In a fight that takes in its own, an attacker also
  /// leaves alone those who are within reach, and all others too if it only waits.
  bool rest_together(const HotAgent& agent, const HotAgent& other) const {
    if (!agent.has(flag::pursues) || !other.has(flag::pursues)) return share_goal(agent, other);
    if (store.cold_of(agent).target == store.cold_of(other).target) return true;
    if (route(agent).only_waits == 0 && store.state(other) != AgentState::arrived) return false;
    const Vec2 theirs = route(other).end.at;
    return distance(route(agent).end.at, theirs) < 2 * distance(other.place.at, theirs);
  }
  /// False if it has none, or if a change of the mesh has taken one of its polygons.
  bool has_usable_corridor(const HotAgent& agent) const;
  /// The same, and false too while it has only a coarse route.
  bool has_path(const HotAgent& agent) const {
    return route(agent).is_coarse == 0 && has_usable_corridor(agent);
  }
  /// Which ways an agent should take.
  nav::Rules rules(const HotAgent& agent) const {
    nav::Rules own = space.rules(agent);
    if (route(agent).squeeze != Squeeze::width)
      own.width = std::max(space.gap_needed(agent.radius), terms(agent).width);
    if (agent.has(flag::goes_around)) own.congestion = congestion.costs();
    return own;
  }
  /// The length of the shortest way through the agent's corridor, which it has.
  float path_left(const HotAgent& agent) const {
    return nav::corridor_length(mesh, space.filter_of(agent), corridor(agent), agent.place.at,
                                route(agent).end.at);
  }
  /// The width of the narrowest bottleneck in the next few polygons of its corridor.
  float narrowest_ahead(const HotAgent& agent) const;
  /// Calls `visit(from, corner)` along the agent's corridor, until that returns false.
  template <class Visit>
  void each_stretch(const HotAgent& agent, Visit visit) const {
    nav::each_stretch(mesh, space.filter_of(agent), corridor(agent), agent.place.at,
                      route(agent).end.at, visit);
  }

  /// Queues a search to the agent's goal, unless one is queued. It keeps any corridor meanwhile.
  void request_path(const HotAgent& agent);
  /// Gives the agent the corridor that a search has found.
  void take_corridor(HotAgent& agent, nav::Corridor found, nav::Place end);
  /// Keeps only the corridor's `size` polygons nearest the goal, as the agent is about to cross a
  /// link to them. A search from where it stands now would be of no use, so its request lapses.
  void skip_to(const HotAgent& agent, std::uint32_t size) {
    route(agent).corridor.size = size;
    route(agent).ticket = 0;
  }
  /// Takes away its corridor, its slot and its request.
  void clear_route(HotAgent& agent);
  /// `nowhere` takes the slot away.
  void set_slot(HotAgent& agent, Vec2 slot);
  /// Makes where the agent stands the place that it goes back to after a push.
  void take_post(const HotAgent& agent);

  /// Fills `polys` with the corridor of a search of at most `budget` nodes. False if it finds none.
  bool search_nearby(const nav::Rules& search_rules, nav::Place from, nav::Place to,
                     std::uint32_t budget);
  /// What the last of these searches has reached, whether or not it found its way.
  const nav::Search& last_search() const { return local_search_; }
  /// The same as `search_nearby`, but it starts at `to`, and so soon ends if that is shut in.
  bool search_back(const nav::Rules& search_rules, nav::Place from, nav::Place to,
                   std::uint32_t budget);

  Store& store;
  Space& space;
  Motion& motion;
  const nav::Mesh& mesh;

  // Scratch.
  Array<nav::PolyIndex> polys{store.memory};
  nav::WayAround way_around{store.memory};

 private:
  bool finish_search(const nav::Rules& search_rules, nav::Place target, std::uint32_t budget);

  nav::Search local_search_{store.memory};
};

}  // namespace throng::sim
