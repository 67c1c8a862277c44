#include "influence/terrain.hpp"

#include <tuple>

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
/// Floor at another height counts as this many times as far to the side as it is, so that one who
/// flies keeps to the floor below and not to a roof nearby.
constexpr float aside_weight = 8;

}  // namespace

Terrain::Terrain(const NavMesh& mesh, const InfluenceMapDef& def)
    : handle_(mesh),
      blocked_(def.allocator),
      grid_changes_(def.allocator),
      change_in_column_(def.allocator) {
  lay_on(shared_mesh());
  const float height = mesh_->def().agent_height;
  storey_ = storey_heights * height;
  set_frame({def.cell_size > 0 ? def.cell_size : height / 2, mesh_->origin()});
}

Terrain::Terrain(const GridDef& grid, const InfluenceMapDef& def)
    : grid_{{},
            {static_cast<std::int32_t>(grid.width) - 1, static_cast<std::int32_t>(grid.depth) - 1}},
      blocked_(grid.blocked.begin(), grid.blocked.end(), def.allocator),
      grid_changes_(def.allocator),
      change_in_column_(def.allocator),
      cell_size_(def.cell_size > 0 ? def.cell_size : 1),
      cells_per_unit_(1 / cell_size_),
      origin_(grid.origin) {}

void Terrain::set_frame(const Frame& frame) {
  if (mesh_ == nullptr) return;
  edits_ += frame != this->frame() ? 1 : 0;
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

Perch Terrain::find_perch(Vec3 point, float range) const {
  if (mesh_ == nullptr) return {{lift(flat(point)), 0}, grid_is_open(coord_of(flat(point)))};
  const nav::Rules any = rules().ignoring(nav::shut_by::obstacle);
  const Vec2 at = to_local(flat(point));
  const Vec2 reach = Vec2{range, range} * cell_size_;
  nav::Place best;
  float least = huge;
  mesh_->each_poly_in(
      {lift(at - reach, -huge), lift(at + reach, point.y + reach_)}, [&](nav::PolyIndex poly) {
        if (!mesh_->admits(any, poly)) return;
        const nav::Place place{mesh_->clamp(poly, at), poly};
        const float aside = distance(place.at, at);
        const float rise = mesh_->height(place) - point.y;
        const float far =
            std::fabs(rise) < storey_ ? aside : std::fabs(rise) + aside_weight * aside;
        if (rise > reach_ || aside > reach.x || std::tie(far, poly) >= std::tie(least, best.poly))
          return;
        least = far;
        best = place;
      });
  if (!best) return {};
  const bool is_near = distance(best.at, at) <= mesh_->def().agent_radius + cell_size_ / 2;
  return {footing(best), is_near && !mesh_->poly(best.poly).is_shut(nav::shut_by::obstacle)};
}

Footing Terrain::footing_on(nav::PolyIndex perch, Coord at) const {
  if (mesh_ == nullptr) return {lift(centre_of(at))};
  const Footing nearest = footing({mesh_->clamp(perch, to_local(centre_of(at))), perch});
  if (mesh_->poly(perch).is_shut(nav::shut_by::obstacle)) return nearest;
  return {lift(centre_of(at), nearest.point.y)};
}

bool Terrain::grid_is_open(Coord c) const {
  return grid_.holds(c) && (blocked_.empty() || blocked_[grid_.index_of(c)] == 0);
}

void Terrain::set_blocked(Coord c, bool blocked) {
  THRONG_ASSERT(mesh_ == nullptr && grid_.holds(c));
  if (grid_is_open(c) != blocked) return;
  ++edits_;
  blocked_.resize(grid_.area());
  blocked_[grid_.index_of(c)] = blocked ? 1 : 0;
  if (const std::uint32_t known = change_in_column_.find(column_of(c)); known != none) {
    grid_changes_[known] = grid_changes_[known].including(c);
    return;
  }
  change_in_column_.insert(column_of(c), count_of(grid_changes_));
  grid_changes_.push_back({c, c});
}

void Terrain::set_blocked(std::span<const std::uint8_t> blocked) {
  blocked_.assign(blocked.begin(), blocked.end());
  if (mesh_ != nullptr) return;
  ++edits_;
  grid_changes_.assign(1, grid_);
  change_in_column_.clear();
}

void Terrain::take_changes(Array<Window>& changes) {
  for (const Window& squares : grid_changes_) {
    changes.push_back(squares);
    change_in_column_.set(column_of(squares.low), none);
  }
  grid_changes_.clear();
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
    for (const nav::Edge& jump : mesh_->jumps(poly)) {
      hasher.value(std::array{jump.neighbour, mesh_->detail(jump.neighbour).born,
                              mesh_->admits(open, jump.neighbour) ? 1U : 0U});
      hasher.value(mesh_->detail(jump.neighbour).box);
    }
    sum += hasher.hash();
  });
  if (solids_.standing != nullptr) {
    solids_.standing->tree().each_in(box_of(squares), [&](std::uint32_t id) {
      Hasher hasher;
      hasher.value((*solids_.standing)[id].solid);
      sum += hasher.hash();
    });
  }
  sum += mesh_->occluders().fingerprint(box_of(squares));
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
  for (bool is_inside = !grid_is_open(at); line.leaves_at() < 1;) {
    at = at + move_offsets[line.take_move()];
    if (grid_is_open(at)) {
      is_inside = false;
    } else if (!is_inside) {
      return false;
    }
  }
  return true;
}

bool Terrain::joins(const nav::Rules& rules, const Footing& from, Vec3 to) const {
  if (mesh_ == nullptr) return grid_joins(flat(from.point), flat(to));
  // The polygon may have gone since the map's last step.
  if (!mesh_->exists(from.poly) || mesh_->poly(from.poly).side_count == 0) return false;
  const nav::Ray ray = nav::raycast_out_of_cover(*mesh_, rules, place(from), to_local(flat(to)));
  return ray.cost < huge && distance(to_cells(ray.end.at), flat(to)) <= ray_slack &&
         std::fabs(mesh_->height(ray.end) - to.y) < storey_;
}

bool Terrain::opens_onto(const Footing& source, const Footing& to) const {
  if (mesh_ == nullptr || source.poly != none) return joins(rules(), source, to.point);
  const nav::Ray ray = nav::raycast(*mesh_, rules(), place(to), place(source).at);
  return std::fabs(mesh_->height(ray.end) - source.point.y) < reach_ &&
         nav::ends_at_hole(*mesh_, rules(), ray, place(source).at);
}

}  // namespace throng::influence
