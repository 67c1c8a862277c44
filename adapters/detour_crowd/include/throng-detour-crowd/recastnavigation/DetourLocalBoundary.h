// The walls nearest to a point.
#pragma once

#include "DetourNavMeshQuery.h"
#include "ThrongDetourAbi.h"

namespace throng {
namespace detour {
class Bridge;
}
}  // namespace throng

/// One that belongs to a `dtCrowdAgent` is filled when it is first read after an update.
class dtLocalBoundary {
 public:
  THRONG_DT_ABI dtLocalBoundary();
  ~dtLocalBoundary();

  void reset();
  /// Finds the eight nearest walls within the range of `pos`, which lies in the polygon `ref`.
  void update(dtPolyRef ref, const float* pos, float collisionQueryRange, dtNavMeshQuery* navquery,
              const dtQueryFilter* filter);
  /// Whether it has been filled, and the polygons around it still exist and pass the filter.
  bool isValid(dtNavMeshQuery* navquery, const dtQueryFilter* filter);

  const float* getCenter() const;
  int getSegmentCount() const;
  /// Six numbers: the start, then the end. The nearest wall comes first.
  const float* getSegment(int i) const;

 private:
  friend class throng::detour::Bridge;
  enum { MostWalls = 8, MostPolygons = 16 };

  dtLocalBoundary(const dtLocalBoundary&);
  dtLocalBoundary& operator=(const dtLocalBoundary&);

  void clear();
  void catchUp() const;

  float m_centre[3];
  float m_walls[MostWalls][6];
  int m_wallCount;
  dtPolyRef m_polygons[MostPolygons];
  int m_polygonCount;
  int m_agent;
  throng::detour::Bridge* m_bridge;  ///< Null for one that stands alone.
};
