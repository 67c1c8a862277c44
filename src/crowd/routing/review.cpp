#include "crowd/routing/review.hpp"

namespace throng::sim {

namespace {

// Any change may have opened a better way. Paths are planned again this many seconds after one,
// which gathers a burst of changes into one review.
constexpr float review_delay = 0.25F;

}  // namespace

void notice_floor_change(Routing& routing) {
  routing.queue.forget_searches();
  if (routing.space.tiles_changed()) routing.congestion.clear();
  routing.review_in = std::min(routing.review_in, review_delay);
}

void notice_obstacle_left(Routing& routing, bool for_good) {
  if (routing.congestion.drop_dead_ends() || for_good) routing.review_in = 0;
}

bool route_holds(const Routing& routing, const HotAgent& agent) {
  const Space& space = routing.space;
  if (!space.survives(routing.route(agent).goal.poly)) return false;
  const nav::Rules rules = space.rules(agent);
  const nav::Corridor corridor = routing.corridor(agent);
  for (std::size_t k = 0; k < corridor.size(); ++k) {
    if (!space.survives(corridor[k]) || !routing.mesh.admits(rules, corridor[k])) return false;
    if (k > 0 && nav::find_portal(routing.mesh, corridor[k], corridor[k - 1]) == nullptr) {
      return false;
    }
  }
  return true;
}

void review_routes(Routing& routing) {
  routing.review_in -= routing.store.clock.dt;
  if (routing.review_in > 0) return;
  routing.review_in = huge;
  for (const HotAgent& agent : routing.store.hot) {
    if (agent.drive == Drive::path) routing.request_path(agent);
  }
}

}  // namespace throng::sim
