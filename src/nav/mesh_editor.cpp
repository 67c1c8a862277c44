#include "nav/mesh_editor.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "base/check.hpp"
#include "nav/bottlenecks.hpp"
#include "nav/landmarks.hpp"
#include "nav/locate.hpp"
#include "nav/parts.hpp"
#include "nav/stitch.hpp"
#include "nav/tile_import.hpp"

namespace throng::nav {

namespace {

auto rank(const TileKey& key) { return std::tuple(key.z, key.x, key.layer); }

/// A round number near the middle of the range, or 0 if that is about as good.
float round_middle(float low, float high) {
  if (low > high) return 0;
  const auto step =
      static_cast<float>(std::bit_ceil(static_cast<std::uint32_t>(high - low) / 2 + 1));
  const float middle = (low + high) / 2;
  if (std::fabs(middle) <= 8 * step) return 0;
  return static_cast<float>(floor_to_int(middle / step + 0.5F)) * step;
}

/// Where the floor of a link's start or end may lie, seen from above.
Box link_end_box(const LinkDef& link, std::size_t end) {
  return Box::around(end == 0 ? link.start : link.end, {link.radius, 0, link.radius});
}

}  // namespace

Status MeshEditor::change_tiles(std::span<const TileDef> add, std::span<const TileKey> remove) {
  if (Status status = plan(add, remove); !status) return status;
  if (added_.empty() && removed_.empty()) return {};
  if (tiles_.empty() && !mesh_.origin_held_) choose_origin();
  mesh_.tile_revision_ = ++mesh_.revision_;
  for (const std::uint32_t slot : removed_) take_out(slot);
  claim_slots();
  for (std::size_t k = 0; k < added_.size(); ++k) put_in(*added_[k], added_slots_[k]);
  choose_refs();

  const Box box = mesh_.own_tiling_.tree.empty() ? Box{{}, {}} : mesh_.bounds();
  const float farthest = std::max({-box.low.x, -box.low.z, box.high.x, box.high.z});
  // A few units in the last place of a float at the mesh's far edge, and never less than 0.1 mm at
  // human scale.
  mesh_.tolerance_ = std::max(5e-5F * mesh_.def_.agent_height, 5e-7F * farthest);

  new_walls_ = changed_;
  rebuild_edges();
  attach_links();
  rebuild_bottlenecks();
  update_parts(!remove.empty());
  removed_.insert(removed_.end(), added_slots_.begin(), added_slots_.end());
  sort_and_merge(removed_);
  update_landmarks(mesh_, table_, mesh_.own_tiling_.landmarks, removed_);
  for (const Box& one : changed_) mesh_.log_change(one);
  ++mesh_.revision_;
  mesh_.announce({touched_, new_walls_});
  return {};
}

std::uint32_t MeshEditor::slot_of(const TileKey& key) const {
  const auto found = mesh_.slots_.find(rank(key));
  return found != mesh_.slots_.end() && tiles_[found->second].is_present() ? found->second : none;
}

Status MeshEditor::plan(std::span<const TileDef> add, std::span<const TileKey> remove) {
  for (const TileKey& key : remove) {
    removed_.push_back(slot_of(key));
    if (removed_.back() == none) {
      return fail(ErrorCode::not_found, "there is no tile (%d, %d, %d)", key.x, key.z, key.layer);
    }
  }
  if (tiles_.size() - mesh_.empty_slots_.size() + add.size() > NavMesh::max_tiles) {
    return fail(ErrorCode::limit, "a mesh holds at most %u tiles", NavMesh::max_tiles);
  }
  std::size_t total = mesh_.poly_count();
  for (const TileDef& def : add) total += def.polygons.size() + def.links.size();
  if (total > NavMesh::max_polygons) {
    return fail(ErrorCode::limit, "a mesh holds at most %u polygons", NavMesh::max_polygons);
  }
  for (const TileDef& def : add) {
    if (Status status = check_tile(def, mesh_.def_); !status) return status;
    added_.push_back(&def);
    if (const std::uint32_t slot = slot_of(def.key); slot != none) removed_.push_back(slot);
  }
  sort_and_merge(removed_);
  std::sort(added_.begin(), added_.end(),
            [](const TileDef* a, const TileDef* b) { return rank(a->key) < rank(b->key); });
  for (std::size_t k = 1; k < added_.size(); ++k) {
    if (const TileKey& key = added_[k]->key; key == added_[k - 1]->key) {
      return fail(ErrorCode::invalid_argument, "tile (%d, %d, %d) is given twice", key.x, key.z,
                  key.layer);
    }
  }
  return check_refs();
}

Status MeshEditor::check_refs() const {
  Array<PolygonRef> refs(memory_);
  for (const TileDef* def : added_) {
    for (const PolygonDef& polygon : def->polygons) refs.push_back(polygon.ref);
    for (const LinkDef& link : def->links) refs.push_back(link.ref);
  }
  std::erase(refs, PolygonRef{0});
  std::sort(refs.begin(), refs.end());
  for (std::size_t k = 0; k < refs.size(); ++k) {
    const PolyIndex holder = mesh_.find(refs[k]);
    if ((k > 0 && refs[k] == refs[k - 1]) ||
        (holder != none && !std::ranges::binary_search(removed_, mesh_.detail(holder).tile))) {
      return fail(ErrorCode::invalid_argument, "polygon ref %llu is used twice",
                  static_cast<unsigned long long>(refs[k]));
    }
  }
  return {};
}

void MeshEditor::choose_origin() {
  Box box;
  for (const TileDef* def : added_) {
    for (const Vec3 vertex : def->vertices) box.include(vertex);
  }
  mesh_.origin_ = {round_middle(box.low.x, box.high.x), 0, round_middle(box.low.z, box.high.z)};
}

/// The tile keeps its pages, and its regions so that it can be told whether they change.
void MeshEditor::take_out(std::uint32_t slot) {
  Tile& tile = tiles_[slot];
  if (!tile.tree.empty()) {
    changed_.push_back(tile.tree.bounds());
    mesh_.own_tiling_.tree.erase(tile.tree.bounds(), slot);
  }
  for (std::uint32_t number = 0; number < tile.poly_count(); ++number) {
    const PolyIndex index = tile.poly(number);
    for (const Edge& edge : mesh_.edges(index)) stale_.push_back(edge.neighbour);
    for (std::size_t end = 0; end < 2 && number >= tile.outlines.size(); ++end) {
      mesh_.link_ends_[end].erase(link_end_box(mesh_.link(index).def, end), index);
    }
    touch(index);
    mesh_.own_tiling_.refs.erase(mesh_.detail(index).ref);
    table_.put(index, {}, {});
  }
  mesh_.identity_ -= tile.identity;
}

/// A tile gets the slot that its key last had, if that is still to be had, or else the lowest.
void MeshEditor::claim_slots() {
  for (const TileDef* def : added_) {
    const auto found = mesh_.slots_.find(rank(def->key));
    added_slots_.push_back(found != mesh_.slots_.end() ? found->second : none);
  }
  Array<std::uint32_t> kept = added_slots_;
  std::ranges::sort(kept);
  for (const std::uint32_t slot : removed_) {
    if (std::ranges::binary_search(kept, slot)) continue;
    fit_pages(tiles_[slot].pages, 0);
    const TileKey key = tiles_[slot].key;
    tiles_[slot] = Tile(memory_);
    tiles_[slot].key = key;
  }
  for (const std::uint32_t slot : kept) mesh_.empty_slots_.erase(slot);
  for (std::size_t k = 0; k < added_.size(); ++k) {
    if (added_slots_[k] == none) added_slots_[k] = claim_empty_slot();
    mesh_.slots_[rank(added_[k]->key)] = added_slots_[k];
  }
}

std::uint32_t MeshEditor::claim_empty_slot() {
  if (mesh_.empty_slots_.empty()) {
    tiles_.emplace_back(memory_);
    return count_of(tiles_) - 1;
  }
  const std::uint32_t slot = mesh_.empty_slots_.extract(mesh_.empty_slots_.begin()).value();
  const auto last = mesh_.slots_.find(rank(tiles_[slot].key));
  if (last != mesh_.slots_.end() && last->second == slot) mesh_.slots_.erase(last);
  return slot;
}

/// Each page takes up a slot.
void MeshEditor::fit_pages(Array<std::uint32_t>& pages, std::uint32_t count) {
  for (; pages.size() > count; pages.pop_back()) mesh_.empty_slots_.insert(pages.back() / 2);
  while (pages.size() < count) pages.push_back(2 * claim_empty_slot());
}

void MeshEditor::put_in(const TileDef& def, std::uint32_t slot) {
  Tile made = import_tile(def, mesh_.origin_, memory_);
  made.pages = std::move(tiles_[slot].pages);
  made.parts = std::move(tiles_[slot].parts);
  made.joins = std::move(tiles_[slot].joins);
  made.floor_regions = tiles_[slot].floor_regions;
  if (made.pages.empty()) made.pages.push_back(2 * slot);
  fit_pages(made.pages, std::max((made.poly_count() + page_capacity - 1) / page_capacity, 1U));
  const Tile& tile = tiles_[slot] = std::move(made);
  mesh_.identity_ += tile.identity;
  if (!tile.tree.empty()) {
    changed_.push_back(tile.tree.bounds());
    mesh_.own_tiling_.tree.insert(tile.tree.bounds(), slot);
  }

  const auto put = [&](std::uint32_t number, const auto& source, Poly poly, const Box& box) {
    const PolyIndex index = tile.poly(number);
    poly.area = static_cast<std::uint8_t>(source.area);
    poly.flags = source.flags;
    table_.put(index, poly, {source.ref, box, index, slot, number, none, mesh_.revision_});
    if (source.ref != 0) mesh_.own_tiling_.refs.emplace(source.ref, index);
    stale_.push_back(index);
    touch(index);
  };
  // From the back, so that each page grows only once.
  for (std::uint32_t k = count_of(tile.links); k-- > 0;) {
    const LinkDef& link = tile.links[k].def;
    const std::uint32_t number = count_of(tile.outlines) + k;
    Box box{link.start, link.start};
    box.include(link.end);
    put(number, link, {.shape = Shape::link, .y = link.start.y},
        box.grown(Vec3{1, 1, 1} * link.radius));
    for (std::size_t end = 0; end < 2; ++end) {
      mesh_.link_ends_[end].insert(link_end_box(link, end), tile.poly(number));
    }
  }
  for (std::uint32_t k = count_of(tile.outlines); k-- > 0;) {
    const PolygonDef& polygon = def.polygons[k];
    put(k, polygon,
        {.shape = tile.outlines[k].triangle_count == 0 ? Shape::level : Shape::uneven,
         .y = tile.corners_of(k)[0].at.y,
         .headroom = polygon.headroom > 0 ? polygon.headroom : huge},
        outline_box(tile, k));
  }
}

/// The host's refs are in by now, so the chosen ones keep clear of them.
void MeshEditor::choose_refs() {
  for (const std::uint32_t slot : added_slots_) {
    for (std::uint32_t number = 0; number < tiles_[slot].poly_count(); ++number) {
      const PolyIndex index = tiles_[slot].poly(number);
      PolygonRef& ref = table_.edit_detail(index).ref;
      while (ref == 0) {
        if (mesh_.own_tiling_.refs.emplace(++mesh_.last_chosen_ref_, index).second) {
          ref = mesh_.last_chosen_ref_;
        }
      }
    }
  }
}

void MeshEditor::append_jumps(PolyIndex index, Array<Edge>& edges) const {
  const auto append = [&](PolyIndex link, std::size_t end, bool from_floor) {
    const Tile::Link& own = mesh_.link(link);
    const Place floor = end == 0 ? own.start : own.end;
    if (!own.is_joined() || (from_floor && floor.poly != index)) return;
    const std::uint32_t forward = (end == 0) == from_floor ? Edge::out : Edge::in;
    edges.push_back({floor.at,
                     floor.at,
                     {},
                     from_floor ? link : floor.poly,
                     own.def.both_ways ? Edge::out | Edge::in : forward});
  };
  const auto first = std::ssize(edges);
  for (std::size_t end = 0; end < 2; ++end) {
    if (mesh_.poly(index).shape == Shape::link) {
      append(index, end, false);
    } else {
      mesh_.link_ends_[end].each_in(
          mesh_.detail(index).box.grown(stitch_reach(mesh_)).at_any_height(),
          [&](PolyIndex link) { append(link, end, true); });
    }
  }
  if (mesh_.poly(index).shape == Shape::link) return;
  std::sort(edges.begin() + first, edges.end(), [](const Edge& p, const Edge& q) {
    return std::tie(p.neighbour, p.a.x, p.a.z, p.ways) <
           std::tie(q.neighbour, q.a.x, q.a.z, q.ways);
  });
}

/// Makes the sides of the polygons near the change, and of any neighbour that those gain or lose.
void MeshEditor::rebuild_edges() {
  for (const Box& box : changed_) {
    mesh_.each_poly_in(box.grown(stitch_reach(mesh_)),
                       [&](PolyIndex index) { stale_.push_back(index); });
  }
  std::erase_if(stale_, [&](PolyIndex index) { return !mesh_.exists(index); });
  sort_and_merge(stale_);
  const auto near = std::ssize(stale_);
  Array<Edge> edges(memory_);
  for (std::ptrdiff_t next = 0; next < std::ssize(stale_); ++next) {
    const PolyIndex index = stale_[static_cast<std::size_t>(next)];
    if (mesh_.poly(index).shape == Shape::link) continue;
    edges.clear();
    append_sides(mesh_, index, edges);
    const auto old = mesh_.sides(index);
    if (std::ranges::equal(edges, old)) continue;
    for (const auto sides : {old, std::span<const Edge>(edges)}) {
      for (const Edge& side : sides) {
        if (next < near && mesh_.exists(side.neighbour) &&
            !std::binary_search(stale_.begin(), stale_.begin() + near, side.neighbour)) {
          stale_.push_back(side.neighbour);
        }
      }
    }
    table_.set_edges(index, edges);
    if (mesh_.detail(index).born == mesh_.revision_) continue;
    new_walls_.push_back(mesh_.detail(index).box);
    touch(index);
  }
}

void MeshEditor::attach_links() {
  Array<PolyIndex> links(memory_);
  for (const Box& box : changed_) {
    for (const DynamicTree& ends : mesh_.link_ends_) {
      ends.each_in(box.grown(stitch_reach(mesh_)).at_any_height(),
                   [&](PolyIndex link) { links.push_back(link); });
    }
  }
  std::ranges::copy_if(stale_, std::back_inserter(links),
                       [&](PolyIndex index) { return mesh_.poly(index).shape == Shape::link; });
  sort_and_merge(links);
  for (const PolyIndex index : links) {
    Tile& tile = tiles_[mesh_.detail(index).tile];
    Tile::Link& link = tile.links[mesh_.detail(index).number - tile.outlines.size()];
    const Tile::Link before = link;
    const float radius = link.def.radius + mesh_.tolerance_;
    link.start = locate_link_end(mesh_, link.def.start, radius);
    link.end = locate_link_end(mesh_, link.def.end, radius);
    if (link.is_joined() != before.is_joined()) changed_.push_back(mesh_.detail(index).box);
    stale_.insert(stale_.end(),
                  {index, before.start.poly, before.end.poly, link.start.poly, link.end.poly});
  }
  std::erase_if(stale_, [&](PolyIndex index) { return !mesh_.exists(index); });
  sort_and_merge(stale_);
  Array<Edge> edges(memory_);
  for (const PolyIndex index : stale_) {
    edges.assign(mesh_.sides(index).begin(), mesh_.sides(index).end());
    append_jumps(index, edges);
    if (table_.set_edges(index, edges)) touch(index);
  }
}

/// Those that start within reach of new walls are found again.
void MeshEditor::rebuild_bottlenecks() {
  const float reach = widest_bottleneck(mesh_) + stitch_reach(mesh_).x;
  Array<BoxTree::Item> items(memory_);
  Array<PolyIndex> polys(memory_);
  for (const Box& box : new_walls_) {
    items.push_back({box.grown({reach, huge, reach}), count_of(items)});
    mesh_.each_poly_in(items.back().box.grown({reach, 0, reach}),
                       [&](PolyIndex index) { polys.push_back(index); });
  }
  sort_and_merge(polys);
  BoxTree stale_area(memory_);
  stale_area.build(items);
  const auto is_stale = [&](Vec2 start) {
    bool found = false;
    stale_area.search(
        [&](const Box& box) { return !found && box.distance_squared(lift(start)) == 0; },
        [&](std::uint32_t) { found = true; });
    return found;
  };

  Array<BottleneckUse> uses(memory_);
  for (const PolyIndex index : polys) {
    for (const Edge& side : mesh_.sides(index)) {
      if (side.neighbour == none && is_stale(side.a))
        find_bottlenecks(mesh_, {side.a, index}, uses);
    }
  }
  std::ranges::sort(uses, {}, &BottleneckUse::poly);
  Array<Bottleneck> list(memory_);
  for (const PolyIndex index : polys) {
    list.clear();
    std::ranges::copy_if(mesh_.bottlenecks(index), std::back_inserter(list),
                         [&](const Bottleneck& one) { return !is_stale(one.a); });
    for (const BottleneckUse& use : equal_run(uses, &BottleneckUse::poly, index)) {
      list.push_back(use.bottleneck);
    }
    sort_bottlenecks(list);
    if (table_.set_bottlenecks(index, list) && mesh_.detail(index).born != mesh_.revision_) {
      touch(index);
    }
  }
}

/// Most changes leave the graph of regions as it was, and the parts with it.
void MeshEditor::update_parts(bool has_changed) {
  for (const std::uint32_t slot : added_slots_) {
    Tile& tile = tiles_[slot];
    const std::pair before(tile.floor_regions, tile.parts.size());
    find_regions(table_, tile);
    has_changed |= before != std::pair(tile.floor_regions, tile.parts.size());
  }
  Array<std::uint32_t> slots = added_slots_;
  for (const PolyIndex index : stale_) slots.push_back(mesh_.detail(index).tile);
  sort_and_merge(slots);
  for (const std::uint32_t slot : slots) has_changed |= find_joins(table_, tiles_[slot]);
  if (has_changed) label_parts(mesh_.own_tiling_);
}

}  // namespace throng::nav
