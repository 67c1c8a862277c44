#include <DetourCommon.h>

#include <algorithm>
#include <limits>

#include "DetourPathQueue.h"
#include "memory.hpp"

namespace {

// A result waits for this many updates after the one that found it.
constexpr int updates_kept = 2;
// Detour numbers its search nodes in 16 bits, and asserts on more.
constexpr int most_nodes = 0xffff;

bool has_ended(dtStatus status) { return dtStatusSucceed(status) || dtStatusFailed(status); }

}  // namespace

dtPathQueue::dtPathQueue()
    : m_requests(),
      m_count(0),
      m_lastRef(DT_PATHQ_INVALID),
      m_pathCapacity(0),
      m_paths(nullptr),
      m_query(nullptr) {}

dtPathQueue::~dtPathQueue() {
  dtFree(m_paths);
  dtFreeNavMeshQuery(m_query);
}

bool dtPathQueue::init(int maxPathSize, int maxSearchNodeCount, dtNavMesh* nav) {
  // Detour's node pool has a bucket for every four nodes, and needs one.
  constexpr int fewest_nodes = 4;
  if (maxPathSize < 1 || maxPathSize > std::numeric_limits<int>::max() / MostRequests ||
      maxSearchNodeCount < 1 || maxSearchNodeCount > most_nodes || nav == nullptr) {
    return false;
  }
  dtNavMeshQuery* query = dtAllocNavMeshQuery();
  if (query == nullptr ||
      dtStatusFailed(query->init(nav, std::max(maxSearchNodeCount, fewest_nodes))) ||
      !throng::detour::reallocate(m_paths, maxPathSize * MostRequests)) {
    dtFreeNavMeshQuery(query);
    return false;
  }
  dtFreeNavMeshQuery(std::exchange(m_query, query));
  m_pathCapacity = maxPathSize;
  m_count = 0;
  for (int k = 0; k < MostRequests; ++k) m_requests[k].path = m_paths + k * maxPathSize;
  return true;
}

dtPathQueueRef dtPathQueue::request(dtPolyRef startRef, dtPolyRef endRef, const float* startPos,
                                    const float* endPos, const dtQueryFilter* filter) {
  if (m_query == nullptr || m_count == MostRequests) return DT_PATHQ_INVALID;
  if (++m_lastRef == DT_PATHQ_INVALID) ++m_lastRef;
  Request& added = m_requests[m_count++];
  added = {.ref = m_lastRef,
           .startRef = startRef,
           .endRef = endRef,
           .filter = filter,
           .path = added.path};
  dtVcopy(added.start, startPos);
  dtVcopy(added.end, endPos);
  return added.ref;
}

/// Returns how much of the budget it used.
int dtPathQueue::search(Request& request, int budget) {
  if (request.status == 0) {
    request.status = m_query->initSlicedFindPath(request.startRef, request.endRef, request.start,
                                                 request.end, request.filter);
  }
  int used = 0;
  if (dtStatusInProgress(request.status)) {
    request.status = m_query->updateSlicedFindPath(budget, &used);
  }
  if (dtStatusSucceed(request.status)) {
    request.status = m_query->finalizeSlicedFindPath(request.path, &request.length, m_pathCapacity);
  }
  return used;
}

void dtPathQueue::update(int maxIters) {
  for (int k = m_count - 1; k >= 0; --k) {
    if (has_ended(m_requests[k].status) && ++m_requests[k].age > updates_kept) drop(k);
  }
  // The query holds one search at a time, and one that has not ended has used up the budget.
  for (int k = 0; k < m_count && maxIters > 0; ++k) {
    if (!has_ended(m_requests[k].status)) maxIters -= search(m_requests[k], maxIters);
  }
}

/// `m_count` if it holds no such request.
int dtPathQueue::indexOf(dtPathQueueRef ref) const {
  const auto matches = [ref](const Request& request) { return request.ref == ref; };
  return static_cast<int>(std::find_if(m_requests, m_requests + m_count, matches) - m_requests);
}

/// The request's share of the paths goes with it to the free end.
void dtPathQueue::drop(int index) {
  std::rotate(m_requests + index, m_requests + index + 1, m_requests + m_count);
  --m_count;
}

dtStatus dtPathQueue::getRequestStatus(dtPathQueueRef ref) const {
  const int index = indexOf(ref);
  return index < m_count ? m_requests[index].status : DT_FAILURE;
}

dtStatus dtPathQueue::getPathResult(dtPathQueueRef ref, dtPolyRef* path, int* pathSize,
                                    int maxPath) {
  const int index = indexOf(ref);
  if (index == m_count) return DT_FAILURE;
  const Request& request = m_requests[index];
  *pathSize = std::clamp(maxPath, 0, request.length);
  std::copy_n(request.path, *pathSize, path);
  const dtStatus status = DT_SUCCESS | (request.status & DT_STATUS_DETAIL_MASK);
  drop(index);
  return status;
}
