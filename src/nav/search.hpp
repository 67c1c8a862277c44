// A* over polygons, which can pause, be saved half-way, and be aimed at one target after another.
//
// A* is from Hart, Nilsson and Raphael (1968). The heuristic is the larger of the straight distance
// and the ALT bound (landmarks.hpp). Costs are lengths times area costs.
//
// The best way into a large polygon depends on where one leaves it. So a polygon has a node for
// each way in that is clearly the best to some part of it.
#pragma once

#include "base/heap.hpp"
#include "nav/mesh.hpp"

namespace throng::nav {

class Search {
 public:
  enum class Direction : std::uint32_t {
    from_root = Edge::out,  ///< The root is a walker, and the target its goal.
    to_root = Edge::in,     ///< The root is a goal. One tree serves every walker bound for it.
    either_way = Edge::out | Edge::in,
  };
  enum class Outcome { found, exhausted, out_of_budget, out_of_room };

  explicit Search(const Allocator& memory) : nodes_(memory), open_(memory), table_(memory) {}

  void start(Place root, Direction direction);
  /// Keeps what is known of the root's surroundings. Call it before `run`. With no target it is
  /// Dijkstra's algorithm, and reaches all that it can. Returns its work, in expansions.
  std::uint32_t aim(const Mesh& mesh, const Rules& rules, Place target);

  /// Spends `budget`, one for each polygon that it expands. It never allocates, so that it can run
  /// on any thread: after `out_of_room`, call `grow` and run again. Capacity never affects the
  /// result.
  Outcome run(const Mesh& mesh, const Rules& rules, std::uint32_t& budget);
  void grow();
  /// `run`, growing as needed.
  Outcome finish(const Mesh& mesh, const Rules& rules, std::uint32_t& budget);

  Place root() const { return root_; }
  Place target() const { return target_; }
  /// Whether it would have come this far in the same way for a walker of this height.
  bool suits(float height) const { return highest_refused_ < height && height <= lowest_admitted_; }
  bool has_reached(PolyIndex poly) const { return find(poly) != none; }
  /// Whether `test(polygon)` holds for its root or for any that it has reached.
  template <class Test>
  bool any_reached(Test test) const {
    return test(root_.poly) ||
           std::ranges::any_of(nodes_, [&](const Node& node) { return test(node.poly); });
  }
  /// Calls `visit(polygon, cost)` with the cost of getting to each that it has reached.
  template <class Visit>
  void each_reached(Visit visit) const {
    for (const Node& first : nodes_) {
      if (first.rival != none) continue;
      float least = huge;
      for (std::uint32_t index = find(first.poly); index != none; index = nodes_[index].rival) {
        const Node& node = nodes_[index];
        least = std::min(least, node.cost_to(nearest_on_segment(node.apex, node.portal_left,
                                                                node.portal_right)));
      }
      visit(first.poly, least);
    }
  }
  /// It has run out. Makes its target the point nearest `point` of all the floor that it has
  /// reached.
  Place aim_at_nearest(const Mesh& mesh, const Rules& rules, Vec3 point);

  /// How many polygons join the root to the target, both included. It has found that.
  std::uint32_t corridor_size() const;
  /// Writes them, goal first, into exactly that much space.
  void write_corridor(std::span<PolyIndex> corridor) const;

  /// False if it cannot be run on this mesh, as after a damaged snapshot.
  bool is_sound(const Mesh& mesh) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(root_, target_, direction_, cheapest_, heuristic_weight_, aiming_work_, to_beat_, best_,
            highest_refused_, lowest_admitted_, nodes_, open_);
    if constexpr (Archive::reads) rebuild_table(nodes_.size());
  }

 private:
  /// The path to a polygon, as the last corner on it and the wedge of the polygon that can be seen
  /// from there. That gives true lengths to any point of it, whichever target the search has.
  struct Node {
    PolyIndex poly = none;
    std::uint32_t parent = none;
    std::uint32_t rival = none;  ///< An earlier node of the same polygon.
    float rate = 0;              ///< The polygon's area cost.
    Vec2 apex;
    float cost = 0;  ///< From the root to the apex.
    Vec2 left;       ///< The corners that bound the wedge. Both equal the apex if it is unbounded.
    Vec2 right;
    Vec2 portal_left;  ///< The portal by which it is entered.
    Vec2 portal_right;
    /// The cost of the whole path to the target (A*'s f). Negative once the node is closed.
    float estimate = 0;

    bool closed() const { return estimate < 0; }
    Vec2 entry() const { return mix(portal_left, portal_right, 0.5F); }
    float length_to(Vec2 point) const;
    float cost_to(Vec2 point) const { return cost + rate * length_to(point); }
    bool beats(const Node& other) const;
  };

  static Node pass_portal(const Node& node, const Edge& edge);
  static Node pass_bend(const Mesh& mesh, const Node& node, Vec2 at);
  std::uint32_t best_node(const Mesh& mesh, const Rules& rules) const;
  void offer(const Mesh& mesh, const Rules& rules, Node node);
  std::size_t table_place(PolyIndex poly) const;
  std::uint32_t find(PolyIndex poly) const;
  void rebuild_table(std::size_t node_room);
  float estimate(const Mesh& mesh, const Node& node) const;
  void expand(const Mesh& mesh, const Rules& rules, std::uint32_t index);

  Place root_;
  Place target_;
  Direction direction_ = Direction::from_root;
  float cheapest_ = 1;          ///< The lowest area cost, which keeps the estimate a lower bound.
  float heuristic_weight_ = 1;  ///< The factor on the heuristic: from 1 up, or 0 to do without.
  std::uint32_t aiming_work_ = 0;  ///< What `aim` has returned since the start.
  /// The cost of the best path to the target so far. 0 if earlier work has settled that path.
  float to_beat_ = huge;
  std::uint32_t best_ = none;      ///< The node at the end of that path.
  float highest_refused_ = -huge;  ///< Of the headrooms that it has met.
  float lowest_admitted_ = huge;
  Array<Node> nodes_;
  Heap open_;
  Array<std::uint32_t> table_;  ///< From polygon to its latest node, by open addressing.
};

}  // namespace throng::nav
