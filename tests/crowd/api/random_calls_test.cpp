// Random calls on random levels, bad arguments included. A failure names its seed.
#include <gtest/gtest.h>

#include <array>
#include <map>
#include <set>

#include "crowd/levels.hpp"
#include "crowd/random_levels.hpp"
#include "support/invariants.hpp"

namespace throng::test {
namespace {

std::vector<LinkDef> random_links(Dice& dice) {
  std::vector<LinkDef> links(dice.below(5));
  for (LinkDef& link : links) {
    link = {{dice.between(0, 30), 0, dice.between(0, 30)},
            {dice.between(0, 30), 0, dice.between(0, 30)},
            1,
            dice.one_in(2)};
  }
  return links;
}

/// Makes every call on two crowds. The twin is now and then replaced by a restored copy.
class Monkey {
 public:
  explicit Monkey(std::uint32_t seed)
      : dice_(seed),
        slabs_(random_slabs(dice_)),
        mesh_(slabs(slabs_, random_links(dice_), {.agent_radius = 0.4F})),
        crowd_(mesh_),
        twin_(mesh_),
        fire_(*call([](Crowd& crowd) { return crowd.influence().add_layer({.name = "fire"}); })) {}

  void play(int rounds) {
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
      SCOPED_TRACE(testing::Message() << "round " << round);
      for (std::uint32_t calls = dice_.below(5); calls > 0; --calls) call_something();
      if (dice_.one_in(25)) replace_twin();
      if (dice_.one_in(150)) keep_durable_part();
      const float dt = dice_.one_in(10) ? dice_.between(0.001F, 0.4F) : tick;
      if (dice_.one_in(30)) step(0);
      if (dice_.one_in(30)) call([](Crowd& crowd) { return crowd.step(-1); });
      step(dt);
    }
  }

  /// Takes away what may hold an order up for ever, and then only steps.
  void expect_finite_orders_to_end() {
    for (const AgentId id : agents_) {
      if (!crowd_.contains(id)) continue;
      call([&](Crowd& crowd) { return crowd.resume(id); });
      AgentDef def = *crowd_.def(id);
      def.manual_links = false;
      def.max_speed = std::max(def.max_speed, 1.0F);
      def.acceleration = std::max(def.acceleration, 1.0F);
      call([&](Crowd& crowd) { return crowd.set_def(id, def); });
    }
    const auto is_due = [&](const AgentInfo& agent) {
      return agent.order != 0 && !lasting_.contains(agent.order) &&
             agent.state != AgentState::off_mesh && agent.state != AgentState::knocked_back;
    };
    for (int second = 0; second < 1200 && !testing::Test::HasFailure(); ++second) {
      bool any = false;
      for (const AgentInfo& agent : crowd_.agents()) any = any || is_due(agent);
      if (!any) return;
      step(1);
    }
    for (const AgentInfo& agent : crowd_.agents()) {
      EXPECT_FALSE(is_due(agent)) << "agent " << agent.id.index << " is still in state "
                                  << static_cast<int>(agent.state) << " for reason "
                                  << static_cast<int>(agent.cause.reason);
    }
  }

  void expect_removal_to_end_all_orders() {
    if (testing::Test::HasFailure()) return;
    for (const AgentId id : agents_) call([&](Crowd& crowd) { return crowd.remove(id); });
    step(tick);
    EXPECT_EQ(open_orders_.size(), 0U) << "orders that never ended";
  }

 private:
  template <class Call>
  std::invoke_result_t<Call, Crowd&> call(Call make) {
    const std::uint64_t before = crowd_.state_hash();
    auto result = make(crowd_);
    EXPECT_EQ(make(twin_).ok(), result.ok());
    if (!result) {
      EXPECT_FALSE(result.error().message.empty());
      EXPECT_EQ(crowd_.state_hash(), before) << result.error().message;
    }
    return result;
  }

  /// The arguments are drawn once for both crowds. Braces fix the order in which they are drawn.
  template <class Method, class... Arguments>
  auto call(Method method, const std::tuple<Arguments...>& arguments) {
    return call([&](Crowd& crowd) {
      return std::apply([&](const auto&... each) { return (crowd.*method)(each...); }, arguments);
    });
  }

  AgentId agent() { return dice_.pick(agents_); }

