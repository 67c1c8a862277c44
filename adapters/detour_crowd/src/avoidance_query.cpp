// Velocity sampling for games that use it on its own. A crowd's agents use Throng's instead.
// The method is Detour's: candidate velocities are scored by their time to collision with
// reciprocal velocity obstacles (RVO).
#include <DetourCommon.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

#include "DetourObstacleAvoidance.h"
#include "memory.hpp"

namespace {

constexpr float never = std::numeric_limits<float>::max();
// In world units. A centre this near a wall is on it.
constexpr float touching = 0.01F;
// Walls can be slid along, so they count as this many times as far off as they are.
constexpr float wall_leniency = 2;
// A collision at once costs its weight divided by this.
constexpr float impact_softening = 0.1F;
// A course must pass a disc by this much on the other side before the usual side is given up.
constexpr float side_dead_zone = 0.01F;

/// A vector seen from above.
struct Flat {
  float x = 0;
  float z = 0;

  static Flat of(const float* point) { return {point[0], point[2]}; }
  Flat operator+(Flat other) const { return {x + other.x, z + other.z}; }
  Flat operator-(Flat other) const { return {x - other.x, z - other.z}; }
  Flat operator*(float factor) const { return {x * factor, z * factor}; }
  float dot(Flat other) const { return x * other.x + z * other.z; }
  float cross(Flat other) const { return x * other.z - z * other.x; }
  float length() const { return std::sqrt(dot(*this)); }
  void write(float* point) const { dtVset(point, x, 0, z); }
};

/// With the disc at `offset`, and `velocity` relative to it. While the two overlap, a velocity
/// counts as the safer the further it has already come through.
float time_to_disc(Flat offset, float radii, Flat velocity) {
  constexpr float standing = 1e-4F;
  const float squared_speed = velocity.dot(velocity);
  const float closing = velocity.dot(offset);
  const float clearance = offset.dot(offset) - radii * radii;
  const float discriminant = closing * closing - squared_speed * clearance;
  if (squared_speed < standing || discriminant < 0) return never;
  const float entry = (closing - std::sqrt(discriminant)) / squared_speed;
  if (clearance < 0) return -entry / 2;
  return entry >= 0 ? entry : never;
}

/// Only what is hit within a second counts.
float time_to_wall(const dtObstacleSegment& wall, Flat position, Flat velocity) {
  const Flat start = Flat::of(wall.p) - position;
  const Flat along = Flat::of(wall.q) - Flat::of(wall.p);
  const float closing = along.cross(velocity);
  if (wall.touch) return closing < 0 ? never : 0;
  if (closing == 0) return never;
  const float time = along.cross(start) / closing;
  const float share = velocity.cross(start) / closing;
  return time >= 0 && time <= 1 && share >= 0 && share <= 1 ? time : never;
}

}  // namespace

/// One choice: it scores the candidates that it is offered, and keeps the cheapest.
class dtObstacleAvoidanceQuery::Contest {
 public:
  struct Body {
    const float* position;
    float radius;
    float top_speed;
    const float* velocity;
    const float* wanted;
  };

  Contest(const dtObstacleAvoidanceQuery& query, const Body& body,
          const dtObstacleAvoidanceParams& params, dtObstacleAvoidanceDebugData* log)
      : circles_(query.m_circles, static_cast<std::size_t>(query.m_circleCount)),
        walls_(query.m_segments, static_cast<std::size_t>(query.m_segmentCount)),
        body_(body),
        params_(params),
        log_(log) {
    if (log_ != nullptr) log_->reset();
    for (dtObstacleCircle& circle : circles_) choose_side(circle);
    for (dtObstacleSegment& wall : walls_) {
      float along = 0;
      wall.touch = dtDistancePtSegSqr2D(body.position, wall.p, wall.q, along) < dtSqr(touching);
    }
  }

