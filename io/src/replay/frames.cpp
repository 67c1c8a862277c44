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
    count
  };
};

struct BarrierChannel {
  enum : std::uint8_t { base_x, base_y, base_z, volume_sizes, open_doors, closed_doors, count };
};

constexpr std::int32_t none = -1;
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
    frame[MotionChannel::state].push_back(position ? static_cast<std::int32_t>(state) : none);
    frame[MotionChannel::overlaps].push_back(overlaps[index] > visible_overlap ? 1 : 0);
  }
  return frame;
}

void add_purposes(Channels& frame, const RecordedAgents& recorded, const Player& player,
                  const OrderBook& orders) {
  for (std::size_t place = 0; place < recorded.kept.size(); ++place) {
    const AgentId agent = player.agents()[recorded.kept[place]];
    const Vec3 ahead =
        player.crowd().contains(agent) ? player.crowd().agent(agent)->facing : Vec3{};
    frame[MotionChannel::facing].push_back(
        whole(std::atan2(ahead.z, ahead.x) / turn * facings_in_turn));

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

Channels barriers_frame(const Scale& scale, const Floor& floor, const Frame& tick,
                        std::span<const PolygonRef> open_polygons) {
  Channels frame(BarrierChannel::count);
  for (const Volume& volume : tick.obstacles) {
    scale.append(frame, BarrierChannel::base_x, volume.base);
    for (const float size : {volume.height, volume.radius, volume.half_x, volume.half_z}) {
      frame[BarrierChannel::volume_sizes].push_back(scale.length(size));
    }
    frame[BarrierChannel::volume_sizes].push_back(
        whole(std::fmod(volume.yaw, turn) / turn * yaws_in_turn));
  }
  for (const PolygonRef ref : open_polygons)
    frame[BarrierChannel::open_doors].push_back(floor.shape_of(ref));
  for (const PolygonRef ref : tick.closed_polygons) {
    frame[BarrierChannel::closed_doors].push_back(floor.shape_of(ref));
  }
  return frame;
}

}  // namespace throng::io::replay
