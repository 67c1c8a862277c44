#include "crowd/routing/splice.hpp"

#include "crowd/routing/review.hpp"
#include "nav/polygon_mark.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t nodes_per_joint = 128;
constexpr std::size_t cached_joints = 128;
// A joint may be this many times as long as the straight line, and this many agent heights more.
constexpr float longest_joint_ratio = 1.5F;
constexpr float longest_joint_extra = 3;
// A loop is looked for among this many polygons.
constexpr std::size_t longest_loop = 12;

}  // namespace

const Splicer::Joint& Splicer::joint(const HotAgent& agent, nav::PolyIndex from,
                                     nav::PolyIndex to) {
  const nav::Mesh& mesh = routing_.mesh;
  nav::Rules rules = routing_.rules(agent);
  rules.congestion = {};
  joints_.resize(cached_joints);
  Joint& made = joints_[scramble(std::uint64_t{from} << 32 | to) % cached_joints];
  const std::array walker{static_cast<float>(agent.filter), rules.width, rules.height};
  if (made.from == from && made.to == to && made.walker == walker) return made;
  made = {from, to, walker};
  if (mesh.sides(from).empty() || mesh.sides(to).empty()) return made;
  const Vec2 start = mesh.clamp(from, flat(nav::mark_of(mesh, to).at));
  const Vec2 end = mesh.clamp(to, start);
  const auto is_narrow = [&](nav::PolyIndex poly) {
    return mesh.poly(poly).narrowest < rules.width;
  };
  const Array<nav::PolyIndex>& found = routing_.polys;
  if (routing_.search_nearby(rules, {start, from}, {end, to}, nodes_per_joint) &&
      found.size() <= made.polys.capacity && std::ranges::none_of(found, is_narrow) &&
      nav::corridor_length(mesh, *rules.filter, found, start, end) <=
          longest_joint_ratio * distance(start, end) +
              longest_joint_extra * mesh.def().agent_height) {
    for (std::size_t k = found.size() - 1; k-- > 0;) made.polys.push_back(found[k]);
  }
  return made;
}

/// Only a link or other ground is a reason to come back to a polygon.
void Splicer::append(nav::PolyIndex poly) {
  const nav::Mesh& mesh = routing_.mesh;
  const auto recent = std::span(mended_).last(std::min(mended_.size(), longest_loop));
  const auto known = std::find(recent.rbegin(), recent.rend(), poly);
  const auto is_plain = [&](nav::PolyIndex other) {
    return mesh.poly(other).area == mesh.poly(poly).area &&
           mesh.poly(other).shape != nav::Shape::link;
  };
  if (known != recent.rend() && std::all_of(recent.rbegin(), known, is_plain)) {
    mended_.resize(mended_.size() - static_cast<std::size_t>(known - recent.rbegin()));
  } else {
    mended_.push_back(poly);
  }
}

bool Splicer::join_to(const HotAgent& agent, nav::PolyIndex poly) {
  if (mended_.back() == poly) return true;
  const Joint& found = joint(agent, mended_.back(), poly);
  for (const nav::PolyIndex next : found.polys) append(next);
  return !found.polys.empty();
}

bool Splicer::mend(HotAgent& agent, nav::Place goal) {
  const Space& space = routing_.space;
  Route& route = routing_.route(agent);
  const nav::Rules rules = space.rules(agent);
  const nav::Place end = space.find_again(route.end);
  if (space.tiles_changed() || !routing_.mesh.admits(rules, end.poly)) return false;
  nav::Corridor left = routing_.corridor(agent);
  const StillOpen is_open(routing_, agent);
  mended_.assign(1, agent.place.poly);
  bool is_broken = left.back() != agent.place.poly;
  if (is_broken) {
    // It keeps to the side of things that it has chosen.
    nav::Trail trail;
    nav::raycast(routing_.mesh, rules, agent.place,
                 agent.drive == Drive::path ? agent.corner.at : end.at, &trail);
    for (const nav::PolyIndex poly : trail) {
      if (std::ranges::find(left, poly) != left.end()) break;
      mended_.push_back(poly);
    }
  }
  for (std::size_t after_joint = 0; !left.empty(); left = left.first(left.size() - 1)) {
    const nav::PolyIndex poly = left.back();
    if (!space.survives(poly)) {
      is_broken = true;
    } else if (!is_open(poly)) {
      return false;
    } else if (std::exchange(is_broken, false)) {
      if (!join_to(agent, poly)) return false;
      after_joint = longest_loop;
    } else if (poly != mended_.back() && !is_still_joined(space, mended_.back(), poly)) {
      return false;
    } else if (after_joint > 0) {
      --after_joint;
      append(poly);
    } else if (poly != mended_.back()) {
      mended_.push_back(poly);
    }
  }
  if (!join_to(agent, end.poly)) return false;
  std::ranges::reverse(mended_);
  routing_.corridors.assign(route.corridor, mended_);
  route.end = end;
  route.goal = goal;
  route.review_is_due = 1;
  return true;
}

}  // namespace throng::sim
