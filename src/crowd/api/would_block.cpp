// The public query of what new obstacles would do. It changes nothing.
#include "crowd/space/floor.hpp"
#include "crowd/space/trial.hpp"
#include "crowd/traffic/links.hpp"
#include "crowd/world.hpp"
#include "nav/locate.hpp"

namespace throng {

namespace {

using Legs = Array<sim::TrialLeg>;

Status add_leg(const sim::Space& space, const WayDef& def, WayInfo& way, Legs& legs) {
  if (Status status = sim::check_walker(space, def.walker); !status) return status;
  const sim::Floor floor(space, def.walker);
  const Result<nav::Place> from = floor.place("the start", def.from);
  if (!from) return from.error();
  const Result<nav::Place> goal = floor.place("the goal", def.to);
  if (!goal) return goal.error();
  legs.push_back({.from = *from, .goal = *goal, .rules = floor.rules(), .way = &way});
  return {};
}

/// Its way leads through the goals of its moves, up to any order that has no end of its own.
void add_legs_of(const sim::World& world, const sim::HotAgent& agent, WayInfo& way, Legs& legs) {
  const sim::Store& store = world.store;
  const auto place = [&](Vec3 point) {
    return nav::locate_any(store.mesh, point, store.settings.placement_reach);
  };
  nav::Rules rules = world.routing.rules(agent);
  rules.congestion = {};
  const sim::Crossing* crossing = crossing_of(world.traffic, agent);
  nav::Place from = world.space.has_footing(agent)
                        ? agent.place
                        : place(crossing != nullptr ? crossing->exit : agent.position());
  bool goes_on = true;
  world.orders.queues.each(agent.handle, [&](const sim::Order& order) {
    const sim::Move* move = order.as<sim::Move>();
    const sim::Pursuit* pursuit = order.as<sim::Pursuit>();
    const bool has_goal =
        move != nullptr || (pursuit != nullptr && store.contains(pursuit->target));
    if (!std::exchange(goes_on, goes_on && move != nullptr) || !has_goal) return;
    const nav::Place goal = place(move != nullptr ? store.mesh.to_local(move->goal)
                                                  : store.agent(pursuit->target.index).position());
    if (from && goal) {
      legs.push_back({from, goal, rules, move != nullptr ? move->stop_distance : 0, true, &way});
    } else {
      way.is_open = false;
    }
    from = goal;
  });
}

}  // namespace

Result<BlockInfo> Crowd::would_block(std::span<const Volume> obstacles,
                                     const BlockOptions& options) const {
  const sim::World& world = *world_;
  for (const Volume& volume : obstacles) {
    if (const Status status = sim::check_volume(volume); !status) return status.error();
  }
  BlockInfo info;
  info.ways.resize(options.ways.size());
  info.agents.resize(options.agents.size());
  Legs legs(world.store.memory);
  for (std::size_t k = 0; k < options.ways.size(); ++k) {
    const Status status = add_leg(world.space, options.ways[k], info.ways[k], legs);
    if (!status) return fail(status.error().code, "way %zu: %s", k, status.error().message.c_str());
  }
  for (std::size_t k = 0; k < options.agents.size(); ++k) {
    const AgentId agent = options.agents[k];
    if (!contains(agent)) return sim::Store::stale(agent);
    add_legs_of(world, world.store.agent(agent.index), info.agents[k], legs);
  }
  try_obstacles(world.space, obstacles, legs);
  info.blocks = std::ranges::any_of(info.ways, &WayInfo::is_cut_off) ||
                std::ranges::any_of(info.agents, &WayInfo::is_cut_off);
  return info;
}

}  // namespace throng
