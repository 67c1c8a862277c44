#include <DetourCommon.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>

#include "DetourPathCorridor.h"
#include "bridge.hpp"

namespace {

using throng::detour::corner_reach;

// The most polygons that one slide, shortcut or search takes in.
constexpr int most_visited = 32;
constexpr int topology_search_nodes = 32;
// A ray that gets this share of the way counts as having got there.
constexpr float nearly = 0.99F;

struct Visited {
  std::array<dtPolyRef, most_visited> polygons{};
  int count = 0;
};

/// Where a polygon lies in both lists.
struct Meeting {
  int in_path = -1;
  int in_visited = -1;
};

int index_of(const dtPolyRef* polygons, int count, dtPolyRef polygon) {
  const dtPolyRef* found = std::find(polygons, polygons + std::max(count, 0), polygon);
  return found < polygons + count ? static_cast<int>(found - polygons) : -1;
}

Meeting last_meeting(const dtPolyRef* path, int count, const dtPolyRef* visited, int visits) {
  for (int at = count - 1; at >= 0; --at) {
    if (const int visit = index_of(visited, visits, path[at]); visit >= 0) return {at, visit};
  }
  return {};
}

/// Puts `added` polygons in the place of the first `dropped`, and returns the new length.
template <class Iterator>
int replace_start(dtPolyRef* path, int count, int capacity, int dropped, Iterator first,
                  int added) {
  added = std::min(added, capacity);
  const int kept = std::min(count - dropped, capacity - added);
  std::memmove(path + added, path + dropped, static_cast<std::size_t>(kept) * sizeof(dtPolyRef));
  std::copy_n(first, added, path);
  return added + kept;
}

/// Moves `point` over the floor toward `to`.
bool slide(const dtNavMeshQuery& query, const dtQueryFilter* filter, dtPolyRef polygon,
           const float* to, float* point, Visited& visited) {
  std::array<float, 3> end{};
  const dtStatus status =
      query.moveAlongSurface(polygon, point, to, filter, end.data(), visited.polygons.data(),
                             &visited.count, most_visited);
  if (dtStatusFailed(status) || visited.count == 0) return false;
  // On an edge there may be no height to be had, and the old one is then the best.
  float height = point[1];
  query.getPolyHeight(visited.polygons[static_cast<std::size_t>(visited.count - 1)], end.data(),
                      &height);
  dtVset(point, end[0], height, end[2]);
  return true;
}

int count_valid(const dtNavMeshQuery& query, const dtQueryFilter* filter, const dtPolyRef* path,
                int count) {
  const auto is_valid = [&](dtPolyRef polygon) { return query.isValidPolyRef(polygon, filter); };
  return static_cast<int>(std::find_if_not(path, path + count, is_valid) - path);
}

}  // namespace

int dtMergeCorridorStartMoved(dtPolyRef* path, int npath, int maxPath, const dtPolyRef* visited,
                              int nvisited) {
  const Meeting meeting = last_meeting(path, npath, visited, nvisited);
  if (meeting.in_path < 0) return npath;
  // The way now starts where the move ended, and leads back along it.
  return replace_start(path, npath, maxPath, meeting.in_path + 1,
                       std::reverse_iterator(visited + nvisited), nvisited - meeting.in_visited);
}

int dtMergeCorridorStartShortcut(dtPolyRef* path, int npath, int maxPath, const dtPolyRef* visited,
                                 int nvisited) {
  const Meeting meeting = last_meeting(path, npath, visited, nvisited);
  if (meeting.in_visited <= 0) return npath;
  return replace_start(path, npath, maxPath, meeting.in_path, visited, meeting.in_visited);
}

int dtMergeCorridorEndMoved(dtPolyRef* path, int npath, int maxPath, const dtPolyRef* visited,
                            int nvisited) {
  for (int at = 0; at < npath; ++at) {
    const int visit = index_of(visited, nvisited, path[at]);
    if (visit < 0) continue;
    const int added = std::min(nvisited - visit, maxPath - at);
    std::copy_n(visited + visit, added, path + at);
    return at + added;
  }
  return npath;
}

