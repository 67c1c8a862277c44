// The cells that one search has come to, numbered as they are met, with what they cost.
#pragma once

#include <optional>

#include "base/assert.hpp"
#include "influence/reading.hpp"

namespace throng::influence {

using Node = std::uint32_t;

/// Which way a search takes off-mesh links: as a walker from its seed does, or as one bound there.
enum class Links : std::uint8_t { unused, outward, inward };

class Region {
 public:
  struct Setting {
    const Reading* reading = nullptr;
    float ahead = 0;   ///< Seconds from now at which values are read.
    float weight = 1;  ///< What a value adds to the price of a cell.
    /// The fraction of the highest value next to a cell that counts for the cell itself.
    float margin = 0;
    nav::Rules rules;  ///< Without a filter, every cell may be walked at its plain price.
    std::optional<Window> bounds;  ///< Cells outside are forbidden.
    Links links = Links::outward;
    /// Bodies that will not make way. The cells in which the walker would meet one are very dear.
    const nav::Blockers* bodies = nullptr;
    nav::Walker walker;
  };

  explicit Region(const Allocator& memory) : index_(memory), tiles_(memory) {}

  /// Forgets every node. The ground is the map's own, or one based on it.
  void start(Ground& ground, const Setting& setting);

  Ground& ground() const { return *ground_; }
  const Terrain& terrain() const { return ground_->terrain(); }
  const Reading& reading() const { return *setting_.reading; }
  std::uint32_t node_count() const { return count_of(tiles_) * page_cells; }

  Node node_of(Cell cell);
  /// `none` if there is no floor in the point's square or the eight around it. It prefers one that
  /// the rules allow.
  Node node_near(const Footing& where) {
    const Cell cell = ground_->cell_near(where);
    return cell ? node_near(where, cell) : none;
  }
  /// The same, if the point's cell is known.
  Node node_near(const Footing& where, Cell cell);
  Cell cell_of(Node node) const {
    THRONG_ASSERT(node < node_count());
    const Tile& tile = tiles_[node / page_cells];
    return {coord_in(tile.column.at, node % page_cells), tile.sheet};
  }
  Footing footing(Node node) const {
    const Tile& tile = tiles_[node / page_cells];
    return ground_->page(tile.column.first_page + tile.sheet).footings[node % page_cells];
  }
  Vec2 point(Node node) const { return flat(footing(node).point); }

  float value(Node node) const { return tiles_[node / page_cells].values[node % page_cells]; }
  /// The cost for each cell of distance walked there. `huge` where the rules forbid it.
  float price(Node node) {
    const float known = tiles_[node / page_cells].prices[node % page_cells];
    return known != unknown ? known : work_out_price(node);
  }
  /// Whether a straight walk within the rules leads from one to the other.
  bool joins(const Footing& from, Vec3 to) const;

  /// Calls `visit(next, length)` for each move out of a node.
  template <class Visit>
  void each_neighbour(Node node, Visit visit) {
    const Cell cell = cell_of(node);
    const Node first = node - node % page_cells;
    const Coord column = column_of(cell.at);
    ground_->each_move(tiles_[node / page_cells].column, cell.sheet, node % page_cells,
                       [&](std::uint32_t move, std::uint32_t sheet) {
                         const Coord at = cell.at + move_offsets[move];
                         const bool same_page = sheet == cell.sheet && column_of(at) == column;
                         visit(same_page ? first + slot_of(at) : node_of({at, sheet}),
                               move < straight_moves ? 1 : diagonal);
                       });
  }

  /// The same, and then for each link.
  template <class Visit>
  void each_way(Node node, Visit visit) {
    each_neighbour(node, visit);
    for (std::uint32_t index = 0; index < tiles_[node / page_cells].column.jump_count; ++index) {
      const Jump jump = ground_->jumps(tiles_[node / page_cells].column)[index];
      if (const Node next = landing(node, jump); next != none) visit(next, length_of(jump));
    }
  }
  /// The link by which a search has gone from one node to the next, if no move leads there.
  std::optional<Jump> jump_between(Node from, Node to);
  /// Calls `visit(node, fraction_in, fraction_out)` for each cell on a straight line. Returns the
  /// last, or `none` if a wall cuts the line.
  template <class Visit>
  Node traverse(Node node, Vec2 from, Vec2 to, Visit visit) {
    Cell cell = cell_of(node);
    GridTraversal line(cell.at, from, to);
    for (float entered = 0;;) {
      const float leaves = std::min(line.leaves_at(), 1.0F);
      visit(node, entered, leaves);
      if (leaves >= 1) return node;
      cell = ground_->after(cell, line.take_move());
      if (!cell) return none;
      node = node_of(cell);
      entered = leaves;
    }
  }

 private:
  static constexpr float unknown = -2 * huge;

  struct Tile {
    Column column;
    std::uint32_t sheet = 0;
    PageValues values;
    PageValues prices;
  };

  /// `none` unless the search may take the jump from this node.
  Node landing(Node node, const Jump& jump);
  float length_of(const Jump& jump) const;
  void shut_narrow_gaps(Tile& tile) const;
  float work_out_price(Node node);

  Ground* ground_ = nullptr;
  Setting setting_;
  Table<Cell> index_;
  Array<Tile> tiles_;
};

}  // namespace throng::influence
