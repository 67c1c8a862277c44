#include "influence/terrain.hpp"

#include "base/archive.hpp"
#include "base/assert.hpp"
#include "nav/locate.hpp"
#include "nav/walk.hpp"

namespace throng::influence {

namespace {

/// In agent heights. No agent fits between two floors that are this close.
constexpr float storey_heights = 0.75F;
/// In agent heights: a point may be given at the feet, at the head or in a jump.
constexpr float reach_heights = 2;
/// In cells. A ray that stops this near its end has arrived: ends often lie on a wall.
constexpr float ray_slack = 0.02F;

}  // namespace

Terrain::Terrain(const NavMesh& mesh, const InfluenceMapDef& def)
    : handle_(mesh), blocked_(def.allocator) {
  lay_on(shared_mesh());
  const float height = mesh_->def().agent_height;
  storey_ = storey_heights * height;
  set_frame({def.cell_size > 0 ? def.cell_size : height / 2, mesh_->origin()});
}

Terrain::Terrain(const GridDef& grid, const InfluenceMapDef& def)
    : grid_{{},
            {static_cast<std::int32_t>(grid.width) - 1, static_cast<std::int32_t>(grid.depth) - 1}},
      blocked_(grid.blocked.begin(), grid.blocked.end(), def.allocator),
      cell_size_(def.cell_size > 0 ? def.cell_size : 1),
      cells_per_unit_(1 / cell_size_),
      origin_(grid.origin) {}

void Terrain::set_frame(const Frame& frame) {
  if (mesh_ == nullptr) return;
  cell_size_ = frame.cell_size;
  cells_per_unit_ = 1 / cell_size_;
  reach_ = reach_heights * mesh_->def().agent_height + cell_size_;
  origin_ = frame.origin;
  // The remainder is exact, so it is the same on every platform.
  corner_ = {-std::fmod(origin_.x, cell_size_), -std::fmod(origin_.z, cell_size_)};
}

Vec2 Terrain::follow_origin() {
  if (!lags_origin()) return {};
  const Vec3 before = from_world(mesh_->origin());
  set_frame({cell_size_, mesh_->origin()});
  return flat(from_world(origin_) - before);
}

nav::Rules Terrain::rules() const { return nav::open_rules(); }

nav::PolyIndex Terrain::cover_at(Vec3 point) const {
  const nav::Place under = nav::locate(*mesh_, rules().ignoring(nav::shut_by::obstacle),
                                       lift(to_local(flat(point)), point.y), {0, reach_, 0});
  return under && mesh_->poly(under.poly).is_shut(nav::shut_by::obstacle) ? under.poly : none;
}

bool Terrain::grid_is_open(Coord c) const {
  return grid_.holds(c) && (blocked_.empty() || blocked_[grid_.index_of(c)] == 0);
}

void Terrain::set_blocked(Coord c, bool blocked) {
  THRONG_ASSERT(mesh_ == nullptr && grid_.holds(c));
  if (grid_is_open(c) != blocked) return;
  blocked_.resize(grid_.area());
  blocked_[grid_.index_of(c)] = blocked ? 1 : 0;
  const Window before = grid_changes_.value_or(Window{c, c});
  grid_changes_ = {{std::min(before.low.x, c.x), std::min(before.low.z, c.z)},
                   {std::max(before.high.x, c.x), std::max(before.high.z, c.z)}};
}

void Terrain::set_blocked(std::span<const std::uint8_t> blocked) {
  blocked_.assign(blocked.begin(), blocked.end());
  if (mesh_ == nullptr) grid_changes_ = grid_;
}

void Terrain::take_changes(Array<Window>& changes) {
  if (grid_changes_) changes.push_back(*std::exchange(grid_changes_, std::nullopt));
  if (mesh_ == nullptr) return;
  mesh_->each_change_since(
      std::exchange(seen_revision_, mesh_->revision()), [&](const nav::Box& box) {
        changes.push_back({coord_of(to_cells(flat(box.low))), coord_of(to_cells(flat(box.high)))});
      });
}

nav::Box Terrain::box_of(const Window& squares) const {
  return {lift(to_local(vector_of(squares.low)), -huge),
          lift(to_local(vector_of(squares.high + Coord{1, 1})), huge)};
}

std::uint64_t Terrain::fingerprint(const Window& squares) const {
  std::uint64_t sum = 0;
  if (mesh_ == nullptr) {
    squares.each([&](Coord c) { sum += grid_is_open(c) ? scramble(c.hash() + 1) : 0; });
    return sum;
  }
  const nav::Rules open = rules();
  mesh_->each_poly_in(box_of(squares), [&](nav::PolyIndex poly) {
    Hasher hasher;
    hasher.value(std::array{poly, mesh_->detail(poly).born, mesh_->admits(open, poly) ? 1U : 0U});
    // A piece's index says nothing of its shape.
    if (nav::is_piece(poly)) hasher.items(mesh_->sides(poly));
    sum += hasher.hash();
  });
  return sum;
}

std::uint64_t Terrain::identity() const {
  if (mesh_ != nullptr) return shared_mesh()->identity();
  Hasher hasher;
  hasher.value(grid_.width());
  hasher.value(grid_.depth());
  hasher.value(origin_);
  return hasher.hash();
}

bool Terrain::grid_joins(Vec2 from, Vec2 to) const {
  Coord at = coord_of(from);
  GridTraversal line(at, from, to);
  while (line.leaves_at() < 1) {
    at = at + move_offsets[line.take_move()];
    if (!grid_is_open(at)) return false;
  }
  return true;
}

bool Terrain::joins(const nav::Rules& rules, const Footing& from, Vec3 to) const {
  if (mesh_ == nullptr) return grid_joins(flat(from.point), flat(to));
  // The polygon may have gone since the map's last step.
  if (!mesh_->exists(from.poly) || mesh_->poly(from.poly).side_count == 0) return false;
  const nav::Place end =
      nav::raycast_out_of_cover(*mesh_, rules, place(from), to_local(flat(to))).end;
  return distance(to_cells(end.at), flat(to)) <= ray_slack &&
         std::fabs(mesh_->height(end) - to.y) < storey_;
}

bool Terrain::sees(const Footing& from, Vec3 to) const {
  return has_own_sight() ? sight_.sees(sight_.context, to_world(from.point), to_world(to))
                         : joins(rules(), from, to);
}

}  // namespace throng::influence
