#include <DetourCommon.h>

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

#include "DetourLocalBoundary.h"
#include "bridge.hpp"

namespace {

// Where tiles meet, one edge can be cut into several walls.
constexpr int most_walls_of_polygon = 3 * DT_VERTS_PER_POLYGON;
constexpr int floats_in_wall = 6;

}  // namespace

dtLocalBoundary::dtLocalBoundary() : m_walls(), m_polygons(), m_agent(0), m_bridge(nullptr) {
  clear();
}

dtLocalBoundary::~dtLocalBoundary() = default;

void dtLocalBoundary::clear() {
  // Callers update a boundary once they are far from its centre.
  std::fill_n(m_centre, 3, std::numeric_limits<float>::max());
  m_wallCount = 0;
  m_polygonCount = 0;
}

void dtLocalBoundary::catchUp() const {
  if (m_bridge != nullptr) m_bridge->fill_boundary(m_agent);
}

void dtLocalBoundary::reset() {
  catchUp();
  clear();
}

void dtLocalBoundary::update(dtPolyRef ref, const float* pos, float collisionQueryRange,
                             dtNavMeshQuery* navquery, const dtQueryFilter* filter) {
  const std::array<float, 3> centre{pos[0], pos[1], pos[2]};
  reset();
  if (ref == 0) return;
  dtVcopy(m_centre, centre.data());
  navquery->findLocalNeighbourhood(ref, m_centre, collisionQueryRange, filter, m_polygons, nullptr,
                                   &m_polygonCount, MostPolygons);
  struct Candidate {
    float squared_distance;
    std::array<float, floats_in_wall> ends;
    bool operator<(const Candidate& other) const {
      return std::tie(squared_distance, ends) < std::tie(other.squared_distance, other.ends);
    }
  };
  std::array<Candidate, MostPolygons * most_walls_of_polygon> candidates;
  auto last = candidates.begin();
  for (int k = 0; k < m_polygonCount; ++k) {
    std::array<float, most_walls_of_polygon * floats_in_wall> walls;
    int count = 0;
    navquery->getPolyWallSegments(m_polygons[k], filter, walls.data(), nullptr, &count,
                                  most_walls_of_polygon);
    for (const float* wall = walls.data(); count-- > 0; wall += floats_in_wall) {
      float along = 0;
      last->squared_distance = dtDistancePtSegSqr2D(m_centre, wall, wall + 3, along);
      std::copy_n(wall, floats_in_wall, last->ends.begin());
      if (last->squared_distance <= dtSqr(collisionQueryRange)) ++last;
    }
  }
  std::sort(candidates.begin(), last);
  for (auto next = candidates.begin(); next != last && m_wallCount < MostWalls; ++next) {
    std::copy(next->ends.begin(), next->ends.end(), m_walls[m_wallCount++]);
  }
}

bool dtLocalBoundary::isValid(dtNavMeshQuery* navquery, const dtQueryFilter* filter) {
  catchUp();
  const auto is_valid = [&](dtPolyRef ref) { return navquery->isValidPolyRef(ref, filter); };
  return m_polygonCount > 0 && std::all_of(m_polygons, m_polygons + m_polygonCount, is_valid);
}

const float* dtLocalBoundary::getCenter() const {
  catchUp();
  return m_centre;
}

int dtLocalBoundary::getSegmentCount() const {
  catchUp();
  return m_wallCount;
}

const float* dtLocalBoundary::getSegment(int i) const {
  catchUp();
  return m_walls[i];
}
