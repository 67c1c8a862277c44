#include "crowd/traffic/priority.hpp"

#include "crowd/motion/right_of_way.hpp"
#include "crowd/motion/sleep.hpp"
#include "crowd/traffic/blame.hpp"
#include "crowd/traffic/rank.hpp"

namespace throng::sim {

namespace {

// An agent is served within this many radii of a wall, or anywhere once it is stalled. In the open,
// a winner would mostly just carry the losers along.
constexpr float walled_distance = 6;
// Above this share of its desired speed, nobody is in its way.
constexpr float unhindered_share = 0.9F;
// It asks those with a gap of at most this many radii.
constexpr float asked_range = 1;
// An asker wants this times its own speed toward the other, which makes up for the other's delay.
constexpr float asked_speed = 1.25F;
// It wants a gap of this many radii within this many seconds.
constexpr float asked_gap = 0.1F;
constexpr float asked_time = 0.25F;
// An agent approaches a wall so as to get there in no fewer seconds than this.
constexpr float wall_time = 0.1F;
// One who stands steps aside at this share of the speed at which it is asked to retreat.
constexpr float aside_share = 0.7F;
// A fellow who heads at an agent within this angle merges with it, and does not follow it.
constexpr float merging_cosine = -0.5F;
// Room to land is asked for this many seconds ahead.
constexpr float landing_time = 1;
// One that stands breaks out at this share of its top speed.
constexpr float breakout_speed = 0.5F;

/// The velocities with which the other leaves room for an agent that has chosen its own.
HalfPlane room_from(const HotAgent& agent, Vec2 velocity, const HotAgent& other) {
  const Vec2 offset = other.place.at - agent.place.at;
  const Vec2 toward = unit_or(offset, {1, 0});
  const float closing = dot(velocity, toward);
  const float spare = (length(offset) - (1 + asked_gap) * agent.radius - other.radius) / asked_time;
  return {toward, closing > 0 ? asked_speed * closing - spare : std::min(closing - spare, 0.0F)};
}

/// Whether standing still is not enough.
bool is_demand(const HalfPlane& plane) { return plane.least > 0; }

/// Members of a formation have a slot each, and let each other by like strangers. So does a
/// pack for one who would else have to rest in a passage, and a pursuer for one who is greater or
/// whose slot lies further in.
bool are_pack_mates(const Traffic& traffic, const HotAgent& agent, const HotAgent& other) {
  const Routing& routing = traffic.routing;
  if (agent.has(flag::has_turn) || !routing.rest_together(agent, other)) return false;
  const Route& route = routing.route(agent);
  const float radii = agent.radius + other.radius;
  if (!agent.has(flag::pursues)) {
    return distance(route.stop_point(), routing.route(other).stop_point()) < radii;
  }
  if (route.only_waits != 0) return true;
  const bool goes_further_in = route.has_slot() && distance(route.slot, route.end.at) + radii <
                                                       distance(other.place.at, route.end.at);
  return !goes_further_in && !keeps_line(agent, other);
}

using Planes = SmallList<HalfPlane, nav::Walls::capacity + Party::capacity>;

class Settler {
 public:
  explicit Settler(Traffic& traffic)
      : traffic_(traffic),
        motion_(traffic.motion),
        store_(traffic.store),
        parties_(traffic.parties),
        line_(traffic.serving_line),
        stack_(traffic.serving_stack) {}

  void run() {
    parties_.clear();
    line_.clear();
    for (const Chunk& chunk : motion_.chunks) {
      for (const std::uint32_t index : chunk.held_up) {
        const HotAgent& agent = store_.hot[index];
        prefetch(&store_.cold_of(agent).order_time);
        if (traffic_.crushed.has(agent.handle)) prefetch(&crushed_of(agent));
      }
      for (const std::uint32_t index : chunk.held_up) {
        const HotAgent& agent = store_.hot[index];
        if (!agent.has(flag::takes_turns)) continue;
        const std::uint32_t party = party_of(index);
        if (agent.has(flag::in_crush) || is_stalled(crushed_of(agent))) line_.push_back(party);
      }
    }
    for (std::uint32_t k = 0; k < traffic_.crushed.size(); ++k) {
      const Crushed& crushed = traffic_.crushed.all()[k];
      const HotAgent& agent = store_.agent(crushed.handle);
      if (breaks_out(crushed) && can_yield(agent)) {
        line_.push_back(party_of(store_.cold_of(agent).index));
      }
    }
    for (const Crossing& crossing : traffic_.crossings) clear_landing(crossing);
    std::ranges::sort(line_, {}, [&](std::uint32_t party) {
      return std::pair(parties_[party].rank, agent_of(party).handle);
    });
    // Those who are asked join the end of the line, and are served before the next of these.
    const std::size_t stuck = line_.size();
    for (std::size_t next = 0, asked = stuck; next < stuck || asked < line_.size();) {
      serve(line_[asked < line_.size() ? asked++ : next++]);
    }
  }

