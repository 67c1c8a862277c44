#include "support/invariants.hpp"

#include "crowd/validate.hpp"
#include "crowd/world.hpp"
#include "nav/validate.hpp"

namespace throng::test {

testing::AssertionResult steps_soundly(Crowd& crowd, float dt) {
  const sim::World& world = sim::World::of(crowd);
  const bool new_mesh = world.store.clock.steps == 0 || world.space.has_changed();
  Status status = crowd.step(dt);
  if (status && new_mesh) status = nav::validate(world.store.mesh);
  if (status) status = sim::validate(world);
  if (status) return testing::AssertionSuccess();
  return testing::AssertionFailure() << status.error().message;
}

}  // namespace throng::test
