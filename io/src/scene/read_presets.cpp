// What a scene's agents share: the crowd's settings, filters and avoidance presets.
#include <fmt/core.h>

#include <charconv>

#include "scene/readers.hpp"

namespace throng::io {
namespace {

void read_area_costs(const Value& object, Filter& filter) {
  for (const auto& [name, cost] : object.members()) {
    std::uint32_t area = area_count;
    const char* const end = name.data() + name.size();
    if (std::from_chars(name.data(), end, area).ptr != end || area >= area_count) {
      cost.fail(fmt::format("an area is a number from 0 to {}", area_count - 1));
    }
    cost.read(filter.area_costs[area]);
  }
}

void read_preset(const Value& object, Filter& filter) {
  Keys()
      .field("include", filter.include)
      .field("exclude", filter.exclude)
      .on("area_costs", [&](const Value& value) { read_area_costs(value, filter); })
      .read(object);
}

void read_preset(const Value& object, AvoidanceDef& def) {
  Keys()
      .on("pattern",
          [&](const Value& value) {
            def.pattern = static_cast<SamplePattern>(value.choice({"rings", "grid"}));
          })
      .field("directions", def.directions)
      .field("rings", def.rings)
      .field("depth", def.depth)
      .field("grid_size", def.grid_size)
      .field("spread", def.spread)
      .field("bias", def.bias)
      .field("horizon", def.horizon)
      .field("wanted_weight", def.wanted_weight)
      .field("current_weight", def.current_weight)
      .field("side_weight", def.side_weight)
      .field("impact_weight", def.impact_weight)
      .read(object);
}

template <class Def>
void read_presets(const Value& object, std::vector<Named<Def>>& presets) {
  for (const auto& [name, value] : object.members()) {
    if (name == presets.front().name) {
      read_preset(value, presets.front().def);
      continue;
    }
    if (presets.size() == Crowd::max_presets) {
      object.fail(fmt::format("the limit is {} names", Crowd::max_presets), ErrorCode::limit);
    }
    presets.push_back({std::string(name), {}});
    read_preset(value, presets.back().def);
  }
}

}  // namespace

void read_crowd(const Value& object, CrowdDef& def) {
  Keys()
      .field("placement_reach", def.placement_reach)
      .field("path_budget", def.path_budget)
      .field("longest_step", def.longest_step)
      .read(object);
}

void read_filters(const Value& object, Scene& scene) { read_presets(object, scene.filters); }

void read_avoidance(const Value& object, Scene& scene) { read_presets(object, scene.avoidance); }

}  // namespace throng::io
