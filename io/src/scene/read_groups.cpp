// Groups: a count of agents that are alike, spread over a region, with the same orders.
#include <fmt/core.h>

#include <algorithm>

#include "scene/defaults.hpp"
#include "scene/placement.hpp"
#include "scene/points.hpp"
#include "scene/readers.hpp"

namespace throng::io {
namespace {

/// Each agent has its own copy of its group's orders, so a short file could ask for much memory.
constexpr std::uint64_t max_order_points = 20'000'000;

struct Group {
  Value source;
  SceneAgent member;
  std::uint64_t count = 0;
  std::uint64_t seed = 0;
  Region region;
};

Region read_disc(const Value& object) {
  Keys().allow("centre").allow("radius").check(object);
  const Vec3 centre = object.require("centre").point();
  const auto radius = static_cast<float>(object.require("radius").number(0));
  return {.box = {{centre.x - radius, centre.y, centre.z - radius},
                  {centre.x + radius, centre.y, centre.z + radius}},
          .is_disc = true};
}

Region read_region(const Value& object) {
  Keys().allow("low").allow("high").allow("centre").allow("radius").check(object);
  if (object.find("centre") || object.find("radius")) return read_disc(object);
  const Bounds box{object.require("low").point(), object.require("high").point()};
  if (box.low.x > box.high.x || box.low.y > box.high.y || box.low.z > box.high.z) {
    object.fail(R"(no coordinate of "low" may be above that of "high")");
  }
  return {.box = box};
}

Group read_group(const Value& object, const OrderContext& context, Scene& scene,
                 std::uint32_t index) {
  Group group{
      .source = object, .member = {.def = default_agent(scene), .group = index}, .seed = index};
  Keys keys;
  keys.allow("name").allow("count").allow("region").field("seed", group.seed);
  add_agent_keys(keys, object, context, scene, group.member);
  keys.read(object);
  group.count = object.require("count").whole(0, Scene::max_agents);
  group.region = read_region(object.require("region"));
  // Placing needs a real size, and comes before the crowd can check it.
  for (const char* key : {"radius", "height"}) {
    const std::optional<Value> size = object.find(key);
    if (size && size->number() <= 0) size->fail("expected a number above 0");
  }
  return group;
}

std::uint64_t count_points(const std::vector<SceneOrder>& orders) {
  std::uint64_t count = 0;
  for (const SceneOrder& order : orders) {
    const auto* route = std::get_if<RouteOrder>(&order);
    const auto* patrol = std::get_if<PatrolOrder>(&order);
    count += route != nullptr    ? route->points.size()
             : patrol != nullptr ? patrol->points.size()
                                 : 1;
  }
  return count;
}

/// Where the crowd will put an agent that the scene lists.
Body body_on_floor(const SceneAgent& agent, const Scene& scene) {
  const Result<MeshPoint> floor = scene.mesh.nearest_point(
      agent.position, {scene.filters[agent.def.filter.index].def, scene.crowd.placement_reach});
  return {floor ? floor->position : agent.position, agent.def.radius, agent.def.height};
}

std::string no_free_floor(const Region& region, const Filter& filter, const Scene& scene) {
  const auto& [low, high] = region.box;
  const Vec3 middle{(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
  return "there is no free floor here; " + nearest_floor_text(scene, middle, filter);
}

void place_group(const Group& group, BodyGrid& taken, Scene& scene) {
  const AgentDef& def = group.member.def;
  const Filter& filter = scene.filters[def.filter.index].def;
  Placer placer(scene.mesh, filter, group.region, group.seed);
  for (std::uint64_t placed = 0; placed < group.count; ++placed) {
    const std::optional<Vec3> spot = placer.place(def, taken);
    if (!spot) {
      group.source.require("region").fail(
          placed == 0 ? no_free_floor(group.region, filter, scene)
                      : fmt::format("found room for only {} of {} agents: make the region larger",
                                    placed, group.count));
    }
    scene.agents.emplace_back(group.member).position = *spot;
  }
}

}  // namespace

void read_groups(const Value& list, const OrderContext& context, Scene& scene) {
  std::vector<Group> groups;
  std::uint64_t agent_count = scene.agents.size();
  std::uint64_t point_count = 0;
  float largest_radius = 0;
  for (const Value& object : list.items(Scene::max_agents)) {
    groups.push_back(read_group(object, context, scene, static_cast<std::uint32_t>(groups.size())));
    const Group& group = groups.back();
    std::string& name = scene.group_names.emplace_back();
    if (const std::optional<Value> given = object.find("name")) name = given->text();
    if (name.empty()) name = fmt::format("group {}", *group.member.group);
    agent_count += group.count;
    point_count += group.count * count_points(group.member.orders);
    largest_radius = std::max(largest_radius, group.member.def.radius);
    if (agent_count > Scene::max_agents || point_count > max_order_points) {
      object.fail(fmt::format("a scene's limits are {} agents, and {} points in its groups' orders",
                              Scene::max_agents, max_order_points),
                  ErrorCode::limit);
    }
  }
  for (const SceneAgent& agent : scene.agents) {
    largest_radius = std::max(largest_radius, agent.def.radius);
  }
  BodyGrid taken(largest_radius, static_cast<std::size_t>(agent_count));
  for (const SceneAgent& agent : scene.agents) taken.add(body_on_floor(agent, scene));
  for (const Group& group : groups) place_group(group, taken, scene);
}

}  // namespace throng::io
