// The validator notices each kind of damage.
#include "crowd/validate.hpp"

#include <gtest/gtest.h>

#include "crowd/world.hpp"
#include "support/play.hpp"

namespace throng::test {
namespace {

using sim::HotAgent;
using sim::World;

struct Damage {
  const char* noticed_as;
  void (*inflict)(World& world, HotAgent& walker);
};

const Damage damages[] = {
    {"counted once", [](World& world, HotAgent&) { ++world.store.agent_count; }},
    {"free handle", [](World& world, HotAgent&) { world.store.free_handles.push_back(0); }},
    {"the routes", [](World& world, HotAgent&) { world.routing.routes.pop_back(); }},
    {"finite", [](World&, HotAgent& walker) { walker.velocity.x = NAN; }},
    {"unit vectors", [](World&, HotAgent& walker) { walker.facing = {}; }},
    {"settings", [](World&, HotAgent& walker) { walker.filter = 5; }},
    {"on_link", [](World&, HotAgent& walker) { walker.drive = sim::Drive::link; }},
    {"awake", [](World&, HotAgent& walker) { walker.awake_steps = 0; }},
    {"knock-back", [](World&, HotAgent& walker) { walker.set(sim::flag::knocked, true); }},
    {"know its order", [](World& world, HotAgent&) { world.orders.queues.pop(0); }},
    {"corridor to walk",
     [](World& world, HotAgent&) { world.routing.routes[0].corridor.size = 0; }},
    {"one path override", [](World&, HotAgent& one) { one.set(sim::flag::around_danger, true); }},
    {"inside its polygon", [](World&, HotAgent& walker) { walker.place.at.z = 50; }},
    {"leads from it", [](World& world, HotAgent&) { --world.routing.routes[0].corridor.size; }},
    {"grid shows", [](World&, HotAgent& walker) { walker.layers = 2; }},
};

TEST(Validator, NamesTheInvariantThatIsBroken) {
  for (const Damage& damage : damages) {
    Play play(slabs({{0, 0, 10, 10}, {10, 0, 20, 10}}));
    play.send({2, 0, 5}, {18, 0, 5});
    play.run(0.5F);
    auto& world = const_cast<World&>(World::of(play));
    damage.inflict(world, world.store.agent(0));
    const Status status = sim::validate(play);
    ASSERT_FALSE(status) << damage.noticed_as;
    EXPECT_NE(status.error().message.find(damage.noticed_as), std::string::npos)
        << status.error().message;
  }
}

}  // namespace
}  // namespace throng::test
