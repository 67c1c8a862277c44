// What one pack's rings are worked out in. rings.hpp has the terms.
#pragma once

#include <compare>

#include "crowd/orders/attack.hpp"

namespace throng::sim {

/// What the attackers of a kind have in common. The lowest takes its places first.
struct RingKey {
  std::int32_t lowliness = 0;  ///< Minus the priority.
  std::int32_t smallness = 0;  ///< Minus the class of the radius.
  std::int32_t reach_class = 0;
  std::int32_t nearest_class = 0;
  float arc = 0;
  float side_x = 0;  ///< The middle of the arc, if the order names one.
  float side_z = 0;
  nav::PolyIndex vantage = none;
  bool is_ranged = false;  ///< It keeps to its own side, and does not surround.

  friend auto operator<=>(const RingKey&, const RingKey&) = default;
};

struct RingMember {
  RingKey key;
  std::uint32_t index = 0;  ///< In the pack.
  Vec2 at;                  ///< From the target.
  float radius = 0;
  Band band;
  bool stands = false;  ///< It holds its ground, or rests where it waits.
};

struct RingKind {
  std::uint32_t first = 0;  ///< Of its members, and of its slots.
  std::uint32_t count = 0;
  std::uint32_t slots = 0;  ///< So far.
  float radius = 0;         ///< Of its largest.
  Band band;                ///< That suits them all.
  float arc = 0;
  Vec2 turn;
  bool trails = false;  ///< It fans out behind a target that leaves.
};

struct RingSlot {
  std::uint32_t name = 0;
  Vec2 offset;
  bool taken = false;
};

/// A body, or the room for one, by its offset from the target.
struct Occupied {
  Vec2 offset;
  float radius = 0;
};

struct RingScratch {
  explicit RingScratch(const Allocator& memory)
      : members(memory),
        kinds(memory),
        slots(memory),
        strangers(memory),
        in_ring(memory),
        unmatched(memory) {}

  /// Sets memory aside for a pack of this size.
  void expect(std::size_t count) {
    make_room(members, count);
    make_room(kinds, std::min<std::size_t>(count, 16));
    make_room(slots, count);
    make_room(unmatched, count);
    make_room(strangers, 32);
    make_room(in_ring, 64);
  }

  std::span<RingMember> members_of(const RingKind& kind) {
    return std::span(members).subspan(kind.first, kind.count);
  }
  std::span<RingSlot> slots_of(const RingKind& kind) {
    return std::span(slots).subspan(kind.first, kind.slots);
  }

  Array<RingMember> members;
  Array<RingKind> kinds;
  Array<RingSlot> slots;
  Array<Occupied> strangers;
  Array<Occupied> in_ring;         ///< What others have of the ring that is being laid out.
  Array<std::uint32_t> unmatched;  ///< Of `members`.
};

}  // namespace throng::sim
