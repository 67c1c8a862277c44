#include "crowd/traffic/settler.hpp"

#include "crowd/motion/right_of_way.hpp"
#include "crowd/traffic/blame.hpp"
#include "crowd/traffic/rank.hpp"

namespace throng::sim {

namespace {

// An agent asks those with a gap of at most this many radii.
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

using Asked = SmallList<HalfPlane, Party::capacity>;
using Planes = SmallList<HalfPlane, nav::Walls::capacity + Party::capacity>;

class Settler {
 public:
  Settler(Traffic& traffic, const Stripes& stripes, std::uint32_t number)
      : traffic_(traffic),
        store_(traffic.store),
        stripes_(stripes),
        number_(number),
        district_(traffic.districts[number]),
        hot_(traffic.store.hot),
        party_of_(traffic.motion.ruling_of),
        parties_(district_.parties) {}

  /// Returns false if it lacks room.
  bool run() {
    parties_.clear();
    district_.requests.clear();
    district_.tickets.clear();
    district_.line.clear();
    district_.stack.clear();
    if (!line_up()) return false;
    std::ranges::sort(district_.tickets, {}, [](const District::Ticket& ticket) {
      return std::tuple(ticket.rank.tier, ticket.rank.key, ticket.handle);
    });
    for (const District::Ticket& ticket : district_.tickets) {
      // Those who are asked are served before the next who holds a ticket.
      district_.line.assign(1, ticket.party);
      for (std::size_t next = 0; next < district_.line.size(); ++next) {
        if (!serve(district_.line[next])) return false;
      }
    }
    return true;
  }

 private:
  const HotAgent& agent_of(std::uint32_t party) const { return hot_[parties_[party].ruling.index]; }
  bool is_local(const HotAgent& agent) const {
    return stripes_.district_at(agent.place.at) == number_;
  }
  bool has_room(std::size_t count) const {
    const auto fits = [count](const auto& list) { return list.size() + count <= list.capacity(); };
    return fits(parties_) && fits(district_.tickets) && fits(district_.line) &&
           fits(district_.requests);
  }

  std::uint32_t party_of(std::uint32_t index) {
    std::uint32_t& party = party_of_[index];
    if (party != none) return party;
    party = count_of(parties_);
    const Crushed crushed = note_crushed(traffic_, hot_[index], traffic_.unsettled_for);
    parties_.emplace_back(index, crushed, rank_of(traffic_, hot_[index], crushed));
    return party;
  }

  bool line_up() {
    const std::span<const std::uint32_t> seeds = district_.seeds;
    if (!has_room(seeds.size())) return false;
    for (std::size_t k = 0; k < seeds.size(); ++k) {
      prefetch_ahead(hot_, seeds[std::min(k + 8, seeds.size() - 1)], 0);
      const HotAgent& soon = hot_[seeds[std::min(k + 4, seeds.size() - 1)]];
      prefetch(&store_.cold_of(soon).order_time);
      if (traffic_.crushed.has(soon.handle)) prefetch(&traffic_.crushed[soon.handle]);
      const HotAgent& agent = hot_[seeds[k]];
      const std::uint32_t party = party_of(seeds[k]);
      const Crushed& crushed = parties_[party].crushed;
      if (agent.has(flag::in_crush) || is_stalled(crushed) || breaks_out(crushed))
        district_.tickets.push_back({{}, agent.handle, party});
    }
    bool fits = true;
    for (const Crossing& crossing : traffic_.crossings) fits = fits && clear_landing(crossing);
    for (District::Ticket& ticket : district_.tickets) ticket.rank = parties_[ticket.party].rank;
    return fits;
  }

