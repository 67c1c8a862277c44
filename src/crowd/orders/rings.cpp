#include "crowd/orders/rings.hpp"

#include <bit>

#include "crowd/orders/reach.hpp"
#include "crowd/orders/ring_layout.hpp"

namespace throng::sim {

namespace {

// The last of this many kinds takes in all the rest, since each kind must look at the others'
// slots.
constexpr std::size_t most_kinds = 32;
// Each attacker tries a swap with this many others each time.
constexpr std::uint32_t swap_tries = 6;
// A free slot goes to the nearest of at most this many. Swaps mend that in a larger pack.
constexpr std::size_t most_candidates = 128;
// A swap must gain this many squared radii, or two who stand alike would swap back and forth.
constexpr float least_gain = 0.25F;
// The rings turn with the pack once it has moved around by more than the angle with this tangent.
constexpr float least_turn = 0.4F;

/// Lengths of one class differ by at most a quarter.
std::int32_t class_of(float size) { return std::bit_cast<std::int32_t>(size) >> 21; }

RingKey standing_of(const HotAgent& agent) { return {-agent.priority, -class_of(agent.radius)}; }

class Rings {
 public:
  Rings(Orders& orders, const Siege& siege)
      : orders_(orders), siege_(siege), pack_(siege.pack), rings_(orders.rings) {}

  void run() {
    rings_.expect(pack_.size());
    rings_.members.clear();
    for (std::uint32_t index = 0; index < pack_.size(); ++index) {
      Pursuer& pursuer = pack_[index];
      if (!enrol(index)) {
        pursuer.slot = none;
        pursuer.turn = {};
      } else if (pursuer.slot == none) {
        pursuer.turn = {1, 0};
      }
    }
    if (rings_.members.empty()) return;
    sort_into_kinds();
    lay_out_rings(orders_, siege_);
    for (const RingKind& kind : rings_.kinds) {
      match(kind);
      swap_slots(kind);
      // The ring is wide enough for the largest, which may be beyond the reach of a smaller one.
      for (const RingMember& member : rings_.members_of(kind)) {
        Pursuer& pursuer = pack_[member.index];
        if (!pursuer.is_to_wait()) pursuer.offset = limit_length(pursuer.offset, member.band.hold);
        if (would_come_too_near(member, pursuer.offset)) pursuer.slot = none;
      }
    }
  }

 private:
  /// Returns whether it is to take a slot. Ranged attackers do so only once they are held up, and
  /// so does a lone chaser whose target does not leave.
  bool enrol(std::uint32_t index) {
    const Pursuer& pursuer = pack_[index];
    const HotAgent& agent = orders_.store.agent(pursuer.handle);
    if (!pursuer.attacks() || !agent.on_floor()) return false;
    const Order& order = orders_.current(agent);
    // If it moved, so would those who are after it, and so on through a whole brawl.
    if (pursuer.in_reach != 0 && is_pursued(agent) && is_on_its_side(order, agent, siege_.target))
      return false;

    RingKey key = standing_of(agent);
    if (const Chase* chase = std::get_if<Chase>(&order.kind)) {
      const bool is_alone =
          pack_.size() == 1 && chase->arc_direction == Vec2{} && siege_.behind == Vec2{};
      if (!chase->surround || (is_alone && pursuer.spreads == 0)) return false;
      key.arc = chase->arc >= 2 * pi - 0.01F ? 0 : chase->arc;
      key.side_x = chase->arc_direction.x;
      key.side_z = chase->arc_direction.z;
    } else {
      if (pursuer.spreads == 0) return false;
      if (pursuer.has_vantage != 0) key.vantage = orders_.routing.route(agent).goal.poly;
      key.is_ranged = true;
    }
    const Band band = band_of(order, agent, siege_.target);
    key.reach_class = class_of(band.hold);
    key.nearest_class = class_of(band.nearest);
    const bool stands = agent.drive == Drive::coast &&
                        (pursuer.in_reach != 0 ? !siege_.crowded : pursuer.is_to_wait());
    rings_.members.push_back(
        {key, index, agent.place.at - siege_.target.place.at, agent.radius, band, stands});
    return true;
  }

  /// One who keeps a distance would back off on the way to such a slot.
  static bool would_come_too_near(const RingMember& member, Vec2 offset) {
    const float nearest = std::min(member.band.nearest, 0.9F * length(member.at));
    return segment_distance_squared({}, member.at, offset) < square(nearest);
  }

  bool is_pursued(const HotAgent& agent) const {
    return std::ranges::binary_search(orders_.pursuers.all(), agent.handle, {},
                                      [](const Pursuer& one) { return one.target.index; });
  }

  void sort_into_kinds() {
    Array<RingMember>& members = rings_.members;
    const auto is_odd = [&](const RingMember& one) { return one.key != members.front().key; };
    if (std::ranges::any_of(members, is_odd)) {
      std::ranges::sort(members, {},
                        [](const RingMember& one) { return std::tie(one.key, one.index); });
    }
    rings_.kinds.clear();
    for (std::uint32_t k = 0; k < members.size(); ++k) {
      const RingMember& member = members[k];
      if (k == 0 || member.key != members[k - 1].key) {
        if (rings_.kinds.size() < most_kinds) {
          rings_.kinds.push_back({.first = k, .band = member.band, .arc = member.key.arc});
        } else {
          rings_.kinds.back().arc = 0;
        }
      }
      RingKind& kind = rings_.kinds.back();
      ++kind.count;
      kind.radius = std::max(kind.radius, member.radius);
      kind.band.innermost = std::max(kind.band.innermost, member.band.innermost);
      kind.band.hold = std::min(kind.band.hold, member.band.hold);
    }
    for (RingKind& kind : rings_.kinds) {
      kind.band.hold = std::max(kind.band.hold, kind.band.innermost);
      kind.trails = siege_.behind != Vec2{} && kind.arc == 0;
      kind.turn = kind.trails ? siege_.behind : choose_turn(kind);
    }
  }

