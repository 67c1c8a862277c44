// Those whom an agent keeps away from, and how far they have to walk.
#pragma once

#include "crowd/danger/danger.hpp"

namespace throng::sim {

struct Threat {
  influence::Footing footing;
  float reach = 0;  ///< Coming this near it is already harm.

  /// How far a point lies beyond its reach, in a straight line.
  float gap_to(Vec2 point) const { return distance(flat(footing.point), point) - reach; }
};

struct Threats {
  static constexpr std::uint32_t capacity = 24;

  SmallList<Threat, capacity> nearest;
  float speed = 0;      ///< At which any of them may come.
  float safe_gap = 0;   ///< The walk beyond their reach at which the agent is safe.
  float tether = huge;  ///< The agent lets the first of them come this near before it goes on.
  const HotAgent* watched = nullptr;  ///< The agent prefers places from which it sees this one.
};

/// How far the nearest threat has to walk until a cell is within its reach. It uses the crowd's
/// `Danger::walks`.
class Gaps {
 public:
  /// Measures them within `range` of a point.
  Gaps(Danger& danger, const Threats& threats, Vec2 centre, float range);

  /// `huge` if none can come there. Beyond the range it is that of a straight line.
  float at(influence::Cell cell) const {
    return walks_ != nullptr && cell && measured_.holds(cell.at)
               ? walks_->length_at(cell) - longest_reach_
               : straight_gap(influence::centre_of(cell.at));
  }

 private:
  float straight_gap(Vec2 point) const;

  const Threats& threats_;
  const influence::WalkField* walks_ = nullptr;
  influence::Window measured_;
  float longest_reach_ = 0;
};

/// Whether the agent would lose sight of the one that it watches, if it stood there.
bool loses_sight(const Danger& danger, const HotAgent& agent, const Threats& threats,
                 const influence::Footing& where);

}  // namespace throng::sim
