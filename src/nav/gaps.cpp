#include "nav/gaps.hpp"

#include "nav/bottlenecks.hpp"

namespace throng::nav {

namespace {

// The sine of the angle by which a gap may lean toward a side at its corner. With more, that side
// would enter its clear circle.
constexpr float most_lean = 0.25F;

}  // namespace

Box Gap::box() const {
  const Vec2 middle = mix(line.a, line.b, 0.5F);
  const Vec2 reach{line.width / 2, line.width / 2};
  return {lift(middle - reach, low), lift(middle + reach, high)};
}

bool Gap::touches(const Mesh& mesh, PolyIndex index, const Grain& grain) const {
  if (!nav::touches(mesh, index, line, 4 * grain.rounding)) return false;
  if (mesh.poly(index).shape == Shape::level) return true;
  const float height = mesh.height({mesh.clamp(index, mix(line.a, line.b, 0.5F)), index});
  return low <= height && height <= high;
}

Gaps::Border::Border(const Footprint& footprint, std::uint32_t footprint_id, const Mesh& mesh)
    : sides(footprint.sides), box(footprint.box), id(footprint_id) {
  box.low.y = footprint.solid.low - mesh.def().agent_height;
}

Gaps::Border::Border(const Edge& wall, PolyIndex poly, const Mesh& mesh) : sides(&wall, 1) {
  box.include(mesh.point({wall.a, poly}));
  box.include(mesh.point({wall.b, poly}));
  box = box.grown({0, mesh.def().agent_climb + mesh.def().agent_height / 8, 0});
}

bool Gaps::Border::holds(Vec2 point, float depth) const {
  return sides.size() > 1 &&
         std::ranges::all_of(sides, [&](const Edge& side) { return side.depth(point) > depth; });
}

Vec2 Gaps::Border::nearest(Vec2 point) const {
  Vec2 best = point;
  float least = huge;
  for (const Edge& side : sides) {
    if (sides.size() > 1 && side.depth(point) > 0) continue;
    const Vec2 candidate = nearest_on_segment(point, side.a, side.b);
    if (const float squared = length_squared(candidate - point); squared < least) {
      least = squared;
      best = candidate;
    }
  }
  return best;
}

bool Gaps::Border::intrudes(const Gap& gap, const Grain& grain) const {
  if (!box.overlaps(gap.box())) return false;
  const Vec2 middle = mix(gap.line.a, gap.line.b, 0.5F);
  return length_squared(nearest(middle) - middle) < square(clear_share * gap.line.width / 2) ||
         holds(gap.line.a, grain.snap);
}

void Gaps::gather(const Scene& scene, const Footprint& footprint) {
  const Mesh& mesh = scene.walls;
  const float reach = widest_bottleneck(mesh);
  const Box around = footprint.box.grown({reach, huge, reach});
  near_.clear();
  scene.footprints.each_in(around, [&](std::uint32_t id) {
    near_.emplace_back(scene.footprints[id], id, mesh);
    return true;
  });
  const auto is_floor = [&](PolyIndex index) {
    return index != none && !mesh.poly(index).is_shut(shut_by::obstacle);
  };
  mesh.each_poly_in(around, [&](PolyIndex index) {
    if (!is_floor(index)) return;
    for (const Edge& side : mesh.sides(index)) {
      if (is_floor(side.neighbour)) continue;
      Box box{lift(side.a), lift(side.a)};
      box.include(lift(side.b));
      if (box.overlaps(around)) near_.emplace_back(side, index, mesh);
    }
  });
}

void Gaps::find(const Scene& scene, const Border& from, std::size_t corner, const Border& to,
                const Border* gone) {
  const Edge& side = from.sides[corner];
  const float reach = widest_bottleneck(scene.walls);
  const float low = std::max(from.box.low.y, to.box.low.y);
  const float high = std::min(from.box.high.y, to.box.high.y);
  if (from.id == to.id || low > high ||
      to.box.distance_squared(lift(side.a, low)) > square(reach) ||
      (to.id == none && to.sides.front().depth(side.a) <= 0)) {
    return;
  }
  const Edge& before = from.sides[(corner > 0 ? corner : from.sides.size()) - 1];
  const std::array<Vec2, 2> alongs{-right_of(side.inward), right_of(before.inward)};
  // Most corners face away from all of the other.
  const auto faces_away = [&](Vec2 along) {
    const Vec2 middle = mix(flat(to.box.low), flat(to.box.high), 0.5F) - side.a;
    const Vec2 half = flat(to.box.high - to.box.low) * 0.5F;
    return dot(middle, along) - dot(half, {std::fabs(along.x), std::fabs(along.z)}) >
           most_lean * reach;
  };
  if (faces_away(alongs[0]) || (from.id != none && faces_away(alongs[1]))) return;
  const Vec2 end = to.nearest(side.a);
  const float width = distance(side.a, end);
  const auto leans_toward = [&](Vec2 along) {
    return dot(end - side.a, along) > most_lean * width;
  };
  if (width > reach || width <= scene.grain.rounding || leans_toward(alongs[0]) ||
      (from.id != none && leans_toward(alongs[1]))) {
    return;
  }
  const Gap gap{{side.a, end, width}, low, high, {from.id, to.id}};
  const auto spoils = [&](const Border& other) { return other.intrudes(gap, scene.grain); };
  if ((gone != nullptr && !spoils(*gone)) || std::ranges::any_of(near_, spoils)) return;
  if (unused_.empty()) {
    unused_.push_back(count_of(all_));
    all_.emplace_back();
  }
  all_[unused_.back()] = gap;
  tree_.insert(gap.box(), unused_.back());
  unused_.pop_back();
  changed_.push_back(gap);
}

template <class Test>
void Gaps::drop_if(const Box& box, Test test) {
  ids_.clear();
  tree_.each_in(box, [&](std::uint32_t at) {
    if (test(all_[at])) ids_.push_back(at);
  });
  for (const std::uint32_t at : ids_) {
    tree_.erase(all_[at].box(), at);
    unused_.push_back(at);
    changed_.push_back(all_[at]);
  }
}

void Gaps::find_own(const Scene& scene, std::uint32_t id) {
  gather(scene, scene.footprints[id]);
  const Border own(scene.footprints[id], id, scene.walls);
  for (const Border& other : near_) {
    if (other.id == id) continue;
    for (std::size_t k = 0; k < own.sides.size(); ++k) find(scene, own, k, other, nullptr);
    for (std::size_t k = 0; k < other.sides.size(); ++k) find(scene, other, k, own, nullptr);
  }
}

void Gaps::add(const Scene& scene, std::uint32_t id) {
  const Border own(scene.footprints[id], id, scene.walls);
  drop_if(own.box, [&](const Gap& gap) { return own.intrudes(gap, scene.grain); });
  find_own(scene, id);
}

void Gaps::drop_own(const Scene& scene, std::uint32_t id, const Footprint& footprint) {
  drop_if(footprint.box.grown({scene.grain.snap, 0, scene.grain.snap}),
          [&](const Gap& gap) { return gap.between[0] == id || gap.between[1] == id; });
}

void Gaps::renew(const Scene& scene, std::uint32_t id) {
  drop_own(scene, id, scene.footprints[id]);
  find_own(scene, id);
}

void Gaps::remove(const Scene& scene, std::uint32_t id, const Footprint& footprint) {
  drop_own(scene, id, footprint);
  gather(scene, footprint);
  const Border gone(footprint, id, scene.walls);
  const float reach = widest_bottleneck(scene.walls) + scene.grain.snap;
  // Most corners of a heap lie within it, and start no gap.
  for (const Border& from : near_) {
    for (std::size_t corner = 0; corner < from.sides.size(); ++corner) {
      const auto hides = [&](const Border& other) {
        return other.box.low.y <= from.box.low.y && from.box.high.y <= other.box.high.y &&
               other.holds(from.sides[corner].a, scene.grain.snap);
      };
      const Vec2 at = from.sides[corner].a;
      if (distance(at, gone.nearest(at)) > reach || std::ranges::any_of(near_, hides)) continue;
      for (const Border& to : near_) find(scene, from, corner, to, &gone);
    }
  }
}

}  // namespace throng::nav
