// Finds rectangles on a plane by the square cells that they touch.
#pragma once

#include "ThrongDetourAbi.h"

namespace throng {
namespace detour {
class Bridge;
}
}  // namespace throng

/// Its y is the world's z. A crowd's own grid is filled when it is first read after an update.
class dtProximityGrid {
 public:
  THRONG_DT_ABI dtProximityGrid();
  ~dtProximityGrid();

  /// An item takes one place of the pool for each cell that it touches, while any are left.
  bool init(int poolSize, float cellSize);
  void clear();
  void addItem(unsigned short id, float minx, float miny, float maxx, float maxy);

  /// Writes, once each, the ids in the cells that the rectangle touches, and returns how many.
  int queryItems(float minx, float miny, float maxx, float maxy, unsigned short* ids,
                 int maxIds) const;
  int getItemCountAt(int x, int y) const;
  /// The lowest x and y of the cells in use, then the highest.
  const int* getBounds() const;
  float getCellSize() const { return m_cellSize; }

 private:
  friend class throng::detour::Bridge;
  struct Entry;

  dtProximityGrid(const dtProximityGrid&);
  dtProximityGrid& operator=(const dtProximityGrid&);

  int cellOf(float coordinate) const;
  int& chainOf(int x, int y) const;
  void catchUp() const;

  float m_cellSize;
  int m_bounds[4];
  Entry* m_entries;
  int* m_chains;  ///< The latest entry of each hash, or -1. There are `m_capacity` of them.
  int m_count;
  int m_capacity;
  throng::detour::Bridge* m_bridge;  ///< Null for one that stands alone.
};

/// These two use `dtAlloc` and `dtFree`.
THRONG_DT_ABI dtProximityGrid* dtAllocProximityGrid();
void dtFreeProximityGrid(dtProximityGrid* ptr);
