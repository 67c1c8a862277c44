// Finding a local path around blockers, which may stand anywhere within a polygon.
#pragma once

#include "base/heap.hpp"
#include "nav/blockers.hpp"
#include "nav/funnel.hpp"

namespace throng::nav {

/// What blockers do to a corridor.
struct Blockage {
  bool found = false;
  Place before;             ///< The last free point of the path before the blockage.
  std::uint32_t index = 0;  ///< Where `before` lies in the corridor.
  /// A free point well beyond the blockage. Empty if the path ends, or meets a link, while still
  /// blocked.
  Place rejoin;
  std::uint32_t rejoin_index = 0;
};

/// Looks up to `range` along the corridor, but not beyond a link.
Blockage find_blockage(const Mesh& mesh, const Filter& filter, const Blockers& blockers,
                       const Walker& walker, Corridor corridor, Vec2 from, Vec2 end, float range);

/// Weighted A* over the cells of a fine grid, each cut by the polygons that overlap it. So it knows
/// places within a polygon, and still finds a passage that is narrower than a cell.
class WayAround {
 public:
  enum class Outcome { found, sealed, too_far };

  explicit WayAround(const Allocator& memory)
      : nodes_(memory), open_(memory), table_(memory), corners_(memory) {}

  Outcome search(const Mesh& mesh, const Rules& rules, const Blockers& blockers,
                 const Walker& walker, Place from, Place to);
  /// The corners after the start, up to and including the end. Straight walks join them.
  std::span<const Place> corners() const { return corners_; }
  std::uint32_t nodes_used() const { return count_of(nodes_); }

 private:
  struct Node {
    Place place;
    float y = 0;
    std::int32_t x = 0;
    std::int32_t z = 0;
    std::uint32_t parent = none;
    float cost = 0;
    bool closed = false;

    Vec3 point() const { return lift(place.at, y); }
  };
  struct Task;

  bool is_passable(const Task& task, const Node& from, const Node& to) const;
  void relax(const Task& task, std::uint32_t parent, Node node);
  void expand(const Task& task, std::uint32_t index);
  void pull_string(const Task& task, std::uint32_t last);

  Array<Node> nodes_;
  Heap open_;
  Array<std::uint32_t> table_;
  Array<Place> corners_;
};

/// A cost on the portal that comes next after position `index` of a corridor, or else on the last
/// portal before it. It is empty if the corridor has only one polygon.
CongestionCost congestion_cost_after(Corridor corridor, std::uint32_t index, float cost);

}  // namespace throng::nav
