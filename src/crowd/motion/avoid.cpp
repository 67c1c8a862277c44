#include "crowd/motion/avoid.hpp"

#include "base/simd_targets.hpp"
#include "crowd/motion/clearance.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/motion/avoid.cpp"
#include <hwy/foreach_target.h>

#include "crowd/motion/simd_neighbours.hpp"
#include "crowd/motion/simd_situation.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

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

// An agent is driven back if it goes backward at this share of its desired speed, after this many
// seconds of stuck time.
constexpr float driven_share = 0.15F;
constexpr float driven_time = 0.5F;
// Walls can be slid along, so they count for fewer seconds ahead than agents.
constexpr float wall_horizon = 0.7F;

/// By the number of oncoming agents. More than the last turn it no further.
constexpr auto keep_right_turns = [] {
  std::array<Vec2, static_cast<std::size_t>(oncoming_few + oncoming_many) + 2> turns;
  for (std::size_t seen = 0; seen < turns.size(); ++seen) {
    const float many = (static_cast<float>(seen) - oncoming_few) / oncoming_many;
    turns[seen] = turn_by(keep_right_angle * saturate(many));
  }
  return turns;
}();

/// One agent's avoidance update, in three stages. Each is a long chain of steps that wait for each
/// other, so the processor does better with one stage of several agents in a row.
class AvoidanceUpdate {
 public:
  AvoidanceUpdate(const Motion& motion, const ProximityGrid& grid, const Avoider& avoider)
      : motion_(motion),
        space_(motion.space),
        grid_(grid),
        index_(avoider.index),
        agent_(*avoider.agent),
        cold_(motion.store.cold_of(agent_)),
        known_(*avoider.surroundings) {}

  HWY_INLINE void find_others() {
    query_ = {.index = index_, .widest = cold_.settings.neighbour_range_for(agent_.radius)};
    range_ = find_nearby(grid_, agent_, query_, known_.search_range, nearby_);
  }

  /// Returns whether anybody is in the way. If not, the agent has its `avoidance` now.
  HWY_INLINE bool size_up() {
    const Intent& intent = agent_.intent;
    weigh_others();
    agent_.avoidance = {1, 0};
    if (intent.speed <= 1e-3F * agent_.max_speed || intent.speed == 0) return false;

    // In a passage that fits one there is no side to keep to, and a formation keeps to one as a
    // whole.
    constexpr std::uint32_t has_side = flag::dodges_danger | flag::has_turn | flag::marches;
    Vec2 turn = agent_.has(flag::avoids) && !agent_.has(has_side) ? keep_right() : Vec2{1, 0};
    if (agent_.has(flag::separates)) turn = unit_or(turn + separation(), turn);
    agent_.avoidance = turn;
    if (!agent_.has(flag::avoids)) return false;
    if (!space_.obstacles.moving().empty()) add_running_obstacles();

    const float time_to_corner = intent.distance / intent.speed;
    const bool stops =
        (agent_.drive == Drive::path) & (agent_.corner.margin == 0) & (agent_.corner.run_on <= 0);
    const std::array<float, 2> times{huge, time_to_corner};
    situation_.desired = rotate(intent.heading, turn);
    situation_.speed = intent.speed;
    situation_.relevant_time = std::min({sampler().def().horizon, times[stops],
                                         agent_.has(flag::dodges_danger) ? dodging_horizon : huge});
    situation_.wall_horizon = std::min(wall_horizon, time_to_corner);
    in_the_way_ = discs_in_the_way(situation_.discs, situation_.desired * intent.speed,
                                   situation_.relevant_time);
    return in_the_way_ != 0;
  }

