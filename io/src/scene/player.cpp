// Turns a scene into calls on a crowd, and names the place in the scene of any that is refused.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <utility>

#include "files/input_file.hpp"
#include "scene/scene_influence.hpp"
#include "throng/io/player.hpp"

namespace throng::io {
namespace {

Error about_agent(const Scene& scene, std::size_t index, const Error& error) {
  const std::optional<std::uint32_t> group = scene.agents[index].group;
  return at_place(group ? fmt::format("groups[{}]", *group) : fmt::format("agents[{}]", index),
                  error);
}

/// The crowd's id for each preset. The first takes the place of the crowd's default.
template <class Id, class Def>
Result<std::vector<Id>> add_presets(Crowd& crowd, const char* key,
                                    const std::vector<Named<Def>>& presets,
                                    Status (Crowd::*set)(Id, const Def&),
                                    Result<Id> (Crowd::*add)(const Def&)) {
  std::vector<Id> ids;
  for (const Named<Def>& preset : presets) {
    const Result<Id> id = ids.empty() ? Id{} : (crowd.*add)({});
    const Status status = id ? (crowd.*set)(*id, preset.def) : id.error();
    if (!status) return at_place(fmt::format("{}.{}", key, preset.name), status.error());
    ids.push_back(*id);
  }
  return ids;
}

Result<AgentId> add_agent(Crowd& crowd, const SceneAgent& agent, std::span<const FilterId> filters,
                          std::span<const AvoidanceId> avoidance) {
  AgentDef def = agent.def;
  if (def.filter.index >= filters.size() || def.avoidance.index >= avoidance.size()) {
    return Error{ErrorCode::invalid_argument, "its filter or avoidance preset is not in the scene"};
  }
  def.filter = filters[def.filter.index];
  def.avoidance = avoidance[def.avoidance.index];
  Result<AgentId> id = crowd.add(agent.position, def);
  if (const Status status = id && agent.face ? crowd.face(*id, *agent.face) : Status{}; !status)
    return status.error();
  if (!id || crowd.agent(*id)->state != AgentState::off_mesh) return id;
  return Error{ErrorCode::off_mesh,
               fmt::format("there is no floor near its position ({}, {}, {})", agent.position.x,
                           agent.position.y, agent.position.z)};
}

Status set_to_watch(Crowd& crowd, AgentId id, const Scene& scene, const SceneAgent& agent) {
  if (!agent.watch) return {};
  if (*agent.watch >= scene.watches.size()) {
    return Error{ErrorCode::invalid_argument, "its watch is not in the scene"};
  }
  const SceneWatch& watch = scene.watches[*agent.watch];
  if (agent.def.host_moved && watch.attack.index() != 0) {
    return Error{ErrorCode::invalid_argument, "a host_moved agent cannot attack whom it notices"};
  }
  return crowd.watch(id, watch.options);
}

/// Empty if the watch gives no attack. The target is an index into the scene's agents.
std::optional<SceneOrder> attack_on(std::uint32_t target, const SceneWatch& watch, Vec3 post) {
  const auto tied = [&](auto options) {
    options.post = options.post.value_or(post);
    return options;
  };
  if (const auto* chase = std::get_if<ChaseOptions>(&watch.attack))
    return ChaseOrder{target, tied(*chase)};
  if (const auto* engage = std::get_if<EngageOptions>(&watch.attack))
    return EngageOrder{target, tied(*engage)};
  return {};
}

struct OrderGiver {
  Crowd& crowd;
  std::span<const AgentId> agents;
  AgentId agent;
  std::span<const AgentId> group;

