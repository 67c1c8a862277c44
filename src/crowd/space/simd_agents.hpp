// The fields of `HotAgent` as columns, in the groups of four in which they lie.
#if defined(THRONG_CROWD_SIMD_AGENTS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_CROWD_SIMD_AGENTS_HPP
#undef THRONG_CROWD_SIMD_AGENTS_HPP
#else
#define THRONG_CROWD_SIMD_AGENTS_HPP
#endif

#include "crowd/space/simd_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

/// The byte of a word that holds the field with this offset.
template <std::size_t Offset>
HWY_INLINE Words byte_at(Words word) {
  return hn::ShiftRight<Offset % 4 * 8>(word) & words(0xff);
}

struct Position {
  Vector2 at;
  Vector y;
};

struct Body {
  Vector2 velocity;
  Vector radius;
  Vector height;
};

struct Presence {
  Words layers;
  Words mask;
  Vector mass;
  Vector stuck_time;
};

struct Activity {
  HWY_INLINE Mask has(std::uint32_t any_flag) const { return any_bits(flags, any_flag); }
  HWY_INLINE Words drive() const { return byte_at<offsetof(HotAgent, drive)>(small); }
  HWY_INLINE Mask is(Drive kind) const { return equal(drive(), static_cast<std::uint32_t>(kind)); }
  HWY_INLINE Mask walks() const {
    return (is(Drive::path) | is(Drive::velocity)) & ~has(flag::halted);
  }
  HWY_INLINE Mask makes_way() const {
    return equal(flags & words(flag::avoids | flag::immovable), flag::avoids);
  }
  HWY_INLINE Mask on_floor() const {
    return below(drive(), words(static_cast<std::uint32_t>(Drive::link)));
  }
  HWY_INLINE Words awake_steps() const { return byte_at<offsetof(HotAgent, awake_steps)>(small); }
  HWY_INLINE Vector priority() const {
    return hn::ConvertTo(Floats(),
                         hn::ShiftRight<16>(hn::BitCast(Integers(), hn::ShiftLeft<16>(small))));
  }

  Words flags;
  Words small;
  Vector2 heading;
};

/// What the host's priority and mass say about who gives way.
struct Precedence {
  HWY_INLINE explicit Precedence(const HotAgent& agent)
      : priority(all(agent.priority)), bulk(all(agent.bulk())) {}
  HWY_INLINE Precedence(const Activity& activity, const Presence& presence, Vector radius)
      : priority(activity.priority()), bulk(square(radius) * presence.mass) {}

  /// `keeps_line` of motion/right_of_way.hpp, against others that make way.
  HWY_INLINE Mask keeps_line(const Precedence& other) const {
    return (priority > other.priority) |
           ((priority == other.priority) & (bulk >= all(square(giant_ratio)) * other.bulk));
  }

  Vector priority;
  Vector bulk;
};

struct Aim {
  Vector speed;
  Vector distance;
  Vector2 corner;
};

struct Turn {
  Vector2 onward;
  Vector margin;
  Vector run_on;
};

struct Steering {
  Words handle;
  Vector2 avoidance;
  Vector max_speed;
};

struct Limits {
  HWY_INLINE Vector planned_braking() const {
    return lesser(braking, all(gentle_braking) * acceleration);
  }

  Vector acceleration;
  Vector braking;
  Vector edge_distance;
  Vector update_in;
};

struct Stance {
  Vector2 facing;
  Vector2 remainder;
};

struct Upkeep {
  HWY_INLINE Words update_count() const { return byte_at<offsetof(HotAgent, update_count)>(first); }
  HWY_INLINE Words marks() const { return byte_at<offsetof(HotAgent, marks)>(first); }
  HWY_INLINE Words near_count() const { return byte_at<offsetof(HotAgent, near_count)>(second); }
  HWY_INLINE Words deferred() const { return byte_at<offsetof(HotAgent, deferred)>(second); }
  HWY_INLINE Words corner_stale() const {
    return byte_at<offsetof(HotAgent, corner_stale)>(second);
  }

  Vector turn_speed;
  Words first;
  Words second;
  Words changed_in;
};

template <class Agent>
class AgentRows : public Rows<Agent> {
 public:
  HWY_INLINE AgentRows(Agent* agents, Words indices) : Rows<Agent>(agents, indices) {}

  HWY_INLINE Position position() const {
    const Quad fields = group<offsetof(HotAgent, place), offsetof(HotAgent, y)>();
    return {fields.first_pair(), fields.d};
  }
  HWY_INLINE Body body() const {
    const Quad fields = group<offsetof(HotAgent, velocity), offsetof(HotAgent, height)>();
    return {fields.first_pair(), fields.c, fields.d};
  }
  HWY_INLINE Presence presence() const {
    const Quad fields = group<offsetof(HotAgent, layers), offsetof(HotAgent, stuck_time)>();
    return {as_words(fields.a), as_words(fields.b), fields.c, fields.d};
  }
  HWY_INLINE Activity activity() const {
    const Quad fields = group<offsetof(HotAgent, flags), offsetof(HotAgent, intent.heading.z)>();
    return {as_words(fields.a), as_words(fields.b), fields.second_pair()};
  }
  HWY_INLINE Aim aim() const {
    const Quad fields = group<offsetof(HotAgent, intent.speed), offsetof(HotAgent, corner.at.z)>();
    return {fields.a, fields.b, fields.second_pair()};
  }
  HWY_INLINE Turn turn() const {
    const Quad fields =
        group<offsetof(HotAgent, corner.onward), offsetof(HotAgent, corner.run_on)>();
    return {fields.first_pair(), fields.c, fields.d};
  }
  HWY_INLINE Steering steering() const {
    const Quad fields = group<offsetof(HotAgent, handle), offsetof(HotAgent, max_speed)>();
    return {as_words(fields.a), {fields.b, fields.c}, fields.d};
  }
  HWY_INLINE Limits limits() const {
    const Quad fields = group<offsetof(HotAgent, acceleration), offsetof(HotAgent, update_in)>();
    return {fields.a, fields.b, fields.c, fields.d};
  }
  HWY_INLINE Stance stance() const {
    const Quad fields = group<offsetof(HotAgent, facing), offsetof(HotAgent, remainder.z)>();
    return {fields.first_pair(), fields.second_pair()};
  }
  HWY_INLINE Upkeep upkeep() const {
    const Quad fields = group<offsetof(HotAgent, turn_speed), offsetof(HotAgent, changed_in)>();
    return {fields.a, as_words(fields.b), as_words(fields.c), as_words(fields.d)};
  }

 private:
  template <std::size_t First, std::size_t Last>
  HWY_INLINE Quad group() const {
    static_assert(First % 16 == 0 && Last == First + 12, "a field of HotAgent has moved");
    return this->quad(First);
  }
};

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
