// Taking turns in passages that are too narrow to pass in.
//
// An agent that nears one claims its bottlenecks, each with a direction. It gets all of them or
// waits. Those who meet inside all the same, or find somebody resting there, settle it by one of
// them stepping aside.
#pragma once

#include "crowd/world.hpp"

namespace throng::sim {

/// The width of floor that two bodies need to pass each other.
inline float passing_width(const World& world, float radius, float other_radius) {
  return 0.98F * (radius + other_radius) + world.excess(radius) + world.excess(other_radius);
}

/// Whether the floor at a place is narrower than `width`, across a unit direction.
bool is_narrow(const World& world, const Body& body, nav::Place place, Vec2 direction, float width);

/// The turn to think of an agent that may be in or near a narrow passage.
void mind_narrows(World& world, std::uint32_t slot);

/// Whether two are about to file into a passage. If they pressed on each other as equals, they
/// would wedge in its mouth. So the one that `is_further_along` has all of the right of way.
inline bool file_in(const Body& body, const Body& other) {
  return (body.traits & other.traits & trait::has_turn) != 0;
}

inline bool is_further_along(const Body& body, const Body& other) {
  return dot(other.place.at - body.place.at, body.wanted + other.wanted) <= 0;
}

}  // namespace throng::sim
