#include "crowd/save/format_1.hpp"

namespace throng::sim {

namespace {

struct FlatAgent {
  std::uint64_t user_data;
  AgentId id;
  Vec3 position;
  Vec2 velocity;
  Vec2 facing;
  Vec2 turning_to;
  std::array<float, 10> numbers;
  std::uint32_t switches;
  std::int32_t priority;
  std::uint32_t collision_layers;
  std::uint32_t collision_mask;
  std::uint32_t filter;
  std::uint32_t avoidance;
  AgentState state;
  std::uint32_t paused;
  std::uint32_t spare;
};
static_assert(sizeof(FlatAgent) == 128);

constexpr std::array flat_numbers{
    &AgentDef::radius,          &AgentDef::height,         &AgentDef::max_speed,
    &AgentDef::acceleration,    &AgentDef::braking,        &AgentDef::mass,
    &AgentDef::neighbour_range, &AgentDef::shortcut_range, &AgentDef::separation_weight,
    &AgentDef::turn_speed};
/// From the lowest bit up.
constexpr std::array flat_switches{
    &AgentDef::anticipate_turns, &AgentDef::avoid_others,     &AgentDef::separate,
    &AgentDef::take_shortcuts,   &AgentDef::improve_topology, &AgentDef::take_turns,
    &AgentDef::go_round,         &AgentDef::immovable,        &AgentDef::host_moved,
    &AgentDef::holds_post,       &AgentDef::manual_links};

struct FlatOrder {
  enum Kind : std::uint32_t { walk, formation, chase, surround, follow, engage, velocity, flee };
  enum Switch : std::uint32_t { partial = 1, ends_on_arrival = 2, paced = 4, needs_sight = 8 };

  bool has(Switch which) const { return (switches & which) != 0; }

  OrderId id;
  Kind kind;
  std::uint32_t switches;
  Vec3 point;  ///< The goal, the velocity, or a leash's post.
  AgentId target;
  LayerId layer;
  float stop_distance;
  float pass_distance;
  float max_length;
  Vec2 offset;  ///< In a formation or behind a leader. For a ring, the arc's direction.
  float arc;
  float leash;
  float pace;
  float width;
  float safe_distance;
  float min_range;
  float max_range;
  std::uint32_t spare;
};
static_assert(sizeof(FlatOrder) == 96);

AgentDef def_of(const FlatAgent& flat) {
  AgentDef def{.priority = flat.priority,
               .collision_layers = flat.collision_layers,
               .collision_mask = flat.collision_mask,
               .filter = {flat.filter},
               .avoidance = {flat.avoidance},
               .user_data = flat.user_data};
  for (std::size_t k = 0; k < flat_numbers.size(); ++k) def.*flat_numbers[k] = flat.numbers[k];
  for (std::size_t k = 0; k < flat_switches.size(); ++k) {
    def.*flat_switches[k] = (flat.switches >> k & 1) != 0;
  }
  return def;
}

/// An unknown kind gives `NoOrder`, which no check accepts.
OrderKind kind_of(const FlatOrder& flat, Vec3 position) {
  Move move{.goal = flat.point,
            .max_length = flat.max_length,
            .width = flat.width,
            .partial = flat.has(FlatOrder::partial)};
  const Pursuit pursuit{flat.target};
  switch (flat.kind) {
    case FlatOrder::walk:
      move.stop_distance = flat.stop_distance;
      move.pass_distance = flat.pass_distance;
      return move;
    case FlatOrder::formation:
      return Formation{move, flat.offset};
    case FlatOrder::chase:
    case FlatOrder::surround:
      return Chase{{pursuit, {flat.leash, flat.point}},
                   flat.stop_distance,
                   flat.max_length,
                   flat.arc,
                   flat.offset,
                   flat.kind == FlatOrder::surround,
                   flat.has(FlatOrder::partial),
                   flat.has(FlatOrder::ends_on_arrival)};
    case FlatOrder::follow:
      return Follow{pursuit, -flat.offset.x, flat.offset.z};
    case FlatOrder::engage:
      return Engage{{pursuit, {.post = position}},
                    flat.min_range,
                    flat.max_range,
                    flat.has(FlatOrder::needs_sight)};
    case FlatOrder::velocity:
      return HoldVelocity{flat.point};
    case FlatOrder::flee:
      return Flee{flat.layer, flat.safe_distance};
  }
  return NoOrder{};
}

}  // namespace

void read_format_1(Reader& reader, AgentRecord& record, AgentDef& def, Array<Order>& orders) {
  const auto flat = reader.value<FlatAgent>();
  record = {flat.id,         flat.position, flat.velocity,   flat.facing,
            flat.turning_to, flat.state,    flat.paused != 0};
  def = def_of(flat);
  Array<FlatOrder> flat_orders(orders.get_allocator());
  reader(flat_orders);
  orders.clear();
  for (const FlatOrder& order : flat_orders) {
    orders.push_back(
        {order.id, kind_of(order, flat.position), order.has(FlatOrder::paced) ? order.pace : huge});
  }
}

}  // namespace throng::sim