  AgentDef def() {
    return {.radius = dice_.one_in(6) ? dice_.number(0.1F, 2) : 0.4F,
            .max_speed = dice_.number(1, 8),
            .acceleration = dice_.number(4, 40),
            .mass = dice_.number(0.5F, 5),
            .priority = static_cast<int>(dice_.below(3)),
            .collision_layers = 1 + dice_.below(3),
            .collision_mask = dice_.one_in(5) ? dice_.below(4) : 3,
            .turn_speed = dice_.maybe(1, 9),
            .immovable = dice_.one_in(10),
            .host_moved = dice_.one_in(15),
            .holds_post = dice_.one_in(4),
            .manual_links = dice_.one_in(4),
            .turn_radius = dice_.maybe(0.1F, 5),
            .reverse_speed = dice_.maybe(0.5F, 3)};
  }

  Volume volume() {
    return {dice_.point(),     dice_.number(1, 3), dice_.number(0.2F, 3),
            dice_.maybe(0, 3), dice_.maybe(0, 3),  dice_.maybe(-4, 4)};
  }

  void call_something() {
    const std::uint32_t kind = dice_.below(20);
    if (kind < 4) return change_agents();
    if (kind < 11) return give_order();
    if (kind < 15) return control_externally();
    if (kind < 17) return change_obstacles_and_doors();
    if (kind < 19) return ask();
    change_tile();
  }

  void change_agents() {
    if (dice_.one_in(6)) {
      call(&Crowd::remove, std::tuple{agent()});
    } else if (dice_.one_in(6)) {
      call(&Crowd::set_def, std::tuple{agent(), def()});
    } else if (const auto id = call(&Crowd::add, std::tuple{dice_.point(), def()})) {
      agents_.push_back(*id);
    }
  }

  static constexpr std::array lasting_kinds{0U, 1U, 2U, 5U, 6U, 7U, 8U};

  Result<OrderId> order_for(std::uint32_t kind, std::vector<AgentId>& ids) {
    const AgentId id = ids.front();
    const bool queue = dice_.one_in(5);
    switch (kind) {
      case 0:
      case 1:
        return call(&Crowd::chase, std::tuple{id, agent(),
                                              ChaseOptions{.reach = dice_.maybe(0, 4),
                                                           .surround = !dice_.one_in(4),
                                                           .arc = dice_.maybe(0, 6),
                                                           .leash = dice_.maybe(2, 30),
                                                           .end_on_arrival = dice_.one_in(4),
                                                           .queue = queue,
                                                           .speed = dice_.maybe(1, 5),
                                                           .go_home = dice_.one_in(2)}});
      case 2:
        return call(
            &Crowd::follow,
            std::tuple{id, agent(), FollowOptions{dice_.maybe(0, 4), dice_.maybe(-3, 3), queue}});
      case 3:
        for (std::uint32_t more = dice_.below(5); more > 0; --more) ids.push_back(agent());
        return call(&Crowd::move_group,
                    std::tuple{ids, dice_.point(),
                               GroupOptions{dice_.one_in(2),
                                            dice_.one_in(2),
                                            0,
                                            true,
                                            queue,
                                            0,
                                            FormationShape{dice_.one_in(2) ? dice_.below(5) : 0},
                                            dice_.below(3),
                                            dice_.maybe(0.5F, 3),
                                            {},
                                            dice_.one_in(3) ? dice_.vector() : Vec3{},
                                            dice_.one_in(5)}});
      case 4:
        return call(&Crowd::follow_route, std::tuple{id, std::vector{dice_.point(), dice_.point()},
                                                     RouteOptions{.queue = queue}});
      case 5:
        return call(&Crowd::hold_velocity, std::tuple{id, dice_.vector(), VelocityOptions{queue}});
      case 6:
        return call(&Crowd::patrol,
                    std::tuple{id, std::vector{dice_.point(), dice_.point(), dice_.point()},
                               PatrolOptions{dice_.one_in(2), dice_.one_in(2), dice_.maybe(0, 1), 0,
                                             queue}});
      case 7:
        return call(&Crowd::wander, std::tuple{id, dice_.point(),
                                               WanderOptions{dice_.maybe(1, 9), dice_.maybe(0, 1),
                                                             dice_.number(1, 2), 0, queue}});
      case 8:
        return call(&Crowd::engage, std::tuple{id, agent(),
                                               EngageOptions{dice_.maybe(1, 4),
                                                             dice_.number(5, 12),
                                                             dice_.one_in(2),
                                                             queue,
                                                             0,
                                                             dice_.maybe(2, 30),
                                                             {},
                                                             dice_.one_in(2)}});
      default:
        return call(&Crowd::move_to, std::tuple{id, dice_.point(),
                                                MoveOptions{dice_.maybe(0, 2), dice_.maybe(5, 60),
                                                            !dice_.one_in(4), queue}});
    }
  }

