#include "crowd/orders/rings.hpp"

#include <tuple>

#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Neighbours in a ring, and rings, are this many times two radii apart.
constexpr float ring_spacing = 1.06F;
// A slot lies this many radii inside the reach, so that one who stops a little short is in reach.
constexpr float inside_reach = 0.3F;
constexpr std::uint32_t most_rings = 64;
constexpr std::uint32_t most_slots = 4096;  // In one ring.
// A slot must be in the target's sight, so beyond this many rings with none there are no more.
constexpr std::uint32_t most_barren_rings = 3;
// Each chaser tries a swap with this many others each time.
constexpr std::uint32_t swap_tries = 6;
// A swap must gain this many squared radii, or two who stand alike would swap back and forth.
constexpr float least_gain = 0.25F;
// The rings turn with the pack once it has moved around by more than the angle with this tangent.
constexpr float least_turn = 0.4F;

/// The chasers that can take each other's slots: indices into the pack.
using Kind = std::span<const std::uint32_t>;

class Rings {
 public:
  Rings(Orders& orders, const HotAgent& target, std::span<Pursuer> pack)
      : orders_(orders), target_(target), pack_(pack), outer_edge_(target.radius) {}

  auto kind_key(std::uint32_t member) const {
    const Chase& order = order_of(member);
    return std::tuple(order.reach, agent_of(member).radius, order.arc, order.arc_direction.x,
                      order.arc_direction.z);
  }
  const Chase& order_of(std::uint32_t member) const {
    return *std::get_if<Chase>(&orders_.queues.current(pack_[member].handle).kind);
  }

  void serve(Kind kind) {
    const Vec2 turn = choose_turn(kind);
    lay_out(kind, turn);
    match(kind, turn);
    swap_slots(kind);
  }

 private:
  const HotAgent& agent_of(std::uint32_t member) const {
    return orders_.store.agent(pack_[member].handle);
  }
  /// Where a chaser is, in the frame of its rings.
  Vec2 seen_at(std::uint32_t member, Vec2 turn) const {
    return rotate(agent_of(member).place.at - target_.place.at, {turn.x, -turn.z});
  }

  Vec2 choose_turn(Kind kind) const {
    if (order_of(kind[0]).arc_direction != Vec2{}) return order_of(kind[0]).arc_direction;
    Vec2 turn;
    Vec2 side;
    Vec2 fit;
    for (const std::uint32_t member : kind) {
      const Pursuer& chaser = pack_[member];
      side += unit_or(agent_of(member).place.at - target_.place.at, {});
      if (chaser.slot == none) continue;
      turn = chaser.turn;
      const Vec2 at = seen_at(member, turn);
      fit += Vec2{dot(chaser.offset, at), cross(chaser.offset, at)};
    }
    if (turn == Vec2{}) return unit_or(side, {1, 0});
    if (std::fabs(fit.z) <= least_turn * fit.x) return turn;
    return unit_or(rotate(turn, unit_or(fit, {1, 0})), turn);
  }

  bool is_usable(const HotAgent& agent, Vec2 offset) const {
    const Vec2 at = target_.place.at + offset;
    const Vec2 far_side = at + unit_or(offset, {}) * orders_.space.excess(agent.radius);
    if (length_squared(far_side - target_.place.at) > square(target_.edge_distance) &&
        !nav::raycast(orders_.mesh, orders_.space.rules(agent), target_.place, far_side)
             .reached()) {
      return false;
    }
    const nav::Walker walker{agent.radius, agent.height};
    const nav::Blockers& moving = orders_.space.obstacles.moving();
    return !moving.cover(walker, lift(at, target_.y)) &&
           !moving.stop({0, agent.height}, target_.position(), lift(at, target_.y));
  }

  /// Appends the usable ones of `count` slots, evenly spread. Returns how many those are.
  std::uint32_t add_ring(const HotAgent& agent, Vec2 turn, float radius, float arc,
                         std::uint32_t count) {
    const bool whole = arc == 0;
    const float step = whole ? 2 * pi / static_cast<float>(count)
                             : arc / static_cast<float>(std::max(count, 2U) - 1);
    const float first = whole || count == 1 ? 0 : -arc / 2;
    std::uint32_t usable = 0;
    for (std::uint32_t k = 0; k < count; ++k) {
      const Vec2 offset = turn_by(first + step * static_cast<float>(k)) * radius;
      if (!is_usable(agent, rotate(turn, offset))) continue;
      orders_.ring_slots.push_back({ring_ * most_slots + k, offset});
      ++usable;
    }
    return usable;
  }

