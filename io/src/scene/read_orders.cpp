// The orders of an agent or a group. One key names the order, and its options stand beside it.
#include <fmt/format.h>

#include <array>

#include "scene/readers.hpp"

namespace throng::io {
namespace {

constexpr std::size_t max_queued_orders = 1024;

// What the key that names an order gives.

void read_aim(const Value& value, const OrderContext& /*context*/, GoalOrder& order) {
  order.goal = value.point();
}

void read_aim(const Value& value, const OrderContext& context, RouteOrder& order) {
  for (const Value& point : value.items(Crowd::max_route_points)) {
    order.points.push_back(point.point());
  }
  if (order.points.empty()) value.fail("a route needs at least one point");
  order.options.pass_distance *= context.scale;
}

void read_aim(const Value& value, const OrderContext& context, PatrolOrder& order) {
  for (const Value& point : value.items(Crowd::max_route_points)) {
    order.points.push_back(point.point());
  }
  if (order.points.size() < 2) value.fail("a patrol needs at least two points");
  order.options.pass_distance *= context.scale;
}

void read_aim(const Value& value, const OrderContext& /*context*/, WanderOrder& order) {
  order.centre = value.point();
}

void read_aim(const Value& value, const OrderContext& context, ChaseOrder& order) {
  order.quarry = context.roster.agent(value);
}

void read_aim(const Value& value, const OrderContext& /*context*/, VelocityOrder& order) {
  order.velocity = value.point();
}

void read_aim(const Value& value, const OrderContext& /*context*/, FleeOrder& order) {
  order.layer = value.text();
}

void read_aim(const Value& value, const OrderContext& context, EngageOrder& order) {
  order.target = context.roster.agent(value);
}

void read_aim(const Value& value, const OrderContext& context, FollowOrder& order) {
  order.leader = context.roster.agent(value);
}

void read_aim(const Value& value, const OrderContext& /*context*/, GroupOrder& order) {
  order.goal = value.point();
}

// The keys of each order's options.

template <class Options>
void add_path_keys(Keys& keys, Options& options) {
  keys.field("max_length", options.max_length)
      .field("partial", options.partial)
      .field("speed", options.speed);
}

template <class Options>
void add_leash_keys(Keys& keys, Options& options) {
  keys.field("leash", options.leash)
      .on("post", [&options](const Value& post) { options.post = post.point(); })
      .field("go_home", options.go_home);
}

void add_option_keys(Keys& keys, MoveOptions& options) {
  add_path_keys(keys.field("stop_distance", options.stop_distance), options);
}

void add_option_keys(Keys& keys, RouteOptions& options) {
  keys.field("pass_distance", options.pass_distance).field("stop_distance", options.stop_distance);
  add_path_keys(keys, options);
}

void add_option_keys(Keys& keys, ChaseOptions& options) {
  keys.field("reach", options.reach)
      .field("end_on_arrival", options.end_on_arrival)
      .field("surround", options.surround)
      .field("arc", options.arc)
      .field("arc_direction", options.arc_direction);
  add_leash_keys(keys, options);
  add_path_keys(keys, options);
}

void add_option_keys(Keys& /*keys*/, VelocityOptions& /*options*/) {}

void add_option_keys(Keys& keys, FleeOptions& options) {
  keys.field("safe_distance", options.safe_distance).field("speed", options.speed);
}

void add_option_keys(Keys& keys, EngageOptions& options) {
  keys.field("min_range", options.min_range)
      .field("max_range", options.max_range)
      .field("needs_sight", options.needs_sight)
      .field("speed", options.speed);
  add_leash_keys(keys, options);
}

void add_option_keys(Keys& keys, FollowOptions& options) {
  keys.field("behind", options.behind).field("right", options.right).field("speed", options.speed);
}

void add_option_keys(Keys& keys, GroupOptions& options) {
  keys.field("keep_formation", options.keep_formation).field("match_pace", options.match_pace);
  keys.on("shape", one_of(options.shape, {"present", "line", "column", "box", "wedge"}))
      .field("files", options.files)
      .field("spacing", options.spacing)
      .field("facing", options.facing)
      .field("fixed_slots", options.fixed_slots);
  add_path_keys(keys, options);
}

void add_option_keys(Keys& keys, PatrolOptions& options) {
  keys.field("to_and_fro", options.to_and_fro)
      .field("from_nearest", options.from_nearest)
      .field("pause", options.pause)
      .field("pass_distance", options.pass_distance)
      .field("speed", options.speed);
}

void add_option_keys(Keys& keys, WanderOptions& options) {
  keys.field("range", options.range)
      .field("min_pause", options.min_pause)
      .field("max_pause", options.max_pause)
      .field("wander_seed", options.seed)
      .field("speed", options.speed);
}

template <class Order>
void add_keys_of(Keys& keys, Order& order) {
  add_option_keys(keys, order.options);
}

void add_keys_of(Keys& keys, GroupOrder& order) {
  add_option_keys(keys, order.options);
  keys.on("slots", [&order](const Value& list) {
    for (const Value& object : list.items(Scene::max_agents)) {
      FormationSlot& slot = order.slots.emplace_back();
      Keys().field("ahead", slot.ahead).field("right", slot.right).read(object);
    }
    if (order.slots.empty()) list.fail("a formation needs at least one slot");
  });
}

struct OrderKind {
  std::string_view key;
  SceneOrder (*blank)();
};

template <class Order>
SceneOrder blank_order() {
  return Order{};
}

constexpr std::array<OrderKind, 10> order_kinds{{
    {"goal", blank_order<GoalOrder>},
    {"route", blank_order<RouteOrder>},
    {"chase", blank_order<ChaseOrder>},
    {"velocity", blank_order<VelocityOrder>},
    {"flees", blank_order<FleeOrder>},
    {"engage", blank_order<EngageOrder>},
    {"follow", blank_order<FollowOrder>},
    {"group_goal", blank_order<GroupOrder>},
    {"patrol", blank_order<PatrolOrder>},
    {"wander", blank_order<WanderOrder>},
}};

std::string explain_stray_option(std::string_view name) {
  if (name == "speed")
    return R"(this option needs an order other than "velocity"; did you mean "max_speed"?)";
  std::vector<std::string_view> owners;
  for (const OrderKind& kind : order_kinds) {
    Keys keys;
    SceneOrder blank = kind.blank();
    std::visit([&](auto& order) { add_keys_of(keys, order); }, blank);
    if (keys.has(name)) owners.push_back(kind.key);
  }
  if (owners.empty()) return {};
  return fmt::format(R"(this option goes only with "{}")", fmt::join(owners, R"(" or ")"));
}

/// Appends the order that `object` gives, if any. The keys point into it, so they must be read
/// before the list grows again.
bool start_order(Keys& keys, const Value& object, const OrderContext& context,
                 std::vector<SceneOrder>& orders) {
  keys.explain_with(explain_stray_option);
  std::string_view given;
  for (const OrderKind& kind : order_kinds) {
    keys.allow(kind.key);
    const std::optional<Value> value = object.find(kind.key);
    if (!value) continue;
    if (!given.empty()) {
      value->fail(fmt::format(R"("{}" is an order too; put later orders under "then")", given));
    }
    given = kind.key;
    const auto start = [&](auto& order) {
      read_aim(*value, context, order);
      add_keys_of(keys, order);
    };
    std::visit(start, orders.emplace_back(kind.blank()));
  }
  return !given.empty();
}

void read_queued_orders(const Value& list, const OrderContext& context,
                        std::vector<SceneOrder>& orders) {
  for (const Value& object : list.items(max_queued_orders)) {
    Keys keys;
    const bool started = start_order(keys, object, context, orders);
    keys.read(object);
    if (!started) object.fail("expected an order");
    std::visit([](auto& order) { order.options.queue = true; }, orders.back());
  }
}

template <class Options>
Keys::Reader attack_of(SceneWatch& watch) {
  return [&watch](const Value& object) {
    if (watch.attack.index() != 0) object.fail(R"(give only one of "chase" and "engage")");
    Keys keys;
    add_option_keys(keys, watch.attack.emplace<Options>());
    keys.read(object);
  };
}

}  // namespace

void add_watch_key(Keys& keys, const OrderContext& context, Scene& scene, SceneAgent& agent) {
  keys.on("watches", [&](const Value& object) {
    agent.watch = static_cast<std::uint32_t>(scene.watches.size());
    SceneWatch& watch = scene.watches.emplace_back();
    WatchOptions& options = watch.options;
    options.range *= context.scale;
    Keys()
        .field("range", options.range)
        .field("mask", options.mask)
        .field("view_angle", options.view_angle)
        .field("needs_sight", options.needs_sight)
        .field("lose_range", options.lose_range)
        .field("memory", options.memory)
        .on("chase", attack_of<ChaseOptions>(watch))
        .on("engage", attack_of<EngageOptions>(watch))
        .read(object);
  });
}

void add_order_keys(Keys& keys, const Value& object, const OrderContext& context,
                    std::vector<SceneOrder>& orders) {
  start_order(keys, object, context, orders);
  keys.on("then", [&](const Value& list) { read_queued_orders(list, context, orders); });
}

}  // namespace throng::io
