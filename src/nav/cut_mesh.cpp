#include "nav/cut_mesh.hpp"

#include "nav/bottlenecks.hpp"

namespace throng::nav {

CutMesh::CutMesh(const Mesh& base, const Allocator& memory)
    : Mesh(base, memory), grain_(base), footprints_(memory), pieces_(base, memory), gaps_(memory) {}

Box CutMesh::add_obstacle(std::uint32_t id, const Solid& solid) {
  footprints_.put(id, solid, *this, grain_);
  gaps_.add(scene(), id);
  cut_around(footprints_[id].box);
  return footprints_[id].box;
}

Box CutMesh::remove_obstacle(std::uint32_t id) {
  const Footprint gone = footprints_.take(id);
  gaps_.remove(scene(), id, gone);
  cut_around(gone.box);
  return gone.box;
}

void CutMesh::set_door_shut(PolyIndex index, bool shut) {
  if (poly(index).is_shut(shut_by::door) == shut) return;
  const auto set = [&](PolyIndex one) { table_.edit(one).set_shut(shut_by::door, shut); };
  has_had_shut_door_ = true;
  set(index);
  each_piece(index, detail(index).box, set);
  ++revision_;
  log_change(detail(index).box);
}

void CutMesh::follow(const MeshChange& change) {
  origin_ = base_->origin();
  tolerance_ = base_->tolerance();
  ++revision_;
  for (const Box& box : change.tiles) log_change(box);
  for (const Touched& one : change.polys) {
    table_.revert(one.poly);
    // A link may reach far beyond the tiles.
    if (change.tiles.empty() || (base_->exists(one.poly) && poly(one.poly).shape == Shape::link))
      log_change(one.box);
  }
  if (!footprints_.empty()) {
    for (const Touched& one : change.polys) {
      find_pieces(one.poly, {.box = one.box});
      retire_near();
    }
    parents_.clear();
    for (const Touched& one : change.polys) {
      if (base_->exists(one.poly)) parents_.push_back(one.poly);
    }
    sort_and_merge(parents_);
    for (const PolyIndex parent : parents_) {
      made_.push_back(parent);
      if (poly(parent).side_count > 0) cut(parent, nullptr);
    }
    Array<std::uint32_t> ids(def_.allocator);
    const float reach = widest_bottleneck(*this) + grain_.snap;
    for (const Box& box : change.tiles) {
      footprints_.each_in(box.grown({reach, huge, reach}), [&](std::uint32_t id) {
        ids.push_back(id);
        return true;
      });
    }
    sort_and_merge(ids);
    for (const std::uint32_t id : ids) gaps_.renew(scene(), id);
    finish();
  }
  if (Grain(*this) != grain_) change_grain();
}

void CutMesh::change_grain() {
  Array<std::uint32_t> ids(def_.allocator);
  obstacles().tree().each_in(Box::everywhere(), [&](std::uint32_t id) { ids.push_back(id); });
  Array<Solid> solids(def_.allocator);
  for (const std::uint32_t id : ids) {
    solids.push_back(footprints_[id].solid);
    remove_obstacle(id);
  }
  grain_ = Grain(*this);
  for (std::size_t k = 0; k < ids.size(); ++k) add_obstacle(ids[k], solids[k]);
}

bool CutMesh::restore(std::span<const Blocker> solids, std::span<const PieceEntry> saved) {
  pieces_.expect(saved);
  for (std::uint32_t number = count_of(saved); number-- > 0;) {
    table_.put(pieces_.index_of(number), {}, {});
  }
  parents_.clear();
  for (const Blocker& one : solids) {
    footprints_.put(one.obstacle, one.solid, *this, grain_);
    gaps_.add(scene(), one.obstacle);
    base_->each_poly_in(footprints_[one.obstacle].box,
                        [&](PolyIndex parent) { parents_.push_back(parent); });
  }
  sort_and_merge(parents_);
  ++revision_;
  for (const PolyIndex parent : parents_) cut(parent, nullptr);
  finish();
  return pieces_.confirm(saved) && std::ranges::all_of(saved, [&](const PieceEntry& one) {
           return one.state == PieceEntry::unused || base_->holds(one.parent);
         });
}

void CutMesh::mirror(const CutMesh& other) {
  base_ = &other;
  table_ = PolyTable(def_.allocator, &other.table_);
}

void CutMesh::take(CutMesh& other) {
  if (other.base_ == this) return;
  table_ = std::move(other.table_);
  piece_tree_ = std::move(other.piece_tree_);
  footprints_ = std::move(other.footprints_);
  pieces_ = std::move(other.pieces_);
  gaps_ = std::move(other.gaps_);
  has_had_shut_door_ = other.has_had_shut_door_;
  ++revision_;
  log_change(Box::everywhere());
}

void CutMesh::cut_around(const Box& changed) {
  ++revision_;
  // An obstacle that takes no floor may still block sight.
  log_change(changed);
  parents_.clear();
  base_->each_poly_in(changed, [&](PolyIndex parent) { parents_.push_back(parent); });
  std::ranges::sort(parents_);
  for (const PolyIndex parent : parents_) cut(parent, &changed);
  finish();
}

void CutMesh::mark_neighbours(std::span<const Edge> edges) {
  for (const Edge& edge : edges) {
    if (exists(edge.neighbour)) unjoined_.push_back(edge.neighbour);
  }
}

void CutMesh::find_pieces(PolyIndex parent, const Carver::Cell& cell) {
  each_piece(parent, cell.box, [&](PolyIndex index) {
    if (cell.holds(pieces_.cell(index))) near_.push_back(index);
  });
}

void CutMesh::retire_near() {
  for (const PolyIndex index : near_) table_.edit(index).shape = Shape::unused;
  for (const PolyIndex index : near_) {
    mark_neighbours(edges(index));
    piece_tree_.erase(detail(index).box, index);
    pieces_.retire(index);
    table_.put(index, {}, {});
  }
  near_.clear();
}

/// An end of a link near a changed cell may now belong to a piece beside that.
void CutMesh::mark_link_ends(PolyIndex parent, const Box& box) {
  for (const Edge& jump : base_->edges(parent).subspan(base_->poly(parent).side_count)) {
    const Box at = Box::around(lift(jump.a), {grain_.snap, huge, grain_.snap});
    if (!at.overlaps(box)) continue;
    unjoined_.push_back(jump.neighbour);
    each_piece(parent, at, [&](PolyIndex index) { unjoined_.push_back(index); });
  }
}

void CutMesh::add_piece(PolyIndex parent, const Carver::Piece& piece) {
  Poly made = poly(parent);
  made.set_shut(shut_by::pieces, false);
  made.set_shut(shut_by::obstacle, piece.headroom == no_headroom);
  if (piece.headroom != no_headroom) made.headroom = piece.headroom;
  PolyDetail about = detail(parent);
  about.box = box_of(carver_.sides(piece), about.box);
  const PolyIndex index = pieces_.add(parent, piece, carver_.sides(piece));
  table_.put(index, made, about);
  piece_tree_.insert(about.box, index);
  made_.push_back(index);
}

void CutMesh::cut(PolyIndex parent, const Box* changed) {
  carver_.carve(*base_, parent, footprints_, grain_, changed);
  if (carver_.cells().empty() || (carver_.pieces().empty() && !is_cut(parent))) return;
  for (const Carver::Cell& cell : carver_.cells()) {
    find_pieces(parent, cell);
    mark_link_ends(parent, cell.box);
    log_change(cell.box);
  }
  new_pieces_.clear();
  for (const Carver::Piece& piece : carver_.pieces()) {
    const auto same = std::ranges::find_if(
        near_, [&](PolyIndex index) { return pieces_.keep(index, piece, carver_.sides(piece)); });
    if (same == near_.end()) {
      new_pieces_.push_back(piece);
    } else {
      near_.erase(same);
    }
  }
  retire_near();
  if (carver_.pieces().empty()) {
    made_.push_back(parent);
  } else if (!is_cut(parent)) {
    mark_neighbours(edges(parent));
    table_.set_edges(parent, base_->edges(parent));
  }
  table_.edit(parent).set_shut(shut_by::pieces, !carver_.pieces().empty());
  for (const Carver::Piece& piece : new_pieces_) add_piece(parent, piece);
}

void CutMesh::finish() {
  const auto is_gone = [&](PolyIndex index) { return !exists(index); };
  std::erase_if(made_, is_gone);
  sort_and_merge(made_);
  join_all();
  for (const Gap& gap : gaps_.changed()) {
    Box box{lift(gap.line.a, gap.low), lift(gap.line.a, gap.high)};
    box.include(lift(gap.line.b, gap.low));
    each_poly_in(box.grown({grain_.snap, 0, grain_.snap}), [&](PolyIndex index) {
      if (gap.touches(*this, index, grain_)) made_.push_back(index);
    });
  }
  sort_and_merge(made_);
  for (const PolyIndex index : made_) find_bottlenecks(index);
  made_.clear();
  unjoined_.clear();
  gaps_.changed().clear();
}

void CutMesh::find_bottlenecks(PolyIndex index) {
  if (poly(index).side_count == 0 || poly(index).is_shut(shut_by::obstacle)) return;
  new_bottlenecks_.clear();
  for (const Bottleneck& one : base_->bottlenecks(parent_of(index))) {
    if (!pieces_.owns(index) || touches(*this, index, one, 4 * grain_.rounding)) {
      new_bottlenecks_.push_back(one);
    }
  }
  gaps_.each_in(detail(index).box, [&](const Gap& gap) {
    if (gap.touches(*this, index, grain_)) new_bottlenecks_.push_back(gap.line);
  });
  sort_bottlenecks(new_bottlenecks_);
  table_.set_bottlenecks(index, new_bottlenecks_);
}

}  // namespace throng::nav
