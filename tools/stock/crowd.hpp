// A stock dtCrowd with a scene's agents and the settings of Recast's demo, kept from its own
// faults.
#pragma once

#include <DetourCrowd.h>

#include <array>
#include <cstdint>
#include <map>
#include <memory>

#include "throng/io/scene.hpp"

namespace throng::stock {

struct Quality {
  unsigned char directions = 0;
  unsigned char rings = 0;
  unsigned char depth = 0;
  float neighbour_radii = 0;
};

/// What the demo starts with: its "high" avoidance.
inline constexpr Quality demo_quality{7, 3, 3, 12};
/// The demo's lowest avoidance, and a third of its neighbour range.
inline constexpr Quality cheapest_quality{5, 2, 1, 4};

/// Agents have their index in the scene.
class Crowd {
 public:
  /// The mesh must outlive the crowd. Closing polygons changes it.
  static Result<Crowd> create(const io::Scene& scene, dtNavMesh& mesh, const Quality& quality);

  Status update(float dt);
  /// The first of Detour's assertions that failed, or null. It goes on, as a release build would.
  const char* failed_assertion() const { return failed_assertion_; }

  bool contains(std::uint32_t agent) const { return get(agent).active; }
  Vec3 position(std::uint32_t agent) const;
  Vec3 velocity(std::uint32_t agent) const;
  /// Detour knows nothing of arriving, so never that.
  AgentState state(std::uint32_t agent) const;
  /// Whether it has a goal or a velocity. Detour drops a goal whose floor is closed.
  bool has_target(std::uint32_t agent) const;
  /// Whether it is within this distance of the end of its path, which may stop short of the goal.
  bool is_at_end(std::uint32_t agent, float distance) const;

  /// A goal with no floor is passed over.
  void go_to(std::uint32_t agent, Vec3 goal);
  void go_to_agent(std::uint32_t agent, std::uint32_t target);
  void walk(std::uint32_t agent, Vec3 velocity);
  void stop(std::uint32_t agent);
  void remove(std::uint32_t agent);
  void teleport(std::uint32_t agent, Vec3 position);
  /// The next update slides it toward this point, as far as walls allow.
  void shove(std::uint32_t agent, Vec3 position);
  /// Puts it at `from` with this velocity, whatever has pushed it.
  void carry(std::uint32_t agent, Vec3 from, Vec3 velocity);

  /// The open polygon under a point, or 0.
  dtPolyRef polygon_at(Vec3 point) const;
  /// Takes a polygon's flags away until each who has closed it has opened it again.
  void close(dtPolyRef polygon);
  void open(dtPolyRef polygon);

 private:
  struct Place {
    dtPolyRef polygon = 0;
    std::array<float, 3> position{};
  };
  struct Closure {
    unsigned short flags = 0;
    std::uint32_t count = 0;
  };

  Crowd(dtNavMesh& mesh, Vec3 reach);
  Status start(const io::Scene& scene, const Quality& quality);
  Status add(const io::SceneAgent& agent, const Quality& quality);
  Status check_grid() const;
  Place find_floor(Vec3 point, int filter) const;
  dtCrowdAgent& get(std::uint32_t agent) const;

  std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_;
  dtNavMesh* mesh_;
  Vec3 reach_;
  std::map<dtPolyRef, Closure> closures_;
  const char* failed_assertion_ = nullptr;
};

float level_distance(Vec3 a, Vec3 b);

}  // namespace throng::stock
