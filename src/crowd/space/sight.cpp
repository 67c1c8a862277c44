#include "crowd/space/sight.hpp"

#include "nav/walk.hpp"

namespace throng::sim {

influence::Eye eye_of(const influence::Terrain& terrain, const HotAgent& agent) {
  const Vec3 point = lift(terrain.to_cells(agent.place.at), agent.y);
  const float height = nav::eye_share * agent.height;
  const nav::Mesh& mesh = *terrain.mesh();
  // After a change of the floor, and until the next step, its polygon's index may be another's.
  if (agent.on_floor() && mesh.exists(agent.place.poly) &&
      mesh.depth(agent.place.poly, agent.place.at) >= -2 * mesh.tolerance()) {
    return terrain.eye_on({point, agent.place.poly}, height);
  }
  influence::Eye eye = terrain.eye_at(point, height);
  eye.y = agent.y + height;
  return eye;
}

bool has_clear_line(const Space& space, FilterId filter, nav::Place from, const HotAgent& agent) {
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
