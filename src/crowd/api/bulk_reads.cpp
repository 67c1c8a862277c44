// The public calls that read many agents into the host's own arrays.
#include "crowd/api/bulk.hpp"
#include "crowd/api/steering.hpp"

namespace throng {

namespace {

Status check_arrays(const AgentArrays& arrays, std::size_t count) {
  return sim::ArrayCheck()
      .room("ids", arrays.ids, count)
      .room("positions", arrays.positions, count)
      .room("velocities", arrays.velocities, count)
      .room("facings", arrays.facings, count)
      .room("states", arrays.states, count)
      .room("orders", arrays.orders, count)
      .room("user_data", arrays.user_data, count)
      .room("steering", arrays.steering, count)
      .status();
}

/// Fills the arrays for a batch of agents at a time. An agent's data lies scattered, and short
/// loops let the processor wait for many loads at once.
class BulkReader {
 public:
  BulkReader(const sim::World& world, const AgentArrays& arrays) : world_(world), arrays_(arrays) {}

  void add(std::uint32_t handle) {
    const sim::HotAgent& agent = world_.store.agent(handle);
    batch_.push_back({&agent, &world_.store.cold[handle], handle});
    prefetch(&agent.place);
    if (!arrays_.steering.empty()) {
      prefetch(&agent.corner);
      prefetch_whole(world_.routing.routes[handle]);
      prefetch(&agent.filter);
      prefetch_whole(world_.orders.queues.current(handle));
    }
    if (batch_.full()) flush();
  }

  void flush() {
    if (!arrays_.steering.empty()) prefetch_path_ends();
    const Vec3 origin = world_.store.mesh.origin();
    fill(arrays_.ids, [](const Entry& one) { return AgentId{one.handle, one.cold->generation}; });
    fill(arrays_.positions, [=](const Entry& one) { return one.hot->position() + origin; });
    fill(arrays_.velocities, [](const Entry& one) { return lift(one.hot->velocity); });
    fill(arrays_.facings, [](const Entry& one) { return lift(one.hot->facing); });
    fill(arrays_.states,
         [](const Entry& one) { return sim::shown_state(one.cold->state.get(), one.hot->flags); });
    fill(arrays_.orders, [](const Entry& one) { return one.cold->order; });
    fill(arrays_.user_data, [](const Entry& one) { return one.cold->settings.user_data; });
    const SteeringOptions no_lists;
    fill(arrays_.steering,
         [&](const Entry& one) { return steering_of(world_, *one.hot, no_lists); });
    done_ += batch_.size();
    batch_.shrink_to(0);
  }

 private:
  struct Entry {
    const sim::HotAgent* hot;
    const sim::ColdAgent* cold;
    std::uint32_t handle;
  };
  // All that a batch reads fits the nearest cache.
  static constexpr std::uint32_t batch_size = 32;

  /// The near end of a corridor is for the host, which often asks for some agents' corners next.
  void prefetch_path_ends() const {
    const nav::Mesh& mesh = world_.store.mesh;
    for (const Entry& one : batch_) {
      const sim::Route& route = world_.routing.routes[one.handle];
      if (!route.has_corridor() || !mesh.holds(route.end.poly)) continue;
      prefetch(&mesh.poly(route.end.poly));
      prefetch(&mesh.detail(route.end.poly));
      prefetch(&world_.routing.corridor(*one.hot).back());
    }
  }

  template <class T, class ItemOf>
  void fill(StridedSpan<T> items, ItemOf item_of) const {
    const std::size_t first = done_;
    const std::size_t end = std::min(first + batch_.size(), items.size());
    for (std::size_t k = first; k < end; ++k) items.set(k, item_of(batch_.begin()[k - first]));
  }

  const sim::World& world_;
  const AgentArrays& arrays_;
  SmallList<Entry, batch_size> batch_;
  std::size_t done_ = 0;
};

}  // namespace

Result<std::uint32_t> Crowd::read_all(const AgentArrays& arrays) const {
  if (const Status status = check_arrays(arrays, 0); !status) return status.error();
  const sim::Store& store = world_->store;
  BulkReader reader(*world_, arrays);
  for (std::uint32_t handle = 0; handle < store.cold.size(); ++handle) {
    if (store.is_used(handle)) reader.add(handle);
  }
  reader.flush();
  return store.agent_count;
}

Status Crowd::read_many(StridedSpan<const AgentId> agents, const AgentArrays& arrays) const {
  if (Status status = sim::ArrayCheck().stride("agents", agents).status(); !status) return status;
  if (Status status = check_arrays(arrays, agents.size()); !status) return status;
  for (std::size_t k = 0; k < agents.size(); ++k) {
    const AgentId agent = agents.get(k);
    if (!world_->store.contains(agent)) return sim::at_entry(k, sim::Store::stale(agent));
  }
  BulkReader reader(*world_, arrays);
  for (std::size_t k = 0; k < agents.size(); ++k) reader.add(agents.get(k).index);
  reader.flush();
  return {};
}

}  // namespace throng
