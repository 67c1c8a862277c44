#include "crowd/orders/march/shapes.hpp"

#include "crowd/orders/march/membership.hpp"
#include "throng/detail/formation.hpp"

namespace throng::sim {

namespace {

// Between the centres of neighbours, in radii.
constexpr float default_spacing = 3;
constexpr float vehicle_spacing = 4;
// How many times as wide as deep a line is, and as deep as wide a column.
constexpr float line_ratio = 6;
constexpr float column_ratio = 5;

bool keeps_present_shape(const GroupOptions& options) {
  return options.shape == FormationShape::present && options.slots.empty();
}

void centre(std::span<Vec2> points) {
  const Vec2 first = points.front();
  Vec2 mean;
  for (const Vec2 point : points) mean += (point - first) * (1 / static_cast<float>(points.size()));
  for (Vec2& point : points) point = tame(point - first - mean);
}

/// The march that all the agents are on, if there is one.
const March* common_march(const Orders& orders, std::span<const AgentId> agents) {
  const OrderId id = orders.queues.current(agents.front().index).id;
  const auto is_on_it = [&](AgentId agent) {
    const Order& order = orders.queues.current(agent.index);
    return order.id == id && order.as<Formation>() != nullptr;
  };
  const March* march = std::ranges::all_of(agents, is_on_it) ? find_march(orders, id) : nullptr;
  return march != nullptr && !march->track.empty() ? march : nullptr;
}

/// How the agents stand, from their centre, in the frame of the new order. Those on the march count
/// as in their slots, so that a rock that they are passing leaves no mark on their shape.
Array<Vec2> present_shape(const Orders& orders, std::span<const AgentId> agents,
                          bool in_own_frame) {
  Array<Vec2> shape(orders.store.memory);
  const March* march = common_march(orders, agents);
  const bool had_front =
      march != nullptr && orders.queues.current(agents.front().index).as<Formation>()->wheels;
  const Vec2 old_front = march != nullptr ? march->track.at(march->guide.station).front : Vec2{};
  Vec2 facings;
  for (const AgentId id : agents) {
    const HotAgent& agent = orders.store.agent(id.index);
    shape.push_back(march != nullptr
                        ? rotate(old_front, orders.current(agent).as<Formation>()->offset)
                        : agent.place.at);
    facings +=
        agent.walks() || agent.has(flag::vehicle) ? agent.facing : orders.store.cold_of(agent).face;
  }
  centre(shape);
  if (!in_own_frame) return shape;
  const Vec2 front = had_front ? old_front : unit_or(facings, {0, 1});
  for (Vec2& offset : shape) offset = tame(seen_from(front, offset));
  return shape;
}

std::uint32_t files_of(const GroupOptions& options, std::uint32_t count) {
  if (options.files != 0 || options.shape == FormationShape::wedge)
    return options.files != 0 ? options.files : count;
  const float ratio = options.shape == FormationShape::line     ? line_ratio
                      : options.shape == FormationShape::column ? 1 / column_ratio
                                                                : 1;
  const auto rounded = [](float value) {
    return std::max(static_cast<std::uint32_t>(std::floor(value + 0.5F)), 1U);
  };
  const float side = std::sqrt(static_cast<float>(count));
  if (ratio < 1) return rounded(side * std::sqrt(ratio));
  const std::uint32_t ranks = rounded(side / std::sqrt(ratio));
  return (count + ranks - 1) / ranks;
}

/// Rank by rank from the front. A short last rank stands in the files nearest the middle.
void add_ranks(const GroupOptions& options, std::uint32_t count, float spacing,
               Array<Vec2>& slots) {
  const std::uint32_t files = std::min(files_of(options, count), count);
  for (std::uint32_t rank = 0; slots.size() < count; ++rank) {
    const std::uint32_t width =
        options.shape == FormationShape::wedge ? std::min(rank + 1, files) : files;
    const std::uint32_t filled = std::min(width, count - count_of(slots));
    const std::uint32_t first = (width - filled) / 2;
    for (std::uint32_t file = first; file < first + filled; ++file) {
      slots.push_back(Vec2{-static_cast<float>(rank),
                           static_cast<float>(file) - static_cast<float>(width - 1) / 2} *
                      spacing);
    }
  }
  // The goal is the middle of its outline.
  const float depth = -slots.back().x;
  for (Vec2& slot : slots) slot = tame(slot + Vec2{depth / 2, 0});
}

}  // namespace

Status check_formation(const GroupOptions& options, std::size_t members) {
  Check check;
  check
      .within("shape", static_cast<std::uint32_t>(options.shape), 0,
              static_cast<std::uint32_t>(FormationShape::wedge))
      .not_negative("spacing", options.spacing)
      .point("facing", options.facing);
  for (const FormationSlot& slot : options.slots)
    check.point("a slot", {slot.ahead, 0, slot.right});
  if (check.failed()) return check.status();
  if (options.facing != Vec3{} && unit_or(flat(options.facing), {}) == Vec2{}) {
    return fail(ErrorCode::invalid_argument, "facing has no length, seen from above");
  }
  if (options.slots.empty()) return {};
  if (options.shape != FormationShape::present) {
    return fail(ErrorCode::invalid_argument, "a formation takes a shape or slots, not both");
  }
  if (options.slots.size() >= members) return {};
  return fail(ErrorCode::invalid_argument, "the group has %zu agents, but only %zu slots", members,
              options.slots.size());
}

Formation formation_for(const Move& move, const GroupOptions& options) {
  Formation formation{move, {}, unit_or(flat(options.facing), {}), detail::wheels(options)};
  if (!keeps_present_shape(options)) formation.reseating = Reseating::freely;
  if (options.fixed_slots) formation.reseating = Reseating::never;
  return formation;
}

Array<Vec2> lay_out_slots(const Orders& orders, std::span<const AgentId> agents,
                          const GroupOptions& options) {
  Array<Vec2> shape = present_shape(orders, agents, detail::wheels(options));
  if (keeps_present_shape(options)) return shape;
  const std::uint32_t count = count_of(agents);
  Array<Vec2> offsets(orders.store.memory);
  if (options.slots.empty()) {
    float usual = 0;
    for (const AgentId id : agents) {
      const HotAgent& agent = orders.store.agent(id.index);
      usual = std::max(
          usual, agent.radius * (agent.has(flag::vehicle) ? vehicle_spacing : default_spacing));
    }
    add_ranks(options, count, options.spacing > 0 ? options.spacing : usual, offsets);
  } else {
    for (const FormationSlot& slot : options.slots.first(count))
      offsets.push_back({slot.ahead, slot.right});
  }
  if (options.fixed_slots) return offsets;
  Array<Numbered> places(orders.store.memory);
  Array<Numbered> slots(orders.store.memory);
  for (std::uint32_t k = 0; k < count; ++k) {
    places.push_back({shape[k], k});
    slots.push_back({offsets[k], k});
  }
  match_slots(places, slots);
  for (std::uint32_t k = 0; k < count; ++k) offsets[places[k].number] = slots[k].at;
  return offsets;
}

}  // namespace throng::sim
