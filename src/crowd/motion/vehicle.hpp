// What is kept for a vehicle: an agent that moves only along its facing, on arcs.
//
// It has an intent like any agent, and routing/way_ahead.cpp adds the next few points of its path.
// manoeuvre.cpp finds arcs that lead along those, in place of local avoidance. driving.cpp follows
// the arcs, in place of acceleration.
#pragma once

#include <array>
#include <span>

#include "base/bounded.hpp"
#include "nav/mesh.hpp"

namespace throng::sim {

struct Pose {
  Vec2 at;
  Vec2 facing;  ///< A unit vector.
};

struct Arc {
  /// Where it leads after a part of its length, which has the same sign.
  Pose from(const Pose& start, float part) const {
    const float half_angle = curvature * part / 2;
    const Vec2 half_turn = turn_by(half_angle);
    const float chord = half_angle != 0 ? part * (half_turn.z / half_angle) : part;
    const Vec2 middle = rotate(start.facing, half_turn);
    return {start.at + middle * chord, rotate(middle, half_turn)};
  }
  Pose from(const Pose& start) const { return from(start, length); }

  float curvature = 0;      ///< One over its radius. Positive if its centre is on the right.
  float length = 0;         ///< Negative in reverse.
  float most_speed = huge;  ///< That the bend, and those whom it meets there, allow.
};

/// The next few points of a vehicle's path.
struct WayAhead {
  static constexpr std::uint32_t capacity = 8;
  struct Point {
    Vec2 at;
    float reach = 0;  ///< It must come this near. With 0 it need only draw level.
  };

  std::span<const Point> all() const { return std::span(points).first(count); }
  void add(Vec2 at, float reach = 0) { points[count++] = {at, reach}; }

  std::uint32_t count = 0;
  std::uint32_t stops = 0;  ///< At the last point.
  std::array<Point, capacity> points;
};

/// It has no padding.
struct Vehicle {
  static constexpr std::uint32_t most_arcs = 32;

  std::span<Arc> rest() { return std::span(arcs).first(count).subspan(next); }
  std::span<const Arc> rest() const { return std::span(arcs).first(count).subspan(next); }
  /// Has it search again at its next update, and not fall back on the plan that it has.
  void distrust_plan() {
    keep_for = 0;
    is_whole = 0;
  }
  void forget_plan() {
    count = next = 0;
    keep_for = 0;
  }

  bool is_sound() const {
    const auto is_point = [](const WayAhead::Point& one) { return are_finite(one.at, one.reach); };
    const auto is_arc = [](const Arc& one) {
      return are_modest(one.curvature, one.length) && one.most_speed >= 0 &&
             are_finite(one.most_speed);
    };
    return way.count <= WayAhead::capacity && way.stops <= way.count && next <= count &&
           count <= most_arcs && are_modest(keep_for, squeeze, crowded_for, backs_off_for) &&
           std::ranges::all_of(way.points, is_point) && std::ranges::all_of(arcs, is_arc);
  }

  std::uint32_t handle = 0;
  WayAhead way;
  float keep_for = 0;       ///< Seconds until its plan is searched for again.
  float crowded_for = 0;    ///< Seconds for which others may still be to blame if it is stuck.
  float squeeze = 0;        ///< How much deeper than usual it may brush past a vehicle that drives.
  float backs_off_for = 0;  ///< Seconds for which it may reverse because others box it in.
  std::uint32_t is_whole = 0;  ///< Its plan led all along its way.
  std::uint32_t count = 0;
  std::uint32_t next = 0;  ///< The arc that it is on, which shrinks as it goes.
  std::array<Arc, most_arcs> arcs;
};

/// What one job's searches for arcs work in.
struct ManoeuvreScratch {
  static constexpr std::uint32_t most_nodes = 2048;

  struct Node {
    Pose pose() const { return {place.at, facing}; }

    nav::Place place;  ///< Its polygon is not known until it has been checked.
    Vec2 facing;
    Arc arc;  ///< From its parent.
    float travelled;
    float cost;
    float penalty;  ///< The part of the cost that is for others.
    float left;     ///< The heuristic.
    std::uint32_t parent;
    std::uint8_t next;  ///< The point of the way that it has yet to pass.
    std::uint8_t halvings;
    bool is_checked;
    bool has_aimed;
  };

  SmallList<Node, most_nodes> nodes;
  SmallList<std::uint64_t, most_nodes> open;  ///< A heap.
};

}  // namespace throng::sim