dtPathCorridor::dtPathCorridor()
    : m_position(),
      m_target(),
      m_retargeted(false),
      m_placedOn(0),
      m_count(0),
      m_capacity(0),
      m_agent(0),
      m_polygons(nullptr),
      m_bridge(nullptr) {}

dtPathCorridor::~dtPathCorridor() { dtFree(m_polygons); }

bool dtPathCorridor::allocate(int capacity) {
  if (capacity < 1 || !throng::detour::reallocate(m_polygons, capacity)) return false;
  m_capacity = capacity;
  m_count = 0;
  return true;
}

void dtPathCorridor::catchUp() const {
  if (m_bridge != nullptr) m_bridge->fill_corridor(m_agent);
}

bool dtPathCorridor::init(int maxPath) {
  catchUp();
  return allocate(maxPath);
}

void dtPathCorridor::reset(dtPolyRef ref, const float* pos) {
  setCorridor(pos, &ref, 1);
  dtVcopy(m_position, pos);
  m_retargeted = false;
  m_placedOn = ref;
}

void dtPathCorridor::setCorridor(const float* target, const dtPolyRef* polys, int npath) {
  catchUp();
  dtVcopy(m_target, target);
  m_count = std::clamp(npath, 0, m_capacity);
  m_retargeted = m_count > 0;
  if (m_count == 0) return;
  std::memmove(m_polygons, polys, static_cast<std::size_t>(m_count) * sizeof(dtPolyRef));
}

int dtPathCorridor::findCorners(float* cornerVerts, unsigned char* cornerFlags,
                                dtPolyRef* cornerPolys, int maxCorners, dtNavMeshQuery* navquery,
                                const dtQueryFilter* /*filter*/) {
  if (getPathCount() == 0 || maxCorners < 1) return 0;
  int found = 0;
  navquery->findStraightPath(m_position, m_target, m_polygons, m_count, cornerVerts, cornerFlags,
                             cornerPolys, &found, maxCorners);
  int kept = 0;
  for (int k = 0; k < found; ++k) {
    const bool link = (cornerFlags[k] & DT_STRAIGHTPATH_OFFMESH_CONNECTION) != 0;
    if (kept == 0 && !link && dtVdist2D(&cornerVerts[3 * k], m_position) <= corner_reach) continue;
    dtVcopy(&cornerVerts[3 * kept], &cornerVerts[3 * k]);
    cornerFlags[kept] = cornerFlags[k];
    cornerPolys[kept++] = cornerPolys[k];
    if (link) break;
  }
  return kept;
}

void dtPathCorridor::optimizePathVisibility(const float* next, float pathOptimizationRange,
                                            dtNavMeshQuery* navquery, const dtQueryFilter* filter) {
  const float far = dtVdist2D(m_position, next);
  if (getPathCount() == 0 || far < corner_reach || pathOptimizationRange <= 0) return;
  // A ray that goes on past `next` may join the path later still.
  std::array<float, 3> end{};
  dtVlerp(end.data(), m_position, next, pathOptimizationRange / far);
  float free_share = 0;
  std::array<float, 3> normal{};
  Visited visited;
  navquery->raycast(m_polygons[0], m_position, end.data(), filter, &free_share, normal.data(),
                    visited.polygons.data(), &visited.count, most_visited);
  if (free_share < nearly * std::min(far / pathOptimizationRange, 1.0F)) return;
  m_count = dtMergeCorridorStartShortcut(m_polygons, m_count, m_capacity, visited.polygons.data(),
                                         visited.count);
}

bool dtPathCorridor::optimizePathTopology(dtNavMeshQuery* navquery, const dtQueryFilter* filter) {
  if (getPathCount() < 3) return false;
  navquery->initSlicedFindPath(getFirstPoly(), getLastPoly(), m_position, m_target, filter);
  navquery->updateSlicedFindPath(topology_search_nodes, nullptr);
  Visited visited;
  const dtStatus status = navquery->finalizeSlicedFindPathPartial(
      m_polygons, m_count, visited.polygons.data(), &visited.count, most_visited);
  if (!dtStatusSucceed(status) || visited.count == 0) return false;
  m_count = dtMergeCorridorStartShortcut(m_polygons, m_count, m_capacity, visited.polygons.data(),
                                         visited.count);
  return true;
}

