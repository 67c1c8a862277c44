// A few path searches on a dtNavMesh, spread over updates.
#pragma once

#include "DetourNavMesh.h"
#include "DetourNavMeshQuery.h"
#include "ThrongDetourAbi.h"

typedef unsigned int dtPathQueueRef;

static const unsigned int DT_PATHQ_INVALID = 0;

class dtPathQueue {
 public:
  THRONG_DT_ABI dtPathQueue();
  ~dtPathQueue();

  /// Drops any requests that it holds.
  bool init(int maxPathSize, int maxSearchNodeCount, dtNavMesh* nav);

  /// Returns `DT_PATHQ_INVALID` while it holds eight. `filter` must outlive the search.
  dtPathQueueRef request(dtPolyRef startRef, dtPolyRef endRef, const float* startPos,
                         const float* endPos, const dtQueryFilter* filter);
  /// Searches up to `maxIters` nodes, for the oldest request first. A result that has not been
  /// taken is dropped by the third update after the one that found it.
  void update(int maxIters);
  /// 0 before its search has begun, and `DT_FAILURE` for a request that it does not hold.
  dtStatus getRequestStatus(dtPathQueueRef ref) const;
  /// Takes the result, and forgets the request.
  dtStatus getPathResult(dtPathQueueRef ref, dtPolyRef* path, int* pathSize, int maxPath);

  const dtNavMeshQuery* getNavQuery() const { return m_query; }

 private:
  enum { MostRequests = 8 };

  struct Request {
    dtPathQueueRef ref;
    dtPolyRef startRef;
    dtPolyRef endRef;
    float start[3];
    float end[3];
    const dtQueryFilter* filter;
    dtStatus status;
    int age;          ///< Updates since it ended.
    int length;       ///< Of its path.
    dtPolyRef* path;  ///< Its share of `m_paths`.
  };

  dtPathQueue(const dtPathQueue&);
  dtPathQueue& operator=(const dtPathQueue&);

  int indexOf(dtPathQueueRef ref) const;
  void drop(int index);
  int search(Request& request, int budget);

  Request m_requests[MostRequests];  ///< Oldest first.
  int m_count;
  dtPathQueueRef m_lastRef;
  int m_pathCapacity;
  dtPolyRef* m_paths;
  dtNavMeshQuery* m_query;
};