  /// Passes over one that is more than `allowance` too fast.
  void offer(Flat candidate, float spacing, float allowance) {
    if (candidate.length() > body_.top_speed + allowance) return;
    const float per_speed = body_.top_speed > 0 ? 1 / body_.top_speed : 0;
    const auto change_from = [&](const float* other) {
      return (candidate - Flat::of(other)).length() * per_speed;
    };
    const float wanted_cost = params_.weightDesVel * change_from(body_.wanted);
    const float current_cost = params_.weightCurVel * change_from(body_.velocity);
    const float side_cost = params_.weightSide * wrong_sidedness(candidate);
    const float impact_cost = params_.weightToi / (impact_softening + free_share(candidate));
    const float cost = wanted_cost + current_cost + side_cost + impact_cost;
    ++count_;
    if (cost < least_cost_) {
      least_cost_ = cost;
      best_ = candidate;
    }
    if (log_ == nullptr) return;
    float velocity[3];
    candidate.write(velocity);
    log_->addSample(velocity, spacing, cost, wanted_cost, current_cost, side_cost, impact_cost);
  }

  Flat best() const { return best_; }
  int count() const { return count_; }

 private:
  void choose_side(dtObstacleCircle& circle) const {
    const Flat offset = Flat::of(circle.p) - Flat::of(body_.position);
    const Flat toward = offset.length() > 0 ? offset * (1 / offset.length()) : Flat{1, 0};
    const Flat drift = Flat::of(circle.dvel) - Flat::of(body_.wanted);
    const float side = drift.cross(toward) < side_dead_zone ? 1 : -1;
    toward.write(circle.dp);
    (Flat{-toward.z, toward.x} * side).write(circle.np);
  }

  /// Each of two is expected to make half of the change that they need.
  Flat relative(Flat candidate, const dtObstacleCircle& circle) const {
    return candidate * 2 - Flat::of(body_.velocity) - Flat::of(circle.vel);
  }

  /// From 0 to 1.
  float wrong_sidedness(Flat candidate) const {
    float mean = 0;
    for (const dtObstacleCircle& circle : circles_) {
      const Flat velocity = relative(candidate, circle);
      const float ahead = (velocity.dot(Flat::of(circle.dp)) + 1) / 2;
      const float aside = 2 * velocity.dot(Flat::of(circle.np));
      mean += std::clamp(std::min(ahead, aside), 0.0F, 1.0F) / static_cast<float>(circles_.size());
    }
    return mean;
  }

  /// How much of the horizon passes before it hits something.
  float free_share(Flat candidate) const {
    if (params_.horizTime <= 0) return 1;
    const Flat position = Flat::of(body_.position);
    float time = params_.horizTime;
    for (const dtObstacleCircle& circle : circles_) {
      time = std::min(time, time_to_disc(Flat::of(circle.p) - position, body_.radius + circle.rad,
                                         relative(candidate, circle)));
    }
    for (const dtObstacleSegment& wall : walls_) {
      time =
          wall_leniency * std::min(time / wall_leniency, time_to_wall(wall, position, candidate));
    }
    return time / params_.horizTime;
  }

  std::span<dtObstacleCircle> circles_;
  std::span<dtObstacleSegment> walls_;
  Body body_;
  const dtObstacleAvoidanceParams& params_;
  dtObstacleAvoidanceDebugData* log_;
  Flat best_;
  float least_cost_ = never;
  int count_ = 0;
};

dtObstacleAvoidanceQuery* dtAllocObstacleAvoidanceQuery() {
  return throng::detour::create<dtObstacleAvoidanceQuery>();
}

void dtFreeObstacleAvoidanceQuery(dtObstacleAvoidanceQuery* ptr) { throng::detour::destroy(ptr); }

dtObstacleAvoidanceQuery::dtObstacleAvoidanceQuery()
    : m_circles(nullptr),
      m_circleCount(0),
      m_circleCapacity(0),
      m_segments(nullptr),
      m_segmentCount(0),
      m_segmentCapacity(0) {}

dtObstacleAvoidanceQuery::~dtObstacleAvoidanceQuery() {
  dtFree(m_circles);
  dtFree(m_segments);
}

