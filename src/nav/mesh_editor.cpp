#include "nav/mesh_editor.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "base/check.hpp"
#include "nav/bottlenecks.hpp"
#include "nav/landmarks.hpp"
#include "nav/locate.hpp"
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

struct Jump {
  PolyIndex owner = none;
  std::uint32_t order = 0;
  Edge edge;
};

}  // namespace

Status MeshEditor::change_tiles(std::span<const TileDef> add, std::span<const TileKey> remove) {
  if (Status status = plan(add, remove); !status) return status;
  if (added_.empty() && removed_.empty()) return {};
  if (mesh_.polys_.empty() && !mesh_.origin_held_) choose_origin();
  mesh_.tile_revision_ = ++mesh_.revision_;
  for (const std::uint32_t slot : removed_) remove_tile(mesh_.tiles_[slot]);
  for (const TileDef* def : added_) add_tile(*def);
  index_refs();
  index_tiles();
  rebuild_sides();
  close_one_way_sides();
  rebuild_bottlenecks();
  attach_links();
  label_parts();
  update_landmarks();
  for (const Box& box : changed_) mesh_.log_change(box);
  ++mesh_.revision_;
  return {};
}

Status MeshEditor::plan(std::span<const TileDef> add, std::span<const TileKey> remove) {
  const auto slot_of = [&](const TileKey& key) {
    for (std::uint32_t slot = 0; slot < mesh_.tiles_.size(); ++slot) {
      if (mesh_.tiles_[slot].present && mesh_.tiles_[slot].key == key) return slot;
    }
    return none;
  };
  for (const TileKey& key : remove) {
    removed_.push_back(slot_of(key));
    if (removed_.back() == none) {
      return fail(ErrorCode::not_found, "there is no tile (%d, %d, %d)", key.x, key.z, key.layer);
    }
  }
  std::size_t total = mesh_.refs_.size();
  for (const TileDef& def : add) total += def.polygons.size() + def.links.size();
  if (total > NavMesh::max_polygons) {
    return fail(ErrorCode::limit, "a mesh holds at most %u polygons", NavMesh::max_polygons);
  }
  for (const TileDef& def : add) {
    if (Status status = check_tile(def, mesh_.def_); !status) return status;
    added_.push_back(&def);
    if (const std::uint32_t slot = slot_of(def.key); slot != none) removed_.push_back(slot);
  }
  std::sort(removed_.begin(), removed_.end());
  removed_.erase(std::unique(removed_.begin(), removed_.end()), removed_.end());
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

bool MeshEditor::is_removed(std::uint32_t slot) const {
  return std::binary_search(removed_.begin(), removed_.end(), slot);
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
        (holder != none && !is_removed(mesh_.details_[holder].tile))) {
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

void MeshEditor::remove_tile(Tile& tile) {
  changed_.push_back(tile.tree.bounds());
  std::fill_n(mesh_.polys_.begin() + tile.first_poly, tile.poly_count(), Poly{});
  std::fill_n(mesh_.details_.begin() + tile.first_poly, tile.poly_count(), PolyDetail{});
  tile = Tile(memory_);
}

PolyIndex MeshEditor::allocate_polys(std::uint32_t count) {
  std::uint32_t free = 0;
  for (; next_poly_ < mesh_.polys_.size() && free < count; ++next_poly_) {
    free = mesh_.polys_[next_poly_].shape == Shape::unused ? free + 1 : 0;
  }
  const PolyIndex first = next_poly_ - free;
  next_poly_ = first + count;
  mesh_.polys_.resize(std::max(mesh_.poly_count(), next_poly_));
  mesh_.details_.resize(mesh_.polys_.size());
  return first;
}

void MeshEditor::add_tile(const TileDef& def) {
  while (next_slot_ < mesh_.tiles_.size() && mesh_.tiles_[next_slot_].present) ++next_slot_;
  if (next_slot_ == mesh_.tiles_.size()) mesh_.tiles_.emplace_back(memory_);
  Tile& tile = mesh_.tiles_[next_slot_];
  tile = import_tile(def, mesh_.origin_, memory_);
  tile.first_poly = allocate_polys(tile.poly_count());
  changed_.push_back(tile.tree.bounds());

  PolyIndex index = tile.first_poly;
  const auto put = [&](const auto& source, Shape shape, float y, const Box& box) {
    mesh_.polys_[index] = {.shape = shape,
                           .area = static_cast<std::uint8_t>(source.area),
                           .flags = source.flags,
                           .y = y};
    mesh_.details_[index++] = {source.ref, box, next_slot_, 0, mesh_.revision_};
  };
  for (std::uint32_t k = 0; k < def.polygons.size(); ++k) {
    put(def.polygons[k], tile.outlines[k].triangle_count == 0 ? Shape::level : Shape::uneven,
        tile.corners_of(k)[0].at.y, outline_box(tile, k));
  }
  for (const Tile::Link& link : tile.links) {
    Box box{link.def.start, link.def.start};
    box.include(link.def.end);
    put(link.def, Shape::link, link.def.start.y, box.grown(Vec3{1, 1, 1} * link.def.radius));
  }
}

void MeshEditor::index_refs() {
  Array<Mesh::RefEntry>& refs = mesh_.refs_;
  std::erase_if(refs, [&](const Mesh::RefEntry& entry) {
    return mesh_.details_[entry.index].ref != entry.ref ||
           mesh_.details_[entry.index].born == mesh_.revision_;
  });
  // The host's refs go in first, so that the generated ones can keep clear of them.
  for (const bool choose : {false, true}) {
    Array<Mesh::RefEntry> added(memory_);
    for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
      PolyDetail& detail = mesh_.details_[index];
      if (detail.born != mesh_.revision_ || choose != (detail.ref == 0)) continue;
      while (choose && (detail.ref == 0 || mesh_.find(detail.ref) != none)) {
        detail.ref = ++mesh_.last_chosen_ref_;
      }
      added.push_back({detail.ref, index});
    }
    const auto by_ref = [](const auto& a, const auto& b) { return a.ref < b.ref; };
    std::sort(added.begin(), added.end(), by_ref);
    Array<Mesh::RefEntry> merged(refs.size() + added.size(), memory_);
    std::merge(refs.begin(), refs.end(), added.begin(), added.end(), merged.begin(), by_ref);
    refs = std::move(merged);
  }
}

void MeshEditor::index_tiles() {
  Array<BoxTree::Item> items(memory_);
  for (std::uint32_t slot = 0; slot < mesh_.tiles_.size(); ++slot) {
    const Box box = mesh_.tiles_[slot].tree.bounds();
    if (box.low.x <= box.high.x) items.push_back({box, slot});
  }
  mesh_.tile_tree_.build(items);
  const Box box = items.empty() ? Box{{}, {}} : mesh_.bounds();
  const float farthest = std::max({-box.low.x, -box.low.z, box.high.x, box.high.z});
  // A few units in the last place of a float at the mesh's far edge, and never less than 0.1 mm at
  // human scale.
  mesh_.tolerance_ = std::max(5e-5F * mesh_.def_.agent_height, 5e-7F * farthest);
}

Array<std::uint8_t> MeshEditor::tiles_near_changes(Vec3 reach) const {
  Array<std::uint8_t> marks(mesh_.tiles_.size(), 0, memory_);
  for (const Box& box : changed_) {
    const Box near = box.grown(reach);
    mesh_.tile_tree_.search([&](const Box& other) { return near.overlaps(other); },
                            [&](std::uint32_t slot) { marks[slot] = 1; });
  }
  return marks;
}

void MeshEditor::rebuild_sides() {
  const Array<std::uint8_t> stale = tiles_near_changes(stitch_reach(mesh_));
  Array<Edge> edges(memory_);
  edges.reserve(mesh_.edges_.size());
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    Poly& poly = mesh_.polys_[index];
    if (poly.shape == Shape::unused) continue;
    const std::uint32_t first = count_of(edges);
    if (poly.shape != Shape::link && stale[mesh_.details_[index].tile] != 0) {
      append_sides(mesh_, index, edges);
    } else {
      edges.insert(edges.end(), mesh_.sides(index).begin(), mesh_.sides(index).end());
    }
    poly.first_edge = first;
    poly.edge_count = count_of(edges) - first;
    poly.side_count = static_cast<std::uint16_t>(poly.edge_count);
  }
  mesh_.edges_ = std::move(edges);
}