  HWY_INLINE void steer_clear(std::vector<VelocitySample>* log) {
    Discs& discs = situation_.discs;
    discs.avoided &= ~static_cast<std::uint32_t>(
        behind_walls(walls(), discs.x.data(), discs.z.data(), discs.count));
    if ((in_the_way_ & discs.avoided) == 0) return;
    situation_.is_driven_back =
        (in_the_way_ & discs.lumbering) != 0 && agent_.stuck_time > driven_time &&
        dot(agent_.velocity, agent_.intent.heading) < -driven_share * agent_.intent.speed;
    mark_near_walls(agent_.radius, situation_);
    agent_.avoidance = rotate(agent_.avoidance, sampler().choose(situation_, log));
  }

 private:
  const Sampler& sampler() const { return motion_.samplers[cold_.settings.avoidance]; }

  /// An agent with nobody in its way has no use for its walls, so they are found only when it asks.
  HWY_INLINE const WallColumns& walls() {
    if (!std::exchange(has_walls_, true)) {
      update_walls(space_, agent_, known_);
      unpack_walls(known_, agent_, situation_.walls);
    }
    return situation_.walls;
  }

  HWY_INLINE void weigh_others() {
    const Store& store = motion_.store;
    const Vec2 heading = agent_.intent.heading;
    const float dt = store.clock.dt;
    situation_.current = unit_or(rotate(heading, agent_.avoidance), heading);
    query_.usual = situation_.current * agent_.intent.speed;
    query_.foresight = std::max(free_avoidance_period, dt) + dt / 2;
    // A pursuer goes around its target only to a slot on the far side.
    if (agent_.has(flag::pursues) && store.contains(cold_.target)) {
      const Vec2 slot = agent_.corner.at;
      const Vec2 target = store.agent(cold_.target.index).place.at;
      if (!agent_.has(flag::has_slot) ||
          dot(slot - target, slot - agent_.place.at) <= square(agent_.radius) / 4) {
        query_.ignored = store.cold[cold_.target.index].index;
      }
    }
    const bool too_fast =
        weigh_neighbours(store.hot.data(), agent_, query_, range_, nearby_, situation_.discs);
    watch(space_, grid_, agent_, query_, range_, too_fast, nearby_);
  }

  HWY_INLINE std::uint32_t count_oncoming() {
    // Nobody beyond its goal is in its way.
    const float to_goal = agent_.corner.margin == 0
                              ? std::max(agent_.intent.distance + agent_.corner.run_on, 0.0F)
                              : huge;
    const float radius = agent_.radius;
    const Lookout lookout{std::min(lookout_ahead * radius, to_goal), lookout_left * radius,
                          lookout_right * radius, oncoming_dot};
    Oncoming oncoming;
    find_oncoming(grid_, motion_.store.hot, agent_, lookout, oncoming);
    if (static_cast<float>(oncoming.count) <= oncoming_few) return 0;
    const std::uint64_t hidden =
        behind_walls(walls(), oncoming.x.data(), oncoming.z.data(), oncoming.count);
    return oncoming.count - static_cast<std::uint32_t>(std::popcount(hidden));
  }

  HWY_INLINE Vec2 keep_right() {
    if (agent_.update_count % updates_between_lookouts == 0)
      known_.oncoming = static_cast<std::uint16_t>(count_oncoming());
    const Vec2 turn =
        keep_right_turns[std::min<std::size_t>(known_.oncoming, keep_right_turns.size() - 1)];
    if (turn.z == 0) return {1, 0};
    const float wanted = keep_right_room * agent_.radius;
    const float room =
        room_toward(walls(), agent_.radius, rotate(agent_.intent.heading, turn), wanted);
    return room == wanted ? turn : unit_or(mix(Vec2{1, 0}, turn, room / wanted), Vec2{1, 0});
  }

