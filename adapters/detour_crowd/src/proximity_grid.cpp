#include <algorithm>
#include <cmath>
#include <cstdint>

#include "DetourProximityGrid.h"
#include "bridge.hpp"

namespace {

constexpr int no_entry = -1;
// Cells beyond this many from the origin count as the last, so that no sum overflows.
constexpr float farthest_cell = 1 << 29;
// An empty grid's lowest bounds are this, and its highest are minus this.
constexpr int empty_bound = 0xffff;

}  // namespace

/// One item in one cell.
struct dtProximityGrid::Entry {
  int x;
  int y;
  int earlier;  ///< With the same hash.
  unsigned short id;
};

dtProximityGrid* dtAllocProximityGrid() { return throng::detour::create<dtProximityGrid>(); }

void dtFreeProximityGrid(dtProximityGrid* ptr) { throng::detour::destroy(ptr); }

dtProximityGrid::dtProximityGrid()
    : m_cellSize(0), m_entries(nullptr), m_chains(nullptr), m_capacity(0), m_bridge(nullptr) {
  clear();
}

dtProximityGrid::~dtProximityGrid() {
  dtFree(m_entries);
  dtFree(m_chains);
}

bool dtProximityGrid::init(int poolSize, float cellSize) {
  using throng::detour::reallocate;
  if (poolSize < 1 || !std::isfinite(cellSize) || cellSize <= 0) return false;
  const bool has_room = reallocate(m_entries, poolSize) && reallocate(m_chains, poolSize);
  m_capacity = has_room ? poolSize : 0;
  m_cellSize = cellSize;
  clear();
  return has_room;
}

void dtProximityGrid::clear() {
  m_count = 0;
  std::fill_n(m_chains, m_capacity, no_entry);
  std::fill_n(m_bounds, 2, empty_bound);
  std::fill_n(m_bounds + 2, 2, -empty_bound);
}

int dtProximityGrid::cellOf(float coordinate) const {
  const float cell = std::floor(coordinate / m_cellSize);
  return static_cast<int>(std::fmin(std::fmax(cell, -farthest_cell), farthest_cell));
}

int& dtProximityGrid::chainOf(int x, int y) const {
  constexpr std::uint32_t golden = 0x9e3779b1;
  const std::uint32_t hash = static_cast<std::uint32_t>(x) + static_cast<std::uint32_t>(y) * golden;
  return m_chains[hash % static_cast<std::uint32_t>(m_capacity)];
}

void dtProximityGrid::catchUp() const {
  if (m_bridge != nullptr) m_bridge->fill_grid();
}

void dtProximityGrid::addItem(unsigned short id, float minx, float miny, float maxx, float maxy) {
  if (cellOf(minx) > cellOf(maxx)) return;
  for (int y = cellOf(miny); y <= cellOf(maxy); ++y) {
    for (int x = cellOf(minx); x <= cellOf(maxx); ++x) {
      if (m_count == m_capacity) return;
      const bool first = m_count == 0;
      m_bounds[0] = first ? x : std::min(m_bounds[0], x);
      m_bounds[1] = first ? y : std::min(m_bounds[1], y);
      m_bounds[2] = first ? x : std::max(m_bounds[2], x);
      m_bounds[3] = first ? y : std::max(m_bounds[3], y);
      m_entries[m_count] = {x, y, std::exchange(chainOf(x, y), m_count), id};
      ++m_count;
    }
  }
}

int dtProximityGrid::queryItems(float minx, float miny, float maxx, float maxy, unsigned short* ids,
                                int maxIds) const {
  catchUp();
  const int low_x = cellOf(minx);
  const int low_y = cellOf(miny);
  const int high_x = cellOf(maxx);
  const int high_y = cellOf(maxy);
  if (low_x > high_x || low_y > high_y) return 0;
  int count = 0;
  const auto consider = [&](const Entry& entry) {
    const bool inside =
        entry.x >= low_x && entry.x <= high_x && entry.y >= low_y && entry.y <= high_y;
    if (inside && count < maxIds && std::find(ids, ids + count, entry.id) == ids + count) {
      ids[count++] = entry.id;
    }
  };
  // With more cells to look in than there are entries, reading all of those is quicker.
  if (std::int64_t{high_x - low_x + 1} * (high_y - low_y + 1) > m_count) {
    std::for_each(m_entries, m_entries + m_count, consider);
    return count;
  }
  for (int y = low_y; y <= high_y; ++y) {
    for (int x = low_x; x <= high_x; ++x) {
      for (int at = chainOf(x, y); at != no_entry; at = m_entries[at].earlier) {
        consider(m_entries[at]);
      }
    }
  }
  return count;
}

int dtProximityGrid::getItemCountAt(int x, int y) const {
  catchUp();
  if (m_count == 0) return 0;
  int count = 0;
  for (int at = chainOf(x, y); at != no_entry; at = m_entries[at].earlier) {
    if (m_entries[at].x == x && m_entries[at].y == y) ++count;
  }
  return count;
}

const int* dtProximityGrid::getBounds() const {
  catchUp();
  return m_bounds;
}
