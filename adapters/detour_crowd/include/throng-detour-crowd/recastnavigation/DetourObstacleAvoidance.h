// Choosing one body's velocity among discs and walls, by scoring candidates.
#pragma once

#include "ThrongDetourAbi.h"

static const int DT_MAX_PATTERN_DIVS = 32;
static const int DT_MAX_PATTERN_RINGS = 4;

struct dtObstacleCircle {
  float p[3];     ///< Its position.
  float vel[3];   ///< Its velocity.
  float dvel[3];  ///< Its desired velocity.
  float rad;
  // Sampling sets these two.
  float dp[3];  ///< The unit direction to it from the body.
  float np[3];  ///< The unit direction, across that, in which to pass it.
};

struct dtObstacleSegment {
  float p[3];
  float q[3];
  bool touch;  ///< Sampling sets it if the body's centre is on the wall.
};

/// A `dtObstacleAvoidanceQuery` takes these as they are. docs/migration.md says how a `dtCrowd`
/// maps them.
struct dtObstacleAvoidanceParams {
  float velBias;                ///< From 0 to 1: draws all candidates toward the wanted velocity.
  float weightDesVel;           ///< The cost of leaving the desired velocity.
  float weightCurVel;           ///< The cost of leaving the current velocity.
  float weightSide;             ///< The cost of passing others on the wrong side.
  float weightToi;              ///< The cost of a collision that comes soon.
  float horizTime;              ///< Seconds ahead at which a collision starts to count.
  unsigned char gridSize;       ///< Candidates along each side of the grid.
  unsigned char adaptiveDivs;   ///< Candidates on each ring.
  unsigned char adaptiveRings;  ///< Rings in each round.
  unsigned char adaptiveDepth;  ///< Rounds. Each later one looks around the best so far.
};

/// The candidates of one choice, with their costs.
class dtObstacleAvoidanceDebugData {
 public:
  THRONG_DT_ABI dtObstacleAvoidanceDebugData();
  ~dtObstacleAvoidanceDebugData();

  /// Samples beyond `maxSamples` are dropped.
  bool init(int maxSamples);
  void reset();
  void addSample(const float* vel, float ssize, float pen, float vpen, float vcpen, float spen,
                 float tpen);
  /// Stretches each kind of penalty to run from 0 to 1.
  void normalizeSamples();

  int getSampleCount() const { return m_count; }
  const float* getSampleVelocity(int i) const { return m_samples[i].velocity; }
  /// About how far it lies from the next candidate.
  float getSampleSize(int i) const { return m_samples[i].size; }
  /// The sum of the four that follow.
  float getSamplePenalty(int i) const { return m_samples[i].cost; }
  float getSampleDesiredVelocityPenalty(int i) const { return m_samples[i].wantedCost; }
  float getSampleCurrentVelocityPenalty(int i) const { return m_samples[i].currentCost; }
  float getSamplePreferredSidePenalty(int i) const { return m_samples[i].sideCost; }
  float getSampleCollisionTimePenalty(int i) const { return m_samples[i].impactCost; }

 private:
  struct Sample {
    float velocity[3];
    float size;
    float cost;
    float wantedCost;
    float currentCost;
    float sideCost;
    float impactCost;
  };

  dtObstacleAvoidanceDebugData(const dtObstacleAvoidanceDebugData&);
  dtObstacleAvoidanceDebugData& operator=(const dtObstacleAvoidanceDebugData&);

  Sample* m_samples;
  int m_count;
  int m_capacity;
};

class dtObstacleAvoidanceQuery {
 public:
  THRONG_DT_ABI dtObstacleAvoidanceQuery();
  ~dtObstacleAvoidanceQuery();

  /// Circles and segments beyond these numbers are dropped.
  bool init(int maxCircles, int maxSegments);
  void reset();
  void addCircle(const float* pos, float rad, const float* vel, const float* dvel);
  /// A wall as Detour gives it, seen from the floor.
  void addSegment(const float* p, const float* q);

  /// These two write the cheapest velocity up to `vmax` to `nvel`, for a body that has `vel` and
  /// wants `dvel`. They return how many candidates they scored.
  int sampleVelocityGrid(const float* pos, float rad, float vmax, const float* vel,
                         const float* dvel, float* nvel, const dtObstacleAvoidanceParams* params,
                         dtObstacleAvoidanceDebugData* debug = 0);
  int sampleVelocityAdaptive(const float* pos, float rad, float vmax, const float* vel,
                             const float* dvel, float* nvel,
                             const dtObstacleAvoidanceParams* params,
                             dtObstacleAvoidanceDebugData* debug = 0);

  int getObstacleCircleCount() const { return m_circleCount; }
  const dtObstacleCircle* getObstacleCircle(int i) { return &m_circles[i]; }
  int getObstacleSegmentCount() const { return m_segmentCount; }
  const dtObstacleSegment* getObstacleSegment(int i) { return &m_segments[i]; }

 private:
  class Contest;

  dtObstacleAvoidanceQuery(const dtObstacleAvoidanceQuery&);
  dtObstacleAvoidanceQuery& operator=(const dtObstacleAvoidanceQuery&);

  dtObstacleCircle* m_circles;
  int m_circleCount;
  int m_circleCapacity;
  dtObstacleSegment* m_segments;
  int m_segmentCount;
  int m_segmentCapacity;
};

/// These four use `dtAlloc` and `dtFree`.
THRONG_DT_ABI dtObstacleAvoidanceDebugData* dtAllocObstacleAvoidanceDebugData();
void dtFreeObstacleAvoidanceDebugData(dtObstacleAvoidanceDebugData* ptr);
THRONG_DT_ABI dtObstacleAvoidanceQuery* dtAllocObstacleAvoidanceQuery();
void dtFreeObstacleAvoidanceQuery(dtObstacleAvoidanceQuery* ptr);
