#include "influence/route.hpp"

#include "base/assert.hpp"

namespace throng::influence {

namespace {

/// A straight line may cost this many cells more than the path that it replaces, for rounding.
constexpr float cost_slack = 0.05F;
/// A corner that is out of sight may be followed by ones in sight, so look this many further.
constexpr std::uint32_t most_misses = 3;

bool can_cut(Region& region, Node from, Node to, float cost) {
  const Vec2 start = region.point(from);
  const Vec2 end = region.point(to);
  float mean_price = 0;
  const Node last = region.traverse(from, start, end, [&](Node node, float in, float out) {
    mean_price += region.price(node) * (out - in);
  });
  return last == to && mean_price * distance(start, end) <= cost + cost_slack &&
         region.joins(region.footing(from), region.footing(to).point);
}

}  // namespace

bool search_to(Region& region, Dijkstra& dijkstra, Node start, std::uint32_t most) {
  if (!dijkstra[start].settled) dijkstra.aim(start);
  while (!dijkstra[start].settled && dijkstra.settled_count() < most) {
    if (dijkstra.settle([&](Node next, float) { return region.price(next); }) == none) break;
  }
  return dijkstra[start].settled;
}

void trace(const Dijkstra& dijkstra, Node node, Array<Node>& way) {
  way.clear();
  for (; node != none; node = dijkstra[node].parent) way.push_back(node);
}

std::optional<Jump> cut_at_link(Region& region, Array<Node>& way, bool inward) {
  for (std::size_t next = 1; next < way.size(); ++next) {
    std::optional<Jump> jump = inward ? region.jump_between(way[next], way[next - 1])
                                      : region.jump_between(way[next - 1], way[next]);
    if (!jump) continue;
    if (inward) std::swap(jump->near_end, jump->far_end);
    way.resize(next);
    return jump;
  }
  return {};
}

void pull_tight(Region& region, Array<Node>& way) {
  THRONG_ASSERT(!way.empty());
  std::uint32_t kept = 1;
  for (std::uint32_t anchor = 0; anchor + 1 < way.size();) {
    std::uint32_t farthest = anchor + 1;
    std::uint32_t misses = 0;
    float cost = 0;
    for (std::uint32_t next = anchor + 1; next < way.size() && misses < most_misses; ++next) {
      cost += (region.price(way[next - 1]) + region.price(way[next])) / 2 *
              distance(region.point(way[next - 1]), region.point(way[next]));
      // Long lines are tried at wider intervals, which keeps the work nearly linear.
      const std::uint32_t interval = std::bit_ceil((next - anchor) / page_side + 1);
      if ((next - anchor) % interval != 0 && next + 1 < way.size()) continue;
      const bool cuts = next == anchor + 1 || can_cut(region, way[anchor], way[next], cost);
      misses = cuts ? 0 : misses + 1;
      if (cuts) farthest = next;
    }
    anchor = farthest;
    way[kept++] = way[anchor];
  }
  way.resize(kept);
}

}  // namespace throng::influence
