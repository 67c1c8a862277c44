#include "crowd/traffic/meetings.hpp"

#include "crowd/motion/right_of_way.hpp"
#include "crowd/routing/passing_place.hpp"
#include "crowd/traffic/blame.hpp"
#include "crowd/traffic/passages.hpp"
#include "crowd/traffic/progress.hpp"
#include "crowd/traffic/rank.hpp"

namespace throng::sim {

namespace {

// Two have met when the gap between them is this many radii.
constexpr float meeting_gap = 2;
// Two who must both back out try places this many radii away, for the one that walks further.
constexpr std::array<float, 5> swap_distances{10, 20, 40, 80, 160};
// A room has this many times the width in which two can pass, whichever way it is crossed. It is
// near within this many radii.
constexpr float room_width = 1.5F;
constexpr float room_distance = 75;
constexpr std::array<Vec2, 4> crossings{{{1, 0}, turn_by(pi / 4), {0, 1}, turn_by(3 * pi / 4)}};
// Seconds for which an agent walks to a passing place, and waits there, at most.
constexpr float longest_retreat = 60;
constexpr float longest_wait = 8;

/// The one for whose sake the agent is where it is: whom it lets by, or else itself.
HotAgent& passer_of(const Traffic& traffic, HotAgent& agent) {
  const PathOverride* path = traffic.routing.overrides.retreat_of(agent);
  return path != nullptr && traffic.store.contains(path->lets_by)
             ? traffic.store.agent(path->lets_by.index)
             : agent;
}

Way way_of(const Traffic& traffic, const HotAgent& agent) {
  const PathOverride* path = traffic.routing.overrides.find(agent, flag::around_blocker);
  return path != nullptr ? Way(*path, agent) : Way(traffic.routing, agent);
}

/// The nearest that stands or comes the other way in front of the agent, with no room beside it.
HotAgent* find_oncoming(const Traffic& traffic, const HotAgent& agent) {
  Found found;
  for (const std::uint32_t index :
       nearest_to(traffic.space, agent, meeting_gap * agent.radius, found)) {
    HotAgent& other = traffic.store.hot[index];
    const Vec2 offset = other.place.at - agent.place.at;
    if (!can_yield(other) || !agent.collides_with(other) || dot(offset, course_of(agent)) <= 0)
      continue;
    if (other.walks() && dot(offset, course_of(other)) > 0) return nullptr;
    const float width = traffic.space.passing_width(agent.radius, other.radius);
    const Vec2 along = unit_or(offset, agent.intent.heading);
    const bool has_room = !is_narrow(traffic.space, other, other.place, along, width) &&
                          !is_narrow(traffic.space, agent, agent.place, along, width);
    if (!has_room && traffic.routing.route(other).has_corridor() &&
        way_of(traffic, agent).is_blocked_by(other, other.place.at)) {
      return &other;
    }
  }
  return nullptr;
}

/// Whether the passer comes to a room soon after the loser. Priority drives a whole file of losers
/// back to that.
bool nears_room(const Traffic& traffic, const HotAgent& passer, const HotAgent& loser) {
  const float width = room_width * traffic.space.passing_width(passer.radius, passer.radius);
  const auto is_room = [&](nav::Place place) {
    return std::ranges::none_of(crossings, [&](Vec2 along) {
      return is_narrow(traffic.space, passer, place, along, width);
    });
  };
  const nav::Corridor corridor = traffic.routing.corridor(passer);
  Vec2 from = passer.place.at;
  float beyond_loser = -distance(from, loser.place.at);
  for (std::uint32_t index = count_of(corridor);
       index-- > 0 && beyond_loser < room_distance * passer.radius;) {
    nav::Place exit = traffic.routing.route(passer).end;
    if (index > 0) {
      const nav::Edge* portal =
          nav::find_portal(traffic.mesh, corridor[index], corridor[index - 1]);
      if (portal == nullptr || portal->a == portal->b) return true;
      exit = {mix(portal->a, portal->b, 0.5F), corridor[index]};
    }
    const float stride = distance(from, exit.at);
    beyond_loser += stride;
    // The middle of the part of this stride that lies beyond the loser.
    const Vec2 middle = exit.at + limit_length(from - exit.at, std::min(beyond_loser, stride) / 2);
    if (beyond_loser > 0 && is_room({middle, exit.poly})) return true;
    from = exit.at;
  }
  return false;
}

void retreat(Traffic& traffic, HotAgent& agent, PathOverride path, const HotAgent& passer) {
  path.lets_by = traffic.store.id_of(passer);
  path.seconds_left = longest_retreat;
  traffic.release(agent);
  if (agent.drive == Drive::coast) reset_progress(traffic, agent);
  traffic.store.set_drive(agent, Drive::path);
  traffic.routing.overrides.begin(agent, flag::around_blocker, path);
}

/// The agent backs away from `pusher`, who is the passer or makes way for that too.
bool push(Traffic& traffic, HotAgent& agent, const HotAgent& pusher, const HotAgent& passer) {
  PassingPlaceQuery query{Way(traffic.routing, passer), way_of(traffic, pusher)};
  // Behind the passer's goal, it would be shut in.
  for (const Vec2 point : {pusher.place.at, passer.place.at, traffic.routing.route(passer).end.at})
    query.shut.push_back(point);
  const std::optional<PassingPlace> found = find_passing_place(traffic.routing, agent, query);
  if (found) retreat(traffic, agent, found->path, passer);
  return found.has_value();
}

/// The agent walks round the block, to come to its goal from the other side.
bool go_round(Traffic& traffic, HotAgent& agent, const HotAgent& other) {
  if (!agent.has(flag::goes_around)) return false;
  PassingPlaceQuery query{.goal = traffic.routing.route(agent).end};
  query.shut.push_back(other.place.at);
  std::optional<PassingPlace> found = find_passing_place(traffic.routing, agent, query);
  if (!found) return false;
  found->path.seconds_left = longest_retreat;
  traffic.routing.overrides.begin(agent, flag::around_blocker, found->path);
  return true;
}

/// Both go back along the passer's way, to a fork where they take different branches.
bool swap(Traffic& traffic, HotAgent& agent, HotAgent& passer) {
  PassingPlaceQuery far{Way(traffic.routing, passer)};
  far.shut.push_back(traffic.routing.route(passer).end.at);
  for (const float radii : swap_distances) {
    far.least_walk = radii * agent.radius;
    std::optional<PassingPlace> own = find_passing_place(traffic.routing, agent, far);
    if (!own) return false;
    PassingPlaceQuery aside{Way(own->path, agent)};
    aside.shut.push_back(agent.place.at);
    aside.shut.push_back(own->place.at);
    std::optional<PassingPlace> theirs = find_passing_place(traffic.routing, passer, aside);
    if (!theirs) continue;
    own->path.junction = agent.place.at;
    theirs->path.until_backed_past = 1;
    retreat(traffic, agent, own->path, passer);
    retreat(traffic, passer, theirs->path, agent);
    return true;
  }
  return false;
}

}  // namespace

void settle_meeting(Traffic& traffic, HotAgent& agent) {
  if (agent.drive != Drive::path || !agent.walks() || !can_yield(agent)) return;
  if (!agent.has(flag::bottleneck_ahead | flag::overridden) ||
      traffic.routing.narrowest_ahead(agent) >=
          traffic.space.passing_width(agent.radius, agent.radius))
    return;
  HotAgent* loser = find_oncoming(traffic, agent);
  if (loser == nullptr) return;
  HotAgent* winner = &agent;
  HotAgent* passer = &passer_of(traffic, agent);
  HotAgent* losers_passer = &passer_of(traffic, *loser);
  const bool joins_pack =
      passer == &agent && losers_passer == loser && traffic.routing.share_goal(agent, *loser);
  const bool are_swapping = passer == loser && losers_passer == winner;
  if (joins_pack || are_swapping) return;
  if (passer == losers_passer) {
    // One of them has found its passing place taken, or not clear enough.
    if (loser != passer && push(traffic, *loser, agent, *passer)) return;
    if (winner != passer) push(traffic, agent, *passer, *passer);
    return;
  }
  const auto rank = [&](const HotAgent& one) {
    return std::pair(rank_of(traffic, one, note_crushed(traffic, one, 0)), one.handle);
  };
  // Ranking may add to a table, so the order of the two calls must not be the compiler's choice.
  const auto passers_rank = rank(*passer);
  if (rank(*losers_passer) < passers_rank) {
    std::swap(winner, loser);
    std::swap(passer, losers_passer);
  }
  if (nears_room(traffic, *passer, *loser) || push(traffic, *loser, *winner, *passer)) return;
  if (loser->drive == Drive::path && push(traffic, *winner, *loser, *losers_passer)) return;
  if (winner == passer && !swap(traffic, *loser, *winner)) go_round(traffic, *winner, *loser);
}

bool has_let_by(Traffic& traffic, HotAgent& agent, PathOverride& path) {
  Store& store = traffic.store;
  if (!store.contains(path.lets_by)) return true;
  if (path.on_last_leg() && distance(agent.place.at, path.corner()) < agent.radius / 4) {
    path.seconds_left = std::min(path.seconds_left, longest_wait);
    store.set_halt(agent, flag::waits_for_turn, true);
    store.set_cause(agent, {.reason = Reason::turn, .agent = path.lets_by});
  }
  if (!store.clock.is_due(2 * avoidance_period)) return false;
  HotAgent& passer = store.agent(path.lets_by.index);
  traffic.progress[agent.handle].hear_of(traffic.progress[passer.handle]);
  if (passer.drive != Drive::path) return store.state(passer) != AgentState::planning;
  const Way way =
      path.until_backed_past != 0 ? way_of(traffic, passer) : Way(traffic.routing, passer);
  return !way.is_blocked_by(agent, path.junction);
}

}  // namespace throng::sim
