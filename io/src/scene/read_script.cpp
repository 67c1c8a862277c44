// A scene's script. Cues are read in the order of time, so that each is checked against what the
// earlier ones have left.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "scene/defaults.hpp"
#include "scene/points.hpp"
#include "scene/readers.hpp"
#include "throng/navmesh_file.hpp"

namespace throng::io {
namespace {

constexpr std::size_t max_cues = 1'000'000;
/// A cue lists each agent of a group, so a short file could ask for much memory.
constexpr std::size_t max_named_agents = 50'000'000;

using Kind = AgentChange::Kind;

SceneTile copy_of(const TileDef& tile) {
  const auto copy = [](auto items) { return std::vector(items.begin(), items.end()); };
  return {tile.key,
          copy(tile.vertices),
          copy(tile.indices),
          copy(tile.polygons),
          copy(tile.detail_triangles),
          copy(tile.links)};
}

class ScriptReader {
 public:
  ScriptReader(const OrderContext& context, Scene& scene)
      : context_(context), scene_(scene), removed_(scene.agents.size()) {
    for (const auto& [name, volume] : scene.obstacles) obstacles_[name] = volume;
    for (const auto& door : scene.doors) door_names_.emplace_back(door.name);
  }

  void read(const Value& object, std::uint32_t tick) {
    Keys keys;
    keys.allow("at");
    Cue cue{tick, object.place()};
    if (object.find("agents") || object.find("group")) {
      cue.change = read_agent_change(object, keys);
    } else if (object.find("obstacle")) {
      cue.change = read_obstacle_change(object, keys);
    } else if (object.find("door")) {
      cue.change = read_door_change(object, keys);
    } else if (object.find("tile")) {
      cue.change = read_tile_change(object, keys);
    } else {
      object.refuse_slips_for({"agents", "group", "obstacle", "door", "tile"});
      object.fail(
          R"(a cue needs one of the keys "agents", "group", "obstacle", "door" and "tile")");
    }
    scene_.script.push_back(std::move(cue));
  }

 private:
  std::uint32_t read_present(const Value& value) const {
    const std::uint32_t agent = context_.roster.agent(value);
    if (agent >= removed_.size()) {
      value.fail(fmt::format("there is no agent {}: the scene has {}", agent, removed_.size()));
    }
    if (removed_[agent]) value.fail("an earlier cue removes this agent");
    return agent;
  }

  std::vector<std::uint32_t> read_listed(const Value& list) {
    std::vector<std::uint32_t> agents;
    for (const Value& item : list.items(Scene::max_agents)) {
      if (context_.roster.names_group(item)) {
        const std::vector<std::uint32_t> members = read_members(item);
        agents.insert(agents.end(), members.begin(), members.end());
      } else {
        agents.push_back(read_present(item));
      }
    }
    std::vector<std::uint32_t> sorted = agents;
    std::ranges::sort(sorted);
    if (const auto duplicate = std::ranges::adjacent_find(sorted); duplicate != sorted.end()) {
      list.fail(fmt::format("agent {} is named twice", *duplicate));
    }
    return agents;
  }

  std::vector<std::uint32_t> read_members(const Value& value) {
    const std::optional<std::uint32_t> group = context_.roster.group(value);
    const std::span members(std::ranges::lower_bound(scene_.agents, group, {}, &SceneAgent::group),
                            std::ranges::upper_bound(scene_.agents, group, {}, &SceneAgent::group));
    if (members.empty()) value.fail(fmt::format("no agent belongs to a group {}", *group));
    named_agents_ += members.size();
    if (named_agents_ > max_named_agents) {
      value.fail(fmt::format("a script's groups may come to {} agents in all", max_named_agents),
                 ErrorCode::limit);
    }
    std::vector<std::uint32_t> agents;
    for (const SceneAgent& member : members) {
      const auto index = static_cast<std::uint32_t>(&member - scene_.agents.data());
      if (!removed_[index]) agents.push_back(index);
    }
    return agents;
  }

