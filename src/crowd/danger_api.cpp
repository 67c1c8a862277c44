// The crowd's public face: danger.
#include "base/check.hpp"
#include "crowd/danger_data.hpp"

namespace throng {

namespace {

using sim::Danger;
using sim::Wary;

/// In radii: the width of a band of range for which the order gives none.
constexpr float default_band = 2;

Result<OrderId> add_tactic(Danger& danger, Result<OrderId> order, sim::Tactic tactic) {
  if (!order) return order;
  tactic.order = *order;
  danger.add_tactic(tactic);
  return order;
}

}  // namespace

InfluenceMap& Crowd::influence() { return world_->danger->face; }

const InfluenceMap& Crowd::influence() const { return world_->danger->face; }

Result<SourceId> Crowd::emit(AgentId agent, LayerId layer, const Stamp& stamp) {
  if (!world_->contains(agent)) return sim::stale_agent(agent);
  Danger& danger = *world_->danger;
  const sim::Body& body = world_->body_of(agent.index);
  Result<SourceId> source =
      danger.map.add_source(layer, world_->mesh.to_world(body.position()), stamp,
                            {.motion = {lift(body.velocity), lift(body.facing)},
                             .user_data = world_->minds[agent.index].user_data});
  if (!source) return source;
  danger.map.attach_to_agent(source->index);
  const auto after = std::ranges::upper_bound(danger.emitters, agent.index, {}, &AgentId::index);
  danger.emitted.insert(danger.emitted.begin() + (after - danger.emitters.begin()), *source);
  danger.emitters.insert(after, agent);
  return source;
}

Status Crowd::avoid(AgentId agent, LayerId layer, float caution) {
  if (!world_->contains(agent)) return sim::stale_agent(agent);
  Danger& danger = *world_->danger;
  if (Status status = danger.map.check(layer); !status) return status;
  if (Check check; check.within("caution", caution, 0, sim::highest_caution).failed()) {
    return check.status();
  }
  Wary& wary = danger.make_wary(agent);
  SmallList<sim::Avoided, max_avoided_layers> kept;
  for (const sim::Avoided& one : std::span(wary.avoided).first(wary.avoided_count)) {
    if (one.layer == layer && one.caution == caution) return {};
    if (one.layer != layer && danger.map.contains(one.layer)) kept.push_back(one);
  }
  if (caution > 0 && kept.full()) {
    return fail(ErrorCode::limit, "an agent avoids at most %u layers", max_avoided_layers);
  }
  if (caution > 0) kept.push_back({layer, caution});
  std::ranges::copy(kept, wary.avoided.begin());
  wary.avoided_count = kept.size();
  wary.route.lost = 1;
  wary.review_at = world_->time;
  return {};
}

Result<OrderId> Crowd::flee(AgentId agent, LayerId layer, const FleeOptions& options) {
  Danger& danger = *world_->danger;
  if (const Status status = danger.map.check(layer); !status) return status.error();
  Check check;
  check.within("safe_distance", options.safe_distance, 0,
               Stamp::max_cells * danger.terrain().cell_size());
  if (check.failed()) return check.error();
  return add_tactic(
      danger, hold_velocity(agent, {}, {.queue = options.queue}),
      {.agent = agent, .layer = layer, .safe_distance = danger.cells(options.safe_distance)});
}

Result<OrderId> Crowd::engage(AgentId agent, AgentId target, const EngageOptions& options) {
  if (!world_->contains(agent)) return sim::stale_agent(agent);
  if (!world_->contains(target)) return sim::stale_agent(target);
  if (agent == target) return fail(ErrorCode::invalid_argument, "an agent cannot engage itself");
  Danger& danger = *world_->danger;
  const float radius = world_->body_of(agent.index).radius;
  const float nearest = std::max(options.min_range, radius + world_->body_of(target.index).radius);
  const float farthest =
      options.max_range == 0 ? nearest + default_band * radius : options.max_range;
  Check check;
  check.not_negative("min_range", options.min_range).not_negative("max_range", options.max_range);
  if (check.failed()) return check.error();
  if (farthest <= nearest) {
    return fail(ErrorCode::invalid_argument,
                "max_range is %g, but must be above min_range and the two radii, so above %g",
                farthest, nearest);
  }
  return add_tactic(danger, chase(agent, target, {.surround = false, .queue = options.queue}),
                    {.agent = agent,
                     .min_range = danger.cells(options.min_range),
                     .max_range = danger.cells(farthest),
                     .needs_sight = options.needs_sight ? 1U : 0U});
}

Result<DangerPlan> Crowd::danger_plan(AgentId agent) const {
  if (!world_->contains(agent)) return sim::stale_agent(agent);
  const Danger& danger = *world_->danger;
  const std::uint32_t index = danger.wary_index(agent);
  DangerPlan plan;
  if (index == none || danger.wary[index].order != world_->minds[agent.index].order.id) return plan;
  const Wary& wary = danger.wary[index];
  const auto in_world = [&](Vec2 point) {
    return danger.terrain().to_world(lift(point, world_->body_of(agent.index).y));
  };
  for (std::uint32_t corner = wary.route.next; corner < wary.route.count; ++corner) {
    plan.route.push_back(in_world(wary.route.corners[corner]));
  }
  if (wary.dodge.active()) {
    std::ranges::transform(wary.dodge.way, std::back_inserter(plan.dodge), in_world);
  }
  return plan;
}

}  // namespace throng