  /// One who is about to land from a link asks for room there, ahead of all others.
  bool clear_landing(const Crossing& crossing) {
    if (crossing.stage == Crossing::queued || !store_.contains(crossing.agent)) return true;
    const HotAgent& agent = store_.agent(crossing.agent.index);
    const float reach = 2 * agent.radius + landing_time * agent.max_speed;
    if (agent.drive != Drive::link || length(crossing.exit - agent.position()) > reach) return true;
    const Vec2 onward = unit_or(flat(crossing.exit - crossing.entry), agent.facing);
    const float margin = asked_gap * agent.radius;
    each_agent_at(traffic_.space, agent, crossing.exit, margin, [&](const HotAgent& other) {
      if (!can_yield(other) || !is_local(other) || !has_room(1)) return;
      district_.tickets.push_back({{}, other.handle, party_of(store_.cold_of(other).index)});
      Party& party = parties_[district_.tickets.back().party];
      const Vec2 offset = other.place.at - flat(crossing.exit);
      const float depth = agent.radius + other.radius + margin - length(offset);
      // Straight back would often be over the edge that the link has crossed.
      const Vec2 away = unit_or(offset + onward * (other.radius / 2), onward);
      request(party, {away, depth / asked_time});
      party.rank = {Rank::top_tier - 1};
      party.asker_heading = onward;
      party.for_stranger = true;
    });
    return has_room(1);
  }

  /// Serves the party, after those near it who go before it.
  bool serve(std::uint32_t first) {
    if (parties_[first].opened) return true;
    open(first);
    Array<District::Visit>& stack = district_.stack;
    while (!stack.empty()) {
      if (!has_room(Party::capacity + 1) || stack.size() == stack.capacity()) return false;
      if (const std::uint32_t other = next_to_go_first(stack.back()); other != none) {
        open(other);
        continue;
      }
      choose(stack.back().party);
      ask(stack.back());
      stack.pop_back();
    }
    return true;
  }

  void open(std::uint32_t party) {
    Party& own = parties_[party];
    const HotAgent& agent = agent_of(party);
    const Crushed& crushed = own.crushed;
    prefetch(&traffic_.space.surroundings[agent.handle]);
    own.opened = true;
    District::Visit& visit = district_.stack.emplace_back(party);
    if (agent.walks()) {
      own.wish = is_stalled(crushed) && !agent.has(flag::vehicle) ? agent.intent.desired_velocity()
                                                                  : agent.avoidance_velocity();
    } else if (breaks_out(crushed)) {
      own.wish = crushed.way_out * (breakout_speed * agent.max_speed);
    }
    Found found;
    find_near(traffic_.space.grid, agent, own.ruling.index, asked_range * agent.radius,
              Party::capacity, found);
    for (const std::uint32_t other : std::span(found.indices).first(found.count)) {
      const HotAgent& near = hot_[other];
      if (near.on_floor() && near.collides_with(agent) && agent.collides_with(near) &&
          is_local(near) && !is_behind_wall(traffic_.space, agent, near))
        visit.near.push_back(other);
    }
  }

  void request(Party& party, const HalfPlane& plane) {
    if (party.request_count == Party::capacity) return;
    district_.requests.push_back({plane, party.last_request});
    party.last_request = count_of(district_.requests) - 1;
    ++party.request_count;
  }

  /// In the order in which they were made.
  Asked asked_of(const Party& party) const {
    Asked asked;
    asked.grow_by(party.request_count);
    for (std::uint32_t k = asked.size(), at = party.last_request; k-- > 0;
         at = district_.requests[at].earlier)
      asked[k] = district_.requests[at].plane;
    return asked;
  }

  bool is_opposed(const Party& party) const {
    return std::ranges::any_of(asked_of(party), [&](const HalfPlane& plane) {
      return is_demand(plane) && dot(party.wish, plane.normal) <= 0;
    });
  }

