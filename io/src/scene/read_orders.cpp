// The orders of an agent or a group. One key names the order, and its options stand beside it.
#include <fmt/core.h>

#include <array>

#include "scene/readers.hpp"

namespace throng::io {
namespace {

constexpr std::size_t max_queued_orders = 1024;

template <class Options>
void add_path_keys(Keys& keys, Options& options) {
  keys.field("max_length", options.max_length).field("partial", options.partial);
}

void start_goal(const Value& value, Keys& keys, SceneOrder& slot) {
  auto& order = slot.emplace<GoalOrder>();
  order.goal = value.point();
  add_path_keys(keys.field("stop_distance", order.options.stop_distance), order.options);
}

void start_route(const Value& value, Keys& keys, SceneOrder& slot) {
  auto& order = slot.emplace<RouteOrder>();
  for (const Value& point : value.items(Crowd::max_route_points)) {
    order.points.push_back(point.point());
  }
  if (order.points.empty()) value.fail("a route needs at least one point");
  keys.field("pass_distance", order.options.pass_distance)
      .field("stop_distance", order.options.stop_distance);
  add_path_keys(keys, order.options);
}

void start_chase(const Value& value, Keys& keys, SceneOrder& slot) {
  auto& order = slot.emplace<ChaseOrder>();
  value.read(order.quarry);
  ChaseOptions& options = order.options;
  keys.field("reach", options.reach)
      .field("end_on_arrival", options.end_on_arrival)
      .field("surround", options.surround)
      .field("arc", options.arc)
      .field("arc_direction", options.arc_direction)
      .field("leash", options.leash)
      .on("post", [&options](const Value& post) { options.post = post.point(); });
  add_path_keys(keys, options);
}

void start_following(const Value& value, Keys& keys, SceneOrder& slot) {
  auto& order = slot.emplace<FollowOrder>();
  value.read(order.leader);
  keys.field("behind", order.options.behind).field("right", order.options.right);
}

void start_group_goal(const Value& value, Keys& keys, SceneOrder& slot) {
  auto& order = slot.emplace<GroupOrder>();
  order.goal = value.point();
  keys.field("keep_formation", order.options.keep_formation)
      .field("match_pace", order.options.match_pace);
  add_path_keys(keys, order.options);
}

void start_velocity(const Value& value, Keys& /*keys*/, SceneOrder& slot) {
  slot.emplace<VelocityOrder>().velocity = value.point();
}

void start_flight(const Value& value, Keys& keys, SceneOrder& slot) {
  auto& order = slot.emplace<FleeOrder>();
  order.layer = value.text();
  keys.field("safe_distance", order.options.safe_distance);
}

void start_engagement(const Value& value, Keys& keys, SceneOrder& slot) {
  auto& order = slot.emplace<EngageOrder>();
  value.read(order.target);
  keys.field("min_range", order.options.min_range)
      .field("max_range", order.options.max_range)
      .field("needs_sight", order.options.needs_sight);
}

struct OrderKind {
  std::string_view key;
  /// Reads the key's own value, and adds the keys of the order's options.
  void (*start)(const Value& value, Keys& keys, SceneOrder& slot);
};

constexpr std::array<OrderKind, 8> order_kinds{{
    {"goal", start_goal},
    {"route", start_route},
    {"chase", start_chase},
    {"velocity", start_velocity},
    {"flees", start_flight},
    {"engage", start_engagement},
    {"follow", start_following},
    {"group_goal", start_group_goal},
}};

/// Appends the order that `object` gives, if any. The keys point into it, so they must be read
/// before the list grows again.
bool start_order(Keys& keys, const Value& object, std::vector<SceneOrder>& orders) {
  std::string_view given;
  for (const OrderKind& kind : order_kinds) {
    keys.allow(kind.key);
    const std::optional<Value> value = object.find(kind.key);
    if (!value) continue;
    if (!given.empty()) {
      value->fail(fmt::format(R"("{}" is an order too; put later orders under "then")", given));
    }
    given = kind.key;
    kind.start(*value, keys, orders.emplace_back());
  }
  return !given.empty();
}

void read_queued_orders(const Value& list, std::vector<SceneOrder>& orders) {
  for (const Value& object : list.items(max_queued_orders)) {
    Keys keys;
    const bool started = start_order(keys, object, orders);
    keys.read(object);
    if (!started) object.fail("expected an order");
    std::visit([](auto& order) { order.options.queue = true; }, orders.back());
  }
}

}  // namespace

void add_order_keys(Keys& keys, const Value& object, std::vector<SceneOrder>& orders) {
  start_order(keys, object, orders);
  keys.on("then", [&orders](const Value& list) { read_queued_orders(list, orders); });
}

}  // namespace throng::io