  Result<OrderId> operator()(const GoalOrder& order) const {
    return crowd.move_to(agent, order.goal, order.options);
  }
  Result<OrderId> operator()(const RouteOrder& order) const {
    return crowd.follow_route(agent, order.points, order.options);
  }
  Result<OrderId> operator()(const PatrolOrder& order) const {
    return crowd.patrol(agent, order.points, order.options);
  }
  Result<OrderId> operator()(const WanderOrder& order) const {
    return crowd.wander(agent, order.centre, order.options);
  }
  Result<OrderId> operator()(const ChaseOrder& order) const {
    if (order.quarry < agents.size())
      return crowd.chase(agent, agents[order.quarry], order.options);
    return no_such_agent("chases", order.quarry);
  }
  Result<OrderId> operator()(const VelocityOrder& order) const {
    return crowd.hold_velocity(agent, order.velocity, order.options);
  }
  Result<OrderId> operator()(const FleeOrder& order) const {
    const Result<LayerId> layer = crowd.influence().find_layer(order.layer);
    if (!layer) return layer.error();
    return crowd.flee(agent, *layer, order.options);
  }
  Result<OrderId> operator()(const EngageOrder& order) const {
    if (order.target < agents.size())
      return crowd.engage(agent, agents[order.target], order.options);
    return no_such_agent("engages", order.target);
  }
  Result<OrderId> operator()(const FollowOrder& order) const {
    if (order.leader >= agents.size()) return no_such_agent("follows", order.leader);
    return crowd.follow(agent, agents[order.leader], order.options);
  }
  Result<OrderId> operator()(const GroupOrder& order) const {
    return crowd.move_group(group, order.goal, order.whole_options());
  }

