// The agents that a scene lists one by one.
#include "scene/defaults.hpp"
#include "scene/readers.hpp"

namespace throng::io {
namespace {

template <class Def>
Keys::Reader preset_name(const std::vector<Named<Def>>& presets, std::uint32_t& index) {
  return [&presets, &index](const Value& value) {
    std::vector<std::string_view> names;
    names.reserve(presets.size());
    for (const Named<Def>& preset : presets) names.emplace_back(preset.name);
    index = value.choice(names);
  };
}

std::int32_t read_priority(const Value& value) {
  const double number = value.number();
  const auto whole = static_cast<std::int32_t>(number);
  if (whole != number) value.fail("expected a whole number");
  return whole;
}

}  // namespace

void add_agent_keys(Keys& keys, const Value& object, const OrderContext& context, Scene& scene,
                    SceneAgent& agent) {
  AgentDef& def = agent.def;
  keys.field("radius", def.radius)
      .field("height", def.height)
      .field("max_speed", def.max_speed)
      .field("acceleration", def.acceleration)
      .field("braking", def.braking)
      .field("mass", def.mass)
      .field("neighbour_range", def.neighbour_range)
      .field("shortcut_range", def.shortcut_range)
      .field("separation_weight", def.separation_weight)
      .on("filter", preset_name(scene.filters, def.filter.index))
      .on("avoidance", preset_name(scene.avoidance, def.avoidance.index))
      .field("user_data", def.user_data)
      .field("anticipate_turns", def.anticipate_turns)
      .field("avoid_others", def.avoid_others)
      .field("separate", def.separate)
      .field("take_shortcuts", def.take_shortcuts)
      .field("improve_topology", def.improve_topology)
      .on("priority", [&def](const Value& value) { def.priority = read_priority(value); })
      .field("collision_layers", def.collision_layers)
      .field("collision_mask", def.collision_mask)
      .field("turn_speed", def.turn_speed)
      .field("take_turns", def.take_turns)
      .field("go_round", def.go_round)
      .field("immovable", def.immovable)
      .field("host_moved", def.host_moved)
      .field("holds_post", def.holds_post)
      .field("manual_links", def.manual_links);
  add_influence_keys(keys, scene, agent);
  add_order_keys(keys, object, context, agent.orders);
}

void read_agents(const Value& list, const OrderContext& context, Scene& scene) {
  const AgentDef def = default_agent(scene);
  for (const Value& object : list.items(Scene::max_agents)) {
    SceneAgent& agent = scene.agents.emplace_back();
    agent.def = def;
    Keys keys;
    keys.on("name", [&](const Value& value) { agent.name = value.text(); });
    add_agent_keys(keys.allow("position"), object, context, scene, agent);
    keys.read(object);
    agent.position = object.require("position").point();
  }
}

}  // namespace throng::io
