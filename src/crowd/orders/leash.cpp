#include "crowd/orders/leash.hpp"

#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/tactics.hpp"
#include "crowd/traffic/progress.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

// A leash is measured again after at least this share of it has been walked.
constexpr float least_slack = 0.01F;
// If a search of this many nodes finds no way to the post, the straight line counts.
constexpr std::uint32_t most_leash_nodes = 4096;

/// `huge` if the post has lost its floor.
float walk_to_post(Orders& orders, const HotAgent& agent, Vec3 post) {
  const nav::Mesh& mesh = orders.mesh;
  const nav::Place home =
      nav::locate_any(mesh, mesh.to_local(post), orders.store.settings.placement_reach);
  if (!home) return huge;
  Routing& routing = orders.routing;
  if (!routing.search_nearby(orders.space.rules(agent), agent.place, home, most_leash_nodes)) {
    return distance(home.at, agent.place.at);
  }
  return nav::corridor_length(mesh, routing.space.filter_of(agent), routing.polys, agent.place.at,
                              home.at);
}

}  // namespace

Status Leash::check() const {
  return Check().not_negative("leash", length).point("the post", post).status();
}

void check_leash(Orders& orders, HotAgent& agent, Pursuer& pursuer) {
  if (!agent.on_floor()) return;
  pursuer.slack -= distance(std::exchange(pursuer.slack_from, agent.place.at), agent.place.at);
  if (pursuer.slack > 0) return;

  Order& order = orders.queues.current(agent.handle);
  const Leash leash = order.as<Attack>()->leash;
  const float walk = walk_to_post(orders, agent, leash.post);
  pursuer.slack = std::max(leash.length - walk, least_slack * leash.length);
  if (walk <= leash.length) return;
  if (!leash.goes_home) return end_order(orders, agent, EventType::too_far, {Reason::leash});

  if (order.as<Attack>()->told_in_reach) orders.store.report(agent, EventType::left_reach);
  orders.store.report(agent, EventType::turned_home, 0, {Reason::leash});
  order.kind = GoHome{{.goal = leash.post}};
  orders.publish(agent);
  end_lead(orders, agent);
  reset_progress(orders.traffic, agent);
  begin_order(orders, agent);
}

}  // namespace throng::sim