  /// A turn away from the neighbours, to be added to the one that it has (Reynolds, 1999).
  Vec2 separation() {
    update_walls(space_, agent_, known_);
    Found neighbours;
    find_neighbours(space_, grid_, index_, known_.walls(agent_), neighbours);
    const float range = query_.widest;
    Vec2 push;
    for (std::uint32_t k = 0; k < neighbours.count; ++k) {
      const Vec2 away = agent_.place.at - motion_.store.hot[neighbours.indices[k]].place.at;
      push += unit_or(away, Vec2{}) * square(saturate(1 - neighbours.gaps[k] / range));
    }
    // At the usual weight of 2, one who touches it turns it by about 27 degrees. That fades near
    // its goal, or it could never stop beside another.
    push = limit_length(push * (cold_.settings.separation_weight / 4), 0.9F) *
           saturate((agent_.intent.distance + agent_.corner.run_on) / range);
    return {dot(agent_.intent.heading, push), cross(agent_.intent.heading, push)};
  }

  void add_running_obstacles() {
    Discs& discs = situation_.discs;
    each_running_disc(space_, agent_, query_.widest, [&](Vec2 offset, float radii, Vec2 velocity) {
      if (discs.count < Discs::capacity) discs.add(offset, radii, velocity);
    });
  }

  const Motion& motion_;
  const Space& space_;
  const ProximityGrid& grid_;
  std::uint32_t index_;
  HotAgent& agent_;
  const ColdAgent& cold_;
  Surroundings& known_;
  NeighbourQuery query_;
  float range_ = 0;
  std::uint32_t in_the_way_ = 0;  ///< Bits of the discs.
  bool has_walls_ = false;
  Nearby nearby_;
  Situation situation_;
};

void update_avoidance(const Motion& motion, const ProximityGrid& grid,
                      std::span<const Avoider> avoiders, std::vector<VelocitySample>* log) {
  SmallList<AvoidanceUpdate, most_avoiders> updates;
  for (const Avoider& avoider : avoiders) updates.emplace_back(motion, grid, avoider).find_others();
  SmallList<AvoidanceUpdate*, most_avoiders> hindered;
  for (AvoidanceUpdate& update : updates) hindered.push_back_if(update.size_up(), &update);
  for (AvoidanceUpdate* update : hindered) update->steer_clear(log);
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(update_avoidance);

namespace {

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
    constexpr std::uint32_t updates_ahead = most_avoiders;
    constexpr std::uint32_t group = 16;
    const std::span<const HotAgent> agents = motion_.store.hot;
    for (; next_ < std::min(update + updates_ahead, updating_.size()); ++next_) {
      const std::uint32_t later = updating_[std::min(next_ + updates_ahead, updating_.size() - 1)];
      prefetch_whole(agents[later]);
      const std::uint32_t handle = agents[updating_[next_]].handle;
      prefetch_whole(motion_.space.surroundings[handle]);
      prefetch(&motion_.store.cold[handle].settings.neighbour_range);
      prefetch(&motion_.store.cold[handle].settings.avoidance);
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

void choose_avoidance(const Motion& motion, const ProximityGrid& grid,
                      std::span<const Avoider> avoiders, std::vector<VelocitySample>* log) {
  HWY_DYNAMIC_DISPATCH(update_avoidance)(motion, grid, avoiders, log);
}

void avoid(Motion& motion, const Chunk& chunk) {
  Space& space = motion.space;
  Lookahead lookahead(motion, chunk);
  SmallList<Avoider, most_avoiders> avoiders;
  for (std::uint32_t k = 0; k < chunk.updating.size(); ++k) {
    lookahead.fetch_for(k);
    const std::uint32_t index = chunk.updating[k];
    HotAgent& agent = motion.store.hot[index];
    Surroundings& known = space.surroundings[agent.handle];
    if (agent.has(flag::vehicle)) {
      update_walls(space, agent, known);
    } else {
      avoiders.push_back({index, &agent, &known});
    }
    if (avoiders.full()) {
      choose_avoidance(motion, space.grid, avoiders, nullptr);
      avoiders.shrink_to(0);
    }
    if (agent.has(flag::near_obstacle) || !space.obstacles.moving().empty())
      look_for_obstacles(motion, agent);
  }
  choose_avoidance(motion, space.grid, avoiders, nullptr);
}

}  // namespace throng::sim
#endif