  AgentChange read_agent_change(const Value& object, Keys& keys) {
    AgentChange change;
    int actions = 0;
    const auto with_vector = [&](Kind kind) {
      return [&, kind](const Value& value) {
        change.kind = kind;
        change.vector = value.point();
        ++actions;
      };
    };
    if (object.find("agents")) {
      keys.on("agents", [&](const Value& list) { change.agents = read_listed(list); });
    } else {
      keys.on("group", [&](const Value& value) { change.agents = read_members(value); });
    }
    keys.on("do",
            [&](const Value& value) {
              // In the order of `Kind`, which starts with `order`.
              change.kind =
                  static_cast<Kind>(1 + value.choice({"stop", "pause", "resume", "finish_link",
                                                      "abort_link", "remove"}));
              ++actions;
            })
        .on("teleport", with_vector(Kind::teleport))
        .on("face", with_vector(Kind::face))
        .on("knock_back", with_vector(Kind::knock_back));
    if (object.find("knock_back")) keys.field("seconds", change.seconds);
    add_order_keys(keys, object, context_, change.orders);
    keys.read(object);
    if (actions + (change.orders.empty() ? 0 : 1) != 1) {
      object.fail(R"(expected exactly one of an order, "do", "teleport", "face" and "knock_back")");
    }
    if (change.kind == Kind::remove) {
      for (const std::uint32_t agent : change.agents) removed_[agent] = true;
    }
    return change;
  }

  ObstacleChange read_obstacle_change(const Value& object, Keys& keys) {
    const Value name = object.require("obstacle");
    keys.allow("obstacle");
    if (const std::optional<Value> action = object.find("do")) {
      keys.allow("do").check(object);
      action->choice({"remove"});
      if (obstacles_.erase(name.text()) == 0) name.fail("no obstacle has this name at that time");
      return {name.text(), {}};
    }
    if (!obstacles_.contains(name.text())) object.require("base");
    Volume& volume = obstacles_.try_emplace(name.text(), default_obstacle(scene_)).first->second;
    add_volume_keys(keys.allow("do"), volume);
    keys.read(object);
    if (const std::optional<Value> base = object.find("base"))
      check_obstacle(*base, volume, scene_);
    return {name.text(), volume};
  }

  DoorChange read_door_change(const Value& object, Keys& keys) const {
    keys.allow("door").allow("do").check(object);
    const Value name = object.require("door");
    if (door_names_.empty()) name.fail(R"(the scene has no "doors")");
    // The names are in order, so only an unknown one needs a look at all of them.
    const auto found = std::ranges::lower_bound(door_names_, name.text());
    const std::uint32_t door = found != door_names_.end() && *found == name.text()
                                   ? static_cast<std::uint32_t>(found - door_names_.begin())
                                   : name.choice(door_names_);
    return {door, object.require("do").choice({"open", "close"}) == 0};
  }

  TileChange read_tile_change(const Value& object, Keys& keys) {
    keys.allow("tile").allow("do").check(object);
    const Value point = object.require("tile");
    const TileKey key = point.take(scene_.mesh.polygon(read_polygon(point, scene_))).tile;
    const auto index = static_cast<std::uint32_t>(
        std::ranges::find(scene_.tiles, key, &SceneTile::key) - scene_.tiles.begin());
    if (index == scene_.tiles.size()) {
      if (!scene_.mesh_bytes) point.fail("the mesh came from no file, so no tile can be put back");
      if (!mesh_file_) mesh_file_ = point.take(NavMeshFile::read(*scene_.mesh_bytes));
      const std::span<const TileDef> saved = mesh_file_->tiles();
      const auto tile = std::ranges::find(saved, key, &TileDef::key);
      if (tile == saved.end()) point.fail("the navmesh's file lacks this tile");
      scene_.tiles.push_back(copy_of(*tile));
      tile_present_.push_back(true);
    }
    const bool present = object.require("do").choice({"add", "remove"}) == 0;
    if (present == tile_present_[index]) {
      point.fail(fmt::format("tile ({}, {}, {}) is {} at that time", key.x, key.z, key.layer,
                             present ? "still there" : "gone already"));
    }
    tile_present_[index] = present;
    return {index, present};
  }

  const OrderContext& context_;
  Scene& scene_;
  std::optional<NavMeshFile> mesh_file_;  ///< Read when the first cue needs a tile.
  std::vector<std::string_view> door_names_;
  std::size_t named_agents_ = 0;

  // What the cues so far have left.
  std::vector<bool> removed_;
  std::vector<bool> tile_present_;
  std::map<std::string, Volume> obstacles_;
};

std::uint32_t read_tick(const Value& at, const Scene& scene) {
  const double tick = std::round(at.number(0) * scene.tick_rate);
  if (tick >= scene.tick_count) {
    at.fail(fmt::format("the scene is over by then: it lasts {:g} s",
                        scene.tick_count / scene.tick_rate));
  }
  return static_cast<std::uint32_t>(tick);
}

}  // namespace

void read_script(const Value& list, const OrderContext& context, Scene& scene) {
  std::multimap<std::uint32_t, Value> cues;
  for (const Value& object : list.items(max_cues)) {
    cues.emplace(read_tick(object.require("at"), scene), object);
  }
  ScriptReader reader(context, scene);
  for (const auto& [tick, object] : cues) reader.read(object, tick);
}

}  // namespace throng::io
