#include "crowd/traffic/priority.hpp"

#include "crowd/motion/sleep.hpp"
#include "crowd/traffic/blame.hpp"
#include "crowd/traffic/rank.hpp"
#include "crowd/traffic/settler.hpp"

namespace throng::sim {

namespace {

// An agent is served within this many radii of a wall, or anywhere once it is stalled. In the open,
// a winner would mostly just carry the losers along.
constexpr float walled_distance = 6;
// Above this share of its desired speed, nobody is in its way.
constexpr float unhindered_share = 0.9F;
// Rulings hold for at most this many seconds, or for one step if that is longer.
constexpr float settling_period = 0.07F;
// In the mesh's agent heights. Two on either side of a border between stripes do not ask each other
// for room, so the stripes are wide, and lie elsewhere each time.
constexpr float stripe_width = 32;

bool is_near_wall(Space& space, const HotAgent& agent) {
  Surroundings& known = space.surroundings[agent.handle];
  update_walls(space, agent, known);
  for (std::uint32_t k = 0; k < known.wall_count; ++k) {
    const auto [a, b] = known.wall(agent, k);
    if (segment_distance_squared(agent.place.at, a, b) < square(walled_distance * agent.radius))
      return true;
  }
  return false;
}

void sow_districts(Traffic& traffic, const Stripes& stripes) {
  const Store& store = traffic.store;
  const auto sow = [&](std::uint32_t index) {
    Array<std::uint32_t>& seeds =
        traffic.districts[stripes.district_at(store.hot[index].place.at)].seeds;
    make_room(seeds, seeds.size() + 1);
    seeds.push_back(index);
  };
  for (District& district : traffic.districts) district.seeds.clear();
  for (const Chunk& chunk : traffic.motion.chunks) std::ranges::for_each(chunk.held_up, sow);
  for (const Crushed& crushed : traffic.crushed.all()) {
    if (!breaks_out(crushed) || !can_yield(store.agent(crushed.handle))) continue;
    sow(store.cold[crushed.handle].index);
  }
}

void serve_districts(Traffic& traffic, const Stripes& stripes) {
  for (District& district : traffic.districts) district.is_settled = false;
  while (true) {
    run_jobs(traffic.store.tasks, stripes.count, [&](std::uint32_t number) {
      if (!traffic.districts[number].is_settled) settle_district(traffic, stripes, number);
    });
    if (std::ranges::all_of(traffic.districts, &District::is_settled)) return;
    for (District& district : traffic.districts) {
      if (!district.is_settled)
        district.expect(district.parties.capacity() * 3 / 2 + 2 * Party::capacity);
    }
  }
}

void collect_rulings(Traffic& traffic) {
  Motion& motion = traffic.motion;
  for (const District& district : traffic.districts) {
    for (const Party& party : district.parties) {
      const Ruling& ruling = party.ruling;
      traffic.crushed.put(party.crushed);
      motion.ruling_of[ruling.index] = ruling.turn != none ? count_of(motion.rulings) : none;
      if (ruling.turn == none) continue;
      motion.rulings.push_back(ruling);
      if (ruling.velocity != Vec2{} && !traffic.store.hot[ruling.index].walks())
        wake_now(motion, ruling.index);
    }
  }
}

void make_room_for_rulings(Traffic& traffic) {
  std::size_t room = 0;
  for (const District& district : traffic.districts) room += district.parties.capacity();
  make_room(traffic.motion.rulings, room);
  traffic.crushed.expect(room, traffic.progress.size());
}

/// Crushes grow slowly, so room is made well before they need it.
void keep_room_to_spare(Traffic& traffic) {
  for (District& district : traffic.districts) {
    const std::size_t used = std::max(district.parties.size(), district.requests.size() / 2);
    if (used > district.parties.capacity() / 4 * 3) district.expect(used * 7 / 4);
  }
  make_room_for_rulings(traffic);
}

}  // namespace

bool is_in_crush(const Traffic& traffic, std::uint32_t index) {
  const HotAgent& agent = traffic.store.hot[index];
  if (!agent.has(flag::takes_turns) || agent.near_count == 0) return false;
  if (length_squared(agent.velocity) > square(unhindered_share * agent.intent.speed)) return false;
  const bool stuck = agent.stuck_time >= crush_time;
  const bool walled = stuck && is_near_wall(traffic.space, agent);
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
  const Clock& clock = traffic.store.clock;
  traffic.unsettled_for += clock.dt;
  if (!std::exchange(traffic.must_settle, false) &&
      traffic.unsettled_for + clock.dt <= settling_period)
    return;
  const Stripes stripes{count_of(traffic.districts),
                        1 / (stripe_width * traffic.mesh.def().agent_height),
                        Random(clock.steps).next()};
  traffic.motion.clear_rulings();
  sow_districts(traffic, stripes);
  serve_districts(traffic, stripes);
  make_room_for_rulings(traffic);
  collect_rulings(traffic);
  keep_room_to_spare(traffic);
  forget_uncrushed(traffic, std::exchange(traffic.unsettled_for, 0));
}

}  // namespace throng::sim