  Vec2 choose_turn(const RingKind& kind) const {
    const RingKey& key = rings_.members[kind.first].key;
    if (const Vec2 given{key.side_x, key.side_z}; given != Vec2{}) return given;
    Vec2 turn;
    Vec2 fit;
    for (const RingMember& member : rings_.members_of(kind)) {
      const Pursuer& pursuer = pack_[member.index];
      if (pursuer.slot == none) continue;
      turn = pursuer.turn;
      fit += Vec2{dot(pursuer.offset, member.at), cross(pursuer.offset, member.at)};
    }
    if (turn == Vec2{} || kind.count == 1) {
      turn = {};
      for (const RingMember& member : rings_.members_of(kind)) turn += unit_or(member.at, {});
      return unit_or(turn, {1, 0});
    }
    if (std::fabs(fit.z) <= least_turn * fit.x) return turn;
    return unit_or(rotate(turn, unit_or(fit, {1, 0})), turn);
  }

  /// Each keeps the slot that it had, if that is still there. Each slot that is left goes to the
  /// nearest of the rest, from the inside out.
  void match(const RingKind& kind) {
    const std::span<RingSlot> slots = rings_.slots_of(kind);
    Array<std::uint32_t>& rest = rings_.unmatched;
    rest.clear();
    for (const RingMember& member : rings_.members_of(kind)) {
      Pursuer& pursuer = pack_[member.index];
      pursuer.turn = kind.turn;
      const auto own = std::ranges::lower_bound(slots, pursuer.slot, {}, &RingSlot::name);
      if (own == slots.end() || own->name != pursuer.slot || std::exchange(own->taken, true)) {
        pursuer.slot = none;
        rest.push_back(static_cast<std::uint32_t>(&member - rings_.members.data()));
      } else {
        pursuer.offset = own->offset;
      }
    }
    for (const RingSlot& slot : slots) {
      if (slot.taken) continue;
      const auto tried = std::span(rest).last(std::min(rest.size(), most_candidates));
      const auto nearest = std::ranges::min_element(tried, {}, [&](std::uint32_t member) {
        return length_squared(rings_.members[member].at - slot.offset);
      });
      Pursuer& pursuer = pack_[rings_.members[*nearest].index];
      pursuer.slot = slot.name;
      pursuer.offset = slot.offset;
      *nearest = rest.back();
      rest.pop_back();
    }
  }

  /// What the squared distances fall by if two swap. The first has a slot.
  float gain_of_swap(const RingMember& first, const RingMember& second) const {
    const Pursuer& a = pack_[first.index];
    const Pursuer& b = pack_[second.index];
    const float first_has = length_squared(first.at - a.offset);
    const float second_gets = length_squared(second.at - a.offset);
    // One who has no slot takes over that of one who is further from it.
    if (b.slot == none) return first_has - second_gets;
    const float first_gain = first_has - length_squared(first.at - b.offset);
    const float second_gain = length_squared(second.at - b.offset) - second_gets;
    // Beside one who stays where it is, the other's way does not count.
    const bool both_wait = a.is_to_wait() && b.is_to_wait();
    const bool first_stays = first.stands && (both_wait || a.in_reach != 0);
    const bool second_stays = second.stands && (both_wait || b.in_reach != 0);
    if (first_stays != second_stays) return first_stays ? first_gain : second_gain;
    return both_wait && first_stays ? 0 : first_gain + second_gain;
  }

  void swap_slots(const RingKind& kind) {
    const std::span<const RingMember> members = rings_.members_of(kind);
    const std::uint32_t count = kind.count;
    const float threshold = least_gain * square(kind.radius);
    const std::uint32_t tries = count <= 4 * swap_tries ? count - 1 : swap_tries;
    for (std::uint32_t round = 0; round < tries; ++round) {
      const std::uint64_t draw = std::uint64_t{orders_.store.clock.steps} * swap_tries + round;
      const std::uint32_t shift =
          tries == count - 1 ? round + 1 : static_cast<std::uint32_t>(scramble(draw) % count);
      for (std::uint32_t k = 0; k < count; ++k) {
        const RingMember& other = members[k + shift < count ? k + shift : k + shift - count];
        Pursuer& a = pack_[members[k].index];
        Pursuer& b = pack_[other.index];
        if (a.slot == none || gain_of_swap(members[k], other) <= threshold) continue;
        std::swap(a.slot, b.slot);
        std::swap(a.offset, b.offset);
      }
    }
  }

  Orders& orders_;
  const Siege& siege_;
  std::span<Pursuer> pack_;
  RingScratch& rings_;
};

}  // namespace

bool goes_before(const HotAgent& agent, const HotAgent& other) {
  return standing_of(agent) < standing_of(other);
}

void assign_ring_slots(Orders& orders, const Siege& siege) { Rings(orders, siege).run(); }

}  // namespace throng::sim