  void lay_out(Kind kind, Vec2 turn) {
    const HotAgent& agent = agent_of(kind[0]);
    const Chase& order = order_of(kind[0]);
    Array<RingSlot>& slots = orders_.ring_slots;
    slots.clear();
    const float width = 2 * ring_spacing * agent.radius;
    const float arc = order.arc >= 2 * pi - 0.01F ? 0 : order.arc;
    float radius = std::max(order.reach - inside_reach * agent.radius, outer_edge_ + agent.radius);
    std::uint32_t barren_rings = 0;
    for (; slots.size() < kind.size() && ring_ < most_rings; ++ring_, radius += width) {
      // The angle at which two neighbours are `width` apart.
      const float half = std::min(width / (2 * radius), 1.0F);
      const float angle = 2 * angle_of({std::sqrt(1 - half * half), half});
      const float fits = arc == 0 ? 2 * pi / angle : std::min(arc / angle + 1, 2 * pi / angle);
      const auto room = static_cast<std::uint32_t>(std::min(fits + 0.01F, 1.0F * most_slots));
      const std::uint32_t before = count_of(slots);
      const std::uint32_t wanted = count_of(kind) - before;
      // A last ring with room to spare is spread out, unless walls would cut that short.
      if (wanted >= room || add_ring(agent, turn, radius, arc, wanted) < wanted) {
        slots.resize(before);
        const bool barren = add_ring(agent, turn, radius, arc, room) == 0;
        if (barren && (before != 0 || ++barren_rings == most_barren_rings)) break;
      }
      outer_edge_ = radius + width / 2;
    }
    if (slots.size() > kind.size()) slots.resize(kind.size());
  }

  /// Each keeps the slot that it had, if that is still there. The rest go to the nearest.
  void match(Kind kind, Vec2 turn) {
    Array<RingSlot>& slots = orders_.ring_slots;
    for (const std::uint32_t member : kind) {
      Pursuer& chaser = pack_[member];
      chaser.turn = turn;
      const auto own = std::ranges::lower_bound(slots, chaser.slot, {}, &RingSlot::name);
      if (own == slots.end() || own->name != chaser.slot || std::exchange(own->taken, true)) {
        chaser.slot = none;
      } else {
        chaser.offset = own->offset;
      }
    }
    auto free = slots.begin();
    for (const std::uint32_t member : kind) {
      Pursuer& chaser = pack_[member];
      free = std::find_if(free, slots.end(), [](const RingSlot& slot) { return !slot.taken; });
      if (chaser.slot != none || free == slots.end()) continue;
      free->taken = true;
      chaser.slot = free->name;
      chaser.offset = free->offset;
    }
  }

  void swap_slots(Kind kind) {
    const std::uint32_t count = count_of(kind);
    const float threshold = least_gain * square(agent_of(kind[0]).radius);
    const Vec2 turn = pack_[kind[0]].turn;
    const std::uint32_t tries = count <= 4 * swap_tries ? count - 1 : swap_tries;
    for (std::uint32_t round = 0; round < tries; ++round) {
      const std::uint32_t shift =
          tries == count - 1
              ? round + 1
              : static_cast<std::uint32_t>(
                    scramble(std::uint64_t{orders_.store.clock.steps} * swap_tries + round) %
                    count);
      for (std::uint32_t k = 0; k < count; ++k) {
        const std::uint32_t other = kind[k + shift < count ? k + shift : k + shift - count];
        Pursuer& a = pack_[kind[k]];
        Pursuer& b = pack_[other];
        if (a.slot == none) continue;
        const Vec2 at_a = seen_at(kind[k], turn);
        const Vec2 at_b = seen_at(other, turn);
        // One who has no slot takes over that of one who is further from it.
        const float gain = b.slot == none
                               ? length_squared(at_a - a.offset) - length_squared(at_b - a.offset)
                               : 2 * dot(at_b - at_a, a.offset - b.offset);
        if (gain <= threshold) continue;
        std::swap(a.slot, b.slot);
        std::swap(a.offset, b.offset);
      }
    }
  }

  Orders& orders_;
  const HotAgent& target_;
  std::span<Pursuer> pack_;
  float outer_edge_;  ///< Of the rings so far.
  std::uint32_t ring_ = 0;
};

}  // namespace

void assign_ring_slots(Orders& orders, const HotAgent& target, std::span<Pursuer> pack) {
  Rings rings(orders, target, pack);
  Array<std::uint32_t>& members = orders.numbers;
  members.clear();
  for (std::uint32_t member = 0; member < pack.size(); ++member) {
    const Chase* chase = std::get_if<Chase>(&orders.queues.current(pack[member].handle).kind);
    if (chase != nullptr && chase->surround && orders.store.agent(pack[member].handle).on_floor()) {
      members.push_back(member);
    } else {
      pack[member].slot = none;
    }
  }
  // The shortest reach comes first, and so gets the innermost ring.
  const auto key = [&](std::uint32_t member) { return std::pair(rings.kind_key(member), member); };
  if (!std::ranges::is_sorted(members, {}, key)) std::ranges::sort(members, {}, key);
  for (auto first = members.begin(); first != members.end();) {
    const auto last = std::find_if(first, members.end(), [&](std::uint32_t member) {
      return rings.kind_key(member) != rings.kind_key(*first);
    });
    rings.serve({first, last});
    first = last;
  }
}

}  // namespace throng::sim