 private:
  HotAgent& agent_of(std::uint32_t party) { return store_.hot[parties_[party].index]; }
  Crushed& crushed_of(const HotAgent& agent) { return traffic_.crushed[agent.handle]; }

  /// Parties and rulings have the same numbers.
  std::uint32_t party_of(std::uint32_t index) {
    std::uint32_t& party = motion_.ruling_of[index];
    if (party != none) return party;
    party = count_of(parties_);
    const HotAgent& agent = store_.hot[index];
    parties_.push_back(
        {.index = index, .rank = rank_of(traffic_, agent, note_crushed(traffic_, agent))});
    motion_.rulings.push_back({.index = index});
    return party;
  }

  /// One who is about to land from a link asks for room there, ahead of all others.
  void clear_landing(const Crossing& crossing) {
    if (crossing.stage == Crossing::queued || !store_.contains(crossing.agent)) return;
    const HotAgent& agent = store_.agent(crossing.agent.index);
    const float reach = 2 * agent.radius + landing_time * agent.max_speed;
    if (agent.drive != Drive::link || length(crossing.exit - agent.position()) > reach) return;
    const Vec2 onward = unit_or(flat(crossing.exit - crossing.entry), agent.facing);
    const float margin = asked_gap * agent.radius;
    each_agent_at(traffic_.space, agent, crossing.exit, margin, [&](const HotAgent& other) {
      if (!can_yield(other)) return;
      line_.push_back(party_of(store_.cold_of(other).index));
      Party& party = parties_[line_.back()];
      const Vec2 offset = other.place.at - flat(crossing.exit);
      const float depth = agent.radius + other.radius + margin - length(offset);
      // Straight back would often be over the edge that the link has crossed.
      const Vec2 away = unit_or(offset + onward * (other.radius / 2), onward);
      if (!party.asked.full()) party.asked.push_back({away, depth / asked_time});
      party.rank = {Rank::top_tier - 1};
      party.asker_heading = onward;
      party.for_stranger = true;
    });
  }

  /// Serves the party, after those near it who go before it.
  void serve(std::uint32_t first) {
    if (parties_[first].opened) return;
    open(first);
    while (!stack_.empty()) {
      const std::uint32_t party = stack_.back();
      if (const std::uint32_t other = next_to_go_first(party); other != none) {
        open(other);
        continue;
      }
      stack_.pop_back();
      choose(party);
      ask(party);
    }
  }

  void open(std::uint32_t party) {
    Party& own = parties_[party];
    const HotAgent& agent = agent_of(party);
    const Crushed& crushed = crushed_of(agent);
    own.opened = true;
    stack_.push_back(party);
    if (agent.walks()) {
      own.wish = is_stalled(crushed) && !agent.has(flag::vehicle) ? agent.intent.desired_velocity()
                                                                  : agent.avoidance_velocity();
    } else if (breaks_out(crushed)) {
      own.wish = crushed.way_out * (breakout_speed * agent.max_speed);
    }
    Found found;
    find_near(traffic_.space.grid, agent, own.index, asked_range * agent.radius, Party::capacity,
              found);
    for (const std::uint32_t other : std::span(found.indices).first(found.count)) {
      const HotAgent& near = store_.hot[other];
      if (near.on_floor() && near.collides_with(agent) && agent.collides_with(near) &&
          !is_behind_wall(traffic_.space, agent, near))
        own.near.push_back(other);
    }
  }

  static bool is_opposed(const Party& party) {
    return std::ranges::any_of(party.asked, [&](const HalfPlane& plane) {
      return is_demand(plane) && dot(party.wish, plane.normal) <= 0;
    });
  }

  static bool blocks_in_front(const Party& party, const HotAgent& agent, const HotAgent& other) {
    const Vec2 offset = other.place.at - agent.place.at;
    const float gap = length(offset) - agent.radius - other.radius;
    if (dot(party.wish, unit_or(offset, {1, 0})) * asked_time <= gap || is_opposed(party))
      return false;
    // One who breaks out does not let the one that pins it go first.
    if (party.rank.tier == Rank::top_tier && dot(other.intent.heading, offset) < 0) return false;
    return are_fellows(agent, other) && dot(offset, course_of(agent) + course_of(other)) > 0;
  }

