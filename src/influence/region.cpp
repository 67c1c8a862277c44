#include "influence/region.hpp"

namespace throng::influence {

namespace {

/// Danger is always a finite cost, which a long path can still sum without overflow.
constexpr float highest_price = 1e9F;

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
    tile.column = ground_->need(key.at);
    tile.sheet = cell.sheet;
    tile.value_page = reading().map().ground().page_of(cell);
    tile.values.fill(unknown);
    tile.prices.fill(unknown);
  }
  return index * page_cells + slot_of(cell.at);
}

Node Region::node_near(const Footing& where) {
  const Cell cell = ground_->cell_near(where);
  return cell ? node_of(cell) : none;
}

float Region::read(Node node) const {
  return reading().at(tiles_[node / page_cells].value_page, cell_of(node), setting_.ahead);
}

float Region::work_out_price(Node node) {
  if (setting_.bounds && !setting_.bounds->holds(cell_of(node).at)) return huge;
  float danger = std::max(value(node), 0.0F);
  if (setting_.margin > 0) {
    float beside = 0;
    each_neighbour(node, [&](Node next, float) { beside = std::max(beside, value(next)); });
    danger = std::max(danger, setting_.margin * beside);
  }
  float price = std::min(1 + setting_.caution * danger, highest_price);
  if (setting_.rules.filter != nullptr) {
    const nav::Mesh& mesh = *terrain().mesh();
    const nav::PolyIndex poly = footing(node).poly;
    price = mesh.admits(setting_.rules, poly) ? price * setting_.rules.cost(mesh.poly(poly)) : huge;
  }
  tiles_[node / page_cells].prices[node % page_cells] = price;
  return price;
}

bool Region::joins(const Footing& from, Vec3 to) const {
  const bool own_rules = setting_.rules.filter != nullptr;
  return terrain().joins(own_rules ? setting_.rules : terrain().rules(), from, to);
}

}  // namespace throng::influence
