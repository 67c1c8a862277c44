#include "crowd/orders/march/passing.hpp"

namespace throng::sim {

namespace {

constexpr double passing_period = 0.5;  // Seconds.
// Between two formations, in radii of a member.
constexpr float passing_gap = 4;
// Their ways are one line if the cosine of the angle between them is above this, or below minus it.
constexpr float in_line_cosine = 0.7F;
// A formation heeds others within this many of its radii, and this many seconds beyond.
constexpr float heeded_radii = 3;
constexpr float heeded_time = 2;
// Nobody waits for one that has stood for this many seconds.
constexpr float standing_time = 5;
// One overtakes another that has less than this share of its speed.
constexpr float overtaking_share = 0.8F;

/// A formation as others see it.
struct Block {
  Block(const nav::Mesh& mesh, March& of)
      : march(of),
        guide(of.guide),
        pose(of.track.at(guide.station)),
        y(mesh.height(pose.floor)),
        left(of.track.end() - guide.station),
        speed(std::max(of.abilities.speed, 1 / huge)) {}

  float reach(Vec2 direction) const {
    return march.extent.reach(pose.front, direction) + passing_gap / 2 * march.abilities.radius;
  }
  void step_aside(float shift) {
    if (std::fabs(shift) > std::fabs(guide.wanted_shift)) guide.wanted_shift = shift;
  }

  March& march;
  MarchGuide& guide;
  Track::Sample pose;
  float y;
  float left;  ///< Of its track.
  float speed;
};

float heeded_range(const March& march) {
  return heeded_radii * (march.extent.radius() + march.abilities.radius) +
         heeded_time * march.abilities.speed;
}

void pass_in_line(Block& one, Block& other, bool oncoming) {
  const Vec2 ahead =
      unit_or(one.pose.onward + other.pose.onward * (oncoming ? -1.0F : 1.0F), one.pose.onward);
  const Vec2 offset = other.pose.centre - one.pose.centre;
  const float along = dot(offset, ahead);
  const float depth = one.reach(ahead) + other.reach(ahead);
  const float aside = cross(ahead, offset);
  const float overlap =
      one.reach(right_of(ahead)) + other.reach(right_of(ahead)) - std::fabs(aside);
  if (overlap <= 0 || along < -depth) return;
  // They keep right, unless they are well on each other's other side.
  const float side = aside > overlap / 8 ? -1 : 1;
  const float needed = overlap + (side * aside > 0 ? 2 * std::fabs(aside) : 0);
  // Those who halt before each other, as for a battle, do not step aside.
  if (oncoming && one.left + other.left > along) {
    one.step_aside(side * needed / 2);
    other.step_aside(side * needed / 2);
  } else if (!oncoming && other.speed < overtaking_share * one.speed &&
             one.left * (1 - other.speed / one.speed) > along + depth) {
    one.step_aside(side * needed);
  }
}

/// The part of a formation's way on which it is in the way of another.
struct Overlap {
  Overlap(const Block& own, const Block& other) {
    const Vec2 across = right_of(other.pose.onward);
    const float rate = dot(own.pose.onward, across);
    const float middle = dot(other.pose.centre - own.pose.centre, across) / rate;
    const float half = (own.reach(across) + other.reach(across)) / std::fabs(rate);
    begins = middle - half;
    ends = middle + half;
  }

  float begins;
  float ends;
};

void cross_ways(Block& one, Block& other) {
  const Overlap mine(one, other);
  const Overlap theirs(other, one);
  if (mine.ends < 0 || theirs.ends < 0 || mine.begins > one.left || theirs.begins > other.left)
    return;
  const auto wait = [](Block& later, const Overlap& its, const Block& first,
                       const Overlap& firsts) {
    const bool would_meet = its.begins / later.speed < firsts.ends / first.speed + heeded_time;
    const bool has_entered = its.begins < -passing_gap / 2 * later.march.abilities.radius;
    if (!would_meet || has_entered || first.guide.stood_for > standing_time ||
        firsts.ends > first.left)
      return;
    later.guide.halt_at = std::min(later.guide.halt_at, later.guide.station + its.begins);
  };
  if (mine.begins / one.speed > theirs.begins / other.speed) {
    wait(one, mine, other, theirs);
  } else {
    wait(other, theirs, one, mine);
  }
}

void meet(const nav::Mesh& mesh, March& first, March& second) {
  Block one(mesh, first);
  Block other(mesh, second);
  if (distance(one.pose.centre, other.pose.centre) > heeded_range(first) + heeded_range(second) ||
      std::fabs(one.y - other.y) >
          mesh.def().agent_height + distance(one.pose.centre, other.pose.centre) / 10)
    return;
  const float cosine = dot(one.pose.onward, other.pose.onward);
  if (std::fabs(cosine) < in_line_cosine) return cross_ways(one, other);
  if (one.speed < other.speed) return pass_in_line(other, one, cosine < 0);
  pass_in_line(one, other, cosine < 0);
}

}  // namespace

void let_marches_pass(Orders& orders) {
  if (!orders.store.clock.is_due(passing_period)) return;
  // Sweep and prune: each has the span of x in which it heeds others.
  Array<Numbered>& spans = orders.places;
  spans.clear();
  for (std::uint32_t index = 0; index < orders.marches.size(); ++index) {
    March& march = orders.marches[index];
    march.guide.wanted_shift = 0;
    march.guide.halt_at = huge;
    if (march.track.empty()) continue;
    const float x = march.track.at(march.guide.station).centre.x;
    spans.push_back({{x - heeded_range(march), x + heeded_range(march)}, index});
  }
  std::ranges::sort(spans, {},
                    [](const Numbered& span) { return std::pair(span.at.x, span.number); });
  for (auto one = spans.begin(); one != spans.end(); ++one) {
    for (auto other = one + 1; other != spans.end() && other->at.x < one->at.z; ++other) {
      meet(orders.mesh, orders.marches[one->number], orders.marches[other->number]);
    }
  }
}

}  // namespace throng::sim
