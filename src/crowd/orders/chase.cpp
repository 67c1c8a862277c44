#include "crowd/orders/chase.hpp"

#include "crowd/orders/orders.hpp"
#include "nav/locate.hpp"

namespace throng::sim {

namespace {

// In radians: a whole turn, with room for the host's rounding.
constexpr float widest_arc = 2 * 3.1416F;
// A leash is measured again after at least this share of it has been walked.
constexpr float least_slack = 0.01F;
// If a search of this many nodes finds no way to the post, the straight line counts.
constexpr std::uint32_t most_leash_nodes = 4096;

}  // namespace

Status Chase::check() const {
  Check check;
  check.not_negative("reach", reach)
      .not_negative("max_length", max_length)
      .within("arc", arc, 0, widest_arc)
      .not_negative("leash", leash)
      .point("the post", post);
  if (arc_direction != Vec2{}) {
    check.within("the length of arc_direction", length(arc_direction), 0.99, 1.01);
  }
  return check.status();
}

bool Chase::has_slipped_leash(Orders& orders, const HotAgent& agent, Pursuer& pursuer) const {
  if (leash == 0 || !agent.on_floor()) return false;
  pursuer.slack -= distance(std::exchange(pursuer.slack_from, agent.place.at), agent.place.at);
  if (pursuer.slack > 0) return false;
  const nav::Mesh& mesh = orders.mesh;
  const nav::Place home =
      nav::locate_any(mesh, mesh.to_local(post), orders.store.settings.placement_reach);
  if (!home) return true;
  Routing& routing = orders.routing;
  const float walk =
      routing.search_nearby(orders.space.rules(agent), agent.place, home, most_leash_nodes)
          ? nav::corridor_length(mesh, routing.space.filter_of(agent), routing.polys,
                                 agent.place.at, home.at)
          : distance(home.at, agent.place.at);
  pursuer.slack = std::max(leash - walk, least_slack * leash);
  return walk > leash;
}

}  // namespace throng::sim
