#include "crowd/validate.hpp"

#include <bit>

#include "base/bounded.hpp"
#include "crowd/traffic/links.hpp"
#include "crowd/validate_layers.hpp"

namespace throng::sim {

namespace {

bool is_unit(Vec2 a) { return std::fabs(length(a) - 1) < 0.01F; }

/// Each check may rely on those before it having passed.
class Validator {
 public:
  explicit Validator(const World& world) : world_(world), store_(world.store) {}

  Status run() {
    for (const auto check : {&Validator::check_handles, &Validator::check_tables}) {
      if (!fault_) (this->*check)();
    }
    for (const HotAgent& agent : store_.hot) {
      if (fault_) break;
      handle_ = agent.handle;
      for (const auto check :
           {&Validator::check_pose, &Validator::check_state, &Validator::check_order,
            &Validator::check_route, &Validator::check_override, &Validator::check_polygons}) {
        if (!fault_ && agent.handle != none) (this->*check)(agent);
      }
    }
    if (!fault_) check_grid();
    return fault_ ? Status{*fault_} : Status{};
  }

 private:
  void expect(bool holds, const char* invariant) {
    if (holds || fault_) return;
    fault_ = handle_ == none ? fail(ErrorCode::bad_data, "it is not so that %s", invariant)
                             : fail(ErrorCode::bad_data, "for agent %u, it is not so that %s",
                                    handle_, invariant);
  }

  void check_handles() {
    std::uint32_t used = 0;
    for (std::uint32_t handle = 0; handle < store_.cold.size(); ++handle) {
      const std::uint32_t index = store_.cold[handle].index;
      if (index == none) continue;
      ++used;
      expect(index < store_.hot.size() && store_.hot[index].handle == handle,
             "cold data names its own hot data");
    }
    const auto has_handle = [](const HotAgent& agent) { return agent.handle != none; };
    expect(used == store_.agent_count && used == std::ranges::count_if(store_.hot, has_handle),
           "every agent is counted once");
    for (const HotAgent& agent : store_.hot) {
      expect(has_handle(agent) || (agent.drive == Drive::absent && agent.awake_steps == 0 &&
                                   are_modest(agent.place.at, agent.radius)),
             "a removed agent is absent");
    }
    std::vector<std::uint32_t> free(store_.free_handles.begin(), store_.free_handles.end());
    std::ranges::sort(free);
    const auto is_unused = [&](std::uint32_t handle) {
      return handle < store_.cold.size() && !store_.is_used(handle);
    };
    expect(std::ranges::all_of(free, is_unused) && std::ranges::adjacent_find(free) == free.end(),
           "a free handle is unused, and listed once");
  }

  void check_tables() {
    const char* const broken = broken_layer_invariant(world_);
    expect(broken == nullptr, broken);
  }

  void check_pose(const HotAgent& agent) {
    const ColdAgent& cold = store_.cold_of(agent);
    expect(
        store_.mesh.could_hold(agent.place) && are_modest(agent.y, agent.velocity, agent.remainder),
        "its position and velocity are finite");
    const NextCorner& corner = agent.corner;
    expect(are_modest(agent.intent.speed, agent.stuck_time, agent.update_in, corner.at,
                      corner.margin, cold.order_time) &&
               are_finite(agent.intent.distance, corner.run_on, agent.edge_distance) &&
               are_within(2, corner.onward, agent.avoidance) && agent.stuck_time >= 0 &&
               agent.intent.speed >= 0 && agent.costliest_area < area_count &&
               agent.drive <= Drive::absent && cold.generation != 0,
           "its steering is within bounds");
    expect(is_unit(agent.facing) && is_unit(store_.cold_of(agent).face) &&
               is_unit(agent.intent.heading),
           "its directions are unit vectors");
    expect(check_def(world_, store_.def(agent)).ok(), "its settings are valid");
    expect(store_.follows_from_def(agent),
           "its braking, its size flag and its motion model follow from its settings");
    expect(agent.deferred == 0, "its deferred flags have been acted on");
    if (agent.near_count == HotAgent::unlisted) return;
    const auto in_range = [&](std::uint32_t index) { return index < store_.hot.size(); };
    expect(agent.near_count <= HotAgent::near_capacity &&
               std::all_of(agent.near.begin(), agent.near.begin() + agent.near_count, in_range),
           "its list of neighbours names agents");
  }

  void check_state(const HotAgent& agent) {
    const AgentState state = store_.state(agent);
    expect(is_lasting(state), "its state is one that lasts");
    expect((state == AgentState::off_mesh) == (agent.drive == Drive::absent),
           "it is off_mesh exactly when it is absent");
    expect((state == AgentState::on_link) == (crossing_of(world_.traffic, agent) != nullptr) &&
               (state == AgentState::on_link) == (agent.drive == Drive::link),
           "it is on_link exactly when it crosses a link");
    expect(state != AgentState::planning || world_.routing.route(agent).ticket != 0,
           "it has asked for a path if it is planning");
    expect(!agent.walks() || agent.awake_steps > 0, "it is awake if it walks");
    expect(std::popcount(agent.flags & flag::waits) <= 1, "it waits for at most one thing");
    expect(agent.has(flag::knocked) == world_.motion.knocks.has(agent.handle),
           "it is knocked exactly when it has a knock-back");
    expect(agent.has(flag::kinematic) == world_.motion.kinematics.has(agent.handle),
           "it is listed as kinematic exactly when the host moves it");
    expect(agent.has(flag::vehicle) == world_.motion.vehicles.has(agent.handle),
           "it is listed as a vehicle exactly when it is one");
    expect(!agent.has(flag::heeds_danger) || world_.danger.states.has(agent.handle),
           "it has a danger state if it heeds danger");
  }

