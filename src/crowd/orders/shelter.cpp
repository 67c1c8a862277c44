#include "crowd/orders/shelter.hpp"

#include "crowd/danger/layer_weights.hpp"
#include "crowd/danger/route.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/reach.hpp"
#include "crowd/orders/tactics.hpp"
#include "crowd/space/neighbours.hpp"

namespace throng::sim {

namespace {

using influence::Node;
using influence::Reading;

// Seconds between an agent's looks at its place.
constexpr float look_period = 0.2F;
// Danger below this, in seconds of walking for each second in it, is not worth getting up for.
constexpr float bearable = 0.25F;
// In cells: from how far it minds whether its place is dangerous.
constexpr float minding_range = 24;
// Where no cell is safe, one is worth the walk if it has less than this share of the danger.
constexpr float clearly_better = 0.75F;
// What a shelter costs, in cells of walking: for each cell from the agent's place, for each unit of
// danger, and for being out of its reach.
constexpr float straying_cost = 0.5F;
constexpr float danger_cost = 100;
constexpr float out_of_reach_cost = 12;
// Once it is stuck, a cell on the way in which another stands costs this much more.
constexpr float taken_cost = 200;
// One who walks to a dangerous place stops this many seconds before it would enter the danger.
constexpr float lookout_time = 1;

class Shelter {
 public:
  Shelter(Orders& orders, HotAgent& agent, DangerState& state)
      : orders_(orders),
        danger_(orders.danger),
        store_(orders.store),
        agent_(agent),
        state_(state),
        route_(orders.routing.route(agent)),
        weights_(danger_, state, {}, store_.cold_of(agent).target),
        reading_(weights_.reading()) {}

  void look() {
    const bool is_exposed = is_dangerous(agent_.place.at);
    if (state_.led == Lead::nothing) {
      if (agent_.drive == Drive::coast ? is_exposed : nears_dangerous_place()) leave();
    } else if (agent_.has(flag::around_danger)) {
      // A door may have shut, or another may have taken the very cell.
      if (!is_held_up(agent_, state_) || (is_exposed && store_.clock.time < state_.review_at))
        return;
      PathOverrides::end(agent_, flag::around_danger);
      if (is_exposed) leave();
    } else if (is_exposed) {
      if (store_.clock.time >= state_.review_at) leave();
    } else if (holds_ground() || !is_dangerous(place())) {
      go_back();
    }
  }

 private:
  bool is_attacker() const {
    return agent_.has(flag::pursues) && orders_.pursuers[agent_.handle].attacks();
  }
  /// Anywhere within reach is as good as its slot.
  bool holds_ground() const {
    return is_attacker() && orders_.pursuers[agent_.handle].in_reach != 0;
  }
  Vec2 place() const { return route_.has_corridor() ? route_.stop_point() : agent_.place.at; }

  /// For its body at a point on its floor. One on a slope is found from the end of its route.
  bool is_dangerous(Vec2 point) const {
    const bool is_own = point == agent_.place.at || !route_.has_corridor();
    const influence::Footing near =
        is_own ? danger_.footing_of(agent_) : danger_.terrain().footing(route_.end);
    // No more than half a cell, so that the safe cells round a shelter hold a body of any size.
    const float half = std::min(danger_.cells(agent_.radius), 0.5F);
    const Vec2 centre = danger_.terrain().to_cells(point);
    const std::array<Vec2, 4> corners{{{-half, -half}, {half, -half}, {-half, half}, {half, half}}};
    return std::ranges::any_of(corners, [&](Vec2 corner) {
      return reading_.at({lift(centre + corner, near.point.y), near.poly}, Reading::soon) >
             bearable;
    });
  }

  /// A goal that the host has named is walked to, however dangerous.
  bool nears_dangerous_place() const {
    if (agent_.drive != Drive::path || (store_.has_order(agent_) && !agent_.has(flag::pursues)))
      return false;
    const Vec2 way = place() - agent_.place.at;
    if (danger_.cells(length(way)) > minding_range || !is_dangerous(place())) return false;
    return is_dangerous(agent_.place.at + limit_length(way, lookout_time * agent_.max_speed));
  }

