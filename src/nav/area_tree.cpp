#include "nav/area_tree.hpp"

#include "nav/mesh.hpp"

namespace throng::nav {

namespace {

/// 0 for what is not floor.
double box_area(const Mesh& mesh, PolyIndex index) {
  if (!mesh.holds(index) || mesh.poly(index).side_count == 0) return 0;
  const Box& box = mesh.detail(index).box;
  return (box.high.x - box.low.x) * (box.high.z - box.low.z);
}

bool admits_flags(const Filter& filter, std::uint32_t flags) {
  return Rules{&filter}.admits({.flags = flags});
}

/// The first of the areas that `area` falls in, or after a rounding error the last. Takes those
/// before it from `area`.
std::uint32_t pick_area(std::span<const double> areas, double& area) {
  std::uint32_t last = 0;
  for (std::uint32_t index = 0; index < areas.size(); ++index) {
    if (areas[index] == 0) continue;
    if (area < areas[index]) return index;
    area -= areas[index];
    last = index;
  }
  return last;
}

}  // namespace

AreaTree::AreaTree(const Allocator& memory) : levels_(level_count, Array<Node>(memory), memory) {}

void AreaTree::update(const Mesh& mesh, std::span<const Touched> polys) {
  // A tile's polygons come in runs.
  std::uint32_t done = none;
  for (const Touched& one : polys) {
    const std::uint32_t group = one.poly / child_count;
    if (std::exchange(done, group) != group) update_group(mesh, group);
  }
}

void AreaTree::update_group(const Mesh& mesh, std::uint32_t group) {
  // The flags that it has, and those that it had.
  SmallList<Sum, 2 * child_count> sums;
  const auto add = [&](std::uint32_t flags, double area) {
    Sum* sum = std::ranges::find(sums, flags, &Sum::flags);
    if (sum == sums.end()) sums.push_back({flags});
    sum->area += area;
  };
  for (std::uint32_t place = 0; place < child_count; ++place) {
    const PolyIndex index = group * child_count + place;
    if (const double area = box_area(mesh, index); area > 0) add(mesh.poly(index).flags, area);
  }
  if (const std::uint32_t number = group / child_count; number < levels_.front().size()) {
    for (const Sum& old : levels_.front()[number]) {
      if (old.child == group % child_count) add(old.flags, 0);
    }
  }
  for (const Sum& sum : sums) set_sum(group, sum.flags, sum.area);
}

void AreaTree::set_sum(std::uint32_t group, std::uint32_t flags, double area) {
  std::uint32_t number = group;
  for (Array<Node>& level : levels_) {
    const std::uint32_t child = number % child_count;
    number /= child_count;
    while (number >= level.size()) level.emplace_back(level.get_allocator());
    Node& node = level[number];
    auto place = std::ranges::lower_bound(node, std::pair(flags, child), {}, [](const Sum& sum) {
      return std::pair(sum.flags, sum.child);
    });
    const bool is_known = place != node.end() && place->flags == flags && place->child == child;
    if (area == (is_known ? place->area : 0)) return;
    if (!is_known) place = node.insert(place, {flags, child});
    place->area = area;
    if (area == 0) node.erase(place);
    area = 0;
    for (const Sum& sum : equal_run(node, &Sum::flags, flags)) area += sum.area;
  }
}

double AreaTree::total(const Filter& filter) const {
  double area = 0;
  if (levels_.back().empty()) return area;
  for (const Sum& sum : levels_.back().front()) {
    if (admits_flags(filter, sum.flags)) area += sum.area;
  }
  return area;
}

PolyIndex AreaTree::find(const Mesh& mesh, const Filter& filter, double area) const {
  std::uint32_t number = 0;
  std::array<double, child_count> areas;
  for (std::uint32_t level = level_count; level-- > 0;) {
    areas.fill(0);
    for (const Sum& sum : levels_[level][number]) {
      if (admits_flags(filter, sum.flags)) areas[sum.child] += sum.area;
    }
    number = number * child_count + pick_area(areas, area);
  }
  for (std::uint32_t place = 0; place < child_count; ++place) {
    const PolyIndex index = number * child_count + place;
    const double own = box_area(mesh, index);
    areas[place] = own > 0 && admits_flags(filter, mesh.poly(index).flags) ? own : 0;
  }
  return number * child_count + pick_area(areas, area);
}

}  // namespace throng::nav