  void give_order() {
    std::vector<AgentId> ids{agent()};
    const std::uint32_t kind = dice_.below(11);
    const Result<OrderId> order = order_for(kind, ids);
    if (!order) return;
    if (std::ranges::count(lasting_kinds, kind) != 0) lasting_.insert(*order);
    for (const AgentId id : ids) EXPECT_TRUE(open_orders_.emplace(*order, id.index).second);
  }

  void control_externally() {
    AgentId id = agent();
    for (const AgentInfo& other : crowd_.agents()) {
      if (other.state == AgentState::on_link && dice_.one_in(2)) id = other.id;
    }
    const Vec3 at = crowd_.contains(id) ? crowd_.agent(id)->position : Vec3{};
    const Vec3 near{at.x + dice_.number(-1, 1), at.y, at.z + dice_.number(-1, 1)};
    constexpr std::array plain{&Crowd::stop,         &Crowd::pause,       &Crowd::resume,
                               &Crowd::resume,       &Crowd::finish_link, &Crowd::abort_link,
                               &Crowd::stop_watching};
    switch (dice_.below(11)) {
      case 0:
        call(&Crowd::set_position, std::tuple{id, dice_.one_in(4) ? dice_.point() : near});
        break;
      case 1:
        call(&Crowd::teleport, std::tuple{id, dice_.point()});
        break;
      case 2:
        call(&Crowd::knock_back, std::tuple{id, dice_.vector(), dice_.number(0.05F, 1)});
        break;
      case 3:
        call(&Crowd::face, std::tuple{id, dice_.vector()});
        break;
      case 6:
        call(&Crowd::avoid, std::tuple{id, fire_, dice_.number(0, 3)});
        break;
      case 7: {
        const Stamp stamp = Stamp::disc(dice_.between(1, 5), 10);
        const SourceOptions times{.delay = dice_.between(0, 1), .duration = dice_.between(0.5F, 4)};
        call([&](Crowd& crowd) { return crowd.influence().add_source(fire_, at, stamp, times); });
        break;
      }
      case 4:
        call(&Crowd::set_velocity, std::tuple{id, dice_.vector()});
        break;
      case 5:
        call(&Crowd::watch, std::tuple{id, WatchOptions{dice_.number(1, 15), dice_.below(4),
                                                        dice_.maybe(0, 6), dice_.one_in(2)}});
        break;
      default:
        call(plain[dice_.below(plain.size())], std::tuple{id});
    }
  }

  void change_obstacles_and_doors() {
    switch (dice_.below(8)) {
      case 0:
        if (const auto id = call(&Crowd::add_obstacle, std::tuple{volume()}))
          obstacles_.push_back(*id);
        break;
      case 1:
        call(&Crowd::move_obstacle, std::tuple{dice_.pick(obstacles_), volume()});
        break;
      case 2:
      case 3:
        call(&Crowd::remove_obstacle, std::tuple{dice_.pick(obstacles_)});
        break;
      case 4: {
        std::vector<PolygonRef> polygons(dice_.below(3));
        for (PolygonRef& polygon : polygons) polygon = dice_.below(slabs_.size() + 4);
        if (const auto id = call(&Crowd::add_door, std::tuple{polygons})) doors_.push_back(*id);
        break;
      }
      case 5:
        call(&Crowd::remove_door, std::tuple{dice_.pick(doors_)});
        break;
      default:
        call(&Crowd::set_door_open, std::tuple{dice_.pick(doors_), dice_.one_in(2)});
    }
  }

  /// Only the first crowd is asked, so the twin shows if a question leaves a mark.
  void ask() {
    const Vec3 from = dice_.point();
    const Vec3 to = dice_.point();
    const WalkerOptions walker{dice_.maybe(0.1F, 2)};
    if (const Result<Path> path = crowd_.find_path(from, to, walker)) {
      EXPECT_GE(path->length, apart(path->start, path->end) - 0.01F);
      EXPECT_TRUE(on_floor(mesh_, path->end));
    }
    if (const Result<RayHit> ray = crowd_.raycast(from, to, walker)) {
      EXPECT_TRUE(ray->fraction >= 0 && ray->fraction <= 1) << ray->fraction;
    }
    std::vector<AgentId> found;
    if (crowd_.find_agents(volume(), found, {.needs_sight = dice_.one_in(2)})) {
      EXPECT_TRUE(std::ranges::is_sorted(found, {}, &AgentId::index));
    }
    const AgentId id = agent();
    if (const auto exported = crowd_.export_agent(id)) {
      Crowd other(mesh_);
      other.influence().add_layer({.name = "fire"}).value();
      EXPECT_TRUE(other.import_agent(*exported));
    }
    if (const Result<SlideInfo> slid = crowd_.slide(id, to)) {
      EXPECT_LT(apart(mesh_.nearest_point(slid->end.position)->position, slid->end.position),
                0.01F);
    }
    EXPECT_EQ(crowd_.path(id).ok(), crowd_.contains(id));
    EXPECT_EQ(crowd_.inspect(id).ok(), crowd_.contains(id));
  }