  void leave() {
    if (danger_.credit <= 0) return;
    if (!store_.has_order(agent_) && !route_.has_corridor() && route_.ticket == 0) {
      orders_.routing.take_post(agent_);
    }
    orders_.traffic.release(agent_);
    PathOverrides::end(agent_, flag::overridden);
    state_.led = Lead::shelter;
    if (const Node best = search(); best != none) take_route_to(danger_, agent_, best);
    state_.review_at = store_.clock.time + retry_period(danger_.dijkstra);
  }

  void go_back() {
    end_lead(orders_, agent_);
    if (store_.has_order(agent_)) return begin_order(orders_, agent_);
    // It finds that it is displaced as it falls asleep.
    store_.wake(agent_);
  }

  float unbearable_around(Node node) {
    const float highest = danger_around(danger_.region, node);
    return highest > bearable ? highest : 0;
  }

  bool is_taken(nav::Place spot) const {
    bool taken = false;
    each_agent_at(orders_.space, agent_, orders_.mesh.point(spot), 0,
                  [&](const HotAgent& other) { taken = taken || !other.walks(); });
    return taken;
  }

  /// `none` if the agent is best off where it is.
  Node search() {
    influence::Region& region = danger_.region;
    influence::Dijkstra& dijkstra = danger_.dijkstra;
    // There may be no way back over a link.
    start_region(danger_, agent_, reading_, Reading::soon, influence::Links::unused);
    const Node start = region.node_near(danger_.footing_of(agent_));
    dijkstra.start(region);
    if (start == none) return none;
    dijkstra.seed(start);
    const bool is_stuck = agent_.stuck_time > crush_time;
    const auto price = [&](Node next, float) {
      const bool is_in_way = is_stuck && is_taken(danger_.terrain().place(region.footing(next)));
      return region.price(next) + (is_in_way ? taken_cost : 0);
    };
    const Vec2 home = danger_.terrain().to_cells(place());
    const float worst = clearly_better * unbearable_around(start);
    Node best = none;
    float least = huge;
    for (Node node = dijkstra.settle(price);
         node != none && dijkstra[node].cost < least && looks_further(dijkstra, best != none);
         node = dijkstra.settle(price)) {
      const float danger = unbearable_around(node);
      float cost = dijkstra[node].cost + danger_cost * danger +
                   straying_cost * distance(region.point(node), home);
      const nav::Place spot = danger_.terrain().place(region.footing(node));
      if (danger > worst || cost >= least || is_taken(spot)) continue;
      if (is_attacker() && !is_in_reach_from(orders_, agent_, spot)) cost += out_of_reach_cost;
      if (cost >= least) continue;
      least = cost;
      best = node;
    }
    danger_.credit -= dijkstra.settled_count();
    return best != start ? best : none;
  }

  Orders& orders_;
  Danger& danger_;
  Store& store_;
  HotAgent& agent_;
  DangerState& state_;
  const Route& route_;
  LayerWeights weights_;
  Reading reading_;
};

/// One with no order keeps the state in which its last one ended, and so does one within reach.
void lead(Orders& orders, HotAgent& agent) {
  const bool moves = walk_route(orders, agent, Lead::shelter);
  const bool in_reach = agent.has(flag::pursues) && orders.pursuers[agent.handle].in_reach != 0;
  if (!orders.store.has_order(agent) || in_reach) return;
  orders.store.change_state(agent, moves ? Transition::set_off : Transition::must_wait);
}

}  // namespace

void shelter_from_danger(Orders& orders) {
  for (DangerState& state : orders.danger.states.all()) {
    if (state.led == Lead::order || (state.layer_count == 0 && state.led == Lead::nothing))
      continue;
    HotAgent& agent = orders.store.agent(state.handle);
    if (!agent.on_floor() || agent.has(flag::kinematic | flag::paused | flag::knocked) ||
        agent.max_speed == 0 || orders.current(agent).terms().velocity) {
      continue;
    }
    if (orders.store.clock.is_due(look_period, Random(state.handle).next())) {
      Shelter(orders, agent, state).look();
    }
    if (state.led == Lead::shelter) lead(orders, agent);
  }
}

}  // namespace throng::sim
