// The agents that a scene lists one by one.
#include <type_traits>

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

std::int32_t read_signed(const Value& value) {
  const double number = value.number();
  const auto whole = static_cast<std::int32_t>(number);
  if (whole != number) value.fail("expected a whole number");
  return whole;
}

/// Calls `visit(key, member)` for each field of `AgentDef`. It is io's only list of them.
template <class Visit>
void for_each_agent_field(const Visit& visit) {
  visit("radius", &AgentDef::radius);
  visit("height", &AgentDef::height);
  visit("max_speed", &AgentDef::max_speed);
  visit("acceleration", &AgentDef::acceleration);
  visit("braking", &AgentDef::braking);
  visit("mass", &AgentDef::mass);
  visit("neighbour_range", &AgentDef::neighbour_range);
  visit("shortcut_range", &AgentDef::shortcut_range);
  visit("separation_weight", &AgentDef::separation_weight);
  visit("filter", &AgentDef::filter);
  visit("avoidance", &AgentDef::avoidance);
  visit("user_data", &AgentDef::user_data);
  visit("anticipate_turns", &AgentDef::anticipate_turns);
  visit("avoid_others", &AgentDef::avoid_others);
  visit("separate", &AgentDef::separate);
  visit("take_shortcuts", &AgentDef::take_shortcuts);
  visit("improve_topology", &AgentDef::improve_topology);
  visit("priority", &AgentDef::priority);
  visit("collision_layers", &AgentDef::collision_layers);
  visit("collision_mask", &AgentDef::collision_mask);
  visit("turn_speed", &AgentDef::turn_speed);
  visit("take_turns", &AgentDef::take_turns);
  visit("go_round", &AgentDef::go_round);
  visit("immovable", &AgentDef::immovable);
  visit("host_moved", &AgentDef::host_moved);
  visit("holds_post", &AgentDef::holds_post);
  visit("manual_links", &AgentDef::manual_links);
  visit("turn_radius", &AgentDef::turn_radius);
  visit("reverse_speed", &AgentDef::reverse_speed);
}

}  // namespace

std::vector<std::string_view> non_default_keys(const AgentDef& def) {
  const AgentDef defaults;
  std::vector<std::string_view> keys;
  for_each_agent_field([&](std::string_view key, auto member) {
    if (def.*member != defaults.*member) keys.push_back(key);
  });
  return keys;
}

void add_agent_keys(Keys& keys, const Value& object, const OrderContext& context, Scene& scene,
                    SceneAgent& agent) {
  for_each_agent_field([&]<class Field>(std::string_view key, Field AgentDef::*member) {
    Field& field = agent.def.*member;
    if constexpr (std::is_same_v<Field, FilterId>) {
      keys.on(key, preset_name(scene.filters, field.index));
    } else if constexpr (std::is_same_v<Field, AvoidanceId>) {
      keys.on(key, preset_name(scene.avoidance, field.index));
    } else if constexpr (std::is_same_v<Field, std::int32_t>) {
      keys.on(key, [&field](const Value& value) { field = read_signed(value); });
    } else {
      keys.field(key, field);
    }
  });
  keys.field("slides", agent.slides);
  keys.on("face", [&agent](const Value& value) { agent.face = value.point(); });
  add_watch_key(keys, context, scene, agent);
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
