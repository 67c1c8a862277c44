#include "influence/ground.hpp"

#include <tuple>

namespace throng::influence {

namespace {

/// In cells. A point this near a square counts as on its border, as one on a wall often is.
constexpr float border = 0.01F;

}  // namespace

Ground::Ground(const Terrain& terrain, const Allocator& memory)
    : terrain_(&terrain),
      index_(memory),
      columns_(memory),
      pages_(memory),
      sheet_moves_(memory),
      shares_(memory),
      jumps_(memory),
      raster_(memory),
      new_sheet_moves_(memory),
      new_shares_(memory),
      new_jumps_(memory) {}

const Column& Ground::add(Coord at) {
  const Column* known = base_ != nullptr ? base_->find(at) : nullptr;
  index_.insert(at, count_of(columns_));
  columns_.push_back(known != nullptr ? copy(*base_, *known) : rasterise(at));
  ++additions_;
  return columns_.back();
}

ColumnSummary Ground::summarise(const Window& columns) {
  ColumnSummary found;
  float lowest = huge;
  float highest = -huge;
  columns.each([&](Coord at) {
    const Column& column = need(at);
    found.sheets = std::max(found.sheets, column.sheets);
    found.renewal = std::max(found.renewal, column.renewal);
    found.open &= column.open;
    lowest = std::min(lowest, column.lowest);
    highest = std::max(highest, column.highest);
  });
  found.one_storey = found.sheets <= 1 && highest - lowest < terrain_->storey();
  return found;
}

const Column& Ground::add_neighbourhood(Coord at) {
  const ColumnSummary found = summarise(Window::around(at, 1));
  Column& column = columns_[index_.find(at)];
  column.neighbourhood = found.one_storey ? Neighbourhood::one_storey : Neighbourhood::mixed;
  if (found.open) column.neighbourhood = Neighbourhood::open;
  return column;
}

Column Ground::copy(const Ground& from, Column column) {
  column.neighbourhood = Neighbourhood::unknown;
  column.first_page = pages_.take_copy(from.pages_.run(column.first_page, column.sheets));
  column.first_sheet_move = sheet_moves_.take_copy(from.sheet_moves(column));
  column.first_share = shares_.take_copy(from.shares_.run(column.first_share, column.share_count));
  column.first_jump = jumps_.take_copy(from.jumps(column));
  return column;
}

Column Ground::rasterise(Coord at) {
  raster_.rasterise(*terrain_, at);
  Column column{.at = at,
                .has_cover = raster_.has_cover(),
                .renewal = renewals_,
                .fingerprint = terrain_->fingerprint(Raster::window_of(at))};
  const auto is_own = [&](const Raster::Piece& piece) {
    return piece.sheet != none && column_of(piece.at) == at;
  };
  for (const Raster::Piece& piece : raster_.pieces()) {
    if (is_own(piece)) column.sheets = std::max(column.sheets, piece.sheet + 1);
  }
  column.first_page = pages_.take(column.sheets);
  new_sheet_moves_.clear();
  new_shares_.clear();
  for (const Raster::Piece& piece : raster_.pieces()) {
    if (!is_own(piece)) continue;
    if (raster_.is_root(piece)) add_cell(column, piece);
    if (!raster_.is_alone(piece)) {
      new_shares_.push_back({slot_of(piece.at), piece.sheet, piece.footing.poly});
    }
  }
  std::ranges::sort(new_shares_, {}, [](const Share& one) { return std::tie(one.slot, one.poly); });
  std::ranges::sort(new_sheet_moves_, {},
                    [](SheetMove one) { return std::bit_cast<std::uint32_t>(one); });
  column.first_sheet_move = sheet_moves_.take_copy(new_sheet_moves_);
  column.sheet_move_count = count_of(new_sheet_moves_);
  column.first_share = shares_.take_copy(new_shares_);
  column.share_count = count_of(new_shares_);
  column.open = column.sheets == 1 && column.sheet_move_count == 0 &&
                std::ranges::count(pages_[column.first_page].moves, all_moves) == page_cells;
  add_jumps(column);
  return column;
}

void Ground::add_jumps(Column& column) {
  new_jumps_.clear();
  for (const nav::PolyIndex poly : raster_.polys()) {
    const nav::Mesh& mesh = *terrain_->mesh();
    for (const nav::Edge& edge : mesh.jumps(poly)) {
      const Footing near = terrain_->footing({edge.a, poly});
      const Cell from = raster_.cell_of(near);
      if (!from || column_of(from.at) != column.at ||
          !mesh.admits(terrain_->rules(), edge.neighbour))
        continue;
      const Vec3 far = terrain_->footing(mesh.far_end(poly, edge)).point;
      const Coord to = coord_of(flat(far));
      const Vec3 way = lift(flat(far - near.point), (far.y - near.point.y) / terrain_->cell_size());
      new_jumps_.push_back({from, to, near.point, far,
                            std::max({length(way), octile(to - from.at), 1.0F}), edge.neighbour,
                            edge.ways});
    }
  }
  std::ranges::sort(new_jumps_, {}, [](const Jump& one) {
    return std::tie(one.link, one.near_end.x, one.near_end.z, one.near_end.y);
  });
  column.first_jump = jumps_.take_copy(new_jumps_);
  column.jump_count = count_of(new_jumps_);
}

void Ground::drop(Coord at) {
  Window::around(at, 1).each([&](Coord beside) {
    const std::uint32_t index = index_.find(beside);
    if (index != none) columns_[index].neighbourhood = Neighbourhood::unknown;
  });
  const std::uint32_t index = index_.find(at);
  Column& column = columns_[index];
  pages_.give_back(column.first_page, column.sheets);
  sheet_moves_.give_back(column.first_sheet_move, column.sheet_move_count);
  shares_.give_back(column.first_share, column.share_count);
  jumps_.give_back(column.first_jump, column.jump_count);
  column = columns_.back();
  index_.set(column.at, index);
  index_.set(at, none);
  columns_.pop_back();
}

std::size_t Ground::bytes() const {
  return std::span(columns_).size_bytes() + pages_.taken() * sizeof(Page) +
         shares_.taken() * sizeof(Share) + sheet_moves_.taken() * sizeof(SheetMove) +
         jumps_.taken() * sizeof(Jump);
}

void Ground::add_cell(Column& column, const Raster::Piece& root) {
  column.lowest = std::min(column.lowest, root.footing.point.y);
  column.highest = std::max(column.highest, root.footing.point.y);
  Page& page = pages_[column.first_page + root.sheet];
  const std::uint32_t slot = slot_of(root.at);
  const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
  page.footings[slot] = root.footing;
  page.flags[slot] = raster_.is_alone(root) ? Page::present : Page::present | Page::shared;
  for (std::uint32_t move = 0; move < move_offsets.size(); ++move) {
    const std::uint64_t sheets = raster_.leads_to(root, move);
    page.moves[slot] |= byte((sheets >> root.sheet & 1) << move);
    for (std::uint64_t rest = sheets & ~(1ULL << root.sheet); rest != 0; rest &= rest - 1) {
      new_sheet_moves_.push_back(
          {byte(slot), byte(root.sheet), byte(move), byte(std::countr_zero(rest))});
      page.flags[slot] |= Page::has_sheet_moves;
    }
  }
}

const Footing& Ground::footing(Cell cell) {
  const std::uint32_t page = need(column_of(cell.at)).first_page + cell.sheet;
  return pages_[page].footings[slot_of(cell.at)];
}

std::uint32_t Ground::shared_sheet(const Column& column, std::uint32_t slot,
                                   const Footing& where) const {
  const nav::Mesh& mesh = *terrain_->mesh();
  const Vec2 local = terrain_->to_local(flat(where.point));
  const auto shares = shares_.run(column.first_share, column.share_count);
  std::uint32_t best = none;
  float best_distance = huge;
  const auto first = std::ranges::lower_bound(shares, slot, {}, &Share::slot);
  const auto last = std::ranges::upper_bound(shares, slot, {}, &Share::slot);
  for (const Share& share : std::span(first, last)) {
    if (share.poly == where.poly) return share.sheet;
    const Footing& own = pages_[column.first_page + share.sheet].footings[slot];
    const float rise = own.point.y - where.point.y;
    // The polygon may have gone since the map's last step.
    const bool exists = mesh.exists(share.poly) && mesh.poly(share.poly).side_count > 0;
    if (!exists || std::fabs(rise) > terrain_->reach()) continue;
    // Within one storey only the distance from above counts, as on the two sides of a thin wall.
    const float apart = length_squared(mesh.clamp(share.poly, local) - local) +
                        (std::fabs(rise) < terrain_->storey() / 2 ? 0 : square(rise));
    if (apart < best_distance) {
      best_distance = apart;
      best = share.sheet;
    }
  }
  return best;
}

Cell Ground::cell_in(Coord at, const Footing& where) const {
  const Column* column = find(column_of(at));
  return {at, column != nullptr ? sheet_at(*column, at, where) : none};
}

Cell Ground::cell_at(const Footing& where) const {
  const Vec2 point = flat(where.point);
  Cell cell = cell_in(coord_of(point), where);
  if (cell || find(column_of(cell.at)) == nullptr) return cell;
  const Window touched{coord_of(point - Vec2{border, border}),
                       coord_of(point + Vec2{border, border})};
  touched.each([&](Coord at) {
    if (!cell) cell = cell_in(at, where);
  });
  return cell;
}

Cell Ground::cell_beside(Coord own, const Footing& where) {
  Cell best;
  float best_distance = huge;
  Window::around(own, 1).each([&](Coord at) {
    const Cell cell{at, sheet_at(need(column_of(at)), at, where)};
    if (!cell) return;
    const float apart = length_squared(flat(footing(cell).point - where.point));
    if (apart < best_distance) {
      best_distance = apart;
      best = cell;
    }
  });
  return best;
}

Cell Ground::after(Cell cell, std::uint32_t move) const {
  Cell next{cell.at + move_offsets[move]};
  const Column* column = find(column_of(cell.at));
  if (column == nullptr) return next;
  if (column->open) return {next.at, 0};
  each_move(*column, cell.sheet, slot_of(cell.at), [&](std::uint32_t taken, std::uint32_t sheet) {
    if (taken == move && !next) next.sheet = sheet;
  });
  return next;
}

}  // namespace throng::influence