  void check_order(const HotAgent& agent) {
    const Order& order = world_.orders.current(agent);
    const ColdAgent& cold = store_.cold_of(agent);
    const Pursuit* pursuit = order.as<Pursuit>();
    expect(cold.order == order.id && cold.target == (pursuit ? pursuit->target : AgentId{}) &&
               agent.has(flag::pursues) == static_cast<bool>(cold.target) &&
               cold.speed_limit == order.pace &&
               agent.max_speed == std::min(cold.settings.max_speed, order.pace) &&
               world_.routing.terms(agent) == world_.orders.route_terms(agent),
           "the lower layers know its order");
    const AgentTable<Pursuer>& pursuers = world_.orders.pursuers;
    expect(pursuit == nullptr || (agent.has(flag::pursues) && pursuers.has(agent.handle) &&
                                  pursuers[agent.handle].order == order.id),
           "it is listed if it pursues");
    const AgentState state = store_.state(agent);
    const bool busy = state == AgentState::planning || state == AgentState::moving ||
                      state == AgentState::waiting;
    expect(order.id != 0 ? state != AgentState::idle && state != AgentState::blocked &&
                               state != AgentState::leash_spent
                         : !busy,
           "its state fits whether it has an order");
  }

  void check_route(const HotAgent& agent) {
    const Route& route = world_.routing.route(agent);
    const auto is_polygon = [&](nav::PolyIndex poly) { return store_.mesh.holds(poly); };
    expect(std::ranges::all_of(world_.routing.corridor(agent), is_polygon) &&
               (!route.has_corridor() || route.end) && (!agent.on_floor() || agent.place),
           "it and its corridor lie on the mesh");
    expect(route.ticket == 0 || (agent.place && route.goal),
           "its request leads from floor to floor");
    expect(agent.drive != Drive::path || route.has_corridor(), "it has a corridor to walk");
    expect(agent.has(flag::has_slot) == route.has_slot(), "its flag tells whether it has a slot");
  }

  void check_override(const HotAgent& agent) {
    if (!agent.has(flag::overridden)) return;
    const AgentTable<PathOverride>& table = world_.routing.overrides.table();
    expect(std::popcount(agent.flags & flag::overridden) == 1 && table.has(agent.handle),
           "it has one path override");
  }

  void check_polygons(const HotAgent& agent) {
    const Space& space = world_.space;
    const Route& route = world_.routing.route(agent);
    const auto is_link = [&](nav::Place place) {
      return space.survives(place.poly) && space.mesh.poly(place.poly).side_count == 0;
    };
    expect(!agent.on_floor() ||
               !(is_link(agent.place) ||
                 (route.has_corridor() && (is_link(route.end) || is_link(route.goal)))),
           "it and its goal are on floor");
    if (!agent.on_floor() || space.has_changed()) return;
    const nav::Mesh& mesh = space.mesh;
    const auto exists = [&](nav::PolyIndex poly) { return space.survives(poly); };
    expect(exists(agent.place.poly) && mesh.admits(space.rules(agent), agent.place.poly) &&
               mesh.poly(agent.place.poly).side_count > 0,
           "it stands on a polygon that is open to it");
    if (fault_) return;
    const float rounding = 4 * mesh.tolerance();
    expect(mesh.depth(agent.place.poly, agent.place.at) >= agent.edge_distance - rounding,
           "it is as deep inside its polygon as it counts on");
    const nav::Corridor corridor = world_.routing.corridor(agent);
    if (corridor.empty()) return;
    expect(std::ranges::all_of(corridor, exists), "its corridor's polygons exist");
    if (fault_) return;
    const auto is_break = [&](nav::PolyIndex to, nav::PolyIndex from) {
      return nav::find_portal(mesh, from, to) == nullptr;
    };
    expect(std::ranges::adjacent_find(corridor, is_break) == corridor.end(),
           "its corridor is unbroken");
    expect(corridor.back() == agent.place.poly &&
               corridor.front() == world_.routing.route(agent).end.poly,
           "its corridor leads from it to its end");
  }

  void check_grid() {
    const ProximityGrid& grid = world_.space.grid;
    if (!grid.is_current(store_)) return;
    for (std::uint32_t entry = 0; entry < grid.first_off_floor(); ++entry) {
      const HotAgent& agent = store_.hot[grid.index[entry]];
      handle_ = agent.handle;
      expect(agent.on_floor() && agent.place.at == Vec2{grid.x[entry], grid.z[entry]} &&
                 agent.radius == grid.radius[entry] && agent.layers == grid.layers[entry],
             "the grid shows it as it is");
    }
  }

  const World& world_;
  const Store& store_;
  std::uint32_t handle_ = none;  ///< Of the agent that is being checked.
  std::optional<Error> fault_;
};

}  // namespace

Status validate(const World& world) { return Validator(world).run(); }

Status validate(const Crowd& crowd) { return validate(World::of(crowd)); }

}  // namespace throng::sim
