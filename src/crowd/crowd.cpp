// The crowd's public face: its own life, its presets, and stepping.
#include "throng/crowd.hpp"

#include "base/check.hpp"
#include "crowd/phases.hpp"
#include "nav/queries.hpp"

namespace throng {

namespace sim {

World::World(const NavMesh& navmesh, const CrowdDef& def)
    : State(def.allocator),
      handle(navmesh),
      mesh(nav::Mesh::of(navmesh)),
      tasks(def.tasks),
      danger(create_danger(navmesh, def)),
      seen_revision(mesh.revision()),
      phase_times{{{"orders"},
                   {"steer"},
                   {"avoid"},
                   {"contacts"},
                   {"move"},
                   {"events"},
                   {"sort"},
                   {"danger"}}} {
  status = check_settings({def.placement_reach, def.path_budget, def.longest_step});
  if (status) {
    status = Check().not_negative("cell_size", def.cell_size).allocator(def.allocator).status();
  }
  settings = {mesh.reach_or_default(def.placement_reach), def.path_budget, def.longest_step};
  filters.emplace_back();
  samplers.emplace_back(memory).set({});
}

Status check_settings(const Settings& settings) {
  return Check()
      .not_negative("placement_reach", settings.placement_reach)
      .within("longest_step", settings.longest_step, 0.001F, 1)
      .status();
}

Error stale_agent(AgentId id) {
  return fail(ErrorCode::stale_handle, "the crowd has no agent %u of generation %u", id.index,
              id.generation);
}

}  // namespace sim

namespace {

Error unknown_preset(const char* kind, std::uint32_t index) {
  return fail(ErrorCode::stale_handle, "the crowd has no %s %u", kind, index);
}

Error too_many(const char* kind) {
  return fail(ErrorCode::limit, "a crowd holds at most %u %s", Crowd::max_presets, kind);
}

void publish_events(sim::World& world) {
  world.events.clear();
  for (const sim::Happening& item : world.happenings) {
    world.events.push_back(
        {item.type, item.agent, item.order, item.user_data, item.position, item.link});
  }
  world.happenings.clear();
}

}  // namespace

Crowd::Crowd(const NavMesh& mesh, const CrowdDef& def)
    : world_(create<sim::World>(def.allocator, mesh, def)) {}

Crowd::~Crowd() {
  if (world_ != nullptr) destroy(world_->memory, world_);
}

Crowd::Crowd(Crowd&& other) noexcept : world_(std::exchange(other.world_, nullptr)) {}

Crowd& Crowd::operator=(Crowd&& other) noexcept {
  std::swap(world_, other.world_);
  return *this;
}

Status Crowd::status() const { return world_->status; }

NavMesh Crowd::mesh() const { return world_->handle; }

Result<FilterId> Crowd::add_filter(const Filter& filter) {
  if (const Status status = nav::check_filter(filter); !status) return status.error();
  if (world_->filters.size() == max_presets) return too_many("filters");
  world_->filters.push_back(filter);
  return FilterId{count_of(world_->filters) - 1};
}

Status Crowd::set_filter(FilterId id, const Filter& filter) {
  if (id.index >= world_->filters.size()) return unknown_preset("filter", id.index);
  if (Status status = nav::check_filter(filter); !status) return status;
  Filter& own = world_->filters[id.index];
  if (own.include != filter.include || own.exclude != filter.exclude ||
      own.area_costs != filter.area_costs) {
    own = filter;
    world_->rules_changed = 1;
  }
  return {};
}

Result<Filter> Crowd::filter(FilterId id) const {
  if (id.index >= world_->filters.size()) return unknown_preset("filter", id.index);
  return world_->filters[id.index];
}

Result<AvoidanceId> Crowd::add_avoidance(const AvoidanceDef& def) {
  if (const Status status = sim::check_avoidance(def); !status) return status.error();
  if (world_->samplers.size() == max_presets) return too_many("avoidance presets");
  world_->samplers.emplace_back(world_->memory).set(def);
  return AvoidanceId{count_of(world_->samplers) - 1};
}

Status Crowd::set_avoidance(AvoidanceId id, const AvoidanceDef& def) {
  if (id.index >= world_->samplers.size()) return unknown_preset("avoidance preset", id.index);
  if (Status status = sim::check_avoidance(def); !status) return status;
  world_->samplers[id.index].set(def);
  return {};
}

Result<AvoidanceDef> Crowd::avoidance(AvoidanceId id) const {
  if (id.index >= world_->samplers.size()) return unknown_preset("avoidance preset", id.index);
  return world_->samplers[id.index].def();
}

Status Crowd::step(float dt) {
  sim::World& world = *world_;
  if (!world.status) return world.status;
  if (Check check; check.within("dt", dt, 0, max_dt).failed()) return check.error();
  world.stats = {.awake = world.stats.awake, .planning = world.stats.planning};
  for (PhaseTime& phase : world.phase_times) phase.milliseconds = 0;
  // In less than this nothing could move, and a velocity could not be told from a move.
  constexpr float shortest_step = 1e-6F;
  if (dt >= shortest_step) {
    // The allowance keeps a dt that equals the limit but for rounding in one piece.
    const float pieces = std::max(std::ceil(dt / world.settings.longest_step - 1e-3F), 1.0F);
    world.frame_time = dt;
    world.frame_steps = static_cast<std::uint32_t>(pieces);
    for (int left = static_cast<int>(pieces); left > 0; --left) {
      world.ends_frame = left == 1;
      sim::step(world, dt / pieces);
      ++world.frame;
    }
  }

  publish_events(world);
  return {};
}

std::span<const Event> Crowd::events() const { return world_->events; }

StepStats Crowd::stats() const {
  StepStats stats = world_->stats;
  stats.phases = world_->phase_times;
  return stats;
}

}  // namespace throng
