#include "crowd/space/sight.hpp"

#include "nav/walk.hpp"

namespace throng::sim {

bool is_in_sight(const Space& space, FilterId filter, nav::Place from, const HotAgent& agent) {
  const nav::Mesh& mesh = space.mesh;
  // A line meets the true shapes of obstacles, not their footprints.
  const nav::Rules rules =
      nav::Rules{&space.filters[filter.index]}.ignoring(nav::shut_by::obstacle);
  const nav::Ray ray = nav::raycast(mesh, rules, from, agent.place.at);
  const auto hides = [&](const nav::Blockers* solids) {
    return !solids->empty() &&
           solids->stop({0, agent.height / 2}, mesh.point(from), agent.position());
  };
  return ray.reached() && std::fabs(mesh.height(ray.end) - agent.y) < agent.height / 2 &&
         std::ranges::none_of(space.solids(), hides);
}

}  // namespace throng::sim
