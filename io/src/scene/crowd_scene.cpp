#include "throng/io/crowd_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "files/input_file.hpp"
#include "scene/placement.hpp"
#include "scene/spawn_zones.hpp"

namespace throng::io {
namespace {

/// Each walks up to this much faster or slower than the usual agent, so that groups string out.
constexpr float speed_spread = 0.15F;
/// The longest walk takes this many times as long among others as alone.
constexpr double delay_factor = 1.5;
/// A crowd needs this many seconds, times the root of its size, to get through itself.
constexpr double seconds_to_pass = 3;
constexpr double longest_duration = 600;  ///< Seconds.

/// The default agent, at the mesh's scale.
AgentDef usual_agent(const NavMeshDef& mesh, float radius) {
  AgentDef def;
  const float scale = mesh.agent_height / def.height;
  if (radius == 0) radius = mesh.agent_radius;
  def.radius = radius > 0 ? radius : def.radius * scale;
  def.height = mesh.agent_height;
  def.max_speed *= scale;
  def.acceleration *= scale;
  return def;
}

/// As a picture shows it: x runs to the east, and z to the south.
std::string compass_name(Vec3 point, Vec3 middle) {
  constexpr float tangent = 0.414F;  // Of a sixteenth of a turn.
  const float east = point.x - middle.x;
  const float south = point.z - middle.z;
  const char* along_z = south > 0 ? "south" : "north";
  const char* along_x = east > 0 ? "east" : "west";
  if (std::fabs(east) < tangent * std::fabs(south)) return along_z;
  if (std::fabs(south) < tangent * std::fabs(east)) return along_x;
  return fmt::format("{}-{}", along_z, along_x);
}

void name_groups(std::span<const SpawnZone> zones, Scene& scene) {
  Vec3 middle;
  for (const SpawnZone& zone : zones) {
    middle.x += zone.centre.x / static_cast<float>(zones.size());
    middle.z += zone.centre.z / static_cast<float>(zones.size());
  }
  for (const SpawnZone& zone : zones) {
    std::string name = compass_name(zone.centre, middle);
    if (std::ranges::count(scene.group_names, name) > 0) {
      name += fmt::format(" {}", scene.group_names.size() + 1);
    }
    scene.group_names.push_back(name);
  }
}

/// These two return the longest walk.
float add_groups(const AgentDef& def, const CrowdSceneOptions& options, Scene& scene) {
  std::mt19937_64 random(options.seed);
  std::vector<SpawnZone> zones = find_spawn_zones(scene.mesh, def, options.agent_count, random);
  fill_spawn_zones(scene.mesh, def, options.agent_count, zones, random);
  std::erase_if(zones, [](const SpawnZone& zone) { return zone.spots.empty(); });
  name_groups(zones, scene);
  float longest = 0;
  for (std::uint32_t group = 0; group < zones.size(); ++group) {
    const SpawnZone& zone = zones[group];
    longest = std::max(longest, walking_distance(scene.mesh, zone.centre, zone.goal));
    for (const Vec3 spot : zone.spots) {
      scene.agents.push_back({spot, def, {GoalOrder{zone.goal}}, group});
      scene.agents.back().def.max_speed *= 1 + random_between(random, -speed_spread, speed_spread);
    }
  }
  return longest;
}

/// A trip is passed over if somebody stands on its start, or if the bake left an end no floor.
float add_trips(const AgentDef& def, std::span<const Trip> trips, std::size_t count, Scene& scene) {
  BodyGrid taken(def.radius, std::min(count, trips.size()));
  float longest = 0;
  for (const Trip& trip : trips) {
    if (scene.agents.size() == count) break;
    const Result<Path> path = scene.mesh.find_path(trip.start, trip.goal);
    if (!path) continue;
    const Body body{path->start, def.radius, def.height};
    if (taken.deepest_overlap(body) > 0) continue;
    taken.add(body);
    scene.agents.push_back({path->start, def, {GoalOrder{trip.goal}}});
    longest = std::max(longest, path->length);
  }
  return longest;
}

Status check(const CrowdSceneOptions& options) {
  const auto outside = [](const char* name, double value, double high) -> Status {
    if (value >= 0 && value <= high) return {};
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{} is {:g}, but must be from 0 to {:g}", name, value, high)};
  };
  Status status = outside("agent_count", options.agent_count, Scene::max_agents);
  if (status) status = outside("agent_radius", options.agent_radius, max_coordinate);
  return status;
}

}  // namespace

Result<Scene> make_crowd_scene(const Floor& floor, const CrowdSceneOptions& options) {
  if (Status status = check(options); !status) return status.error();
  Scene scene(floor);
  const AgentDef def = usual_agent(floor.mesh.info().def, options.agent_radius);
  const bool has_trips = floor.level && !floor.level->trips.empty();
  const float longest = has_trips ? add_trips(def, floor.level->trips, options.agent_count, scene)
                                  : add_groups(def, options, scene);
  if (scene.agents.empty() && options.agent_count > 0) {
    const char* cause = has_trips ? "none of its trips starts and ends on the floor"
                                  : "nobody can walk on it, as every polygon has the flags 0";
    return at_place(floor.path, {ErrorCode::off_mesh, cause});
  }
  const double crossing = delay_factor * longest / def.max_speed +
                          seconds_to_pass * std::sqrt(static_cast<double>(scene.agents.size()));
  const double duration = std::min(std::ceil(crossing), longest_duration);
  scene.tick_count = static_cast<std::uint32_t>(std::round(duration * scene.tick_rate));
  return scene;
}

}  // namespace throng::io
