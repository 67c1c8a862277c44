// A formation on the march.
//
// Each member first asks for a path to the goal, like any agent. At the muster (muster.cpp) the
// path of the middle one becomes the track (track.hpp). A guide then moves along the track
// (guide.cpp), and takes the slots with it. Each member's goal is a point some way ahead in its own
// lane (lane.cpp). While it can walk straight there, it keeps step with its slot. Otherwise it
// follows its path like any agent, and so parts around rocks and danger, takes turns in doors and
// crosses links. Its last goal is its slot at the end of the track.
//
// A member's order holds all that has to last. The rest is found again by a new muster.
#pragma once

#include "crowd/orders/formation.hpp"
#include "crowd/orders/march/track.hpp"

namespace throng::sim {

/// Seconds between the looks that a member takes at its lane.
inline constexpr float march_period = 0.25F;

/// A member of a formation. It has no padding.
struct Marcher {
  enum Stage : std::uint32_t {
    mustering,  ///< Its goal is the formation's.
    in_step,    ///< It moves with `anchor`.
    at_ease,    ///< It follows its path to a point of its lane, at up to `speed`.
    alone,      ///< It makes its own way to the end.
    arrived,
  };

  OrderId order = 0;
  double anchored_at = 0;  ///< The time at which `anchor` held.
  std::uint32_t handle = 0;
  Stage stage = mustering;
  Vec2 anchor;
  Vec2 drift;   ///< The velocity of `anchor`.
  Vec2 onward;  ///< The unit direction of its lane. Once it has arrived, of its facing, or zero.
  float speed = 0;
  std::uint32_t seat = none;   ///< In `March::seats`.
  float station = 0;           ///< At which its slot was, or will be, where it is now.
  float goal_station = -huge;  ///< The same for its goal.
  float lag = 0;               ///< How far it has to go to its slot.
  float stalled_for = 0;       ///< Seconds for which it has lagged and got no further.
  float furthest = -huge;      ///< The most that the guide's station, less its lag, has been.
  std::uint32_t spare = 0;
  Vec3 last_slot;                   ///< Where it will stand, on the floor.
  std::uint16_t is_on_the_way = 0;  ///< Its goal is not that slot yet.
  std::uint16_t is_squeezed = 0;  ///< Its lane is out of reach, and its goal lies nearer the track.
};
static_assert(sizeof(Marcher) == 96);

/// A slot, and who has it.
struct Seat {
  std::uint32_t handle = 0;
  Vec2 offset;  ///< As in `Formation`, to which any change is copied.
};

/// What moves along the track. It has no padding.
struct MarchGuide {
  float station = 0;
  float speed = 0;
  float wanted_speed = 0;
  float stood_for = 0;   ///< Seconds.
  float clear_at = 0;    ///< It does not stop before this station, or it would plug a gap.
  float halt_at = huge;  ///< It waits here for a formation that crosses.
  float shift = 0;       ///< To the right of the track, to pass another formation.
  float wanted_shift = 0;
  AgentId awaited;  ///< The member for whom it slows down.
};

/// The least able of a formation's members, in each respect. It has no padding.
struct Abilities {
  float speed = huge;
  float acceleration = huge;  ///< Or its braking, if that is less.
  float radius = 0;
  float turn_radius = 0;
};

struct March {
  explicit March(const Allocator& memory) : seats(memory), track(memory) {}

  /// Sideways, for each unit of length that the guide goes.
  static constexpr float shift_slope = 0.8F;

  /// The shift that the guide will have at a station ahead. It is gone by the end of the track.
  float shift_at(float station) const {
    const float most = shift_slope * std::max(station - guide.station, 0.0F);
    const float left = shift_slope * std::max(track.end() - station, 0.0F);
    return std::clamp(std::clamp(guide.wanted_shift, guide.shift - most, guide.shift + most), -left,
                      left);
  }
  /// How far the guide may go.
  float room() const {
    return std::max(std::min(track.end(), guide.halt_at) - guide.station, 0.0F);
  }
  /// What the guide's speed will be soon.
  float speed_soon() const {
    const float change = effort() * march_period / 2;
    const float stoppable = std::max(std::sqrt(2 * effort() * room()) - change, 0.0F);
    return std::min(std::clamp(guide.wanted_speed, guide.speed - change, guide.speed + change),
                    stoppable);
  }
  /// The guide speeds up and brakes at this rate, which leaves the members something in hand.
  float effort() const { return abilities.acceleration / 2; }
  LanePoint lane(Vec2 offset, float station) const {
    LanePoint point = track.lane(offset, station);
    point.at += right_of(point.onward) * shift_at(station);
    return point;
  }

  /// Makes it a new one, with the same memory.
  void reset(OrderId id, double time) {
    order = id;
    began = time;
    cursor = 0;
    seats.clear();
    track.clear();
    guide = {};
    extent = {};
    abilities = {};
    shortfall = {};
    mustered = 0;
  }

  template <class Archive>
  void archive(Archive& archive) {
    archive(order, began, cursor, seats, track, guide, extent, abilities, shortfall, mustered);
  }

  OrderId order = 0;
  double began = 0;   ///< The time at which the muster began.
  double cursor = 0;  ///< Over the seats.
  Array<Seat> seats;
  Track track;  ///< Empty until the muster is over.
  MarchGuide guide;
  Extent extent;
  Abilities abilities;
  Cause shortfall;             ///< Why the track ends short of the goal, if it does.
  std::uint32_t mustered = 0;  ///< How many were at the last muster.
};

}  // namespace throng::sim
