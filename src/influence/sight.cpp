// A terrain's test of sight, which serves stamps, queries and agents.
#include <algorithm>

#include "influence/terrain.hpp"

namespace throng::influence {
namespace {

/// In cells: how far from a point in a wall the height of the floor is looked for.
constexpr float perch_range = 16;
/// A body's radius where none is known: in agent heights on a mesh, and in cells on a grid.
constexpr float usual_radius = 0.2F;
constexpr float grid_radius = 0.4F;
/// The shares of its height at which a body is tried. Its legs may show under what hides its head.
constexpr std::array<float, 3> body_levels{1, 0.55F, 0.15F};

}  // namespace

float Terrain::eye_height(float given) const {
  return given > 0 || mesh_ == nullptr ? given : nav::eye_share * mesh_->def().agent_height;
}

Eye Terrain::eye_on(const Footing& where, float height) const {
  // The polygon may have gone since the map's last step.
  if (mesh_ != nullptr && where.poly != none &&
      (!mesh_->exists(where.poly) || mesh_->sides(where.poly).empty())) {
    return eye_at(where.point, height);
  }
  return {{place(where), where.point.y, where.point.y + eye_height(height)}, where.point.y};
}

Eye Terrain::eye_at(Vec3 point, float height) const {
  Perch perch = find_perch(point, 0);
  if (!perch || std::fabs(perch.footing.point.y - point.y) > storey_)
    perch = find_perch(point, perch_range);
  const bool is_covered =
      perch && mesh_ != nullptr && mesh_->poly(perch.footing.poly).is_shut(nav::shut_by::obstacle);
  Eye eye = eye_on(perch.is_open || is_covered
                       ? perch.footing
                       : Footing{lift(flat(point), perch ? perch.footing.point.y : point.y)},
                   height);
  // Only a walk along the floor has to start on it.
  if (sees_over_edges()) eye.place.at = to_local(flat(point));
  eye.y = std::max(eye.y, point.y);
  eye.feet = point.y;
  return eye;
}

bool Terrain::sees_for_stamp(const Eye& from, const Eye& to) const {
  if (sight_.sees != nullptr) {
    const Vec3 origin = mesh_ != nullptr ? mesh_->origin() : origin_;
    return sight_.sees(sight_.context, lift(from.place.at, from.feet) + origin,
                       lift(to.place.at, to.feet) + origin);
  }
  if (mesh_ == nullptr) {
    const Vec2 start = to_cells(from.place.at);
    const Vec2 end = to_cells(to.place.at);
    return grid_is_open(coord_of(end)) ? grid_joins(start, end) : grid_joins(end, start);
  }
  return nav::is_in_view(*mesh_, from, to) &&
         (solids_.standing == nullptr || !nav::is_hidden_by(*solids_.standing, from, to));
}

bool Terrain::sees(const Eye& from, const Eye& to) const {
  return sees_for_stamp(from, to) && (sight_.sees != nullptr || solids_.moving == nullptr ||
                                      !nav::is_hidden_by(*solids_.moving, from, to));
}

/// No part of a body is within a wall.
Eye Terrain::beside(const Eye& eye, Vec2 offset) const {
  Eye moved = eye;
  moved.place.at += offset;
  if (mesh_ == nullptr) return grid_is_open(coord_of(to_cells(moved.place.at))) ? moved : eye;
  if (!eye.place) return moved;
  const nav::Place end =
      nav::raycast(*mesh_, rules().ignoring(nav::shut_by::obstacle), eye.place, moved.place.at).end;
  moved.place = {end.at + limit_length(moved.place.at - end.at, 0.95F * mesh_->def().agent_radius),
                 end.poly};
  return moved;
}

bool Terrain::sees_body(const Eye& from, const Footing& where, float radius, float height) const {
  const NavMeshDef def = mesh_ != nullptr ? mesh_->def() : NavMeshDef{grid_radius * cell_size_};
  if (radius == 0)
    radius = def.agent_radius > 0 ? def.agent_radius : usual_radius * def.agent_height;
  if (height == 0) height = def.agent_height;
  const Eye top = eye_on(where, height);
  if (sees(from, top)) return true;
  const Vec2 away = unit_or(top.place.at - from.place.at, {1, 0}) * radius;
  // The host's test and the floor's edges know no heights.
  const bool has_depth = sight_.sees == nullptr && mesh_ != nullptr &&
                         (sees_over_edges() || solids_.standing != nullptr);
  const std::array offsets{right_of(away), -right_of(away), Vec2{}, away, -away};
  for (const Vec2 offset : std::span(offsets).first(has_depth ? offsets.size() : 2)) {
    Eye part = beside(top, offset);
    for (const float level : std::span(body_levels).first(has_depth ? body_levels.size() : 1)) {
      part.y = top.floor + level * height;
      if (sees(from, part)) return true;
    }
  }
  return false;
}

}  // namespace throng::influence
