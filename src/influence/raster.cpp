#include "influence/raster.hpp"

#include <tuple>

namespace throng::influence {

namespace {

/// In cells. A polygon that only grazes a square by less than this has no piece in it.
constexpr float graze = 0.002F;
/// In cells. A piece's point is moved this far off the walls, so that rays can start from it.
constexpr float inset = 0.01F;

/// The squares that the box of two points touches once it is grown by `grow`.
Window squares_between(Vec2 a, Vec2 b, float grow) {
  return {coord_of({std::min(a.x, b.x) - grow, std::min(a.z, b.z) - grow}),
          coord_of({std::max(a.x, b.x) + grow, std::max(a.z, b.z) + grow})};
}

/// How far a square of this half side reaches along a unit normal.
float reach_along(Vec2 normal, float half_side) {
  return (std::fabs(normal.x) + std::fabs(normal.z)) * half_side;
}

Vec2 middle_of(std::span<const nav::Edge> sides) {
  Vec2 sum;
  for (const nav::Edge& side : sides) sum += side.a;
  return sum * (1 / static_cast<float>(sides.size()));
}

/// Orders the pieces of a square by how well they stand for it.
std::tuple<float, nav::PolyIndex> rank(const Raster::Piece& piece) {
  return {length_squared(flat(piece.footing.point) - centre_of(piece.at)), piece.footing.poly};
}

}  // namespace

Window Raster::window_of(Coord column) { return Window::of_column(column).grown(); }

void Raster::rasterise(const Terrain& terrain, Coord column) {
  window_ = window_of(column);
  first_.fill(none);
  pieces_.clear();
  polys_.clear();
  seams_.clear();
  has_cover_ = false;
  if (const nav::Mesh* mesh = terrain.mesh()) {
    const nav::Rules rules = terrain.rules();
    mesh->each_poly_in(terrain.box_of(window_), [&](nav::PolyIndex poly) {
      if (mesh->admits(rules, poly)) polys_.push_back(poly);
      has_cover_ |= mesh->poly(poly).is_shut(nav::shut_by::obstacle);
    });
    for (const nav::PolyIndex poly : polys_) add_polygon(terrain, poly);
    for (const nav::PolyIndex poly : polys_) {
      for (const nav::Edge& edge : mesh->sides(poly)) {
        if (mesh->admits(rules, edge.neighbour)) add_portal(terrain, poly, edge);
      }
    }
  } else {
    window_.each([&](Coord at) {
      if (terrain.grid_is_open(at)) add_piece(at, {lift(centre_of(at))});
    });
  }
  for (const std::uint32_t first : first_) number_sheets(first);
  for (const Seam& seam : seams_) link(seam.from, seam.to, seam.move);
  // A convex polygon that lies in two squares crosses the border between them.
  for (std::uint32_t index = 0; index < pieces_.size(); ++index) {
    for (const std::uint32_t move : {0U, 1U}) {
      link(index, find(pieces_[index].at + move_offsets[move], pieces_[index].footing.poly), move);
    }
  }
}

void Raster::add_piece(Coord at, const Footing& footing) {
  std::uint32_t& first = first_[window_.index_of(at)];
  pieces_.push_back({footing, at, first, count_of(pieces_)});
  first = count_of(pieces_) - 1;
}

void Raster::add_polygon(const Terrain& terrain, nav::PolyIndex poly) {
  const nav::Mesh& mesh = *terrain.mesh();
  const nav::Box& box = mesh.detail(poly).box;
  const std::span<const nav::Edge> sides = mesh.sides(poly);
  const float half_side = (0.5F - graze) * terrain.cell_size();
  const Vec2 middle = middle_of(sides);
  const Window squares = squares_between(terrain.to_cells(flat(box.low)) + Vec2{graze, graze},
                                         terrain.to_cells(flat(box.high)) - Vec2{graze, graze}, 0);
  squares.within(window_).each([&](Coord at) {
    Vec2 point = terrain.to_local(centre_of(at));
    float least_depth = huge;
    for (const nav::Edge& edge : sides) {
      const float depth = edge.depth(point);
      if (depth + reach_along(edge.inward, half_side) <= 0) return;
      least_depth = std::min(least_depth, depth);
    }
    if (least_depth > 0) {
      add_piece(at, {lift(centre_of(at), mesh.height({point, poly})), poly});
      return;
    }
    point = mesh.clamp(poly, point);
    point += limit_length(middle - point, inset * terrain.cell_size());
    add_piece(at, terrain.footing({point, poly}));
  });
}

void Raster::add_portal(const Terrain& terrain, nav::PolyIndex poly, const nav::Edge& portal) {
  const float grow = 2 * graze + terrain.mesh()->tolerance() / terrain.cell_size();
  const Vec2 a = terrain.to_cells(portal.a);
  const Window squares = squares_between(a, terrain.to_cells(portal.b), grow);
  const float reach = reach_along(portal.inward, 0.5F + grow);
  const auto touches = [&](Coord at) {
    return squares.holds(at) && std::fabs(dot(centre_of(at) - a, portal.inward)) <= reach;
  };
  squares.within(window_).each([&](Coord at) {
    const std::uint32_t own = touches(at) ? find(at, poly) : none;
    if (own == none) return;
    unite(own, find(at, portal.neighbour));
    for (std::uint32_t move = 0; move < straight_moves; ++move) {
      const Coord beside = at + move_offsets[move];
      if (touches(beside)) seams_.push_back({own, find(beside, portal.neighbour), move});
    }
  });
}

std::uint32_t Raster::root_of(std::uint32_t piece) const {
  while (pieces_[piece].parent != piece) piece = pieces_[piece].parent;
  return piece;
}

void Raster::unite(std::uint32_t a, std::uint32_t b) {
  if (b == none) return;
  a = root_of(a);
  b = root_of(b);
  if (rank(pieces_[b]) < rank(pieces_[a])) std::swap(a, b);
  pieces_[b].parent = a;
}

void Raster::number_sheets(std::uint32_t first) {
  const auto order = [](const Piece& p) { return std::tuple(p.footing.point.y, p.footing.poly); };
  for (std::uint32_t index = first; index != none; index = pieces_[index].next) {
    Piece& piece = pieces_[index];
    piece.parent = root_of(index);
    std::uint32_t below = 0;
    for (std::uint32_t other = first; other != none; other = pieces_[other].next) {
      if (is_root(pieces_[other]) && order(pieces_[other]) < order(pieces_[piece.parent])) ++below;
    }
    piece.sheet = below < InfluenceMap::max_floors ? below : none;
  }
}

void Raster::link(std::uint32_t from, std::uint32_t to, std::uint32_t move) {
  if (to == none || pieces_[from].sheet == none || pieces_[to].sheet == none) return;
  pieces_[pieces_[from].parent].leads_to[move] |= 1ULL << pieces_[to].sheet;
  pieces_[pieces_[to].parent].leads_to[move ^ 2] |= 1ULL << pieces_[from].sheet;
}

std::uint32_t Raster::first_in(Coord at) const {
  return window_.holds(at) ? first_[window_.index_of(at)] : none;
}

std::uint32_t Raster::find(Coord at, nav::PolyIndex poly) const {
  std::uint32_t index = first_in(at);
  while (index != none && pieces_[index].footing.poly != poly) index = pieces_[index].next;
  return index;
}

Cell Raster::cell_of(const Footing& where) const {
  Cell cell;
  squares_between(flat(where.point), flat(where.point), 2 * graze).each([&](Coord at) {
    const std::uint32_t piece = find(at, where.poly);
    if (!cell && piece != none) cell = {at, pieces_[piece].sheet};
  });
  return cell;
}

bool Raster::is_alone(const Piece& piece) const {
  for (std::uint32_t index = first_in(piece.at); index != none; index = pieces_[index].next) {
    if (pieces_[index].parent != piece.parent) return false;
  }
  return true;
}

std::uint64_t Raster::after_two(const Piece& root, std::uint32_t first,
                                std::uint32_t second) const {
  std::uint64_t sheets = 0;
  for (std::uint32_t index = first_in(root.at + move_offsets[first]); index != none;
       index = pieces_[index].next) {
    const Piece& between = pieces_[index];
    if (between.sheet != none && (root.leads_to[first] >> between.sheet & 1) != 0) {
      sheets |= between.leads_to[second];
    }
  }
  return sheets;
}

std::uint64_t Raster::leads_to(const Piece& root, std::uint32_t move) const {
  if (move < straight_moves) return root.leads_to[move];
  const std::uint32_t one = move - straight_moves;
  const std::uint32_t other = (one + 1) % straight_moves;
  return after_two(root, one, other) & after_two(root, other, one);
}

}  // namespace throng::influence
