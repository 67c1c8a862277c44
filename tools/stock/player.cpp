// The tick, the doors and the script.
#include "stock/player.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace throng::stock {
namespace {

Vec3 mean_of(std::span<const Vec3> points) {
  double x = 0;
  double y = 0;
  double z = 0;
  for (const Vec3 point : points) {
    x += point.x;
    y += point.y;
    z += point.z;
  }
  const auto count = static_cast<double>(std::max<std::size_t>(points.size(), 1));
  return {static_cast<float>(x / count), static_cast<float>(y / count),
          static_cast<float>(z / count)};
}

bool queues(const io::SceneOrder& order) {
  return std::visit([](const auto& given) { return given.options.queue; }, order);
}

}  // namespace

Player::Player(const io::Scene& scene, Crowd crowd)
    : scene_(&scene), crowd_(std::move(crowd)), agents_(scene.agents.size()) {}

Result<Player> Player::create(const io::Scene& scene, dtNavMesh& mesh, const Quality& quality) {
  Result<Crowd> crowd = Crowd::create(scene, mesh, quality);
  if (!crowd) return crowd.error();
  Player player(scene, std::move(*crowd));
  for (std::uint32_t agent = 0; agent < scene.agents.size(); ++agent) {
    if (!scene.agents[agent].emits.empty()) player.emitters_.push_back(agent);
  }
  player.find_switches();
  return player;
}

/// Polygons are found by their places, since a converted mesh has other refs than the scene's.
void Player::find_switches() {
  const auto add = [&](PolygonSwitch& toggle, const PolygonInfo& polygon) {
    std::vector<Vec3> corners;
    for (const PolygonEdge& edge : polygon.edges) corners.push_back(edge.start);
    toggle.polygons.push_back(crowd_.polygon_at(mean_of(corners)));
  };
  for (const io::Named<io::SceneDoor>& door : scene_->doors) {
    PolygonSwitch& toggle = doors_.emplace_back();
    for (const PolygonRef ref : door.def.polygons) {
      if (const Result<PolygonInfo> polygon = scene_->mesh.polygon(ref)) add(toggle, *polygon);
    }
  }
  for (const io::SceneTile& tile : scene_->tiles) {
    PolygonSwitch& toggle = tiles_.emplace_back();
    for (const PolygonDef& def : tile.polygons) {
      if (const Result<PolygonInfo> polygon = scene_->mesh.polygon(def.ref)) add(toggle, *polygon);
    }
  }
  for (std::size_t i = 0; i < doors_.size(); ++i) set_open(doors_[i], scene_->doors[i].def.open);
}

void Player::set_open(PolygonSwitch& toggle, bool open) {
  if (std::exchange(toggle.open, open) == open) return;
  for (const dtPolyRef polygon : toggle.polygons) {
    if (open) {
      crowd_.open(polygon);
    } else {
      crowd_.close(polygon);
    }
  }
}

void Player::give(std::span<const std::uint32_t> agents, const io::SceneOrder& order) {
  std::vector<Vec3> places;
  for (const std::uint32_t agent : agents) places.push_back(crowd_.position(agent));
  const Vec3 centre = mean_of(places);
  for (std::size_t i = 0; i < agents.size(); ++i) {
    if (scene_->agents[agents[i]].def.host_moved) continue;
    HostAgent& host = agents_[agents[i]];
    if (!queues(order)) {
      host.tasks.clear();
      host.leg = 0;
      host.asked.reset();
    }
    host.tasks.push_back({&order, {places[i].x - centre.x, 0, places[i].z - centre.z}});
  }
}

/// A group is sent together if an order is one for all.
void Player::give_first_orders() {
  const std::vector<io::SceneAgent>& agents = scene_->agents;
  std::vector<std::uint32_t> together;
  for (std::uint32_t agent = 0; agent < agents.size(); ++agent) {
    together.push_back(agent);
    const std::optional<std::uint32_t> group = agents[agent].group;
    const auto is_joint = [](const io::SceneOrder& order) {
      return std::holds_alternative<io::GroupOrder>(order);
    };
    const bool has_fellow = group && agent + 1 < agents.size() && agents[agent + 1].group == group;
    if (has_fellow && std::ranges::any_of(agents[agent].orders, is_joint)) continue;
    for (const io::SceneOrder& order : agents[agent].orders) give(together, order);
    together.clear();
  }
}

