#include "influence/region.hpp"

namespace throng::influence {

namespace {

/// Danger is always a finite cost, which a long path can still sum without overflow.
constexpr float highest_price = 1e9F;
/// Above any likely way around, but finite, since a goal may lie beside the body.
constexpr float body_price = 1e4F;

}  // namespace

void Region::start(Ground& ground, const Setting& setting) {
  ground_ = &ground;
  setting_ = setting;
  index_.clear();
  tiles_.clear();
}

Node Region::node_of(Cell cell) {
  const Cell key{column_of(cell.at), cell.sheet};
  std::uint32_t index = index_.find(key);
  if (index == none) {
    index = count_of(tiles_);
    index_.insert(key, index);
    Tile& tile = tiles_.emplace_back();
    tile.column = ground_->need_for_search(key.at);
    tile.sheet = cell.sheet;
    reading().read_rows(reading().map().ground().page_of(cell), {corner_of(key.at), cell.sheet},
                        page_side, setting_.ahead, tile.values.data());
    tile.prices.fill(unknown);
    if (setting_.rules.width > 0) shut_narrow_gaps(tile);
  }
  return index * page_cells + slot_of(cell.at);
}

Node Region::node_near(const Footing& where, Cell cell) {
  Node found = node_of(cell);
  if (setting_.rules.filter == nullptr || price(found) < huge) return found;
  const Footing start = where.poly != none ? where : footing(found);
  float least = huge;
  each_neighbour(found, [&](Node next, float) {
    const float far = distance(point(next), flat(where.point));
    if (far >= least || price(next) == huge || !joins(start, footing(next).point)) return;
    least = far;
    found = next;
  });
  return found;
}

/// No move gets past a line of squares that is drawn without diagonal steps.
void Region::shut_narrow_gaps(Tile& tile) const {
  const nav::Mesh& mesh = *terrain().mesh();
  if (!mesh.may_be_narrower(setting_.rules.width)) return;
  const Window squares = Window::of_column(tile.column.at);
  const Page& page = ground_->page(tile.column.first_page + tile.sheet);
  const auto shut = [&](const nav::Bottleneck& gap, nav::PolyIndex poly) {
    const Vec3 from = terrain().footing({gap.a, poly}).point;
    Coord at = coord_of(flat(from));
    GridTraversal line(at, flat(from), terrain().to_cells(gap.b));
    for (;; at = at + move_offsets[line.take_move()]) {
      if (squares.holds(at) &&
          std::fabs(page.footings[slot_of(at)].point.y - from.y) < terrain().storey()) {
        tile.prices[slot_of(at)] = huge;
      }
      if (line.leaves_at() >= 1) return;
    }
  };
  mesh.each_poly_in(terrain().box_of(squares), [&](nav::PolyIndex poly) {
    for (const nav::Bottleneck& gap : mesh.bottlenecks(poly)) {
      if (gap.width < setting_.rules.width) shut(gap, poly);
    }
  });
}

Node Region::landing(Node node, const Jump& jump) {
  const std::uint32_t way = setting_.links == Links::outward ? nav::Edge::out : nav::Edge::in;
  if (setting_.links == Links::unused || (jump.ways & way) == 0 || jump.from != cell_of(node) ||
      (setting_.rules.filter != nullptr && !terrain().mesh()->admits(setting_.rules, jump.link))) {
    return none;
  }
  const Cell cell = ground_->find_landing(jump);
  return cell ? node_of(cell) : none;
}

float Region::length_of(const Jump& jump) const {
  const nav::Rules& rules = setting_.rules;
  return jump.length *
         (rules.filter != nullptr ? rules.cost(terrain().mesh()->poly(jump.link)) : 1);
}

std::optional<Jump> Region::jump_between(Node from, Node to) {
  const Column column = tiles_[from / page_cells].column;
  if (column.jump_count == 0) return {};
  bool is_move = false;
  each_neighbour(from, [&](Node next, float) { is_move = is_move || next == to; });
  for (std::uint32_t index = 0; index < column.jump_count && !is_move; ++index) {
    const Jump jump = ground_->jumps(column)[index];
    if (landing(from, jump) == to) return jump;
  }
  return {};
}

float Region::work_out_price(Node node) {
  if (setting_.bounds && !setting_.bounds->holds(cell_of(node).at)) return huge;
  float danger = std::max(value(node), 0.0F);
  if (setting_.margin > 0) {
    float beside = 0;
    each_neighbour(node, [&](Node next, float) { beside = std::max(beside, value(next)); });
    danger = std::max(danger, setting_.margin * beside);
  }
  float price = std::min(1 + setting_.weight * danger, highest_price);
  if (setting_.rules.filter != nullptr) {
    const nav::Mesh& mesh = *terrain().mesh();
    const nav::PolyIndex poly = footing(node).poly;
    price = mesh.admits(setting_.rules, poly) ? price * setting_.rules.cost(mesh.poly(poly)) : huge;
  }
  if (price < huge && setting_.bodies != nullptr && !setting_.bodies->empty()) {
    const Vec3 at = lift(terrain().to_local(point(node)), footing(node).point.y);
    price += setting_.bodies->cover(setting_.walker, at) ? body_price : 0;
  }
  tiles_[node / page_cells].prices[node % page_cells] = price;
  return price;
}

bool Region::joins(const Footing& from, Vec3 to) const {
  const bool own_rules = setting_.rules.filter != nullptr;
  return terrain().joins(own_rules ? setting_.rules : terrain().rules(), from, to);
}

}  // namespace throng::influence
