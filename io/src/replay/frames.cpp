#include "replay/frames.hpp"

#include <cmath>
#include <numbers>

#include "record/overlap.hpp"

namespace throng::io::replay {
namespace {

struct MotionLane {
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

struct BarrierLane {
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

Lanes motion_frame(const Cast& cast, const Frame& tick, std::span<const float> overlaps) {
  Lanes frame(MotionLane::count);
  for (const std::uint32_t index : cast.kept) {
    const std::optional<Vec3>& position = tick.positions[index];
    const Vec3 velocity =
        position && index < tick.velocities.size() ? tick.velocities[index] : Vec3{};
    const AgentState state = index < tick.states.size() ? tick.states[index] : AgentState::idle;
    cast.scale.append(frame, MotionLane::position_x, position.value_or(Vec3{}));
    frame[MotionLane::velocity_x].push_back(cast.scale.speed(velocity.x));
    frame[MotionLane::velocity_z].push_back(cast.scale.speed(velocity.z));
    frame[MotionLane::state].push_back(position ? static_cast<std::int32_t>(state) : none);
    frame[MotionLane::overlaps].push_back(overlaps[index] > visible_overlap ? 1 : 0);
  }
  return frame;
}

void add_purposes(Lanes& frame, const Cast& cast, const Player& player, const OrderBook& orders) {
  for (std::size_t place = 0; place < cast.kept.size(); ++place) {
    const AgentId agent = player.agents()[cast.kept[place]];
    const Vec3 ahead =
        player.crowd().contains(agent) ? player.crowd().agent(agent)->facing : Vec3{};
    frame[MotionLane::facing].push_back(
        whole(std::atan2(ahead.z, ahead.x) / turn * facings_in_turn));

    const OrderBook::Entry& entry = orders.entry(place);
    const Aim aim = entry.order != nullptr ? std::visit(FindAim{cast.scene}, *entry.order) : Aim{};
    frame[MotionLane::order_kind].push_back(
        entry.order != nullptr ? static_cast<std::int32_t>(entry.order->index()) : none);
    frame[MotionLane::order_target].push_back(aim.target);
    frame[MotionLane::goal_x].push_back(cast.scale.x(aim.goal));
    frame[MotionLane::goal_z].push_back(cast.scale.z(aim.goal));
    frame[MotionLane::ending].push_back(entry.ending ? static_cast<std::int32_t>(*entry.ending)
                                                     : none);
  }
}

Lanes barriers_frame(const Scale& scale, const Floor& floor, const Frame& tick,
                     std::span<const PolygonRef> open_polygons) {
  Lanes frame(BarrierLane::count);
  for (const Volume& volume : tick.obstacles) {
    scale.append(frame, BarrierLane::base_x, volume.base);
    for (const float size : {volume.height, volume.radius, volume.half_x, volume.half_z}) {
      frame[BarrierLane::volume_sizes].push_back(scale.length(size));
    }
    frame[BarrierLane::volume_sizes].push_back(
        whole(std::fmod(volume.yaw, turn) / turn * yaws_in_turn));
  }
  for (const PolygonRef ref : open_polygons)
    frame[BarrierLane::open_doors].push_back(floor.shape_of(ref));
  for (const PolygonRef ref : tick.closed_polygons) {
    frame[BarrierLane::closed_doors].push_back(floor.shape_of(ref));
  }
  return frame;
}

}  // namespace throng::io::replay
