#include "nav/occluders.hpp"

#include <algorithm>

#include "base/archive.hpp"

namespace throng::nav {
namespace {

/// A box is grown by this share of its coordinates, so that rounding cannot make a line miss it.
constexpr float box_slack = 1e-5F;

float inverse_of(float span) { return std::fabs(span) > 1 / huge ? 1 / span : huge; }

/// Six times the signed volume between the origin and three points. It changes its sign exactly
/// when the last two are swapped.
float volume(Vec3 a, Vec3 b, Vec3 c) {
  return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
         a.z * (b.x * c.y - b.y * c.x);
}

}  // namespace

Line::Line(Vec3 start, Vec3 end)
    : from(start),
      to(end),
      inverse_{inverse_of(end.x - start.x), inverse_of(end.y - start.y),
               inverse_of(end.z - start.z)} {}

bool Line::meets(const Triangle& triangle) const {
  const Vec3 way = to - from;
  const Vec3 a = triangle[0] - from;
  const Vec3 b = triangle[1] - from;
  const Vec3 c = triangle[2] - from;
  const std::array sides{volume(way, a, b), volume(way, b, c), volume(way, c, a)};
  if (std::ranges::min(sides) < 0 && std::ranges::max(sides) > 0) return false;
  // The triangle's plane lies at the fraction `depth / whole` of the line.
  const float whole = volume(way, b - a, c - a);
  const float depth = volume(a, b - a, c - a);
  return whole > 0 ? depth > 0 && depth < whole : depth < 0 && depth > whole;
}

Box Occluders::set(std::uint32_t id, std::span<const Triangle> triangles, Vec3 origin) {
  const Allocator memory = groups_.get_allocator().hook();
  Group made(memory);
  made.id = id;
  made.triangles.reserve(triangles.size());
  Array<BoxTree::Item> items(memory);
  items.reserve(triangles.size());
  for (const auto& [a, b, c] : triangles) {
    Box box;
    for (const Vec3 corner :
         made.triangles.emplace_back(Triangle{a - origin, b - origin, c - origin}))
      box.include(corner);
    const float slack = box_slack * (length(box.low) + length(box.high));
    items.push_back({box.grown({slack, slack, slack}), count_of(items)});
  }
  made.tree.build(items);
  Hasher hasher;
  hasher.items<Triangle>(made.triangles);
  made.hash = hasher.hash();

  Box changed = made.tree.bounds();
  make_room(groups_, groups_.size() + 1);
  if (const auto old = std::ranges::find(groups_, id, &Group::id); old != groups_.end()) {
    changed.include(old->tree.bounds());
    groups_.erase(old);
  }
  if (!triangles.empty()) groups_.push_back(std::move(made));
  return changed;
}

bool Occluders::block(const Line& line) const {
  bool blocked = false;
  for (const Group& group : groups_) {
    group.tree.search([&](const Box& box) { return !blocked && line.meets(box); },
                      [&](std::uint32_t index) { blocked = line.meets(group.triangles[index]); });
  }
  return blocked;
}

std::uint64_t Occluders::fingerprint(const Box& box) const {
  // With any at all, the floor's edges hide nothing anywhere.
  std::uint64_t sum = empty() ? 0 : 1;
  for (const Group& group : groups_) sum += group.tree.bounds().overlaps(box) ? group.hash : 0;
  return sum;
}

std::uint32_t Occluders::triangle_count() const {
  std::uint32_t count = 0;
  for (const Group& group : groups_) count += count_of(group.triangles);
  return count;
}

}  // namespace throng::nav