  /// The next neighbour that outranks the party and walks freely, or that is its fellow and blocks
  /// it in front. Such a fellow inherits its rank.
  std::uint32_t next_to_go_first(std::uint32_t party) {
    const HotAgent& agent = agent_of(party);
    if (agent.walks() && agent.stuck_time < crush_time && parties_[party].asked.empty())
      return none;
    while (parties_[party].looked_at < parties_[party].near.size()) {
      const std::uint32_t index = parties_[party].near[parties_[party].looked_at++];
      const HotAgent& other = store_.hot[index];
      if (!other.walks() || !can_yield_to(other, agent)) continue;
      const bool walks_freely = other.stuck_time < crush_time && !are_fellows(agent, other);
      const bool leads = blocks_in_front(parties_[party], agent, other);
      if (!walks_freely && !leads) continue;
      const std::uint32_t other_party = party_of(index);
      const Rank rank = parties_[party].rank;
      Party& theirs = parties_[other_party];
      if (theirs.opened || !(leads || theirs.rank < rank)) continue;
      theirs.rank = std::min(theirs.rank, rank);
      return other_party;
    }
    return none;
  }

  void add_walls(const HotAgent& agent, Planes& planes) const {
    const Space& space = traffic_.space;
    const float excess = space.excess(agent.radius);
    nav::Walls walls;
    if (agent.edge_distance >= excess + agent.radius) return;
    nav::find_walls(space.mesh, space.rules(agent), agent.place, excess + agent.radius, walls);
    for (const nav::Segment& wall : walls.all()) {
      const float fraction = nearest_fraction(agent.place.at, wall.a, wall.b);
      const Vec2 away = agent.place.at - mix(wall.a, wall.b, fraction);
      Vec2 inward = right_of(unit_or(wall.b - wall.a, {1, 0}));
      // The centre of an agent of the mesh's own size slides past a corner.
      const bool at_corner = fraction <= 0 || fraction >= 1;
      if (at_corner ? excess == 0 : dot(away, inward) < -4 * space.mesh.tolerance()) continue;
      if (at_corner) inward = unit_or(away, inward);
      planes.push_back({inward, -std::max(length(away) - excess, 0.0F) / wall_time});
    }
  }

  /// One who stands, and is driven straight at a wall, goes along that wall wherever it can.
  Vec2 out_of_corner(const HotAgent& agent, const Party& party, Vec2 chosen) const {
    const HalfPlane& demand = *std::ranges::find_if(party.asked, is_demand);
    if (dot(chosen, demand.normal) > demand.least / 2) return chosen;
    for (const float side : {1.0F, -1.0F}) {
      Planes planes;
      add_walls(agent, planes);
      planes.push_back({demand.normal, 0});
      const float speed = std::min(demand.least, agent.max_speed);
      const Vec2 along =
          nearest_allowed(planes, agent.max_speed, right_of(demand.normal) * (side * speed));
      if (length_squared(along) > length_squared(chosen)) chosen = along;
    }
    return chosen;
  }

  void choose(std::uint32_t party) {
    const Party& own = parties_[party];
    HotAgent& agent = agent_of(party);
    Ruling& ruling = motion_.rulings[party];
    ruling.turn = turns_++;
    ruling.yields = agent.walks() ? is_opposed(own) : std::ranges::any_of(own.asked, is_demand);
    ruling.velocity = own.wish;
    ruling.squeezes = is_wedged(crushed_of(agent));
    const auto allows = [&](const HalfPlane& plane) { return plane.holds(own.wish); };
    const bool free = agent.walks() ? agent.stuck_time < crush_time : own.wish == Vec2{};
    if (free && std::ranges::all_of(own.asked, allows)) return;

    Planes planes;
    add_walls(agent, planes);
    for (const HalfPlane& plane : own.asked) planes.push_back(plane);
    ruling.velocity = nearest_allowed(planes, agent.max_speed, own.wish);
    if (!agent.walks() && ruling.yields)
      ruling.velocity = out_of_corner(agent, own, ruling.velocity);
    if (!agent.walks() && ruling.velocity != Vec2{}) wake_now(motion_, own.index);
    if (!ruling.yields) return;
    Crushed& crushed = crushed_of(agent);
    crushed.pinned_for += store_.clock.dt;
    if (!breaks_out(crushed)) crushed.way_out = own.asker_heading;
  }

