// What the command says of the parts of a scene that DetourCrowd lacks.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "stock/player.hpp"
#include "throng/detail/formation.hpp"

namespace throng::stock {
namespace {

/// The keys of an agent that are never listed as left out. Any other key is, so a new field of
/// `AgentDef` needs no change here.
constexpr auto unlisted_keys = std::to_array<std::string_view>(
    {// DetourCrowd has these.
     "radius", "height", "max_speed", "acceleration", "separation_weight", "filter", "user_data",
     "anticipate_turns", "avoid_others", "separate", "take_shortcuts", "improve_topology",
     // These have a sentence of their own.
     "host_moved", "immovable",
     // These only limit or turn off what DetourCrowd never does.
     "turn_speed", "take_turns", "go_round"});

/// Gathers the sentences, and the scene's keys that are left out.
class DifferenceList {
 public:
  void operator()(const io::SceneAgent& agent) {
    const AgentDef& def = agent.def;
    note(def.host_moved,
         "A host_moved agent is carried along the very track that it has on Throng.");
    note(def.immovable, "An immovable agent is put back on each tick while it has no order.");
    lacks(!agent.avoids.empty(), "avoids");
    lacks(agent.watch.has_value(), "watches");
    for (const std::string_view key : io::non_default_keys(def)) {
      lacks(std::ranges::count(unlisted_keys, key) == 0, key);
    }
    for (const io::SceneOrder& order : agent.orders) std::visit(*this, order);
  }

  void operator()(const io::GoalOrder& order) { limits(order.options); }
  void operator()(const io::RouteOrder& order) {
    note(true, "A route is given one point at a time.");
    limits(order.options);
  }
  void operator()(const io::PatrolOrder& order) {
    note(true, "A patrol is given one point at a time, from its first.");
    lacks(order.options.pause > 0, "pause");
    lacks(order.options.speed > 0, "speed");
  }

  void operator()(const io::WanderOrder& /*order*/) { lacks(true, "wander"); }

  void operator()(const io::GroupOrder& order) {
    note(true, "Each member of a group gets the goal, or its place in the formation, for itself.");
    lacks(order.options.match_pace, "match_pace");
    note(detail::wheels(order.whole_options()),
         "A formation keeps the shape that it has, and does not turn.");
    limits(order.options);
  }
  void operator()(const io::ChaseOrder& order) {
    note(true, "A chaser gets its target's position three times a second, and stops within reach.");
    lacks(order.options.leash > 0, "leash");
    lacks(order.options.arc > 0, "arc");
    limits(order.options);
  }
  void operator()(const io::FollowOrder& order) {
    lacks(order.options.speed > 0, "speed");
    note(true, "A follower chases its leader, and keeps a distance rather than a place.");
  }
  void operator()(const io::EngageOrder& order) {
    lacks(order.options.speed > 0, "speed");
    lacks(order.options.leash > 0, "leash");
    note(true, "One who engages chases into range and backs straight off, with no test of sight.");
  }
  void operator()(const io::VelocityOrder& /*order*/) {}
  void operator()(const io::FleeOrder& order) {
    lacks(order.options.speed > 0, "speed");
    note(true, "One who flees runs straight from the layer's sources, the nearest weighing most.");
  }

  void operator()(const io::AgentChange& change) {
    using Kind = io::AgentChange::Kind;
    note(change.kind == Kind::knock_back, "A knock-back edits the agent's position on each tick.");
    lacks(change.kind == Kind::face, "face");
    lacks(change.kind == Kind::finish_link, "finish_link");
    lacks(change.kind == Kind::abort_link, "abort_link");
    for (const io::SceneOrder& order : change.orders) std::visit(*this, order);
  }
  void operator()(const io::ObstacleChange& /*change*/) {
    note(true, "Obstacles are left out, as they need a tile cache: agents walk through them.");
  }
  void operator()(const io::DoorChange& /*change*/) {
    note(true, "A closed door's polygons lose their flags.");
  }
  void operator()(const io::TileChange& /*change*/) {
    note(true, "A removed tile's polygons lose their flags.");
  }

  void note(bool applies, std::string_view sentence) {
    if (applies) sentences_.insert(sentence);
  }
  void lacks(bool applies, std::string_view key) {
    if (applies) keys_.insert(key);
  }

  std::vector<std::string> sentences() const {
    std::vector<std::string> all(sentences_.begin(), sentences_.end());
    if (!keys_.empty()) all.push_back(fmt::format("Left out: {}.", fmt::join(keys_, ", ")));
    return all;
  }

 private:
  template <class Options>
  void limits(const Options& options) {
    lacks(options.max_length > 0, "max_length");
    lacks(!options.partial, "partial");
    lacks(options.speed > 0, "speed");
  }

  std::set<std::string_view> sentences_;
  std::set<std::string_view> keys_;
};

auto tied(const AvoidanceDef& def) {
  return std::tie(def.pattern, def.directions, def.rings, def.depth, def.grid_size, def.spread,
                  def.bias, def.horizon, def.wanted_weight, def.current_weight, def.side_weight,
                  def.impact_weight);
}

}  // namespace

std::vector<std::string> differences(const io::Scene& scene) {
  DifferenceList list;
  for (const io::SceneAgent& agent : scene.agents) list(agent);
  for (const io::Cue& cue : scene.script) std::visit(list, cue.change);
  if (!scene.obstacles.empty()) list(io::ObstacleChange{});
  if (!scene.doors.empty()) list(io::DoorChange{});
  list.note(!scene.layers.empty(), "It has no influence layers, and spends no time on them.");
  list.lacks(tied(scene.avoidance.front().def) != tied(AvoidanceDef{}), "avoidance");
  return list.sentences();
}

}  // namespace throng::stock
