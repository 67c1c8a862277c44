#include "crowd/space/slide.hpp"

#include "crowd/space/neighbours.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// Each leg of a move follows one surface. More than this many is a dead end.
constexpr int most_legs = 5;
// A move within this sine of a body's tangent passes it, whatever the rounding.
constexpr float grazing = 1e-3F;

/// What ends a leg.
struct Stop {
  float share = 1;
  Vec2 normal;
  const HotAgent* agent = nullptr;
};

/// The share of a move after which a point comes within `radii` of one at `offset` from it.
float share_until_touch(Vec2 move, Vec2 offset, float radii) {
  const float closing = dot(move, offset);
  if (closing <= grazing * length(move) * length(offset)) return 1;
  const float outside = length_squared(offset) - square(radii);
  if (outside <= 0) return 0;
  const float discriminant = square(closing) - length_squared(move) * outside;
  return discriminant <= 0 ? 1 : outside / (closing + std::sqrt(discriminant));
}

Stop first_stop(const Space& space, const HotAgent& agent, const nav::Rules& rules, nav::Place from,
                Vec2 move) {
  const nav::Mesh& mesh = space.mesh;
  const nav::Ray ray = nav::raycast(mesh, rules, from, from.at + move);
  Stop stop{ray.fraction, ray.wall != nullptr ? ray.wall->inward : Vec2{}};
  Vec2 normal;
  const float free = space.obstacles.moving().free_share(
      {agent.radius, agent.height}, mesh.point(from), mesh.point(ray.end), normal);
  if (free < 1) stop = {free * stop.share, normal};

  const Vec2 half = move * (stop.share / 2);
  const Vec2 reach{std::fabs(half.x) + agent.radius, std::fabs(half.z) + agent.radius};
  space.grid.each_agent_in(space.store, from.at + half, reach, [&](const HotAgent& other) {
    if (&other == &agent || !other.on_floor() || !agent.collides_with(other)) return;
    const Vec2 offset = other.place.at - from.at;
    const float share = share_until_touch(move, offset, agent.radius + other.radius);
    const bool wins_tie =
        share == stop.share && stop.agent != nullptr && other.handle < stop.agent->handle;
    if (share >= stop.share && !wins_tie) return;

    const HotAgent there =
        standing_at(mesh, agent, nav::raycast(mesh, rules, from, from.at + move * share).end);
    if (!there.shares_floor(other)) return;
    if (space.has_footing(other) && has_wall_between(space, there, other)) return;
    stop = {share, unit_or(move * share - offset, {}), &other};
  });
  return stop;
}

}  // namespace

SlideInfo slide_among_agents(const Space& space, const HotAgent& agent, nav::Place from, Vec2 to) {
  const nav::Rules rules = space.rules(standing_at(space.mesh, agent, from));
  const Vec2 wanted = to - from.at;
  SlideInfo info;
  Vec2 move = wanted;
  for (int leg = 0; leg < most_legs && dot(move, wanted) > 0; ++leg) {
    const Stop stop = first_stop(space, agent, rules, from, move);
    from = nav::raycast(space.mesh, rules, from, from.at + move * stop.share).end;
    if (stop.agent != nullptr && !info.blocked_by) info.blocked_by = space.store.id_of(*stop.agent);
    const Vec2 along = right_of(stop.normal);
    move = along * (dot(move, along) * (1 - stop.share));
  }
  info.end = {space.mesh.to_world(from), space.mesh.detail(from.poly).ref};
  return info;
}

}  // namespace throng::sim
