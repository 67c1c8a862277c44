// Layers, stamps, sources, and what agents emit and avoid.
#include <fmt/core.h>

#include "scene/readers.hpp"

namespace throng::io {
namespace {

/// Far above real use. It bounds what the members of a group hold between them.
constexpr std::size_t max_emissions = 16;

std::uint32_t read_stamp(const Value& object, Scene& scene) {
  Stamp& stamp = scene.stamps.emplace_back();
  Keys()
      .on("shape", one_of(stamp.shape, {"disc", "square", "ring", "cone"}))
      .on("falloff", one_of(stamp.falloff, {"linear", "quadratic", "constant"}))
      .field("strength", stamp.strength)
      .on("levels",
          [&](const Value& list) {
            for (const Value& level : list.items(Stamp::max_cells))
              level.read(stamp.levels.emplace_back());
          })
      .field("radius", stamp.radius)
      .field("inner_radius", stamp.inner_radius)
      .field("half_angle", stamp.half_angle)
      .field("stretch", stamp.stretch)
      .read(object);
  return static_cast<std::uint32_t>(scene.stamps.size() - 1);
}

void read_cell_size(const Value& value, float& cell_size) {
  const auto size = static_cast<float>(value.number(1e-6));
  if (cell_size != 0 && size != cell_size) {
    value.fail(fmt::format("all layers share their cells, and another has given {:g}", cell_size));
  }
  cell_size = size;
}

std::uint32_t layer_named(const Value& name, const Scene& scene) {
  if (scene.layers.empty()) name.fail(R"(the scene has no "layers")");
  std::vector<std::string_view> names;
  names.reserve(scene.layers.size());
  for (const SceneLayer& layer : scene.layers) names.emplace_back(layer.def.name);
  return name.choice(names);
}

/// A layer's name, or an object with "layer", perhaps "stamp", and the caller's own keys.
Emission read_emission(const Value& value, Scene& scene, Keys keys = {}) {
  const std::uint32_t layer = layer_named(value.is_text() ? value : value.require("layer"), scene);
  std::optional<std::uint32_t> stamp = scene.layers[layer].stamp;
  if (!value.is_text()) {
    keys.allow("layer")
        .on("stamp", [&](const Value& own) { stamp = read_stamp(own, scene); })
        .read(value);
  }
  if (!stamp) value.fail(R"(it needs a "stamp", since its layer has none)");
  return {layer, *stamp};
}

Avoidance read_avoided(const Value& value, const Scene& scene) {
  if (value.is_text()) return {layer_named(value, scene)};
  Avoidance avoidance;
  Keys().allow("layer").field("caution", avoidance.caution).read(value);
  avoidance.layer = layer_named(value.require("layer"), scene);
  return avoidance;
}

std::vector<Value> one_or_many(const Value& value, std::size_t limit) {
  return value.is_list() ? value.items(limit) : std::vector{value};
}

}  // namespace

void read_layers(const Value& object, Scene& scene) {
  for (const auto& [name, value] : object.members()) {
    if (name.empty()) value.fail("a layer needs a name");
    if (scene.layers.size() == InfluenceMap::max_layers) {
      value.fail(fmt::format("the limit is {} layers", InfluenceMap::max_layers), ErrorCode::limit);
    }
    SceneLayer& layer = scene.layers.emplace_back();
    layer.def.name = name;
    Keys()
        .on("cell_size", [&](const Value& size) { read_cell_size(size, scene.crowd.cell_size); })
        .field("cap", layer.def.cap)
        .field("refresh", layer.def.refresh)
        .field("half_life", layer.def.half_life)
        .field("predict", layer.def.predict)
        .field("eye_height", layer.def.eye_height)
        .on("spread", one_of(layer.def.spread, {"walking", "straight", "sight"}))
        .on("stamp", [&](const Value& stamp) { layer.stamp = read_stamp(stamp, scene); })
        .read(value);
  }
}

void read_sources(const Value& list, Scene& scene) {
  for (const Value& object : list.items(InfluenceMap::max_sources)) {
    SceneSource& source = scene.sources.emplace_back();
    Keys keys;
    keys.allow("position")
        .field("facing", source.options.motion.facing)
        .field("delay", source.options.delay)
        .field("duration", source.options.duration)
        .field("user_data", source.options.user_data);
    source.emission = read_emission(object, scene, keys);
    source.position = object.require("position").point();
  }
}

void add_influence_keys(Keys& keys, Scene& scene, SceneAgent& agent) {
  keys.on("emits", [&](const Value& value) {
    for (const Value& one : one_or_many(value, max_emissions))
      agent.emits.push_back(read_emission(one, scene));
  });
  keys.on("avoids", [&](const Value& value) {
    for (const Value& one : one_or_many(value, Crowd::max_avoided_layers))
      agent.avoids.push_back(read_avoided(one, scene));
  });
}

}  // namespace throng::io