// Where two layers meet one border, only one of them is joined to it. The other must agree.
void MeshEditor::close_one_way_sides() {
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    const Poly& poly = mesh_.polys_[index];
    for (Edge& side : std::span(mesh_.edges_).subspan(poly.first_edge, poly.side_count)) {
      if (side.neighbour == none) continue;
      const auto back = mesh_.sides(side.neighbour);
      if (std::none_of(back.begin(), back.end(),
                       [index](const Edge& other) { return other.neighbour == index; })) {
        side.neighbour = none;
        side.ways = 0;
      }
    }
  }
}

void MeshEditor::rebuild_bottlenecks() {
  const float reach = widest_bottleneck(mesh_) + stitch_reach(mesh_).x;
  const Array<std::uint8_t> stale = tiles_near_changes({reach, huge, reach});
  for (PolyDetail& detail : mesh_.details_) detail.bottleneck_count = 0;
  for (std::uint32_t slot = 0; slot < mesh_.tiles_.size(); ++slot) {
    Tile& tile = mesh_.tiles_[slot];
    if (stale[slot] != 0) tile.bottlenecks.clear();
    for (std::uint32_t k = 0; stale[slot] != 0 && k < tile.outlines.size(); ++k) {
      find_bottlenecks(mesh_, tile.first_poly + k, tile.bottlenecks);
    }
    for (const Tile::BottleneckUse& use : tile.bottlenecks)
      ++mesh_.details_[use.poly].bottleneck_count;
  }
  std::uint32_t total = 0;
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    mesh_.details_[index].first_bottleneck = total;
    total += std::exchange(mesh_.details_[index].bottleneck_count, 0);
    mesh_.polys_[index].narrowest = huge;
  }
  mesh_.bottlenecks_.resize(total);
  mesh_.narrowest_ = huge;
  for (const Tile& tile : mesh_.tiles_) {
    for (const auto& [poly, bottleneck] : tile.bottlenecks) {
      PolyDetail& detail = mesh_.details_[poly];
      mesh_.bottlenecks_[detail.first_bottleneck + detail.bottleneck_count++] = bottleneck;
      mesh_.polys_[poly].narrowest = std::min(mesh_.polys_[poly].narrowest, bottleneck.width);
      mesh_.narrowest_ = std::min(mesh_.narrowest_, bottleneck.width);
    }
  }
}