  bool blocks_in_front(const Party& party, const HotAgent& agent, const HotAgent& other) const {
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
  std::uint32_t next_to_go_first(District::Visit& visit) {
    const std::uint32_t party = visit.party;
    const HotAgent& agent = agent_of(party);
    if (agent.walks() && agent.stuck_time < crush_time && parties_[party].request_count == 0)
      return none;
    while (visit.looked_at < visit.near.size()) {
      const std::uint32_t index = visit.near[visit.looked_at++];
      const HotAgent& other = hot_[index];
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
    if (agent.edge_distance >= excess + agent.radius) return;
    const nav::Walls walls = walls_within(space, agent, excess + agent.radius);
    const float rounding = 4 * space.mesh.tolerance() + Surroundings::unit(agent);
    for (const nav::Segment& wall : walls.all()) {
      const float fraction = nearest_fraction(agent.place.at, wall.a, wall.b);
      const Vec2 away = agent.place.at - mix(wall.a, wall.b, fraction);
      Vec2 inward = right_of(unit_or(wall.b - wall.a, {1, 0}));
      // The centre of an agent of the mesh's own size slides past a corner.
      const bool at_corner = fraction <= 0 || fraction >= 1;
      if (at_corner ? excess == 0 : dot(away, inward) < -rounding) continue;
      if (at_corner) inward = unit_or(away, inward);
      planes.push_back({inward, -std::max(length(away) - excess, 0.0F) / wall_time});
    }
  }

  /// One who stands, and is driven straight at a wall, goes along that wall wherever it can.
  Vec2 out_of_corner(const HotAgent& agent, const HalfPlane& demand, Vec2 chosen) const {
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
    Party& own = parties_[party];
    const HotAgent& agent = agent_of(party);
    Ruling& ruling = own.ruling;
    const Asked asked = asked_of(own);
    ruling.turn = turns_++;
    ruling.drive = agent.drive;
    ruling.yields = agent.walks() ? is_opposed(own) : std::ranges::any_of(asked, is_demand);
    ruling.velocity = own.wish;
    ruling.squeezes = is_wedged(own.crushed);
    const auto allows = [&](const HalfPlane& plane) { return plane.holds(own.wish); };
    const bool free = agent.walks() ? agent.stuck_time < crush_time : own.wish == Vec2{};
    ruling.steers = !agent.walks() || own.wish != agent.avoidance_velocity();
    if (free && std::ranges::all_of(asked, allows)) return;

    Planes planes;
    add_walls(agent, planes);
    for (const HalfPlane& plane : asked) planes.push_back(plane);
    ruling.velocity = nearest_allowed(planes, agent.max_speed, own.wish);
    if (!agent.walks() && ruling.yields)
      ruling.velocity =
          out_of_corner(agent, *std::ranges::find_if(asked, is_demand), ruling.velocity);
    if (ruling.velocity != own.wish) ruling.steers = 1;
    if (!ruling.yields) return;
    Crushed& crushed = own.crushed;
    crushed.pinned_for += traffic_.unsettled_for;
    if (!breaks_out(crushed)) crushed.way_out = own.asker_heading;
  }

  /// Whether an agent that stands is left in peace. A pack at rest stays still for its own members,
  /// and opens only for a stranger.
  bool spares(std::uint32_t party, const HotAgent& other) {
    const HotAgent& agent = agent_of(party);
    if (store_.pursues(agent, other)) return true;
    if (other.drive != Drive::coast) return false;
    const bool for_stranger = parties_[party].ruling.yields && parties_[party].for_stranger;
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
    return !parties_[party].ruling.yields && !merges && are_fellows(agent, other) &&
           !is_stalled(parties_[party].crushed);
  }

  void ask(const District::Visit& visit) {
    const std::uint32_t party = visit.party;
    const HotAgent& agent = agent_of(party);
    const Ruling& ruling = parties_[party].ruling;
    for (const std::uint32_t index : visit.near) {
      const HotAgent& other = hot_[index];
      const bool is_served =
          party_of_[index] != none && parties_[party_of_[index]].ruling.turn != none;
      if (is_served || !can_yield_to(other, agent) || spares(party, other)) continue;
      const HalfPlane plane = room_from(agent, ruling.velocity, other);
      const bool bounds = !needs_no_bound(party, other, plane.normal);
      if (!bounds && (plane.least <= 0 || other.walks())) continue;
      const std::uint32_t other_party = party_of(index);
      const Party& own = parties_[party];
      Party& theirs = parties_[other_party];
      if (bounds) request(theirs, plane);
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
      district_.line.push_back(other_party);
    }
  }

  const Traffic& traffic_;
  const Store& store_;
  Stripes stripes_;
  std::uint32_t number_;
  District& district_;
  std::span<const HotAgent> hot_;
  std::span<std::uint32_t> party_of_;
  Array<Party>& parties_;  ///< They never move, since nothing is added beyond their capacity.
  std::uint32_t turns_ = 0;
};

}  // namespace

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

void settle_district(Traffic& traffic, const Stripes& stripes, std::uint32_t number) {
  District& district = traffic.districts[number];
  district.is_settled = Settler(traffic, stripes, number).run();
  if (district.is_settled) return;
  for (const Party& party : district.parties) traffic.motion.ruling_of[party.ruling.index] = none;
}

}  // namespace throng::sim
