#include "record/arrivals.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include "throng/detail/formation.hpp"

namespace throng::io {
namespace {

/// How far beyond its order's reach an agent still counts as there, in the mesh's agent heights:
/// usually a metre.
constexpr float slack_in_heights = 0.5F;
/// One that is there has this many times the slack, so that a nudge does not undo its arrival.
constexpr float slack_once_there = 2;
/// Not all of a party can stand on one spot. An agent is also there if those who are nearer cover
/// this share of the disc between it and the goal. A packed crowd beside a wall covers more.
constexpr float least_cover = 0.25F;
/// It is on another floor if it is this much of its height above or below, on top of the rise of a
/// ramp this steep.
constexpr float storey_in_heights = 0.75F;
constexpr float steepest_ramp = 0.5F;

Vec3 centre_of(std::span<const std::uint32_t> agents, const Frame& frame) {
  double x = 0;
  double z = 0;
  double count = 0;
  for (const std::uint32_t agent : agents) {
    if (!frame.positions[agent]) continue;
    x += frame.positions[agent]->x;
    z += frame.positions[agent]->z;
    ++count;
  }
  count = std::max(count, 1.0);
  return {static_cast<float>(x / count), 0, static_cast<float>(z / count)};
}

/// A member's own place in a formation: as far along its offset from the goal as walls allow.
Vec3 place_in_formation(const Scene& scene, Vec3 goal, Vec3 member, Vec3 centre) {
  const Vec3 wanted{goal.x + member.x - centre.x, goal.y, goal.z + member.z - centre.z};
  const Result<RayHit> ray = scene.mesh.raycast(goal, wanted);
  return ray ? ray->end.position : wanted;
}

/// A distance from its goal within which all of a formation's slots lie.
float outline_of(const Scene& scene, const GroupOptions& options,
                 std::span<const std::uint32_t> agents, const Frame& frame) {
  const Vec3 centre = centre_of(agents, frame);
  float present = 0;
  float radius = 0;
  for (const std::uint32_t agent : agents) {
    const Vec3 at = frame.positions[agent].value_or(centre);
    present = std::max(present, std::hypot(at.x - centre.x, at.z - centre.z));
    radius = std::max(radius, scene.agents[agent].def.radius);
  }
  float own = 0;
  for (const FormationSlot& slot : options.slots)
    own = std::max(own, std::hypot(slot.ahead, slot.right));
  if (options.shape == FormationShape::present)
    return (options.slots.empty() ? present : own) + radius;
  const auto count = static_cast<float>(agents.size());
  const auto files = std::min(static_cast<float>(options.files), count);
  // No shape is longer than three times the side of a square of them.
  const float longest = std::max(3 * std::sqrt(count), files > 0 ? files + count / files : 0);
  return (options.spacing > 0 ? options.spacing : 4 * radius) * longest / 2 + radius;
}

std::optional<std::uint32_t> part_at(const Scene& scene, Vec3 point) {
  const auto floor = scene.mesh.nearest_point(point, {.reach = scene.crowd.placement_reach});
  const Result<PolygonInfo> polygon = floor ? scene.mesh.polygon(floor->polygon) : floor.error();
  return polygon ? std::optional(polygon->part) : std::nullopt;
}

bool in_different_parts(const Scene& scene, Vec3 a, Vec3 b) {
  const std::optional<std::uint32_t> first = part_at(scene, a);
  const std::optional<std::uint32_t> second = part_at(scene, b);
  return first && second && first != second;
}

}  // namespace

struct Arrivals::Approach {
  std::size_t party = 0;
  float excess = 0;  ///< How far it is beyond its reach.
  std::uint32_t agent = 0;
  Vec3 goal;
};

Arrivals::Trip Arrivals::to_goal(const Scene& scene, Vec3 goal, float reach) {
  // A target's party has the target's number, and those of goals come after.
  const auto party =
      parties_.try_emplace({goal.x, goal.y, goal.z}, trips_.size() + parties_.size());
  const auto floor = scene.mesh.nearest_point(goal, {.reach = scene.crowd.placement_reach});
  return {.party = party.first->second, .goal = floor ? floor->position : goal, .reach = reach};
}

std::optional<Arrivals::Trip> Arrivals::trip_of(const Scene& scene, std::uint32_t agent,
                                                const SceneOrder& order) {
  const float radius = scene.agents[agent].def.radius;
  const auto after = [&](std::uint32_t target, float reach) -> std::optional<Trip> {
    if (target >= scene.agents.size()) return {};
    const float touching = radius + scene.agents[target].def.radius;
    return Trip{.party = target, .target = target, .reach = std::max(reach, touching)};
  };
  if (const auto* to = std::get_if<GoalOrder>(&order)) {
    return to_goal(scene, to->goal, to->options.stop_distance);
  }
  if (const auto* route = std::get_if<RouteOrder>(&order); route && !route->points.empty()) {
    return to_goal(scene, route->points.back(), route->options.stop_distance);
  }
  if (const auto* group = std::get_if<GroupOrder>(&order)) return to_goal(scene, group->goal, 0);
  if (const auto* chase = std::get_if<ChaseOrder>(&order)) {
    return after(chase->quarry, chase->options.reach);
  }
  if (const auto* engage = std::get_if<EngageOrder>(&order)) {
    const EngageOptions& range = engage->options;
    std::optional<Trip> trip =
        after(engage->target, std::max(range.max_range, range.min_range + 2 * radius));
    if (trip) trip->from_afar = true;
    return trip;
  }
  const auto* follow = std::get_if<FollowOrder>(&order);
  if (follow == nullptr) return {};
  std::optional<Trip> trip =
      after(follow->leader, std::hypot(follow->options.behind, follow->options.right));
  if (trip) trip->in_file = true;
  return trip;
}

void Arrivals::send(const Scene& scene, std::span<const std::uint32_t> agents,
                    std::span<const SceneOrder> orders, const Frame& frame) {
  const auto* group = orders.empty() ? nullptr : std::get_if<GroupOrder>(&orders.back());
  const GroupOptions options = group != nullptr ? group->whole_options() : GroupOptions{};
  const bool in_formation = detail::is_formation(options);
  const float outline = in_formation ? outline_of(scene, options, agents, frame) : 0;
  const Vec3 centre = in_formation ? centre_of(agents, frame) : Vec3{};
  for (const std::uint32_t agent : agents) {
    std::optional<Trip>& trip = trips_[agent];
    const bool travels = !orders.empty() && !scene.agents[agent].def.host_moved;
    trip = travels ? trip_of(scene, agent, orders.back()) : std::nullopt;
    if (!trip || !in_formation || !frame.positions[agent]) continue;
    const Vec3 goal = trip->goal;
    if (!detail::wheels(options))
      trip = to_goal(scene, place_in_formation(scene, goal, *frame.positions[agent], centre), 0);
    trip->outline = outline;
    trip->centre = goal;
    trip->has_own_place = !detail::wheels(options);
  }
}

void Arrivals::start(const Scene& scene) {
  trips_.assign(scene.agents.size(), {});
  Frame first;
  for (const SceneAgent& agent : scene.agents) first.positions.emplace_back(agent.position);
  // A group is sent together if its order is one for all.
  std::vector<std::uint32_t> together;
  for (std::uint32_t index = 0; index < trips_.size(); ++index) {
    const SceneAgent& agent = scene.agents[index];
    together.push_back(index);
    const bool joint =
        !agent.orders.empty() && std::holds_alternative<GroupOrder>(agent.orders.back());
    const bool has_fellow =
        agent.group && index + 1 < trips_.size() && scene.agents[index + 1].group == agent.group;
    if (joint && has_fellow) continue;
    send(scene, together, agent.orders, first);
    together.clear();
  }
}

void Arrivals::follow_script(const Scene& scene, const Frame& frame) {
  const auto is_unknown = [&](std::uint32_t agent) { return agent >= trips_.size(); };
  for (; next_cue_ < scene.script.size() && scene.script[next_cue_].tick < frame.tick;
       ++next_cue_) {
    const auto* change = std::get_if<AgentChange>(&scene.script[next_cue_].change);
    if (change == nullptr || std::ranges::any_of(change->agents, is_unknown)) continue;
    if (change->orders.empty() && change->kind != AgentChange::Kind::stop) continue;
    send(scene, change->agents, change->orders, frame);
  }
}

/// Those who are on their goal's floor, by party and then nearest first.
std::vector<Arrivals::Approach> Arrivals::find_approaches(const Scene& scene,
                                                          const Frame& frame) const {
  std::vector<Approach> approaches;
  for (std::uint32_t agent = 0; agent < trips_.size(); ++agent) {
    const std::optional<Trip>& trip = trips_[agent];
    const std::optional<Vec3>& at = frame.positions[agent];
    if (!trip || !at) continue;
    const std::optional<Vec3> goal = trip->target ? frame.positions[*trip->target] : trip->goal;
    if (!goal) continue;
    const float distance = std::hypot(goal->x - at->x, goal->z - at->z);
    const float storey = storey_in_heights * scene.agents[agent].def.height;
    if (std::fabs(goal->y - at->y) > storey + steepest_ramp * distance) continue;
    approaches.push_back({trip->party, distance - trip->reach, agent, *goal});
  }
  std::ranges::sort(approaches, {}, [](const Approach& approach) {
    return std::tie(approach.party, approach.excess, approach.agent);
  });
  return approaches;
}

/// For each agent on whose goal one of its own pursuers stands, the distance at which they touch.
std::vector<float> Arrivals::find_room_taken(const Scene& scene, const Frame& frame) const {
  std::vector<float> taken(trips_.size());
  for (std::size_t agent = 0; agent < trips_.size(); ++agent) {
    const std::optional<Trip>& pursuit = trips_[agent];
    const std::optional<Vec3>& at = frame.positions[agent];
    if (!pursuit || !pursuit->target || !at) continue;
    const std::uint32_t target = *pursuit->target;
    const std::optional<Trip>& trip = trips_[target];
    const float radius = scene.agents[agent].def.radius;
    if (!trip || trip->target) continue;
    if (std::hypot(trip->goal.x - at->x, trip->goal.z - at->z) > radius) continue;
    taken[target] = std::max(taken[target], radius + scene.agents[target].def.radius);
  }
  return taken;
}

std::vector<bool> Arrivals::find_arrived(const Scene& scene, const Frame& frame) const {
  const NavMeshInfo mesh = scene.mesh.info();
  const float slack = slack_in_heights * mesh.def.agent_height;
  const std::vector<float> taken = find_room_taken(scene, frame);
  std::vector<bool> arrived(trips_.size());
  struct {
    std::size_t party = 0;
    float radii = 0;
    float squared_radii = 0;
  } nearer;
  for (const auto& [party, excess, agent, goal] : find_approaches(scene, frame)) {
    if (party != nearer.party) nearer = {party};
    const float radius = scene.agents[agent].def.radius;
    const float disc = std::sqrt(nearer.squared_radii / least_cover);
    const Trip& trip = *trips_[agent];
    const float room = std::max({disc, trip.in_file ? nearer.radii : 0, taken[agent]});
    const Vec3 at = *frame.positions[agent];
    const bool is_near =
        trip.has_own_place && excess <= (trip.is_there ? slack_once_there * slack : slack) + room;
    const bool stands_in_formation =
        std::hypot(at.x - trip.centre.x, at.z - trip.centre.z) < trip.outline &&
        (trip.is_there || trip.last_seen == at);
    if (!is_near && !stands_in_formation) continue;
    const bool may_be_cut_off = mesh.part_count > 1 && !trip.from_afar;
    if (may_be_cut_off && in_different_parts(scene, *frame.positions[agent], goal)) continue;
    arrived[agent] = true;
    nearer.radii += radius;
    nearer.squared_radii += radius * radius;
  }
  return arrived;
}

void Arrivals::update(const Scene& scene, const Frame& frame) {
  if (frame.positions.size() != scene.agents.size()) return;
  if (trips_.size() != scene.agents.size()) start(scene);
  follow_script(scene, frame);
  const std::vector<bool> arrived = find_arrived(scene, frame);
  absent_.clear();
  first_ticks_.clear();
  for (std::uint32_t agent = 0; agent < trips_.size(); ++agent) {
    std::optional<Trip>& trip = trips_[agent];
    if (!trip || !frame.positions[agent]) continue;
    trip->is_there = arrived[agent];
    trip->last_seen = frame.positions[agent];
    if (!trip->is_there) absent_.push_back(agent);
    if (arrived[agent] && !trip->first_tick) trip->first_tick = frame.tick;
    // A round trip starts at its own end, which is no arrival.
    if (!arrived[agent] && !std::exchange(trip->has_been_away, true)) trip->first_tick.reset();
    first_ticks_.push_back(trip->first_tick);
  }
}

std::optional<std::uint32_t> Arrivals::tick_of(std::uint32_t count) const {
  std::vector<std::uint32_t> ticks;
  for (const std::optional<std::uint32_t> tick : first_ticks_) {
    if (tick) ticks.push_back(*tick);
  }
  if (count == 0 || count > ticks.size()) return {};
  std::ranges::sort(ticks);
  return ticks[count - 1];
}

}  // namespace throng::io
