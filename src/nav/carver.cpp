#include "nav/carver.hpp"

#include <bit>

namespace throng::nav {

namespace {

// A cell is halved while more footprints than this overlap it, and it is over this many agent
// heights long.
constexpr std::size_t footprints_in_a_cell = 4;
constexpr float smallest_cell = 2;

using Sides = std::span<const PieceSide>;

/// The least and the greatest depth of the vertices behind a line.
std::pair<float, float> depth_range(Sides ring, const Edge& line) {
  std::pair range(huge, -huge);
  for (const PieceSide& side : ring) {
    const float depth = line.depth(side.a);
    range = {std::min(range.first, depth), std::max(range.second, depth)};
  }
  return range;
}

enum class Overlap { apart, partly, covers };

/// By the separating axis theorem.
Overlap overlap_of(const Footprint& footprint, Sides ring, float snap) {
  bool covers = true;
  for (const Edge& line : footprint.sides) {
    const auto [least, most] = depth_range(ring, line);
    if (least >= -snap) continue;
    if (most <= snap) return Overlap::apart;
    covers = false;
  }
  if (covers) return Overlap::covers;
  const auto separates = [&](const PieceSide& side) {
    return std::ranges::all_of(footprint.sides, [&](const Edge& line) {
      return dot(line.a - side.a, side.inward) <= snap;
    });
  };
  return std::ranges::any_of(ring, separates) ? Overlap::apart : Overlap::partly;
}

/// A side of a footprint that overlaps the ring partly. The sides of its box come first, the longer
/// before the shorter, so that a row of boxes leaves few pieces.
const Edge& choose_cut(const Footprint& footprint, Sides ring, float snap) {
  const std::size_t count = footprint.sides.size();
  const std::size_t longer = footprint.solid.half.x > footprint.solid.half.z ? count / 4 : 0;
  const Edge* needless = nullptr;
  for (std::size_t stride = count; stride > 0; stride /= 2) {
    for (std::size_t k = stride % count; k < count; k += 2 * stride) {
      const Edge& line = footprint.sides[(k + longer) % count];
      if (depth_range(ring, line).first >= -snap) continue;
      const auto misses = [&](const PieceSide& side) {
        return std::max(dot(line.a - side.a, side.inward), dot(line.b - side.a, side.inward)) <= 0;
      };
      if (std::ranges::none_of(ring, misses)) return line;
      needless = &line;
    }
  }
  THRONG_ASSERT(needless != nullptr);
  return *needless;
}

}  // namespace

Box box_of(Sides sides, const Box& whole) {
  Box box{{huge, whole.low.y, huge}, {-huge, whole.high.y, -huge}};
  for (const PieceSide& side : sides) box.include(lift(side.a, whole.low.y));
  return box;
}

bool Carver::Cell::holds(CellPath other) const {
  const int deeper = std::countl_zero(path) - std::countl_zero(other);
  return deeper >= 0 && other >> deeper == path;
}

struct Carver::Job {
  const Mesh& mesh;
  PolyIndex index;
  const Footprints& footprints;
  const Grain& grain;
};

void Carver::carve(const Mesh& mesh, PolyIndex index, const Footprints& footprints,
                   const Grain& grain, const Box* changed) {
  cells_.clear();
  pieces_.clear();
  piece_sides_.clear();
  rings_.clear();
  for (const Edge& side : mesh.sides(index))
    rings_.push_back({side.a, side.inward, side.neighbour});
  carve_cell({mesh, index, footprints, grain}, {0, count_of(rings_)}, 1, changed);
}

void Carver::find_cutters(const Job& job, const Ring& ring, const Box& box, std::size_t most) {
  cutters_.clear();
  const Poly& poly = job.mesh.poly(job.index);
  if (poly.is_shut(shut_by::obstacle)) return;
  job.footprints.each_in(box, [&](std::uint32_t id) {
    const Footprint& footprint = job.footprints[id];
    if (overlap_of(footprint, sides(ring), job.grain.snap) == Overlap::apart) return true;
    const float headroom = footprint.headroom_over(job.mesh, job.index);
    if (headroom < poly.headroom) cutters_.push_back({&footprint, headroom});
    return cutters_.size() < most;
  });
}

void Carver::carve_cell(const Job& job, const Ring& ring, CellPath path, const Box* changed) {
  const Box box = box_of(sides(ring), job.mesh.detail(job.index).box);
  if (changed != nullptr && !changed->overlaps(box)) return;
  const Vec2 size = flat(box.high - box.low);
  const float least_size =
      std::max(smallest_cell * job.mesh.def().agent_height, 64 * job.grain.snap);
  const bool may_halve = std::max(size.x, size.z) > least_size && std::countl_zero(path) > 0;
  // With one footprint to spare, it was halved before the change too.
  constexpr std::size_t surely_many = footprints_in_a_cell + 2;
  find_cutters(job, ring, box, may_halve ? surely_many : none);
  if (changed != nullptr && (!may_halve || cutters_.size() < surely_many)) changed = nullptr;
  if (changed == nullptr && (cells_.empty() || !cells_.back().holds(path))) {
    cells_.push_back({path, box});
  }
  if (may_halve && cutters_.size() > footprints_in_a_cell) {
    const Vec2 middle = mix(flat(box.low), flat(box.high), 0.5F);
    const auto halves = split(job, ring, {middle, {}, size.x > size.z ? Vec2{1, 0} : Vec2{0, 1}});
    carve_cell(job, halves[0], 2 * path, changed);
    carve_cell(job, halves[1], 2 * path + 1, changed);
    rings_.resize(halves[0].first);
  } else if (path > 1 || !cutters_.empty()) {
    std::ranges::sort(cutters_, [](const Cutter& p, const Cutter& q) {
      return p.footprint->comes_before(*q.footprint);
    });
    partition(job, ring, 0, {.headroom = job.mesh.poly(job.index).headroom, .cell = path});
  }
}

/// The footprints that may overlap the ring are those from `first_cutter` to the top of the stack.
void Carver::partition(const Job& job, const Ring& ring, std::size_t first_cutter, Piece piece) {
  const std::size_t first_left = cutters_.size();
  for (std::size_t k = first_cutter; k < first_left && piece.headroom != no_headroom; ++k) {
    const Cutter cutter = cutters_[k];
    const Overlap overlap = overlap_of(*cutter.footprint, sides(ring), job.grain.snap);
    if (overlap == Overlap::covers) piece.headroom = std::min(piece.headroom, cutter.headroom);
    if (overlap == Overlap::partly) cutters_.push_back(cutter);
  }
  cutters_.erase(
      std::remove_if(cutters_.begin() + static_cast<std::ptrdiff_t>(first_left), cutters_.end(),
                     [&](const Cutter& one) { return one.headroom >= piece.headroom; }),
      cutters_.end());
  if (cutters_.size() == first_left) {
    piece.first_side = count_of(piece_sides_);
    piece.side_count = ring.count;
    piece_sides_.insert(piece_sides_.end(), sides(ring).begin(), sides(ring).end());
    pieces_.push_back(piece);
    return;
  }
  const Edge& line = choose_cut(*cutters_[first_left].footprint, sides(ring), job.grain.snap);
  const auto halves = split(job, ring, line);
  for (const Ring& half : halves) partition(job, half, first_left, piece);
  rings_.resize(halves[0].first);
  cutters_.resize(first_left);
}

// The ring has a vertex beyond `snap` on each side of the line. A dented one may have several runs
// of vertices outside, of which this takes one.
std::array<Carver::Ring, 2> Carver::split(const Job& job, const Ring& ring, const Edge& line) {
  const auto side = [&](std::uint32_t k) { return rings_[ring.first + k % ring.count]; };
  const auto depth = [&](std::uint32_t k) { return line.depth(side(k).a); };
  const float snap = job.grain.snap;
  // The run lies between the vertices `before` and `after`.
  std::uint32_t before = 0;
  while (depth(before) < -snap || depth(before + 1) >= -snap) ++before;
  std::uint32_t after = before + 1;
  while (depth(after) < -snap) ++after;
  const auto crossing = [&](std::uint32_t in, std::uint32_t out) {
    if (depth(in) <= snap) return side(in).a;
    return mix(side(in).a, side(out).a, depth(in) / (depth(in) - depth(out)));
  };
  const Vec2 start = crossing(before, before + 1);
  const Vec2 end = crossing(after, after - 1);
  const bool keeps_start = depth(before) > snap;
  const bool keeps_end = depth(after) > snap;
  const bool is_on_line = (keeps_start && keeps_end) || distance(start, end) <= job.grain.rounding;
  const Vec2 inward = is_on_line ? line.inward : right_of(unit_or(end - start, {}));
  const auto cut = static_cast<std::uint32_t>(scramble(ring.name)) | 1;

  Ring outer{count_of(rings_), 0, scramble(ring.name + 1)};
  rings_.push_back({start, side(before).inward, side(before).beyond, side(before).cut});
  for (std::uint32_t k = before + 1; k < after; ++k) rings_.push_back(side(k));
  rings_.push_back({end, -inward, job.index, cut});
  outer.count = count_of(rings_) - outer.first;

  Ring inner{count_of(rings_), 0, scramble(ring.name + 2)};
  if (keeps_end) {
    rings_.push_back({end, side(after - 1).inward, side(after - 1).beyond, side(after - 1).cut});
  }
  for (std::uint32_t k = after; k < before + ring.count + (keeps_start ? 1 : 0); ++k) {
    rings_.push_back(side(k));
  }
  rings_.push_back({start, inward, job.index, cut});
  inner.count = count_of(rings_) - inner.first;
  return {outer, inner};
}

}  // namespace throng::nav
