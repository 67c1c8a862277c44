// The crowd's public face: handing one agent over to another crowd.
#include "base/check.hpp"
#include "base/envelope.hpp"
#include "crowd/danger_data.hpp"
#include "crowd/durable.hpp"
#include "crowd/orders.hpp"
#include "influence/durable.hpp"
#include "nav/locate.hpp"
#include "nav/queries.hpp"

namespace throng {

namespace {

using sim::OrderRecord;
using sim::World;

/// No map has this layer, so an order to flee it ends as `target_lost`.
constexpr LayerId lost_layer{none, 1};

struct NamedLayer {
  explicit NamedLayer(const Allocator& memory) : name(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(id, name);
  }

  LayerId id;
  Array<char> name;
};

struct SavedEmission {
  explicit SavedEmission(const Allocator& memory) : stamp(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(layer, stamp);
  }

  LayerId layer;
  influence::SavedStamp stamp;
};

/// An agent with all that it refers to in its crowd. This is a stored format too.
struct Traveller {
  explicit Traveller(const Allocator& memory) : agent(memory), emissions(memory), layers(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(agent, filter, avoidance, emissions, layers);
  }

  template <class Visit>
  void each_layer(Visit visit) {
    for (sim::AvoidedRecord& one : agent.avoided) visit(one.layer);
    for (SavedEmission& one : emissions) visit(one.layer);
    for (OrderRecord& order : agent.orders) {
      if (order.kind == OrderRecord::flee) visit(order.layer);
    }
  }

