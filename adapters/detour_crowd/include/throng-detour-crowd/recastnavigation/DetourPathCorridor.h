// A run of polygons from a position to a target, kept up as either end moves.
#pragma once

#include "DetourNavMeshQuery.h"
#include "ThrongDetourAbi.h"

namespace throng {
namespace detour {
class Bridge;
}
}  // namespace throng

/// One that belongs to a `dtCrowdAgent` shows that agent's whole path, and is filled when it is
/// first read after an update. Of edits to such a one, only a new target has a lasting effect.
class dtPathCorridor {
 public:
  THRONG_DT_ABI dtPathCorridor();
  ~dtPathCorridor();

  /// Makes room for `maxPath` polygons. A path that would be longer loses its far end.
  bool init(int maxPath);
  /// Leaves one polygon, with both ends at `pos`.
  void reset(dtPolyRef ref, const float* pos);
  /// `polys` starts with the polygon of the present position, and ends with that of `target`.
  void setCorridor(const float* target, const dtPolyRef* polys, int npath);

  /// Writes the next corners, up to the first off-mesh link, and returns how many. That is usually
  /// fewer than `maxCorners`, since the position takes up one place while they are sought.
  int findCorners(float* cornerVerts, unsigned char* cornerFlags, dtPolyRef* cornerPolys,
                  int maxCorners, dtNavMeshQuery* navquery, const dtQueryFilter* filter);
  /// Takes the straight way toward `next`, if that is free up to there or for the whole range.
  void optimizePathVisibility(const float* next, float pathOptimizationRange,
                              dtNavMeshQuery* navquery, const dtQueryFilter* filter);
  /// Replaces the start by what a short search finds. Returns whether that search had a result.
  bool optimizePathTopology(dtNavMeshQuery* navquery, const dtQueryFilter* filter);

  /// These two slide an end over the floor, by a few polygons at most.
  bool movePosition(const float* npos, dtNavMeshQuery* navquery, const dtQueryFilter* filter);
  bool moveTargetPosition(const float* npos, dtNavMeshQuery* navquery, const dtQueryFilter* filter);
  /// Jumps to the far end of a link on the path. `refs` gets the polygon before it, and the link.
  bool moveOverOffmeshConnection(dtPolyRef offMeshConRef, dtPolyRef* refs, float* startPos,
                                 float* endPos, dtNavMeshQuery* navquery);

  /// Whether the first `maxLookAhead` polygons still exist and pass the filter.
  bool isValid(int maxLookAhead, dtNavMeshQuery* navquery, const dtQueryFilter* filter);
  /// Starts from a safe place, and marks the gap to the rest with a ref of 0, which is not valid.
  bool fixPathStart(dtPolyRef safeRef, const float* safePos);
  /// Cuts the path before its first invalid polygon. With none left, it goes to the safe place.
  bool trimInvalidPath(dtPolyRef safeRef, const float* safePos, dtNavMeshQuery* navquery,
                       const dtQueryFilter* filter);

  const float* getPos() const { return m_position; }
  const float* getTarget() const;
  /// These two return 0 for an empty path.
  dtPolyRef getFirstPoly() const;
  dtPolyRef getLastPoly() const;
  const dtPolyRef* getPath() const;
  int getPathCount() const;

 private:
  friend class throng::detour::Bridge;

  dtPathCorridor(const dtPathCorridor&);
  dtPathCorridor& operator=(const dtPathCorridor&);

  bool allocate(int capacity);
  void catchUp() const;

  float m_position[3];
  float m_target[3];
  bool m_retargeted;     ///< Since the crowd last looked.
  dtPolyRef m_placedOn;  ///< What `reset` has named since then, or 0.
  int m_count;
  int m_capacity;
  int m_agent;
  dtPolyRef* m_polygons;
  throng::detour::Bridge* m_bridge;  ///< Null for one that stands alone.
};

// Each of these joins `visited`, the polygons of a short move, to `path` in place. It returns the
// new length, which is the old one if the two have no polygon in common.

/// For a move of the position, from the start of the path.
int dtMergeCorridorStartMoved(dtPolyRef* path, int npath, int maxPath, const dtPolyRef* visited,
                              int nvisited);
/// For a move of the target, from the end of the path.
int dtMergeCorridorEndMoved(dtPolyRef* path, int npath, int maxPath, const dtPolyRef* visited,
                            int nvisited);
/// For a better way from the start of the path to somewhere along it.
int dtMergeCorridorStartShortcut(dtPolyRef* path, int npath, int maxPath, const dtPolyRef* visited,
                                 int nvisited);
