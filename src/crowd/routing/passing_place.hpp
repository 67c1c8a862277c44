// The search for a passing place: the nearest point at which an agent is out of others' ways.
#pragma once

#include <optional>

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// The first corners that an agent will walk, from where it stands.
class Way {
 public:
  Way() = default;
  /// Along its corridor.
  Way(const Routing& routing, const HotAgent& agent);
  Way(const PathOverride& path, const HotAgent& agent);

  /// Whether the other, standing at a point, would leave too little room to walk it.
  bool is_blocked_by(const HotAgent& other, Vec2 at) const;

 private:
  float radius_ = 0;
  SmallList<Vec2, 64> points_;
};

struct PassingPlaceQuery {
  Way passer;               ///< The way of whom the agent lets by.
  Way other;                ///< Of any other that it must make room for.
  SmallList<Vec2, 3> shut;  ///< Points that it cannot get past.
  float least_walk = 0;
  nav::Place goal;  ///< If set, no other place will do.
};

struct PassingPlace {
  nav::Place place;
  Vec2 inward;        ///< The unit direction in which it is entered.
  PathOverride path;  ///< It leads there, and has its `junction` set.
};

/// Those who already wait in passing places cannot be passed.
std::optional<PassingPlace> find_passing_place(const Routing& routing, const HotAgent& agent,
                                               const PassingPlaceQuery& query);

}  // namespace throng::sim
