#include "crowd/store/agent_def.hpp"

#include "base/check.hpp"
#include "crowd/store/store.hpp"

namespace throng::sim {

namespace {

constexpr float default_braking = 3;  // Times the acceleration.
constexpr int most_priority = 1000;

/// Copies a field to or from its home.
struct Homes {
  template <class Value, class Kept>
  void put(Value value, Kept HotAgent::*home) const {
    hot.*home = static_cast<Kept>(value);
  }
  template <class Value, class Kept>
  void put(Value value, Kept ColdSettings::*home) const {
    cold.*home = static_cast<Kept>(value);
  }
  void put(bool value, FlagBit home) const { hot.set(home.bit, value); }

  HotAgent& hot;
  ColdSettings& cold;
};

template <class Kept>
Kept kept_value(const HotAgent& hot, const ColdSettings& /*cold*/, Kept HotAgent::*home) {
  return hot.*home;
}
template <class Kept>
Kept kept_value(const HotAgent& /*hot*/, const ColdSettings& cold, Kept ColdSettings::*home) {
  return cold.*home;
}
bool kept_value(const HotAgent& hot, const ColdSettings& /*cold*/, FlagBit home) {
  return hot.has(home.bit);
}

float braking_of(const AgentDef& def) {
  return def.braking > 0 ? def.braking : default_braking * def.acceleration;
}

bool is_vehicle(const AgentDef& def) { return def.turn_radius > 0 && !def.host_moved; }

}  // namespace

Status check_def(const AgentDef& def, std::uint32_t filter_count, std::uint32_t avoidance_count) {
  Check check;
  each_def_field<HotAgent>(def, [&](const char* name, auto field, Accepts accepts, auto /*home*/) {
    const auto value = static_cast<double>(field);
    if (accepts == Accepts::positive || (accepts == Accepts::zero_or_positive && value != 0)) {
      check.positive(name, static_cast<float>(value));
    }
    if (accepts == Accepts::not_negative) check.not_negative(name, static_cast<float>(value));
    if (accepts == Accepts::priority) check.within(name, value, -most_priority, most_priority);
    if (accepts == Accepts::filter) check.within(name, value, 0, filter_count - 1);
    if (accepts == Accepts::avoidance) check.within(name, value, 0, avoidance_count - 1);
  });
  return check.status();
}

void Store::set_def(HotAgent& agent, const AgentDef& def) {
  ColdAgent& own = cold_of(agent);
  if (def.radius != agent.radius) ++revisions_.sizes;
  note_change(agent);
  const Homes homes{agent, own.settings};
  each_def_field<HotAgent>(
      def, [&](const char* /*name*/, auto field, Accepts, auto home) { homes.put(field, home); });
  agent.max_speed = std::min(def.max_speed, own.speed_limit);
  agent.braking = braking_of(def);
  agent.set(flag::oversize, excess_radius(mesh, def.radius) > 0);
  agent.set(flag::vehicle, is_vehicle(def));
  note_change(agent);
}

bool Store::follows_from_def(const HotAgent& agent) const {
  return agent.braking == braking_of(def(agent)) &&
         agent.has(flag::vehicle) == is_vehicle(def(agent)) &&
         agent.has(flag::oversize) == (excess_radius(mesh, agent.radius) > 0);
}

AgentDef Store::def(const HotAgent& agent) const {
  AgentDef def;
  each_def_field<HotAgent>(def, [&](const char* /*name*/, auto& field, Accepts, auto home) {
    field = kept_value(agent, cold_of(agent).settings, home);
  });
  return def;
}

}  // namespace throng::sim