  sim::SavedAgent agent;
  sim::FilterRecord filter;
  sim::AvoidanceRecord avoidance;
  Array<SavedEmission> emissions;
  Array<NamedLayer> layers;  ///< Sorted by index.
};

void pack_danger(const sim::Danger& danger, AgentId agent, Traveller& traveller) {
  const influence::Map& map = danger.map;
  for (const SourceId& id : danger.sources_of(agent.index)) {
    const auto place = static_cast<std::size_t>(&id - danger.emitted.data());
    if (danger.emitters[place] != agent || !map.contains(id)) continue;
    const influence::Source& source = map.state().sources[id.index];
    SavedEmission& emission = traveller.emissions.emplace_back(danger.memory);
    emission.layer = {source.layer, map.layer(source.layer).generation};
    emission.stamp.take_from(map, source);
  }
  for (const LayerId layer : danger.face.layers()) {
    bool used = false;
    traveller.each_layer([&](LayerId one) { used = used || one == layer; });
    if (!used) continue;
    traveller.layers.emplace_back(danger.memory).id = layer;
    traveller.layers.back().name = map.layer(layer.index).name;
  }
}

/// A layer with no name is taken to be the one with the same handle.
Result<LayerId> find_namesake(const sim::Danger& danger, const NamedLayer& layer) {
  if (!layer.name.empty()) return danger.face.find_layer({layer.name.data(), layer.name.size()});
  if (danger.map.contains(layer.id) && danger.map.layer(layer.id.index).name.empty()) {
    return layer.id;
  }
  return fail(ErrorCode::not_found, "layer %u has no name, and no such layer has its handle here",
              layer.id.index);
}

/// Has the traveller refer to this crowd's layers, and checks that they take its stamps.
Status translate_layers(const sim::Danger& danger, Traveller& traveller) {
  Status status;
  traveller.each_layer([&](LayerId& id) {
    const auto named = std::ranges::lower_bound(
        traveller.layers, id.index, {}, [](const NamedLayer& layer) { return layer.id.index; });
    const bool existed = named != traveller.layers.end() && named->id == id;
    const Result<LayerId> own = existed ? find_namesake(danger, *named) : lost_layer;
    if (!own) status = own.error();
    id = own ? *own : lost_layer;
  });
  for (const SavedEmission& one : traveller.emissions) {
    if (status) status = danger.map.check(one.layer);
    if (!status) break;
    status = influence::check_stamp(one.stamp.stamp(), danger.map.layer(one.layer.index).cap,
                                    danger.terrain().cell_size());
  }
  const influence::MapState& state = danger.map.state();
  if (status && state.sources.size() - state.free_sources.size() + traveller.emissions.size() >
                    InfluenceMap::max_sources) {
    return fail(ErrorCode::limit, "a map holds at most %u sources", InfluenceMap::max_sources);
  }
  return status;
}

/// Has the agent use this crowd's equal presets, which are added if there are none.
Status translate_presets(Crowd& crowd, const World& world, Traveller& traveller) {
  sim::AgentRecord& record = traveller.agent.record;
  record.filter = static_cast<std::uint32_t>(
      std::ranges::find(world.filters, traveller.filter, sim::FilterRecord::of) -
      world.filters.begin());
  record.avoidance =
      static_cast<std::uint32_t>(std::ranges::find(world.samplers, traveller.avoidance,
                                                   [](const sim::Sampler& one) {
                                                     return sim::AvoidanceRecord::of(one.def());
                                                   }) -
                                 world.samplers.begin());
  if (record.filter == world.filters.size()) {
    if (const auto added = crowd.add_filter(traveller.filter.filter()); !added)
      return added.error();
  }
  if (record.avoidance < world.samplers.size()) return {};
  const Result<AvoidanceId> added = crowd.add_avoidance(traveller.avoidance.def());
  return added ? Status{} : added.error();
}

/// The host's quarry stands for one agent, and the others that the orders name are not here.
void translate_quarries(std::span<OrderRecord> orders, AgentId quarry) {
  AgentId first;
  for (OrderRecord& order : orders) {
    if (!first) first = order.quarry;
    order.quarry = order.quarry && order.quarry == first ? quarry : AgentId{};
  }
}

/// Each leash's post keeps its offset from the agent, or is put under it if that has no floor.
void move_with_posts(const World& world, sim::SavedAgent& agent, Vec3 to) {
  const Vec3 from = std::exchange(agent.record.position, to);
  for (OrderRecord& order : agent.orders) {
    if (!order.quarry || order.leash == 0) continue;
    const Vec3 post = to + (order.point - from);
    const bool has_floor = is_sane(post) && nav::locate_any(world.mesh, world.mesh.to_local(post),
                                                            world.settings.placement_reach);
    order.point = has_floor ? post : to;
  }
}

/// Another mesh may lack its link, so it has crossed.
void arrive(const World& world, sim::SavedAgent& agent, const ImportOptions& options) {
  if (!agent.crossing.empty()) agent.record.position = agent.crossing[0].exit;
  agent.crossing.clear();
  // As for any agent that is added, the host hears if there is no floor.
  if (agent.record.state == AgentState::off_mesh || options.position) {
    agent.record.state = AgentState::idle;
    agent.home.clear();
  }
  if (options.position) move_with_posts(world, agent, *options.position);
  translate_quarries(agent.orders, options.quarry);
}

std::vector<OrderId> renumber(World& world, std::span<OrderRecord> orders) {
  std::vector<OrderId> ids;
  OrderId before = 0;
  for (OrderRecord& order : orders) {
    if (std::exchange(before, order.id) != order.id) ids.push_back(++world.last_order);
    order.id = ids.back();
  }
  return ids;
}

Status unpack(std::span<const std::byte> exported, Traveller& traveller) {
  Result<Envelope> envelope = Envelope::open(exported, Subject::agent);
  if (!envelope) return envelope.error();
  envelope->durable(traveller);
  if (Status status = check_end(envelope->durable); !status) return status;
  const Status status = sim::check_agent(traveller.agent);
  return status ? status : corrupt(status.error());
}

}  // namespace

Result<std::vector<std::byte>> Crowd::export_agent(AgentId agent) const {
  const World& world = *world_;
  if (!world.contains(agent)) return sim::stale_agent(agent);
  Traveller traveller(world.memory);
  sim::describe_agent(*this, world, agent, traveller.agent);
  const sim::AgentRecord& record = traveller.agent.record;
  traveller.filter = sim::FilterRecord::of(world.filters[record.filter]);
  traveller.avoidance = sim::AvoidanceRecord::of(world.samplers[record.avoidance].def());
  pack_danger(*world.danger, agent, traveller);
  return wrap(
      Subject::agent, [&](Writer& writer) { writer(traveller); }, [](Writer& /*writer*/) {});
}

Result<ImportInfo> Crowd::import_agent(std::span<const std::byte> exported,
                                       const ImportOptions& options) {
  World& world = *world_;
  if (options.quarry && !world.contains(options.quarry)) return sim::stale_agent(options.quarry);
  Traveller traveller(world.memory);
  Status status = unpack(exported, traveller);
  if (status) status = translate_layers(*world.danger, traveller);
  if (!status) return status.error();
  arrive(world, traveller.agent, options);

  const std::size_t filter_count = world.filters.size();
  const std::size_t sampler_count = world.samplers.size();
  status = translate_presets(*this, world, traveller);
  const Result<AgentId> agent =
      status ? sim::add_agent(*this, world, traveller.agent) : status.error();
  if (!agent) {
    world.filters.resize(filter_count);
    if (world.samplers.size() > sampler_count) world.samplers.pop_back();
    return agent.error();
  }

  ImportInfo info{*agent, renumber(world, traveller.agent.orders), {}};
  for (const SavedEmission& one : traveller.emissions) {
    // `translate_layers` has checked all that this could refuse.
    info.sources.push_back(*emit(*agent, one.layer, one.stamp.stamp()));
  }
  sim::lodge_orders(world, *agent, traveller.agent.orders);
  if (!info.orders.empty()) sim::resume_agent(world, agent->index);
  return info;
}

}  // namespace throng
