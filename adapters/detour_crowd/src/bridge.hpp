// Joins a dtCrowd's plain structs to the Throng crowd beneath.
//
// Requests go down at once. An update takes over what the game has edited in place, steps, and
// writes the outcome back. The few members that are classes are filled only when they are read.
#pragma once

#include <array>
#include <limits>
#include <memory>
#include <mutex>
#include <span>

#include "DetourCrowd.h"
#include "memory.hpp"
#include "record.hpp"
#include "shared_mesh.hpp"
#include "throng/crowd.hpp"

namespace throng::detour {

/// The indices that its functions take are in range.
class Bridge {
 public:
  /// Gives `owner` a new bridge in place of any that it had.
  static Status install(dtCrowd& owner, int max_agents, float max_radius,
                        const std::shared_ptr<SharedMesh>& mesh, CrowdDef def);

  Bridge(dtCrowd& owner, const std::shared_ptr<SharedMesh>& mesh, const CrowdDef& def);
  ~Bridge();
  Bridge(const Bridge&) = delete;
  Bridge& operator=(const Bridge&) = delete;

  const std::shared_ptr<SharedMesh>& mesh() const { return mesh_; }
  const dtNavMeshQuery& query() const { return query_; }
  const dtProximityGrid& grid() const { return grid_; }
  int capacity() const { return capacity_; }
  /// Those that have ever been in use.
  std::span<dtCrowdAgent> agents() const { return {agents_, records_.size()}; }
  dtCrowdAgent& agent(int index) const { return agents_[index]; }
  AgentId id_of(int index) const { return index < used() ? record(index).id : AgentId{}; }
  Result<Crowd*> crowd();

  /// Returns the last thing that it had to refuse. The rest goes on regardless.
  Status update(float dt, dtCrowdAgentDebugInfo* debug);

  // bridge_agents.cpp
  Result<int> add(Vec3 position, const dtCrowdAgentParams& params);
  void remove(int index);
  Status set_params(int index, const dtCrowdAgentParams& params);

  // bridge_requests.cpp
  Status request(int index, const Target& target);

  // bridge_save.cpp
  std::vector<std::byte> save();
  Status restore(std::span<const std::byte> bytes);

  // bridge_views.cpp. Any number of threads may call these at once.
  void fill_corridor(int index);
  void fill_boundary(int index);
  void fill_grid();
  int count_samples() const;

 private:
  /// The agent that has one of the crowd's handle indices.
  struct Holder {
    std::uint32_t generation = 0;
    int index = -1;
  };
  /// Where an agent stood before the step, packed close for those that measure their way to it.
  struct Spot {
    float x = std::numeric_limits<float>::infinity();
    float z = 0;
  };

  int used() const { return static_cast<int>(records_.size()); }
  Record& record(int index) { return records_[static_cast<std::size_t>(index)]; }
  const Record& record(int index) const { return records_[static_cast<std::size_t>(index)]; }
  /// -1 for one that the game added to the crowd beneath.
  int index_of(AgentId id) const {
    const bool known = id.index < holders_.size() && holders_[id.index].generation == id.generation;
    return known ? holders_[id.index].index : -1;
  }
  void prefetch_after(int index) const;
  void note(const Status& status) {
    if (!status) fault_ = status;
  }

  // bridge.cpp
  bool allocate(int max_agents, float max_radius);
  void add_presets();
  void take_filter(int type);
  void take_preset(int type);
  void reclaim_presets();
  SharedMesh::Reading follow_mesh(std::span<const dtPolyRef> watched, std::uint32_t slice);
  void watch_agents(std::uint32_t slice);
  void watch_agent(int index);
  MeshPoint locate(Vec3 point, const dtCrowdAgentParams& params) const;

  // bridge_agents.cpp
  bool find_free_index();
  Status enlist(int index, Vec3 position);
  void hold_handle(int index, AgentId id);
  void dismiss(int index);
  Status take_params(int index);

  // bridge_edits.cpp
  MeshPoint slide(MeshPoint from, Vec3 to, const dtCrowdAgentParams& params) const;
  void take_position(int index);
  void take_state(int index);
  void take_edits(int index);
  void take_all_edits();

  // bridge_requests.cpp
  Status take_request(int index, const Target& target);
  Vec3 goal_of(const Target& target) const;
  bool is_served(int index, Vec3 goal) const;
  Status send(int index, Vec3 goal);
  Status drive(int index, Vec3 velocity);
  void allow_speed(int index, float speed);
  void notice_takeovers();
  bool has_room_ahead(int index, Vec3 position) const;
  bool should_go_again(int index) const;
  void note_closed_doors();
  void keep_requests_alive(float dt);

  // bridge_display.cpp
  void look_at(std::span<const AgentId> ids, std::span<Seen> seen) const;
  void show_all(float dt);
  void show(int index);
  void show(int index, const Seen& info, float dt, bool fresh_corners);
  void show_target(int index, const Target& target);
  void show_progress(int index, const Seen& info);
  void show_corners(int index);
  void renew_target_ref(int index, dtPolyRef last);

  // bridge_neighbours.cpp
  void find_neighbours(int index);
  void measure_neighbours(int index);

  // bridge_save.cpp
  struct Saved;
  void adopt_restored(int index);
  void take_on(const Saved& saved);

  // bridge_views.cpp
  std::vector<VelocitySample> samples_of(int index) const;
  void fill_debug(dtCrowdAgentDebugInfo& debug) const;

  dtCrowd& owner_;
  std::shared_ptr<SharedMesh> mesh_;
  CrowdDef def_;
  Crowd crowd_;
  bool on_stand_in_;
  bool is_lent_ = false;  ///< The game has had `crowd_`, and may have done anything to it since.
  float mesh_height_ = 0;
  dtNavMeshQuery query_;
  dtProximityGrid grid_;

  dtCrowdAgent* agents_ = nullptr;
  int capacity_ = 0;
  int first_free_ = 0;  ///< None below this is free, unless an edit has just freed it.
  List<Record> records_{detour_allocator()};
  List<Holder> holders_{detour_allocator()};
  List<Spot> spots_{detour_allocator()};

  // The owner's, as they were last taken over.
  std::array<dtQueryFilter, DT_CROWD_MAX_QUERY_FILTER_TYPE> filters_;
  std::array<dtObstacleAvoidanceParams, DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS> presets_{};

  std::uint32_t updates_ = 0;
  std::uint32_t seen_revision_ = 0;   ///< The mesh's revision, as last seen.
  std::uint32_t shown_revision_ = 0;  ///< The mesh's revision at the last update.
  std::uint32_t ways_version_ = 0;    ///< Rises when the mesh, a filter or the closed doors change.
  List<DoorId> closed_doors_{detour_allocator()};
  float check_requests_in_ = 0;
  Status fault_;
  List<dtPolyRef> watched_{detour_allocator()};

  std::mutex views_lock_;
  bool has_grid_ = false;
  List<PolygonRef> corridor_{detour_allocator()};
};

}  // namespace throng::detour