void MeshEditor::attach_links() {
  Array<Jump> jumps(memory_);
  const auto join = [&](PolyIndex link, Place floor, bool enters, bool exits) {
    const auto add = [&](PolyIndex owner, PolyIndex neighbour, bool out, bool in) {
      const std::uint32_t ways = (out ? Edge::out : 0) | (in ? Edge::in : 0);
      jumps.push_back({owner, count_of(jumps), {floor.at, floor.at, {}, neighbour, ways}});
    };
    add(floor.poly, link, enters, exits);
    add(link, floor.poly, exits, enters);
  };
  for (Tile& tile : mesh_.tiles_) {
    PolyIndex index = tile.first_poly + count_of(tile.outlines);
    for (Tile::Link& link : tile.links) {
      const float radius = link.def.radius + mesh_.tolerance_;
      const bool was_joined = link.start && link.end;
      link.start = locate_link_end(mesh_, link.def.start, radius);
      link.end = locate_link_end(mesh_, link.def.end, radius);
      if (link.start && link.end) {
        if (!was_joined) changed_.push_back(mesh_.details_[index].box);
        join(index, link.start, true, link.def.both_ways);
        join(index, link.end, link.def.both_ways, true);
      }
      ++index;
    }
  }
  if (jumps.empty()) return;
  std::sort(jumps.begin(), jumps.end(), [](const Jump& a, const Jump& b) {
    return std::tie(a.owner, a.order) < std::tie(b.owner, b.order);
  });
  Array<Edge> edges(memory_);
  edges.reserve(mesh_.edges_.size() + jumps.size());
  auto jump = jumps.begin();
  for (PolyIndex index = 0; index < mesh_.poly_count(); ++index) {
    if (mesh_.polys_[index].shape == Shape::unused) continue;
    const std::uint32_t first = count_of(edges);
    edges.insert(edges.end(), mesh_.sides(index).begin(), mesh_.sides(index).end());
    for (; jump != jumps.end() && jump->owner == index; ++jump) edges.push_back(jump->edge);
    mesh_.polys_[index].first_edge = first;
    mesh_.polys_[index].edge_count = count_of(edges) - first;
  }
  mesh_.edges_ = std::move(edges);
}

// Finding landmarks takes as long as searching the whole mesh nine times. So it is done again only
// after a quarter of the mesh has been replaced, and until then searches do without.
void MeshEditor::update_landmarks() {
  if (added_.empty()) return;
  mesh_.landmarks_.clear();
  for (const TileDef* def : added_) mesh_.polys_since_landmarks_ += count_of(def->polygons);
  if (mesh_.polys_since_landmarks_ < mesh_.refs_.size() / 4) return;
  mesh_.polys_since_landmarks_ = 0;
  // With every polygon open, the bounds hold and stay the same whatever becomes of the flags.
  Array<Poly> given = mesh_.polys_;
  for (Poly& poly : mesh_.polys_) poly.flags = poly.shape != Shape::unused ? 1 : 0;
  mesh_.landmarks_ = find_landmarks(mesh_);
  mesh_.polys_ = std::move(given);
}

// Connected components, by flood fill. A one-way link joins its ends too.
void MeshEditor::label_parts() {
  for (PolyDetail& detail : mesh_.details_) detail.part = none;
  mesh_.part_count_ = 0;
  Array<PolyIndex> open(memory_);
  const auto label = [&](PolyIndex index) {
    if (index == none || mesh_.details_[index].part != none) return;
    mesh_.details_[index].part = mesh_.part_count_;
    open.push_back(index);
  };
  for (PolyIndex seed = 0; seed < mesh_.poly_count(); ++seed) {
    if (mesh_.polys_[seed].side_count == 0 || mesh_.details_[seed].part != none) continue;
    for (label(seed); !open.empty();) {
      const PolyIndex index = open.back();
      open.pop_back();
      for (const Edge& edge : mesh_.edges(index)) label(edge.neighbour);
    }
    ++mesh_.part_count_;
  }
}

}  // namespace throng::nav
