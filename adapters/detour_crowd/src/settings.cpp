#include "settings.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <string>
#include <tuple>

namespace throng::detour {
namespace {

// Throng's limits. Detour has none, and games use 0 or FLT_MAX to mean "free" or "never".
constexpr float least_area_cost = 0.001F;
constexpr float most_area_cost = 1e6F;
constexpr float least_amount = 1e-6F;
constexpr float least_horizon = 0.001F;
constexpr float most_horizon = 1000;
constexpr int most_depth = 8;

// Throng's tolerances follow from the radius, so a point gets this share of the mesh's height.
constexpr float least_radius_share = 0.01F;
// Reaching top speed sooner than this many seconds would only cost precision in braking.
constexpr float quickest_start = 0.001F;
// Detour's usual range of 30 radii does the work of Throng's usual 1,000.
constexpr float shortcut_scale = 1000.0F / 30;

// The demo's "high" preset has this bias and these rings. Throng's default serves for all up to it.
constexpr float high_bias = 0.5F;
constexpr int high_rings = 3;

/// Throng's usual value, changed in the proportion in which Detour's was.
float in_proportion(float usual, const dtObstacleAvoidanceParams& preset,
                    float dtObstacleAvoidanceParams::*field) {
  return usual * (preset.*field / default_preset.*field);
}

std::uint32_t at_least_one(int count) { return static_cast<std::uint32_t>(std::max(count, 1)); }

Error out_of_range(const std::string& name, const std::string& value, const std::string& range) {
  return {ErrorCode::invalid_argument, name + " is " + value + ", but must be " + range};
}

/// Clears each field that cannot be used and that its flag leaves unread.
dtCrowdAgentParams without_unread(dtCrowdAgentParams params) {
  const auto lacks = [&](UpdateFlags flag) { return (params.updateFlags & flag) == 0; };
  if (lacks(DT_CROWD_SEPARATION) && !(params.separationWeight >= 0)) params.separationWeight = 0;
  if (lacks(DT_CROWD_OPTIMIZE_VIS) && !(params.pathOptimizationRange >= 0))
    params.pathOptimizationRange = 0;
  if (lacks(DT_CROWD_OBSTACLE_AVOIDANCE) &&
      params.obstacleAvoidanceType >= DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS) {
    params.obstacleAvoidanceType = 0;
  }
  return params;
}

}  // namespace

Filter to_filter(const dtQueryFilter& filter) {
  Filter own{.include = filter.getIncludeFlags(), .exclude = filter.getExcludeFlags()};
  static_assert(DT_MAX_AREAS <= area_count);
  for (int area = 0; area < DT_MAX_AREAS; ++area) {
    own.area_costs[static_cast<std::size_t>(area)] =
        std::clamp(filter.getAreaCost(area), least_area_cost, most_area_cost);
  }
  return own;
}

AvoidanceDef to_avoidance(const dtObstacleAvoidanceParams& preset) {
  using Preset = dtObstacleAvoidanceParams;
  AvoidanceDef def;
  const int divisions = std::min<int>(preset.adaptiveDivs, DT_MAX_PATTERN_DIVS);
  const int rings = std::min<int>(preset.adaptiveRings, DT_MAX_PATTERN_RINGS);
  def.directions = at_least_one(divisions) * def.directions / default_preset.adaptiveDivs;
  def.rings = at_least_one(1 + rings - high_rings);
  def.depth =
      at_least_one(std::min(1 + preset.adaptiveDepth - default_preset.adaptiveDepth, most_depth));
  def.bias = std::clamp((preset.velBias - high_bias) / (1 - high_bias), 0.0F, 1.0F);
  def.horizon = std::clamp(in_proportion(def.horizon, preset, &Preset::horizTime), least_horizon,
                           most_horizon);
  def.wanted_weight = in_proportion(def.wanted_weight, preset, &Preset::weightDesVel);
  def.current_weight = in_proportion(def.current_weight, preset, &Preset::weightCurVel);
  def.side_weight = in_proportion(def.side_weight, preset, &Preset::weightSide);
  def.impact_weight = in_proportion(def.impact_weight, preset, &Preset::weightToi);
  return def;
}

bool same_settings(const dtCrowdAgentParams& a, const dtCrowdAgentParams& b) {
  const auto fields = [](const dtCrowdAgentParams& one) {
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    return std::tuple(bits(one.radius), bits(one.height), bits(one.maxAcceleration),
                      bits(one.maxSpeed), bits(one.collisionQueryRange),
                      bits(one.pathOptimizationRange), bits(one.separationWeight), one.updateFlags,
                      one.obstacleAvoidanceType, one.queryFilterType);
  };
  return fields(a) == fields(b);
}

Status check_params(const dtCrowdAgentParams& given) {
  const dtCrowdAgentParams params = without_unread(given);
  for (const auto& [name, value] :
       {std::pair{"radius", params.radius}, std::pair{"height", params.height},
        std::pair{"maxAcceleration", params.maxAcceleration},
        std::pair{"maxSpeed", params.maxSpeed},
        std::pair{"collisionQueryRange", params.collisionQueryRange},
        std::pair{"pathOptimizationRange", params.pathOptimizationRange},
        std::pair{"separationWeight", params.separationWeight}}) {
    if (std::isnan(value) || value < 0)
      return out_of_range(name, std::to_string(value), "0 or more");
  }
  for (const auto& [name, value, count] :
       {std::tuple{"obstacleAvoidanceType", params.obstacleAvoidanceType,
                   DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS},
        std::tuple{"queryFilterType", params.queryFilterType, DT_CROWD_MAX_QUERY_FILTER_TYPE}}) {
    if (value < count) continue;
    return out_of_range(name, std::to_string(value), "below " + std::to_string(count));
  }
  return {};
}

AgentDef to_def(const dtCrowdAgentParams& given, float mesh_height) {
  const dtCrowdAgentParams params = without_unread(given);
  const auto amount = [](float value) { return std::clamp(value, least_amount, max_coordinate); };
  const auto has = [&](UpdateFlags flag) { return (params.updateFlags & flag) != 0; };
  AgentDef def;
  def.radius = std::max(params.radius, least_radius_share * mesh_height);
  def.height = amount(params.height);
  def.max_speed = std::min(params.maxSpeed, max_coordinate);
  def.acceleration = amount(
      std::min(params.maxAcceleration, std::max(def.max_speed, mesh_height) / quickest_start));
  // Detour measures between centres, and Throng between bodies.
  def.neighbour_range = amount(params.collisionQueryRange - 2 * def.radius);
  def.shortcut_range = amount(params.pathOptimizationRange * shortcut_scale);
  def.separation_weight = std::min(params.separationWeight, max_coordinate);
  if (params.collisionQueryRange == 0) def.collision_mask = 0;
  def.filter = {params.queryFilterType};
  def.avoidance = {params.obstacleAvoidanceType};
  def.anticipate_turns = has(DT_CROWD_ANTICIPATE_TURNS);
  def.avoid_others = has(DT_CROWD_OBSTACLE_AVOIDANCE);
  def.separate = has(DT_CROWD_SEPARATION);
  def.take_shortcuts = has(DT_CROWD_OPTIMIZE_VIS);
  def.improve_topology = has(DT_CROWD_OPTIMIZE_TOPO);
  return def;
}

void carry_changes(const AgentDef& before, const AgentDef& after, AgentDef& def) {
  const auto carry = [&](auto... fields) {
    ((def.*fields = before.*fields == after.*fields ? def.*fields : after.*fields), ...);
  };
  carry(&AgentDef::radius, &AgentDef::height, &AgentDef::max_speed, &AgentDef::acceleration,
        &AgentDef::neighbour_range, &AgentDef::shortcut_range, &AgentDef::separation_weight,
        &AgentDef::collision_mask, &AgentDef::filter, &AgentDef::avoidance,
        &AgentDef::anticipate_turns, &AgentDef::avoid_others, &AgentDef::separate,
        &AgentDef::take_shortcuts, &AgentDef::improve_topology);
}

}  // namespace throng::detour