  /// Whether an agent that stands is left in peace. A pack at rest stays still for its own members,
  /// and opens only for a stranger.
  bool spares(std::uint32_t party, const HotAgent& other) {
    const HotAgent& agent = agent_of(party);
    if (store_.pursues(agent, other)) return true;
    if (other.drive != Drive::coast) return false;
    const bool for_stranger = motion_.rulings[party].yields && parties_[party].for_stranger;
    return !for_stranger && are_pack_mates(traffic_, agent, other);
  }

  /// Whether the other needs no telling: a fellow keeps its distance by itself, and one who stands
  /// steps aside for a walker that is not yet held up.
  bool needs_no_bound(std::uint32_t party, const HotAgent& other, Vec2 toward) {
    const HotAgent& agent = agent_of(party);
    if (other.drive == Drive::coast) {
      return agent.walks() && agent.stuck_time < crush_time && !agent.has(flag::has_turn);
    }
    const bool merges =
        agent.has(flag::has_turn) && dot(other.intent.heading, toward) < merging_cosine;
    return !motion_.rulings[party].yields && !merges && are_fellows(agent, other) &&
           !is_stalled(crushed_of(agent));
  }

  void ask(std::uint32_t party) {
    const HotAgent& agent = agent_of(party);
    const Ruling ruling = motion_.rulings[party];
    for (std::uint32_t k = 0; k < parties_[party].near.size(); ++k) {
      const std::uint32_t index = parties_[party].near[k];
      const HotAgent& other = store_.hot[index];
      if (!can_yield_to(other, agent) || motion_.ruling(index).turn != none || spares(party, other))
        continue;
      const HalfPlane plane = room_from(agent, ruling.velocity, other);
      const bool bounds = !needs_no_bound(party, other, plane.normal);
      if (!bounds && (plane.least <= 0 || other.walks())) continue;
      const std::uint32_t other_party = party_of(index);
      const Party& own = parties_[party];
      Party& theirs = parties_[other_party];
      if (bounds && !theirs.asked.full()) theirs.asked.push_back(plane);
      const bool outranks =
          own.rank < theirs.rank || (agent.has(flag::vehicle) && !other.has(flag::vehicle));
      if (plane.least <= 0 || theirs.opened || (other.walks() && !outranks)) continue;
      if (outranks) {
        theirs.rank = own.rank;
        theirs.asker_heading = ruling.yields ? own.asker_heading : agent.intent.heading;
        theirs.for_stranger =
            (ruling.yields && own.for_stranger) || !are_pack_mates(traffic_, agent, other);
      }
      if (!other.walks() && agent.walks()) {
        // Stepping off the asker's line is shorter than being driven along it.
        const Vec2 side = right_of(agent.intent.heading);
        theirs.wish = side * std::copysign(aside_share * plane.least, dot(side, plane.normal));
      }
      line_.push_back(other_party);
    }
  }

  Traffic& traffic_;
  Motion& motion_;
  Store& store_;
  Array<Party>& parties_;
  Array<std::uint32_t>& line_;
  Array<std::uint32_t>& stack_;
  std::uint32_t turns_ = 0;
};

}  // namespace

bool is_in_crush(const Traffic& traffic, std::uint32_t index) {
  const HotAgent& agent = traffic.store.hot[index];
  if (!agent.has(flag::takes_turns) || agent.near_count == 0) return false;
  if (length_squared(agent.velocity) > square(unhindered_share * agent.intent.speed)) return false;
  const bool stuck = agent.stuck_time >= crush_time;
  const auto is_near = [&](const nav::Segment& wall) {
    return segment_distance_squared(agent.place.at, wall.a, wall.b) <
           square(walled_distance * agent.radius);
  };
  const bool walled =
      stuck && std::ranges::any_of(traffic.space.surroundings[agent.handle].walls.all(), is_near);
  if (walled && (agent.has(flag::has_turn) || agent.stuck_time > long_crush_time)) return true;
  const Vec2 way = rotate(agent.intent.heading, agent.avoidance);
  Found found;
  return std::ranges::any_of(watched_by(traffic.space, index, found), [&](std::uint32_t near) {
    const HotAgent& other = traffic.store.hot[near];
    if (other.drive != Drive::coast)
      return walled && dot(agent.intent.heading, other.intent.heading) < -merging_cosine;
    const Vec2 offset = other.place.at - agent.place.at;
    const bool in_line = std::fabs(cross(way, offset)) < agent.radius + other.radius;
    return dot(offset, way) > 0 && (stuck || in_line) && !are_pack_mates(traffic, agent, other);
  });
}

void settle_crushes(Traffic& traffic) {
  traffic.motion.clear_rulings();
  Settler(traffic).run();
  forget_uncrushed(traffic);
}

}  // namespace throng::sim
