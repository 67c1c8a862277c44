// The layer that knows what is where: the floor as this crowd may use it, and who is near whom.
#pragma once

#include "crowd/space/doors.hpp"
#include "crowd/space/floor_changes.hpp"
#include "crowd/space/grid.hpp"
#include "crowd/space/immovables.hpp"
#include "crowd/space/obstacles.hpp"
#include "crowd/space/surroundings.hpp"
#include "crowd/space/watchers.hpp"
#include "crowd/store/preset_set.hpp"

namespace throng::sim {

/// A copy of an agent that stands elsewhere, to ask what would hold there.
inline HotAgent standing_at(const nav::Mesh& mesh, HotAgent agent, nav::Place place) {
  agent.place = place;
  agent.y = mesh.height(place);
  return agent;
}

/// Ground that costs over this many times as much as an agent's own is a wall to pushes and
/// strolls.
inline constexpr float costly_ratio = 4;

inline bool same_filter(const Filter& a, const Filter& b) {
  return a.include == b.include && a.exclude == b.exclude && a.area_costs == b.area_costs;
}

struct SpaceData {
  explicit SpaceData(const Allocator& memory)
      : filters(1, Filter{}, memory),
        doors(memory),
        obstacles(memory),
        surroundings(memory),
        watchers(memory),
        changes(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(filters, filters_on_loan, doors, obstacles, surroundings, watchers);
  }

  Array<Filter> filters;
  PresetSet filters_on_loan;  ///< See presets.hpp.
  Doors doors;
  Obstacles obstacles;
  Array<Surroundings> surroundings;  ///< By handle.
  Watchers watchers;
  /// Since `mark_seen`. The mesh's are here up to `listed_revision`.
  FloorChanges changes;
};

class Space : public SpaceData {
 public:
  explicit Space(Store& below);

  void reset_agent(std::uint32_t handle) {
    reset_entry(surroundings, handle);
    watchers.forget(handle);
  }

  Result<FilterId> add_filter(const Filter& filter);
  Status set_filter(FilterId id, const Filter& filter);
  Status check(FilterId id) const;
  void set_door_open(DoorId door, bool open);
  /// Gives a floor that has had none the doors and obstacles, after they have been assigned or
  /// read. Returns whether its pieces are those of the numbering. If the crowd that is to take this
  /// one's state has that floor already, as in most rollbacks, nothing is cut again.
  bool restore_floor(std::span<const nav::PieceEntry> numbering, const Space* heir = nullptr);
  /// Every obstacle is in one or both, by its true shape.
  std::array<const nav::Blockers*, 2> solids() const {
    return {&store.cut_mesh.obstacles(), &obstacles.moving()};
  }

  const Filter& filter_of(const HotAgent& agent) const { return filters[agent.filter]; }
  /// Whether it is under too low a ceiling already. It may then stoop until it is out.
  bool stoops(const HotAgent& agent) const {
    return agent.place && mesh.poly(agent.place.poly).headroom < agent.height;
  }
  /// Where an agent can stand. The host may put one that it moves under or into anything.
  nav::Rules rules(const HotAgent& agent) const {
    if (!agent.has(flag::kinematic)) return {&filter_of(agent), stoops(agent) ? 0 : agent.height};
    const bool is_inside =
        agent.place && mesh.poly(agent.place.poly).is_shut(nav::shut_by::obstacle);
    return nav::Rules{&filter_of(agent)}.ignoring(is_inside ? nav::shut_by::obstacle : 0);
  }
  /// The same, but ground that costs far more than the agent means to tread on is a wall. So no
  /// crowd pushes it into lava. An agent that leaves its corridor on purpose goes where it likes.
  nav::Rules footing(const HotAgent& agent) const {
    nav::Rules own = rules(agent);
    constexpr std::uint32_t roams =
        flag::knocked | flag::kinematic | flag::overridden | flag::dodges_danger;
    if (agent.drive == Drive::velocity || agent.has(roams)) return own;
    const float ahead =
        agent.drive == Drive::path ? own.filter->area_costs[agent.costliest_area] : 0;
    own.most_cost = costly_ratio * std::max(own.cost(mesh.poly(agent.place.poly)), ahead);
    return own;
  }
  nav::Walls known_walls(const HotAgent& agent) const {
    return surroundings[agent.handle].walls(agent);
  }
  float excess(float radius) const { return excess_radius(mesh, radius); }
  float gap_needed(float radius) const { return nav::gap_needed(mesh, radius); }
  /// The width of floor that two agents need to pass each other, brushing.
  float passing_width(float radius, float other_radius) const {
    return 0.98F * (radius + other_radius) + excess(radius) + excess(other_radius);
  }

  // Changes of the mesh, the filters, the doors and the obstacles

  /// Whether there are any that the crowd has yet to follow.
  bool has_changed() const { return seen_revision != store.shared.revision() || !changes.empty(); }
  /// Adds to a list those of the mesh that are not in `changes` yet.
  void append_mesh_changes(FloorChanges& list) const;
  void list_mesh_changes();
  bool tiles_changed() const { return store.shared.tile_revision() > seen_revision; }
  /// Whether a polygon that the crowd knows is still the same one in the mesh.
  bool survives(nav::PolyIndex poly) const {
    return mesh.exists(poly) && mesh.detail(poly).born <= seen_revision;
  }
  /// A place that the crowd knows, on the piece that is now there. Empty if its tile has changed.
  nav::Place find_again(nav::Place place) const;
  /// False between a change of the mesh that takes an agent's floor and the step that follows it.
  bool has_footing(const HotAgent& agent) const {
    return agent.on_floor() && survives(agent.place.poly);
  }
  /// Call it once every agent has followed them.
  void mark_seen();

  Store& store;
  const nav::Mesh& mesh;
  std::uint32_t seen_revision =
      store.shared.revision();  ///< The shared mesh's, at the last `mark_seen`.
  std::uint32_t listed_revision = store.shared.revision();
  ProximityGrid grid{store.memory};
  Immovables immovables{store.memory};

 private:
  std::uint64_t hash_floor(std::span<const nav::PieceEntry> numbering) const;
  static void follow_mesh(void* space, const nav::MeshChange& change);

  nav::SharedMesh::Observer observer_;
};

}  // namespace throng::sim
