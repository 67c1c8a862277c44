#include "crowd/motion/avoid.hpp"

#include "crowd/motion/clearance.hpp"

namespace throng::sim {

namespace {

// One who dodges danger has planned around the others, and keeps a heading only this many seconds.
constexpr float dodging_horizon = 0.45F;
// Keeping right from afar sorts two crowds into lanes before they meet, which no rule of near
// neighbours can do. The lookout is in radii.
constexpr float lookout_ahead = 34;
constexpr float lookout_left = 3.5F;
constexpr float lookout_right = 11;
constexpr float oncoming_dot = -0.5F;
// This many oncoming are left to the sampling, and this many more turn it by the full angle.
constexpr float oncoming_few = 1;
constexpr float oncoming_many = 4.5F;
constexpr float keep_right_angle = 1.05F;
// It turns less when a wall lies that way within this many radii.
constexpr float keep_right_room = 2.5F;
constexpr std::uint32_t updates_between_lookouts = 6;

// Agents count as this share of their size. A graze is cheaper to slide off than to steer around.
constexpr float comfort = 0.94F;
// How much of its own turn an agent expects an oncoming one to match.
constexpr float shared_dodge = 0.7F;
// Walls can be slid along, so they count for fewer seconds ahead than agents.
constexpr float wall_horizon = 0.7F;

/// How far the agent can go in a direction before a cached wall, up to `most`.
float room_toward(const HotAgent& agent, const nav::Walls& walls, Vec2 direction, float most) {
  for (const nav::Segment& wall : walls.all()) {
    const Vec2 start = wall.a - agent.place.at;
    const float closing = cross(direction, wall.b - wall.a);
    const float along = cross(start, direction);
    const float depth = cross(start, wall.b - wall.a);
    const bool meets = (along >= 0) & (along < closing) & (depth > -0.01F * agent.radius * closing);
    if (meets & (depth < most * closing)) most = std::max(depth, 0.0F) / closing;
  }
  return most;
}

/// An agent with nobody near has no use for its walls, so they are found only when it asks.
const nav::Walls& walls_of(const Space& space, const Avoider& avoider) {
  update_walls(space, avoider.agent, avoider.surroundings);
  return avoider.surroundings.walls;
}

Vec2 keep_right(const Space& space, const ProximityGrid& grid, const Avoider& avoider) {
  const HotAgent& agent = avoider.agent;
  Vec2& turn = avoider.keep_right;
  if (agent.update_count % updates_between_lookouts == 0) {
    // Nobody beyond its goal is in its way.
    const float to_goal = agent.corner.margin == 0
                              ? std::max(agent.intent.distance + agent.corner.run_on, 0.0F)
                              : huge;
    const Lookout lookout{std::min(lookout_ahead * agent.radius, to_goal),
                          lookout_left * agent.radius, lookout_right * agent.radius, oncoming_dot};
    Oncoming oncoming;
    find_oncoming(grid, space.store.hot, agent, lookout, oncoming);
    turn = {1, 0};
    if (static_cast<float>(oncoming.count) > oncoming_few) {
      const auto seen =
          static_cast<float>(count_in_sight(oncoming, agent.place.at, walls_of(space, avoider)));
      turn = turn_by(keep_right_angle * saturate((seen - oncoming_few) / oncoming_many));
    }
  }
  if (turn.z == 0) return {1, 0};
  const float wanted_room = keep_right_room * agent.radius;
  const float room =
      room_toward(agent, walls_of(space, avoider), rotate(agent.intent.heading, turn), wanted_room);
  if (room == wanted_room) return turn;
  return unit_or(mix({1, 0}, turn, room / wanted_room), {1, 0});
}

/// A turn away from the neighbours, to be added to the one that it has (Reynolds, 1999).
Vec2 separation(const Motion& motion, const ProximityGrid& grid, const Avoider& avoider) {
  const HotAgent& agent = avoider.agent;
  const ColdSettings& settings = motion.store.cold_of(agent).settings;
  const float range = settings.neighbour_range_for(agent.radius);
  Found neighbours;
  find_neighbours(motion.space, grid, avoider.index, walls_of(motion.space, avoider), neighbours);
  Vec2 push;
  for (std::uint32_t k = 0; k < neighbours.count; ++k) {
    const Vec2 away = agent.place.at - motion.store.hot[neighbours.indices[k]].place.at;
    push += unit_or(away, {}) * square(saturate(1 - neighbours.gaps[k] / range));
  }
  // At the usual weight of 2, one who touches it turns it by about 27 degrees. That fades near its
  // goal, or it could never stop beside another.
  push = limit_length(push * (settings.separation_weight / 4), 0.9F) *
         saturate((agent.intent.distance + agent.corner.run_on) / range);
  return {dot(agent.intent.heading, push), cross(agent.intent.heading, push)};
}

void add_walls(const HotAgent& agent, const nav::Walls& walls, Situation& situation) {
  const float reach = situation.speed * situation.wall_horizon;
  for (const nav::Segment& wall : walls.all()) {
    const Vec2 start = wall.a - agent.place.at;
    const Vec2 along = wall.b - wall.a;
    const float size = std::fabs(along.x) + std::fabs(along.z);
    // A little extra depth keeps a heading along the wall that it touches free.
    const float depth = cross(start, along) + 0.05F * agent.radius * size;
    situation.walls.push_back_if((depth > 0) & (depth < reach * size),
                                 {start.x, start.z, along.x, along.z, depth});
  }
}

/// Starts loading what a chunk's later updates will read. A processor drops prefetches that come in
/// a burst, so it does a little before each update.
class Lookahead {
 public:
  Lookahead(const Motion& motion, const Chunk& chunk)
      : motion_(motion),
        updating_(chunk.updating),
        lead_(motion.space.grid.neighbour_lead()),
        fetched_(chunk.begin + lead_) {}

