#include "scene/points.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "level/geometry.hpp"

namespace throng::io {
namespace {

std::string agent_label(const Scene& scene, std::size_t index) {
  const std::string& name = scene.agents[index].name;
  return name.empty() ? fmt::format("agent {}", index)
                      : fmt::format("agent {} (\"{}\")", index, name);
}

std::string group_label(const Scene& scene, std::size_t index) {
  const std::string label = fmt::format("group {}", index);
  const std::string& name = scene.group_names[index];
  return name == label ? label : fmt::format("{} (\"{}\")", label, name);
}

std::vector<Value> list_at(const Value& object, std::string_view key) {
  const std::optional<Value> list = object.find(key);
  return list ? list->items(SIZE_MAX) : std::vector<Value>();
}

class PointChecker {
 public:
  explicit PointChecker(const Scene& scene) : scene_(scene) {}

  /// `owner` is whom the points in `object` are for.
  void check(const Value& object, const std::string& owner, const Filter& filter = {}) {
    if (const auto position = object.find("position")) check_point(*position, owner, filter);
    for (const char* key : {"goal", "group_goal", "wander", "post", "teleport"}) {
      if (const auto point = object.find(key)) check_goal(*point, owner);
    }
    for (const char* key : {"route", "patrol"}) {
      for (const Value& point : list_at(object, key)) check_goal(point, owner);
    }
    if (const auto watch = object.find("watches")) {
      for (const char* key : {"chase", "engage"}) {
        if (const auto attack = watch->find(key)) check(*attack, owner);
      }
    }
    for (const Value& order : list_at(object, "then")) check(order, owner);
  }

 private:
  bool is_off_mesh(Vec3 point, const Filter& filter) const {
    const auto floor = scene_.mesh.nearest_point(point, {filter, scene_.crowd.placement_reach});
    // Any other fault lies in the settings, which the crowd names better.
    return !floor && floor.error().code == ErrorCode::off_mesh;
  }

  void check_point(const Value& value, const std::string& owner, const Filter& filter) const {
    const Vec3 point = value.point();
    if (!is_off_mesh(point, filter)) return;
    value.fail(fmt::format("{} is off the mesh for {}; {}", point_text(point), owner,
                           nearest_floor_text(scene_, point, filter)),
               ErrorCode::off_mesh);
  }

  /// A goal may lie on polygons without flags, which only the crowd can find.
  void check_goal(const Value& value, const std::string& owner) {
    if (!is_off_mesh(value.point(), {})) return;
    if (!has_hidden_floor_) {
      has_hidden_floor_ = std::ranges::count(scene_.mesh.polygons(), 0U, &PolygonInfo::flags) > 0;
    }
    if (!*has_hidden_floor_) check_point(value, owner, {});
  }

  const Scene& scene_;
  std::optional<bool> has_hidden_floor_;
};

/// Empty for a cue that is for no agent.
std::string cue_label(const Value& cue, const Roster& roster, const Scene& scene) {
  if (const auto group = cue.find("group")) return group_label(scene, roster.group(*group));
  const std::vector<Value> agents = list_at(cue, "agents");
  if (agents.empty()) return {};
  const Value& item = agents.front();
  const std::string first = roster.names_group(item) ? group_label(scene, roster.group(item))
                                                     : agent_label(scene, roster.agent(item));
  return agents.size() == 1 ? first : fmt::format("{} and {} more", first, agents.size() - 1);
}

}  // namespace

std::string nearest_floor_text(const Scene& scene, Vec3 point, const Filter& filter) {
  const Result<MeshPoint> nearest =
      scene.mesh.nearest_point(point, {filter, {max_coordinate, max_coordinate, max_coordinate}});
  return nearest ? "the nearest floor is at " + point_text(nearest->position)
                 : "its filter admits no polygon";
}

void check_obstacle(const Value& base, const Volume& volume, const Scene& scene) {
  Vec3 reach = scene.crowd.placement_reach;
  const float height = scene.mesh.info().def.agent_height;
  if (reach == Vec3{}) reach = {height, 2 * height, height};
  const float width = std::max(volume.radius, std::hypot(volume.half_x, volume.half_z));
  reach = {reach.x + width, reach.y + std::fabs(volume.height), reach.z + width};
  const Result<MeshPoint> floor = scene.mesh.nearest_point(volume.base, {.reach = reach});
  if (floor || floor.error().code != ErrorCode::off_mesh) return;
  base.fail(fmt::format("an obstacle at {} is off the mesh; {}", point_text(volume.base),
                        nearest_floor_text(scene, volume.base, {})),
            ErrorCode::off_mesh);
}

Result<MeshPoint> floor_in_stamp(const Scene& scene, const SceneSource& source) {
  Result<MeshPoint> near =
      scene.mesh.nearest_point(source.position, {.reach = scene.crowd.placement_reach});
  if (near) return near;
  const Stamp& stamp = scene.stamps[source.emission.stamp];
  const float cell =
      scene.crowd.cell_size > 0 ? scene.crowd.cell_size : scene.mesh.info().def.agent_height / 2;
  const float reach =
      stamp.radius > 0 ? stamp.radius : static_cast<float>(stamp.levels.size()) * cell;
  Result<MeshPoint> far =
      scene.mesh.nearest_point(source.position, {.reach = {reach, max_coordinate, reach}});
  return far && far->position.y < source.position.y + cell ? far : near;
}

void check_points(const Value& root, const Roster& roster, const Scene& scene) {
  PointChecker checker(scene);
  std::size_t index = 0;
  for (const Value& agent : list_at(root, "agents")) {
    const Filter& filter = scene.filters[scene.agents[index].def.filter.index].def;
    checker.check(agent, agent_label(scene, index++), filter);
  }
  index = 0;
  for (const Value& group : list_at(root, "groups")) {
    checker.check(group, group_label(scene, index++));
  }
  index = 0;
  for (const Value& source : list_at(root, "sources")) {
    if (!floor_in_stamp(scene, scene.sources[index]))
      checker.check(source, fmt::format("source {}", index));
    ++index;
  }
  for (const Value& cue : list_at(root, "script")) {
    const std::string label = cue_label(cue, roster, scene);
    if (!label.empty()) checker.check(cue, label);
  }
}

}  // namespace throng::io