void Player::apply(const io::AgentChange& change, std::uint32_t agent) {
  using Kind = io::AgentChange::Kind;
  if (change.kind == Kind::remove) crowd_.remove(agent);
  // The host knows where these are after any cue.
  if (scene_->agents[agent].def.host_moved) return;
  HostAgent& host = agents_[agent];
  if (change.kind == Kind::stop) host.tasks.clear();
  if (change.kind == Kind::pause) host.paused = true;
  if (change.kind == Kind::resume) host.paused = false;
  if (change.kind == Kind::stop || change.kind == Kind::pause) halt(agent);
  if (change.kind == Kind::teleport) {
    crowd_.teleport(agent, change.vector);
    host.asked.reset();
    host.post.reset();
  }
  if (change.kind == Kind::knock_back) {
    const double ticks = std::clamp(std::round(change.seconds * scene_->tick_rate), 1.0,
                                    double{io::Scene::max_ticks});
    const auto rate = static_cast<float>(scene_->tick_rate / ticks);
    host.knock = {change.vector.x * rate, 0, change.vector.z * rate};
    host.knock_ticks = static_cast<std::uint32_t>(ticks);
  }
}

void Player::play_cues() {
  const std::vector<io::Cue>& script = scene_->script;
  for (; next_cue_ < script.size() && script[next_cue_].tick <= tick_; ++next_cue_) {
    const auto* cue = &script[next_cue_].change;
    if (const auto* door = std::get_if<io::DoorChange>(cue)) {
      set_open(doors_[door->door], door->open);
    } else if (const auto* tile = std::get_if<io::TileChange>(cue)) {
      set_open(tiles_[tile->tile], tile->present);
    } else if (const auto* change = std::get_if<io::AgentChange>(cue)) {
      for (const io::SceneOrder& order : change->orders) give(change->agents, order);
      for (const std::uint32_t agent : change->agents) apply(*change, agent);
    }
  }
}

Status Player::step() {
  if (tick_ == 0) give_first_orders();
  play_cues();
  for (std::uint32_t agent = 0; agent < agents_.size(); ++agent) {
    if (crowd_.contains(agent)) direct(agent);
  }
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  Status status = crowd_.update(static_cast<float>(1 / scene_->tick_rate));
  milliseconds_ = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  ++tick_;
  return status;
}

Vec3 Player::position(std::uint32_t agent) const {
  return agents_[agent].post.value_or(crowd_.position(agent));
}

AgentState Player::state(std::uint32_t agent) const {
  const HostAgent& host = agents_[agent];
  const AgentState own = crowd_.state(agent);
  if (own == AgentState::off_mesh || own == AgentState::on_link) return own;
  if (host.knock_ticks > 0) return AgentState::knocked_back;
  if (host.paused) return AgentState::paused;
  if (host.tasks.empty()) return AgentState::idle;
  return host.is_there && own != AgentState::nearest ? AgentState::arrived : own;
}

io::Frame Player::frame() const {
  io::Frame frame{.tick = tick_, .milliseconds = milliseconds_};
  frame.positions.resize(agents_.size());
  for (std::uint32_t agent = 0; agent < agents_.size(); ++agent) {
    if (crowd_.contains(agent)) frame.positions[agent] = position(agent);
    frame.velocities.push_back(crowd_.velocity(agent));
    frame.states.push_back(state(agent));
  }
  for (std::size_t i = 0; i < doors_.size(); ++i) {
    if (doors_[i].open) continue;
    const std::vector<PolygonRef>& closed = scene_->doors[i].def.polygons;
    frame.closed_polygons.insert(frame.closed_polygons.end(), closed.begin(), closed.end());
  }
  return frame;
}

}  // namespace throng::stock