  void fetch_for(std::uint32_t update) {
    constexpr std::uint32_t updates_ahead = 4;
    constexpr std::uint32_t group = 16;
    const std::span<const HotAgent> agents = motion_.store.hot;
    for (; next_ < std::min(update + updates_ahead, updating_.size()); ++next_) {
      const std::uint32_t later = updating_[std::min(next_ + updates_ahead, updating_.size() - 1)];
      prefetch_whole(agents[later]);
      const std::uint32_t handle = agents[updating_[next_]].handle;
      prefetch_whole(motion_.space.surroundings[handle]);
      prefetch(&motion_.store.cold[handle].settings.neighbour_range);
      prefetch(&motion_.store.cold[handle].settings.avoidance);
      prefetch(&motion_.keep_right[handle]);
    }
    for (; fetched_ < updating_[update] + lead_ && fetched_ + group <= agents.size();
         fetched_ += group) {
      motion_.space.grid.prefetch_entries(fetched_, fetched_ + group);
      for (const HotAgent& neighbour : agents.subspan(fetched_, group)) {
        prefetch(&neighbour);
        prefetch(&neighbour.intent.speed);
      }
    }
  }

 private:
  const Motion& motion_;
  const Chunk::Members& updating_;
  std::uint32_t lead_;
  std::uint32_t fetched_;   ///< The index of the next neighbour to load.
  std::uint32_t next_ = 0;  ///< The next update whose own data is to be loaded.
};

}  // namespace

Vec2 choose_avoidance(const Motion& motion, const ProximityGrid& grid, const Avoider& avoider,
                      std::vector<VelocitySample>* log) {
  const Store& store = motion.store;
  HotAgent& agent = avoider.agent;
  const ColdAgent& cold = store.cold_of(agent);
  const Vec2 current = unit_or(rotate(agent.intent.heading, agent.avoidance), agent.intent.heading);
  const float dt = store.clock.dt;
  NeighbourQuery query{.index = avoider.index,
                       .usual = current * agent.intent.speed,
                       .shared_dodge = shared_dodge,
                       .comfort = comfort,
                       .foresight = std::max(free_avoidance_period, dt) + dt / 2};
  // A pursuer goes around its target only to a slot on the far side.
  if (agent.has(flag::pursues) && store.contains(cold.target)) {
    const Vec2 target = store.agent(cold.target.index).place.at;
    if (!agent.has(flag::has_slot) ||
        dot(agent.corner.at - target, agent.corner.at - agent.place.at) <=
            square(agent.radius) / 4) {
      query.ignored = store.cold[cold.target.index].index;
    }
  }
  Discs discs;
  query_neighbours(motion.space, grid, agent, avoider.surroundings, query, discs);
  if (agent.intent.speed <= 1e-3F * agent.max_speed || agent.intent.speed == 0) return {1, 0};

  const bool dodges = agent.has(flag::dodges_danger);
  // In a passage that fits one there is no side to keep to, and a formation keeps to one as a
  // whole.
  Vec2 turn = agent.has(flag::avoids) && !dodges && !agent.has(flag::has_turn | flag::marches)
                  ? keep_right(motion.space, grid, avoider)
                  : Vec2{1, 0};
  if (agent.has(flag::separates)) turn = unit_or(turn + separation(motion, grid, avoider), turn);
  if (!agent.has(flag::avoids)) return turn;

  if (!motion.space.obstacles.moving().empty()) {
    each_running_disc(motion.space, agent, cold.settings.neighbour_range_for(agent.radius),
                      [&](Vec2 offset, float radii, Vec2 velocity) {
                        if (discs.count < Discs::capacity) discs.add(offset, radii, velocity);
                      });
  }
  const Sampler& sampler = motion.samplers[cold.settings.avoidance];
  const Vec2 desired = rotate(agent.intent.heading, turn);
  const float time_to_corner = agent.intent.distance / agent.intent.speed;
  const bool stops =
      agent.drive == Drive::path && agent.corner.margin == 0 && agent.corner.run_on <= 0;
  const float relevant_time = std::min(
      {sampler.def().horizon, stops ? time_to_corner : huge, dodges ? dodging_horizon : huge});
  if (!is_in_the_way(discs, desired * agent.intent.speed, relevant_time)) return turn;

  Situation situation;
  situation.discs = &discs;
  situation.desired = desired;
  situation.current = current;
  situation.speed = agent.intent.speed;
  situation.relevant_time = relevant_time;
  situation.wall_horizon = std::min(wall_horizon, time_to_corner);
  add_walls(agent, walls_of(motion.space, avoider), situation);
  return rotate(turn, sampler.choose(situation, log));
}

void avoid(Motion& motion, const Chunk& chunk) {
  Space& space = motion.space;
  const std::span<HotAgent> agents = motion.store.hot;
  Lookahead lookahead(motion, chunk);
  for (std::uint32_t k = 0; k < chunk.updating.size(); ++k) {
    lookahead.fetch_for(k);
    const std::uint32_t index = chunk.updating[k];
    HotAgent& agent = agents[index];
    const Avoider avoider{index, agent, space.surroundings[agent.handle],
                          motion.keep_right[agent.handle]};
    if (!agent.has(flag::vehicle))
      agent.avoidance = choose_avoidance(motion, space.grid, avoider, nullptr);
    if (agent.has(flag::vehicle) || agent.near_count == HotAgent::unlisted)
      walls_of(space, avoider);
    if (agent.has(flag::near_obstacle) || !space.obstacles.moving().empty())
      look_for_obstacles(motion, agent);
  }
}

}  // namespace throng::sim