  Error no_such_agent(const char* verb, std::uint32_t index) const {
    return {ErrorCode::invalid_argument,
            fmt::format("it {} agent {}, but the agents count from 0 to {}", verb, index,
                        agents.size() - 1)};
  }
};

/// The goals of the first agents, for as long as each has only a goal, with the same options.
std::vector<Vec3> like_goals(std::span<const SceneAgent> agents) {
  const auto fields = [](const SceneAgent& agent) {
    const auto& [stop_distance, max_length, partial, queue, speed] =
        std::get<GoalOrder>(agent.orders.front()).options;
    return std::tuple(stop_distance, max_length, partial, queue, speed);
  };
  std::vector<Vec3> goals;
  for (const SceneAgent& agent : agents) {
    const auto* order =
        agent.orders.size() == 1 ? std::get_if<GoalOrder>(&agent.orders[0]) : nullptr;
    if (order == nullptr || agent.def.host_moved || fields(agent) != fields(agents.front())) break;
    goals.push_back(order->goal);
  }
  return goals;
}

}  // namespace

Player::Player(Scene scene) : scene_(std::move(scene)), crowd_(scene_.mesh, scene_.crowd) {}

Result<Player> Player::create(Scene scene) {
  Player player(std::move(scene));
  if (Status status = player.populate(); !status) {
    return at_place(player.scene_.path, status.error());
  }
  return player;
}

Status Player::populate() {
  if (Status status = crowd_.status(); !status) return at_place("crowd", status.error());
  const auto filters =
      add_presets(crowd_, "filters", scene_.filters, &Crowd::set_filter, &Crowd::add_filter);
  if (!filters) return filters.error();
  const auto avoidance = add_presets(crowd_, "avoidance", scene_.avoidance, &Crowd::set_avoidance,
                                     &Crowd::add_avoidance);
  if (!avoidance) return avoidance.error();
  if (Status status = add_obstacles_and_doors(); !status) return status;

  agents_.reserve(scene_.agents.size());
  for (const SceneAgent& agent : scene_.agents) {
    const Result<AgentId> id = add_agent(crowd_, agent, *filters, *avoidance);
    if (!id) return about_agent(scene_, agents_.size(), id.error());
    if (const Status status = set_to_watch(crowd_, *id, scene_, agent); !status) {
      return about_agent(scene_, agents_.size(), status.error());
    }
    if (agent.def.host_moved) scripted_agents_[static_cast<std::uint32_t>(agents_.size())] = {};
    agents_.push_back(*id);
  }
  return add_influence();
}

Status Player::add_influence() {
  const Result<SceneInfluence> influence = SceneInfluence::create(scene_, crowd_);
  if (!influence) return influence.error();
  for (std::size_t i = 0; i < agents_.size(); ++i) {
    const Status status = influence->equip(agents_[i], scene_.agents[i]);
    if (!status) return about_agent(scene_, i, status.error());
  }
  if (!scene_.layers.empty()) crowd_.influence().refresh();
  return {};
}

Status Player::give(std::span<const std::uint32_t> agents, const SceneOrder& order) {
  std::vector<AgentId> group;
  for (const std::uint32_t agent : agents) {
    if (!crowd_.contains(agents_[agent])) continue;
    if (scripted_agents_.contains(agent)) {
      if (Status status = direct_scripted_agent(agent, order); !status) return status;
    } else if (std::holds_alternative<GroupOrder>(order)) {
      group.push_back(agents_[agent]);
    } else if (const auto given = std::visit(OrderGiver{crowd_, agents_, agents_[agent]}, order);
               !given) {
      return given.error();
    }
  }
  if (group.empty()) return {};
  const Result<OrderId> given = std::visit(OrderGiver{crowd_, agents_, {}, group}, order);
  return given ? Status{} : given.error();
}

Status Player::give_orders() {
  const auto is_joint = [](const SceneOrder& order) {
    return std::holds_alternative<GroupOrder>(order);
  };
  std::vector<std::uint32_t> together;
  std::uint32_t singly_until = 0;
  for (std::uint32_t first = 0; first < agents_.size(); first = together.back() + 1) {
    const SceneAgent& agent = scene_.agents[first];
    if (first >= singly_until) {
      const std::vector<Vec3> goals = like_goals(std::span(scene_.agents).subspan(first));
      const auto count = static_cast<std::uint32_t>(goals.size());
      // If that is refused, the single calls say whose goal is at fault.
      singly_until = first + count;
      if (count > 1 && crowd_.move_many(std::span(std::as_const(agents_)).subspan(first, count),
                                        goals, std::get<GoalOrder>(agent.orders.front()).options)) {
        together.assign(1, singly_until - 1);
        continue;
      }
    }
    std::uint32_t end = first + 1;
    if (agent.group && std::ranges::any_of(agent.orders, is_joint)) {
      while (end < agents_.size() && scene_.agents[end].group == agent.group) ++end;
    }
    together.resize(end - first);
    std::iota(together.begin(), together.end(), first);
    for (const SceneOrder& order : agent.orders) {
      const Status status = give(together, order);
      if (!status) return about_agent(scene_, first, status.error());
    }
  }
  return {};
}

// The scene's agents have the handles from 0 on. Those that the host has added take no part.
Status Player::attack_the_noticed() {
  const auto is_listed = [&](AgentId id) {
    return id.index < agents_.size() && agents_[id.index] == id;
  };
  const std::span<const Event> events = crowd_.events();
  std::vector<AgentId> noticed;
  for (auto event = events.begin(); event != events.end();) {
    const auto is_of_same_look = [&](const Event& one) {
      return one.type == EventType::noticed && one.agent == event->agent;
    };
    const auto end = std::find_if_not(event + 1, events.end(), is_of_same_look);
    const auto first = std::exchange(event, event->type == EventType::noticed ? end : event + 1);
    if (first->type != EventType::noticed || !is_listed(first->agent) || !is_listed(first->other) ||
        !crowd_.find_noticed(first->agent, noticed) || std::ssize(noticed) != end - first) {
      continue;
    }
    const std::uint32_t index = first->agent.index;
    const SceneAgent& agent = scene_.agents[index];
    const auto attack =
        agent.watch ? attack_on(first->other.index, scene_.watches[*agent.watch], agent.position)
                    : std::nullopt;
    if (!attack) continue;
    Status status = give({&index, 1}, *attack);
    for (SceneOrder order : agent.orders) {
      std::visit([](auto& own) { own.options.queue = true; }, order);
      if (status) status = give({&index, 1}, order);
    }
    if (!status) return about_agent(scene_, index, status.error());
  }
  return {};
}

Status Player::step() {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  Status status = tick_ == 0 ? give_orders() : Status{};
  const auto dt = static_cast<float>(1 / scene_.tick_rate);
  if (status) status = play_cues();
  if (status) status = move_scripted_agents(dt);
  if (status) status = crowd_.step(dt);
  if (status) status = attack_the_noticed();
  if (!status) return at_place(scene_.path, status.error());
  tick_milliseconds_ = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  ++tick_;
  return {};
}

}  // namespace throng::io