bool dtObstacleAvoidanceQuery::init(int maxCircles, int maxSegments) {
  using throng::detour::reallocate;
  if (maxCircles < 0 || maxSegments < 0) return false;
  const bool has_room = reallocate(m_circles, maxCircles) && reallocate(m_segments, maxSegments);
  m_circleCapacity = has_room ? maxCircles : 0;
  m_segmentCapacity = has_room ? maxSegments : 0;
  reset();
  return has_room;
}

void dtObstacleAvoidanceQuery::reset() {
  m_circleCount = 0;
  m_segmentCount = 0;
}

void dtObstacleAvoidanceQuery::addCircle(const float* pos, float rad, const float* vel,
                                         const float* dvel) {
  if (m_circleCount == m_circleCapacity) return;
  m_circles[m_circleCount++] = {
      {pos[0], pos[1], pos[2]}, {vel[0], vel[1], vel[2]}, {dvel[0], dvel[1], dvel[2]}, rad};
}

void dtObstacleAvoidanceQuery::addSegment(const float* p, const float* q) {
  if (m_segmentCount == m_segmentCapacity) return;
  m_segments[m_segmentCount++] = {{p[0], p[1], p[2]}, {q[0], q[1], q[2]}};
}

int dtObstacleAvoidanceQuery::sampleVelocityGrid(const float* pos, float rad, float vmax,
                                                 const float* vel, const float* dvel, float* nvel,
                                                 const dtObstacleAvoidanceParams* params,
                                                 dtObstacleAvoidanceDebugData* debug) {
  Contest contest(*this, {pos, rad, vmax, vel, dvel}, *params, debug);
  const int side = std::max<int>(params->gridSize, 2);
  const float half_width = vmax * (1 - params->velBias);
  const float spacing = 2 * half_width / static_cast<float>(side - 1);
  const Flat first = Flat::of(dvel) * params->velBias - Flat{half_width, half_width};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Flat place{static_cast<float>(column), static_cast<float>(row)};
      contest.offer(first + place * spacing, spacing, spacing / 2);
    }
  }
  contest.best().write(nvel);
  return contest.count();
}

int dtObstacleAvoidanceQuery::sampleVelocityAdaptive(const float* pos, float rad, float vmax,
                                                     const float* vel, const float* dvel,
                                                     float* nvel,
                                                     const dtObstacleAvoidanceParams* params,
                                                     dtObstacleAvoidanceDebugData* debug) {
  constexpr float rounding = 0.001F;
  constexpr float drawn_share = 0.1F;  // Of a round's reach: the size of its samples.
  Contest contest(*this, {pos, rad, vmax, vel, dvel}, *params, debug);
  const int headings = std::clamp<int>(params->adaptiveDivs, 1, DT_MAX_PATTERN_DIVS);
  const int rings = std::clamp<int>(params->adaptiveRings, 1, DT_MAX_PATTERN_RINGS);
  const float wanted_angle = std::atan2(dvel[2], dvel[0]);
  const float half_step = std::numbers::pi_v<float> / static_cast<float>(headings);
  Flat centre = Flat::of(dvel) * params->velBias;
  float reach = vmax * (1 - params->velBias);
  for (int round = 0; round < params->adaptiveDepth; ++round) {
    contest.offer(centre, drawn_share * reach, rounding);
    for (int ring = 0; ring < rings; ++ring) {
      const float radius = reach * static_cast<float>(rings - ring) / static_cast<float>(rings);
      for (int heading = 0; heading < headings; ++heading) {
        // Every other ring is turned into the gaps of the last.
        const float angle = wanted_angle + half_step * static_cast<float>(2 * heading + ring % 2);
        const Flat offset = Flat{std::cos(angle), std::sin(angle)} * radius;
        contest.offer(centre + offset, drawn_share * reach, rounding);
      }
    }
    centre = contest.best();
    reach /= 2;
  }
  centre.write(nvel);
  return contest.count();
}
