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

/// By the separating axis theorem.
bool overlaps(const Footprint& footprint, Sides ring, float snap) {
  bool covers = true;
  for (const Edge& line : footprint.sides) {
    const auto [least, most] = depth_range(ring, line);
    if (least >= -snap) continue;
    if (most <= snap) return false;
    covers = false;
  }
  if (covers) return true;
  const auto separates = [&](const PieceSide& side) {
    return std::ranges::all_of(footprint.sides, [&](const Edge& line) {
      return dot(line.a - side.a, side.inward) <= snap;
    });
  };
  return std::ranges::none_of(ring, separates);
}

/// Whether a side of a footprint, and not only its line, may pass through the ring.
bool meets(const Edge& line, Sides ring) {
  return std::ranges::none_of(ring, [&](const PieceSide& side) {
    return std::max(dot(line.a - side.a, side.inward), dot(line.b - side.a, side.inward)) <= 0;
  });
}

/// Calls `visit(side)` for each. Those of its box come first, the longer before the shorter, so
/// that a row of boxes leaves few pieces.
template <class Visit>
void each_side(const Footprint& footprint, Visit visit) {
  const std::size_t count = footprint.sides.size();
  const std::size_t longer = footprint.solid.half.x > footprint.solid.half.z ? count / 4 : 0;
  for (std::size_t stride = count; stride > 0; stride /= 2) {
    for (std::size_t k = stride & (count - 1); k < count; k += 2 * stride) {
      visit(footprint.sides[(k + longer) & (count - 1)]);
    }
  }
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
    if (!overlaps(footprint, sides(ring), job.grain.snap)) return true;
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

/// The footprints that may overlap the ring are those from `first_cutter` on.
void Carver::partition(const Job& job, Ring ring, std::size_t first_cutter, Piece piece) {
  const std::size_t rings_before = rings_.size();
  const float snap = job.grain.snap;
  const auto covers = [&](const Cutter& one) {
    return std::ranges::all_of(one.footprint->sides, [&](const Edge& line) {
      return depth_range(sides(ring), line).first >= -snap;
    });
  };
  const Box box = box_of(sides(ring), job.mesh.detail(job.index).box);
  const auto matters = [&](const Cutter& one) {
    return one.headroom < piece.headroom && one.footprint->box.overlaps(box);
  };
  for (const Cutter& one : std::span(cutters_).subspan(first_cutter)) {
    if (matters(one) && covers(one)) piece.headroom = one.headroom;
  }
  for (std::size_t k = first_cutter; k < cutters_.size(); ++k) {
    const Cutter cutter = cutters_[k];
    if (!matters(cutter) || !overlaps(*cutter.footprint, sides(ring), snap)) continue;
    // What lies outside a side is cut off, until the rest is covered.
    bool is_covered = true;
    for (const bool cuts_all : {false, true}) {
      each_side(*cutter.footprint, [&](const Edge& line) {
        while (is_covered) {
          const auto [least, most] = depth_range(sides(ring), line);
          if (least >= -snap || !(cuts_all || meets(line, sides(ring)))) return;
          is_covered = most > snap;
          if (!is_covered) return;
          const auto [outer, inner] = split(job, ring, line);
          partition(job, outer, k + 1, piece);
          ring = inner;
        }
      });
    }
    if (is_covered) piece.headroom = cutter.headroom;
  }
  piece.first_side = count_of(piece_sides_);
  piece.side_count = ring.count;
  piece_sides_.insert(piece_sides_.end(), sides(ring).begin(), sides(ring).end());
  pieces_.push_back(piece);
  rings_.resize(rings_before);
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
  const auto cut =
      static_cast<std::uint32_t>(scramble(scramble(std::bit_cast<std::uint64_t>(line.a)) +
                                          std::bit_cast<std::uint64_t>(line.inward))) |
      1;

  Ring outer{count_of(rings_)};
  rings_.push_back({start, side(before).inward, side(before).beyond, side(before).cut});
  for (std::uint32_t k = before + 1; k < after; ++k) rings_.push_back(side(k));
  rings_.push_back({end, -inward, job.index, cut});
  outer.count = count_of(rings_) - outer.first;

  Ring inner{count_of(rings_)};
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