bool dtPathCorridor::movePosition(const float* npos, dtNavMeshQuery* navquery,
                                  const dtQueryFilter* filter) {
  Visited visited;
  if (!slide(*navquery, filter, getFirstPoly(), npos, m_position, visited)) return false;
  m_count = dtMergeCorridorStartMoved(m_polygons, m_count, m_capacity, visited.polygons.data(),
                                      visited.count);
  return true;
}

bool dtPathCorridor::moveTargetPosition(const float* npos, dtNavMeshQuery* navquery,
                                        const dtQueryFilter* filter) {
  Visited visited;
  if (!slide(*navquery, filter, getLastPoly(), npos, m_target, visited)) return false;
  m_count = dtMergeCorridorEndMoved(m_polygons, m_count, m_capacity, visited.polygons.data(),
                                    visited.count);
  m_retargeted = true;
  return true;
}

bool dtPathCorridor::moveOverOffmeshConnection(dtPolyRef offMeshConRef, dtPolyRef* refs,
                                               float* startPos, float* endPos,
                                               dtNavMeshQuery* navquery) {
  catchUp();
  const int at = index_of(m_polygons, m_count, offMeshConRef);
  if (at < 1 || at + 1 == m_count) return false;
  const dtStatus status = navquery->getAttachedNavMesh()->getOffMeshConnectionPolyEndPoints(
      m_polygons[at - 1], offMeshConRef, startPos, endPos);
  if (dtStatusFailed(status)) return false;
  std::copy_n(m_polygons + at - 1, 2, refs);
  m_count = replace_start(m_polygons, m_count, m_capacity, at + 1, refs, 0);
  dtVcopy(m_position, endPos);
  return true;
}

bool dtPathCorridor::isValid(int maxLookAhead, dtNavMeshQuery* navquery,
                             const dtQueryFilter* filter) {
  const int count = std::clamp(maxLookAhead, 0, getPathCount());
  return count_valid(*navquery, filter, m_polygons, count) == count;
}

bool dtPathCorridor::fixPathStart(dtPolyRef safeRef, const float* safePos) {
  catchUp();
  const std::array<dtPolyRef, 2> start{safeRef, 0};
  if (m_capacity <= 2) return false;
  // The last polygon always stays, since a new search needs it.
  const int dropped = std::clamp(m_count - 1, 0, 2);
  m_count = replace_start(m_polygons, m_count, m_capacity, dropped, start.begin(), 2);
  dtVcopy(m_position, safePos);
  return true;
}

bool dtPathCorridor::trimInvalidPath(dtPolyRef safeRef, const float* safePos,
                                     dtNavMeshQuery* navquery, const dtQueryFilter* filter) {
  catchUp();
  const int valid = count_valid(*navquery, filter, m_polygons, m_count);
  if (valid == m_count) return true;
  m_count = std::max(valid, 1);
  if (valid == 0) {
    m_polygons[0] = safeRef;
    dtVcopy(m_position, safePos);
  }
  const std::array<float, 3> target{m_target[0], m_target[1], m_target[2]};
  navquery->closestPointOnPolyBoundary(getLastPoly(), target.data(), m_target);
  return true;
}

const float* dtPathCorridor::getTarget() const {
  catchUp();
  return m_target;
}

const dtPolyRef* dtPathCorridor::getPath() const {
  catchUp();
  return m_polygons;
}

int dtPathCorridor::getPathCount() const {
  catchUp();
  return m_count;
}

dtPolyRef dtPathCorridor::getFirstPoly() const { return getPathCount() > 0 ? m_polygons[0] : 0; }

dtPolyRef dtPathCorridor::getLastPoly() const {
  return getPathCount() > 0 ? m_polygons[m_count - 1] : 0;
}
