// The player's obstacles and doors, and the cues of its script.
#include <fmt/core.h>

#include <algorithm>

#include "files/input_file.hpp"
#include "throng/io/player.hpp"

namespace throng::io {
namespace {

Error not_in_scene(const char* thing) {
  return {ErrorCode::invalid_argument, fmt::format("its {} is not in the scene", thing)};
}

}  // namespace

Status Player::add_obstacles_and_doors() {
  for (const auto& [name, volume] : scene_.obstacles) {
    const Status status = apply(ObstacleChange{name, volume});
    if (!status) return at_place("obstacles." + name, status.error());
  }
  for (const auto& [name, door] : scene_.doors) {
    const Result<DoorId> id = crowd_.add_door(door.polygons);
    const Status status = id ? crowd_.set_door_open(*id, door.open) : id.error();
    if (!status) return at_place("doors." + name, status.error());
    doors_.push_back(*id);
  }
  return {};
}

std::vector<Volume> Player::obstacles() const {
  std::vector<Volume> volumes;
  volumes.reserve(obstacles_.size());
  for (const ObstacleId id : crowd_.obstacles()) volumes.push_back(*crowd_.obstacle(id));
  return volumes;
}

std::vector<PolygonRef> Player::closed_polygons() const {
  std::vector<PolygonRef> closed;
  for (const DoorId id : crowd_.doors()) {
    const DoorInfo door = *crowd_.door(id);
    if (!door.open) closed.insert(closed.end(), door.polygons.begin(), door.polygons.end());
  }
  return closed;
}

std::string_view Player::obstacle_name(ObstacleId obstacle) const {
  const auto found = obstacle_names_.find({obstacle.index, obstacle.generation});
  return found != obstacle_names_.end() ? found->second : std::string_view();
}

// The scene's agents and doors have the handles from 0 on.
std::optional<Culprit> Player::culprit(const Cause& cause) const {
  if (const std::uint32_t i = cause.agent.index; i < agents_.size() && agents_[i] == cause.agent)
    return Culprit{i, scene_.agents[i].name};
  if (const std::uint32_t i = cause.door.index; i < doors_.size() && doors_[i] == cause.door)
    return Culprit{i, scene_.doors[i].name};
  if (!obstacle_names_.contains({cause.obstacle.index, cause.obstacle.generation})) return {};
  return Culprit{cause.obstacle.index, std::string(obstacle_name(cause.obstacle))};
}

Status Player::play_cues() {
  for (; next_cue_ < scene_.script.size() && scene_.script[next_cue_].tick <= tick_; ++next_cue_) {
    if (Status status = play(scene_.script[next_cue_]); !status) return status;
  }
  return {};
}

Status Player::play(const Cue& cue) {
  const Status status =
      std::visit([this](const auto& change) { return apply(change); }, cue.change);
  return status ? status : at_place(cue.place, status.error());
}

Status Player::apply(const AgentChange& change) {
  const auto is_unknown = [&](std::uint32_t agent) { return agent >= agents_.size(); };
  if (std::ranges::any_of(change.agents, is_unknown)) return not_in_scene("agent");
  for (const SceneOrder& order : change.orders) {
    if (Status status = give(change.agents, order); !status) return status;
  }
  for (const std::uint32_t agent : change.agents) {
    const Status status = apply(change, agent);
    if (!status) return at_place(fmt::format("agent {}", agent), status.error());
  }
  return {};
}

Status Player::apply(const AgentChange& change, std::uint32_t agent) {
  using Kind = AgentChange::Kind;
  const AgentId id = agents_[agent];
  if (!crowd_.contains(id)) return {};
  if (const auto scripted = scripted_agents_.find(agent); scripted != scripted_agents_.end()) {
    if (change.kind == Kind::stop) scripted->second.points.clear();
    if (change.kind == Kind::pause) scripted->second.paused = true;
    if (change.kind == Kind::resume) scripted->second.paused = false;
  }
  switch (change.kind) {
    case Kind::order:
      break;
    case Kind::stop:
      return crowd_.stop(id);
    case Kind::pause:
      return crowd_.pause(id);
    case Kind::resume:
      return crowd_.resume(id);
    // A script cannot know who is on a link by now, so it passes over those who are not.
    case Kind::finish_link:
      return crowd_.crossing(id) ? crowd_.finish_link(id) : Status{};
    case Kind::abort_link:
      return crowd_.crossing(id) ? crowd_.abort_link(id) : Status{};
    case Kind::remove:
      return crowd_.remove(id);
    case Kind::teleport:
      return crowd_.teleport(id, change.vector);
    case Kind::face:
      return crowd_.face(id, change.vector);
    case Kind::knock_back:
      return crowd_.knock_back(id, change.vector, change.seconds);
  }
  return {};
}

Status Player::apply(const ObstacleChange& change) {
  const auto known = obstacles_.find(change.name);
  if (known == obstacles_.end()) {
    if (!change.volume) return not_in_scene("obstacle");
    const Result<ObstacleId> id = crowd_.add_obstacle(*change.volume);
    if (!id) return id.error();
    obstacles_[change.name] = *id;
    obstacle_names_[{id->index, id->generation}] = change.name;
    return {};
  }
  const ObstacleId id = known->second;
  if (!change.volume) {
    obstacles_.erase(known);
    return crowd_.remove_obstacle(id);
  }
  return crowd_.move_obstacle(id, *change.volume);
}

Status Player::apply(const DoorChange& change) {
  if (change.door >= doors_.size()) return not_in_scene("door");
  return crowd_.set_door_open(doors_[change.door], change.open);
}

Status Player::apply(const TileChange& change) {
  if (change.tile >= scene_.tiles.size()) return not_in_scene("tile");
  const TileDef tile = scene_.tiles[change.tile].def();
  if (change.present) return scene_.mesh.change_tiles({&tile, 1});
  return scene_.mesh.change_tiles({}, {&tile.key, 1});
}

}  // namespace throng::io
