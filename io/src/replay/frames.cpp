#include "replay/frames.hpp"

#include <cmath>
#include <numbers>

#include "record/overlap.hpp"

namespace throng::io::replay {
namespace {

struct MotionChannel {
  enum : std::uint8_t {
    position_x,
    position_y,
    position_z,
    velocity_x,
    velocity_z,
    state,
    overlaps,
    facing,
    order_kind,
    order_target,
    goal_x,
    goal_z,
    ending,
    reason,
    culprit,
    held_since,
    count
  };
};

struct BarrierChannel {
  enum : std::uint8_t {
    base_x,
    base_y,
    base_z,
    volume_sizes,
    obstacle_names,
    door_shapes,
    door_is_open,
    door_names,
    count
  };
};

constexpr std::int32_t none = -1;
/// In place of a state. To the crowd such an agent is `idle`, however fast it runs.
constexpr std::int32_t moved_by_host = -2;
constexpr double facings_in_turn = 32;
constexpr double yaws_in_turn = 4096;
constexpr double turn = 2 * std::numbers::pi;

/// Whom or what an order is about.
struct Aim {
  std::int32_t target = none;  ///< An agent's index in the scene, or a layer's.
  Vec3 goal;
};

struct FindAim {
  const Scene& scene;

  Aim operator()(const GoalOrder& order) const { return {none, order.goal}; }
  Aim operator()(const GroupOrder& order) const { return {none, order.goal}; }
  Aim operator()(const RouteOrder& order) const {
    return {none, order.points.empty() ? Vec3{} : order.points.back()};
  }
  Aim operator()(const PatrolOrder& /*order*/) const { return {}; }
  Aim operator()(const WanderOrder& order) const { return {none, order.centre}; }
  Aim operator()(const ChaseOrder& order) const { return {whole(order.quarry)}; }
  Aim operator()(const EngageOrder& order) const { return {whole(order.target)}; }
  Aim operator()(const FollowOrder& order) const { return {whole(order.leader)}; }
  Aim operator()(const VelocityOrder& /*order*/) const { return {}; }
  Aim operator()(const FleeOrder& order) const {
    for (std::size_t i = 0; i < scene.layers.size(); ++i) {
      if (scene.layers[i].def.name == order.layer) return {static_cast<std::int32_t>(i)};
    }
    return {};
  }
};

std::int32_t shown_state(const SceneAgent& agent, AgentState state) {
  const bool is_stopped = state == AgentState::paused || state == AgentState::off_mesh;
  return agent.def.host_moved && !is_stopped ? moved_by_host : static_cast<std::int32_t>(state);
}

/// The culprit is the number of a door's or an obstacle's name, or else an agent's index.
void add_cause(Channels& frame, const Cause& cause, const BarrierNames& names,
               const Player& player) {
  std::int32_t blamed = none;
  if (const std::optional<Culprit> culprit = player.culprit(cause))
    blamed = cause.agent ? whole(culprit->index) : names.number_of(culprit->name);
  const double since = player.tick() - cause.seconds * player.scene().tick_rate;
  frame[MotionChannel::reason].push_back(static_cast<std::int32_t>(cause.reason));
  frame[MotionChannel::culprit].push_back(blamed);
  frame[MotionChannel::held_since].push_back(cause.reason == Reason::none ? 0 : whole(since));
}

}  // namespace

Frame positions_of(const Frame& tick) {
  Frame frame{.tick = tick.tick, .positions = tick.positions};
  for (std::optional<Vec3>& position : frame.positions) {
    const auto [x, y, z] = position.value_or(Vec3{});
    if (!(std::fabs(x) + std::fabs(y) + std::fabs(z) <= 3 * max_coordinate)) position.reset();
  }
  return frame;
}

Channels motion_frame(const RecordedAgents& recorded, const Frame& tick,
                      std::span<const float> overlaps) {
  Channels frame(MotionChannel::count);
  for (const std::uint32_t index : recorded.kept) {
    const std::optional<Vec3>& position = tick.positions[index];
    const Vec3 velocity =
        position && index < tick.velocities.size() ? tick.velocities[index] : Vec3{};
    const AgentState state = index < tick.states.size() ? tick.states[index] : AgentState::idle;
    recorded.scale.append(frame, MotionChannel::position_x, position.value_or(Vec3{}));
    frame[MotionChannel::velocity_x].push_back(recorded.scale.speed(velocity.x));
    frame[MotionChannel::velocity_z].push_back(recorded.scale.speed(velocity.z));
    frame[MotionChannel::state].push_back(
        position ? shown_state(recorded.scene.agents[index], state) : none);
    frame[MotionChannel::overlaps].push_back(overlaps[index] > visible_overlap ? 1 : 0);
  }
  return frame;
}

void add_purposes(Channels& frame, const RecordedAgents& recorded, const BarrierNames& names,
                  const Player& player, const OrderBook& orders) {
  for (std::size_t place = 0; place < recorded.kept.size(); ++place) {
    const AgentId id = player.agents()[recorded.kept[place]];
    const AgentInfo agent = player.crowd().contains(id) ? *player.crowd().agent(id) : AgentInfo{};
    frame[MotionChannel::facing].push_back(
        whole(std::atan2(agent.facing.z, agent.facing.x) / turn * facings_in_turn));
    add_cause(frame, agent.cause, names, player);

    const OrderBook::Entry& entry = orders.entry(place);
    const Aim aim =
        entry.order != nullptr ? std::visit(FindAim{recorded.scene}, *entry.order) : Aim{};
    frame[MotionChannel::order_kind].push_back(
        entry.order != nullptr ? static_cast<std::int32_t>(entry.order->index()) : none);
    frame[MotionChannel::order_target].push_back(aim.target);
    frame[MotionChannel::goal_x].push_back(recorded.scale.x(aim.goal));
    frame[MotionChannel::goal_z].push_back(recorded.scale.z(aim.goal));
    frame[MotionChannel::ending].push_back(entry.ending ? static_cast<std::int32_t>(*entry.ending)
                                                        : none);
  }
}

Channels barriers_frame(const Scale& scale, const Floor& floor, const BarrierNames& names,
                        const Frame& tick, const Player* player) {
  Channels frame(BarrierChannel::count);
  for (const Volume& volume : tick.obstacles) {
    scale.append(frame, BarrierChannel::base_x, volume.base);
    for (const float size : {volume.height, volume.radius, volume.half_x, volume.half_z}) {
      frame[BarrierChannel::volume_sizes].push_back(scale.length(size));
    }
    frame[BarrierChannel::volume_sizes].push_back(
        whole(std::fmod(volume.yaw, turn) / turn * yaws_in_turn));
  }
  const auto add_door = [&](std::span<const PolygonRef> polygons, bool is_open) {
    for (const PolygonRef polygon : polygons) {
      frame[BarrierChannel::door_shapes].push_back(floor.shape_of(polygon));
      frame[BarrierChannel::door_is_open].push_back(is_open ? 1 : 0);
      frame[BarrierChannel::door_names].push_back(names.door_on(polygon));
    }
  };
  add_door(tick.closed_polygons, false);
  if (player == nullptr) return frame;
  const Crowd& crowd = player->crowd();
  for (const DoorId id : crowd.doors()) {
    if (const DoorInfo door = *crowd.door(id); door.open) add_door(door.polygons, true);
  }
  for (const ObstacleId id : crowd.obstacles())
    frame[BarrierChannel::obstacle_names].push_back(names.number_of(player->obstacle_name(id)));
  return frame;
}

}  // namespace throng::io::replay