  void change_tile() {
    const std::uint32_t index = dice_.below(slabs_.size());
    const TileKey key{static_cast<int>(index), 0, 0};
    if (dice_.one_in(3) && mesh_.polygon(index + 1)) {
      EXPECT_TRUE(mesh_.change_tiles({}, {&key, 1}));
    } else if (index > 0 || !mesh_.polygon(1)) {
      // Replacing slab 0 would drop the links, which it holds.
      EXPECT_TRUE(put_slab(mesh_, key.x, slabs_[index]));
    }
  }

  void replace_twin() {
    twin_ = Crowd(mesh_);
    const RestoreInfo restored = twin_.restore(crowd_.save()).value();
    ASSERT_TRUE(restored.exact) << restored.note;
    ASSERT_EQ(twin_.state_hash(), crowd_.state_hash());
  }

  /// Every promise must hold across a save game from another release too.
  void keep_durable_part() {
    const std::vector<std::byte> saved = crowd_.save({.exact = false});
    for (Crowd* crowd : {&crowd_, &twin_}) {
      const Result<RestoreInfo> restored = crowd->restore(saved);
      ASSERT_TRUE(restored) << restored.error().message;
    }
  }

  void step(float dt) {
    ASSERT_TRUE(steps_soundly(crowd_, dt));
    ASSERT_TRUE(twin_.step(dt));
    ASSERT_EQ(twin_.state_hash(), crowd_.state_hash());
    for (const Event& event : crowd_.events()) {
      if (!ends_order(event.type)) continue;
      ASSERT_EQ(open_orders_.erase({event.order, event.agent.index}), 1U)
          << "order " << event.order << " ended twice";
    }
    for (const AgentInfo& agent : crowd_.agents()) check(agent);
    check_replica();
  }

  /// A client that is sent only what `find_changed` lists must have every agent as it is.
  void check_replica() {
    std::vector<AgentId> changed;
    crowd_.find_changed(changed);
    for (const AgentId id : changed) replica_[id.index] = *crowd_.agent(id);
    for (const AgentInfo& agent : crowd_.agents()) {
      const AgentInfo& copy = replica_[agent.id.index];
      ASSERT_TRUE(copy.id == agent.id && copy.position == agent.position &&
                  copy.facing == agent.facing && copy.state == agent.state)
          << "agent " << agent.id.index << " in state " << static_cast<int>(agent.state)
          << " is stale";
    }
  }

  void check(const AgentInfo& agent) const {
    SCOPED_TRACE(testing::Message()
                 << "agent " << agent.id.index << " in state " << static_cast<int>(agent.state));
    for (const Vec3 vector : {agent.position, agent.velocity, agent.facing}) {
      ASSERT_TRUE(std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z));
    }
    ASSERT_NEAR(apart(agent.facing, {}), 1, 0.01F);
    ASSERT_TRUE(agent.order == 0 || open_orders_.contains({agent.order, agent.id.index}));
    if (agent.state == AgentState::off_mesh || crowd_.crossing(agent.id)) return;
    ASSERT_TRUE(agent.polygon >= 1 && agent.polygon <= slabs_.size() &&
                mesh_.polygon(agent.polygon));
    const Slab& slab = slabs_[agent.polygon - 1];
    const Vec3 at = agent.position;
    ASSERT_LT(
        apart(at, {std::clamp(at.x, slab.x0, slab.x1), 0, std::clamp(at.z, slab.z0, slab.z1)}),
        0.01F);
    ASSERT_EQ(at.y, slab.y);
  }

  Dice dice_;
  std::vector<Slab> slabs_;
  NavMesh mesh_;
  Crowd crowd_;
  Crowd twin_;
  LayerId fire_;
  std::vector<AgentId> agents_;
  std::map<std::uint32_t, AgentInfo> replica_;
  std::set<OrderId> lasting_;
  std::vector<ObstacleId> obstacles_;
  std::vector<DoorId> doors_;
  std::set<std::pair<OrderId, std::uint32_t>> open_orders_;  ///< With the agent's index.
};

class RandomCalls : public testing::TestWithParam<std::uint32_t> {};

TEST_P(RandomCalls, KeepEveryPromiseAndEveryFiniteOrderEnds) {
  Monkey monkey(GetParam());
  monkey.play(400);
  monkey.expect_finite_orders_to_end();
  monkey.expect_removal_to_end_all_orders();
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomCalls, testing::Range(0U, 40U));

}  // namespace
}  // namespace throng::test
