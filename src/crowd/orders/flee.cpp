#include "crowd/orders/flee.hpp"

#include "crowd/danger/escape.hpp"
#include "crowd/orders/lifecycle.hpp"
#include "crowd/orders/tactics.hpp"

namespace throng::sim {

namespace {

/// What its last plan has found.
enum Safety : std::uint32_t { unsafe, safe };

/// Keeps the threats that are nearest to a point.
void add_threat(Threats& threats, const Threat& threat, Vec2 at) {
  const auto far = [&](const Threat& one) { return one.gap_to(at); };
  if (!threats.nearest.full()) {
    threats.nearest.push_back(threat);
  } else if (Threat* last = std::ranges::max_element(threats.nearest, {}, far);
             far(threat) < far(*last)) {
    *last = threat;
  }
}

/// The layer's repelling sources that move, or all of them if a safe distance is given.
Threats find_threats(const Danger& danger, const HotAgent& agent, const Flee& flee,
                     Tactic& tactic) {
  const influence::MapState& map = danger.map.state();
  const Vec2 at = danger.point_of(agent);
  const float safe_distance = std::min(danger.cells(flee.safe_distance), float{Stamp::max_cells});
  const std::span<const SourceId> own = danger.sources_of(agent.handle);
  Threats threats{.speed = speed_memory * tactic.threat_speed};
  float least_gap = huge;
  for (std::uint32_t index = 0; index < map.sources.size(); ++index) {
    const influence::Source& source = map.sources[index];
    if (source.layer != flee.layer.index || source.shown_slices == 0) continue;
    const influence::Brush& brush = map.brushes[source.brush].brush;
    const bool moves =
        source.shown_slices != influence::standing_bit && source.moved_at > -influence::never;
    const float reach = safe_distance > 0 ? std::min(brush.outer, safe_distance) : brush.outer;
    const Threat threat{{source.pose.point}, reach};
    const float gap = threat.gap_to(at);
    if (gap > std::max(widest_gap, safe_distance) || !brush.repels() ||
        (!moves && safe_distance == 0) || std::ranges::count(own, index, &SourceId::index) > 0) {
      continue;
    }
    add_threat(threats, threat, at);
    least_gap = std::min(least_gap, gap);
    threats.speed = std::max(threats.speed, length(source.pose.velocity));
    threats.safe_gap = std::max(threats.safe_gap, safe_distance - reach);
  }
  tactic.threat_speed = threats.speed;
  if (safe_distance == 0) threats.safe_gap = std::min(safe_time * threats.speed, widest_gap);
  // No walk is shorter than the straight line, so these are all far enough.
  if (least_gap >= threats.safe_gap) threats.nearest.shrink_to(0);
  return threats;
}

}  // namespace

Status Flee::check() const {
  return Check()
      .not_negative("safe_distance", safe_distance)
      .within("the generation of a layer to flee", layer.generation, 1, none)
      .status();
}

void Flee::begin(Orders& orders, HotAgent& agent, nav::Place /*goal*/) const {
  begin_without_path(orders, agent);
}

bool Flee::lead(Orders& orders, HotAgent& agent, Tactic& tactic) const {
  Danger& danger = orders.danger;
  if (!danger.map.contains(layer)) {
    end_order(orders, agent, EventType::target_lost);
    return true;
  }
  DangerState& state = danger.states[agent.handle];
  const PlanTurn turn = take_plan_turn(orders, state);
  if (turn == PlanTurn::now) {
    tactic.stance = plan_escape(danger, agent, LayerWeights(danger, state, layer),
                                find_threats(danger, agent, *this, tactic), tactic.stance == safe)
                        ? safe
                        : unsafe;
  }
  if (walk_route(orders, agent, Lead::order)) {
    orders.store.change_state(agent, Transition::set_off);
  } else {
    // Danger may have come since its last plan.
    const LayerWeights weights(danger, state, layer);
    const bool is_safe =
        tactic.stance == safe && weights.reading().at(danger.footing_of(agent), 0) <= 0;
    orders.store.change_state(agent, is_safe ? Transition::arrived : Transition::must_wait);
  }
  return turn != PlanTurn::waits_for_credit;
}

}  // namespace throng::sim
